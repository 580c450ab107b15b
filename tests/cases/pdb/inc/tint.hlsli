cbuffer Settings : register(b1) { float unread; float4 tint; };

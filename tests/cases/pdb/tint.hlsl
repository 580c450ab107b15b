// dxc -T ps_6_0 -D GAIN=2 -Zs -Qstrip_reflect tint.hlsl -Fo tint.dxil -Fd tint.slim.pdb -Fre tint.refl
// dxc -T ps_6_0 -D GAIN=2 -Zi tint.hlsl -Fd tint.full.pdb
#include "inc/tint.hlsli"

float4 main(float4 colour : COLOR) : SV_Target { return colour * tint * GAIN; }

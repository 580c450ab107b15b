//! The dxil and dxv commands: validate, inspect, assemble and sign Direct3D 12 shaders.

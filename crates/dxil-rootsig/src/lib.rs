//! Direct3D 12 root signatures: compile, decompile, check, and match against shaders.

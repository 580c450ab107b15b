//! Bounds on what the readers accept, far above what real shaders reach.

/// The largest module, as bitcode or text, in bytes. It keeps every id and pool position within 32 bits.
pub const MAX_MODULE_BYTES: usize = 256 << 20;

/// How deep types and constants may nest, so that code may recurse over them.
pub const MAX_NESTING: usize = 256;

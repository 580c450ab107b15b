//! Bounds on what the readers accept, far above what real shaders reach.

/// The largest module, as bitcode or text, in bytes. It keeps every id and pool position within 32 bits.
pub const MAX_MODULE_BYTES: usize = 256 << 20;

/// How deep types and constants may nest, so that code may recurse over them.
pub const MAX_NESTING: usize = 256;

/// The longest vector on which a constant expression is folded lane by lane. Compilers leave none to fold.
pub(crate) const MAX_FOLDED_LANES: u32 = 64;

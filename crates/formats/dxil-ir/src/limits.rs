//! Bounds on what the readers accept, far above what real shaders reach.

/// The largest module, as bitcode or text, in bytes. It keeps every id and pool position within 32 bits.
pub const MAX_MODULE_BYTES: usize = 256 << 20;

/// How deep types and constants may nest, so that code may recurse over them.
pub const MAX_NESTING: usize = 256;

/// The highest address space. LLVM keeps only these bits of one in bitcode.
pub(crate) const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// The longest vector on which a constant expression is folded lane by lane. Compilers leave none to fold.
pub(crate) const MAX_FOLDED_LANES: u32 = 64;

/// How long a piece of assembly in a message may grow before the rest is left out.
pub(crate) const MAX_EXCERPT_BYTES: usize = 2048;

/// How much assembly may be printed for each instruction, operand, type and byte of a module. Shaders need about 15.
pub(crate) const PRINTED_BYTES_PER_ITEM: usize = 512;

/// How much assembly may be printed for any module.
pub(crate) const MAX_PRINTED_BYTES: usize = 4 * MAX_MODULE_BYTES;

/// The widest integer type whose constants are read from text, and written in decimal.
pub(crate) const MAX_INTEGER_LITERAL_BITS: u32 = 256;

/// How many problems the verifier reports for one module.
pub const MAX_PROBLEMS: usize = 1000;

/// How often the verifier may read each operand and byte of a module's metadata, of which many places may share a node.
pub(crate) const VERIFIER_READS_PER_ITEM: usize = 64;

/// How many it may read in any module.
pub(crate) const FREE_VERIFIER_READS: usize = 1 << 20;

/// How many bytes of module each byte of bitcode may stand for. Abbreviations let a few bits stand for any number.
pub(crate) const BITCODE_EXPANSION: usize = 20;

/// How many bytes of module any bitcode may stand for, beyond [`BITCODE_EXPANSION`].
pub(crate) const BITCODE_ALLOWANCE: usize = 4 << 20;

/// How many blocks of one kind a bitcode reader remembers from earlier modules.
pub(crate) const RECENT_BLOCKS: usize = 12;

/// The largest block that it remembers, in bytes.
pub(crate) const MAX_RECENT_BLOCK_BYTES: usize = 2048;

/// How many vector lanes and attributes assembly may imply, through `splat` and groups, beyond one for each byte.
pub(crate) const EXTRA_IMPLIED_ITEMS: usize = 1 << 20;

/// How many characters of a token a syntax error quotes.
pub(crate) const MAX_QUOTED_CHARS: usize = 80;

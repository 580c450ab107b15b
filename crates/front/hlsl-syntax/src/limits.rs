//! Bounds that keep any source from taking endless time, memory or stack.

/// The size of one file, in bytes.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// How many files may be open, each included by the last.
pub(crate) const MAX_INCLUDE_DEPTH: usize = 200;

/// How many times files may be entered.
pub(crate) const MAX_INCLUSIONS: usize = 100_000;

/// How many bytes all inclusions may have together.
pub(crate) const MAX_INCLUDED_BYTES: usize = 1 << 30;

/// How many bytes of files and tokens are kept between compilations, before all are forgotten.
pub(crate) const MAX_KEPT_BYTES: usize = 64 << 20;

/// How deeply the uses of macros may nest in each other's arguments.
pub(crate) const MAX_MACRO_ARGUMENT_DEPTH: usize = 200;

/// How many tokens all expansions of macros may copy together. Eight bytes of pasted or quoted text count as one.
pub(crate) const MAX_EXPANDED_TOKENS: usize = 1 << 24;

/// How many tokens a preprocessed source may have.
pub(crate) const MAX_TOKENS: usize = 1 << 24;

/// How deeply expressions, statements, types and declarations may nest.
pub const MAX_NESTING: usize = 256;

/// After this many errors, the rest of a source is not read.
pub(crate) const MAX_ERRORS: usize = 50;

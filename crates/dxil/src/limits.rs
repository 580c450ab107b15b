//! Bounds on input and output, far above what real shaders reach.

pub use dxil_ir::limits::{MAX_MODULE_BYTES, MAX_NESTING};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// How many breaches of one rule are described. The rest are only counted, so that no rule crowds out another.
pub const MAX_DIAGNOSTICS_PER_RULE: usize = 20;

/// How much of a name or of a line of text a message shows, in bytes.
pub const MAX_QUOTED_BYTES: usize = 512;

/// How many functions of a call chain a message names. The middle of a longer one is left out.
pub const MAX_CHAIN_IN_MESSAGE: usize = 12;

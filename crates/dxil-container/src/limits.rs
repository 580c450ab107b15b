//! Every limit that this crate puts on its input.

/// The largest container, in bytes. Direct3D's validator has the same limit.
pub const MAX_CONTAINER_SIZE: usize = 0x8000_0000;

//! Bounds on the optimiser's work, and the sizes at which it changes its mind.

/// How deeply loops may nest. The copy recurses once for each.
pub(crate) const MAX_LOOP_DEPTH: u32 = 200;

/// The instructions that unrolling and inlining may add to one function.
pub(crate) const MAX_GROWTH: usize = 1 << 21;

/// The passes of an `[unroll]` loop that are tried when their number is not known beforehand. DXC tries as many.
pub(crate) const MAX_TRIED_PASSES: u32 = 1024;

/// The passes of an `[unroll]` loop whose number is known.
pub(crate) const MAX_COUNTED_PASSES: u32 = 1 << 18;

/// The instructions that a loop's condition may depend on, for its passes to be counted.
pub(crate) const MAX_CONDITION_SIZE: usize = 48;

/// How often a function is copied because the last copy made more of it constant.
pub(crate) const MAX_ROUNDS: usize = 12;

/// How often the blocks are swept in search of values that stay constant through loops.
pub(crate) const MAX_SWEEPS: usize = 24;

/// How often a copy starts again because a loop turned out not to unroll.
pub(crate) const MAX_ATTEMPTS: usize = 4;

/// The cost up to which a loop is unrolled unasked. It is DXC's.
pub(crate) const UNROLLED_COST: u64 = 150;

/// The same for a loop that indexes a local array, which unrolling may remove.
pub(crate) const UNROLLED_COST_WITH_ARRAY: u64 = 200;

/// The same for a loop that is illegal as it stands.
pub(crate) const UNROLLED_COST_FOR_LEGALITY: u64 = 1 << 16;

/// The scalars that one load or store may move, for its memory to become values.
pub(crate) const MAX_PROMOTED_ACCESS: u64 = 1024;

/// The elements of a local array that may become a constant table.
pub(crate) const MAX_TABLE_LENGTH: u32 = 1 << 16;

/// The cost of what runs needlessly when an `if` becomes a choice of values.
pub(crate) const FLATTENED_COST: u32 = 8;

/// The same for an `if` marked `[flatten]`.
pub(crate) const FLATTENED_COST_ON_REQUEST: u32 = 256;

/// How far back from a store the lanes of a native vector are followed.
pub(crate) const MAX_PACK_DEPTH: usize = 200;

/// How often, on average, each instruction may be tried as a lane of a native vector.
pub(crate) const PACK_ATTEMPTS: usize = 8;

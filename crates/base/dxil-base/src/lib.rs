//! Ids, arenas, graphs, source maps and diagnostics, shared by every layer of dxil-tools.

mod arena;
pub mod graph;
pub mod report;
pub mod source;

pub use arena::{Arena, Id, IdRange, List};
pub use source::{Message, Messages, Span};

/// How this toolchain names itself in what it writes.
pub const PRODUCER: &str = concat!("dxil-tools ", env!("CARGO_PKG_VERSION"));

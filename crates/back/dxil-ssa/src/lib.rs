//! The compiler's SSA form, with its builder, printer, verifier and interpreter.
//!
//! A [`Module`] is functions and globals beside an interface. Code is LLVM's instructions and DXIL's operations, with
//! handles that name their resource. All code is made by a [`Builder`], which folds and numbers values as it goes.

mod builder;
mod control;
pub mod debug;
mod effects;
mod flow;
pub mod fold;
pub mod interpret;
mod limits;
mod loops;
mod model;
mod op_types;
mod print;
mod verify;

pub use builder::{Builder, Counting, Local};
pub use control::Control;
pub use dxil_interface::{Type, TypeId, Types};
pub use dxil_ir::{AtomicOp, BinaryOp, CastOp, Predicate};
pub use flow::Flow;
pub use loops::{Loop, LoopId, Loops};
pub use model::*;
pub use verify::{verify, verify_body};

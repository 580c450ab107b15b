//! Loops that count from zero, such as those that copy a long array.

use super::{Builder, Local};
use crate::{BinaryOp, BlockId, BranchHint, LoopHint, Predicate, Types, Value};

/// A loop whose body is being built.
#[derive(Debug)]
#[must_use]
pub struct Counting {
    /// The number of the pass.
    pub index: Value,
    counter: Local,
    header: BlockId,
}

impl Builder<'_> {
    /// Starts the body of a loop that runs at least once.
    pub fn begin_counting(&mut self) -> Counting {
        let (counter, header, zero) = (self.declare(Types::I32), self.new_block(), self.i32(0));
        self.set(counter, zero);
        self.jump(header);
        self.enter_loop(header, LoopHint::None);
        Counting { index: self.get(counter), counter, header }
    }

    /// Ends the body, which runs `passes` times, and goes on after the loop.
    pub fn end_counting(&mut self, Counting { index, counter, header }: Counting, passes: u32) {
        let (one, passes, exit) = (self.i32(1), self.i32(passes), self.new_block());
        let next = self.binary(BinaryOp::Add, index, one);
        self.set(counter, next);
        let goes_on = self.compare(Predicate::Ult, next, passes);
        self.branch(goes_on, header, exit, BranchHint::None);
        self.close_loop(header);
        self.enter(exit);
    }
}

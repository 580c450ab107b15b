//! Blocks, branches and loops.

use super::{Builder, OpenLoop, Order};
use crate::{Block, BlockId, BranchHint, LoopHint, Opcode, Terminator, Value};

impl Builder<'_> {
    /// A block to branch to, and to enter later.
    pub fn new_block(&mut self) -> BlockId {
        self.dominance.add_block();
        self.body.blocks.add(Block::default())
    }

    /// The block that instructions go to; none if no thread gets here.
    pub(crate) fn current_block(&self) -> Option<BlockId> {
        self.current.map(|order| self.block_at(order))
    }

    /// Whether any thread gets here.
    pub fn is_reachable(&self) -> bool {
        self.current.is_some()
    }

    /// Goes on in `block`, and says whether anything leads to it. The current block must have ended.
    ///
    /// If only a jump from the latest block leads to it, that block goes on instead.
    pub fn enter(&mut self, block: BlockId) -> bool {
        debug_assert!(self.current.is_none(), "the current block has not ended");
        match self.body[block].predecessors[..] {
            [] => {}
            [only] if self.can_resume(only) => {
                self.body[only].terminator = Terminator::Unreachable;
                self.current = self.dominance.order(only);
            }
            _ => self.begin(block, false),
        }
        self.is_reachable()
    }

    fn can_resume(&self, block: BlockId) -> bool {
        self.body.layout.last() == Some(&block) && matches!(self.body[block].terminator, Terminator::Jump(_))
    }

    /// Like [`enter`](Self::enter), for a block that later ones lead back to until [`close_loop`](Self::close_loop).
    pub fn enter_loop(&mut self, header: BlockId, hint: LoopHint) -> bool {
        debug_assert!(self.current.is_none(), "the current block has not ended");
        if !self.body[header].predecessors.is_empty() {
            self.body[header].loop_hint = hint;
            self.body[header].loop_span = self.span;
            self.begin(header, true);
        }
        self.is_reachable()
    }

    /// Says that every edge back to `header` is in place.
    pub fn close_loop(&mut self, header: BlockId) {
        let order = self.dominance.order(header);
        if let Some(position) = self.open_loops.iter().rposition(|open| Some(open.header) == order) {
            let closed = self.open_loops.remove(position);
            self.fill_phis(closed.phis);
        }
    }

    pub(super) fn begin(&mut self, block: BlockId, is_header: bool) {
        if is_header {
            self.open_loops.push(OpenLoop { header: self.dominance.next(), phis: Vec::new() });
        }
        let open_loop = self.open_loops.last().map_or(Order::ENTRY, |open| open.header);
        self.current = Some(self.dominance.enter(block, &self.body[block].predecessors, open_loop));
        self.body.layout.push(block);
        self.learn_condition(block);
    }

    /// Ends the current block. A choice that is already decided becomes a jump.
    pub fn terminate(&mut self, terminator: Terminator) {
        let Some(block) = self.current_block() else { return };
        let terminator = self.decided_target(&terminator).map_or(terminator, Terminator::Jump);
        for &target in terminator.targets() {
            self.body[target].predecessors.push(block);
        }
        self.body[block].terminator = terminator;
        self.body[block].span = self.span;
        self.current = None;
    }

    /// The one way that a terminator would take here, if that is known.
    pub fn decided_target(&self, terminator: &Terminator) -> Option<BlockId> {
        let (&last, others) = terminator.targets().split_last()?;
        if others.iter().all(|&target| target == last) {
            return Some(last);
        }
        let operand = self.known_value(self.body.resolve(terminator.operand()?));
        let taken = match (self.body[operand].opcode, terminator) {
            (Opcode::Constant(bits), Terminator::Switch { cases, .. }) => cases.iter().position(|&case| case == bits),
            (Opcode::Undef, _) => None,
            (_, Terminator::Branch { condition, .. }) => self.known_truth(*condition)?.then_some(0),
            _ => return None,
        };
        Some(taken.map_or(last, |index| others[index]))
    }

    /// Ends the current block with a jump.
    pub fn jump(&mut self, target: BlockId) {
        self.terminate(Terminator::Jump(target));
    }

    /// Ends the current block with a branch.
    pub fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId, hint: BranchHint) {
        self.terminate(Terminator::Branch { condition, targets: [if_true, if_false], hint });
    }

    /// Ends the current block with a switch. Each case is the bits of a constant, with zeros above its width.
    pub fn switch(&mut self, value: Value, cases: &[(u64, BlockId)], default: BlockId, hint: BranchHint) {
        let (cases, mut targets): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
        targets.push(default);
        self.terminate(Terminator::Switch { value, cases, targets, hint });
    }

    /// Ends the current block by leaving the function.
    pub fn ret(&mut self, value: Option<Value>) {
        self.terminate(Terminator::Return(value));
    }
}

//! Which instruction comes before which.

use dxil_ssa::{BlockId, Body, Flow, Loops, Value};
use foldhash::HashMap;

pub(super) struct Order {
    pub(super) flow: Flow,
    pub(super) loops: Loops,
    /// By instruction, its block and its position in the layout.
    sites: HashMap<Value, (BlockId, usize)>,
}

impl Order {
    pub(super) fn of(body: &Body) -> Self {
        let code = body.layout.iter().flat_map(|&block| {
            body[block].phis.iter().chain(&body[block].instructions).map(move |&value| (value, block))
        });
        let sites = code.zip(0..).map(|((value, block), position)| (value, (block, position))).collect();
        Self { flow: Flow::new(body), loops: Loops::of(body), sites }
    }

    /// None for a value that belongs to no block.
    pub(super) fn block(&self, value: Value) -> Option<BlockId> {
        self.sites.get(&value).map(|&(block, _)| block)
    }

    pub(super) fn position(&self, instruction: Value) -> usize {
        self.sites[&instruction].1
    }

    pub(super) fn dominates(&self, first: Value, second: Value) -> bool {
        let (first, second) = (self.sites[&first], self.sites[&second]);
        first.1 <= second.1 && self.flow.dominates(first.0, second.0)
    }
}

//! The loops of a body, and how they nest.

use std::ops::Index;

use dxil_base::{Arena, Id};

use crate::{BlockId, Body};

/// A loop of a [`Loops`].
pub type LoopId = Id<Loop>;

/// The blocks from which a header can be reached again. A block that ends in `break` is not among them.
#[derive(Clone, Debug)]
pub struct Loop {
    /// The only block by which it is entered.
    pub header: BlockId,
    /// The nearest loop around it.
    pub parent: Option<LoopId>,
    /// The blocks that lead back to the header, once for each edge.
    pub latches: Vec<BlockId>,
    /// Its own blocks and the headers of the loops directly in it, in the order of the layout.
    pub members: Vec<BlockId>,
    /// One for an outermost loop.
    pub depth: u32,
}

/// The loops of a body, as it was when this was made.
#[derive(Clone, Debug, Default)]
pub struct Loops {
    /// Each before those around it.
    all: Arena<Loop>,
    /// By block.
    innermost: Vec<Option<LoopId>>,
    outside: Vec<BlockId>,
}

impl Loops {
    /// Finds the loops of a body, by its layout and its lists of predecessors.
    pub fn of(body: &Body) -> Self {
        let mut loops = Self { innermost: vec![None; body.blocks.len()], ..Self::default() };
        let mut is_passed = vec![false; body.blocks.len()];
        for &header in body.layout.iter().rev() {
            is_passed[header.index()] = true;
            let latches: Vec<_> = body[header].predecessors.iter().copied().filter(|b| is_passed[b.index()]).collect();
            if !latches.is_empty() {
                loops.add(body, header, latches);
            }
        }
        for &block in &body.layout {
            loops.place(block);
        }
        loops
    }

    /// Adds a loop, after all those in it.
    fn add(&mut self, body: &Body, header: BlockId, latches: Vec<BlockId>) {
        let mut pending = latches.clone();
        let id = self.all.add(Loop { header, parent: None, latches, members: Vec::new(), depth: 1 });
        self.innermost[header.index()] = Some(id);
        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                Some(outermost) if outermost == id => {}
                Some(inner) => {
                    self.all[inner].parent = Some(id);
                    pending.extend(&body[self.all[inner].header].predecessors);
                }
                None => {
                    self.innermost[block.index()] = Some(id);
                    pending.extend(&body[block].predecessors);
                }
            }
        }
    }

    fn place(&mut self, block: BlockId) {
        let mut owner = self.innermost(block);
        if let Some(id) = self.headed_by(block) {
            self.all[id].members.push(block);
            owner = self.all[id].parent;
            self.all[id].depth = owner.map_or(1, |parent| self.all[parent].depth + 1);
        }
        owner.map_or(&mut self.outside, |id| &mut self.all[id].members).push(block);
    }

    /// Every loop, each before those around it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (LoopId, &Loop)> + ExactSizeIterator + Clone {
        self.all.iter()
    }

    /// Whether there is no loop.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The blocks in no loop and the headers of the outermost loops, in the order of the layout.
    pub fn outside(&self) -> &[BlockId] {
        &self.outside
    }

    /// The smallest loop that has a block.
    #[inline]
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block.index()]
    }

    /// The loop that a block is the header of.
    #[inline]
    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost(block).filter(|&id| self.all[id].header == block)
    }

    /// The loops that have a block, from the innermost.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + Clone {
        std::iter::successors(self.innermost(block), |&id| self.all[id].parent)
    }

    /// Their headers.
    pub(crate) fn headers_around(&self, block: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        self.around(block).map(|id| self.all[id].header)
    }

    /// Whether a block is in a loop, or in one within it.
    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).find(|&around| around >= id) == Some(id)
    }
}

impl Index<LoopId> for Loops {
    type Output = Loop;

    #[inline]
    fn index(&self, id: LoopId) -> &Loop {
        &self.all[id]
    }
}

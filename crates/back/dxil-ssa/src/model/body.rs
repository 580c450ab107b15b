//! The code of a function.

use std::ops::{Index, IndexMut};

use dxil_base::{Arena, List, Span};
use foldhash::HashSet;

use crate::debug::Notes;
use crate::{Block, BlockId, Flags, Instruction, Opcode, TypeId, Value};

/// The code of a function. Only what its layout lists is part of it: the arenas also hold what was removed.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Every instruction.
    pub values: Arena<Instruction>,
    /// Every block.
    pub blocks: Arena<Block>,
    /// The blocks, from the entry. All are reachable, and each follows its predecessors, but for the edges that
    /// close a loop.
    pub layout: Vec<BlockId>,
    operands: Vec<Value>,
    pub(crate) notes: Option<Box<Notes>>,
}

impl Body {
    pub(crate) fn with_capacity(values: usize) -> Self {
        Self { values: Arena::with_capacity(values), operands: Vec::with_capacity(2 * values), ..Self::default() }
    }

    /// Adds an instruction, which is in no block yet.
    #[inline]
    pub fn add(&mut self, opcode: Opcode, ty: TypeId, flags: Flags, operands: &[Value], span: Span) -> Value {
        let operands = self.add_operands(operands);
        self.values.add(Instruction { opcode, ty, flags, operands, span })
    }

    #[inline]
    fn add_operands(&mut self, operands: &[Value]) -> List<Value> {
        let start = self.operands.len();
        self.operands.extend_from_slice(operands);
        List::new(start..self.operands.len())
    }

    /// The operands of an instruction, which may be aliases.
    #[inline]
    pub fn operands(&self, value: Value) -> &[Value] {
        &self.operands[self[value].operands.indices()]
    }

    /// The same, to edit.
    #[inline]
    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        &mut self.operands[self.values[value].operands.indices()]
    }

    /// Gives an instruction other operands, of any number.
    pub fn set_operands(&mut self, value: Value, operands: &[Value]) {
        self[value].operands = self.add_operands(operands);
    }

    /// The phis and other instructions of every block, in order.
    pub fn instructions(&self) -> impl DoubleEndedIterator<Item = Value> + Clone {
        self.layout.iter().flat_map(|&block| self[block].phis.iter().chain(&self[block].instructions)).copied()
    }

    /// The bits of a value that is a constant scalar.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<u64> {
        match self[self.resolve(value)].opcode {
            Opcode::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// Makes every use of `old` a use of `new`, by turning it into an alias.
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if new != old {
            self[old] = Instruction { opcode: Opcode::Alias(new), operands: List::default(), ..self[old] };
        }
    }

    /// Takes instructions that nothing uses out of their blocks.
    pub fn remove(&mut self, unused: &HashSet<Value>) {
        for &block in self.layout.iter().filter(|_| !unused.is_empty()) {
            self.blocks[block].instructions.retain(|value| !unused.contains(value));
        }
    }

    /// The value that an alias stands for; any other value itself.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Opcode::Alias(target) = self[value].opcode {
            value = target;
        }
        value
    }

    /// Takes the aliases out of every block and operand.
    pub fn resolve_aliases(&mut self) {
        let mut has_aliases = false;
        for value in self.values.ids() {
            has_aliases |= self.shorten_aliases(value);
        }
        if !has_aliases {
            return;
        }
        let Self { values, blocks, layout, operands, .. } = self;
        let resolve = |value: &mut Value| {
            if let Opcode::Alias(target) = values[*value].opcode {
                *value = target;
            }
        };
        operands.iter_mut().for_each(resolve);
        for &block in layout.iter() {
            let Block { phis, instructions, terminator, .. } = &mut blocks[block];
            terminator.operand_mut().map(resolve);
            for list in [phis, instructions] {
                list.retain(|&value| !matches!(values[value].opcode, Opcode::Alias(_)));
            }
        }
    }

    /// Points each alias of a chain straight at its end, and says whether there was one.
    fn shorten_aliases(&mut self, start: Value) -> bool {
        let (end, mut value) = (self.resolve(start), start);
        while let Opcode::Alias(next) = &mut self[value].opcode {
            value = std::mem::replace(next, end);
        }
        end != start
    }
}

impl Index<Value> for Body {
    type Output = Instruction;

    #[inline]
    fn index(&self, value: Value) -> &Instruction {
        &self.values[value]
    }
}

impl IndexMut<Value> for Body {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Instruction {
        &mut self.values[value]
    }
}

impl Index<BlockId> for Body {
    type Output = Block;

    #[inline]
    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block]
    }
}

impl IndexMut<BlockId> for Body {
    #[inline]
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block]
    }
}

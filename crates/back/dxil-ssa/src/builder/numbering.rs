//! Finding an earlier instruction that equals a new one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{Builder, Order};
use crate::{Flags, Opcode, TypeId, Value};

/// The latest instruction of each form, with its hash.
pub(super) struct Numbering(HashTable<(u64, Value)>);

impl Numbering {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self(HashTable::with_capacity(count))
    }
}

impl Builder<'_> {
    /// An equal instruction that dominates `home`, or else a new one there.
    #[inline]
    pub(super) fn numbered(
        &mut self,
        opcode: Opcode,
        ty: TypeId,
        flags: Flags,
        operands: &[Value],
        home: Order,
    ) -> Value {
        let hash = FixedState::default().hash_one((opcode, ty, operands));
        let (body, next) = (&self.body, self.body.values.next_id());
        let is_equal = |&(_, old): &(u64, Value)| {
            body[old].opcode == opcode && body[old].ty == ty && body.operands(old) == operands
        };
        let entry = self.numbering.0.entry(hash, is_equal, |&(hash, _)| hash).or_insert((hash, next)).into_mut();
        let old = entry.1;
        if old != next && self.dominance.dominates(self.homes[old.index()], home) {
            self.body[old].flags = self.body[old].flags.merge(flags);
            return old;
        }
        entry.1 = next;
        self.create(opcode, ty, flags, operands, home)
    }
}

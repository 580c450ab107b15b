//! The last stores to an array, if they set all of it to what was read elsewhere.

use std::cell::LazyCell;

use dxil_ssa::{BinaryOp, BlockId, Body, LoopId, Opcode, Value};

use super::original::Read;
use super::{Array, Order, element_of};
use crate::analysis::split_sum;
use crate::analysis::trip_count::{Counter, tests};
use crate::limits::MAX_COUNTED_PASSES;
use crate::unit::Unit;

pub(super) struct Fill {
    /// Of the first elements: all of them, or those of two passes of a loop.
    pub(super) reads: Vec<Read>,
    last_store: Value,
    first_load: Value,
    /// The only block with code, if it is a loop.
    repeated: Option<BlockId>,
    /// The loop that the original is read in. A handle that is the same for all lanes within it may differ after it.
    within: Option<LoopId>,
}

impl Fill {
    /// A store for each element, after any at a varying index.
    pub(super) fn written_out(
        unit: &Unit,
        order: &LazyCell<Order, impl FnOnce() -> Order>,
        array: &Array,
    ) -> Option<Self> {
        let (body, &last_store) = (&unit.body, array.stores.last()?);
        let mut stores = vec![None; Some(array.length as usize).filter(|&length| length <= array.stores.len())?];
        for &store in array.stores.iter().rev() {
            let Some(index) = body.constant(element_of(body, store)?.1) else { break };
            stores.get_mut(index as usize)?.get_or_insert(store);
        }
        let reads = stores.iter().map(|&store| Read::of(unit, body.operands(store?)[1])).collect::<Option<Vec<_>>>()?;
        stores.iter().flatten().all(|&store| order.dominates(store, last_store)).then_some(())?;
        let first_load = reads.iter().map(|read| read.load).min_by_key(|&load| order.position(load))?;
        let within = order.loops.innermost(order.block(first_load)?);
        Some(Self { reads, last_store, first_load, repeated: None, within })
    }

    /// A loop that counts from zero, and stores the next few elements in each pass.
    pub(super) fn looped(unit: &Unit, order: &LazyCell<Order, impl FnOnce() -> Order>, array: &Array) -> Option<Self> {
        let (body, &last_store) = (&unit.body, array.stores.last()?);
        let first_load = Read::of(unit, body.operands(last_store)[1])?.load;
        let block = order.block(last_store)?;
        let stores: Vec<_> = array.stores.iter().copied().filter(|&store| order.block(store) == Some(block)).collect();
        let (id, width) = (order.loops.headed_by(block)?, stores.len() as u32);
        (passes(body, order, id)?.checked_mul(width) == Some(array.length)).then_some(())?;
        let counter = body[block].phis.iter().copied().find(|&phi| counts_from_zero(body, order, id, phi))?;
        let mut reads = vec![None; 2 * stores.len()];
        for store in stores {
            let (varying, within_pass) = split_sum(body, element_of(body, store)?.1);
            let mut read = Read::of(unit, body.operands(store)[1])?;
            let step = multiple(body, read.start.base.take()?, counter)?.checked_mul(read.base_unit(body))?;
            let is_fixed = |value: Value| match (body[value].opcode, body.operands(value)) {
                (Opcode::Handle(_), &[index]) if body.constant(index).is_some() => true,
                _ => order.block(value) != Some(block),
            };
            let is_regular = multiple(body, varying, counter) == Some(width) && within_pass < width.into();
            (is_regular && is_fixed(read.start.handle) && read.start.element.is_none_or(is_fixed)).then_some(())?;
            reads[within_pass as usize] = Some(read);
            reads[(within_pass + u64::from(width)) as usize] =
                Some(Read { position: read.position.checked_add(step)?, ..read });
        }
        let (reads, within) = (reads.into_iter().collect::<Option<_>>()?, order.loops.around(block).nth(1));
        Some(Self { reads, last_store, first_load, repeated: Some(block), within })
    }

    /// Whether a change to the original cannot run between this and a load that it serves.
    pub(super) fn comes_after(&self, order: &Order, store: Value) -> bool {
        order.position(store) < order.position(self.first_load) && order.block(store) != self.repeated
    }

    /// Whether a load finds what this has stored, in a place where the original can be read.
    pub(super) fn serves(&self, order: &Order, load: Value) -> bool {
        order.dominates(self.last_store, load)
            && order.block(load).is_some_and(|block| {
                Some(block) != self.repeated && self.within.is_none_or(|id| order.loops.contains(id, block))
            })
    }
}

/// How often the header of a loop runs, if the loop has no other code and no other way out.
fn passes(body: &Body, order: &Order, id: LoopId) -> Option<u32> {
    let the_loop = &order.loops[id];
    let is_link =
        |&block: &BlockId| body[block].instructions.is_empty() && body[block].terminator.targets() == [the_loop.header];
    the_loop.members[1..].iter().all(is_link).then_some(())?;
    let test = tests(body, &order.loops, &order.flow, id).next()?;
    Some(Counter::new(body, &order.loops, id, |_| None).passes(test, MAX_COUNTED_PASSES)? + u32::from(!test.is_last))
}

fn counts_from_zero(body: &Body, order: &Order, id: LoopId, phi: Value) -> bool {
    body[order.loops[id].header].predecessors.iter().zip(body.operands(phi)).all(|(&from, &value)| {
        if order.loops.contains(id, from) {
            split_sum(body, value) == (phi, 1)
        } else {
            body.constant(value) == Some(0)
        }
    })
}

/// The constant by which `value` is a multiple of `counter`.
fn multiple(body: &Body, value: Value, counter: Value) -> Option<u32> {
    match (body[value].opcode, body.operands(value)) {
        _ if value == counter => Some(1),
        (Opcode::Binary(BinaryOp::Mul), &[left, right]) if left == counter => Some(body.constant(right)? as u32),
        (Opcode::Binary(BinaryOp::Shl), &[left, right]) if left == counter => {
            1u32.checked_shl(body.constant(right)? as u32)
        }
        _ => None,
    }
}

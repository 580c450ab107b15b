//! Facts about a body that several passes need.

pub(crate) mod buffers;
pub(crate) mod memory;
pub(crate) mod speculation;
pub(crate) mod trip_count;

use dxil_ssa::{BinaryOp, BlockId, Body, Opcode, Value};

/// By value, the block that has it.
pub(crate) fn homes(body: &Body) -> Vec<Option<BlockId>> {
    let mut homes = vec![None; body.values.len()];
    for &id in &body.layout {
        body[id].phis.iter().chain(&body[id].instructions).for_each(|value| homes[value.index()] = Some(id));
    }
    homes
}

/// Every operand of an instruction or terminator.
pub(crate) fn uses(body: &Body) -> impl Iterator<Item = Value> {
    let last = body.layout.iter().filter_map(|&block| body[block].terminator.operand());
    body.instructions().flat_map(|value| body.operands(value)).copied().chain(last)
}

/// By value, how often it is used.
pub(crate) fn use_counts(body: &Body) -> Vec<u32> {
    let mut counts = vec![0; body.values.len()];
    uses(body).for_each(|value| counts[value.index()] += 1);
    counts
}

/// An index as a value and the bits of a constant that is added to it.
pub(crate) fn split_sum(body: &Body, index: Value) -> (Value, u64) {
    match (body[index].opcode, body.operands(index)) {
        (Opcode::Binary(BinaryOp::Add), &[varying, offset]) if let Some(offset) = body.constant(offset) => {
            (varying, offset)
        }
        _ => (index, 0),
    }
}

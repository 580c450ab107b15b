//! Where the scalars of raw, structured and constant buffers lie.

use dxil_interface::layout::ROW_BYTES;
use dxil_spec::Op;
use dxil_ssa::{Body, Opcode, Types, Value};

use super::split_sum;

/// A byte of a buffer. Two are a known distance apart if only their offsets differ.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) handle: Value,
    /// The index into a structured buffer.
    pub(crate) element: Option<Value>,
    /// The part of the address that varies: bytes, or rows of a constant buffer.
    pub(crate) base: Option<Value>,
    pub(crate) offset: u32,
}

impl Location {
    /// Where a raw load or store starts, or the load of a constant buffer's row.
    pub(crate) fn of(body: &Body, access: Value) -> Option<Self> {
        match (body[access].opcode, body.operands(access)) {
            (Opcode::Op(Op::CBufferLoadLegacy), &[handle, row]) => Self::at(body, handle, None, row, ROW_BYTES),
            (_, &[handle, bytes, unused, ..]) if body[unused].opcode == Opcode::Undef => {
                Self::at(body, handle, None, bytes, 1)
            }
            (_, &[handle, element, bytes, ..]) => Self::at(body, handle, Some(element), bytes, 1),
            _ => None,
        }
    }

    /// The place at an address that counts in steps of `unit`.
    pub(crate) fn at(body: &Body, handle: Value, element: Option<Value>, address: Value, unit: u32) -> Option<Self> {
        let (base, offset) = split_sum(body, address);
        let (base, offset) = body.constant(address).map_or((Some(base), offset), |offset| (None, offset));
        Some(Self { handle, element, base, offset: (offset as u32).checked_mul(unit)? })
    }

    /// The place `count` scalars like `scalar` further on.
    pub(crate) fn after(self, types: &Types, body: &Body, scalar: Value, count: usize) -> Option<Self> {
        Some(Self { offset: self.offset.checked_add(types.bits(body[scalar].ty)? / 8 * count as u32)?, ..self })
    }
}

/// The operands of a raw load or store that its vector form has too, but for a value: the place, and the alignment.
pub(crate) fn shared_operands(body: &Body, access: Value) -> [Value; 4] {
    let operands = body.operands(access);
    [operands[0], operands[1], operands[2], operands[operands.len() - 1]]
}

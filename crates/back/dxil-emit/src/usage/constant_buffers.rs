//! Which variables of constant buffers and texture buffers are read.

use dxil_interface::layout::ROW_BYTES;
use dxil_interface::{FieldAnnotation, Interface};
use dxil_spec::{ComponentType, Op, ResourceKind};
use dxil_ssa::{BinaryOp, Body, Opcode, Value};
use foldhash::HashMap;

use super::accessed_resource;
use crate::limits::MAX_ROW_DEPTH;

/// The variables of one buffer.
struct Variables {
    /// The position of its struct's annotation.
    annotation: usize,
    /// The offset and position of each field, by rising offset.
    offsets: Vec<(u32, usize)>,
}

impl Variables {
    /// The variable that holds the byte at `offset`.
    fn at<'i>(&self, interface: &'i mut Interface, offset: u32) -> Option<&'i mut FieldAnnotation> {
        let after = self.offsets.partition_point(|&(start, _)| start <= offset);
        let (_, field) = self.offsets[after.checked_sub(1)?];
        Some(&mut interface.annotations.structs[self.annotation].fields[field])
    }
}

pub(super) fn mark(interface: &mut Interface, bodies: &[&Body]) {
    let buffers = clear_marks(interface);
    if buffers.iter().all(Option::is_none) {
        return;
    }
    for body in bodies {
        let mut lowest = HashMap::default();
        for value in body.instructions() {
            let (load, field) = match body[value].opcode {
                Opcode::Extract(field) => (body.operands(value)[0], field),
                _ => (value, 0),
            };
            let scale = match body[load].opcode {
                Opcode::Op(Op::CBufferLoadLegacy | Op::BufferLoad) if load != value => ROW_BYTES,
                Opcode::Op(Op::CBufferLoad) => 1,
                _ => continue,
            };
            let Some(variables) = accessed_resource(body, load).and_then(|it| buffers[it.index()].as_ref()) else {
                continue;
            };
            let bytes = match interface.types.bits(body[value].ty) {
                Some(64) => 8,
                Some(16) if interface.has_native_low_precision() => 2,
                _ => 4,
            };
            let start = lowest_value(body, body.operands(load)[1], MAX_ROW_DEPTH, &mut lowest).wrapping_mul(scale);
            mark_bytes(interface, variables, start.wrapping_add(field * bytes), bytes);
        }
    }
}

/// By resource, the variables of each buffer that has several. Reflection takes a lone variable as used.
fn clear_marks(interface: &mut Interface) -> Vec<Option<Variables>> {
    let Interface { types, resources, annotations, .. } = interface;
    let positions: HashMap<_, _> = annotations.structs.iter().enumerate().map(|(index, it)| (it.ty, index)).collect();
    let buffers = resources.as_slice().iter().map(|resource| {
        let is_buffer = matches!(resource.kind, ResourceKind::CBuffer | ResourceKind::TBuffer);
        let annotation = *positions.get(&resource.object_type(types)).filter(|_| is_buffer)?;
        let fields = Some(&mut annotations.structs[annotation].fields).filter(|fields| fields.len() > 1)?;
        fields.iter_mut().for_each(|field| field.is_used = false);
        let mut offsets: Vec<_> = fields.iter().map(|field| field.offset.unwrap_or(0)).zip(0..).collect();
        offsets.sort_unstable();
        Some(Variables { annotation, offsets })
    });
    buffers.collect()
}

fn mark_bytes(interface: &mut Interface, variables: &Variables, offset: u32, bytes: u32) {
    let Some(variable) = variables.at(interface, offset) else { return };
    variable.is_used = true;
    // A texture buffer is read in words, which can hold two variables.
    if bytes == 4
        && matches!(variable.component_type, Some(ComponentType::F16 | ComponentType::I16 | ComponentType::U16))
    {
        mark_bytes(interface, variables, offset.wrapping_add(2), 2);
    }
}

/// What an index is when all its unknown parts are zero, which is where the array that it indexes starts.
fn lowest_value(body: &Body, value: Value, depth: u32, known: &mut HashMap<Value, u32>) -> u32 {
    let operands = match body[value].opcode {
        Opcode::Constant(bits) => return bits as u32,
        _ if depth == 0 => return 0,
        Opcode::Binary(BinaryOp::Add | BinaryOp::Or) | Opcode::Phi => body.operands(value),
        Opcode::Select => &body.operands(value)[1..],
        _ => return 0,
    };
    if let Some(&lowest) = known.get(&value) {
        return lowest;
    }
    known.insert(value, 0);
    let parts = operands.iter().map(|&operand| lowest_value(body, operand, depth - 1, known));
    let lowest = match body[value].opcode {
        Opcode::Binary(BinaryOp::Add) => parts.fold(0, u32::wrapping_add),
        Opcode::Binary(_) => parts.fold(0, |bits, part| bits | part),
        _ => parts.min().unwrap_or(0),
    };
    known.insert(value, lowest);
    lowest
}

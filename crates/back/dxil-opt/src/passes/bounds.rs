//! Removes the accesses to memory that lie outside their array, which the validator would refuse.
//!
//! Unrolling makes them, mostly in code that a branch keeps from running. It is an error only if what such a load gives
//! is sure to be written to a resource.

use dxil_base::Span;
use dxil_spec::{Counters, Rule};
use dxil_ssa::{Flags, Opcode, Type, Types, Value};
use foldhash::HashMap;

use crate::analysis::memory::{Slots, pointee};
use crate::unit::Unit;

/// An access outside an array.
#[derive(Clone, Copy)]
struct Stray {
    span: Span,
    position: i64,
    length: u64,
}

pub(crate) fn remove_accesses_outside(unit: &mut Unit) {
    let strays = find(unit);
    if strays.is_empty() {
        return;
    }
    report_stored(unit, &strays);
    let body = &mut unit.body;
    for (access, _) in strays {
        let ty = body[access].ty;
        let is_scalar = unit.module.types().bits(ty).is_some();
        let opcode = if is_scalar {
            Opcode::Constant(0)
        } else if ty == Types::VOID {
            Opcode::Undef
        } else {
            Opcode::Zero
        };
        let zero = body.add(opcode, ty, Flags::empty(), &[], Span::NONE);
        body.replace(access, zero);
    }
    body.resolve_aliases();
}

/// Makes every index into a variable of one element zero, since there is room for no other.
pub(crate) fn fix_only_elements(unit: &mut Unit) {
    let (body, types) = (&mut unit.body, unit.module.types());
    let is_single = |array: Value| {
        body[array].opcode == Opcode::Variable
            && pointee(types, body, array).is_some_and(|ty| matches!(types[ty], Type::Array(_, 1)))
    };
    let is_element = |&value: &Value| {
        body[value].opcode == Opcode::Address && matches!(*body.operands(value), [array, _, _] if is_single(array))
    };
    for address in body.instructions().filter(is_element).collect::<Vec<_>>() {
        body.operands_mut(address)[2] = body.add(Opcode::Constant(0), Types::I32, Flags::empty(), &[], Span::NONE);
    }
}

fn find(unit: &Unit) -> Vec<(Value, Stray)> {
    let (body, types) = (&unit.body, unit.module.types());
    let mut slots = None;
    let stray = |access: Value| {
        let (Opcode::Load | Opcode::Store | Opcode::Atomic(_), &[pointer, ..]) =
            (body[access].opcode, body.operands(access))
        else {
            return None;
        };
        let object = body.object_of(pointer);
        matches!(body[object].opcode, Opcode::Variable | Opcode::Global(_)).then_some(())?;
        let slots = slots.get_or_insert_with(|| Slots::new(types));
        let (position, length) = (slots.position(types, body, pointer)?, slots.count(pointee(types, body, object)?));
        let is_inside = u64::try_from(position).is_ok_and(|position| position < length);
        (!is_inside).then_some((access, Stray { span: body[access].span, position, length }))
    };
    body.instructions().filter_map(stray).collect()
}

fn report_stored(unit: &mut Unit, strays: &[(Value, Stray)]) {
    let body = &unit.body;
    let mut spoilt: HashMap<_, _> = strays.iter().copied().collect();
    for &value in &body[body.layout[0]].instructions {
        let Some(&stray) = body.operands(value).iter().find_map(|operand| spoilt.get(operand)) else { continue };
        match body[value].opcode {
            Opcode::Binary(_) | Opcode::Cast(_)
                if !body.operands(value).iter().any(|&x| body[x].opcode.is_constant()) =>
            {
                spoilt.insert(value, stray);
            }
            Opcode::Op(op) if op.counters().contains(Counters::TEXTURE_STORE) => {
                let Stray { span, position, length } = stray;
                let text = format!("element {position} is read from an array of {length}");
                unit.messages
                    .report(Rule::HlslIndexRange, span, text)
                    .label(body[value].span, "the result is stored here");
                return;
            }
            _ => {}
        }
    }
}

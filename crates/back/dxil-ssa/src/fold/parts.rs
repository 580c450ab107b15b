//! Reading or replacing a part of something whose parts are known: an aggregate, a vector or a constant table.

use dxil_spec::Op;
use smallvec::SmallVec;

use super::{Evaluated, evaluate, scalars};
use crate::{Builder, CastOp, Constant, Flags, Opcode, Type, TypeId, Value};

/// How many insertions a read looks past. Vectors are shorter than this, but for long ones, which are seldom constant.
const MOST_INSERTIONS: usize = 32;

pub(super) fn simplify(builder: &mut Builder, opcode: Opcode, ty: TypeId, operands: &[Value]) -> Option<Value> {
    match (opcode, operands) {
        (Opcode::Extract(field), &[whole]) => part(builder, whole, field.into(), ty),
        (Opcode::ExtractElement, &[whole, index]) => part(builder, whole, builder.constant_of(index)?, ty),
        (Opcode::InsertElement, &[start, element, index])
            if let Some(vector) = reassembled(builder, start, element, index) =>
        {
            Some(vector)
        }
        (Opcode::Insert(_) | Opcode::InsertElement, &[whole, part, ..])
            if builder.body()[part].opcode == Opcode::Undef =>
        {
            Some(whole)
        }
        (Opcode::InsertElement, &[whole, element, index]) => constant_vector(builder, whole, element, index),
        (Opcode::Load, &[pointer]) => table_entry(builder, pointer, ty),
        (Opcode::Address, _) if !builder.module.interface.is_library() => without_cast(builder, ty, operands),
        (Opcode::Precise | Opcode::NonUniform, &[value]) => builder.constant_of(value).map(|_| value),
        _ => None,
    }
}

fn part(builder: &mut Builder, mut whole: Value, index: u64, ty: TypeId) -> Option<Value> {
    for _ in 0..MOST_INSERTIONS {
        let body = builder.body();
        whole = body.resolve(whole);
        let (opcode, operands) = (body[whole].opcode, body.operands(whole));
        let inserted_at = match opcode {
            Opcode::Insert(field) => field.into(),
            Opcode::InsertElement => body.constant(operands[2])?,
            Opcode::Undef => return Some(builder.undef(ty)),
            Opcode::Zero => return Some(builder.zero(ty)),
            Opcode::Aggregate => return operands.get(index as usize).copied(),
            Opcode::Op(Op::SplitDouble) if body[body.resolve(operands[0])].opcode == Opcode::Op(Op::MakeDouble) => {
                return body.operands(body.resolve(operands[0])).get(index as usize).map(|&half| body.resolve(half));
            }
            _ => {
                let Evaluated::Fields(fields) = evaluate(opcode, ty, &scalars(builder, operands)?)? else {
                    return None;
                };
                return Some(builder.constant(ty, *fields.get(index as usize)?));
            }
        };
        if inserted_at == index {
            return Some(body.resolve(operands[1]));
        }
        whole = operands[0];
    }
    None
}

/// The vector whose lanes these insertions put back together, each in its turn.
fn reassembled(builder: &Builder, mut start: Value, element: Value, index: Value) -> Option<Value> {
    let (body, ty) = (builder.body(), builder.type_of(start));
    let Type::Vector(_, count) = builder.module.types()[ty] else { return None };
    let source = |element: Value, index: Value, lane: u32| {
        let element = body.resolve(element);
        let (Opcode::ExtractElement, &[vector, from]) = (body[element].opcode, body.operands(element)) else {
            return None;
        };
        [index, from].iter().all(|&it| body.constant(it) == Some(lane.into())).then(|| body.resolve(vector))
    };
    let vector = source(element, index, count.checked_sub(1)?).filter(|&vector| body[vector].ty == ty)?;
    for lane in (0..count - 1).rev() {
        start = body.resolve(start);
        let (Opcode::InsertElement, &[rest, element, index]) = (body[start].opcode, body.operands(start)) else {
            return None;
        };
        start = (source(element, index, lane)? == vector).then_some(rest)?;
    }
    Some(vector)
}

fn constant_vector(builder: &mut Builder, whole: Value, element: Value, index: Value) -> Option<Value> {
    let (ty, index) = (builder.type_of(whole), builder.constant_of(index)?);
    let Type::Vector(scalar, count @ ..=4) = builder.module.types()[ty] else { return None };
    builder.constant_of(element).filter(|_| builder.body()[whole].opcode.is_constant())?;
    let lane = |lane: u64| if lane == index { Some(element) } else { part(builder, whole, lane, scalar) };
    let lanes: SmallVec<[_; 4]> = (0..count.into()).map(lane).collect::<Option<_>>()?;
    Some(builder.add(Opcode::Aggregate, ty, Flags::empty(), &lanes))
}

/// The address of a scalar in a matrix that is a cast of a vector, or the reverse, as libraries pass them to each other.
/// Without the cast, the optimiser can follow the access.
fn without_cast(builder: &mut Builder, ty: TypeId, operands: &[Value]) -> Option<Value> {
    let (body, types) = (builder.body(), builder.module.types());
    let held = |pointer: Value| Some(types.pointee(body[pointer].ty)?.0);
    let (mut steps, mut position) = (operands, 0u64);
    let cast = loop {
        let base = body.resolve(steps[0]);
        let is_of_cast = body[base].opcode == Opcode::Cast(CastOp::BitCast);
        if !is_of_cast && body[base].opcode != Opcode::Address || body.constant(*steps.get(1)?)? != 0 {
            return None;
        }
        let mut part = held(base)?;
        for &index in &steps[2..] {
            part = types.part(part, 0)?;
            position =
                position.checked_add(body.constant(index)?.checked_mul(types.run_of_scalars(part)?.1.into())?)?;
        }
        if is_of_cast {
            break base;
        }
        steps = body.operands(base);
    };
    let original = body.resolve(body.operands(cast)[0]);
    let (mut part, run @ (scalar, count)) = (held(original)?, types.run_of_scalars(held(cast)?)?);
    if types.run_of_scalars(part)? != run || types.pointee(ty)?.0 != scalar || position >= count.into() {
        return None;
    }
    let mut path = SmallVec::<[u32; 4]>::new();
    while part != scalar {
        part = types.part(part, 0)?;
        let size = u64::from(types.run_of_scalars(part)?.1);
        path.push((position / size) as u32);
        position %= size;
    }
    let path: SmallVec<[_; 4]> = path.into_iter().map(|index| builder.i32(index)).collect();
    Some(if path.is_empty() { original } else { builder.address(original, &path) })
}

fn table_entry(builder: &mut Builder, pointer: Value, ty: TypeId) -> Option<Value> {
    let body = builder.body();
    let (object, path) = match (body[pointer].opcode, body.operands(pointer)) {
        (Opcode::Address, [object, first, path @ ..]) if body.constant(*first) == Some(0) => {
            (body.resolve(*object), path)
        }
        _ => (pointer, &[][..]),
    };
    let Opcode::Global(global) = body[object].opcode else { return None };
    let global = &builder.module.globals[global];
    let whole = global.initial.as_ref().filter(|_| global.is_constant)?;
    match *path.iter().try_fold(whole, |whole, &index| whole.part(body.constant(index)? as usize))? {
        Constant::Scalar(bits) => Some(builder.constant(ty, bits)),
        Constant::Zero => Some(builder.zero(ty)),
        Constant::Undef => Some(builder.undef(ty)),
        Constant::List(_) => None,
    }
}

//! The places where vectors end.

use dxil_spec::{MAX_VECTOR_LENGTH, Op};
use dxil_ssa::{BinaryOp, Body, Opcode, Type, Types, Value};

use super::Form;
use crate::analysis::buffers::Location;

/// Instructions that take scalars which could be one vector.
pub(super) struct Seed {
    pub(super) form: Form,
    pub(super) members: Vec<Value>,
    pub(super) lanes: Vec<Value>,
}

pub(super) fn find(types: &Types, body: &Body) -> Vec<Seed> {
    let mut seeds = Vec::<Seed>::new();
    for value in body.instructions() {
        if let Some(lanes) = inserted(types, body, value) {
            seeds.push(Seed { form: Form::Insertions, members: vec![value], lanes });
        } else if let Some(op) = reduction(body, value) {
            let mut seed = seeds.pop_if(|seed| extends(body, seed, value)).unwrap_or_else(|| Seed {
                form: Form::Reduction(op),
                members: Vec::new(),
                lanes: Vec::new(),
            });
            let so_far = seed.members.pop();
            seed.lanes.extend(body.operands(value).iter().filter(|&&operand| Some(operand) != so_far));
            seed.members.push(value);
            seeds.push(seed);
        } else if let Some(lanes) = stored(body, value) {
            match seeds.last_mut().filter(|seed| continues(types, body, seed, value, lanes)) {
                Some(seed) => {
                    seed.members.push(value);
                    seed.lanes.extend(lanes);
                }
                None => seeds.push(Seed { form: Form::Store, members: vec![value], lanes: lanes.into() }),
            }
        }
    }
    seeds.retain(|seed| seed.lanes.len() > 1 && seed.lanes.iter().all(|&lane| body[lane].opcode != Opcode::Undef));
    seeds
}

/// The lanes of a vector, if `last` ends a chain that inserts each in turn.
fn inserted(types: &Types, body: &Body, last: Value) -> Option<Vec<Value>> {
    let Type::Vector(_, count) = types[body[last].ty] else { return None };
    let mut vector = last;
    let backwards = (0..count).rev().map(|index| match (body[vector].opcode, body.operands(vector)) {
        (Opcode::InsertElement, &[rest, lane, at]) if body.constant(at) == Some(index.into()) => {
            vector = rest;
            Some(lane)
        }
        _ => None,
    });
    Some(backwards.collect::<Option<Vec<_>>>()?.into_iter().rev().collect())
}

/// The operation that `all` or `any` would be, if this is one of its steps.
fn reduction(body: &Body, value: Value) -> Option<Op> {
    match body[value].opcode {
        _ if body[value].ty != Types::I1 => None,
        Opcode::Binary(BinaryOp::And) => Some(Op::VectorReduceAnd),
        Opcode::Binary(BinaryOp::Or) => Some(Op::VectorReduceOr),
        _ => None,
    }
}

/// Whether `step` adds a lane to a reduction.
fn extends(body: &Body, seed: &Seed, step: Value) -> bool {
    let so_far = seed.members[0];
    matches!(seed.form, Form::Reduction(_))
        && seed.lanes.len() < MAX_VECTOR_LENGTH as usize
        && body[so_far].opcode == body[step].opcode
        && body.operands(step).contains(&so_far)
}

/// What a raw store writes, if that has no gap.
fn stored(body: &Body, store: Value) -> Option<&[Value]> {
    let (Opcode::Op(Op::RawBufferStore), [_, _, _, values @ .., mask, _]) = (body[store].opcode, body.operands(store))
    else {
        return None;
    };
    let mask = body.constant(*mask).filter(|&mask| mask != 0 && mask & (mask + 1) == 0)?;
    values.get(..mask.count_ones() as usize)
}

/// Whether a store is the next four scalars of a long vector.
fn continues(types: &Types, body: &Body, seed: &Seed, store: Value, lanes: &[Value]) -> bool {
    let end = || Location::of(body, seed.members[0])?.after(types, body, seed.lanes[0], seed.lanes.len());
    matches!(seed.form, Form::Store)
        && seed.lanes.len() == 4 * seed.members.len()
        && seed.lanes.len() + lanes.len() <= MAX_VECTOR_LENGTH as usize
        && body[seed.lanes[0]].ty == body[lanes[0]].ty
        && end().is_some_and(|end| Location::of(body, store) == Some(end))
}

//! Reads the original in the place of a local array that only copies a buffer's part, or another array.
//!
//! What a store does not dominate cannot run between it and a load that it dominates. So if the last stores to an array
//! dominate a load, the load finds what they stored, and the addresses that this was read from are still current.

mod fills;
mod order;
mod original;
mod rewrite;

use std::cell::LazyCell;

use dxil_spec::{AddressSpace, Counters, Effects};
use dxil_ssa::{Body, Opcode, Type, Types, Value};
use foldhash::HashMap;

use crate::analysis::memory::{Usage, pointee};
use crate::limits::MAX_ROUNDS;
use crate::unit::Unit;
use fills::Fill;
use order::Order;
use original::Original;

pub(crate) fn read_originals(unit: &mut Unit) {
    // The original of one round may be a copy itself.
    for _ in 0..MAX_ROUNDS {
        let loads = loads_of_copies(unit);
        if loads.is_empty() {
            return;
        }
        rewrite::apply(&mut unit.body, &loads);
    }
}

/// An array of scalars that is only loaded and stored element by element, in the order of the layout.
struct Array {
    length: u32,
    stores: Vec<Value>,
    loads: Vec<Value>,
}

impl Array {
    fn of(unit: &Unit, object: Value, usage: &Usage) -> Option<Self> {
        let (body, types) = (&unit.body, unit.module.types());
        let Type::Array(element, length) = types[pointee(types, body, object)?] else { return None };
        let is_element = |&access: &Value| element_of(body, access).is_some_and(|(array, _)| array == object);
        (types.bits(element).is_some() && usage.accesses.iter().all(is_element)).then_some(())?;
        let (stores, loads) = usage.accesses.iter().partition(|&&access| body[access].opcode == Opcode::Store);
        Some(Self { length, stores, loads })
    }
}

/// The loads that can read an original instead.
fn loads_of_copies(unit: &Unit) -> HashMap<Value, Original> {
    let (body, order) = (&unit.body, LazyCell::new(|| Order::of(&unit.body)));
    let objects = unit.private_objects();
    let arrays: HashMap<_, _> =
        objects.iter().filter_map(|(object, usage)| Some((*object, Array::of(unit, *object, usage)?))).collect();
    let is_dynamic = |&load: &Value| element_of(body, load).is_some_and(|(_, index)| body.constant(index).is_none());
    let last_shared_change =
        LazyCell::new(|| body.instructions().rfind(|&value| may_change_shared_memory(unit, value)));
    let mut replaced = HashMap::default();
    for array in arrays.values() {
        let fill = Fill::written_out(unit, &order, array).or_else(|| Fill::looped(unit, &order, array));
        let Some((fill, original)) = fill.and_then(|fill| Original::of(unit, &fill.reads).map(|it| (fill, it))) else {
            continue;
        };
        let source = original.start.handle;
        let last_change = match body[source].opcode {
            _ if body[original.sample].opcode != Opcode::Load => None,
            _ if let Some(source) = arrays.get(&source) => source.stores.last().copied(),
            Opcode::Global(global) if unit.module.globals[global].space == AddressSpace::GroupShared => {
                *last_shared_change
            }
            _ => continue,
        };
        let is_unchanged = last_change.is_none_or(|change| fill.comes_after(&order, change));
        let can_read = |&load: &Value| fill.serves(&order, load);
        if is_unchanged && array.loads.iter().all(|load| can_read(load) || !is_dynamic(load)) {
            replaced.extend(array.loads.iter().copied().filter(can_read).map(|load| (load, original)));
        }
    }
    replaced
}

/// A barrier counts, since what other threads have stored arrives with it.
fn may_change_shared_memory(unit: &Unit, value: Value) -> bool {
    match unit.body[value].opcode {
        Opcode::Store => !unit.is_private(unit.body.object_of(unit.body.operands(value)[0])),
        Opcode::Op(op) if op.counters().contains(Counters::TEXTURE_STORE) => false,
        _ => unit.effects(value).contains(Effects::WRITES),
    }
}

/// The array and the index of a load or store whose address is an element.
fn element_of(body: &Body, access: Value) -> Option<(Value, Value)> {
    let pointer = body.operands(access)[0];
    let (Opcode::Address, &[array, first, index]) = (body[pointer].opcode, body.operands(pointer)) else { return None };
    (body.constant(first) == Some(0) && body[index].ty == Types::I32).then_some((array, index))
}

//! Reads the original in the place of a local array that only copies a buffer's part, or another array.
//!
//! What a store's block does not dominate cannot run between that store and a load that it dominates. So if the last
//! store to each element dominates a load, the load finds what they stored, and their addresses are still current.

mod original;
mod rewrite;

use std::cell::LazyCell;

use dxil_ssa::{BlockId, Body, Flow, Loops, Opcode, Type, Types, Value};
use foldhash::HashMap;

use crate::analysis::memory::{Usage, pointee};
use crate::limits::MAX_ROUNDS;
use crate::unit::Unit;
use original::{Original, Source};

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

/// Where each instruction stands.
struct Order {
    flow: Flow,
    loops: Loops,
    /// By value, its block and its position among all instructions.
    sites: HashMap<Value, (BlockId, usize)>,
}

impl Order {
    fn of(body: &Body) -> Self {
        let code = body.layout.iter().flat_map(|&block| body[block].instructions.iter().map(move |&it| (it, block)));
        let sites = code.zip(0..).map(|((value, block), position)| (value, (block, position))).collect();
        Self { flow: Flow::new(body), loops: Loops::of(body), sites }
    }

    fn position(&self, value: Value) -> usize {
        self.sites[&value].1
    }

    fn dominates(&self, first: Value, second: Value) -> bool {
        let (first, second) = (self.sites[&first], self.sites[&second]);
        first.1 <= second.1 && self.flow.dominates(first.0, second.0)
    }

    /// Whether `user` is within every loop that `value` is in.
    fn stays_in_loops(&self, value: Value, user: Value) -> bool {
        self.loops.innermost(self.sites[&value].0).is_none_or(|id| self.loops.contains(id, self.sites[&user].0))
    }
}

/// The loads that can read an original instead.
fn loads_of_copies(unit: &Unit) -> HashMap<Value, Original> {
    let (body, objects, mut replaced) = (&unit.body, unit.private_objects(), HashMap::default());
    let order = LazyCell::new(|| Order::of(body));
    let is_store = |access: &Value| body[*access].opcode == Opcode::Store;
    let last_stores: HashMap<_, _> =
        objects.iter().map(|(object, usage)| (*object, usage.accesses.iter().copied().rfind(is_store))).collect();
    for (object, usage) in &objects {
        let Some((stores, loads)) = elementwise_accesses(unit, *object, usage) else { continue };
        let is_dynamic = |&load: &Value| index(body, load).is_some_and(|index| body.constant(index).is_none());
        let stored = stores.iter().map(|&store| body.operands(store)[1]);
        let Some((original, sources)) = loads.iter().any(is_dynamic).then(|| Original::of(unit, stored)).flatten()
        else {
            continue;
        };
        let Some(&last) = stores.iter().max_by_key(|&&store| order.position(store)) else { continue };
        let is_unchanged = match original.source {
            Source::Array(array) => last_stores.get(&array).is_some_and(|store| {
                store.is_none_or(|store| sources.iter().all(|&load| order.position(store) < order.position(load)))
            }),
            Source::Buffer(_) => true,
        };
        // A handle that is the same for all lanes within a loop may differ after it.
        let can_read = |&load: &Value| order.dominates(last, load) && order.stays_in_loops(original.sample, load);
        if is_unchanged
            && stores.iter().all(|&store| order.dominates(store, last))
            && loads.iter().all(|load| can_read(load) || !is_dynamic(load))
        {
            replaced.extend(loads.into_iter().filter(can_read).map(|load| (load, original)));
        }
    }
    replaced
}

/// The last store to each element of an array of scalars, and its loads. Stores at a varying index must come first.
fn elementwise_accesses(unit: &Unit, object: Value, usage: &Usage) -> Option<(Vec<Value>, Vec<Value>)> {
    let (body, types) = (&unit.body, unit.module.types());
    let Type::Array(element, length) = types[pointee(types, body, object)?] else { return None };
    (types.bits(element).is_some() && length as usize <= usage.accesses.len()).then_some(())?;
    let (mut stores, mut loads, mut overwritten) = (vec![None; length as usize], Vec::new(), 0);
    for (time, &access) in usage.accesses.iter().enumerate() {
        let index = index(body, access).filter(|_| body.operands(body.operands(access)[0])[0] == object)?;
        match (body[access].opcode, body.constant(index)) {
            (Opcode::Load, _) => loads.push(access),
            (_, Some(index)) => *stores.get_mut(index as usize)? = Some((access, time)),
            (_, None) => overwritten = time,
        }
    }
    let stores = stores.into_iter().map(|store| store.filter(|&(_, time)| time >= overwritten).map(|(store, _)| store));
    Some((stores.collect::<Option<_>>()?, loads))
}

/// The index of a load or store whose address is an element of an array.
fn index(body: &Body, access: Value) -> Option<Value> {
    let pointer = body.operands(access)[0];
    let (Opcode::Address, &[_, first, index]) = (body[pointer].opcode, body.operands(pointer)) else { return None };
    (body.constant(first) == Some(0) && body[index].ty == Types::I32).then_some(index)
}

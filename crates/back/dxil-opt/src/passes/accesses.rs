//! Removes loads whose result is already at hand, and stores that change nothing or are overwritten unread.
//!
//! One walk takes the blocks in the order of the layout, and counts time in instructions. An earlier access serves a
//! later one if it dominates it and nothing that may touch the same memory came in between. Entering a loop counts as
//! doing all that the loop does.

use dxil_spec::{AddressSpace, Counters, Effects, OpProperties};
use dxil_ssa::{BlockId, Flow, Loops, Opcode, TypeId, Value};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::analysis::memory::{self, Slots, is_slot, pointee};
use crate::analysis::split_sum;
use crate::unit::Unit;

type Time = u32;

/// Memory that no other class overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    /// A private object whose address is not handed out.
    Private(Value),
    /// A groupshared variable whose address this function does not hand out.
    Shared(Value),
    /// What any other pointer reaches.
    Other,
}

/// Places with one base differ if their offsets do. The base is a pointer, and the varying part of an index from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    class: Class,
    base: (Value, Option<Value>),
    offset: i64,
}

/// The latest accesses to a class.
#[derive(Clone, Copy, Default)]
struct History {
    /// The base of the last store.
    base: Option<(Value, Option<Value>)>,
    stored: Time,
    /// When the last store with any other base was.
    stored_elsewhere: Time,
    loaded: Time,
}

/// What a place or a read is known to give.
#[derive(Clone, Copy)]
struct Known {
    value: Value,
    /// The store that put it there.
    store: Option<Value>,
    block: BlockId,
    time: Time,
}

struct Walk<'a> {
    unit: &'a Unit<'a>,
    flow: Flow,
    slots: Slots,
    escaping: HashSet<Value>,
    time: Time,
    histories: HashMap<Class, History>,
    /// When all memory but the private last may have changed.
    synchronised: Time,
    /// When a resource or the like last may have changed.
    state_changed: Time,
    places: HashMap<Place, Known>,
    reads: HashMap<(Opcode, TypeId, SmallVec<[Value; 8]>), Known>,
    /// Each needless instruction, with what takes its place.
    needless: HashMap<Value, Value>,
}

pub(crate) fn remove_redundant(unit: &mut Unit) {
    let body = &unit.body;
    let is_access = |&value: &Value| body[value].opcode == Opcode::Store || unit.effects(value) == Effects::READS;
    if body.instructions().filter(is_access).nth(1).is_none() {
        return;
    }
    let (loops, mut walk) = (Loops::of(body), Walk::new(unit));
    let mut stored_in_loop = vec![HashSet::default(); loops.iter().len()];
    for &block in body.layout.iter().filter(|&&block| loops.innermost(block).is_some()) {
        for &store in body[block].instructions.iter().filter(|&&value| body[value].opcode == Opcode::Store) {
            let class = walk.class(body.operands(store)[0]);
            loops.around(block).take_while(|id| stored_in_loop[id.index()].insert(class)).count();
        }
    }
    for &block in &body.layout {
        if let Some(id) = loops.headed_by(block) {
            walk.enter_loop(&stored_in_loop[id.index()]);
        }
        body[block].instructions.iter().for_each(|&value| walk.visit(block, value));
    }
    for (old, new) in walk.needless {
        unit.body.replace(old, new);
    }
    unit.body.resolve_aliases();
}

impl<'a> Walk<'a> {
    fn new(unit: &'a Unit) -> Self {
        let objects = memory::objects(&unit.body).into_iter();
        let escaping = objects.filter(|(object, usage)| usage.escapes || usage.has_atomics && unit.is_private(*object));
        Self {
            unit,
            flow: Flow::new(&unit.body),
            slots: Slots::new(unit.module.types()),
            escaping: escaping.map(|(object, _)| object).collect(),
            time: 0,
            histories: HashMap::default(),
            synchronised: 0,
            state_changed: 0,
            places: HashMap::default(),
            reads: HashMap::default(),
            needless: HashMap::default(),
        }
    }

    /// A loop may be waiting for another thread, so it reads shared memory afresh.
    fn enter_loop(&mut self, stored: &HashSet<Class>) {
        self.time += 1;
        (self.synchronised, self.state_changed) = (self.time, self.time);
        let history = History { base: None, stored: self.time, stored_elsewhere: self.time, loaded: self.time };
        self.histories.extend(stored.iter().map(|&class| (class, history)));
    }

    fn visit(&mut self, block: BlockId, value: Value) {
        let body = &self.unit.body;
        let effects = self.unit.effects(value);
        self.time += 1;
        match (body[value].opcode, body.operands(value)) {
            _ if effects.is_empty() => {}
            (Opcode::Load, &[pointer]) => self.load(block, value, self.place(pointer)),
            (Opcode::Store, &[pointer, stored]) => self.store(block, value, self.place(pointer), self.current(stored)),
            (Opcode::Op(op), _) if op.counters().contains(Counters::SIGNATURE_STORE) => {}
            (Opcode::Op(op), _)
                if op.counters().contains(Counters::TEXTURE_STORE) && !op.is(OpProperties::GRADIENT) =>
            {
                self.state_changed = self.time;
            }
            _ if effects.contains(Effects::WRITES) => (self.synchronised, self.state_changed) = (self.time, self.time),
            _ if effects.contains(Effects::READS) => self.read_state(block, value),
            _ => {}
        }
    }

    fn current(&self, value: Value) -> Value {
        self.needless.get(&value).copied().unwrap_or(value)
    }

    fn class(&self, pointer: Value) -> Class {
        let object = self.unit.body.object_of(pointer);
        match self.unit.body[object].opcode {
            _ if self.escaping.contains(&object) => Class::Other,
            _ if self.unit.is_private(object) => Class::Private(object),
            Opcode::Global(global) if self.unit.module.globals[global].space == AddressSpace::GroupShared => {
                Class::Shared(object)
            }
            _ => Class::Other,
        }
    }

    fn place(&self, pointer: Value) -> Place {
        let (body, types) = (&self.unit.body, self.unit.module.types());
        let (class, object) = (self.class(pointer), body.object_of(pointer));
        let is_one_slot = pointee(types, body, pointer).is_some_and(|ty| is_slot(types, ty));
        let (base, offset) =
            match (self.slots.position(types, body, pointer), body[pointer].opcode, body.operands(pointer)) {
                _ if !is_one_slot => ((pointer, Some(pointer)), 0),
                (Some(position), ..) => ((object, None), position),
                (_, Opcode::Address, &[array, first, index]) if body.constant(first) == Some(0) => {
                    let (varying, offset) = split_sum(body, index);
                    ((array, Some(self.current(varying))), offset as i64)
                }
                _ => ((pointer, Some(pointer)), 0),
            };
        Place { class, base, offset }
    }

    /// What a place holds, if that is known in `block`.
    fn known(&self, block: BlockId, place: Place) -> Option<Known> {
        let history = self.histories.get(&place.class).copied().unwrap_or_default();
        let stored = if history.base == Some(place.base) { history.stored_elsewhere } else { history.stored };
        let changed = if matches!(place.class, Class::Private(_)) { stored } else { stored.max(self.synchronised) };
        self.places.get(&place).copied().filter(|known| known.time > changed && self.flow.dominates(known.block, block))
    }

    fn load(&mut self, block: BlockId, load: Value, place: Place) {
        if let Some(known) = self.known(block, place) {
            self.needless.insert(load, known.value);
        } else {
            self.histories.entry(place.class).or_default().loaded = self.time;
            self.places.insert(place, Known { value: load, store: None, block, time: self.time });
        }
    }

    fn store(&mut self, block: BlockId, store: Value, place: Place, value: Value) {
        let known = self.known(block, place);
        let is_private = matches!(place.class, Class::Private(_));
        if is_private && known.is_some_and(|known| known.value == value) {
            self.needless.insert(store, value);
            return;
        }
        // A parameter may point into groupshared memory.
        let other = self.histories.entry(Class::Other).or_default();
        let loaded_by_pointer = if is_private { 0 } else { other.loaded };
        match place.class {
            Class::Shared(_) => (other.stored, other.stored_elsewhere) = (self.time, self.time),
            Class::Other if self.may_be_shared(place.base.0) => self.synchronised = self.time,
            _ => {}
        }
        let history = self.histories.entry(place.class).or_default();
        if let Some(Known { store: Some(earlier), block: home, time, .. }) = known
            && home == block
            && history.loaded.max(loaded_by_pointer) < time
            && place.class != Class::Other
        {
            self.needless.insert(earlier, value);
        }
        if history.base != Some(place.base) {
            (history.base, history.stored_elsewhere) = (Some(place.base), history.stored);
        }
        history.stored = self.time;
        self.time += 1;
        self.places.insert(place, Known { value, store: Some(store), block, time: self.time });
    }

    fn may_be_shared(&self, pointer: Value) -> bool {
        let body = &self.unit.body;
        let space = self.unit.module.types().pointee(body[body.object_of(pointer)].ty).map(|(_, space)| space);
        space != Some(AddressSpace::Default.number())
    }

    /// An operation that reads a resource, a ray query or the like.
    fn read_state(&mut self, block: BlockId, read: Value) {
        let body = &self.unit.body;
        let operands = body.operands(read).iter().map(|&operand| self.current(operand)).collect();
        let new = Known { value: read, store: None, block, time: self.time };
        let known = self.reads.entry((body[read].opcode, body[read].ty, operands)).or_insert(new);
        if known.value != read && known.time > self.state_changed && self.flow.dominates(known.block, block) {
            self.needless.insert(read, known.value);
        } else {
            *known = new;
        }
    }
}

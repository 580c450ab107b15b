//! Putting packs in the place of their members.

use dxil_base::Span;
use dxil_spec::Op;
use dxil_ssa::{Body, Flags, Module, Opcode, TypeId, Types, Value};
use foldhash::HashMap;

use super::{Form, Pack, Source};
use crate::analysis::buffers::shared_operands;
use crate::unit::Unit;

/// A lane lives on as an element of its vector, for whatever else uses it.
pub(super) fn apply(unit: &mut Unit, packs: &[Pack]) {
    let owners =
        packs.iter().enumerate().flat_map(|(index, pack)| pack.members.iter().map(move |&member| (member, index)));
    let owners: HashMap<_, _> = owners.collect();
    let (module, body, vectors) = (&mut *unit.module, &mut unit.body, vec![None; packs.len()]);
    let mut writer = Writer { module, body, vectors, code: Vec::new(), span: Span::NONE };
    for block in writer.body.layout.clone() {
        for value in std::mem::take(&mut writer.body[block].instructions) {
            match owners.get(&value) {
                None => writer.code.push(value),
                Some(&index) if packs[index].last == value => writer.vectors[index] = Some(writer.pack(&packs[index])),
                Some(_) => {}
            }
        }
        writer.body[block].instructions = std::mem::take(&mut writer.code);
    }
    unit.body.resolve_aliases();
}

struct Writer<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    /// By pack.
    vectors: Vec<Option<Value>>,
    /// Of the block at hand.
    code: Vec<Value>,
    span: Span,
}

impl Writer<'_> {
    fn add(&mut self, opcode: Opcode, ty: TypeId, operands: &[Value]) -> Value {
        let value = self.body.add(opcode, ty, Flags::empty(), operands, self.span);
        self.code.extend((!opcode.floats()).then_some(value));
        value
    }

    fn index(&mut self, lane: usize) -> Value {
        self.add(Opcode::Constant(lane as u64), Types::I32, &[])
    }

    fn vector_type(&mut self, lane: Value, count: usize) -> TypeId {
        self.module.interface.types.vector(self.body[lane].ty, count as u32)
    }

    fn pack(&mut self, pack: &Pack) -> Value {
        self.span = self.body[pack.last].span;
        let operands: Vec<_> = pack.operands.iter().map(|source| self.operand(source)).collect();
        let vector = match pack.form {
            Form::Store => return self.add(Opcode::Op(Op::RawBufferVectorStore), Types::VOID, &operands),
            Form::Insertions => return self.replace(pack.last, operands[0]),
            Form::Reduction(op) => {
                let reduced = self.add(Opcode::Op(op), Types::I1, &operands);
                return self.replace(pack.last, reduced);
            }
            Form::Load => self.load(&operands, &pack.members),
            Form::Lanes(opcode) => {
                let ty = self.vector_type(pack.last, pack.members.len());
                self.add(opcode, ty, &operands)
            }
        };
        let flags = pack.members.iter().map(|&lane| std::mem::take(&mut self.body[lane].flags)).reduce(Flags::merge);
        self.body[vector].flags = flags.unwrap_or_default();
        for (position, &lane) in pack.members.iter().enumerate() {
            let index = self.index(position);
            self.body[lane].opcode = Opcode::ExtractElement;
            self.body.set_operands(lane, &[vector, index]);
            self.code.push(lane);
        }
        vector
    }

    fn load(&mut self, place: &[Value], lanes: &[Value]) -> Value {
        let ty = self.vector_type(lanes[0], lanes.len());
        let result = self.module.operand_type(Op::RawBufferVectorLoad.result(), ty);
        let load = self.add(Opcode::Op(Op::RawBufferVectorLoad), result, place);
        self.add(Opcode::Extract(0), ty, &[load])
    }

    fn replace(&mut self, old: Value, new: Value) -> Value {
        self.body.replace(old, new);
        new
    }

    fn operand(&mut self, source: &Source) -> Value {
        match *source {
            Source::Whole(value) => value,
            Source::Pack(index) => self.vectors[index].expect("a pack ends before the first use of its lanes"),
            Source::Splat(scalar, count) => {
                let (ty, indices) =
                    (self.vector_type(scalar, count), self.module.interface.types.vector(Types::I32, count as u32));
                let (undef, zeros, first) =
                    (self.add(Opcode::Undef, ty, &[]), self.add(Opcode::Zero, indices, &[]), self.index(0));
                let started = self.add(Opcode::InsertElement, ty, &[undef, scalar, first]);
                self.add(Opcode::Shuffle, ty, &[started, undef, zeros])
            }
            Source::Reload(first, ref lanes) => self.load(&shared_operands(self.body, first), lanes),
            Source::Gather(ref lanes) => self.gather(lanes),
        }
    }

    fn gather(&mut self, lanes: &[Value]) -> Value {
        let ty = self.vector_type(lanes[0], lanes.len());
        if lanes.iter().all(|&lane| self.body[lane].opcode.is_constant()) {
            return self.add(Opcode::Aggregate, ty, lanes);
        }
        let undef = self.add(Opcode::Undef, ty, &[]);
        lanes.iter().enumerate().fold(undef, |vector, (position, &lane)| {
            let index = self.index(position);
            self.add(Opcode::InsertElement, ty, &[vector, lane, index])
        })
    }
}

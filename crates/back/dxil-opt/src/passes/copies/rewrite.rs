//! Putting reads of an original in the place of loads.

use dxil_base::Span;
use dxil_interface::layout::ROW_BYTES;
use dxil_spec::Op;
use dxil_ssa::{BinaryOp, Body, Flags, Opcode, Predicate, TypeId, Types, Value};
use foldhash::HashMap;

use super::original::{Original, Spacing};
use crate::analysis::buffers::Location;

pub(super) fn apply(body: &mut Body, loads: &HashMap<Value, Original>) {
    let mut replacements = Vec::new();
    for position in 0..body.layout.len() {
        let (block, mut instructions) = (body.layout[position], Vec::new());
        for value in std::mem::take(&mut body[block].instructions) {
            if let Some(&original) = loads.get(&value) {
                let mut writer = Writer { span: body[value].span, body, instructions: &mut instructions };
                replacements.push((value, writer.element(original, value)));
            }
            instructions.push(value);
        }
        body[block].instructions = instructions;
    }
    // Until now, a replaced load may have been the sample of another.
    replacements.into_iter().for_each(|(load, element)| body.replace(load, element));
    body.resolve_aliases();
}

struct Writer<'a> {
    body: &'a mut Body,
    instructions: &'a mut Vec<Value>,
    span: Span,
}

impl Writer<'_> {
    /// What `load` would find in the copy.
    fn element(&mut self, original: Original, load: Value) -> Value {
        let (ty, index) = (self.body[load].ty, self.body.operands(self.body.operands(load)[0])[2]);
        match self.body[original.sample].opcode {
            Opcode::Load => self.array_element(original, index, ty),
            Opcode::Op(Op::CBufferLoadLegacy) => self.constant_buffer_element(original, index, ty),
            _ => self.raw_buffer_element(original, index, ty),
        }
    }

    fn array_element(&mut self, Original { start, spacing, sample, .. }: Original, index: Value, ty: TypeId) -> Value {
        let position = self.position(spacing, 1, index);
        let indices = [start.handle, self.constant(Types::I32, 0), self.beyond(start, position)];
        let pointer = self.add(Opcode::Address, self.body[self.body.operands(sample)[0]].ty, &indices);
        self.add(Opcode::Load, ty, &[pointer])
    }

    fn constant_buffer_element(&mut self, original: Original, index: Value, ty: TypeId) -> Value {
        let Original { start, spacing, sample, field, field_bytes } = original;
        let load_row = |this: &mut Self, number| {
            let number = this.beyond(start, number);
            this.add(Opcode::Op(Op::CBufferLoadLegacy), this.body[sample].ty, &[start.handle, number])
        };
        if let Some(field) = field {
            let number = self.position(spacing, ROW_BYTES, index);
            let row = load_row(self, number);
            return self.add(Opcode::Extract(field), ty, &[row]);
        }
        let (position, fields) = (self.position(spacing, field_bytes, index), ROW_BYTES / field_bytes);
        let [number, column] = [BinaryOp::UDiv, BinaryOp::URem].map(|op| self.with_constant(op, position, fields));
        let row = load_row(self, number);
        (1..fields).fold(self.add(Opcode::Extract(0), ty, &[row]), |so_far, next| {
            let (field, next) = (self.add(Opcode::Extract(next), ty, &[row]), self.constant(Types::I32, next));
            let is_next = self.add(Opcode::Compare(Predicate::Eq), Types::I1, &[column, next]);
            self.add(Opcode::Select, ty, &[is_next, field, so_far])
        })
    }

    /// A load like the sample's is shared by the arrays that hold the components of one vector.
    fn raw_buffer_element(&mut self, original: Original, index: Value, ty: TypeId) -> Value {
        let Original { start, mut spacing, sample, field, field_bytes } = original;
        let mut operands = self.body.operands(sample).to_vec();
        match field {
            Some(field) => spacing.first -= field * field_bytes,
            None => [operands[3], operands[4]] = [self.constant(Types::I8, 1), self.constant(Types::I32, field_bytes)],
        }
        let offset = self.position(spacing, 1, index);
        operands[if start.element.is_some() { 2 } else { 1 }] = self.beyond(start, offset);
        let load = self.add(Opcode::Op(Op::RawBufferLoad), self.body[sample].ty, &operands);
        self.add(Opcode::Extract(field.unwrap_or(0)), ty, &[load])
    }

    /// The position of an element, in whole units. Each step is a multiple of the unit.
    fn position(&mut self, Spacing { first, step, runs }: Spacing, unit: u32, index: Value) -> Value {
        let offset = match runs {
            None => self.with_constant(BinaryOp::Mul, index, step / unit),
            Some((length, run_step)) => {
                let terms = [(BinaryOp::UDiv, run_step), (BinaryOp::URem, step)].map(|(op, step)| {
                    let count = self.with_constant(op, index, length);
                    self.with_constant(BinaryOp::Mul, count, step / unit)
                });
                self.add(Opcode::Binary(BinaryOp::Add), Types::I32, &terms)
            }
        };
        self.with_constant(BinaryOp::Add, offset, first / unit)
    }

    fn beyond(&mut self, start: Location, offset: Value) -> Value {
        start.base.map_or(offset, |base| self.add(Opcode::Binary(BinaryOp::Add), Types::I32, &[base, offset]))
    }

    fn with_constant(&mut self, op: BinaryOp, left: Value, right: u32) -> Value {
        let right = self.constant(Types::I32, right);
        self.add(Opcode::Binary(op), Types::I32, &[left, right])
    }

    fn constant(&mut self, ty: TypeId, bits: u32) -> Value {
        self.body.add(Opcode::Constant(bits.into()), ty, Flags::empty(), &[], self.span)
    }

    fn add(&mut self, opcode: Opcode, ty: TypeId, operands: &[Value]) -> Value {
        *self.instructions.push_mut(self.body.add(opcode, ty, Flags::empty(), operands, self.span))
    }
}

//! Loads, stores, atomics and copies, wherever their pointers lead.

mod arrays;
mod constant_buffers;
mod elements;
mod globals;
mod objects;
mod pointers;
mod structured;

use dxil_ir as ir;
use dxil_ssa::{AtomicOp, BinaryOp, BranchHint, Types, Value};

pub(super) use globals::Globals;
pub(super) use objects::Object;
pub(super) use pointers::{Offset, Place, Pointer, PointerVariable};

use super::bits::Piece;
use super::layout::{Leaf, Scalar};
use super::{Lowered, Lowering, Scalars};
use crate::limits::MAX_UNROLLED_COPY;
use crate::{Result, unsupported};

impl Lowering<'_, '_> {
    pub(super) fn load(&mut self, pointer: ir::Value, ty: ir::TypeId) -> Result<Lowered> {
        let pointer = self.pointer(pointer)?;
        if let ir::Type::Pointer { .. } = self.source[ty] {
            return Ok(Lowered::Pointer(self.pointer_slot(&pointer)?.clone().unwrap_or_default()));
        }
        let leaves = self.shared.layout.leaves(ty)?;
        let Some(words) = self.packed_words(ty, &leaves) else {
            return self.read(&pointer, &leaves).map(Lowered::Scalars);
        };
        let values = self.read(&pointer, &words)?;
        Ok(Lowered::Scalars(self.regroup(&words, &values, &leaves)))
    }

    pub(super) fn store(&mut self, pointer: ir::Value, value: ir::Value) -> Result {
        let pointer = self.pointer(pointer)?;
        match self.value(value)? {
            // Clang keeps each parameter in memory unless it optimises, and never changes one that is a pointer.
            Lowered::Pointer(stored) => match self.pointer_slot(&pointer)?.replace(stored) {
                None => Ok(()),
                Some(_) => Err(unsupported("a variable that holds one pointer and then another")),
            },
            Lowered::Scalars(values) => {
                let ty = self.source.type_of(value);
                let leaves = self.shared.layout.leaves(ty)?;
                let Some(words) = self.packed_words(ty, &leaves) else { return self.write(&pointer, &leaves, &values) };
                let values = self.regroup(&leaves, &values, &words);
                self.write(&pointer, &words, &values)
            }
        }
    }

    /// The integers that hold a vector whose lanes, such as bools, have no bits between them in memory.
    fn packed_words(&self, ty: ir::TypeId, lanes: &[Leaf]) -> Option<Vec<Leaf>> {
        let width = lanes.first().filter(|_| matches!(self.source[ty], ir::Type::Vector { .. }))?.scalar.bits;
        let bytes = (width * lanes.len() as u32).div_ceil(8);
        let word = |offset| Leaf { offset, scalar: self.shared.layout.integer(8 * (bytes - offset).min(4)) };
        (width < 8 || !width.is_power_of_two()).then(|| (0..bytes).step_by(4).map(word).collect())
    }

    /// The same bits as other scalars.
    fn regroup(&mut self, from: &[Leaf], values: &[Value], to: &[Leaf]) -> Scalars {
        let starts = |leaves: &[Leaf]| (0..).step_by(leaves[0].scalar.bits as usize);
        let pieces = starts(from).zip(from).zip(values).map(|((start, leaf), &value)| Piece {
            start,
            scalar: leaf.scalar,
            value,
        });
        let pieces: Vec<_> = pieces.collect();
        starts(to).zip(to).map(|(start, leaf)| self.gather(&pieces, start, leaf.scalar)).collect()
    }

    pub(super) fn read(&mut self, pointer: &Pointer, leaves: &[Leaf]) -> Result<Scalars> {
        self.at_each_target(pointer, leaves, |this, place, offset| match place {
            Place::Object(object) => this.read_object(*object, offset, leaves),
            Place::Memory { array, unit } => leaves
                .iter()
                .map(|leaf| this.read_array(*array, *unit, &offset.plus(leaf.offset), leaf.scalar))
                .collect(),
            Place::Element { ty, operands } => Ok(this.read_element(*ty, operands, offset, leaves)?.0),
            Place::Global(member) => this.read_member(*member, offset, leaves),
        })
    }

    pub(super) fn write(&mut self, pointer: &Pointer, leaves: &[Leaf], values: &[Value]) -> Result {
        let written = self.at_each_target(pointer, &[], |this, place, offset| {
            match place {
                Place::Object(object) => this.write_object(*object, offset, leaves, values),
                Place::Memory { array, unit } => leaves.iter().zip(values).try_for_each(|(leaf, &value)| {
                    this.write_array(*array, *unit, &offset.plus(leaf.offset), leaf.scalar, value)
                }),
                Place::Element { ty, operands } => this.write_element(*ty, operands, offset, leaves, values),
                Place::Global(_) => Err(unsupported("a store to a constant buffer")),
            }
            .map(|()| Scalars::new())
        });
        written.map(drop)
    }

    /// An `atomicrmw`, or without `op` a `cmpxchg`. Gives what the memory held.
    pub(super) fn atomic(&mut self, pointer: ir::Value, op: Option<AtomicOp>, operands: &[ir::Value]) -> Result<Value> {
        let (pointer, scalar) = (self.pointer(pointer)?, self.shared.layout.scalar(self.source.type_of(operands[0]))?);
        let values = operands.iter().map(|&operand| self.scalar(operand)).collect::<Result<Scalars>>()?;
        let old = self.at_each_target(&pointer, &[Leaf { offset: 0, scalar }], |this, place, offset| {
            let old = match place {
                Place::Memory { array, unit } if *unit == scalar && !scalar.is_widened() => {
                    let address = this.unit_address(*array, *unit, offset);
                    match op {
                        Some(op) => this.builder.atomic(op, address, values[0]),
                        None => this.builder.compare_exchange(address, values[0], values[1]),
                    }
                }
                Place::Element { ty, operands } => this.element_atomic(*ty, operands, offset, op, &values)?,
                _ => return Err(unsupported("an atomic operation on memory of another type, or of one thread")),
            };
            Ok(Scalars::from_elem(old, 1))
        });
        Ok(old?[0])
    }

    /// Makes an access for each place that a pointer may point into, under its condition.
    fn at_each_target(
        &mut self,
        pointer: &Pointer,
        results: &[Leaf],
        mut access: impl FnMut(&mut Self, &Place, &Offset) -> Result<Scalars>,
    ) -> Result<Scalars> {
        if let [only] = &pointer.0[..] {
            let place = self.storage(&only.place)?;
            return access(self, &place, &only.offset);
        }
        let locals: Vec<_> = results.iter().map(|leaf| self.builder.declare(leaf.scalar.ty)).collect();
        let end = self.builder.new_block();
        for (position, target) in pointer.0.iter().enumerate() {
            let [here, next] = [(); 2].map(|()| self.builder.new_block());
            let condition =
                target.condition.filter(|_| position + 1 < pointer.0.len()).unwrap_or(self.builder.bool(true));
            self.builder.branch(condition, here, next, BranchHint::None);
            self.builder.enter(here);
            let place = self.storage(&target.place)?;
            locals
                .iter()
                .zip(access(self, &place, &target.offset)?)
                .for_each(|(&local, value)| self.builder.set(local, value));
            self.builder.jump(end);
            self.builder.enter(next);
        }
        self.builder.jump(end);
        self.builder.enter(end);
        Ok(locals.iter().map(|&local| self.builder.get(local)).collect())
    }

    /// `memcpy`.
    pub(super) fn copy(&mut self, to: &Pointer, from: &Pointer, bytes: u32) -> Result {
        self.in_steps(&[to, from], bytes, |this, pointers, leaves| {
            let values = this.read(&pointers[1], leaves)?;
            this.write(&pointers[0], leaves, &values)
        })
    }

    /// `memmove`.
    pub(super) fn copy_overlapping(&mut self, to: &Pointer, from: &Pointer, bytes: u32) -> Result {
        let words = self.builder.types().array(Types::I32, bytes.div_ceil(4));
        let copy = Pointer::to_memory(self.builder.variable(words), Scalar::WORD);
        self.copy(&copy, from, bytes)?;
        self.copy(to, &copy, bytes)
    }

    /// `memset`.
    pub(super) fn fill(&mut self, to: &Pointer, byte: Value, bytes: u32) -> Result {
        let word = self.with_constant(BinaryOp::Mul, byte, 0x0101_0101);
        let pattern = [0, 32].map(|start| Piece { start, scalar: Scalar::WORD, value: word });
        self.in_steps(&[to], bytes, |this, pointers, leaves| {
            let values: Scalars = leaves.iter().map(|leaf| this.gather(&pattern, 0, leaf.scalar)).collect();
            this.write(&pointers[0], leaves, &values)
        })
    }

    /// Visits the scalars in the `bytes` after some pointers: all at once, or in a loop if they are many.
    fn in_steps(
        &mut self,
        pointers: &[&Pointer],
        bytes: u32,
        mut visit: impl FnMut(&mut Self, &[Pointer], &[Leaf]) -> Result,
    ) -> Result {
        let (mut leaves, mut units) = (None, Vec::new());
        for target in pointers.iter().filter_map(|pointer| pointer.0.first()) {
            match self.storage(&target.place)? {
                Place::Object(object) => {
                    leaves = leaves.or_else(|| self.objects[object].leaves_within(&target.offset, bytes))
                }
                Place::Memory { unit, .. } => units.push(unit),
                _ => {}
            }
        }
        units.extend([Scalar::WORD, self.shared.layout.integer(16)]);
        let scalar =
            units.into_iter().find(|unit| bytes.is_multiple_of(unit.bytes())).unwrap_or(self.shared.layout.integer(8));
        let (size, count) = (scalar.bytes(), bytes / scalar.bytes());
        let moved =
            |this: &Self, index| pointers.iter().map(|it| it.plus(&this.builder, index, size)).collect::<Vec<_>>();
        let zero = self.builder.i32(0);
        if leaves.is_some() || count <= MAX_UNROLLED_COPY {
            let leaves =
                leaves.unwrap_or_else(|| (0..count).map(|index| Leaf { offset: index * size, scalar }).collect());
            return visit(self, &moved(self, zero), &leaves);
        }
        let passes = self.builder.begin_counting();
        visit(self, &moved(self, passes.index), &[Leaf { offset: 0, scalar }])?;
        self.builder.end_counting(passes, count);
        Ok(())
    }
}

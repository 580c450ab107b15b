//! Reading, writing and copying places of any type.

use dxil_ssa::Opcode;
use hlsl_sema::Type;

use super::{Backing, Component, Index, Place, Reach, Step, Storage};
use crate::{Lowered, Lowering, Scalars, Ssa, SsaTypes, Value, limits};

/// What has been read so far.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) scalars: Scalars,
    /// The result of the latest load from a resource, which has its status.
    pub(super) last_load: Option<Ssa>,
}

/// The field of a load's result that `CheckAccessFullyMapped` takes.
const STATUS_FIELD: u32 = 4;

impl Lowering<'_> {
    /// What a place holds: its scalars, unless it is large.
    pub(crate) fn load(&mut self, place: &Place) -> Lowered<Value> {
        Ok(if self.shape(place.ty).is_large() { place.clone().into() } else { self.read(place)?.into() })
    }

    /// The scalars of a value.
    pub(crate) fn flatten(&mut self, value: Value) -> Lowered<Scalars> {
        match value {
            Value::Flat(scalars) => Ok(scalars),
            Value::Stored(place) => self.read(&place),
        }
    }

    /// The scalars that a place holds.
    pub(crate) fn read(&mut self, place: &Place) -> Lowered<Scalars> {
        Ok(self.reading(place)?.scalars)
    }

    /// The scalars that a place in a resource holds, and the status of the load.
    pub(crate) fn read_with_status(&mut self, place: &Place) -> Lowered<(Scalars, Ssa)> {
        let Reading { scalars, last_load } = self.reading(place)?;
        let status = match last_load {
            Some(load) => self.builder.extract(load, STATUS_FIELD),
            None => self.builder.undef(SsaTypes::I32),
        };
        Ok((scalars, status))
    }

    fn reading(&mut self, place: &Place) -> Lowered<Reading> {
        let mut reading = Reading::default();
        let is_aggregate = self.is_aggregate(place.ty);
        self.for_each_leaf(place, &mut |cx, leaf| {
            cx.copied_bools.is_copying = is_aggregate && !matches!(cx.program[leaf.ty], Type::Matrix(..));
            cx.read_leaf(leaf, &mut reading)
        })?;
        self.copied_bools.is_copying = false;
        Ok(reading)
    }

    /// Gives a place a value of its type.
    pub(crate) fn store(&mut self, place: &Place, value: Value) -> Lowered<()> {
        match value {
            Value::Flat(scalars) => self.write(place, &scalars),
            Value::Stored(source) => self.copy(place, &source),
        }
    }

    /// Gives a place these scalars.
    pub(crate) fn write(&mut self, place: &Place, mut scalars: &[Ssa]) -> Lowered<()> {
        if self.shape(place.ty).scalars != scalars.len() as u64 {
            return Err(self.internal("a value does not fit the place that it is stored in"));
        }
        if !self.is_aggregate(place.ty) {
            self.copied_bools.forget(scalars);
        }
        if let Storage::Texel(texel) = &place.storage {
            return self.write_texel(texel, place, scalars);
        }
        self.for_each_leaf(place, &mut |cx, leaf| {
            let (own, rest) = scalars.split_at(cx.grid(leaf.ty).count() as usize);
            scalars = rest;
            cx.write_leaf(leaf, own)
        })
    }

    /// Calls `visit` for each leaf of a place, in order.
    pub(crate) fn for_each_leaf(
        &mut self,
        place: &Place,
        visit: &mut dyn FnMut(&mut Self, &Place) -> Lowered<()>,
    ) -> Lowered<()> {
        let shape = self.shape(place.ty);
        if shape.is_opaque {
            return Err(self.unsupported("copying a patch or an unbounded array"));
        }
        if shape.scalars > limits::FLAT_SCALARS {
            return Err(self.too_many("scalars in a value that is taken apart", limits::FLAT_SCALARS));
        }
        self.spend(shape.scalars / 4)?;
        match shape.scalars {
            0 => Ok(()),
            _ if self.is_aggregate(place.ty) => self.walk(&mut place.clone(), visit),
            _ => visit(self, place),
        }
    }

    fn walk(&mut self, place: &mut Place, visit: &mut dyn FnMut(&mut Self, &Place) -> Lowered<()>) -> Lowered<()> {
        let is_precise = place.is_precise;
        match self.program[place.part] {
            _ if self.shape(place.part).scalars == 0 => {}
            Type::Array(element, length) => {
                for index in 0..length.unwrap_or(0) {
                    place.is_precise = is_precise;
                    place.enter(Step::Element(Index::Fixed(index)), element);
                    self.walk(place, visit)?;
                    place.path.pop();
                }
            }
            Type::Struct(_) => {
                for &member in self.members(place.part).iter().filter(|member| member.has_storage) {
                    place.is_precise = is_precise;
                    place.enter_member(member);
                    self.walk(place, visit)?;
                    place.path.pop();
                }
            }
            _ => visit(self, place)?,
        }
        Ok(())
    }

    fn read_leaf(&mut self, leaf: &Place, reading: &mut Reading) -> Lowered<()> {
        let first = reading.scalars.len();
        let components = leaf.components(self.grid(leaf.part));
        match &leaf.storage {
            Storage::Known(known) => self.pick(&known.scalars, leaf, &components, &mut reading.scalars)?,
            &Storage::Splat(value, scalar) => {
                let value = self.convert_scalar(value, scalar, self.scalar_of(leaf.part));
                reading.scalars.extend(components.iter().map(|_| value));
            }
            Storage::Cells(cells, _) => self.read_cell(cells, leaf, &components, &mut reading.scalars)?,
            Storage::Constants { .. } => self.read_constants(leaf, &components, &mut reading.scalars)?,
            Storage::Structured { .. } | Storage::Raw { .. } => self.read_buffer(leaf, &components, reading)?,
            Storage::Texel(texel) => self.read_texel(texel, leaf, &components, reading)?,
            &Storage::Pointer(pointer) => self.read_native(pointer, leaf, &components, &mut reading.scalars)?,
            Storage::Backed(backing) => self.read_backed(&**backing, leaf, &components, &mut reading.scalars)?,
        }
        for value in &mut reading.scalars[first..] {
            if let Some(bits) = leaf.bits {
                *value = self.extract_bits(*value, bits, self.scalar_of(leaf.ty));
            }
            *value = self.raise_coherency(*value, leaf.part, leaf.coherency);
        }
        Ok(())
    }

    /// Takes components of a leaf out of the flat form of all its storage.
    pub(super) fn pick(
        &mut self,
        all: &[Ssa],
        leaf: &Place,
        components: &[Component],
        out: &mut Scalars,
    ) -> Lowered<()> {
        let grid = self.grid(leaf.part);
        let own = self.first_scalar(leaf).and_then(|first| all.get(first..first + grid.count() as usize));
        if let (Some(own), None) = (own, &leaf.selection) {
            out.extend_from_slice(own);
            return Ok(());
        }
        let ty = self.leaf_type(leaf.part);
        for &component in components {
            let cases = own.map(|_| self.component_cases(component, grid)).unwrap_or_default();
            out.push(self.choose(&cases, ty, |_, position| Ok(own.unwrap_or_default()[position as usize]))?);
        }
        Ok(())
    }

    fn read_backed(
        &mut self,
        backing: &dyn Backing,
        leaf: &Place,
        components: &[Component],
        out: &mut Scalars,
    ) -> Lowered<()> {
        let (grid, ty) = (self.grid(leaf.part), self.leaf_type(leaf.part));
        for &component in components {
            let cases = self.component_cases(component, grid);
            let read = |cx: &mut Self, at| backing.read(cx, &leaf.path, at / grid.columns, at % grid.columns);
            out.push(self.choose(&cases, ty, read)?);
        }
        Ok(())
    }

    fn write_leaf(&mut self, leaf: &Place, scalars: &[Ssa]) -> Lowered<()> {
        let mut scalars = Scalars::from_slice(scalars);
        if leaf.is_precise {
            self.mark_precise(&mut scalars);
        }
        if let Some(bits) = leaf.bits {
            let unit = self.read(&Place { bits: None, ty: leaf.part, ..leaf.clone() })?;
            scalars[0] = self.insert_bits(unit[0], bits, scalars[0]);
        }
        let components = leaf.components(self.grid(leaf.part));
        match &leaf.storage {
            Storage::Cells(cells, Reach::Local | Reach::Global) => self.write_cell(cells, leaf, &components, &scalars),
            Storage::Structured { .. } | Storage::Raw { .. } => self.write_buffer(leaf, &components, &scalars),
            &Storage::Pointer(pointer) => self.write_native(pointer, leaf, &components, &scalars),
            Storage::Backed(backing) => self.write_backed(&**backing, leaf, &components, &scalars),
            _ => Err(self.internal("a write to what cannot change")),
        }
    }

    pub(super) fn is_undefined(&self, value: Ssa) -> bool {
        let body = self.builder.body();
        body[body.resolve(value)].opcode == Opcode::Undef
    }

    /// Marks what computes these values as precise.
    pub(crate) fn mark_precise(&mut self, scalars: &mut [Ssa]) {
        for value in scalars {
            if self.builder.module.types().bits(self.builder.type_of(*value)).is_some() {
                *value = self.builder.precise(*value);
            }
        }
    }

    /// A backing may not be readable, so a component that is chosen at run time is written under a branch.
    fn write_backed(
        &mut self,
        backing: &dyn Backing,
        leaf: &Place,
        components: &[Component],
        scalars: &[Ssa],
    ) -> Lowered<()> {
        let grid = self.grid(leaf.part);
        for (&component, &value) in components.iter().zip(scalars) {
            for (at, condition) in self.component_cases(component, grid) {
                let write = |cx: &mut Self| backing.write(cx, &leaf.path, at / grid.columns, at % grid.columns, value);
                match condition {
                    Some(condition) => self.when(condition, write)?,
                    None => write(self)?,
                }
            }
        }
        Ok(())
    }

    /// Copies between places of one type. A large array takes a loop.
    pub(crate) fn copy(&mut self, target: &Place, source: &Place) -> Lowered<()> {
        let shape = self.shape(target.ty);
        match self.program[target.ty] {
            Type::Struct(_) if shape.is_large() => {
                for member in self.members(target.ty).iter().filter(|member| member.has_storage) {
                    let (mut target, mut source) = (target.clone(), source.clone());
                    self.enter_member(&mut target, member.step);
                    self.enter_member(&mut source, member.step);
                    self.copy(&target, &source)?;
                }
                Ok(())
            }
            Type::Array(_, Some(length)) if shape.is_large() && !shape.has_object && self.takes_any_index(source) => {
                self.repeat(length, |cx, index| {
                    let (target, source) = (cx.element(target, index)?, cx.element(source, index)?);
                    cx.copy(&target, &source)
                })
            }
            _ => self.read(source).and_then(|scalars| self.write(target, &scalars)),
        }
    }

    /// Scalars that were computed one by one are the only storage that a loop cannot go through.
    fn takes_any_index(&self, place: &Place) -> bool {
        !matches!(place.storage, Storage::Known(_)) || self.holds_constants(place)
    }

    /// Builds a loop that runs `pass` for each index below `count`, which is not zero.
    fn repeat(&mut self, count: u32, pass: impl FnOnce(&mut Self, Index) -> Lowered<()>) -> Lowered<()> {
        if count == 1 {
            return pass(self, Index::Fixed(0));
        }
        let passes = self.builder.begin_counting();
        pass(self, Index::Dynamic(passes.index))?;
        self.builder.end_counting(passes, count);
        Ok(())
    }
}

//! Where the elements of a copy come from.

use dxil_interface::layout::ROW_BYTES;
use dxil_spec::Op;
use dxil_ssa::{Body, Opcode, Type, Value};

use crate::analysis::buffers::Location;
use crate::unit::Unit;

/// The positions of the elements: runs of evenly spaced ones, which are evenly spaced themselves.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) first: u32,
    pub(super) step: u32,
    /// The elements in a run and the step from one run to the next, if there are several.
    pub(super) runs: Option<(u32, u32)>,
}

impl Spacing {
    fn of(positions: &[u32]) -> Option<Self> {
        let &[first, second, ..] = positions else { return None };
        let mut spacing = Self { first, step: second.checked_sub(first)?, runs: None };
        let stray =
            |spacing: Self| (0..).zip(positions).find(|&(index, &position)| spacing.at(index) != position.into());
        if let Some((length, next)) = stray(spacing) {
            spacing.runs = Some((length, next.checked_sub(first)?));
        }
        stray(spacing).is_none().then_some(spacing)
    }

    fn at(self, index: u32) -> u64 {
        let (run, within) = self
            .runs
            .map_or((0, index), |(length, step)| (u64::from(index / length) * u64::from(step), index % length));
        u64::from(self.first) + run + u64::from(within) * u64::from(self.step)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Original {
    /// The array or the buffer, at offset zero. Positions count the elements of the one, or the bytes of the other.
    pub(super) start: Location,
    pub(super) spacing: Spacing,
    /// The load of the first element.
    pub(super) sample: Value,
    /// The field that every element is, if all come from loads like the sample.
    pub(super) field: Option<u32>,
    /// The distance between the fields of a load.
    pub(super) field_bytes: u32,
}

/// How one element was read.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub(super) start: Location,
    pub(super) position: u32,
    pub(super) load: Value,
    pub(super) field: u32,
}

impl Read {
    /// None unless the value is an element of an array, or comes from a buffer that cannot change.
    pub(super) fn of(unit: &Unit, value: Value) -> Option<Self> {
        let body = &unit.body;
        let (load, field, place, bytes) = match (body[value].opcode, body.operands(value)) {
            (Opcode::Load, _) => {
                let (array, index) = super::element_of(body, value)?;
                (value, 0, Location::at(body, array, None, index, 1)?, 0)
            }
            (Opcode::Extract(field), &[load]) if unit.effects(load).is_empty() => {
                // The fifth field of a raw load is its status.
                (body[load].opcode == Opcode::Op(Op::CBufferLoadLegacy) || field < 4).then_some(())?;
                (load, field, Location::of(body, load)?, field_bytes(unit, load)?)
            }
            _ => return None,
        };
        Some(Self {
            start: Location { offset: 0, ..place },
            position: place.offset.checked_add(field * bytes)?,
            load,
            field,
        })
    }

    /// How many positions a step of the varying part of its address is.
    pub(super) fn base_unit(self, body: &Body) -> u32 {
        if body[self.load].opcode == Opcode::Op(Op::CBufferLoadLegacy) { ROW_BYTES } else { 1 }
    }
}

impl Original {
    /// The original that these reads are regular parts of.
    pub(super) fn of(unit: &Unit, reads: &[Read]) -> Option<Self> {
        let (body, &Read { start, load: sample, field, .. }) = (&unit.body, reads.first()?);
        let is_same_kind = |read: &Read| read.start == start && body[read.load].opcode == body[sample].opcode;
        reads.iter().all(is_same_kind).then_some(())?;
        let mask_and_alignment = |load| body.operands(load).get(3..);
        let is_alike = |read: &Read| read.field == field && mask_and_alignment(read.load) == mask_and_alignment(sample);
        let field = reads.iter().all(is_alike).then_some(field);
        let spacing = match *reads {
            [only] if only.base_unit(body) == ROW_BYTES => {
                Spacing { first: only.position, step: ROW_BYTES, runs: None }
            }
            _ => Spacing::of(&reads.iter().map(|read| read.position).collect::<Vec<_>>())?,
        };
        Some(Self { start, spacing, sample, field, field_bytes: field_bytes(unit, sample).unwrap_or(1) })
    }
}

fn field_bytes(unit: &Unit, load: Value) -> Option<u32> {
    let types = unit.module.types();
    let Type::Struct { fields, .. } = &types[unit.body[load].ty] else { return None };
    match (unit.body[load].opcode, types.bits(*fields.first()?)?) {
        (Opcode::Op(Op::CBufferLoadLegacy), _) => ROW_BYTES.checked_div(fields.len() as u32),
        (Opcode::Op(Op::RawBufferLoad), 16) => unit.module.interface.has_native_low_precision().then_some(2),
        (Opcode::Op(Op::RawBufferLoad), bits @ (32 | 64)) => Some(bits / 8),
        _ => None,
    }
}

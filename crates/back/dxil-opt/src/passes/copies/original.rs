//! Where the elements of a copy come from.

use dxil_interface::layout::ROW_BYTES;
use dxil_spec::Op;
use dxil_ssa::{Opcode, Type, Value};

use crate::analysis::buffers::Location;
use crate::unit::Unit;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// An array in memory. Positions count its elements.
    Array(Value),
    /// A buffer that cannot change, from this place on. Positions count bytes.
    Buffer(Location),
}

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
    pub(super) source: Source,
    pub(super) spacing: Spacing,
    /// The load of the first element.
    pub(super) sample: Value,
    /// The field that every element is, if all come from loads like the sample.
    pub(super) field: Option<u32>,
    /// The distance between the fields of a load.
    pub(super) field_bytes: u32,
}

/// How one element was read.
struct Read {
    source: Source,
    position: u32,
    load: Value,
    field: u32,
}

impl Original {
    /// The original of these elements, and the load of each.
    pub(super) fn of(unit: &Unit, elements: impl Iterator<Item = Value>) -> Option<(Self, Vec<Value>)> {
        let reads = elements.map(|element| read(unit, element)).collect::<Option<Vec<_>>>()?;
        let (body, &Read { source, load: sample, field, .. }) = (&unit.body, reads.first()?);
        let is_same_kind = |read: &Read| read.source == source && body[read.load].opcode == body[sample].opcode;
        reads.iter().all(is_same_kind).then_some(())?;
        let mask_and_alignment = |load| body.operands(load).get(3..);
        let is_alike = |read: &Read| read.field == field && mask_and_alignment(read.load) == mask_and_alignment(sample);
        let field = reads.iter().all(is_alike).then_some(field);
        let spacing = match reads[..] {
            [Read { position: first, .. }] if body[sample].opcode == Opcode::Op(Op::CBufferLoadLegacy) => {
                Spacing { first, step: ROW_BYTES, runs: None }
            }
            _ => Spacing::of(&reads.iter().map(|read| read.position).collect::<Vec<_>>())?,
        };
        let original = Self { source, spacing, sample, field, field_bytes: field_bytes(unit, sample).unwrap_or(1) };
        Some((original, reads.into_iter().map(|read| read.load).collect()))
    }
}

fn read(unit: &Unit, element: Value) -> Option<Read> {
    let body = &unit.body;
    match (body[element].opcode, body.operands(element)) {
        (Opcode::Load, &[pointer]) => {
            let position = body.constant(super::index(body, element)?)? as u32;
            Some(Read { source: Source::Array(body.operands(pointer)[0]), position, load: element, field: 0 })
        }
        (Opcode::Extract(field), &[load]) if unit.effects(load).is_empty() => {
            let (bytes, start) = (field_bytes(unit, load)?, Location::of(body, load)?);
            // The last field of a buffer's load is its status.
            (body[load].opcode == Opcode::Op(Op::CBufferLoadLegacy) || field < 4).then_some(())?;
            let position = start.offset.checked_add(field * bytes)?;
            Some(Read { source: Source::Buffer(Location { offset: 0, ..start }), position, load, field })
        }
        _ => None,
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

//! Choosing the instructions to join.

use dxil_spec::{Effects, Op, OperandType, Overloads};
use dxil_ssa::{Body, Opcode, Type, TypeId, Types, Value};
use foldhash::HashMap;

use super::seeds::{self, Seed};
use super::{Form, Pack, Source};
use crate::analysis::buffers::{Location, shared_operands};
use crate::analysis::use_counts;
use crate::limits::{MAX_PACK_DEPTH, PACK_ATTEMPTS};
use crate::unit::Unit;

/// The packs of a function, each after those that it uses.
pub(super) fn packs(unit: &Unit) -> Vec<Pack> {
    let seeds = seeds::find(unit.module.types(), &unit.body);
    if seeds.is_empty() {
        return Vec::new();
    }
    let (body, budget) = (&unit.body, PACK_ATTEMPTS * unit.body.values.len());
    let (packs, owners) = Default::default();
    let mut planner = Planner { unit, body, sites: sites(unit), uses: use_counts(body), packs, owners, budget };
    seeds.into_iter().for_each(|seed| planner.try_seed(seed));
    planner.packs
}

/// Where an instruction stands.
#[derive(Clone, Copy, Default)]
struct Site {
    block: usize,
    /// Among all the instructions of the function.
    position: usize,
    /// The position of the first instruction, but for phis, that uses it.
    first_use: Option<usize>,
    /// How many instructions before it write, and how many read or write.
    writers: usize,
    accesses: usize,
}

fn sites(unit: &Unit) -> Vec<Site> {
    let (body, mut next) = (&unit.body, Site::default());
    let mut sites = vec![Site::default(); body.values.len()];
    for &block in &body.layout {
        next.block = block.index();
        for &value in &body[block].instructions {
            for operand in body.operands(value) {
                sites[operand.index()].first_use.get_or_insert(next.position);
            }
            sites[value.index()] = next;
            next.position += 1;
            next.writers += usize::from(unit.effects(value).contains(Effects::WRITES));
            next.accesses += usize::from(unit.effects(value).intersects(Effects::READS | Effects::WRITES));
        }
    }
    sites
}

struct Planner<'a> {
    unit: &'a Unit<'a>,
    body: &'a Body,
    /// By value.
    sites: Vec<Site>,
    uses: Vec<u32>,
    packs: Vec<Pack>,
    owners: HashMap<Value, usize>,
    /// How many more lanes may be looked at.
    budget: usize,
}

impl Planner<'_> {
    fn types(&self) -> &Types {
        self.unit.module.types()
    }

    fn try_seed(&mut self, Seed { form, members, lanes }: Seed) {
        let Some(last) = self.meeting_point(&members, false) else { return };
        let (first, count) = (self.packs.len(), lanes.len());
        // The links of a chain stay where they are, and may have other uses.
        let vector = self.source(lanes, last, usize::from(matches!(form, Form::Store)));
        let operands = match form {
            Form::Store => {
                let [handle, first, second, alignment] = shared_operands(self.body, members[0]).map(Source::Whole);
                vec![handle, first, second, vector, alignment]
            }
            _ => vec![vector],
        };
        self.add(Pack { members, last, form, operands });
        let chain = match form {
            Form::Insertions => count - 1,
            Form::Reduction(_) => count - 2,
            _ => 0,
        };
        if (self.gain(&self.packs[first..]) + chain as isize).is_negative() {
            for member in self.packs.drain(first..).flat_map(|pack| pack.members) {
                self.owners.remove(&member);
            }
        }
    }

    /// How many instructions some packs save, less those that put lanes in and take them out.
    fn gain(&self, packs: &[Pack]) -> isize {
        let mut inner_uses = HashMap::<usize, u32>::default();
        let mut gain = 0;
        for operand in packs.iter().flat_map(|pack| &pack.operands) {
            match operand {
                Source::Whole(_) => {}
                Source::Reload(..) => gain -= 2,
                Source::Pack(index) => *inner_uses.entry(*index).or_default() += 1,
                Source::Splat(..) => gain -= 2,
                Source::Gather(lanes) if self.are_constant(lanes) => {}
                Source::Gather(lanes) => gain -= lanes.len() as isize,
            }
        }
        for pack in packs {
            let inner = inner_uses.get(&self.owners[&pack.last]).copied().unwrap_or(0);
            let extracted = pack.members.iter().filter(|lane| self.uses[lane.index()] > inner).count() as isize;
            gain += match pack.form {
                Form::Lanes(_) | Form::Load => pack.members.len() as isize - 1 - extracted,
                Form::Store => pack.members.len() as isize - 1,
                Form::Insertions | Form::Reduction(_) => 0,
            };
        }
        gain
    }

    fn are_constant(&self, lanes: &[Value]) -> bool {
        lanes.iter().all(|&lane| self.body[lane].opcode.is_constant())
    }

    fn add(&mut self, pack: Pack) -> Source {
        self.owners.extend(pack.members.iter().map(|&member| (member, self.packs.len())));
        self.packs.push(pack);
        Source::Pack(self.packs.len() - 1)
    }

    /// The best way to get a vector of `lanes` at `user`, as the operand of `depth` packs within each other.
    fn source(&mut self, lanes: Vec<Value>, user: Value, depth: usize) -> Source {
        if let Some(&index) = self.owners.get(&lanes[0]).filter(|&&index| self.packs[index].members == lanes) {
            return Source::Pack(index);
        }
        if lanes.iter().all(|&lane| lane == lanes[0]) && !self.are_constant(&lanes) {
            return Source::Splat(lanes[0], lanes.len());
        }
        self.budget = self.budget.saturating_sub(lanes.len());
        let may_go_on = depth < MAX_PACK_DEPTH && self.budget > 0;
        let found = self.taken_apart(&lanes).or_else(|| may_go_on.then(|| self.pack(&lanes, depth))?);
        match found {
            Some(source) => source,
            None if lanes.len() > 4
                && let Some(first) = self.first_load(&lanes, user) =>
            {
                Source::Reload(first, lanes)
            }
            None => Source::Gather(lanes),
        }
    }

    /// The vector that the lanes are all the elements of.
    fn taken_apart(&self, lanes: &[Value]) -> Option<Source> {
        let (body, &vector) = (self.body, self.body.operands(lanes[0]).first()?);
        let is_element = |(&lane, index): (&Value, u64)| {
            body[lane].opcode == Opcode::ExtractElement
                && matches!(*body.operands(lane), [whole, at] if whole == vector && body.constant(at) == Some(index))
        };
        let is_whole = self.types()[body[vector].ty] == Type::Vector(body[lanes[0]].ty, lanes.len() as u32);
        (is_whole && lanes.iter().zip(0..).all(is_element)).then_some(Source::Whole(vector))
    }

    fn pack(&mut self, lanes: &[Value], depth: usize) -> Option<Source> {
        let (form, operands, last) = match self.body[lanes[0]].opcode {
            Opcode::Extract(0) => {
                let last = self.meeting_point(lanes, depth > 0)?;
                let first = self.first_load(lanes, last)?;
                let is_whole =
                    |fields: &[Value]| self.uses[self.body.operands(fields[0])[0].index()] as usize == fields.len();
                lanes.chunks(4).all(is_whole).then_some(())?;
                (Form::Load, shared_operands(self.body, first).map(Source::Whole).into(), last)
            }
            opcode => {
                let columns = self.columns(opcode, lanes)?;
                let last = self.meeting_point(lanes, depth > 0)?;
                let source = |column: Vec<Value>| {
                    if column.len() == 1 { Source::Whole(column[0]) } else { self.source(column, last, depth + 1) }
                };
                (Form::Lanes(opcode), columns.into_iter().map(source).collect(), last)
            }
        };
        Some(self.add(Pack { members: lanes.into(), last, form, operands }))
    }

    /// If the lanes are computed alike, each operand: a value for every lane, or the one that they share.
    fn columns(&self, opcode: Opcode, lanes: &[Value]) -> Option<Vec<Vec<Value>>> {
        let body = self.body;
        let types = |lane: Value| body.operands(lane).iter().map(|&operand| body[operand].ty);
        let is_alike = |&lane: &Value| body[lane].opcode == opcode && types(lane).eq(types(lanes[0]));
        (self.types().bits(body[lanes[0]].ty).is_some() && lanes.iter().all(is_alike)).then_some(())?;
        let column = |(index, ty): (usize, TypeId)| {
            let column: Vec<_> = lanes.iter().map(|&lane| body.operands(lane)[index]).collect();
            let is_shared = column.iter().all(|&operand| operand == column[0]);
            let is_per_lane = match opcode {
                Opcode::Select => index > 0 || !is_shared,
                Opcode::Binary(_) | Opcode::Compare(_) | Opcode::Cast(_) => true,
                Opcode::Op(op) if op.operands()[index].1 == OperandType::Overload => {
                    takes_vectors_of(op, ty).then_some(true)?
                }
                Opcode::Op(op) if op.operands().iter().any(|&(_, ty)| ty == OperandType::Overload) => false,
                _ => return None,
            };
            let is_defined =
                self.types().bits(ty).is_some() && column.iter().all(|&it| body[it].opcode != Opcode::Undef);
            (is_defined && (is_per_lane || is_shared)).then(|| if is_per_lane { column } else { vec![column[0]] })
        };
        types(lanes[0]).enumerate().map(column).collect::<Option<Vec<_>>>().filter(|columns| !columns.is_empty())
    }

    /// If the lanes are fields of loads that can wait for `last`, in the order of the buffer, the first of those.
    fn first_load(&self, lanes: &[Value], last: Value) -> Option<Value> {
        let (body, first, end) = (self.body, *self.body.operands(lanes[0]).first()?, self.sites[last.index()]);
        let is_whole_load = |(fields, index): (&[Value], usize)| {
            let &load =
                body.operands(fields[0]).first().filter(|&&it| body[it].opcode == Opcode::Op(Op::RawBufferLoad))?;
            let is_field = |(&lane, field): (&Value, u32)| {
                body[lane].opcode == Opcode::Extract(field) && body.operands(lane) == [load]
            };
            let site = self.sites[load.index()];
            let can_wait =
                site.block == end.block && (site.writers == end.writers || self.unit.effects(load).is_empty());
            let is_next = Location::of(body, load)?
                == Location::of(body, first)?.after(self.types(), body, lanes[0], 4 * index)?;
            Some(can_wait && is_next && fields.iter().zip(0..).all(is_field))
        };
        lanes.chunks(4).zip(0..).all(|chunk| is_whole_load(chunk) == Some(true)).then_some(first)
    }

    /// The last of some free instructions, if the others can wait for it. A use by a pack waits with that pack.
    fn meeting_point(&self, members: &[Value], feeds_pack: bool) -> Option<Value> {
        let mut ordered = members.to_vec();
        ordered.sort_unstable_by_key(|member| self.sites[member.index()].position);
        let (&last, first) = (ordered.last()?, self.sites[ordered[0].index()]);
        let end = self.sites[last.index()];
        let can_wait = |member: &Value| {
            let site = self.sites[member.index()];
            site.block == end.block
                && (site.first_use.is_none_or(|at| at > end.position) || feeds_pack && self.uses[member.index()] == 1)
                && !self.owners.contains_key(member)
        };
        let is_undisturbed = match self.unit.effects(last) {
            effects if effects.contains(Effects::WRITES) => end.accesses - first.accesses == members.len() - 1,
            effects => effects.is_empty() || end.writers == first.writers,
        };
        (is_undisturbed && ordered.windows(2).all(|pair| pair[0] != pair[1]) && members.iter().all(can_wait))
            .then_some(last)
    }
}

fn takes_vectors_of(op: Op, ty: TypeId) -> bool {
    const SCALARS: [(TypeId, Overloads); 7] = [
        (Types::I1, Overloads::I1),
        (Types::I16, Overloads::I16),
        (Types::I32, Overloads::I32),
        (Types::I64, Overloads::I64),
        (Types::F16, Overloads::F16),
        (Types::F32, Overloads::F32),
        (Types::F64, Overloads::F64),
    ];
    let allowed = op.overloads().first().map_or(Overloads::empty(), |overloads| overloads.vector_elements());
    SCALARS.iter().any(|&(scalar, overload)| scalar == ty && allowed.contains(overload))
}

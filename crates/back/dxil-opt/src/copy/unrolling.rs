//! Which loops to unroll.
//!
//! Small loops unroll by DXC's measure of cost, since that decides which local arrays remain and which shaders are legal.
//! One that indexes a local array may cost more than in DXC.

use dxil_spec::{Op, OpProperties, Operand, Version};
use dxil_ssa::{Body, CastOp, LoopHint, LoopId, Opcode, Terminator, Types, Value};

use super::Copier;
use crate::analysis::trip_count::{Counter, Test, tests};
use crate::limits::{
    MAX_COUNTED_PASSES, MAX_TRIED_PASSES, UNROLLED_COST, UNROLLED_COST_FOR_LEGALITY, UNROLLED_COST_WITH_ARRAY,
};

pub(super) enum Choice {
    Keep(LoopHint),
    /// Unrolls a loop that must end by itself within this many passes.
    Unroll {
        passes: u32,
    },
    /// Unrolls this many passes, and then leaves the loop.
    Cut {
        passes: u32,
        test: Test,
    },
}

/// What one pass of a loop is like.
#[derive(Clone, Copy, Default)]
struct Survey {
    cost: u64,
    has_barrier: bool,
    indexes_array: bool,
    /// Whether it varies a texel offset, or an index into a local array of resources.
    is_illegal: bool,
}

/// The comparison and branch that unrolling saves in each pass.
const LOOP_OVERHEAD: u64 = 2;

impl Survey {
    fn cost_of_pass(self) -> u64 {
        self.cost.saturating_sub(LOOP_OVERHEAD).max(1)
    }
}

impl Copier<'_, '_> {
    pub(super) fn choose(&self, id: LoopId) -> Choice {
        let header = self.source.loops[id].header;
        let hint = self.source.body[header].loop_hint;
        let has_failed = self.failures.is_too_large || self.failures.endless.contains(&header);
        if has_failed || self.plan.unrolling.is_none_or(|unrolling| unrolling.kept.contains(&header)) {
            return Choice::Keep(hint);
        }
        match hint {
            LoopHint::Keep => Choice::Keep(hint),
            LoopHint::Unroll => {
                Choice::Unroll { passes: self.passes(id, id, MAX_COUNTED_PASSES).unwrap_or(MAX_TRIED_PASSES) }
            }
            LoopHint::UnrollAtMost(passes) => match self.tests(id).next() {
                Some(test) => Choice::Cut { passes, test },
                None => Choice::Unroll { passes: passes.min(MAX_TRIED_PASSES) },
            },
            LoopHint::None => match self.passes_if_worthwhile(id, id, self.survey(id, id)) {
                Some(passes) => Choice::Unroll { passes },
                None => Choice::Keep(hint),
            },
        }
    }

    fn tests(&self, id: LoopId) -> impl Iterator<Item = Test> {
        tests(self.source.body, &self.source.loops, self.source.flow(), id)
    }

    /// The passes of a loop within `outer`, which is about to be copied.
    fn passes(&self, id: LoopId, outer: LoopId, most: u32) -> Option<u32> {
        let known = |value: Value| {
            let is_settled = !self.source.is_computed_in(value, outer) && !self.survivors.contains_key(&value);
            self.builder.constant_of(self.values[value.index()].filter(|_| is_settled)?)
        };
        let mut tests = self.tests(id).flat_map(|test| test.with_parts(self.source.body));
        tests.find_map(|test| Counter::new(self.source.body, &self.source.loops, id, known).passes(test, most))
    }

    fn passes_if_worthwhile(&self, id: LoopId, outer: LoopId, survey: Survey) -> Option<u32> {
        let is_wanted = self.plan.unrolling?.small_loops && !survey.has_barrier;
        let budget = match survey {
            Survey { is_illegal: true, .. } => UNROLLED_COST_FOR_LEGALITY,
            _ if !is_wanted => return None,
            Survey { indexes_array: true, .. } => UNROLLED_COST_WITH_ARRAY,
            _ => UNROLLED_COST,
        };
        self.passes(id, outer, ((budget - LOOP_OVERHEAD) / survey.cost_of_pass()).max(1) as u32)
    }

    /// Surveys a loop as it would be once the loops in it are unrolled.
    fn survey(&self, id: LoopId, outer: LoopId) -> Survey {
        let (body, loops) = (self.source.body, &self.source.loops);
        let mut survey = Survey::default();
        for &block in &loops[id].members {
            if let Some(inner) = loops.headed_by(block).filter(|&inner| inner != id) {
                self.add_inner_loop(&mut survey, inner, outer);
                continue;
            }
            let is_only_a_link = matches!(body[block].terminator, Terminator::Jump(next) if next == loops[id].header || body[block].instructions.is_empty());
            survey.cost += u64::from(!is_only_a_link);
            body[block].instructions.iter().for_each(|&value| self.add_instruction(&mut survey, value, outer));
        }
        survey
    }

    fn add_inner_loop(&self, survey: &mut Survey, id: LoopId, outer: LoopId) {
        let inner = self.survey(id, outer);
        let passes = match self.source.body[self.source.loops[id].header].loop_hint {
            LoopHint::Keep => None,
            LoopHint::None => self.passes_if_worthwhile(id, outer, inner),
            LoopHint::Unroll | LoopHint::UnrollAtMost(_) => self.passes(id, outer, MAX_TRIED_PASSES),
        };
        let cost = passes.map_or(inner.cost, |passes| inner.cost_of_pass().saturating_mul(passes.into()));
        survey.cost += cost.min(UNROLLED_COST_FOR_LEGALITY);
        survey.has_barrier |= inner.has_barrier;
        survey.indexes_array |= inner.indexes_array;
        survey.is_illegal |= inner.is_illegal;
    }

    fn add_instruction(&self, survey: &mut Survey, value: Value, outer: LoopId) {
        let body = self.source.body;
        let operands = body.operands(value);
        let varies = |&operand: &Value| self.source.is_computed_in(operand, outer);
        survey.cost += cost(body, value);
        match body[value].opcode {
            Opcode::Address if operands[1..].iter().any(varies) => {
                survey.indexes_array |= body[operands[0]].opcode == Opcode::Variable;
            }
            Opcode::Load => survey.is_illegal |= body[value].ty == Types::HANDLE && varies(&operands[0]),
            // LLVM's dialect has no arrays of resources in memory, so an index into one becomes such choices.
            Opcode::Select if body[value].ty == Types::HANDLE && varies(&operands[0]) => {
                survey.is_illegal |= body[operands[1]].opcode != body[operands[2]].opcode;
            }
            Opcode::Op(op) => {
                survey.has_barrier |= op.is(OpProperties::BARRIER);
                let is_constant_needed = self.builder.module.interface.shader_model < Version::new(6, 7);
                survey.is_illegal |=
                    is_constant_needed && immediate_offsets(op, operands).any(|offset| varies(&offset));
            }
            _ => {}
        }
    }
}

/// An instruction's share in the size of a loop, as DXC weighs it: a call costs one, and one for each argument.
fn cost(body: &Body, value: Value) -> u64 {
    const HANDLE_CALLS: u64 = 8;
    let operands = body.operands(value);
    match body[value].opcode {
        Opcode::Op(_) | Opcode::Call(_) => operands.len() as u64 + 2,
        Opcode::Handle(_) | Opcode::HeapHandle { .. } => HANDLE_CALLS,
        Opcode::Address if operands[1..].iter().all(|&index| body.constant(index).is_some()) => 0,
        Opcode::Cast(CastOp::ZExt | CastOp::SExt) if body[operands[0]].ty == Types::I1 => 0,
        Opcode::Annotate(_) => 0,
        _ => 1,
    }
}

/// The texel offsets of an operation that hardware encodes in the instruction. Those of a gather may be computed.
pub(crate) fn immediate_offsets(op: Op, operands: &[Value]) -> impl Iterator<Item = Value> {
    let first = op.position(Operand::Offset2).and(op.position(Operand::Offset0));
    first.into_iter().flat_map(|first| operands[first - 1..][..3].iter().copied())
}

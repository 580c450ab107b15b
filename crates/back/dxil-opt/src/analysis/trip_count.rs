//! Counting the passes of a loop, by running just what its condition depends on.

use dxil_ssa::fold::{Scalar, evaluate};
use dxil_ssa::{BinaryOp, BlockId, Body, Flow, LoopId, Loops, Opcode, Terminator, Value};
use smallvec::SmallVec;

use crate::limits::MAX_CONDITION_SIZE;

/// A branch that every pass of a loop reaches, and that may leave it.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(crate) block: BlockId,
    pub(crate) exit: BlockId,
    condition: Value,
    leaves_if: bool,
    /// Whether nothing more happens in a pass that gets past it.
    pub(crate) is_last: bool,
}

impl Test {
    /// Itself, and then the same for each part of its condition that can end the loop alone, as in `i < 4 && !found`.
    pub(crate) fn with_parts(self, body: &Body) -> impl Iterator<Item = Self> {
        let mut waiting = SmallVec::<[_; 4]>::from_slice(&[(self.condition, self.leaves_if)]);
        let parts = std::iter::from_fn(move || {
            let (condition, leaves_if) = waiting.pop()?;
            let leaves = |value| body.constant(value) == Some(leaves_if.into());
            match (body[condition].opcode, body.operands(condition), leaves_if) {
                (Opcode::Binary(BinaryOp::Or), parts, true) | (Opcode::Binary(BinaryOp::And), parts, false) => {
                    waiting.extend(parts.iter().map(|&part| (part, leaves_if)));
                }
                (Opcode::Select, &[first, if_true, if_false], _) if leaves(if_true) || leaves(if_false) => {
                    waiting.push((first, leaves(if_true)));
                }
                _ => {}
            }
            Some(Self { condition, leaves_if, ..self })
        });
        parts.take(MAX_CONDITION_SIZE)
    }
}

/// The tests of a loop, in order.
pub(crate) fn tests(body: &Body, loops: &Loops, flow: &Flow, id: LoopId) -> impl Iterator<Item = Test> {
    let the_loop = &loops[id];
    the_loop.members.iter().filter(move |&&block| loops.innermost(block) == Some(id)).filter_map(move |&block| {
        let Terminator::Branch { condition, targets, .. } = body[block].terminator else { return None };
        let leaving = targets.iter().position(|&target| !loops.contains(id, target))?;
        let next = &body[targets[1 - leaving]];
        // An empty block after a `break` is the end of the body; after a loop's own condition, it is the body.
        let is_last = targets[1 - leaving] == the_loop.header
            || leaving == 0 && next.instructions.is_empty() && next.terminator == Terminator::Jump(the_loop.header);
        let is_always_reached = the_loop.latches.iter().all(|&latch| flow.dominates(block, latch));
        (is_always_reached && body[condition].opcode != Opcode::OpaqueTrue).then_some(Test {
            block,
            exit: targets[leaving],
            condition,
            leaves_if: leaving == 0,
            is_last,
        })
    })
}

/// One value that a condition depends on.
enum Step {
    Fixed,
    /// A phi of the header, with the value that it takes for the next pass.
    Carried(Value),
    /// An instruction, with the positions of its operands.
    Computed(SmallVec<[usize; 3]>),
}

/// The values that a condition depends on, each after its operands, with what they are in the pass at hand.
pub(crate) struct Counter<'a, F> {
    body: &'a Body,
    loops: &'a Loops,
    id: LoopId,
    known: F,
    steps: Vec<(Value, Step, Scalar)>,
}

impl<'a, F: Fn(Value) -> Option<u64>> Counter<'a, F> {
    /// `known` gives the bits of the values from before the loop that are constant.
    pub(crate) fn new(body: &'a Body, loops: &'a Loops, id: LoopId, known: F) -> Self {
        Self { body, loops, id, known, steps: Vec::new() }
    }

    /// How often the loop's body runs before `test` ends it, if that is at most `most`.
    pub(crate) fn passes(mut self, test: Test, most: u32) -> Option<u32> {
        let condition = self.include(test.condition, 0)?;
        let mut carried = Vec::new();
        let mut position = 0;
        while let Some((_, step, _)) = self.steps.get(position) {
            if let Step::Carried(next) = *step {
                carried.push((position, self.include(next, 0)?));
            }
            position += 1;
        }
        for pass in 0..=most {
            self.compute()?;
            if (self.steps[condition].2.bits != 0) == test.leaves_if {
                return Some(pass + u32::from(test.is_last)).filter(|&passes| passes <= most);
            }
            let next: SmallVec<[_; 4]> = carried.iter().map(|&(phi, next)| (phi, self.steps[next].2)).collect();
            next.into_iter().for_each(|(phi, value)| self.steps[phi].2 = value);
        }
        None
    }

    fn compute(&mut self) -> Option<()> {
        for position in 0..self.steps.len() {
            if let (value, Step::Computed(operands), Scalar { ty, .. }) = &self.steps[position] {
                let operands: SmallVec<[_; 3]> = operands.iter().map(|&operand| self.steps[operand].2).collect();
                self.steps[position].2.bits = evaluate(self.body[*value].opcode, *ty, &operands)?.bits()?;
            }
        }
        Some(())
    }

    fn include(&mut self, value: Value, depth: usize) -> Option<usize> {
        if let Some(position) = self.steps.iter().position(|(other, ..)| *other == value) {
            return Some(position);
        }
        if self.steps.len() + depth > MAX_CONDITION_SIZE {
            return None;
        }
        let (step, bits) = match (self.constant(value), self.body[value].opcode) {
            (Some(bits), _) => (Step::Fixed, bits),
            (_, Opcode::Phi) => self.carried(value)?,
            (_, Opcode::Binary(_) | Opcode::Compare(_) | Opcode::Cast(_) | Opcode::Select | Opcode::Op(_)) => {
                let operands = self.body.operands(value).iter().map(|&operand| self.include(operand, depth + 1));
                (Step::Computed(operands.collect::<Option<_>>()?), 0)
            }
            _ => return None,
        };
        self.steps.push((value, step, Scalar { ty: self.body[value].ty, bits }));
        Some(self.steps.len() - 1)
    }

    fn constant(&self, value: Value) -> Option<u64> {
        self.body.constant(value).or_else(|| (self.known)(value))
    }

    /// A phi of the header that starts as a constant and has one next value.
    fn carried(&self, phi: Value) -> Option<(Step, u64)> {
        let header = &self.body[self.loops[self.id].header];
        let only = |is_inside: bool| {
            let edges = header.predecessors.iter().zip(self.body.operands(phi));
            let edges = edges.filter(|(_, value)| self.body[**value].opcode != Opcode::Undef);
            let mut values = edges.filter(|(source, _)| self.loops.contains(self.id, **source) == is_inside);
            let (_, &first) = values.next()?;
            values.all(|(_, &other)| other == first).then_some(first)
        };
        header.phis.contains(&phi).then_some(())?;
        Some((Step::Carried(only(true)?), self.constant(only(false)?)?))
    }
}

//! What the branches that lead to a block say of their conditions.

use foldhash::HashMap;

use super::{Builder, Order};
use crate::fold::Scalar;
use crate::{BinaryOp, BlockId, Opcode, Predicate, Terminator, Value};

#[derive(Default)]
pub(super) struct Conditions {
    /// For a condition, the latest block that only its being false leads to, and likewise true.
    truths: HashMap<Value, [Option<Order>; 2]>,
    /// For a real or a selector, the latest block that only its being equal to a constant leads to, and that constant.
    constants: HashMap<Value, (Order, Value)>,
    /// For a block that ends in a switch, the case that was entered last. The next is mostly just after it.
    last_cases: HashMap<BlockId, usize>,
}

impl Builder<'_> {
    /// The value of an `i1` whenever the current block is reached, if that is known.
    pub(crate) fn known_truth(&self, condition: Value) -> Option<bool> {
        let condition = self.body.resolve(condition);
        if let Some(bits) = self.body.constant(condition) {
            return Some(bits != 0);
        }
        let (here, blocks) = (self.current?, self.conditions.truths.get(&condition)?);
        let holds = |block: &Option<Order>| block.is_some_and(|block| self.dominance.dominates(block, here));
        blocks.iter().position(holds).map(|truth| truth != 0)
    }

    /// The constant that a value is whenever the current block is reached; else the value itself.
    #[inline]
    pub fn known_value(&self, value: Value) -> Value {
        let holds =
            |&&(block, _): &&(Order, Value)| self.current.is_some_and(|here| self.dominance.dominates(block, here));
        self.conditions.constants.get(&value).filter(holds).map_or(value, |&(_, constant)| constant)
    }

    /// Notes what entering the current block, which is `block`, shows.
    pub(super) fn learn_condition(&mut self, block: BlockId) {
        let [source] = self.body[block].predecessors[..] else { return };
        match self.body[source].terminator {
            Terminator::Branch { condition, targets, .. } => {
                self.learn_truth(self.body.resolve(condition), targets[0] == block);
            }
            Terminator::Switch { value, ref cases, ref targets, .. } => {
                let last = self.conditions.last_cases.entry(source).or_default();
                if let Some(case) = (*last..cases.len()).chain(0..*last).find(|&case| targets[case] == block) {
                    *last = case;
                    self.learn_case(self.body.resolve(value), cases[case]);
                }
            }
            _ => {}
        }
    }

    fn learn_case(&mut self, selector: Value, bits: u64) {
        let constant = self.constant(self.type_of(selector), bits);
        self.conditions.constants.extend(self.current.map(|here| (selector, (here, constant))));
    }

    fn learn_truth(&mut self, condition: Value, truth: bool) {
        // Zero has two forms, and denormals may compare as zero.
        if let (Opcode::Compare(Predicate::OeqF), &[real, constant]) =
            (self.body[condition].opcode, self.body.operands(condition))
            && let (true, Some(here), Some(bits)) = (truth, self.current, self.body.constant(constant))
            && (Scalar { ty: self.type_of(real), bits }).real().abs() >= f32::MIN_POSITIVE.into()
        {
            self.conditions.constants.insert(real, (here, self.body.resolve(constant)));
        }
        let implied = match self.body[condition].opcode {
            Opcode::OpaqueTrue => return,
            Opcode::Binary(BinaryOp::And) if truth => self.body.operands(condition),
            Opcode::Binary(BinaryOp::Or) if !truth => self.body.operands(condition),
            _ => &[],
        };
        for &known in implied.iter().chain([&condition]) {
            self.conditions.truths.entry(self.body.resolve(known)).or_default()[usize::from(truth)] = self.current;
        }
    }
}

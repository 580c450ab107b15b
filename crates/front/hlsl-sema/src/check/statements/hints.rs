//! The attributes of statements.

use crate::check::prelude::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub(super) branch: Option<BranchHint>,
    pub(super) repeat: Option<LoopHint>,
}

impl<'a> Checker<'a> {
    /// What a statement's attributes ask for. One that is wrong is reported and left out.
    pub(super) fn hints(&mut self, statement: &ast::Stmt<'a>) -> Hints {
        use ast::StmtKind as S;
        let mut hints = Hints::default();
        let is_loop = matches!(statement.kind, S::For { .. } | S::While { .. } | S::DoWhile { .. });
        let is_switch = matches!(statement.kind, S::Switch { .. });
        let is_branch = is_switch || matches!(statement.kind, S::If { .. });
        let (mut unrolls, mut keeps_loop) = (false, None);
        for attribute in statement.attributes {
            let Some(name) = self.attribute_name(attribute) else { continue };

            match name {
                "unroll" if is_loop => {
                    hints.repeat = Some(LoopHint::Unroll(self.unroll_count(attribute).unwrap_or(None)))
                }
                "loop" if is_loop => hints.repeat = Some(LoopHint::Loop),
                "fastopt" if is_loop => hints.repeat = hints.repeat.or(Some(LoopHint::FastOpt)),
                "allow_uav_condition" if is_loop => hints.repeat = hints.repeat.or(Some(LoopHint::AllowUavCondition)),
                "branch" | "flatten"
                    if is_branch
                        && hints.branch
                            == Some(if name == "branch" { BranchHint::Flatten } else { BranchHint::Branch }) =>
                {
                    self.report(Rule::HlslAttribute, attribute.span, "`branch` and `flatten` contradict each other");
                }
                "branch" if is_branch => hints.branch = Some(BranchHint::Branch),
                "flatten" if is_branch => hints.branch = Some(BranchHint::Flatten),
                "forcecase" if is_switch => hints.branch = hints.branch.or(Some(BranchHint::ForceCase)),
                "call" if is_switch => hints.branch = hints.branch.or(Some(BranchHint::Call)),
                _ => self.misplaced_attribute(attribute, "this statement"),
            }
            match name {
                "unroll" => unrolls = true,
                "loop" | "fastopt" => keeps_loop = Some(name),
                _ => continue,
            }
            if let Some(other) = keeps_loop.filter(|_| unrolls && is_loop) {
                self.report(
                    Rule::HlslAttribute,
                    attribute.span,
                    format!("`unroll` and `{other}` contradict each other"),
                );
            }
        }
        hints
    }

    fn unroll_count(&mut self, attribute: &ast::Attribute<'a>) -> Checked<Option<u32>> {
        if attribute.arguments.len() > 1 {
            return self.error(Rule::HlslAttribute, attribute.span, "`unroll` takes one count at most");
        }
        Ok(Some(self.attribute_number(attribute.arguments.first().copied())?).filter(|&count| count > 0))
    }
}

//! The default values of parameters.

use crate::check::prelude::*;

/// A default value. That of a template's instance waits for a call that needs it, since it may suit only some types.
#[derive(Clone, Copy)]
pub(in crate::check) struct DefaultValue<'a> {
    written: &'a ast::Expr<'a>,
    ty: TypeId,
    context: Context,
    checked: Option<Checked<ExprId>>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_default(&mut self, written: &'a ast::Expr<'a>, ty: TypeId) -> Checked<DefaultId> {
        let id = DefaultId(self.defaults.len());
        self.defaults.push(DefaultValue { written, ty, context: self.context, checked: None });
        if self.context.instantiation.is_none() {
            self.defaults[id.0].checked = Some(Ok(self.initializer(written, ty)?));
        }
        Ok(id)
    }

    /// The argument for a call that gives none.
    pub(in crate::check) fn default_value(&mut self, id: DefaultId) -> Checked<ExprId> {
        let DefaultValue { written, ty, context, checked } = self.defaults[id.0];
        let value = checked.unwrap_or_else(|| {
            self.in_earnest(|this| {
                this.nested(limits::INSTANTIATION_COST, written.span, |this| {
                    this.within(context, |this| this.initializer(written, ty))
                })
            })
        });
        self.defaults[id.0].checked = Some(value);
        value
    }

    /// Refuses a default value that two declarations of a function both give.
    pub(super) fn refuse_repeated_default(&mut self, id: FunctionId, later: &Function) {
        let (function, state) = (&self.program[id], self.functions[id.index()]);
        let mut pairs = function.parameters.iter().zip(&later.parameters);
        if let Some((first, second)) = pairs.find_map(|(first, second)| first.default.zip(second.default))
            && function.template_arguments.is_empty()
            && state.instantiation.is_none()
        {
            let [first, second] = [first, second].map(|id| self.defaults[id.0].written.span);
            self.report(Rule::HlslRedefinition, second, "this parameter already has a default value")
                .label(first, "it is given here");
        }
    }

    pub(super) fn check_defaults(&mut self, id: FunctionId) -> Checked<()> {
        let mut from_first = self.program[id].parameters.iter().skip_while(|parameter| parameter.default.is_none());
        match from_first.find(|parameter| parameter.default.is_none()) {
            Some(gap) => self.error(
                Rule::HlslDeclaration,
                self.program[gap.local].span,
                "a parameter after one with a default value needs one too",
            ),
            None => Ok(()),
        }
    }
}

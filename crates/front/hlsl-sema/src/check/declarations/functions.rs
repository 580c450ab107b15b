//! Declaring and defining functions, and checking their bodies.

use std::mem::discriminant;

use crate::check::prelude::*;
use crate::check::templates::{Instantiation, TemplateId};

/// What the checker keeps beside a [`Function`].
#[derive(Clone, Copy)]
pub(in crate::check) struct FunctionState<'a> {
    /// The declaration with the body, and the scope that it is checked in.
    pub(in crate::check) definition: Option<(&'a ast::Function<'a>, ScopeId)>,
    /// The template that it is an instance of.
    pub(in crate::check) template: Option<TemplateId>,
    /// The struct that declares it.
    pub(in crate::check) owner: Option<StructId>,
    pub(in crate::check) instantiation: Option<Id<Instantiation>>,
    pub(in crate::check) progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Progress {
    /// It comes from a template, and nothing calls it yet.
    Unneeded,
    /// Its body is to be checked.
    Due,
    Checked,
}

impl<'a> Checker<'a> {
    pub(super) fn function(&mut self, written: &'a ast::Function<'a>) -> Checked<()> {
        let name = written.path.last.name;
        if let Some(scope) = self.qualifier(&written.path)? {
            return self.in_scope(scope, |this| this.define_outside(written));
        }
        let set = self.overloads_of(self.scopes.home(self.context.scope), name)?;
        let function = self.check_function_name(written).and_then(|()| self.signature(written));
        let function = function.inspect_err(|_| self.scopes.overloads[set].has_failed = true)?;
        let id = match self.declared_like(&self.scopes.overloads[set].callables, &function) {
            Some(id) => self.redeclare(id, function, written)?,
            None => {
                let id = self.new_function(function, None);
                self.scopes.overloads[set].callables.push(Callable::Function(id));
                id
            }
        };
        self.define(id, written);
        self.check_defaults(id)
    }

    pub(in crate::check) fn check_function_name(&mut self, written: &ast::Function<'a>) -> Checked<()> {
        let name = written.path.last.name;
        let Some(op) = self
            .text(name.symbol)
            .strip_prefix("operator")
            .filter(|op| op.starts_with(|first: char| first != '_' && first.is_ascii_punctuation()))
        else {
            return Ok(());
        };
        if op.ends_with('=') && !matches!(op, "==" | "!=" | "<=" | ">=")
            || matches!(op, "++" | "--" | "->" | "->*" | "<<" | ">>")
        {
            return self.error(Rule::HlslDeclaration, name.span, format!("`{op}` cannot be overloaded"));
        }
        if self.owner().is_none() || written.result.modifiers.contains(ast::Modifiers::STATIC) {
            return self.error(
                Rule::HlslDeclaration,
                name.span,
                "an operator is a method of its left operand's struct, and not `static`",
            );
        }
        Ok(())
    }

    /// `R Scope::name(...) {...}`, with that scope current.
    fn define_outside(&mut self, written: &'a ast::Function<'a>) -> Checked<()> {
        let (name, function) = (written.path.last.name, self.signature(written)?);
        let earlier = match self.resolve_name(Some(self.context.scope), Space::Values, name)? {
            Entity::Functions(set) => self.declared_like(&self.scopes.overloads[set].callables, &function),
            _ => None,
        };
        let Some(id) = earlier else {
            return self.error(
                Rule::HlslDeclaration,
                name.span,
                format!("no `{}` with these parameters is declared there", function.name),
            );
        };
        self.specialize(id, function, written)
    }

    /// Gives a function a body of its own, in place of any that a template would give it.
    pub(in crate::check) fn specialize(
        &mut self,
        id: FunctionId,
        function: Function,
        written: &'a ast::Function<'a>,
    ) -> Checked<()> {
        let state = &mut self.functions[id.index()];
        if state.instantiation.take().is_some() {
            (state.definition, state.progress) = (None, Progress::Due);
        }
        self.redeclare(id, function, written)?;
        self.program.functions[id].is_defined_apart |= written.body.is_some();
        self.define(id, written);
        Ok(())
    }

    fn declared_like(&self, callables: &[Callable], function: &Function) -> Option<FunctionId> {
        callables.iter().find_map(|&callable| match callable {
            Callable::Function(id)
                if self.same_parameters(&self.program[id], function) && self.program[id].path == function.path =>
            {
                Some(id)
            }
            _ => None,
        })
    }

    pub(in crate::check) fn new_function(&mut self, function: Function, template: Option<TemplateId>) -> FunctionId {
        let instantiation = self.context.instantiation;
        let progress =
            if instantiation.is_some() && self.context.function.is_none() { Progress::Unneeded } else { Progress::Due };
        self.functions.push(FunctionState { definition: None, template, owner: self.owner(), instantiation, progress });
        self.program.functions.add(function)
    }

    /// Merges another declaration of a function into it.
    pub(in crate::check) fn redeclare(
        &mut self,
        id: FunctionId,
        mut later: Function,
        written: &ast::Function<'a>,
    ) -> Checked<FunctionId> {
        let Function { result, span, .. } = self.program[id];
        if !self.program.types.same(result, later.result) {
            let text = format!(
                "{} returns {}: overloads cannot differ only in their result",
                self.show_function(id),
                self.show(result)
            );
            return self.report(Rule::HlslRedefinition, later.span, text).label(span, "first declared here").fail();
        }
        let is_definition = written.body.is_some();
        if is_definition && self.functions[id.index()].definition.is_some() {
            let text = format!("{} is already defined", self.show_function(id));
            return self.report(Rule::HlslRedefinition, later.span, text).label(span, "first defined here").fail();
        }
        self.refuse_repeated_default(id, &later);
        let function = &mut self.program.functions[id];
        if is_definition {
            std::mem::swap(&mut function.parameters, &mut later.parameters);
            std::mem::swap(&mut function.attributes, &mut later.attributes);
            std::mem::swap(&mut function.semantic, &mut later.semantic);
            (function.span, function.result) = (later.span, later.result);
        }
        for (kept, other) in function.parameters.iter_mut().zip(later.parameters) {
            kept.default = kept.default.or(other.default);
        }
        later.attributes.retain(|(other, _)| {
            !function.attributes.iter().any(|(kept, _)| discriminant(kept) == discriminant(other))
        });
        function.attributes.append(&mut later.attributes);
        function.semantic = function.semantic.take().or(later.semantic);
        function.modifiers |= later.modifiers;
        Ok(id)
    }

    fn define(&mut self, id: FunctionId, written: &'a ast::Function<'a>) {
        if written.body.is_none() {
            return;
        }
        let state = &mut self.functions[id.index()];
        state.definition = Some((written, self.context.scope));
        match state.progress {
            Progress::Due if self.context.in_record => self.waiting_methods.push(id),
            Progress::Due => self.check_body(id),
            _ => {}
        }
    }

    pub(in crate::check) fn check_body(&mut self, id: FunctionId) {
        let FunctionState { definition, instantiation, progress, .. } = self.functions[id.index()];
        let Some((written, outer)) = definition.filter(|_| progress != Progress::Checked) else { return };
        let Some(body) = written.body else { return };
        let scope = self.scopes.open(outer, ScopeKind::Block);
        let first_local =
            self.program[id].parameters.first().map_or(self.program.locals.len(), |first| first.local.index());
        let (errors, first_expr) = (self.messages.error_count(), self.program.exprs.next_id());
        self.within(Context { function: Some(id), first_local, ..Context::new(scope, instantiation) }, |this| {
            _ = this.complete(this.program[id].result, written.result.span);
            for (position, parameter) in written.parameters.iter().enumerate() {
                let Parameter { local, ty, .. } = this.program[id].parameters[position];
                let entity = this.complete(ty, parameter.ty.span).map_or(Entity::Failed, |()| Entity::Local(local));
                this.declare(Space::Values, parameter.declarator.name, entity);
            }
            let (block, is_whole) = this.function_block(&body, this.program[id].span);
            this.program.functions[id].body = Some(block);
            if is_whole && this.messages.error_count() == errors {
                this.check_flow(id, block, body.close);
                this.warn_of_payload_access(id, first_expr);
            }
        });
        self.functions[id.index()].progress = Progress::Checked;
    }
}

//! Instances of function templates, and the bodies of the methods of struct templates.

use super::arguments::Partial;
use super::deduction::Deduction;
use super::{Instance, TemplateId};
use crate::check::calls::Site;
use crate::check::declarations::Progress;
use crate::check::prelude::*;

impl<'a> Checker<'a> {
    fn written_function(&self, template: TemplateId) -> Option<&'a ast::Function<'a>> {
        if let ast::Declaration::Function(function) = self.templates[template].declaration {
            Some(function)
        } else {
            None
        }
    }

    /// The instance that a call's arguments make of a template, or why there is none.
    pub(in crate::check) fn instance_for_call(
        &mut self,
        template: TemplateId,
        site: &Site,
    ) -> Result<FunctionId, String> {
        let types: SmallVec<[TypeId; 8]> = site.arguments.iter().map(|&argument| self.type_of(argument)).collect();
        if types.contains(&Types::VOID) {
            return Err("an argument is `void`".to_owned());
        }
        let mut deduction = self.deduce_from(template, site.explicit.as_deref().unwrap_or_default(), &types)?;
        // A literal agrees with no other type while deducing, and only then becomes `int` or `float`.
        for argument in deduction.found.iter_mut().flatten() {
            if let TemplateArgument::Type(ty) = argument {
                *ty = self.concrete_type(*ty);
            }
        }
        self.attempt(|this| this.function_instance(template, &deduction.found, site.name.span))
    }

    fn concrete_type(&mut self, ty: TypeId) -> TypeId {
        match self.program.types.scalar_of(ty) {
            Some(scalar) if scalar.is_literal() => self.program.types.with_scalar(ty, scalar.concrete()),
            _ => ty,
        }
    }

    fn deduce_from(
        &mut self,
        template: TemplateId,
        explicit: &[(TemplateArgument, Span)],
        types: &[TypeId],
    ) -> Result<Deduction<'a>, String> {
        let mut deduction =
            Deduction::new(self.templates[template].parameters, self.templates[template].scope, explicit);
        let parameters = self.written_function(template).map(|function| function.parameters).unwrap_or_default();
        for (parameter, &ty) in parameters.iter().zip(types) {
            if !self.is_heap_entry(ty) {
                self.deduce(&mut deduction, &parameter.ty, parameter.declarator.dimensions, ty);
            }
        }
        self.conflict(&deduction).map(|()| deduction)
    }

    /// Declares an instance. Its body waits until it is called.
    fn function_instance(&mut self, template: TemplateId, given: &Partial, span: Span) -> Checked<FunctionId> {
        let (bound, written) = (self.bind(template, given, span)?, self.written_function(template).ok_or(Reported)?);
        let key = (template, bound.arguments);
        if let Some(&id) = self.templates.functions.get(&key) {
            return Ok(id);
        }
        let id = self.instantiating(Instance::Other(template), template, bound.scope, span, |this| {
            let function = Function { template_arguments: key.1.clone(), ..this.signature(written)? };
            // DXC drops such an instance, which lets a plain overload for arrays win.
            if matches!(this.program[function.result], Type::Array(..))
                && written.result.dimensions.is_empty()
                && this.written_type(&written.result)?.is_dependent
            {
                return this.error(
                    Rule::HlslTemplate,
                    span,
                    format!("its result would be the array {}", this.show(function.result)),
                );
            }
            Ok(this.new_function(function, Some(template)))
        })?;
        self.functions[id.index()].definition = written.body.map(|_| (written, bound.scope));
        self.templates.functions.insert(key, id);
        Ok(id)
    }

    /// Whether two instances come from a declaration and a definition of what is one template.
    pub(in crate::check) fn is_same_instance(&self, one: FunctionId, other: FunctionId) -> bool {
        let [Some(first), Some(second)] = [one, other].map(|id| self.functions[id.index()].template) else {
            return false;
        };
        [first, second]
            .iter()
            .any(|&template| self.written_function(template).is_some_and(|function| function.body.is_none()))
            && self.program[one].template_arguments == self.program[other].template_arguments
            && self.same_parameters(&self.program[one], &self.program[other])
    }

    /// `template<> R name<...>(...)`.
    pub(super) fn specialize_function(
        &mut self,
        written: &'a ast::Function<'a>,
        qualifier: Option<ScopeId>,
    ) -> Checked<()> {
        let name = written.path.last.name;
        let explicit = self.template_arguments(written.path.last.arguments.unwrap_or_default())?;
        let Entity::Functions(set) = self.resolve_name(qualifier, Space::Values, name)? else {
            return self.error(Rule::HlslTemplate, name.span, "only a template can be specialised");
        };
        self.in_scope(qualifier.unwrap_or(self.context.scope), |this| {
            let function = this.signature(written)?;
            let callables = this.scopes.overloads[set].callables.clone();
            let matches =
                callables.into_iter().filter_map(|callable| this.match_function(callable, &function, &explicit));
            // The first of the most special, since that is the one that a call finds.
            match matches.min_by_key(|&(specificity, _)| std::cmp::Reverse(specificity)) {
                Some((_, id)) => this.specialize(id, function, written),
                None => this.error(
                    Rule::HlslTemplate,
                    name.span,
                    format!("no template `{}` has an instance with these types", function.name),
                ),
            }
        })
    }

    fn match_function(
        &mut self,
        callable: Callable,
        function: &Function,
        explicit: &[(TemplateArgument, Span)],
    ) -> Option<(usize, FunctionId)> {
        let (specificity, id) = match callable {
            Callable::Function(id) => (
                usize::MAX,
                Some(id).filter(|id| explicit.is_empty() && self.functions[id.index()].instantiation.is_some())?,
            ),
            Callable::Template(template) => {
                let types: Vec<_> = function.parameters.iter().map(|parameter| parameter.ty).collect();
                let (mut deduction, result) =
                    (self.deduce_from(template, explicit, &types).ok()?, &self.written_function(template)?.result);
                self.deduce(&mut deduction, result, &[], function.result);
                (
                    deduction.specificity,
                    self.attempt(|this| this.function_instance(template, &deduction.found, function.span)).ok()?,
                )
            }
        };
        self.is_declared_as(id, function).then_some((specificity, id))
    }

    fn is_declared_as(&self, id: FunctionId, function: &Function) -> bool {
        self.same_parameters(&self.program[id], function)
            && self.program.types.same(self.program[id].result, function.result)
    }

    /// Asks for the body of a function that is called, if it comes from a template.
    pub(in crate::check) fn need_body(&mut self, id: FunctionId, span: Span) -> Checked<()> {
        let state = self.functions[id.index()];
        if let (Progress::Unneeded, Some(declared)) = (state.progress, state.instantiation) {
            let instantiation =
                self.instantiation(Instance::Function(id), span, self.templates.instantiations[declared].horizon)?;
            let state = &mut self.functions[id.index()];
            (state.progress, state.instantiation) = (Progress::Due, Some(instantiation));
            self.templates.queue.push_back(id);
        }
        Ok(())
    }

    pub(in crate::check) fn check_queued_bodies(&mut self) {
        while let Some(id) = self.templates.queue.pop_front().filter(|_| !self.has_given_up()) {
            let state = self.functions[id.index()];
            if state.definition.is_none()
                && let Some(instantiation) = state.instantiation
            {
                // What is defined later sees more functions than its declaration did.
                self.templates.instantiations[instantiation].horizon = usize::MAX;
                self.find_definition(id);
            }
            self.check_body(id);
        }
    }

    /// Looks for the body of an instance that was declared without one: in a later template, or outside its struct.
    fn find_definition(&mut self, id: FunctionId) -> Option<()> {
        let (state, symbol) = (self.functions[id.index()], self.names.get(&self.program[id].name)?);
        if let Some(template) = state.template
            && let Some(Entity::Functions(set)) = self.scopes.own(self.templates[template].scope, Space::Values, symbol)
        {
            for callable in self.scopes.overloads[set].callables.clone() {
                let Callable::Template(other) = callable else { continue };
                let other = &self.templates[other];
                if self.try_definition(id, other.outer, other.parameters, other.declaration).is_some() {
                    return Some(());
                }
            }
        }
        let owner = state.owner?;
        self.templates[self.records[owner.index()].template?].outside.clone().into_iter().find_map(|member| {
            let parameters = self.bind_outside(owner, member)?;
            let scope = self.in_scope(parameters, |this| this.scope_with_parameters(this.records[owner.index()].scope));
            match member.declaration {
                ast::Declaration::Template(inner) => {
                    self.try_definition(id, scope, inner.parameters?, inner.declaration)
                }
                declaration => self.try_definition(id, scope, &[], declaration),
            }
        })
    }

    fn try_definition(
        &mut self,
        id: FunctionId,
        outer: ScopeId,
        parameters: super::Parameters<'a>,
        declaration: ast::Declaration<'a>,
    ) -> Option<()> {
        let ast::Declaration::Function(written @ ast::Function { body: Some(_), .. }) = declaration else {
            return None;
        };
        let (given, name): (Partial, _) =
            (self.program[id].template_arguments.iter().copied().map(Some).collect(), written.path.last.name);
        if given.len() != parameters.len() || *self.program[id].name != *self.text(name.symbol) {
            return None;
        }
        let (scope, function) = self
            .attempt(|this| {
                let scope = this.bind_parameters(outer, parameters, &[], &given, name.span)?.scope;
                Ok((scope, this.in_scope(scope, |this| this.signature(written))?))
            })
            .ok()?;
        self.is_declared_as(id, &function).then_some(())?;
        self.redeclare(id, function, written).ok()?;
        self.functions[id.index()].definition = Some((written, scope));
        Some(())
    }
}

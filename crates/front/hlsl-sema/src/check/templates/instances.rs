//! Instances of struct, alias and variable templates.

use super::arguments::{Bound, Partial};
use super::deduction::Deduction;
use super::{Instance, Specialization, TemplateId, declared_record};
use crate::check::declarations::keyword_of;
use crate::check::prelude::*;

impl<'a> Checker<'a> {
    /// The type or variable that a template gives. A struct gets its members only when they are needed.
    pub(super) fn instance_of(&mut self, template: TemplateId, bound: Bound, span: Span) -> Checked<Entity> {
        let key = (template, bound.arguments);
        match self.templates.types_and_variables.get(&key) {
            Some(Entity::Failed) => return Err(Reported),
            Some(&entity) => return Ok(entity),
            None => {}
        }
        let entity = match self.templates[template].declaration {
            ast::Declaration::Typedef(ast::Variables { ty, declarators: [alias], .. }) => {
                self.instantiating(Instance::Other(template), template, bound.scope, span, |this| {
                    let base = this.written_type(ty)?;
                    Ok(Entity::Type { ty: this.array_of(base.ty, alias.dimensions)?, is_const: base.is_const })
                })?
            }
            declaration if let Some(record) = declared_record(declaration) => {
                self.declare_struct_instance(template, record, &key.1, span)?
            }
            _ => self.in_earnest(|this| this.variable_instance(template, &key.1, span)).unwrap_or(Entity::Failed),
        };
        self.templates.types_and_variables.insert(key, entity);
        if entity == Entity::Failed { Err(Reported) } else { Ok(entity) }
    }

    fn declare_struct_instance(
        &mut self,
        template: TemplateId,
        record: &ast::Record<'a>,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Checked<Entity> {
        let (name, outer) = (self.templates[template].name, self.templates[template].scope);
        let text = self.name(name.symbol);
        let id = self.new_record(outer, text, name.span, keyword_of(record));
        self.program.types[id].template_arguments = arguments.to_vec();
        let extent = arguments.iter().fold(self.records[id.index()].extent, |extent, &argument| match argument {
            TemplateArgument::Type(ty) => extent.with(self.extent(ty)),
            TemplateArgument::Value(_) => extent,
        });
        extent.check(self, span)?;
        let state = &mut self.records[id.index()];
        (state.template, state.extent) = (Some(template), extent);
        Ok(Entity::of_type(state.ty))
    }

    /// Declares the members of a struct, if it is an instance that has none yet and its template is defined.
    pub(in crate::check) fn instantiate_members(&mut self, id: StructId, span: Span) -> Checked<()> {
        let state = &self.records[id.index()];
        let Some(template) =
            state.template.filter(|_| !state.is_open && !state.has_failed && !self.program.types[id].is_complete)
        else {
            return if state.has_failed { Err(Reported) } else { Ok(()) };
        };
        let result = self.in_earnest(|this| {
            let (declaration, parameters) =
                this.choose(template, &this.program.types[id].template_arguments.clone(), span)?;
            let Some(record) = declared_record(declaration).filter(|record| record.members.is_some()) else {
                return Ok(());
            };
            this.scopes.reparent(this.records[id.index()].scope, parameters);
            this.instantiating(Instance::Struct(id), template, parameters, span, |this| {
                this.define_record(
                    id,
                    record,
                    record.path.map_or(this.templates[template].name, |path| path.last.name),
                );
                this.templates[template]
                    .outside
                    .clone()
                    .into_iter()
                    .try_for_each(|member| this.define_outside_variable(id, member))
            })
        });
        self.records[id.index()].has_failed |= result.is_err();
        result
    }

    fn variable_instance(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Checked<Entity> {
        let (declaration, scope) = self.choose(template, arguments, span)?;
        let ast::Declaration::Variables(variables @ ast::Variables { declarators: [declarator], .. }) = declaration
        else {
            return Err(Reported);
        };
        self.instantiating(Instance::Other(template), template, scope, span, |this| {
            let base = this.base_type(variables)?;
            let variable = this.declaring(variables, base, declarator)?;
            let id = this.new_global(variable)?;
            let name = format!("{}{}", this.program[id].name, this.program.types.display_arguments(arguments));
            this.program.globals[id].name = name.into();
            this.initialize_global(id, variable)?;
            Ok(Entity::Global(id))
        })
    }

    /// The declaration that arguments select, the most special that matches, with a scope that binds its parameters.
    fn choose(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Checked<(ast::Declaration<'a>, ScopeId)> {
        let given: Partial = arguments.iter().copied().map(Some).collect();
        let mut matches = Vec::new();
        for specialization in self.templates[template].specializations.clone() {
            let rank = self.nested(limits::INSTANTIATION_COST, span, |this| {
                Ok(this.match_specialization(template, specialization, &given, span))
            })?;
            matches.extend(rank.map(|(rank, scope)| (rank, specialization.declaration, scope)));
        }
        let is_defined = |declaration| declared_record(declaration).is_none_or(|record| record.members.is_some());
        matches.sort_by_key(|&(rank, declaration, _)| (rank, is_defined(declaration)));
        match matches[..] {
            [] => Ok((self.templates[template].declaration, self.bind(template, &given, span)?.scope)),
            [.., (rank, other, _), (highest, ..)] if rank == highest && is_defined(other) => {
                let text = format!(
                    "two specialisations of `{}` match {} equally well",
                    self.text(self.templates[template].name.symbol),
                    self.program.types.display_arguments(arguments)
                );
                self.error(Rule::HlslTemplate, span, text)
            }
            [.., (_, declaration, scope)] => Ok((declaration, scope)),
        }
    }

    fn match_specialization(
        &mut self,
        template: TemplateId,
        specialization: Specialization<'a>,
        given: &Partial,
        span: Span,
    ) -> Option<(usize, ScopeId)> {
        let Specialization { scope, parameters, pattern, .. } = specialization;
        let mut deduction = Deduction::new(parameters, scope, &[]);
        self.deduce_arguments(&mut deduction, pattern, given);
        let substituted = self.attempt(|this| {
            let scope = this.bind_parameters(scope, parameters, &[], &deduction.found, span)?.scope;
            let written = this.in_scope(scope, |this| this.exact_arguments(pattern))?;
            Ok((scope, this.bind(template, &written, span)?.arguments))
        });
        let (scope, arguments) = substituted.ok()?;
        let rank = if parameters.is_empty() { usize::MAX } else { deduction.specificity };
        arguments.into_iter().map(Some).eq(given.iter().copied()).then_some((rank, scope))
    }

    /// Keeps `template<...> ... S<...>::member ...` for each instance of `S`.
    pub(super) fn define_outside_template(&mut self, owner: TemplateId, member: &'a ast::Template<'a>) -> Checked<()> {
        self.templates.all[owner.0 as usize].outside.push(member);
        for id in self.program.types.structs().ids() {
            if self.records[id.index()].template == Some(owner) && self.program.types[id].is_complete {
                self.define_outside_variable(id, member)?;
            }
        }
        Ok(())
    }

    /// Binds the parameters of a member that is defined outside to the arguments of an instance, if it is of that one.
    pub(super) fn bind_outside(&mut self, owner: StructId, member: &ast::Template<'a>) -> Option<ScopeId> {
        let (path, _) = super::declared_path(member.declaration)?;
        let (template, pattern) = (self.records[owner.index()].template?, path.qualifiers.last()?.arguments?);
        let given = self.program.types[owner].template_arguments.iter().copied().map(Some).collect();
        let scope = self.templates[template].scope;
        let specialization =
            Specialization { scope, parameters: member.parameters?, pattern, declaration: member.declaration };
        self.match_specialization(template, specialization, &given, member.span).map(|(_, scope)| scope)
    }

    fn define_outside_variable(&mut self, owner: StructId, member: &ast::Template<'a>) -> Checked<()> {
        let ast::Declaration::Variables(variables) = member.declaration else { return Ok(()) };
        self.bind_outside(owner, member).map_or(Ok(()), |scope| self.in_scope(scope, |this| this.variables(variables)))
    }
}

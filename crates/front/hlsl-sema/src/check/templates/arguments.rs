//! The arguments of templates, and binding them to parameters.

use super::{Instance, Parameters, TemplateId};
use crate::check::expressions::wrap;
use crate::check::prelude::*;

/// What is known of each parameter's argument.
pub(super) type Partial = SmallVec<[Option<TemplateArgument>; 4]>;

/// A scope in which parameters stand for these arguments.
pub(super) struct Bound {
    pub(super) scope: ScopeId,
    pub(super) arguments: Vec<TemplateArgument>,
}

impl<'a> Checker<'a> {
    /// The arguments of a function or a built-in type, for which `const` makes no difference.
    pub(in crate::check) fn template_arguments(
        &mut self,
        written: &[ast::TemplateArgument<'a>],
    ) -> Checked<Vec<(TemplateArgument, Span)>> {
        let without_const = |&argument| match self.template_argument(argument)? {
            (TemplateArgument::Type(ty), span) => {
                Ok((TemplateArgument::Type(self.program.types.with_const(ty, false)), span))
            }
            value => Ok(value),
        };
        written.iter().map(without_const).collect()
    }

    /// The arguments of a struct, alias or variable.
    pub(super) fn exact_arguments(&mut self, written: &[ast::TemplateArgument<'a>]) -> Checked<Partial> {
        written.iter().map(|&argument| Ok(Some(self.template_argument(argument)?.0))).collect()
    }

    fn template_argument(&mut self, written: ast::TemplateArgument<'a>) -> Checked<(TemplateArgument, Span)> {
        Ok(match written {
            ast::TemplateArgument::Type(ty) if let Some(stand_in) = self.template_as_argument(ty)? => {
                (TemplateArgument::Type(stand_in), ty.span)
            }
            ast::TemplateArgument::Type(ty) => {
                let written = self.written_type(ty)?;
                (TemplateArgument::Type(self.program.types.with_const(written.ty, written.is_const)), ty.span)
            }
            ast::TemplateArgument::Value(value) => {
                (TemplateArgument::Value(self.integer_constant(value, "the argument of a template")?), value.span)
            }
        })
    }

    /// The stand-in for a template that is named without the arguments that it needs.
    fn template_as_argument(&mut self, written: &ast::Type<'a>) -> Checked<Option<TypeId>> {
        let ast::TypeKind::Named(path @ ast::Path { last: ast::Segment { name, arguments: None }, .. }) = written.kind
        else {
            return Ok(None);
        };
        let qualifier = self.qualifier(path)?;
        let Some(Entity::Template(id)) = self.find(qualifier, Space::Types, name.symbol) else { return Ok(None) };
        let template = &self.templates[id];
        if template.stand_in.is_none() && template.parameters.iter().any(|parameter| parameter.default.is_none()) {
            let (scope, text) = (template.scope, self.name(name.symbol));
            let record = self.new_record(scope, text, name.span, StructKeyword::Struct);
            self.records[record.index()].template = Some(id);
            self.templates.all[id.0 as usize].stand_in = Some(self.records[record.index()].ty);
        }
        Ok(self.templates[id].stand_in)
    }

    fn is_stand_in(&self, ty: TypeId) -> bool {
        let Type::Struct(id) = self.program[ty] else { return false };
        self.records[id.index()].template.is_some_and(|template| self.templates[template].stand_in == Some(ty))
    }

    /// What a name means with the template arguments that follow it, if any.
    pub(in crate::check) fn apply_arguments(&mut self, entity: Entity, segment: &ast::Segment<'a>) -> Checked<Entity> {
        let name = segment.name;
        let template = match (entity, segment.arguments) {
            (Entity::BuiltinTemplate(template), written) => {
                let given = self.template_arguments(written.unwrap_or_default())?;
                return self.builtin_template(template, &given, name).map(Entity::of_type);
            }
            (Entity::Template(template), _) => template,
            (_, None) | (Entity::Functions(_), _) => return Ok(entity),
            // Inside a template, its name alone is the current instance.
            (Entity::Type { ty, .. }, _)
                if let Type::Struct(id) = self.program[ty]
                    && let Some(template) = self.records[id.index()].template =>
            {
                template
            }
            _ => {
                return self.error(
                    Rule::HlslTemplate,
                    name.span,
                    format!("`{}` is not a template", self.text(name.symbol)),
                );
            }
        };
        let given = self.exact_arguments(segment.arguments.unwrap_or_default())?;
        let bound = self.bind(template, &given, name.span)?;
        self.instance_of(template, bound, name.span)
    }

    /// Binds a template's parameters, to their defaults where nothing is given.
    pub(super) fn bind(&mut self, id: TemplateId, given: &Partial, span: Span) -> Checked<Bound> {
        let template = &self.templates[id];
        let (scope, parameters, earlier) = (template.outer, template.parameters, template.earlier_parameters);
        if given.len() > parameters.len() {
            let text = format!(
                "`{}` takes {}, found {}",
                self.text(template.name.symbol),
                counted(parameters.len(), "template argument"),
                given.len()
            );
            return self.error(Rule::HlslTemplate, span, text);
        }
        self.nested(1, span, |this| this.bind_parameters(scope, parameters, earlier, given, span))
    }

    pub(super) fn bind_parameters(
        &mut self,
        outer: ScopeId,
        parameters: Parameters<'a>,
        earlier: Parameters<'a>,
        given: &Partial,
        span: Span,
    ) -> Checked<Bound> {
        let scope = self.scopes.open(outer, ScopeKind::Parameters);
        let arguments = self.in_scope(scope, |this| {
            let bind_one = |(position, parameter): (usize, &ast::TemplateParameter<'a>)| {
                let default = parameter.default.or_else(|| earlier.get(position)?.default);
                let argument = match (given.get(position).copied().flatten(), default) {
                    (Some(argument), _) => argument,
                    (None, Some(default)) => this.template_argument(default)?.0,
                    (None, None) => {
                        return this.error(
                            Rule::HlslTemplate,
                            span,
                            format!("nothing gives the template parameter `{}`", this.text(parameter.name.symbol)),
                        );
                    }
                };
                let (argument, space, entity) = this.fit_argument(parameter, argument, span)?;
                for name in earlier.get(position).map(|earlier| earlier.name).into_iter().chain([parameter.name]) {
                    this.scopes.set(scope, space, name, entity);
                }
                Ok(argument)
            };
            parameters.iter().enumerate().map(bind_one).collect::<Checked<_>>()
        })?;
        Ok(Bound { scope, arguments })
    }

    /// An argument in the form that identifies an instance, and what the parameter's name then means.
    fn fit_argument(
        &mut self,
        parameter: &ast::TemplateParameter<'a>,
        argument: TemplateArgument,
        span: Span,
    ) -> Checked<(TemplateArgument, Space, Entity)> {
        let name = self.text(parameter.name.symbol);
        match (parameter.kind, argument) {
            (
                kind @ (ast::TemplateParameterKind::Type | ast::TemplateParameterKind::Template(_)),
                TemplateArgument::Type(ty),
            ) => {
                let wants_template = matches!(kind, ast::TemplateParameterKind::Template(_));
                if wants_template != self.is_stand_in(ty) {
                    let (wanted, found) = if wants_template { ("template", "type") } else { ("type", "template") };
                    return self.error(
                        Rule::HlslTemplate,
                        span,
                        format!("`{name}` is a {wanted}, found the {found} {}", self.show(ty)),
                    );
                }
                let types = &mut self.program.types;
                let (ty, is_const) = (types.plain(ty), types.qualifiers(ty).is_const);
                Ok((
                    TemplateArgument::Type(types.with_const(ty, is_const)),
                    Space::Types,
                    Entity::Type { ty, is_const },
                ))
            }
            (ast::TemplateParameterKind::Value(written), TemplateArgument::Value(value)) => {
                let ty = self.resolve_type(written)?;
                let is_single = matches!(self.program[ty], Type::Scalar(_) | Type::Enum(_));
                let Some(scalar) = self.program.types.scalar_of(ty).filter(|scalar| is_single && !scalar.is_float())
                else {
                    return self.error(
                        Rule::HlslTemplate,
                        written.span,
                        format!("a template's value is an integer, `bool` or enum, not {}", self.show(ty)),
                    );
                };
                let value = wrap(value, scalar);
                Ok((TemplateArgument::Value(value), Space::Values, Entity::Constant(Constant::Int(value), ty)))
            }
            (_, TemplateArgument::Type(ty)) => {
                self.error(Rule::HlslTemplate, span, format!("`{name}` is a value, found the type {}", self.show(ty)))
            }
            (_, TemplateArgument::Value(value)) => {
                self.error(Rule::HlslTemplate, span, format!("`{name}` is a type, found the value {value}"))
            }
        }
    }

    /// Does `work` as a part of the instance that `bound` makes of a template.
    pub(super) fn instantiating<T>(
        &mut self,
        of: Instance,
        template: TemplateId,
        scope: ScopeId,
        span: Span,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let instantiation = self.instantiation(of, span, self.templates[template].horizon)?;
        self.nested(limits::INSTANTIATION_COST, span, |this| {
            this.within(Context::new(scope, Some(instantiation)), work)
        })
    }

    /// A scope inside `scope` with the template parameters that are bound here, for what is defined outside its struct.
    pub(in crate::check) fn scope_with_parameters(&mut self, scope: ScopeId) -> ScopeId {
        if self.scopes[self.context.scope].kind != ScopeKind::Parameters {
            return scope;
        }
        let inner = self.scopes.open(scope, ScopeKind::Parameters);
        self.scopes.import(inner, self.context.scope);
        inner
    }
}

//! Templates. One is kept as syntax, and an instance is that syntax checked in a scope where the parameters are bound.

mod arguments;
mod deduction;
mod functions;
mod instances;
mod sketches;

use std::collections::VecDeque;
use std::ops::Index;

use super::prelude::*;

/// Names a [`Template`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TemplateId(u32);

type Parameters<'a> = &'a [ast::TemplateParameter<'a>];

pub(super) struct Template<'a> {
    pub(super) name: ast::Name,
    /// The scope that declares it.
    pub(super) scope: ScopeId,
    /// That scope as it was then, in which its parameters are bound.
    outer: ScopeId,
    parameters: Parameters<'a>,
    /// The parameters of an earlier declaration, which may have the defaults.
    earlier_parameters: Parameters<'a>,
    declaration: ast::Declaration<'a>,
    specializations: Vec<Specialization<'a>>,
    /// The members of a struct that are defined outside it.
    outside: Vec<&'a ast::Template<'a>>,
    /// The incomplete struct that stands for it as the argument of another template.
    stand_in: Option<TypeId>,
    /// How many functions were declared before it.
    horizon: usize,
}

/// A full or partial specialisation of a struct or variable.
#[derive(Clone, Copy)]
struct Specialization<'a> {
    scope: ScopeId,
    parameters: Parameters<'a>,
    pattern: &'a [ast::TemplateArgument<'a>],
    declaration: ast::Declaration<'a>,
}

/// One step of the chain that leads to an instance's code.
pub(super) struct Instantiation {
    of: Instance,
    /// Where it was first needed.
    span: Span,
    parent: Option<Id<Instantiation>>,
    depth: u32,
    horizon: usize,
}

#[derive(Clone, Copy)]
enum Instance {
    Function(FunctionId),
    Struct(StructId),
    Other(TemplateId),
}

#[derive(Default)]
pub(super) struct Templates<'a> {
    all: Vec<Template<'a>>,
    types_and_variables: HashMap<(TemplateId, Vec<TemplateArgument>), Entity>,
    functions: HashMap<(TemplateId, Vec<TemplateArgument>), FunctionId>,
    instantiations: Arena<Instantiation>,
    /// Functions that are called and whose bodies wait for the end of the source, where all templates are defined.
    queue: VecDeque<FunctionId>,
    /// Each template that the source itself declares, with the scope around it.
    written: Vec<(&'a ast::Template<'a>, ScopeId)>,
    /// Where the names start of the functions whose bodies have been checked, once all have.
    checked: Vec<u32>,
}

impl Templates<'_> {
    /// Whether no more instances may be made.
    pub(super) fn is_exhausted(&self) -> bool {
        self.instantiations.len() >= limits::INSTANCES
    }
}

impl<'a> Index<TemplateId> for Templates<'a> {
    type Output = Template<'a>;

    fn index(&self, id: TemplateId) -> &Template<'a> {
        &self.all[id.0 as usize]
    }
}

/// The path that a declaration declares, and the names that it is among.
fn declared_path<'a>(declaration: ast::Declaration<'a>) -> Option<(ast::Path<'a>, Space)> {
    let of_declarator = |declarator: &ast::Declarator<'a>| declarator.path.copied().unwrap_or(declarator.name.into());
    match declaration {
        ast::Declaration::Function(function) => Some((function.path, Space::Values)),
        ast::Declaration::Typedef(ast::Variables { declarators: [alias], .. }) => {
            Some((of_declarator(alias), Space::Types))
        }
        ast::Declaration::Variables(ast::Variables { declarators: [variable], .. }) => {
            Some((of_declarator(variable), Space::Values))
        }
        ast::Declaration::Template(inner) => declared_path(inner.declaration),
        _ => Some((declared_record(declaration)?.path?, Space::Types)),
    }
}

fn declared_record<'a>(declaration: ast::Declaration<'a>) -> Option<&'a ast::Record<'a>> {
    match declaration {
        ast::Declaration::Variables(&ast::Variables {
            ty: ast::Type { kind: ast::TypeKind::Record(record), .. },
            declarators: [],
            ..
        }) => Some(record),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn template(&mut self, written: &'a ast::Template<'a>) -> Checked<()> {
        let Some(parameters) = written.parameters else {
            // An explicit instantiation asks for what a use would give anyway.
            let arguments = declared_path(written.declaration).and_then(|(path, _)| path.last.arguments);
            return self.template_arguments(arguments.unwrap_or_default()).map(drop);
        };
        for (position, ast::TemplateParameter { name, .. }) in parameters.iter().enumerate() {
            if let Some(first) =
                parameters[..position].iter().find(|it| it.name.symbol == name.symbol && name.symbol != Symbol::EMPTY)
            {
                self.report_redefinition(*name, first.name.span);
            }
        }
        let declaration = written.declaration;
        let Some((path, space)) = declared_path(declaration) else {
            return self.error(
                Rule::HlslTemplate,
                written.span,
                "a template declares one function, struct, alias or variable",
            );
        };

        if !parameters.is_empty()
            && let Some(owner) = self.owning_template(&path)?
        {
            return self.define_outside_template(owner, written);
        }
        if self.context.instantiation.is_none() {
            self.templates.written.push((written, self.context.scope));
        }
        let qualifier = self.qualifier(&path)?;
        match (declaration, path.last.arguments) {
            (ast::Declaration::Template(inner), _) if parameters.is_empty() => self.template(inner),
            (ast::Declaration::Template(inner), _) => self.error(
                Rule::HlslTemplate,
                inner.span,
                "only a member of a struct's template has a second list of parameters",
            ),
            (ast::Declaration::Function(function), _) if parameters.is_empty() => {
                self.specialize_function(function, qualifier)
            }
            (ast::Declaration::Function(_), Some(_)) => {
                self.error(Rule::HlslTemplate, path.span(), "a function cannot be specialised in part: overload it")
            }
            (_, Some(pattern)) => {
                let Entity::Template(id) = self.resolve_name(qualifier, space, path.last.name)? else {
                    return self.error(Rule::HlslTemplate, path.span(), "only a template can be specialised");
                };
                let scope = self.scopes.open_as_of_now(self.context.scope);
                let specialization = Specialization { scope, parameters, pattern, declaration };
                self.templates.all[id.0 as usize].specializations.push(specialization);
                Ok(())
            }
            _ if parameters.is_empty() => self.declaration(&declaration),
            _ => self.in_scope(qualifier.unwrap_or(self.context.scope), |this| {
                this.primary_template(parameters, declaration, path.last.name, space)
            }),
        }
    }

    fn primary_template(
        &mut self,
        parameters: Parameters<'a>,
        declaration: ast::Declaration<'a>,
        name: ast::Name,
        space: Space,
    ) -> Checked<()> {
        let (scope, horizon) = (self.context.scope, self.horizon().unwrap_or(self.program.functions.len()));
        let outer = self.scopes.open_as_of_now(scope);
        if let (Some(Entity::Template(id)), Some(record)) =
            (self.scopes.own(scope, space, name.symbol), declared_record(declaration))
        {
            let earlier = &mut self.templates.all[id.0 as usize];
            match (declared_record(earlier.declaration).map(|earlier| earlier.members), record.members) {
                (Some(_), None) => return Ok(()),
                (Some(None), Some(_)) if earlier.parameters.len() == parameters.len() => {
                    (earlier.earlier_parameters, earlier.parameters) = (earlier.parameters, parameters);
                    (earlier.declaration, earlier.outer, earlier.horizon) = (declaration, outer, horizon);
                    return Ok(());
                }
                _ => {}
            }
        }
        let id = TemplateId(self.templates.all.len() as u32);
        let (specializations, outside) = (Vec::new(), Vec::new());
        self.templates.all.push(Template {
            name,
            scope,
            outer,
            parameters,
            earlier_parameters: &[],
            declaration,
            specializations,
            outside,
            stand_in: None,
            horizon,
        });
        if let ast::Declaration::Function(function) = declaration {
            self.check_function_name(function)?;
            let set = self.overloads_of(scope, name)?;
            self.scopes.overloads[set].callables.push(Callable::Template(id));
        } else {
            self.declare(space, name, Entity::Template(id));
        }
        Ok(())
    }

    /// The template `S` in a declaration of `S<T>::member`.
    fn owning_template(&mut self, path: &ast::Path<'a>) -> Checked<Option<TemplateId>> {
        let Some(position) = path.qualifiers.iter().position(|segment| segment.arguments.is_some()) else {
            return Ok(None);
        };
        if position + 1 < path.qualifiers.len() {
            return self.error(
                Rule::CompilerUnsupported,
                path.span(),
                "a member of a struct inside a template can only be defined in that struct",
            );
        }
        let outer = ast::Path {
            global: path.global,
            qualifiers: &path.qualifiers[..position],
            last: path.qualifiers[position],
        };
        let qualifier = self.qualifier(&outer)?;
        Ok(if let Entity::Template(id) = self.resolve_name(qualifier, Space::Types, outer.last.name)? {
            Some(id)
        } else {
            None
        })
    }

    /// Starts a step of the chain of instantiations.
    fn instantiation(&mut self, of: Instance, span: Span, horizon: usize) -> Checked<Id<Instantiation>> {
        let parent = self.context.instantiation;
        let depth = parent.map_or(1, |parent| self.templates.instantiations[parent].depth + 1);
        if depth > limits::INSTANTIATION_DEPTH {
            return self.exceeded(
                span,
                format!("templates instantiate each other more than {} deep", limits::INSTANTIATION_DEPTH),
            );
        }
        if self.templates.is_exhausted() || self.has_given_up() {
            return if self.messages.has_errors() {
                Err(Reported)
            } else {
                self.exceeded(span, format!("templates have more than {} instances", limits::INSTANCES))
            };
        }
        Ok(self.templates.instantiations.add(Instantiation { of, span, parent, depth, horizon }))
    }

    /// How many functions the template that is being instantiated could see.
    pub(super) fn horizon(&self) -> Option<usize> {
        self.context.instantiation.map(|id| self.templates.instantiations[id].horizon)
    }

    /// The places that led to the current instance, as labels.
    pub(super) fn instantiation_chain(&self) -> Vec<(Span, String)> {
        let all = &self.templates.instantiations;
        let steps =
            std::iter::successors(self.context.instantiation.filter(|_| self.trial.is_none()), |&id| all[id].parent);
        let label = |step: &Instantiation| match step.of {
            Instance::Function(id) => self.show_function(id),
            Instance::Struct(id) => self.show(self.records[id.index()].ty),
            Instance::Other(id) => format!("`{}`", self.text(self.templates[id].name.symbol)),
        };
        steps
            .take(limits::LISTED)
            .map(|id| (all[id].span, format!("in {}, which is needed here", label(&all[id]))))
            .collect()
    }
}

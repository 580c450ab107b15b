//! Finding a template's arguments by laying what it declares over what it is given.
//!
//! What does not match deduces nothing. The caller substitutes what was found, and so learns whether it fits.

use super::Parameters;
use super::arguments::Partial;
use crate::check::names::BuiltinTemplate;
use crate::check::prelude::*;

pub(super) struct Deduction<'a> {
    parameters: Parameters<'a>,
    /// The scope that the patterns are written in.
    scope: ScopeId,
    /// How many of the first arguments were written out.
    explicit: usize,
    pub(super) found: Partial,
    /// A parameter that was deduced twice, and its second argument.
    conflict: Option<(usize, TemplateArgument)>,
    /// How much of the patterns is more than a bare parameter. A higher figure is a more special match.
    pub(super) specificity: usize,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(parameters: Parameters<'a>, scope: ScopeId, explicit: &[(TemplateArgument, Span)]) -> Self {
        let mut found: Partial = explicit.iter().map(|&(argument, _)| Some(argument)).collect();
        found.resize(found.len().max(parameters.len()), None);
        Self { parameters, scope, explicit: explicit.len(), found, conflict: None, specificity: 0 }
    }

    /// Takes `argument` for the parameter that is named `symbol`, if there is one.
    fn learn(&mut self, symbol: Symbol, argument: TemplateArgument) -> bool {
        let Some(position) = self.parameters.iter().position(|parameter| parameter.name.symbol == symbol) else {
            return false;
        };
        if position >= self.explicit {
            self.specificity += usize::from(self.found[position].is_some());
            if *self.found[position].get_or_insert(argument) != argument {
                self.conflict.get_or_insert((position, argument));
            }
        }
        true
    }

    fn value(&mut self, pattern: &ast::Expr<'a>, value: i64) {
        if !matches!(pattern.kind, ast::ExprKind::Name(symbol) if self.learn(symbol, TemplateArgument::Value(value))) {
            self.specificity += 1;
        }
    }
}

impl<'a> Checker<'a> {
    /// Says which parameter was deduced as two things, if one was.
    pub(super) fn conflict(&self, deduction: &Deduction<'a>) -> Result<(), String> {
        let Some((position, second)) = deduction.conflict else { return Ok(()) };
        let show = |argument| match argument {
            TemplateArgument::Type(ty) => self.show(ty),
            TemplateArgument::Value(value) => value.to_string(),
        };
        let (name, first) =
            (self.text(deduction.parameters[position].name.symbol), deduction.found[position].unwrap_or(second));
        Err(format!("`{name}` would be both {} and {}", show(first), show(second)))
    }

    pub(super) fn deduce(
        &mut self,
        deduction: &mut Deduction<'a>,
        pattern: &ast::Type<'a>,
        dimensions: &[ast::Dimension<'a>],
        mut ty: TypeId,
    ) {
        for dimension in dimensions.iter().chain(pattern.dimensions) {
            let Type::Array(element, length) = self.program[ty] else { return };
            if let (Some(size), Some(length)) = (dimension.size, length) {
                deduction.value(size, length.into());
            }
            (ty, deduction.specificity) = (element, deduction.specificity + 1);
        }
        let ty = self.program.types.plain(ty);
        if let ast::TypeKind::Named(path) = pattern.kind {
            if path.as_plain().is_some_and(|name| deduction.learn(name.symbol, TemplateArgument::Type(ty))) {
                return;
            }
            if let Some(patterns) = path.last.arguments
                && let Some(arguments) = self.arguments_as(deduction.scope, path, ty)
            {
                self.deduce_arguments(deduction, patterns, &arguments);
            }
        }
        deduction.specificity += if matches!(pattern.kind, ast::TypeKind::Numeric(_)) { 4 } else { 1 };
    }

    pub(super) fn deduce_arguments(
        &mut self,
        deduction: &mut Deduction<'a>,
        patterns: &[ast::TemplateArgument<'a>],
        arguments: &Partial,
    ) {
        for (&pattern, &argument) in patterns.iter().zip(arguments) {
            match (pattern, argument) {
                (ast::TemplateArgument::Type(pattern), Some(TemplateArgument::Type(ty))) => {
                    self.deduce_argument(deduction, pattern, ty)
                }
                (ast::TemplateArgument::Value(pattern), Some(TemplateArgument::Value(value))) => {
                    deduction.value(pattern, value)
                }
                _ => {}
            }
        }
    }

    /// Unlike a function's argument, a template's keeps its `const`, unless the pattern spells that out.
    fn deduce_argument(&mut self, deduction: &mut Deduction<'a>, pattern: &ast::Type<'a>, ty: TypeId) {
        let has_const = pattern.modifiers.contains(ast::Modifiers::CONST);
        if let (ast::TypeKind::Named(path), [], false) = (pattern.kind, pattern.dimensions, has_const)
            && self.program.types.qualifiers(ty).is_const
            && path.as_plain().is_some_and(|name| deduction.learn(name.symbol, TemplateArgument::Type(ty)))
        {
            return;
        }
        deduction.specificity += usize::from(has_const);
        self.deduce(deduction, pattern, &[], ty);
    }

    /// The arguments that make `ty`, or a base of it, of the template that `path` names in `scope`.
    fn arguments_as(&mut self, scope: ScopeId, path: &ast::Path<'a>, ty: TypeId) -> Option<Partial> {
        let named = self.attempt(|this| {
            this.in_scope(scope, |this| {
                let qualifier = this.qualifier(path)?;
                Ok(this.find(qualifier, Space::Types, path.last.name.symbol))
            })
        });
        let component = |scalar| Some(TemplateArgument::Type(Types::scalar(scalar)));
        let number = |value: u32| Some(TemplateArgument::Value(value.into()));
        let template = match (named.ok()??, self.program[ty]) {
            (Entity::BuiltinTemplate(BuiltinTemplate::Vector), Type::Vector(scalar, size)) => {
                return Some([component(scalar), number(size)][..].into());
            }
            (Entity::BuiltinTemplate(BuiltinTemplate::Matrix), Type::Matrix(scalar, rows, columns)) => {
                return Some([component(scalar), number(rows.into()), number(columns.into())][..].into());
            }
            (Entity::BuiltinTemplate(BuiltinTemplate::Object(kind)), Type::Object(object)) if object.kind == kind => {
                let element = object.element.map(|element| Some(TemplateArgument::Type(element)));
                return Some(element.into_iter().chain([number(object.count), number(object.flags)]).collect());
            }
            (Entity::Template(template), _) => template,
            (Entity::Type { ty: current, .. }, _) if let Type::Struct(id) = self.program[current] => {
                self.records[id.index()].template?
            }
            _ => return None,
        };
        let alias = &self.templates[template];
        if let ast::Declaration::Typedef(ast::Variables { ty: pattern, declarators: [declarator], .. }) =
            alias.declaration
        {
            let mut inner = Deduction::new(alias.parameters, alias.scope, &[]);
            let deduce = |this: &mut Self| {
                this.deduce(&mut inner, pattern, declarator.dimensions, ty);
                Ok(())
            };
            return self.nested(limits::INSTANTIATION_COST, path.span(), deduce).ok().map(|()| inner.found);
        }
        let types = &self.program.types;
        std::iter::successors(Some(ty), |&ty| types.as_struct(ty)?.base).find_map(|ty| match types[ty] {
            Type::Struct(id) if self.records[id.index()].template == Some(template) => {
                Some(types[id].template_arguments.iter().copied().map(Some).collect())
            }
            _ => None,
        })
    }
}

//! Declarations that start with a type, and the names that they declare.

use dxil_spec::Rule;
use smallvec::SmallVec;

use super::paths::{Found, PathUse};
use super::scopes::{Entity, ScopeKind};
use super::{Parsed, Parser};
use crate::LanguageVersion;
use crate::ast::{Attribute, Declaration, Declarator, Name, Type, TypeKind};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    /// Reads variables, a function, or a struct or enum alone.
    pub(super) fn typed_declaration(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Option<Declaration<'a>>> {
        let specified = self.specified_type()?;
        let ty = specified.ty;
        if specified.entity == Entity::Effect {
            return self.effect_object(ty.span).map(|()| None);
        }
        if self.at(Kind::Semicolon) || !self.at(Kind::Typedef) && self.lacks_semicolon_after(&ty) {
            self.semicolon("the definition")?;
            return Ok(Some(Declaration::Variables(self.variables(attributes, ty, &[]))));
        }
        if self.scopes.kind() != ScopeKind::Record && self.eat(Kind::Typedef) {
            return self.aliases(attributes, specified).map(Some);
        }
        let (mut parts, mut declarators) = (Vec::new(), SmallVec::<[_; 1]>::new());
        let variables = |this: &Self, declarators: &[_]| {
            Declaration::Variables(this.variables(attributes, ty, this.keep_all(declarators)))
        };
        loop {
            let found = self.declared_path()?;
            if self.at(Kind::OpenParen) {
                let function = self.function(attributes, ty, found)?;
                let is_defined = function.body.is_some() || self.skipped_body.is_some();
                if is_defined && parts.is_empty() && declarators.is_empty() {
                    return Ok(Some(Declaration::Function(function)));
                }
                if is_defined {
                    self.skipped_body = None;
                    let text = "a function with a body cannot share its declaration";
                    return Err(self.error(Rule::HlslSyntax, function.path.span(), text));
                }
                parts.extend((!declarators.is_empty()).then(|| variables(self, &std::mem::take(&mut declarators))));
                parts.push(Declaration::Function(function));
            } else {
                declarators.push(self.variable(&found)?);
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.semicolon(if declarators.is_empty() { "the function's declaration" } else { "the declaration" })?;
        let last = (!declarators.is_empty()).then(|| variables(self, &declarators));
        Ok(match (&parts[..], last) {
            ([], _) => last,
            (&[only], None) => Some(only),
            _ => Some(Declaration::Several(self.keep_all(&[&parts, last.as_slice()].concat()))),
        })
    }

    /// Whether a struct or enum was just defined, and what follows is plainly the next declaration.
    fn lacks_semicolon_after(&mut self, ty: &Type<'a>) -> bool {
        matches!(ty.kind, TypeKind::Record(_) | TypeKind::Enum(_))
            && (!self.token.kind.is_name() && self.starts_line(self.position)
                || self.peek(1).is_word()
                || self.peek(1) == Kind::Less && self.is_type_at(self.position))
    }

    fn declared_path(&mut self) -> Parsed<Found<'a>> {
        let is_member = self.scopes.kind() == ScopeKind::Record;
        match (self.token.kind, self.peek(1), self.peek(2)) {
            (Kind::OpenParen, ..) if is_member => {
                Err(self.lacks("constructors", "write a static method that returns the struct"))
            }
            (Kind::OpenParen, Kind::Name, Kind::CloseParen) => self.parenthesized(|this| this.path(PathUse::Declared)),
            (Kind::Colon, ..) if is_member => {
                Ok(Found { path: self.no_name().into(), entity: Entity::Value, owner: None })
            }
            (Kind::Name, ..) if self.is_at_fundamental_type() => Err(self.expected_name()),
            _ => self.path(PathUse::Declared),
        }
    }

    /// Other types' names may be given to variables.
    fn is_at_fundamental_type(&mut self) -> bool {
        self.scopes.find(self.token.symbol, self.names) != Entity::Value
            && matches!(self.text(), "bool" | "int" | "float" | "double")
    }

    fn variable(&mut self, found: &Found<'a>) -> Parsed<Declarator<'a>> {
        let name = found.path.last.name;
        let mut declarator = self.declarator_after(name)?;
        if found.path.as_plain().is_some() {
            self.scopes.declare_value(name.symbol, self.names);
        } else {
            declarator.path = Some(self.keep(found.path));
        }
        if self.at(Kind::Colon) && self.scopes.kind() == ScopeKind::Record {
            self.require(LanguageVersion::V2021, "bit fields");
            self.advance();
            declarator.bits = Some(self.conditional()?);
        }
        if !self.effect_state()? && self.eat(Kind::Equal) {
            let outer = self.scopes.current;
            found.owner.into_iter().for_each(|owner| self.scopes.enter_member_of(Some(owner)));
            let initializer = self.initializer();
            self.scopes.current = outer;
            declarator.initializer = Some(initializer?);
        }
        Ok(declarator)
    }

    pub(super) fn bare_declarator(name: Name) -> Declarator<'a> {
        Declarator { name, path: None, dimensions: &[], annotations: &[], bits: None, initializer: None }
    }

    /// Reads the array sizes and annotations after a name.
    #[inline(always)]
    pub(super) fn declarator_after(&mut self, name: Name) -> Parsed<Declarator<'a>> {
        match self.token.kind {
            Kind::OpenBracket | Kind::Colon | Kind::Less => self.annotated_declarator(name),
            _ => Ok(Self::bare_declarator(name)),
        }
    }

    fn annotated_declarator(&mut self, name: Name) -> Parsed<Declarator<'a>> {
        self.foreign_attributes()?;
        let dimensions = self.dimensions()?;
        self.foreign_attributes()?;
        let annotations = self.annotations()?;
        self.effect_annotations()?;
        Ok(Declarator { dimensions, annotations, ..Self::bare_declarator(name) })
    }
}

//! Telling declarations apart, and those that start with a keyword of their own.

use super::paths::PathUse;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::types::Specified;
use super::{Parsed, Parser};
use crate::ast::{Attribute, Buffer, Declaration, Declarator, Namespace, StaticAssert, Type, Variables};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    /// Keeps only those before the first error, since the others might miss what that one declares.
    pub(super) fn declarations_until(&mut self, close: Kind) -> &'a [Declaration<'a>] {
        let mut declarations = Vec::new();
        while !self.at(close) && !self.at(Kind::End) {
            declarations.extend(self.declaration_or_recover().filter(|_| self.last_error.is_none()));
        }
        self.keep_all(&declarations)
    }

    pub(super) fn declaration_or_recover(&mut self) -> Option<Declaration<'a>> {
        let start = self.position;
        self.attributes().and_then(|attributes| self.declaration(attributes)).unwrap_or_else(|_| {
            self.recover(start);
            None
        })
    }

    /// Reads a declaration, which comes to nothing if it is empty or part of an effect.
    pub(super) fn declaration(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Option<Declaration<'a>>> {
        match self.token.kind {
            Kind::Semicolon => self.expect(Kind::Semicolon).map(|_| None),
            Kind::Technique => self.technique().map(|()| None),
            Kind::Template => self.nested(|this| this.template(attributes)),
            Kind::Cbuffer | Kind::Tbuffer | Kind::Namespace
                if matches!(self.scopes.kind(), ScopeKind::Block | ScopeKind::Record) =>
            {
                Err(self.lacks("constant buffers or namespaces within functions and structs", "move it out"))
            }
            Kind::Cbuffer | Kind::Tbuffer => self.nested(|this| this.buffer(attributes)).map(Some),
            Kind::Namespace => self.nested(Self::namespace).map(Some),
            Kind::Using if matches!(self.peek(2), Kind::Equal | Kind::OpenBracket) => self.alias(attributes).map(Some),
            Kind::Using => self.using().map(Some),
            Kind::StaticAssert => self.static_assert().map(Some),
            _ if self.is_at_typedef() && self.scopes.kind() == ScopeKind::Record => {
                Err(self.lacks("`typedef` in structs", "write `using Name = Type;`"))
            }
            _ if self.is_at_typedef() => self.typedef(attributes).map(Some),
            kind if kind.is_word() || matches!(kind, Kind::ColonColon | Kind::Tilde) => {
                self.typed_declaration(attributes)
            }
            _ => Err(self.expected("a declaration")),
        }
    }

    pub(super) fn in_scope<T>(&mut self, kind: ScopeKind, read: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(kind);
        self.in_given_scope(scope, read)
    }

    pub(super) fn in_given_scope<T>(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scopes.current, scope);
        let result = read(self);
        self.scopes.current = outer;
        result
    }

    fn braced_declarations(&mut self) -> Parsed<&'a [Declaration<'a>]> {
        self.braced(|this| Ok(this.declarations_until(Kind::CloseBrace)))
    }

    fn buffer(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Declaration<'a>> {
        let is_texture = self.advance().kind == Kind::Tbuffer;
        let (name, annotations) = (self.name()?, self.annotations()?);
        self.effect_annotations()?;
        let members = self.braced_declarations()?;
        Ok(Declaration::Buffer(self.keep(Buffer { is_texture, attributes, name, annotations, members })))
    }

    fn namespace(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        if self.at(Kind::OpenBrace) {
            return Err(self.lacks("unnamed namespaces", "name it, or declare its members `static`"));
        }
        let name = self.name()?;
        if self.at(Kind::Equal) {
            return Err(self.lacks("aliases of namespaces", "write `namespace a { using namespace b; }`"));
        }
        let scope = match self.scopes.declared_here(name.symbol) {
            Some(Entity::Namespace(scope)) => scope,
            _ => self.scopes.add(ScopeKind::Namespace),
        };
        self.scopes.declare(name.symbol, Entity::Namespace(scope));
        if self.at(Kind::ColonColon) {
            return Err(self.lacks("`::` in a namespace's definition", "write `namespace a { namespace b { … } }`"));
        }
        let members = self.in_given_scope(scope, Self::braced_declarations)?;
        Ok(Declaration::Namespace(self.keep(Namespace { name, members })))
    }

    fn using(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        let is_directive = self.eat(Kind::Namespace);
        self.eat(Kind::Typename);
        let found = self.path(PathUse::Value)?;
        let (name, path) = (found.path.last.name.symbol, self.keep(found.path));
        match found.entity.scope() {
            _ if !is_directive => self.scopes.declare(name, found.entity),
            Some(scope) => self.scopes.open(self.scopes.current, scope),
            None => {}
        }
        if is_directive && matches!(&self.names[name], "dx" | "std") {
            self.scopes.open_builtin_namespace(name);
        }
        self.semicolon("`using`")?;
        Ok(if is_directive { Declaration::UsingNamespace(path) } else { Declaration::Using(path) })
    }

    fn alias(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Declaration<'a>> {
        self.advance();
        let name = self.name()?;
        self.foreign_attributes()?;
        self.expect(Kind::Equal)?;
        let target = self.specified_type()?;
        let declarator = Declarator { dimensions: self.dimensions()?, ..Self::bare_declarator(name) };
        let entity = if self.scopes.is_in_template() { Entity::TypeTemplate } else { Entity::Type };
        self.scopes.declare(name.symbol, entity(target.entity.scope()));
        self.semicolon("the alias")?;
        Ok(Declaration::Typedef(self.variables(attributes, target.ty, self.keep_all(&[declarator]))))
    }

    fn is_at_typedef(&self) -> bool {
        (self.position..)
            .find(|&position| !self.is_modifier_at(position))
            .is_some_and(|it| self.kind_at(it) == Kind::Typedef)
    }

    fn typedef(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Declaration<'a>> {
        let before = self.modifiers()?;
        self.advance();
        let mut target = self.specified_type()?;
        target.ty.modifiers |= before;
        self.aliases(attributes, target)
    }

    /// Reads the names that a `typedef` gives a type.
    pub(super) fn aliases(
        &mut self,
        attributes: &'a [Attribute<'a>],
        target: Specified<'a>,
    ) -> Parsed<Declaration<'a>> {
        let declarators = match self.token.kind {
            Kind::Semicolon => &[],
            _ => self.separated(|this| {
                let name = this.name()?;
                let declarator = this.declarator_after(name)?;
                this.scopes.declare(name.symbol, Entity::Type(target.entity.scope()));
                Ok(declarator)
            })?,
        };
        self.semicolon("the `typedef`")?;
        Ok(Declaration::Typedef(self.variables(attributes, target.ty, declarators)))
    }

    pub(super) fn variables(
        &self,
        attributes: &'a [Attribute<'a>],
        ty: Type<'a>,
        declarators: &'a [Declarator<'a>],
    ) -> &'a Variables<'a> {
        self.keep(Variables { attributes, ty, declarators })
    }

    fn static_assert(&mut self) -> Parsed<Declaration<'a>> {
        self.advance();
        let assertion = self.parenthesized(|this| {
            let condition = this.conditional()?;
            let text = if this.eat(Kind::Comma) { Some(this.string()?) } else { None };
            Ok(StaticAssert { condition, text })
        })?;
        self.semicolon("the assertion")?;
        Ok(Declaration::StaticAssert(self.keep(assertion)))
    }
}

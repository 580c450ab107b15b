//! Structs, classes, interfaces and enums.

use dxil_base::Span;

use super::paths::{Found, PathUse};
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::{Parsed, Parser};
use crate::LanguageVersion;
use crate::ast::{Declaration, Enum, Enumerator, Record, RecordKind, Type, TypeKind};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    pub(super) fn record(&mut self) -> Parsed<(TypeKind<'a>, Entity)> {
        let keyword = self.advance();
        let kind = match keyword.kind {
            Kind::Struct => RecordKind::Struct,
            Kind::Class => RecordKind::Class,
            _ => RecordKind::Interface,
        };
        let attributes = self.attributes()?;
        let mut found = if matches!(self.token.kind, Kind::OpenBrace | Kind::Colon) {
            None
        } else {
            Some(self.path(PathUse::Type)?)
        };
        let mut record = Record {
            kind,
            attributes,
            path: found.as_ref().map(|it| it.path),
            bases: &[],
            members: None,
            span: self.since(keyword.span),
        };

        let is_defined = matches!(self.token.kind, Kind::OpenBrace | Kind::Colon);
        if let Some(found) = found.as_mut().filter(|_| !is_defined && !self.at(Kind::Semicolon)) {
            if let Some(name) = found.path.as_plain() {
                found.entity = self.scopes.find_container(name.symbol, self.names);
            }
            if found.entity.is_type() || found.path.as_plain().is_none() {
                return Ok((TypeKind::Named(self.keep(found.path)), found.entity));
            }
        }
        let scope = self.declare_record(found.as_ref());
        if is_defined {
            self.in_given_scope(scope, |this| this.record_body(&mut record))?;
        }
        Ok((TypeKind::Record(self.keep(record)), Entity::Type(Some(scope))))
    }

    /// Gives a record a new scope, which is also seen through any earlier declaration of its name.
    fn declare_record(&mut self, found: Option<&Found<'a>>) -> ScopeId {
        let scope = self.scopes.add(ScopeKind::Record);
        let Some(found) = found else { return scope };
        let earlier = match found.path.as_plain() {
            Some(name) => self.scopes.declared_here(name.symbol),
            None => Some(found.entity),
        };
        found.owner.into_iter().for_each(|owner| self.scopes.open(scope, owner));
        match earlier.and_then(Entity::scope) {
            Some(earlier) => self.scopes.open(earlier, scope),
            None => {
                let entity = if self.scopes.is_in_template() { Entity::TypeTemplate } else { Entity::Type };
                self.scopes.declare(found.path.last.name.symbol, entity(Some(scope)));
            }
        }
        scope
    }

    fn record_body(&mut self, record: &mut Record<'a>) -> Parsed<()> {
        if self.eat(Kind::Colon) {
            record.bases = self.separated(Self::base)?;
        }
        record.members = Some(self.braced(Self::members)?);
        Ok(())
    }

    fn base(&mut self) -> Parsed<Type<'a>> {
        if self.at(Kind::Reserved) {
            self.refuse_reserved();
            self.advance();
        }
        let (start, (kind, entity)) = (self.token.span, self.named_type()?);
        entity.scope().into_iter().for_each(|scope| self.scopes.open(self.scopes.current, scope));
        Ok(self.bare_type(start, kind))
    }

    /// The bodies of methods are parsed last, since they see the members that follow them.
    fn members(&mut self) -> Parsed<&'a [Declaration<'a>]> {
        let mut members = Vec::new();
        while !matches!(self.token.kind, Kind::CloseBrace | Kind::End) {
            if self.at(Kind::Reserved) && self.peek(1) == Kind::Colon {
                self.refuse_reserved();
                self.move_to(self.position + 2);
            } else if let Some(member) = self.declaration_or_recover() {
                members.push((member, self.skipped_body.take()));
            }
        }
        let complete = |(member, body)| if let Some(body) = body { self.with_body(member, body) } else { Ok(member) };
        let members = members.into_iter().map(complete).collect::<Parsed<Vec<_>>>()?;
        Ok(self.keep_all(&members))
    }

    pub(super) fn enumeration(&mut self) -> Parsed<(TypeKind<'a>, Entity)> {
        self.require(LanguageVersion::V2017, "enums");
        let start = self.advance().span;
        let scoped = self.eat(Kind::Class) || self.eat(Kind::Struct);
        let starts_body = |kind| matches!(kind, Kind::OpenBrace | Kind::Colon | Kind::Semicolon);
        if !starts_body(self.token.kind) && !starts_body(self.peek(1)) {
            return self.named_type();
        }
        let definition = self.enum_definition(start, scoped)?;
        Ok((TypeKind::Enum(self.keep(definition)), Entity::Type(None)))
    }

    fn enum_definition(&mut self, start: Span, scoped: bool) -> Parsed<Enum<'a>> {
        let name = if matches!(self.token.kind, Kind::OpenBrace | Kind::Colon) { None } else { Some(self.name()?) };
        let span = self.since(start);
        name.into_iter().for_each(|name| self.scopes.declare(name.symbol, Entity::Type(None)));
        let underlying = if self.eat(Kind::Colon) { Some(self.type_name()?) } else { None };
        let enumerators = match self.token.kind {
            Kind::Semicolon => None,
            _ if scoped => Some(self.in_scope(ScopeKind::Block, |this| this.braced(Self::enumerators))?),
            _ => Some(self.braced(Self::enumerators)?),
        };
        Ok(Enum { name, scoped, underlying, enumerators, span })
    }

    fn enumerators(&mut self) -> Parsed<&'a [Enumerator<'a>]> {
        let mut enumerators = Vec::new();
        while !self.at(Kind::CloseBrace) {
            let name = self.name()?;
            let value = if self.eat(Kind::Equal) { Some(self.conditional()?) } else { None };
            self.scopes.declare_value(name.symbol, self.names);
            enumerators.push(Enumerator { name, value });
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        Ok(self.keep_all(&enumerators))
    }
}

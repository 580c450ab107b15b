//! Names with their qualifiers and template arguments.

use dxil_spec::Rule;

use super::operators::{assignment_operator, binary_operator};
use super::scopes::{Entity, ScopeId, Scopes};
use super::{Parsed, Parser};
use crate::ast::{Name, Path, Segment};
use crate::lex::Kind;
use crate::{LanguageVersion, Symbol};

/// Where a path stands, which decides whether a `<` after a name starts arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathUse {
    Type,
    Value,
    /// After a dot.
    Member,
    /// As the name that is declared.
    Declared,
}

/// A path, and what the parser knows about it.
pub(super) struct Found<'a> {
    pub(super) path: Path<'a>,
    pub(super) entity: Entity,
    /// The scope that its qualifiers name.
    pub(super) owner: Option<ScopeId>,
}

impl<'a> Parser<'a, '_> {
    #[inline(always)]
    pub(super) fn path(&mut self, usage: PathUse) -> Parsed<Found<'a>> {
        if !self.at(Kind::Name) || matches!(self.peek(1), Kind::ColonColon | Kind::Less) {
            return self.longer_path(usage);
        }
        let name = self.advance_name();
        let entity = match usage {
            PathUse::Type | PathUse::Value => self.scopes.find(name.symbol, self.names),
            PathUse::Member | PathUse::Declared => Entity::Value,
        };
        Ok(Found { path: name.into(), entity, owner: None })
    }

    fn longer_path(&mut self, usage: PathUse) -> Parsed<Found<'a>> {
        let global = self.eat(Kind::ColonColon);
        let mut qualifier = global.then_some((Entity::Namespace(Scopes::GLOBAL), Symbol::EMPTY));
        let mut qualifiers = Vec::new();
        loop {
            let (last, entity) = self.segment(usage, qualifier)?;
            if matches!(entity, Entity::Numeric(_)) || !self.eat(Kind::ColonColon) {
                let path = Path { global, qualifiers: self.keep_all(&qualifiers), last };
                return Ok(Found { path, entity, owner: qualifier.and_then(|(owner, _)| owner.scope()) });
            }
            qualifiers.push(last);
            qualifier = Some((entity, last.name.symbol));
        }
    }

    fn segment(&mut self, usage: PathUse, qualifier: Option<(Entity, Symbol)>) -> Parsed<(Segment<'a>, Entity)> {
        let is_marked = (qualifier.is_some() || usage == PathUse::Member) && self.eat(Kind::Template);
        let (entity, name) = match self.token.kind {
            Kind::Operator => (Entity::Value, self.operator_name()?),
            _ => (self.entity_at(self.position, qualifier), self.name()?),
        };
        let has_arguments = self.at(Kind::Less)
            && match usage {
                _ if is_marked => true,
                PathUse::Type => !matches!(entity, Entity::Numeric(_)),
                PathUse::Member if qualifier.is_none() => self.is_at_member_arguments(name.symbol),
                PathUse::Declared => {
                    self.scopes.is_in_template()
                        && (entity.is_template() || self.scopes.is_member_template(name.symbol))
                }
                PathUse::Value | PathUse::Member => entity.is_template(),
            };
        let arguments = if has_arguments { Some(self.template_arguments()?) } else { None };
        Ok((Segment { name, arguments }, entity))
    }

    fn operator_name(&mut self) -> Parsed<Name> {
        self.require(LanguageVersion::V2021, "overloaded operators");
        let start = self.advance().span;
        let mark = match (self.token.kind, self.peek(1)) {
            (Kind::OpenParen, Kind::CloseParen) => "()",
            (Kind::OpenBracket, Kind::CloseBracket) => "[]",
            (kind, _) if binary_operator(kind).is_some() || matches!(kind, Kind::Bang | Kind::Tilde | Kind::Comma) => {
                kind.mark().unwrap_or_default()
            }
            (kind, _)
                if assignment_operator(kind).is_some()
                    || matches!(kind, Kind::PlusPlus | Kind::MinusMinus | Kind::Arrow) =>
            {
                let text = format!("`{}` cannot be overloaded in HLSL", self.text());
                let help = |it: &mut dxil_base::Message| _ = it.help("write a method with a name");
                return Err(self.error_with(Rule::HlslNotInLanguage, start.to(self.token.span), text, help));
            }
            (kind, _) if kind.is_word() => return Err(self.lacks("conversion operators", "write a method with a name")),
            _ => return Err(self.expected("an operator")),
        };
        self.move_to(self.position + if matches!(mark, "()" | "[]") { 2 } else { 1 });
        Ok(Name { symbol: self.names.intern(&format!("operator{mark}")), span: self.since(start) })
    }
}

//! Telling declarations, types and expressions apart, without moving.

use super::Parser;
use super::scopes::{Entity, Scopes};
use crate::Symbol;
use crate::lex::Kind;

/// How far the `>` of a list of template arguments is looked for, so that looking ahead takes linear time.
const MAX_ARGUMENT_TOKENS: usize = 1024;

impl Parser<'_, '_> {
    /// What the name at `position` means, after the `qualifier` that was found before it.
    #[inline(always)]
    pub(super) fn entity_at(&mut self, position: usize, qualifier: Option<(Entity, Symbol)>) -> Entity {
        let name = self.token_at(position).symbol;
        match qualifier {
            Some((owner, qualifier)) => self.scopes.find_member(owner, qualifier, name, self.names),
            None if self.kind_at(position + 1) == Kind::ColonColon => self.scopes.find_container(name, self.names),
            None => self.scopes.find(name, self.names),
        }
    }

    /// What the path at `position` names, and where it ends.
    fn scan_path(&mut self, mut position: usize) -> Option<(Entity, usize)> {
        let mut qualifier = None;
        if self.kind_at(position) == Kind::ColonColon {
            (qualifier, position) = (Some((Entity::Namespace(Scopes::GLOBAL), Symbol::EMPTY)), position + 1);
        }
        loop {
            let is_marked = qualifier.is_some() && self.kind_at(position) == Kind::Template;
            position += usize::from(is_marked);
            let name = Some(self.token_at(position)).filter(|token| token.kind.is_name())?;
            let entity = self.entity_at(position, qualifier);
            position += 1;
            if self.kind_at(position) == Kind::Less && (is_marked || entity.is_template()) {
                position = self.scan_arguments(position).unwrap_or(position);
            }
            if self.kind_at(position) != Kind::ColonColon || matches!(entity, Entity::Numeric(_)) {
                return Some((entity, position));
            }
            (qualifier, position) = (Some((entity, name.symbol)), position + 1);
        }
    }

    /// The position after the `>` that would close the `<` at `start`.
    fn scan_arguments(&mut self, start: usize) -> Option<usize> {
        let (mut angles, mut brackets) = (1_usize, 0_usize);
        for position in start + 1..start + MAX_ARGUMENT_TOKENS {
            match self.kind_at(position) {
                Kind::End | Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace => return None,
                Kind::OpenParen | Kind::OpenBracket => brackets += 1,
                Kind::CloseParen | Kind::CloseBracket => brackets = brackets.checked_sub(1)?,
                _ if brackets > 0 => {}
                Kind::Less => angles += usize::from(self.might_be_template(position - 1)),
                Kind::Greater => angles -= 1,
                // Its second half closes a list that is already being parsed.
                Kind::ShiftRight if angles == 1 && self.open_angles > 0 => return Some(position),
                Kind::ShiftRight if angles > 1 => angles -= 2,
                _ => {}
            }
            if angles == 0 {
                return Some(position + 1);
            }
        }
        None
    }

    /// The position after the `)` that closes the `(` at `start`.
    fn after_parentheses(&self, start: usize) -> usize {
        let mut depth = 0_isize;
        let close = (start..start + MAX_ARGUMENT_TOKENS).find(|&position| {
            let kind = self.kind_at(position);
            depth += isize::from(kind == Kind::OpenParen) - isize::from(kind == Kind::CloseParen);
            depth <= 0
        });
        close.unwrap_or(start) + 1
    }

    fn might_be_template(&mut self, position: usize) -> bool {
        let is_qualified = matches!(self.kind_at(position - 1), Kind::ColonColon | Kind::Template);
        self.kind_at(position).is_name() && (is_qualified || self.entity_at(position, None).is_template())
    }

    /// Whether the token at `position` is a keyword of a declaration, which `sample` is only before a word.
    pub(super) fn is_modifier_at(&self, position: usize) -> bool {
        let kind = self.kind_at(position);
        kind.is_modifier() && (!kind.is_contextual() || self.kind_at(position + 1).is_word())
    }

    /// Whether a type stands at `position`, and not an expression that starts by constructing one.
    pub(super) fn is_type_at(&mut self, position: usize) -> bool {
        match self.kind_at(position) {
            Kind::Void => self.kind_at(position + 1) != Kind::OpenParen,
            Kind::Auto | Kind::Struct | Kind::Class | Kind::Enum => true,
            Kind::Decltype => self.kind_at(self.after_parentheses(position + 1)) != Kind::OpenParen,
            Kind::Typename | Kind::Unsigned => {
                self.scan_path(position + 1).is_none_or(|(_, end)| self.kind_at(end) != Kind::OpenParen)
            }
            _ if self.is_modifier_at(position) => true,
            _ => self.scan_path(position).is_some_and(|(it, end)| it.is_type() && self.kind_at(end) != Kind::OpenParen),
        }
    }

    /// Whether the parenthesis at hand starts a cast. In `(a) b`, `a` can only be meant as a type, known or not.
    pub(super) fn is_at_cast(&mut self) -> bool {
        self.is_type_at(self.position + 1)
            || self.scan_path(self.position + 1).is_some_and(|(_, end)| {
                self.kind_at(end) == Kind::CloseParen
                    && (self.kind_at(end + 1).is_name() || self.kind_at(end + 1) == Kind::Number)
            })
    }

    /// Whether the statement at hand is a declaration. In `a b`, `a` can only be meant as a type, known or not.
    pub(super) fn is_at_declaration(&mut self) -> bool {
        match self.token.kind {
            Kind::Typedef | Kind::Using | Kind::StaticAssert | Kind::Interface | Kind::Template => true,
            Kind::Namespace | Kind::Cbuffer | Kind::Tbuffer => true,
            Kind::Name | Kind::ColonColon => self.scan_path(self.position).is_some_and(|(entity, end)| {
                let next = [0, 1, 2, 3].map(|distance| self.kind_at(end + distance));
                match next {
                    [Kind::OpenParen, Kind::Name, Kind::CloseParen, Kind::Equal | Kind::Semicolon] => entity.is_type(),
                    [Kind::OpenParen | Kind::Dot, ..] => false,
                    [Kind::Name, ..] if entity == Entity::Value && self.starts_line(end) => {
                        matches!(next[1], Kind::Semicolon | Kind::Equal)
                    }
                    [kind, ..] => entity.is_type() || kind.is_name() || kind == Kind::Const,
                }
            }),
            _ => self.is_type_at(self.position),
        }
    }

    pub(super) fn starts_line(&self, position: usize) -> bool {
        self.token_at(position).flags.contains(crate::lex::Flags::STARTS_LINE)
    }

    /// Whether the `<` after the member `name` starts template arguments. The object's type is not known here.
    pub(super) fn is_at_member_arguments(&mut self, name: Symbol) -> bool {
        self.is_type_at(self.position + 1)
            || self.scopes.is_member_template(name)
                && self.scan_arguments(self.position).is_some_and(|end| self.kind_at(end) == Kind::OpenParen)
    }
}

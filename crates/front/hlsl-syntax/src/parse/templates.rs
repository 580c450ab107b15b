//! The parameters and arguments of templates.

use dxil_spec::Rule;

use super::scopes::{Entity, ScopeKind};
use super::{Parsed, Parser};
use crate::LanguageVersion;
use crate::ast::{Attribute, Declaration, Template, TemplateArgument, TemplateParameter, TemplateParameterKind};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    /// The attributes before `template` belong to what it declares.
    pub(super) fn template(&mut self, attributes: &'a [Attribute<'a>]) -> Parsed<Option<Declaration<'a>>> {
        self.require(LanguageVersion::V2021, "templates");
        let start = self.advance().span;
        self.in_scope(ScopeKind::TemplateParameters, |this| {
            let parameters = if this.at(Kind::Less) { Some(this.template_parameters()?) } else { None };
            let span = this.since(start);
            let attributes = this.more_attributes(attributes)?;
            let declaration = this.declaration(attributes)?;
            Ok(declaration
                .map(|declaration| Declaration::Template(this.keep(Template { parameters, declaration, span }))))
        })
    }

    fn template_parameters(&mut self) -> Parsed<&'a [TemplateParameter<'a>]> {
        self.angled(Self::template_parameter)
    }

    fn template_parameter(&mut self) -> Parsed<TemplateParameter<'a>> {
        let names_type = self.peek(2) != Kind::ColonColon && self.peek(2) != Kind::Less;
        let (kind, entity) = match self.token.kind {
            Kind::Typename | Kind::Class if names_type => {
                self.advance();
                (TemplateParameterKind::Type, Entity::Type(None))
            }
            Kind::Template if self.peek(1) == Kind::Less => {
                self.advance();
                let parameters = self.in_scope(ScopeKind::TemplateParameters, Self::template_parameters)?;
                if !self.eat(Kind::Class) && !self.eat(Kind::Typename) {
                    return Err(self.expected("`class`"));
                }
                (TemplateParameterKind::Template(parameters), Entity::TypeTemplate(None))
            }
            _ => (TemplateParameterKind::Value(self.type_name()?), Entity::Value),
        };
        let is_unnamed = matches!(self.token.kind, Kind::Comma | Kind::Greater | Kind::Equal);
        let name = if is_unnamed { self.no_name() } else { self.name()? };
        let default = if self.eat(Kind::Equal) { Some(self.template_argument()?) } else { None };
        self.scopes.declare_in(self.scopes.current, name.symbol, entity);
        Ok(TemplateParameter { name, kind, default })
    }

    pub(super) fn template_arguments(&mut self) -> Parsed<&'a [TemplateArgument<'a>]> {
        self.angled(Self::template_argument)
    }

    fn template_argument(&mut self) -> Parsed<TemplateArgument<'a>> {
        if self.is_type_at(self.position) {
            return self.type_name().map(TemplateArgument::Type);
        }
        self.conditional().map(TemplateArgument::Value)
    }

    /// Reads a list from the `<` at hand to its `>`.
    fn angled<T: Copy>(&mut self, read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let open = self.advance();
        self.open_angles += 1;
        let items = if self.is_at_closing_angle() { Ok(&[][..]) } else { self.nested(|this| this.separated(read)) };
        self.open_angles -= 1;
        let items = items?;
        let rest = match self.token.kind {
            Kind::Greater => {
                self.advance();
                return Ok(items);
            }
            Kind::ShiftRight => Kind::Greater,
            Kind::GreaterEqual => Kind::Equal,
            _ => return Err(self.expected_closing(open, Kind::Greater)),
        };
        // This comes first, since one error too many moves on to the end.
        let whole = std::mem::replace(&mut self.token.kind, rest);
        self.tokens[self.position].kind = rest;
        if self.language.version < LanguageVersion::V202x {
            let text = format!(
                "before HLSL 202x, `{}` is one operator and closes no template",
                whole.mark().unwrap_or_default()
            );
            self.error_with(Rule::HlslNewerSyntax, self.token.span, text, |it| {
                _ = it.help("put a space after the first `>`")
            });
        }
        Ok(items)
    }

    /// Whether the token at hand ends a list in `<>`, and so is no operator.
    pub(super) fn is_at_closing_angle(&self) -> bool {
        match self.token.kind {
            Kind::Greater => self.open_angles > 0,
            Kind::ShiftRight if self.language.version >= LanguageVersion::V202x => self.open_angles > 0,
            Kind::ShiftRight => self.open_angles > 1 && self.peek(1) != Kind::Number,
            _ => false,
        }
    }
}

//! The smallest expressions: literals, names, constructors and parentheses.

use dxil_spec::Rule;

use super::paths::PathUse;
use super::scopes::Entity;
use super::{Parsed, Parser, Reported};
use crate::LanguageVersion;
use crate::ast::{Expr, ExprKind, RealSuffix, Type, TypeKind};
use crate::lex::{Kind, Number, Token, character, number, unescape};

impl<'a> Parser<'a, '_> {
    #[inline(always)]
    pub(super) fn operand(&mut self) -> Parsed<&'a Expr<'a>> {
        let Token { kind, symbol, span, .. } = self.token;
        let is_plain = kind.is_name() && self.peek(1) != Kind::ColonColon;
        if is_plain && self.scopes.find(symbol, self.names) == Entity::Value {
            self.advance();
            return Ok(self.ended(span, ExprKind::Name(symbol)));
        }
        self.other_operand().map(|kind| self.ended(span, kind))
    }

    fn other_operand(&mut self) -> Parsed<ExprKind<'a>> {
        match self.token.kind {
            Kind::OpenParen => self.enclosed(Kind::CloseParen, Self::expression).map(ExprKind::Parenthesized),
            Kind::Number | Kind::Character => Ok(self.literal()),
            Kind::String => self.string().map(ExprKind::String),
            Kind::True | Kind::False if self.peek(1) != Kind::Dot => {
                Ok(ExprKind::Bool(self.advance().kind == Kind::True))
            }
            Kind::This => self.expect(Kind::This).map(|_| ExprKind::This),
            Kind::Typename | Kind::Unsigned | Kind::Decltype | Kind::Void => {
                self.specified_type().and_then(|specified| self.construct(specified.ty))
            }
            kind if kind.is_name() || matches!(kind, Kind::ColonColon | Kind::Operator) => self.named(),
            _ => Err(self.refuse_operand()),
        }
    }

    #[cold]
    fn refuse_operand(&mut self) -> Reported {
        match self.token.kind {
            Kind::Star | Kind::And if self.peek(1).is_word() => self.lacks("pointers", "use the variable itself"),
            Kind::OpenBracket => self.lacks("lambdas", "write a function, or a struct with `operator()`"),
            Kind::OpenBrace => {
                self.lacks("lists in braces but after a declaration's `=`", "declare a variable with the list")
            }
            Kind::True | Kind::False => self.lacks("swizzles of `true` and `false`", "put the word in parentheses"),
            _ => self.expected("an expression"),
        }
    }

    fn named(&mut self) -> Parsed<ExprKind<'a>> {
        let (first, start, found) = (self.position, self.token.span, self.path(PathUse::Value)?);
        let kind = match (found.entity, found.path.as_plain()) {
            (Entity::Numeric(numeric), _) => TypeKind::Numeric(numeric),
            (entity, _) if entity.is_type() => TypeKind::Named(self.keep(found.path)),
            (_, Some(name)) => return Ok(ExprKind::Name(name.symbol)),
            (_, None) => return Ok(ExprKind::Path(self.keep(found.path))),
        };
        self.refuse_unknown_template(first)?;
        self.construct(self.bare_type(start, kind))
    }

    /// A type that ends here and began at `first`, just after `name <`, was meant as a template's argument.
    fn refuse_unknown_template(&mut self, first: usize) -> Parsed<()> {
        let name = self.token_at(first.saturating_sub(2));
        let ends_argument = matches!(self.token.kind, Kind::Greater | Kind::ShiftRight | Kind::Comma);
        if !ends_argument || !name.kind.is_name() || self.kind_at(first.saturating_sub(1)) != Kind::Less {
            return Ok(());
        }
        let text = format!("cannot find a template named `{}` here", &self.names[name.symbol]);
        Err(self.error_with(Rule::HlslUnknownName, name.span, text, |message| {
            message.help(
                "declare or include it first; where it depends on a template's parameter, write `template` before it",
            );
        }))
    }

    fn construct(&mut self, ty: Type<'a>) -> Parsed<ExprKind<'a>> {
        if !self.at(Kind::OpenParen) {
            return Err(self.error_with(Rule::HlslSyntax, ty.span, "expected a value, found a type", |message| {
                message.help("to make a value of it, give the components in parentheses, or cast: `(T)0`");
            }));
        }
        Ok(ExprKind::Construct { ty: self.keep(ty), arguments: self.arguments()? })
    }

    fn literal(&mut self) -> ExprKind<'a> {
        let value = match self.token.kind {
            Kind::Character => character(self.text()).map(ExprKind::Character),
            _ => number(self.text()).and_then(|number| self.number(number)),
        };
        let span = self.advance().span;
        value.unwrap_or_else(|text| {
            self.error(Rule::HlslToken, span, text);
            ExprKind::Error
        })
    }

    fn number(&mut self, number: Number) -> Result<ExprKind<'a>, String> {
        match number {
            Number::Integer { value, suffix, decimal } => Ok(ExprKind::Integer { value, suffix, decimal }),
            Number::Real { suffix: RealSuffix::Half, sized: true, .. } if !self.language.native_16_bit => {
                Err("the suffix `f16` needs `-enable-16bit-types`".to_owned())
            }
            Number::Real { value, suffix, sized } => {
                if sized && self.language.version < LanguageVersion::V202x {
                    self.messages.report(
                        Rule::WarnHlsl202xExtensions,
                        self.token.span,
                        "a suffix with a width belongs to HLSL 202x",
                    );
                }
                Ok(ExprKind::Real { value, suffix })
            }
        }
    }

    /// Reads adjacent strings as one.
    pub(super) fn string(&mut self) -> Parsed<&'a str> {
        if !self.at(Kind::String) {
            return Err(self.expected("a string"));
        }
        let mut text = String::new();
        while self.at(Kind::String) {
            text += &unescape(self.text());
            self.advance();
        }
        Ok(self.arena.alloc_str(&text))
    }
}

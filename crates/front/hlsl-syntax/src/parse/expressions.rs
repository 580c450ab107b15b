//! Operators, from the comma down to calls and subscripts.

use dxil_base::Span;

use super::operators::{Precedence, assignment_operator, binary_operator, prefix_operator};
use super::paths::PathUse;
use super::{Parsed, Parser};
use crate::ast::{Expr, ExprKind, UnaryOp};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    /// The expression that started at `start` and has just ended.
    #[inline]
    pub(super) fn ended(&self, start: Span, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.keep(Expr { kind, span: self.since(start) })
    }

    #[inline]
    pub(super) fn expression(&mut self) -> Parsed<&'a Expr<'a>> {
        let mut left = self.assignment()?;
        while self.eat(Kind::Comma) {
            let right = self.assignment()?;
            left = self.ended(left.span, ExprKind::Comma(left, right));
        }
        Ok(left)
    }

    /// An expression, or a list in braces.
    pub(super) fn initializer(&mut self) -> Parsed<&'a Expr<'a>> {
        if !self.at(Kind::OpenBrace) {
            return self.assignment();
        }
        let start = self.token.span;
        let items = self.nested(|this| this.list(Kind::CloseBrace, Self::initializer))?;
        Ok(self.ended(start, ExprKind::List(items)))
    }

    pub(super) fn arguments(&mut self) -> Parsed<&'a [&'a Expr<'a>]> {
        self.list(Kind::CloseParen, Self::assignment)
    }

    /// Reads the items from the bracket at hand to `close`. Only in braces may a comma follow the last.
    fn list(&mut self, close: Kind, item: impl Fn(&mut Self) -> Parsed<&'a Expr<'a>>) -> Parsed<&'a [&'a Expr<'a>]> {
        let first = self.expressions.len();
        let outcome = self.enclosed(close, |this| {
            let mut has_more = !this.at(close);
            while has_more {
                let item = item(this)?;
                this.expressions.push(item);
                has_more = this.eat(Kind::Comma) && !(close == Kind::CloseBrace && this.at(close));
            }
            Ok(())
        });
        let items = self.keep_all(&self.expressions[first..]);
        self.expressions.truncate(first);
        outcome.map(|()| items)
    }

    fn assignment(&mut self) -> Parsed<&'a Expr<'a>> {
        let target = self.conditional()?;
        let Some(operator) = assignment_operator(self.token.kind) else { return Ok(target) };
        self.advance();
        let value = self.nested(Self::assignment)?;
        Ok(self.ended(target.span, ExprKind::Assign(operator, target, value)))
    }

    #[inline(always)]
    pub(super) fn conditional(&mut self) -> Parsed<&'a Expr<'a>> {
        let condition = self.binary(Precedence::LOWEST)?;
        if self.at(Kind::Question) { self.nested(|this| this.choices(condition)) } else { Ok(condition) }
    }

    fn choices(&mut self, condition: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        self.advance();
        let then = self.expression()?;
        self.expect(Kind::Colon)?;
        let otherwise = self.assignment()?;
        Ok(self.ended(condition.span, ExprKind::Conditional { condition, then, otherwise }))
    }

    /// Reads the operators that bind more tightly than `above`.
    #[inline(always)]
    fn binary(&mut self, above: Precedence) -> Parsed<&'a Expr<'a>> {
        let left = self.unary()?;
        if binary_operator(self.token.kind).is_some() { self.operators_after(left, above) } else { Ok(left) }
    }

    fn operators_after(&mut self, mut left: &'a Expr<'a>, above: Precedence) -> Parsed<&'a Expr<'a>> {
        while let Some((operator, precedence)) = binary_operator(self.token.kind)
            && precedence > above
            && !self.is_at_closing_angle()
        {
            self.advance();
            let right = self.nested(|this| this.binary(precedence))?;
            left = self.ended(left.span, ExprKind::Binary(operator, left, right));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<&'a Expr<'a>> {
        let first = self.token.kind;
        self.nested(|this| match first {
            Kind::OpenParen if this.is_at_cast() => this.cast(),
            Kind::SizeOf => this.size_of(),
            kind => match prefix_operator(kind) {
                Some(operator) => this.prefixed(operator),
                None => this.postfixed(),
            },
        })
    }

    fn prefixed(&mut self, operator: UnaryOp) -> Parsed<&'a Expr<'a>> {
        let (start, operand) = (self.advance().span, self.unary()?);
        Ok(self.ended(start, ExprKind::Unary(operator, operand)))
    }

    fn cast(&mut self) -> Parsed<&'a Expr<'a>> {
        let (start, ty, value) = (self.token.span, self.parenthesized(Self::type_name)?, self.unary()?);
        Ok(self.ended(start, ExprKind::Cast { ty, value }))
    }

    fn size_of(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.advance().span;
        let kind = if self.at(Kind::OpenParen) && self.is_type_at(self.position + 1) {
            ExprKind::SizeOfType(self.parenthesized(Self::type_name)?)
        } else {
            ExprKind::SizeOfValue(self.unary()?)
        };
        Ok(self.ended(start, kind))
    }

    fn postfixed(&mut self) -> Parsed<&'a Expr<'a>> {
        let mut base = self.operand()?;
        while let Kind::Dot | Kind::OpenParen | Kind::OpenBracket | Kind::PlusPlus | Kind::MinusMinus | Kind::Arrow =
            self.token.kind
        {
            base = self.postfix(base)?;
            self.deepen()?;
        }
        Ok(base)
    }

    fn postfix(&mut self, base: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let kind = match self.token.kind {
            Kind::OpenParen => ExprKind::Call { callee: base, arguments: self.arguments()? },
            Kind::OpenBracket => ExprKind::Index { base, index: self.enclosed(Kind::CloseBracket, Self::expression)? },
            Kind::Arrow => return Err(self.lacks("pointers, and so no `->`", "write `.`")),
            _ => match self.advance().kind {
                Kind::PlusPlus => ExprKind::Unary(UnaryOp::PostIncrement, base),
                Kind::MinusMinus => ExprKind::Unary(UnaryOp::PostDecrement, base),
                _ => ExprKind::Member { base, member: self.path(PathUse::Member).map(|found| self.keep(found.path))? },
            },
        };
        Ok(self.ended(base.span, kind))
    }
}

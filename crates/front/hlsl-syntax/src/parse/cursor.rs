//! Moving through the tokens.

use dxil_base::Span;
use dxil_spec::Rule;
use smallvec::SmallVec;

use super::{Parsed, Parser, Reported};
use crate::ast::Name;
use crate::lex::{Kind, Token};
use crate::limits::MAX_NESTING;

impl<'a> Parser<'a, '_> {
    #[inline]
    pub(super) fn token_at(&self, position: usize) -> Token {
        self.tokens[position.min(self.tokens.len() - 1)]
    }

    #[inline]
    pub(super) fn kind_at(&self, position: usize) -> Kind {
        self.tokens.get(position).map_or(Kind::End, |token| token.kind)
    }

    /// The kind of the token `distance` after the current one.
    #[inline]
    pub(super) fn peek(&self, distance: usize) -> Kind {
        self.kind_at(self.position + distance)
    }

    #[inline]
    pub(super) fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    pub(super) fn move_to(&mut self, position: usize) {
        self.position = position.min(self.tokens.len() - 1);
        (self.previous, self.token) = (self.tokens[self.position.saturating_sub(1)].span, self.tokens[self.position]);
    }

    #[inline]
    pub(super) fn advance(&mut self) -> Token {
        let token = self.token;
        if let Some(&next) = self.tokens.get(self.position + 1) {
            (self.position, self.previous, self.token) = (self.position + 1, token.span, next);
        }
        token
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Reads a mark.
    #[inline]
    pub(super) fn expect(&mut self, mark: Kind) -> Parsed<Token> {
        if self.at(mark) { Ok(self.advance()) } else { Err(self.expected_mark(mark)) }
    }

    #[inline]
    pub(super) fn name(&mut self) -> Parsed<Name> {
        if self.token.kind.is_name() { Ok(self.advance_name()) } else { Err(self.expected_name()) }
    }

    #[inline]
    pub(super) fn advance_name(&mut self) -> Name {
        let token = self.advance();
        Name { symbol: token.symbol, span: token.span }
    }

    /// The name of what has none.
    pub(super) fn no_name(&self) -> Name {
        Name { symbol: crate::Symbol::EMPTY, span: self.previous }
    }

    pub(super) fn text(&self) -> &str {
        self.token.text(self.names)
    }

    /// From `start` to the last token that was read.
    #[inline]
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    #[inline]
    pub(super) fn keep<T>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    #[inline]
    pub(super) fn keep_all<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        if nodes.is_empty() { &[] } else { self.arena.alloc_slice_copy(nodes) }
    }

    /// Reads something one level deeper.
    #[inline]
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = read(self);
        self.depth = depth;
        result
    }

    /// Counts a level until the enclosing [`Self::nested`] ends.
    #[inline]
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(self.refuse_depth()) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn refuse_depth(&mut self) -> Reported {
        self.error(Rule::CompilerLimit, self.token.span, format_args!("the code nests over {MAX_NESTING} deep here"));
        self.stop()
    }

    /// Reads what stands between the bracket at hand and `close`. Within them, `>` is an operator again.
    #[inline]
    pub(super) fn enclosed<T>(&mut self, close: Kind, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (open, angles) = (self.advance(), std::mem::take(&mut self.open_angles));
        let result = read(self);
        self.open_angles = angles;
        let inside = result?;
        if self.eat(close) { Ok(inside) } else { Err(self.expected_closing(open, close)) }
    }

    pub(super) fn parenthesized<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.at(Kind::OpenParen) {
            self.enclosed(Kind::CloseParen, read)
        } else {
            Err(self.expected_mark(Kind::OpenParen))
        }
    }

    pub(super) fn braced<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.at(Kind::OpenBrace) {
            self.enclosed(Kind::CloseBrace, read)
        } else {
            Err(self.expected_mark(Kind::OpenBrace))
        }
    }

    /// Reads one or more items with commas between them.
    pub(super) fn separated<T: Copy>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let first = read(self)?;
        if !self.at(Kind::Comma) {
            return Ok(std::slice::from_ref(self.keep(first)));
        }
        let mut items = SmallVec::<[T; 4]>::new();
        items.push(first);
        while self.eat(Kind::Comma) {
            items.push(read(self)?);
        }
        Ok(self.keep_all(&items))
    }

    /// Passes over the bracket at hand and all up to its partner.
    pub(super) fn skip_enclosed(&mut self, close: Kind) -> Parsed<()> {
        let (open, mut depth) = (self.token, 0_usize);
        let length = self.tokens[self.position..].iter().position(|token| {
            depth = depth + usize::from(token.kind == open.kind) - usize::from(token.kind == close);
            depth == 0
        });
        self.move_to(length.map_or(usize::MAX, |length| self.position + length + 1));
        length.map(drop).ok_or_else(|| self.expected_closing(open, close))
    }
}

//! Statements.

use dxil_base::Span;
use dxil_spec::Rule;

use super::scopes::ScopeKind;
use super::{Parsed, Parser};
use crate::LanguageVersion;
use crate::ast::{Attribute, BinaryOp, Block, Condition, Declarator, Expr, ExprKind, Stmt, StmtKind};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    /// Reads a block in the current scope.
    pub(super) fn block(&mut self) -> Parsed<Block<'a>> {
        let first = self.statements.len();
        let outcome = self.braced(|this| {
            while !matches!(this.token.kind, Kind::CloseBrace | Kind::End) {
                let start = this.position;
                match this.statement() {
                    Ok(statement) => this.statements.push(statement),
                    Err(_) => this.recover(start),
                }
            }
            Ok(())
        });
        let statements = self.keep_all(&self.statements[first..]);
        self.statements.truncate(first);
        outcome.map(|()| Block { statements, close: self.previous })
    }

    fn statement(&mut self) -> Parsed<Stmt<'a>> {
        let (mut attributes, span) = (self.attributes()?, self.token.span);
        let kind = self.nested(|this| this.statement_kind(&mut attributes))?;
        Ok(Stmt { kind, attributes, span })
    }

    fn statement_kind(&mut self, attributes: &mut &'a [Attribute<'a>]) -> Parsed<StmtKind<'a>> {
        match self.token.kind {
            Kind::OpenBrace => self.in_scope(ScopeKind::Block, Self::block).map(StmtKind::Block),
            Kind::If => self.in_scope(ScopeKind::Block, Self::branches),
            Kind::While | Kind::Switch => self.in_scope(ScopeKind::Block, Self::while_or_switch),
            Kind::Do => self.do_while(),
            Kind::For if self.language.version < LanguageVersion::V2021 => self.for_loop(),
            Kind::For => self.in_scope(ScopeKind::Block, Self::for_loop),
            Kind::Case | Kind::Default => self.label(),
            Kind::Break | Kind::Continue | Kind::Discard | Kind::Return => self.jump(),
            Kind::Else => {
                Err(self.error_with(Rule::HlslSyntax, self.token.span, "this `else` follows no `if`", |it| {
                    it.help("look for a stray `;`, or for several statements that need braces, after the `if`");
                }))
            }
            Kind::Name if self.peek(1) == Kind::Colon => Err(self.lacks("labels", "remove it")),
            _ => self.simple_statement(attributes),
        }
    }

    /// A declaration, which takes the attributes, or an expression, or nothing.
    fn simple_statement(&mut self, attributes: &mut &'a [Attribute<'a>]) -> Parsed<StmtKind<'a>> {
        if self.eat(Kind::Semicolon) {
            return Ok(StmtKind::Empty);
        }
        if self.is_at_declaration() {
            return Ok(self.declaration(std::mem::take(attributes))?.map_or(StmtKind::Empty, StmtKind::Declaration));
        }
        let expression = self.expression()?;
        self.semicolon("the expression")?;
        Ok(StmtKind::Expr(expression))
    }

    /// The body of a branch or loop. Labels at its start make a block with what they label.
    fn inner_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let is_label = |statement: &Stmt<'a>| matches!(statement.kind, StmtKind::Case(_) | StmtKind::Default);
        let first = self.in_scope(ScopeKind::Block, Self::statement)?;
        if !is_label(&first) {
            return Ok(self.keep(first));
        }
        let mut statements = vec![first];
        while statements.last().is_some_and(is_label) {
            statements.push(self.in_scope(ScopeKind::Block, Self::statement)?);
        }
        let block = Block { statements: self.keep_all(&statements), close: self.previous };
        Ok(self.keep(Stmt { kind: StmtKind::Block(block), attributes: &[], span: first.span }))
    }

    /// Reads `if` with every `else if` after it, which do not count as nesting.
    fn branches(&mut self) -> Parsed<StmtKind<'a>> {
        let (mut outer, mut attributes) = (Vec::new(), &[][..]);
        let mut statement = loop {
            let span = self.advance().span;
            let condition = self.parenthesized(Self::condition)?;
            self.warn_of_empty_body();
            let then = self.inner_statement()?;
            let mut otherwise = None;
            if self.eat(Kind::Else) {
                let next_attributes = self.attributes()?;
                if self.at(Kind::If) {
                    outer.push((condition, then, std::mem::replace(&mut attributes, next_attributes), span));
                    continue;
                }
                let last = self.inner_statement()?;
                let is_marked = !next_attributes.is_empty();
                otherwise =
                    Some(if is_marked { self.keep(Stmt { attributes: next_attributes, ..*last }) } else { last });
            }
            break Stmt { kind: StmtKind::If { condition, then, otherwise }, attributes, span };
        };
        for (condition, then, attributes, span) in outer.into_iter().rev() {
            statement = Stmt {
                kind: StmtKind::If { condition, then, otherwise: Some(self.keep(statement)) },
                attributes,
                span,
            };
        }
        Ok(statement.kind)
    }

    /// A macro that expands to nothing leaves a gap before the semicolon, and is no mistake.
    fn warn_of_empty_body(&mut self) {
        let is_adjacent = self.token.span.start.wrapping_sub(self.previous.end) <= 1;
        if self.at(Kind::Semicolon) && is_adjacent && !self.starts_line(self.position) && self.peek(1) != Kind::Else {
            self.messages.report(Rule::WarnEmptyBody, self.token.span, "this `;` is the whole body of the `if`");
        }
    }

    /// The parentheses of a macro lie apart from the text around them or within them, and are no mistake.
    fn warn_of_wrapped_equality(&mut self, open: Span, condition: &Expr<'a>) {
        let follows = |first: u32, second: Span| second.start.wrapping_sub(first) <= 1;
        if let ExprKind::Parenthesized(&Expr { kind: ExprKind::Binary(BinaryOp::Equal, left, _), span }) =
            condition.kind
            && matches!(left.kind, ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. })
            && follows(open.end, condition.span)
            && follows(condition.span.start + 1, span)
        {
            let message =
                self.messages.report(Rule::WarnParenthesesEquality, span, "this comparison has parentheses of its own");
            message.help("remove them to compare, or write `=` to assign");
        }
    }

    fn condition(&mut self) -> Parsed<Condition<'a>> {
        if !self.is_at_declaration() {
            let open = self.previous;
            let condition = self.expression()?;
            self.warn_of_wrapped_equality(open, condition);
            return Ok(Condition::Expr(condition));
        }
        let (ty, name) = (self.specified_type()?.ty, self.name()?);
        self.scopes.declare_value(name.symbol, self.names);
        self.expect(Kind::Equal)?;
        let declarator = Declarator { initializer: Some(self.initializer()?), ..Self::bare_declarator(name) };
        Ok(Condition::Variable(self.variables(&[], ty, self.keep_all(&[declarator]))))
    }

    fn while_or_switch(&mut self) -> Parsed<StmtKind<'a>> {
        let is_loop = self.advance().kind == Kind::While;
        let (condition, body) = (self.parenthesized(Self::condition)?, self.inner_statement()?);
        Ok(if is_loop { StmtKind::While { condition, body } } else { StmtKind::Switch { value: condition, body } })
    }

    fn do_while(&mut self) -> Parsed<StmtKind<'a>> {
        self.advance();
        let body = self.inner_statement()?;
        if !self.eat(Kind::While) {
            return Err(self.expected("`while` after the body of `do`"));
        }
        let condition = self.parenthesized(Self::expression)?;
        self.semicolon("the loop's condition")?;
        Ok(StmtKind::DoWhile { body, condition })
    }

    fn for_loop(&mut self) -> Parsed<StmtKind<'a>> {
        self.advance();
        let (start, condition, step) = self.parenthesized(|this| {
            let (mut attributes, span) = (this.attributes()?, this.token.span);
            let kind = this.simple_statement(&mut attributes)?;
            let condition = if this.at(Kind::Semicolon) { None } else { Some(this.condition()?) };
            this.expect(Kind::Semicolon)?;
            Ok((this.keep(Stmt { kind, attributes, span }), condition, this.expression_before(Kind::CloseParen)?))
        })?;
        Ok(StmtKind::For { start, condition, step, body: self.inner_statement()? })
    }

    fn label(&mut self) -> Parsed<StmtKind<'a>> {
        let label = match self.advance().kind {
            Kind::Case => StmtKind::Case(self.conditional()?),
            _ => StmtKind::Default,
        };
        self.expect(Kind::Colon)?;
        if self.at(Kind::CloseBrace) {
            self.error_with(Rule::HlslSyntax, self.previous, "a statement must follow this label", |it| {
                it.help("add `break;`");
            });
        }
        Ok(label)
    }

    fn jump(&mut self) -> Parsed<StmtKind<'a>> {
        let jump = match self.advance().kind {
            Kind::Break => StmtKind::Break,
            Kind::Continue => StmtKind::Continue,
            Kind::Discard => StmtKind::Discard,
            _ => StmtKind::Return(self.expression_before(Kind::Semicolon)?),
        };
        self.semicolon("the statement")?;
        Ok(jump)
    }

    fn expression_before(&mut self, end: Kind) -> Parsed<Option<&'a Expr<'a>>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }
}

//! Functions and their parameters.

use dxil_spec::Rule;

use super::paths::Found;
use super::scopes::{ScopeId, ScopeKind};
use super::{Parsed, Parser};
use crate::ast::{Attribute, Block, Declaration, Function, Parameter, Template, Type};
use crate::lex::Kind;

/// Where a method's body starts, and the scope of its parameters.
#[derive(Clone, Copy)]
pub(super) struct SkippedBody {
    position: usize,
    scope: ScopeId,
}

impl<'a> Parser<'a, '_> {
    /// Reads a function from the parenthesis after its name, but not the semicolon after one without a body.
    pub(super) fn function(
        &mut self,
        attributes: &'a [Attribute<'a>],
        result: Type<'a>,
        name: Found<'a>,
    ) -> Parsed<&'a Function<'a>> {
        let (outer, place) = (self.scopes.current, self.scopes.kind());
        if place == ScopeKind::Block && self.peek(1) != Kind::CloseParen && !self.is_type_at(self.position + 1) {
            let text = "a variable cannot be initialised with parentheses after its name";
            let help = |it: &mut dxil_base::Message| _ = it.help("write `T name = T(…);` or `T name = {…};`");
            return Err(self.error_with(Rule::HlslNotInLanguage, self.token.span, text, help));
        }
        if let Some(plain) = name.path.as_plain() {
            self.scopes.declare_value(plain.symbol, self.names);
        }
        self.scopes.enter_member_of(name.owner);
        let mut function = Function {
            attributes,
            result,
            path: name.path,
            parameters: &[],
            is_const: false,
            annotations: &[],
            body: None,
        };
        let outcome = self.signature(&mut function).and_then(|()| self.body(&mut function, place));
        self.scopes.current = outer;
        outcome.map(|()| self.keep(function))
    }

    fn signature(&mut self, function: &mut Function<'a>) -> Parsed<()> {
        function.parameters = self.parenthesized(|this| {
            let is_empty = this.at(Kind::CloseParen) || this.peek(1) == Kind::CloseParen && this.eat(Kind::Void);
            if is_empty { Ok(&[][..]) } else { this.separated(Self::parameter) }
        })?;
        function.is_const = self.eat(Kind::Const);
        let declarator = self.declarator_after(function.path.last.name)?;
        (function.result.dimensions, function.annotations) = (declarator.dimensions, declarator.annotations);
        Ok(())
    }

    fn parameter(&mut self) -> Parsed<Parameter<'a>> {
        if self.at(Kind::Ellipsis) {
            return Err(self.expected_name());
        }
        let (attributes, ty) = (self.attributes()?, self.specified_type()?.ty);
        let name = match self.token.kind {
            Kind::Comma | Kind::CloseParen | Kind::OpenBracket | Kind::Colon | Kind::Equal => self.no_name(),
            _ => self.name()?,
        };
        let mut declarator = self.declarator_after(name)?;
        self.scopes.declare_value(name.symbol, self.names);
        if self.eat(Kind::Equal) {
            declarator.initializer = Some(self.initializer()?);
        }
        Ok(Parameter { attributes, ty, declarator })
    }

    fn body(&mut self, function: &mut Function<'a>, place: ScopeKind) -> Parsed<()> {
        match place {
            _ if !self.at(Kind::OpenBrace) => {}
            ScopeKind::Block => {
                return Err(self.lacks("functions within functions", "move it out, or close the outer one with `}`"));
            }
            ScopeKind::Record => {
                let body = SkippedBody { position: self.position, scope: self.scopes.current };
                self.skip_enclosed(Kind::CloseBrace)?;
                self.skipped_body = Some(body);
            }
            _ => function.body = Some(self.block()?),
        }
        Ok(())
    }

    /// The declaration of a method, with the body that was skipped.
    pub(super) fn with_body(&mut self, method: Declaration<'a>, body: SkippedBody) -> Parsed<Declaration<'a>> {
        let resume = self.position;
        self.move_to(if self.stopped { resume } else { body.position });
        let block = self.in_given_scope(body.scope, Self::block);
        self.move_to(if self.stopped { usize::MAX } else { resume });
        Ok(self.with_block(method, block?))
    }

    fn with_block(&self, method: Declaration<'a>, block: Block<'a>) -> Declaration<'a> {
        match method {
            Declaration::Function(function) => {
                Declaration::Function(self.keep(Function { body: Some(block), ..*function }))
            }
            Declaration::Template(template) => Declaration::Template(
                self.keep(Template { declaration: self.with_block(template.declaration, block), ..*template }),
            ),
            other => other,
        }
    }
}

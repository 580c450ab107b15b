//! The syntax of the effects framework, which is read and dropped with a warning.

use dxil_base::Span;
use dxil_spec::Rule;

use super::{Parsed, Parser};
use crate::lex::Kind;

pub(super) fn is_effect_type(name: &str) -> bool {
    matches!(
        name,
        "texture"
            | "Texture"
            | "pixelshader"
            | "PixelShader"
            | "vertexshader"
            | "VertexShader"
            | "pixelfragment"
            | "vertexfragment"
            | "ComputeShader"
            | "DomainShader"
            | "GeometryShader"
            | "HullShader"
            | "BlendState"
            | "DepthStencilState"
            | "DepthStencilView"
            | "RasterizerState"
            | "RenderTargetView"
    )
}

impl Parser<'_, '_> {
    fn warn_of_effect(&mut self, span: Span, what: &str) {
        self.messages.report(Rule::WarnEffectsSyntax, span, format_args!("{what} has no effect on the shader"));
    }

    pub(super) fn technique(&mut self) -> Parsed<()> {
        self.warn_of_effect(self.token.span, "a technique");
        while !matches!(self.token.kind, Kind::OpenBrace | Kind::End) {
            self.advance();
        }
        self.skip_braces()
    }

    /// Passes over the variables of a type such as `BlendState`.
    pub(super) fn effect_object(&mut self, ty: Span) -> Parsed<()> {
        self.warn_of_effect(ty, "an object of the effects framework");
        while !matches!(self.token.kind, Kind::Semicolon | Kind::End) {
            match self.token.kind {
                Kind::OpenBrace => self.skip_braces()?,
                Kind::Less => self.skip_annotations()?,
                _ => _ = self.advance(),
            }
        }
        self.semicolon("the declaration")
    }

    /// Passes over `<string name = "…";>` after a declarator.
    pub(super) fn effect_annotations(&mut self) -> Parsed<()> {
        if !self.at(Kind::Less) {
            return Ok(());
        }
        self.warn_of_effect(self.token.span, "an annotation in `<>`");
        self.skip_annotations()
    }

    fn skip_annotations(&mut self) -> Parsed<()> {
        let open = self.advance();
        while !self.eat(Kind::Greater) {
            while !self.eat(Kind::Semicolon) {
                if self.advance().kind == Kind::End {
                    return Err(self.expected_closing(open, Kind::Greater));
                }
            }
        }
        Ok(())
    }

    /// Passes over `{…}` or `= sampler_state {…}` after a declarator, and tells whether it was there.
    pub(super) fn effect_state(&mut self) -> Parsed<bool> {
        match (self.token.kind, self.peek(1)) {
            (Kind::OpenBrace, _) => self.warn_of_effect(self.token.span, "a block without `=` before it"),
            (Kind::Equal, Kind::SamplerState) => {
                self.move_to(self.position + 2);
                self.warn_of_effect(self.previous, "`sampler_state`");
            }
            _ => return Ok(false),
        }
        self.skip_braces().map(|()| true)
    }

    fn skip_braces(&mut self) -> Parsed<()> {
        if self.at(Kind::OpenBrace) {
            self.skip_enclosed(Kind::CloseBrace)
        } else {
            Err(self.expected_mark(Kind::OpenBrace))
        }
    }
}

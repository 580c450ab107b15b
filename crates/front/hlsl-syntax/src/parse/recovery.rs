//! Reporting mistakes, and finding where to go on after one.

use std::fmt::Display;

use dxil_base::{Message, Span};
use dxil_spec::Rule;

use super::{Parsed, Parser, Reported};
use crate::LanguageVersion;
use crate::lex::{Flags, Kind, Token};
use crate::limits::MAX_ERRORS;

impl Parser<'_, '_> {
    /// Reports an error, to which `more` may add.
    #[cold]
    pub(super) fn error_with(
        &mut self,
        rule: Rule,
        span: Span,
        text: impl Display,
        more: impl FnOnce(&mut Message),
    ) -> Reported {
        if !self.stopped && self.last_error.replace(self.position) != Some(self.position) {
            more(self.messages.report(rule, span, text));
        }
        if self.messages.error_count() >= MAX_ERRORS { self.stop() } else { Reported }
    }

    #[cold]
    pub(super) fn error(&mut self, rule: Rule, span: Span, text: impl Display) -> Reported {
        self.error_with(rule, span, text, |_| {})
    }

    pub(super) fn stop(&mut self) -> Reported {
        self.stopped = true;
        self.move_to(usize::MAX);
        Reported
    }

    #[cold]
    pub(super) fn expected(&mut self, what: impl Display) -> Reported {
        if self.at(Kind::Reserved) {
            return self.refuse_reserved();
        }
        let span = if self.at(Kind::End) { self.previous } else { self.token.span };
        let text = format!("expected {what}, found {}", self.token.described(self.names));
        self.error(Rule::HlslSyntax, span, text)
    }

    #[cold]
    pub(super) fn expected_mark(&mut self, mark: Kind) -> Reported {
        self.expected(format_args!("`{}`", mark.mark().unwrap_or_default()))
    }

    #[cold]
    pub(super) fn expected_name(&mut self) -> Reported {
        match self.token.kind {
            Kind::Star => self.lacks("pointers", "pass the value, as `inout` if it is to change"),
            Kind::And | Kind::AndAnd => self.lacks("references", "write `inout` before a parameter's type"),
            Kind::Ellipsis => self.lacks("packs or variable argument lists", "write an overload for each count"),
            kind if kind.is_word() => {
                let text = format!("{} is a keyword, so it cannot be a name", self.token.described(self.names));
                self.error_with(Rule::HlslSyntax, self.token.span, text, |it| _ = it.help("choose another name"))
            }
            _ => self.expected("a name"),
        }
    }

    #[cold]
    pub(super) fn expected_closing(&mut self, open: Token, close: Kind) -> Reported {
        let span = if self.at(Kind::End) { self.previous } else { self.token.span };
        let text =
            format!("expected `{}`, found {}", close.mark().unwrap_or_default(), self.token.described(self.names));
        self.error_with(Rule::HlslSyntax, span, text, |it| _ = it.label(open.span, "this is not closed"))
    }

    /// Reads the semicolon that ends `what`. If it is only forgotten at the end of a line, parsing goes on.
    #[inline]
    pub(super) fn semicolon(&mut self, what: &str) -> Parsed<()> {
        if self.eat(Kind::Semicolon) { Ok(()) } else { self.missing_semicolon(what) }
    }

    #[cold]
    pub(super) fn missing_semicolon(&mut self, what: &str) -> Parsed<()> {
        let text = format!("expected `;` after {what}, found {}", self.token.described(self.names));
        let is_forgotten = self.token.flags.contains(Flags::STARTS_LINE) || self.at(Kind::CloseBrace);
        let span = if is_forgotten || self.at(Kind::End) { self.previous } else { self.token.span };
        let reported = self.error_with(Rule::HlslSyntax, span, text, |message| {
            if is_forgotten {
                message.help("add `;` after this");
            }
        });
        if is_forgotten { Ok(()) } else { Err(reported) }
    }

    /// Refuses a part of C++ at the current token.
    #[cold]
    pub(super) fn lacks(&mut self, what: &str, help: &str) -> Reported {
        self.error_with(Rule::HlslNotInLanguage, self.token.span, format_args!("HLSL has no {what}"), |it| {
            _ = it.help(help)
        })
    }

    #[cold]
    pub(super) fn refuse_reserved(&mut self) -> Reported {
        let help = match self.text() {
            "long" | "short" | "char" | "signed" => "use `int`, `uint`, or a sized type such as `int64_t` or `int16_t`",
            "public" | "private" | "protected" | "friend" => "remove it: every member is public",
            "goto" => "use a loop with `break` or `continue`, or return from a function",
            "union" => "use a struct, with `asuint` and `asfloat` to read bits as another type",
            "volatile" => "remove it; `globallycoherent` makes a UAV's writes visible to other groups",
            word if word.ends_with("_cast") => "write the cast as `(T)value`",
            _ => "remove it, or choose another name",
        };
        let text = format!("{} is reserved, and has no meaning in HLSL", self.token.described(self.names));
        self.error_with(Rule::HlslNotInLanguage, self.token.span, text, |it| _ = it.help(help))
    }

    /// Reports `what`, in the plural, at the current token if the language is older than `version`.
    pub(super) fn require(&mut self, version: LanguageVersion, what: &str) {
        if self.language.version < version {
            let text = format!("{what} need HLSL {version}, but this is compiled as HLSL {}", self.language.version);
            self.error_with(Rule::HlslNewerSyntax, self.token.span, text, |it| {
                _ = it.help(format_args!("pass `-HV {version}`"))
            });
        }
    }

    /// Passes over the rest of the statement or declaration that starts at `start` and has an error.
    #[cold]
    pub(super) fn recover(&mut self, start: usize) {
        let error = self.position;
        // In the head of a `for`, two semicolons end nothing.
        let (mut braces, mut parentheses, mut inner_semicolons) = (0_usize, 0_usize, 0_u8);
        self.move_to(if self.stopped { error } else { start });
        loop {
            let is_end = match self.token.kind {
                Kind::End => return,
                Kind::CloseBrace if braces == 0 && self.position > start && self.position >= error => return,
                Kind::CloseBrace => {
                    braces = braces.saturating_sub(1);
                    self.peek(1) != Kind::Semicolon
                }
                Kind::Semicolon if parentheses > 0 && inner_semicolons > 0 => {
                    inner_semicolons -= 1;
                    false
                }
                kind => {
                    braces += usize::from(kind == Kind::OpenBrace);
                    parentheses += usize::from(kind == Kind::OpenParen);
                    parentheses = parentheses.saturating_sub(usize::from(kind == Kind::CloseParen));
                    inner_semicolons = if kind == Kind::For { 2 } else { inner_semicolons };
                    kind == Kind::Semicolon
                }
            };
            self.advance();
            if is_end && braces == 0 && self.position > error && !self.at(Kind::Else) {
                return;
            }
        }
    }
}

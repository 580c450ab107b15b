//! Attributes, semantics, registers, offsets and payload qualifiers.

use dxil_spec::{Rule, Stage};

use super::{Parsed, Parser};
use crate::ast::{Annotation, Attribute, Name, PackOffset, PayloadAccess, Register};
use crate::lex::Kind;

impl<'a> Parser<'a, '_> {
    #[inline]
    pub(super) fn attributes(&mut self) -> Parsed<&'a [Attribute<'a>]> {
        if self.at(Kind::OpenBracket) { self.more_attributes(&[]) } else { Ok(&[]) }
    }

    pub(super) fn more_attributes(&mut self, earlier: &[Attribute<'a>]) -> Parsed<&'a [Attribute<'a>]> {
        let mut attributes = earlier.to_vec();
        while self.at(Kind::OpenBracket) {
            self.attribute_group(&mut attributes)?;
        }
        Ok(self.keep_all(&attributes))
    }

    pub(super) fn is_at_double_bracket(&self) -> bool {
        self.at(Kind::OpenBracket) && self.peek(1) == Kind::OpenBracket
    }

    /// Passes over `[[…]]` in the middle of a declaration, where only those for other targets may stand.
    pub(super) fn foreign_attributes(&mut self) -> Parsed<()> {
        while self.is_at_double_bracket() {
            let mut attributes = Vec::new();
            self.attribute_group(&mut attributes)?;
            if let Some(attribute) = attributes.first() {
                return Err(self.error(
                    Rule::HlslSyntax,
                    attribute.span,
                    "this attribute must stand before the declaration",
                ));
            }
        }
        Ok(())
    }

    fn attribute_group(&mut self, attributes: &mut Vec<Attribute<'a>>) -> Parsed<()> {
        self.enclosed(Kind::CloseBracket, |this| match this.token.kind {
            Kind::OpenBracket => this.enclosed(Kind::CloseBracket, |this| {
                while !this.at(Kind::CloseBracket) {
                    attributes.extend(this.attribute()?);
                    if !this.eat(Kind::Comma) && !this.token.kind.is_word() {
                        break;
                    }
                }
                Ok(())
            }),
            _ if this.at(Kind::CloseBracket) => Ok(()),
            _ => {
                let attribute = this.attribute()?;
                if this.at(Kind::Comma) {
                    return Err(this.lacks("lists of attributes in single brackets", "write `[a] [b]`"));
                }
                attributes.extend(attribute);
                Ok(())
            }
        })
    }

    fn attribute(&mut self) -> Parsed<Option<Attribute<'a>>> {
        let first = self.word("an attribute's name")?;
        let (namespace, name) =
            if self.eat(Kind::ColonColon) { (Some(first), self.word("an attribute's name")?) } else { (None, first) };
        let is_foreign = namespace.is_some_and(|namespace| &self.names[namespace.symbol] == "vk");
        let arguments = match self.token.kind {
            Kind::OpenParen if is_foreign => self.skip_enclosed(Kind::CloseParen).map(|()| &[][..])?,
            Kind::OpenParen => self.arguments()?,
            _ => &[],
        };
        Ok((!is_foreign).then(|| Attribute { namespace, name, arguments, span: self.since(first.span) }))
    }

    fn word(&mut self, what: &str) -> Parsed<Name> {
        if self.token.kind.is_word() { Ok(self.advance_name()) } else { Err(self.expected(what)) }
    }

    /// Reads each `: …` up to one that is the width of a bit field.
    pub(super) fn annotations(&mut self) -> Parsed<&'a [Annotation<'a>]> {
        let mut annotations = Vec::new();
        while self.at(Kind::Colon)
            && (self.peek(1).is_name() || matches!(self.peek(1), Kind::Register | Kind::PackOffset))
        {
            self.advance();
            annotations.push(match self.token.kind {
                Kind::Register => Annotation::Register(self.register()?),
                Kind::PackOffset => Annotation::PackOffset(self.pack_offset()?),
                _ if matches!(self.text(), "read" | "write") => Annotation::PayloadAccess(self.payload_access()?),
                _ if self.peek(1) == Kind::OpenParen => {
                    return Err(self.expected("`register`, `packoffset` or a semantic"));
                }
                _ => Annotation::Semantic(self.advance_name()),
            });
        }
        Ok(self.keep_all(&annotations))
    }

    fn register(&mut self) -> Parsed<Register<'a>> {
        let span = self.advance().span;
        let mut register = Register { profile: None, slot: None, offset: None, space: None, span };
        self.parenthesized(|this| {
            if this.peek(1) == Kind::Comma && is_profile(this.text()) {
                register.profile = Some(this.advance_name());
                this.advance();
            }
            if !this.text().starts_with("space") {
                register.slot = Some(this.spelled("a register such as `b0`, `t1`, `u2` or `s3`", slot)?);
                if this.at(Kind::OpenBracket) {
                    register.offset = Some(this.enclosed(Kind::CloseBracket, Self::conditional)?);
                }
                if !this.eat(Kind::Comma) {
                    return Ok(());
                }
            }
            register.space =
                Some(this.spelled("a space such as `space1`", |it| it.strip_prefix("space")?.parse().ok())?);
            Ok(())
        })?;
        Ok(Register { span: self.since(span), ..register })
    }

    fn pack_offset(&mut self) -> Parsed<PackOffset> {
        let start = self.advance().span;
        let (row, component) = self.parenthesized(|this| {
            let (_, row) = this.spelled("a row such as `c0`", |text| slot(text).filter(|slot| slot.0 == 'c'))?;
            let component = |text: &str| ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|&it| it == text);
            Ok((row, if this.eat(Kind::Dot) { this.spelled("`x`, `y`, `z` or `w`", component)? % 4 } else { 0 }))
        })?;
        Ok(PackOffset { row, component: component as u32, span: self.since(start) })
    }

    fn payload_access(&mut self) -> Parsed<PayloadAccess<'a>> {
        let (writes, start) = (self.text() == "write", self.advance().span);
        let mut stages = Vec::new();
        self.parenthesized(|this| {
            while !this.at(Kind::CloseParen) {
                if !matches!(this.text(), "caller" | "anyhit" | "closesthit" | "miss") {
                    return Err(this.expected("`caller`, `anyhit`, `closesthit` or `miss`"));
                }
                stages.push(this.advance_name());
                this.eat(Kind::Comma);
            }
            Ok(())
        })?;
        Ok(PayloadAccess { writes, stages: self.keep_all(&stages), span: self.since(start) })
    }

    /// Reads a word whose spelling holds a value.
    fn spelled<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        let value = read(self.text()).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }
}

/// Whether `text` is like `ps` or `ps_5_0`.
fn is_profile(text: &str) -> bool {
    text.split('_').next().and_then(Stage::from_profile_prefix).is_some()
}

/// The letter and number of a register. A letter alone means register 0.
fn slot(text: &str) -> Option<(char, u32)> {
    let letter = text.chars().next().map(|it| it.to_ascii_lowercase()).filter(|&it| "bcistu".contains(it))?;
    Some((letter, if text.len() == 1 { 0 } else { text[1..].parse().ok()? }))
}

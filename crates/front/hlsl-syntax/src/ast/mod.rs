//! The syntax tree. Its nodes live in one arena, and are plain values that refer to each other.
//!
//! The tree says what was written. The parser knows which names are types and templates, but resolves none. What HLSL
//! reads and drops (annotations, techniques, state blocks, `[[vk::…]]` attributes) is not here.

mod annotations;
mod declarations;
mod expressions;
mod statements;
mod types;

pub use annotations::*;
pub use declarations::*;
use dxil_base::Span;
pub use expressions::*;
pub use statements::*;
pub use types::*;

use crate::Symbol;

/// A whole source, with all that it includes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit<'a> {
    /// Its declarations, in order.
    pub declarations: &'a [Declaration<'a>],
    /// How many tokens the source has, by which later phases can guess their sizes.
    pub token_count: usize,
}

/// A name where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    /// Its text. An operator function is named `operator+`, `operator[]`, `operator()` and so on.
    pub symbol: Symbol,
    /// Its place.
    pub span: Span,
}

/// A name with its qualifiers and template arguments: `x`, `::a::B<int>::c`.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    /// Whether it starts with `::`.
    pub global: bool,
    /// What stands before the last `::`.
    pub qualifiers: &'a [Segment<'a>],
    /// What it names.
    pub last: Segment<'a>,
}

impl From<Name> for Path<'_> {
    #[inline]
    fn from(name: Name) -> Self {
        Self { global: false, qualifiers: &[], last: Segment { name, arguments: None } }
    }
}

impl Path<'_> {
    /// The name, if it has neither qualifiers nor template arguments.
    pub fn as_plain(&self) -> Option<Name> {
        (!self.is_qualified() && self.last.arguments.is_none()).then_some(self.last.name)
    }

    /// Whether it has a `::`.
    pub fn is_qualified(&self) -> bool {
        self.global || !self.qualifiers.is_empty()
    }

    /// From its first name to its last.
    pub fn span(&self) -> Span {
        self.qualifiers.first().unwrap_or(&self.last).name.span.to(self.last.name.span)
    }
}

/// One step of a [`Path`].
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    /// The name.
    pub name: Name,
    /// What stands in `<>` after it.
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

/// An argument of a template.
#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument<'a> {
    /// A type.
    Type(&'a Type<'a>),
    /// A constant.
    Value(&'a Expr<'a>),
}

//! Attributes, and what follows a declarator's colon.

use dxil_base::Span;

use super::{Expr, Name};

/// `[name]`, `[name(arguments)]`, or the same in double brackets.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// The `dx` of `[[dx::name]]`. Attributes of `vk` are dropped.
    pub namespace: Option<Name>,
    /// Its name as written. HLSL ignores its case.
    pub name: Name,
    /// Its arguments.
    pub arguments: &'a [&'a Expr<'a>],
    /// Its place.
    pub span: Span,
}

/// One `: …` after a declarator.
#[derive(Clone, Copy, Debug)]
pub enum Annotation<'a> {
    /// `: TEXCOORD3`, with the index still in the name.
    Semantic(Name),
    /// `: register(t0, space1)`.
    Register(Register<'a>),
    /// `: packoffset(c1.y)`.
    PackOffset(PackOffset),
    /// `: read(caller, miss)` or `: write(…)`.
    PayloadAccess(PayloadAccess<'a>),
}

/// `register([profile,] [t3[[offset]]] [, space1])`.
#[derive(Clone, Copy, Debug)]
pub struct Register<'a> {
    /// The stage or profile that it is for: `ps`, `vs_5_0`.
    pub profile: Option<Name>,
    /// The letter in lower case, and the number. `register(space1)` has none.
    pub slot: Option<(char, u32)>,
    /// The constant in `t3[2]`, which adds to the number.
    pub offset: Option<&'a Expr<'a>>,
    /// The space.
    pub space: Option<u32>,
    /// Its place.
    pub span: Span,
}

/// `packoffset(c1.y)`.
#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    /// The 16-byte row.
    pub row: u32,
    /// The 4-byte component, from 0 to 3.
    pub component: u32,
    /// Its place.
    pub span: Span,
}

/// Which stages read or write a member of a ray payload.
#[derive(Clone, Copy, Debug)]
pub struct PayloadAccess<'a> {
    /// Whether it says `write`, and not `read`.
    pub writes: bool,
    /// Each is `caller`, `anyhit`, `closesthit` or `miss`.
    pub stages: &'a [Name],
    /// Its place.
    pub span: Span,
}

//! Expressions.

use dxil_base::Span;

use super::{Path, Type};
use crate::Symbol;

/// An expression.
///
/// The parser limits nesting, but a chain such as `a + b + c + …` leans left to any depth: walk it with a loop.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// What it computes.
    pub kind: ExprKind<'a>,
    /// Its whole text.
    pub span: Span,
}

/// What an [`Expr`] computes.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the fields are the parts of each expression")]
pub enum ExprKind<'a> {
    /// `true` or `false`.
    Bool(bool),
    /// An integer. `decimal` is false in bases 2, 8 and 16, where C's rules allow an unsigned type.
    Integer { value: u64, suffix: IntegerSuffix, decimal: bool },
    /// A real. With the suffix `f` it is already rounded to 32 bits.
    Real { value: f64, suffix: RealSuffix },
    /// `'A'`.
    Character(u32),
    /// Adjacent strings, joined and with their escapes replaced.
    String(&'a str),
    /// A plain name.
    Name(Symbol),
    /// A name with qualifiers or template arguments.
    Path(&'a Path<'a>),
    /// `this`.
    This,
    /// `(x)`.
    Parenthesized(&'a Expr<'a>),
    /// `-x`, `x++` and so on.
    Unary(UnaryOp, &'a Expr<'a>),
    /// `a + b` and so on.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `a = b`, or with an operator `a += b`.
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    /// `a, b`.
    Comma(&'a Expr<'a>, &'a Expr<'a>),
    /// `condition ? then : otherwise`.
    Conditional { condition: &'a Expr<'a>, then: &'a Expr<'a>, otherwise: &'a Expr<'a> },
    /// `f(a, b)`. A method's callee is a `Member`.
    Call { callee: &'a Expr<'a>, arguments: &'a [&'a Expr<'a>] },
    /// `float2(a, b)` or `T(a)`.
    Construct { ty: &'a Type<'a>, arguments: &'a [&'a Expr<'a>] },
    /// `(T)x`.
    Cast { ty: &'a Type<'a>, value: &'a Expr<'a> },
    /// `a[i]`.
    Index { base: &'a Expr<'a>, index: &'a Expr<'a> },
    /// `a.b`, `a.xyz`, `a.Load<T>` or `a.Base::f`.
    Member { base: &'a Expr<'a>, member: &'a Path<'a> },
    /// `{a, b}`.
    List(&'a [&'a Expr<'a>]),
    /// `sizeof(T)`.
    SizeOfType(&'a Type<'a>),
    /// `sizeof x`.
    SizeOfValue(&'a Expr<'a>),
    /// A mistake that has been reported.
    Error,
}

/// The letters after an integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IntegerSuffix {
    /// Whether there is a `u`.
    pub unsigned: bool,
    /// How many `l`s there are: 0, 1 or 2.
    pub longs: u8,
}

/// The letters after a real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealSuffix {
    /// None.
    None,
    /// `h` or `f16`.
    Half,
    /// `f` or `f32`.
    Float,
    /// `l` or `f64`.
    Double,
}

macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`.")] $variant,)*
        }

        impl $name {
            /// The operator's spelling.
            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

operators! {
    /// An operator with one operand.
    UnaryOp {
        Plus "+",
        Negate "-",
        Not "!",
        Complement "~",
        PreIncrement "++",
        PreDecrement "--",
        PostIncrement "++",
        PostDecrement "--",
    }
}

operators! {
    /// An operator with two operands.
    BinaryOp {
        Add "+",
        Subtract "-",
        Multiply "*",
        Divide "/",
        Remainder "%",
        ShiftLeft "<<",
        ShiftRight ">>",
        BitAnd "&",
        BitOr "|",
        BitXor "^",
        LogicalAnd "&&",
        LogicalOr "||",
        Equal "==",
        NotEqual "!=",
        Less "<",
        LessEqual "<=",
        Greater ">",
        GreaterEqual ">=",
    }
}

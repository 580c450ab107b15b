//! Expressions.
//!
//! A value's *leaves* are its scalars and objects in order: matrices by rows, a base before the members, and one for
//! each bit field. What a function's body or an initialiser reaches never has a literal type.

use dxil_base::{Id, List, Span};

use super::{Direction, FunctionId, GlobalId, LocalId};
use crate::builtins::Builtin;
use crate::{Name, TypeId};

/// Names an [`Expr`].
pub type ExprId = Id<Expr>;

/// An expression. One that names a place is read where a value is needed.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// Its type. That of a place has the qualifiers of its declaration.
    pub ty: TypeId,
    /// Its place in the source.
    pub span: Span,
}

/// The value of a scalar or enum. The type is the expression's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// An integer, extended by the sign of its type, or a `bool` as 0 or 1.
    Int(i64),
    /// A real, rounded to its type.
    Float(f64),
}

/// What an expression computes. The base of a part may be a place or a value.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// A scalar or enum that is known.
    Constant(Constant),
    /// A string literal.
    String(Id<Name>),
    /// A parameter or local variable.
    Local(LocalId),
    /// A global.
    Global(GlobalId),
    /// The object of the method.
    This,
    /// A struct's own member, by its position among the fields.
    Field(ExprId, u32),
    /// The part of a struct that is its direct base.
    Base(ExprId),
    /// The struct in a `ConstantBuffer` or `TextureBuffer`.
    Contents(ExprId),
    /// An element of an array, a component of a vector or a row of a matrix. The index is an integer scalar.
    Index(ExprId, ExprId),
    /// Components of a scalar, vector or matrix. One component is a scalar.
    Swizzle(ExprId, Swizzle),
    /// An element of a buffer, texture, patch, array of node records or array of node outputs.
    Subscript {
        /// What holds the element.
        object: ExprId,
        /// A `uint`, or a vector of them.
        index: ExprId,
        /// The `uint` in `.mips[level][index]` or `.sample[level][index]`.
        level: Option<ExprId>,
    },
    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`, as the resource or sampler of its type.
    Heap(ExprId),
    /// An operator on each component. The operand has the expression's type.
    Unary(UnaryOp, ExprId),
    /// An operator on each pair of components. Both operands have one type, also for shifts, and both are evaluated.
    Binary(BinaryOp, ExprId, ExprId),
    /// `condition ? then : otherwise` on a scalar `bool`, evaluating only one side. `&&` and `||` that short-circuit
    /// are written so too.
    Conditional(ExprId, ExprId, ExprId),
    /// `?:` before HLSL 2021, which evaluates all three. The condition is a scalar `bool` or has the result's shape.
    Select(ExprId, ExprId, ExprId),
    /// `target = value`. The value has the target's type, and is evaluated first. It names the target afterwards.
    Assign(ExprId, ExprId),
    /// `target op= value`. The value has the target's shape, and is evaluated first. The target's components are
    /// converted to the value's for the operation, and back. It names the target afterwards.
    Compound(BinaryOp, ExprId, ExprId),
    /// `++` or `--`.
    Step {
        /// The place that changes.
        target: ExprId,
        /// Whether it is `++`.
        increments: bool,
        /// Whether the result is the value before the change. Otherwise it names the target.
        is_postfix: bool,
    },
    /// The operand as a value of the expression's type.
    Convert(Convert, ExprId),
    /// A constructor or initialiser list. The items are evaluated in order, and their leaves, which are as many as
    /// the type's, are each converted to the leaf that they become.
    Construct(List<ExprId>),
    /// A call of the program's own function, with default arguments filled in.
    ///
    /// An `in` argument has its parameter's type. Any other is a place of its own type, which is converted each way as
    /// by [`Convert::Flat`].
    Call {
        /// What is called.
        function: FunctionId,
        /// The place or value that is `this`, of the method's own struct.
        object: Option<ExprId>,
        /// One for each parameter.
        arguments: List<ExprId>,
    },
    /// A call of an intrinsic, or of a method of a built-in object. Arguments are as for [`Call`](Self::Call).
    Builtin {
        /// What is called.
        callee: Builtin,
        /// The object of a method.
        object: Option<ExprId>,
        /// The arguments.
        arguments: List<ExprId>,
        /// The type and direction of each parameter.
        parameters: List<(TypeId, Direction)>,
    },
    /// The comma operator: the second operand, after the first.
    Comma(ExprId, ExprId),
}

/// One step of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convert {
    /// Each component changes type, and the shape stays. Enums count as their underlying type.
    Numeric,
    /// The operand's one component is repeated. Its type stays.
    Splat,
    /// The first components are kept, in another shape. Their type stays.
    Reshape,
    /// A matrix keeps its upper left. The components' type stays.
    TruncateMatrix,
    /// A cast to or from an aggregate. Leaf is converted to leaf and the rest dropped, or one leaf to all. To and from
    /// a scalar, a unit of bit fields is one leaf.
    Flat,
    /// Resources take on the coherency of the expression's type, where that is higher than their own.
    Coherency,
    /// The value is dropped: a cast to `void`.
    Void,
}

/// Up to four components. Those of a matrix are numbered by rows: `row * columns + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swizzle {
    pub(crate) components: [u8; 4],
    pub(crate) len: u8,
}

impl Swizzle {
    /// The components, in the order of the result.
    pub fn components(&self) -> &[u8] {
        &self.components[..self.len.into()]
    }
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `-`.
    Negate,
    /// `!`, on `bool`s.
    Not,
    /// `~`.
    Complement,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`.
    Divide,
    /// `%`.
    Remainder,
    /// `<<`. The count is yet to be masked.
    ShiftLeft,
    /// `>>`. The count is yet to be masked.
    ShiftRight,
    /// `&`, or on `bool`s the `&&` that evaluates both sides.
    And,
    /// `|`, or on `bool`s the `||` that evaluates both sides.
    Or,
    /// `^`.
    Xor,
    /// `==`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    LessEqual,
    /// `>`.
    Greater,
    /// `>=`.
    GreaterEqual,
}

impl BinaryOp {
    /// Whether its result is `bool`s, whatever its operands are.
    pub(crate) const fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }
}

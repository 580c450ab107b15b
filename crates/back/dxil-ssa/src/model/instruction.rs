//! Instructions. Each defines one value, and is named by it.

use dxil_base::{Id, List, Span};
use dxil_interface::{ResourceId, ResourceProperties};
use dxil_spec::Op;

use crate::{AtomicOp, BinaryOp, CastOp, FunctionId, GlobalId, Predicate, TypeId};

/// An instruction of a [`Body`](crate::Body), and its result.
pub type Value = Id<Instruction>;

/// An instruction.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What it does.
    pub opcode: Opcode,
    /// The type of its result.
    pub ty: TypeId,
    /// What it promises and demands.
    pub flags: Flags,
    /// Its operands, in its body's pool.
    pub operands: List<Value>,
    /// The source that it comes from.
    pub span: Span,
}

/// What an instruction does. Its operands follow in brackets.
///
/// Those up to `Variable` [float](Self::floats): they stand in no block, and can be used anywhere in their function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    /// The bits of an integer or real, with zeros above its width.
    Constant(u64),
    /// Any value of its type.
    Undef,
    /// A struct, array, vector or pointer that is all zeros.
    Zero,
    /// A constant struct, array or vector (a floating value for each part).
    Aggregate,
    /// The parameter at this position.
    Parameter(u32),
    /// The address of a global.
    Global(GlobalId),
    /// The address of memory that lasts for one call of the function. No two are equal.
    Variable,

    /// Stands for another value until [`Body::resolve_aliases`](crate::Body::resolve_aliases).
    Alias(Value),
    /// A choice by the edge that was taken (a value for each of the block's predecessors).
    Phi,
    /// Arithmetic (left, right).
    Binary(BinaryOp),
    /// A comparison (left, right).
    Compare(Predicate),
    /// A conversion (value).
    Cast(CastOp),
    /// A choice (condition, if true, if false).
    Select,
    /// A field of a struct or array (aggregate).
    Extract(u32),
    /// A struct or array with one field replaced (aggregate, field).
    Insert(u32),
    /// An element of a vector (vector, index).
    ExtractElement,
    /// A vector with one element replaced (vector, element, index).
    InsertElement,
    /// Elements of two vectors (first, second, constant indices).
    Shuffle,

    /// An address within an object, as LLVM's `getelementptr` (pointer, indices).
    Address,
    /// Reads memory (pointer).
    Load,
    /// Writes memory (pointer, value).
    Store,
    /// Changes memory atomically, and gives what it held (pointer, value).
    Atomic(AtomicOp),
    /// Replaces memory atomically if it is as expected (pointer, expected, new). Field 0 is what it held.
    CompareExchange,

    /// A DXIL operation (its operands, without the opcode).
    Op(Op),
    /// A call (arguments).
    Call(FunctionId),

    /// A handle to a bound resource (`i32` index, from 0 at the first of its range).
    Handle(ResourceId),
    /// A handle from the sampler heap or else the resource heap, which `Annotate` gives a type (`i32` index).
    HeapHandle {
        /// Whether it comes from the sampler heap.
        sampler: bool,
    },
    /// A handle with these properties, in place of any that it had (handle).
    Annotate(ResourceProperties),

    /// Its operand, marking all that computes it as [`Flags::PRECISE`] (value). The optimiser removes it.
    Precise,
    /// Its operand, marking the handles that it selects as [`Flags::NON_UNIFORM`] (value). The optimiser removes it.
    NonUniform,
    /// True, in a way that no driver can see. A branch on it keeps a block within its loop.
    OpaqueTrue,
}

impl Opcode {
    /// Whether the instruction stands in no block.
    #[inline]
    pub fn floats(self) -> bool {
        self.is_constant() || matches!(self, Self::Parameter(_) | Self::Global(_) | Self::Variable)
    }

    /// Whether the value is a constant, though perhaps an undefined one.
    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Undef | Self::Zero | Self::Aggregate)
    }
}

bitflags::bitflags! {
    /// What an instruction promises and demands.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// Its reals must be computed as written. Without this, real arithmetic is `fast`.
        const PRECISE = 1;
        /// The index of this handle may differ between lanes.
        const NON_UNIFORM = 1 << 1;
        /// It does not overflow as a signed integer.
        const NO_SIGNED_WRAP = 1 << 2;
        /// It does not overflow as an unsigned integer.
        const NO_UNSIGNED_WRAP = 1 << 3;
        /// This division or shift loses no bits.
        const EXACT = 1 << 4;
        /// This address stays within its object.
        const IN_BOUNDS = 1 << 5;
    }
}

impl Flags {
    /// The flags that must never be lost. The others are promises, which may be.
    pub(crate) const DEMANDS: Self = Self::PRECISE.union(Self::NON_UNIFORM);

    /// The flags of an instruction that stands for two equal ones: the demands of either, and the promises of both.
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        (self | other) & Self::DEMANDS | self & other
    }
}

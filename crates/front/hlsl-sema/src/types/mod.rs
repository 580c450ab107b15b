//! HLSL's types, interned.

mod conversion;
mod display;
mod object;
mod record;
mod scalar;
mod table;

use dxil_base::Id;
use dxil_spec::Coherency;

pub use conversion::Conversion;
pub use object::{Object, ObjectArguments, ObjectKind};
pub use record::{
    BitField, Enum, EnumId, Field, Path, PathPart, PayloadAccess, Struct, StructId, StructKeyword, TemplateArgument,
};
pub use scalar::Scalar;
pub use table::Types;

/// Names a [`Type`] with its [`Qualifiers`]. Compare ids after [`Types::plain`] to ignore those.
pub type TypeId = Id<Type>;

/// The shape of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of what has been reported as wrong. A program without errors has none.
    Error,
    /// `void`.
    Void,
    /// `string`, and string literals.
    String,
    /// A scalar.
    Scalar(Scalar),
    /// A vector of 1 to 4 components, or up to 1,024 from shader model 6.9.
    Vector(Scalar, u32),
    /// A matrix of so many rows and columns.
    Matrix(Scalar, u8, u8),
    /// An array, with its length unless it is unbounded.
    Array(TypeId, Option<u32>),
    /// A struct.
    Struct(StructId),
    /// An enumeration.
    Enum(EnumId),
    /// A built-in object.
    Object(Object),
}

/// What a type says about how it is stored, without becoming another type. Those of an array are on its element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    /// The order of a matrix in memory. Variables, members, parameters and results always have one.
    pub orientation: Option<Orientation>,
    /// `snorm` or `unorm`.
    pub norm: Option<Norm>,
    /// The coherency of a UAV or node record.
    pub coherency: Coherency,
    /// The minimum-precision type that a 16-bit type was written as. It tells overloads and symbols apart, and nothing else.
    pub spelling: Option<Scalar>,
    /// Whether a template's argument is `const`. Anywhere else, that is a modifier of what has the type.
    pub is_const: bool,
}

/// The order of a matrix in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// `row_major`.
    RowMajor,
    /// `column_major`.
    ColumnMajor,
}

/// The range of a normalised real.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Norm {
    /// `snorm`: -1 to 1.
    Signed,
    /// `unorm`: 0 to 1.
    Unsigned,
}

//! Types, and the questions that are asked of them.

use super::{Id, List, Module, Text};

/// Names a [`Type`]. Types are interned, so equal ids mean equal types.
pub type TypeId = Id<Type>;

/// An LLVM type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are LLVM's")]
#[repr(u8)] // A tag of its own is quicker to match on than one packed into a field.
pub enum Type {
    Void,
    Label,
    Metadata,
    Half,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
    X86Mmx,
    /// Modern IR's `token`, whose only constant, `none`, is a `Null`.
    Token,
    /// An integer of this many bits.
    Int(u32),
    /// Modern pointers have no pointee.
    Pointer {
        pointee: Option<TypeId>,
        address_space: u32,
    },
    Array {
        element: TypeId,
        len: u64,
    },
    Vector {
        element: TypeId,
        len: u32,
    },
    /// A struct with a `name` is distinct from every other; an empty name prints as a number, such as `%0`.
    /// One without is a literal. `fields` is `None` while the struct is opaque.
    Struct {
        name: Option<Text>,
        fields: Option<List<TypeId>>,
        packed: bool,
    },
    Function {
        result: TypeId,
        parameters: List<TypeId>,
        variadic: bool,
    },
    /// A modern `target("name", types…, integers…)`.
    Target {
        name: Text,
        types: List<TypeId>,
        integers: List<u64>,
    },
}

impl Type {
    /// Whether this is a scalar floating-point type.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double | Self::X86Fp80 | Self::Fp128 | Self::PpcFp128)
    }

    /// Whether this is a scalar integer type.
    #[inline]
    pub(crate) fn is_int(self) -> bool {
        matches!(self, Self::Int(_))
    }

    /// The width of a scalar integer or floating-point type.
    #[inline]
    pub fn bits(self) -> Option<u32> {
        match self {
            Self::Int(bits) => Some(bits),
            Self::Half => Some(16),
            Self::Float => Some(32),
            Self::Double => Some(64),
            Self::X86Fp80 => Some(80),
            Self::Fp128 | Self::PpcFp128 => Some(128),
            _ => None,
        }
    }
}

impl Module {
    /// A vector's element type; any other type itself.
    #[inline]
    pub fn scalar_type(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// The type under all levels of arrays.
    pub fn without_arrays(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self[ty] {
            ty = element;
        }
        ty
    }

    /// What a typed pointer points to.
    #[inline]
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty] {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    /// A pointer's address space.
    #[inline]
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Pointer { address_space, .. } => Some(address_space),
            _ => None,
        }
    }

    /// A named struct's name.
    #[inline]
    pub fn struct_name(&self, ty: TypeId) -> Option<&[u8]> {
        match self[ty] {
            Type::Struct { name: Some(name), .. } => Some(&self[name]),
            _ => None,
        }
    }

    /// A struct's fields; none for any other type.
    #[inline]
    pub fn struct_fields(&self, ty: TypeId) -> &[TypeId] {
        match self[ty] {
            Type::Struct { fields: Some(fields), .. } => &self[fields],
            _ => &[],
        }
    }

    /// The type of a struct's, array's or vector's member, if `index` is within it.
    #[inline]
    pub fn member_type(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self[ty] {
            Type::Array { element, len } => (index < len).then_some(element),
            Type::Vector { element, len } => (index < len.into()).then_some(element),
            _ => self.struct_fields(ty).get(usize::try_from(index).ok()?).copied(),
        }
    }
}

//! What HLSL said about structs that LLVM's types cannot.

use std::ops::Range;

use dxil_ir::TypeId;
use dxil_spec::ComponentType;

use super::{Raw, ResourceProperties};

/// The structs of `dx.typeAnnotations`. Annotations of functions and payloads are checked in loading, but not kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations<'m> {
    /// Sorted by type.
    pub(super) structs: Vec<StructAnnotation>,
    pub(super) fields: Vec<FieldAnnotation<'m>>,
    pub(super) bit_fields: Vec<BitField<'m>>,
}

impl<'m> Annotations<'m> {
    pub(crate) fn of_struct(&self, ty: TypeId) -> Option<&StructAnnotation> {
        self.structs.binary_search_by_key(&ty, |annotation| annotation.ty).ok().map(|index| &self.structs[index])
    }

    /// One for each field of the struct; none if it is empty.
    pub(crate) fn fields(&self, annotation: &StructAnnotation) -> &[FieldAnnotation<'m>] {
        &self.fields[annotation.fields.clone()]
    }

    /// The bit fields that share the integer which `field` describes, from its lowest bit.
    pub(crate) fn bit_fields(&self, field: &FieldAnnotation) -> &[BitField<'m>] {
        &self.bit_fields[field.bit_fields.0..field.bit_fields.1]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StructAnnotation {
    pub(crate) ty: TypeId,
    /// The bytes that it takes in a constant buffer.
    pub(crate) size: u32,
    pub(super) fields: Range<usize>,
}

/// A field of a struct.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FieldAnnotation<'m> {
    pub(crate) name: &'m [u8],
    /// Its byte offset in a constant buffer.
    pub(crate) offset: Option<u32>,
    pub(crate) component_type: Raw<ComponentType>,
    pub(crate) matrix: Option<Matrix>,
    /// Set if the field is a resource.
    pub(crate) resource: Option<ResourceProperties>,
    /// The components of a vector, whose type may have become an array; else zero.
    pub(crate) vector_size: u32,
    /// Whether this variable of a constant buffer is marked as read. Not every module has such marks.
    pub(crate) is_used: bool,
    /// The bits of a bit field; else zero.
    pub(super) bit_width: u32,
    /// The start and end of its part of `Annotations::bit_fields`.
    pub(super) bit_fields: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BitField<'m> {
    pub(crate) name: &'m [u8],
    pub(crate) component_type: Raw<ComponentType>,
    pub(crate) width: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Matrix {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// 1 for row-major, 2 for column-major.
    pub(crate) orientation: u32,
}

impl Matrix {
    pub(crate) fn is_column_major(self) -> bool {
        self.orientation == 2
    }
}

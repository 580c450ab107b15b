//! Where values lie in buffers. Applications hold data in these layouts, so they equal DXC's, quirks included.
//!
//! A [`Packing`] gives the [`Extent`] of each kind of type from those of its parts, and a [`Cursor`] places extents one
//! after another. Sizes stop growing at `u32::MAX`.

use crate::{Matrix, Orientation};

/// The bytes in a row of a constant buffer.
pub const ROW_BYTES: u32 = 16;

/// The rules by which values are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// Those of constant and texture buffers: no value crosses a row, and aggregates start one.
    Constant,
    /// Those of C, with vectors aligned as their scalars: for structured and raw buffers, payloads and records.
    Structured,
}

/// How a scalar is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A 16-bit type.
    Bits16,
    /// A type of minimum precision, which takes 32 bits.
    MinPrecision,
    /// A `bool`, which takes 32 bits.
    Bool,
    /// A 32-bit type.
    Bits32,
    /// A 64-bit type.
    Bits64,
}

impl Storage {
    /// The bytes that it takes.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Bits16 => 2,
            Self::MinPrecision | Self::Bool | Self::Bits32 => 4,
            Self::Bits64 => 8,
        }
    }
}

/// The room that a value takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// In bytes. In a constant buffer it has no padding at its end, so that the next value can pack into its last row.
    pub size: u32,
    /// That of its widest scalar, in bytes.
    pub alignment: u32,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Vector(Storage),
    Matrix { scalar: Storage, vectors: u32, length: u32 },
    Array,
    Struct,
}

impl Extent {
    /// That of a resource, which takes no room.
    pub const NONE: Self = Self { size: 0, alignment: 1, shape: Shape::Vector(Storage::Bits32) };

    /// That of a scalar, or of a vector with this many components.
    pub const fn vector(scalar: Storage, length: u32) -> Self {
        Self { size: scalar.bytes().saturating_mul(length), alignment: scalar.bytes(), shape: Shape::Vector(scalar) }
    }

    /// Whether a constant buffer gives it a new row, wherever the last value ended.
    pub(crate) const fn starts_row(self) -> bool {
        matches!(self.shape, Shape::Array | Shape::Struct | Shape::Matrix { vectors: 2.., .. })
    }
}

impl Matrix {
    /// How many contiguous vectors it is stored as, and the components in each.
    pub const fn vectors(self) -> (u32, u32) {
        self.transposed_if_column_major(self.rows, self.columns)
    }

    /// The stored vector that holds a component, and its position in that vector.
    pub const fn position(self, row: u32, column: u32) -> (u32, u32) {
        self.transposed_if_column_major(row, column)
    }

    const fn transposed_if_column_major(self, row: u32, column: u32) -> (u32, u32) {
        match self.orientation {
            Orientation::RowMajor => (row, column),
            Orientation::ColumnMajor => (column, row),
        }
    }
}

impl Packing {
    /// The bytes from one element of an array to the next.
    pub fn stride(self, element: Extent) -> u32 {
        match self {
            Self::Constant => round_up(element.size, ROW_BYTES),
            Self::Structured => element.size,
        }
    }

    /// The extent of an array.
    pub fn array(self, element: Extent, count: u32) -> Extent {
        let size =
            count.checked_sub(1).map(|rest| self.stride(element).saturating_mul(rest).saturating_add(element.size));
        Extent { size: size.unwrap_or(0), alignment: element.alignment, shape: Shape::Array }
    }

    /// The extent of a matrix.
    pub fn matrix(self, scalar: Storage, matrix: Matrix) -> Extent {
        let (vectors, length) = matrix.vectors();
        // A constant buffer reserves 32 bits for each component of a 16-bit matrix, though it stores them closely.
        let reserved = if (self, scalar) == (Self::Constant, Storage::Bits16) { Storage::Bits32 } else { scalar };
        let size = self.array(Extent::vector(reserved, length), vectors).size;
        Extent { size, alignment: scalar.bytes(), shape: Shape::Matrix { scalar, vectors, length } }
    }
}

/// Places the members of a struct, or the variables of a constant buffer, in order.
#[derive(Clone, Debug)]
pub struct Cursor {
    packing: Packing,
    end: u32,
    alignment: u32,
    in_min_precision_row: bool,
}

impl Cursor {
    /// A cursor at the start.
    pub const fn new(packing: Packing) -> Self {
        Self { packing, end: 0, alignment: 1, in_min_precision_row: false }
    }

    /// Where the furthest value so far ends.
    pub const fn end(&self) -> u32 {
        self.end
    }

    /// Places the next member of a struct, and gives its offset.
    pub fn member(&mut self, extent: Extent) -> u32 {
        self.place_at(self.next_member(extent), extent)
    }

    /// Where the next member of a struct would go.
    pub fn next_member(&self, extent: Extent) -> u32 {
        match (self.packing, extent.shape) {
            (Packing::Structured, _) => round_up(self.end, extent.alignment),
            (_, Shape::Matrix { scalar, vectors: 1, length }) => {
                self.next_in_rows(Extent::vector(scalar, length), false)
            }
            _ => self.next_in_rows(extent, false),
        }
    }

    /// Places the next variable of a constant buffer, and gives its offset. Where `has_min_precision` says that there
    /// are such types, they share no row with others.
    pub fn variable(&mut self, extent: Extent, has_min_precision: bool) -> u32 {
        if extent.size == 0 {
            return self.end;
        }
        let (is_narrow, alignment) = match extent.shape {
            Shape::Vector(scalar) => (scalar == Storage::MinPrecision, extent.alignment),
            Shape::Matrix { scalar, .. } => (matches!(scalar, Storage::MinPrecision | Storage::Bool), 1),
            Shape::Array => (self.in_min_precision_row, 1),
            Shape::Struct => (false, 1),
        };
        let changes_precision = std::mem::replace(&mut self.in_min_precision_row, is_narrow) != is_narrow;
        let offset = self.next_in_rows(Extent { alignment, ..extent }, has_min_precision && changes_precision);
        self.place_at(offset, extent)
    }

    /// Places a value where the source says. Later ones follow the furthest.
    pub fn place_at(&mut self, offset: u32, extent: Extent) -> u32 {
        self.end = self.end.max(offset.saturating_add(extent.size));
        self.alignment = self.alignment.max(extent.alignment);
        offset
    }

    /// The extent of a struct with the members so far.
    pub fn finish(&self) -> Extent {
        let size = match self.packing {
            Packing::Constant => self.end,
            Packing::Structured => round_up(self.end, self.alignment),
        };
        Extent { size, alignment: self.alignment, shape: Shape::Struct }
    }

    fn next_in_rows(&self, extent: Extent, needs_row: bool) -> u32 {
        let crosses_row = (self.end % ROW_BYTES).saturating_add(extent.size) > ROW_BYTES;
        round_up(self.end, if needs_row || crosses_row || extent.starts_row() { ROW_BYTES } else { extent.alignment })
    }
}

fn round_up(bytes: u32, multiple: u32) -> u32 {
    bytes.checked_next_multiple_of(multiple).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::Storage::*;
    use super::*;

    fn members(packing: Packing, extents: &[Extent]) -> (Vec<u32>, u32) {
        let mut cursor = Cursor::new(packing);
        (extents.iter().map(|&extent| cursor.member(extent)).collect(), cursor.finish().size)
    }

    #[test]
    fn a_value_packs_into_the_tail_of_an_array() {
        let [float, float2, float3] = [1, 2, 3].map(|length| Extent::vector(Bits32, length));
        let array = Packing::Constant.array(float, 2);
        assert_eq!(members(Packing::Constant, &[float, array, float2, float3]), (vec![0, 16, 36, 48], 60));
    }

    #[test]
    fn structured_members_align_to_their_scalars() {
        let extents = [Extent::vector(Bits16, 3), Extent::vector(Bits64, 1), Extent::vector(Bool, 3)];
        assert_eq!(members(Packing::Structured, &extents), (vec![0, 8, 16], 32));
    }

    #[test]
    fn orientation_decides_the_rows_of_a_matrix() {
        let by_columns = Matrix { rows: 2, columns: 3, orientation: Orientation::ColumnMajor };
        let by_rows = Matrix { orientation: Orientation::RowMajor, ..by_columns };
        assert_eq!([by_columns, by_rows].map(|matrix| Packing::Constant.matrix(Bits32, matrix).size), [40, 28]);
    }

    #[test]
    fn variables_of_minimum_precision_have_rows_of_their_own() {
        let mut cursor = Cursor::new(Packing::Constant);
        let offsets =
            [Bits32, MinPrecision, MinPrecision, Bits32].map(|it| cursor.variable(Extent::vector(it, 1), true));
        assert_eq!(offsets, [0, 16, 20, 32]);
    }
}

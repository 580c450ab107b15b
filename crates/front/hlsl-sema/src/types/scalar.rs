//! The scalar types, and the type that two of them meet in.

/// The type of a scalar, or of the components of a vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    /// `bool`.
    Bool,
    /// An integer without a suffix, before HLSL 202x. It has 64 bits, and takes the type of what it meets.
    LiteralInt,
    /// A real without a suffix, before HLSL 202x. It has 64 bits, and takes the type of what it meets.
    LiteralFloat,
    /// `int16_t`, and the minimum-precision integers when 16-bit types are on.
    Int16,
    /// `uint16_t`, and `min16uint` when 16-bit types are on.
    Uint16,
    /// `int`.
    Int,
    /// `uint`.
    Uint,
    /// `int64_t`.
    Int64,
    /// `uint64_t`.
    Uint64,
    /// `float16_t`, and `half` and the minimum-precision reals when 16-bit types are on.
    Float16,
    /// `half` without 16-bit types: a distinct type of 32 bits.
    Half,
    /// `float`.
    Float,
    /// `double`.
    Double,
    /// `min12int`, which computes as `min16int`.
    Min12Int,
    /// `min16int`.
    Min16Int,
    /// `min16uint`.
    Min16Uint,
    /// `min10float`, which computes as `min16float`.
    Min10Float,
    /// `min16float`.
    Min16Float,
    /// `int8_t4_packed`, which computes as `uint`.
    PackedInt8,
    /// `uint8_t4_packed`, which computes as `uint`.
    PackedUint8,
}

use Scalar::*;

impl Scalar {
    /// Every scalar type, in the order of declaration.
    #[rustfmt::skip]
    pub const ALL: [Self; 20] = [
        Bool, LiteralInt, LiteralFloat, Int16, Uint16, Int, Uint, Int64, Uint64, Float16, Half, Float, Double,
        Min12Int, Min16Int, Min16Uint, Min10Float, Min16Float, PackedInt8, PackedUint8,
    ];

    /// Its name in HLSL, or in messages for a literal.
    pub const fn name(self) -> &'static str {
        match self {
            Bool => "bool",
            LiteralInt => "literal int",
            LiteralFloat => "literal float",
            Int16 => "int16_t",
            Uint16 => "uint16_t",
            Int => "int",
            Uint => "uint",
            Int64 => "int64_t",
            Uint64 => "uint64_t",
            Float16 | Half => "half",
            Float => "float",
            Double => "double",
            Min12Int => "min12int",
            Min16Int => "min16int",
            Min16Uint => "min16uint",
            Min10Float => "min10float",
            Min16Float => "min16float",
            PackedInt8 => "int8_t4_packed",
            PackedUint8 => "uint8_t4_packed",
        }
    }

    /// Whether it is a real.
    pub const fn is_float(self) -> bool {
        matches!(self, LiteralFloat | Float16 | Half | Float | Double | Min10Float | Min16Float)
    }

    /// Whether it is an integer. `bool` is not.
    pub const fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Bool)
    }

    /// Whether it is an unsigned integer. `bool` is not.
    pub const fn is_unsigned(self) -> bool {
        matches!(self, Uint16 | Uint | Uint64 | Min16Uint | PackedInt8 | PackedUint8)
    }

    /// Whether it is a signed integer.
    pub const fn is_signed(self) -> bool {
        self.is_integer() && !self.is_unsigned()
    }

    /// Whether it is the type of a number without a suffix.
    pub(crate) const fn is_literal(self) -> bool {
        matches!(self, LiteralInt | LiteralFloat)
    }

    /// Whether a driver may compute it with more bits than it names.
    pub const fn is_min_precision(self) -> bool {
        matches!(self, Min12Int | Min16Int | Min16Uint | Min10Float | Min16Float)
    }

    /// The bits that it is computed with: 1, 16, 32 or 64.
    pub const fn bits(self) -> u32 {
        match self {
            Bool => 1,
            Int16 | Uint16 | Float16 | Min12Int | Min16Int | Min16Uint | Min10Float | Min16Float => 16,
            Int | Uint | Half | Float | PackedInt8 | PackedUint8 => 32,
            LiteralInt | LiteralFloat | Int64 | Uint64 | Double => 64,
        }
    }

    /// `int` or `float` for a literal, and otherwise itself.
    #[must_use]
    pub const fn concrete(self) -> Self {
        match self {
            LiteralInt => Int,
            LiteralFloat => Float,
            _ => self,
        }
    }

    /// The width that decides which of two types wins. Types that adapt to the other side have none.
    const fn rank(self) -> u32 {
        match self {
            Bool | LiteralInt | LiteralFloat => 0,
            Min10Float => 10,
            Min12Int => 12,
            _ => self.bits(),
        }
    }

    /// The type that `self + other` is computed in, but that two `bool`s give `bool`.
    #[must_use]
    pub fn combine(self, other: Self) -> Self {
        let (narrow, wide) = if self.rank() <= other.rank() { (self, other) } else { (other, self) };
        match (narrow, wide) {
            _ if self == other => self,
            _ if self.is_literal() && other.is_literal() => LiteralFloat,
            (Half, other) | (other, Half) if other.is_integer() && !other.is_literal() => Float,
            _ if self.is_float() != other.is_float() => if self.is_float() { self } else { other }.concrete(),
            _ if wide.rank() == 0 => Int,
            (_, PackedInt8 | PackedUint8) => Uint,
            _ if narrow.rank() == 0 => wide,
            (_, Double) | (Min10Float, Min16Float) => wide,
            _ if wide.is_float() => {
                if wide.rank() == 16 {
                    Float16
                } else {
                    Float
                }
            }
            _ => match (
                wide.rank(),
                self.is_min_precision() && other.is_min_precision(),
                self.is_unsigned() || other.is_unsigned(),
            ) {
                (64, _, true) => Uint64,
                (64, _, false) => Int64,
                (32, _, true) => Uint,
                (32, _, false) => Int,
                (_, true, true) => Min16Uint,
                (_, true, false) => Min16Int,
                (_, false, true) => Uint16,
                (_, false, false) => Int16,
            },
        }
    }

    /// Whether `target` has fewer bits, where both have a definite number.
    pub(crate) const fn narrows_to(self, target: Self) -> bool {
        target.rank() != 0 && target.rank() < self.rank()
    }

    /// Whether `target` is a wider type of the same family, which overloads prefer to other conversions.
    pub(crate) fn widens_to(self, target: Self) -> bool {
        match self {
            Min10Float => matches!(target, Min16Float | Float16 | Half | Float | Double),
            Min16Float => matches!(target, Float16 | Half | Float | Double),
            Float16 => matches!(target, Half | Float | Double),
            Half => matches!(target, Float | Double),
            Float => target == Double,
            Int16 | Uint16 => matches!(target, Int | Uint | Int64 | Uint64),
            Int | Uint => matches!(target, Int64 | Uint64),
            Min12Int => matches!(target, Min16Int | Int | Int64),
            Min16Int => matches!(target, Int | Int64),
            Min16Uint => matches!(target, Uint | Uint64),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_meet_in_the_wider_type() {
        for (left, right, both) in [
            (Int64, Uint, Uint64),
            (Min16Uint, Int, Uint),
            (Float16, Uint64, Float16),
            (Half, Int, Float),
            (Min16Float, LiteralFloat, Min16Float),
            (Min16Float, Half, Float),
            (Int, LiteralFloat, Float),
            (Bool, LiteralInt, Int),
            (Uint, LiteralInt, Uint),
            (LiteralInt, LiteralFloat, LiteralFloat),
        ] {
            assert_eq!((left.combine(right), right.combine(left)), (both, both));
        }
    }
}

//! The spellings of scalars, vectors and matrices, such as `float4x4`.

macro_rules! scalar_names {
    ($($name:ident $text:literal,)*) => {
        /// A scalar type as it is spelled. Several spellings may mean one type, and some need an option or a version.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ScalarName {
            $(#[doc = concat!("`", $text, "`.")] $name,)*
        }

        impl ScalarName {
            /// Every spelling.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];

            /// The spelling.
            pub const fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            fn from_text(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

scalar_names! {
    Bool "bool",
    Int "int",
    Uint "uint",
    Dword "dword",
    Half "half",
    Float "float",
    Double "double",
    Min10Float "min10float",
    Min16Float "min16float",
    Min12Int "min12int",
    Min16Int "min16int",
    Min16Uint "min16uint",
    Int16 "int16_t",
    Int32 "int32_t",
    Int64 "int64_t",
    Uint16 "uint16_t",
    Uint32 "uint32_t",
    Uint64 "uint64_t",
    Float16 "float16_t",
    Float32 "float32_t",
    Float64 "float64_t",
    Int8x4Packed "int8_t4_packed",
    Uint8x4Packed "uint8_t4_packed",
}

/// How many components a type has. Each count is from 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// `float`.
    Scalar,
    /// `float3`.
    Vector(u8),
    /// `float3x4`: the rows, then the columns.
    Matrix(u8, u8),
}

/// A scalar, vector or matrix type that is spelled as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NumericType {
    /// The type of each component.
    pub scalar: ScalarName,
    /// How many there are.
    pub shape: Shape,
}

impl NumericType {
    /// The type that `text` spells.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (suffix, shape) = match *text.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => (3, Shape::Matrix(rows - b'0', columns - b'0')),
            [.., length @ b'1'..=b'4'] => (1, Shape::Vector(length - b'0')),
            _ => (0, Shape::Scalar),
        };
        ScalarName::from_text(&text[..text.len() - suffix]).map(|scalar| Self { scalar, shape })
    }
}

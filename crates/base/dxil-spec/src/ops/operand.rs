//! The names of operands.

macro_rules! operands {
    ($($operand:ident $name:literal)*) => {
        /// The role of an operand. Operations that take the same thing call it by the same name:
        ///
        /// | Operand | Is |
        /// |---|---|
        /// | `Resource` | The handle that any resource operation works on, scenes and feedback maps included. |
        /// | `Coord0`… | A texture coordinate; for buffers and atomics, the index and then the offset in the element. |
        /// | `Offset0`… | A texel offset. |
        /// | `Value0`… | A component stored to a resource. A lone value, as of an atomic or an output, is `Value`. |
        /// | `Element`, `Row`, `Column`, `Vertex` | The address of a signature component. `Row` is also a constant buffer's. |
        /// | `Node`, `Record` | A node output handle, and a node record handle. |
        /// | `Kind` | The variant of a wave or quad operation. |
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        #[non_exhaustive]
        pub enum Operand {
            $(#[doc = concat!("The operand \"", $name, "\".")] $operand,)*
        }

        impl Operand {
            /// Every operand name.
            pub const ALL: &'static [Self] = &[$(Self::$operand),*];

            /// The name to use in a sentence.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$operand => $name,)*
                }
            }
        }
    };
}

impl Operand {
    /// The coordinates, in order.
    pub const COORDS: [Self; 4] = [Self::Coord0, Self::Coord1, Self::Coord2, Self::Coord3];
    /// The texel offsets, in order.
    pub const OFFSETS: [Self; 3] = [Self::Offset0, Self::Offset1, Self::Offset2];
    /// The stored components, in order.
    pub const VALUES: [Self; 4] = [Self::Value0, Self::Value1, Self::Value2, Self::Value3];
}

impl std::fmt::Display for Operand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

operands! {
    A "a"
    Accumulator "accumulator"
    Alignment "alignment"
    AtomicOp "atomic op"
    Attributes "attributes"
    Aw "aw"
    Ax "ax"
    Ay "ay"
    Az "az"
    B "b"
    Bias "bias"
    BiasInterpretation "bias interpretation"
    BiasVector "bias vector"
    Binding "binding"
    Bw "bw"
    Bx "bx"
    By "by"
    ByteOffset "byte offset"
    Bz "bz"
    C "c"
    Channel "channel"
    Clamp "clamp"
    Clamped "clamped"
    CoherenceHint "coherence hint"
    CoherenceHintBits "coherence hint bits"
    Column "column"
    CompareValue "compare value"
    Component "component"
    Condition "condition"
    Coord0 "coordinate 0"
    Coord1 "coordinate 1"
    Coord2 "coordinate 2"
    Coord3 "coordinate 3"
    Count "count"
    Ddx0 "ddx 0"
    Ddx1 "ddx 1"
    Ddx2 "ddx 2"
    Ddy0 "ddy 0"
    Ddy1 "ddy 1"
    Ddy2 "ddy 2"
    DirectionX "direction x"
    DirectionY "direction y"
    DirectionZ "direction z"
    Element "element"
    Global "global"
    GroupCountX "group count x"
    GroupCountY "group count y"
    GroupCountZ "group count z"
    High "high"
    HitGroupOffset "hit group offset"
    HitGroupStride "hit group stride"
    HitKind "hit kind"
    HitObject "hit object"
    Increment "increment"
    Index "index"
    InputInterpretation "input interpretation"
    InstanceMask "instance mask"
    Kind "kind"
    Lane "lane"
    Layout "layout"
    Lod "LOD"
    Low "low"
    Mask "mask"
    Mask0 "mask 0"
    Mask1 "mask 1"
    Mask2 "mask 2"
    Mask3 "mask 3"
    Matrix "matrix"
    MatrixA "matrix a"
    MatrixB "matrix b"
    MatrixC "matrix c"
    Memory "memory"
    MemoryTypes "memory types"
    MetadataIndex "metadata index"
    MipLevel "mip level"
    MipOrSample "mip level or sample index"
    MissShaderIndex "miss shader index"
    Mode "mode"
    Node "node"
    NonUniform "non-uniform flag"
    Offset "offset"
    Offset0 "offset 0"
    Offset1 "offset 1"
    Offset2 "offset 2"
    OffsetX "offset x"
    OffsetY "offset y"
    OriginX "origin x"
    OriginY "origin y"
    OriginZ "origin z"
    OutputInterpretation "output interpretation"
    OutputSigned "output signed"
    Parameter "parameter"
    Payload "payload"
    PerThread "per thread"
    Primitive "primitive"
    PrimitiveCount "primitive count"
    Properties "properties"
    RangeId "range id"
    RayFlags "ray flags"
    RayQuery "ray query"
    RayQueryFlags "ray query flags"
    Record "record"
    Register "register"
    ReplacedValue "replaced value"
    Resource "resource"
    ResourceClass "resource class"
    Row "row"
    SampleIndex "sample index"
    SampledTexture "sampled texture"
    Sampler "sampler"
    SamplerHeap "sampler heap"
    Semantics "semantics"
    ShaderIndex "shader index"
    ShaderTableIndex "shader table index"
    Signedness "signedness"
    Status "status"
    Stream "stream"
    Stride "stride"
    THit "THit"
    TMax "TMax"
    TMin "TMin"
    Transpose "transpose"
    Value "value"
    Value0 "value 0"
    Value1 "value 1"
    Value2 "value 2"
    Value3 "value 3"
    Vector "vector"
    Vertex "vertex"
    Vertex0 "vertex 0"
    Vertex1 "vertex 1"
    Vertex2 "vertex 2"
    VertexCount "vertex count"
    Width "width"
}

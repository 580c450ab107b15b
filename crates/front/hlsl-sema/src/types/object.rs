//! The built-in object types: resources, streams, patches, ray tracing and work graph objects.

use dxil_spec::{ResourceClass, ResourceKind};

use super::TypeId;

/// A built-in object type with its template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// Which it is.
    pub kind: ObjectKind,
    /// The element, record or vertex type, with its qualifiers. A texture without arguments has `float4`.
    pub element: Option<TypeId>,
    /// The number of samples or control points, the ray flags of a query, or the feedback type. Otherwise 0.
    pub count: u32,
    /// The `RAYQUERY_FLAG`s of a ray query. Otherwise 0.
    pub flags: u32,
}

impl Object {
    /// An object with no template arguments.
    pub const fn plain(kind: ObjectKind) -> Self {
        Self { kind, element: None, count: 0, flags: 0 }
    }

    /// An object with one type argument.
    pub const fn of(kind: ObjectKind, element: TypeId) -> Self {
        Self { kind, element: Some(element), count: 0, flags: 0 }
    }
}

/// What an object type takes between angle brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectArguments {
    /// Nothing.
    None,
    /// A scalar or vector, `float4` if left out.
    Texel,
    /// A scalar or vector, and optionally a number of samples.
    TexelAndSamples,
    /// Any type of data.
    Element,
    /// A struct.
    Record,
    /// A type and a number of control points.
    Patch,
    /// A `SAMPLER_FEEDBACK_*` constant.
    Feedback,
    /// Ray flags, and optionally ray query flags.
    RayFlags,
}

macro_rules! object_kinds {
    ($($kind:ident $(= $name:literal)?, $arguments:ident $(, $class:ident $resource:ident)?;)*) => {
        /// A built-in object type, named as in HLSL.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ObjectKind {
            $(#[doc = concat!("`", object_kinds!(@name $kind $($name)?), "`.")] $kind,)*
        }

        impl ObjectKind {
            /// Every kind.
            pub const ALL: &'static [Self] = &[$(Self::$kind),*];

            /// Its name in HLSL.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => object_kinds!(@name $kind $($name)?),)* }
            }

            /// The kind that HLSL calls `name`.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $(object_kinds!(@name $kind $($name)?) => Some(Self::$kind),)* _ => None }
            }

            /// What it takes between angle brackets.
            pub const fn arguments(self) -> ObjectArguments {
                match self { $(Self::$kind => ObjectArguments::$arguments,)* }
            }

            /// Its class and kind in DXIL, if it is a resource that can be bound.
            pub const fn resource(self) -> Option<(ResourceClass, ResourceKind)> {
                match self { $(Self::$kind => object_kinds!(@resource $($class $resource)?),)* }
            }
        }
    };
    (@name $kind:ident) => { stringify!($kind) };
    (@name $kind:ident $name:literal) => { $name };
    (@resource) => { None };
    (@resource $class:ident $resource:ident) => { Some((ResourceClass::$class, ResourceKind::$resource)) };
}

object_kinds! {
    Buffer, Texel, Srv TypedBuffer;
    Texture1D, Texel, Srv Texture1D;
    Texture1DArray, Texel, Srv Texture1DArray;
    Texture2D, Texel, Srv Texture2D;
    Texture2DArray, Texel, Srv Texture2DArray;
    Texture2DMS, TexelAndSamples, Srv Texture2DMS;
    Texture2DMSArray, TexelAndSamples, Srv Texture2DMSArray;
    Texture3D, Texel, Srv Texture3D;
    TextureCube, Texel, Srv TextureCube;
    TextureCubeArray, Texel, Srv TextureCubeArray;
    ByteAddressBuffer, None, Srv RawBuffer;
    StructuredBuffer, Element, Srv StructuredBuffer;
    TextureBuffer, Record, Srv TBuffer;
    RaytracingAccelerationStructure, None, Srv AccelerationStructure;
    RWBuffer, Texel, Uav TypedBuffer;
    RWTexture1D, Texel, Uav Texture1D;
    RWTexture1DArray, Texel, Uav Texture1DArray;
    RWTexture2D, Texel, Uav Texture2D;
    RWTexture2DArray, Texel, Uav Texture2DArray;
    RWTexture2DMS, TexelAndSamples, Uav Texture2DMS;
    RWTexture2DMSArray, TexelAndSamples, Uav Texture2DMSArray;
    RWTexture3D, Texel, Uav Texture3D;
    RWByteAddressBuffer, None, Uav RawBuffer;
    RWStructuredBuffer, Element, Uav StructuredBuffer;
    AppendStructuredBuffer, Element, Uav StructuredBuffer;
    ConsumeStructuredBuffer, Element, Uav StructuredBuffer;
    RasterizerOrderedBuffer, Texel, Uav TypedBuffer;
    RasterizerOrderedTexture1D, Texel, Uav Texture1D;
    RasterizerOrderedTexture1DArray, Texel, Uav Texture1DArray;
    RasterizerOrderedTexture2D, Texel, Uav Texture2D;
    RasterizerOrderedTexture2DArray, Texel, Uav Texture2DArray;
    RasterizerOrderedTexture3D, Texel, Uav Texture3D;
    RasterizerOrderedByteAddressBuffer, None, Uav RawBuffer;
    RasterizerOrderedStructuredBuffer, Element, Uav StructuredBuffer;
    FeedbackTexture2D, Feedback, Uav FeedbackTexture2D;
    FeedbackTexture2DArray, Feedback, Uav FeedbackTexture2DArray;
    ConstantBuffer, Record, CBuffer CBuffer;
    SamplerState, None, Sampler Sampler;
    SamplerComparisonState, None, Sampler Sampler;
    PointStream, Element;
    LineStream, Element;
    TriangleStream, Element;
    InputPatch, Patch;
    OutputPatch, Patch;
    RayQuery, RayFlags;
    HitObject = "dx::HitObject", None;
    HeapResource = "heap resource", None;
    HeapSampler = "heap sampler", None;
    EmptyNodeInput, None;
    DispatchNodeInputRecord, Record;
    RWDispatchNodeInputRecord, Record;
    GroupNodeInputRecords, Record;
    RWGroupNodeInputRecords, Record;
    ThreadNodeInputRecord, Record;
    RWThreadNodeInputRecord, Record;
    NodeOutput, Record;
    EmptyNodeOutput, None;
    NodeOutputArray, Record;
    EmptyNodeOutputArray, None;
    ThreadNodeOutputRecords, Record;
    GroupNodeOutputRecords, Record;
    StateObjectConfig, None;
    GlobalRootSignature, None;
    LocalRootSignature, None;
    SubobjectToExportsAssociation, None;
    RaytracingShaderConfig, None;
    RaytracingPipelineConfig, None;
    RaytracingPipelineConfig1, None;
    TriangleHitGroup, None;
    ProceduralPrimitiveHitGroup, None;
    Effect = "effect object", None;
}

impl ObjectKind {
    /// Whether it is an unordered access view.
    pub fn is_uav(self) -> bool {
        matches!(self.resource(), Some((ResourceClass::Uav, _)))
    }

    /// Whether it is a sampler.
    pub fn is_sampler(self) -> bool {
        matches!(self, Self::SamplerState | Self::SamplerComparisonState)
    }

    /// Whether it is a rasterizer-ordered view.
    pub fn is_rasterizer_ordered(self) -> bool {
        (Self::RasterizerOrderedBuffer..=Self::RasterizerOrderedStructuredBuffer).contains(&self)
    }

    /// Whether it is the output of a geometry shader.
    pub fn is_stream(self) -> bool {
        (Self::PointStream..=Self::TriangleStream).contains(&self)
    }

    /// Whether it is an input, output or record of a node.
    pub fn is_node(self) -> bool {
        (Self::EmptyNodeInput..=Self::GroupNodeOutputRecords).contains(&self)
    }

    /// Whether it is a subobject of a ray tracing state object.
    pub(crate) fn is_subobject(self) -> bool {
        (Self::StateObjectConfig..=Self::ProceduralPrimitiveHitGroup).contains(&self)
    }
}

//! Signatures: semantics, interpolation, and the places where elements appear.

use crate::{Stage, TessellatorDomain};

numbered! {
    /// The meaning of a signature element. `from_name` finds a system value by its HLSL name.
    SemanticKind {
        Arbitrary = 0, "arbitrary";
        VertexId = 1, "SV_VertexID";
        InstanceId = 2, "SV_InstanceID";
        Position = 3, "SV_Position";
        RenderTargetArrayIndex = 4, "SV_RenderTargetArrayIndex";
        ViewportArrayIndex = 5, "SV_ViewportArrayIndex";
        ClipDistance = 6, "SV_ClipDistance";
        CullDistance = 7, "SV_CullDistance";
        OutputControlPointId = 8, "SV_OutputControlPointID";
        DomainLocation = 9, "SV_DomainLocation";
        PrimitiveId = 10, "SV_PrimitiveID";
        GsInstanceId = 11, "SV_GSInstanceID";
        SampleIndex = 12, "SV_SampleIndex";
        IsFrontFace = 13, "SV_IsFrontFace";
        Coverage = 14, "SV_Coverage";
        InnerCoverage = 15, "SV_InnerCoverage";
        Target = 16, "SV_Target";
        Depth = 17, "SV_Depth";
        DepthLessEqual = 18, "SV_DepthLessEqual";
        DepthGreaterEqual = 19, "SV_DepthGreaterEqual";
        StencilRef = 20, "SV_StencilRef";
        DispatchThreadId = 21, "SV_DispatchThreadID";
        GroupId = 22, "SV_GroupID";
        GroupIndex = 23, "SV_GroupIndex";
        GroupThreadId = 24, "SV_GroupThreadID";
        TessFactor = 25, "SV_TessFactor";
        InsideTessFactor = 26, "SV_InsideTessFactor";
        ViewId = 27, "SV_ViewID";
        Barycentrics = 28, "SV_Barycentrics";
        ShadingRate = 29, "SV_ShadingRate";
        CullPrimitive = 30, "SV_CullPrimitive";
        StartVertexLocation = 31, "SV_StartVertexLocation";
        StartInstanceLocation = 32, "SV_StartInstanceLocation";
    }
}

impl SemanticKind {
    /// Its `D3D_NAME`, if Direct3D has one. That of a tessellation factor depends on the domain, and an isoline's is
    /// that of its first row, the density.
    pub const fn direct3d_name(self, domain: Option<TessellatorDomain>) -> Option<u32> {
        use {SemanticKind::*, TessellatorDomain as Domain};
        Some(match (self, domain) {
            (Position, _) => 1,
            (ClipDistance, _) => 2,
            (CullDistance, _) => 3,
            (RenderTargetArrayIndex, _) => 4,
            (ViewportArrayIndex, _) => 5,
            (VertexId, _) => 6,
            (PrimitiveId, _) => 7,
            (InstanceId, _) => 8,
            (IsFrontFace, _) => 9,
            (SampleIndex, _) => 10,
            (TessFactor, Some(Domain::Quad)) => 11,
            (InsideTessFactor, Some(Domain::Quad)) => 12,
            (TessFactor, Some(Domain::Tri)) => 13,
            (InsideTessFactor, Some(Domain::Tri)) => 14,
            (TessFactor, Some(Domain::Isoline)) => 16,
            (Arbitrary | TessFactor | InsideTessFactor, _) => 0,
            (Barycentrics, _) => 23,
            (ShadingRate, _) => 24,
            (CullPrimitive, _) => 25,
            (Target, _) => 64,
            (Depth, _) => 65,
            (Coverage, _) => 66,
            (DepthGreaterEqual, _) => 67,
            (DepthLessEqual, _) => 68,
            (StencilRef, _) => 69,
            (InnerCoverage, _) => 70,
            _ => return None,
        })
    }
}

numbered! {
    /// How a pixel shader input is interpolated.
    InterpolationMode {
        Undefined = 0, "undefined";
        Constant = 1, "nointerpolation";
        Linear = 2, "linear";
        LinearCentroid = 3, "centroid";
        LinearNoPerspective = 4, "noperspective";
        LinearNoPerspectiveCentroid = 5, "noperspective-centroid";
        LinearSample = 6, "sample";
        LinearNoPerspectiveSample = 7, "noperspective-sample";
    }
}

impl InterpolationMode {
    /// Whether the value varies across a primitive.
    pub const fn is_linear(self) -> bool {
        !matches!(self, Self::Undefined | Self::Constant)
    }

    /// Whether perspective correction is off.
    pub const fn is_no_perspective(self) -> bool {
        matches!(self, Self::LinearNoPerspective | Self::LinearNoPerspectiveCentroid | Self::LinearNoPerspectiveSample)
    }

    /// Whether the value is taken at each sample.
    pub const fn is_sample(self) -> bool {
        matches!(self, Self::LinearSample | Self::LinearNoPerspectiveSample)
    }
}

numbered! {
    /// One of the three signatures of an entry point.
    SignatureKind {
        Input = 1, "input";
        Output = 2, "output";
        PatchConstantOrPrimitive = 3, "patch-constant-or-primitive";
    }
}

numbered! {
    /// How the elements of a signature are assigned to registers.
    PackingKind {
        None = 0, "none";
        InputAssembler = 1, "input-assembler";
        Vertex = 2, "vertex";
        PatchConstant = 3, "patch-constant";
        Target = 4, "target";
    }
}

numbered! {
    /// A place in the pipeline where values enter or leave a shader.
    SignaturePoint {
        VertexIn = 0, "vertex-in";
        VertexOut = 1, "vertex-out";
        PatchConstantIn = 2, "patch-constant-in";
        HullIn = 3, "hull-in";
        HullControlPointIn = 4, "hull-control-point-in";
        HullControlPointOut = 5, "hull-control-point-out";
        PatchConstantOut = 6, "patch-constant-out";
        DomainIn = 7, "domain-in";
        DomainControlPointIn = 8, "domain-control-point-in";
        DomainOut = 9, "domain-out";
        GeometryVertexIn = 10, "geometry-vertex-in";
        GeometryIn = 11, "geometry-in";
        GeometryOut = 12, "geometry-out";
        PixelIn = 13, "pixel-in";
        PixelOut = 14, "pixel-out";
        ComputeIn = 15, "compute-in";
        MeshIn = 16, "mesh-in";
        MeshVertexOut = 17, "mesh-vertex-out";
        MeshPrimitiveOut = 18, "mesh-primitive-out";
        AmplificationIn = 19, "amplification-in";
    }
}

impl SignaturePoint {
    /// The point that one of a stage's signatures describes.
    pub fn of(stage: Stage, signature: SignatureKind) -> Option<Self> {
        match (stage, signature) {
            (Stage::Compute, SignatureKind::Input) => Some(Self::ComputeIn),
            (Stage::Mesh, SignatureKind::Input) => Some(Self::MeshIn),
            (Stage::Amplification, SignatureKind::Input) => Some(Self::AmplificationIn),
            _ if !stage.is_graphics() => None,
            _ => Self::ALL.iter().copied().find(|point| point.stage() == stage && point.signature() == Some(signature)),
        }
    }

    /// The point that an element with this semantic really belongs to. A geometry shader's `SV_PrimitiveID` is listed
    /// among its vertex inputs, but is an input of the whole primitive.
    pub const fn for_semantic(self, semantic: SemanticKind) -> Self {
        match (self, semantic) {
            (Self::GeometryVertexIn, SemanticKind::PrimitiveId) => Self::GeometryIn,
            _ => self,
        }
    }

    /// The stage that the point belongs to.
    pub const fn stage(self) -> Stage {
        self.row().0
    }

    /// How its elements are assigned to registers.
    pub const fn packing(self) -> PackingKind {
        self.row().1
    }

    /// The signature that lists its elements. Points whose values are read by operations alone have none.
    pub const fn signature(self) -> Option<SignatureKind> {
        self.row().2
    }

    const fn row(self) -> (Stage, PackingKind, Option<SignatureKind>) {
        use SignatureKind::{Input, Output, PatchConstantOrPrimitive};
        match self {
            Self::VertexIn => (Stage::Vertex, PackingKind::InputAssembler, Some(Input)),
            Self::VertexOut => (Stage::Vertex, PackingKind::Vertex, Some(Output)),
            Self::PatchConstantIn => (Stage::Hull, PackingKind::None, None),
            Self::HullIn => (Stage::Hull, PackingKind::None, None),
            Self::HullControlPointIn => (Stage::Hull, PackingKind::Vertex, Some(Input)),
            Self::HullControlPointOut => (Stage::Hull, PackingKind::Vertex, Some(Output)),
            Self::PatchConstantOut => (Stage::Hull, PackingKind::PatchConstant, Some(PatchConstantOrPrimitive)),
            Self::DomainIn => (Stage::Domain, PackingKind::PatchConstant, Some(PatchConstantOrPrimitive)),
            Self::DomainControlPointIn => (Stage::Domain, PackingKind::Vertex, Some(Input)),
            Self::DomainOut => (Stage::Domain, PackingKind::Vertex, Some(Output)),
            Self::GeometryVertexIn => (Stage::Geometry, PackingKind::Vertex, Some(Input)),
            Self::GeometryIn => (Stage::Geometry, PackingKind::None, None),
            Self::GeometryOut => (Stage::Geometry, PackingKind::Vertex, Some(Output)),
            Self::PixelIn => (Stage::Pixel, PackingKind::Vertex, Some(Input)),
            Self::PixelOut => (Stage::Pixel, PackingKind::Target, Some(Output)),
            Self::ComputeIn => (Stage::Compute, PackingKind::None, None),
            Self::MeshIn => (Stage::Mesh, PackingKind::None, None),
            Self::MeshVertexOut => (Stage::Mesh, PackingKind::Vertex, Some(Output)),
            Self::MeshPrimitiveOut => (Stage::Mesh, PackingKind::Vertex, Some(PatchConstantOrPrimitive)),
            Self::AmplificationIn => (Stage::Amplification, PackingKind::None, None),
        }
    }
}

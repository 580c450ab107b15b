//! Entry points and their properties.

use dxil_ir::{FunctionId, MetadataId};
use dxil_spec::{
    InputPrimitive, MeshTopology, NodeLaunch, OutputTopology, ShaderFlags, Stage, TessellatorDomain, TessellatorOutput,
    TessellatorPartitioning,
};

use super::{NodeProperties, Raw, Signatures};

/// The position of an entry in `Program::entries`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(pub(crate) usize);

/// An entry point. Properties that its record does not give are zero.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'m> {
    /// Its record in `dx.entryPoints`.
    pub(crate) record: Option<MetadataId>,
    /// None only in an invalid shader that is no library.
    pub(crate) function: Option<FunctionId>,
    pub(crate) name: &'m [u8],
    /// `Library` if a library's record names no stage, or an unknown one.
    pub(crate) stage: Stage,
    /// The stage as the record numbers it.
    pub(crate) declared_stage: Raw<Stage>,
    /// The flags in its own record. Of those in a library, only early depth and stencil means anything.
    pub(crate) flags: ShaderFlags,
    pub(crate) signatures: Signatures<'m>,
    /// The size of its thread group.
    pub(crate) threads: [u32; 3],
    pub(crate) wave_size: WaveSize,
    /// The bytes of groupshared memory that it allows itself. Only an offline library may say.
    pub(crate) group_shared_limit: Option<u32>,
    /// Bytes in the payload of a ray, mesh or amplification shader, or in the parameter of a callable one.
    pub(crate) payload_size: u32,
    /// Bytes in the attributes of a hit shader.
    pub(crate) attribute_size: u32,
    pub(crate) geometry: GeometryState,
    pub(crate) hull: HullState,
    pub(crate) domain: DomainState,
    pub(crate) mesh: MeshState,
    pub(crate) node: NodeProperties<'m>,
    /// The bytes of the root signature that an entry of a library has for itself; none if it has none.
    pub(crate) root_signature: Vec<u8>,
}

impl<'m> Entry<'m> {
    /// An entry with no signatures or properties.
    pub(crate) fn new(function: Option<FunctionId>, name: &'m [u8], stage: Stage) -> Self {
        Self {
            record: None,
            function,
            name,
            stage,
            declared_stage: stage.into(),
            flags: ShaderFlags::empty(),
            signatures: Signatures::new(stage),
            threads: [0; 3],
            wave_size: WaveSize::default(),
            group_shared_limit: None,
            payload_size: 0,
            attribute_size: 0,
            geometry: GeometryState::default(),
            hull: HullState::default(),
            domain: DomainState::default(),
            mesh: MeshState::default(),
            node: NodeProperties::default(),
            root_signature: Vec::new(),
        }
    }

    /// Whether it is treated as a node, as an entry of any stage is once it has a launch type.
    pub(crate) fn is_node(&self) -> bool {
        self.stage == Stage::Node || self.node.launch != NodeLaunch::Invalid
    }

    pub(crate) fn patch_constant_function(&self) -> Option<FunctionId> {
        self.hull.patch_constant_function.filter(|_| self.stage == Stage::Hull)
    }
}

/// The lanes that an entry asks for in a wave. Zero stands for a number that is not given, so one size is `min` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WaveSize {
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) preferred: u32,
}

impl WaveSize {
    pub(crate) fn is_defined(self) -> bool {
        self.min != 0
    }

    pub(crate) fn is_range(self) -> bool {
        self.max != 0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GeometryState {
    pub(crate) input_primitive: Raw<InputPrimitive>,
    pub(crate) max_vertices: u32,
    /// A bit for each of the four streams that is written; zero if the topology is undefined.
    pub(crate) stream_mask: u32,
    /// Undefined if no stream is written.
    pub(crate) topology: Raw<OutputTopology>,
    pub(crate) instances: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HullState {
    pub(crate) patch_constant_function: Option<FunctionId>,
    pub(crate) input_control_points: u32,
    pub(crate) output_control_points: u32,
    pub(crate) domain: Raw<TessellatorDomain>,
    pub(crate) partitioning: Raw<TessellatorPartitioning>,
    pub(crate) output_primitive: Raw<TessellatorOutput>,
    pub(crate) max_tess_factor: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DomainState {
    pub(crate) domain: Raw<TessellatorDomain>,
    pub(crate) input_control_points: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeshState {
    pub(crate) max_vertices: u32,
    pub(crate) max_primitives: u32,
    pub(crate) topology: Raw<MeshTopology>,
}

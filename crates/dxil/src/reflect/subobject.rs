//! The pieces of a ray tracing pipeline that a library declares.

use dxil_container::rdat::{self, SubobjectData};
use dxil_spec::HitGroupType;

use super::budget::Budget;

/// A named piece of a ray tracing pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subobject {
    /// Its name.
    pub name: String,
    /// What it says.
    pub value: SubobjectValue,
}

/// What a [`Subobject`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SubobjectValue {
    /// Properties of the whole state object.
    StateObjectConfig {
        /// `D3D12_STATE_OBJECT_FLAGS`.
        flags: u32,
    },
    /// A root signature.
    RootSignature {
        /// Whether it is local rather than global.
        is_local: bool,
        /// The contents of an `RTS0` part, for [`rootsig::decompile`](crate::rootsig::decompile).
        bytes: Vec<u8>,
    },
    /// Applies a subobject to exports.
    Association {
        /// The subobject's name.
        subobject: String,
        /// The exports' names.
        exports: Vec<String>,
    },
    /// The largest payload and attributes.
    ShaderConfig {
        /// In bytes.
        max_payload_size: u32,
        /// In bytes.
        max_attribute_size: u32,
    },
    /// Properties of the pipeline.
    PipelineConfig {
        /// How deeply `TraceRay` may nest.
        max_recursion_depth: u32,
        /// The `D3D12_RAYTRACING_PIPELINE_FLAGS` of a `RaytracingPipelineConfig1`.
        flags: Option<u32>,
    },
    /// The shaders that handle a hit.
    HitGroup {
        /// What is hit. None if the file names no known type.
        group_type: Option<HitGroupType>,
        /// The any-hit shader's name.
        any_hit: Option<String>,
        /// The closest-hit shader's name.
        closest_hit: Option<String>,
        /// The intersection shader's name.
        intersection: Option<String>,
    },
}

impl Subobject {
    pub(super) fn new(subobject: &rdat::Subobject, budget: &Budget) -> Self {
        let shader = |name: &[u8]| (!name.is_empty()).then(|| budget.text(name));
        let root_signature = |is_local, bytes: &[u8]| SubobjectValue::RootSignature {
            is_local,
            bytes: budget.list(bytes.iter().copied()),
        };
        let value = match subobject.data {
            SubobjectData::StateObjectConfig { flags } => SubobjectValue::StateObjectConfig { flags },
            SubobjectData::GlobalRootSignature(bytes) => root_signature(false, bytes),
            SubobjectData::LocalRootSignature(bytes) => root_signature(true, bytes),
            SubobjectData::Association { subobject, ref exports } => SubobjectValue::Association {
                subobject: budget.text(subobject),
                exports: budget.list(exports.iter().map(|export| budget.text(export))),
            },
            SubobjectData::ShaderConfig { max_payload_size, max_attribute_size } => {
                SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size }
            }
            SubobjectData::PipelineConfig { max_recursion_depth } => {
                SubobjectValue::PipelineConfig { max_recursion_depth, flags: None }
            }
            SubobjectData::PipelineConfig1 { max_recursion_depth, flags } => {
                SubobjectValue::PipelineConfig { max_recursion_depth, flags: Some(flags) }
            }
            SubobjectData::HitGroup { group_type, any_hit, closest_hit, intersection } => SubobjectValue::HitGroup {
                group_type: HitGroupType::from_number(group_type),
                any_hit: shader(any_hit),
                closest_hit: shader(closest_hit),
                intersection: shader(intersection),
            },
        };
        Self { name: budget.text(subobject.name), value }
    }
}

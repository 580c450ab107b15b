//! The JSON of `dxil reflect`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use dxil::reflect::{self, SubobjectValue};
use schemars::JsonSchema;
use serde::Serialize;

use super::function::Function;
use crate::render::json::Flags;

/// The reflection of one file.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Description<'a> {
    /// The path, as it was given or found.
    file: Cow<'a, str>,
    /// Why there is no reflection.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    reflection: Option<Reflection<'a>>,
}

impl<'a> Description<'a> {
    pub(super) fn new(path: &'a Path, result: &'a anyhow::Result<reflect::Reflection>) -> Self {
        let error = result.as_ref().err().map(|error| format!("{error:#}"));
        Self { file: path.to_string_lossy(), error, reflection: result.as_ref().ok().map(Into::into) }
    }
}

pub(super) fn all<'a, T, U: From<&'a T>>(items: &'a [T]) -> Vec<U> {
    items.iter().map(U::from).collect()
}

/// The interface of a shader or library.
#[derive(Debug, Serialize, JsonSchema)]
struct Reflection<'a> {
    /// The stage of its profile: `Library` for a library, whatever its functions are.
    stage: &'static str,
    /// The shader model of its profile.
    shader_model: String,
    /// How the compiler names itself.
    compiler: Option<&'a str>,
    /// The optional features that it declares.
    features: Flags,
    /// Constant buffers, then samplers, then SRVs, then UAVs, as Direct3D lists them.
    bindings: Vec<Binding<'a>>,
    /// A shader's one entry point, or every function that a library defines, sorted by symbol.
    functions: Vec<Function<'a>>,
    /// The pieces of a ray tracing pipeline that a library declares.
    subobjects: Vec<Subobject<'a>>,
    /// Of all functions together. Null if the file has neither code nor a record of them.
    instruction_counts: Option<BTreeMap<&'static str, u32>>,
    /// What is missing from this description, and why.
    notes: &'a [String],
}

impl<'a> From<&'a reflect::Reflection> for Reflection<'a> {
    fn from(it: &'a reflect::Reflection) -> Self {
        Self {
            stage: it.stage.name(),
            shader_model: it.shader_model.to_string(),
            compiler: it.compiler.as_deref(),
            features: it.features.into(),
            bindings: all(&it.bindings),
            functions: all(&it.functions),
            subobjects: all(&it.subobjects),
            instruction_counts: it.instruction_counts.map(|counts| counts.each().collect()),
            notes: &it.notes,
        }
    }
}

/// A resource, or an array of them, and its registers.
#[derive(Debug, Serialize, JsonSchema)]
struct Binding<'a> {
    /// Empty if it was stripped.
    name: &'a str,
    /// Which kind of register it takes.
    class: &'static str,
    /// Its shape.
    kind: &'static str,
    /// The register space.
    space: u32,
    /// The first register. Null in a library that leaves it to the linker.
    register: Option<u32>,
    /// How many registers it takes. Null if the array is unbounded.
    count: Option<u32>,
    /// The type of the components of a texture or typed buffer.
    component_type: Option<&'static str>,
    /// The components in an element of a texture or typed buffer.
    component_count: Option<u32>,
    /// The samples of a multisampled texture, if the shader names a number.
    sample_count: Option<u32>,
    /// What a sampler feedback map records.
    feedback_type: Option<&'static str>,
    /// How widely writes to a UAV are made visible.
    coherency: &'static str,
    /// Whether it is a structured buffer with a counter.
    has_counter: bool,
    /// Whether it is a rasterizer-ordered view.
    is_rasterizer_ordered: bool,
    /// Whether it is a comparison sampler.
    is_comparison_sampler: bool,
    /// The bytes of a constant buffer or texture buffer, rounded up to a multiple of 16.
    size: Option<u32>,
    /// The variables of a constant buffer or texture buffer, unless they were stripped.
    variables: Option<Vec<Variable<'a>>>,
    /// The bytes in an element of a structured buffer.
    stride: Option<u32>,
    /// The type of that element, unless it was stripped.
    element: Option<Type<'a>>,
}

impl<'a> From<&'a reflect::Binding> for Binding<'a> {
    fn from(it: &'a reflect::Binding) -> Self {
        Self {
            name: &it.name,
            class: it.class.name(),
            kind: it.kind.name(),
            space: it.space,
            register: it.register,
            count: it.count,
            component_type: it.component_type.map(reflect::ComponentType::name),
            component_count: it.component_count,
            sample_count: it.sample_count,
            feedback_type: it.feedback_type.map(reflect::FeedbackType::name),
            coherency: it.coherency.name(),
            has_counter: it.has_counter,
            is_rasterizer_ordered: it.is_rasterizer_ordered,
            is_comparison_sampler: it.is_comparison_sampler,
            size: it.size,
            variables: it.variables.as_deref().map(all),
            stride: it.stride,
            element: it.element.as_ref().map(Into::into),
        }
    }
}

/// A variable of a constant buffer, or a member of a struct.
#[derive(Debug, Serialize, JsonSchema)]
struct Variable<'a> {
    /// Its name.
    name: &'a str,
    /// Where it starts in the buffer or struct that directly holds it, in bytes.
    offset: u32,
    /// Its bytes, with all the elements of an array. In a constant buffer, padding at the end is not counted.
    size: u32,
    /// For a bit field, its bits in the integer that `offset` and `size` describe, from the lowest.
    bits: Option<Range<u32>>,
    /// Whether the code reads it. Null for a member of a struct, of which that is not recorded.
    is_used: Option<bool>,
    /// Its type.
    #[serde(rename = "type")]
    ty: Type<'a>,
}

impl<'a> From<&'a reflect::Variable> for Variable<'a> {
    fn from(it: &'a reflect::Variable) -> Self {
        Self {
            name: &it.name,
            offset: it.offset,
            size: it.size,
            bits: it.bits.clone(),
            is_used: it.is_used,
            ty: (&it.ty).into(),
        }
    }
}

/// An HLSL type, or an array of it.
#[derive(Debug, Serialize, JsonSchema)]
struct Type<'a> {
    /// Its name without any array dimensions, such as `float3x4`, `min16uint` or `Light`.
    name: &'a str,
    /// What sort of type it is.
    class: &'static str,
    /// The type of a scalar, or of the components of a vector or matrix.
    component_type: Option<&'static str>,
    /// The rows of a matrix as HLSL counts them; 1 for a scalar or vector; else 0.
    rows: u32,
    /// The columns of a matrix or the components of a vector; 1 for a scalar; else 0.
    columns: u32,
    /// The lengths of an array, the outermost first. Empty if this is no array.
    dimensions: &'a [u32],
    /// The bytes from one innermost element of an array to the next. Null if this is no array.
    array_stride: Option<u32>,
    /// The members of a struct. Resources take no room, and are left out.
    members: Vec<Variable<'a>>,
}

impl<'a> From<&'a reflect::Type> for Type<'a> {
    fn from(it: &'a reflect::Type) -> Self {
        Self {
            name: &it.name,
            class: it.class.name(),
            component_type: it.component_type.map(reflect::ComponentType::name),
            rows: it.rows,
            columns: it.columns,
            dimensions: &it.dimensions,
            array_stride: it.array_stride,
            members: all(&it.members),
        }
    }
}

/// A named piece of a ray tracing pipeline.
#[derive(Debug, Serialize, JsonSchema)]
struct Subobject<'a> {
    name: &'a str,
    #[serde(flatten)]
    value: Value<'a>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Value<'a> {
    StateObjectConfig {
        /// `D3D12_STATE_OBJECT_FLAGS`.
        flags: u32,
    },
    RootSignature {
        is_local: bool,
        /// In HLSL's syntax. Null if it is damaged.
        text: Option<String>,
    },
    Association {
        subobject: &'a str,
        exports: &'a [String],
    },
    ShaderConfig {
        max_payload_size: u32,
        max_attribute_size: u32,
    },
    PipelineConfig {
        max_recursion_depth: u32,
        /// The `D3D12_RAYTRACING_PIPELINE_FLAGS` of a `RaytracingPipelineConfig1`.
        flags: Option<u32>,
    },
    HitGroup {
        group_type: Option<&'static str>,
        any_hit: &'a Option<String>,
        closest_hit: &'a Option<String>,
        intersection: &'a Option<String>,
    },
    /// A kind that has no JSON yet.
    Other,
}

impl<'a> From<&'a reflect::Subobject> for Subobject<'a> {
    fn from(it: &'a reflect::Subobject) -> Self {
        let value = match it.value {
            SubobjectValue::StateObjectConfig { flags } => Value::StateObjectConfig { flags },
            SubobjectValue::RootSignature { is_local, ref bytes } => {
                Value::RootSignature { is_local, text: dxil::rootsig::decompile(bytes).ok().map(|it| it.text) }
            }
            SubobjectValue::Association { ref subobject, ref exports } => Value::Association { subobject, exports },
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                Value::ShaderConfig { max_payload_size, max_attribute_size }
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                Value::PipelineConfig { max_recursion_depth, flags }
            }
            SubobjectValue::HitGroup { group_type, ref any_hit, ref closest_hit, ref intersection } => {
                Value::HitGroup {
                    group_type: group_type.map(reflect::HitGroupType::name),
                    any_hit,
                    closest_hit,
                    intersection,
                }
            }
            _ => Value::Other,
        };
        Self { name: &it.name, value }
    }
}

//! A root signature as JSON.

use std::path::Path;

use dxil::RootSignatureFile;
use dxil::rootsig::{DescriptorRange, ParameterKind, RootParameter, StaticSampler};
use schemars::JsonSchema;
use serde::Serialize;

use crate::render::json::{Flags, Verdict};

/// A root signature. An enumerated value is its keyword in the text language, or a hexadecimal number if it has none.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Description<'a> {
    #[serde(flatten)]
    verdict: Verdict<'a>,
    /// `1.0`, `1.1` or `1.2`.
    version: &'static str,
    flags: Flags,
    /// The size of the root arguments in DWORDs.
    cost: u64,
    /// By the index that a command list binds them with.
    parameters: Vec<Parameter>,
    static_samplers: Vec<Sampler>,
}

impl<'a> Description<'a> {
    pub(super) fn new(path: &'a Path, file: &'a RootSignatureFile) -> Self {
        let signature = &file.signature;
        Self {
            verdict: Verdict::new(path, &file.report),
            version: signature.version.name(),
            flags: flags(signature.flags),
            cost: signature.cost(),
            parameters: signature.parameters.iter().map(Parameter::from).collect(),
            static_samplers: signature.samplers.iter().map(Sampler::from).collect(),
        }
    }
}

fn flags(flags: impl bitflags::Flags<Bits = u32>) -> Flags {
    Flags { bits: flags.bits().into(), names: flags.iter_names().map(|(name, _)| name).collect() }
}

#[derive(Debug, Serialize, JsonSchema)]
struct Parameter {
    #[serde(flatten)]
    binding: Binding,
    visibility: String,
    /// In DWORDs.
    cost: u32,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Binding {
    Table { ranges: Vec<Range> },
    Constants { register: u32, space: u32, count: u32 },
    Descriptor { r#type: String, register: u32, space: u32, flags: Flags },
}

impl From<&RootParameter> for Parameter {
    fn from(parameter: &RootParameter) -> Self {
        let binding = match &parameter.kind {
            ParameterKind::Table(ranges) => Binding::Table { ranges: ranges.iter().map(Range::from).collect() },
            ParameterKind::Constants(it) => {
                Binding::Constants { register: it.register, space: it.space, count: it.count }
            }
            ParameterKind::Descriptor(it) => Binding::Descriptor {
                r#type: it.kind.class().to_string(),
                register: it.register,
                space: it.space,
                flags: flags(it.flags),
            },
        };
        Self { binding, visibility: parameter.visibility.to_string(), cost: parameter.cost() }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
struct Range {
    r#type: String,
    /// The first register's number.
    register: u32,
    space: u32,
    /// Null if the range is unbounded.
    count: Option<u32>,
    /// Null if the range follows the one before it.
    offset: Option<u32>,
    flags: Flags,
}

impl From<&DescriptorRange> for Range {
    fn from(range: &DescriptorRange) -> Self {
        Self {
            r#type: range.range_type.to_string(),
            register: range.register,
            space: range.space,
            count: (range.count != DescriptorRange::UNBOUNDED).then_some(range.count),
            offset: (range.offset != DescriptorRange::APPEND).then_some(range.offset),
            flags: flags(range.flags),
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
struct Sampler {
    register: u32,
    space: u32,
    visibility: String,
    filter: String,
    address_u: String,
    address_v: String,
    address_w: String,
    mip_lod_bias: Float,
    max_anisotropy: u32,
    comparison: String,
    border_color: String,
    min_lod: Float,
    max_lod: Float,
    flags: Flags,
}

impl From<&StaticSampler> for Sampler {
    fn from(sampler: &StaticSampler) -> Self {
        Self {
            register: sampler.register,
            space: sampler.space,
            visibility: sampler.visibility.to_string(),
            filter: sampler.filter.to_string(),
            address_u: sampler.address_u.to_string(),
            address_v: sampler.address_v.to_string(),
            address_w: sampler.address_w.to_string(),
            mip_lod_bias: sampler.mip_lod_bias.into(),
            max_anisotropy: sampler.max_anisotropy,
            comparison: sampler.comparison.to_string(),
            border_color: sampler.border_color.to_string(),
            min_lod: sampler.min_lod.into(),
            max_lod: sampler.max_lod.into(),
            flags: flags(sampler.flags),
        }
    }
}

/// A number, or `inf`, `-inf` or `NaN`, for which JSON has none.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Float {
    Finite(f32),
    Other(String),
}

impl From<f32> for Float {
    fn from(value: f32) -> Self {
        if value.is_finite() { Self::Finite(value) } else { Self::Other(value.to_string()) }
    }
}

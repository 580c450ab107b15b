//! Needs that follow from what a module declares rather than from its code.

use dxil_container::rdat::SubobjectData;
use dxil_ir::MetadataId;
use dxil_spec::{
    ResourceClass, ResourceKind, SemanticKind, ShaderFlags, SignatureKind, Stage, Stages, StateObjectFlags, Version,
};

use super::{Scanner, Source, Usage};
use crate::program::{Entry, Subobject};

/// The compiler options that every function carries.
const FUNCTION_OPTIONS: ShaderFlags =
    ShaderFlags::DISABLE_OPTIMIZATIONS.union(ShaderFlags::ALL_RESOURCES_BOUND).union(ShaderFlags::NATIVE_LOW_PRECISION);

/// The flags that cannot be worked out from a module, and so are taken as declared.
pub(super) const OPTIONS: ShaderFlags = FUNCTION_OPTIONS
    .union(ShaderFlags::DISABLE_MATH_REFACTORING)
    .union(ShaderFlags::EARLY_DEPTH_STENCIL)
    .union(ShaderFlags::LEVEL9_COMPARISON_FILTERING);

/// The stages in which UAVs are an optional feature.
pub(super) const BEFORE_RASTERIZER: Stages = Stages::of(&[Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry]);

impl Scanner<'_> {
    pub(super) fn causes_in_every_function(&self) -> Vec<(Source, Usage)> {
        let mut causes = Vec::new();
        let mut covered = ShaderFlags::empty();
        // One cause for each flag is enough, and keeps the work for a function constant.
        let mut add = |source, usage: Usage| {
            if !covered.contains(usage.recorded.flags) {
                covered |= usage.recorded.flags;
                causes.push((source, usage));
            }
        };
        add(Source::Option, Usage::flags(self.program.flags & FUNCTION_OPTIONS));
        if !self.compatibility.charges_each_function {
            for &id in self.program.resources.ids_of(ResourceClass::Uav) {
                add(Source::Resource(id), Usage::only_recorded(self.uav_flags(self.program.resources[id].kind())));
            }
        }
        if !self.compatibility.keeps_uav_slots_off_functions {
            self.each_uav_slot_cause(&mut add);
        }
        if self.compatibility.flags_subobjects_on_functions
            && let Some(position) = self.program.subobjects.iter().position(needs_tier_1_1)
        {
            add(Source::Subobject(position), Usage::only_recorded(ShaderFlags::RAYTRACING_TIER_1_1));
        }
        causes
    }

    /// The flags of a function that is charged for a UAV.
    pub(super) fn uav_flags(&self, kind: ResourceKind) -> ShaderFlags {
        let declared = self.program.flags;
        let never_alias = declared.is_empty() && self.compatibility.takes_no_flags_as_no_aliasing
            || declared.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        let mut flags = ShaderFlags::empty();
        flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, never_alias && self.program.dxil_version >= Version::new(1, 7));
        flags.set(ShaderFlags::WRITEABLE_MSAA_TEXTURES, kind.is_multisampled());
        flags
    }

    pub(super) fn each_signature_element(&self, entry: &Entry, mut visit: impl FnMut(MetadataId, Usage)) {
        for signature in entry.signatures.all() {
            for element in &signature.elements {
                if let Some(usage) =
                    element.semantic.and_then(|it| self.semantic_usage(it, signature.kind, entry.stage))
                {
                    visit(element.node, usage);
                }
            }
        }
    }

    fn semantic_usage(&self, semantic: SemanticKind, signature: SignatureKind, stage: Stage) -> Option<Usage> {
        use SignatureKind::{Input, Output, PatchConstantOrPrimitive};
        let validator = self.compatibility;
        Some(match (semantic, signature, stage) {
            (SemanticKind::ViewportArrayIndex | SemanticKind::RenderTargetArrayIndex, ..) => {
                let is_recorded = match (signature, stage) {
                    (Input, Stage::Geometry) | (Output, Stage::Vertex | Stage::Hull | Stage::Domain) => true,
                    (Input, Stage::Hull | Stage::Domain) => validator.flags_tessellation_input_index,
                    _ => return None,
                };
                Usage::recorded_if(is_recorded, ShaderFlags::VIEWPORT_AND_TARGET_INDEX)
            }
            (SemanticKind::ShadingRate, ..) => {
                Usage::recorded_if(signature != PatchConstantOrPrimitive, ShaderFlags::SHADING_RATE)
            }
            (SemanticKind::Barycentrics, Input, _) => {
                Usage::recorded_if(validator.flags_barycentrics, ShaderFlags::BARYCENTRICS)
            }
            (SemanticKind::StencilRef, Output, Stage::Pixel) => Usage::flags(ShaderFlags::STENCIL_REF),
            (SemanticKind::InnerCoverage, Output, Stage::Pixel) => Usage::flags(ShaderFlags::INNER_COVERAGE),
            _ => return None,
        })
    }

    /// Visits what the module needs beyond the needs of its `functions`.
    pub(crate) fn each_module_cause(&self, functions: Usage, mut visit: impl FnMut(Source, Usage)) {
        let (program, validator) = (self.program, self.compatibility);
        visit(Source::Option, Usage::flags(program.flags & OPTIONS));
        if validator.flags_subobjects_on_functions {
            // Subobjects leave the module when it is finished, so the flag that they set cannot be checked.
            visit(Source::Option, Usage::only_recorded(program.flags & ShaderFlags::RAYTRACING_TIER_1_1));
        }
        if functions.recorded.flags.contains(ShaderFlags::USES_DERIVATIVES)
            && matches!(program.stage, Stage::Mesh | Stage::Amplification)
        {
            visit(Source::Entry, Usage::only_recorded(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION));
        }

        for (id, resource) in program.resources.iter() {
            let mut flags = ShaderFlags::empty();
            flags.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, resource.kind().is_raw_or_structured());
            flags.set(ShaderFlags::ROVS, resource.rasterizer_ordered);
            visit(Source::Resource(id), Usage::flags(flags));
        }
        self.each_uav_slot_cause(visit);
    }

    /// Visits what it needs to have the module's UAVs bound in its stage.
    fn each_uav_slot_cause(&self, mut visit: impl FnMut(Source, Usage)) {
        let (program, validator) = (self.program, self.compatibility);
        let mut ids = program.resources.ids_of(ResourceClass::Uav).iter();
        if let Some(&id) = ids.find(|&&id| program.resources[id].range_size > 0) {
            visit(Source::Resource(id), self.uav_stage_usage());
        }
        let uavs = program.resources.of_class(ResourceClass::Uav);
        let (ranges, slots) = (uavs.len() as u64, uavs.map(|uav| u64::from(uav.range_size)).sum::<u64>());
        if slots > u64::from(dxil_spec::MAX_BASELINE_UAVS) {
            visit(Source::UavCount, Usage::recorded_if(validator.counts_uav_registers, ShaderFlags::UAVS_64));
        }
        if ranges > u64::from(dxil_spec::MAX_BASELINE_UAVS) && !validator.counts_uav_registers {
            visit(Source::UavCount, Usage::only_recorded(ShaderFlags::UAVS_64));
        }
    }

    fn uav_stage_usage(&self) -> Usage {
        match self.program.stage {
            stage if BEFORE_RASTERIZER.has(stage) => Usage::flags(ShaderFlags::UAVS_AT_EVERY_STAGE),
            Stage::Pixel | Stage::Compute => Usage::NOTHING,
            _ if self.compatibility.flags_uavs_before_rasterizer_only => Usage::NOTHING,
            _ => Usage::only_recorded(ShaderFlags::UAVS_AT_EVERY_STAGE),
        }
    }
}

fn needs_tier_1_1(subobject: &Subobject) -> bool {
    match subobject.to_rdat().data {
        SubobjectData::PipelineConfig1 { .. } => true,
        SubobjectData::StateObjectConfig { flags } => flags & StateObjectFlags::ALLOW_ADDITIONS.bits() != 0,
        _ => false,
    }
}

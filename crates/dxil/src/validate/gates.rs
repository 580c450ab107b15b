//! The caller's minimum hardware. A shader runs on it only if both what it needs and what it declares are there.

use dxil_spec::{Features, Rule, Version};

use super::ValidateOptions;
use crate::diagnostic::{Findings, Place};
use crate::requirements::{Reason, Requirement, Trace, Usage, View};
use crate::shader::Shader;

pub(super) fn check(shader: &Shader, options: &ValidateOptions<'_>, findings: &mut Findings) {
    if let Some(limit) = options.max_shader_model {
        check_model(shader, limit, findings);
    }
    if !options.denied_features.is_empty() {
        options.denied_features.each().for_each(|feature| check_feature(shader, feature, findings));
    }
}

fn check_model(shader: &Shader, limit: Version, findings: &mut Findings) {
    let (needed, target) = (shader.requirements.of_module().actual.shader_model, shader.program.shader_model);
    if needed > limit {
        let reason = Trace::new(shader, View::Actual, Requirement::ShaderModel(needed)).of_module();
        let message = format_args!("the code needs shader model {needed}, and the limit is {limit}");
        findings
            .report(Rule::GateShaderModel, place(shader, &reason), message)
            .notes(|| reason.iter().flat_map(|reason| reason.notes(shader)));
    } else if target > limit {
        let message = format_args!("the shader is compiled for shader model {target}, and the limit is {limit}");
        findings
            .report(Rule::GateShaderModel, Place::Whole, message)
            .help(format_args!("its code needs only {needed}, so compile it for {limit}"));
    }
}

fn check_feature(shader: &Shader, feature: Features, findings: &mut Findings) {
    let (name, requirement) = (feature.name(), Requirement::Feature(feature));
    let needs = |usage: Usage| usage.actual.includes(requirement);
    // The module's own needs leave out those that only functions have, such as derivatives.
    if needs(shader.requirements.of_module())
        || shader.module.defined_functions().any(|function| needs(shader.requirements.of(function)))
    {
        let reason = Trace::new(shader, View::Actual, requirement).of_module();
        let message = format_args!("the shader needs the denied feature `{name}`");
        findings
            .report(Rule::GateFeature, place(shader, &reason), message)
            .notes(|| reason.iter().flat_map(|reason| reason.notes(shader)));
    } else if shader.program.flags.features().contains(feature) {
        let message =
            format_args!("the shader declares the denied feature `{name}`, although its code does not need it");
        findings
            .report(Rule::GateFeature, shader.program.header, message)
            .help("Direct3D goes by what is declared; remove unused resources, or compile for a newer validator");
    }
}

fn place(shader: &Shader, reason: &Option<Reason>) -> Place {
    reason.as_ref().map_or(Place::Whole, |reason| reason.place(shader))
}
//! The caller's limits on what a shader may need, judged by its true needs.

use dxil_spec::Rule;

use super::ValidateOptions;
use crate::diagnostic::{Findings, Place};
use crate::requirements::{Requirement, Trace, View};
use crate::shader::Shader;

pub(super) fn check(shader: &Shader, options: &ValidateOptions, findings: &mut Findings) {
    if options.max_shader_model.is_none() && options.denied_features.is_empty() {
        return;
    }
    let module = shader.requirements.of_module();
    let functions = shader.module.defined_functions().map(|function| shader.requirements.of(function).actual);
    let needs = functions.fold(module.actual, |all, needs| all | needs);
    let mut refuse = |rule, requirement, message: std::fmt::Arguments| {
        let reason = Trace::new(shader, View::Actual, requirement).of_module();
        findings
            .report(rule, reason.as_ref().map(|reason| reason.place(shader)), message)
            .notes(|| reason.iter().flat_map(|reason| reason.notes(shader)));
    };
    for feature in (needs.features() & options.denied_features).each() {
        let message = format_args!("the shader needs the denied feature `{}`", feature.name());
        refuse(Rule::GateFeature, Requirement::Feature(feature), message);
    }

    let (needed, profile) = (needs.shader_model, shader.program.shader_model);
    match options.max_shader_model {
        Some(limit) if needed > limit => {
            let message = format_args!("the shader needs shader model {needed}, and the limit is {limit}");
            refuse(Rule::GateShaderModel, Requirement::ShaderModel(needed), message);
        }
        Some(limit) if profile > limit => {
            let message = format_args!("the code needs only shader model {needed}, but is compiled for {profile}");
            findings.report(Rule::LintOverstatedRequirement, Place::Whole, message).note(format_args!("the limit is {limit}"));
        }
        _ => {}
    }
    for feature in ((shader.program.flags.features() - needs.features()) & options.denied_features).each() {
        let message = format_args!("the code does not need `{}`, but the shader declares that feature", feature.name());
        findings.report(Rule::LintOverstatedRequirement, Place::Whole, message);
    }
}

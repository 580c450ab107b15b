//! Libraries: which functions they export, under which symbols, and what else they declare.

mod mangle;
mod payloads;
mod subobjects;

use dxil_base::Span;
use dxil_interface::{Exports, FunctionAnnotation, ParameterAnnotation};
use dxil_spec::{Rule, Stage, Stages, Version};
use dxil_ssa::Linkage;
use foldhash::HashMap;
use hlsl_sema::{Attribute, Direction, Function, FunctionId, Modifiers, PathPart, Type, Types};

use super::Declarer;
use super::entries::{self, Plan, declared_stage, purpose};
use crate::{Lowered, Lowering, SsaTypes};
pub(crate) use mangle::initialiser_symbol;
pub(super) use mangle::{function_symbol, global_symbol};

/// What a library offers.
#[derive(Default)]
struct Offer {
    entries: Vec<Plan>,
    /// Each with its symbols, of which there is at least one.
    functions: Vec<(FunctionId, Vec<String>)>,
    /// The symbols of both, each with the place of its function.
    symbols: HashMap<String, Span>,
}

pub(super) fn lower_library(cx: &mut Lowering) -> Lowered<()> {
    let mut declarer = Declarer::of(cx);
    declarer.declare_subobjects();
    let Offer { entries, functions, mut symbols } = declarer.plan_library();
    declarer.succeeded()?;
    cx.shader.exports_functions = !functions.is_empty();
    entries.into_iter().try_for_each(|plan| entries::define_entry(cx, plan))?;
    let mut aliases = Vec::new();
    for (function, own_symbols) in functions {
        let id = cx.function_symbol(function)?;
        aliases.extend(own_symbols.into_iter().skip(1).map(|symbol| (function, id, symbol)));
    }
    cx.define_called_functions()?;
    for (function, id, symbol) in aliases {
        let functions = &mut cx.builder.module.functions;
        let alias = functions.add(dxil_ssa::Function { symbol, named_attributes: Vec::new(), ..functions[id].clone() });
        declare_function(cx, function, alias);
    }
    let module = &mut *cx.builder.module;
    let shared =
        cx.program.functions.as_slice().iter().filter(|it| cx.options.exports.is_empty() && is_shared_definition(it));
    symbols.extend(shared.map(|function| (function_symbol(cx.program, function), function.span)));
    symbols.extend(
        module.interface.entries.iter().filter_map(|it| Some((it.patch_constant_function()?.to_owned(), Span::NONE))),
    );
    for (_, function) in module.functions.iter_mut().filter(|(_, function)| function.body.is_some()) {
        function.linkage = if symbols.contains_key(&function.symbol) { Linkage::External } else { Linkage::Internal };
    }
    Ok(())
}

/// Whether this is a `[noinline]` function that a header may define for many libraries. DXC leaves those visible.
fn is_shared_definition(function: &Function) -> bool {
    let is_method = matches!(function.path.last(), Some(PathPart::Struct(_)));
    let is_inline = function.modifiers.contains(Modifiers::INLINE) || !function.template_arguments.is_empty();
    function.attributes.iter().any(|(attribute, _)| *attribute == Attribute::NoInline)
        && (is_method || is_inline && !function.modifiers.contains(Modifiers::STATIC))
}

impl Declarer<'_, '_> {
    fn plan_library(&mut self) -> Offer {
        let program = self.program;
        let (mut exports, mut offer) = (Exports::parse(&self.options.exports, self.messages), Offer::default());
        for (id, function) in program.functions.iter().filter(|(_, function)| function.body.is_some()) {
            let stage = self.entry_stage(function);
            if let Some(stage) = stage {
                let own =
                    if stage.is_ray_tracing() { function_symbol(program, function) } else { function.name.to_string() };
                for symbol in self.claim(&mut offer, function, exports.symbols(&function.name, own)) {
                    offer.entries.extend(self.plan_entry(id, stage, symbol));
                }
            }
            let is_offered = match stage {
                None => self.is_exported(function) || !exports.is_empty(),
                // Asked for by name, an entry point with a signature is offered as a plain function too.
                Some(stage) => !exports.is_empty() && self.is_callable(function, stage),
            };
            if is_offered && !self.options.exports_shaders_only {
                let symbols = self.claim(
                    &mut offer,
                    function,
                    exports.symbols(&function.name, function_symbol(program, function)),
                );
                if let Some(first) = symbols.first() {
                    self.check_export(function);
                    self.state.renamed.insert(id, first.clone());
                    offer.functions.push((id, symbols));
                }
            }
        }
        exports.report_unused(self.messages);
        // A patch constant function has one symbol, and that is the one that its hull shader calls.
        offer.functions.retain(|(id, _)| offer.entries.iter().all(|plan| !plan.has_patch_constant_function(*id)));
        offer
    }

    fn claim(&mut self, offer: &mut Offer, function: &Function, symbols: Vec<String>) -> Vec<String> {
        for symbol in &symbols {
            if let Some(first) = offer.symbols.insert(symbol.clone(), function.span) {
                let text = format_args!("two exports are named `{}`", Exports::plain_name(symbol));
                self.messages.report(Rule::HlslExport, function.span, text).label(first, "the other one");
            }
        }
        symbols
    }

    /// Whether an entry point also makes sense as a plain function.
    fn is_callable(&self, function: &Function, stage: Stage) -> bool {
        let has_object = |ty| self.program.types.contains(ty, &|part| matches!(part, Type::Object(_)));
        (Stages::VERTEX | Stages::PIXEL | Stages::COMPUTE).has(stage)
            && !function.parameters.iter().any(|parameter| has_object(parameter.ty))
    }

    /// The stage that a function is an entry point of. Attributes that only one stage has say it too.
    fn entry_stage(&mut self, function: &Function) -> Option<Stage> {
        if let Some((stage, _)) = declared_stage(function) {
            return Some(stage);
        }
        for (attribute, span) in &function.attributes {
            if let Some((name, _)) = purpose(attribute) {
                let text = format_args!("`{}` has `[{name}]`, but no `[shader]` attribute", function.name);
                self.messages.report(Rule::WarnEntryAttribute, *span, text);
            }
        }
        let implied = function.attributes.iter().filter_map(|(attribute, _)| match attribute {
            Attribute::PatchConstantFunc(_) => Some(Stage::Hull),
            Attribute::Domain(_) => Some(Stage::Domain),
            Attribute::MaxVertexCount(_) | Attribute::Instance(_) => Some(Stage::Geometry),
            Attribute::ClipPlanes(_) => Some(Stage::Vertex),
            Attribute::EarlyDepthStencil => Some(Stage::Pixel),
            _ => None,
        });
        implied.min()
    }

    fn is_exported(&self, function: &Function) -> bool {
        let is_method = matches!(function.path.last(), Some(PathPart::Struct(_)));
        let is_local = function.modifiers.contains(Modifiers::STATIC) && !is_method;
        let is_inline = function.modifiers.contains(Modifiers::INLINE)
            || (is_method || !function.template_arguments.is_empty()) && !function.is_defined_apart;
        let by_default = self.options.default_linkage.map_or(self.is_offline(), |linkage| linkage == Linkage::External);
        function.modifiers.contains(Modifiers::EXPORT) || by_default && !is_local && !is_inline
    }

    fn is_offline(&self) -> bool {
        self.language.model == Version::OFFLINE_SHADER_MODEL
    }

    fn check_export(&mut self, function: &Function) {
        let types = &self.program.types;
        let is_resource = |part| matches!(part, Type::Object(object) if object.kind.resource().is_some());
        let mut all =
            function.parameters.iter().map(|parameter| parameter.ty).chain([function.result]).chain(function.this);
        if let Some(ty) = all.find(|&ty| types.contains(ty, &is_resource)).filter(|_| !self.is_offline()) {
            let text =
                format_args!("`{}` is exported, so it cannot take or return a `{}`", function.name, types.display(ty));
            self.messages
                .report(Rule::HlslExport, function.span, text)
                .note("only `lib_6_x` can pass resources between libraries");
        }
    }

    fn function_annotation(&mut self, source: &Function, function: &dxil_ssa::Function) -> FunctionAnnotation {
        let program = self.program;
        let mut table = self.types();
        let mut annotate = |qualifier, ty, modifiers, semantic| ParameterAnnotation {
            qualifier,
            field: table.declared_annotation(ty, modifiers, semantic),
            semantic_indices: Vec::new(),
        };
        let mut parameters = Vec::new();
        let mut result = ParameterAnnotation::default();
        // Entry points with signatures take and return nothing.
        if source.parameters.is_empty() && source.result == Types::VOID
            || !function.parameters.is_empty()
            || function.result != SsaTypes::VOID
        {
            parameters
                .extend(source.this.map(|this| annotate(ParameterAnnotation::IN_OUT, this, Modifiers::empty(), None)));
            result = annotate(ParameterAnnotation::OUT, source.result, source.modifiers, source.semantic.as_ref());
            if function.result == SsaTypes::VOID && source.result != Types::VOID {
                parameters.push(std::mem::take(&mut result));
            }
            parameters.extend(source.parameters.iter().map(|parameter| {
                let qualifier = match parameter.direction {
                    Direction::In | Direction::Reference => ParameterAnnotation::IN,
                    Direction::Out => ParameterAnnotation::OUT,
                    Direction::InOut => ParameterAnnotation::IN_OUT,
                };
                annotate(qualifier, parameter.ty, program[parameter.local].modifiers, parameter.semantic.as_ref())
            }));
        }
        parameters.resize(function.parameters.len(), ParameterAnnotation::default());
        FunctionAnnotation { function: function.symbol.clone(), result, parameters }
    }
}

/// Gives a function of the module the annotation and the attributes that its source and the options call for.
pub(crate) fn declare_function(cx: &mut Lowering, source: FunctionId, id: dxil_ssa::FunctionId) {
    let source = &cx.program[source];
    let function = &mut cx.builder.module.functions[id];
    function.named_attributes.extend(cx.options.denormals.map(|mode| ("fp32-denorm-mode".to_owned(), mode.to_owned())));
    function.named_attributes.extend(source.attributes.iter().filter_map(|(attribute, _)| match attribute {
        Attribute::Experimental(name, value) => Some((format!("exp-{name}"), value.to_string())),
        _ => None,
    }));
    let outline =
        dxil_ssa::Function::new(&function.symbol, function.parameters.iter().map(|it| it.ty), function.result);
    let annotation = Declarer::of(cx).function_annotation(source, &outline);
    cx.builder.module.interface.annotations.functions.push(annotation);
}

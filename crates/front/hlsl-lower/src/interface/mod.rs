//! What a program shows to the outside: its resources, entry points and exports.
//!
//! A [`Declarer`] first turns declarations into the module's interface, and reports what is wrong with them. Only then
//! is code built: each entry point loads its inputs, has its function inlined, and stores its outputs.

mod entries;
mod globals;
mod library;
mod options;
mod root_signature;
mod types;

use dxil_base::Messages;
use dxil_interface::layout::Packing;
use dxil_interface::{Interface, ResourceProperties};
use dxil_spec::{ShaderFlags, Stage};
use dxil_ssa::BinaryOp;
use foldhash::{HashMap, HashSet};
use hlsl_sema::{Attribute, FunctionId, GlobalId, Program, Type, TypeId};
use hlsl_syntax::Language;

use crate::{Index, Lowered, Lowering, Reported, SsaType};
pub(crate) use entries::{annotate_node, append_vertex, interpolation, partitioning, set_mesh_payload, stage};
pub(crate) use globals::{global_place, view_contents};
pub(crate) use library::{declare_function, initialiser_symbol};
pub use options::Options;
use types::{Form, TypeCache, TypeTable};

/// What has been declared so far.
#[derive(Default)]
pub(crate) struct State {
    types: TypeCache,
    uniforms: globals::Uniforms,
    /// The entry point whose code is being built.
    entry: entries::Current,
    /// The payloads that have their annotation.
    payloads: HashSet<SsaType>,
    /// The symbol of each exported function: its own, or the one that `-exports` gives it.
    renamed: HashMap<FunctionId, String>,
    /// Whether a library offers more than entry points, which then share their statics with the rest.
    pub(crate) exports_functions: bool,
}

impl State {
    /// Whether a library offers a function that is no entry point.
    pub(crate) fn is_exported(&self, function: FunctionId) -> bool {
        self.renamed.contains_key(&function)
    }
}

/// Fills in the interface. It builds no code.
struct Declarer<'a, 'p> {
    program: &'p Program,
    language: &'p Language,
    options: &'p Options,
    messages: &'a mut Messages,
    interface: &'a mut Interface,
    state: &'a mut State,
}

impl<'a, 'p> Declarer<'a, 'p> {
    fn of(cx: &'a mut Lowering<'p>) -> Self {
        let Lowering { program, language, options, messages, builder, shader, .. } = cx;
        Self { program, language, options, messages, interface: &mut builder.module.interface, state: shader }
    }

    fn types(&mut self) -> TypeTable<'_> {
        TypeTable::new(&self.program.types, self.language, self.interface, &mut self.state.types)
    }

    fn apply_options(&mut self) {
        self.interface.validator_version = self.language.validator;
        self.interface.auto_binding_space = self.options.auto_binding_space;
        self.interface.flags = self.options.flags;
        self.interface.flags.set(ShaderFlags::NATIVE_LOW_PRECISION, self.language.native_16_bit);
    }

    fn succeeded(&self) -> Lowered<()> {
        if self.messages.has_errors() { Err(Reported) } else { Ok(()) }
    }
}

/// Declares the resources, and builds the entry point or all that a library exports.
pub(crate) fn lower_shader(cx: &mut Lowering) -> Lowered<()> {
    let mut declarer = Declarer::of(cx);
    declarer.apply_options();
    declarer.declare_uniforms();
    declarer.check_stage_names();
    declarer.check_attribute_words();
    declarer.check_payloads();
    if declarer.interface.is_library() {
        return library::lower_library(cx);
    }
    let plan = declarer.plan_main_entry().ok_or(Reported)?;
    declarer.succeeded()?;
    entries::define_entry(cx, plan)
}

/// The position of element `inner` of row `outer`, among rows of `length` elements.
fn flat_index(cx: &mut Lowering, outer: Index, length: u32, inner: Index) -> Index {
    match (outer, inner) {
        (Index::Fixed(0), _) => inner,
        (_, Index::Fixed(0)) if length == 1 => outer,
        _ => {
            let [outer, length, inner] = [outer, Index::Fixed(length), inner].map(|index| cx.index_value(index));
            let start = cx.builder.binary(BinaryOp::Mul, outer, length);
            let position = cx.builder.binary(BinaryOp::Add, start, inner);
            cx.index(position)
        }
    }
}

/// Where one of a struct's own fields starts. A bit field gives its unit's offset.
pub(crate) fn member_offset(cx: &mut Lowering, packing: Packing, ty: TypeId, field: u32) -> u32 {
    let Type::Struct(id) = cx.program[ty] else { return 0 };
    let position = field as usize + usize::from(cx.program.types[id].base.is_some());
    Declarer::of(cx).types().layouts.offsets(packing, id)[position]
}

/// The bytes that a value takes.
pub(crate) fn size_of(cx: &mut Lowering, packing: Packing, ty: TypeId) -> u32 {
    Declarer::of(cx).types().layouts.extent(packing, ty).size
}

/// The bytes from one value of this type to the next, in an array.
pub(crate) fn stride_of(cx: &mut Lowering, packing: Packing, ty: TypeId) -> u32 {
    packing.stride(Declarer::of(cx).types().layouts.extent(packing, ty))
}

/// DXC's type for a value in memory.
pub(crate) fn native_type(cx: &mut Lowering, ty: TypeId) -> SsaType {
    let native = Declarer::of(cx).types().get(ty, Form::Native);
    // A mesh payload may be linked into a shader, which cannot have vectors. Arguments of real calls must keep theirs.
    let is_payload = matches!(stage(cx), Some(Stage::Mesh | Stage::Amplification)) && !cx.makes_real_calls();
    if cx.builder.module.interface.is_library() && !is_payload { native } else { cx.without_vectors(native) }
}

/// The position of one of a struct's own fields in its [native type](native_type).
pub(crate) fn native_field(cx: &mut Lowering, ty: TypeId, field: u32) -> u32 {
    let Type::Struct(id) = cx.program[ty] else { return 0 };
    Declarer::of(cx).types().field(id, field)
}

/// The words with which a handle of this type is annotated. None if it is no resource.
pub(crate) fn properties(cx: &mut Lowering, ty: TypeId) -> Option<ResourceProperties> {
    Declarer::of(cx).types().properties(ty)
}

/// Records the access qualifiers of a type that is used as a ray's payload.
pub(crate) fn declare_payload(cx: &mut Lowering, ty: TypeId) {
    // DXC asks for qualifiers only in an entry point's own body.
    let attributes = cx.frame.function.map_or(&[][..], |id| &cx.program[id].attributes);
    let is_in_entry = attributes.iter().any(|(attribute, _)| matches!(attribute, Attribute::Shader(_)));
    let (span, mut declarer) = (cx.span, Declarer::of(cx));
    if is_in_entry {
        declarer.require_qualifiers(ty, span);
    }
    declarer.declare_payload(ty);
}

/// The symbol of a function that is not inlined.
pub(crate) fn symbol(cx: &Lowering, function: FunctionId) -> String {
    let renamed = cx.shader.renamed.get(&function).cloned();
    renamed.unwrap_or_else(|| library::function_symbol(cx.program, &cx.program[function]))
}

/// The symbol of a variable.
pub(crate) fn global_symbol(cx: &Lowering, global: GlobalId) -> String {
    library::global_symbol(cx.program, &cx.program[global])
}

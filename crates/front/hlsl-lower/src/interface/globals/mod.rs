//! The globals that the application provides: resources, and the variables of constant buffers.
//!
//! Every resource is declared at the start, since their order decides their registers. Its type is described only once
//! code uses it, for headers declare far more than a shader reads.

mod blocks;
mod nested;
mod places;

use std::ops::Range;

use dxil_interface::layout::Packing;
use dxil_interface::{Resource, ResourceId, Types as DxilTypes};
use dxil_spec::{MAX_CONSTANT_BUFFER_BYTES, ResourceKind, Rule};
use foldhash::HashMap;
use hlsl_sema::{Global, GlobalId, ObjectArguments, Register, Storage, Type, TypeId};

use super::types::{Form, Outline};
use super::{Declarer, library};
pub(crate) use places::{global_place, view_contents};

/// Where the uniform globals are.
#[derive(Default)]
pub(super) struct Uniforms {
    homes: HashMap<GlobalId, Home>,
    blocks: Vec<blocks::Block>,
    /// The resources within structs and constant buffers that have been used, by their names.
    nested: HashMap<(GlobalId, String), ResourceId>,
    /// The positions among the resources that are kept free for those of each global.
    reserved: HashMap<GlobalId, Range<usize>>,
}

#[derive(Clone, Copy)]
enum Home {
    /// It is a resource, or an array of them.
    Resource(ResourceId),
    /// It is a variable of the block at this position.
    Block { block: usize, offset: u32 },
}

impl Declarer<'_, '_> {
    pub(super) fn declare_uniforms(&mut self) {
        let program = self.program;
        let loose =
            program.globals.iter().filter(|(_, global)| global.storage == Storage::Uniform && global.buffer.is_none());
        let kind = |global: &Global| Some(program.types.object(program.types.innermost(global.ty))?.kind.resource()?.1);
        let constants: Vec<_> = loose.clone().filter(|(_, global)| kind(global).is_none()).map(|(id, _)| id).collect();
        self.declare_global_block(&constants);
        // DXC makes views of texture buffers after all other resources.
        for of_textures in [false, true] {
            let mut blocks =
                program.buffers.as_slice().iter().filter(|it| it.is_texture_buffer == of_textures).peekable();
            let is_due = |global| kind(global).is_some_and(|kind| (kind == ResourceKind::TBuffer) == of_textures);
            for (id, global) in loose.clone().filter(|(_, global)| is_due(global)) {
                while let Some(block) = blocks.next_if(|block| block.globals_before <= id.index()) {
                    self.declare_block(block);
                }
                self.declare_resource(id, global);
            }
            blocks.for_each(|block| self.declare_block(block));
            if !of_textures {
                self.reserve_nested_resources(&constants);
            }
        }
    }

    fn declare_resource(&mut self, id: GlobalId, global: &Global) {
        let types = &self.program.types;
        let Some(mut resource) = self.types().resource(types.innermost(global.ty)) else { return };
        (resource.name, resource.span) = (global.name.to_string(), global.span);
        let mut level = global.ty;
        while let Type::Array(element, length) = types[level] {
            resource.count = resource.count.saturating_mul(length.unwrap_or(Resource::UNBOUNDED));
            level = element;
        }
        if resource.is_unbounded() && self.options.reserves_unused_registers {
            let text = format_args!("`{}` is unbounded, so its registers cannot be reserved", global.name);
            let message = self.messages.report(Rule::HlslRegister, global.span, text);
            message.help("give it a size, or compile for model 5.1 or later without `-flegacy-resource-reservation`");
        }
        self.bind(&mut resource, &global.registers);
        self.state.uniforms.homes.insert(id, Home::Resource(self.interface.resources.add(resource)));
    }

    /// Gives a resource the register and space that the source asks for.
    fn bind(&mut self, resource: &mut Resource, registers: &[Register]) {
        let Some(register) = self.chosen_register(registers, resource.class.register_letter()) else { return };
        resource.register = register.slot.map(|slot| slot.1);
        resource.space = register.space.or(register.slot.map(|_| 0));
        if resource
            .register
            .is_some_and(|first| !resource.is_unbounded() && first.checked_add(resource.count - 1).is_none())
        {
            self.messages.report(
                Rule::HlslRegister,
                register.span,
                format_args!("`{}` runs past the last register", resource.name),
            );
        }
    }

    /// The one that counts among several: best is one for this stage, then one for any, and the right letter.
    fn chosen_register<'r>(&self, registers: &'r [Register], letter: char) -> Option<&'r Register> {
        let stage = self.language.stage.profile_prefix();
        registers.iter().max_by_key(|register| {
            let is_for_stage = register.profile.as_ref().map(|profile| profile.to_ascii_lowercase().starts_with(stage));
            (register.slot.is_none_or(|slot| slot.0 == letter), is_for_stage == Some(true), is_for_stage.is_none())
        })
    }

    /// Gives a resource that is a global of its own its type and symbol, if it has none yet.
    fn describe_resource(&mut self, id: ResourceId, global: &Global) {
        let resource = &self.interface.resources[id];
        if resource.ty != DxilTypes::VOID {
            return;
        }
        let (types, count) = (&self.program.types, resource.count);
        if !matches!(resource.kind, ResourceKind::CBuffer | ResourceKind::TBuffer) {
            let ty = self.types().resource_type(global.ty);
            return self.complete(id, ty, library::global_symbol(self.program, global));
        }
        let one = self.record_type(&global.name, types.innermost(global.ty));
        let ty = if matches!(types[global.ty], Type::Array(..)) { self.interface.types.array(one, count) } else { one };
        self.complete(id, ty, global.name.to_string());
    }

    /// The type in the record of one resource. That of a `ConstantBuffer` is a block with one variable of its name.
    fn record_type(&mut self, name: &str, ty: TypeId) -> dxil_interface::TypeId {
        let object = self.program.types.object(ty).filter(|object| object.kind.arguments() == ObjectArguments::Record);
        let mut table = self.types();
        let Some(contents) = object.and_then(|object| object.element) else { return table.resource_type(ty) };
        let size = table.layouts.extent(Packing::Constant, contents).size;
        let members = vec![(contents, table.member_annotation(name, contents, 0))];
        table.make_struct(Outline { name: name.to_owned(), size, members, template_arguments: Vec::new() }, Form::Host)
    }

    /// What tells a constant buffer's symbol from those of earlier ones with its name.
    fn distinction(&self, id: ResourceId) -> String {
        let (earlier, own) = (&self.interface.resources.as_slice()[..id.index()], &self.interface.resources[id]);
        let is_block = |it: &Resource| matches!(it.kind, ResourceKind::CBuffer | ResourceKind::TBuffer);
        if !is_block(own) {
            return String::new();
        }
        match earlier.iter().filter(|it| is_block(it) && it.name == own.name).count() {
            0 => String::new(),
            count => format!(".{count}"),
        }
    }

    /// Records the type and symbol of a resource that code uses.
    fn complete(&mut self, id: ResourceId, ty: dxil_interface::TypeId, mut symbol: String) {
        let object = &self.interface.types[self.interface.types.without_arrays(ty)];
        if matches!(object, dxil_interface::Type::Struct { name, .. } if name.starts_with("hostlayout.")) {
            symbol += "_legacy";
        }
        let symbol = self.interface.is_library().then(|| symbol + &self.distinction(id));
        let resource = &mut self.interface.resources[id];
        (resource.ty, resource.symbol) = (ty, symbol);
        if resource.kind == ResourceKind::CBuffer && resource.size > MAX_CONSTANT_BUFFER_BYTES {
            let (name, size) = (&resource.name, resource.size);
            let text =
                format_args!("`{name}` takes {size} bytes, but a constant buffer may have {MAX_CONSTANT_BUFFER_BYTES}");
            self.messages
                .report(Rule::HlslBufferLayout, resource.span, text)
                .help("move large arrays to a `StructuredBuffer`");
        }
    }
}

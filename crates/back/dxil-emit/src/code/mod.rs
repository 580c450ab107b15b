//! Writes the functions and globals of an SSA module as LLVM's.

mod attributes;
mod constants;
mod debug_calls;
mod debug_nodes;
mod function;
mod handles;
mod hints;
mod instructions;
mod memory;
mod operations;
mod symbols;

use dxil_base::{PRODUCER, Span};
use dxil_ir as ir;
use dxil_program::interface::TypesToIr;
use dxil_spec::{OpClass, OperandType};
use dxil_ssa::debug::DebugInfo;
use dxil_ssa::{Module, TypeId};
use foldhash::HashMap;
use smallvec::SmallVec;

use crate::reach::Reach;
use function::FunctionWriter;

const TRIPLE: &str = "dxil-ms-dx";
const NATIVE_LAYOUT: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";
const MIN_PRECISION_LAYOUT: &str = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";

/// An LLVM module that has no `dx.*` metadata yet.
pub(crate) struct Code {
    pub(crate) ir: ir::Module,
    pub(crate) types: TypesToIr,
    pub(crate) spans: Spans,
}

/// The source of each item of an LLVM module. The lists end before the functions and globals that have none.
#[derive(Default)]
pub(crate) struct Spans {
    pub(crate) instructions: Vec<Span>,
    pub(crate) functions: Vec<Span>,
    pub(crate) globals: Vec<Span>,
}

/// The module with its code, and with the debug information if that is given.
pub(crate) fn program(module: &mut Module, reach: &Reach, debug: Option<&DebugInfo>) -> Code {
    let mut writer = Writer::new(module);
    writer.declare_globals(reach);
    writer.declare_resources();
    writer.declare_functions(reach);
    writer.list_initialisers();
    debug.into_iter().for_each(|debug| writer.describe_module(debug));
    for id in reach.function_ids() {
        if let Some(body) = &writer.module.functions[id].body {
            FunctionWriter::new(&mut writer, body).write(id);
        }
    }
    writer.finish_description();
    writer.code
}

/// The module with no more than the symbols that its metadata can name.
pub(crate) fn declarations(module: &mut Module, reach: &Reach) -> Code {
    let mut writer = Writer::new(module);
    writer.declare_resources();
    writer.declare_functions(reach);
    writer.code
}

struct Writer<'m> {
    module: &'m Module,
    code: Code,
    /// By their ids in the SSA module.
    functions: Vec<Option<ir::FunctionId>>,
    globals: Vec<Option<ir::GlobalId>>,
    /// By resource, its position in its class.
    range_ids: Vec<u32>,
    /// By resource, if the module is a library.
    resource_variables: Vec<ir::GlobalId>,
    operations: HashMap<(OpClass, SmallVec<[ir::TypeId; 1]>), ir::FunctionId>,
    properties_type: TypeId,
    binding_type: TypeId,
    break_condition: Option<ir::Value>,
    debug: Option<&'m DebugInfo>,
    described: debug_nodes::Described,
    debug_intrinsics: Vec<ir::FunctionId>,
}

impl<'m> Writer<'m> {
    fn new(module: &'m mut Module) -> Self {
        let properties_type = module.operand_type(OperandType::ResourceProperties, dxil_ssa::Types::VOID);
        let binding_type = module.operand_type(OperandType::ResourceBinding, dxil_ssa::Types::VOID);
        let mut ir = ir::Module::default();
        let is_native = module.interface.has_native_low_precision();
        ir.triple = ir.add_text(TRIPLE);
        ir.data_layout = ir.add_text(if is_native { NATIVE_LAYOUT } else { MIN_PRECISION_LAYOUT });
        let mut writer = Self {
            code: Code { ir, types: TypesToIr::default(), spans: Spans::default() },
            functions: vec![None; module.functions.len()],
            globals: vec![None; module.globals.len()],
            range_ids: Vec::new(),
            resource_variables: Vec::new(),
            operations: HashMap::default(),
            properties_type,
            binding_type,
            break_condition: None,
            debug: None,
            described: debug_nodes::Described::default(),
            debug_intrinsics: Vec::new(),
            module,
        };
        writer.name_producer();
        writer
    }

    fn name_producer(&mut self) {
        let producer = self.string_metadata(PRODUCER);
        let node = self.tuple(&[producer], false);
        let ir = &mut self.code.ir;
        let named = ir::NamedMetadata { name: ir.add_text("llvm.ident"), operands: ir.add_list([Some(node)]) };
        ir.named_metadata.push(named);
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) -> ir::TypeId {
        self.code.types.get(self.module.types(), &mut self.code.ir, ty)
    }

    fn pointer_to(&mut self, pointee: ir::TypeId, address_space: u32) -> ir::TypeId {
        self.code.ir.intern_type(ir::Type::Pointer { pointee: Some(pointee), address_space })
    }
}

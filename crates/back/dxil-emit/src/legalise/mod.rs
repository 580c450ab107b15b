//! Rewrites the operations that the target's shader model does not have.

mod dead_code;
mod editor;
mod flat_memory;
mod half_classes;
mod lanes;
mod raw_buffers;

use dxil_spec::{Op, Version};
use dxil_ssa::{Module, Opcode, Types, Value};

use editor::Editor;
use flat_memory::FlatMemory;
use lanes::HelperLanes;
use raw_buffers::RawBuffers;

/// Makes every function legal for the module's shader model, and removes what that leaves unused.
pub(crate) fn module(module: &mut Module) {
    let helper_lanes = HelperLanes::plan(module);
    let mut flat_memory = FlatMemory::plan(module);
    for id in module.functions.ids() {
        let Some(mut body) = module.functions[id].body.take() else { continue };
        dead_code::remove(module, &mut body);
        let mut raw_buffers = RawBuffers::new(&body);
        flat_memory.enter(module, &body);
        let mut editor = Editor::new(module, &mut body);
        editor.rewrite(|editor, value| rewrite(editor, value, &mut raw_buffers, &mut flat_memory, helper_lanes));
        editor.prepend(|editor| helper_lanes.initialise(editor, id));
        if editor.has_replaced() {
            body.resolve_aliases();
            dead_code::remove(module, &mut body);
        }
        raw_buffers.read_beside_status(module, &mut body);
        module.functions[id].body = Some(body);
    }
}

/// Puts an instruction, or what stands for it, at the end of the editor's block.
fn rewrite(
    editor: &mut Editor,
    value: Value,
    raw_buffers: &mut RawBuffers,
    flat_memory: &mut FlatMemory,
    helper_lanes: HelperLanes,
) {
    let model = editor.module.interface.shader_model;
    match editor.body[value].opcode {
        Opcode::Op(Op::RawBufferLoad) => raw_buffers.load(editor, value),
        Opcode::Op(Op::RawBufferStore) => raw_buffers::store(editor, value),
        Opcode::Extract(field) => raw_buffers.extract(editor, value, field),
        Opcode::Op(Op::StoreOutput) if editor.is_undef(editor.operand(value, 3)) => {}
        // DXC writes no such store, and PIX's instrumentation crashes on one.
        Opcode::Store if editor.is_undef(editor.operand(value, 1)) => editor.discard(),
        // A part that was never set may as well keep what it had, and the validator refuses the `undef`.
        Opcode::Insert(_) | Opcode::InsertElement if editor.is_undef(editor.operand(value, 1)) => {
            editor.replace(value, editor.operand(value, 0));
        }
        Opcode::Op(Op::IsHelperLane) => helper_lanes.read(editor, value),
        Opcode::Op(Op::Discard) => helper_lanes.discard(editor, value),
        Opcode::Op(Op::QuadVote) if model < Op::QuadVote.min_shader_model() => lanes::quad_vote(editor, value),
        Opcode::Op(op @ (Op::IsNaN | Op::IsInf | Op::IsFinite | Op::IsNormal))
            if model < Version::new(6, 9) && editor.body[editor.operand(value, 0)].ty == Types::F16 =>
        {
            half_classes::test(editor, value, op);
        }
        Opcode::Load | Opcode::Store | Opcode::Atomic(_) | Opcode::CompareExchange => {
            flat_memory.redirect(editor, value);
            editor.keep(value);
        }
        Opcode::Precise | Opcode::NonUniform => editor.replace(value, editor.operand(value, 0)),
        _ => editor.keep(value),
    }
}

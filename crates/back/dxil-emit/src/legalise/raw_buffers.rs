//! Accesses to raw and structured buffers: their own operations exist from shader model 6.2, and for 64 bits from 6.3.

use dxil_spec::{Op, Version};
use dxil_ssa::{BinaryOp, Body, CastOp, Module, Opcode, TypeId, Types, Value};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::Editor;

const FIRST_WITH_64_BITS: Version = Version::new(6, 3);
/// The field of a load's result that says whether the memory was mapped.
const STATUS: u32 = 4;
const COMPONENTS: u8 = 0xf;
/// Stands for the fields of a result that is used as a whole.
const WHOLE: u8 = u8::MAX;

/// What is known of the loads of one body.
pub(super) struct RawBuffers {
    /// By value, a bit for each field that is extracted from it.
    fields_used: Vec<u8>,
    /// The two loads of 32 bits that stand for one of 64.
    halves: HashMap<Value, [Value; 2]>,
}

impl RawBuffers {
    pub(super) fn new(body: &Body) -> Self {
        let mut fields_used = vec![0; body.values.len()];
        for value in body.instructions() {
            let used = match body[value].opcode {
                Opcode::Extract(field @ ..=STATUS) => 1 << field,
                _ => WHOLE,
            };
            body.operands(value).iter().for_each(|operand| fields_used[operand.index()] |= used);
        }
        Self { fields_used, halves: HashMap::default() }
    }

    /// Loads no component beyond the last that is used.
    pub(super) fn load(&mut self, editor: &mut Editor, load: Value) {
        let used = self.fields_used[load.index()];
        let element = editor.module.types().part(editor.body[load].ty, 0).unwrap_or(Types::I32);
        let Some(mask) = editor.body.constant(editor.operand(load, 3)).filter(|_| used != WHOLE) else {
            return self.load_as_is(editor, load);
        };
        let count = (u8::BITS - (used & COMPONENTS & mask as u8).leading_zeros()).max(1);
        if must_split(editor, element) {
            let low = load_words(editor, load, 0, (2 * count).min(4));
            let high = if count > 2 { load_words(editor, load, 1, 2 * count - 4) } else { low };
            self.halves.insert(load, [low, high]);
        } else {
            editor.body.operands_mut(load)[3] = editor.constant(Types::I8, (1 << count) - 1);
            self.load_as_is(editor, load);
        }
    }

    /// Adds an unused read of the first component to each load that is made only for its status. dxil-spirv sizes a load
    /// by the components that are read, and cannot translate one of none. This comes after the removal of dead code.
    pub(super) fn read_beside_status(&self, module: &mut Module, body: &mut Body) {
        if !self.fields_used.contains(&(1 << STATUS)) {
            return;
        }
        let Self { fields_used, .. } = Self::new(body);
        Editor::new(module, body).rewrite(|editor, value| {
            editor.keep(value);
            if let Opcode::Op(Op::RawBufferLoad | Op::BufferLoad) = editor.body[value].opcode
                && fields_used[value.index()] == 1 << STATUS
                && let Some(ty) = editor.module.types().part(editor.body[value].ty, 0)
            {
                editor.add(Opcode::Extract(0), ty, &[value]);
            }
        });
    }

    fn load_as_is(&self, editor: &mut Editor, load: Value) {
        editor.keep(load);
        fit_model(editor, load, Op::BufferLoad);
    }

    pub(super) fn extract(&self, editor: &mut Editor, extract: Value, field: u32) {
        let Some(halves) = self.halves.get(&editor.operand(extract, 0)) else { return editor.keep(extract) };
        let value = if field == STATUS {
            editor.word(halves[1], STATUS)
        } else {
            let words = [0, 1].map(|word| editor.word(halves[field as usize / 2], field % 2 * 2 + word));
            join(editor, words, editor.body[extract].ty)
        };
        editor.replace(extract, value);
    }
}

pub(super) fn store(editor: &mut Editor, store: Value) {
    let element = editor.body[editor.operand(store, 3)].ty;
    let Some(mask) = editor.body.constant(editor.operand(store, 7)).filter(|_| must_split(editor, element)) else {
        editor.keep(store);
        return fit_model(editor, store, Op::BufferStore);
    };
    let components = 0..(mask as u8 & COMPONENTS).trailing_ones() as usize;
    let words: SmallVec<[_; 8]> =
        components.flat_map(|index| split(editor, editor.operand(store, 3 + index))).collect();
    for (half, words) in words.chunks(4).enumerate() {
        let mut operands = place(editor, store, half as u64);
        operands.extend_from_slice(words);
        operands.resize(7, editor.add(Opcode::Undef, Types::I32, &[]));
        operands.extend([editor.constant(Types::I8, (1 << words.len()) - 1), editor.operand(store, 8)]);
        let part = editor.op(Op::RawBufferStore, Types::I32, &operands);
        fit_model(editor, part, Op::BufferStore);
    }
}

fn must_split(editor: &Editor, element: TypeId) -> bool {
    editor.module.interface.shader_model < FIRST_WITH_64_BITS && editor.module.types().bits(element) == Some(64)
}

/// Turns an access into the `older` operation if the model needs that. Its operands are the first of the newer one's.
fn fit_model(editor: &mut Editor, access: Value, older: Op) {
    if editor.module.interface.shader_model < Op::RawBufferLoad.min_shader_model() {
        let operands: SmallVec<[_; 8]> = editor.body.operands(access)[..older.operands().len()].into();
        editor.body.set_operands(access, &operands);
        editor.body[access].opcode = Opcode::Op(older);
    }
}

/// The handle and coordinates of the first or second 16 bytes of an access.
fn place(editor: &mut Editor, access: Value, half: u64) -> SmallVec<[Value; 9]> {
    let mut operands: SmallVec<[_; 9]> = (0..3).map(|index| editor.operand(access, index)).collect();
    if half > 0 {
        let offset = if editor.is_undef(operands[2]) { 1 } else { 2 };
        operands[offset] = match editor.body.constant(operands[offset]) {
            Some(bytes) => editor.constant(Types::I32, (bytes + 16) & u64::from(u32::MAX)),
            None => editor.with_constant(BinaryOp::Add, operands[offset], 16),
        };
    }
    operands
}

fn load_words(editor: &mut Editor, load: Value, half: u64, count: u32) -> Value {
    let mut operands = place(editor, load, half);
    operands.extend([editor.constant(Types::I8, (1 << count) - 1), editor.operand(load, 4)]);
    let words = editor.op(Op::RawBufferLoad, Types::I32, &operands);
    fit_model(editor, words, Op::BufferLoad);
    words
}

fn join(editor: &mut Editor, words: [Value; 2], ty: TypeId) -> Value {
    if ty == Types::F64 {
        return editor.op(Op::MakeDouble, ty, &words);
    }
    let [low, high] = words.map(|word| editor.cast(CastOp::ZExt, word, ty));
    let high = editor.with_constant(BinaryOp::Shl, high, 32);
    editor.binary(BinaryOp::Or, high, low)
}

fn split(editor: &mut Editor, value: Value) -> [Value; 2] {
    match editor.body[value].opcode {
        Opcode::Undef => [editor.add(Opcode::Undef, Types::I32, &[]); 2],
        Opcode::Constant(bits) => {
            [bits & u64::from(u32::MAX), bits >> 32].map(|word| editor.constant(Types::I32, word))
        }
        _ if editor.body[value].ty == Types::F64 => {
            let words = editor.op(Op::SplitDouble, Types::F64, &[value]);
            [0, 1].map(|word| editor.word(words, word))
        }
        _ => {
            let high = editor.with_constant(BinaryOp::LShr, value, 32);
            [value, high].map(|word| editor.cast(CastOp::Trunc, word, Types::I32))
        }
    }
}

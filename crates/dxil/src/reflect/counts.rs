//! How many instructions of each sort a shader has.

use dxil_ir::{BinaryOp, CastOp, InstructionId, Module, Opcode};
use dxil_spec::Counters;

use crate::program::Program;
use crate::shader::Shader;

macro_rules! counts {
    ($($(#[$doc:meta])* $field:ident = $recorded:literal, $counter:expr;)*) => {
        /// Counts of DXIL instructions, as Direct3D's reflection defines them. They say little about a GPU's own code.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct InstructionCounts {
            $($(#[$doc])* pub $field: u32,)*
        }

        impl InstructionCounts {
            /// Each count, with the name of its field.
            pub fn each(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
                [$((stringify!($field), self.$field)),*].into_iter()
            }

            fn set(&mut self, recorded_name: &[u8], count: u32) {
                match recorded_name {
                    $($recorded => self.$field = count,)*
                    _ => {}
                }
            }

            fn add(&mut self, counters: Counters) {
                $(self.$field += u32::from(counters.intersects($counter));)*
            }
        }
    };
}

counts! {
    /// All instructions.
    total = b"insts", Counters::empty();
    /// Conditional branches.
    branches = b"branches", Counters::empty();
    /// Floating-point arithmetic, comparisons and conversions.
    float = b"floats", Counters::FLOAT;
    /// Signed integer arithmetic, and integer comparisons.
    int = b"ints", Counters::INT;
    /// Unsigned integer arithmetic, and operations on bits.
    uint = b"uints", Counters::UINT;
    /// Plain samples and gathers.
    samples = b"tex_norm", Counters::TEXTURE_SAMPLE;
    /// Samples with a bias.
    bias_samples = b"tex_bias", Counters::TEXTURE_BIAS;
    /// Samples with gradients.
    gradient_samples = b"tex_grad", Counters::TEXTURE_GRADIENT;
    /// Samples and gathers with a comparison.
    comparison_samples = b"tex_cmp", Counters::TEXTURE_COMPARE;
    /// Loads from textures and buffers.
    loads = b"tex_load", Counters::TEXTURE_LOAD;
    /// Stores to textures and buffers.
    stores = b"tex_store", Counters::TEXTURE_STORE;
    /// Atomic operations.
    atomics = b"atomic", Counters::ATOMIC;
    /// Barriers.
    barriers = b"barrier", Counters::BARRIER;
    /// Vertices that a geometry shader emits.
    emits = b"gs_emit", Counters::EMIT;
    /// Strips that a geometry shader ends.
    cuts = b"gs_cut", Counters::CUT;
}

impl InstructionCounts {
    pub(super) fn recorded(program: &Program) -> Option<Self> {
        program.counters().fold(None, |counts: Option<Self>, (name, count)| {
            let mut counts = counts.unwrap_or_default();
            counts.set(name, count as u32);
            Some(counts)
        })
    }

    pub(super) fn count(shader: &Shader) -> Self {
        let (module, mut counts) = (shader.module, Self::default());
        for (_, instruction) in module.instructions.iter().filter(|&(id, _)| !is_debug_call(module, id)) {
            counts.total += 1;
            counts.branches += u32::from(instruction.opcode == Opcode::Branch && instruction.operands.len() > 1);
            counts.add(counters(instruction.opcode));
        }
        shader.code.op_calls().iter().for_each(|call| counts.add(call.op.counters()));
        counts
    }
}

fn is_debug_call(module: &Module, instruction: InstructionId) -> bool {
    let callee = module.call(instruction).and_then(|call| call.function());
    callee.is_some_and(|callee| module.function_name(callee).starts_with(b"llvm.dbg."))
}

fn counters(opcode: Opcode) -> Counters {
    use {BinaryOp::*, CastOp::*};
    match opcode {
        Opcode::Binary(op, _) if op.is_float() => Counters::FLOAT,
        Opcode::Compare(predicate, _) if predicate.is_float() => Counters::FLOAT,
        Opcode::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) => Counters::FLOAT,
        Opcode::Binary(Add | Sub | Mul | SDiv | SRem | AShr, _) | Opcode::Cast(Trunc | SExt) => Counters::INT,
        Opcode::Compare(..) => Counters::INT,
        Opcode::Binary(..) | Opcode::Cast(ZExt) => Counters::UINT,
        Opcode::AtomicRmw(..) | Opcode::CompareExchange { .. } => Counters::ATOMIC,
        _ => Counters::empty(),
    }
}

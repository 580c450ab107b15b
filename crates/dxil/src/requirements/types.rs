//! Needs that follow from the types that instructions work on.

use dxil_ir::{BinaryOp, CastOp, FunctionId, InstructionId, Module, Opcode, Type};
use dxil_spec::{AddressSpace, Op, ShaderFlags};

use super::{Scanner, Usage};
use crate::code::Callee;
use crate::dialect::Intrinsic;

bitflags::bitflags! {
    /// What about a type makes it need something. A vector has its element's traits, shifted by [`IN_VECTOR`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct TypeTraits: u8 {
        const DOUBLE = 1;
        const INT64 = 2;
        const LOW_PRECISION = 4;
        const GROUP_SHARED_POINTER = 8;
    }
}

const IN_VECTOR: u32 = 4;

impl TypeTraits {
    /// The traits of each type, or nothing if none has any.
    pub(super) fn of_all(module: &Module) -> Vec<Self> {
        let traits = module.types.as_slice().iter().map(|&ty| match ty {
            Type::Vector { element, .. } => {
                Self::from_bits_retain(Self::of_scalar(module[element]).bits() << IN_VECTOR)
            }
            scalar => Self::of_scalar(scalar),
        });
        if traits.clone().all(|traits| traits.is_empty()) { Vec::new() } else { traits.collect() }
    }

    fn of_scalar(ty: Type) -> Self {
        match ty {
            Type::Double => Self::DOUBLE,
            Type::Int(64) => Self::INT64,
            Type::Half | Type::Int(16) => Self::LOW_PRECISION,
            Type::Pointer { address_space, .. } if address_space == AddressSpace::GroupShared.number() => {
                Self::GROUP_SHARED_POINTER
            }
            _ => Self::empty(),
        }
    }

    fn in_vectors(self) -> Self {
        Self::from_bits_retain(self.bits() >> IN_VECTOR)
    }
}

impl Scanner<'_> {
    pub(super) fn each_typed_instruction(&self, function: FunctionId, mut visit: impl FnMut(InstructionId, Usage)) {
        if self.type_traits.is_empty() {
            return;
        }
        for instruction in self.module[function].instructions.iter() {
            let traits = self.traits_of(instruction);
            if !traits.is_empty() {
                visit(instruction, self.typed_usage(instruction, traits));
            }
        }
    }

    /// The traits of an instruction's result and operands.
    #[inline]
    pub(super) fn traits_of(&self, instruction: InstructionId) -> TypeTraits {
        let operands = self.module.operands(instruction).iter().map(|&operand| self.module.type_of(operand));
        let of = |ty: dxil_ir::TypeId| self.type_traits.get(ty.index()).copied().unwrap_or(TypeTraits::empty());
        operands.fold(of(self.module[instruction].ty), |traits, ty| traits | of(ty))
    }

    fn typed_usage(&self, instruction: InstructionId, traits: TypeTraits) -> Usage {
        let is_lowered_later = self.program.lowering.is_some();
        let computes = match self.module[instruction].opcode {
            // Passing values on, or taking vectors apart, needs nothing; what is done with them does.
            Opcode::ExtractElement | Opcode::InsertElement => return Usage::NOTHING,
            Opcode::Call { .. } if self.intrinsic(instruction) == Some(Intrinsic::Erased) => {
                return self.memory_usage(traits);
            }
            // Lowering narrows the constant indices.
            Opcode::GetElementPtr { .. } if is_lowered_later && !self.has_wide_index(instruction) => {
                return self.memory_usage(traits);
            }
            Opcode::Call { .. } if !self.calls_operation(instruction) => return Usage::NOTHING,
            Opcode::Call { .. } | Opcode::Binary(..) | Opcode::Compare(..) | Opcode::Cast(_) => true,
            Opcode::Return | Opcode::ShuffleVector => false,
            _ => is_lowered_later,
        };
        let mut usage = Usage::flags(self.typed_flags(instruction, traits)) | self.memory_usage(traits);
        if computes {
            // No validator looks inside vectors, but lowering takes them apart.
            usage |= Usage::recorded_if(is_lowered_later, self.typed_flags(instruction, traits.in_vectors()));
        }
        usage
    }

    fn memory_usage(&self, traits: TypeTraits) -> Usage {
        if traits.contains(TypeTraits::GROUP_SHARED_POINTER) { self.thread_group_usage() } else { Usage::NOTHING }
    }

    fn has_wide_index(&self, address: InstructionId) -> bool {
        let mut computed = self.module.operands(address).iter().filter(|index| !index.is_constant());
        computed.any(|&index| self.module[self.module.type_of(index)] == Type::Int(64))
    }

    /// In LLVM's dialect, the intrinsic that an instruction calls.
    fn intrinsic(&self, instruction: InstructionId) -> Option<Intrinsic> {
        self.program.lowering.as_ref()?.intrinsic(self.module, instruction)
    }

    fn calls_operation(&self, instruction: InstructionId) -> bool {
        let callee = self.module.call(instruction).and_then(|call| call.function());
        callee.is_some_and(|callee| self.code.callee(callee) == Callee::Operation)
            || self.intrinsic(instruction).is_some()
    }

    fn typed_flags(&self, instruction: InstructionId, traits: TypeTraits) -> ShaderFlags {
        let opcode = self.module[instruction].opcode;
        let mut flags = ShaderFlags::empty();
        if traits.contains(TypeTraits::DOUBLE) {
            let is_extension = matches!(
                opcode,
                Opcode::Binary(BinaryOp::FDiv, _)
                    | Opcode::Cast(CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi)
            ) || self.code.op_call(instruction).is_some_and(|call| call.op == Op::Fma)
                || self.intrinsic(instruction) == Some(Intrinsic::Operation(Op::Fma));
            flags |= ShaderFlags::DOUBLES;
            flags.set(ShaderFlags::DOUBLE_EXTENSIONS, is_extension);
        }
        if traits.contains(TypeTraits::INT64) {
            let is_atomic = matches!(opcode, Opcode::AtomicRmw(..) | Opcode::CompareExchange { .. });
            flags |= ShaderFlags::INT64_OPS;
            flags.set(ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED, is_atomic);
        }
        if traits.contains(TypeTraits::LOW_PRECISION) {
            flags |= self.low_precision_flags();
        }
        flags
    }
}

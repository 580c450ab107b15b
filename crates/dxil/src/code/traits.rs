//! A few bits for each instruction that say what its result and operands are like.
//!
//! Most instructions are plain arithmetic, in which no analysis and no rule has any interest. These bits are made in
//! one pass with hardly a branch, and let every later walk step over them.

use std::hint::select_unpredictable;
use std::ops::Range;

use dxil_ir::{BinaryOp, CastOp, ConstantKind, Module, Opcode, Type, TypeId, Value};
use dxil_spec::AddressSpace;

bitflags::bitflags! {
    /// Of an instruction: what holds for it, or for any operand but a function that it calls.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        const DOUBLE = 1;
        const INT64 = 1 << 1;
        const LOW_PRECISION = 1 << 2;
        const GROUP_SHARED_POINTER = 1 << 3;
        /// Those four for the elements of a vector. See [`Traits::in_vectors`].
        const IN_VECTORS = 0xf << IN_VECTOR_SHIFT;
        /// An integer that does not have 1, 16, 32 or 64 bits.
        const ODD_INTEGER = 1 << 8;
        /// A pointer, a vector of them or an array.
        const MEMORY = 1 << 9;

        const UNDEF = 1 << 10;
        /// A constant that is made of other values.
        const COMPOSITE = 1 << 11;
        /// A variable, a function or an alias.
        const SYMBOL = 1 << 12;
        const BIT_CAST = 1 << 13;
        const LOAD = 1 << 14;

        // The rest are never taken from an operand.
        const CALL = 1 << 15;
        const EXTRACTION = 1 << 16;
        /// Arithmetic that is defined on all values, a comparison, a conversion, a choice or a branch.
        const PLAIN = 1 << 17;
    }
}

const IN_VECTOR_SHIFT: u32 = 4;

/// Nearly every instruction has at most this many operands.
const WINDOW: usize = 16;

impl Traits {
    /// Those that can make an instruction need a feature.
    pub(crate) const NEEDS: Self = Self::from_bits_retain(0xff);
    const OF_OPERANDS: Self = Self::from_bits_retain(Self::CALL.bits() - 1);

    /// The traits of the elements of its vectors.
    pub(crate) fn in_vectors(self) -> Self {
        Self::from_bits_retain((self & Self::IN_VECTORS).bits() >> IN_VECTOR_SHIFT)
    }

    /// By instruction.
    pub(super) fn of_instructions(module: &Module) -> Vec<Self> {
        let Module { types, constants, globals, functions, aliases, arguments, instructions, .. } = module;
        let of_types: Vec<_> = types.as_slice().iter().map(|&ty| Self::of_type(module, ty)).collect();
        let of_type = |ty: TypeId| of_types[ty.index()];

        // One table for all kinds of value, so that looking an operand up does not branch on its kind.
        let symbols = globals.len() + functions.len() + aliases.len();
        let mut table = Vec::with_capacity(constants.len() + symbols + arguments.len() + instructions.len());
        table.extend(constants.as_slice().iter().map(|it| of_type(it.ty) | Self::of_constant(it.kind)));
        table.extend(globals.as_slice().iter().map(|it| of_type(it.symbol.ty) | Self::SYMBOL));
        table.extend(functions.as_slice().iter().map(|it| of_type(it.symbol.ty) | Self::SYMBOL));
        table.extend(aliases.as_slice().iter().map(|it| of_type(it.symbol.ty) | Self::SYMBOL));
        table.extend(arguments.as_slice().iter().map(|it| of_type(it.ty)));
        table.extend(instructions.as_slice().iter().map(|it| of_type(it.ty) | Self::of_opcode(it.opcode)));
        let mut rest = table.as_slice();
        let by_kind =
            [constants.len(), globals.len(), functions.len(), aliases.len(), arguments.len(), instructions.len(), 0, 0]
                .map(|count| rest.split_off(..count).unwrap_or_default());
        let of_value = |value: &Value| {
            let (kind, index) = value.kind_and_index();
            by_kind[kind].get(index).copied().unwrap_or_default()
        };

        let operands = &module.pools.values;
        let as_operand = |value| (of_value(value) & Self::OF_OPERANDS).bits() as u16;
        let of_operands: Vec<_> = operands.iter().map(as_operand).chain([0; WINDOW]).collect();

        let with_operands = |(instruction, &own): (&dxil_ir::Instruction, &Self)| {
            let Range { start, end } = instruction.operands.indices();
            let calls_function = own.contains(Self::CALL) & matches!(operands.get(start), Some(Value::Function(_)));
            let start = end.min(start + usize::from(calls_function));
            own | Self::from_bits_retain(union_of_first(end - start, &of_operands[start..]).into())
        };
        instructions.as_slice().iter().zip(by_kind[5]).map(with_operands).collect()
    }

    fn of_type(module: &Module, ty: Type) -> Self {
        let Type::Vector { element, .. } = ty else { return Self::of_scalar(ty) };
        let element = Self::of_scalar(module[element]);
        Self::from_bits_retain((element & Self::NEEDS).bits() << IN_VECTOR_SHIFT) | element & Self::MEMORY
    }

    fn of_scalar(ty: Type) -> Self {
        match ty {
            Type::Double => Self::DOUBLE,
            Type::Int(64) => Self::INT64,
            Type::Half | Type::Int(16) => Self::LOW_PRECISION,
            Type::Int(1 | 32) => Self::empty(),
            Type::Int(_) => Self::ODD_INTEGER,
            Type::Pointer { address_space, .. } if address_space == AddressSpace::GroupShared.number() => {
                Self::GROUP_SHARED_POINTER | Self::MEMORY
            }
            Type::Pointer { .. } | Type::Array { .. } => Self::MEMORY,
            _ => Self::empty(),
        }
    }

    fn of_constant(kind: ConstantKind) -> Self {
        match kind {
            ConstantKind::Undef | ConstantKind::Poison => Self::UNDEF,
            ConstantKind::Aggregate(_) | ConstantKind::Expression(..) => Self::COMPOSITE,
            _ => Self::empty(),
        }
    }

    fn of_opcode(opcode: Opcode) -> Self {
        let kind = match opcode {
            Opcode::Call { .. } => Self::CALL,
            Opcode::ExtractValue { .. } => Self::EXTRACTION,
            Opcode::Load(_) => Self::LOAD,
            Opcode::Binary(..) | Opcode::Compare(..) | Opcode::Cast(_) | Opcode::Select | Opcode::Phi(_) => Self::PLAIN,
            Opcode::Branch | Opcode::Return => Self::PLAIN,
            _ => Self::empty(),
        };
        let has_rules = matches!(opcode, Opcode::Cast(CastOp::PtrToInt | CastOp::IntToPtr | CastOp::AddrSpaceCast))
            | matches!(opcode, Opcode::Binary(BinaryOp::SDiv | BinaryOp::UDiv, _));
        let kind = select_unpredictable(has_rules, Self::empty(), kind);
        select_unpredictable(matches!(opcode, Opcode::Cast(CastOp::BitCast)), Self::BIT_CAST, kind)
    }
}

/// Masks a whole window, since a loop whose length changes with each instruction is mispredicted each time.
#[inline(always)]
fn union_of_first(count: usize, bits: &[u16]) -> u16 {
    const MASKS: [[u16; WINDOW]; 2] = [[u16::MAX; WINDOW], [0; WINDOW]];
    match WINDOW.checked_sub(count) {
        Some(spare) => {
            let masks = &MASKS.as_flattened()[spare..][..WINDOW];
            bits[..WINDOW].iter().zip(masks).fold(0, |all, (bits, mask)| all | bits & mask)
        }
        None => bits[..count].iter().fold(0, |all, bits| all | bits),
    }
}

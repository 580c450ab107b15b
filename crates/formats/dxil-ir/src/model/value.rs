//! Operands, and what can be read off them.

use super::{
    AliasId, ArgumentId, BlockId, Constant, ConstantId, ConstantKind, FunctionId, GlobalId, Id, InstructionId,
    MetadataId, Module, Opcode, Type, TypeId,
};

/// Anything that an instruction, a constant or metadata can have as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each holds the id of what it names")]
pub enum Value {
    Constant(ConstantId),
    Global(GlobalId),
    Function(FunctionId),
    Alias(AliasId),
    Argument(ArgumentId),
    Instruction(InstructionId),
    Block(BlockId),
    Metadata(MetadataId),
}

impl Value {
    /// Whether the value is fixed before the program runs: a constant, or a symbol's address.
    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Global(_) | Self::Function(_) | Self::Alias(_))
    }

    /// The position of its variant and the index of its id, which look a value up in tables without a branch.
    #[inline(always)]
    pub fn kind_and_index(self) -> (usize, usize) {
        match self {
            Self::Constant(id) => (0, id.index()),
            Self::Global(id) => (1, id.index()),
            Self::Function(id) => (2, id.index()),
            Self::Alias(id) => (3, id.index()),
            Self::Argument(id) => (4, id.index()),
            Self::Instruction(id) => (5, id.index()),
            Self::Block(id) => (6, id.index()),
            Self::Metadata(id) => (7, id.index()),
        }
    }
}

impl Module {
    /// The type `void`, which every module has.
    pub const VOID: TypeId = Id::new(0);
    /// The type of blocks, which every module has.
    pub const LABEL: TypeId = Id::new(1);
    /// The type of metadata passed to a call, which every module has.
    pub(crate) const METADATA: TypeId = Id::new(2);
    pub(super) const FIXED_TYPES: [Type; 3] = [Type::Void, Type::Label, Type::Metadata];

    /// The type of any value.
    #[inline(always)]
    pub fn type_of(&self, value: Value) -> TypeId {
        match value {
            Value::Constant(id) => self[id].ty,
            Value::Instruction(id) => self[id].ty,
            _ => self.type_of_any(value),
        }
    }

    #[inline(never)]
    fn type_of_any(&self, value: Value) -> TypeId {
        match value {
            Value::Constant(id) => self[id].ty,
            Value::Instruction(id) => self[id].ty,
            Value::Argument(id) => self[id].ty,
            Value::Global(id) => self[id].symbol.ty,
            Value::Function(id) => self[id].symbol.ty,
            Value::Alias(id) => self[id].symbol.ty,
            Value::Block(_) => Self::LABEL,
            Value::Metadata(_) => Self::METADATA,
        }
    }

    /// What kind of constant the value is, if it is one.
    #[inline]
    pub fn constant_kind(&self, value: Value) -> Option<ConstantKind> {
        match value {
            Value::Constant(id) => Some(self[id].kind),
            _ => None,
        }
    }

    /// Whether the value is `undef` or `poison`.
    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        matches!(self.constant_kind(value), Some(ConstantKind::Undef | ConstantKind::Poison))
    }

    /// An integer constant, zero-extended.
    #[inline]
    pub fn as_unsigned(&self, value: Value) -> Option<u64> {
        match self.constant_kind(value)? {
            ConstantKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// An integer constant, sign-extended.
    #[inline]
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let Value::Constant(id) = value else { return None };
        let Constant { ty, kind: ConstantKind::Int(bits) } = self[id] else { return None };
        let unused = 64 - self[ty].bits()?.clamp(1, 64);
        Some((bits << unused) as i64 >> unused)
    }

    /// A `half`, `float` or `double` constant.
    pub fn as_float(&self, value: Value) -> Option<f64> {
        match (self.constant_kind(value)?, self[self.type_of(value)]) {
            (ConstantKind::Float(bits), Type::Half) => Some(half::f16::from_bits(bits as u16).into()),
            (ConstantKind::Float(bits), Type::Float) => Some(f32::from_bits(bits as u32).into()),
            (ConstantKind::Float(bits), Type::Double) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// The integer at `index` of a constant struct, array or vector.
    pub fn member_as_unsigned(&self, aggregate: Value, index: usize) -> Option<u64> {
        let member = self.member_type(self.type_of(aggregate), index as u64)?;
        match self.constant_kind(aggregate).filter(|_| self[member].is_int())? {
            ConstantKind::Null => Some(0),
            ConstantKind::Data(numbers) => self[numbers].get(index).copied(),
            ConstantKind::Aggregate(members) => self.as_unsigned(*self[members].get(index)?),
            _ => None,
        }
    }

    /// The values from which a constant is built: an aggregate's members or an expression's operands.
    #[inline]
    pub fn parts_of(&self, constant: ConstantKind) -> &[Value] {
        match constant {
            ConstantKind::Aggregate(parts) | ConstantKind::Expression(_, parts) => &self[parts],
            _ => &[],
        }
    }

    /// The operation and operands of an instruction or of a constant expression alike.
    #[inline]
    pub fn operation(&self, value: Value) -> Option<(Opcode, &[Value])> {
        match value {
            Value::Instruction(id) => Some((self[id].opcode, self.operands(id))),
            _ => match self.constant_kind(value)? {
                ConstantKind::Expression(opcode, operands) => Some((opcode, &self[operands])),
                _ => None,
            },
        }
    }
}

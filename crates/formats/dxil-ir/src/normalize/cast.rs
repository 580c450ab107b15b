//! Folds casts.

use std::cmp::Ordering;

use crate::CastOp::{self, *};
use crate::limits::MAX_NESTING;
use crate::{ConstantKind, Module, Opcode, Type, TypeId, Value};

impl Module {
    /// Whether `op` can turn a value of type `from` into one of type `to`.
    pub(crate) fn is_valid_cast(&self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        let (source, target) = (self[self.scalar_type(from)], self[self.scalar_type(to)]);
        let spaces = (self.address_space(self.scalar_type(from)), self.address_space(self.scalar_type(to)));
        let same_shape = self.lane_count(from) == self.lane_count(to);
        let (ints, floats) = (source.is_int() && target.is_int(), source.is_float() && target.is_float());
        let fits = match (op, spaces) {
            (Trunc, _) => ints && source.bits() > target.bits(),
            (ZExt | SExt, _) => ints && source.bits() < target.bits(),
            (FpTrunc, _) => floats && source.bits() > target.bits(),
            (FpExt, _) => floats && source.bits() < target.bits(),
            (FpToUi | FpToSi, _) => source.is_float() && target.is_int(),
            (UiToFp | SiToFp, _) => source.is_int() && target.is_float(),
            (PtrToInt, (Some(_), _)) => target.is_int(),
            (IntToPtr, (_, Some(_))) => source.is_int(),
            (BitCast, (None, None)) => return self.total_bits(from).is_some_and(|n| Some(n) == self.total_bits(to)),
            (BitCast, (Some(source), Some(target))) => source == target,
            (AddrSpaceCast, (Some(source), Some(target))) => source != target,
            _ => false,
        };
        // LLVM 3.7 lets a cast between pointers make a vector of a scalar.
        fits && (same_shape || (matches!(op, BitCast | AddrSpaceCast) && self.lane_count(from).is_none()))
    }

    /// The length of a vector type.
    #[inline]
    pub fn lane_count(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector { len, .. } => Some(len),
            _ => None,
        }
    }

    /// The width of a number or a vector of numbers.
    fn total_bits(&self, ty: TypeId) -> Option<u64> {
        let scalar = self[self.scalar_type(ty)];
        let bits = if scalar == Type::X86Mmx { 64 } else { scalar.bits()? };
        Some(u64::from(bits) * u64::from(self.lane_count(ty).unwrap_or(1)))
    }

    pub(super) fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        self.expression(ty, Opcode::Cast(op), &[value])
    }

    pub(super) fn fold_cast(&mut self, op: CastOp, value: Value, to: TypeId) -> Option<Value> {
        let from = self.type_of(value);
        if !self.is_valid_cast(op, from, to) {
            return None;
        }
        if from == to {
            return Some(value);
        }
        if self.is_undef(value) {
            return Some(if matches!(op, ZExt | SExt | UiToFp | SiToFp) { self.zero(to) } else { self.undef(to) });
        }
        if self.is_zero(value) {
            return Some(self.zero(to));
        }
        if op == AddrSpaceCast && self.pointee(from) != self.pointee(to) {
            // A change of pointee comes first, as a cast of its own.
            let (pointee, address_space) = (Some(self.pointee(to)?), self.address_space(from)?);
            let between = self.intern_type(Type::Pointer { pointee, address_space });
            let retyped = self.cast(BitCast, value, between);
            return self.fold_cast_pair(op, retyped, to).or_else(|| {
                let operands = self.add_list([retyped]);
                Some(self.plain(to, ConstantKind::Expression(Opcode::Cast(op), operands)))
            });
        }
        self.fold_cast_pair(op, value, to).or_else(|| match (self[from], self[to]) {
            (Type::Pointer { .. }, Type::Pointer { .. }) if op == BitCast => self.first_member_address(value, to),
            (Type::Vector { len, .. }, Type::Vector { len: to_len, .. }) if len == to_len => {
                if self.is_expression(value) {
                    return None;
                }
                self.map_lanes(to, [value], |module, lane, [value]| module.cast(op, value, lane))
            }
            _ => self.convert_number(op, value, to),
        })
    }

    fn convert_number(&mut self, op: CastOp, value: Value, to: TypeId) -> Option<Value> {
        match op {
            Trunc | ZExt => Some(self.int(to, self.as_unsigned(value)?)),
            SExt => self.small_int_bits(to).and(self.as_signed(value)).map(|number| self.int(to, number as u64)),
            FpTrunc | FpExt => self.float(to, self.as_float(value)?),
            UiToFp => self.int_to_float(self.as_unsigned(value)?.into(), to),
            SiToFp => self.int_to_float(self.as_signed(value)?.into(), to),
            FpToUi | FpToSi => {
                let span = (1u128 << self.small_int_bits(to)?) as f64;
                let range = if op == FpToUi { 0.0..span } else { -span / 2.0..span / 2.0 };
                let whole = self.as_float(value)?.trunc();
                Some(if range.contains(&whole) { self.int(to, whole as i128 as u64) } else { self.undef(to) })
            }
            BitCast => match (self.constant_kind(value)?, self[to]) {
                (ConstantKind::Int(bits), Type::Half | Type::Float | Type::Double) => {
                    Some(self.plain(to, ConstantKind::Float(bits)))
                }
                (ConstantKind::Float(bits), Type::Int(_)) => Some(self.int(to, bits)),
                _ => None,
            },
            PtrToInt | IntToPtr | AddrSpaceCast => None,
        }
    }

    fn int_to_float(&mut self, number: i128, to: TypeId) -> Option<Value> {
        // Going through a `double` would round a large integer twice.
        let nearest = if self[to] == Type::Float { f64::from(number as f32) } else { number as f64 };
        let result = self.float(to, nearest)?;
        Some(if self.as_float(result)?.is_infinite() { self.undef(to) } else { result })
    }

    /// A pointer cast to the type of the pointee's first member, at any depth, is that member's address.
    fn first_member_address(&mut self, pointer: Value, to: TypeId) -> Option<Value> {
        let (source, wanted) = (self.pointee(self.type_of(pointer))?, self.pointee(to)?);
        let first_member = |&ty: &TypeId| match self[ty] {
            Type::Array { element, .. } => Some(element),
            _ => self.member_type(ty, 0),
        };
        let depth = std::iter::successors(Some(source), first_member).take(MAX_NESTING).position(|ty| ty == wanted)?;
        let mut operands = vec![self.intern_int(32, 0); depth + 2];
        operands[0] = pointer;
        Some(self.expression(to, Opcode::GetElementPtr { source, in_bounds: true }, &operands))
    }

    /// Makes one cast of two, where that loses nothing.
    fn fold_cast_pair(&mut self, second: CastOp, value: Value, to: TypeId) -> Option<Value> {
        let (Opcode::Cast(first), &[inner]) = self.operation(value)? else { return None };
        let (from, between) = (self.type_of(inner), self.type_of(value));
        let bits = |ty| self[self.scalar_type(ty)].bits();
        let is_vector = |ty| self.lane_count(ty).is_some();
        let reshapes = is_vector(from) != is_vector(between) || is_vector(between) != is_vector(to);
        let same_space = self.address_space(from) == self.address_space(to);
        let op = match (first, second) {
            (BitCast, BitCast) if from == to || !reshapes => BitCast,
            _ if reshapes => return None,
            (Trunc | PtrToInt, Trunc) | (ZExt, ZExt | SExt) | (SExt, SExt) => first,
            (IntToPtr | AddrSpaceCast, BitCast) => first,
            (ZExt, UiToFp | SiToFp) => UiToFp,
            (ZExt, IntToPtr) | (SExt, SiToFp) | (FpExt, FpExt | FpToUi | FpToSi) | (BitCast, PtrToInt) => second,
            (ZExt | SExt, Trunc) => match bits(from).cmp(&bits(to)) {
                Ordering::Less => first,
                Ordering::Equal => BitCast,
                Ordering::Greater => Trunc,
            },
            (FpExt, FpTrunc) if from == to => BitCast,
            (PtrToInt, IntToPtr) if same_space && bits(between) == Some(64) => BitCast,
            (IntToPtr, PtrToInt) if from == to && bits(from) <= Some(64) => BitCast,
            (AddrSpaceCast, AddrSpaceCast) if same_space => BitCast,
            (AddrSpaceCast, AddrSpaceCast) => AddrSpaceCast,
            (BitCast, AddrSpaceCast) if self.pointee(from) == self.pointee(to) => AddrSpaceCast,
            _ => return None,
        };
        (self.is_valid_cast(first, from, between) && self.is_valid_cast(op, from, to)).then(|| self.cast(op, inner, to))
    }
}

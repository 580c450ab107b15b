//! Folds `getelementptr`.

use crate::limits::MAX_NESTING;
use crate::{BinaryOp, CastOp, Linkage, Module, Opcode, Type, TypeId, Value};

impl Module {
    /// The type that a `getelementptr` over `source` reaches with `indices`, if they suit it.
    pub(crate) fn indexed_type(&self, source: TypeId, indices: &[Value]) -> Option<TypeId> {
        indices.iter().skip(1).try_fold(source, |ty, &index| self.step_into(ty, index))
    }

    fn step_into(&self, ty: TypeId, index: Value) -> Option<TypeId> {
        let index_type = self[self.scalar_type(self.type_of(index))];
        match self[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => index_type.is_int().then_some(element),
            _ if index_type != Type::Int(32) => None,
            _ => self.member_type(ty, self.as_unsigned(index).or_else(|| self.member_as_unsigned(index, 0))?),
        }
    }

    fn address(&mut self, ty: TypeId, source: TypeId, in_bounds: bool, base: Value, indices: &[Value]) -> Value {
        self.expression(ty, Opcode::GetElementPtr { source, in_bounds }, &[&[base], indices].concat())
    }

    pub(super) fn fold_address(
        &mut self,
        ty: TypeId,
        source: TypeId,
        in_bounds: bool,
        base: Value,
        indices: &[Value],
    ) -> Option<Value> {
        let all_zero = indices.iter().all(|&index| self.is_zero(index));
        if all_zero && indices.len() <= 1 {
            return Some(base);
        }
        if !self.is_plain_address(source, base, indices) {
            return None;
        }
        if self.is_undef(base) {
            return Some(self.undef(ty));
        }
        if all_zero && self.is_zero(base) {
            return Some(self.zero(ty));
        }
        if let Some(folded) = self.fold_into_base(ty, in_bounds, base, indices) {
            return Some(folded);
        }
        if let Some(carried) = self.carry_indices(source, indices) {
            return Some(self.address(ty, source, in_bounds, base, &carried));
        }
        (!in_bounds && self.stays_in_global(source, base, indices))
            .then(|| self.address(ty, source, true, base, indices))
    }

    /// Whether the operands are well-typed scalars, which is all that is folded.
    fn is_plain_address(&self, source: TypeId, base: Value, indices: &[Value]) -> bool {
        indices.len() <= MAX_NESTING
            && self.pointee(self.type_of(base)) == Some(source)
            && indices.iter().all(|&index| self.small_int_bits(self.type_of(index)).is_some())
            && self.indexed_type(source, indices).is_some()
    }

    /// Indexes what the base was computed from, if it is another address or a cast between lengths of an array.
    fn fold_into_base(&mut self, ty: TypeId, in_bounds: bool, base: Value, indices: &[Value]) -> Option<Value> {
        let (&first, rest) = indices.split_first()?;
        match self.operation(base)? {
            (Opcode::GetElementPtr { source, in_bounds: inner_in_bounds }, &[root, ref inner @ ..]) => {
                let (&last, outer) = inner.split_last().filter(|_| self.is_plain_address(source, root, inner))?;
                let mut joined = outer.to_vec();
                if self.is_zero(first) {
                    joined.push(last);
                } else if outer.is_empty() || self.is_within(self.indexed_type(source, outer)?, first) {
                    self.as_unsigned(first)?;
                    let same_type = self.type_of(first) == self.type_of(last);
                    joined.push(if same_type {
                        self.binary(BinaryOp::Add, first, last)
                    } else {
                        self.add_wide(first, last)
                    });
                } else {
                    return None;
                }
                joined.extend(rest);
                Some(self.address(ty, source, in_bounds && inner_in_bounds, root, &joined))
            }
            (Opcode::Cast(CastOp::BitCast), &[root]) if self.is_zero(first) => {
                let source = self.pointee(self.type_of(root))?;
                match (self[source], self[self.pointee(self.type_of(base))?]) {
                    (Type::Array { element, .. }, Type::Array { element: other, .. }) if element == other => {
                        Some(self.address(ty, source, in_bounds, root, indices))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn sequence_len(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            Type::Array { len, .. } => Some(len),
            _ => self.lane_count(ty).map(u64::from),
        }
    }

    /// Whether `index` is a number within an array or vector. An array of no length stands for any length.
    fn is_within(&self, ty: TypeId, index: Value) -> bool {
        let index = self.as_signed(index).and_then(|index| u64::try_from(index).ok());
        index.zip(self.sequence_len(ty)).is_some_and(|(index, len)| len == 0 || index < len)
    }

    fn is_past_end(&self, ty: TypeId, index: Value) -> bool {
        self.sequence_len(ty).is_some() && self.as_signed(index) > Some(0) && !self.is_within(ty, index)
    }

    /// The type that each index after the first selects from.
    fn containers(&self, source: TypeId, indices: &[Value]) -> impl Iterator<Item = TypeId> {
        indices.iter().skip(1).scan(Some(source), |ty, &index| {
            let container = (*ty)?;
            *ty = self.step_into(container, index);
            Some(container)
        })
    }

    /// Carries an index past the end of its array into the index before it, as digits carry, unless that one picks
    /// a struct's field. Like LLVM 3.7, it loses a remainder when the next index carries into the same place.
    fn carry_indices(&mut self, source: TypeId, indices: &[Value]) -> Option<Vec<Value>> {
        let containers: Vec<_> = self.containers(source, indices).collect();
        let mut carried = None;
        for (before, &container) in containers.iter().enumerate() {
            let index = indices[before + 1];
            let after_field = before > 0 && self.sequence_len(containers[before - 1]).is_none();
            if !after_field && self.is_past_end(container, index) {
                let (number, len, ty) = (self.as_unsigned(index)?, self.sequence_len(container)?, self.type_of(index));
                let carry = self.int(ty, number / len);
                let carried = carried.get_or_insert_with(|| indices.to_vec());
                carried[before] = self.add_wide(indices[before], carry);
                carried[before + 1] = self.int(ty, number % len);
            }
        }
        carried
    }

    /// The sum of two indices, in 64 bits.
    fn add_wide(&mut self, left: Value, right: Value) -> Value {
        let wide = self.intern_type(Type::Int(64));
        let [left, right] = [left, right]
            .map(|index| if self.type_of(index) == wide { index } else { self.cast(CastOp::SExt, index, wide) });
        self.binary(BinaryOp::Add, left, right)
    }

    /// Whether LLVM takes the address to be within a variable, or just past it.
    fn stays_in_global(&self, source: TypeId, base: Value, indices: &[Value]) -> bool {
        let (Value::Global(global), [first, rest @ ..]) = (base, indices) else { return false };
        let is_known = |(ty, &index)| self.as_unsigned(index).is_some() && !self.is_past_end(ty, index);
        self[global].symbol.linkage != Linkage::ExternWeak
            && self.containers(source, indices).zip(rest).all(is_known)
            && match self.as_unsigned(*first) {
                Some(1) => rest.iter().all(|&index| self.is_zero(index)),
                first => first == Some(0),
            }
    }
}

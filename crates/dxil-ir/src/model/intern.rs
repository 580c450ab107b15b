//! Keeps one copy of each type and constant, so that they compare by id.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{Arena, Constant, ConstantId, ConstantKind, Id, Module, Opcode, Pools, Type, TypeId, Value};

#[derive(Clone, Debug, Default)]
pub(super) struct Interner {
    hasher: RandomState,
    types: HashTable<TypeId>,
    constants: HashTable<ConstantId>,
}

impl Interner {
    pub(super) fn clear(&mut self) {
        self.types.clear();
        self.constants.clear();
    }
}

/// A type with its lists looked up, so that it compares by content.
#[derive(PartialEq, Eq)]
enum TypeKey<'a> {
    Plain(Type),
    Struct(Option<&'a [TypeId]>, bool),
    Function(TypeId, &'a [TypeId], bool),
    Target(&'a [u8], &'a [TypeId], &'a [u64]),
}

/// Hashes few and whole words, as reading a small module is largely interning.
impl Hash for TypeKey<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let number = |ty: TypeId| ty.index() as u64;
        let (kind, inner, size, parts) = match *self {
            Self::Plain(Type::Int(bits)) => (0, 0, bits.into(), &[][..]),
            Self::Plain(Type::Pointer { pointee, address_space }) => {
                (1, pointee.map_or(0, number), address_space.into(), &[][..])
            }
            Self::Plain(Type::Array { element, len }) => (2, number(element), len, &[][..]),
            Self::Plain(Type::Vector { element, len }) => (3, number(element), len.into(), &[][..]),
            Self::Struct(fields, _) => (4, 0, 0, fields.unwrap_or_default()),
            Self::Function(result, parameters, _) => (5, number(result), 0, parameters),
            Self::Plain(other) => return std::mem::discriminant(&other).hash(state),
            Self::Target(name, types, integers) => return (name, types, integers).hash(state),
        };
        state.write_u64(inner << 3 | kind);
        state.write_u64(size);
        parts.iter().for_each(|part| state.write_u32(part.index() as u32 + 1));
    }
}

#[inline]
fn type_key(pools: &Pools, ty: Type) -> TypeKey<'_> {
    match ty {
        Type::Struct { fields, packed, .. } => TypeKey::Struct(fields.map(|list| &pools.types[list.indices()]), packed),
        Type::Function { result, parameters, variadic } => {
            TypeKey::Function(result, &pools.types[parameters.indices()], variadic)
        }
        Type::Target { name, types, integers } => TypeKey::Target(
            &pools.bytes[name.indices()],
            &pools.types[types.indices()],
            &pools.numbers[integers.indices()],
        ),
        _ => TypeKey::Plain(ty),
    }
}

/// A constant's value with its lists looked up, so that it compares by content.
#[derive(PartialEq, Eq, Hash)]
enum ConstantKey<'a> {
    Plain(ConstantKind),
    Numbers(&'a [u64]),
    Values(Option<Opcode>, &'a [Value]),
}

#[inline]
fn constant_key(pools: &Pools, constant: Constant) -> (TypeId, ConstantKey<'_>) {
    let key = match constant.kind {
        ConstantKind::Wide(list) | ConstantKind::Data(list) => ConstantKey::Numbers(&pools.numbers[list.indices()]),
        ConstantKind::Aggregate(list) => ConstantKey::Values(None, &pools.values[list.indices()]),
        ConstantKind::Expression(opcode, list) => ConstantKey::Values(Some(opcode), &pools.values[list.indices()]),
        plain => ConstantKey::Plain(plain),
    };
    (constant.ty, key)
}

#[inline]
fn intern<T: Copy, K: Eq + Hash>(
    table: &mut HashTable<Id<T>>,
    arena: &mut Arena<T>,
    hasher: &RandomState,
    item: T,
    key: impl Fn(T) -> K,
) -> Id<T> {
    let wanted = key(item);
    match table.entry(hasher.hash_one(&wanted), |&id| key(arena[id]) == wanted, |&id| hasher.hash_one(key(arena[id]))) {
        Entry::Occupied(entry) => *entry.get(),
        Entry::Vacant(entry) => *entry.insert(arena.add(item)).get(),
    }
}

impl Module {
    /// The id of a type, which is added if it is new. A named struct is always new.
    pub fn intern_type(&mut self, ty: Type) -> TypeId {
        if let Type::Struct { name: Some(_), .. } = ty {
            return self.types.add(ty);
        }
        let Interner { hasher, types, .. } = &mut self.interner;
        intern(types, &mut self.types, hasher, ty, |ty| type_key(&self.pools, ty))
    }

    /// The id of a constant, which is added if it is new. Nothing is folded.
    #[inline]
    pub fn intern_constant(&mut self, ty: TypeId, kind: ConstantKind) -> ConstantId {
        let Interner { hasher, constants, .. } = &mut self.interner;
        intern(constants, &mut self.constants, hasher, Constant { ty, kind }, |item| constant_key(&self.pools, item))
    }

    /// The constant `value` of an integer type of `bits` bits, at most 64.
    pub fn intern_int(&mut self, bits: u32, value: u64) -> Value {
        let ty = self.intern_type(Type::Int(bits));
        let kind = ConstantKind::Int(value & (u64::MAX >> (64 - bits.clamp(1, 64))));
        Value::Constant(self.intern_constant(ty, kind))
    }
}

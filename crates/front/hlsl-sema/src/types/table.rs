//! The table that interns types, and what can be asked of one.

use std::ops::{Index, IndexMut};

use dxil_base::Arena;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::{Enum, EnumId, Object, Qualifiers, Scalar, Struct, StructId, Type, TypeId};

/// A type, with the answers to what is asked of it all the time.
#[derive(Clone, Copy, Debug)]
struct Entry {
    ty: Type,
    /// Those of the innermost element.
    qualifiers: Qualifiers,
    plain: TypeId,
    innermost: TypeId,
    /// An enum has none here, since its enumerators may yet change it.
    scalar: Option<Scalar>,
    components: Option<u32>,
}

impl Entry {
    fn new(id: TypeId, ty: Type, qualifiers: Qualifiers) -> Self {
        let (scalar, components) = match ty {
            Type::Scalar(scalar) => (Some(scalar), Some(1)),
            Type::Vector(scalar, size) => (Some(scalar), Some(size)),
            Type::Matrix(scalar, rows, columns) => (Some(scalar), Some(u32::from(rows) * u32::from(columns))),
            Type::Enum(_) => (None, Some(1)),
            _ => (None, None),
        };
        Self { ty, qualifiers, plain: id, innermost: id, scalar, components }
    }
}

/// Every type of a program. Index it with a [`TypeId`], [`StructId`] or [`EnumId`].
#[derive(Clone, Debug)]
pub struct Types {
    entries: Vec<Entry>,
    ids: HashMap<(Type, Qualifiers), TypeId, FixedState>,
    structs: Arena<Struct>,
    enums: Arena<Enum>,
}

/// Scalars and short vectors have fixed ids: after three other types, each scalar and then its four vectors.
const fn fixed_id(scalar: Scalar, size: u32) -> TypeId {
    TypeId::new(3 + scalar as usize * 5 + size as usize)
}

impl Default for Types {
    fn default() -> Self {
        let numeric = Scalar::ALL.into_iter().flat_map(|scalar| {
            (0..=4).map(move |size| if size == 0 { Type::Scalar(scalar) } else { Type::Vector(scalar, size) })
        });
        let entries = [Type::Error, Type::Void, Type::String].into_iter().chain(numeric).enumerate();
        let entries = entries.map(|(index, ty)| Entry::new(TypeId::new(index), ty, Qualifiers::default()));
        Self { entries: entries.collect(), ids: HashMap::default(), structs: Arena::default(), enums: Arena::default() }
    }
}

impl Types {
    /// [`Type::Error`].
    pub const ERROR: TypeId = TypeId::new(0);
    /// `void`.
    pub const VOID: TypeId = TypeId::new(1);
    /// `string`.
    pub const STRING: TypeId = TypeId::new(2);
    /// `bool`.
    pub const BOOL: TypeId = Self::scalar(Scalar::Bool);
    /// `int`.
    pub const INT: TypeId = Self::scalar(Scalar::Int);
    /// `uint`.
    pub const UINT: TypeId = Self::scalar(Scalar::Uint);
    /// `float`.
    pub const FLOAT: TypeId = Self::scalar(Scalar::Float);

    /// A scalar type.
    pub const fn scalar(scalar: Scalar) -> TypeId {
        fixed_id(scalar, 0)
    }

    /// A vector type.
    pub fn vector(&mut self, scalar: Scalar, size: u32) -> TypeId {
        self.intern(Type::Vector(scalar, size))
    }

    /// A scalar type if `size` is 1, and otherwise a vector type.
    pub(crate) fn scalar_or_vector(&mut self, scalar: Scalar, size: u32) -> TypeId {
        if size == 1 { Self::scalar(scalar) } else { self.vector(scalar, size) }
    }

    /// The id of a type without qualifiers of its own.
    #[inline]
    pub fn intern(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Error => Self::ERROR,
            Type::Void => Self::VOID,
            Type::String => Self::STRING,
            Type::Scalar(scalar) => fixed_id(scalar, 0),
            Type::Vector(scalar, size @ 1..=4) => fixed_id(scalar, size),
            _ => self.intern_qualified(ty, Qualifiers::default()),
        }
    }

    #[inline(never)]
    fn intern_qualified(&mut self, ty: Type, qualifiers: Qualifiers) -> TypeId {
        if let Some(&id) = self.ids.get(&(ty, qualifiers)) {
            return id;
        }
        let stripped = match ty {
            Type::Array(element, length) => Type::Array(self.plain(element), length),
            Type::Object(object) => Type::Object(Object { element: object.element.map(|ty| self.plain(ty)), ..object }),
            _ => ty,
        };
        let plain = (stripped != ty || qualifiers != Qualifiers::default()).then(|| self.intern(stripped));
        let id = TypeId::new(self.entries.len());
        let mut entry = Entry { plain: plain.unwrap_or(id), ..Entry::new(id, ty, qualifiers) };
        if let Type::Array(element, _) = ty {
            (entry.innermost, entry.qualifiers) = (self.innermost(element), self.qualifiers(element));
        }
        self.entries.push(entry);
        self.ids.insert((ty, qualifiers), id);
        id
    }

    /// `ty` with other qualifiers, on its innermost element if it is an array.
    pub fn qualified(&mut self, ty: TypeId, qualifiers: Qualifiers) -> TypeId {
        match self[ty] {
            Type::Error => ty,
            Type::Array(element, length) => {
                let element = self.qualified(element, qualifiers);
                self.intern(Type::Array(element, length))
            }
            shape if qualifiers == Qualifiers::default() => self.intern(shape),
            shape => self.intern_qualified(shape, qualifiers),
        }
    }

    /// `ty` as a template's argument, with or without `const`.
    pub(crate) fn with_const(&mut self, ty: TypeId, is_const: bool) -> TypeId {
        let qualifiers = self.qualifiers(ty);
        if qualifiers.is_const == is_const { ty } else { self.qualified(ty, Qualifiers { is_const, ..qualifiers }) }
    }

    /// The qualifiers of `ty`, or of its innermost element if it is an array.
    #[inline]
    pub fn qualifiers(&self, ty: TypeId) -> Qualifiers {
        self.entries[ty.index()].qualifiers
    }

    /// `ty` without qualifiers, on itself or its elements.
    #[inline]
    pub fn plain(&self, ty: TypeId) -> TypeId {
        self.entries[ty.index()].plain
    }

    /// Whether two types differ in their qualifiers at most.
    #[inline]
    pub fn same(&self, left: TypeId, right: TypeId) -> bool {
        self.plain(left) == self.plain(right)
    }

    /// What is left of `ty` without its array dimensions.
    #[inline]
    pub fn innermost(&self, ty: TypeId) -> TypeId {
        self.entries[ty.index()].innermost
    }

    /// The components' type, of a scalar, vector, matrix or enum.
    #[inline]
    pub fn scalar_of(&self, ty: TypeId) -> Option<Scalar> {
        let entry = &self.entries[ty.index()];
        entry.scalar.or_else(|| if let Type::Enum(id) = entry.ty { Some(self[id].underlying) } else { None })
    }

    /// How many components a scalar, vector, matrix or enum has.
    #[inline]
    pub fn components(&self, ty: TypeId) -> Option<u32> {
        self.entries[ty.index()].components
    }

    /// The scalar, vector or matrix of the shape of `ty` with other components.
    #[inline]
    pub(crate) fn with_scalar(&mut self, ty: TypeId, scalar: Scalar) -> TypeId {
        match self[ty] {
            Type::Vector(_, size) => self.vector(scalar, size),
            Type::Matrix(_, rows, columns) => self.intern(Type::Matrix(scalar, rows, columns)),
            Type::Error => ty,
            _ => Self::scalar(scalar),
        }
    }

    /// The object that `ty` is.
    pub fn object(&self, ty: TypeId) -> Option<Object> {
        if let Type::Object(object) = self[ty] { Some(object) } else { None }
    }

    /// The struct that `ty` is.
    pub fn as_struct(&self, ty: TypeId) -> Option<&Struct> {
        if let Type::Struct(id) = self[ty] { Some(&self[id]) } else { None }
    }

    /// Whether `base` is among the bases of `derived`, at any distance.
    pub(crate) fn derives_from(&self, derived: TypeId, base: TypeId) -> bool {
        let base_of = |&ty: &TypeId| self.as_struct(ty)?.base;
        std::iter::successors(base_of(&derived), base_of).any(|ty| self.same(ty, base))
    }

    /// Whether `ty`, or an element, base or member of it at any depth, passes `test`. Objects are not entered.
    pub fn contains(&self, ty: TypeId, test: &impl Fn(Type) -> bool) -> bool {
        test(self[ty])
            || match self[ty] {
                Type::Array(element, _) => self.contains(element, test),
                Type::Struct(id) => self[id].member_types().any(|member| self.contains(member, test)),
                _ => false,
            }
    }

    /// How many scalars and objects `ty` flattens to. Each bit field counts, and an unbounded array has none.
    pub fn leaf_count(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Void => 0,
            Type::Array(element, length) => self.leaf_count(element).saturating_mul(length.unwrap_or(0).into()),
            Type::Struct(id) => self[id].member_types().fold(0, |sum, ty| sum.saturating_add(self.leaf_count(ty))),
            _ => self.components(ty).map_or(1, u64::from),
        }
    }

    /// Declares a struct, and returns it with its type.
    pub fn add_struct(&mut self, declaration: Struct) -> (StructId, TypeId) {
        let id = self.structs.add(declaration);
        (id, self.intern(Type::Struct(id)))
    }

    /// Declares an enum, and returns it with its type.
    pub(crate) fn add_enum(&mut self, declaration: Enum) -> (EnumId, TypeId) {
        let id = self.enums.add(declaration);
        (id, self.intern(Type::Enum(id)))
    }

    /// Every struct, in the order of declaration.
    pub fn structs(&self) -> &Arena<Struct> {
        &self.structs
    }
}

impl Struct {
    /// The types of its base and then of its own members.
    pub fn member_types(&self) -> impl Iterator<Item = TypeId> {
        self.base.into_iter().chain(self.fields.iter().map(|field| field.ty))
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.entries[id.index()].ty
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}

impl Index<EnumId> for Types {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id]
    }
}

impl IndexMut<EnumId> for Types {
    fn index_mut(&mut self, id: EnumId) -> &mut Enum {
        &mut self.enums[id]
    }
}

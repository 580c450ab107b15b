//! Translating types between a module and an interface.

use dxil_interface::{Type, TypeId, Types};
use dxil_ir as ir;
use foldhash::HashMap;

use crate::limits::MAX_NESTING;

/// Gives the types of one [`Types`] table their ids in one module.
#[derive(Clone, Debug, Default)]
pub struct TypesToIr {
    /// By the table's id.
    known: Vec<Option<ir::TypeId>>,
    /// A module does not intern named structs.
    structs: HashMap<(Vec<u8>, Vec<ir::TypeId>), ir::TypeId>,
}

impl TypesToIr {
    /// A translator that uses the named structs which `module` already has. For an empty one, the default does.
    pub fn new(module: &ir::Module) -> Self {
        let key = |id| Some(((module.struct_name(id)?.to_vec(), module.struct_fields(id).to_vec()), id));
        Self { known: Vec::new(), structs: module.types.ids().filter_map(key).collect() }
    }

    /// The module's form of a type, which is added to it if it is new.
    #[inline]
    pub fn get(&mut self, types: &Types, module: &mut ir::Module, ty: TypeId) -> ir::TypeId {
        self.find(ty).unwrap_or_else(|| self.add(types, module, ty))
    }

    /// The module's struct with this name and these fields.
    pub fn named_struct(&mut self, module: &mut ir::Module, name: &str, fields: &[ir::TypeId]) -> ir::TypeId {
        *self.structs.entry((name.into(), fields.into())).or_insert_with(|| {
            let (name, fields) = (module.add_text(name), module.add_list(fields.iter().copied()));
            module.intern_type(ir::Type::Struct { name: Some(name), fields: Some(fields), packed: false })
        })
    }

    #[inline]
    fn find(&self, ty: TypeId) -> Option<ir::TypeId> {
        *self.known.get(ty.index())?
    }

    fn add(&mut self, types: &Types, module: &mut ir::Module, root: TypeId) -> ir::TypeId {
        // A type's parts have lower ids.
        self.known.resize(self.known.len().max(root.index() + 1), None);
        let mut path = vec![(root, Vec::new())];
        let mut last = None;
        while let Some((ty, done)) = path.last_mut() {
            done.extend(last.take());
            match parts(&types[*ty]).get(done.len()) {
                Some(&part) if let Some(known) = self.find(part) => done.push(known),
                Some(&part) => path.push((part, Vec::new())),
                None => {
                    last = Some(self.build(module, &types[*ty], done));
                    self.known[ty.index()] = last;
                    path.pop();
                }
            }
        }
        last.expect("the root is built last")
    }

    fn build(&mut self, module: &mut ir::Module, ty: &Type, parts: &[ir::TypeId]) -> ir::TypeId {
        let ty = match *ty {
            Type::Void => ir::Type::Void,
            Type::Int(bits) => ir::Type::Int(bits),
            Type::Real(16) => ir::Type::Half,
            Type::Real(32) => ir::Type::Float,
            Type::Real(_) => ir::Type::Double,
            Type::Pointer { space, .. } => ir::Type::Pointer { pointee: Some(parts[0]), address_space: space },
            Type::Array(_, len) => ir::Type::Array { element: parts[0], len: len.into() },
            Type::Vector(_, len) => ir::Type::Vector { element: parts[0], len },
            Type::Struct { ref name, .. } if !name.is_empty() => return self.named_struct(module, name, parts),
            Type::Struct { .. } => {
                ir::Type::Struct { name: None, fields: Some(module.add_list(parts.iter().copied())), packed: false }
            }
        };
        module.intern_type(ty)
    }
}

fn parts(ty: &Type) -> &[TypeId] {
    match ty {
        Type::Void | Type::Int(_) | Type::Real(_) => &[],
        Type::Pointer { to: part, .. } | Type::Array(part, _) | Type::Vector(part, _) => std::slice::from_ref(part),
        Type::Struct { fields, .. } => fields,
    }
}

/// Gives the types of one module their ids in one [`Types`] table.
#[derive(Clone, Debug, Default)]
pub struct TypesFromIr {
    /// By the module's id.
    known: Vec<Option<TypeId>>,
}

impl TypesFromIr {
    /// The table's form of a type, which is added to it if it is new.
    ///
    /// None if no DXIL value has such a type: a function, a label, a struct that is opaque or leads back to itself, or
    /// a handle with other fields than DXIL's. Whether a struct is packed is not kept.
    #[inline]
    pub fn get(&mut self, module: &ir::Module, types: &mut Types, ty: ir::TypeId) -> Option<TypeId> {
        self.nested(module, types, ty, 0)
    }

    fn nested(&mut self, module: &ir::Module, types: &mut Types, ty: ir::TypeId, depth: usize) -> Option<TypeId> {
        self.known.resize(module.types.len(), None);
        if self.known[ty.index()].is_some() || depth > MAX_NESTING {
            return self.known[ty.index()];
        }
        let mut part = |part| self.nested(module, types, part, depth + 1);
        let translated = match module[ty] {
            ir::Type::Void => Type::Void,
            ir::Type::Int(bits) => Type::Int(bits),
            real @ (ir::Type::Half | ir::Type::Float | ir::Type::Double) => Type::Real(real.bits()?),
            ir::Type::Pointer { pointee, address_space } => Type::Pointer { to: part(pointee?)?, space: address_space },
            ir::Type::Array { element, len } => Type::Array(part(element)?, len.try_into().ok()?),
            ir::Type::Vector { element, len } => Type::Vector(part(element)?, len),
            ir::Type::Struct { name, fields, .. } => Type::Struct {
                name: name.map(|name| module.lossy(name).into_owned()).unwrap_or_default(),
                fields: module[fields?].iter().map(|&field| part(field)).collect::<Option<_>>()?,
            },
            _ => return None,
        };
        if let (Type::Struct { name, .. }, handle @ Type::Struct { name: reserved, .. }) =
            (&translated, &types[Types::HANDLE])
            && name == reserved
            && translated != *handle
        {
            return None;
        }
        Some(*self.known[ty.index()].insert(types.intern(translated)))
    }
}

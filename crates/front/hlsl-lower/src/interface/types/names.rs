//! The names of LLVM's structs. Reflection shows them, and drivers know resources by them, so they are DXC's.

use foldhash::HashSet;
use hlsl_sema::{
    Object, ObjectArguments, ObjectKind, PathPart, Scalar, StructId, StructKeyword, TemplateArgument, Type, TypeId,
    Types,
};

/// The names that structs have been given. Those of different scopes may have one, which a module allows only once.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    suffixes: u32,
}

impl Names {
    pub(super) fn unique(&mut self, name: String) -> String {
        let mut candidate = name.clone();
        while !self.taken.insert(candidate.clone()) {
            candidate = format!("{name}.{}", self.suffixes);
            self.suffixes += 1;
        }
        candidate
    }
}

/// Such as `struct.Light`, `class.Texture2D<vector<float, 4> >` or `class.matrix.float.4.4`.
pub(super) fn struct_name(types: &Types, ty: TypeId) -> String {
    match types[ty] {
        Type::Matrix(scalar, rows, columns) => format!("class.matrix.{}.{rows}.{columns}", scalar_name(scalar)),
        Type::Struct(id) if types[id].name.is_empty() => "struct.anon".to_owned(),
        _ => format!("{}.{}", if is_class(types, ty) { "class" } else { "struct" }, spelling(types, ty)),
    }
}

/// Whether DXC declares a type with `class` rather than `struct`.
pub(crate) fn is_class(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Struct(id) => types[id].keyword == StructKeyword::Class,
        Type::Object(object) => object.kind.arguments() != ObjectArguments::None && !object.kind.is_node(),
        _ => true,
    }
}

/// All the template arguments of an object, the default ones too.
pub(crate) fn object_arguments(object: Object) -> Vec<TemplateArgument> {
    let numbers: &[u32] = match object.kind.arguments() {
        ObjectArguments::TexelAndSamples | ObjectArguments::Patch | ObjectArguments::Feedback => &[object.count],
        ObjectArguments::RayFlags => &[object.count, object.flags],
        _ => &[],
    };
    let numbers = numbers.iter().map(|&number| TemplateArgument::Value(number.into()));
    object.element.map(TemplateArgument::Type).into_iter().chain(numbers).collect()
}

/// The name of the struct that an object has for `.mips` or `.sample`.
pub(super) fn level_type(kind: ObjectKind) -> Option<&'static str> {
    use ObjectKind::*;
    match kind {
        Texture1D | Texture1DArray | Texture2D | Texture2DArray | Texture3D => Some("mips_type"),
        Texture2DMS | Texture2DMSArray | RWTexture2DMS | RWTexture2DMSArray => Some("sample_type"),
        _ => None,
    }
}

/// A type as C++ spells it.
fn spelling(types: &Types, ty: TypeId) -> String {
    match types[ty] {
        Type::Scalar(scalar) => scalar_name(scalar).to_owned(),
        Type::Vector(scalar, size) => format!("vector<{}, {size}>", scalar_name(scalar)),
        Type::Matrix(scalar, rows, columns) => format!("matrix<{}, {rows}, {columns}>", scalar_name(scalar)),
        Type::Array(..) => {
            let (mut text, mut level) = (spelling(types, types.innermost(ty)) + " ", ty);
            while let Type::Array(element, length) = types[level] {
                text += &format!("[{}]", length.unwrap_or(0));
                level = element;
            }
            text
        }
        Type::Struct(id) => scope(types, &types[id].path) + &own_name(types, id),
        Type::Enum(id) => scope(types, &types[id].path) + &types[id].name,
        Type::Object(object) => with_arguments(types, object.kind.name(), &object_arguments(object)),
        Type::Error | Type::Void | Type::String => types.display(ty).to_string(),
    }
}

fn scope(types: &Types, path: &[PathPart]) -> String {
    let part = |part: &PathPart| match part {
        PathPart::Namespace(name) => format!("{name}::"),
        PathPart::Struct(id) => own_name(types, *id) + "::",
    };
    path.iter().map(part).collect()
}

fn own_name(types: &Types, id: StructId) -> String {
    with_arguments(types, &types[id].name, &types[id].template_arguments)
}

fn with_arguments(types: &Types, name: &str, arguments: &[TemplateArgument]) -> String {
    let spell = |argument: &TemplateArgument| match *argument {
        TemplateArgument::Type(ty) if types.qualifiers(ty).is_const => format!("const {}", spelling(types, ty)),
        TemplateArgument::Type(ty) => spelling(types, ty),
        TemplateArgument::Value(value) => value.to_string(),
    };
    match arguments.iter().map(spell).collect::<Vec<_>>().join(", ") {
        list if list.is_empty() => name.to_owned(),
        list if list.ends_with('>') => format!("{name}<{list} >"),
        list => format!("{name}<{list}>"),
    }
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar.concrete() {
        Scalar::Uint => "unsigned int",
        Scalar::Int64 => "long long",
        Scalar::Uint64 => "unsigned long long",
        other => other.name(),
    }
}

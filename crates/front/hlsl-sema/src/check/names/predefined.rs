//! The types and constants that every source has. They are made when first named, and a source's own names hide them.

use hlsl_syntax::BuiltinName;

use super::Scopes;
use crate::check::prelude::*;

/// A built-in type that takes template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum BuiltinTemplate {
    Vector,
    Matrix,
    Object(ObjectKind),
    IsSame,
}

/// The members of a built-in struct: each is so many `float`s.
type FloatFields = &'static [(&'static str, u32)];

enum Predefined {
    Fixed(TypeId),
    Object(ObjectKind),
    Struct(FloatFields),
    Template(BuiltinTemplate),
}

fn predefined_type(name: &str) -> Option<Predefined> {
    Some(match name {
        "vector" => Predefined::Template(BuiltinTemplate::Vector),
        "matrix" => Predefined::Template(BuiltinTemplate::Matrix),
        "std::is_same" => Predefined::Template(BuiltinTemplate::IsSame),
        "string" => Predefined::Fixed(Types::STRING),
        "sampler" => Predefined::Object(ObjectKind::SamplerState),
        "RAY_FLAG"
        | "RAYQUERY_FLAG"
        | "COMMITTED_STATUS"
        | "CANDIDATE_TYPE"
        | "MEMORY_TYPE_FLAG"
        | "BARRIER_SEMANTIC_FLAG" => Predefined::Fixed(Types::UINT),
        "RayDesc" => Predefined::Struct(&[("Origin", 3), ("TMin", 1), ("Direction", 3), ("TMax", 1)]),
        "BuiltInTriangleIntersectionAttributes" => Predefined::Struct(&[("barycentrics", 2)]),
        "BuiltInTrianglePositions" => Predefined::Struct(&[("p0", 3), ("p1", 3), ("p2", 3)]),
        "texture" | "Texture" | "pixelshader" | "PixelShader" | "vertexshader" | "VertexShader" | "pixelfragment"
        | "vertexfragment" | "ComputeShader" | "DomainShader" | "GeometryShader" | "HullShader" | "BlendState"
        | "DepthStencilState" | "DepthStencilView" | "RasterizerState" | "RenderTargetView" => {
            Predefined::Object(ObjectKind::Effect)
        }
        _ => match ObjectKind::from_name(name)? {
            kind if kind.arguments() == ObjectArguments::None => Predefined::Object(kind),
            kind => Predefined::Template(BuiltinTemplate::Object(kind)),
        },
    })
}

/// Tells the parser whether a name is a built-in type.
pub fn builtin_name(name: &str) -> Option<BuiltinName> {
    predefined_type(name)
        .map(|found| if matches!(found, Predefined::Template(_)) { BuiltinName::Template } else { BuiltinName::Type })
}

const CONSTANTS: &[(&str, u32)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAY_FLAG_FORCE_OMM_2_STATE", 0x400),
    ("RAYQUERY_FLAG_NONE", 0),
    ("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 0xFF),
    ("CLUSTER_ID_INVALID", u32::MAX),
    // DXC has both prefixes, and this spelling of the first.
    ("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 4),
    ("RAYTRACING_PIPELINE_FLAG_NONE", 0),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400),
    ("SAMPLER_FEEDBACK_MIN_MIP", 0),
    ("SAMPLER_FEEDBACK_MIP_REGION_USED", 1),
    ("UAV_MEMORY", 0x1),
    ("GROUP_SHARED_MEMORY", 0x2),
    ("NODE_INPUT_MEMORY", 0x4),
    ("NODE_OUTPUT_MEMORY", 0x8),
    ("ALL_MEMORY", 0xF),
    ("GROUP_SYNC", 0x1),
    ("GROUP_SCOPE", 0x2),
    ("DEVICE_SCOPE", 0x4),
    ("REORDER_SCOPE", 0x8),
];

pub(super) fn constant_names<'n>() -> impl Iterator<Item = &'n str> {
    CONSTANTS.iter().map(|&(name, _)| name)
}

impl Checker<'_> {
    /// Declares `dx` and `std`, if the source has those words at all.
    pub(in crate::check) fn predeclare_namespaces(&mut self) {
        let hit_object = Entity::of_type(self.program.types.intern(Type::Object(Object::plain(ObjectKind::HitObject))));
        let is_same = Entity::BuiltinTemplate(BuiltinTemplate::IsSame);
        for (namespace, member, entity) in [("dx", "HitObject", hit_object), ("std", "is_same", is_same)] {
            let name = |text| self.names.get(text).map(|symbol| ast::Name { symbol, span: Span::NONE });
            let (Some(outer), inner) = (name(namespace), name(member)) else { continue };
            let scope = self.scopes.open_named(Scopes::GLOBAL, PathPart::Namespace(namespace.into()));
            self.scopes.set(Scopes::GLOBAL, Space::Types, outer, Entity::Namespace(scope));
            if let Some(inner) = inner {
                self.scopes.set(scope, Space::Types, inner, entity);
            }
        }
    }

    pub(super) fn predefined(&mut self, space: Space, symbol: Symbol) -> Option<Entity> {
        let name = self.text(symbol);
        Some(match (space, name) {
            (Space::Values, "ResourceDescriptorHeap") => Entity::Heap(ObjectKind::HeapResource),
            (Space::Values, "SamplerDescriptorHeap") => Entity::Heap(ObjectKind::HeapSampler),
            (Space::Values, _) => {
                let is_capital = name.starts_with(|first: char| first.is_ascii_uppercase());
                let &(_, value) = is_capital.then(|| CONSTANTS.iter().find(|&&(known, _)| known == name))??;
                Entity::Constant(Constant::Int(value.into()), Types::UINT)
            }
            (Space::Types, _) => match predefined_type(name)? {
                Predefined::Fixed(ty) => Entity::of_type(ty),
                Predefined::Object(kind) => {
                    Entity::of_type(self.program.types.intern(Type::Object(Object::plain(kind))))
                }
                Predefined::Struct(fields) => Entity::of_type(self.builtin_struct(name, fields)),
                Predefined::Template(template) => Entity::BuiltinTemplate(template),
            },
        })
    }

    fn builtin_struct(&mut self, name: &str, fields: FloatFields) -> TypeId {
        let is_named = |&ty: &TypeId| self.program.types.as_struct(ty).is_some_and(|known| *known.name == *name);
        if let Some(ty) = self.scopes.builtin_structs.iter().copied().find(is_named) {
            return ty;
        }
        let id = self.new_builtin_record(name);
        for (position, &(name, size)) in fields.iter().enumerate() {
            let ty = self.program.types.scalar_or_vector(Scalar::Float, size);
            let modifiers = Modifiers::empty();
            let field =
                Field { name: name.into(), span: Span::NONE, ty, semantic: None, modifiers, bits: None, access: None };
            self.program.types[id].fields.push(field);
            self.declare_builtin_member(id, name, Entity::Field(id, position as u32));
        }
        *self.scopes.builtin_structs.push_mut(self.records[id.index()].ty)
    }

    /// An instance of `std::is_same`.
    pub(in crate::check) fn is_same_struct(&mut self, left: TypeId, right: TypeId) -> TypeId {
        let id = self.new_builtin_record("is_same");
        let value = Constant::Int(self.program.types.same(left, right).into());
        self.declare_builtin_member(id, "value", Entity::Constant(value, Types::BOOL));
        self.records[id.index()].ty
    }

    fn new_builtin_record(&mut self, name: &str) -> StructId {
        let id = self.new_record(Scopes::GLOBAL, name.into(), Span::NONE, StructKeyword::Struct);
        (self.program.types[id].is_builtin, self.program.types[id].is_complete) = (true, true);
        id
    }

    fn declare_builtin_member(&mut self, owner: StructId, name: &str, entity: Entity) {
        if let Some(symbol) = self.names.get(name) {
            self.scopes.set(
                self.records[owner.index()].scope,
                Space::Values,
                ast::Name { symbol, span: Span::NONE },
                entity,
            );
        }
    }
}

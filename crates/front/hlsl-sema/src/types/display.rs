//! Types as HLSL spells them.

use std::fmt::{self, Display, Formatter};

use super::{Object, ObjectArguments, PathPart, StructId, TemplateArgument, Type, TypeId, Types};

impl Types {
    /// The type as HLSL spells it, without qualifiers.
    pub fn display(&self, ty: TypeId) -> impl Display {
        fmt::from_fn(move |f| self.write_type(f, ty))
    }

    /// `name` after the namespaces and structs around it.
    pub fn display_path(&self, path: &[PathPart], name: &str) -> impl Display {
        fmt::from_fn(move |f| {
            for part in path {
                match part {
                    PathPart::Namespace(name) => f.write_str(name)?,
                    PathPart::Struct(id) => self.write_struct_name(f, *id)?,
                }
                f.write_str("::")?;
            }
            f.write_str(name)
        })
    }

    /// Template arguments between angle brackets, or nothing if there are none.
    pub fn display_arguments(&self, arguments: &[TemplateArgument]) -> impl Display {
        fmt::from_fn(move |f| {
            for (position, argument) in arguments.iter().enumerate() {
                f.write_str(if position == 0 { "<" } else { ", " })?;
                match *argument {
                    TemplateArgument::Type(ty) if self.qualifiers(ty).is_const => {
                        write!(f, "const {}", self.display(ty))?
                    }
                    TemplateArgument::Type(ty) => self.write_type(f, ty)?,
                    TemplateArgument::Value(value) => write!(f, "{value}")?,
                }
            }
            f.write_str(if arguments.is_empty() { "" } else { ">" })
        })
    }

    fn write_type(&self, f: &mut Formatter<'_>, ty: TypeId) -> fmt::Result {
        match self[ty] {
            Type::Error => f.write_str("<unknown>"),
            Type::Void => f.write_str("void"),
            Type::String => f.write_str("string"),
            Type::Scalar(scalar) => f.write_str(scalar.name()),
            Type::Vector(scalar, size @ ..=4) => write!(f, "{}{size}", scalar.concrete().name()),
            Type::Vector(scalar, size) => write!(f, "vector<{}, {size}>", scalar.name()),
            Type::Matrix(scalar, rows, columns) => write!(f, "{}{rows}x{columns}", scalar.concrete().name()),
            Type::Array(..) => self.write_array(f, ty),
            Type::Struct(id) => {
                self.display_path(&self[id].path, "").fmt(f)?;
                self.write_struct_name(f, id)
            }
            Type::Enum(id) if self[id].name.is_empty() => f.write_str("unnamed enum"),
            Type::Enum(id) => self.display_path(&self[id].path, &self[id].name).fmt(f),
            Type::Object(object) => self.write_object(f, object),
        }
    }

    fn write_struct_name(&self, f: &mut Formatter<'_>, id: StructId) -> fmt::Result {
        let name = if self[id].name.is_empty() { "unnamed struct" } else { &self[id].name };
        write!(f, "{name}{}", self.display_arguments(&self[id].template_arguments))
    }

    fn write_array(&self, f: &mut Formatter<'_>, mut ty: TypeId) -> fmt::Result {
        self.write_type(f, self.innermost(ty))?;
        while let Type::Array(element, length) = self[ty] {
            match length {
                Some(length) => write!(f, "[{length}]")?,
                None => f.write_str("[]")?,
            }
            ty = element;
        }
        Ok(())
    }

    fn write_object(&self, f: &mut Formatter<'_>, object: Object) -> fmt::Result {
        f.write_str(object.kind.name())?;
        match (object.element, object.kind.arguments()) {
            (Some(element), _) if object.count > 0 => write!(f, "<{}, {}>", self.display(element), object.count),
            (Some(element), _) => write!(f, "<{}>", self.display(element)),
            (None, ObjectArguments::None) => Ok(()),
            (None, _) if object.flags > 0 => write!(f, "<{}, {}>", object.count, object.flags),
            (None, _) => write!(f, "<{}>", object.count),
        }
    }
}

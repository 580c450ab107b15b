//! Types, with the keywords around them.

use dxil_base::Span;
use dxil_spec::Rule;

use super::paths::PathUse;
use super::scopes::Entity;
use super::{Parsed, Parser, Reported};
use crate::ast::{Dimension, Modifiers, Path, Type, TypeKind};
use crate::lex::{Kind, Token};
use crate::{NumericType, Orientation, ScalarName, Shape};

/// A type, and what the parser knows about it.
pub(super) struct Specified<'a> {
    pub(super) ty: Type<'a>,
    pub(super) entity: Entity,
}

pub(super) fn modifier(kind: Kind) -> Option<Modifiers> {
    Some(match kind {
        Kind::Const => Modifiers::CONST,
        Kind::Static => Modifiers::STATIC,
        Kind::Extern => Modifiers::EXTERN,
        Kind::Uniform => Modifiers::UNIFORM,
        Kind::Shared => Modifiers::SHARED,
        Kind::GroupShared => Modifiers::GROUPSHARED,
        Kind::Inline => Modifiers::INLINE,
        Kind::Export => Modifiers::EXPORT,
        Kind::In => Modifiers::IN,
        Kind::Out => Modifiers::OUT,
        Kind::InOut => Modifiers::IN | Modifiers::OUT,
        Kind::RowMajor => Modifiers::ROW_MAJOR,
        Kind::ColumnMajor => Modifiers::COLUMN_MAJOR,
        Kind::Snorm => Modifiers::SNORM,
        Kind::Unorm => Modifiers::UNORM,
        Kind::Unsigned => Modifiers::UNSIGNED,
        Kind::Linear => Modifiers::LINEAR,
        Kind::Centroid => Modifiers::CENTROID,
        Kind::NoInterpolation => Modifiers::NOINTERPOLATION,
        Kind::NoPerspective => Modifiers::NOPERSPECTIVE,
        Kind::Point => Modifiers::POINT,
        Kind::Line => Modifiers::LINE,
        Kind::Triangle => Modifiers::TRIANGLE,
        Kind::LineAdj => Modifiers::LINEADJ,
        Kind::TriangleAdj => Modifiers::TRIANGLEADJ,
        Kind::Precise => Modifiers::PRECISE,
        Kind::Sample => Modifiers::SAMPLE,
        Kind::Center => Modifiers::CENTER,
        Kind::Indices => Modifiers::INDICES,
        Kind::Vertices => Modifiers::VERTICES,
        Kind::Primitives => Modifiers::PRIMITIVES,
        Kind::Payload => Modifiers::PAYLOAD,
        Kind::GloballyCoherent => Modifiers::GLOBALLY_COHERENT,
        Kind::ReorderCoherent => Modifiers::REORDER_COHERENT,
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    /// A type that declares nothing, with its array sizes: in a cast, or as a template's argument.
    pub(super) fn type_name(&mut self) -> Parsed<&'a Type<'a>> {
        let ty = self.specified_type()?.ty;
        if matches!(self.token.kind, Kind::Star | Kind::And) {
            return Err(self.expected_name());
        }
        let dimensions = self.dimensions()?;
        Ok(self.keep(Type { dimensions, ..ty }))
    }

    /// The type that starts a declaration.
    pub(super) fn specified_type(&mut self) -> Parsed<Specified<'a>> {
        let (start, pack_matrix) = (self.token.span, self.pack_matrix());
        let mut modifiers = if self.at(Kind::Name) { Modifiers::empty() } else { self.modifiers()? };
        let (kind, entity) = self.type_kind(modifiers)?;
        // After the type, a keyword with no name to follow is a name that cannot be one.
        while self.is_modifier_at(self.position) && (self.peek(1).is_word() || self.at(Kind::Const)) {
            if !matches!(self.token.kind, Kind::Const | Kind::Static | Kind::Extern | Kind::Inline | Kind::Unsigned) {
                self.error(Rule::HlslSyntax, self.token.span, format!("`{}` must stand before the type", self.text()));
            }
            modifiers |= modifier(self.advance().kind).unwrap_or_default();
        }
        Ok(Specified { ty: Type { kind, modifiers, dimensions: &[], pack_matrix, span: self.since(start) }, entity })
    }

    /// The type without keywords that started at `start` and has just ended.
    pub(super) fn bare_type(&self, start: Span, kind: TypeKind<'a>) -> Type<'a> {
        Type {
            kind,
            modifiers: Modifiers::empty(),
            dimensions: &[],
            pack_matrix: self.pack_matrix(),
            span: self.since(start),
        }
    }

    pub(super) fn modifiers(&mut self) -> Parsed<Modifiers> {
        let mut modifiers = Modifiers::empty();
        loop {
            if self.is_modifier_at(self.position) {
                modifiers |= modifier(self.advance().kind).unwrap_or_default();
            } else if self.is_at_double_bracket() {
                self.foreign_attributes()?;
            } else {
                return Ok(modifiers);
            }
        }
    }

    fn type_kind(&mut self, modifiers: Modifiers) -> Parsed<(TypeKind<'a>, Entity)> {
        let first = self.token.kind;
        match first {
            Kind::Name if let entity @ Entity::Numeric(numeric) = self.entity_at(self.position, None) => {
                self.advance();
                Ok((TypeKind::Numeric(numeric), entity))
            }
            Kind::Void | Kind::Auto => Ok((
                if self.advance().kind == Kind::Void { TypeKind::Void } else { TypeKind::Auto },
                Entity::Type(None),
            )),
            Kind::Struct | Kind::Class | Kind::Interface => self.nested(Self::record),
            Kind::Enum => self.nested(Self::enumeration),
            Kind::Decltype => {
                self.advance();
                Ok((TypeKind::Of(self.parenthesized(Self::expression)?), Entity::Type(None)))
            }
            Kind::Typename => {
                self.advance();
                self.named_type()
            }
            _ if modifiers.contains(Modifiers::UNSIGNED) && !self.entity_at(self.position, None).is_type() => {
                Ok(self.lone_unsigned())
            }
            kind if kind.is_name() || kind == Kind::ColonColon => self.unmarked_type(),
            Kind::Operator => self.path(PathUse::Declared).and_then(|_| Err(self.expected("a type before `operator`"))),
            Kind::Tilde => Err(self.lacks("destructors", "remove it")),
            _ => Err(self.expected("a type")),
        }
    }

    /// A named type with no `typename` before it.
    fn unmarked_type(&mut self) -> Parsed<(TypeKind<'a>, Entity)> {
        let start = self.position;
        let (kind, entity) = self.named_type()?;
        if let TypeKind::Named(path) = kind
            && self.needs_typename(start, path)
        {
            let text = "this depends on a template's parameter, so it is not known to be a type";
            self.error_with(Rule::HlslSyntax, path.span(), text, |it| _ = it.help("put `typename` before it"));
        }
        Ok((kind, entity))
    }

    /// Whether the qualifiers of the path that was read from `start` depend on a parameter, and are not the own struct.
    fn needs_typename(&mut self, start: usize, path: &Path<'a>) -> bool {
        let Some(first) = path.qualifiers.first() else { return false };
        let qualifiers = self.tokens[start..self.position].iter().take_while(|token| token.span != path.last.name.span);
        let is_dependent = |token: &Token| token.kind == Kind::Name && self.scopes.is_template_parameter(token.symbol);
        qualifiers.into_iter().any(is_dependent) && {
            let owner = self.scopes.find_container(path.qualifiers.last().unwrap_or(first).name.symbol, self.names);
            !owner.scope().is_some_and(|owner| self.scopes.is_within(owner))
        }
    }

    pub(super) fn named_type(&mut self) -> Parsed<(TypeKind<'a>, Entity)> {
        if !self.entity_at(self.position, None).is_type()
            && matches!(self.text(), "constexpr" | "decltype" | "static_assert")
        {
            return Err(self.refuse_newer_cpp());
        }
        let found = self.path(PathUse::Type)?;
        Ok(match found.entity {
            Entity::Numeric(numeric) => (TypeKind::Numeric(numeric), found.entity),
            entity => (TypeKind::Named(self.keep(found.path)), entity),
        })
    }

    #[cold]
    fn refuse_newer_cpp(&mut self) -> Reported {
        match self.text() {
            "constexpr" => self.lacks("`constexpr`", "write `static const`"),
            "decltype" => self.lacks("`decltype`", "write `__decltype`"),
            _ => self.lacks("`static_assert`", "write `_Static_assert`"),
        }
    }

    #[cold]
    fn lone_unsigned(&mut self) -> (TypeKind<'a>, Entity) {
        if self.at(Kind::Reserved) {
            self.refuse_reserved();
            self.advance();
        } else {
            let text = "`unsigned` alone is no type in HLSL";
            self.error_with(Rule::HlslNotInLanguage, self.previous, text, |it| _ = it.help("write `uint`"));
        }
        (TypeKind::Error, Entity::Numeric(NumericType { scalar: ScalarName::Uint, shape: Shape::Scalar }))
    }

    pub(super) fn dimensions(&mut self) -> Parsed<&'a [Dimension<'a>]> {
        let mut dimensions = Vec::new();
        while self.at(Kind::OpenBracket) && !self.is_at_double_bracket() {
            if self.depth + dimensions.len() >= crate::limits::MAX_NESTING {
                return Err(self.refuse_depth());
            }
            let start = self.token.span;
            let size = self.enclosed(Kind::CloseBracket, |this| match this.token.kind {
                Kind::CloseBracket => Ok(None),
                _ => this.conditional().map(Some),
            })?;
            dimensions.push(Dimension { size, span: self.since(start) });
        }
        Ok(self.keep_all(&dimensions))
    }

    fn pack_matrix(&self) -> Option<Orientation> {
        let earlier = self.orientations.partition_point(|pragma| pragma.0 <= self.position);
        self.orientations[..earlier].last().map(|pragma| pragma.1)
    }
}

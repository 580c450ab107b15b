//! From types as they are written to interned ones.

mod builtin;
mod leaves;
mod numeric;
mod size;

use dxil_spec::Coherency;

pub(super) use leaves::Leaves;

use super::prelude::*;

/// A type, and whether a keyword or a typedef makes it `const`.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) ty: TypeId,
    pub(super) is_const: bool,
    /// Whether it depends on the arguments of a template.
    pub(super) is_dependent: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn written_type(&mut self, written: &ast::Type<'a>) -> Checked<Written> {
        let outer = std::mem::take(&mut self.named_dependent);
        let (ty, is_const) = self.nested(1, written.span, |this| this.named_type(written))?;
        let is_dependent = self.named_dependent;
        self.named_dependent |= outer;
        let ty = if written.modifiers.is_empty() { ty } else { self.apply_type_keywords(ty, written)? };
        let ty = self.array_of(ty, written.dimensions)?;
        Ok(Written { ty, is_const: is_const || written.modifiers.contains(ast::Modifiers::CONST), is_dependent })
    }

    pub(super) fn resolve_type(&mut self, written: &ast::Type<'a>) -> Checked<TypeId> {
        Ok(self.written_type(written)?.ty)
    }

    /// The type that is named, and whether a typedef makes it `const`.
    fn named_type(&mut self, written: &ast::Type<'a>) -> Checked<(TypeId, bool)> {
        let ty = match written.kind {
            ast::TypeKind::Void => Types::VOID,
            ast::TypeKind::Numeric(numeric) => self.numeric_type(numeric, written.span)?,
            ast::TypeKind::Record(record) => self.record(record)?,
            ast::TypeKind::Enum(declaration) => self.enumeration(declaration)?,
            ast::TypeKind::Named(path) => {
                return match self.resolve_path(path, Space::Types)? {
                    Entity::Type { ty, is_const } => Ok((ty, is_const)),
                    _ => self.error(
                        Rule::HlslType,
                        path.span(),
                        format!("`{}` is not a type", self.text(path.last.name.symbol)),
                    ),
                };
            }
            ast::TypeKind::Of(value) => {
                return self.unevaluated(value).map(|value| (self.type_of(value), self.is_declared_const(value)));
            }
            ast::TypeKind::Auto => {
                return self.error(Rule::HlslType, written.span, "`auto` is only for a variable with an initial value");
            }
            ast::TypeKind::Error => return Err(Reported),
        };
        Ok((ty, false))
    }

    fn is_declared_const(&self, value: ExprId) -> bool {
        match self.program[value].kind {
            ExprKind::Local(id) => self.program[id].modifiers.contains(Modifiers::CONST),
            ExprKind::Global(id) => self.program[id].modifiers.contains(Modifiers::CONST),
            _ => false,
        }
    }

    pub(super) fn apply_type_keywords(&mut self, mut ty: TypeId, written: &ast::Type<'a>) -> Checked<TypeId> {
        use ast::Modifiers as M;
        const ORDER: M = M::ROW_MAJOR.union(M::COLUMN_MAJOR);
        const NORM: M = M::SNORM.union(M::UNORM);
        const COHERENT: M = M::GLOBALLY_COHERENT.union(M::REORDER_COHERENT);
        let (keywords, span) = (written.modifiers, written.span);
        if keywords.contains(M::UNSIGNED) {
            ty = self.unsigned_type(ty, span)?;
        }
        if !keywords.intersects(ORDER | NORM | COHERENT) {
            return Ok(ty);
        }
        let types = &self.program.types;
        let (element, mut qualifiers) = (types.innermost(ty), types.qualifiers(ty));
        let can_be_coherent = |kind: ObjectKind| {
            kind.is_uav() || kind == ObjectKind::RWDispatchNodeInputRecord && !keywords.contains(M::REORDER_COHERENT)
        };
        for (group, suits, kinds) in [
            (ORDER, matches!(types[element], Type::Matrix(..)), "matrices"),
            (NORM, types.scalar_of(element).is_some_and(Scalar::is_float), "reals"),
            (COHERENT, types.object(element).is_some_and(|object| can_be_coherent(object.kind)), "writable resources"),
        ] {
            if let Some(keyword) = (keywords & group).keywords().next().filter(|_| !suits) {
                return self.error(
                    Rule::HlslModifier,
                    span,
                    format!("`{keyword}` is for {kinds}, not {}", self.show(ty)),
                );
            }
        }
        self.check_at_most_one(keywords & ORDER, span)?;
        self.check_at_most_one(keywords & NORM, span)?;
        if keywords.intersects(ORDER) {
            qualifiers.orientation =
                Some(if keywords.contains(M::ROW_MAJOR) { Orientation::RowMajor } else { Orientation::ColumnMajor });
        }
        if keywords.intersects(NORM) {
            qualifiers.norm = Some(if keywords.contains(M::SNORM) { Norm::Signed } else { Norm::Unsigned });
        }
        let coherency =
            Coherency::from_bits(keywords.contains(M::GLOBALLY_COHERENT), keywords.contains(M::REORDER_COHERENT));
        qualifiers.coherency = qualifiers.coherency.merge(coherency);
        Ok(self.program.types.qualified(ty, qualifiers))
    }

    /// Gives a matrix that has no orientation that of the pragma in force, or else of the options.
    pub(super) fn oriented(&mut self, ty: TypeId, pragma: Option<hlsl_syntax::Orientation>) -> TypeId {
        let types = &mut self.program.types;
        let qualifiers = types.qualifiers(ty);
        if qualifiers.orientation.is_some() || !matches!(types[types.innermost(ty)], Type::Matrix(..)) {
            return ty;
        }
        let orientation = Some(match pragma.unwrap_or(self.language.orientation) {
            hlsl_syntax::Orientation::RowMajor => Orientation::RowMajor,
            hlsl_syntax::Orientation::ColumnMajor => Orientation::ColumnMajor,
        });
        types.qualified(ty, Qualifiers { orientation, ..qualifiers })
    }

    /// Orients a matrix by the options alone, where DXC does and stored data relies on it. `asked` is what the source says.
    pub(super) fn oriented_by_options(&mut self, asked: TypeId, span: Span, place: &str, help: &str) -> TypeId {
        let ty = self.oriented(self.program.types.plain(asked), None);
        let orientation = |ty| self.program.types.qualifiers(ty).orientation;
        if orientation(asked).is_some_and(|asked| Some(asked) != orientation(ty)) {
            let used = if orientation(ty) == Some(Orientation::RowMajor) { "rows" } else { "columns" };
            let text = format!("this matrix lies in memory by {used}: as in DXC, its orientation is ignored {place}");
            self.report(Rule::WarnIgnoredOrientation, span, text).help(help);
        }
        ty
    }

    #[inline]
    pub(super) fn array_of(&mut self, ty: TypeId, dimensions: &[ast::Dimension<'a>]) -> Checked<TypeId> {
        dimensions.iter().try_rfold(ty, |element, dimension| self.array(element, dimension))
    }

    fn array(&mut self, element: TypeId, dimension: &ast::Dimension<'a>) -> Checked<TypeId> {
        let (length, span) = (dimension.size.map(|size| self.array_length(size)).transpose()?, dimension.span);
        let ty = match self.program[element] {
            Type::Void | Type::String => {
                return self.error(Rule::HlslType, span, format!("there are no arrays of {}", self.show(element)));
            }
            Type::Array(_, None) => {
                return self.error(Rule::HlslType, span, "only the first size of an array may be left out");
            }
            _ => self.program.types.intern(Type::Array(element, length)),
        };
        self.extent(ty).check(self, span).map(|()| ty)
    }

    fn array_length(&mut self, size: &ast::Expr<'a>) -> Checked<u32> {
        match self.integer_constant(size, "the size of an array")? {
            length @ 0..=0xFFFF_FFFF => Ok(length as u32),
            length => self.error(Rule::HlslType, size.span, format!("an array cannot have {length} elements")),
        }
    }

    /// Makes sure that values of `ty` can exist: every struct in it has its members.
    #[inline]
    pub(super) fn complete(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        let Type::Struct(id) = self.program[self.program.types.innermost(ty)] else { return Ok(()) };
        self.complete_struct(id, ty, span)
    }

    fn complete_struct(&mut self, id: StructId, ty: TypeId, span: Span) -> Checked<()> {
        self.instantiate_members(id, span)?;
        if self.records[id.index()].has_failed {
            return Err(Reported);
        }
        let declaration = &self.program.types[id];
        if declaration.is_complete {
            return Ok(());
        }
        let (declared, text) = (declaration.span, format!("the members of {} are not all known here", self.show(ty)));
        self.report(Rule::HlslType, span, text)
            .label(declared, "it is declared here, and must be defined before this use")
            .fail()
    }

    /// How large the description of a type is.
    pub(super) fn extent(&self, ty: TypeId) -> Extent {
        match self.program[ty] {
            Type::Struct(id) => self.records[id.index()].extent,
            Type::Array(element, _) | Type::Object(Object { element: Some(element), .. }) => {
                Extent::LEAF.with(self.extent(element))
            }
            _ => Extent::LEAF,
        }
    }
}

/// The depth and the number of nodes of a type's description, which bound every walk over it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    depth: u32,
    members: u32,
}

impl Extent {
    pub(super) const LEAF: Self = Self { depth: 1, members: 1 };

    /// With one more part.
    pub(super) fn with(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth + 1), members: self.members.saturating_add(part.members) }
    }

    pub(super) fn check(self, checker: &mut Checker<'_>, span: Span) -> Checked<()> {
        if self.depth > limits::TYPE_DEPTH {
            checker.exceeded(span, format!("this type nests more than {} deep", limits::TYPE_DEPTH))
        } else if self.members > limits::TYPE_MEMBERS {
            checker.exceeded(span, format!("this type has more than {} members at all depths", limits::TYPE_MEMBERS))
        } else {
            Ok(())
        }
    }
}

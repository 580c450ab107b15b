//! Which keywords suit which declarations.

use ast::Modifiers as M;

use crate::check::prelude::*;

/// What is being declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Declared {
    Global,
    Local,
    Parameter,
    Field,
    Function,
    Typedef,
}

const OF_TYPES: M = M::CONST
    .union(M::PRECISE)
    .union(M::UNSIGNED)
    .union(M::ROW_MAJOR)
    .union(M::COLUMN_MAJOR)
    .union(M::SNORM)
    .union(M::UNORM)
    .union(M::GLOBALLY_COHERENT)
    .union(M::REORDER_COHERENT);
const INTERPOLATED: M = M::LINEAR.union(M::CENTROID).union(M::NOPERSPECTIVE).union(M::SAMPLE).union(M::CENTER);
const INTERPOLATION: M = INTERPOLATED.union(M::NOINTERPOLATION);
const PRIMITIVE: M = M::POINT.union(M::LINE).union(M::TRIANGLE).union(M::LINEADJ).union(M::TRIANGLEADJ);
const MESH_OUTPUT: M = M::INDICES.union(M::VERTICES).union(M::PRIMITIVES);
const MESH: M = MESH_OUTPUT.union(M::PAYLOAD);
const DIRECTION: M = M::IN.union(M::OUT);

/// No keyword of the first set goes with one of the second.
const CONFLICTS: [(M, M); 5] = [
    (M::STATIC, M::EXTERN.union(M::UNIFORM).union(M::SHARED).union(M::EXPORT)),
    (M::GROUPSHARED, M::EXTERN.union(DIRECTION)),
    (M::NOINTERPOLATION, INTERPOLATED),
    (M::UNIFORM, INTERPOLATION.union(PRIMITIVE).union(M::OUT)),
    (PRIMITIVE, INTERPOLATION),
];

/// The keywords that the typed tree keeps.
const KEPT: [(M, Modifiers); 21] = [
    (M::CONST, Modifiers::CONST),
    (M::PRECISE, Modifiers::PRECISE),
    (M::UNIFORM, Modifiers::UNIFORM),
    (M::STATIC, Modifiers::STATIC),
    (M::INLINE, Modifiers::INLINE),
    (M::EXPORT, Modifiers::EXPORT),
    (M::LINEAR, Modifiers::LINEAR),
    (M::CENTROID, Modifiers::CENTROID),
    (M::NOINTERPOLATION, Modifiers::NO_INTERPOLATION),
    (M::NOPERSPECTIVE, Modifiers::NO_PERSPECTIVE),
    (M::SAMPLE, Modifiers::SAMPLE),
    (M::CENTER, Modifiers::CENTER),
    (M::POINT, Modifiers::POINT),
    (M::LINE, Modifiers::LINE),
    (M::TRIANGLE, Modifiers::TRIANGLE),
    (M::LINEADJ, Modifiers::LINE_ADJ),
    (M::TRIANGLEADJ, Modifiers::TRIANGLE_ADJ),
    (M::INDICES, Modifiers::INDICES),
    (M::VERTICES, Modifiers::VERTICES),
    (M::PRIMITIVES, Modifiers::PRIMITIVES),
    (M::PAYLOAD, Modifiers::PAYLOAD),
];

impl Declared {
    /// Its keywords, and what a message calls it.
    fn row(self) -> (M, &'static str) {
        match self {
            Self::Global => (M::STATIC | M::EXTERN | M::UNIFORM | M::SHARED | M::GROUPSHARED, "a global variable"),
            Self::Local => (M::STATIC, "a local variable"),
            Self::Parameter => {
                (DIRECTION | M::UNIFORM | M::GROUPSHARED | INTERPOLATION | PRIMITIVE | MESH, "a parameter")
            }
            Self::Field => (M::STATIC | INTERPOLATION, "a member of a struct"),
            Self::Function => (M::STATIC | M::EXTERN | M::INLINE | M::EXPORT | INTERPOLATION, "a function"),
            Self::Typedef => (M::empty(), "a typedef"),
        }
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) fn modifiers(&mut self, written: &ast::Type<'_>, declared: Declared) -> Checked<Modifiers> {
        if written.modifiers.is_empty() { Ok(Modifiers::empty()) } else { self.written_modifiers(written, declared) }
    }

    fn written_modifiers(&mut self, written: &ast::Type<'_>, declared: Declared) -> Checked<Modifiers> {
        let (keywords, span) = (written.modifiers, written.span);
        let (allowed, what) = declared.row();
        if !(allowed | OF_TYPES).contains(keywords) {
            let keyword = (keywords - allowed - OF_TYPES).keywords().next().unwrap_or_default();
            return self.error(Rule::HlslModifier, span, format!("{what} cannot be `{keyword}`"));
        }
        for (one, other) in CONFLICTS {
            if keywords.intersects(one) && keywords.intersects(other) {
                self.check_at_most_one(keywords & (one | other), span)?;
            }
        }
        self.check_at_most_one(keywords & PRIMITIVE, span)?;
        self.check_at_most_one(keywords & MESH, span)?;
        for (group, needed, direction) in [(MESH_OUTPUT, M::OUT, "out"), (M::PAYLOAD, M::IN, "in")] {
            if keywords.intersects(group) && !keywords.contains(needed) {
                let keyword = (keywords & group).keywords().next().unwrap_or_default();
                return self.error(
                    Rule::HlslModifier,
                    span,
                    format!("a parameter with `{keyword}` must be declared `{direction}`"),
                );
            }
        }
        Ok(KEPT.into_iter().filter(|&(keyword, _)| keywords.contains(keyword)).map(|(_, kept)| kept).collect())
    }

    pub(in crate::check) fn check_at_most_one(&mut self, keywords: M, span: Span) -> Checked<()> {
        if keywords.bits().count_ones() <= 1 {
            return Ok(());
        }
        let names: Vec<_> = keywords.keywords().collect();
        self.error(Rule::HlslModifier, span, format!("`{}` contradict each other", names.join("` and `")))
    }
}

//! Implicit conversions.

use dxil_spec::Coherency;

use super::fold;
use crate::check::prelude::*;
use crate::check::types::Leaves;

/// How a value converts without a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Implicit {
    Standard(Conversion),
    /// Between aggregates with the same leaves.
    Flat,
}

impl Checker<'_> {
    #[inline]
    pub(in crate::check) fn implicit(&self, from: TypeId, to: TypeId) -> Option<Implicit> {
        self.program.types.conversion(from, to).map(Implicit::Standard).or_else(|| self.between_aggregates(from, to))
    }

    fn between_aggregates(&self, from: TypeId, to: TypeId) -> Option<Implicit> {
        let types = &self.program.types;
        let may_be_flat = match (types[from], types[to]) {
            (Type::Array(have, _), Type::Array(want, None)) => {
                return types.same(have, want).then_some(Implicit::Standard(Conversion::Identity));
            }
            (Type::Array(have, None), Type::Array(want, _)) => {
                return (types.same(have, want) && types.object(have).is_some())
                    .then_some(Implicit::Standard(Conversion::Identity));
            }
            (Type::Array(..), Type::Array(..)) => true,
            (Type::Struct(_), Type::Struct(id)) if types[id].name.is_empty() => true,
            (Type::Struct(_) | Type::Array(..), Type::Struct(_) | Type::Array(..)) => {
                !self.since(LanguageVersion::V2021)
            }
            _ => false,
        };
        (may_be_flat && Leaves::of(types, from)? == Leaves::of(types, to)?).then_some(Implicit::Flat)
    }

    /// Converts a value as an assignment does, and warns of what is lost.
    #[inline]
    pub(in crate::check) fn convert(&mut self, expr: ExprId, to: TypeId) -> Checked<ExprId> {
        if self.type_of(expr) == to { Ok(self.read(expr)) } else { self.convert_to_other(expr, to) }
    }

    fn convert_to_other(&mut self, expr: ExprId, to: TypeId) -> Checked<ExprId> {
        let Expr { ty: from, span, .. } = self.program[expr];
        let Some(implicit) = self.implicit(from, to) else { return self.cannot_convert(from, to, span) };
        if !matches!(implicit, Implicit::Standard(Conversion::Heap)) {
            self.warn_of_changed_literal(expr, to);
            self.warn_of_loss(expr, to);
        }
        Ok(self.apply_conversion(expr, implicit, to))
    }

    pub(super) fn apply_conversion(&mut self, expr: ExprId, implicit: Implicit, to: TypeId) -> ExprId {
        let Expr { ty: from, span, .. } = self.program[expr];
        let Implicit::Standard(conversion) = implicit else {
            return self.add(ExprKind::Convert(Convert::Flat, expr), to, span);
        };
        match conversion {
            Conversion::Identity if self.coherency(to) > self.coherency(from) => {
                self.add(ExprKind::Convert(Convert::Coherency, expr), to, span)
            }
            Conversion::Identity => self.read(expr),
            Conversion::Components | Conversion::Splat | Conversion::Truncate => self.convert_numeric(expr, to),
            Conversion::Base => self.upcast(expr, to),
            Conversion::Heap => self.type_heap_entry(expr, to),
            Conversion::Contents => {
                let contents = self.contents(expr);
                self.upcast(contents, to)
            }
        }
    }

    fn coherency(&self, ty: TypeId) -> Coherency {
        self.program.types.qualifiers(ty).coherency
    }

    fn type_heap_entry(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let Expr { kind, span, .. } = self.program[expr];
        let mut typed = |part| self.type_heap_entry(part, to);
        let kind = match kind {
            ExprKind::Conditional(condition, then, otherwise) => {
                ExprKind::Conditional(condition, typed(then), typed(otherwise))
            }
            ExprKind::Select(condition, then, otherwise) => ExprKind::Select(condition, typed(then), typed(otherwise)),
            ExprKind::Comma(first, second) => ExprKind::Comma(first, typed(second)),
            _ => kind,
        };
        self.add(kind, to, span)
    }

    /// The part of a struct that is its base `to`, or the struct itself.
    pub(in crate::check) fn upcast(&mut self, mut expr: ExprId, to: TypeId) -> ExprId {
        while !self.program.types.same(self.type_of(expr), to)
            && let Some(base) = self.program.types.as_struct(self.type_of(expr)).and_then(|derived| derived.base)
        {
            expr = self.add(ExprKind::Base(expr), base, self.span_of(expr));
        }
        expr
    }

    /// The struct in a constant or texture buffer. Anything else stays as it is.
    pub(in crate::check) fn contents(&mut self, expr: ExprId) -> ExprId {
        match self.program.types.object(self.type_of(expr)) {
            Some(Object {
                kind: ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer, element: Some(ty), ..
            }) => self.add(ExprKind::Contents(expr), ty, self.span_of(expr)),
            _ => expr,
        }
    }

    /// Converts between scalars, vectors, matrices and enums whose shapes allow it, on the fewest components.
    pub(in crate::check) fn convert_numeric(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let types = &self.program.types;
        let (to, scalar) = (types.plain(to), types.scalar_of(to).unwrap_or(Scalar::Int));
        if let (Type::Scalar(_), Type::Scalar(_)) = (types[self.type_of(expr)], types[to]) {
            return self.convert_components(expr, scalar);
        }
        let (have, want) = (types.components(self.type_of(expr)), types.components(to));
        let converted = if have > want {
            let cut = self.reshape(expr, to);
            self.convert_components(cut, scalar)
        } else {
            let components = self.convert_components(expr, scalar);
            self.reshape(components, to)
        };
        if !matches!(self.program[to], Type::Enum(_)) {
            return converted;
        }
        let kind = self.constant(converted).map_or(ExprKind::Convert(Convert::Numeric, converted), ExprKind::Constant);
        self.add(kind, to, self.span_of(expr))
    }

    /// The same components in the shape of `shape`.
    fn reshape(&mut self, expr: ExprId, shape: TypeId) -> ExprId {
        let Expr { kind, ty: from, span } = self.program[expr];
        let types = &mut self.program.types;
        let to = types.with_scalar(shape, types.scalar_of(from).unwrap_or(Scalar::Int));
        let step = match (types[from], types[to]) {
            (have, want) if have == want => return expr,
            _ if types.components(from) == Some(1) && types.components(to) > Some(1) => Convert::Splat,
            (Type::Matrix(..), Type::Matrix(..)) => Convert::TruncateMatrix,
            _ => Convert::Reshape,
        };
        match kind {
            ExprKind::Convert(Convert::Splat | Convert::Reshape, single)
                if self.program.types.same(self.type_of(single), to) =>
            {
                single
            }
            _ => self.add(ExprKind::Convert(step, expr), to, span),
        }
    }

    /// The same shape with components of another type.
    pub(in crate::check) fn convert_components(&mut self, expr: ExprId, scalar: Scalar) -> ExprId {
        let expr = self.read(expr);
        let Expr { kind, ty, span } = self.program[expr];
        let from = self.program.types.scalar_of(ty).unwrap_or(scalar);
        let to = self.program.types.with_scalar(ty, scalar);
        if self.program.types.same(ty, to) {
            return expr;
        }
        if let ExprKind::Constant(value) = kind
            && let Some(value) = fold::convert(value, from, scalar)
        {
            return self.add(ExprKind::Constant(value), to, span);
        }
        if let Some(converted) = self.convert_literals_within(expr, scalar) {
            return converted;
        }
        self.settle(&[expr], Some(scalar));
        if self.type_of(expr) == to { expr } else { self.add(ExprKind::Convert(Convert::Numeric, expr), to, span) }
    }

    /// A condition: a scalar `bool`.
    pub(in crate::check) fn condition(&mut self, expr: ExprId, of: &str) -> Checked<ExprId> {
        let Expr { ty, span, .. } = self.program[expr];
        if self.program.types.components(ty) > Some(1) {
            let text = format!("the condition of {of} must be a scalar, found {}", self.show(ty));
            return self
                .report(Rule::HlslConversion, span, text)
                .help("reduce it with `any(...)` or `all(...)`")
                .fail();
        }
        self.convert(expr, Types::BOOL)
    }

    pub(in crate::check) fn warn_of_loss(&mut self, expr: ExprId, to: TypeId) {
        let Expr { ty: from, span, .. } = self.program[expr];
        if from == to {
            return;
        }
        let types = &self.program.types;
        let loss = match (types.scalar_of(from), types.scalar_of(to)) {
            (Some(_), Some(_)) if types.components(from) > types.components(to) => "drops components",
            (Some(have), Some(want))
                if have.narrows_to(want) && !matches!(types[from], Type::Enum(_)) && self.constant(expr).is_none() =>
            {
                "may lose precision"
            }
            _ if self.coherency(from) != self.coherency(to) => {
                let text = format!(
                    "this resource's coherency is `{}`, but the type that takes it says `{}`",
                    self.coherency(from).name(),
                    self.coherency(to).name()
                );
                self.report(Rule::WarnConversion, span, text)
                    .note("it is used at the higher level")
                    .help("declare both alike");
                return;
            }
            _ => return,
        };
        let text = format!("converting {} to {} {loss}", self.show(from), self.show(to));
        self.report(Rule::WarnConversion, span, text).help("if that is meant, write a swizzle or a cast");
    }

    #[cold]
    pub(in crate::check) fn cannot_convert<T>(&mut self, from: TypeId, to: TypeId, span: Span) -> Checked<T> {
        let types = &self.program.types;
        let help = match (types.components(from), types.components(to)) {
            _ if self.explicit(from, to).is_ok() => Some(format!("a cast converts it: `({})`", types.display(to))),
            (Some(have), Some(want)) if have < want => {
                Some(format!("give the other {} in a constructor", counted(want - have, "component")))
            }
            _ => None,
        };
        self.report(Rule::HlslConversion, span, format!("expected {}, found {}", self.show(to), self.show(from)))
            .help = help;
        Err(Reported)
    }
}

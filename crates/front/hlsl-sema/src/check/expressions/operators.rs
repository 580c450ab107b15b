//! Unary and binary operators, and assignment.

use super::fold;
use crate::check::prelude::*;

const fn operation(op: ast::BinaryOp) -> BinaryOp {
    use ast::BinaryOp as B;
    match op {
        B::Add => BinaryOp::Add,
        B::Subtract => BinaryOp::Subtract,
        B::Multiply => BinaryOp::Multiply,
        B::Divide => BinaryOp::Divide,
        B::Remainder => BinaryOp::Remainder,
        B::ShiftLeft => BinaryOp::ShiftLeft,
        B::ShiftRight => BinaryOp::ShiftRight,
        B::BitAnd | B::LogicalAnd => BinaryOp::And,
        B::BitOr | B::LogicalOr => BinaryOp::Or,
        B::BitXor => BinaryOp::Xor,
        B::Equal => BinaryOp::Equal,
        B::NotEqual => BinaryOp::NotEqual,
        B::Less => BinaryOp::Less,
        B::LessEqual => BinaryOp::LessEqual,
        B::Greater => BinaryOp::Greater,
        B::GreaterEqual => BinaryOp::GreaterEqual,
    }
}

const fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
}

const fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
}

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, op: ast::UnaryOp, operand: &ast::Expr<'a>, span: Span) -> Checked<ExprId> {
        use ast::UnaryOp as U;
        let operand = self.expr(operand)?;
        if let Some(call) = self.overloaded_operator(op.text(), operand, &[], span) {
            return call;
        }
        let scalar = self.operand_scalar(operand, op.text(), op == U::Complement)?;
        let promoted = if scalar == Scalar::Bool { Scalar::Int } else { scalar };
        let (op, scalar) = match op {
            U::Plus => return Ok(self.convert_components(operand, promoted)),
            U::Negate => (UnaryOp::Negate, promoted),
            U::Complement => (UnaryOp::Complement, promoted),
            U::Not => (UnaryOp::Not, Scalar::Bool),
            _ => return self.step(op, operand, span),
        };
        let keeps_enum = op != UnaryOp::Not && matches!(self.program[self.type_of(operand)], Type::Enum(_));
        let operand = if keeps_enum { self.read(operand) } else { self.convert_components(operand, scalar) };
        let folded = self.constant(operand).and_then(|value| fold::unary(op, value, scalar));
        if self.fractions.last() == Some(&operand) {
            self.fractions.push(self.program.exprs.next_id());
        }
        let ty = self.program.types.plain(self.type_of(operand));
        Ok(self.add(folded.map_or(ExprKind::Unary(op, operand), ExprKind::Constant), ty, span))
    }

    fn step(&mut self, op: ast::UnaryOp, target: ExprId, span: Span) -> Checked<ExprId> {
        use ast::UnaryOp as U;
        let ty = self.type_of(target);
        if self.program.types.scalar_of(ty) == Some(Scalar::Bool) || matches!(self.program[ty], Type::Enum(_)) {
            return self.error(Rule::HlslOperand, span, format!("`{}` is not defined on {}", op.text(), self.show(ty)));
        }
        self.write_to(target)?;
        let (increments, is_postfix) =
            (matches!(op, U::PreIncrement | U::PostIncrement), matches!(op, U::PostIncrement | U::PostDecrement));
        Ok(self.add(ExprKind::Step { target, increments, is_postfix }, ty, span))
    }

    /// The components' type of an operand, which must be numeric.
    #[inline]
    fn operand_scalar(&mut self, operand: ExprId, op: &str, needs_integers: bool) -> Checked<Scalar> {
        let (types, ty) = (&self.program.types, self.type_of(operand));
        let is_scoped = matches!(types[ty], Type::Enum(id) if types[id].is_scoped && !matches!(op, "==" | "!="));
        let scalar = types.scalar_of(ty).filter(|scalar| !(is_scoped || needs_integers && scalar.is_float()));
        scalar.ok_or_else(|| self.refuse_operand(operand, op))
    }

    #[cold]
    fn refuse_operand(&mut self, operand: ExprId, op: &str) -> Reported {
        let Expr { ty, span, .. } = self.program[operand];
        let shown = self.show(ty);
        let (text, help) = match (self.program[ty], self.program.types.scalar_of(ty)) {
            (Type::Enum(_), _) => {
                (format!("`{op}` is not defined on the `enum class` {shown}"), Some("cast it to an integer"))
            }
            (_, Some(_)) => (
                format!("`{op}` takes integers, found {shown}"),
                Some("cast it to an integer, or take its bits with `asuint`"),
            ),
            (_, None) => (format!("`{op}` takes scalars, vectors and matrices, found {shown}"), None),
        };
        self.report(Rule::HlslOperand, span, text).help = help.map(str::to_owned);
        Reported
    }

    pub(super) fn binary(
        &mut self,
        written: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        if let Some(call) = self.overloaded_operator(written.text(), left, &[right], span) {
            return call;
        }
        let is_logical = matches!(written, ast::BinaryOp::LogicalAnd | ast::BinaryOp::LogicalOr);
        let op = operation(written);
        if is_logical && self.since(LanguageVersion::V2021) {
            return self.short_circuit(op == BinaryOp::And, left, right, span);
        }
        let scalar = match self.computation_scalar(written, left, right, span)? {
            _ if is_logical => Scalar::Bool,
            Scalar::Bool if !op.is_comparison() => Scalar::Int,
            scalar => scalar,
        };
        let (left_type, right_type) =
            (self.program.types.plain(self.type_of(left)), self.program.types.plain(self.type_of(right)));
        let ty = if !is_logical && left_type == right_type && matches!(self.program[left_type], Type::Enum(_)) {
            left_type
        } else {
            let Some(shape) = self.common_shape(left_type, right_type) else {
                return self.shapes_differ(written, left_type, right_type, span);
            };
            self.program.types.with_scalar(shape, scalar)
        };
        let written_types = [self.type_of(left), self.type_of(right)];
        let left = self.convert(left, ty)?;
        let right = if is_shift(op) { self.convert_numeric(right, ty) } else { self.convert(right, ty)? };
        let result = self.operate(op, left, right, span);
        self.inherit_spelling(result, &written_types);
        Ok(result)
    }

    /// Applies an operator to operands of one type.
    pub(super) fn operate(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let operands = self.program.types.plain(self.type_of(left));
        let ty = if op.is_comparison() { self.program.types.with_scalar(operands, Scalar::Bool) } else { operands };
        if let (Some(left), Some(right), Some(scalar)) =
            (self.constant(left), self.constant(right), self.program.types.scalar_of(operands))
            && let Some(value) = fold::binary(op, left, right, scalar)
        {
            return self.add(ExprKind::Constant(value), ty, span);
        }
        if matches!((op, self.constant(right)), (BinaryOp::Divide | BinaryOp::Remainder, Some(Constant::Int(0))))
            && !self.context.is_dead
        {
            self.report(Rule::WarnDivisionByZero, span, "this divides an integer by zero, so its result is undefined");
        }
        if op.is_comparison() {
            self.settle(&[left, right], None);
        }
        self.add(ExprKind::Binary(op, left, right), ty, span)
    }

    /// The type of the components that an operator computes with.
    fn computation_scalar(
        &mut self,
        written: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Checked<Scalar> {
        let op = operation(written);
        let is_logical = matches!(written, ast::BinaryOp::LogicalAnd | ast::BinaryOp::LogicalOr);
        let needs_integers = !is_logical && (is_bitwise(op) || is_shift(op));
        let shifted = self.operand_scalar(left, written.text(), needs_integers)?;
        let count = self.operand_scalar(right, written.text(), needs_integers)?;
        let scalar = match shifted {
            _ if !is_shift(op) => self.common_scalar(self.type_of(left), self.type_of(right)),
            Scalar::LiteralInt if count != Scalar::LiteralInt => {
                let help = "give it a suffix, such as `u` or `ull`";
                self.report(Rule::WarnAmbigLitShift, span, "the literal that is shifted has no definite width or sign")
                    .help(help);
                if count == Scalar::Uint { Scalar::Uint } else { Scalar::Int }
            }
            _ => shifted,
        };
        let (fault, help) = match (op, scalar) {
            (BinaryOp::Divide | BinaryOp::Remainder, Scalar::Min12Int | Scalar::Min16Int) => {
                ("signed integers of minimum precision", "cast the operands to `int`")
            }
            (BinaryOp::Remainder, Scalar::Double) => ("`double`", "cast the operands to `float`"),
            _ => return Ok(scalar),
        };
        self.report(Rule::HlslOperand, span, format!("`{}` is not defined on {fault}", written.text()))
            .help(help)
            .fail()
    }

    /// The components' type that two numeric types meet in. A short enum adapts to the other side, as `bool` does.
    pub(super) fn common_scalar(&self, left: TypeId, right: TypeId) -> Scalar {
        let types = &self.program.types;
        let scalar = |ty| types.scalar_of(ty).unwrap_or(Scalar::Int);
        let adapts = |ty| matches!(types[ty], Type::Enum(_)) && scalar(ty).bits() < 64;
        let adapted =
            |other| Some(Scalar::Bool.combine(other)).filter(|&both| both != Scalar::Bool).unwrap_or(Scalar::Int);
        match (adapts(left), adapts(right)) {
            (true, false) => adapted(scalar(right)),
            (false, true) => adapted(scalar(left)),
            _ => scalar(left).combine(scalar(right)),
        }
    }

    /// Whichever of two numeric types has the shape that both convert to: the larger if the other is a scalar.
    pub(super) fn common_shape(&self, left: TypeId, right: TypeId) -> Option<TypeId> {
        let types = &self.program.types;
        if left == right {
            return types.components(left).map(|_| left);
        }
        let (larger, smaller) =
            if types.components(left) >= types.components(right) { (left, right) } else { (right, left) };
        types
            .shape_conversion(smaller, larger)
            .map(|_| larger)
            .or_else(|| types.shape_conversion(larger, smaller).map(|_| smaller))
    }

    #[cold]
    fn shapes_differ<T>(&mut self, op: ast::BinaryOp, left: TypeId, right: TypeId, span: Span) -> Checked<T> {
        let text = format!(
            "`{}` works on each component, and {} does not match {}",
            op.text(),
            self.show(left),
            self.show(right)
        );
        self.report(Rule::HlslOperand, span, text).help =
            (op == ast::BinaryOp::Multiply).then(|| "the matrix product is `mul(a, b)`".to_owned());
        Err(Reported)
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        target: &ast::Expr<'a>,
        value: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let is_cast = matches!(target.kind, ast::ExprKind::Cast { .. });
        let (target, value) = (self.expr(target), self.expr(value));
        let (target, value) = (self.without_cast(target?), value?);
        if is_cast
            && matches!(
                (self.program[target].kind, self.program[self.type_of(target)]),
                (ExprKind::Local(_) | ExprKind::Global(_), Type::Scalar(_))
            )
        {
            return self
                .report(Rule::HlslAssignment, span, "cannot write to a cast of a scalar")
                .help("remove the cast")
                .fail();
        }
        if op.is_none()
            && let Some(assignment) = self.assign_through_cast(target, value, span)
        {
            return assignment;
        }
        self.write_to(target)?;
        let ty = self.type_of(target);
        let kind = match op {
            None => ExprKind::Assign(target, self.convert(value, ty)?),
            Some(op) => ExprKind::Compound(operation(op), target, self.compound_operand(op, target, value, span)?),
        };
        Ok(self.add(kind, ty, span))
    }

    /// The right side of `op=`, in the type that the operation is done in.
    fn compound_operand(
        &mut self,
        written: ast::BinaryOp,
        target: ExprId,
        value: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let (op, ty, from) = (operation(written), self.type_of(target), self.type_of(value));
        let scalar = self.computation_scalar(written, target, value, span)?;
        if self.program.types.scalar_of(ty) == Some(Scalar::Bool) && !is_bitwise(op) {
            return self.error(
                Rule::HlslOperand,
                span,
                format!("`{}=` is not defined on {}", written.text(), self.show(ty)),
            );
        }
        if self.program.types.conversion(from, ty).is_none() {
            return self.cannot_convert(from, ty, self.span_of(value));
        }
        if !is_shift(op) {
            self.warn_of_loss(value, ty);
        }
        let computed = self.program.types.with_scalar(ty, scalar);
        Ok(self.convert_numeric(value, computed))
    }
}

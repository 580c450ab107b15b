//! Expressions.

mod cast_targets;
mod casts;
mod conditional;
mod constants;
mod conversions;
mod fold;
mod initializers;
mod lints;
mod literals;
mod members;
mod operators;
mod places;
mod subscripts;
mod swizzles;

pub(super) use constants::Variable;
pub(super) use conversions::Implicit;
pub(super) use fold::wrap;

use super::prelude::*;

/// The operands of one call or constructor.
pub(super) type Exprs = SmallVec<[ExprId; 8]>;

impl<'a> Checker<'a> {
    #[inline]
    pub(super) fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.add(Expr { kind, ty, span })
    }

    pub(super) fn list(&mut self, items: &[ExprId]) -> List<ExprId> {
        let start = self.program.expr_lists.len();
        self.program.expr_lists.extend_from_slice(items);
        List::new(start..start + items.len())
    }

    pub(super) fn type_of(&self, expr: ExprId) -> TypeId {
        self.program[expr].ty
    }

    pub(super) fn span_of(&self, expr: ExprId) -> Span {
        self.program[expr].span
    }

    /// Checks an expression. The result may be a place, and may have a literal type.
    pub(super) fn expr(&mut self, expr: &ast::Expr<'a>) -> Checked<ExprId> {
        self.nested(1, expr.span, |this| this.expr_unguarded(expr))
    }

    /// Checks each expression, even after one has failed.
    pub(super) fn exprs(&mut self, exprs: &[&ast::Expr<'a>]) -> Checked<Exprs> {
        let mut checked = Exprs::new();
        for expr in exprs {
            _ = self.expr(expr).map(|expr| checked.push(expr));
        }
        if checked.len() == exprs.len() { Ok(checked) } else { Err(Reported) }
    }

    #[inline(always)]
    fn expr_unguarded(&mut self, expr: &ast::Expr<'a>) -> Checked<ExprId> {
        use ast::ExprKind as E;
        let span = expr.span;
        match expr.kind {
            E::Bool(_) | E::Integer { .. } | E::Real { .. } | E::Character(_) | E::String(_) => self.literal(expr),
            E::Name(symbol) => self.plain_name(ast::Name { symbol, span }),
            E::Path(path) => self.qualified_name(path),
            E::This => self.this(span),
            E::Parenthesized(inner) => self.expr(inner),
            E::Unary(op, operand) => self.unary(op, operand, span),
            E::Binary(..) | E::Comma(..) => self.chain(expr),
            E::Assign(op, target, value) => self.assignment(op, target, value, span),
            E::Conditional { condition, then, otherwise } => self.conditional([condition, then, otherwise], span),
            E::Call { callee, arguments } => self.call(callee, arguments, span),
            E::Construct { ty, arguments } => self.written_constructor(ty, arguments, span),
            E::Cast { ty, value } => self.written_cast(ty, value, span),
            E::Index { base, index } => self.subscript(base, index, span, false),
            E::Member { base: &ast::Expr { kind: E::Index { base, index }, span: element }, member } => self
                .nested(1, element, |this| this.subscript(base, index, element, true))
                .and_then(|base| self.member(base, member, span)),
            E::Member { base, member } => self.expr(base).and_then(|base| self.member(base, member, span)),
            E::List(_) => self.misplaced_list(span),
            E::SizeOfType(ty) => self.resolve_type(ty).and_then(|ty| self.size_of(ty, span)),
            E::SizeOfValue(value) => self.unevaluated(value).and_then(|value| self.size_of_value(value, span)),
            E::Error => Err(Reported),
        }
    }

    /// An expression of which only the type is wanted.
    pub(in crate::check) fn unevaluated(&mut self, expr: &ast::Expr<'a>) -> Checked<ExprId> {
        self.within(Context { is_unevaluated: true, ..self.context }, |this| this.expr(expr))
    }

    fn misplaced_list(&mut self, span: Span) -> Checked<ExprId> {
        let help = "call a constructor such as `float2(a, b)`, or declare a variable first";
        self.report(Rule::HlslInitializer, span, "a list in braces can only follow the `=` of a declaration")
            .help(help)
            .fail()
    }

    /// `a + b + c + ...`, which leans left to any depth.
    #[inline(never)]
    fn chain(&mut self, mut expr: &ast::Expr<'a>) -> Checked<ExprId> {
        let mut links = SmallVec::<[_; 4]>::new();
        loop {
            let (op, left, right) = match expr.kind {
                ast::ExprKind::Binary(op, left, right) => (Some(op), left, right),
                ast::ExprKind::Comma(left, right) => (None, left, right),
                _ => break,
            };
            self.warn_of_precedence(op, left, right);
            links.push((op, right, expr.span));
            expr = left;
        }
        let mut left = self.expr(expr);
        for &(op, right, span) in links.iter().rev() {
            let right = match op {
                Some(ast::BinaryOp::LogicalAnd) => self.guarded(left, true, |this| this.expr(right)),
                Some(ast::BinaryOp::LogicalOr) => self.guarded(left, false, |this| this.expr(right)),
                _ => self.expr(right),
            };
            left = match (left, right, op) {
                (Ok(left), Ok(right), Some(op)) => self.binary(op, left, right, span),
                (Ok(left), Ok(right), None) => {
                    let left = self.discarded(left);
                    Ok(self.add(ExprKind::Comma(left, right), self.type_of(right), span))
                }
                _ => Err(Reported),
            };
        }
        left
    }

    fn plain_name(&mut self, name: ast::Name) -> Checked<ExprId> {
        let entity = self.resolve_name(None, Space::Values, name)?;
        self.entity_value(entity, name)
    }

    fn qualified_name(&mut self, path: &ast::Path<'a>) -> Checked<ExprId> {
        let entity = self.resolve_path(path, Space::Values)?;
        self.entity_value(entity, ast::Name { span: path.span(), ..path.last.name })
    }

    pub(super) fn entity_value(&mut self, entity: Entity, name: ast::Name) -> Checked<ExprId> {
        let (kind, ty) = match entity {
            Entity::Local(id)
                if id.index() >= self.context.first_local || self.known.contains_key(&Variable::Local(id)) =>
            {
                self.program.locals[id].usage.is_named = true;
                (ExprKind::Local(id), self.program[id].ty)
            }
            Entity::Global(id) => {
                self.program.globals[id].usage.is_named = true;
                (ExprKind::Global(id), self.program[id].ty)
            }
            Entity::Constant(value, ty) => (ExprKind::Constant(value), ty),
            Entity::Field(owner, position) => {
                let object = self.implicit_this(owner, name)?;
                return self.field(object, owner, position, name.span);
            }
            _ => return self.not_a_value(entity, name),
        };
        Ok(self.add(kind, ty, name.span))
    }

    #[cold]
    fn not_a_value(&mut self, entity: Entity, name: ast::Name) -> Checked<ExprId> {
        let text = self.text(name.symbol);
        let (rule, text) = match entity {
            Entity::Failed => return Err(Reported),
            Entity::Local(_) => (Rule::HlslUnknownName, format!("`{text}` belongs to the function around this struct")),
            Entity::Functions(_) => (Rule::HlslCall, format!("`{text}` is a function: call it with `(...)`")),
            Entity::Heap(_) => (Rule::HlslSubscript, format!("`{text}` needs a subscript")),
            _ => (Rule::HlslUnknownName, format!("expected a value, but `{text}` is a type or template")),
        };
        self.error(rule, name.span, text)
    }

    fn this_type(&self) -> Option<TypeId> {
        self.program[self.context.function?].this
    }

    fn this(&mut self, span: Span) -> Checked<ExprId> {
        match self.this_type() {
            Some(ty) if ty == Types::ERROR => Err(Reported),
            Some(ty) => Ok(self.add(ExprKind::This, ty, span)),
            None => self.error(Rule::HlslUnknownName, span, "`this` exists only in methods that are not `static`"),
        }
    }

    /// The `this` that a member of `owner` is used on when no object is written.
    pub(super) fn implicit_this(&mut self, owner: StructId, member: ast::Name) -> Checked<ExprId> {
        let holders = std::iter::successors(Some(owner), |inner| Some(self.records[inner.index()].holder?.0));
        let owner = holders.last().unwrap_or(owner);
        let (types, owner) = (&self.program.types, self.records[owner.index()].ty);
        match self.this_type().filter(|&ty| ty == owner || types.derives_from(ty, owner)) {
            Some(ty) => Ok(self.add(ExprKind::This, ty, member.span)),
            None => {
                let text = format!(
                    "`{}` is a member of {}, and needs an object here",
                    self.text(member.symbol),
                    self.show(owner)
                );
                self.error(Rule::HlslMember, member.span, text)
            }
        }
    }

    /// An expression whose value is not used.
    pub(super) fn discarded(&mut self, expr: ExprId) -> ExprId {
        match self.program[expr].kind {
            ExprKind::Heap(index) if self.is_heap_entry(self.type_of(expr)) => index,
            _ => self.settled(expr),
        }
    }

    pub(super) fn is_heap_entry(&self, ty: TypeId) -> bool {
        self.program
            .types
            .object(ty)
            .is_some_and(|object| matches!(object.kind, ObjectKind::HeapResource | ObjectKind::HeapSampler))
    }
}

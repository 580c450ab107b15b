//! The values of expressions that are known while compiling. Operators fold as they are built, so nothing is evaluated here.

use crate::check::prelude::*;

/// A local or global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check) enum Variable {
    Local(LocalId),
    Global(GlobalId),
}

impl<'a> Checker<'a> {
    /// The value of a constant, or of a `const` scalar variable that was initialised with one.
    #[inline]
    pub(in crate::check) fn constant(&self, expr: ExprId) -> Option<Constant> {
        let variable = match self.program[expr].kind {
            ExprKind::Constant(value) => return Some(value),
            ExprKind::Local(id) if self.program[id].modifiers.contains(Modifiers::CONST) => Variable::Local(id),
            ExprKind::Global(id) if self.program[id].modifiers.contains(Modifiers::CONST) => Variable::Global(id),
            _ => return None,
        };
        self.known_value(variable)
    }

    #[inline(never)]
    fn known_value(&self, variable: Variable) -> Option<Constant> {
        self.known.get(&variable).copied()
    }

    /// Whether a condition holds, if that is known.
    pub(in crate::check) fn truth(&self, condition: Checked<ExprId>) -> Option<bool> {
        self.constant(condition.ok()?).map(|value| value != Constant::Int(0) && value != Constant::Float(0.0))
    }

    /// An expression that is only read: a variable whose value is known becomes that value.
    #[inline]
    pub(in crate::check) fn read(&mut self, expr: ExprId) -> ExprId {
        let is_variable = matches!(self.program[expr].kind, ExprKind::Local(_) | ExprKind::Global(_));
        is_variable.then(|| self.constant(expr)).flatten().map_or(expr, |value| self.known_as(expr, value))
    }

    fn known_as(&mut self, variable: ExprId, value: Constant) -> ExprId {
        let Expr { ty, span, .. } = self.program[variable];
        if matches!(value, Constant::Float(_)) {
            self.folded_real = Some(span);
        }
        self.add(ExprKind::Constant(value), self.program.types.plain(ty), span)
    }

    /// The value of an expression that must be an integer constant, as `what` is.
    pub(in crate::check) fn integer_constant(&mut self, written: &ast::Expr<'a>, what: &str) -> Checked<i64> {
        self.folded_real = None;
        let expr = self.expr(written)?;
        if let Some(span) = self.folded_real {
            let text = format!("{what} must be an integer constant, and cannot be computed from a real variable");
            return self
                .report(Rule::HlslConstant, span, text)
                .help("make that constant an integer, or a macro")
                .fail();
        }
        self.integer_value(expr, what)
    }

    pub(in crate::check) fn integer_value(&mut self, expr: ExprId, what: &str) -> Checked<i64> {
        let Expr { ty, span, .. } = self.program[expr];
        match self.constant(expr) {
            Some(Constant::Int(value)) => Ok(value),
            Some(Constant::Float(_)) => {
                self.error(Rule::HlslConstant, span, format!("{what} must be an integer, found {}", self.show(ty)))
            }
            None => self.not_constant(expr, what),
        }
    }

    #[cold]
    pub(in crate::check) fn not_constant<T>(&mut self, expr: ExprId, what: &str) -> Checked<T> {
        let mut cause = expr;
        while let ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Convert(..) | ExprKind::Conditional(..) =
            self.program[cause].kind
        {
            let Some(part) = self.program.children(cause).find(|&part| self.constant(part).is_none()) else { break };
            cause = part;
        }
        let help = match self.program[cause].kind {
            ExprKind::Global(id) if self.program[id].storage == Storage::Uniform => {
                format!(
                    "`{}` is a uniform, which the application sets; a constant is `static const`",
                    self.program[id].name
                )
            }
            ExprKind::Global(id) => {
                format!("`{}` is not a `const` scalar with a constant value", self.program[id].name)
            }
            ExprKind::Local(id) => format!("`{}` is not a `const` scalar with a constant value", self.program[id].name),
            ExprKind::Swizzle(..) | ExprKind::Index(..) | ExprKind::Field(..) => {
                "a part of a vector, array or struct is never a constant: use a scalar".to_owned()
            }
            ExprKind::Binary(..) => "it divides by zero".to_owned(),
            _ => "use literals, enumerators and `static const` scalars".to_owned(),
        };
        self.report(Rule::HlslConstant, self.span_of(expr), format!("{what} must be known while compiling"))
            .help(help)
            .fail()
    }
}

//! Calls of functions, methods and operators.

mod builtin;
mod candidates;
mod score;
mod selection;

use super::declarations::Progress;
use super::expressions::Exprs;
use super::names::Scopes;
use super::prelude::*;
use candidates::Candidates;

/// A call whose arguments are checked and whose callee is not yet chosen.
pub(super) struct Site {
    /// The name that is called.
    pub(super) name: ast::Name,
    pub(super) explicit: Option<Vec<(TemplateArgument, Span)>>,
    pub(super) arguments: Exprs,
    pub(super) span: Span,
}

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        mut callee: &ast::Expr<'a>,
        arguments: &[&ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        while let ast::ExprKind::Parenthesized(inner) = callee.kind {
            callee = inner;
        }
        match callee.kind {
            ast::ExprKind::Name(symbol) => {
                self.named_call(&ast::Name { symbol, span: callee.span }.into(), arguments, span)
            }
            ast::ExprKind::Path(path) => self.named_call(path, arguments, span),
            ast::ExprKind::Member { base, member } => {
                let (object, site) = (self.expr(base), self.site(&member.last, arguments, span));
                self.method_call(object?, member, site?)
            }
            _ => {
                let (object, arguments) = (self.expr(callee), self.exprs(arguments));
                self.call_value(object?, &arguments?, span)
            }
        }
    }

    fn site(&mut self, callee: &ast::Segment<'a>, arguments: &[&ast::Expr<'a>], span: Span) -> Checked<Site> {
        let explicit = callee.arguments.map(|written| self.template_arguments(written)).transpose();
        let mut checked = self.exprs(arguments)?;
        // A vector that a cast cuts short can be passed out.
        for (argument, written) in checked.iter_mut().zip(arguments) {
            if let ast::ExprKind::Cast { .. } = written.kind
                && let Type::Vector(..) = self.program[self.type_of(*argument)]
            {
                *argument = self.without_cast(*argument);
            }
        }
        Ok(Site { name: callee.name, explicit: explicit?, arguments: checked, span })
    }

    fn named_call(&mut self, path: &ast::Path<'a>, arguments: &[&ast::Expr<'a>], span: Span) -> Checked<ExprId> {
        let site = self.site(&path.last, arguments, span)?;
        if let Some(intrinsic) = self.qualified_intrinsic(path) {
            return self.intrinsic_call(intrinsic, site);
        }
        let (qualifier, name) = (self.qualifier(path)?, site.name);
        let is_method = match self.find(qualifier, Space::Values, name.symbol) {
            Some(Entity::Functions(set)) => {
                self.scopes.overloads[set].callables.first().is_some_and(|&first| self.is_member(first))
            }
            Some(entity) => {
                let value = self.entity_value(entity, name)?;
                return self.call_value(value, &site.arguments, span);
            }
            None => false,
        };
        let candidates = self.candidates(qualifier, &site, is_method);
        let intrinsic = self.unqualified_intrinsic(name.symbol).filter(|_| match qualifier {
            None => !is_method,
            Some(scope) => scope == Scopes::GLOBAL && candidates.is_empty(),
        });
        // An intrinsic that can take the arguments hides the source's own overloads.
        if let Some(intrinsic) =
            intrinsic.filter(|&intrinsic| candidates.is_empty() || self.intrinsic_takes(intrinsic, &site))
        {
            return self.intrinsic_call(intrinsic, site);
        }
        if candidates.is_empty() {
            return match self.find(qualifier, Space::Types, name.symbol) {
                Some(Entity::Type { ty, .. }) => self.constructor(ty, site.arguments, span),
                _ => self.unknown_name(qualifier, Space::Values, name),
            };
        }
        let function = self.select(&candidates, &site)?;
        let object = match (self.program[function].this, self.functions[function.index()].owner) {
            (Some(_), Some(owner)) => Some(self.implicit_this(owner, name)?),
            _ => None,
        };
        self.finish_call(function, object, site)
    }

    fn method_call(&mut self, object: ExprId, member: &ast::Path<'a>, site: Site) -> Checked<ExprId> {
        let object = self.contents(object);
        let ty = self.program[self.type_of(object)];
        let set = match ty {
            Type::Object(_) => return self.builtin_method_call(object, site),
            Type::Struct(id) if let Entity::Functions(set) = self.find_member(id, member)? => set,
            _ => {
                let value = self.member(object, member, site.span)?;
                return self.call_value(value, &site.arguments, site.span);
            }
        };
        let function = self.select(&Candidates::of(&self.scopes.overloads[set]), &site)?;
        if self.program[function].this.is_some() {
            return self.finish_call(function, Some(object), site);
        }
        let call = self.finish_call(function, None, site)?;
        Ok(self.after(object, call))
    }

    /// `value(arguments)`.
    fn call_value(&mut self, value: ExprId, arguments: &[ExprId], span: Span) -> Checked<ExprId> {
        self.overloaded_operator("()", value, arguments, span).unwrap_or_else(|| {
            let text = format!("expected a function, found a value of type {}", self.show(self.type_of(value)));
            self.error(Rule::HlslCall, self.span_of(value), text)
        })
    }

    /// The call of an operator's method, if the object is a struct that has one.
    #[inline]
    pub(super) fn overloaded_operator(
        &mut self,
        op: &str,
        object: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let Type::Struct(id) = self.program[self.type_of(object)] else { return None };
        self.operator_method(id, op, object, arguments, span)
    }

    fn operator_method(
        &mut self,
        id: StructId,
        op: &str,
        object: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let symbol = self.names.get(&format!("operator{op}"))?;
        let Entity::Functions(set) = self.scopes.member(self.records[id.index()].scope, Space::Values, symbol)? else {
            return None;
        };
        let site = Site { name: ast::Name { symbol, span }, explicit: None, arguments: arguments.into(), span };
        Some(
            self.select(&Candidates::of(&self.scopes.overloads[set]), &site)
                .and_then(|function| self.finish_call(function, Some(object), site)),
        )
    }

    fn finish_call(&mut self, function: FunctionId, object: Option<ExprId>, mut site: Site) -> Checked<ExprId> {
        let Function { result, this, writes_this, .. } = self.program[function];
        self.complete(result, site.span)?;
        for position in 0..self.program[function].parameters.len() {
            let Parameter { ty, direction, default, .. } = self.program[function].parameters[position];
            self.complete(ty, site.span)?;
            match site.arguments.get_mut(position) {
                Some(argument) => *argument = self.pass(*argument, ty, direction)?,
                None => site.arguments.extend(default.map(|id| self.default_value(id)).transpose()?),
            }
        }
        let object = object.zip(this).map(|(object, this)| self.upcast(object, this));
        if let Some(object) = object
            && (writes_this || self.functions[function.index()].progress != Progress::Checked)
            && self.is_writable(object)
        {
            self.note_write(object);
        }
        self.note_call(function, site.name.span)?;
        let arguments = self.list(&site.arguments);
        Ok(self.add(ExprKind::Call { function, object, arguments }, result, site.span))
    }

    /// Whether an argument is a resource that the application binds. An `inout` parameter works on a copy of one.
    fn is_bound_resource(&self, argument: ExprId) -> bool {
        let is_uniform = matches!(self.program[self.root(argument)].kind, ExprKind::Global(id) if self.program[id].storage == Storage::Uniform);
        is_uniform && self.program.types.object(self.type_of(argument)).is_some()
    }

    /// An argument as its parameter takes it.
    fn pass(&mut self, argument: ExprId, ty: TypeId, direction: Direction) -> Checked<ExprId> {
        if direction == Direction::In {
            return self.convert(argument, ty);
        }
        if self.is_bound_resource(argument) && self.context.function.is_some() {
            let (copy, span) =
                (self.nameless_local(self.type_of(argument), self.span_of(argument)), self.span_of(argument));
            self.note_write(copy);
            return Ok(self.add(ExprKind::Assign(copy, argument), self.type_of(argument), span));
        }
        self.write_to(argument)?;
        if direction == Direction::Reference && self.is_bit_field(argument) {
            return self.error(
                Rule::HlslCall,
                self.span_of(argument),
                "a bit field has no address of its own, which this argument needs",
            );
        }
        if direction == Direction::InOut {
            self.warn_of_loss(argument, ty);
        }
        if self.program.types.components(ty) > self.program.types.components(self.type_of(argument)) {
            let text = format!(
                "copying {} back to this {} drops components",
                self.show(ty),
                self.show(self.type_of(argument))
            );
            self.report(Rule::WarnConversion, self.span_of(argument), text);
        }
        Ok(argument)
    }

    fn note_call(&mut self, function: FunctionId, span: Span) -> Checked<()> {
        if self.context.is_unevaluated {
            return Ok(());
        }
        if let Some(caller) = self.context.function {
            let callees = &mut self.program.functions[caller].callees;
            if callees.iter().all(|&(known, _)| known != function) {
                callees.push((function, span));
            }
        }
        self.need_body(function, span)
    }
}

//! Constructors, and the initial values of variables.

use super::Exprs;
use crate::check::prelude::*;
use crate::check::types::Leaves;

impl<'a> Checker<'a> {
    pub(super) fn written_constructor(
        &mut self,
        ty: &ast::Type<'a>,
        arguments: &[&ast::Expr<'a>],
        span: Span,
    ) -> Checked<ExprId> {
        let (ty, arguments) = (self.resolve_type(ty), self.exprs(arguments));
        self.constructor(ty?, arguments?, span)
    }

    pub(in crate::check) fn constructor(&mut self, ty: TypeId, arguments: Exprs, span: Span) -> Checked<ExprId> {
        let types = &self.program.types;
        if arguments.is_empty()
            && self.context.function.is_some()
            && types
                .object(ty)
                .is_some_and(|object| matches!(object.kind, ObjectKind::RayQuery | ObjectKind::HitObject))
        {
            return Ok(self.nameless_local(ty, span));
        }
        if let ([only], Some(_)) = (&arguments[..], types.object(ty)) {
            return self.cast(*only, ty, span);
        }
        if arguments.len() == 1 && matches!(types[ty], Type::Struct(_) | Type::Array(_, Some(_))) {
            self.complete(ty, span)?;
        } else if types.components(ty).is_none() {
            let text = format!("{} has no constructor: only scalars, vectors and matrices do", self.show(ty));
            return self
                .report(Rule::HlslInitializer, span, text)
                .help("declare a variable with `= { ... }`, or cast a scalar")
                .fail();
        }
        match arguments[..] {
            [only] if self.program.types.shape_conversion(self.type_of(only), ty) == Some(Conversion::Components) => {
                Ok(self.convert_numeric(only, ty))
            }
            _ => self.construct(self.program.types.plain(ty), arguments, span),
        }
    }

    /// A new variable that no name finds, declared before the current statement.
    pub(in crate::check) fn nameless_local(&mut self, ty: TypeId, span: Span) -> ExprId {
        let local = self.program.locals.add(Local {
            name: "".into(),
            span,
            ty,
            modifiers: Modifiers::empty(),
            usage: Usage::default(),
        });
        self.emit(StmtKind::Local(local, None), span);
        self.add(ExprKind::Local(local), ty, span)
    }

    /// The initial value of a variable of type `ty`. Its own type has the length, if `ty` is an array without one.
    pub(in crate::check) fn initializer(&mut self, written: &ast::Expr<'a>, ty: TypeId) -> Checked<ExprId> {
        if let ast::ExprKind::List(_) = written.kind {
            let items = self.list_items(written)?;
            return self.construct(ty, items, written.span);
        }
        let value = self.expr(written)?;
        if let ast::ExprKind::Parenthesized(ast::Expr { kind: ast::ExprKind::Comma(..), .. }) = written.kind
            && self.program.types.components(ty) > Some(1)
            && self.program.types.components(self.type_of(value)) == Some(1)
        {
            let help = format!("a constructor has the type before it: `{}(...)`", self.program.types.display(ty));
            self.report(Rule::WarnCommaInInit, written.span, "only the last of these values is used").help(help);
        }
        self.convert(value, ty)
    }

    /// The items of a list and of the lists in it.
    pub(in crate::check) fn list_items(&mut self, list: &ast::Expr<'a>) -> Checked<Exprs> {
        let (mut items, mut outcome) = (Exprs::new(), Ok(()));
        let mut open = vec![std::slice::from_ref(&list).iter()];
        while let Some(innermost) = open.last_mut() {
            match innermost.next() {
                None => drop(open.pop()),
                Some(ast::Expr { kind: ast::ExprKind::List(inner), .. }) => open.push(inner.iter()),
                Some(_) if self.has_given_up() => return Err(Reported),
                Some(item) => outcome = self.expr(item).map(|item| items.push(item)).and(outcome),
            }
        }
        outcome.map(|()| items)
    }

    fn construct(&mut self, ty: TypeId, mut items: Exprs, span: Span) -> Checked<ExprId> {
        if !self.program.types.contains(ty, &|ty| matches!(ty, Type::Object(_))) {
            items.iter_mut().for_each(|item| *item = self.contents(*item));
        }
        let given =
            items.iter().fold(0u64, |sum, &item| sum.saturating_add(self.program.types.leaf_count(self.type_of(item))));
        let ty = self.sized_for(ty, given, span)?;
        let leaves = self.leaves(ty, span)?;
        let mut reader = leaves.reader();
        for item in &mut items {
            let count = self.program.types.components(self.type_of(*item)).map(u64::from);
            match (reader.peek(), count) {
                (Some((leaf, run)), Some(count))
                    if count <= run
                        && let Some(scalar) = self.program.types.scalar_of(leaf) =>
                {
                    *item = self.convert_components(*item, scalar);
                    reader.skip(count);
                }
                (Some((leaf, _)), None) if self.is_heap_entry(self.type_of(*item)) => {
                    *item = self.convert(*item, leaf)?;
                    reader.skip(1);
                }
                _ => {
                    *item = self.settled(*item);
                    let (source, span) = (self.leaves(self.type_of(*item), span)?, self.span_of(*item));
                    if let Err((have, want)) = reader.take(&self.program.types, &source) {
                        return self.cannot_convert(have, want, span);
                    }
                }
            }
        }
        Ok(match items[..] {
            [only]
                if self.program.types.same(self.type_of(only), ty) && self.program.types.components(ty).is_some() =>
            {
                only
            }
            _ => {
                let items = self.list(&items);
                self.add(ExprKind::Construct(items), ty, span)
            }
        })
    }

    fn leaves(&mut self, ty: TypeId, span: Span) -> Checked<Leaves> {
        match Leaves::of(&self.program.types, ty) {
            Some(leaves) => Ok(leaves),
            None => self.exceeded(span, format!("{} has too many members to initialise one by one", self.show(ty))),
        }
    }

    /// The type that has `given` leaves: `ty` itself, or `ty` with a length.
    fn sized_for(&mut self, ty: TypeId, given: u64, span: Span) -> Checked<TypeId> {
        if let Type::Array(element, None) = self.program[ty] {
            let each = self.program.types.leaf_count(element);
            return match given.checked_div(each).and_then(|length| u32::try_from(length).ok()) {
                Some(length @ 1..) if given.is_multiple_of(each) => {
                    Ok(self.program.types.intern(Type::Array(element, Some(length))))
                }
                _ => self.error(
                    Rule::HlslInitializer,
                    span,
                    format!("each {} takes {}, found {given} in all", self.show(element), counted(each, "value")),
                ),
            };
        }
        let wanted = self.program.types.leaf_count(ty);
        if given == wanted {
            return Ok(ty);
        }
        let help = (given <= 1 && wanted > 1)
            .then(|| format!("a cast fills it with one value: `({})0`", self.program.types.display(ty)));
        self.report(
            Rule::HlslInitializer,
            span,
            format!("{} takes {}, found {given}", self.show(ty), counted(wanted, "value")),
        )
        .help = help;
        Err(Reported)
    }
}

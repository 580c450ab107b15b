//! What follows a dot.

use crate::builtins::Method;
use crate::check::prelude::*;

impl<'a> Checker<'a> {
    pub(in crate::check) fn member(&mut self, base: ExprId, member: &ast::Path<'a>, span: Span) -> Checked<ExprId> {
        let base = self.contents(base);
        let (ty, name) = (self.type_of(base), member.last.name);
        match self.program[ty] {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..) => self.swizzle(base, name, span),
            Type::Struct(id) => match self.find_member(id, member)? {
                Entity::Field(owner, position) => self.field(base, owner, position, span),
                entity => {
                    let entity = self.apply_arguments(entity, &member.last)?;
                    let value = self.entity_value(entity, name)?;
                    Ok(self.after(base, value))
                }
            },
            Type::Array(_, Some(length))
                if self.text(name.symbol) == "Length" && !self.since(LanguageVersion::V2017) =>
            {
                Ok(self.add(ExprKind::Constant(Constant::Int(length.into())), Types::UINT, span))
            }
            Type::Object(object) if Method::find(object.kind, self.text(name.symbol)).is_some() => self.error(
                Rule::HlslCall,
                name.span,
                format!("`{}` is a method: call it with `(...)`", self.text(name.symbol)),
            ),
            _ => self.no_member(ty, name, None),
        }
    }

    /// `value`, after an object that it does not need has been evaluated.
    pub(in crate::check) fn after(&mut self, object: ExprId, value: ExprId) -> ExprId {
        match self.program[object].kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::This => value,
            _ => self.add(ExprKind::Comma(object, value), self.type_of(value), self.span_of(value)),
        }
    }

    /// What `object.member` or `object.Base::member` names in a struct.
    pub(in crate::check) fn find_member(&mut self, id: StructId, member: &ast::Path<'a>) -> Checked<Entity> {
        let (ty, own, name) = (self.records[id.index()].ty, self.records[id.index()].scope, member.last.name);
        self.complete(ty, name.span)?;
        let scope = match member.is_qualified() {
            true => match self.attempt(|this| this.in_scope(own, |this| this.qualifier(member))) {
                Ok(scope) => scope,
                Err(_) => self.qualifier(member)?,
            },
            false => None,
        };
        let scope = scope.unwrap_or(own);
        if scope != own && !self.scopes.imported(own).contains(&scope) {
            return self.error(
                Rule::HlslMember,
                member.span(),
                format!("this does not name a base of {}", self.show(ty)),
            );
        }
        match self.scopes.member(scope, Space::Values, name.symbol) {
            Some(Entity::Failed) => Err(Reported),
            Some(entity) => Ok(entity),
            None => self.no_member(ty, name, Some(scope)),
        }
    }

    #[cold]
    pub(in crate::check) fn no_member<T>(&mut self, ty: TypeId, name: ast::Name, scope: Option<ScopeId>) -> Checked<T> {
        let text = self.text(name.symbol);
        if self.is_heap_entry(ty) {
            return self.untyped_heap_entry(name.span);
        }
        let nearest = match (self.program.types.as_struct(ty), scope) {
            (Some(builtin), _) if builtin.is_builtin => {
                crate::check::names::nearest(text, builtin.fields.iter().map(|field| &*field.name))
            }
            (_, Some(scope)) if self.trial.is_none() => self.nearest_visible(Some(scope), Space::Values, text),
            _ => None,
        };
        self.report(Rule::HlslMember, name.span, format!("{} has no member `{text}`", self.show(ty)))
            .suggest(nearest)
            .fail()
    }

    pub(in crate::check) fn untyped_heap_entry<T>(&mut self, span: Span) -> Checked<T> {
        let help = "assign it to a variable of a resource or sampler type first";
        self.report(Rule::HlslType, span, "an entry of a descriptor heap has no type of its own").help(help).fail()
    }

    pub(super) fn field(&mut self, object: ExprId, owner: StructId, position: u32, span: Span) -> Checked<ExprId> {
        let object = match self.records[owner.index()].holder {
            Some((holder, position)) => self.field(object, holder, position, span)?,
            None => self.upcast(object, self.records[owner.index()].ty),
        };
        let ty = self.program.types[owner].fields[position as usize].ty;
        Ok(self.add(ExprKind::Field(object, position), ty, span))
    }
}

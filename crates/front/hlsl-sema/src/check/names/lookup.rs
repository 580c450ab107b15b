//! Declaring names, and finding what a path names.

use super::Scopes;
use crate::check::prelude::*;

impl<'a> Checker<'a> {
    /// Declares a name in the current scope, unless it is taken there.
    pub(in crate::check) fn declare(&mut self, space: Space, name: ast::Name, entity: Entity) {
        if name.symbol == Symbol::EMPTY {
            return;
        }
        let scope = self.scopes.home(self.context.scope);
        match self.scopes.declaration(scope, space, name.symbol) {
            Some((earlier, _)) if earlier == entity => return,
            Some((earlier, span)) if earlier != Entity::Failed && entity != Entity::Failed => {
                if !self.is_loop_variable(entity) {
                    return self.report_redefinition(name, span);
                }
                let text = format!(
                    "`{}` is declared again: a loop's variable outlives it before HLSL 2021",
                    self.text(name.symbol)
                );
                self.report(Rule::WarnForRedefinition, name.span, text).label(span, "first declared here");
            }
            _ => {}
        }
        self.scopes.set(scope, space, name, entity);
    }

    fn is_loop_variable(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Local(local) if self.loop_variables.binary_search(&local).is_ok())
    }

    pub(in crate::check) fn report_redefinition(&mut self, name: ast::Name, earlier: Span) {
        let text = format!("`{}` is already defined in this scope", self.text(name.symbol));
        self.report(Rule::HlslRedefinition, name.span, text).label(earlier, "first defined here");
    }

    /// What `symbol` is in the scope that qualifies it, or else here.
    #[inline]
    pub(in crate::check) fn find(
        &mut self,
        qualifier: Option<ScopeId>,
        space: Space,
        symbol: Symbol,
    ) -> Option<Entity> {
        if self.context.instantiation.is_some() {
            self.note_dependence(qualifier.unwrap_or(self.context.scope), space, symbol);
        }
        let declared = match qualifier {
            Some(scope) => self.scopes.member(scope, space, symbol),
            None => self.scopes.visible(self.context.scope, space, symbol),
        };
        declared.or_else(|| {
            self.predefined(space, symbol).filter(|_| qualifier.is_none_or(|scope| scope == Scopes::GLOBAL))
        })
    }

    fn note_dependence(&mut self, start: ScopeId, space: Space, symbol: Symbol) {
        let holder = self.scopes.outwards(start).find(|&scope| self.scopes.member(scope, space, symbol).is_some());
        self.named_dependent |= holder.is_some_and(|scope| self.scopes[scope].kind != ScopeKind::Namespace);
    }

    /// What [`Self::find`] finds, which must exist.
    #[inline]
    pub(in crate::check) fn resolve_name(
        &mut self,
        qualifier: Option<ScopeId>,
        space: Space,
        name: ast::Name,
    ) -> Checked<Entity> {
        match self.find(qualifier, space, name.symbol) {
            Some(Entity::Failed) => Err(Reported),
            Some(entity) => Ok(entity),
            None => self.unknown_name(qualifier, space, name),
        }
    }

    /// What a path names, with its template arguments applied.
    pub(in crate::check) fn resolve_path(&mut self, path: &ast::Path<'a>, space: Space) -> Checked<Entity> {
        let qualifier = self.qualifier(path)?;
        self.resolve_segment(qualifier, space, &path.last)
    }

    fn resolve_segment(
        &mut self,
        qualifier: Option<ScopeId>,
        space: Space,
        segment: &ast::Segment<'a>,
    ) -> Checked<Entity> {
        let entity = self.resolve_name(qualifier, space, segment.name)?;
        self.apply_arguments(entity, segment)
    }

    /// The scope that the part of a path before its last `::` names.
    #[inline]
    pub(in crate::check) fn qualifier(&mut self, path: &ast::Path<'a>) -> Checked<Option<ScopeId>> {
        let start = path.global.then_some(Scopes::GLOBAL);
        path.qualifiers.iter().try_fold(start, |outer, segment| self.scope_of(outer, segment).map(Some))
    }

    fn scope_of(&mut self, outer: Option<ScopeId>, segment: &ast::Segment<'a>) -> Checked<ScopeId> {
        let name = segment.name;
        match self.resolve_segment(outer, Space::Types, segment)? {
            Entity::Namespace(scope) => return Ok(scope),
            Entity::Type { ty, .. } => match self.program[ty] {
                Type::Struct(id) => {
                    self.instantiate_members(id, name.span)?;
                    return Ok(self.records[id.index()].scope);
                }
                Type::Enum(id) => return Ok(self.scopes.of_enums[id.index()]),
                _ => {}
            },
            _ => {}
        }
        let text = format!("`{}` is not a namespace, struct or enum, so `::` cannot follow it", self.text(name.symbol));
        self.error(Rule::HlslUnknownName, name.span, text)
    }

    /// The struct that the current declaration is a member of.
    pub(in crate::check) fn owner(&self) -> Option<StructId> {
        if let ScopeKind::Struct(id) = self.scopes[self.scopes.home(self.context.scope)].kind { Some(id) } else { None }
    }

    pub(in crate::check) fn namespace(&mut self, namespace: &ast::Namespace<'a>) {
        let (parent, name) = (self.context.scope, namespace.name);
        let scope = match self.scopes.own(parent, Space::Types, name.symbol) {
            Some(Entity::Namespace(scope)) => scope,
            _ => {
                let part = PathPart::Namespace(self.name(name.symbol));
                let scope = self.scopes.open_named(parent, part);
                self.declare(Space::Types, name, Entity::Namespace(scope));
                scope
            }
        };
        self.in_scope(scope, |this| this.declarations(namespace.members));
    }

    pub(in crate::check) fn resolve_namespace(&mut self, path: &ast::Path<'a>) -> Checked<ScopeId> {
        match self.resolve_path(path, Space::Types)? {
            Entity::Namespace(scope) => Ok(scope),
            _ => self.error(
                Rule::HlslUnknownName,
                path.span(),
                format!("`{}` is not a namespace", self.text(path.last.name.symbol)),
            ),
        }
    }

    /// `using a::b;`.
    pub(in crate::check) fn using_declaration(&mut self, path: &ast::Path<'a>) -> Checked<()> {
        let (qualifier, name) = (self.qualifier(path)?, path.last.name);
        let found = [Space::Types, Space::Values].map(|space| (space, self.find(qualifier, space, name.symbol)));
        if found.iter().all(|(_, entity)| entity.is_none()) {
            return self.unknown_name(qualifier, Space::Values, name);
        }
        for (space, entity) in found {
            match entity {
                Some(Entity::Functions(source)) => {
                    let target = self.overloads_of(self.context.scope, name)?;
                    for callable in self.scopes.overloads[source].callables.clone() {
                        if !self.scopes.overloads[target].callables.contains(&callable) {
                            self.scopes.overloads[target].callables.push(callable);
                        }
                    }
                }
                Some(entity) => self.declare(space, name, entity),
                None => {}
            }
        }
        Ok(())
    }

    /// The functions that `scope` declares as `name`, which may be none yet.
    pub(in crate::check) fn overloads_of(&mut self, scope: ScopeId, name: ast::Name) -> Checked<Id<super::Overloads>> {
        match self.scopes.declaration(scope, Space::Values, name.symbol) {
            Some((Entity::Functions(set), _)) => Ok(set),
            Some((Entity::Failed, _)) => Err(Reported),
            Some((_, earlier)) => {
                self.report_redefinition(name, earlier);
                Err(Reported)
            }
            None => {
                let set = self.scopes.overloads.add(super::Overloads::default());
                self.scopes.set(scope, Space::Values, name, Entity::Functions(set));
                Ok(set)
            }
        }
    }
}

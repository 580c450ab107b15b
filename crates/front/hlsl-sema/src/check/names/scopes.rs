//! The tree of scopes. All of them last to the end, since templates and methods are checked in them later.

use std::ops::Index;

use super::Overloads;
use crate::check::prelude::*;

pub(in crate::check) type ScopeId = Id<Scope>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum ScopeKind {
    Namespace,
    Struct(StructId),
    /// The parameters of a template. What the template declares belongs to the scope outside.
    Parameters,
    /// A block, or the enumerators of an enum.
    Block,
}

#[derive(Debug)]
pub(in crate::check) struct Scope {
    pub(in crate::check) parent: Option<ScopeId>,
    pub(in crate::check) kind: ScopeKind,
    /// The namespaces of its `using` directives, or the bases of a struct.
    pub(in crate::check) imports: Vec<ScopeId>,
    /// The base that a template's arguments decide. Its members are found only through an object or a qualifier.
    dependent_base: Option<ScopeId>,
    path: Option<Path>,
    /// Around a template, the position of its own declaration, which is the last that its text can see.
    horizon: u32,
    /// A bit for each name that it may declare, which spares most scopes a search.
    filter: u64,
}

impl Scope {
    fn new(parent: Option<ScopeId>, kind: ScopeKind) -> Self {
        Self { parent, kind, imports: Vec::new(), dependent_base: None, path: None, horizon: u32::MAX, filter: 0 }
    }
}

#[derive(Debug)]
struct Declaration {
    scope: ScopeId,
    space: Space,
    entity: Entity,
    name: ast::Name,
}

#[derive(Debug)]
pub(in crate::check) struct Scopes {
    scopes: Arena<Scope>,
    declarations: Arena<Declaration>,
    /// Each symbol's last declaration, which is nearly always the one that is meant.
    latest: Vec<Option<Id<Declaration>>>,
    earlier: HashMap<(ScopeId, Symbol, Space), Id<Declaration>>,
    pub(in crate::check) overloads: Arena<Overloads>,
    /// The scope of each enum.
    pub(in crate::check) of_enums: Vec<ScopeId>,
    /// The built-in structs that have been named.
    pub(super) builtin_structs: Vec<TypeId>,
}

const fn filter_bit(symbol: Symbol) -> u64 {
    1 << (symbol.index() % 64)
}

impl Scopes {
    pub(in crate::check) const GLOBAL: ScopeId = Id::new(0);

    /// The global scope, with room for what so many tokens usually declare.
    pub(in crate::check) fn new(symbols: usize, tokens: usize) -> Self {
        let mut scopes = Arena::with_capacity(tokens / 20);
        scopes.add(Scope { path: Some(Path::default()), ..Scope::new(None, ScopeKind::Namespace) });
        Self {
            scopes,
            declarations: Arena::with_capacity(tokens / 8),
            latest: vec![None; symbols],
            earlier: HashMap::with_capacity_and_hasher(tokens / 24, Default::default()),
            overloads: Arena::with_capacity(tokens / 40),
            of_enums: Vec::new(),
            builtin_structs: Vec::new(),
        }
    }

    pub(in crate::check) fn open(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.scopes.add(Scope::new(Some(parent), kind))
    }

    /// Opens a scope from which the names that namespaces get later hide no others, as in a template's text.
    pub(in crate::check) fn open_as_of_now(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes
            .add(Scope { horizon: self.declarations.len() as u32, ..Scope::new(Some(parent), ScopeKind::Parameters) })
    }

    /// Opens the scope of a namespace or struct.
    pub(in crate::check) fn open_named(&mut self, parent: ScopeId, part: PathPart) -> ScopeId {
        let kind = if let PathPart::Struct(id) = part { ScopeKind::Struct(id) } else { ScopeKind::Namespace };
        let scope = self.open(parent, kind);
        self.scopes[scope].path = Some(self.path(parent).iter().cloned().chain([part]).collect());
        scope
    }

    /// Puts the scope of a template's instance inside that of its parameters, once it is known which those are.
    pub(in crate::check) fn reparent(&mut self, scope: ScopeId, parent: ScopeId) {
        self.scopes[scope].parent = Some(parent);
    }

    pub(in crate::check) fn import(&mut self, scope: ScopeId, imported: ScopeId) {
        if !self[scope].imports.contains(&imported) {
            self.scopes[scope].imports.push(imported);
        }
    }

    pub(in crate::check) fn import_dependent_base(&mut self, scope: ScopeId, base: ScopeId) {
        self.import(scope, base);
        self.scopes[scope].dependent_base = Some(base);
    }

    /// The scope and those around it, innermost first.
    pub(in crate::check) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The scope that a declaration in `scope` belongs to.
    pub(in crate::check) fn home(&self, scope: ScopeId) -> ScopeId {
        self.outwards(scope).find(|&scope| self[scope].kind != ScopeKind::Parameters).unwrap_or(Self::GLOBAL)
    }

    pub(in crate::check) fn path(&self, scope: ScopeId) -> Path {
        self.outwards(scope).find_map(|scope| self[scope].path.clone()).unwrap_or_default()
    }

    pub(in crate::check) fn set(&mut self, scope: ScopeId, space: Space, name: ast::Name, entity: Entity) {
        self.scopes[scope].filter |= filter_bit(name.symbol);
        let id = self.declarations.add(Declaration { scope, space, entity, name });
        if let Some(last) = self.latest[name.symbol.index()].replace(id) {
            let Declaration { scope, space, .. } = self.declarations[last];
            self.earlier.insert((scope, name.symbol, space), last);
        }
    }

    /// What the scope itself declares as `symbol`, and where.
    #[inline]
    pub(in crate::check) fn declaration(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<(Entity, Span)> {
        let found = &self.declarations[self.declaration_id(scope, space, symbol)?];
        Some((found.entity, found.name.span))
    }

    #[inline]
    fn declaration_id(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Id<Declaration>> {
        if self[scope].filter & filter_bit(symbol) == 0 {
            return None;
        }
        let id = self.latest[symbol.index()]?;
        let latest = &self.declarations[id];
        if (latest.scope, latest.space) == (scope, space) { Some(id) } else { self.earlier_id(scope, space, symbol) }
    }

    #[inline(never)]
    fn earlier_id(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Id<Declaration>> {
        self.earlier.get(&(scope, symbol, space)).copied()
    }

    #[inline]
    pub(in crate::check) fn own(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Entity> {
        self.declaration(scope, space, symbol).map(|(entity, _)| entity)
    }

    /// What the scope imports, at any distance, nearest first.
    pub(in crate::check) fn imported(&self, scope: ScopeId) -> SmallVec<[ScopeId; 4]> {
        let mut found = SmallVec::from_slice(&self[scope].imports);
        let mut next = 0;
        while let Some(&import) = found.get(next) {
            for &further in &self[import].imports {
                if !found.contains(&further) {
                    found.push(further);
                }
            }
            next += 1;
        }
        found
    }

    /// What `scope::symbol` is.
    #[inline]
    pub(in crate::check) fn member(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Entity> {
        self.own(scope, space, symbol).or_else(|| self.imported_member(scope, space, symbol))
    }

    fn imported_member(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Entity> {
        self.imported(scope).into_iter().find_map(|import| self.own(import, space, symbol))
    }

    /// What `symbol` is when written in `scope`.
    pub(in crate::check) fn visible(&self, mut scope: ScopeId, space: Space, symbol: Symbol) -> Option<Entity> {
        self.latest[symbol.index()]?;
        let (mut horizon, mut later) = (u32::MAX, None);
        loop {
            let current = &self[scope];
            horizon = horizon.min(current.horizon);
            if let Some(id) = self.declaration_id(scope, space, symbol) {
                let entity = self.declarations[id].entity;
                // A call chooses among functions by their own ages.
                if id.index() <= horizon as usize
                    || current.kind != ScopeKind::Namespace
                    || matches!(entity, Entity::Functions(_))
                {
                    return Some(entity);
                }
                later = later.or(Some(entity));
            }
            if !current.imports.is_empty()
                && let Some(entity) = self.visible_import(scope, space, symbol)
            {
                return Some(entity);
            }
            let Some(parent) = current.parent else { return later };
            scope = parent;
        }
    }

    #[inline(never)]
    fn visible_import(&self, scope: ScopeId, space: Space, symbol: Symbol) -> Option<Entity> {
        let Some(base) = self[scope].dependent_base else { return self.imported_member(scope, space, symbol) };
        self[scope].imports.iter().filter(|&&other| other != base).find_map(|&other| self.member(other, space, symbol))
    }

    /// Every declared name of a space with its scope.
    pub(super) fn all(&self, space: Space) -> impl Iterator<Item = (ScopeId, Symbol)> {
        self.declarations.as_slice().iter().filter(move |it| it.space == space).map(|it| (it.scope, it.name.symbol))
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id]
    }
}

//! Which names are types, templates and namespaces, scope by scope.

use dxil_base::{Arena, Id};
use foldhash::{HashMap, HashSet};

use super::effects::is_effect_type;
use crate::{BuiltinName, BuiltinNames, Names, NumericType, Symbol};

pub(super) type ScopeId = Id<Scope>;

/// What a name stands for. A type has a scope if its members are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entity {
    /// A variable, a function, or nothing that is known.
    Value,
    /// A template of functions or variables.
    ValueTemplate,
    Numeric(NumericType),
    Type(Option<ScopeId>),
    TypeTemplate(Option<ScopeId>),
    Namespace(ScopeId),
    /// A type of the effects framework, whose variables are dropped.
    Effect,
}

impl Entity {
    pub(super) fn is_type(self) -> bool {
        matches!(self, Self::Numeric(_) | Self::Type(_) | Self::TypeTemplate(_))
    }

    pub(super) fn is_template(self) -> bool {
        matches!(self, Self::ValueTemplate | Self::TypeTemplate(_))
    }

    pub(super) fn scope(self) -> Option<ScopeId> {
        match self {
            Self::Type(scope) | Self::TypeTemplate(scope) => scope,
            Self::Namespace(scope) => Some(scope),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Block,
    Namespace,
    Record,
    TemplateParameters,
}

pub(super) struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// Scopes whose names are seen here too: bases, specialisations, and namespaces that are used.
    opened: Vec<ScopeId>,
}

/// What is known of a name in all scopes, so that most are never looked up.
#[derive(Clone, Copy, Default)]
struct Facts {
    is_declared: bool,
    /// Whether a scope other than the global one declares it.
    is_scoped: bool,
    is_member_template: bool,
    /// What it means wherever it stands, if that is known: nothing declares it, or only the global namespace.
    everywhere: Option<Entity>,
}

pub(super) struct Scopes {
    all: Arena<Scope>,
    pub(super) current: ScopeId,
    entities: HashMap<(ScopeId, Symbol), Entity>,
    facts: Vec<Facts>,
    builtin_names: BuiltinNames,
    /// The namespaces that are used without having been declared, such as `dx`.
    builtin_namespaces: Vec<Symbol>,
}

impl Scopes {
    pub(super) const GLOBAL: ScopeId = Id::new(0);

    pub(super) fn new(builtin_names: BuiltinNames, names: &Names) -> Self {
        let all = [Scope { kind: ScopeKind::Namespace, parent: None, opened: Vec::new() }].into_iter().collect();
        let (facts, (entities, builtin_namespaces)) = (vec![Facts::default(); names.count()], Default::default());
        Self { all, current: Self::GLOBAL, entities, facts, builtin_names, builtin_namespaces }
    }

    /// A new scope within the current one.
    pub(super) fn add(&mut self, kind: ScopeKind) -> ScopeId {
        self.all.add(Scope { kind, parent: Some(self.current), opened: Vec::new() })
    }

    /// Makes the names of `opened` visible in `scope`.
    pub(super) fn open(&mut self, scope: ScopeId, opened: ScopeId) {
        self.all[scope].opened.push(opened);
    }

    /// Enters a scope that sees what a member of `owner` sees.
    pub(super) fn enter_member_of(&mut self, owner: Option<ScopeId>) {
        let opened = self.outwards(owner).take_while(|&scope| scope != Self::GLOBAL).collect();
        self.current = self.all.add(Scope { kind: ScopeKind::Block, parent: Some(self.current), opened });
    }

    pub(super) fn open_builtin_namespace(&mut self, name: Symbol) {
        if !self.builtin_namespaces.contains(&name) {
            self.builtin_namespaces.push(name);
            self.facts.iter_mut().filter(|facts| !facts.is_declared).for_each(|facts| facts.everywhere = None);
        }
    }

    /// Whether what is declared now is a template.
    pub(super) fn is_in_template(&self) -> bool {
        self.all[self.current].kind == ScopeKind::TemplateParameters
    }

    /// The kind of the scope that gets what is declared now.
    pub(super) fn kind(&self) -> ScopeKind {
        self.all[self.declaring()].kind
    }

    fn declaring(&self) -> ScopeId {
        let mut scopes = self.outwards(Some(self.current));
        scopes.find(|&scope| self.all[scope].kind != ScopeKind::TemplateParameters).unwrap_or(Self::GLOBAL)
    }

    fn outwards(&self, from: Option<ScopeId>) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(from, |&scope| self.all[scope].parent)
    }

    #[inline]
    fn facts(&mut self, name: Symbol) -> &mut Facts {
        if name.index() >= self.facts.len() {
            self.facts.resize(name.index() + 1, Facts::default());
        }
        &mut self.facts[name.index()]
    }

    pub(super) fn declare(&mut self, name: Symbol, entity: Entity) {
        self.declare_in(self.declaring(), name, entity);
    }

    pub(super) fn declare_in(&mut self, scope: ScopeId, name: Symbol, entity: Entity) {
        let facts = self.facts(name);
        (facts.is_declared, facts.is_scoped) = (true, facts.is_scoped || scope != Self::GLOBAL);
        facts.everywhere = (!facts.is_scoped).then_some(entity);
        self.entities.insert((scope, name), entity);
    }

    /// Declares a variable or function, which matters only if it is a template or hides another kind of name.
    pub(super) fn declare_value(&mut self, name: Symbol, names: &Names) {
        if self.is_in_template() {
            self.facts(name).is_member_template |= self.kind() == ScopeKind::Record;
            self.declare(name, Entity::ValueTemplate);
        } else if !matches!(self.find(name, names), Entity::Value | Entity::ValueTemplate) || self.hides_template(name)
        {
            self.declare(name, Entity::Value);
        }
    }

    /// An overload does not hide a template of its own scope.
    fn hides_template(&mut self, name: Symbol) -> bool {
        self.facts(name).is_declared && self.declared_here(name).is_none()
    }

    pub(super) fn declared_here(&self, name: Symbol) -> Option<Entity> {
        self.entities.get(&(self.declaring(), name)).copied()
    }

    pub(super) fn is_template_parameter(&self, name: Symbol) -> bool {
        let declaring = self.outwards(Some(self.current)).find(|&scope| self.entities.contains_key(&(scope, name)));
        declaring.is_some_and(|scope| self.all[scope].kind == ScopeKind::TemplateParameters)
    }

    /// Whether this is the inside of `record`, of a specialisation of it, or of one of their members.
    pub(super) fn is_within(&self, record: ScopeId) -> bool {
        let is_it = |scope: ScopeId| scope == record || self.all[record].opened.contains(&scope);
        let is_member_of_it = |scope: &Scope| scope.kind == ScopeKind::Block && scope.opened.iter().copied().any(is_it);
        self.outwards(Some(self.current)).any(|scope| is_it(scope) || is_member_of_it(&self.all[scope]))
    }

    pub(super) fn is_member_template(&mut self, name: Symbol) -> bool {
        self.facts(name).is_member_template
    }

    /// What `name` means without a qualifier.
    #[inline(always)]
    pub(super) fn find(&mut self, name: Symbol, names: &Names) -> Entity {
        let known = self.facts.get(name.index()).and_then(|facts| facts.everywhere);
        known.unwrap_or_else(|| self.find_where(name, names, |_| true))
    }

    /// What `name` means before `::` or after `struct`, where variables and functions do not count.
    pub(super) fn find_container(&mut self, name: Symbol, names: &Names) -> Entity {
        self.find_where(name, names, |entity| !matches!(entity, Entity::Value | Entity::ValueTemplate))
    }

    #[inline(never)]
    fn find_where(&mut self, name: Symbol, names: &Names, counts: fn(&Entity) -> bool) -> Entity {
        if !self.facts(name).is_declared {
            let builtin = self.find_builtin(name, names);
            return *self.facts(name).everywhere.insert(builtin);
        }
        let declared = self.outwards(Some(self.current)).find_map(|scope| self.find_in(scope, name).filter(counts));
        declared.unwrap_or_else(|| self.find_builtin(name, names))
    }

    /// What `qualifier::name` means, where the qualifier is `owner`. The empty qualifier is the global namespace.
    pub(super) fn find_member(&mut self, owner: Entity, qualifier: Symbol, name: Symbol, names: &Names) -> Entity {
        owner.scope().and_then(|scope| self.find_in(scope, name)).unwrap_or_else(|| match qualifier {
            Symbol::EMPTY => self.find_builtin(name, names),
            _ => self.builtin(&[&names[qualifier], "::", &names[name]].concat()).unwrap_or(Entity::Value),
        })
    }

    fn find_in(&self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        let own = |scope| self.entities.get(&(scope, name)).copied();
        let found = own(scope);
        if found.is_some() || self.all[scope].opened.is_empty() {
            return found;
        }
        let (mut waiting, mut seen) = (vec![scope], HashSet::default());
        while let Some(scope) = waiting.pop() {
            if let Some(entity) = own(scope) {
                return Some(entity);
            }
            waiting.extend(self.all[scope].opened.iter().rev().filter(|&&opened| seen.insert(opened)));
        }
        None
    }

    fn find_builtin(&self, name: Symbol, names: &Names) -> Entity {
        let text = &names[name];
        let qualified = |&namespace: &Symbol| self.builtin(&[&names[namespace], "::", text].concat());
        let entity = (NumericType::from_text(text).map(Entity::Numeric))
            .or_else(|| is_effect_type(text).then_some(Entity::Effect))
            .or_else(|| self.builtin(text))
            .or_else(|| self.builtin_namespaces.iter().find_map(qualified));
        entity.unwrap_or(Entity::Value)
    }

    fn builtin(&self, text: &str) -> Option<Entity> {
        (self.builtin_names)(text).map(|name| match name {
            BuiltinName::Type => Entity::Type(None),
            BuiltinName::Template => Entity::TypeTemplate(None),
        })
    }
}

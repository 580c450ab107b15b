//! The checker: one pass over the syntax tree, which builds the typed tree as it goes.
//!
//! What fails gives [`Reported`]. A name whose declaration failed is remembered as such, so that its uses fail in silence.

mod calls;
mod declarations;
mod expressions;
mod names;
mod report;
mod statements;
mod templates;
mod types;

use hlsl_syntax::Language;
use hlsl_syntax::Names;

pub use names::builtin_name;
use prelude::*;

/// What every part of the checker uses.
mod prelude {
    pub(super) use dxil_base::{Arena, Id, List, Messages, Span};
    pub(super) use dxil_spec::{Rule, Version};
    pub(super) use hlsl_syntax::{LanguageVersion, Symbol, ast};
    pub(super) use smallvec::SmallVec;

    pub(super) use super::names::{Callable, Entity, ScopeId, ScopeKind, Space};
    pub(super) use super::report::{Checked, Fail, Reported, counted};
    pub(super) use super::{Checker, Context};
    pub(super) use crate::tree::*;
    pub(super) use crate::types::*;
    pub(super) use crate::{Name, limits};

    pub(super) type HashMap<K, V> = hashbrown::HashMap<K, V, foldhash::fast::FixedState>;
}

/// Checks a whole source. The program is fit to lower only if no error was reported.
pub fn check(unit: &ast::Unit<'_>, names: &Names, language: &Language, messages: &mut Messages) -> Program {
    let mut checker = Checker::new(unit.token_count.min(limits::TOKENS_WITH_ROOM), names, language, messages);
    checker.predeclare_namespaces();
    checker.declarations(unit.declarations);
    checker.check_queued_bodies();
    checker.sketch_templates();
    checker.program
}

struct Checker<'a> {
    program: Program,
    names: &'a Names,
    language: &'a Language,
    messages: &'a mut Messages,
    /// The shared text of each symbol that has been needed.
    spellings: Vec<Option<Name>>,
    scopes: names::Scopes,
    templates: templates::Templates<'a>,
    records: Vec<declarations::RecordState>,
    functions: Vec<declarations::FunctionState<'a>>,
    defaults: Vec<declarations::DefaultValue<'a>>,
    /// The values of each enum, for `switch`.
    enumerators: Vec<Vec<(Symbol, i64)>>,
    /// The value of each variable that is a known scalar.
    known: HashMap<expressions::Variable, Constant>,
    /// The locals that a `for` declares before HLSL 2021.
    loop_variables: Vec<LocalId>,
    /// Methods whose bodies wait for the end of the outermost struct.
    waiting_methods: Vec<FunctionId>,
    /// The statements of the blocks that are open.
    open_statements: Vec<StmtId>,
    context: Context,
    depth: u32,
    /// Where messages go while a template is only being tried.
    trial: Option<Messages>,
    /// The last use of a real variable whose value was folded, which no integer constant may have.
    folded_real: Option<Span>,
    /// Whether a name has been found among a template's parameters or members since this was cleared.
    named_dependent: bool,
    /// The real literals that are no whole numbers, in order.
    fractions: Vec<ExprId>,
}

/// Where the checker is.
#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    function: Option<FunctionId>,
    /// Locals before this one belong to other functions.
    first_local: usize,
    buffer: Option<BufferId>,
    in_record: bool,
    in_loop: bool,
    in_switch: bool,
    /// Whether a constant condition keeps control from here.
    is_dead: bool,
    /// Whether this is within `sizeof` or `__decltype`, where a call needs no body.
    is_unevaluated: bool,
    /// The type of the selector, where labels may stand.
    labels: Option<TypeId>,
    /// The last variable in scope with an initial value, since the `switch` began.
    initialized: Option<LocalId>,
    instantiation: Option<Id<templates::Instantiation>>,
}

impl Context {
    fn new(scope: ScopeId, instantiation: Option<Id<templates::Instantiation>>) -> Self {
        Self {
            scope,
            instantiation,
            function: None,
            first_local: 0,
            buffer: None,
            in_record: false,
            in_loop: false,
            in_switch: false,
            is_dead: false,
            is_unevaluated: false,
            labels: None,
            initialized: None,
        }
    }
}

impl<'a> Checker<'a> {
    /// It has room for what so many tokens usually make, since growing would copy that to fresh pages.
    fn new(tokens: usize, names: &'a Names, language: &'a Language, messages: &'a mut Messages) -> Self {
        Self {
            program: Program::with_room_for(tokens),
            names,
            language,
            messages,
            spellings: vec![None; names.count()],
            scopes: names::Scopes::new(names.count(), tokens),
            templates: templates::Templates::default(),
            records: Vec::new(),
            functions: Vec::with_capacity(tokens / 40),
            defaults: Vec::new(),
            enumerators: Vec::new(),
            known: HashMap::default(),
            loop_variables: Vec::new(),
            waiting_methods: Vec::new(),
            open_statements: Vec::new(),
            context: Context::new(names::Scopes::GLOBAL, None),
            depth: 0,
            trial: None,
            folded_real: None,
            named_dependent: false,
            fractions: Vec::new(),
        }
    }

    fn within<T>(&mut self, context: Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        result
    }

    fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Context { scope, ..self.context }, work)
    }

    /// Does `work`, which runs only when `condition` is `wanted`.
    fn guarded<T>(&mut self, condition: Checked<ExprId>, wanted: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_dead = self.context.is_dead || self.truth(condition) == Some(!wanted);
        self.within(Context { is_dead, ..self.context }, work)
    }

    /// Does `work` so many levels deeper, unless that is too deep.
    #[inline(always)]
    fn nested<T>(&mut self, levels: u32, span: Span, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth + levels > limits::NESTING {
            return self.exceeded(span, "expressions, statements or templates nest too deeply here");
        }
        self.depth += levels;
        let result = work(self);
        self.depth -= levels;
        result
    }

    fn text(&self, symbol: Symbol) -> &'a str {
        &self.names[symbol]
    }

    fn name(&mut self, symbol: Symbol) -> Name {
        self.spellings[symbol.index()].get_or_insert_with(|| self.names[symbol].into()).clone()
    }

    fn since(&self, version: LanguageVersion) -> bool {
        self.language.version >= version
    }
}

//! Building a body, while folding and numbering its values.

mod conditions;
mod control;
mod counting;
mod dominance;
mod instructions;
mod locals;
mod notes;
mod numbering;
mod phis;

use dxil_base::{Arena, Span};
use dxil_spec::{Effects, Op};
use foldhash::HashMap;
use smallvec::SmallVec;

use crate::debug::Piece;
use crate::{BlockId, Body, Flags, Module, Opcode, TypeId, Types, Value, fold};
use conditions::Conditions;
pub use counting::Counting;
use dominance::{Dominance, Order};
pub use locals::Local;
use locals::{History, OpenLoop};
use numbering::Numbering;

/// The values that a body has room for at first.
const USUAL_VALUES: usize = 256;

/// Builds the body of one function.
///
/// [Enter](Self::enter) each block once, after every edge into it but those that close a loop. The builder then
/// knows the dominators as it goes, so an instruction that equals an earlier one is never added. A branch on a constant
/// is a jump, and a block that nothing leads to is never built: there, every instruction gives `undef`.
pub struct Builder<'m> {
    /// The module that the function belongs to.
    pub module: &'m mut Module,
    /// The source of the instructions to come.
    pub span: Span,
    /// Flags that the instructions to come get besides their own: [`Flags::PRECISE`], or none.
    pub flags: Flags,
    /// Which rules that change the result of real arithmetic apply to instructions that are not precise. It is
    /// none at first, since a `precise` variable reaches back to what was built before it.
    pub inexact_rules: fold::Inexact,
    /// Whether any rule applies. Code that is read in order to check the rules must not pass through them.
    pub simplifies: bool,
    body: Body,
    /// None where no thread gets to.
    current: Option<Order>,
    /// By value, the block that has it. Floating values count as the entry's.
    homes: Vec<Order>,
    dominance: Dominance,
    numbering: Numbering,
    locals: Arena<History>,
    /// The pieces of variables that follow each local.
    watchers: HashMap<Local, SmallVec<[Piece; 1]>>,
    open_loops: Vec<OpenLoop>,
    conditions: Conditions,
    /// By value, whether it is expected to have one use.
    temporaries: Vec<bool>,
    /// By operation and overload. Finding a struct type by its name is slow.
    result_types: HashMap<(Op, TypeId), TypeId>,
}

impl<'m> Builder<'m> {
    /// Starts a body, in its entry block.
    pub fn new(module: &'m mut Module) -> Self {
        Self::with_capacity(module, USUAL_VALUES)
    }

    /// The same, for a body about as large as `like`.
    pub fn with_room_for(module: &'m mut Module, like: &Body) -> Self {
        let count: usize = like.layout.iter().map(|&block| like[block].instructions.len()).sum();
        // Constants and phis come on top.
        Self::with_capacity(module, count + count / 4)
    }

    fn with_capacity(module: &'m mut Module, values: usize) -> Self {
        let mut builder = Self {
            module,
            span: Span::NONE,
            flags: Flags::empty(),
            inexact_rules: fold::Inexact::None,
            simplifies: true,
            body: Body::with_capacity(values),
            current: None,
            homes: Vec::with_capacity(values),
            dominance: Dominance::default(),
            numbering: Numbering::with_capacity(values),
            locals: Arena::default(),
            watchers: HashMap::default(),
            open_loops: Vec::new(),
            conditions: Conditions::default(),
            temporaries: Vec::with_capacity(values),
            result_types: HashMap::default(),
        };
        let entry = builder.new_block();
        builder.begin(entry, false);
        builder
    }

    /// The body, with no aliases and no phis that choose nothing.
    pub fn finish(mut self) -> Body {
        while let Some(open) = self.open_loops.last() {
            self.close_loop(self.block_at(open.header));
        }
        self.remove_trivial_phis();
        self.body.resolve_aliases();
        self.body.finish_notes();
        self.body
    }

    /// What has been built so far. Operands in it may be aliases.
    #[inline]
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The module's types.
    #[inline]
    pub fn types(&mut self) -> &mut Types {
        &mut self.module.interface.types
    }

    /// The type of a value.
    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.body[value].ty
    }

    /// The bits of a value that is a constant scalar.
    #[inline]
    pub fn constant_of(&self, value: Value) -> Option<u64> {
        self.body.constant(value)
    }

    /// Gives the value of an instruction: a simpler one, an earlier equal, or else the instruction itself, newly added.
    pub fn add(&mut self, mut opcode: Opcode, ty: TypeId, flags: Flags, operands: &[Value]) -> Value {
        debug_assert!(!matches!(opcode, Opcode::Phi | Opcode::Alias(_)), "{opcode:?} cannot be added");
        let mut operands = SmallVec::<[Value; 16]>::from_slice(operands);
        operands.iter_mut().for_each(|operand| *operand = self.body.resolve(*operand));
        match opcode {
            Opcode::Variable => self.create(opcode, ty, Flags::empty(), &[], Order::ENTRY),
            _ if opcode.floats() => self.numbered(opcode, ty, Flags::empty(), &operands, Order::ENTRY),
            _ if self.current.is_none() => self.undef(ty),
            _ if !self.simplifies => self.add_as_is(opcode, ty, flags | self.flags, &operands),
            _ => {
                let flags = flags | self.flags;
                fold::simplify(self, &mut opcode, ty, flags, &mut operands)
                    .unwrap_or_else(|| self.add_as_is(opcode, ty, flags, &operands))
            }
        }
    }

    /// Like [`add`](Self::add) for an instruction that stands in a block, but without the rules.
    pub(crate) fn add_as_is(&mut self, opcode: Opcode, ty: TypeId, flags: Flags, operands: &[Value]) -> Value {
        let Some(home) = self.current else { return self.undef(ty) };
        // A derivative or sample may take the value of an equal one that has already run.
        if (self.module.effects_of(&self.body, opcode, operands) - Effects::CONVERGENT).is_empty() {
            self.numbered(opcode, ty, flags, operands, home)
        } else {
            self.create(opcode, ty, flags, operands, home)
        }
    }

    /// Whether `value` has been computed whenever the current block is reached.
    pub fn is_available(&self, value: Value) -> bool {
        self.current.is_some_and(|here| self.dominance.dominates(self.homes[self.body.resolve(value).index()], here))
    }

    /// Says whether a value will have just one use, so that a rule may spend an instruction to do without it.
    #[inline]
    pub fn expect_one_use(&mut self, value: Value, has_one_use: bool) {
        self.temporaries[value.index()] = has_one_use;
    }

    pub(crate) fn has_one_use(&self, value: Value) -> bool {
        self.temporaries[value.index()]
    }

    fn create(&mut self, opcode: Opcode, ty: TypeId, flags: Flags, operands: &[Value], home: Order) -> Value {
        let value = self.body.add(opcode, ty, flags, operands, self.span);
        self.homes.push(home);
        self.temporaries.push(false);
        let block = self.block_at(home);
        match opcode {
            Opcode::Phi => self.body[block].phis.push(value),
            _ if opcode.floats() => {}
            _ => self.body[block].instructions.push(value),
        }
        value
    }

    #[inline]
    fn block_at(&self, order: Order) -> BlockId {
        self.body.layout[order.index()]
    }
}

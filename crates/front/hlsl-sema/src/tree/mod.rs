//! The typed tree: what the checker makes and lowering reads.

mod attribute;
mod declaration;
mod expression;
mod statement;

use std::ops::Index;

use dxil_base::{Arena, Id, List};

pub use attribute::*;
pub use declaration::*;
pub use expression::*;
pub use statement::*;

use crate::{Name, Type, TypeId, Types};

/// A checked translation unit. Index it with any id or list of the tree.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Every type.
    pub types: Types,
    /// Globals, members of constant buffers, static members and static locals, in the order of declaration.
    pub globals: Arena<Global>,
    /// The `cbuffer` and `tbuffer` blocks, in the order of declaration.
    pub buffers: Arena<Buffer>,
    /// Functions, methods and instances of templates, in the order of first declaration.
    pub functions: Arena<Function>,
    /// The parameters and local variables of all functions.
    pub locals: Arena<Local>,
    /// Every expression. Some belong to no function.
    pub exprs: Arena<Expr>,
    /// Every statement.
    pub stmts: Arena<Stmt>,
    /// The text of string literals.
    pub strings: Arena<Name>,
    pub(crate) expr_lists: Vec<ExprId>,
    pub(crate) parameter_lists: Vec<(TypeId, Direction)>,
    pub(crate) stmt_lists: Vec<StmtId>,
}

impl Program {
    /// An empty program with room for what so many tokens usually make.
    pub(crate) fn with_room_for(tokens: usize) -> Self {
        Self {
            functions: Arena::with_capacity(tokens / 40),
            locals: Arena::with_capacity(tokens / 12),
            exprs: Arena::with_capacity(tokens * 2 / 3),
            stmts: Arena::with_capacity(tokens / 12),
            expr_lists: Vec::with_capacity(tokens / 6),
            parameter_lists: Vec::with_capacity(tokens / 16),
            stmt_lists: Vec::with_capacity(tokens / 12),
            ..Self::default()
        }
    }

    /// The defined functions that are called `name` and are neither methods nor instances of templates.
    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = FunctionId> {
        let is_plain = |function: &Function| function.this.is_none() && function.template_arguments.is_empty();
        let found = move |function: &Function| *function.name == *name && function.body.is_some() && is_plain(function);
        self.functions.iter().filter(move |(_, function)| found(function)).map(|(id, _)| id)
    }

    /// The labels among statements and within their branches, each with its value.
    pub fn labels(&self, statements: &[StmtId]) -> Vec<(Option<i64>, StmtId)> {
        let (mut pending, mut labels) = (statements.to_vec(), Vec::new());
        while let Some(id) = pending.pop() {
            match self[id].kind {
                StmtKind::Case(value) => labels.push((value, id)),
                StmtKind::Block(inner) => pending.extend(&self[inner]),
                StmtKind::If { then, otherwise, .. } => pending.extend(otherwise.into_iter().chain([then])),
                _ => {}
            }
        }
        labels
    }

    /// The operands of an expression, in the order of the source.
    pub fn children(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        use ExprKind::*;
        let none = List::default();
        let (fixed, list) = match self[expr].kind {
            Constant(_) | String(_) | Local(_) | Global(_) | This => ([None; 3], none),
            Field(a, _)
            | Base(a)
            | Contents(a)
            | Swizzle(a, _)
            | Heap(a)
            | Unary(_, a)
            | Convert(_, a)
            | Step { target: a, .. } => ([Some(a), None, None], none),
            Index(a, b) | Binary(_, a, b) | Assign(a, b) | Compound(_, a, b) | Comma(a, b) => {
                ([Some(a), Some(b), None], none)
            }
            Subscript { object, index, level } => ([Some(object), level, Some(index)], none),
            Conditional(a, b, c) | Select(a, b, c) => ([Some(a), Some(b), Some(c)], none),
            Construct(items) => ([None; 3], items),
            Call { object, arguments, .. } | Builtin { object, arguments, .. } => ([object, None, None], arguments),
        };
        fixed.into_iter().flatten().chain(self[list].iter().copied())
    }
}

macro_rules! index_by {
    ($($key:ty => $item:ty, |$program:ident, $id:ident| $place:expr;)*) => {$(
        impl Index<$key> for Program {
            type Output = $item;

            #[inline]
            fn index(&self, $id: $key) -> &$item {
                let $program = self;
                &$place
            }
        }
    )*};
}

index_by! {
    TypeId => Type, |program, id| program.types[id];
    GlobalId => Global, |program, id| program.globals[id];
    BufferId => Buffer, |program, id| program.buffers[id];
    FunctionId => Function, |program, id| program.functions[id];
    LocalId => Local, |program, id| program.locals[id];
    ExprId => Expr, |program, id| program.exprs[id];
    StmtId => Stmt, |program, id| program.stmts[id];
    Id<Name> => Name, |program, id| program.strings[id];
    List<ExprId> => [ExprId], |program, list| program.expr_lists[list.indices()];
    List<(TypeId, Direction)> => [(TypeId, Direction)], |program, list| program.parameter_lists[list.indices()];
    List<StmtId> => [StmtId], |program, list| program.stmt_lists[list.indices()];
}

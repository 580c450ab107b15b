//! Lowering a function's body into its caller.

use dxil_base::Span;
use dxil_ssa::BlockId;
use foldhash::HashMap;
use hlsl_sema::{ExprId, ExprKind, FunctionId, Modifiers, StmtId, StmtKind};

use crate::places::Reach;
use crate::statements::Breakable;
use crate::{Argument, Lowered, Lowering, Place, Value, limits};

/// A call that is being inlined.
#[derive(Default)]
pub(crate) struct Frame {
    pub(crate) function: Option<FunctionId>,
    this: Option<Box<Place>>,
    /// Where `return` leads and leaves its value, once one has been met before the end.
    exit: Option<(BlockId, Box<Place>)>,
    /// The loops and `switch`es around the current statement, from the outermost.
    pub(crate) breakables: Vec<Breakable>,
    /// The block of each label that lies within a branch of the innermost `switch`.
    pub(crate) inner_labels: HashMap<StmtId, BlockId>,
}

impl Frame {
    pub(crate) fn this(&self) -> Option<Place> {
        self.this.as_deref().cloned()
    }

    pub(crate) fn is_in_switch(&self) -> bool {
        self.breakables.last().is_some_and(|inner| inner.is_switch())
    }
}

impl Lowering<'_> {
    /// Lowers the body of a function that is no method, and gives its result.
    pub(crate) fn inline(&mut self, id: FunctionId, arguments: Vec<Argument>) -> Lowered<Value> {
        self.inline_method(id, None, arguments)
    }

    pub(super) fn inline_method(
        &mut self,
        id: FunctionId,
        this: Option<Box<Place>>,
        arguments: Vec<Argument>,
    ) -> Lowered<Value> {
        self.check_calls(id)?;
        let mut places = Vec::new();
        for (parameter, argument) in self.program[id].parameters.iter().zip(arguments) {
            let local = &self.program[parameter.local];
            let is_precise = local.modifiers.contains(Modifiers::PRECISE);
            places.push(match argument {
                Argument::Value(value) => self.hold(value, parameter.ty, local.usage, is_precise)?,
                Argument::Place(mut place) => {
                    place.is_precise |= is_precise;
                    place
                }
            });
        }
        self.expand(id, this, places)
    }

    /// Lowers a function's body with its parameters standing for these places.
    pub(super) fn expand(
        &mut self,
        id: FunctionId,
        this: Option<Box<Place>>,
        parameters: Vec<Place>,
    ) -> Lowered<Value> {
        let (function, call, reported) = (&self.program[id], self.span, self.messages.as_slice().len());
        self.spend(limits::STEPS_PER_CALL)?;
        let body = function.body.ok_or_else(|| self.undefined(id))?;
        function.parameters.iter().zip(parameters).for_each(|(parameter, place)| self.bind(parameter.local, place));
        let outer = self.describe_call(id, this.as_deref());
        let caller = std::mem::replace(&mut self.frame, Frame { function: Some(id), this, ..Frame::default() });
        let result = self.body(id, body);
        if caller.function.is_some() {
            self.trace_call(reported, id, call);
        }
        self.frame = caller;
        self.end_described_call(id, outer);
        self.at(call);
        result
    }

    /// Says of the messages after the first `count` which call they arose in.
    fn trace_call(&mut self, count: usize, callee: FunctionId, call: Span) {
        for message in
            self.messages.since(count).iter_mut().filter(|message| message.labels.len() < limits::TRACED_CALLS)
        {
            message.label(call, format_args!("in this call of `{}`", self.program[callee].name));
        }
    }

    fn body(&mut self, id: FunctionId, body: StmtId) -> Lowered<Value> {
        let statements = match self.program[body].kind {
            StmtKind::Block(list) => &self.program[list],
            _ => std::slice::from_ref(&body),
        };
        let (last, before) = statements.split_last().map_or((None, statements), |(&last, before)| (Some(last), before));
        self.statements(before)?;
        match last.map(|last| (last, self.program[last].kind)) {
            Some((_, StmtKind::Return(Some(value)))) if self.frame.exit.is_none() && self.builder.is_reachable() => {
                return self.only_result(id, value);
            }
            Some((last, _)) => self.statement(last)?,
            None => {}
        }
        let (exit, result) = self.exit()?;
        self.builder.jump(exit);
        self.builder.enter(exit);
        self.load(&result)
    }

    /// The value of a function's only `return`, which needs no variable.
    fn only_result(&mut self, id: FunctionId, expr: ExprId) -> Lowered<Value> {
        let function = &self.program[id];
        let is_own_variable = matches!(self.program[expr].kind, ExprKind::Local(local) if function.parameters.iter().all(|parameter| parameter.local != local));
        let is_precise = function.modifiers.contains(Modifiers::PRECISE);
        match self.value(expr)? {
            Value::Flat(mut scalars) => {
                if is_precise {
                    self.mark_precise(&mut scalars);
                }
                Ok(scalars.into())
            }
            Value::Stored(place) if !is_precise && (is_own_variable || self.reach(&place) == Reach::Constant) => {
                Ok(Value::Stored(place))
            }
            value => {
                let (_, result) = self.exit()?;
                self.store(&result, value).map(|()| Value::Stored(result))
            }
        }
    }

    /// The block after the current function, and the variable for its result.
    fn exit(&mut self) -> Lowered<(BlockId, Box<Place>)> {
        if let Some(exit) = &self.frame.exit {
            return Ok(exit.clone());
        }
        let function = self.frame.function.ok_or_else(|| self.internal("`return` is outside any function"))?;
        let mut result = self.variable(self.program[function].result, false)?;
        result.is_precise = self.program[function].modifiers.contains(Modifiers::PRECISE);
        Ok(self.frame.exit.insert((self.builder.new_block(), Box::new(result))).clone())
    }

    /// A `return` that is not simply the function's last step.
    pub(crate) fn return_early(&mut self, value: Option<ExprId>) -> Lowered<()> {
        let (span, value) = (self.span, value.map(|value| self.operand(value)).transpose()?);
        self.at(span);
        let (exit, result) = self.exit()?;
        value.map(|value| self.store(&result, value)).transpose()?;
        self.leave_loops(exit);
        Ok(())
    }
}

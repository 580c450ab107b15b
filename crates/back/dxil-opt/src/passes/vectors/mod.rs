//! Joins scalars into the native vectors of shader model 6.9, where that makes the code shorter.
//!
//! Every other pass sees scalars, and so needs no case for vectors. This one starts from where vectors end, in a store,
//! a chain of insertions or a reduction, and works back through operands whose lanes are all computed alike.

mod plan;
mod rewrite;
mod seeds;

use dxil_spec::{Op, Version};
use dxil_ssa::{Opcode, Value};

use super::dead_code;
use crate::unit::Unit;

const FIRST_MODEL: Version = Version::new(6, 9);

/// Where a vector, or another operand of a pack, comes from.
#[derive(Clone)]
enum Source {
    /// A value as it is: a vector, or a scalar that every lane shares.
    Whole(Value),
    /// The pack at this position.
    Pack(usize),
    /// One scalar in this many lanes.
    Splat(Value, usize),
    /// What a buffer holds from this load on, as many scalars as these, which others use too.
    Reload(Value, Vec<Value>),
    /// Scalars to put together.
    Gather(Vec<Value>),
}

/// Instructions of one block that become one, in the place of the last.
struct Pack {
    members: Vec<Value>,
    last: Value,
    form: Form,
    operands: Vec<Source>,
}

#[derive(Clone, Copy)]
enum Form {
    /// Each member is a lane of this instruction.
    Lanes(Opcode),
    /// Each member is a field of a load.
    Load,
    /// The members are stores.
    Store,
    /// The member ends a chain of insertions, which makes the only operand.
    Insertions,
    /// The member ends a chain of `and` or `or`, which this operation does to a vector.
    Reduction(Op),
}

pub(crate) fn form(unit: &mut Unit) {
    if unit.module.interface.shader_model >= FIRST_MODEL {
        let packs = plan::packs(unit);
        if !packs.is_empty() {
            rewrite::apply(unit, &packs);
            dead_code::remove(unit);
        }
    }
}

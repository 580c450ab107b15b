//! Constant evaluation and algebraic rules.

mod evaluate;
mod known_bits;
mod parts;
mod predicate;
mod rules;
mod site;
#[cfg(test)]
mod tests;

use dxil_spec::Op;
use smallvec::SmallVec;

use crate::{BinaryOp, Builder, Flags, Opcode, TypeId, Value};
pub use evaluate::{Evaluated, Scalar, evaluate};
use site::Site;

/// How far the rules may go in changing the results of real arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inexact {
    /// Not at all.
    None,
    /// A product with zero is zero. Even unoptimised shaders rely on that to drop what they do not bind.
    Zeros,
    /// As far as `fast` arithmetic allows.
    All,
}

/// A simpler value that equals the instruction which `builder` is about to add. If there is none, the instruction may
/// have been put in the form that its equals have.
pub(crate) fn simplify(
    builder: &mut Builder,
    opcode: &mut Opcode,
    ty: TypeId,
    flags: Flags,
    operands: &mut [Value],
) -> Option<Value> {
    match *opcode {
        Opcode::Binary(_) | Opcode::Compare(_) | Opcode::Cast(_) | Opcode::Select | Opcode::Op(_) => {}
        _ => return parts::simplify(builder, *opcode, ty, operands),
    }
    if let Some(value) = constant_result(builder, *opcode, ty, operands) {
        return Some(value);
    }
    let swapped = swapped(*opcode);
    let rank = |value: Value| (builder.body()[value].opcode.is_constant(), value);
    if let Some(swapped) = swapped
        && rank(operands[0]) > rank(operands[1])
    {
        *opcode = swapped;
        operands.swap(0, 1);
    }
    let mut site = Site::new(builder, *opcode, ty, flags, operands)?;
    rules::apply(&mut site)
        .or_else(|| site.swap(swapped.and(self::swapped(*opcode))?).then(|| rules::apply(&mut site))?)
}

/// The result if every operand is constant. Arithmetic takes an undefined operand for zero, which is what a shader
/// that forgot to set a variable most often means.
fn constant_result(builder: &mut Builder, opcode: Opcode, ty: TypeId, operands: &mut [Value]) -> Option<Value> {
    let is_undef = |builder: &Builder, value: Value| builder.body()[value].opcode == Opcode::Undef;
    match opcode {
        // Not every real comes from an integer, so the result cannot be any real.
        Opcode::Cast(crate::CastOp::SiToFp | crate::CastOp::UiToFp) if is_undef(builder, operands[0]) => {
            return Some(builder.zero(ty));
        }
        Opcode::Cast(_) | Opcode::Binary(_) if operands.iter().all(|&operand| is_undef(builder, operand)) => {
            return Some(builder.undef(ty));
        }
        Opcode::Binary(_) | Opcode::Compare(_) => {
            for operand in operands.iter_mut() {
                if is_undef(builder, *operand) {
                    *operand = builder.zero(builder.type_of(*operand));
                }
            }
        }
        _ => {}
    }
    let bits = evaluate(opcode, ty, &scalars(builder, operands)?)?.bits()?;
    Some(builder.constant(ty, bits))
}

/// The operands, if all are constant scalars.
fn scalars(builder: &Builder, operands: &[Value]) -> Option<SmallVec<[Scalar; 8]>> {
    builder.constant_of(*operands.first()?)?;
    operands
        .iter()
        .map(|&value| Some(Scalar { ty: builder.type_of(value), bits: builder.constant_of(value)? }))
        .collect()
}

/// The opcode that gives the same result with the first two operands swapped.
fn swapped(opcode: Opcode) -> Option<Opcode> {
    use BinaryOp::*;
    match opcode {
        Opcode::Binary(Add | Mul | And | Or | Xor | FAdd | FMul)
        | Opcode::Op(Op::FMax | Op::FMin | Op::IMax | Op::IMin | Op::UMax | Op::UMin)
        | Opcode::Op(Op::FMad | Op::Fma | Op::IMad | Op::UMad) => Some(opcode),
        Opcode::Compare(predicate) => Some(Opcode::Compare(predicate::swapped(predicate))),
        _ => None,
    }
}

//! Predicates as sets of outcomes.

use crate::Predicate::{self, *};

pub(super) const EQUAL: u8 = 1;
pub(super) const GREATER: u8 = 2;
pub(super) const LESS: u8 = 4;
pub(super) const UNORDERED: u8 = 8;

/// The outcomes for which a predicate holds.
pub(super) fn outcomes(predicate: Predicate) -> u8 {
    match predicate {
        Eq => EQUAL,
        Ne => LESS | GREATER,
        Ugt | Sgt => GREATER,
        Uge | Sge => GREATER | EQUAL,
        Ult | Slt => LESS,
        Ule | Sle => LESS | EQUAL,
        // LLVM numbers those of reals in just this way.
        _ => predicate as u8,
    }
}

/// The predicate on the same kind of number that holds for `wanted`.
fn with_outcomes(predicate: Predicate, wanted: u8) -> Predicate {
    let family = match predicate {
        _ if predicate.is_float() => return Predicate::ALL[usize::from(wanted)],
        Sgt | Sge | Slt | Sle => [Eq, Ne, Sgt, Sge, Slt, Sle],
        _ => [Eq, Ne, Ugt, Uge, Ult, Ule],
    };
    family.into_iter().find(|&other| outcomes(other) == wanted & !UNORDERED).unwrap_or(predicate)
}

/// The predicate that holds just where this one does not.
pub(crate) fn inverse(predicate: Predicate) -> Predicate {
    with_outcomes(predicate, !outcomes(predicate) & 0xF)
}

/// The predicate that says the same of the operands in the other order.
pub(super) fn swapped(predicate: Predicate) -> Predicate {
    let old = outcomes(predicate);
    with_outcomes(predicate, old & (EQUAL | UNORDERED) | (old & LESS) >> 1 | (old & GREATER) << 1)
}

//! Rules for integer arithmetic and logic.

use super::opcodes::*;
use crate::fold::predicate::inverse;
use crate::fold::site::{Part, Site};
use crate::{Flags, Opcode, Value};

const ALL: u64 = u64::MAX;

rules! { at:
    ADD => {
        (x [0]) => x;
        ((sum @ (ADD x [a])) [b]) => (? Some(add_constants(at, sum, x, a, b)));
        ((SUB [a] x) [b]) => (SUB [a.wrapping_add(b)] x);
        ((XOR x [-1]) [c]) => (SUB [c.wrapping_sub(1)] x);
        ((OR x [a]) [b]) if at.possible(x) & a == 0 => (ADD x [a.wrapping_add(b)]);
        ((SUB x y) (= y)) => x;
        ((SUB [0] y) x) => (SUB x y);
        ((MUL x [c]) (= x)) => (MUL x [c.wrapping_add(1)]);
        ((SELECT c [a] [b]) [d]) => (SELECT c [a.wrapping_add(d)] [b.wrapping_add(d)]);
    }
    SUB => {
        (x (= x)) => [0];
        (x [c]) => (? Some(subtract_constant(at, x, c)));
        ((ADD x y) (= x)) => y;
        ((ADD x y) (= y)) => x;
        ((ADD x y) (ADD (= x) z)) => (SUB y z);
        (x (ADD (= x) y)) => (SUB [0] y);
        (x (SUB (= x) y)) => y;
        (x (SUB [0] y)) => (ADD x y);
        ([a] (ADD x [b])) => (SUB [a.wrapping_sub(b)] x);
        ([a] (SUB [b] x)) => (ADD x [a.wrapping_sub(b)]);
        ([0] (SUB x y)) => (SUB y x);
        ([0] (ZEXT x)) if at.is_bool(x) => (SEXT x);
        (x (AND (= x) [c])) => (AND x [!c]);
        (x (MUL (UDIV (= x) y) (= y))) => (UREM x y);
        (x (MUL y (UDIV (= x) (= y)))) => (UREM x y);
        (x (MUL (SDIV (= x) y) (= y))) => (SREM x y);
        (x (MUL y (SDIV (= x) (= y)))) => (SREM x y);
    }
    MUL => {
        (_ [0]) => [0];
        (x [1]) => x;
        (x [-1]) => (SUB [0] x);
        ((MUL x [a]) [b]) => (MUL x [a.wrapping_mul(b)]);
        ((SHL x [a]) [b]) if a < at.width => (MUL x [b << a]);
        (x [c]) if c.is_power_of_two() => (SHL x [c.ilog2().into()]);
        (x (SHL [1] y)) => (SHL x y);
        ((SELECT c [a] [b]) [d]) => (SELECT c [a.wrapping_mul(d)] [b.wrapping_mul(d)]);
    }
    UDIV => {
        (_ [0]) => (? Some(Part::Undefined));
        ([0] _) => [0];
        (x [c]) if c.is_power_of_two() => (LSHR x [c.ilog2().into()]);
        (x [c]) if at.possible(x) < c => [0];
        (x (SHL [1] y)) => (LSHR x y);
        ((UDIV x [a]) [b]) if a != 0 && a.checked_mul(b).is_some_and(|c| c <= at.ones(x)) => (UDIV x [a * b]);
    }
    UREM => {
        (_ [0]) => (? Some(Part::Undefined));
        ([0] _) => [0];
        (x [c]) if c.is_power_of_two() => (AND x [c - 1]);
        (x [c]) if at.possible(x) < c => x;
    }
    SDIV => {
        (_ [0]) => (? Some(Part::Undefined));
        ([0] _) => [0];
        (x [1]) => x;
        (x [-1]) => (SUB [0] x);
        (x y) if at.is_non_negative(y) && at.is_non_negative(x) => (UDIV x y);
    }
    SREM => {
        (_ [0]) => (? Some(Part::Undefined));
        ([0] _) => [0];
        (_ [1]) => [0];
        (x y) if at.is_non_negative(y) && at.is_non_negative(x) => (UREM x y);
    }
    SHL => {
        (x [0]) => x;
        ([0] _) => [0];
        (x [c]) if c >= at.width => (SHL x [c % at.width]);
        (x [c]) if at.possible(x) << c & at.ones(x) == 0 => [0];
        ((SHL x [a]) [b]) if a + b < at.width => (SHL x [a + b]);
        ((MUL x [a]) [b]) => (MUL x [a << b]);
        ((LSHR x [a]) [b]) if a == b => (AND x [ALL << a]);
        ((ASHR x [a]) [b]) if a == b => (AND x [ALL << a]);
        ((AND (LSHR x [a]) [m]) [b]) if a == b => (AND x [(m & at.ones(x) >> a) << a]);
        ((LSHR x [a]) [b]) if a < b && at.possible(x) & !(ALL << a) == 0 => (SHL x [b - a]);
        ((SELECT c [a] [b]) [d]) => (SELECT c [a << d] [b << d]);
        ((ZEXT c) [d]) if at.is_bool(c) => (SELECT c [1 << d] [0]);
    }
    LSHR => {
        (x [0]) => x;
        ([0] _) => [0];
        (x [c]) if c >= at.width => (LSHR x [c % at.width]);
        (x [c]) if at.possible(x) >> c == 0 => [0];
        ((LSHR x [a]) [b]) if a + b < at.width => (LSHR x [a + b]);
        ((SHL x [a]) [b]) if a == b => (AND x [at.ones(x) >> a]);
        ((SHL x [a]) [b]) if a > b && a < at.width && at.possible(x) <= at.ones(x) >> a => (SHL x [a - b]);
        ((SHL x [a]) [b]) if a < b && at.possible(x) <= at.ones(x) >> a => (LSHR x [b - a]);
        ((AND x [a]) [b]) if a >> b == at.ones(x) >> b => (LSHR x [b]);
        ((OR x y) [c]) if at.possible(x) >> c == 0 => (LSHR y [c]);
        ((OR x y) [c]) if at.possible(y) >> c == 0 => (LSHR x [c]);
    }
    ASHR => {
        (x [0]) => x;
        (x [c]) if c >= at.width => (ASHR x [c % at.width]);
        (x y) if at.is_non_negative(x) => (LSHR x y);
        ((ASHR x [a]) [b]) => (ASHR x [(a + b).min(at.width - 1)]);
    }
    AND => {
        (x (= x)) => x;
        (x [c]) => (? mask(at, x, c));
        ((AND x [a]) [b]) => (AND x [a & b]);
        ((OR x y) [c]) if at.possible(y) & c == 0 => (AND x [c]);
        ((OR x y) [c]) if at.possible(x) & c == 0 => (AND y [c]);
        ((once LSHR (OR x y) [a]) [c]) if a < at.width && at.possible(y) >> a & c == 0 => (AND (LSHR x [a]) [c]);
        ((once LSHR (OR x y) [a]) [c]) if a < at.width && at.possible(x) >> a & c == 0 => (AND (LSHR y [a]) [c]);
        ((XOR x y) [c]) if at.possible(y) & c == 0 => (AND x [c]);
        ((ADD x y) [c]) if at.possible(y).trailing_zeros() > c.ilog2() => (AND x [c]);
        ((ADD x y) [c]) if at.possible(x).trailing_zeros() > c.ilog2() => (AND y [c]);
        ((SELECT c [a] [b]) [d]) => (SELECT c [a & d] [b & d]);
        ((SEXT c) x) if at.is_bool(c) => (SELECT c x [0]);
        // A bool that is widened is nearly always compared with zero again.
        ((ZEXT x) (ZEXT y)) if at.is_bool(x) && at.is_bool(y) => (ZEXT (AND x y));
        ((once EQ x [0]) (once EQ y [0])) if at.type_of(x) == at.type_of(y) => (EQ (OR x y) [0]);
        ((once SGT x [-1]) (once SGT y [-1])) if at.type_of(x) == at.type_of(y) => (SGT (OR x y) [ALL]);
        ((once XOR x [-1]) (once XOR y [-1])) => (XOR (OR x y) [ALL]);
        (x (XOR (= x) [-1])) => [0];
        (x (OR (= x) _)) => x;
        (x (OR _ (= x))) => x;
        (x (both @ (AND (= x) _))) => both;
        (x (both @ (AND _ (= x)))) => both;
    }
    OR => {
        (x (= x)) => x;
        (x [0]) => x;
        (x [c]) if at.possible(x) & !c == 0 => [c];
        ((OR x [a]) [b]) => (OR x [a | b]);
        ((AND x [a]) (AND (= x) [b])) => (AND x [a | b]);
        ((AND x [a]) [b]) if a | b == at.ones(x) => (OR x [b]);
        ((SELECT c [a] [b]) [d]) => (SELECT c [a | d] [b | d]);
        ((ZEXT x) (ZEXT y)) if at.is_bool(x) && at.is_bool(y) => (ZEXT (OR x y));
        // Wide and narrow lanes are left for a vector's compare, which needs no feature.
        ((once NE x [0]) (once NE y [0])) if at.type_of(x) == at.type_of(y) && at.width_of(x) == 32 => (NE (OR x y) [0]);
        ((once SLT x [0]) (once SLT y [0])) if at.type_of(x) == at.type_of(y) => (SLT (OR x y) [0]);
        ((once XOR x [-1]) (once XOR y [-1])) => (XOR (AND x y) [ALL]);
        (x (XOR (= x) [-1])) => [ALL];
        (x (AND (= x) _)) => x;
        (x (AND _ (= x))) => x;
        (x (either @ (OR (= x) _))) => either;
        (x (either @ (OR _ (= x)))) => either;
    }
    XOR => {
        (x (= x)) => [0];
        (x [0]) => x;
        ((XOR x [a]) [b]) => (XOR x [a ^ b]);
        (x [-1]) => (? opposite_comparison(at, x));
        (x (XOR (= x) y)) => y;
        (x (XOR y (= x))) => y;
    }
    IMAX | IMIN | UMAX | UMIN => {
        (x (= x)) => x;
    }
    IMAD | UMAD => {
        (_ [0] z) => z;
        (x [1] z) => (ADD x z);
        (x y [0]) => (MUL x y);
        ([a] [b] z) => (ADD z [a.wrapping_mul(b)]);
    }
}

/// `(x + a) + b`. It keeps a promise not to overflow, by which a loop from `x` to `x + 4` can be unrolled.
fn add_constants(at: &mut Site, sum: Value, x: Value, a: u64, b: u64) -> Part {
    let total = a.wrapping_add(b);
    let is_exact = at.signed(x, a).checked_add(at.signed(x, b)) == Some(at.signed(x, total));
    let promises = if is_exact && at.never_wraps(sum) { at.flags & Flags::NO_SIGNED_WRAP } else { Flags::empty() };
    at.build_promising(ADD, promises, &[Part::Value(x), Part::Integer(total)])
}

fn subtract_constant(at: &mut Site, x: Value, c: u64) -> Part {
    let is_least = c == at.ones(x) / 2 + 1;
    let promises = if is_least { Flags::empty() } else { at.flags & Flags::NO_SIGNED_WRAP };
    at.build_promising(ADD, promises, &[Part::Value(x), Part::Integer(c.wrapping_neg())])
}

/// `x & c`, if the mask clears all that `x` can have, or none of it.
fn mask(at: &Site, x: Value, c: u64) -> Option<Part> {
    let possible = at.possible(x);
    (possible & c == 0).then_some(Part::Integer(0)).or((possible & !c == 0).then_some(Part::Value(x)))
}

fn opposite_comparison(at: &mut Site, comparison: Value) -> Option<Part> {
    let (predicate, a, b) = at.comparison(comparison)?;
    Some(at.build(Opcode::Compare(inverse(predicate)), &[Part::Value(a), Part::Value(b)]))
}

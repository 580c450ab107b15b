//! LLVM 3.7's attribute keywords, and the order in which it keeps attributes.

use super::{Attribute, AttributeValue, List, Module};

/// An attribute that LLVM 3.7 knows by a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttributeKeyword {
    /// How assembly spells it.
    pub name: &'static str,
    /// Its number in bitcode.
    pub code: u8,
    /// Whether it has a number as its argument.
    pub takes_number: bool,
}

const fn plain(name: &'static str, code: u8) -> AttributeKeyword {
    AttributeKeyword { name, code, takes_number: false }
}

const fn numeric(name: &'static str, code: u8) -> AttributeKeyword {
    AttributeKeyword { name, code, takes_number: true }
}

impl AttributeKeyword {
    /// Every keyword, in the order in which LLVM sorts them.
    pub const ALL: &[Self] = &[
        numeric("align", 1),
        plain("alwaysinline", 2),
        plain("builtin", 35),
        plain("byval", 3),
        plain("inalloca", 38),
        plain("cold", 36),
        plain("convergent", 43),
        plain("inlinehint", 4),
        plain("inreg", 5),
        plain("jumptable", 40),
        plain("minsize", 6),
        plain("naked", 7),
        plain("nest", 8),
        plain("noalias", 9),
        plain("nobuiltin", 10),
        plain("nocapture", 11),
        plain("noduplicate", 12),
        plain("noimplicitfloat", 13),
        plain("noinline", 14),
        plain("nonlazybind", 15),
        plain("nonnull", 39),
        numeric("dereferenceable", 41),
        numeric("dereferenceable_or_null", 42),
        plain("noredzone", 16),
        plain("noreturn", 17),
        plain("nounwind", 18),
        plain("optsize", 19),
        plain("optnone", 37),
        plain("readnone", 20),
        plain("readonly", 21),
        plain("argmemonly", 45),
        plain("returned", 22),
        plain("returns_twice", 23),
        plain("signext", 24),
        numeric("alignstack", 25),
        plain("ssp", 26),
        plain("sspreq", 27),
        plain("sspstrong", 28),
        plain("safestack", 44),
        plain("sret", 29),
        plain("sanitize_address", 30),
        plain("sanitize_thread", 31),
        plain("sanitize_memory", 32),
        plain("uwtable", 33),
        plain("zeroext", 34),
    ];

    /// The keyword that assembly spells `name`.
    pub fn named(name: &[u8]) -> Option<Self> {
        rank(name).map(|rank| Self::ALL[rank])
    }
}

/// For each [`bucket`], the positions of its keywords, as bits.
const BUCKETS: [u64; 64] = {
    let (mut buckets, mut rank) = ([0; 64], 0);
    while rank < AttributeKeyword::ALL.len() {
        buckets[bucket(AttributeKeyword::ALL[rank].name.as_bytes())] |= 1 << rank;
        rank += 1;
    }
    buckets
};

const fn bucket(name: &[u8]) -> usize {
    match *name {
        [first, .., last] => (first as usize + 5 * last as usize + name.len()) % 64,
        _ => 0,
    }
}

/// Where a keyword stands in [`AttributeKeyword::ALL`].
fn rank(name: &[u8]) -> Option<usize> {
    let mut candidates = BUCKETS[bucket(name)];
    loop {
        let rank = candidates.trailing_zeros() as usize;
        if AttributeKeyword::ALL.get(rank)?.name.as_bytes() == name {
            return Some(rank);
        }
        candidates &= candidates - 1;
    }
}

impl Module {
    /// Sorts attributes as LLVM 3.7 does: by slot; then plain keywords, those with a number, and strings.
    pub(crate) fn sort_attributes(&mut self, list: List<Attribute>) {
        let bytes = &self.pools.bytes;
        self.pools.attributes[list.indices()].sort_by_key(|attribute| {
            let name = &bytes[attribute.name.indices()];
            let (group, number, rank, value) = match attribute.value {
                AttributeValue::Int(number) => (1, number, rank(name), &[][..]),
                AttributeValue::String(value) => (2, 0, None, &bytes[value.indices()]),
                _ => (0, 0, rank(name), &[][..]),
            };
            (attribute.slot, group, number, rank, name, value)
        });
    }
}

//! Names, interned once so that later phases compare and index numbers.

use std::hash::BuildHasher;
use std::ops::{Index, Range};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// An interned text. Equal texts have equal symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// The empty text, which is the name of whatever has none.
    pub const EMPTY: Self = Self(0);

    /// A number below [`Names::count`], for tables indexed by name.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The texts of all symbols: `&names[symbol]`.
#[derive(Clone, Debug)]
pub struct Names {
    text: String,
    entries: Vec<Entry>,
    table: HashTable<Symbol>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    head: Head,
    start: u32,
    length: u32,
}

/// The first bytes of a text, and then zeros. Most names fit, and so are hashed and compared as one number.
type Head = [u8; HEAD_BYTES];

const HEAD_BYTES: usize = 16;

/// As many as an engine's shader has with its headers.
const USUAL_NAMES: usize = 3500;

impl Default for Names {
    fn default() -> Self {
        let (text, entries) = (String::with_capacity(USUAL_NAMES * HEAD_BYTES), Vec::with_capacity(USUAL_NAMES));
        let mut names = Self { text, entries, table: HashTable::with_capacity(USUAL_NAMES) };
        names.intern("");
        for (keyword, _) in crate::lex::KEYWORDS {
            names.intern(keyword);
        }
        names
    }
}

impl Names {
    /// The symbol of `text`, which is made if there is none.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.intern_within(text, 0..text.len())
    }

    /// The same for a part of a longer text, which is quicker to read.
    #[inline(always)]
    pub(crate) fn intern_within(&mut self, text: &str, part: Range<usize>) -> Symbol {
        let rest = &text.as_bytes()[part.start..];
        let bytes = &rest[..part.end - part.start];
        let head = head(rest, bytes.len());
        self.find(head, bytes).unwrap_or_else(|| self.add(head, &text[part]))
    }

    #[inline(always)]
    fn find(&self, head: Head, text: &[u8]) -> Option<Symbol> {
        for &symbol in self.table.iter_hash(hash(head, text)) {
            let entry = &self.entries[symbol.index()];
            if entry.head == head
                && entry.length as usize == text.len()
                && (text.len() <= HEAD_BYTES || &self.text.as_bytes()[entry.range()] == text)
            {
                return Some(symbol);
            }
        }
        None
    }

    #[inline(never)]
    fn add(&mut self, head: Head, new: &str) -> Symbol {
        let Self { text, entries, table } = self;
        let symbol = Symbol(entries.len() as u32);
        entries.push(Entry { head, start: text.len() as u32, length: new.len() as u32 });
        text.push_str(new);
        let hash_again = |symbol: &Symbol| {
            let entry = &entries[symbol.index()];
            hash(entry.head, &text.as_bytes()[entry.range()])
        };
        *table.insert_unique(hash(head, new.as_bytes()), symbol, hash_again).get()
    }

    /// The symbol of `text`, if it was ever interned.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.find(head(text.as_bytes(), text.len()), text.as_bytes())
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}

impl Index<Symbol> for Names {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        &self.text[self.entries[symbol.index()].range()]
    }
}

impl Entry {
    #[inline]
    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// The head of the first `length` of `bytes`.
#[inline(always)]
fn head(bytes: &[u8], length: usize) -> Head {
    const MASKS: [u128; HEAD_BYTES + 1] = {
        let (mut masks, mut length) = ([u128::MAX; HEAD_BYTES + 1], 0);
        while length < HEAD_BYTES {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let first = bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; HEAD_BYTES];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    });
    (u128::from_le_bytes(first) & MASKS[length.min(HEAD_BYTES)]).to_le_bytes()
}

#[inline(always)]
fn hash(head: Head, text: &[u8]) -> u64 {
    let state = FixedState::default();
    if text.len() <= HEAD_BYTES { state.hash_one(u128::from_le_bytes(head)) } else { state.hash_one(text) }
}

/// What a built-in name is, as far as parsing depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinName {
    /// A type, such as `SamplerState`.
    Type,
    /// A type that may take `<arguments>`, such as `Texture2D`, `vector` or `std::is_same`.
    Template,
}

/// Tells the parser about a name that the source does not declare. A name in a namespace comes whole: `dx::HitObject`.
///
/// The parser knows [`NumericType`](crate::NumericType)'s spellings itself.
pub type BuiltinNames = fn(&str) -> Option<BuiltinName>;

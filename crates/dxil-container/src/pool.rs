//! Tables under construction whose equal entries are stored once.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table::Entry};

/// Spares a small table its first few reallocations.
const FIRST_CAPACITY: usize = 256;

/// Most tables have no more entries than this, and need no index.
const FEW: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    pub(crate) bytes: Vec<u8>,
    /// The first entries that may be shared.
    first: [Range<u32>; FEW],
    first_count: usize,
    later: Option<Index>,
}

#[derive(Clone, Debug, Default)]
struct Index {
    entries: HashTable<Range<usize>>,
    hasher: RandomState,
}

impl Pool {
    /// Adds the entry that `write` appends, for no other to share, and returns its offset.
    pub(crate) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let start = self.bytes.len();
        if start == 0 {
            self.bytes = Vec::with_capacity(FIRST_CAPACITY);
        }
        write(&mut self.bytes);
        start
    }

    /// Returns the offset of the entry that `write` appends, adding it only if it is new.
    pub(crate) fn share(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let start = self.append(write);
        let earlier = self.find_or_note(start);
        earlier.inspect(|_| self.bytes.truncate(start)).unwrap_or(start)
    }

    /// The offset of an earlier entry that equals the one from `start` on. If there is none, that one is noted.
    fn find_or_note(&mut self, start: usize) -> Option<usize> {
        let Self { bytes, first, first_count, later } = self;
        let (new, entry) = (start..bytes.len(), &bytes[start..]);
        let mut few = first[..*first_count].iter().map(|range| range.start as usize..range.end as usize);
        if let Some(old) = few.find(|old| old.len() == entry.len() && bytes[old.clone()] == *entry) {
            return Some(old.start);
        }
        if let Some(slot) = first.get_mut(*first_count) {
            (*slot, *first_count) = (new.start as u32..new.end as u32, *first_count + 1);
            return None;
        }
        let Index { entries, hasher } = later.get_or_insert_default();
        let hash = |range: &Range<usize>| hasher.hash_one(&bytes[range.clone()]);
        match entries.entry(hash(&new), |old| bytes[old.clone()] == *entry, hash) {
            Entry::Occupied(old) => Some(old.get().start),
            Entry::Vacant(slot) => {
                slot.insert(new);
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn early_and_late_entries_are_stored_once() {
        let (mut pool, entries) = (Pool::default(), 0..3 * FEW as u8);
        for entry in entries.clone().chain(entries.clone().rev()) {
            assert_eq!(pool.share(|out| out.push(entry)), usize::from(entry));
        }
        assert_eq!(pool.bytes, Vec::from_iter(entries));
    }
}

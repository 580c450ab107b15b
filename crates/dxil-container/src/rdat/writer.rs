//! Filling the tables of a new part. The order of the calls decides the order of the entries, and so the bytes.

use super::table::{Table, VERSION};
use crate::bytes::Put;
use crate::pool::Pool;

/// The part of a usual library has no more tables than this.
const USUAL_TABLES: usize = 4;

pub(super) struct TableWriter {
    /// Those that have an entry, in the order of their first.
    tables: Vec<Started>,
    share_records: bool,
    /// The entries of the arrays under construction, innermost last.
    pending: Vec<u32>,
}

struct Started {
    table: Table,
    /// The size of its records; zero if it is plain bytes.
    stride: usize,
    pool: Pool,
}

impl Started {
    fn size(&self) -> usize {
        self.pool.bytes.len().next_multiple_of(4) + if self.stride > 0 { 8 } else { 0 }
    }
}

impl TableWriter {
    pub(super) fn new(share_records: bool) -> Self {
        let mut writer = Self { tables: Vec::with_capacity(USUAL_TABLES), share_records, pending: Vec::new() };
        writer.string(b"");
        writer
    }

    pub(super) fn string(&mut self, text: &[u8]) -> u32 {
        pool(&mut self.tables, Table::Strings, 0).share(|out| out.put_terminated(text)) as u32
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> u32 {
        pool(&mut self.tables, Table::Bytes, 0).share(|out| out.extend_from_slice(bytes)) as u32
    }

    pub(super) fn numbers(&mut self, numbers: &[u32]) -> u32 {
        share_array(&mut self.tables, numbers)
    }

    /// Writes each item, and then the array of their references.
    pub(super) fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T, &mut Self) -> u32,
    ) -> u32 {
        let start = self.pending.len();
        for item in items {
            let reference = write(item, self);
            self.pending.push(reference);
        }
        let array = share_array(&mut self.tables, &self.pending[start..]);
        self.pending.truncate(start);
        array
    }

    pub(super) fn strings(&mut self, strings: &[&[u8]]) -> u32 {
        self.array(strings, |text, tables| tables.string(text))
    }

    pub(super) fn record(&mut self, table: Table, words: &[u32]) -> u32 {
        let stride = size_of_val(words);
        let pool = pool(&mut self.tables, table, stride);
        let write = |out: &mut Vec<u8>| out.put_words(words);
        let offset = if self.share_records { pool.share(write) } else { pool.append(write) };
        (offset / stride) as u32
    }

    /// Empty tables are left out.
    pub(super) fn finish(&self) -> Vec<u8> {
        let mut tables: Vec<_> = self.tables.iter().filter(|it| !it.pool.bytes.is_empty()).collect();
        tables.sort_unstable_by_key(|it| it.table as usize);
        let mut offset = 8 + 4 * tables.len();
        let mut out = Vec::with_capacity(offset + tables.iter().map(|it| 8 + it.size()).sum::<usize>());
        out.put_u32(VERSION);
        out.put_len(tables.len());
        for started in &tables {
            out.put_len(offset);
            offset += 8 + started.size();
        }
        for started @ Started { table, stride, pool } in tables {
            out.put_u32(table.id());
            out.put_len(started.size());
            if let Some(records) = pool.bytes.len().checked_div(*stride) {
                out.put_len(records);
                out.put_len(*stride);
            }
            out.extend_from_slice(&pool.bytes);
            out.pad_to_word();
        }
        out
    }
}

fn pool(tables: &mut Vec<Started>, table: Table, stride: usize) -> &mut Pool {
    match tables.iter().position(|it| it.table == table) {
        Some(position) => &mut tables[position].pool,
        None => &mut tables.push_mut(Started { table, stride, pool: Pool::default() }).pool,
    }
}

fn share_array(tables: &mut Vec<Started>, entries: &[u32]) -> u32 {
    let offset = pool(tables, Table::Arrays, 0).share(|out| {
        out.put_len(entries.len());
        out.put_words(entries);
    });
    (offset / 4) as u32
}

//! The bitstream: nested blocks of records.

use std::ops::Range;

use super::abbreviation::{Abbreviation, SHAPE_OPERANDS, read_list, read_single};
use super::bits::Bits;
use super::record::Record;
use crate::bitcode::codes::{Encoding, abbreviation, block, info};
use crate::bitcode::error::{Result, refuse, require};
use crate::limits::{BITCODE_ALLOWANCE, BITCODE_EXPANSION};

/// What a record, and each of its operands, is taken to cost in memory once it is in the module.
const RECORD_BYTES: usize = 24;
pub(super) const OPERAND_BYTES: usize = 8;

/// The memory of a [`Stream`], kept from one module to the next.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    /// Only ever grows: a record is a prefix of it.
    operands: Vec<u64>,
    encodings: Vec<Encoding>,
    /// The abbreviations that every block of a kind starts with.
    shared: [Vec<Abbreviation>; block::USE_LISTS as usize + 1],
    /// The abbreviations of each open block, the innermost last.
    active: Vec<Abbreviation>,
}

/// What comes next in a block.
pub(super) enum Entry {
    End,
    Block(u64),
    /// A record, with the number of its abbreviation.
    Record(u64),
}

/// An open block.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    abbreviation_width: u32,
    first_abbreviation: usize,
    /// The bit at which the block says that it ends.
    end: u64,
}

pub(super) struct Stream<'a> {
    bits: Bits<'a>,
    buffers: &'a mut Buffers,
    scope: Scope,
    entry_start: usize,
    budget: usize,
    has_block_info: bool,
}

impl<'a> Stream<'a> {
    /// A stream that stands after the magic number.
    pub(super) fn new(bytes: &'a [u8], buffers: &'a mut Buffers) -> Self {
        buffers.operands.resize(buffers.operands.len().max(SHAPE_OPERANDS), 0);
        buffers.encodings.clear();
        buffers.active.clear();
        buffers.shared.iter_mut().for_each(Vec::clear);
        let mut bits = Bits::new(bytes);
        bits.position = 32;
        let scope = Scope { abbreviation_width: 2, first_abbreviation: 0, end: 0 };
        let budget = bytes.len().saturating_mul(BITCODE_EXPANSION).saturating_add(BITCODE_ALLOWANCE);
        Self { bits, buffers, scope, entry_start: 0, budget, has_block_info: false }
    }

    /// The byte in which the latest entry starts.
    pub(super) fn offset(&self) -> usize {
        self.entry_start / 8
    }

    pub(super) fn position(&self) -> usize {
        self.bits.position
    }

    pub(super) fn seek(&mut self, position: usize) {
        self.bits.position = position;
    }

    pub(super) fn remaining_bytes(&self) -> usize {
        self.bits.remaining() / 8
    }

    /// Accounts for memory that the module is about to take.
    #[inline(always)]
    pub(super) fn charge(&mut self, bytes: usize) -> Result {
        let Some(rest) = self.budget.checked_sub(bytes) else {
            refuse!(Limit: "the bitcode unpacks to more than {BITCODE_EXPANSION} times its size");
        };
        self.budget = rest;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn check_end(&self) -> Result {
        require!(!self.bits.is_past_end(), "the bitcode is cut short");
        Ok(())
    }

    /// Reads a block's header, and returns the width of its abbreviation numbers and where it ends.
    fn header(&mut self) -> Result<(u32, u64)> {
        let width = self.bits.variable(4) as u32;
        self.bits.align_to_word();
        let words = self.bits.fixed(32);
        self.check_end()?;
        Ok((width, self.bits.position as u64 + words * 32))
    }

    /// Opens the block that [`Entry::Block`] announced. Pass the result to [`Self::leave`].
    pub(super) fn enter(&mut self, kind: u64) -> Result<Scope> {
        let (abbreviation_width, end) = self.header()?;
        require!((1..=64).contains(&abbreviation_width), "a block's codes are {abbreviation_width} bits wide");
        let Buffers { shared, active, .. } = &mut *self.buffers;
        let (first_abbreviation, inherited) = (active.len(), &shared[kind as usize]);
        active.extend_from_slice(inherited);
        let cost = inherited.len();
        self.charge(cost)?;
        Ok(std::mem::replace(&mut self.scope, Scope { abbreviation_width, first_abbreviation, end }))
    }

    pub(super) fn leave(&mut self, outer: Scope) {
        self.buffers.active.truncate(self.scope.first_abbreviation);
        self.scope = outer;
    }

    /// Whether the block that just ended did so where it said it would.
    pub(super) fn ended_as_declared(&self) -> bool {
        self.bits.position as u64 == self.scope.end
    }

    /// Passes over the block that [`Entry::Block`] announced.
    pub(super) fn skip(&mut self) -> Result {
        let (_, end) = self.header()?;
        require!(end - self.bits.position as u64 <= self.bits.remaining() as u64, "the bitcode is cut short");
        self.bits.position = end as usize;
        Ok(())
    }

    #[inline(always)]
    fn abbreviation_number(&mut self) -> u64 {
        self.entry_start = self.bits.position;
        self.bits.fixed(self.scope.abbreviation_width)
    }

    fn entry_numbered(&mut self, number: u64) -> Result<Entry> {
        let entry = match number {
            abbreviation::END_BLOCK => {
                self.bits.align_to_word();
                Entry::End
            }
            abbreviation::ENTER_BLOCK => Entry::Block(self.bits.variable(8)),
            number => return Ok(Entry::Record(number)),
        };
        self.check_end()?;
        Ok(entry)
    }

    /// The next entry, which may be the definition of an abbreviation.
    #[inline]
    pub(super) fn raw_entry(&mut self) -> Result<Entry> {
        let number = self.abbreviation_number();
        self.entry_numbered(number)
    }

    #[inline(always)]
    pub(super) fn entry(&mut self) -> Result<Entry> {
        match self.abbreviation_number() {
            number @ abbreviation::UNABBREVIATED.. => Ok(Entry::Record(number)),
            number => self.entry_after_definitions(number),
        }
    }

    #[inline(never)]
    fn entry_after_definitions(&mut self, mut number: u64) -> Result<Entry> {
        while number == abbreviation::DEFINE {
            let defined = self.define_abbreviation()?;
            self.buffers.active.push(defined);
            number = self.abbreviation_number();
        }
        self.entry_numbered(number)
    }

    /// The abbreviation number of the next record of a block that holds no blocks; none at its end.
    #[inline(always)]
    pub(super) fn flat_entry(&mut self) -> Result<Option<u64>> {
        match self.entry()? {
            Entry::End => Ok(None),
            Entry::Record(abbreviation) => Ok(Some(abbreviation)),
            Entry::Block(kind) => refuse!("a block of kind {kind} stands where only records may"),
        }
    }

    /// The next record of a block that holds no blocks; none at its end.
    #[inline]
    pub(super) fn next_record(&mut self) -> Result<Option<Record<'_>>> {
        self.flat_entry()?.map(|abbreviation| self.record(abbreviation)).transpose()
    }

    fn define_abbreviation(&mut self) -> Result<Abbreviation> {
        let count = self.length(5)?;
        require!(count != 0, "an abbreviation is empty");
        self.charge(count.saturating_mul(size_of::<Encoding>()))?;
        let mut bits = self.bits;
        let defined = Abbreviation::define(&mut bits, count, &mut self.buffers.encodings)?;
        self.bits.position = bits.position;
        Ok(defined)
    }

    /// Reads the block that gives abbreviations to other blocks.
    pub(super) fn block_info(&mut self) -> Result {
        require!(!std::mem::replace(&mut self.has_block_info, true), "there are two blocks of shared abbreviations");
        let mut target: Option<usize> = None;
        loop {
            match self.raw_entry()? {
                Entry::End => return Ok(()),
                Entry::Block(kind) => refuse!("a block of kind {kind} stands among the shared abbreviations"),
                Entry::Record(abbreviation::DEFINE) => {
                    let Some(target) = target else { refuse!("a shared abbreviation belongs to no block") };
                    let defined = self.define_abbreviation()?;
                    if let Some(shared) = self.buffers.shared.get_mut(target) {
                        shared.push(defined);
                    }
                }
                Entry::Record(abbreviation) => {
                    let mut record = self.record(abbreviation)?;
                    match record.code {
                        info::SELECT_BLOCK => target = Some(record.next()? as u32 as usize),
                        info::BLOCK_NAME | info::RECORD_NAME => {
                            require!(target.is_some(), "a name belongs to no block")
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// A count of things that take at least a bit each.
    #[inline(always)]
    fn length(&mut self, width: u32) -> Result<usize> {
        let length = self.bits.variable(width);
        self.plausible(length)
    }

    #[inline(always)]
    fn plausible(&self, length: u64) -> Result<usize> {
        let length = length as u32 as usize;
        require!(length <= self.bits.remaining(), "the bitcode is cut short: a record runs past its end");
        Ok(length)
    }

    #[inline(always)]
    fn abbreviation(&self, number: u64) -> Option<Abbreviation> {
        let index = (number as u32).checked_sub(abbreviation::FIRST_DEFINED as u32)? as usize;
        self.buffers.active.get(self.scope.first_abbreviation.checked_add(index)?).copied()
    }

    /// Pays for `count` operands, and makes room for them after the first `kept`.
    #[inline(always)]
    fn make_room(&mut self, kept: usize, count: usize) -> Result {
        self.charge(count.saturating_mul(OPERAND_BYTES))?;
        if self.buffers.operands.len() < kept + count {
            self.grow(kept + count);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, count: usize) {
        self.buffers.operands.resize(count, 0);
    }

    /// Reads the record that [`Entry::Record`] announced.
    #[inline(always)]
    pub(super) fn record(&mut self, abbreviation: u64) -> Result<Record<'_>> {
        self.any_record::<false>(abbreviation)
    }

    /// Like [`Self::record`], tuned for short records: instructions and constants.
    #[inline(always)]
    pub(super) fn code_record(&mut self, abbreviation: u64) -> Result<Record<'_>> {
        self.any_record::<true>(abbreviation)
    }

    #[inline(always)]
    fn any_record<const IS_CODE: bool>(&mut self, abbreviation: u64) -> Result<Record<'_>> {
        self.charge(RECORD_BYTES)?;
        let (code, count) = if abbreviation == abbreviation::UNABBREVIATED {
            self.plain::<IS_CODE>()?
        } else {
            self.abbreviated(abbreviation)?
        };
        self.check_end()?;
        Ok(Record { code: u64::from(code as u32), operands: &self.buffers.operands[..count] })
    }

    #[inline(always)]
    fn plain<const IS_CODE: bool>(&mut self) -> Result<(u64, usize)> {
        let mut window = self.bits.window();
        let (mut code, mut count) = (window.variable(6), window.variable(6));
        if !self.bits.pass(window) {
            std::hint::cold_path();
            (code, count) = (self.bits.variable(6), self.bits.variable(6));
        }
        let count = self.plausible(count)?;
        self.make_room(0, count)?;
        let mut bits = self.bits;
        let out = &mut self.buffers.operands[..count];
        // Outside code, a long record is most often a number and then a string or flags.
        if !IS_CODE
            && let [first, rest @ ..] = out
            && count > 4
        {
            *first = bits.variable(6);
            bits.even_run(rest);
        } else {
            bits.variable6_run(out);
        }
        self.bits.position = bits.position;
        Ok((code, count))
    }

    #[inline(always)]
    fn abbreviated(&mut self, number: u64) -> Result<(u64, usize)> {
        let Some(abbreviation) = self.abbreviation(number) else { refuse!("abbreviation {number} is not defined") };
        self.charge(abbreviation.operand_encodings().saturating_mul(OPERAND_BYTES))?;
        let out = self.buffers.operands.first_chunk_mut();
        let (code, count) = match out.and_then(|out| abbreviation.read_shape(&mut self.bits, out)) {
            Some(count) => (abbreviation.code.into(), count),
            None => self.singles(abbreviation.singles())?,
        };
        let list = abbreviation.list();
        Ok((code, if list.is_empty() { count } else { count + self.list(list, count)? }))
    }

    /// Reads a record's code and the operands before its list, and counts those.
    #[inline(never)]
    fn singles(&mut self, encodings: Range<usize>) -> Result<(u64, usize)> {
        let Buffers { operands, encodings: all, .. } = &mut *self.buffers;
        let Some((&code, encodings)) = all[encodings].split_first() else {
            refuse!("an abbreviation starts with a list");
        };
        let code = read_single(&mut self.bits, code);
        operands.resize(operands.len().max(encodings.len()), 0);
        for (operand, &encoding) in operands.iter_mut().zip(encodings) {
            *operand = read_single(&mut self.bits, encoding);
        }
        Ok((code, encodings.len()))
    }

    /// Reads the array or blob that ends a record, after `kept` operands, and returns its length.
    #[inline(never)]
    fn list(&mut self, encodings: Range<usize>, kept: usize) -> Result<usize> {
        let count = self.length(6)?;
        self.make_room(kept, count)?;
        let mut bits = self.bits;
        read_list(&mut bits, &self.buffers.encodings[encodings], &mut self.buffers.operands[kept..kept + count])?;
        self.bits.position = bits.position;
        Ok(count)
    }

    /// If the announced record is `code` and an array of bytes, appends them to `out`. Embedded sources are such.
    #[inline]
    pub(super) fn byte_record(&mut self, abbreviation: u64, code: u64, out: &mut Vec<u8>) -> Result<bool> {
        let is_bytes =
            |list: Range<usize>| matches!(self.buffers.encodings[list], [Encoding::Array, Encoding::Fixed(8)]);
        if !self.abbreviation(abbreviation).is_some_and(|it| it.is_list_of(code) && is_bytes(it.list())) {
            return Ok(false);
        }
        let count = self.length(6)?;
        self.charge(RECORD_BYTES + count)?;
        self.bits.bytes(count, out);
        self.check_end().map(|()| true)
    }
}

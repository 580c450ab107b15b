//! Any bitstream as a flat list of records. It shares nothing with the reader under test, and knows no record's meaning.

use std::collections::BTreeMap;

const MAGIC: &[u8] = b"BC\xC0\xDE";
const BLOCK_INFO: u64 = 0;
const CHAR6: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
/// Literals take no bits, so the stream's size does not bound their number.
const MAX_NUMBERS: usize = 1 << 18;

#[derive(Clone)]
pub(crate) enum Entry {
    Enter(u64),
    End,
    /// The code, then the operands.
    Record(Vec<u64>),
}

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u64),
    Variable(u64),
    Array,
    Char6,
}

/// The first top-level block, without its abbreviations.
pub(crate) fn read(file: &[u8]) -> Option<Vec<Entry>> {
    let mut bits = Reader { bytes: file.strip_prefix(MAGIC)?, position: 0, budget: MAX_NUMBERS };
    let mut shared = BTreeMap::<u64, Vec<Vec<Field>>>::new();
    let (mut entries, mut open, mut described) = (Vec::new(), vec![(u64::MAX, 2, Vec::new())], 0);
    loop {
        let (block, width, abbreviations) = open.last_mut()?;
        let block = *block;
        let record = match bits.fixed(*width)? {
            0 => {
                bits.align();
                entries.push(Entry::End);
                open.pop();
                if open.len() == 1 {
                    return Some(entries);
                }
                continue;
            }
            1 => {
                let (kind, width) = (bits.variable(8)?, bits.variable(4)?);
                bits.align();
                bits.fixed(32)?;
                entries.push(Entry::Enter(kind));
                open.push((kind, width, shared.get(&kind).cloned().unwrap_or_default()));
                continue;
            }
            2 => {
                let fields = (0..bits.variable(5)?).map(|_| bits.field()).collect::<Option<_>>()?;
                if block == BLOCK_INFO { shared.entry(described).or_default() } else { abbreviations }.push(fields);
                continue;
            }
            3 => bits.record(&[Field::Variable(6), Field::Array, Field::Variable(6)])?,
            number => bits.record(abbreviations.get(number as usize - 4)?)?,
        };
        match record[..] {
            [] => return None,
            [1, kind] if block == BLOCK_INFO => described = kind,
            _ => entries.push(Entry::Record(record)),
        }
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
    budget: usize,
}

impl Reader<'_> {
    fn fixed(&mut self, width: u64) -> Option<u64> {
        (0..width.min(64)).try_fold(0, |number, bit| {
            let set = self.bytes.get(self.position / 8)? >> (self.position % 8) & 1;
            self.position += 1;
            Some(number | u64::from(set) << bit)
        })
    }

    fn variable(&mut self, width: u64) -> Option<u64> {
        let (mut number, step) = (0, width.checked_sub(1).filter(|&step| step > 0)?);
        for shift in (0..64).step_by(step as usize) {
            number |= self.fixed(step)? << shift;
            if self.fixed(1)? == 0 {
                return Some(number);
            }
        }
        None
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    fn field(&mut self) -> Option<Field> {
        if self.fixed(1)? == 1 {
            return self.variable(8).map(Field::Literal);
        }
        match self.fixed(3)? {
            1 => self.variable(5).map(Field::Fixed),
            2 => self.variable(5).map(Field::Variable),
            3 => Some(Field::Array),
            4 => Some(Field::Char6),
            _ => None,
        }
    }

    fn number(&mut self, field: Field) -> Option<u64> {
        self.budget = self.budget.checked_sub(1)?;
        match field {
            Field::Literal(number) => Some(number),
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(width) => self.variable(width),
            Field::Char6 => Some(CHAR6[self.fixed(6)? as usize].into()),
            Field::Array => None,
        }
    }

    fn record(&mut self, fields: &[Field]) -> Option<Vec<u64>> {
        let [scalars @ .., Field::Array, element] = fields else {
            return fields.iter().map(|&field| self.number(field)).collect();
        };
        let mut record = self.record(scalars)?;
        for _ in 0..self.variable(6)? {
            record.push(self.number(*element)?);
        }
        Some(record)
    }
}

/// Writes every record in full, with `width` bits for what comes next.
pub(crate) fn write(entries: &[Entry], width: usize) -> Vec<u8> {
    let (mut bits, mut starts) = (Writer { bytes: MAGIC.to_vec(), position: 32 }, Vec::new());
    for entry in entries {
        match entry {
            Entry::Enter(kind) => {
                bits.fixed(1, if starts.is_empty() { 2 } else { width });
                bits.variable(*kind, 8);
                bits.variable(width as u64, 4);
                bits.align();
                bits.fixed(0, 32);
                starts.push(bits.bytes.len());
            }
            Entry::End => {
                bits.fixed(0, width);
                bits.align();
                if let Some(start) = starts.pop() {
                    let words = (bits.bytes.len() - start) as u32 / 4;
                    bits.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
                }
            }
            Entry::Record(record) => {
                bits.fixed(3, width);
                bits.variable(record[0], 6);
                bits.variable(record.len() as u64 - 1, 6);
                record[1..].iter().for_each(|&operand| bits.variable(operand, 6));
            }
        }
    }
    bits.bytes
}

struct Writer {
    bytes: Vec<u8>,
    position: usize,
}

impl Writer {
    /// At most 32 bits.
    fn fixed(&mut self, number: u64, width: usize) {
        let (first, shifted) = (self.position / 8, number << (self.position % 8));
        self.position += width;
        self.bytes.resize(self.position.div_ceil(8), 0);
        self.bytes[first..].iter_mut().zip(shifted.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
    }

    fn variable(&mut self, number: u64, width: usize) {
        let more = 1 << (width - 1);
        if number < more {
            return self.fixed(number, width);
        }
        self.fixed(number % more + more, width);
        self.variable(number / more, width);
    }

    fn align(&mut self) {
        self.fixed(0, self.position.next_multiple_of(32) - self.position);
    }
}

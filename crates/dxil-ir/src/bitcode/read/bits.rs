//! Numbers of any width, read from any bit.

/// How many bits of a [`Bits::peek`] are sure to come from the input.
const WINDOW: u32 = 56;

/// A position in the input. Past its end come zeros, so that callers check once for a record and not for each number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    pub(super) position: usize,
}

#[inline(always)]
fn low_bits(count: u32) -> u64 {
    (1 << count) - 1
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline(always)]
    pub(super) fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    #[inline(always)]
    pub(super) fn is_past_end(&self) -> bool {
        self.position > self.bytes.len() * 8
    }

    pub(super) fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    #[inline(always)]
    fn peek(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }

    /// A number of at most [`WINDOW`] bits.
    #[inline(always)]
    fn narrow(&mut self, width: u32) -> u64 {
        let number = self.peek() & low_bits(width);
        self.position += width as usize;
        number
    }

    /// A number of at most 64 bits.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> u64 {
        if width <= WINDOW { self.narrow(width) } else { self.narrow(32) | self.narrow(width - 32) << 32 }
    }

    /// A number in chunks of 1 to 32 bits. Bits beyond the 64th wrap around, as they do in DXC.
    #[inline(always)]
    pub(super) fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.narrow(width);
        let (mut number, mut shift) = (chunk & (more - 1), 0u32);
        while chunk & more != 0 {
            chunk = self.narrow(width);
            shift = shift.wrapping_add(width - 1);
            number |= (chunk & (more - 1)).wrapping_shl(shift);
        }
        number
    }

    /// Fills `out` with numbers in chunks of six bits, which most operands are.
    ///
    /// One load shows where up to nine numbers end, so neither a load nor a branch depends on the length of each.
    #[inline(always)]
    pub(super) fn variable6_run(&mut self, mut out: &mut [u64]) {
        const MORE_FLAGS: u64 = 0o40_40_40_40_40_40_40_40_40;
        while let [first, ..] = out {
            let window = self.peek();
            let mut ends = !window & MORE_FLAGS;
            if ends == 0 {
                *first = self.variable(6);
                out = &mut out[1..];
                continue;
            }
            let mut used = 0;
            while ends != 0 {
                let Some(number) = out.split_off_first_mut() else { break };
                let chunks = (window & (ends ^ (ends - 1))) >> used;
                used = ends.trailing_zeros() + 1;
                ends &= ends - 1;
                *number = chunks & 0x1f | chunks >> 1 & 0x1f << 5 | chunks >> 2 & 0x1f << 10;
                if chunks >> 18 != 0 {
                    *number |= (3..9).fold(0, |high, chunk| high | chunks >> chunk & 0x1f << (5 * chunk));
                }
            }
            self.position += used as usize;
        }
    }

    /// Like [`Self::variable6_run`], but quicker if it starts with text, whose characters take two chunks each.
    #[inline(always)]
    pub(super) fn text_run(&mut self, mut out: &mut [u64]) {
        while let Some(four) = out.first_chunk_mut::<4>() {
            let window = self.peek();
            if window & 0o4040_4040_4040_4040 != 0o0040_0040_0040_0040 {
                break;
            }
            let joined = window & 0o0037_0037_0037_0037 | window >> 1 & 0o1740_1740_1740_1740;
            *four = [0, 12, 24, 36].map(|shift| joined >> shift & 0o7777);
            self.position += 48;
            out = &mut out[4..];
        }
        self.variable6_run(out);
    }

    /// Fills `out` with what `decode` makes of numbers of at most eight bits.
    #[inline(always)]
    pub(super) fn narrow_run(&mut self, width: u32, out: &mut [u64], decode: impl Fn(u64) -> u64) {
        let (sevens, rest) = out.as_chunks_mut::<7>();
        let mut fill = |numbers: &mut [u64]| {
            let mut window = self.peek();
            self.position += numbers.len() * width as usize;
            for number in numbers {
                *number = decode(window & low_bits(width));
                window >>= width;
            }
        };
        sevens.iter_mut().for_each(|seven| fill(seven));
        fill(rest);
    }

    /// Appends `count` bytes, which need not be aligned.
    pub(super) fn bytes(&mut self, count: usize, out: &mut Vec<u8>) {
        let (end, end_position) = (out.len() + count, self.position + count * 8);
        out.reserve(count + 7);
        while out.len() < end {
            out.extend_from_slice(&self.narrow(WINDOW).to_le_bytes()[..7]);
        }
        out.truncate(end);
        self.position = end_position;
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

//! MD5 of several inputs at once, one in each lane of a vector. Within one input, every step waits for the last.

use std::array::from_fn;
use std::cmp::Reverse;

use wide::u32x8 as Lanes;

use super::Hash;

const LANES: usize = 8;

/// Fewer inputs than this are hashed sooner one by one.
const FEWEST_WORTHWHILE: usize = 2;

/// The fraction of |sin(step + 1)|, in 32 bits.
#[rustfmt::skip]
const SINES: [u32; 64] = [
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
];

/// Takes in the hashes' whole blocks, for as long as enough of the hashes have any.
pub(super) fn advance(hashes: &mut [Hash<'_>]) {
    let mut waiting: Vec<_> = hashes.iter_mut().filter(|hash| !hash.blocks.is_empty()).collect();
    // The longest start first, so that the lanes run dry at about the same time.
    waiting.sort_unstable_by_key(|hash| Reverse(hash.blocks.len()));
    let mut waiting = waiting.into_iter();
    let mut running = Vec::with_capacity(LANES);
    loop {
        running.extend(waiting.by_ref().take(LANES - running.len()));
        if running.len() < FEWEST_WORTHWHILE {
            return;
        }
        advance_until_one_ends(&mut running);
        running.retain(|hash| !hash.blocks.is_empty());
    }
}

fn advance_until_one_ends(hashes: &mut [&mut Hash<'_>]) {
    let count = hashes.iter().map(|hash| hash.blocks.len()).min().unwrap_or(0);
    // A spare lane repeats another's work.
    let in_lane = |lane: usize| &hashes[lane % hashes.len()];
    let blocks: [_; LANES] = from_fn(|lane| &in_lane(lane).blocks[..count]);
    let mut state = from_fn(|word| Lanes::from_array(from_fn(|lane| in_lane(lane).state[word])));
    for index in 0..count {
        state = compress(state, blocks.map(|blocks| &blocks[index]));
    }
    for (lane, hash) in hashes.iter_mut().enumerate() {
        hash.state = state.map(|word| word.to_array()[lane]);
        hash.blocks = &hash.blocks[count..];
    }
}

#[inline(always)]
fn compress(before: [Lanes; 4], blocks: [&[u8; 64]; LANES]) -> [Lanes; 4] {
    let mut words = [Lanes::splat(0); 16];
    for (index, word) in words.iter_mut().enumerate() {
        *word = Lanes::from_array(blocks.map(|block| u32::from_le_bytes(block.as_chunks().0[index])));
    }
    let input = |step: usize, word: usize| words[word % 16] + Lanes::splat(SINES[step]);
    let mut state = before;
    round(&mut state, [7, 12, 17, 22], |step| input(step, step), |b, c, d| d ^ (b & (c ^ d)));
    round(&mut state, [5, 9, 14, 20], |step| input(16 + step, 5 * step + 1), |b, c, d| (b & d) | (c & !d));
    round(&mut state, [4, 11, 16, 23], |step| input(32 + step, 3 * step + 5), |b, c, d| b ^ (c ^ d));
    round(&mut state, [6, 10, 15, 21], |step| input(48 + step, 7 * step), |b, c, d| c ^ (b | !d));
    from_fn(|word| before[word] + state[word])
}

#[inline(always)]
fn round(
    state: &mut [Lanes; 4],
    rotations: [u32; 4],
    input: impl Fn(usize) -> Lanes,
    mix: impl Fn(Lanes, Lanes, Lanes) -> Lanes,
) {
    for first in [0, 4, 8, 12] {
        for (offset, rotation) in rotations.into_iter().enumerate() {
            let [a, b, c, d] = *state;
            let sum = a + input(first + offset) + mix(b, c, d);
            *state = [d, b + (sum << rotation | sum >> (32 - rotation)), b, c];
        }
    }
}

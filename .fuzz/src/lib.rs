//! Connects the targets of `dxil-fuzz` to libFuzzer.

use dxil_fuzz::{Rng, Target};

/// Defines libFuzzer's entry points for a [`Target`].
#[macro_export]
macro_rules! target {
    ($target:expr) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            ($target.check)(input);
        });
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(&$target, buffer, size, max_size, seed)
        });
    };
}

/// Three changes in four are the target's own, and the rest are libFuzzer's changes to bytes. Returns the new size.
pub fn mutate(target: &Target, buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    match (rng.u8(..4) > 0).then(|| (target.mutate)(&buffer[..size], rng)).flatten() {
        Some(changed) if changed.len() <= max_size => {
            buffer[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(buffer, size, max_size),
    }
}

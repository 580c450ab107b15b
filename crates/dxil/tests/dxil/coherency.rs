//! Merging coherency, the warnings about it, and the repair.

use dxil::{Coherency, FinalizeOptions, ResourceProperties, Rule};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::files;

const RAW_UAV: u32 = 0x100b;

fn warnings(file: &[u8]) -> (bool, bool) {
    let report = dxil::validate(file);
    assert!(report.is_valid(), "{report}");
    (report.has(Rule::LintCoherencyLost), report.has(Rule::LintCoherencyNotCanonical))
}

/// The level of each annotation, in order.
fn annotation_levels(file: &[u8]) -> Vec<Coherency> {
    let text = dxil::disassemble(file).unwrap();
    let level = |line: &str| {
        let words = line.split_once("ResourceProperties { i32 ").map_or("0", |(_, words)| words);
        ResourceProperties::from_words([words.split(',').next().unwrap().parse().unwrap(), 0]).coherency()
    };
    text.lines().filter(|line| line.contains("= call %dx.types.Handle @dx.op.annotateHandle")).map(level).collect()
}

#[test]
fn all_nine_merges_take_the_higher_level() {
    use Coherency::{Global, None, Reorder};
    let table = [[None, Reorder, Global], [Reorder, Reorder, Global], [Global, Global, Global]];
    let at = |level| ResourceProperties::from_words([RAW_UAV, 0]).with_coherency(level);
    for (&left, row) in Coherency::ALL.iter().zip(table) {
        for (&right, merged) in Coherency::ALL.iter().zip(row) {
            assert_eq!(left.merge(right), merged);
            assert_eq!(at(left).merge(at(right)), Ok(at(merged)));
        }
    }
}

#[test]
fn merging_writes_global_without_the_reorder_bit() {
    let both = ResourceProperties::from_words([RAW_UAV | 0x14000, 0]);
    assert_eq!(both.merge(both).unwrap().to_words(), [RAW_UAV | 0x4000, 0]);
}

#[test]
fn different_resources_do_not_merge() {
    let raw = ResourceProperties::from_words([RAW_UAV, 0]);
    for other in [[0x100c, 16], [0xb, 0], [RAW_UAV | 0x2000, 0]] {
        assert!(raw.merge(ResourceProperties::from_words(other)).is_err(), "{other:x?}");
    }
}

fn structured_buffers() -> impl Strategy<Value = ResourceProperties> {
    let words = |(bits, stride): (u32, u32)| ResourceProperties::from_words([0x100c | bits & 0x1cf00, stride]);
    (any::<u32>(), prop_oneof![9 => Just(16), 1 => Just(32)]).prop_map(words)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn merging_is_a_join(a in structured_buffers(), b in structured_buffers(), c in structured_buffers()) {
        let merge = |left: Option<ResourceProperties>, right: Option<ResourceProperties>| left?.merge(right?).ok();
        let canonical = Some(a.with_coherency(a.coherency()));
        let (a, b, c) = (Some(a), Some(b), Some(c));
        prop_assert_eq!(merge(a, b), merge(b, a));
        prop_assert_eq!(merge(merge(a, b), c), merge(a, merge(b, c)));
        prop_assert_eq!(merge(a, a), canonical);
    }
}

#[test]
fn each_case_warns_as_its_folder_says_and_is_repaired_once() {
    let mut options = FinalizeOptions::default();
    options.merge_coherency = true;
    let folders = [
        ("sound", (false, false)),
        ("lost", (true, false)),
        ("not-canonical", (false, true)),
        ("lost-and-not-canonical", (true, true)),
    ];
    for (folder, expected) in folders {
        for (name, file) in files::containers_in(&format!("coherency/{folder}")) {
            assert_eq!(warnings(&file), expected, "{name}");
            let repaired = dxil::finalize(&file, &options).unwrap_or_else(|report| panic!("{name}: {report}"));
            assert_eq!(warnings(&repaired.bytes), (false, false), "{name}");
            assert_eq!(repaired.changes.is_empty(), folder == "sound", "{name}: {:?}", repaired.changes);

            let (before, after) = (annotation_levels(&file), annotation_levels(&repaired.bytes));
            assert_eq!(before.len(), after.len(), "{name}");
            assert!(before.iter().zip(&after).all(|(before, after)| before <= after), "{name}");
            assert_eq!(dxil::finalize(&repaired.bytes, &options).unwrap().bytes, repaired.bytes, "{name}");
        }
    }
}

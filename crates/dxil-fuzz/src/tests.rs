//! A short run of each target, the same every time.

use std::panic::catch_unwind;

use super::*;

fn run(target: &Target, rounds: u64) {
    let seeds = target.seeds_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases")).unwrap();
    let mut read = 0;
    for round in 0..rounds {
        let rng = &mut Rng::with_seed(round);
        let seed = rng.choice(&seeds).expect("there are seeds");
        let input = (target.mutate)(seed, rng).filter(|_| round % 4 != 0).unwrap_or_else(|| {
            let mut damaged = seed.clone();
            damaged[rng.usize(..seed.len())] = rng.u8(..);
            damaged
        });
        read += u64::from(catch_unwind(|| (target.check)(&input)).unwrap_or_else(|_| {
            let path = std::env::temp_dir().join(format!("dxil-fuzz-{}-{round}", target.name));
            fs::write(&path, &input).unwrap();
            panic!("the input is in {}", path.display());
        }));
    }
    assert!(rounds / 10 < read && read < rounds, "{read} of {rounds} inputs could be read");
}

#[test]
fn containers() {
    run(&CONTAINER, 150);
}

#[test]
fn bitcode() {
    run(&BITCODE, 300);
}

#[test]
fn text() {
    run(&TEXT, 200);
}

#[test]
fn root_signatures() {
    run(&ROOTSIG, 1000);
}

#[test]
fn pdbs() {
    run(&PDB, 150);
}

#[test]
fn each_pdb_seed_has_sources() {
    let seeds = seeds::pdb(include_bytes!("../shaders/compute_debug.dxil"));
    let sources = seeds.iter().map(|seed| dxil::pdb::DebugInfo::read(seed).unwrap().sources.len());
    assert_eq!(sources.collect::<Vec<_>>(), [1, 1, 2]);
}

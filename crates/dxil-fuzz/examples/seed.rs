//! Fills `.fuzz/corpus` from the shaders under some folders: `cargo run -p dxil-fuzz --example seed FOLDER...`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for target in dxil_fuzz::TARGETS {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.fuzz/corpus").join(target.name);
        fs::create_dir_all(&corpus)?;
        for folder in env::args_os().skip(1) {
            for seed in target.seeds_in(folder.as_ref())? {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&seed);
                fs::write(corpus.join(format!("{hash:016x}")), seed)?;
            }
        }
        println!("{}: {} inputs", target.name, fs::read_dir(corpus)?.count());
    }
    Ok(())
}

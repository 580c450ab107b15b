//! The compiled shaders in `tests/cases` at the repository's root.

use std::fs;
use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)
}

pub(crate) fn read(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The name and contents of each container in a folder, which must have some.
pub(crate) fn containers_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> =
        names.filter(|name| name.ends_with(".dxil")).map(|name| format!("{folder}/{name}")).collect();
    assert!(!names.is_empty(), "{folder} has no containers");
    names.sort();
    names.into_iter().map(|name| (read(&name), name)).map(|(contents, name)| (name, contents)).collect()
}

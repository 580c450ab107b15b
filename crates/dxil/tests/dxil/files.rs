//! The shaders in `tests/cases` at the repository's root.

use std::fs;
use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(name)
}

pub(crate) fn read(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The files in a folder that have this ending, without it. There must be some.
pub(crate) fn names_in(folder: &str, ending: &str) -> Vec<String> {
    let names = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter_map(|name| Some(name.strip_suffix(ending)?.to_owned())).collect();
    assert!(!names.is_empty(), "{folder} has no {ending} files");
    names.sort();
    names
}

/// The path and contents of each container in a folder.
pub(crate) fn containers_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let paths = names_in(folder, ".dxil").into_iter().map(|name| format!("{folder}/{name}.dxil"));
    paths.map(|path| (path.clone(), read(&path))).collect()
}

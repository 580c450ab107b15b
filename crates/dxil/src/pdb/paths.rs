//! Paths from a PDB, made safe to create on any system.

use std::collections::HashSet;

use crate::limits::{MAX_SOURCE_FOLDERS, MAX_SOURCE_NAME_BYTES};

/// Relative paths, of which none is the same as another or as the folder of another.
pub(super) fn relative<'p>(stored: impl Iterator<Item = &'p str>) -> Vec<String> {
    let mut paths: Vec<_> = stored.map(inside).collect();
    let folders = paths.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| path[..end].to_lowercase()));
    let mut taken: HashSet<_> = folders.collect();
    for (index, path) in paths.iter_mut().enumerate() {
        // No stored name keeps a `~`, so this makes the path unique. It also rules out Windows' short names.
        if !taken.insert(path.to_lowercase()) {
            *path = format!("{path}~{index}");
        }
    }
    paths
}

fn inside(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match (name, names.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    let names = &names[names.len().saturating_sub(MAX_SOURCE_FOLDERS + 1)..];
    if names.is_empty() {
        "_".to_owned()
    } else {
        names.iter().map(|name| portable(name)).collect::<Vec<_>>().join("/")
    }
}

fn portable(name: &str) -> String {
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_SOURCE_NAME_BYTES))..];
    // Windows drops dots and spaces at the end, which could make `..` of another name.
    let kept = name.trim_end_matches(['.', ' ']);
    let mut safe = kept.replace(|it: char| it.is_control() || "<>:\"|?*~".contains(it), "_");
    safe.extend(name[kept.len()..].chars().map(|_| '_'));
    if is_device(&safe) || safe.eq_ignore_ascii_case(".git") { format!("_{safe}") } else { safe }
}

/// Whether Windows takes the name for a device, in whatever folder and with whatever extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_inside() {
        for (stored, safe) in [
            ("./lib/a.hlsli", "lib/a.hlsli"),
            ("lib/../a.hlsl", "a.hlsl"),
            ("a/../../../b", "__/__/b"),
            ("/work/a.hlsl", "work/a.hlsl"),
            (r"C:\game\..\a.hlsl", "C_/a.hlsl"),
            (r"\\server\share\a.hlsl:stream", "server/share/a.hlsl_stream"),
            (".. /nul.hlsl", "___/_nul.hlsl"),
            (".git/config", "_.git/config"),
            ("a\0\n", "a__"),
            ("", "_"),
        ] {
            assert_eq!(inside(stored), safe);
        }
        assert!(inside(&format!("{}/", "é".repeat(999)).repeat(999)).len() < 7000);
    }

    #[test]
    fn paths_are_distinct() {
        assert_eq!(relative(["a.h", "./A.h", "d", "d/e", "d~2"].into_iter()), ["a.h", "A.h~1", "d~2", "d/e", "d_2"]);
    }
}

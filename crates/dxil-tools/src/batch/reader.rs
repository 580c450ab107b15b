//! Reads a few files, and gives them to a worker together.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::search::{Entry, Origin, Wanted};
use crate::input;
use crate::limits::READ_AHEAD_BYTES;

/// What became of one entry. `Ok(None)` is a file in a folder that was not wanted.
pub(super) type Done<T> = (PathBuf, Result<Option<T>>);

pub(super) struct Reader<'a, W> {
    wanted: Wanted,
    new_worker: &'a dyn Fn() -> W,
    worker: W,
    /// The files that have been read, end to end.
    bytes: Vec<u8>,
}

impl<'a, T, W: FnMut(&[&[u8]]) -> Vec<T>> Reader<'a, W> {
    pub(super) fn new(wanted: Wanted, new_worker: &'a dyn Fn() -> W) -> Self {
        Self { wanted, new_worker, worker: new_worker(), bytes: Vec::new() }
    }

    pub(super) fn work_on(&mut self, entries: Vec<Entry>) -> Vec<Done<T>> {
        let (mut done, mut read) = (Vec::with_capacity(entries.len()), Vec::with_capacity(entries.len()));
        for Entry { path, origin } in entries {
            let range = self.read(&path, origin);
            read.push((path, range));
            if self.bytes.len() >= READ_AHEAD_BYTES {
                self.work(&mut read, &mut done);
            }
        }
        self.work(&mut read, &mut done);
        done
    }

    /// Where the file is in `bytes`, if it is wanted.
    fn read(&mut self, path: &Path, origin: Origin) -> Result<Option<Range<usize>>> {
        let (start, bytes) = (self.bytes.len(), &mut self.bytes);
        let is_wanted = match origin {
            Origin::Named => input::append(path, bytes).map(|()| true),
            Origin::Opened(file) => file.append(bytes).map(|()| true).with_context(|| input::cannot_read(path)),
            Origin::Found => input::append_if(path, bytes, Wanted::may_start_with)
                .map(|was_read| was_read && self.wanted.accepts(&bytes[start..])),
            Origin::Unreadable(error) => Err(anyhow::Error::new(error).context(input::cannot_read(path))),
        };
        if !matches!(is_wanted, Ok(true)) {
            bytes.truncate(start);
        }
        Ok(is_wanted?.then_some(start..bytes.len()))
    }

    /// Moves the entries from `read` to `done`, and keeps a bug that one file sets off from stopping the others.
    fn work(&mut self, read: &mut Vec<Done<Range<usize>>>, done: &mut Vec<Done<T>>) {
        let Self { bytes, worker, new_worker, .. } = self;
        let mut attempt = |files: &[&[u8]]| {
            panic::catch_unwind(AssertUnwindSafe(|| worker(files)))
                .map_err(|_| *worker = new_worker())
                .unwrap_or_default()
        };
        let files: Vec<_> = read.iter().filter_map(|(_, range)| Some(&bytes[range.as_ref().ok()?.clone()?])).collect();
        let mut results = attempt(&files).into_iter();
        for (path, range) in read.drain(..) {
            let result_of = |range: Range<usize>| {
                results.next().or_else(|| attempt(&[&bytes[range]]).pop()).ok_or_else(|| {
                    anyhow!(
                        "cannot finish {}: this is a bug in dxil; please report it with the file",
                        input::name(&path)
                    )
                })
            };
            let result = range.and_then(|range| range.map(result_of).transpose());
            done.push((path, result));
        }
        bytes.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_over_one_file_spares_those_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |name: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, name).unwrap();
            Entry { path, origin: Origin::Named }
        };
        let number = |file: &&[u8]| str::from_utf8(file).unwrap().parse::<u32>().unwrap();
        let new_worker = || |files: &[&[u8]]| files.iter().map(number).collect();
        let done = Reader::new(Wanted::Dxil, &new_worker).work_on(["1", "two", "3"].map(entry).into());
        let results: Vec<_> = done.into_iter().map(|(_, result)| result.ok().flatten()).collect();
        assert_eq!(results, [Some(1), None, Some(3)]);
    }
}

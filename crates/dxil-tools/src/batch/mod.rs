//! Running a command over many files and folders: on all cores, with results in a stable order.

mod parallel;
mod progress;
mod search;

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

pub(crate) use search::Wanted;

use crate::console::Console;
use crate::input;
use crate::limits::MAX_JOBS;
use progress::Progress;
use search::{Entry, Origin};

/// The arguments of a command that takes many files.
#[derive(Debug, clap::Args)]
pub(crate) struct Batch {
    /// Files, folders to search for shaders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// How many files to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[arg(skip)]
    hides_progress: bool,
}

/// What became of one entry. `Ok(None)` is a file in a folder that was not wanted.
type Done<T> = (PathBuf, Result<Option<T>>);

impl Batch {
    pub(crate) fn hide_progress(&mut self) {
        self.hides_progress = true;
    }

    /// The path, if there is just one and it is no folder.
    pub(crate) fn single_file(&self) -> Option<&Path> {
        match self.paths.as_slice() {
            [path] if !search::is_folder(path) => Some(path),
            _ => None,
        }
    }

    /// Passes each file's path and bytes to a worker, of which `new_worker` makes one for each thread. Passes each
    /// result, or the reason why the file cannot be read, to `consume`, in order and on this thread.
    ///
    /// Returns how many files in folders were skipped. Fails if `consume` does, or if no file was found.
    pub(crate) fn run<W, T>(
        &self,
        out: &mut Console,
        wanted: Wanted,
        new_worker: impl Fn() -> W + Sync,
        mut consume: impl FnMut(&mut Console, &Path, Result<T>) -> Result<()>,
    ) -> Result<usize>
    where
        W: FnMut(&Path, &[u8]) -> T,
        T: Send,
    {
        let new_reader = || reader(wanted, &new_worker);
        let mut progress = Progress::new(&self.paths, !self.hides_progress);
        let (mut found, mut skipped) = (0_usize, 0);
        let mut finish = |(path, result): Done<T>| {
            match result.transpose() {
                Some(result) => {
                    found += 1;
                    consume(out, &path, result)?;
                }
                None => skipped += 1,
            }
            anyhow::Ok(progress.advance(out)?)
        };
        let result = match self.threads() {
            1 => search::opened_entries(&self.paths).map(new_reader()).try_for_each(&mut finish),
            threads => parallel::map_in_order(search::entries(&self.paths), threads, new_reader, &mut finish),
        };
        progress.finish(out);
        result?;
        if found == 0 {
            let folders: Vec<_> = self.paths.iter().map(|path| input::name(path)).collect();
            bail!("there are no compiled shaders in {}", folders.join(", "));
        }
        Ok(skipped)
    }

    fn threads(&self) -> usize {
        if self.single_file().is_some() {
            return 1;
        }
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS)
    }
}

/// Gives a worker a buffer to read into, and keeps a bug that one file sets off from stopping the others.
fn reader<W, T>(wanted: Wanted, new_worker: &impl Fn() -> W) -> impl FnMut(Entry) -> Done<T>
where
    W: FnMut(&Path, &[u8]) -> T,
{
    let (mut worker, mut bytes) = (new_worker(), Vec::new());
    move |Entry { path, origin }| {
        let is_wanted = match origin {
            Origin::Named => input::read_into(&path, &mut bytes).map(|()| true),
            Origin::Opened(file) => {
                file.read_into(&mut bytes).map(|()| true).with_context(|| input::cannot_read(&path))
            }
            Origin::Found => input::read_into_if(&path, &mut bytes, Wanted::may_start_with)
                .map(|was_read| was_read && wanted.accepts(&bytes)),
            Origin::Unreadable(error) => Err(anyhow::Error::new(error).context(input::cannot_read(&path))),
        };
        let result = is_wanted.and_then(|is_wanted| {
            panic::catch_unwind(AssertUnwindSafe(|| is_wanted.then(|| worker(&path, &bytes)))).map_err(|_| {
                worker = new_worker();
                anyhow!("cannot finish {}: this is a bug in dxil; please report it with the file", input::name(&path))
            })
        });
        (path, result)
    }
}

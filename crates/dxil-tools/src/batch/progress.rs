//! Signs of life during a long run: a progress bar on a terminal, and output that does not wait for the end.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::search;
use crate::console::Console;

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

pub(super) struct Progress<'a> {
    paths: &'a [PathBuf],
    allows_bar: bool,
    bar: Option<ProgressBar>,
    done: u64,
    started: Instant,
    refreshed: Instant,
}

impl<'a> Progress<'a> {
    pub(super) fn new(paths: &'a [PathBuf], allows_bar: bool) -> Self {
        let now = Instant::now();
        Self { paths, allows_bar, bar: None, done: 0, started: now, refreshed: now }
    }

    /// Counts a file.
    pub(super) fn advance(&mut self, out: &mut Console) -> io::Result<()> {
        self.done += 1;
        let now = Instant::now();
        if now - self.refreshed < REFRESH {
            return out.make_room();
        }
        self.refreshed = now;
        if now - self.started > DELAY && std::mem::take(&mut self.allows_bar) && io::stderr().is_terminal() {
            self.bar = Some(self.new_bar());
            out.set_progress(self.bar.clone());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        }
        out.flush()
    }

    /// The work keeps no list of the files, so they are counted in a walk of their own.
    fn new_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("[{wide_bar}] {human_pos}/{human_len} files");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        ProgressBar::new(search::entries(self.paths).count() as u64).with_style(style)
    }

    pub(super) fn finish(self, out: &mut Console) {
        out.set_progress(None);
        if let Some(bar) = self.bar {
            bar.finish_and_clear();
        }
    }
}

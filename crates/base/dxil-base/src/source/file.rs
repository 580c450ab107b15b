//! The text of one file.

use std::sync::OnceLock;

/// A file's name and text. Its lines are found when one is first asked for.
#[derive(Debug)]
pub struct SourceFile {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// A file of less than 4 GB.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    /// The path by which it was opened.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line that holds the byte at `position`, from one, and where that line starts.
    pub(crate) fn line_at(&self, position: u32) -> (u32, u32) {
        let starts = self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|newline| newline as u32 + 1);
            std::iter::once(0).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= position);
        (line as u32, starts[line - 1])
    }
}

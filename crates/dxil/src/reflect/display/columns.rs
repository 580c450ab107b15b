//! Text in aligned columns.

use std::fmt::{self, Display, Write};

/// The widest cell that the other cells of its column are padded to.
const WIDEST: usize = 48;

/// Rows of `N` cells, which must have been escaped. Columns that are empty in every row are left out.
pub(super) struct Columns<const N: usize> {
    titles: [&'static str; N],
    /// All cells, end to end.
    text: String,
    /// Where each cell ends in `text`, and how many characters it has.
    cells: Vec<(usize, usize)>,
    widths: [usize; N],
}

impl<const N: usize> Columns<N> {
    pub(super) fn new(titles: [&'static str; N]) -> Self {
        Self { titles, text: String::new(), cells: Vec::new(), widths: [0; N] }
    }

    pub(super) fn row(&mut self, cells: [&dyn Display; N]) -> fmt::Result {
        for (cell, widest) in cells.iter().zip(&mut self.widths) {
            let start = self.text.len();
            write!(self.text, "{cell}")?;
            let width = self.text[start..].chars().count();
            self.cells.push((self.text.len(), width));
            *widest = width.clamp(*widest, WIDEST);
        }
        Ok(())
    }

    fn write_line(&self, f: &mut fmt::Formatter, cells: [(&str, usize); N]) -> fmt::Result {
        const SPACES: &str = "                                                                ";
        let mut padding = 0;
        for (column, (cell, width)) in cells.into_iter().enumerate().filter(|&(column, _)| self.widths[column] > 0) {
            padding += 2;
            while padding > 0 && !cell.is_empty() {
                let run = SPACES.len().min(padding);
                f.write_str(&SPACES[..run])?;
                padding -= run;
            }
            f.write_str(cell)?;
            padding += self.widths[column].max(self.titles[column].len()).saturating_sub(width);
        }
        f.write_char('\n')
    }
}

impl<const N: usize> Display for Columns<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.cells.is_empty() && self.titles.iter().any(|title| !title.is_empty()) {
            self.write_line(f, self.titles.map(|title| (title, title.len())))?;
        }
        let mut start = 0;
        self.cells.as_chunks().0.iter().try_for_each(|row: &[_; N]| {
            self.write_line(f, row.map(|(end, width)| (&self.text[std::mem::replace(&mut start, end)..end], width)))
        })
    }
}

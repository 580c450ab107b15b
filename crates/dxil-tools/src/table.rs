//! Tables of aligned columns.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::console::{BOLD, Console};
use crate::limits::MAX_COLUMN_WIDTH;
use crate::safe::Safe;

const GAP: &str = "  ";

/// A table whose cells are made [`Safe`]. A column of numbers is aligned on the right.
#[derive(Debug, Default)]
pub(crate) struct Table {
    titles: Vec<String>,
    rows: Vec<Vec<String>>,
    indent: usize,
}

impl Table {
    /// A table with these column titles. With none, it has no title row.
    pub(crate) fn new(titles: &[&str]) -> Self {
        Self { titles: titles.iter().map(|&title| title.to_owned()).collect(), ..Self::default() }
    }

    pub(crate) fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    /// Adds a row: `table.row(&[&name, &size])`.
    pub(crate) fn row(&mut self, cells: &[&dyn fmt::Display]) {
        self.rows.push(cells.iter().map(|cell| Safe(cell).to_string()).collect());
    }

    /// Prints the table, or nothing if it has no rows.
    pub(crate) fn print(&self, out: &mut Console) -> io::Result<()> {
        let count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let columns: Vec<_> = (0..count).map(|index| self.column(index)).collect();
        if !self.titles.is_empty() && !self.rows.is_empty() {
            writeln!(out, "{}", out.paint(BOLD, self.line(&self.titles, &columns)))?;
        }
        self.rows.iter().try_for_each(|row| writeln!(out, "{}", self.line(row, &columns)))
    }

    fn column(&self, index: usize) -> Column {
        let mut cells = self.rows.iter().filter_map(|row| row.get(index));
        let widths = cells.clone().chain(self.titles.get(index)).map(|cell| cell.width());
        Column {
            width: widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0),
            is_numeric: cells.all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit())),
        }
    }

    fn line(&self, cells: &[String], columns: &[Column]) -> String {
        let mut line = " ".repeat(self.indent);
        for (cell, column) in cells.iter().zip(columns) {
            let padding = " ".repeat(column.width.saturating_sub(cell.width()));
            line.extend(if column.is_numeric {
                [&padding, cell.as_str(), GAP]
            } else {
                [cell.as_str(), &padding, GAP]
            });
        }
        line.truncate(line.trim_end().len());
        line
    }
}

struct Column {
    width: usize,
    is_numeric: bool,
}

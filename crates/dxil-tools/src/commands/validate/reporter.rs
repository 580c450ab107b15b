//! Printing each file's verdict in the chosen format, and the closing count.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use dxil::{Report, Rule};

use crate::console::{BAD, Console, GOOD};
use crate::input;
use crate::render::json::{self, Verdict};
use crate::render::{counted, human, sarif};
use crate::safe::Safe;
use crate::status::{self, Outcome, Status};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Human,
    /// One JSON object for each file
    Json,
    /// One SARIF 2.1.0 log
    Sarif,
}

#[derive(Debug, Default)]
pub(super) struct Reporter {
    format: Format,
    quiet: bool,
    log: sarif::Log,
    valid: usize,
    invalid: usize,
    unreadable: usize,
    errors: usize,
    warnings: usize,
    first_rule: Option<Rule>,
}

impl Reporter {
    pub(super) fn new(format: Format, quiet: bool) -> Self {
        Self { format, quiet, ..Self::default() }
    }

    pub(super) fn file(&mut self, out: &mut Console, path: &Path, report: Result<Report>) -> Result<()> {
        match report {
            Ok(report) => self.report(out, path, report)?,
            Err(error) => self.unreadable(out, path, &error)?,
        }
        Ok(())
    }

    fn report(&mut self, out: &mut Console, path: &Path, mut report: Report) -> io::Result<()> {
        *if report.is_valid() { &mut self.valid } else { &mut self.invalid } += 1;
        self.errors += report.errors().count();
        self.warnings += report.warnings().count();
        self.first_rule = self.first_rule.or(report.diagnostics.first().map(|diagnostic| diagnostic.rule));
        match self.format {
            Format::Human if self.quiet && report.is_valid() => Ok(()),
            Format::Human => {
                report.diagnostics.retain(|diagnostic| diagnostic.is_error() || !self.quiet);
                human::report(out, path, &report)
            }
            Format::Json => json::line(out, &Verdict::new(path, &report)),
            Format::Sarif => self.log.report(out, path, &report),
        }
    }

    fn unreadable(&mut self, out: &mut Console, path: &Path, error: &anyhow::Error) -> io::Result<()> {
        self.unreadable += 1;
        out.interrupt(|| status::fail(error))?;
        match self.format {
            Format::Human => {}
            Format::Json => json::line(out, &Verdict::unreadable(path, error))?,
            Format::Sarif => self.log.unreadable(path, error),
        }
        Ok(())
    }

    /// `single_file` is the only path, if it is no folder. `skipped` counts the other files in folders.
    pub(super) fn finish(self, out: &mut Console, single_file: Option<&Path>, skipped: usize) -> Outcome {
        let status = match (self.unreadable, self.invalid) {
            (0, 0) => Status::Success,
            (0, _) => Status::Invalid,
            _ => Status::Trouble,
        };
        match self.format {
            Format::Human if !self.quiet => self.close(out, single_file, skipped)?,
            Format::Human | Format::Json => {}
            Format::Sarif => self.log.finish(out)?,
        }
        Ok(status)
    }

    fn close(&self, out: &mut Console, single_file: Option<&Path>, skipped: usize) -> io::Result<()> {
        if let Some(rule) = self.first_rule {
            writeln!(out, "For more about a rule, run `dxil explain {rule}`.")?;
        }
        let mut faults = Vec::new();
        faults.extend((self.errors > 0).then(|| counted(self.errors, "error").to_string()));
        faults.extend((self.warnings > 0).then(|| counted(self.warnings, "warning").to_string()));
        let faults = if faults.is_empty() { String::new() } else { format!(" ({})", faults.join(", ")) };
        match single_file {
            Some(_) if self.unreadable > 0 => Ok(()),
            Some(path) => {
                let verdict = if self.invalid > 0 { out.paint(BAD, "invalid") } else { out.paint(GOOD, "valid") };
                writeln!(out, "{}: {verdict}{faults}", Safe(input::name(path)))
            }
            None => self.count(out, &faults, skipped),
        }
    }

    fn count(&self, out: &mut Console, faults: &str, skipped: usize) -> io::Result<()> {
        let total = counted(self.valid + self.invalid + self.unreadable, "file");
        write!(out, "{total}: {}", out.paint(GOOD, format_args!("{} valid", self.valid)))?;
        for (count, state) in [(self.invalid, "invalid"), (self.unreadable, "unreadable")] {
            if count > 0 {
                write!(out, ", {}", out.paint(BAD, format_args!("{count} {state}")))?;
            }
        }
        write!(out, "{faults}")?;
        if skipped > 0 {
            write!(out, "; skipped {} without DXIL", counted(skipped, "file"))?;
        }
        writeln!(out)
    }
}

//! What the commands that turn one container into another have in common.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dxil::container::{FileKind, identify};
use dxil::{Report, Written};

use crate::console::Console;
use crate::render::human;
use crate::status::{self, Outcome, Status, invalid, rejected};
use crate::{input, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Files {
    /// The file to read, or `-` for standard input; with --in-place, any number of files
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "in_place")]
    output: Option<PathBuf>,
    /// Replace each file with its result
    #[arg(short, long, conflicts_with = "output")]
    in_place: bool,
    /// Do not say what was changed
    #[arg(short, long)]
    quiet: bool,
}

impl Files {
    /// Runs an operation on each file. One that fails is left as it was, and does not stop the others.
    pub(crate) fn rewrite(&self, operation: impl Fn(&[u8]) -> Result<Written, Report>) -> Outcome {
        ensure!(self.in_place || self.inputs.len() == 1, "`-o` takes one input; use --in-place for several");
        let statuses = self.inputs.iter().map(|path| match self.rewrite_one(path, &operation) {
            Ok(()) => Status::Success,
            Err(error) => status::fail(&error),
        });
        Ok(statuses.max().unwrap_or_default())
    }

    fn rewrite_one(&self, path: &Path, operation: impl Fn(&[u8]) -> Result<Written, Report>) -> Result<()> {
        let file = input::read(path)?;
        let written = operation(&file).map_err(rejected(path))?;
        if self.in_place && identify(&file) != FileKind::Container {
            return Err(invalid(
                path,
                "--in-place would replace this module with a container; name the output with `-o`",
            ));
        }
        // A file that is right already keeps its time stamp, so that nothing is rebuilt because of it.
        if !self.in_place || input::is_standard_stream(path) || written.bytes != file {
            output::write(self.output.as_deref().unwrap_or(path), &written.bytes)?;
        }

        let (mut stderr, name) = (Console::stderr(), input::name(path));
        human::report(&mut stderr, path, &written.report)?;
        for change in written.changes.iter().filter(|_| !self.quiet) {
            human::note(&mut stderr, format_args!("{name}: {change}"))?;
        }
        if !written.is_signed {
            human::warning(&mut stderr, format_args!("{name}: the result is not valid, so it is not signed"))?;
        }
        Ok(())
    }
}

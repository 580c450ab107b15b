//! `dxil completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::console::Console;
use crate::status::{Outcome, Status};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(super) fn run(args: Args, out: &mut Console) -> Outcome {
    // The generator panics if a write fails, which one to memory cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Command::command(), "dxil", &mut script);
    out.write_all(&script)?;
    Ok(Status::Success)
}

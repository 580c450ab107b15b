//! `dxil as`.

use std::path::PathBuf;

use dxil::AssembleOptions;

use crate::console::Console;
use crate::render::human;
use crate::status::{Outcome, Status, rejected};
use crate::{input, output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// DXIL assembly or bitcode, or `-` for standard input
    input: PathBuf,
    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write an unsigned container, even if the module is invalid
    #[arg(long)]
    no_validate: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut options = AssembleOptions::default();
    options.skip_validation = args.no_validate;
    let written = dxil::assemble(&input::read(&args.input)?, &options).map_err(rejected(&args.input))?;
    output::write(&args.output, &written.bytes)?;

    let mut stderr = Console::stderr();
    human::report(&mut stderr, &args.input, &written.report)?;
    if !written.report.is_valid() {
        let name = input::name(&args.input);
        human::warning(&mut stderr, format_args!("{name}: the container lacks the parts that could not be derived"))?;
    }
    Ok(Status::Success)
}

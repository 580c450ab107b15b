//! `dxil dis`.

use std::path::PathBuf;

use crate::status::{Outcome, Status, rejected};
use crate::{input, output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A shader, shader PDB, reflection file or bitcode, or `-` for standard input
    input: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Outcome {
    let text = dxil::disassemble(&input::read(&args.input)?).map_err(rejected(&args.input))?;
    output::write(&args.output, text.as_bytes())?;
    Ok(Status::Success)
}

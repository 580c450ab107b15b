//! `dxil reflect`.

mod function;
mod json;

use std::io::Write;

pub(super) use json::Description;

use crate::batch::{Batch, Wanted};
use crate::console::{BOLD, Console};
use crate::input;
use crate::render::{self, Format};
use crate::safe::Safe;
use crate::status::{self, Outcome, Status, rejected};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: Args, out: &mut Console) -> Outcome {
    let (mut status, mut gap) = (Status::Success, "");
    let names_files = args.batch.single_file().is_none();
    let new_worker = || |files: &[&[u8]]| files.iter().map(|file| dxil::reflect(file)).collect();
    args.batch.run(out, Wanted::Program, new_worker, |out, path, result| {
        let result = result.and_then(|reflected| reflected.map_err(rejected(path)));
        match (args.format, &result) {
            (Format::Json, result) => render::json::line(out, &Description::new(path, result))?,
            (Format::Human, Ok(reflection)) if names_files => {
                write!(out, "{gap}{}\n{reflection}", out.paint(BOLD, Safe(input::name(path))))?;
                gap = "\n";
            }
            (Format::Human, Ok(reflection)) => write!(out, "{reflection}")?,
            (Format::Human, Err(_)) => {}
        }
        if let Err(error) = result {
            status = status.max(out.interrupt(|| status::fail(&error))?);
        }
        Ok(())
    })?;
    Ok(status)
}

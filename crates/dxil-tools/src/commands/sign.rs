//! `dxil sign`.

use crate::rewrite::Files;
use crate::status::Outcome;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    files: Files,
}

pub(super) fn run(args: Args) -> Outcome {
    args.files.rewrite(dxil::sign)
}

//! `dxil pdb`.

mod extract;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dxil::pdb::DebugInfo;
use schemars::JsonSchema;
use serde::Serialize;

use crate::console::{BOLD, Console};
use crate::input;
use crate::render::{Format, counted, json};
use crate::safe::Safe;
use crate::status::{self, Outcome, Status, invalid, rejected};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Shader PDBs or shaders, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Write the sources under this folder
    #[arg(long, value_name = "FOLDER")]
    extract: Option<PathBuf>,
    /// Replace files in the folder that have other contents
    #[arg(long, requires = "extract")]
    force: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: Args, out: &mut Console) -> Outcome {
    ensure!(args.extract.is_none() || args.paths.len() == 1, "--extract takes one file at a time");
    let (mut status, mut gap) = (Status::Success, "");
    for path in &args.paths {
        let result = read(path, &args);
        let description = Description::new(path, &result);
        match args.format {
            Format::Json => json::line(out, &description)?,
            Format::Human if result.is_ok() => {
                write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
                description.print(args.extract.as_deref(), out)?;
            }
            Format::Human => {}
        }
        if let Err(error) = &result {
            status = status.max(out.interrupt(|| status::fail(error))?);
        }
    }
    Ok(status)
}

fn read(path: &Path, args: &Args) -> Result<DebugInfo> {
    let info = DebugInfo::read(&input::read(path)?).map_err(rejected(path))?;
    match (&args.extract, &info.name) {
        (None, _) => {}
        (Some(folder), _) if !info.sources.is_empty() => extract::sources(&info, folder, args.force)?,
        (Some(_), Some(name)) => return Err(invalid(path, format_args!("it has no sources; its PDB is {name}"))),
        (Some(_), None) => return Err(invalid(path, "it has no sources; compile with -Zi or -Zs to keep them")),
    }
    Ok(info)
}

/// What one file says of how its shader was compiled.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(super) struct Description<'a> {
    /// The path, as it was given.
    file: Cow<'a, str>,
    /// Why the file could not be read, or its sources not extracted.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The file name by which tools look for the PDB.
    name: Option<&'a str>,
    /// The hash that a shader shares with its PDB, as 32 hexadecimal digits.
    hash: Option<String>,
    compiler_version: Option<&'a str>,
    /// The compiler's command line.
    arguments: &'a [String],
    /// The main file, then those that it includes.
    sources: Vec<Source<'a>>,
    /// The names of the libraries that were linked.
    libraries: Vec<&'a str>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Source<'a> {
    /// As the compiler saw it.
    path: &'a str,
    /// Where `--extract` puts it, under its folder.
    relative_path: String,
    /// In bytes.
    size: usize,
}

impl<'a> Description<'a> {
    fn new(path: &'a Path, result: &'a Result<DebugInfo>) -> Self {
        let file = path.to_string_lossy();
        let info = match result {
            Ok(info) => info,
            Err(error) => return Self { file, error: Some(format!("{error:#}")), ..Self::default() },
        };
        let sources = info.sources.iter().zip(info.relative_paths());
        Self {
            file,
            error: None,
            name: info.name.as_deref(),
            hash: info.hash.map(|hash| format!("{:032x}", u128::from_be_bytes(hash))),
            compiler_version: info.compiler_version.as_deref(),
            arguments: &info.arguments,
            sources: sources
                .map(|(it, relative_path)| Source { path: &it.path, relative_path, size: it.content.len() })
                .collect(),
            libraries: info.libraries.iter().map(|library| library.name.as_str()).collect(),
        }
    }

    fn print(&self, folder: Option<&Path>, out: &mut Console) -> io::Result<()> {
        writeln!(out, "{}", out.paint(BOLD, Safe(&self.file)))?;
        let mut table = Table::new(&[]).indented(2);
        let mut add = |title: &str, value: &dyn fmt::Display| table.row(&[&title, value]);
        self.name.iter().for_each(|name| add("Name", name));
        self.hash.iter().for_each(|hash| add("Hash", hash));
        self.compiler_version.iter().for_each(|version| add("Compiler", version));
        if !self.arguments.is_empty() {
            add("Arguments", &self.arguments.iter().map(|argument| quoted(argument)).collect::<Vec<_>>().join(" "));
        }
        self.libraries.iter().for_each(|library| add("Library", library));
        for Source { path, relative_path, size } in &self.sources {
            let place = folder.map(|folder| format!(" -> {}", folder.join(relative_path).display()));
            add("Source", &format_args!("{path} ({}){}", counted(*size, "byte"), place.unwrap_or_default()));
        }
        if self.sources.is_empty() {
            add("Sources", &"none in this file");
        }
        table.print(out)
    }
}

fn quoted(argument: &str) -> Cow<'_, str> {
    if argument.contains(char::is_whitespace) { format!("\"{argument}\"").into() } else { argument.into() }
}

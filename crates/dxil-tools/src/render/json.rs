//! JSON output. These types are a promise to other programs, so they are apart from the library's.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

/// Prints a value as one line.
pub(crate) fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// The verdict on one file.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Verdict<'a> {
    /// The path, as it was given or found.
    file: Cow<'a, str>,
    /// Whether the file was read and has no error.
    valid: bool,
    /// Why the file could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The errors, then the warnings.
    diagnostics: Vec<Diagnostic<'a>>,
    /// How many further breaches of the same rules are left out.
    omitted: usize,
    /// What holds for the file as a whole.
    notes: &'a [String],
}

impl<'a> Verdict<'a> {
    pub(crate) fn new(path: &'a Path, report: &'a dxil::Report) -> Self {
        Self {
            file: path.to_string_lossy(),
            valid: report.is_valid(),
            error: None,
            diagnostics: report.diagnostics.iter().map(Diagnostic::from).collect(),
            omitted: report.omitted,
            notes: &report.notes,
        }
    }

    pub(crate) fn unreadable(path: &'a Path, error: &anyhow::Error) -> Self {
        let (file, error) = (path.to_string_lossy(), Some(format!("{error:#}")));
        Self { file, valid: false, error, diagnostics: Vec::new(), omitted: 0, notes: &[] }
    }
}

/// One breach of a rule.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Diagnostic<'a> {
    /// The rule's id, such as `Meta.FlagsUsage`.
    rule: &'static str,
    severity: Severity,
    /// What was found and what is allowed.
    message: &'a str,
    /// The container part at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'a str>,
    /// The function at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    /// The instruction, declaration or record at fault, in assembly syntax.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a str>,
    /// The place in the input, if that is text.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    /// The place in the HLSL, if there is debug information.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source<'a>>,
    /// Further facts.
    notes: &'a [String],
    /// How to fix it.
    help: &'a str,
}

impl<'a> From<&'a dxil::Diagnostic> for Diagnostic<'a> {
    fn from(diagnostic: &'a dxil::Diagnostic) -> Self {
        Self {
            rule: diagnostic.rule.id(),
            severity: diagnostic.severity.into(),
            message: &diagnostic.message,
            part: diagnostic.part.as_deref(),
            function: diagnostic.function.as_deref(),
            code: diagnostic.code.as_deref(),
            position: diagnostic.position.as_ref().map(|at| Position { line: at.line, column: at.column }),
            source: diagnostic.source.as_ref().map(|at| Source {
                file: &at.file,
                line: at.line,
                column: at.column,
                text: at.text.as_deref(),
            }),
            notes: &diagnostic.notes,
            help: diagnostic.help.as_deref().unwrap_or(diagnostic.rule.fix()),
        }
    }
}

/// An error makes the file invalid. A denied warning is an error.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl From<dxil::Severity> for Severity {
    fn from(severity: dxil::Severity) -> Self {
        match severity {
            dxil::Severity::Error => Self::Error,
            dxil::Severity::Warning => Self::Warning,
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
struct Position {
    /// From one.
    line: u32,
    /// In characters, from one.
    column: u32,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Source<'a> {
    /// The path, as the compiler was given it.
    file: &'a str,
    /// From one.
    line: u32,
    /// In bytes, from one; zero if unknown.
    column: u32,
    /// The line's text, if the source is embedded.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

/// A set of flags.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Flags {
    /// All of them as a number.
    pub(crate) bits: u64,
    /// The names of the known ones.
    pub(crate) names: Vec<&'static str>,
}

impl From<dxil::Features> for Flags {
    fn from(features: dxil::Features) -> Self {
        Self { bits: features.bits(), names: features.each().map(dxil::Features::name).collect() }
    }
}

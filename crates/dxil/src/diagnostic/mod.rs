//! What is wrong with a shader, where, and how to fix it.

mod findings;
mod locate;
mod source;

use std::fmt;
use std::ops::Range;

use dxil_spec::{Rule, Severity};

pub(crate) use findings::{Finding, Findings, Place};
pub(crate) use locate::{Sources, as_written};

/// One breach of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule, which also says in general why it exists and how to meet it.
    pub rule: Rule,
    /// Whether the breach makes the shader invalid.
    pub severity: Severity,
    /// What was found and what is allowed, in one line.
    pub message: String,
    /// The container part at fault, such as `PSV0`.
    pub part: Option<String>,
    /// The function at fault, as the source names it.
    pub function: Option<String>,
    /// The instruction, declaration or record at fault, in assembly syntax: from text input, as it is written there.
    pub code: Option<String>,
    /// Where that stands in the input, if the input is text.
    pub position: Option<TextPosition>,
    /// The HLSL that it was compiled from, if there is debug information.
    pub source: Option<SourceLocation>,
    /// Further facts, such as the calls that lead to the fault.
    pub notes: Vec<String>,
    /// How to fix this breach, where more can be said than [`Rule::fix`] does.
    pub help: Option<String>,
}

/// A place in text input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextPosition {
    /// The line, from one.
    pub line: u32,
    /// The column in characters, from one.
    pub column: u32,
    /// The line's text; of a very long line, the part around the place.
    pub text: String,
    /// The bytes of `text` that are meant.
    pub highlight: Range<usize>,
}

/// A place in the source that a shader was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The file, as the compiler was given it.
    pub file: String,
    /// The line, from one.
    pub line: u32,
    /// The column in bytes, from one; zero if unknown.
    pub column: u32,
    /// The line's text, if the source is embedded.
    pub text: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(rule: Rule, message: impl fmt::Display) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message: message.to_string(),
            part: None,
            function: None,
            code: None,
            position: None,
            source: None,
            notes: Vec::new(),
            help: None,
        }
    }

    pub(crate) fn with_help(self, help: impl fmt::Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Whether the breach makes the shader invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    /// Plain text over several lines, with no newline at the end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity.name(), self.rule, self.message)?;
        if let Some(SourceLocation { file, line, column, .. }) = &self.source {
            write!(f, "\n  at {}:{line}:{column}", crate::name::Name(file.as_bytes()))?;
        }
        if let Some(TextPosition { line, column, .. }) = &self.position {
            write!(f, "\n  at line {line}, column {column}")?;
        }
        self.part.iter().try_for_each(|part| write!(f, "\n  in the {part} part"))?;
        self.function.iter().try_for_each(|function| write!(f, "\n  in function `{function}`"))?;
        self.code.iter().try_for_each(|code| write!(f, "\n  | {code}"))?;
        self.notes.iter().try_for_each(|note| write!(f, "\n  note: {note}"))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

/// Everything that was found in one file. It is also the error of every operation that needs a valid or readable one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The errors, then the warnings, each in a stable order.
    pub diagnostics: Vec<Diagnostic>,
    /// How many further breaches of the same rules are not described.
    pub omitted: usize,
    /// What holds for the file as a whole, such as which checks could not run.
    pub notes: Vec<String>,
}

impl Report {
    /// The report of a single breach that has no place in a module.
    pub(crate) fn of(rule: Rule, message: impl fmt::Display) -> Self {
        Diagnostic::new(rule, message).into()
    }

    /// Whether there is no error. Warnings do not count.
    pub fn is_valid(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The breaches that make the shader invalid.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// The breaches that leave it valid.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error())
    }

    /// Whether `rule` is broken.
    pub fn has(&self, rule: Rule) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.rule == rule)
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

impl From<dxil_container::Error> for Report {
    fn from(error: dxil_container::Error) -> Self {
        Self::of(Rule::ContainerMalformed, error)
    }
}

impl fmt::Display for Report {
    /// Plain text, each line ended by a newline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}"))?;
        if self.omitted > 0 {
            writeln!(f, "note: {} more of the same kinds are not shown", self.omitted)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}

impl std::error::Error for Report {}

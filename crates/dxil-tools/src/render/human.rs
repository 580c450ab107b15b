//! Reports for people, in the style of a compiler's errors.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Padding, Renderer, Snippet};
use dxil::{Diagnostic, Report, SourceLocation, TextPosition};

use super::counted;
use crate::console::Console;
use crate::input;
use crate::safe::{Safe, is_unsafe};

/// Prints every diagnostic and note of a file's report.
pub(crate) fn report(out: &mut Console, path: &Path, report: &Report) -> io::Result<()> {
    if *report == Report::default() {
        return Ok(());
    }
    let file = safe(input::name(path));
    let mut advised = Vec::new();
    for diagnostic in &report.diagnostics {
        // A rule's general advice is given once.
        let is_first = !advised.contains(&diagnostic.rule);
        advised.extend(is_first.then_some(diagnostic.rule));
        let help = diagnostic.help.as_deref().or(is_first.then(|| diagnostic.rule.fix()));
        print(out, describe(&file, diagnostic, help))?;
        writeln!(out)?;
    }
    if report.omitted > 0 {
        note(out, format_args!("{file}: not shown: {} of the same kinds", counted(report.omitted, "more fault")))?;
    }
    report.notes.iter().try_for_each(|text| note(out, format_args!("{file}: {text}")))
}

/// Prints `error: …`, made safe.
pub(crate) fn error(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, Group::with_title(Level::ERROR.primary_title(safe(message))))
}

/// Prints `warning: …`, made safe.
pub(crate) fn warning(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, Group::with_title(Level::WARNING.primary_title(safe(message))))
}

/// Prints `note: …`, made safe.
pub(crate) fn note(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, Group::with_title(Level::NOTE.secondary_title(safe(message))))
}

fn print(out: &mut Console, group: Group<'_>) -> io::Result<()> {
    let renderer = if out.has_colour() { Renderer::styled() } else { Renderer::plain() };
    writeln!(out, "{}", renderer.render(&[group]))
}

fn describe<'a>(file: &'a str, diagnostic: &Diagnostic, help: Option<&str>) -> Group<'a> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(safe(note)));
    level
        .primary_title(safe(&diagnostic.message))
        .id(diagnostic.rule.id())
        .elements(diagnostic.source.as_ref().map(in_source))
        .elements(in_shader(file, diagnostic))
        .elements(notes)
        .elements(help.map(|help| Level::HELP.message(safe(help))))
}

/// The place in the HLSL.
fn in_source(source: &SourceLocation) -> Element<'static> {
    let (file, line) = (safe(&source.file), source.line as usize);
    match &source.text {
        Some(text) => quote(text, token_at(text, source.column)).path(file).line_start(line).into(),
        None if source.column == 0 => Origin::path(file).line(line).into(),
        None => Origin::path(file).line(line).char_column(source.column as usize).into(),
    }
}

/// The place in the file that was checked.
fn in_shader<'a>(file: &'a str, diagnostic: &Diagnostic) -> Vec<Element<'a>> {
    let owner = match (&diagnostic.function, &diagnostic.part) {
        (Some(function), _) => Some(format!("function `{}`", Safe(function))),
        (None, Some(part)) => Some(format!("part {}", Safe(part))),
        (None, None) => None,
    };
    if let Some(position) = &diagnostic.position {
        return in_text(file, position, owner);
    }
    let origin = Origin::path(owner.map_or_else(|| file.to_owned(), |owner| format!("{file}, in {owner}")));
    let code = diagnostic.code.iter().flat_map(|code| [Padding.into(), excerpt(code)]);
    std::iter::once(origin.into()).chain(code).collect()
}

fn in_text<'a>(file: &'a str, position: &TextPosition, owner: Option<String>) -> Vec<Element<'a>> {
    let TextPosition { line, column, text, highlight, .. } = position;
    let (line, column) = (*line as usize, *column as usize);
    let snippet = labelled(text, highlight.clone(), owner.map(|owner| format!("in {owner}"))).line_start(line);
    // The renderer counts the column in what it is given, which of a very long line is only a piece.
    match text.get(..highlight.start).is_some_and(|before| before.chars().count() + 1 == column) {
        true => vec![snippet.path(file).into()],
        false => vec![Origin::path(file).line(line).char_column(column).into(), snippet.into()],
    }
}

/// Assembly that has no line in any file.
fn excerpt(code: &str) -> Element<'static> {
    let snippet = Snippet::<annotate_snippets::Annotation<'_>>::source(safe(code));
    snippet.line_numbering(false).fold(false).into()
}

type Quote = Snippet<'static, annotate_snippets::Annotation<'static>>;

fn quote(line: &str, span: Range<usize>) -> Quote {
    labelled(line, span, None)
}

/// One line with `span` underlined. Unsafe characters are replaced one for one, so that columns keep their numbers.
fn labelled(line: &str, span: Range<usize>, label: Option<String>) -> Quote {
    let shown = |text: &str| text.replace(|character| character != '\t' && is_unsafe(character), "\u{fffd}");
    let offset = |index: usize| shown(&line[..line.floor_char_boundary(index)]).len();
    let span = offset(span.start)..offset(span.end.max(span.start));
    Snippet::source(shown(line)).annotation(AnnotationKind::Primary.span(span).label(label))
}

/// The word or symbol at a column that counts bytes from one. The whole line if the column is unknown.
fn token_at(line: &str, column: u32) -> Range<usize> {
    let Some(start) = (column as usize).checked_sub(1).filter(|&start| start < line.len()) else {
        return line.len() - line.trim_start().len()..line.trim_end().len();
    };
    let start = line.floor_char_boundary(start);
    let word = line[start..].find(|character: char| !character.is_alphanumeric() && character != '_');
    start..word.map_or(line.len(), |length| line.ceil_char_boundary(start + length.max(1)))
}

fn safe(text: impl fmt::Display) -> String {
    Safe(text).to_string()
}

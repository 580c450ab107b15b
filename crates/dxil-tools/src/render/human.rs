//! Reports for people, in the style of a compiler's errors.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_LINE_NUM_STYLE, DEFAULT_WARNING_STYLE};
use annotate_snippets::{Annotation, AnnotationKind, Element, Group, Level, Origin, Padding, Renderer, Snippet};
use dxil::{Diagnostic, Report, SourceLocation, TextPosition};

use super::counted;
use crate::console::{BOLD, Console};
use crate::input;
use crate::safe::{Safe, is_unsafe};

/// The renderer cuts wider lines, and could cut out the operand at fault. The library has already bounded them.
const UNCUT_WIDTH: usize = 4 * dxil::limits::MAX_QUOTED_BYTES;

type Quote = Snippet<'static, Annotation<'static>>;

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
        match diagnostic {
            Diagnostic { source: None, position: None, .. } => print_unquoted(out, &file, diagnostic, help)?,
            _ => print(out, &describe(&file, diagnostic, help))?,
        }
        writeln!(out)?;
    }
    if report.omitted > 0 {
        note(out, format_args!("{file}: not shown: {} of the same kinds", counted(report.omitted, "more fault")))?;
    }
    report.notes.iter().try_for_each(|text| note(out, format_args!("{file}: {text}")))
}

/// Prints `error: …`, made safe.
pub(crate) fn error(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, &[Group::with_title(Level::ERROR.primary_title(safe(message)))])
}

/// Prints `warning: …`, made safe.
pub(crate) fn warning(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, &[Group::with_title(Level::WARNING.primary_title(safe(message)))])
}

/// Prints `note: …`, made safe.
pub(crate) fn note(out: &mut Console, message: impl fmt::Display) -> io::Result<()> {
    print(out, &[Group::with_title(Level::NOTE.secondary_title(safe(message)))])
}

fn print(out: &mut Console, groups: &[Group<'_>]) -> io::Result<()> {
    let renderer = if out.has_colour() { Renderer::styled() } else { Renderer::plain() };
    let text = renderer.term_width(UNCUT_WIDTH).render(groups);
    // Where two elements meet, each may draw an empty gutter line.
    let mut lines: Vec<_> = text.lines().collect();
    lines.dedup();
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// A diagnostic with no line to underline, in the renderer's layout. The renderer itself would take longer over it than
/// validating the shader does.
fn print_unquoted(out: &mut Console, file: &str, diagnostic: &Diagnostic, help: Option<&str>) -> io::Result<()> {
    let Diagnostic { severity, rule, message, code, notes, .. } = diagnostic;
    let style = if diagnostic.is_error() { DEFAULT_ERROR_STYLE } else { DEFAULT_WARNING_STYLE };
    let [arrow, bar, equals] = ["-->", "|", "="].map(|mark| out.paint(DEFAULT_LINE_NUM_STYLE, mark));
    let title = format_args!("{}[{rule}]", severity.name());
    writeln!(out, "{}{}", out.paint(style, title), out.paint(BOLD, format_args!(": {}", Safe(message))))?;
    writeln!(out, "{arrow} {}\n {bar}", with_owner(file, diagnostic))?;
    code.iter().try_for_each(|code| writeln!(out, " {bar} {}\n {bar}", Safe(code)))?;
    let notes = notes.iter().map(|note| ("note", note.as_str())).chain(help.map(|help| ("help", help)));
    notes.into_iter().try_for_each(|(kind, text)| writeln!(out, " {equals} {}: {}", out.paint(BOLD, kind), Safe(text)))
}

fn describe(file: &str, diagnostic: &Diagnostic, help: Option<&str>) -> Vec<Group<'static>> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.clone().primary_title(safe(&diagnostic.message)).id(diagnostic.rule.id());
    let (place, excerpt) = in_shader(file, diagnostic);
    let head = title.elements(diagnostic.source.iter().flat_map(|it| [in_source(it), Padding.into()])).element(place);
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(safe(note)));
    let notes = notes.chain(help.map(|help| Level::HELP.message(safe(help))));
    match excerpt {
        // Only at the start of a group does the renderer not ask for a quote's path.
        Some(excerpt) => vec![head, Group::with_level(level).element(excerpt).element(Padding).elements(notes)],
        None => vec![head.element(Padding).elements(notes)],
    }
}

/// The place in the HLSL.
fn in_source(source: &SourceLocation) -> Element<'static> {
    let (file, line) = (safe(&source.file), source.line as usize);
    match &source.text {
        Some(text) => quote(text, token_at(text, source.column), None).path(file).line_start(line).into(),
        None if source.column == 0 => Origin::path(file).line(line).into(),
        None => Origin::path(file).line(line).char_column(source.column as usize).into(),
    }
}

/// The place in the file that was checked, and the code there if the place does not show it.
fn in_shader(file: &str, diagnostic: &Diagnostic) -> (Element<'static>, Option<Quote>) {
    if let Some(position) = &diagnostic.position {
        return in_text(file, position, owner(diagnostic).map(|owner| owner.to_string()));
    }
    let origin = Origin::path(with_owner(file, diagnostic).to_string());
    let excerpt = |code| Snippet::source(safe(code)).line_numbering(false).fold(false);
    (origin.into(), diagnostic.code.as_ref().map(excerpt))
}

fn owner(diagnostic: &Diagnostic) -> Option<impl fmt::Display> {
    let (before, name, after) = match (&diagnostic.function, &diagnostic.part) {
        (Some(function), _) => ("in function `", function, "`"),
        (None, part) => ("in part ", part.as_ref()?, ""),
    };
    Some(fmt::from_fn(move |f| write!(f, "{before}{}{after}", Safe(name))))
}

fn with_owner(file: &str, diagnostic: &Diagnostic) -> impl fmt::Display {
    fmt::from_fn(move |f| match owner(diagnostic) {
        Some(owner) => write!(f, "{file}, {owner}"),
        None => f.write_str(file),
    })
}

fn in_text(file: &str, position: &TextPosition, label: Option<String>) -> (Element<'static>, Option<Quote>) {
    let TextPosition { line, column, text, highlight, .. } = position;
    let (file, line, column) = (file.to_owned(), *line as usize, *column as usize);
    let quote = quote(text, highlight.clone(), label).line_start(line);
    // The renderer counts the column in what it is given, which of a very long line is only a piece.
    match text.get(..highlight.start).is_some_and(|before| before.chars().count() + 1 == column) {
        true => (quote.path(file).into(), None),
        false => (Origin::path(file).line(line).char_column(column).into(), Some(quote)),
    }
}

/// One line with `span` underlined. Unsafe characters are replaced one for one, so that columns keep their numbers.
fn quote(line: &str, span: Range<usize>, label: Option<String>) -> Quote {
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

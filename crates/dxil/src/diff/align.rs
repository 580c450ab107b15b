//! Matches the lines of two assembly texts, however their values, blocks and metadata are numbered.
//!
//! One new instruction renumbers all that follow. So lines are first aligned with their numbers left out. That pairs
//! the definitions, and then a pair of lines is the same only if each number of one stands for that of the other.

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput};

const LABEL: &str = "; <label>:";

/// `%3`, `!3` or `#3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reference<'t> {
    text: &'t str,
    is_local: bool,
}

/// A line of code.
pub(super) struct CodeLine<'t> {
    /// With its comment.
    pub(super) text: &'t str,
    /// The position of the `define` line of the function that it is in.
    pub(super) function: Option<usize>,
}

/// A line taken apart. It is several times as large as the line, so it is not kept.
struct Pieces<'t> {
    /// The line without its comment, and without the digits of its references.
    shape: String,
    references: Vec<Reference<'t>>,
    /// Whether the first reference is what the line defines.
    defines: bool,
}

/// The lines that are not empty or a mere comment.
pub(super) fn code_lines(text: &str) -> Vec<CodeLine<'_>> {
    let (mut lines, mut function) = (Vec::new(), None);
    for text in text.lines() {
        if text.starts_with("define ") {
            function = Some(lines.len());
        }
        if text.starts_with(LABEL) || text.trim_start().chars().next().is_some_and(|first| first != ';') {
            lines.push(CodeLine { text, function });
        }
        function = function.filter(|_| text != "}");
    }
    lines
}

impl<'t> CodeLine<'t> {
    fn pieces(&self) -> Pieces<'t> {
        let Self { text, function } = *self;
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        if let Some(rest) = text.strip_prefix(LABEL) {
            let references = vec![Reference { text: &rest[..digits(rest)], is_local: true }];
            return Pieces { shape: LABEL.to_owned(), references, defines: true };
        }
        let (mut shape, mut references, mut rest) = (String::with_capacity(text.len()), Vec::new(), text);
        while let Some(at) = rest.find(['"', ';', '%', '!', '#']) {
            let (mark, after) = (&rest[at..=at], &rest[at + 1..]);
            let (kept, length) = match mark {
                ";" => {
                    rest = &rest[..at];
                    break;
                }
                "\"" => after.find('"').map_or((after.len(), after.len()), |end| (end + 1, end + 1)),
                _ => (0, digits(after)),
            };
            if kept < length {
                let is_local = mark == "%" && function.is_some();
                references.push(Reference { text: &rest[at + usize::from(is_local)..=at + length], is_local });
            }
            shape.push_str(&rest[..=at + kept]);
            rest = &after[length..];
        }
        shape.push_str(rest);
        shape.truncate(shape.trim_end().len());
        let defines = ["  % = ", "! = ", "attributes # = "].iter().any(|start| shape.starts_with(start));
        Pieces { shape, defines: defines && !references.is_empty(), references }
    }

    fn scoped(&self, reference: Reference<'t>) -> (Option<usize>, &'t str) {
        (self.function.filter(|_| reference.is_local), reference.text)
    }
}

/// The position of the line that defines each reference.
fn definitions<'t>(lines: &[CodeLine<'t>]) -> HashMap<(Option<usize>, &'t str), usize> {
    let defined = |line: &CodeLine<'t>| Some(line.pieces()).filter(|it| it.defines).map(|it| it.references[0]);
    lines.iter().enumerate().filter_map(|(at, line)| Some((line.scoped(defined(line)?), at))).collect()
}

/// The positions of the lines that have the same shape, in order.
fn same_shapes(left: &[CodeLine], right: &[CodeLine]) -> Vec<(usize, usize)> {
    let mut input = InternedInput::default();
    input.update_before(left.iter().map(|line| line.pieces().shape));
    input.update_after(right.iter().map(|line| line.pieces().shape));
    // With its heuristics, unlike the minimal and the histogram algorithm, this one is never quadratic.
    let mut shapes = Diff::compute(Algorithm::Myers, &input);
    shapes.postprocess_no_heuristic(&input);
    let kept_left = (0..left.len()).filter(|&at| !shapes.is_removed(at as u32));
    kept_left.zip((0..right.len()).filter(|&at| !shapes.is_added(at as u32))).collect()
}

/// The positions of the lines that are the same, in order.
pub(super) fn same_lines(left: &[CodeLine], right: &[CodeLine]) -> Vec<(usize, usize)> {
    let mut pairs = same_shapes(left, right);
    let (mut partners, mut is_taken) = (vec![None; left.len()], vec![false; right.len()]);
    for &(a, b) in &pairs {
        (partners[a], is_taken[b]) = (Some(b), true);
    }
    let (left_definitions, right_definitions) = (definitions(left), definitions(right));
    pairs.retain(|&(a, b)| {
        let (a, b) = (&left[a], &right[b]);
        a.pieces().references.into_iter().zip(b.pieces().references).all(|(x, y)| {
            match (left_definitions.get(&a.scoped(x)), right_definitions.get(&b.scoped(y))) {
                // Two changed lines that are used alike are one line before and after, so its users have not changed.
                (Some(&x), Some(&y)) if partners[x].is_none() && !is_taken[y] => {
                    (partners[x], is_taken[y]) = (Some(y), true);
                    true
                }
                (Some(&x), Some(&y)) => partners[x] == Some(y),
                // Parameters and the first block have no line of their own.
                (None, None) => x == y,
                _ => false,
            }
        })
    });
    pairs
}

//! From tokens to the syntax tree, by recursive descent.
//!
//! Only names tell `(a) - b` from a cast and `a < b` from a template, so the parser keeps scopes of its own. It looks
//! ahead by scanning tokens, and never parses anything twice.

mod annotations;
mod cursor;
mod declarations;
mod declarators;
mod effects;
mod expressions;
mod functions;
mod lookahead;
mod operands;
mod operators;
mod paths;
mod records;
mod recovery;
mod scopes;
mod statements;
mod templates;
mod types;

use bumpalo::Bump;
use dxil_base::{Messages, Span};
pub(crate) use operators::{Precedence, binary_operator};
use scopes::Scopes;

use crate::ast::{Expr, Stmt, Unit};
use crate::lex::{Kind, Token};
use crate::{BuiltinNames, Language, Names, Orientation, Preprocessed};

/// Parses a source, and takes its tokens. The tree ends before the first declaration with an error.
pub fn parse<'a>(
    source: &mut Preprocessed,
    language: &Language,
    builtin_names: BuiltinNames,
    arena: &'a Bump,
    names: &mut Names,
    messages: &mut Messages,
) -> Unit<'a> {
    let tokens = std::mem::take(&mut source.tokens);
    let Some(&token) = tokens.first() else { return Unit::default() };
    let mut parser = Parser {
        scopes: Scopes::new(builtin_names, names),
        arena,
        language,
        names,
        messages,
        orientations: &source.orientations,
        tokens,
        position: 0,
        token,
        previous: token.span,
        depth: 0,
        open_angles: 0,
        skipped_body: None,
        stopped: false,
        last_error: None,
        expressions: Vec::new(),
        statements: Vec::new(),
    };
    Unit { declarations: parser.declarations_until(Kind::End), token_count: parser.tokens.len() }
}

/// An error that is already among the messages.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Parsed<T> = Result<T, Reported>;

struct Parser<'a, 'p> {
    arena: &'a Bump,
    language: &'p Language,
    names: &'p mut Names,
    messages: &'p mut Messages,
    orientations: &'p [(usize, Orientation)],
    tokens: Vec<Token>,
    position: usize,
    /// The token at `position`.
    token: Token,
    /// The place of the token before it.
    previous: Span,
    scopes: Scopes,
    depth: usize,
    /// How many lists of template arguments are open within the innermost parentheses.
    open_angles: usize,
    /// The body of the method that was just declared, which waits for the end of its struct.
    skipped_body: Option<functions::SkippedBody>,
    /// Whether a limit has ended the work.
    stopped: bool,
    /// The position at which the last error was reported. A second one there would only follow from it.
    last_error: Option<usize>,
    /// Stacks of the items of the lists that are open.
    expressions: Vec<&'a Expr<'a>>,
    statements: Vec<Stmt<'a>>,
}

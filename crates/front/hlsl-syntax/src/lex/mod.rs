//! Splitting text into tokens.

mod kept;
mod literal;
mod skip;
mod text;
mod token;

use std::sync::Arc;

use dxil_base::Span;
use dxil_base::source::SourceFile;
pub(crate) use kept::KeptFile;
pub use kept::KeptTokens;
pub(crate) use literal::{Number, character, number, unescape};
pub use text::decode;
pub(crate) use text::normalise;
pub(crate) use token::{Flags, KEYWORDS, Kind, Token};

use crate::{Names, Symbol};

/// The most tokens of a stretch, so that it stays in the processor's cache.
const STRETCH_TOKENS: usize = 256;

/// Reads the tokens of one file.
pub(crate) struct Lexer {
    file: Arc<SourceFile>,
    /// The offset of the file's first byte.
    base: u32,
    position: usize,
    /// Whether the end of the line is a token.
    pub(crate) in_directive: bool,
}

impl Lexer {
    pub(crate) fn new(file: Arc<SourceFile>, base: u32) -> Self {
        Self { file, base, position: 0, in_directive: false }
    }

    /// The next token. The end of a directive or of the file repeats.
    pub(crate) fn next(&mut self, names: &mut Names) -> Token {
        token_after(self.file.text(), &mut self.position, self.base, self.in_directive, names)
    }

    /// Outside a directive, adds one or more tokens to `out`, but none after a `#` or the end.
    pub(crate) fn stretch(&mut self, names: &mut Names, out: &mut Vec<Token>) {
        let (text, mut position, base) = (self.file.text(), self.position, self.base);
        for _ in 0..STRETCH_TOKENS {
            let token = token_after(text, &mut position, base, false, names);
            out.push(token);
            if matches!(token.kind, Kind::End | Kind::Hash) {
                break;
            }
        }
        self.position = position;
    }

    pub(crate) fn next_is(&self, byte: u8) -> bool {
        let bytes = self.file.text().as_bytes();
        bytes.get(skip::trivia(bytes, self.position, self.in_directive).0) == Some(&byte)
    }

    /// Where the next token starts.
    pub(crate) fn next_offset(&self) -> u32 {
        self.base + skip::trivia(self.file.text().as_bytes(), self.position, false).0 as u32
    }

    pub(crate) fn is_at_end(&self) -> bool {
        let bytes = self.file.text().as_bytes();
        skip::trivia(bytes, self.position, false).0 == bytes.len()
    }

    /// Reads `"name"` or `<name>`, in which a backslash is no escape.
    pub(crate) fn file_name(&mut self) -> Option<(String, Span)> {
        let start = skip::trivia(self.file.text().as_bytes(), self.position, true).0;
        let rest = &self.file.text()[start..];
        let close = if rest.starts_with('<') { '>' } else { rest.starts_with('"').then_some('"')? };
        let length = rest[1..].find([close, '\n']).filter(|&at| rest[1 + at..].starts_with(close))? + 2;
        self.position = start + length;
        Some((rest[..length].to_owned(), self.span(start, self.position)))
    }

    /// Moves past the `#` of the next directive, if there is one.
    pub(crate) fn skip_to_directive(&mut self) -> bool {
        let hash = skip::next_directive(self.file.text().as_bytes(), self.position);
        self.position = hash.map_or(self.file.text().len(), |hash| hash + 1);
        hash.is_some()
    }

    /// The offset of the line after the directive whose end has just been read.
    pub(crate) fn next_line(&self) -> u32 {
        self.base + (self.position + 1).min(self.file.text().len()) as u32
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + end as u32 }
    }
}

/// Moves `position` past the next token of a file whose offsets start at `base`.
#[inline(always)]
fn token_after(text: &str, position: &mut usize, base: u32, in_directive: bool, names: &mut Names) -> Token {
    let (start, mut flags) = skip::trivia(text.as_bytes(), *position, in_directive);
    let (kind, symbol, end) = match text.as_bytes().get(start) {
        None | Some(b'\n') if in_directive => (Kind::EndOfLine, Symbol::EMPTY, start),
        None => (Kind::End, Symbol::EMPTY, start),
        Some(_) => token_at(text, start, names),
    };
    if kind == Kind::Hash && flags.contains(Flags::STARTS_LINE) && !in_directive {
        flags |= Flags::STARTS_DIRECTIVE;
    }
    *position = end;
    Token { kind, flags, symbol, span: Span { start: base + start as u32, end: base + end as u32 } }
}

/// The kind, spelling and end of the token that starts at `start`.
#[inline(always)]
pub(crate) fn token_at(text: &str, start: usize, names: &mut Names) -> (Kind, Symbol, usize) {
    let bytes = text.as_bytes();
    let (kind, end) = match FIRST_BYTES[usize::from(bytes[start])] {
        Kind::Name => {
            let end = word_end(text, start);
            let symbol = names.intern_within(text, start..end);
            return (Kind::of_word(symbol), symbol, end);
        }
        Kind::Number => (Kind::Number, number_end(bytes, start)),
        Kind::Invalid => match mark(&bytes[start..]) {
            Some((kind, length)) => return (kind, Symbol::EMPTY, start + length),
            None => rarer_token_at(text, start),
        },
        whole => return (whole, Symbol::EMPTY, start + 1),
    };
    (kind, names.intern_within(text, start..end), end)
}

/// The kind of token that each byte starts, where the byte alone decides that.
static FIRST_BYTES: [Kind; 256] = {
    let (mut table, mut byte) = ([Kind::Invalid; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = match byte {
            b'0'..=b'9' => Kind::Number,
            b'(' => Kind::OpenParen,
            b')' => Kind::CloseParen,
            b'[' => Kind::OpenBracket,
            b']' => Kind::CloseBracket,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b',' => Kind::Comma,
            b';' => Kind::Semicolon,
            b'?' => Kind::Question,
            b'~' => Kind::Tilde,
            _ if is_word_byte(byte) => Kind::Name,
            _ => Kind::Invalid,
        };
        byte += 1;
    }
    table
};

fn rarer_token_at(text: &str, start: usize) -> (Kind, usize) {
    match text.as_bytes()[start..] {
        [b'.', ..] => (Kind::Number, number_end(text.as_bytes(), start)),
        [b'"', ..] => quoted(text.as_bytes(), start, Kind::String),
        [b'\'', ..] => quoted(text.as_bytes(), start, Kind::Character),
        [b'/', b'*', ..] => (Kind::Invalid, text.len()),
        _ if word_end(text, start) > start => (Kind::Name, word_end(text, start)),
        _ => (Kind::Invalid, text.ceil_char_boundary(start + 1)),
    }
}

#[inline]
pub(crate) const fn is_word_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'$')
}

#[inline(always)]
fn word_end(text: &str, start: usize) -> usize {
    let mut end = start;
    // The processor tests a whole window at once, and so has no branch to guess for each length.
    while let Some(window) = text.as_bytes()[end..].first_chunk::<16>() {
        let mut ends = *window;
        ends.iter_mut().for_each(|byte| *byte = if is_word_byte(*byte) { 0 } else { u8::MAX });
        let length = u128::from_le_bytes(ends).trailing_zeros() as usize / 8;
        end += length;
        match window.get(length) {
            Some(next) if next.is_ascii() => return end,
            Some(_) => break,
            None => {}
        }
    }
    rarer_word_end(text, end)
}

#[cold]
fn rarer_word_end(text: &str, start: usize) -> usize {
    let ends_word = |it: char| !it.is_alphanumeric() && it != '_' && it != '$';
    text[start..].find(ends_word).map_or(text.len(), |at| start + at)
}

/// As in C, but for `1.#INF` and for swizzles: `1.xx` and `1.0.xx` end before their last dot.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let is_hexadecimal = matches!(bytes[start..], [b'0', b'x' | b'X', ..]);
    let (mut end, mut has_dot) = (start, false);
    loop {
        end += match bytes[end..] {
            [b'.', b'x' | b'r', ..] => return end,
            [b'.', ..] if !std::mem::replace(&mut has_dot, true) => 1,
            [b'#', b'I', ..] if has_dot => 1,
            [b'e' | b'E', b'+' | b'-', ..] if !is_hexadecimal => 2,
            [b'p' | b'P', b'+' | b'-', ..] if is_hexadecimal => 2,
            [byte, ..] if is_word_byte(byte) => 1,
            _ => return end,
        };
    }
}

/// A string or character, or the rest of the line as an invalid token if it is not closed.
fn quoted(bytes: &[u8], start: usize, kind: Kind) -> (Kind, usize) {
    let mut end = start + 1;
    loop {
        end += match bytes[end..] {
            [] | [b'\n' | b'\r', ..] => return (Kind::Invalid, end),
            [b'\\', _, ..] => splice_length(bytes, end).unwrap_or(2),
            [byte, ..] if byte == bytes[start] => return (kind, end + 1),
            _ => 1,
        };
    }
}

/// The length of the backslash at `at` with the line end after it. Spaces between them are forgiven.
fn splice_length(bytes: &[u8], at: usize) -> Option<usize> {
    let rest = bytes[at..].strip_prefix(b"\\")?;
    let spaces = rest.iter().position(|byte| !matches!(byte, b' ' | b'\t' | b'\r'))?;
    (rest[spaces] == b'\n').then_some(spaces + 2)
}

/// A mark that may have several bytes, and its length.
#[inline(always)]
fn mark(bytes: &[u8]) -> Option<(Kind, usize)> {
    use Kind::*;
    Some(match bytes {
        [b':', b':', ..] => (ColonColon, 2),
        [b':', ..] => (Colon, 1),
        [b'.', b'.', b'.', ..] => (Ellipsis, 3),
        [b'.', b'0'..=b'9', ..] => return None,
        [b'.', ..] => (Dot, 1),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'#', ..] => (Hash, 1),
        [b'!', b'=', ..] => (BangEqual, 2),
        [b'!', ..] => (Bang, 1),
        [b'=', b'=', ..] => (EqualEqual, 2),
        [b'=', ..] => (Equal, 1),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusEqual, 2),
        [b'+', ..] => (Plus, 1),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusEqual, 2),
        [b'-', b'>', ..] => (Arrow, 2),
        [b'-', ..] => (Minus, 1),
        [b'*', b'=', ..] => (StarEqual, 2),
        [b'*', ..] => (Star, 1),
        [b'/', b'*', ..] => return None,
        [b'/', b'=', ..] => (SlashEqual, 2),
        [b'/', ..] => (Slash, 1),
        [b'%', b'=', ..] => (PercentEqual, 2),
        [b'%', ..] => (Percent, 1),
        [b'^', b'=', ..] => (CaretEqual, 2),
        [b'^', ..] => (Caret, 1),
        [b'&', b'&', ..] => (AndAnd, 2),
        [b'&', b'=', ..] => (AndEqual, 2),
        [b'&', ..] => (And, 1),
        [b'|', b'|', ..] => (OrOr, 2),
        [b'|', b'=', ..] => (OrEqual, 2),
        [b'|', ..] => (Or, 1),
        [b'<', b'<', b'=', ..] => (ShiftLeftEqual, 3),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'<', b'=', ..] => (LessEqual, 2),
        [b'<', ..] => (Less, 1),
        [b'>', b'>', b'=', ..] => (ShiftRightEqual, 3),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'>', b'=', ..] => (GreaterEqual, 2),
        [b'>', ..] => (Greater, 1),
        _ => return None,
    })
}

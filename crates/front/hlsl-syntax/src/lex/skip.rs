//! Passing over what makes no token: spaces, comments, and the text that a conditional leaves out.

use memchr::{memchr, memchr_iter, memchr3};

use super::{Flags, Kind, quoted, splice_length};

/// Where the next token starts, and what is before it. A comment that is never closed counts as a token.
#[inline(always)]
pub(super) fn trivia(bytes: &[u8], mut at: usize, in_directive: bool) -> (usize, Flags) {
    let mut flags = if at == 0 { Flags::STARTS_LINE } else { Flags::empty() };
    // Whether there is one space cannot be guessed, so it is passed without a branch.
    let has_space = bytes.get(at) == Some(&b' ');
    flags.set(Flags::AFTER_SPACE, has_space);
    at += usize::from(has_space);
    while let Some(&byte) = bytes.get(at).filter(|&&byte| MAY_START_TRIVIA[byte as usize]) {
        if byte == b' ' || byte == b'\t' || byte == b'\r' {
            at += 1;
        } else if byte == b'\n' && !in_directive {
            flags |= Flags::STARTS_LINE;
            at += 1 + bytes[at + 1..].iter().take_while(|&&byte| byte == b' ').count();
        } else {
            let Some(end) = rarer_trivia_end(bytes, at) else { break };
            at = end;
        }
        flags |= Flags::AFTER_SPACE;
    }
    (at, flags)
}

static MAY_START_TRIVIA: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, 0..=b' ' | b'/' | b'\\' | 0x80..);
        byte += 1;
    }
    table
};

fn rarer_trivia_end(bytes: &[u8], at: usize) -> Option<usize> {
    const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
    const WIDE_SPACE: &[u8] = "\u{3000}".as_bytes();
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    match bytes[at] {
        b'/' => comment_end(bytes, at),
        0x0b | 0x0c => Some(at + 1),
        b'\n' => None,
        b'\\' => Some(at + splice_length(bytes, at)?),
        // Callers often count a C string's terminator. Text in UTF-16 without its mark is still refused.
        0 => (at + 1 == bytes.len()).then_some(at + 1),
        _ => [NO_BREAK_SPACE, WIDE_SPACE, BYTE_ORDER_MARK]
            .into_iter()
            .find_map(|space| bytes[at..].starts_with(space).then_some(at + space.len())),
    }
}

/// The end of the comment at `at`. That of a line comment is before its newline.
#[inline]
fn comment_end(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes[at..] {
        [b'/', b'/', ..] => {
            let mut end = at;
            loop {
                end = memchr(b'\n', &bytes[end + 1..]).map_or(bytes.len(), |newline| end + 1 + newline);
                if end == bytes.len() || !is_spliced(bytes, end) {
                    return Some(end);
                }
            }
        }
        [b'/', b'*', _, ..] => {
            let mut slashes = memchr_iter(b'/', &bytes[at + 3..]).map(|slash| at + 3 + slash);
            slashes.find(|&slash| bytes[slash - 1] == b'*').map(|slash| slash + 1)
        }
        _ => None,
    }
}

#[inline]
fn is_spliced(bytes: &[u8], newline: usize) -> bool {
    bytes[..newline].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r')) == Some(&b'\\')
}

/// The next `#` that starts a line, outside comments and strings.
pub(super) fn next_directive(bytes: &[u8], mut at: usize) -> Option<usize> {
    // A comment that starts a line leaves its end at the start of that line.
    let mut leading_comment_end = None;
    loop {
        at += memchr3(b'#', b'/', b'"', &bytes[at..])?;
        let starts_line = || match bytes[..at].iter().rposition(|byte| !matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)) {
            Some(before) if bytes[before] == b'\n' => !is_spliced(bytes, before),
            before => before.map(|before| before + 1) == leading_comment_end,
        };
        at = match bytes[at..] {
            [b'#', ..] if starts_line() => return Some(at),
            [b'"', ..] => quoted(bytes, at, Kind::String).1,
            [b'/', b'/', ..] => comment_end(bytes, at)?,
            [b'/', b'*', ..] => {
                let end = comment_end(bytes, at)?;
                leading_comment_end = starts_line().then_some(end);
                end
            }
            _ => at + 1,
        };
    }
}

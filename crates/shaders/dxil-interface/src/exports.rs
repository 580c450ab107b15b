//! `-exports`, which picks the functions that a library offers and may give them other names.

use dxil_base::{Messages, Span};
use dxil_spec::Rule;

use crate::mangling::MANGLED_PREFIX;

/// The functions that are asked for. With none, a library offers all that its source exports.
#[derive(Debug)]
pub struct Exports(Vec<Request>);

#[derive(Debug)]
struct Request {
    /// A plain name or a whole symbol.
    function: String,
    names: Vec<String>,
    is_met: bool,
}

impl Exports {
    /// Reads the value of each `-exports`, and reports what it cannot.
    pub fn parse(options: &[String], messages: &mut Messages) -> Self {
        let mut requests = Vec::new();
        for request in options.iter().flat_map(|option| option.split(';')) {
            let (names, function) = request.split_once('=').unwrap_or((request, request));
            let names: Vec<_> = names
                .split(',')
                .filter(|it| !it.is_empty())
                .map(|it| Self::plain_name(&unescape(it)).to_owned())
                .collect();
            if names.is_empty() || function.is_empty() {
                let message =
                    messages.report(Rule::HlslExport, Span::NONE, format_args!("`-exports` cannot read `{request}`"));
                message.help("write `name`, or `new,other=name`, with `;` between several");
            } else {
                requests.push(Request { function: unescape(function), names, is_met: false });
            }
        }
        Self(requests)
    }

    /// Whether nothing is asked for.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The symbols under which a function is exported, if it is.
    pub fn symbols(&mut self, name: &str, own: String) -> Vec<String> {
        if self.is_empty() {
            return vec![own];
        }
        let mut symbols = Vec::new();
        for request in self.0.iter_mut().filter(|request| request.function == name || request.function == own) {
            request.is_met = true;
            for symbol in request.names.iter().map(|new| own.replacen(Self::plain_name(&own), new, 1)) {
                if !symbols.contains(&symbol) {
                    symbols.push(symbol);
                }
            }
        }
        symbols
    }

    /// The function's own name within a symbol.
    pub fn plain_name(symbol: &str) -> &str {
        symbol.strip_prefix(MANGLED_PREFIX).and_then(|rest| rest.split('@').next()).unwrap_or(symbol)
    }

    /// Reports each request that no function has met.
    pub fn report_unused(&self, messages: &mut Messages) {
        for request in self.0.iter().filter(|request| !request.is_met) {
            let text = format_args!("`-exports` names `{}`, which is not defined", request.function.escape_debug());
            messages.report(Rule::HlslExport, Span::NONE, text);
        }
    }
}

/// A command line spells the first byte of a mangled symbol as `\01`.
fn unescape(name: &str) -> String {
    name.strip_prefix("\\01").map_or_else(|| name.to_owned(), |rest| format!("\u{1}{rest}"))
}

//! SARIF 2.1.0, which code scanning services and editors read. Results are written as they come.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use dxil::{Diagnostic, Report, Rule, SourceLocation};
use serde_json::{Value, json};

use super::counted;
use crate::input;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// A log, whose opening is written with its first result.
#[derive(Debug, Default)]
pub(crate) struct Log {
    /// The rules that results have named so far, by `ruleIndex`.
    rules: Vec<Rule>,
    /// About the files that could not be read.
    notifications: Vec<Value>,
}

impl Log {
    pub(crate) fn report(&mut self, out: &mut impl Write, path: &Path, report: &Report) -> io::Result<()> {
        let uri = uri(&input::name(path));
        for diagnostic in &report.diagnostics {
            if self.rules.is_empty() {
                open(out)?
            } else {
                write!(out, ",")?
            }
            let mut result = json!({
                "ruleId": diagnostic.rule.id(),
                "ruleIndex": self.rule_index(diagnostic.rule),
                "level": diagnostic.severity.name(),
                "message": { "text": message(diagnostic, report) },
                "locations": [in_shader(&uri, diagnostic)],
            });
            // People fix the HLSL, so that is the place to show when it is known.
            if let Some(source) = &diagnostic.source {
                result["relatedLocations"] = std::mem::replace(&mut result["locations"], json!([in_source(source)]));
                result["analysisTarget"] = json!({ "uri": uri });
            }
            write!(out, "\n{result}")?;
        }
        Ok(())
    }

    pub(crate) fn unreadable(&mut self, path: &Path, error: &anyhow::Error) {
        self.notifications.push(json!({
            "level": "error",
            "message": { "text": plain(&format!("{error:#}")) },
            "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri(&input::name(path)) } } }],
        }));
    }

    pub(crate) fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if self.rules.is_empty() {
            open(out)?;
        }
        let rules: Vec<_> = self.rules.into_iter().map(descriptor).collect();
        let tool = json!({ "driver": { "name": "dxil", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
        let invocation = json!({
            "executionSuccessful": self.notifications.is_empty(),
            "toolExecutionNotifications": self.notifications,
        });
        writeln!(out, "\n],\n\"tool\":{tool},")?;
        writeln!(out, r#""invocations":[{invocation}],"columnKind":"unicodeCodePoints"}}]}}"#)
    }

    fn rule_index(&mut self, rule: Rule) -> usize {
        self.rules.iter().position(|&known| known == rule).unwrap_or_else(|| {
            self.rules.push(rule);
            self.rules.len() - 1
        })
    }
}

fn open(out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"results":["#)
}

fn descriptor(rule: Rule) -> Value {
    json!({
        "id": rule.id(),
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": rule.why() },
        "help": { "text": rule.fix(), "markdown": rule.fix() },
        "defaultConfiguration": { "level": rule.severity().name() },
    })
}

/// SARIF has no place for what holds for a whole file, so the report's first result says it.
fn message(diagnostic: &Diagnostic, report: &Report) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(diagnostic.code.iter().map(|code| format!("at: {code}")));
    lines.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
    if report.diagnostics.first().is_some_and(|first| std::ptr::eq(first, diagnostic)) {
        lines.extend(report.notes.iter().map(|note| format!("note: {note}")));
        if report.omitted > 0 {
            lines.push(format!("note: not shown: {} in this file", counted(report.omitted, "more fault")));
        }
    }
    plain(&lines.join("\n"))
}

/// Keeps a name such as `[a](b)` from becoming a link, and `{0}` from becoming a placeholder.
fn plain(text: &str) -> String {
    text.replace("](", "] (").replace('{', "{{").replace('}', "}}")
}

fn in_shader(uri: &str, diagnostic: &Diagnostic) -> Value {
    let mut location = json!({ "physicalLocation": { "artifactLocation": { "uri": uri } } });
    if let Some(position) = &diagnostic.position {
        let length = position.text.get(position.highlight.clone()).map_or(0, |text| text.chars().count());
        location["physicalLocation"]["region"] = json!({
            "startLine": position.line,
            "startColumn": position.column,
            "endColumn": position.column as usize + length,
        });
    }
    if let Some(function) = &diagnostic.function {
        location["logicalLocations"] = json!([{ "name": function, "kind": "function" }]);
    }
    location
}

fn in_source(source: &SourceLocation) -> Value {
    let mut region = json!({ "startLine": source.line });
    if let Some(bytes) = (source.column as usize).checked_sub(1) {
        let before = source.text.as_ref().and_then(|text| text.get(..bytes));
        region["startColumn"] = json!(before.map_or(bytes, |before| before.chars().count()) + 1);
    }
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(&source.file) }, "region": region } })
}

/// A path of any system as a URI reference: `file:` if it is absolute, and otherwise relative.
fn uri(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (mut uri, rest) = match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => (format!("file:///{}", &path[..2]), &path[2..]),
        [b'/', b'/', ..] => ("file:".to_owned(), &path[..]),
        [b'/', ..] => ("file://".to_owned(), &path[..]),
        _ => (String::new(), path.trim_start_matches("./")),
    };
    for byte in rest.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

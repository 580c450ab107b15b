//! `--allow` and `--deny`.

use dxil::limits::MAX_DIAGNOSTICS_PER_RULE;
use dxil::{Report, Rule, Severity};

use crate::commands::explain::parse_rule;

// What becomes of warnings. A rule's own level beats that of `warnings`, and then `--deny` beats `--allow`.
#[derive(Debug, clap::Args)]
pub(super) struct Levels {
    /// Do not report this warning, or with `warnings` any
    #[arg(short = 'A', long, value_name = "RULE", value_delimiter = ',', value_parser = parse_warning)]
    allow: Vec<Selector>,

    /// Make this warning an error, or with `warnings` all
    #[arg(short = 'D', long, value_name = "RULE", value_delimiter = ',', value_parser = parse_selector)]
    deny: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Selector {
    Rule(Rule),
    Warnings,
}

fn parse_selector(text: &str) -> Result<Selector, String> {
    if text.eq_ignore_ascii_case("warnings") { Ok(Selector::Warnings) } else { parse_rule(text).map(Selector::Rule) }
}

fn parse_warning(text: &str) -> Result<Selector, String> {
    match parse_selector(text)? {
        Selector::Rule(rule) if rule.severity() == Severity::Error => {
            Err(format!("breaking {rule} makes a shader invalid; only warnings can be allowed"))
        }
        selector => Ok(selector),
    }
}

impl Levels {
    pub(super) fn apply(&self, mut report: Report) -> Report {
        let count = report.diagnostics.len();
        report.diagnostics.retain_mut(|diagnostic| {
            diagnostic.is_error() || self.of_warning(diagnostic.rule).map(|it| diagnostic.severity = it).is_some()
        });
        report.diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
        if report.diagnostics.len() < count && !has_capped_rule(&report) {
            report.omitted = 0;
        }
        report
    }

    /// The severity of a warning, unless it is allowed.
    fn of_warning(&self, rule: Rule) -> Option<Severity> {
        for selector in [Selector::Rule(rule), Selector::Warnings] {
            if self.deny.contains(&selector) {
                return Some(Severity::Error);
            }
            if self.allow.contains(&selector) {
                return None;
            }
        }
        Some(Severity::Warning)
    }
}

/// Whether a rule that is still in the report can have had breaches left out.
fn has_capped_rule(report: &Report) -> bool {
    let breaches = |rule| report.diagnostics.iter().filter(|diagnostic| diagnostic.rule == rule).count();
    report.diagnostics.iter().any(|diagnostic| breaches(diagnostic.rule) >= MAX_DIAGNOSTICS_PER_RULE)
}

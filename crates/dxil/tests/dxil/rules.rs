//! A failing case for every rule, and a snapshot of its messages.
//!
//! Cases are data. `tests/cases/modules/NAME.ll` at the repository's root are valid modules, and each
//! `rules/SUBJECT.cases` beside this file lists edits that break them:
//!
//! ```text
//! == Sm.ThreadGroupChannelRange: compute
//! - !{i32 8, i32 8, i32 1}
//! + !{i32 8, i32 8, i32 65}
//! ```
//!
//! The heading names the rule that must be reported, or `valid` for an edit that must break nothing, and the module.
//! Each run of `-` lines is replaced, where it first occurs, by the `+` lines after it; `+` lines alone are appended.
//! Lines that start with `#` are comments. The messages of each case's rule are kept in `rules/SUBJECT.snap`: run the
//! tests with `SNAPSHOTS=overwrite` to update them. `DXIL_CASES_OUT=FOLDER` also saves each edited module there, to
//! be put to another validator.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use dxil::{Report, Rule};

struct Case {
    /// None if the edited module must be valid.
    rule: Option<Rule>,
    heading: String,
    text: String,
}

/// One of the valid modules that tests start from.
pub(crate) fn module(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/cases/modules/{name}.ll"));
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn case_files() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dxil/rules")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "cases")).collect()
}

fn cases(path: &Path) -> Vec<Case> {
    format!("\n{}", fs::read_to_string(path).unwrap()).split("\n== ").skip(1).map(parse_case).collect()
}

fn parse_case(case: &str) -> Case {
    let mut lines = case.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    let heading = lines.next().unwrap();
    let (rule, name) = heading.split_once(": ").unwrap_or_else(|| panic!("{heading}: expected `RULE: MODULE`"));
    let mut text = module(name);
    while let Some(&first) = lines.peek() {
        assert!(first.starts_with(['-', '+']), "{heading}: `{first}` is no edit");
        let mut run = |sign| {
            let run = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(sign)));
            run.map(|line| line.get(2..).unwrap_or("")).collect::<Vec<_>>().join("\n")
        };
        let (old, new) = (run('-'), run('+'));
        assert!(text.contains(&old), "{heading}: the module has no `{old}`");
        text = if old.is_empty() { format!("{text}{new}\n") } else { text.replacen(&old, &new, 1) };
    }
    let rule = (rule != "valid").then(|| Rule::from_id(rule).unwrap_or_else(|| panic!("{heading}: no such rule")));
    Case { rule, heading: heading.to_owned(), text }
}

fn messages(report: Report, rule: Rule) -> String {
    let of_rule = report.diagnostics.into_iter().filter(|diagnostic| diagnostic.rule == rule);
    // Line numbers would change with every edit of a shared module.
    let unplaced = |mut diagnostic: dxil::Diagnostic| {
        diagnostic.position = None;
        format!("{diagnostic}\n")
    };
    of_rule.take(2).map(unplaced).collect()
}

#[test]
fn each_case_breaks_its_rule_with_the_recorded_message() {
    let mut failures = String::new();
    let mut snapshots = Vec::new();
    for path in case_files() {
        let mut snapshot = String::new();
        for (index, case) in cases(&path).into_iter().enumerate() {
            if let Some(folder) = std::env::var_os("DXIL_CASES_OUT") {
                let (subject, rule) = (path.file_stem().unwrap().display(), case.rule.map_or("valid", Rule::id));
                fs::write(Path::new(&folder).join(format!("{subject}-{index}-{rule}.ll")), &case.text).unwrap();
            }
            let report = dxil::validate(case.text.as_bytes());
            match case.rule {
                Some(rule) if report.has(rule) => snapshot += &messages(report, rule),
                None if report.is_valid() => {}
                _ => writeln!(failures, "== {} ({})\n{report}", case.heading, path.display()).unwrap(),
            }
        }
        snapshots.push((path.with_extension("snap"), snapshot));
    }
    assert!(failures.is_empty(), "these cases got another verdict:\n{failures}");
    for (path, snapshot) in snapshots {
        snapbox::assert_data_eq!(snapshot, snapbox::Data::read_from(&path, None).raw());
    }
}

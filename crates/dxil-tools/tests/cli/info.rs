//! `dxil info`.

use std::fs;

use snapbox::prelude::*;
use snapbox::{assert_data_eq, str};

use crate::support::{Folder, case, repository};

fn folder() -> Folder {
    Folder::new()
        .with("shaders/waves.dxil", fs::read(repository("examples/waves.dxil")).unwrap())
        .with("shaders/old.dxil", case("requirements/msaa_per_function.1.dxil"))
}

#[test]
fn true_needs_stand_beside_recorded_ones() {
    assert_data_eq!(folder().dxil("info shaders").stdout, str![]);
}

#[test]
fn why_prints_the_chain() {
    assert_data_eq!(folder().dxil("info --why wave-ops shaders").stdout, str![]);
    assert_data_eq!(folder().dxil("info --why 6.7 shaders/old.dxil").stdout, str![]);
}

#[test]
fn a_misspelt_feature_gets_a_suggestion() {
    let run = folder().dxil("info --why wave-op shaders");
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.contains("did you mean `wave-ops`?"), "{run:?}");
}

#[test]
fn the_summary_counts_true_needs() {
    assert_data_eq!(folder().dxil("info --summary shaders").stdout, str![]);
}

#[test]
fn the_graph_marks_where_a_need_enters() {
    assert_data_eq!(folder().dxil("info --format dot shaders/waves.dxil").stdout, str![].raw());
}

#[test]
fn a_name_cannot_leave_its_label() {
    let module = String::from_utf8(case("modules/entry_needs.ll")).unwrap().replace("@slope", r#"@"a\22]\5C\0A&lt;""#);
    let graph = Folder::new().with("a.ll", module).dxil("info --format dot a.ll").stdout;
    assert!(graph.contains(r#"f0 [label="a\"]\\\\n&amp;lt;\n"#), "{graph}");
}

#[test]
fn a_bad_file_gets_its_line_and_does_not_stop_the_rest() {
    let run = folder().with("source.hlsl", "void main() {}").dxil("info --format json source.hlsl shaders/waves.dxil");
    let lines: Vec<serde_json::Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(run.status, Some(1));
    assert!(lines[0]["error"].as_str().unwrap().contains("HLSL source"), "{run:?}");
    assert_eq!(lines[1]["functions"][0]["min_shader_model"], "6.6");
}

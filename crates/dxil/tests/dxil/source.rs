//! Source lines from debug information.

use dxil::container::{Container, FourCc};
use dxil::{AssembleOptions, Features, Report, Rule, ValidateOptions, Validator};

use crate::containers::{edited, without};
use crate::files;

const WAVE_LINE: &str = "    uint current = WaveReadLaneFirst(table);";

/// Its first wave operation is at line 12, column 20 of its embedded source.
fn shader() -> Vec<u8> {
    files::read("containers/compute_debug.dxil")
}

fn edited_text(old: &str, new: &str) -> String {
    let text = dxil::disassemble(&shader()).unwrap();
    assert!(text.contains(old), "the shader has no `{old}`");
    text.replace(old, new)
}

fn assemble(text: &str) -> Vec<u8> {
    let mut options = AssembleOptions::default();
    options.skip_validation = true;
    dxil::assemble(text.as_bytes(), &options).unwrap().bytes
}

fn deny_waves(file: &[u8], pdb: Option<&[u8]>) -> Report {
    let mut options = ValidateOptions::default();
    (options.denied_features, options.pdb) = (Features::WAVE_OPS, pdb);
    Validator::new().validate(file, &options)
}

fn source(report: &Report) -> Option<(&str, u32, u32, Option<&str>)> {
    let source = report.errors().find(|error| error.rule == Rule::GateFeature).unwrap().source.as_ref()?;
    Some((&source.file, source.line, source.column, source.text.as_deref()))
}

#[test]
fn a_module_its_twin_and_a_pdb_give_the_same_place() {
    let (text, stripped) = (dxil::disassemble(&shader()).unwrap(), without(&shader(), FourCc::ILDB));
    let pdb = without(&shader(), FourCc::DXIL);
    let unhashed = without(&stripped, FourCc::HASH);
    for (file, pdb) in [(text.as_bytes(), None), (&shader(), None), (&stripped, Some(&*pdb)), (&unhashed, Some(&*pdb))]
    {
        let report = deny_waves(file, pdb);
        assert_eq!(source(&report), Some(("wave_scalarise.hlsl", 12, 20, Some(WAVE_LINE))));
        assert_eq!(report.notes, [""; 0]);
    }
    assert_eq!(source(&deny_waves(&stripped, None)), None);
}

#[test]
fn a_pdb_that_does_not_fit_is_noted_and_not_used() {
    let stripped = without(&shader(), FourCc::ILDB);
    let (unhashed, other) = (without(&stripped, FourCc::HASH), files::read("containers/compute_debug_1_3.dxil"));
    let rehashed = edited(&shader(), |parts| _ = parts.set(FourCc::HASH, vec![0; 20]));
    for (file, pdb, reason) in [
        (&stripped, &rehashed[..], "it belongs to another shader: its hash is"),
        (&unhashed, &other, "it belongs to another shader: its code differs"),
        (&stripped, &stripped, "it has no line information"),
        (&stripped, &other[..100], "it cannot be read"),
    ] {
        let report = deny_waves(file, Some(pdb));
        assert_eq!(source(&report), None);
        assert!(report.notes[0].starts_with(&format!("the PDB is not used, because {reason}")), "{report}");
    }
}

#[test]
fn a_twin_with_other_code_gives_only_the_functions_line() {
    let other = assemble(&edited_text("  ret void", "  %extra = add i32 1, 2\n  ret void"));
    let twin = Container::parse(&other).unwrap().part(FourCc::ILDB).unwrap().data.to_vec();
    let report = deny_waves(&edited(&shader(), |parts| _ = parts.set(FourCc::ILDB, twin)), None);
    let heading = "void main(uint i : SV_DispatchThreadID) {";
    assert_eq!(source(&report), Some(("wave_scalarise.hlsl", 9, 0, Some(heading))));
}

#[test]
fn inlined_code_names_its_call() {
    let text = edited_text("line: 12, column: 20, scope: !56", "line: 12, column: 20, scope: !56, inlinedAt: !48");
    assert!(deny_waves(text.as_bytes(), None).to_string().contains("note: inlined at wave_scalarise.hlsl:10:16\n"));
}

#[test]
fn source_is_found_however_its_path_and_lines_are_spelled() {
    for (old, new) in [(r"\0A", r"\0D\0A"), (r#"filename: ""#, r#"filename: ".\5C"#)] {
        assert_eq!(source(&deny_waves(edited_text(old, new).as_bytes(), None)).unwrap().3, Some(WAVE_LINE));
    }
}

#[test]
fn a_line_that_is_not_embedded_has_no_text() {
    let report = deny_waves(edited_text("line: 12, column: 20", "line: 999, column: 20").as_bytes(), None);
    assert_eq!(source(&report), Some(("wave_scalarise.hlsl", 999, 20, None)));
}

#[test]
fn text_is_quoted_with_its_own_numbers() {
    let text = r#"
        target triple = "dxil-ms-dx"
        define void @main() {
          %lanes = call i32 @dx.op.waveGetLaneCount(i32 112), !dx.precise !90
          ret void
        }
        declare i32 @dx.op.waveGetLaneCount(i32) nounwind readnone
        !dx.version = !{!10}
        !dx.shaderModel = !{!20}
        !dx.entryPoints = !{!30}
        !10 = !{i32 1, i32 7}
        !20 = !{!"cs", i32 6, i32 0}
        !30 = !{void ()* @main, !"main", null, null, !40}
        !40 = !{i32 4, !50}
        !50 = !{i32 1, i32 1, i32 1}
        !90 = !{i32 1}"#;
    let report = dxil::validate(text.as_bytes());
    let quotes: Vec<_> = report.errors().filter_map(|error| error.code.as_deref()).collect();
    assert!(quotes.contains(&"!10 = !{i32 1, i32 7}"), "{report}");
    assert!(quotes.iter().any(|code| code.ends_with("!dx.precise !90")), "{report}");
    assert!(quotes.iter().all(|code| text.contains(code)), "{report}");

    let why = dxil::why(text.as_bytes(), dxil::Requirement::Feature(Features::WAVE_OPS)).unwrap();
    assert!(why[0].code.as_ref().unwrap().ends_with("!dx.precise !90"));
}

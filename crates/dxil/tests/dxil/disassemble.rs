//! The comments of a disassembly, and which module it prints. `dxil-ir` tests the syntax.

use dxil::container::FourCc;

use crate::containers::damaged;
use crate::files::read;
use crate::rules::module;

fn disassemble(file: impl AsRef<[u8]>) -> String {
    dxil::disassemble(file.as_ref()).unwrap()
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no `{piece}` in:\n{text}"));
}

#[test]
fn calls_name_their_operands_and_resources() {
    let pieces = [
        "; CreateHandle(resource class: UAV, range id, index, non-uniform flag) -> Queue\n",
        "; CBufferLoadLegacy(resource: Settings, row)\n",
        "; Barrier(mode: SYNC_GROUP | UAV_FENCE_GLOBAL)\n",
        "; AtomicBinOp(resource: Totals, atomic op: add, ",
    ];
    assert_has(&disassemble(module("buffers")), &pieces);
    assert_has(
        &disassemble(read("containers/pixel_heaps.dxil")),
        &["properties: Texture2D<4 x float32>", "element: SV_Target"],
    );
}

#[test]
fn names_come_from_the_reflection_part() {
    let pieces = ["; Layout of Points\n", "resource: Nodes", "; The code requires\n", "program (printed below)\n"];
    assert_has(&disassemble(read("reflection/language_2021.0.dxil")), &pieces);
}

#[test]
fn the_debug_module_is_printed_unless_it_is_damaged() {
    let file = read("containers/compute_debug.dxil");
    assert_has(&disassemble(&file), &["!DICompileUnit("]);
    let text = disassemble(damaged(&file, FourCc::ILDB));
    assert_has(&text, &["; Note: the ILDB part cannot be read", "define void"]);
    assert!(!text.contains("!DICompileUnit("));
}

#[test]
fn reflection_does_not_pass_for_a_damaged_program() {
    assert!(dxil::disassemble(&damaged(&read("containers/pixel_heaps.dxil"), FourCc::DXIL)).is_err());
}

#[test]
fn malformed_metadata_hides_no_code() {
    let text = disassemble(module("buffers").replace("!dx.shaderModel = !{!2}", ""));
    assert_has(&text, &["; This shader cannot be described: ", "; CBufferLoadLegacy(resource, row)\n"]);
}

#[test]
fn names_stay_inside_their_comments() {
    let name = r#"!"a\0Aret void\0D\1B[2J\E2\80\A8\C2\85""#;
    let text = disassemble(module("buffers").replace(r#"!"Queue""#, name).replace(r#"!"main""#, name));
    assert!(text.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)), "{text}");
    assert_eq!(disassemble(&text), text);
}

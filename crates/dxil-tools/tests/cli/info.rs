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
    assert_data_eq!(
        folder().dxil("info shaders").stdout,
        str![[r#"
shaders/old.dxil: library (lib_6_7), validator 1.7, signed
  parts         SFI0 (8), RDAT (508), STAT (1868), HASH (20), DXIL (2144)
  shader flags  raw-and-structured-buffers, uavs-at-every-stage, resources-may-not-alias, writeable-msaa-textures
  features      uavs-at-every-stage, writeable-msaa-textures
  really needs  writeable-msaa-textures

  function                   model  stages          features
  rwmsaa                     6.0    any but node    writeable-msaa-textures
    really needs             6.7    any             writeable-msaa-textures
  no_rwmsaa                  6.0    any but node    writeable-msaa-textures
    really needs             6.0    any             none
  rwmsaa_in_raygen           6.0    ray-generation  writeable-msaa-textures
    really needs             6.7    ray-generation  writeable-msaa-textures
  rwmsaa_not_used_in_raygen  6.0    ray-generation  writeable-msaa-textures
    really needs             6.3    ray-generation  none

shaders/waves.dxil: compute shader (cs_6_6), validator 1.9, signed
  parts         SFI0 (8), ISG1 (8), OSG1 (8), PSV0 (108), STAT (1588), HASH (20), DXIL (1756)
  shader flags  low-precision-present, wave-ops
  features      min-precision, wave-ops

  function  model  stages                                     features
  compute   6.6    compute                                    min-precision, wave-ops, uses-derivatives
  across    6.0    pixel, compute, mesh, amplification, node  wave-ops, uses-derivatives
  narrow    6.0    any                                        min-precision
  wide      6.0    any                                        none

"#]]
    );
}

#[test]
fn why_prints_the_chain() {
    assert_data_eq!(
        folder().dxil("info --why wave-ops shaders").stdout,
        str![[r#"
shaders/old.dxil: nothing needs wave-ops

shaders/waves.dxil:
  compute needs wave-ops
    through across
    because of the call of `WaveActiveOp`
      %1 = call float @dx.op.waveActiveOp.f32(i32 119, float %f, i8 3, i8 0)
  across needs wave-ops
    because of the call of `WaveActiveOp`
      %1 = call float @dx.op.waveActiveOp.f32(i32 119, float %f, i8 3, i8 0)

"#]]
    );
    assert_data_eq!(
        folder().dxil("info --why 6.7 shaders/old.dxil").stdout,
        str![[r#"
shaders/old.dxil:
  rwmsaa needs shader model 6.7 or later
    because of the call of `CreateHandleForLib`
      %3 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)
  rwmsaa_in_raygen needs shader model 6.7 or later
    through rwmsaa
    because of the call of `CreateHandleForLib`
      %3 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)

"#]]
    );
}

#[test]
fn a_misspelt_feature_gets_a_suggestion() {
    let run = folder().dxil("info --why wave-op shaders");
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.contains("did you mean `wave-ops`?"), "{run:?}");
}

#[test]
fn the_summary_counts_true_needs() {
    assert_data_eq!(
        folder().dxil("info --summary shaders").stdout,
        str![[r#"
needs                    shaders  examples
shader model 6.6               1  shaders/waves.dxil
shader model 6.7               1  shaders/old.dxil
min-precision                  1  shaders/waves.dxil
wave-ops                       1  shaders/waves.dxil
writeable-msaa-textures        1  shaders/old.dxil
2 shaders in all

"#]]
    );
}

#[test]
fn the_graph_marks_where_a_need_enters() {
    assert_data_eq!(folder().dxil("info --format dot shaders/waves.dxil").stdout, str![[r#"
digraph {
  label="shaders/waves.dxil\n+ marks where a need enters";
  node [shape=box];
  f0 [label="compute\n+ shader model 6.6\l+ stages: compute\lmin-precision\lwave-ops\luses-derivatives\l", style=filled, fillcolor=lightyellow, peripheries=2];
  f0 -> f1;
  f0 -> f2;
  f1 [label="across\nshader model 6.0\l+ stages: pixel, compute, mesh, amplification, node\l+ wave-ops\l+ uses-derivatives\l", style=filled, fillcolor=lightyellow];
  f2 [label="narrow\nshader model 6.0\lstages: any\l+ min-precision\l", style=filled, fillcolor=lightyellow];
  f2 -> f3;
  f3 [label="wide\nshader model 6.0\lstages: any\l"];
}

"#]].raw());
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

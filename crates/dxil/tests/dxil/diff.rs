//! What a diff reports, and what it leaves out.

use std::fmt::Write;

use dxil::container::FourCc;
use dxil::diff::{Diff, Difference, Side};

use crate::containers::{edited, without};
use crate::files::read;
use crate::rules::module;

fn diff(left: impl AsRef<[u8]>, right: impl AsRef<[u8]>) -> Diff {
    dxil::diff(left.as_ref(), right.as_ref()).unwrap()
}

fn changed_lines(diff: &Diff) -> Vec<String> {
    let lines = diff.code.iter().flat_map(|hunk| &hunk.lines);
    lines
        .filter_map(|it| Some(format!("{}{}", if it.only_in? == Side::Left { '-' } else { '+' }, it.text.trim())))
        .collect()
}

fn shown(differences: &[Difference]) -> Vec<String> {
    differences.iter().map(Difference::to_string).collect()
}

/// A function of unnamed values, which `%N` counts back to from each line.
fn function(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (mut body, mut last) = (String::new(), 0);
    for (number, line) in (3..).zip(lines) {
        let line = line.as_ref().replace("%PREVIOUS", &format!("%{}", number - 1));
        writeln!(body, "  %{number} = {line}").unwrap();
        last = number;
    }
    format!("define i32 @f(i32, i32) {{\n{body}  ret i32 %{last}\n}}\n")
}

#[test]
fn a_file_is_the_same_as_itself_and_as_its_disassembly() {
    let file = read("containers/library_nodes.dxil");
    assert!(diff(&file, &file).is_empty());
    assert_eq!(diff(&file, dxil::disassemble(&file).unwrap()), Diff::default());
}

#[test]
fn renumbering_is_no_change() {
    let rest = ["mul i32 %PREVIOUS, 3", "xor i32 %PREVIOUS, %0", "mul i32 %PREVIOUS, 3"];
    let diff = diff(
        function(["add i32 %0, %1"].iter().chain(&rest)),
        function(["sub i32 %0, 7", "add i32 %0, %1"].iter().chain(&rest)),
    );
    assert_eq!(changed_lines(&diff), ["+%3 = sub i32 %0, 7"]);
    assert_eq!(diff.code[0].function.as_deref(), Some("f"));
}

#[test]
fn another_operand_is_a_change() {
    let code = |last| function(["add i32 %0, 1", "add i32 %0, 2", last]);
    for (left, right) in [("sub i32 %3, %4", "sub i32 %4, %3"), ("sub i32 %0, %1", "sub i32 %1, %0")] {
        assert_eq!(changed_lines(&diff(code(left), code(right))), [format!("-%5 = {left}"), format!("+%5 = {right}")]);
    }
}

#[test]
fn the_users_of_a_changed_line_are_unchanged() {
    let code = |first| function([first, "mul i32 %3, %3"]);
    assert_eq!(changed_lines(&diff(code("add i32 %0, 1"), code("add i32 %0, 2"))).len(), 2);
}

#[test]
fn a_long_function_of_like_lines_gives_a_short_diff() {
    let code = |odd| function((0..10_000).map(|at| if at == odd { "or i32 %PREVIOUS, 1" } else { "add i32 %0, 1" }));
    assert!(changed_lines(&diff(code(10), code(9_000))).len() <= 6);
}

#[test]
fn requirements_are_compared() {
    let left = module("buffers");
    let diff =
        diff(&left, left.replace("  ret void", "  %wide = zext i32 %id to i64\n  %sum = add i64 %wide, 1\n  ret void"));
    assert_eq!(shown(&diff.requirements), ["features.int64-ops is absent, not required"]);
}

#[test]
fn parts_are_compared_by_field() {
    let left = read("containers/pixel_heaps.dxil");
    let right = edited(&without(&left, FourCc::STAT), |parts| _ = parts.set(FourCc::SFI0, vec![0; 8]));
    let diff = diff(&left, &right);
    let [features, reflection] = &diff.parts[..] else { panic!("{diff:?}") };
    assert_eq!((features.name, features.fields[0].right.as_deref()), (FourCc::SFI0, Some("0x0")));
    assert_eq!((reflection.name, reflection.right_size), (FourCc::STAT, None));
    assert_eq!(shown(&diff.container), ["digest is signed, not unsigned"]);
    assert!(diff.code.is_empty() && diff.requirements.is_empty());
}

#[test]
fn no_changed_byte_goes_unreported() {
    let left = read("containers/mesh_root_signature.dxil");
    for at in (0..left.len()).step_by(41) {
        let mut right = left.clone();
        right[at] ^= 0x10;
        assert!(
            dxil::diff(&left, &right).map_or_else(|error| error.side == Side::Right, |diff| !diff.is_empty()),
            "{at}"
        );
    }
}

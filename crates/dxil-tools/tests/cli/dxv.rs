//! `dxv`.

use dxil::container::digest;

use crate::support::{Folder, Run, case};
use crate::validate::{invalid_text, valid_text};

fn dxv(folder: &Folder, arguments: &str) -> Run {
    Run::of(&mut folder.command(env!("CARGO_BIN_EXE_dxv"), arguments), b"")
}

#[test]
fn it_signs_in_place_as_clang_asks() {
    let signed = case("containers/pixel_view_id.dxil");
    let mut unsigned = signed.clone();
    digest::set(&mut unsigned, digest::UNSIGNED).unwrap();
    let folder = Folder::new().with("a", &unsigned);
    assert_eq!(dxv(&folder, "a").exits(0).stdout, "Validation succeeded.");
    assert_eq!(folder.read("a"), unsigned);
    assert_eq!(dxv(&folder, "a -o -").exits(0).stdout_bytes, signed);
    assert_eq!(dxv(&folder, "a -o a").exits(0).stdout, "Signed DxilContainer written to \"a\"\nValidation succeeded.");
    for arguments in ["-o b a", "a -o=b", "a --o b"] {
        let run = dxv(&folder, arguments).exits(0);
        assert_eq!(run.stdout, "Unchanged DxilContainer written to \"b\"\nValidation succeeded.");
    }
    assert_eq!([folder.read("a"), folder.read("b")], [signed.clone(), signed]);
}

#[test]
fn every_failure_is_status_1_on_standard_output_and_writes_nothing() {
    let folder = Folder::new().with("cut", &case("containers/pixel_view_id.dxil")[..999]).with("text", invalid_text());
    for (input, message) in [("cut", "Container.Malformed"), ("text", "Meta.FlagsUsage"), ("missing", "cannot read")] {
        let run = dxv(&folder, &format!("{input} -o out")).exits(1).says(message);
        assert!(run.stdout.ends_with("Validation failed.\n") && run.stderr.is_empty(), "{run:?}");
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn text_is_validated_but_not_written() {
    let folder = Folder::new().with("text", valid_text());
    dxv(&folder, "text -o out").exits(0).says("Nothing was written").says("Validation succeeded.");
    assert!(!folder.path("out").exists());
}

#[test]
fn help_has_all_of_its_spellings() {
    for arguments in ["-help", "--help", "-h", "-?"] {
        dxv(&Folder::new(), arguments).says("Usage: dxv");
    }
    dxv(&Folder::new(), "").exits(2).says("Usage: dxv");
}

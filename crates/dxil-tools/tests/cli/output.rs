//! How files are read and written, which is the same for every command.

use std::fs;

use crate::support::Folder;

const COMPILE: &str = "rootsig compile in.txt -o";

fn folder() -> Folder {
    Folder::new().with("in.txt", "CBV(b0)").with("out", "old")
}

fn blob() -> Vec<u8> {
    Folder::new().dxil_with_input("rootsig compile - -o -", b"CBV(b0)").exits(0).stdout_bytes
}

#[test]
fn the_output_may_be_the_input() {
    let folder = folder();
    folder.dxil(&format!("{COMPILE} in.txt")).exits(0);
    assert!(blob().starts_with(b"DXBC"));
    assert_eq!(folder.read("in.txt"), blob());
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let folder = folder();
    let mut permissions = fs::metadata(folder.path("out")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out"), permissions).unwrap();
    folder.dxil(&format!("{COMPILE} out")).exits(2).says("cannot write out: the file is read-only");
    assert_eq!(folder.read("out"), b"old");
}

#[test]
fn paths_that_lead_nowhere_are_named() {
    folder().dxil(&format!("{COMPILE} missing/out")).exits(2).says("cannot write missing/out");
    folder().dxil(&format!("{COMPILE} .")).exits(2).says("cannot write .");
    folder().dxil("rootsig compile missing -o out").exits(2).says("cannot read missing");
}

#[test]
fn an_input_over_the_limit_is_not_read() {
    let folder = folder();
    fs::File::create(folder.path("in.txt")).unwrap().set_len(dxil::limits::MAX_FILE_BYTES as u64 + 1).unwrap();
    folder.dxil(&format!("{COMPILE} out")).exits(2).says("cannot read in.txt: it is over the limit");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::Run;

    fn mode(folder: &Folder, name: &str) -> u32 {
        fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777
    }

    /// Runs a shell script in which `$0` is `dxil`.
    fn shell(folder: &Folder, script: &str) -> Run {
        Run::of(folder.command("sh", "-c").args([script, env!("CARGO_BIN_EXE_dxil")]), b"")
    }

    #[test]
    fn an_old_file_keeps_its_permissions_and_a_new_one_follows_the_umask() {
        let folder = folder();
        fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o764)).unwrap();
        shell(&folder, &format!(r#"umask 027; "$0" {COMPILE} out && "$0" {COMPILE} new"#)).exits(0);
        assert_eq!((mode(&folder, "out"), mode(&folder, "new")), (0o764, 0o640));
    }

    #[test]
    fn links_are_followed_even_to_a_file_that_is_yet_to_be() {
        let folder = folder().with("links/keep", "");
        for target in ["out", "new"] {
            let link = folder.path(&format!("links/{target}"));
            symlink(format!("../{target}"), &link).unwrap();
            folder.dxil(&format!("{COMPILE} links/{target}")).exits(0);
            assert!(link.is_symlink());
            assert_eq!(folder.read(target), blob());
        }
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = folder();
        // A limit on file size fails a write as a full disk does.
        shell(&folder, &format!(r#"trap '' XFSZ; ulimit -f 0; "$0" {COMPILE} out"#)).exits(2).says("cannot write out");
        assert_eq!(folder.read("out"), b"old");
        assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 2);
    }

    #[test]
    fn a_signal_in_the_middle_of_a_write_leaves_the_old_file() {
        let folder = folder();
        shell(&folder, &format!(r#"ulimit -c 0; ulimit -f 0; "$0" {COMPILE} out; kill -l $?"#)).exits(0).says("XFSZ");
        assert_eq!(folder.read("out"), b"old");
    }

    #[test]
    fn a_failure_to_write_standard_output_is_an_error() {
        let script = r#"trap '' XFSZ; ulimit -f 0; "$0" explain Lint.Unsigned > page"#;
        shell(&folder(), script).exits(2).says("cannot write standard output");
    }

    #[test]
    fn a_named_pipe_is_written_and_not_replaced() {
        let script = format!(r#"mkfifo pipe; cat pipe & "$0" {COMPILE} pipe; wait; test -p pipe"#);
        assert_eq!(shell(&folder(), &script).exits(0).stdout_bytes, blob());
    }
}

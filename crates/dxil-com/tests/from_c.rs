//! Builds the shared library, and runs C programs that load it. With `VALGRIND=1` they must also leak nothing.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo builds no `cdylib` for a test.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = succeed(Command::new(env!("CARGO")).args(["build", "--message-format=json"]).current_dir(HERE));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let library = messages.map(Result::unwrap).find(|message| message["target"]["kind"][0] == "cdylib").unwrap();
    library["filenames"][0].as_str().unwrap().into()
});

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn case(name: &str) -> PathBuf {
    Path::new(HERE).join("../../tests/cases/containers").join(name)
}

/// Compiles a C program, and gives a way to start it with the library as its first argument.
fn program(source: &str) -> impl Fn() -> Command {
    let executable = scratch(&source.replace(['/', '.'], "-"));
    succeed(Command::new("cc").arg(source).arg("-o").arg(&executable).args(["-ldl", "-pthread"]).current_dir(HERE));
    move || {
        let mut command = Command::new(&executable);
        if env::var_os("VALGRIND").is_some() {
            command = Command::new("valgrind");
            command.args(["--quiet", "--leak-check=full", "--error-exitcode=9"]).arg(&executable);
        }
        command.arg(&*LIBRARY);
        command
    }
}

#[test]
fn the_interfaces_behave_as_callers_expect() {
    succeed(program("tests/abi.c")().arg(case("compute_debug.dxil")).arg(case("mesh_root_signature.dxil")));
}

#[test]
fn the_example_signs_a_valid_shader_and_no_other() {
    let (sign, input, output) = (program("examples/sign.c"), scratch("unsigned.dxil"), scratch("signed.dxil"));
    let signed = fs::read(case("pixel_heaps.dxil")).unwrap();
    fs::write(&input, [&signed[..4], &[0; 16], &signed[20..]].concat()).unwrap();
    succeed(sign().arg(&input).arg(&output));
    assert_eq!(fs::read(&output).unwrap(), signed);

    let refused = sign().arg(case("offline_mesh.dxil")).arg(&output).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(refused.stderr.starts_with(b"error["), "{refused:?}");
}

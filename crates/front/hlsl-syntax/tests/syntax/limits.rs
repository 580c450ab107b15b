//! No source overflows a small stack, or takes long.

use dxil_spec::Rule;
use hlsl_syntax::Input;

use crate::{Run, language};

/// Code that is not optimised takes several times the stack.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 3 << 20 } else { 1 << 20 };

fn rules(source: String) -> Vec<Rule> {
    let files: &[(&str, &[u8])] = &[("self.h", b"#include \"self.h\"")];
    let work = move || Run::with(Input { text: &source, ..Input::default() }, language(), files).faults();
    let faults = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap();
    faults.into_iter().map(|fault| fault.0).collect()
}

#[test]
fn endless_nesting_is_refused() {
    let in_function = [
        "(",
        "-",
        "a = ",
        "a ? b : ",
        "f(",
        "a[",
        "(int)",
        "{",
        "if (a) ",
        "for (;;) ",
        "do ",
        "a.b.",
        "int(",
        "1 + (",
        "__decltype(",
    ];
    let at_top =
        ["namespace n {", "struct S {", "cbuffer C {", "vector<", "template <> ", "template <", "int a[sizeof("];
    let sources = (in_function.map(|piece| format!("void f() {{ {}", piece.repeat(2000))).into_iter())
        .chain(at_top.map(|piece| piece.repeat(2000).replace("(int a[", "(int[")))
        .chain([format!("int a = {}", "{".repeat(2000)), format!("#if {}\n#endif", "(".repeat(2000))])
        .chain([format!("{}{}", "struct S { void f() {".repeat(2000), "}};".repeat(2000))])
        .chain([format!("#define f(x) x\n{}1{}", "f(".repeat(300), ")".repeat(300)), "#include \"self.h\"".to_owned()]);
    for source in sources {
        assert_eq!(rules(source.clone()), [Rule::CompilerLimit], "{source:.40}");
    }
}

#[test]
fn long_chains_are_not_nesting() {
    assert_eq!(rules(format!("int a = 1{};", " + 1".repeat(5000))), []);
    assert_eq!(rules(format!("void f() {{ {} {{}} }}", "if (a) {} else ".repeat(5000))), []);
}

#[test]
fn expansion_that_doubles_is_refused() {
    assert_eq!(rules(format!("#define d(x) x x x x\n{}a{}", "d(".repeat(30), ")".repeat(30))), [Rule::CompilerLimit]);
}

#[test]
fn the_last_error_may_be_a_split_operator() {
    let faults = rules("Buffer<vector<float, 2>> buffer;\n".repeat(200));
    assert_eq!(faults, [Rule::HlslNewerSyntax; 50]);
}

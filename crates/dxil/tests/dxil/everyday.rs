//! Ordinary shaders and libraries, compiled and signed by DXC. The tuned build takes its profile from them too.

use dxil::container::FourCc;
use dxil::{AssembleOptions, Report};

use crate::containers::part;
use crate::files;

#[test]
fn each_is_valid_and_draws_no_warning() {
    for (name, file) in files::containers_in("everyday") {
        assert_eq!(dxil::validate(&file), Report::default(), "{name}");
    }
}

#[test]
fn their_assembly_gives_a_signed_shader_with_the_same_features() {
    for (name, original) in files::containers_in("everyday") {
        let text = dxil::disassemble(&original).unwrap();
        let written = dxil::assemble(text.as_bytes(), &AssembleOptions::default()).unwrap();
        assert!(written.is_signed, "{name}");
        assert_eq!(part(&written.bytes, FourCc::SFI0), part(&original, FourCc::SFI0), "{name}");
    }
}

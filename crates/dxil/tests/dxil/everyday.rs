//! Ordinary shaders of every stage, compiled and signed by DXC. The tuned build takes its profile from them too.

use dxil::container::{Container, FourCc};
use dxil::{AssembleOptions, FinalizeOptions, Report};

use crate::containers::edited;
use crate::files;

#[test]
fn each_is_valid_and_draws_no_warning() {
    for (name, file) in files::containers_in("everyday") {
        assert_eq!(dxil::validate(&file), Report::default(), "{name}");
    }
}

#[test]
fn their_descriptions_are_rebuilt_as_dxc_wrote_them() {
    let descriptions = [FourCc::SFI0, FourCc::ISG1, FourCc::OSG1, FourCc::PSG1, FourCc::PSV0, FourCc::HASH];
    // Signature elements that sort alike may come in any order.
    for (name, original) in files::containers_in("everyday").into_iter().filter(|(name, _)| !name.contains("_ties")) {
        let bare = edited(&original, |parts| descriptions.into_iter().for_each(|it| _ = parts.remove(it)));
        assert!(dxil::finalize(&bare, &FinalizeOptions::default()).unwrap().bytes == original, "{name}");
    }
}

#[test]
fn their_assembly_gives_a_signed_shader_with_the_same_features() {
    let features = |file: &[u8]| Container::parse(file).unwrap().part(FourCc::SFI0).map(|part| part.data.to_vec());
    for (name, original) in files::containers_in("everyday") {
        let text = dxil::disassemble(&original).unwrap();
        let written = dxil::assemble(text.as_bytes(), &AssembleOptions::default()).unwrap();
        assert!(written.is_signed, "{name}");
        assert_eq!(features(&written.bytes), features(&original), "{name}");
    }
}

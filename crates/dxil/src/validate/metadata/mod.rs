//! The rules that are decided from a module's metadata.

mod entries;
mod module;
mod resources;
mod signatures;

use dxil_ir::layout::DataLayout;

use crate::diagnostic::Findings;
use crate::shader::Shader;

pub(super) fn check(shader: &Shader, layout: &DataLayout, findings: &mut Findings) {
    module::check(shader, findings);
    entries::check(shader, layout, findings);
    resources::check(&shader.program, layout, findings);
    signatures::check(shader, findings);
}

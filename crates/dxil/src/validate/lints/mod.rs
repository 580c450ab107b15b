//! Warnings about faults that DXC lets through.

mod coherency;
mod understated;

use crate::diagnostic::Findings;
use crate::shader::Shader;

pub(super) fn check(shader: &Shader, findings: &mut Findings) {
    understated::check(shader, findings);
    coherency::check(shader, findings);
}

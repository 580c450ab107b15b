//! A module with everything that has been worked out about it.

use dxil_ir::Module;

use crate::code::Code;
use crate::compatibility::Compatibility;
use crate::diagnostic::Report;
use crate::program::Program;
use crate::requirements::Requirements;

/// What the rules, the part writers and `info` all read.
pub(crate) struct Shader<'m> {
    pub(crate) module: &'m Module,
    pub(crate) program: Program<'m>,
    pub(crate) code: Code<'m>,
    pub(crate) requirements: Requirements,
    /// How the program's validator version behaves.
    pub(crate) compatibility: Compatibility,
}

impl<'m> Shader<'m> {
    pub(crate) fn load(module: &'m Module) -> Result<Self, Report> {
        Ok(Self::analyse(Program::new(module, dxil_spec::Stage::Library, dxil_spec::Version::new(6, 9)))) // Program::load goes here.
    }

    /// Analyses a program, which the caller may have changed since it was loaded: given another validator version,
    /// or the subobjects of its container.
    pub(crate) fn analyse(program: Program<'m>) -> Self {
        let compatibility = Compatibility::of(program.validator_version);
        let code = Code::index(&program);
        let requirements = Requirements::analyse(&program, &code, compatibility);
        Self { module: program.module, program, code, requirements, compatibility }
    }
}

//! A shader as assembly text, with comments that explain it.

mod calls;
mod header;

use dxil_container::FourCc;
use dxil_spec::{Stage, Version};

use crate::contents::Contents;
use crate::diagnostic::Report;
use crate::input::unwrap_pdb;
use crate::program::Program;
use crate::shader::Shader;

/// Prints a container, a shader PDB, a reflection file, bare bitcode or assembly text in the syntax of DXC's assembly.
///
/// If the file has a module with debug information, that one is printed. Invalid modules are printed too: this fails
/// only if no module can be read. The comments are for people, and may change in any release.
///
/// ```no_run
/// print!("{}", dxil::disassemble(&std::fs::read("shader.dxil")?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn disassemble(file: &[u8]) -> Result<String, Report> {
    let file = unwrap_pdb(file)?;
    let contents = Contents::open(&file)?;
    let chosen = contents.best_module(&[FourCc::ILDB, FourCc::DXIL, FourCc::STAT])?;
    let (shader, malformed) = match Shader::load(&chosen.module) {
        Ok(shader) => (shader, None),
        Err(report) => {
            (Shader::analyse(Program::new(&chosen.module, Stage::Library, Version::NEWEST_SHADER_MODEL)), Some(report))
        }
    };
    let header = header::write(&contents, &chosen, malformed.as_ref().map_or(Ok(&shader), Err));
    let mut text = dxil_ir::text::print(&chosen.module, &calls::CallComments::new(&shader));
    text.insert_str(0, &header);
    Ok(text)
}

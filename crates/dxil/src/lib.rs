//! Validate, analyse, finalize and sign DXIL, Direct3D 12's shader bytecode.
#![allow(dead_code, unused_imports)]

mod code;
mod coherency;
mod compatibility;
mod contents;
mod diagnostic;
mod dialect;
pub mod diff;
mod disassemble;
mod info;
mod input;
pub mod limits;
mod name;
mod parts;
pub mod pdb;
mod program;
pub mod reflect;
mod requirements;
mod root_signature_file;
mod shader;
mod validate;
mod write;

pub use dxil_container as container;
pub use dxil_rootsig as rootsig;
pub use dxil_spec::{Coherency, Features, Rule, Severity, ShaderFlags, Stage, Stages, Version};

pub use diagnostic::{Diagnostic, Report, SourceLocation, TextPosition};
pub use diff::diff;
pub use disassemble::disassemble;
pub use info::{ContainerInfo, Explanation, FunctionInfo, Info, ModuleInfo, info, why};
pub use program::{PropertiesConflict, ResourceProperties};
pub use reflect::reflect;
pub use requirements::{Needs, Requirement};
pub use root_signature_file::RootSignatureFile;
pub use validate::{ValidateOptions, Validator, validate};
pub use write::{AssembleOptions, Change, FinalizeOptions, StripOptions, Written};
pub use write::{add_part, assemble, extract_part, finalize, remove_parts, sign, strip};

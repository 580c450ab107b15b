//! From a bare module to a container.

use dxil_container::{Alignment, ContainerBuilder, DebugName, FourCc, Program, ShaderHash};
use dxil_ir::{MetadataId, Module, strip};
use dxil_spec::{Rule, Stage, Version};

use super::{Change, Written, encode, metadata, read_dxil};
use crate::compatibility::Compatibility;
use crate::counters;
use crate::diagnostic::{Diagnostic, Findings, Report, Sources};
use crate::input::Input;
use crate::parts;
use crate::shader::Shader;

const MODULE_FLAGS: &str = "llvm.module.flags";
/// The only version of debug information that LLVM 3.7 knows. Its parser drops any other.
const DEBUG_INFO_VERSION: u64 = 3;
/// The named metadata that only a debugger needs, beside LLVM's own.
const SOURCE_METADATA: [&str; 5] =
    ["dx.source.contents", "dx.source.defines", "dx.source.mainFileName", "dx.source.args", "dx.binding.table"];

/// How [`assemble`] works. The default is to validate and sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembleOptions {
    /// Makes an unsigned container of any module that can be read. Parts that cannot be derived are left out.
    pub skip_validation: bool,
}

/// Puts DXIL assembly or bare bitcode in a container with all its parts, validates and signs.
///
/// As in DXC, a root signature and subobjects move from the metadata to their parts, debug information moves to `ILDB`,
/// `STAT` gets the reflection, and a module that names no validator gets the newest. The shader flags are taken as
/// they are; [`finalize`](super::finalize()) corrects them too.
///
/// # Errors
///
/// If the module cannot be read, or is invalid.
pub fn assemble(file: &[u8], options: &AssembleOptions) -> Result<Written, Report> {
    let input = Input::open(file)?;
    if input.container().is_some() {
        let diagnostic =
            Diagnostic::new(Rule::FileUnrecognized, "this is a container already, not assembly or bitcode");
        return Err(diagnostic.with_help("`dxil finalize` rebuilds the parts of a container and signs it").into());
    }
    let mut module = read_dxil(&input)?;
    assume_validator(&mut module);
    if !options.skip_validation {
        return signed(module, &input, Vec::new());
    }
    let mut left_out = Findings::default();
    let bytes = build(&mut module, &mut left_out)?;
    Ok(Written { bytes, is_signed: false, changes: Vec::new(), report: left_out.into_report(Sources::default()) })
}

/// Assembles the module that was read from `input`, and perhaps edited since.
pub(super) fn signed(module: Module, input: &Input, changes: Vec<Change>) -> Result<Written, Report> {
    let built = build(&mut module.clone(), &mut Findings::default());
    built.and_then(|bytes| Written::sign_if_valid(bytes, changes)?.signed_or_error()).map_err(|of_container| {
        // The same errors are better shown in the text that the user has.
        let of_module = crate::validate::before_assembly(module, input);
        if of_module.is_valid() { of_container } else { of_module }
    })
}

/// Gives a module that names no validator the newest.
pub(crate) fn assume_validator(module: &mut Module) {
    if module.named_metadata(metadata::VALIDATOR_VERSION).is_none() {
        metadata::set_validator_version(module, Version::NEWEST_VALIDATOR);
    }
}

/// Removes all debug information, and returns the module as it was if there was any that a debugger can use.
pub(crate) fn strip_debug_info(module: &mut Module) -> Option<Module> {
    let flags = module.named_metadata(MODULE_FLAGS).unwrap_or_default();
    let operand = |flag: &Option<MetadataId>, index: usize| *module.metadata_tuple((*flag)?)?.get(index)?;
    let key = |flag| module.metadata_string(operand(flag, 1)?);
    let version_flag = flags.iter().find(|flag| key(flag) == Some(b"Debug Info Version"));
    let is_usable =
        version_flag.and_then(|flag| module.metadata_unsigned(operand(flag, 2)?)) == Some(DEBUG_INFO_VERSION);
    let has_records = module.named_metadata.iter().any(|named| module[named.name].starts_with(b"llvm.dbg."));
    if !has_records && version_flag.is_none() && !strip::has_debug_code(module) {
        return None;
    }
    let others = flags.iter().filter(|flag| !matches!(key(flag), Some(b"Debug Info Version" | b"Dwarf Version")));
    let others = others.copied().collect();
    let original = (has_records && is_usable).then(|| module.clone());
    strip::debug_info(module);
    metadata::set_named(module, MODULE_FLAGS, others);
    SOURCE_METADATA.into_iter().for_each(|name| metadata::remove_named(module, name));
    original
}

/// Makes an unsigned container, and uses the module up. What keeps a part from being derived goes to `left_out`.
fn build(module: &mut Module, left_out: &mut Findings) -> Result<Vec<u8>, Report> {
    let mut debug_module = strip_debug_info(module);
    let mut container = ContainerBuilder::new();
    let (header, compatibility, moved, counts) = match Shader::load(module) {
        Ok(shader) => {
            describe(&shader, &mut container, left_out);
            let header = parts::program_header(shader.program.stage, shader.program.shader_model);
            (header, shader.compatibility, parts::moved_metadata(&shader.program), Some(counters::count(&shader)))
        }
        Err(malformed) => {
            left_out.add(malformed);
            (header_of_malformed(module), Compatibility::of(Version::NEWEST_VALIDATOR), None, None)
        }
    };
    if let Some(name) = moved {
        debug_module.iter_mut().chain([&mut *module]).for_each(|module| metadata::remove_named(module, name));
    }

    let bitcode = encode(module)?;
    container.set(FourCc::DXIL, Program { bitcode: &bitcode, ..header }.to_bytes());
    let hash = match debug_module {
        Some(debug_module) => add_debug_parts(&mut container, &encode(&debug_module)?, header, compatibility)?,
        None => ShaderHash::of_bitcode(&bitcode),
    };
    if compatibility.has_hash_part {
        container.set(FourCc::HASH, hash.to_bytes());
    }
    if let Some(counts) = counts {
        // Reflection is the metadata without the code. Validator 0.0 marks it as not meant for validation.
        strip::bodies(module);
        metadata::set_validator_version(module, Version::NO_VALIDATOR);
        metadata::set_counters(module, counts.each());
        container.set(FourCc::STAT, Program { bitcode: &encode(module)?, ..header }.to_bytes());
    }
    Ok(container.build(Alignment::Unaligned)?)
}

fn describe(shader: &Shader, container: &mut ContainerBuilder, left_out: &mut Findings) {
    let program = &shader.program;
    for name in parts::DESCRIPTIONS.into_iter().filter(|&name| parts::belongs(program, name)) {
        match parts::derive(shader, name) {
            Ok(data) => _ = container.set(name, data),
            Err(underivable) => left_out.add(underivable),
        }
    }
    if !program.is_library() && !program.root_signature.is_empty() {
        container.set(FourCc::RTS0, program.root_signature.clone());
    }
}

/// Returns the shader's hash, which with debug information covers the source, and names the PDB file.
fn add_debug_parts(
    container: &mut ContainerBuilder,
    bitcode: &[u8],
    header: Program,
    compatibility: Compatibility,
) -> Result<ShaderHash, Report> {
    container.set(FourCc::ILDB, Program { bitcode, ..header }.to_bytes());
    let hash = ShaderHash { flags: ShaderHash::INCLUDES_SOURCE, ..ShaderHash::of_bitcode(bitcode) };
    if compatibility.has_debug_name_part {
        let name = format!("{:032x}.pdb", u128::from_be_bytes(hash.digest));
        container.set(FourCc::ILDN, DebugName { name: name.as_bytes() }.to_bytes()?);
    }
    Ok(hash)
}

/// The header for a module whose metadata does not load, from whatever its `dx.shaderModel` says.
fn header_of_malformed(module: &Module) -> Program<'static> {
    let declared = || {
        let &[prefix, major, minor] = module.metadata_tuple((*module.named_metadata("dx.shaderModel")?.first()?)?)?
        else {
            return None;
        };
        let stage = Stage::from_profile_prefix(str::from_utf8(module.metadata_string(prefix?)?).ok()?)?;
        Some((stage, Version::new(module.metadata_unsigned(major?)? as u32, module.metadata_unsigned(minor?)? as u32)))
    };
    let (stage, model) = declared().unwrap_or((Stage::Library, Version::NEWEST_SHADER_MODEL));
    parts::program_header(stage, model)
}

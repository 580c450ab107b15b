//! The parts of a container that are for debuggers, and its PDB.

mod sources;

use dxil_base::PRODUCER;
use dxil_base::report::Report;
use dxil_container::pdb::{Pdb, SourceInfo};
use dxil_container::{Alignment, CompilerVersion, ContainerBuilder, DebugName, FourCc, Program, ShaderHash};
use dxil_ir as ir;
use dxil_program::compatibility::Compatibility;
use dxil_program::edit;
use dxil_spec::Version;

/// What is written for debuggers. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct DebugOptions {
    /// The sources and arguments.
    pub inputs: SourceInfo,
    /// Makes a PDB. It has the sources, and the module with debug information if there is one.
    pub makes_pdb: bool,
    /// Puts that module in the container, with the sources in it.
    pub embeds: bool,
    /// Gives the container the name of its PDB, even if none is made.
    pub names_pdb: bool,
    /// That name, if it is not to be the hash.
    pub pdb_name: Option<String>,
    /// Makes the shader's hash cover the sources and defines.
    pub hashes_sources: bool,
    /// Keeps the PDB's sources in its module, as old tools expect.
    pub keeps_sources_in_module: bool,
    /// Puts the PDB in the `PRIV` part.
    pub keeps_pdb_in_private: bool,
}

/// A shader's PDB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdbFile {
    /// The name by which the shader refers to it: the file of `-Fd`, or else the shader's hash and `.pdb`.
    pub name: String,
    /// The contents of the file.
    pub bytes: Vec<u8>,
}

impl DebugOptions {
    pub(crate) fn changes_container(&self) -> bool {
        self.makes_pdb || self.embeds || self.names_pdb
    }
}

/// Adds to the parts of a finished shader, and gives its PDB. `module` is its twin with debug information.
pub(crate) fn add_parts(
    parts: &mut ContainerBuilder,
    mut module: Option<ir::Module>,
    validator: Version,
    options: &DebugOptions,
) -> Result<Option<PdbFile>, Report> {
    let program = Program::parse(parts.get(FourCc::DXIL).unwrap_or_default())?;
    let header = Program { bitcode: &[], ..program };
    let has_own_sources = options.keeps_sources_in_module && module.is_some();
    let hash = if options.hashes_sources {
        hash_with_sources(program.bitcode, &options.inputs)
    } else {
        ShaderHash::of_bitcode(program.bitcode)
    };
    let name = options.pdb_name.clone().unwrap_or_else(|| hash.pdb_name());

    let (mut in_pdb, compatibility) = (ContainerBuilder::new(), Compatibility::of(validator));
    for (is_known, part, data) in [
        (compatibility.has_debug_name_part, FourCc::ILDN, DebugName { name: name.as_bytes() }.to_bytes()?),
        (compatibility.has_hash_part, FourCc::HASH, hash.to_bytes()),
    ] {
        if is_known {
            parts.set(part, data.clone());
        }
        in_pdb.push(part, data);
    }
    if options.makes_pdb && !has_own_sources {
        in_pdb.push(FourCc::SRCI, options.inputs.to_bytes());
    }
    if let Some(reflection) = parts.get(FourCc::STAT).filter(|_| module.is_none()) {
        in_pdb.push(FourCc::STAT, reflection.to_vec());
    }
    in_pdb.push(FourCc::VERS, compiler_version().to_bytes());

    let encode = |module: &ir::Module| -> Result<_, Report> {
        Ok(Program { bitcode: &ir::bitcode::write(module)?, ..header }.to_bytes())
    };
    if let Some(module) = module.as_mut().filter(|_| options.makes_pdb) {
        sources::write(module, has_own_sources.then_some(&options.inputs));
        in_pdb.push(FourCc::ILDB, encode(module)?);
    }
    if let Some(module) = module.as_mut().filter(|_| options.embeds) {
        sources::write(module, Some(&options.inputs));
        // The container has parts for these.
        ["dx.rootSignature", "dx.subobjects"].into_iter().for_each(|name| edit::remove_named(module, name));
        parts.set(FourCc::ILDB, encode(module)?);
    }
    if !options.makes_pdb {
        return Ok(None);
    }
    let bytes = Pdb::new(hash.digest, in_pdb.build(Alignment::Aligned)?).to_bytes();
    if options.keeps_pdb_in_private {
        parts.set(FourCc::PRIV, bytes.clone());
    }
    Ok(Some(PdbFile { name, bytes }))
}

/// Other options do not count, so that the hash stays when the outputs move, or a slim PDB is made into a full one.
fn hash_with_sources(bitcode: &[u8], inputs: &SourceInfo) -> ShaderHash {
    let files = inputs.sources.iter().flat_map(|source| [&source.name, &source.content]);
    let defines = inputs.arguments.iter().filter(|argument| argument.name == b"D").map(|argument| &argument.value);
    let texts: Vec<_> = std::iter::once(bitcode).chain(files.chain(defines).map(Vec::as_slice)).collect();
    ShaderHash { flags: ShaderHash::INCLUDES_SOURCE, ..ShaderHash::of_bitcode(&texts.join(&0)) }
}

/// Tools choose what to expect by the version, so it is that of the DXC whose forms are written.
fn compiler_version() -> CompilerVersion<'static> {
    let Version { major, minor } = Version::NEWEST_VALIDATOR;
    CompilerVersion { version: (major as u16, minor as u16), custom: PRODUCER.as_bytes(), ..CompilerVersion::default() }
}

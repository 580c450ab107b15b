//! Edits of `dx.*` metadata. A tuple may have many users, so an edit makes a new one and changes only the way to it.

mod debug_info;
mod reflection;

use dxil_ir::{List, Metadata, MetadataId, Module, NamedMetadata, Node, NodeKind};
use dxil_spec::{ShaderFlags, Version};

pub use debug_info::{has_debug_info, strip_debug_info};
pub use reflection::strip_reflection;

pub(crate) const VALIDATOR_VERSION: &str = "dx.valver";
/// The named metadata that says which compiler made a module.
pub const COMPILER_NAME: &str = "llvm.ident";
const ENTRY_POINTS: &str = "dx.entryPoints";
const PROPERTIES_OPERAND: usize = 4;
const FLAGS_TAG: u64 = 0;

/// An operand of a node, which may be null.
pub type Operand = Option<MetadataId>;

/// A constant integer of this width, as metadata.
pub fn integer(module: &mut Module, bits: u32, value: u64) -> Operand {
    let value = module.intern_int(bits, value);
    Some(module.metadata.add(Metadata::Value(value)))
}

/// A string, as metadata.
pub fn string(module: &mut Module, text: &str) -> Operand {
    let text = module.add_text(text);
    Some(module.metadata.add(Metadata::String(text)))
}

/// A tuple, or null if it would be empty.
pub(crate) fn tuple(module: &mut Module, operands: Vec<Operand>) -> Operand {
    let operands = Some(module.add_list(operands)).filter(|operands| !operands.is_empty())?;
    let node = Node { kind: NodeKind::Tuple, distinct: false, operands, numbers: List::default() };
    Some(module.metadata.add(Metadata::Node(node)))
}

/// A tuple like `node`, whose operands have been through `edit`.
pub fn edited(module: &mut Module, node: Operand, edit: impl FnOnce(&mut Module, &mut Vec<Operand>)) -> Operand {
    let mut operands = node.and_then(|node| module.metadata_tuple(node)).unwrap_or_default().to_vec();
    edit(module, &mut operands);
    tuple(module, operands)
}

/// A list of tags and values like `list`, in which `tag` has this value, or is absent.
pub fn with_property(module: &mut Module, list: Operand, tag: u64, value: Operand) -> Operand {
    edited(module, list, |module, operands| {
        let tag_of = |pair: &[Operand]| pair[0].and_then(|tag| module.metadata_unsigned(tag));
        *operands = operands.chunks(2).filter(|pair| tag_of(pair) != Some(tag)).flatten().copied().collect();
        if value.is_some() {
            let earlier = operands.chunks_exact(2).take_while(|pair| tag_of(pair) < Some(tag)).count();
            operands.splice(2 * earlier..2 * earlier, [integer(module, 32, tag), value]);
        }
    })
}

/// Gives named metadata these operands. Without any, it is removed.
pub fn set_named(module: &mut Module, name: &str, operands: Vec<Operand>) {
    let position = module.named_metadata.iter().position(|named| module[named.name] == *name.as_bytes());
    match (position, module.add_list(operands.into_iter().filter(Option::is_some))) {
        (Some(position), operands) if operands.is_empty() => drop(module.named_metadata.remove(position)),
        (Some(position), operands) => module.named_metadata[position].operands = operands,
        (None, operands) if operands.is_empty() => {}
        (None, operands) => {
            let name = module.add_text(name);
            module.named_metadata.push(NamedMetadata { name, operands });
        }
    }
}

/// Removes named metadata, if the module has it.
pub fn remove_named(module: &mut Module, name: &str) {
    set_named(module, name, Vec::new());
}

/// Replaces one operand of the first entry record, which holds what belongs to the whole module.
pub fn edit_header(module: &mut Module, operand: usize, edit: impl FnOnce(&mut Module, Operand) -> Operand) {
    let mut records = module.named_metadata(ENTRY_POINTS).unwrap_or_default().to_vec();
    let Some(header) = records.first_mut() else { return };
    *header = edited(module, *header, |module, operands| {
        if let Some(old) = operands.get_mut(operand) {
            *old = edit(module, *old);
        }
    });
    set_named(module, ENTRY_POINTS, records);
}

/// Makes the module declare these shader flags.
pub fn set_flags(module: &mut Module, flags: ShaderFlags) {
    let value = if flags.is_empty() { None } else { integer(module, 64, flags.bits()) };
    edit_header(module, PROPERTIES_OPERAND, |module, properties| with_property(module, properties, FLAGS_TAG, value));
}

/// Makes `dx.valver` name this version.
pub fn set_validator_version(module: &mut Module, version: Version) {
    let numbers = [version.major, version.minor].map(|number| integer(module, 32, number.into()));
    let node = tuple(module, numbers.into());
    set_named(module, VALIDATOR_VERSION, vec![node]);
}

/// Gives a module that names no compiler our own name, and says whether it had to.
pub fn assume_compiler(module: &mut Module) -> bool {
    let is_nameless = module.named_metadata(COMPILER_NAME).is_none_or(<[_]>::is_empty);
    if is_nameless {
        let name = string(module, dxil_base::PRODUCER);
        let node = tuple(module, vec![name]);
        set_named(module, COMPILER_NAME, vec![node]);
    }
    is_nameless
}

/// Records instruction counts, by name.
pub(crate) fn set_counters<'a>(module: &mut Module, counts: impl Iterator<Item = (&'a str, u32)>) {
    let pairs = counts.flat_map(|(name, count)| [string(module, name), integer(module, 32, count.into())]).collect();
    let list = tuple(module, pairs);
    set_named(module, "dx.counters", vec![list]);
}

/// Gives a module that names no validator the newest.
pub fn assume_validator(module: &mut Module) {
    if module.named_metadata(VALIDATOR_VERSION).is_none() {
        set_validator_version(module, Version::NEWEST_VALIDATOR);
    }
}

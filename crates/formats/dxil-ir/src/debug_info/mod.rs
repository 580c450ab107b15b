//! The fields of debug nodes. One table drives the bitcode reader and writer, the parser and the printer.
//!
//! A debug node keeps its references in [`Node::operands`] and its numbers in [`Node::numbers`], each in bitcode's
//! order and with every field present. A signed number is kept in two's complement, and an empty string is null.

mod table;

use crate::{Metadata, MetadataId, Module, Node, NodeKind};

/// The fields of one kind of debug node.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The kind that it describes.
    pub kind: NodeKind,
    /// Its name in assembly, without the `!`.
    pub name: &'static str,
    /// The code of its record in bitcode.
    pub code: u8,
    /// Its fields, in bitcode's order.
    pub fields: &'static [Field],
    /// What may follow the fields.
    pub tail: Tail,
}

/// The part of a debug node that has no fixed length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// There is none.
    None,
    /// Further references, which assembly writes as `operands: {…}`.
    Operands,
    /// The operations of a DWARF expression and their arguments.
    Numbers,
}

/// One field of a debug node.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in assembly.
    pub name: &'static str,
    /// What it holds.
    pub form: Form,
    /// Its position in [`Node::operands`] if it is a reference, else in [`Node::numbers`].
    pub slot: usize,
    /// Its position in assembly.
    pub text_position: usize,
    /// Whether assembly shows it even when it has its default value.
    pub always_printed: bool,
    /// Whether assembly must give it.
    pub required: bool,
    /// The value of a number that assembly leaves out. A reference that is left out is null.
    pub default: u64,
}

/// What a [`Field`] holds, which decides how assembly spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Any metadata, or null.
    Reference,
    /// A metadata string, or null for the empty string.
    String,
    /// An unsigned number of this many bits.
    Unsigned(u8),
    /// A signed number of 64 bits.
    Signed,
    /// `true` or `false`.
    Bool,
    /// `DW_TAG_…`.
    Tag,
    /// `DW_ATE_…`.
    Encoding,
    /// `DW_LANG_…`.
    Language,
    /// `DW_VIRTUALITY_…`.
    Virtuality,
    /// `DIFlag… | DIFlag…`.
    Flags,
}

impl Form {
    /// Whether the field lives in [`Node::operands`] rather than in [`Node::numbers`].
    #[inline]
    pub const fn is_reference(self) -> bool {
        matches!(self, Self::Reference | Self::String)
    }

    /// The largest number that the field holds.
    #[inline]
    pub const fn max(self) -> u64 {
        match self {
            Self::Unsigned(bits) => u64::MAX >> (64 - bits),
            Self::Bool => 1,
            Self::Tag => u16::MAX as u64,
            Self::Encoding | Self::Language | Self::Virtuality | Self::Flags => u32::MAX as u64,
            Self::Signed | Self::Reference | Self::String => u64::MAX,
        }
    }
}

impl Layout {
    /// Every layout, in the order of [`NodeKind`].
    pub const ALL: &[Self] = table::LAYOUTS;

    /// The layout of a kind; none for tuples and for nodes that only modern IR has.
    #[inline]
    pub fn of(kind: NodeKind) -> Option<&'static Self> {
        Self::ALL.get((kind as usize).checked_sub(NodeKind::Location as usize)?)
    }

    /// The layout that assembly calls `name`, such as `DIFile`.
    pub fn named(name: &[u8]) -> Option<&'static Self> {
        Self::ALL.iter().find(|layout| layout.name.as_bytes() == name)
    }

    /// The field that assembly calls `name`.
    #[inline]
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The fields in the order in which assembly shows them.
    pub(crate) fn text_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        let fields = self.fields;
        (0..fields.len()).filter_map(move |position| fields.iter().find(|field| field.text_position == position))
    }

    /// How many of the fields are references.
    pub(crate) fn reference_count(&self) -> usize {
        self.fields.iter().filter(|field| field.form.is_reference()).count()
    }

    /// How many of the fields are numbers.
    pub(crate) fn number_count(&self) -> usize {
        self.fields.len() - self.reference_count()
    }
}

impl Module {
    /// What the field `name` of a debug node refers to; none if it is null or the node has no such field.
    #[inline]
    pub fn debug_reference(&self, node: MetadataId, name: &str) -> Option<MetadataId> {
        let (node, field) = self.debug_field(node, name).filter(|(_, field)| field.form.is_reference())?;
        *self[node.operands].get(field.slot)?
    }

    /// The numeric field `name` of a debug node, if it has one.
    #[inline]
    pub fn debug_number(&self, node: MetadataId, name: &str) -> Option<u64> {
        let (node, field) = self.debug_field(node, name).filter(|(_, field)| !field.form.is_reference())?;
        self[node.numbers].get(field.slot).copied()
    }

    /// The string in the field `name` of a debug node, if there is one.
    #[inline]
    pub fn debug_string(&self, node: MetadataId, name: &str) -> Option<&[u8]> {
        self.metadata_string(self.debug_reference(node, name)?)
    }

    #[inline]
    fn debug_field(&self, node: MetadataId, name: &str) -> Option<(Node, &'static Field)> {
        let Metadata::Node(node) = self[node] else { return None };
        Some((node, Layout::of(node.kind)?.field(name)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_is_found_by_kind_and_name_and_prints_each_field_once() {
        for layout in Layout::ALL {
            assert_eq!(Layout::of(layout.kind).unwrap().name, layout.name);
            assert_eq!(Layout::named(layout.name.as_bytes()).unwrap().kind, layout.kind);
            assert_eq!(layout.text_fields().count(), layout.fields.len(), "{}", layout.name);
        }
        assert!(Layout::of(NodeKind::Tuple).is_none() && Layout::of(NodeKind::Modern).is_none());
    }

    #[test]
    fn fields_are_read_by_name() {
        let mut module = Module::default();
        let text = module.add_text("ns");
        let name = module.metadata.add(Metadata::String(text));
        let (operands, numbers) = (module.add_list([None, None, Some(name)]), module.add_list([7]));
        let node = Node { kind: NodeKind::Namespace, distinct: false, operands, numbers };
        let node = module.metadata.add(Metadata::Node(node));
        assert_eq!(module.debug_string(node, "name"), Some(&b"ns"[..]));
        assert_eq!(module.debug_number(node, "line"), Some(7));
        assert_eq!(module.debug_reference(node, "file"), None);
        assert_eq!(module.debug_number(node, "name"), None);
    }
}

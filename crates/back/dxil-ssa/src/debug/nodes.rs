//! The graph of scopes, variables and types.

use dxil_base::Id;
pub use dxil_ir::NodeKind;
use dxil_ir::debug_info::Layout;

use super::DebugInfo;
use crate::TypeId;
use crate::limits::MAX_DEBUG_CHAIN;

/// A node of a [`DebugInfo`].
pub type NodeId = Id<Node>;

/// An item of LLVM's metadata. It names no function or global: their spans name it.
#[derive(Clone, Debug)]
pub enum Node {
    /// A string.
    Text(Box<[u8]>),
    /// The bits of an integer or real.
    Constant(TypeId, u64),
    /// A tuple or a debug node.
    Record {
        /// Which it is.
        kind: NodeKind,
        /// Whether it stays apart from equal ones.
        distinct: bool,
        /// A tuple's items, or the fields that refer to nodes, in the order of its [`Layout`].
        references: Vec<Option<NodeId>>,
        /// The other fields.
        numbers: Vec<u64>,
    },
}

/// The value of a field of a debug node.
#[derive(Clone, Copy, Debug)]
pub enum Field<'t> {
    /// A number, or a truth as 0 or 1.
    Number(u64),
    /// A string.
    Text(&'t str),
    /// Another node, or null.
    Node(Option<NodeId>),
}

impl From<u64> for Field<'_> {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Field<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Field<'_> {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl<'t> From<&'t str> for Field<'t> {
    fn from(text: &'t str) -> Self {
        Self::Text(text)
    }
}

impl From<NodeId> for Field<'_> {
    fn from(node: NodeId) -> Self {
        Self::Node(Some(node))
    }
}

impl From<Option<NodeId>> for Field<'_> {
    fn from(node: Option<NodeId>) -> Self {
        Self::Node(node)
    }
}

/// DWARF's numbers for the kinds of type and variable.
#[allow(missing_docs, reason = "the names are DWARF's")]
pub mod tag {
    pub const ARRAY: u32 = 0x01;
    pub const CLASS: u32 = 0x02;
    pub const ENUMERATION: u32 = 0x04;
    pub const MEMBER: u32 = 0x0d;
    pub const REFERENCE: u32 = 0x10;
    pub const STRUCTURE: u32 = 0x13;
    pub const TYPEDEF: u32 = 0x16;
    pub const INHERITANCE: u32 = 0x1c;
    pub const CONST: u32 = 0x26;
    pub const AUTO_VARIABLE: u32 = 0x100;
    pub const ARG_VARIABLE: u32 = 0x101;
}

/// Adds a debug node with the fields that are named: `debug_node!(info, File { filename: name })`.
#[macro_export]
macro_rules! debug_node {
    ($info:expr, $kind:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let fields = [$((stringify!($field), $crate::debug::Field::from($value))),*];
        $info.record($crate::debug::NodeKind::$kind, &fields)
    }};
}

/// What a source is called that has no name, since a compile unit must have one.
const UNNAMED_FILE: &str = "<source>";
const LANGUAGE_C_PLUS_PLUS: u32 = 4;
const FULL_DEBUG_INFORMATION: u32 = 1;
const FLAG_PROTOTYPED: u32 = 1 << 8;

impl DebugInfo {
    /// Adds a debug node. The fields that are not named have their defaults.
    pub fn record(&mut self, kind: NodeKind, fields: &[(&str, Field)]) -> NodeId {
        let all = Layout::of(kind).map_or(&[][..], |layout| layout.fields);
        let references = all.iter().filter(|field| field.form.is_reference()).map(|_| None).collect();
        let numbers = all.iter().filter(|field| !field.form.is_reference()).map(|field| field.default).collect();
        let distinct = matches!(kind, NodeKind::CompileUnit | NodeKind::LexicalBlock);
        let id = self.nodes.add(Node::Record { kind, distinct, references, numbers });
        fields.iter().for_each(|&(name, value)| self.set(id, name, value));
        id
    }

    /// Adds a tuple.
    pub fn tuple(&mut self, items: impl IntoIterator<Item = impl Into<Option<NodeId>>>) -> NodeId {
        let references = items.into_iter().map(Into::into).collect();
        self.nodes.add(Node::Record { kind: NodeKind::Tuple, distinct: false, references, numbers: Vec::new() })
    }

    /// Changes a field of a debug node.
    pub fn set<'t>(&mut self, node: NodeId, name: &str, value: impl Into<Field<'t>>) {
        let value = match value.into() {
            Field::Text(text) => (!text.is_empty()).then(|| self.nodes.add(Node::Text(text.as_bytes().into()))).into(),
            other => other,
        };
        match (self.slot(node, name), &mut self.nodes[node], value) {
            (Some(slot), Node::Record { numbers, .. }, Field::Number(number)) => numbers[slot] = number,
            (Some(slot), Node::Record { references, .. }, Field::Node(node)) => references[slot] = node,
            _ => debug_assert!(false, "the node has no field `{name}`"),
        }
    }

    fn slot(&self, node: NodeId, name: &str) -> Option<usize> {
        Some(Layout::of(self.kind(node)?)?.field(name.strip_prefix("r#").unwrap_or(name))?.slot)
    }

    /// The kind of a tuple or debug node.
    pub fn kind(&self, node: NodeId) -> Option<NodeKind> {
        if let Node::Record { kind, .. } = self.nodes[node] { Some(kind) } else { None }
    }

    /// What a field of a debug node refers to.
    pub fn reference(&self, node: NodeId, name: &str) -> Option<NodeId> {
        let Node::Record { references, .. } = &self.nodes[node] else { return None };
        *references.get(self.slot(node, name)?)?
    }

    /// A numeric field of a debug node.
    pub fn number(&self, node: NodeId, name: &str) -> Option<u64> {
        let Node::Record { numbers, .. } = &self.nodes[node] else { return None };
        numbers.get(self.slot(node, name)?).copied()
    }

    /// The bits that a variable has, if its type says.
    pub fn size_of(&self, variable: NodeId) -> Option<u64> {
        let inwards = std::iter::successors(self.reference(variable, "type"), |&ty| self.reference(ty, "baseType"));
        inwards.take(MAX_DEBUG_CHAIN).find_map(|ty| self.number(ty, "size").filter(|&size| size > 0))
    }

    /// Adds a file.
    pub fn file(&mut self, name: &str) -> NodeId {
        debug_node!(self, File { filename: if name.is_empty() { UNNAMED_FILE } else { name } })
    }

    /// Adds the compile unit of a main file. Its lists are empty.
    pub fn unit(&mut self, file: NodeId) -> NodeId {
        let none = self.tuple(None::<NodeId>);
        let unit = debug_node!(
            self,
            CompileUnit {
                language: LANGUAGE_C_PLUS_PLUS,
                file: file,
                producer: dxil_base::PRODUCER,
                emissionKind: FULL_DEBUG_INFORMATION,
                enums: none,
            }
        );
        *self.units.push_mut(unit)
    }

    /// Adds the definition of a function. `types` are those of its result and parameters.
    pub fn function(&mut self, name: &str, file: NodeId, line: u32, types: Vec<Option<NodeId>>) -> NodeId {
        let types = self.tuple(types);
        let ty = debug_node!(self, SubroutineType { types: types });
        debug_node!(
            self,
            Subprogram {
                name: name,
                scope: file,
                file: file,
                line: line,
                scopeLine: line,
                r#type: ty,
                flags: FLAG_PROTOTYPED
            }
        )
    }
}

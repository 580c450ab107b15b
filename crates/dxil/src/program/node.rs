//! The properties of work graph nodes.

use dxil_spec::{ComponentType, NodeIoFlags, NodeLaunch};

use super::Raw;

/// What a node shader declares. Numbers that it does not give are zero.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeProperties<'m> {
    pub(crate) launch: Raw<NodeLaunch>,
    pub(crate) is_program_entry: bool,
    pub(crate) id: NodeId<'m>,
    /// The node whose input this one shares.
    pub(crate) shares_input_of: NodeId<'m>,
    /// None if it is absent or written as -1.
    pub(crate) local_root_table_index: Option<u32>,
    pub(crate) dispatch_grid: [u32; 3],
    pub(crate) max_dispatch_grid: [u32; 3],
    pub(crate) max_recursion_depth: u32,
    pub(crate) inputs: Vec<NodeIo<'m>>,
    pub(crate) outputs: Vec<NodeIo<'m>>,
}

/// Names a node. An empty name means none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId<'m> {
    pub(crate) name: &'m [u8],
    pub(crate) index: u32,
}

/// An input or output of a node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeIo<'m> {
    /// Unknown bits included.
    pub(crate) flags: NodeIoFlags,
    pub(crate) record: NodeRecord,
    /// The node that an output goes to.
    pub(crate) output_id: NodeId<'m>,
    pub(crate) max_records: u32,
    /// The output whose budget of records this one shares; none if it is absent or negative.
    pub(crate) max_records_shared_with: Option<u32>,
    pub(crate) array_size: u32,
    pub(crate) allows_sparse_nodes: bool,
}

/// The layout of the records of an input or output, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NodeRecord {
    pub(crate) size: u32,
    pub(crate) alignment: u32,
    pub(crate) dispatch_grid: DispatchGridField,
}

/// Where `SV_DispatchGrid` stands in a record. A record without it has no components.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DispatchGridField {
    pub(crate) offset: u32,
    pub(crate) component_type: Raw<ComponentType>,
    pub(crate) components: u32,
}

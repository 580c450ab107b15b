//! The JSON of a function.

use dxil::reflect;
use schemars::JsonSchema;
use serde::Serialize;

use super::json::all;
use crate::render::json::Flags;

/// An entry point, or another function of a library. What does not apply to its stage is null or empty.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Function<'a> {
    /// The name in the source.
    name: &'a str,
    /// The mangled name, without the byte 1 that starts it in the file.
    symbol: &'a str,
    /// `Library` if the function is no entry point.
    stage: &'static str,
    /// The optional features that it requires, as the file records them.
    features: Flags,
    /// The lowest shader model that a function of a library can run under.
    min_shader_model: Option<String>,
    /// What it uses, as indices into `bindings`. In a library, what the
    /// functions that it calls use is listed with them.
    bindings: &'a [usize],
    /// The symbols of the functions that it needs from other libraries.
    imports: &'a [String],
    /// The input signature, a row at a time, in the order of declaration.
    inputs: Vec<Parameter<'a>>,
    /// The output signature.
    outputs: Vec<Parameter<'a>>,
    /// The patch constants of a hull or domain shader.
    patch_constants: Vec<Parameter<'a>>,
    /// What a mesh shader outputs for each primitive.
    primitive_outputs: Vec<Parameter<'a>>,
    /// The threads in a group.
    thread_group_size: Option<[u32; 3]>,
    /// The wave sizes that it accepts, if it restricts them.
    wave_size: Option<WaveSize>,
    /// The bytes in the payload of a ray, mesh or amplification shader, or in the parameter of a callable one.
    payload_size: Option<u32>,
    /// The bytes in the attributes of a hit.
    attribute_size: Option<u32>,
    /// Whether a pixel shader forces the depth and stencil tests to run before it.
    early_depth_stencil: bool,
    /// The state of a geometry shader.
    geometry: Option<Geometry>,
    /// The state of a hull or domain shader.
    tessellation: Option<Tessellation>,
    /// The state of a mesh shader.
    mesh: Option<Mesh>,
    /// The state of a work graph node.
    node: Option<Node<'a>>,
}

impl<'a> From<&'a reflect::Function> for Function<'a> {
    fn from(it: &'a reflect::Function) -> Self {
        Self {
            name: &it.name,
            symbol: &it.symbol,
            stage: it.stage.name(),
            features: it.features.into(),
            min_shader_model: it.min_shader_model.map(|model| model.to_string()),
            bindings: &it.bindings,
            imports: &it.imports,
            inputs: all(&it.inputs),
            outputs: all(&it.outputs),
            patch_constants: all(&it.patch_constants),
            primitive_outputs: all(&it.primitive_outputs),
            thread_group_size: it.thread_group_size,
            wave_size: it.wave_size.as_ref().map(Into::into),
            payload_size: it.payload_size,
            attribute_size: it.attribute_size,
            early_depth_stencil: it.early_depth_stencil,
            geometry: it.geometry.as_ref().map(Into::into),
            tessellation: it.tessellation.as_ref().map(Into::into),
            mesh: it.mesh.as_ref().map(Into::into),
            node: it.node.as_ref().map(Into::into),
        }
    }
}

/// One row of a signature.
#[derive(Debug, Serialize, JsonSchema)]
struct Parameter<'a> {
    /// The semantic without its index, such as `TEXCOORD`.
    semantic: &'a str,
    /// The semantic's index.
    index: u32,
    /// The system value, if the pipeline treats it as one here.
    system_value: Option<&'static str>,
    /// The type of its components.
    component_type: &'static str,
    /// Null for a system value that has no register.
    register: Option<u32>,
    /// The components of the register that it takes; bit 0 is x.
    mask: u8,
    /// Those of them that the code reads or writes.
    used_mask: u8,
    /// How it is interpolated.
    interpolation: &'static str,
    /// The output stream of a geometry shader; else 0.
    stream: u32,
}

impl<'a> From<&'a reflect::Parameter> for Parameter<'a> {
    fn from(it: &'a reflect::Parameter) -> Self {
        Self {
            semantic: &it.semantic,
            index: it.index,
            system_value: it.system_value.map(reflect::SemanticKind::name),
            component_type: it.component_type.name(),
            register: it.register,
            mask: it.mask,
            used_mask: it.used_mask,
            interpolation: it.interpolation.name(),
            stream: it.stream,
        }
    }
}

/// The numbers of lanes that a function accepts in a wave.
#[derive(Debug, Serialize, JsonSchema)]
struct WaveSize {
    /// The smallest.
    min: u32,
    /// The largest.
    max: u32,
    /// The one that it prefers, if it names one.
    preferred: Option<u32>,
}

impl From<&reflect::WaveSize> for WaveSize {
    fn from(it: &reflect::WaveSize) -> Self {
        Self { min: it.min, max: it.max, preferred: it.preferred }
    }
}

/// What a geometry shader declares.
#[derive(Debug, Serialize, JsonSchema)]
struct Geometry {
    /// What it takes.
    input_primitive: &'static str,
    /// What it emits.
    output_topology: &'static str,
    /// The most vertices that it emits.
    max_vertices: u32,
    /// How often it runs for each primitive.
    instances: u32,
}

impl From<&reflect::Geometry> for Geometry {
    fn from(it: &reflect::Geometry) -> Self {
        Self {
            input_primitive: it.input_primitive.name(),
            output_topology: it.output_topology.name(),
            max_vertices: it.max_vertices,
            instances: it.instances,
        }
    }
}

/// What a hull or domain shader declares.
#[derive(Debug, Serialize, JsonSchema)]
struct Tessellation {
    /// The shape of a patch.
    domain: &'static str,
    /// The control points that it takes.
    input_control_points: u32,
    /// The control points that a hull shader makes.
    output_control_points: Option<u32>,
    /// How a hull shader has the patch divided.
    partitioning: Option<&'static str>,
    /// What a hull shader has the tessellator make.
    output_primitive: Option<&'static str>,
}

impl From<&reflect::Tessellation> for Tessellation {
    fn from(it: &reflect::Tessellation) -> Self {
        Self {
            domain: it.domain.name(),
            input_control_points: it.input_control_points,
            output_control_points: it.output_control_points,
            partitioning: it.partitioning.map(reflect::TessellatorPartitioning::name),
            output_primitive: it.output_primitive.map(reflect::TessellatorOutput::name),
        }
    }
}

/// What a mesh shader declares.
#[derive(Debug, Serialize, JsonSchema)]
struct Mesh {
    /// What it outputs.
    topology: &'static str,
    /// The most vertices that a group outputs.
    max_vertices: u32,
    /// The most primitives that a group outputs.
    max_primitives: u32,
}

impl From<&reflect::Mesh> for Mesh {
    fn from(it: &reflect::Mesh) -> Self {
        Self { topology: it.topology.name(), max_vertices: it.max_vertices, max_primitives: it.max_primitives }
    }
}

/// What a node shader declares.
#[derive(Debug, Serialize, JsonSchema)]
struct Node<'a> {
    /// Its identity in the graph.
    id: Option<NodeId<'a>>,
    /// How its threads are launched.
    launch: &'static str,
    /// Whether the application may feed it records.
    is_program_entry: bool,
    /// The node whose input it shares.
    shares_input_of: Option<NodeId<'a>>,
    /// Its record in the table of local root arguments.
    local_root_table_index: Option<u32>,
    /// The groups that each record launches, if that is fixed.
    dispatch_grid: Option<[u32; 3]>,
    /// The most groups that a record may ask for.
    max_dispatch_grid: Option<[u32; 3]>,
    /// How often it may feed itself.
    max_recursion_depth: u32,
    /// Its inputs.
    inputs: Vec<NodeIo<'a>>,
    /// Its outputs.
    outputs: Vec<NodeIo<'a>>,
}

impl<'a> From<&'a reflect::Node> for Node<'a> {
    fn from(it: &'a reflect::Node) -> Self {
        Self {
            id: it.id.as_ref().map(Into::into),
            launch: it.launch.name(),
            is_program_entry: it.is_program_entry,
            shares_input_of: it.shares_input_of.as_ref().map(Into::into),
            local_root_table_index: it.local_root_table_index,
            dispatch_grid: it.dispatch_grid,
            max_dispatch_grid: it.max_dispatch_grid,
            max_recursion_depth: it.max_recursion_depth,
            inputs: all(&it.inputs),
            outputs: all(&it.outputs),
        }
    }
}

/// Names a node.
#[derive(Debug, Serialize, JsonSchema)]
struct NodeId<'a> {
    /// The name.
    name: &'a str,
    /// The index among the nodes of that name.
    index: u32,
}

impl<'a> From<&'a reflect::NodeId> for NodeId<'a> {
    fn from(it: &'a reflect::NodeId) -> Self {
        Self { name: &it.name, index: it.index }
    }
}

/// An input or output of a node.
#[derive(Debug, Serialize, JsonSchema)]
struct NodeIo<'a> {
    /// Its HLSL type. Null if the file names no known one.
    kind: Option<&'static str>,
    /// The node that an output goes to.
    target: Option<NodeId<'a>>,
    /// The bytes in a record; 0 if records are empty.
    record_size: u32,
    /// The alignment of a record in bytes, if it is recorded.
    record_alignment: Option<u32>,
    /// The record's `SV_DispatchGrid`.
    dispatch_grid: Option<DispatchGridField>,
    /// The most records, if it names a number.
    max_records: Option<u32>,
    /// The position of the output whose budget of records it shares.
    max_records_shared_with: Option<u32>,
    /// The nodes in an array of outputs; `u32::MAX` if it is unbounded.
    array_size: Option<u32>,
    /// Whether the nodes that an output goes to may be missing.
    allows_sparse_nodes: bool,
    /// Whether an input is `globallycoherent`.
    is_globally_coherent: bool,
    /// Whether the record has `NodeTrackRWInputSharing`.
    tracks_input_sharing: bool,
}

impl<'a> From<&'a reflect::NodeIo> for NodeIo<'a> {
    fn from(it: &'a reflect::NodeIo) -> Self {
        Self {
            kind: it.kind.map(reflect::NodeIoKind::name),
            target: it.target.as_ref().map(Into::into),
            record_size: it.record_size,
            record_alignment: it.record_alignment,
            dispatch_grid: it.dispatch_grid.as_ref().map(Into::into),
            max_records: it.max_records,
            max_records_shared_with: it.max_records_shared_with,
            array_size: it.array_size,
            allows_sparse_nodes: it.allows_sparse_nodes,
            is_globally_coherent: it.is_globally_coherent,
            tracks_input_sharing: it.tracks_input_sharing,
        }
    }
}

/// The member of a record that holds its dispatch grid.
#[derive(Debug, Serialize, JsonSchema)]
struct DispatchGridField {
    /// Where it starts, in bytes.
    offset: u32,
    /// The type of its components.
    component_type: &'static str,
    /// How many it has.
    components: u32,
}

impl From<&reflect::DispatchGridField> for DispatchGridField {
    fn from(it: &reflect::DispatchGridField) -> Self {
        Self { offset: it.offset, component_type: it.component_type.name(), components: it.components }
    }
}

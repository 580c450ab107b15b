//! The properties and signatures of a function.

use std::fmt::{self, Display};

use dxil_spec::{InterpolationMode, Stage};

use super::bindings::label;
use super::columns::Columns;
use super::{features, list, name, optional, or_blank};
use crate::reflect::{Function, Node, NodeIo, Parameter, Reflection};

/// Rows of a title and a value.
struct Facts(Columns<2>);

impl Facts {
    fn add(&mut self, title: &str, value: Option<impl Display>) -> fmt::Result {
        value.map_or(Ok(()), |value| self.0.row([&title, &value]))
    }
}

pub(super) fn write(f: &mut fmt::Formatter, function: &Function, reflection: &Reflection) -> fmt::Result {
    match function.stage {
        Stage::Library => writeln!(f, "\nFunction {}", name(&function.name))?,
        stage => writeln!(f, "\nEntry point {}: {stage} shader", name(&function.name))?,
    }
    let mut facts = Facts(Columns::new(["", ""]));
    facts.add("Symbol", (function.symbol != function.name).then(|| name(&function.symbol)))?;
    facts.add("Lowest model", function.min_shader_model)?;
    facts.add("Features", (!function.features.is_empty()).then(|| features(function.features)))?;
    let used = function.bindings.iter().filter_map(|&index| reflection.bindings.get(index).map(label));
    facts.add("Uses", (reflection.entry().is_none() && !function.bindings.is_empty()).then(|| list(used)))?;
    facts.add("Imports", (!function.imports.is_empty()).then(|| list(function.imports.iter().map(|it| name(it)))))?;
    add_stage_facts(&mut facts, function)?;
    function.node.iter().try_for_each(|node| add_node_facts(&mut facts, node))?;
    facts.0.fmt(f)?;

    write_signature(f, "Inputs", &function.inputs)?;
    write_signature(f, "Outputs", &function.outputs)?;
    write_signature(f, "Patch constants", &function.patch_constants)?;
    write_signature(f, "Primitive outputs", &function.primitive_outputs)
}

fn add_stage_facts(facts: &mut Facts, function: &Function) -> fmt::Result {
    facts.add("Thread group", function.thread_group_size.map(grid))?;
    if let Some(wave) = function.wave_size {
        let max = optional(Some(wave.max).filter(|&max| max != wave.min), |f, max| write!(f, " to {max}"));
        let preferred = optional(wave.preferred, |f, lanes| write!(f, ", preferably {lanes}"));
        facts.add("Wave size", Some(format_args!("{}{max}{preferred}", wave.min)))?;
    }
    facts.add("Payload bytes", function.payload_size)?;
    facts.add("Attribute bytes", function.attribute_size)?;
    facts.add("Depth and stencil", function.early_depth_stencil.then_some("early"))?;
    if let Some(geometry) = function.geometry {
        facts.add("Input primitive", Some(geometry.input_primitive))?;
        facts.add("Output topology", Some(geometry.output_topology))?;
        facts.add("Most vertices", Some(geometry.max_vertices))?;
        facts.add("Instances", Some(geometry.instances))?;
    }
    if let Some(tessellation) = function.tessellation {
        facts.add("Domain", Some(tessellation.domain))?;
        facts.add("Input control points", Some(tessellation.input_control_points))?;
        facts.add("Output control points", tessellation.output_control_points)?;
        facts.add("Partitioning", tessellation.partitioning)?;
        facts.add("Output primitive", tessellation.output_primitive)?;
    }
    if let Some(mesh) = function.mesh {
        facts.add("Output topology", Some(mesh.topology))?;
        facts.add("Most vertices", Some(mesh.max_vertices))?;
        facts.add("Most primitives", Some(mesh.max_primitives))?;
    }
    Ok(())
}

fn add_node_facts(facts: &mut Facts, node: &Node) -> fmt::Result {
    facts.add("Node", node.id.as_ref())?;
    let entry = if node.is_program_entry { ", as a program entry" } else { "" };
    facts.add("Launch", Some(format_args!("{}{entry}", node.launch)))?;
    facts.add("Shares input of", node.shares_input_of.as_ref())?;
    facts.add("Local root table index", node.local_root_table_index)?;
    facts.add("Dispatch grid", node.dispatch_grid.map(grid))?;
    facts.add("Largest dispatch grid", node.max_dispatch_grid.map(grid))?;
    facts.add("Recursion depth", Some(node.max_recursion_depth).filter(|&depth| depth > 0))?;
    node.inputs.iter().try_for_each(|input| facts.add("Input", Some(node_io(input))))?;
    node.outputs.iter().try_for_each(|output| facts.add("Output", Some(node_io(output))))
}

fn node_io(io: &NodeIo) -> impl Display {
    fmt::from_fn(move |f| {
        let coherent = if io.is_globally_coherent { "globallycoherent " } else { "" };
        write!(f, "{coherent}{}<{} bytes>", io.kind.map_or("unknown", |kind| kind.name()), io.record_size)?;
        io.target.iter().try_for_each(|target| write!(f, " to {target}"))?;
        match io.array_size {
            Some(u32::MAX) => f.write_str(", unbounded")?,
            Some(size) => write!(f, ", array of {size}")?,
            None => {}
        }
        io.max_records.iter().try_for_each(|records| write!(f, ", records at most {records}"))?;
        io.max_records_shared_with.iter().try_for_each(|output| write!(f, ", records shared with output {output}"))?;
        io.dispatch_grid.iter().try_for_each(|grid| write!(f, ", dispatch grid at byte {}", grid.offset))?;
        f.write_str(if io.allows_sparse_nodes { ", sparse" } else { "" })
    })
}

fn grid([x, y, z]: [u32; 3]) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{x} x {y} x {z}"))
}

fn write_signature(f: &mut fmt::Formatter, title: &str, parameters: &[Parameter]) -> fmt::Result {
    let mut table = Columns::new(["Semantic", "Index", "Type", "Register", "Mask", "Used", "Interpolation", "Stream"]);
    let has_streams = parameters.iter().any(|parameter| parameter.stream != 0);
    for parameter in parameters {
        table.row([
            &name(&parameter.semantic),
            &parameter.index,
            &parameter.component_type,
            &or_blank(parameter.register),
            &components(parameter.mask),
            &components(parameter.used_mask),
            &or_blank(Some(parameter.interpolation).filter(|&mode| mode != InterpolationMode::Undefined)),
            &or_blank(has_streams.then_some(parameter.stream)),
        ])?;
    }
    if parameters.is_empty() { Ok(()) } else { write!(f, "\n{title}\n{table}") }
}

fn components(mask: u8) -> impl Display {
    fmt::from_fn(move |f| {
        (0..).zip("xyzw".chars()).try_for_each(|(bit, letter)| if mask >> bit & 1 == 1 { letter } else { '-' }.fmt(f))
    })
}

//! Loads `dx.entryPoints`.

use dxil_ir::Value;
use dxil_spec::{MAX_STREAMS, OutputTopology, ShaderFlags, Stage, Version};

use super::field::{Field, Loaded, Reader, Tuple};
use super::{nodes, resources, signatures};
use crate::program::{
    DomainState, Entry, GeometryState, HullState, MeshState, Program, Raw, WaveSize, entry_tag as tag,
};
use crate::since;

/// The number after the last stage, which a library's record has if it has no properties at all.
const NO_STAGE: u32 = Stage::ALL.len() as u32;

pub(super) fn load<'m>(reader: &Reader<'m>, program: &mut Program<'m>) -> Loaded<()> {
    const RECORD: &str = "an entry point's record";
    let records = reader.required("dx.entryPoints")?;
    let [first] = if program.is_library() { records.at_least([RECORD])? } else { records.exactly([RECORD])? };

    let (mut header, header_signatures, resource_lists) = entry(first, program)?;
    program.header = header.record;
    program.flags = header.flags;
    if let Some(lists) = resource_lists.optional() {
        program.resources = resources::load(reader.module, lists, program.shader_model)?;
    }
    program.reserve_entries((records.len() - 1).max(1));
    if !program.is_library() {
        header.signatures = signatures::load(header_signatures, header.stage)?;
        program.add_entry(header);
    }
    for record in records.skip(1).each(RECORD) {
        let (mut entry, entry_signatures, _) = entry(record, program)?;
        entry.signatures = signatures::load(entry_signatures, entry.stage)?;
        if entry.function.is_some() {
            program.add_entry(entry);
        }
    }
    Ok(())
}

/// An entry with its properties, then its signatures and resources, which not every record is read for.
fn entry<'r, 'm>(record: Field<'r, 'm>, program: &Program<'m>) -> Loaded<(Entry<'m>, Field<'r, 'm>, Field<'r, 'm>)> {
    let record = record.tuple()?;
    let [function, name, signatures, resources, properties] = record.exactly([
        "an entry point's function",
        "an entry point's name",
        "the list of signatures",
        "the list of resource classes",
        "an entry point's property list",
    ])?;
    let function = function.optional().map(Field::function).transpose()?;
    let mut entry = Entry::new(function, name.string()?, program.stage);
    entry.record = record.node;

    if program.is_library() && properties.optional().is_none() {
        entry.declared_stage = Raw::new(NO_STAGE);
    }
    let properties = properties.list()?;
    properties.for_each_tag(|tag, value| {
        match tag {
            tag::FLAGS => entry.flags = ShaderFlags::from_bits_retain(value.called("the shader flags").integer()?),
            tag::STAGE => entry.declared_stage = value.called("the shader kind").raw()?,
            tag::THREADS => entry.threads = value.called("the thread group size").triple()?,
            tag::GEOMETRY => entry.geometry = geometry(value)?,
            tag::DOMAIN => entry.domain = domain(value)?,
            tag::HULL => entry.hull = hull(value)?,
            tag::MESH => mesh(value, &mut entry)?,
            tag::AMPLIFICATION => amplification(value, &mut entry)?,
            tag::PAYLOAD_SIZE => entry.payload_size = value.called("the payload size").word()?,
            tag::ATTRIBUTE_SIZE => entry.attribute_size = value.called("the attribute size").word()?,
            tag::ROOT_SIGNATURE => entry.root_signature = value.called("the root signature").wrapped_bytes()?,
            tag::AUTO_BINDING_SPACE => _ = first_word(value, "the automatic binding space")?,
            tag::WAVE_SIZE => entry.wave_size.min = first_word(value, "the wave size")?,
            tag::WAVE_SIZE_RANGE => {
                let model = program.shader_model;
                if model < since::WAVE_SIZE_RANGE {
                    properties.note(format_args!("has a wave size range, which needs shader model 6.8, not {model}"));
                }
                let [min, max, preferred] = value.called("the wave size range").triple()?;
                entry.wave_size = WaveSize { min, max, preferred };
            }
            tag::GROUP_SHARED_LIMIT => {
                entry.group_shared_limit = Some(value.called("the groupshared limit").integer()? as u32);
                if program.shader_model <= Version::NEWEST_SHADER_MODEL {
                    properties.note("has a groupshared limit, which no released shader model allows");
                }
            }
            _ if nodes::load_property(tag, value, &mut entry.node)? => {}
            _ => properties.note_unknown_tag(tag),
        }
        Ok(())
    })?;
    entry.stage = entry.declared_stage.known().unwrap_or(Stage::Library);
    if entry.flags.contains(ShaderFlags::EARLY_DEPTH_STENCIL) {
        apply_early_depth(&mut entry, properties);
    }
    Ok((entry, signatures, resources))
}

/// DXC keeps the states of all stages in the same memory, and stores this pixel shader's flag there whatever the stage.
/// So it judges, and writes parts for, another stage's state with 1 in the first byte.
fn apply_early_depth(entry: &mut Entry, properties: Tuple) {
    let overwrite = |word: u32| word & !0xff | 1;
    match entry.stage {
        Stage::Hull => properties.note("asks for an early depth test, which a hull shader cannot have"),
        Stage::Geometry => {
            entry.geometry.input_primitive = Raw::new(overwrite(entry.geometry.input_primitive.number()))
        }
        Stage::Domain => entry.domain.domain = Raw::new(overwrite(entry.domain.domain.number())),
        Stage::Mesh => entry.mesh.max_vertices = overwrite(entry.mesh.max_vertices),
        Stage::Amplification | Stage::AnyHit | Stage::ClosestHit | Stage::Miss | Stage::Callable => {
            entry.payload_size = overwrite(entry.payload_size);
        }
        _ => {}
    }
}

fn first_word(value: Field, what: &'static str) -> Loaded<u32> {
    let [first] = value.called(what).tuple()?.at_least([what])?;
    first.word()
}

fn geometry(value: Field) -> Loaded<GeometryState> {
    let [primitive, vertices, streams, topology, instances] = value.called("the geometry state").tuple()?.exactly([
        "the input primitive",
        "the vertex count",
        "the stream mask",
        "the output topology",
        "the instance count",
    ])?;
    let (stream_mask, topology) = (streams.word()? & ((1 << MAX_STREAMS) - 1), topology.raw()?);
    let has_output = stream_mask != 0 && topology != OutputTopology::Undefined;
    Ok(GeometryState {
        input_primitive: primitive.raw()?,
        max_vertices: vertices.word()?,
        stream_mask: if has_output { stream_mask } else { 0 },
        topology: if has_output { topology } else { OutputTopology::Undefined.into() },
        instances: instances.word()?,
    })
}

fn domain(value: Field) -> Loaded<DomainState> {
    let [domain, inputs] =
        value.called("the domain state").tuple()?.exactly(["the domain", "the input control point count"])?;
    Ok(DomainState { domain: domain.raw()?, input_control_points: inputs.word()? })
}

fn hull(value: Field) -> Loaded<HullState> {
    let [function, inputs, outputs, domain, partitioning, primitive, factor] =
        value.called("the hull state").tuple()?.exactly([
            "the patch constant function",
            "the input control point count",
            "the output control point count",
            "the domain",
            "the partitioning",
            "the output primitive",
            "the largest tessellation factor",
        ])?;
    Ok(HullState {
        patch_constant_function: match function.value()? {
            Value::Function(function) => Some(function),
            _ => None,
        },
        input_control_points: inputs.word()?,
        output_control_points: outputs.word()?,
        domain: domain.raw()?,
        partitioning: partitioning.raw()?,
        output_primitive: primitive.raw()?,
        max_tess_factor: factor.float()?,
    })
}

fn mesh(value: Field, entry: &mut Entry) -> Loaded<()> {
    let [threads, vertices, primitives, topology, payload] = value.called("the mesh state").tuple()?.exactly([
        "the thread group size",
        "the vertex count",
        "the primitive count",
        "the output topology",
        "the payload size",
    ])?;
    entry.threads = threads.triple()?;
    entry.mesh =
        MeshState { max_vertices: vertices.word()?, max_primitives: primitives.word()?, topology: topology.raw()? };
    entry.payload_size = payload.word()?;
    Ok(())
}

fn amplification(value: Field, entry: &mut Entry) -> Loaded<()> {
    let [threads, payload] =
        value.called("the amplification state").tuple()?.exactly(["the thread group size", "the payload size"])?;
    entry.threads = threads.triple()?;
    entry.payload_size = payload.word()?;
    Ok(())
}

//! The numeric limits of DXIL and Direct3D 12.

use std::ops::RangeInclusive;

/// Threads in a compute or node thread group.
pub const MAX_COMPUTE_THREADS: u32 = 1024;
/// The x, y and z size of a compute or node thread group. Each is at least 1.
pub const MAX_COMPUTE_GROUP_SIZE: [u32; 3] = [1024, 1024, 64];
/// Threads in a mesh or amplification thread group.
pub const MAX_MESH_THREADS: u32 = 128;
/// The x, y and z size of a mesh or amplification thread group. Each is at least 1.
pub const MAX_MESH_GROUP_SIZE: [u32; 3] = [128, 128, 128];
/// Bytes of groupshared memory, outside mesh shaders.
pub const MAX_GROUP_SHARED_BYTES: u32 = 32 * 1024;
/// Bytes of groupshared memory in a mesh shader.
pub const MAX_MESH_GROUP_SHARED_BYTES: u32 = 28 * 1024;
/// Lanes in a wave. A wave size is also a power of two.
pub const WAVE_SIZES: RangeInclusive<u32> = 4..=128;

/// Rows in a signature.
pub const MAX_SIGNATURE_ROWS: u32 = 32;
/// Components in a signature row.
pub const SIGNATURE_COLUMNS: u32 = 4;
/// Components in a signature.
pub const MAX_SIGNATURE_SCALARS: u32 = MAX_SIGNATURE_ROWS * SIGNATURE_COLUMNS;
/// Bytes in a semantic name.
pub const MAX_SEMANTIC_NAME_LENGTH: u32 = 64;
/// Rows that clip and cull distances take together.
pub const MAX_CLIP_CULL_ROWS: u32 = 2;
/// Clip and cull distances together.
pub const MAX_CLIP_CULL_COMPONENTS: u32 = 8;
/// Clip planes of a vertex shader.
pub const MAX_CLIP_PLANES: u32 = 6;
/// Render targets of a pixel shader.
pub const MAX_RENDER_TARGETS: u32 = 8;

/// Output streams of a geometry shader.
pub const MAX_STREAMS: u32 = 4;
/// Vertices that a geometry shader may emit.
pub const MAX_GEOMETRY_OUTPUT_VERTICES: u32 = 1024;
/// Components in all the vertices that a geometry shader may emit.
pub const MAX_GEOMETRY_OUTPUT_SCALARS: u32 = 1024;
/// Instances of a geometry shader.
pub const MAX_GEOMETRY_INSTANCES: u32 = 32;

/// Control points in a patch.
pub const MAX_CONTROL_POINTS: u32 = 32;
/// Components in all the output control points of a hull shader.
pub const MAX_HULL_OUTPUT_SCALARS: u32 = 3968;
/// Values of a hull shader's `maxtessfactor`.
pub const TESS_FACTORS: RangeInclusive<f32> = 1.0..=64.0;

/// Vertices that a mesh shader may output.
pub const MAX_MESH_VERTICES: u32 = 256;
/// Primitives that a mesh shader may output.
pub const MAX_MESH_PRIMITIVES: u32 = 256;
/// Bytes in the payload that an amplification shader hands to mesh shaders.
pub const MAX_MESH_PAYLOAD_BYTES: u32 = 16 * 1024;
/// Bytes of mesh shader output.
pub const MAX_MESH_OUTPUT_BYTES: u32 = 32 * 1024;
/// Bytes of mesh shader payload and output together.
pub const MAX_MESH_PAYLOAD_AND_OUTPUT_BYTES: u32 = 47 * 1024;
/// Rows in a mesh shader's vertex and primitive signatures, each alone and both together.
pub const MAX_MESH_SIGNATURE_ROWS: u32 = 32;

/// 16-byte rows in a constant buffer.
pub const MAX_CONSTANT_BUFFER_ROWS: u32 = 4096;
/// Bytes in a constant buffer.
pub const MAX_CONSTANT_BUFFER_BYTES: u32 = MAX_CONSTANT_BUFFER_ROWS * 16;
/// Bytes in an element of a structured buffer.
pub const MAX_STRUCTURE_STRIDE: u32 = 2048;
/// UAVs that a shader may have without the 64 UAVs feature.
pub const MAX_BASELINE_UAVS: u32 = 8;
/// Values of a sample's mip bias.
pub const MIP_BIASES: RangeInclusive<f32> = -16.0..=15.99;
/// Values of an immediate texel offset.
pub const TEXEL_OFFSETS: RangeInclusive<i32> = -8..=7;

/// Elements in a native vector, from shader model 6.9.
pub const MAX_VECTOR_LENGTH: u32 = 1024;

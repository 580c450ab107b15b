//! Validate, analyse, finalize and sign DXIL, Direct3D 12's shader bytecode.

mod program;

pub use program::ResourceProperties;

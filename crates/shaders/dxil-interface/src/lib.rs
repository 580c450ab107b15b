//! What a shader shows to the outside: resources, layouts, signatures and entry points.
//!
//! An [`Interface`] is owned plain data. It holds all that the `dx.*` metadata of a valid module says, and names
//! functions and variables by their symbols.

mod annotation;
mod entry;
mod exports;
mod interface;
pub mod layout;
pub mod mangling;
mod node;
pub mod packing;
mod properties;
mod registers;
mod resource;
mod signature;
mod subobject;
mod types;

pub use annotation::{
    Annotations, FieldAnnotation, FunctionAnnotation, Matrix, Orientation, ParameterAnnotation, PayloadAnnotation,
    StructAnnotation, TemplateArgument,
};
pub use entry::{DomainState, Entry, GeometryState, HullState, MeshState, WaveSize};
pub use exports::Exports;
pub use interface::Interface;
pub use node::{DispatchGridField, NodeId, NodeIo, NodeProperties, NodeRecord};
pub use properties::{PropertiesConflict, ResourceProperties};
pub use resource::{Resource, ResourceId};
pub use signature::{Element, Register, Signatures};
pub use subobject::{Subobject, SubobjectData};
pub use types::{Type, TypeId, Types};

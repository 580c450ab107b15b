//! Variables, constant buffers and functions.

use dxil_base::{Id, Span};

use super::{Attribute, ExprId, StmtId};
use crate::{Name, Path, TemplateArgument, TypeId};

/// Names a [`Global`].
pub type GlobalId = Id<Global>;
/// Names a [`Buffer`].
pub type BufferId = Id<Buffer>;
/// Names a [`Function`].
pub type FunctionId = Id<Function>;
/// Names a [`Local`].
pub type LocalId = Id<Local>;

/// A variable that outlives calls.
#[derive(Clone, Debug)]
pub struct Global {
    /// Its own name.
    pub name: Name,
    /// Where it is declared.
    pub path: Path,
    /// The place of its name.
    pub span: Span,
    /// Its type.
    pub ty: TypeId,
    /// Where its value lives.
    pub storage: Storage,
    /// The `cbuffer` or `tbuffer` block that declares it, if it is uniform. It may still be a resource.
    pub buffer: Option<BufferId>,
    /// The function that declares it, if it is a static local. [`StmtKind::Static`](super::StmtKind::Static) initialises it.
    pub function: Option<FunctionId>,
    /// `const` and `precise`.
    pub modifiers: Modifiers,
    /// Its first value, of its type. That of a uniform has no effect. That of a subobject is a
    /// [`Construct`](super::ExprKind::Construct) of its strings and `uint` constants.
    pub initializer: Option<ExprId>,
    /// Each `register(...)`, as written.
    pub registers: Vec<Register>,
    /// Its `packoffset(...)`.
    pub pack_offset: Option<PackOffset>,
    /// How the program uses it.
    pub usage: Usage,
}

/// Where the value of a [`Global`] lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// The application gives it: a resource, or a member of a constant buffer or of `$Globals`.
    Uniform,
    /// Each thread has its own, which starts as zero.
    Static,
    /// `groupshared`.
    GroupShared,
    /// A subobject of a state object.
    Subobject,
    /// A string or an object of the effects framework, which takes no storage.
    None,
}

/// What is done with a variable anywhere in the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Some expression names it.
    pub is_named: bool,
    /// It, or a part of it, may be written after its initialisation: by assignment, as an argument or through `this`.
    pub is_assigned: bool,
    /// An array in it has a subscript that is not a constant expression.
    pub is_indexed: bool,
}

/// A `register(...)` annotation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Register {
    /// Its place.
    pub span: Span,
    /// The profile before the register, such as `ps` or `ps_5_0`.
    pub profile: Option<Name>,
    /// The letter in lower case, and the number with any `[offset]` added. `register(space1)` has none.
    pub slot: Option<(char, u32)>,
    /// The space, if it is written.
    pub space: Option<u32>,
}

/// A `packoffset(...)` annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackOffset {
    /// Its place.
    pub span: Span,
    /// The row of 16 bytes.
    pub row: u32,
    /// The component in the row, 0 to 3.
    pub component: u32,
}

/// A `cbuffer` or `tbuffer` block.
#[derive(Clone, Debug)]
pub struct Buffer {
    /// Its name.
    pub name: Name,
    /// The place of its name.
    pub span: Span,
    /// Where it is declared.
    pub path: Path,
    /// Whether it is a `tbuffer`.
    pub is_texture_buffer: bool,
    /// Each `register(...)`, as written.
    pub registers: Vec<Register>,
    /// Its uniform members in order, resources among them.
    pub members: Vec<GlobalId>,
    /// How many globals were declared before it, which orders it among the resources.
    pub globals_before: usize,
}

/// A function, a method or an instance of a template.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its own name. That of an operator is like `operator+`.
    pub name: Name,
    /// Where it is declared.
    pub path: Path,
    /// The place of its name, in its definition if it has one.
    pub span: Span,
    /// What its template was instantiated with. Empty for a plain function.
    pub template_arguments: Vec<TemplateArgument>,
    /// The type of `this`, if it is a method and not static.
    pub this: Option<TypeId>,
    /// Its parameters, without `this`.
    pub parameters: Vec<Parameter>,
    /// The type of its result.
    pub result: TypeId,
    /// The semantic of its result.
    pub semantic: Option<Semantic>,
    /// `static`, `inline` and `export`, and the `const`, `precise` and interpolation of its result.
    pub modifiers: Modifiers,
    /// Its attributes, with their places.
    pub attributes: Vec<(Attribute, Span)>,
    /// Its block, if it is defined.
    pub body: Option<StmtId>,
    /// The functions that it calls, each with the place of its first call.
    pub callees: Vec<(FunctionId, Span)>,
    /// Whether its body stands apart from its struct or template: outside the one, or as a specialisation of the other.
    pub is_defined_apart: bool,
    /// Whether it may write to a part of `this`.
    pub writes_this: bool,
}

/// A parameter of a function.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The variable that holds it, with its name and modifiers.
    pub local: LocalId,
    /// Its type.
    pub ty: TypeId,
    /// Which way its value goes.
    pub direction: Direction,
    /// Its semantic.
    pub semantic: Option<Semantic>,
    /// The attributes of a node's input or output, with their places.
    pub attributes: Vec<(Attribute, Span)>,
    /// Its default value, which calls already hold among their arguments.
    pub(crate) default: Option<DefaultId>,
}

/// Names a default value in the checker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DefaultId(pub(crate) usize);

/// How an argument is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Copied in.
    In,
    /// Copied out.
    Out,
    /// Copied in and out.
    InOut,
    /// Not copied: a `groupshared` parameter, or the destination of an atomic operation.
    Reference,
}

/// A parameter or local variable.
#[derive(Clone, Debug)]
pub struct Local {
    /// Its name, which is empty for an unnamed parameter.
    pub name: Name,
    /// The place of its name.
    pub span: Span,
    /// Its type.
    pub ty: TypeId,
    /// Its modifiers.
    pub modifiers: Modifiers,
    /// How its function uses it.
    pub usage: Usage,
}

/// A semantic, as written: with its case and its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Semantic {
    /// Its text.
    pub name: Name,
    /// Its place.
    pub span: Span,
}

bitflags::bitflags! {
    /// The keywords of a declaration that are not part of its type, storage or direction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u32 {
        /// `const`, also through a typedef.
        const CONST = 1;
        /// `precise`.
        const PRECISE = 1 << 1;
        /// `uniform`.
        const UNIFORM = 1 << 2;
        /// `static`.
        const STATIC = 1 << 3;
        /// `inline`.
        const INLINE = 1 << 4;
        /// `export`.
        const EXPORT = 1 << 5;
        /// `linear`.
        const LINEAR = 1 << 6;
        /// `centroid`.
        const CENTROID = 1 << 7;
        /// `nointerpolation`.
        const NO_INTERPOLATION = 1 << 8;
        /// `noperspective`.
        const NO_PERSPECTIVE = 1 << 9;
        /// `sample`.
        const SAMPLE = 1 << 10;
        /// `center`.
        const CENTER = 1 << 11;
        /// `point`.
        const POINT = 1 << 12;
        /// `line`.
        const LINE = 1 << 13;
        /// `triangle`.
        const TRIANGLE = 1 << 14;
        /// `lineadj`.
        const LINE_ADJ = 1 << 15;
        /// `triangleadj`.
        const TRIANGLE_ADJ = 1 << 16;
        /// `indices`.
        const INDICES = 1 << 17;
        /// `vertices`.
        const VERTICES = 1 << 18;
        /// `primitives`.
        const PRIMITIVES = 1 << 19;
        /// `payload`.
        const PAYLOAD = 1 << 20;
    }
}

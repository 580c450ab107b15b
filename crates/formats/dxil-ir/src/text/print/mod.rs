//! Prints a module, or one piece of it, as DXC's disassembler does.

mod attributes;
mod constants;
mod debug_nodes;
mod instructions;
mod metadata;
mod metadata_order;
mod names;
mod struct_order;
mod symbols;
mod types;
mod writer;

use std::fmt::{self, Display};
use std::sync::OnceLock;

use self::attributes::AttributeGroups;
use self::metadata_order::MetadataOrder;
use self::names::Names;
use self::struct_order::StructOrder;
use self::writer::Writer;
use crate::limits::{MAX_EXCERPT_BYTES, MAX_PRINTED_BYTES, PRINTED_BYTES_PER_ITEM};
use crate::{FunctionId, GlobalId, InstructionId, MetadataId, Module, TypeId, Value};

/// Adds comments to printed code.
pub trait Comments {
    /// Appends to `out` what should follow the instruction, without the `;`; or nothing, for no comment.
    /// The printer escapes any control character in it.
    fn instruction(&self, instruction: InstructionId, out: &mut String);
}

/// Adds no comments.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoComments;

impl Comments for NoComments {
    fn instruction(&self, _: InstructionId, _: &mut String) {}
}

/// Enough for the call of an operation.
const USUAL_EXCERPT_BYTES: usize = 256;

/// The module as assembly, valid or not.
///
/// Text repeats the types, constants and names that a module shares, so a crafted module could print without end.
/// Once the text is out of all proportion to the module they are written as `...`, and a last comment says so.
pub fn print(module: &Module, comments: &impl Comments) -> String {
    print_within_limit(module, comments).0
}

/// As [`print()`], but none if anything would be left out.
pub fn print_whole(module: &Module, comments: &impl Comments) -> Option<String> {
    let (text, is_whole) = print_within_limit(module, comments);
    is_whole.then_some(text)
}

fn print_within_limit(module: &Module, comments: &impl Comments) -> (String, bool) {
    let pools = &module.pools;
    let code = module.instructions.len() + pools.values.len() + pools.metadata.len();
    let items = code + module.types.len() + pools.types.len() + pools.numbers.len() + pools.bytes.len();
    let printer = Printer::new(module);
    let limit = (items + MAX_EXCERPT_BYTES).saturating_mul(PRINTED_BYTES_PER_ITEM).min(MAX_PRINTED_BYTES);
    let mut writer = Writer::new(&printer, limit);
    writer.out.reserve(code * 16 + pools.bytes.len());
    writer.module(comments);
    let is_whole = !writer.is_full();
    (writer.out, is_whole)
}

/// Prints pieces of a module for messages, numbered as [`print()`] numbers them, and cut short with `...` when long.
///
/// Making one costs nothing. Each numbering is worked out when it is first needed, so keep it for further messages.
#[derive(Debug)]
pub struct Printer<'m> {
    module: &'m Module,
    names: OnceLock<Names>,
    structs: OnceLock<StructOrder>,
    nodes: OnceLock<MetadataOrder>,
    groups: OnceLock<AttributeGroups>,
}

impl<'m> Printer<'m> {
    /// A printer for `module`.
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            names: OnceLock::new(),
            structs: OnceLock::new(),
            nodes: OnceLock::new(),
            groups: OnceLock::new(),
        }
    }

    /// An instruction, without indentation: `%3 = add i32 %2, 1`. Only a `switch` takes several lines.
    pub fn instruction(&self, instruction: InstructionId) -> String {
        self.excerpt(|writer| writer.instruction(instruction))
    }

    /// A value as an operand, without its type: `%3`, `@main` or `1`.
    pub fn value(&self, value: Value) -> String {
        self.excerpt(|writer| writer.value(value))
    }

    /// A value after its type: `i32 %3`.
    pub(crate) fn typed_value(&self, value: Value) -> String {
        self.excerpt(|writer| writer.typed_value(value))
    }

    /// A type.
    pub fn ty(&self, ty: TypeId) -> String {
        self.excerpt(|writer| writer.ty(ty))
    }

    /// The line that defines a global variable.
    pub fn global(&self, global: GlobalId) -> String {
        self.excerpt(|writer| writer.global(global))
    }

    /// A function's `declare` or `define` line, without the brace.
    pub fn function_header(&self, function: FunctionId) -> String {
        self.excerpt(|writer| writer.function_header(function))
    }

    /// The line that defines a node, such as `!3 = !{i32 1, !4}`; a string or value as it stands in a node.
    pub fn metadata(&self, metadata: MetadataId) -> String {
        self.excerpt(|writer| writer.metadata_definition(metadata))
    }

    fn excerpt(&self, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer::new(self, MAX_EXCERPT_BYTES);
        writer.out.reserve(USUAL_EXCERPT_BYTES);
        write(&mut writer);
        writer.out
    }

    #[inline]
    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::new(self.module))
    }

    fn structs(&self) -> &StructOrder {
        self.structs.get_or_init(|| StructOrder::new(self.module))
    }

    #[inline]
    fn nodes(&self) -> &MetadataOrder {
        self.nodes.get_or_init(|| MetadataOrder::new(self.module))
    }

    #[inline]
    fn groups(&self) -> &AttributeGroups {
        self.groups.get_or_init(|| AttributeGroups::new(self.module))
    }
}

impl Module {
    /// A type as assembly spells it.
    pub fn display_type(&self, ty: TypeId) -> impl Display {
        fmt::from_fn(move |f| f.pad(&Printer::new(self).ty(ty)))
    }

    /// A constant or symbol after its type, such as `i32 7`. For many local values, keep a [`Printer`] instead.
    pub fn display_value(&self, value: Value) -> impl Display {
        fmt::from_fn(move |f| f.pad(&Printer::new(self).typed_value(value)))
    }
}

impl Writer<'_> {
    fn module(&mut self, comments: &impl Comments) {
        let module = self.module;
        for (key, value) in [("target datalayout = ", module.data_layout), ("target triple = ", module.triple)] {
            if !value.is_empty() {
                self.push(key);
                self.quoted(value);
                self.push("\n");
            }
        }
        self.paragraph(&self.printer.structs().order, |writer, &ty| writer.struct_definition(ty));
        self.paragraph(self.comdats_in_use(), Self::comdat);
        self.paragraph(module.globals.ids(), Self::global);
        self.paragraph(module.aliases.ids(), Self::alias);
        for function in module.functions.ids() {
            self.function(function, comments);
        }
        self.paragraph(self.printer.groups().order.iter().enumerate(), Self::attribute_group);
        self.paragraph(&module.named_metadata, Self::named_metadata);
        self.paragraph(self.printer.nodes().order.iter().enumerate(), Self::numbered_node);
        if self.is_full() {
            self.push("\n; This text is incomplete: `...` stands where it would have grown too long.\n");
        }
    }

    /// A line for each item, after an empty line if there is any.
    fn paragraph<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            if position == 0 {
                self.push("\n");
            }
            write(self, item);
            self.push("\n");
        }
    }
}

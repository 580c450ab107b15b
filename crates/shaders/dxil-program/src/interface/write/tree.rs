//! Metadata as plain values, so that a record is written as it reads.

use dxil_ir::{ConstantKind, List, Metadata, MetadataId, Module, Node, NodeKind, Type, Value};
use foldhash::HashMap;
use smallvec::SmallVec;

/// An operand, with all that it refers to.
#[derive(Clone, Debug)]
pub(super) enum Tree<'a> {
    Null,
    Int {
        bits: u32,
        value: u64,
    },
    Float(f32),
    Text(&'a str),
    Value(Value),
    /// A constant array of `i8`.
    Bytes(&'a [u8]),
    /// A constant array of `i32`.
    Words(&'a [u32]),
    Tuple(Vec<Tree<'a>>),
}

/// A tuple of anything that converts to a [`Tree`]. An integer gets the width of its Rust type.
macro_rules! tuple {
    ($($operand:expr),* $(,)?) => { Tree::Tuple(vec![$(Tree::from($operand)),*]) };
}
pub(super) use tuple;

macro_rules! trees_from {
    ($($type:ty => $convert:expr),* $(,)?) => {
        $(impl<'a> From<$type> for Tree<'a> {
            fn from(value: $type) -> Self {
                let convert: fn($type) -> Self = $convert;
                convert(value)
            }
        })*
    };
}

trees_from! {
    bool => |value| Tree::Int { bits: 1, value: value.into() },
    u8 => |value| Tree::Int { bits: 8, value: value.into() },
    u32 => |value| Tree::Int { bits: 32, value: value.into() },
    u64 => |value| Tree::Int { bits: 64, value },
    f32 => Tree::Float,
    Value => Tree::Value,
    &'a str => Tree::Text,
    &'a String => |text| Tree::Text(text),
    [u32; 3] => Tree::from_iter,
}

impl<'a, T: Into<Self>> From<Option<T>> for Tree<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<'a, T: Into<Self>> FromIterator<T> for Tree<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(operands: I) -> Self {
        Self::Tuple(operands.into_iter().map(Into::into).collect())
    }
}

/// The items for the integers that have been added, which are most of all metadata.
pub(super) type Words = HashMap<(u32, u64), MetadataId>;

impl Tree<'_> {
    /// Null in place of an empty tuple.
    pub(super) fn or_null(self) -> Self {
        if matches!(&self, Self::Tuple(operands) if operands.is_empty()) { Self::Null } else { self }
    }

    /// Equal items need not be shared here: the printer and the bitcode writer merge them.
    pub(super) fn add_to(&self, module: &mut Module, words: &mut Words) -> Option<MetadataId> {
        let item = match *self {
            Self::Null => return None,
            Self::Int { bits, value } => {
                return Some(*words.entry((bits, value)).or_insert_with(|| {
                    let value = module.intern_int(bits, value);
                    module.metadata.add(Metadata::Value(value))
                }));
            }
            Self::Float(value) => constant(module, Type::Float, ConstantKind::Float(value.to_bits().into())),
            Self::Text(text) => Metadata::String(module.add_text(text)),
            Self::Value(value) => Metadata::Value(value),
            Self::Bytes(bytes) => array(module, 8, bytes),
            Self::Words(words) => array(module, 32, words),
            Self::Tuple(ref operands) => {
                let operands: SmallVec<[_; 16]> =
                    operands.iter().map(|operand| operand.add_to(module, words)).collect();
                let operands = module.add_list(operands);
                Metadata::Node(Node { kind: NodeKind::Tuple, distinct: false, operands, numbers: List::default() })
            }
        };
        Some(module.metadata.add(item))
    }
}

fn array<T: Copy + Into<u64>>(module: &mut Module, bits: u32, elements: &[T]) -> Metadata {
    let ty = Type::Array { element: module.intern_type(Type::Int(bits)), len: elements.len() as u64 };
    let data = module.add_list(elements.iter().map(|&element| element.into()));
    constant(module, ty, ConstantKind::Data(data))
}

fn constant(module: &mut Module, ty: Type, kind: ConstantKind) -> Metadata {
    let ty = module.intern_type(ty);
    Metadata::Value(Value::Constant(module.intern_constant(ty, kind)))
}

/// A list of tags and values.
pub(super) struct Tags<'a>(Vec<Tree<'a>>);

impl Default for Tags<'_> {
    /// With room for the tags of a struct's member, which most lists are.
    fn default() -> Self {
        Self(Vec::with_capacity(10))
    }
}

impl<'a> Tags<'a> {
    /// Adds a tag, unless its value is null.
    pub(super) fn add(&mut self, tag: u32, value: impl Into<Tree<'a>>) -> &mut Self {
        match value.into() {
            Tree::Null => {}
            value => self.0.extend([tag.into(), value]),
        }
        self
    }

    pub(super) fn add_if(&mut self, applies: bool, tag: u32, value: impl Into<Tree<'a>>) -> &mut Self {
        if applies { self.add(tag, value) } else { self }
    }

    /// Adds a tag, unless its value is zero, false or empty.
    pub(super) fn add_set<T: Default + PartialEq + Into<Tree<'a>>>(&mut self, tag: u32, value: T) -> &mut Self {
        self.add_if(value != T::default(), tag, value)
    }

    pub(super) fn finish(&mut self) -> Tree<'a> {
        Tree::Tuple(std::mem::take(&mut self.0))
    }
}

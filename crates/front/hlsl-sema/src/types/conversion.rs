//! Which types convert to which without a cast.

use super::{ObjectKind, Type, TypeId, Types};

/// What an implicit conversion does to the shape of a value. The components may change type as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The types are the same, but for qualifiers.
    Identity,
    /// The number of components stays.
    Components,
    /// One component is repeated.
    Splat,
    /// Components are dropped.
    Truncate,
    /// A struct is taken as one of its bases.
    Base,
    /// An entry of a descriptor heap is taken as a resource or sampler.
    Heap,
    /// A constant or texture buffer is taken as its struct.
    Contents,
}

impl Types {
    /// How a value of type `from` converts to `to` without a cast, if it does. The error type converts to anything.
    #[inline]
    pub fn conversion(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        if self.same(from, to) { Some(Conversion::Identity) } else { self.conversion_to_other(from, to) }
    }

    fn conversion_to_other(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        match (self[from], self[to]) {
            (Type::Error, _) | (_, Type::Error) => Some(Conversion::Identity),
            (_, Type::Enum(_)) => None,
            (Type::Enum(id), _) if self[id].is_scoped => None,
            (Type::Struct(_), _) => self.derives_from(from, to).then_some(Conversion::Base),
            (Type::Object(source), target) => match (source.kind, target) {
                (ObjectKind::HeapResource | ObjectKind::HeapSampler, Type::Object(target)) => {
                    let fits = target.kind.is_sampler() == (source.kind == ObjectKind::HeapSampler);
                    (fits && target.kind.resource().is_some()).then_some(Conversion::Heap)
                }
                (ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer, _) => {
                    let contents = source.element?;
                    (self.same(contents, to) || self.derives_from(contents, to)).then_some(Conversion::Contents)
                }
                _ => None,
            },
            _ => self.shape_conversion(from, to),
        }
    }

    /// How the shape of one scalar, vector or matrix becomes that of another.
    pub(crate) fn shape_conversion(&self, from: TypeId, to: TypeId) -> Option<Conversion> {
        let (have, want) = (self.components(from)?, self.components(to)?);
        let fits = match (self[from], self[to]) {
            _ if have == 1 || want == 1 => true,
            (Type::Matrix(_, rows, columns), Type::Matrix(_, to_rows, to_columns)) => {
                rows >= to_rows && columns >= to_columns
            }
            (Type::Matrix(_, rows, columns), _) | (_, Type::Matrix(_, rows, columns)) if rows > 1 && columns > 1 => {
                have == want
            }
            _ => have >= want,
        };
        fits.then_some(match have.cmp(&want) {
            std::cmp::Ordering::Less => Conversion::Splat,
            std::cmp::Ordering::Equal => Conversion::Components,
            std::cmp::Ordering::Greater => Conversion::Truncate,
        })
    }
}

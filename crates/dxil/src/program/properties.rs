//! The two words that describe a resource to `annotateHandle`.

use dxil_ir::{Module, Type, TypeId, Value};
use dxil_spec::{Coherency, ComponentType, FeedbackType, ResourceClass, ResourceKind, SamplerMode};

use super::Resource;

const BASE_ALIGNMENT: u32 = 0xf << 8;
const UAV: u32 = 1 << 12;
const RASTERIZER_ORDERED: u32 = 1 << 13;
const GLOBALLY_COHERENT: u32 = 1 << 14;
const COMPARISON_OR_COUNTER: u32 = 1 << 15;
const REORDER_COHERENT: u32 = 1 << 16;

/// What a handle refers to, in the two words of a `%dx.types.ResourceProperties` constant.
///
/// Any two words are kept as they are. The default describes no resource.
///
/// ```
/// use dxil::{Coherency, ResourceProperties};
///
/// // RWStructuredBuffer<float4>
/// let buffer = ResourceProperties::from_words([0x100c, 16]);
/// assert!(buffer.is_uav());
/// assert_eq!(buffer.stride(), Some(16));
/// assert_eq!(buffer.with_coherency(Coherency::Global).to_words(), [0x500c, 16]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ResourceProperties {
    basic: u32,
    /// Its meaning depends on the kind.
    detail: u32,
}

/// Two sets of properties that cannot describe the same resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {:?} and {} {:?} cannot be one resource", left.kind(), left.to_words(), right.kind(), right.to_words())]
#[non_exhaustive]
pub struct PropertiesConflict {
    /// The properties that were merged into.
    pub left: ResourceProperties,
    /// The others.
    pub right: ResourceProperties,
}

impl ResourceProperties {
    /// The properties that these words encode.
    pub const fn from_words([basic, detail]: [u32; 2]) -> Self {
        Self { basic, detail }
    }

    /// The words that encode these properties.
    pub const fn to_words(self) -> [u32; 2] {
        [self.basic, self.detail]
    }

    /// Reads a constant struct of two integers.
    pub(crate) fn from_constant(module: &Module, constant: Value) -> Option<Self> {
        let [_, _] = module.struct_fields(module.type_of(constant)) else { return None };
        let word = |index| module.member_as_unsigned(constant, index).map(|word| word as u32);
        Some(Self::from_words([word(0)?, word(1)?]))
    }

    /// The properties of a bound resource.
    pub(crate) fn from_resource(module: &Module, resource: &Resource) -> Self {
        let bit = |bit, set| if set { bit } else { 0 };
        let kind = resource.declared_kind.number() & 0xff;
        let view = || match resource.kind() {
            ResourceKind::StructuredBuffer => resource.stride,
            kind if kind.is_feedback() => resource.feedback_type.number(),
            kind if kind.is_typed() => {
                let components = resource.element_type(module).map_or(0, |ty| count_components(module, ty));
                u32::from_le_bytes([resource.component_type.number() as u8, components, resource.sample_count as u8, 0])
            }
            _ => 0,
        };
        Self::from_words(match resource.class {
            ResourceClass::Srv => [kind, view()],
            ResourceClass::Uav => {
                let flags = bit(RASTERIZER_ORDERED, resource.rasterizer_ordered)
                    | bit(GLOBALLY_COHERENT, resource.globally_coherent)
                    | bit(COMPARISON_OR_COUNTER, resource.has_counter)
                    | bit(REORDER_COHERENT, resource.reorder_coherent);
                [kind | UAV | flags, view()]
            }
            ResourceClass::CBuffer => [kind, resource.size],
            // The number after the last mode stands for "invalid", and only that one.
            ResourceClass::Sampler if resource.sampler_mode.number() as usize == SamplerMode::ALL.len() => [0, 0],
            ResourceClass::Sampler => {
                [kind | bit(COMPARISON_OR_COUNTER, resource.sampler_mode == SamplerMode::Comparison), 0]
            }
        })
    }

    /// Whether the words describe a resource at all: the number of the kind is not zero.
    pub const fn is_valid(self) -> bool {
        self.kind_number() != 0
    }

    /// The shape; `Invalid` if the number names none.
    pub fn kind(self) -> ResourceKind {
        ResourceKind::from_number(self.kind_number()).unwrap_or(ResourceKind::Invalid)
    }

    pub(crate) const fn kind_number(self) -> u32 {
        self.basic & 0xff
    }

    /// How the resource is bound; none unless the properties [are valid](Self::is_valid).
    pub fn class(self) -> Option<ResourceClass> {
        self.is_valid().then(|| match self.kind() {
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if self.is_uav() => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        })
    }

    /// Whether the UAV bit is set.
    pub const fn is_uav(self) -> bool {
        self.basic & UAV != 0
    }

    /// Whether this is a rasterizer-ordered view.
    pub const fn is_rasterizer_ordered(self) -> bool {
        self.basic & RASTERIZER_ORDERED != 0
    }

    /// Whether the `globallycoherent` bit is set.
    pub const fn is_globally_coherent(self) -> bool {
        self.basic & GLOBALLY_COHERENT != 0
    }

    /// Whether the `reordercoherent` bit is set.
    pub const fn is_reorder_coherent(self) -> bool {
        self.basic & REORDER_COHERENT != 0
    }

    /// How widely writes are made visible.
    pub const fn coherency(self) -> Coherency {
        Coherency::from_bits(self.is_globally_coherent(), self.is_reorder_coherent())
    }

    /// The same properties with another coherency.
    #[must_use]
    pub fn with_coherency(self, coherency: Coherency) -> Self {
        let bits = match coherency {
            Coherency::None => 0,
            Coherency::Reorder => REORDER_COHERENT,
            Coherency::Global => GLOBALLY_COHERENT,
        };
        Self { basic: self.basic & !(GLOBALLY_COHERENT | REORDER_COHERENT) | bits, ..self }
    }

    /// The properties that keep the promises of both: the higher coherency in its canonical form, a counter if either
    /// has one, and the weaker claim about alignment.
    ///
    /// # Errors
    ///
    /// If they cannot describe one resource, because they differ in anything else.
    pub fn merge(self, other: Self) -> Result<Self, PropertiesConflict> {
        let counter = if self.kind() == ResourceKind::Sampler { 0 } else { COMPARISON_OR_COUNTER };
        let identity = !(GLOBALLY_COHERENT | REORDER_COHERENT | BASE_ALIGNMENT | counter);
        if self.basic & identity != other.basic & identity || self.detail != other.detail {
            return Err(PropertiesConflict { left: self, right: other });
        }
        let alignment = (self.basic & BASE_ALIGNMENT).min(other.basic & BASE_ALIGNMENT);
        let basic = self.basic & identity | (self.basic | other.basic) & counter | alignment;
        Ok(Self { basic, ..self }.with_coherency(self.coherency().merge(other.coherency())))
    }

    /// The bit that marks a comparison sampler or a buffer with a counter, whatever the kind.
    pub(crate) const fn comparison_or_counter(self) -> bool {
        self.basic & COMPARISON_OR_COUNTER != 0
    }

    /// Whether this is a view with a counter.
    pub fn has_counter(self) -> bool {
        self.comparison_or_counter() && self.kind() != ResourceKind::Sampler
    }

    /// Whether this is a comparison sampler.
    pub fn is_comparison_sampler(self) -> bool {
        self.comparison_or_counter() && self.kind() == ResourceKind::Sampler
    }

    /// The alignment of a buffer's start in bytes, if it is known.
    pub fn base_alignment(self) -> Option<u32> {
        Some(self.basic >> 8 & 0xf).filter(|&power| power != 0).map(|power| 1 << power)
    }

    /// The component type of a texture or typed buffer; `Invalid` if the number names none.
    pub fn component_type(self) -> Option<ComponentType> {
        self.typed_byte(0).map(|number| ComponentType::from_number(number).unwrap_or(ComponentType::Invalid))
    }

    /// The components in an element of a texture or typed buffer.
    pub fn component_count(self) -> Option<u32> {
        self.typed_byte(1)
    }

    /// The samples in an element of a texture or typed buffer; zero if the shader does not say.
    pub fn sample_count(self) -> Option<u32> {
        self.typed_byte(2)
    }

    /// The bytes in an element of a structured buffer.
    pub fn stride(self) -> Option<u32> {
        (self.kind() == ResourceKind::StructuredBuffer).then_some(self.detail)
    }

    /// The bytes in a constant buffer or texture buffer.
    pub fn buffer_size(self) -> Option<u32> {
        matches!(self.kind(), ResourceKind::CBuffer | ResourceKind::TBuffer).then_some(self.detail)
    }

    /// What a feedback texture records.
    pub fn feedback_type(self) -> Option<FeedbackType> {
        FeedbackType::from_number(self.detail).filter(|_| self.kind().is_feedback())
    }

    fn typed_byte(self, index: usize) -> Option<u32> {
        self.kind().is_typed().then(|| self.detail.to_le_bytes()[index].into())
    }
}

/// The scalars in a type, as far as a byte can count them.
fn count_components(module: &Module, ty: TypeId) -> u8 {
    // A format has four components, so a type that takes many steps is invalid, and any count will do for it.
    fn count(module: &Module, ty: TypeId, steps: &mut u8) -> u8 {
        let Some(left) = steps.checked_sub(1) else { return 0 };
        *steps = left;
        match module[ty] {
            Type::Array { element, len } => (len as u8).wrapping_mul(count(module, element, steps)),
            Type::Vector { len, .. } => len as u8,
            Type::Struct { .. } => {
                let fields = module.struct_fields(ty).iter().take(left.into());
                fields.fold(0, |sum, &field| sum.wrapping_add(count(module, field, steps)))
            }
            _ => 1,
        }
    }
    count(module, ty, &mut { u8::MAX })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_word_is_read_by_kind() {
        let texture = ResourceProperties::from_words([3, 0x08_04_09]);
        assert_eq!(texture.class(), Some(ResourceClass::Srv));
        assert_eq!(texture.component_type(), Some(ComponentType::F32));
        assert_eq!((texture.component_count(), texture.sample_count(), texture.stride()), (Some(4), Some(8), None));

        let constants = ResourceProperties::from_words([13, 64]);
        assert_eq!(constants.class(), Some(ResourceClass::CBuffer));
        assert_eq!((constants.buffer_size(), constants.component_type()), (Some(64), None));
        assert_eq!(ResourceProperties::default().class(), None);
    }

    #[test]
    fn one_bit_marks_both_counters_and_comparison_samplers() {
        let [sampler, buffer] = [[0x800e, 0], [0x920c, 4]].map(ResourceProperties::from_words);
        assert!(sampler.is_comparison_sampler() && !sampler.has_counter());
        assert!(buffer.has_counter() && !buffer.is_comparison_sampler());
        assert_eq!(buffer.base_alignment(), Some(4));
    }

    #[test]
    fn a_new_coherency_replaces_both_bits() {
        let both = ResourceProperties::from_words([0x1_500b, 0]);
        assert_eq!(both.coherency(), Coherency::Global);
        assert_eq!(both.with_coherency(Coherency::Reorder).to_words(), [0x1_100b, 0]);
        assert_eq!(both.with_coherency(Coherency::None).to_words(), [0x100b, 0]);
    }
}

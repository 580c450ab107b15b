//! How messages name a resource.

use std::fmt;

use super::{Resource, ResourceProperties};
use crate::name::Name;

impl fmt::Display for Resource<'_> {
    /// Such as ``"`Albedo` (t3, space1)"``. Compilers often strip the name, and then the register stands alone.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let register = format_args!("{}{}", self.class.register_letter(), self.lower_bound);
        match (Name(&self.label()), self.space) {
            (Name([]), 0) => write!(f, "{register}"),
            (Name([]), space) => write!(f, "{register} (space{space})"),
            (name, 0) => write!(f, "`{name}` ({register})"),
            (name, space) => write!(f, "`{name}` ({register}, space{space})"),
        }
    }
}

impl fmt::Display for ResourceProperties {
    /// Close to how HLSL declares it: `globallycoherent RWTexture2D<4 x float32>`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            (self.is_globally_coherent(), "globallycoherent "),
            (self.is_reorder_coherent(), "reordercoherent "),
            (self.is_comparison_sampler(), "comparison "),
            (self.is_rasterizer_ordered(), "RasterizerOrdered"),
            (self.is_uav() && !self.is_rasterizer_ordered() && !self.kind().is_feedback(), "RW"),
            (true, self.kind().name()),
        ];
        words.into_iter().filter(|&(applies, _)| applies).try_for_each(|(_, word)| f.write_str(word))?;
        if let (Some(count), Some(component)) = (self.component_count(), self.component_type()) {
            match self.sample_count() {
                Some(samples @ 1..) => write!(f, "<{count} x {component}, {samples} samples>")?,
                _ => write!(f, "<{count} x {component}>")?,
            }
        } else if let Some(bytes @ 1..) = self.stride().or(self.buffer_size()) {
            write!(f, "<{bytes} bytes>")?;
        } else if let Some(feedback) = self.feedback_type() {
            write!(f, "<{feedback}>")?;
        }
        f.write_str(if self.has_counter() { " with a counter" } else { "" })
    }
}

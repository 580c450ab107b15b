//! Intrinsics, and the methods of built-in objects.
//!
//! [`Intrinsic`] and [`Method`] are tables with a row for each family of overloads. A call is matched against its row
//! when it is met, so nothing is built at start-up.

mod fold;
mod intrinsics;
mod matching;
mod methods;
mod object_sets;
mod pattern;
mod refusal;
mod restrictions;
mod table;

use hlsl_syntax::Language;
use smallvec::SmallVec;

pub use fold::fold;
pub use intrinsics::Intrinsic;
pub use methods::Method;
pub use refusal::Refusal;
pub(crate) use refusal::{is_preview, preview_text};

use crate::{Constant, Direction, Object, TemplateArgument, TypeId, Types};
use matching::Matcher;

/// An intrinsic, or a method of a built-in object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// A function.
    Intrinsic(Intrinsic),
    /// A method.
    Method(Method),
}

impl Builtin {
    /// Its name in HLSL.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Intrinsic(intrinsic) => intrinsic.name(),
            Self::Method(method) => method.name(),
        }
    }

    /// The operation that it comes down to, if there is one.
    pub const fn op(self) -> Option<dxil_spec::Op> {
        match self {
            Self::Intrinsic(intrinsic) => intrinsic.op(),
            Self::Method(method) => method.op(),
        }
    }

    fn candidates(self, object: Option<Object>) -> impl Iterator<Item = &'static pattern::Overload> {
        let overloads = match self {
            Self::Intrinsic(intrinsic) => intrinsic.overloads(),
            Self::Method(method) => method.overloads(),
        };
        overloads.iter().filter(move |overload| overload.belongs_to(object.map(|object| object.kind)))
    }
}

/// What a call gives.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// The arguments, in order.
    pub arguments: &'a [Argument],
    /// What stands between angle brackets.
    pub template_arguments: &'a [TemplateArgument],
    /// The options that decide what exists.
    pub language: &'a Language,
}

/// What is known of an argument.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its type.
    pub ty: TypeId,
    /// Its value, if it is a scalar that is known.
    pub constant: Option<Constant>,
}

/// The overload that a call comes to.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// What is called.
    pub callee: Builtin,
    /// What each argument is converted to, and which way.
    pub parameters: SmallVec<[(TypeId, Direction); 6]>,
    /// The type of the result. It is a literal type only where the parameters that decide it are.
    pub result: TypeId,
}

/// Finds the overload of an intrinsic that takes the arguments.
pub(crate) fn resolve_intrinsic(types: &mut Types, intrinsic: Intrinsic, call: &Call) -> Result<Resolved, Refusal> {
    resolve(types, Builtin::Intrinsic(intrinsic), None, call)
}

/// Finds the overload of the method `name` that takes the arguments, on an object of type `object`.
pub(crate) fn resolve_method(types: &mut Types, object: TypeId, name: &str, call: &Call) -> Result<Resolved, Refusal> {
    let found = types.object(object).and_then(|object| Some((object, Method::find(object.kind, name)?)));
    let (object, method) = found.ok_or_else(|| Refusal::no_such_method(types, object, name))?;
    resolve(types, Builtin::Method(method), Some(object), call)
}

fn resolve(types: &mut Types, callee: Builtin, object: Option<Object>, call: &Call) -> Result<Resolved, Refusal> {
    restrictions::check_template_arguments(types, callee, object, call)?;
    let mut misfits = SmallVec::<[_; 6]>::new();
    for overload in callee.candidates(object) {
        match Matcher::new(types, overload, object, call).resolve(callee) {
            Ok(resolved) => return restrictions::check(types, overload, object, call, resolved),
            Err(misfit) => misfits.push((overload, misfit)),
        }
    }
    Err(Refusal::no_overload(types, callee, object, call, &misfits))
}

//! The table of bindings, and the layout of each buffer.

use std::fmt::{self, Display};

use super::columns::Columns;
use super::{name, optional, or_blank};
use crate::reflect::{Binding, Variable};

pub(super) fn write(f: &mut fmt::Formatter, bindings: &[Binding]) -> fmt::Result {
    let mut table = Columns::new(["Name", "Register", "Space", "Count", "Type"]);
    for binding in bindings {
        let count: &dyn Display = binding.count.as_ref().map_or(&"unbounded", |count| count);
        table.row([&name(&binding.name), &register(binding), &binding.space, count, &binding_type(binding)])?;
    }
    if !bindings.is_empty() {
        write!(f, "\nBindings\n{table}")?;
    }
    for binding in bindings {
        let members = binding.element.as_ref().map(|element| &element.members);
        let Some(variables) = binding.variables.as_ref().or(members).filter(|it| !it.is_empty()) else { continue };
        let mut table = Columns::new(["Offset", "Size", "Name", "Type", ""]);
        add_rows(&mut table, variables, 0, 0)?;
        write!(f, "\nLayout of {}\n{table}", label(binding))?;
    }
    Ok(())
}

/// Its name, or else its register.
pub(super) fn label(binding: &Binding) -> impl Display {
    fmt::from_fn(move |f| match binding.name.as_str() {
        "" => write!(f, "{} (space{})", register(binding), binding.space),
        text => name(text).fmt(f),
    })
}

fn register(binding: &Binding) -> impl Display {
    fmt::from_fn(move |f| match binding.register {
        Some(register) => write!(f, "{}{register}", binding.class.register_letter()),
        None => f.write_str("unbound"),
    })
}

fn binding_type(binding: &Binding) -> impl Display {
    fmt::from_fn(move |f| {
        binding.properties.fmt(f)?;
        binding.element.iter().try_for_each(|element| write!(f, " of {element}"))
    })
}

/// Offsets count from the start of the buffer or element, and inside an array they are those of its first element.
fn add_rows(table: &mut Columns<5>, variables: &[Variable], start: u64, depth: usize) -> fmt::Result {
    variables.iter().try_for_each(|variable| {
        let offset = start + u64::from(variable.offset);
        let indented = format_args!("{:indent$}{}", "", name(&variable.name), indent = 2 * depth);
        let bits = optional(variable.bits.as_ref(), |f, bits| write!(f, ", bits {bits:?}"));
        let remark = or_blank((variable.is_used == Some(false)).then_some("unused"));
        table.row([&offset, &variable.size, &indented, &format_args!("{}{bits}", variable.ty), &remark])?;
        add_rows(table, &variable.ty.members, offset, depth + 1)
    })
}

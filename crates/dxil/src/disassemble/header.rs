//! The comment at the top of a disassembly.

use std::fmt::{self, Write};

use dxil_container::FourCc;

use crate::contents::{ChosenModule, Contents};
use crate::diagnostic::Report;
use crate::name::Name;
use crate::shader::Shader;

pub(super) fn write(contents: &Contents, chosen: &ChosenModule, shader: Result<&Shader, &Report>) -> String {
    let text = fmt::from_fn(|f| {
        describe_file(f, contents, chosen)?;
        match shader {
            Ok(_) if chosen.part == FourCc::STAT => Ok(()),
            Ok(shader) => describe_requirements(f, shader),
            Err(report) => writeln!(f, "The metadata is malformed: {}", first_error(report)),
        }
    })
    .to_string();
    let mut comment = String::with_capacity(text.len() * 9 / 8);
    for line in text.lines() {
        comment.extend([if line.is_empty() { ";" } else { "; " }, line, "\n"]);
    }
    comment + "\n"
}

fn first_error(report: &Report) -> Name<'_> {
    Name(report.errors().next().map_or("", |error| &error.message).as_bytes())
}

fn describe_file(f: &mut fmt::Formatter, contents: &Contents, chosen: &ChosenModule) -> fmt::Result {
    if contents.parts().next().is_none() {
        return Ok(());
    }
    f.write_str("Parts\n")?;
    for part in contents.parts() {
        let (description, size) = (part.name.description().unwrap_or("unknown"), part.data.len());
        let mark = if part.name == chosen.part { " (printed below)" } else { "" };
        writeln!(f, "  {} {size:>8} bytes  {description}{mark}", part.name)?;
    }
    for (part, report) in &chosen.unreadable {
        writeln!(f, "The {part} part cannot be read: {}", first_error(report))?;
    }
    f.write_char('\n')
}

fn describe_requirements(f: &mut fmt::Formatter, shader: &Shader) -> fmt::Result {
    let needs = shader.requirements.of_module().actual;
    writeln!(f, "Requirements\n  Shader model {}", needs.shader_model)?;
    needs.features().each().try_for_each(|feature| writeln!(f, "  {}", feature.title()))
}

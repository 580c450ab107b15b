//! `dxil info --format dot`: the call graph with each function's true needs.

use std::fmt::{self, Write as _};
use std::io::{self, Write};
use std::path::Path;

use dxil::{FunctionInfo, Info, Stages, Version};

use super::{stage_list, visible};
use crate::console::Console;
use crate::safe::Safe;

/// Marks a need that enters at this function, rather than only through its callees.
const ENTERS: &str = "+ ";

pub(super) fn print(out: &mut Console, path: &Path, info: &Info) -> io::Result<()> {
    writeln!(out, "digraph {{")?;
    writeln!(out, "  label=\"{}\\n{ENTERS}marks where a need enters\";", escaped(path.display()))?;
    writeln!(out, "  node [shape=box];")?;
    let functions = info.module.as_ref().map_or(&[][..], |module| &module.functions);
    for (position, function) in functions.iter().enumerate() {
        let lines = need_lines(function);
        write!(out, "  f{position} [label=\"{}\\n", escaped(&function.source_name))?;
        lines.iter().try_for_each(|(line, enters)| write!(out, "{}{line}\\l", if *enters { ENTERS } else { "" }))?;
        let fill = if lines.iter().any(|&(_, enters)| enters) { ", style=filled, fillcolor=lightyellow" } else { "" };
        writeln!(out, "\"{fill}{}];", if function.stage.is_some() { ", peripheries=2" } else { "" })?;
        function.callees.iter().try_for_each(|callee| writeln!(out, "  f{position} -> f{callee};"))?;
    }
    writeln!(out, "}}")
}

/// Each need in words, and whether it enters here.
fn need_lines(function: &FunctionInfo) -> Vec<(String, bool)> {
    let (features, stages, model) = visible(function.actual);
    let (own_features, own_stages, own_model) = visible(function.own);
    let mut lines = vec![
        (format!("shader model {model}"), model > Version::FIRST_SHADER_MODEL && own_model == model),
        (format!("stages: {}", stage_list(stages)), own_stages != Stages::all()),
    ];
    lines.extend(features.each().map(|feature| (feature.name().to_owned(), own_features.contains(feature))));
    lines
}

/// Text for a quoted label, in which Graphviz also obeys backslashes and HTML entities.
fn escaped(text: impl fmt::Display) -> impl fmt::Display {
    let text = Safe(text).to_string();
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '&' => f.write_str("&amp;"),
            _ => f.write_char(character),
        })
    })
}

//! `dxil info --summary`: how many shaders really need each feature and shader model.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use dxil::{Features, Info};
use schemars::JsonSchema;
use serde::Serialize;

use crate::console::Console;
use crate::render::counted;
use crate::table::Table;

const EXAMPLES: usize = 2;

/// The true needs of a set of shaders.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// How many shaders were read.
    shaders: usize,
    /// By the lowest shader model that the code needs, such as `6.5`.
    shader_models: BTreeMap<String, Tally>,
    /// By feature name.
    features: BTreeMap<&'static str, Tally>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
struct Tally {
    shaders: usize,
    /// The first few of them.
    examples: Vec<String>,
}

impl Tally {
    fn add(&mut self, path: &Path) {
        self.shaders += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(path.display().to_string());
        }
    }
}

impl Summary {
    pub(super) fn add(&mut self, path: &Path, info: &Info) {
        let Some(module) = &info.module else { return };
        self.shaders += 1;
        self.shader_models.entry(module.actual.shader_model.to_string()).or_default().add(path);
        for feature in module.actual.features().each() {
            self.features.entry(Features::name(feature)).or_default().add(path);
        }
    }

    pub(super) fn print(&self, out: &mut Console) -> io::Result<()> {
        let models = self.shader_models.iter().map(|(model, tally)| (format!("shader model {model}"), tally));
        let mut features: Vec<_> = self.features.iter().map(|(&name, tally)| (name.to_owned(), tally)).collect();
        features.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.shaders));
        let mut table = Table::new(&["needs", "shaders", "examples"]);
        for (name, tally) in models.chain(features) {
            table.row(&[&name, &tally.shaders, &tally.examples.join(", ")]);
        }
        table.print(out)?;
        writeln!(out, "{} in all", counted(self.shaders, "shader"))
    }
}

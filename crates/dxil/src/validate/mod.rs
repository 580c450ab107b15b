//! Validation: DXC's verdict, and our warnings.
//!
//! The order and the gates are DXC's. A module that cannot be read, or whose metadata does not load, gets no further.
//! Then every rule about the module runs, and only if they all hold are the container's parts compared with it.
//!
//! Each folder holds the rules of one subject. A rule reads a [`Shader`] and reports to [`Findings`].

mod body;
mod container;
mod dialect;
mod entry_compatibility;
mod flags;
mod gates;
mod lints;
mod llvm;
mod metadata;
mod ops;
mod options;
mod skew;

use dxil_container::{ContainerKind, FourCc};
use dxil_ir::flow::FlowGraph;
use dxil_ir::layout::DataLayout;
use dxil_ir::verify::Verifier;
use dxil_ir::{Dialect, Module};
use dxil_spec::Rule;

pub(crate) use dialect::check_root_signature;
pub use options::ValidateOptions;

use crate::diagnostic::{Findings, Place, Report, Sources};
use crate::input::{BitcodeReader, Input};
use crate::requirements::View;
use crate::shader::Shader;
use crate::write;

/// Validates a container, bare bitcode or assembly text. To validate many, reuse a [`Validator`].
pub fn validate(file: &[u8]) -> Report {
    Validator::new().validate(file, &ValidateOptions::default())
}

/// Validates a module from text or bare bitcode, which may have been edited since, as it will be once assembled.
pub(crate) fn before_assembly(module: Module, input: &Input) -> Report {
    Validator { module, ..Validator::default() }.check_as_assembled(input, &ValidateOptions::default())
}

/// Validates one file after another, and keeps its memory between them.
#[derive(Default)]
pub struct Validator {
    reader: BitcodeReader,
    module: Module,
    debug_module: Module,
    rules: ModuleRules,
}

/// What is known of the module that a [`Validator`] has read.
struct State {
    has_debug_module: bool,
    awaits_assembly: bool,
}

impl Validator {
    /// A validator that has no memory to reuse yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Validates a container, bare bitcode or assembly text.
    pub fn validate(&mut self, file: &[u8], options: &ValidateOptions<'_>) -> Report {
        self.try_validate(file, options).unwrap_or_else(|unreadable| unreadable)
    }

    fn try_validate(&mut self, file: &[u8], options: &ValidateOptions<'_>) -> Result<Report, Report> {
        let input = Input::open(file)?;
        if let Some(container) = input.container().filter(|it| it.kind() == ContainerKind::RootSignature) {
            return Ok(container::root_signature::check_alone(container));
        }
        input.read_module(&mut self.reader, &mut self.module)?;
        let has_debug_module = match &input {
            Input::Container(container) => self.reader.read_part(container, FourCc::ILDB, &mut self.debug_module)?,
            Input::Text(_) if self.module.dialect == Dialect::Llvm37 => {
                return Ok(self.check_as_assembled(&input, options));
            }
            _ => false,
        };
        Ok(self.check(&input, State { has_debug_module, awaits_assembly: false }, options))
    }

    fn check_as_assembled(&mut self, input: &Input, options: &ValidateOptions<'_>) -> Report {
        write::assume_validator(&mut self.module);
        let has_debug_module = write::strip_debug_info(&mut self.module).map(|it| self.debug_module = it).is_some();
        self.check(input, State { has_debug_module, awaits_assembly: true }, options)
    }

    /// Checks the module that has been read from `input`.
    fn check(&mut self, input: &Input, state: State, options: &ValidateOptions<'_>) -> Report {
        let State { has_debug_module, awaits_assembly } = state;
        let mut findings = Findings::default();
        if has_debug_module {
            llvm::check_debug_version(&self.debug_module, FourCc::ILDB.into(), &mut findings);
        }
        match Shader::load_from(&self.module, input) {
            Ok(mut shader) => {
                shader.awaits_assembly = awaits_assembly;
                if let Some(lowering) = &shader.program.lowering {
                    dialect::check(&shader, lowering, &mut self.rules, &mut findings);
                } else {
                    self.rules.check(&shader, &mut findings);
                    if !findings.has_errors() {
                        container::check(&shader, input, &mut findings);
                    }
                }
                if let Some(signature) = options.root_signature {
                    container::root_signature::check_given(&shader, input.container(), signature, &mut findings);
                }
                gates::check(&shader, options, &mut findings);
            }
            Err(malformed) => findings.add(malformed),
        }
        if let Some(container) = input.container() {
            container::check_digest(container, &mut findings);
        }
        let mut report = findings.into_report(Sources {
            module: Some(&self.module),
            text: input.text(),
            debug_module: has_debug_module.then_some(&self.debug_module),
            container: input.container(),
            pdb: options.pdb,
        });
        skew::explain(&mut report, &self.module, input.container());
        report
    }
}

/// The rules about a module, with their scratch memory.
#[derive(Default)]
pub(crate) struct ModuleRules {
    flow: FlowGraph,
    layout: DataLayout,
    verifier: Verifier,
    body: body::Scratch,
}

impl ModuleRules {
    pub(crate) fn check(&mut self, shader: &Shader, findings: &mut Findings) {
        for fault in &shader.program.faults {
            fault.report(findings);
        }
        if !shader.program.faults.is_empty() {
            return;
        }
        if let Err(error) = self.layout.load(shader.module) {
            findings.report(Rule::BitcodeValid, Place::Whole, error);
        }
        metadata::check(shader, &self.layout, findings);
        let mut verification = llvm::start(shader.module, &self.layout, &mut self.verifier, findings);
        let mut body = body::Body::new(shader, &self.layout, &mut self.body);
        let mut operations = ops::Operations::new(shader, &self.layout);
        for function in shader.module.defined_functions() {
            self.flow.build(shader.module, function);
            verification.function(function, &self.flow);
            body.check_function(function, &self.flow, findings);
            operations.check_function(function, &self.flow, findings);
        }
        llvm::finish(shader.module, verification, findings);
        body.finish(findings);
        operations.finish(findings);
        flags::check(shader, findings);
        entry_compatibility::check(shader, View::Recorded, findings);
        lints::check(shader, findings);
    }
}

//! The symbols of functions and variables: Microsoft's C++ scheme, as DXC applies it to HLSL.
//!
//! Libraries of both compilers are linked by these, and applications name exports by them.

use dxil_interface::mangling::{self, BackReferences, MANGLED_PREFIX};
use hlsl_sema::{
    Direction, Function, Global, Modifiers, Parameter, PathPart, Program, Scalar, Storage, TemplateArgument, Type,
    TypeId,
};

use crate::Options;
use crate::interface::types::{is_class, object_arguments};

const CONST_ELEMENTS: &str = "$$CB";
const RESTRICTED_ELEMENTS: &str = "$$CA";

pub(crate) fn function_symbol(program: &Program, function: &Function) -> String {
    let mut mangler = Mangler::new(program, MANGLED_PREFIX);
    match operator_code(&function.name) {
        Some(code) => {
            mangler.text += code;
            mangler.scope(&function.path);
        }
        // Unlike a struct's, the name of an instance of a function is not remembered.
        None if !function.template_arguments.is_empty() => {
            mangler.text += &mangler.instance(&function.name, &function.template_arguments);
            mangler.text.push('@');
            mangler.scope(&function.path);
        }
        None => mangler.qualified_name(&function.name, &function.path),
    }
    mangler.text += match (function.this, function.path.last()) {
        (Some(_), _) => "QAA",
        (None, Some(PathPart::Struct(_))) => "SA",
        (None, _) => "YA",
    };
    mangler.result(function.result, function.modifiers.contains(Modifiers::CONST));
    for parameter in &function.parameters {
        mangler.parameter(parameter);
    }
    mangler.text + if function.parameters.is_empty() { "XZ" } else { "@Z" }
}

pub(crate) fn global_symbol(program: &Program, global: &Global) -> String {
    if global.storage == Storage::Static && global.path.is_empty() && global.function.is_none() {
        return global.name.to_string();
    }
    let mut mangler = Mangler::new(program, MANGLED_PREFIX);
    match global.function {
        Some(function) => {
            mangler.name(&global.name);
            let owner = function_symbol(program, &program[function]);
            mangler.text += &format!("?1??{}@4", owner.trim_start_matches(MANGLED_PREFIX));
        }
        None => {
            mangler.qualified_name(&global.name, &global.path);
            mangler.text.push(if matches!(global.path.last(), Some(PathPart::Struct(_))) { '2' } else { '3' });
        }
    }
    let is_const = global.modifiers.contains(Modifiers::CONST);
    match program[global.ty] {
        Type::Array(element, _) => {
            let is_nested = matches!(program[element], Type::Array(..));
            mangler.text.push(if is_const { 'Q' } else { 'P' });
            mangler.text.push(if is_const && !is_nested { 'B' } else { 'A' });
            mangler.ty(element, if is_const { CONST_ELEMENTS } else { "" });
            mangler.text + if is_const && !is_nested { "B" } else { "A" }
        }
        _ => {
            mangler.ty(global.ty, "");
            mangler.text + if is_const { "B" } else { "A" }
        }
    }
}

/// The symbol of the function that initialises a library's statics.
pub(crate) fn initialiser_symbol(options: &Options) -> String {
    let file = options.source_name.rsplit(['/', '\\']).next().unwrap_or_default().bytes();
    let file = file.map(|byte| if byte.is_ascii_alphanumeric() || byte == b'.' { byte.into() } else { '_' });
    "_GLOBAL__sub_I_".chars().chain(file).collect()
}

/// A plain type, and the minimum-precision type that it was written with.
type Spelled = (TypeId, Option<Scalar>);

struct Mangler<'p> {
    program: &'p Program,
    text: String,
    names: BackReferences<String>,
    /// Each with how it is passed, whether it is `const`, and whether it is only an input.
    parameters: BackReferences<(Spelled, &'static str, bool, bool)>,
}

impl<'p> Mangler<'p> {
    fn new(program: &'p Program, start: &str) -> Self {
        Self {
            program,
            text: start.to_owned(),
            names: BackReferences::default(),
            parameters: BackReferences::default(),
        }
    }

    fn name(&mut self, name: &str) {
        self.text += &self.names.name(name.to_owned());
    }

    fn qualified_name(&mut self, name: &str, path: &[PathPart]) {
        self.name(name);
        self.scope(path);
    }

    fn scope(&mut self, path: &[PathPart]) {
        for part in path.iter().rev() {
            match part {
                PathPart::Namespace(name) => self.name(name),
                PathPart::Struct(id) => {
                    let declaration = &self.program.types[*id];
                    self.name(&self.instance(&declaration.name, &declaration.template_arguments));
                }
            }
        }
        self.text.push('@');
    }

    /// A name with its template arguments, which refer back only to each other.
    fn instance(&self, name: &str, arguments: &[TemplateArgument]) -> String {
        if arguments.is_empty() {
            return if name.is_empty() { "<unnamed-tag>" } else { name }.to_owned();
        }
        let mut inner = Self::new(self.program, "?$");
        inner.name(name);
        for &argument in arguments {
            match argument {
                TemplateArgument::Type(ty) => {
                    let qualifier = if self.program.types.qualifiers(ty).is_const { CONST_ELEMENTS } else { "" };
                    inner.text += if matches!(self.program[ty], Type::Array(..)) { "$$B" } else { qualifier };
                    inner.ty(ty, qualifier);
                }
                TemplateArgument::Value(value) => {
                    inner.text += "$0";
                    inner.number(value);
                }
            }
        }
        inner.text
    }

    fn number(&mut self, value: i64) {
        self.text += &mangling::number(value);
    }

    fn result(&mut self, ty: TypeId, is_const: bool) {
        match self.program[ty] {
            Type::Void => {}
            Type::Array(..) => self.text += "$$B",
            _ if is_const => self.text += "?B",
            Type::Scalar(_) => {}
            _ => self.text += "?A",
        }
        self.ty(ty, "");
    }

    fn parameter(&mut self, parameter: &Parameter) {
        let (types, ty) = (&self.program.types, parameter.ty);
        let is_const = self.program[parameter.local].modifiers.contains(Modifiers::CONST);
        let of_elements = match self.program[ty] {
            Type::Array(..) if is_const => CONST_ELEMENTS,
            Type::Array(..) if matches!(parameter.direction, Direction::Out | Direction::InOut) => RESTRICTED_ELEMENTS,
            _ => "",
        };
        let passing = match (parameter.direction, self.program[ty]) {
            (Direction::Reference, _) => "AGA",
            (Direction::In, _) | (_, Type::Array(..) | Type::Struct(_) | Type::Object(_)) => "",
            _ => "AIA",
        };
        let key =
            ((types.plain(ty), types.qualifiers(ty).spelling), passing, is_const, parameter.direction == Direction::In);
        if let Some(digit) = self.parameters.digit(&key) {
            self.text += &digit;
            return;
        }
        let start = self.text.len();
        self.text += passing;
        self.ty(ty, of_elements);
        if self.text.len() > start + 1 {
            self.parameters.remember(key);
        }
    }

    fn ty(&mut self, ty: TypeId, of_elements: &str) {
        let types = &self.program.types;
        let spelled = |scalar| types.qualifiers(ty).spelling.unwrap_or(scalar);
        let numeric = |scalar, sizes: &[u32]| -> Vec<_> {
            let sizes = sizes.iter().map(|&size| TemplateArgument::Value(size.into()));
            [TemplateArgument::Type(hlsl_sema::Types::scalar(spelled(scalar)))].into_iter().chain(sizes).collect()
        };
        match types[ty] {
            Type::Error | Type::Void | Type::String => self.text.push('X'),
            Type::Scalar(scalar) => self.text += scalar_code(spelled(scalar)),
            Type::Vector(scalar, size) => self.record(ty, "vector", &numeric(scalar, &[size]), &[]),
            Type::Matrix(scalar, rows, columns) => {
                self.record(ty, "matrix", &numeric(scalar, &[rows.into(), columns.into()]), &[]);
            }
            Type::Array(..) => self.array(ty, of_elements),
            Type::Struct(id) => self.record(ty, &types[id].name, &types[id].template_arguments, &types[id].path),
            Type::Enum(id) => {
                self.text += "W4";
                self.qualified_name(&self.instance(&types[id].name, &[]), &types[id].path);
            }
            Type::Object(object) => match object.kind.name().split_once("::") {
                Some((namespace, name)) => self.record(ty, name, &[], &[PathPart::Namespace(namespace.into())]),
                None => self.record(ty, object.kind.name(), &object_arguments(object), &[]),
            },
        }
    }

    fn record(&mut self, ty: TypeId, name: &str, arguments: &[TemplateArgument], path: &[PathPart]) {
        self.text.push(if is_class(&self.program.types, ty) { 'V' } else { 'U' });
        self.qualified_name(&self.instance(name, arguments), path);
    }

    fn array(&mut self, mut ty: TypeId, of_elements: &str) {
        let mut lengths = Vec::new();
        while let Type::Array(element, length) = self.program[ty] {
            lengths.push(length.unwrap_or(0));
            ty = element;
        }
        self.text.push('Y');
        self.number(lengths.len() as i64);
        lengths.into_iter().for_each(|length| self.number(length.into()));
        self.text += of_elements;
        self.ty(ty, "");
    }
}

fn scalar_code(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "_N",
        Scalar::Int16 => "F",
        Scalar::Uint16 => "G",
        Scalar::Int => "H",
        Scalar::Uint => "I",
        Scalar::Int64 | Scalar::LiteralInt => "_J",
        Scalar::Uint64 => "_K",
        Scalar::Float16 => "$f16@",
        Scalar::Half => "$halff@",
        Scalar::Float => "M",
        Scalar::Double | Scalar::LiteralFloat => "N",
        Scalar::Min12Int => "$min12i@",
        Scalar::Min16Int => "$min16i@",
        Scalar::Min16Uint => "$min16ui@",
        Scalar::Min10Float => "$min10f@",
        Scalar::Min16Float => "$min16f@",
        Scalar::PackedInt8 => "$i8_4pk@",
        Scalar::PackedUint8 => "$ui8_4pk@",
    }
}

fn operator_code(name: &str) -> Option<&'static str> {
    #[rustfmt::skip]
    const CODES: &[(&str, &str)] = &[
        ("!", "?7"), ("==", "?8"), ("!=", "?9"), ("[]", "?A"), ("*", "?D"), ("-", "?G"),
        ("+", "?H"), ("&", "?I"), ("/", "?K"), ("%", "?L"), ("<", "?M"), ("<=", "?N"), (">", "?O"), (">=", "?P"),
        (",", "?Q"), ("()", "?R"), ("~", "?S"), ("^", "?T"), ("|", "?U"), ("&&", "?V"), ("||", "?W"),
    ];
    let operator = name.strip_prefix("operator")?;
    CODES.iter().find(|code| code.0 == operator).map(|code| code.1)
}

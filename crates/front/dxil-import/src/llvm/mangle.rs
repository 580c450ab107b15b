//! DXC's symbols for the functions that clang names by the Itanium scheme, so that libraries of both compilers link.
//!
//! Only a function that passes scalars and vectors by value gets one, since the two pass all else differently.

use dxil_interface::mangling::{self, BackReferences, MANGLED_PREFIX};
use dxil_ir as ir;

/// A scalar or vector, with DXC's code for its scalar.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Passed {
    code: &'static str,
    lanes: Option<u32>,
}

/// The symbols that a function of LLVM's dialect has in the lowered module.
///
/// Neither its type nor clang's symbol says whether an integer result has a sign, so such a function has two: the
/// signed one first. One that DXC would call in another way keeps its own.
pub fn lowered_symbols(source: &ir::Module, function: ir::FunctionId) -> Vec<String> {
    let (own, signature) = (source.lossy(source[function].symbol.name), source.signature(function));
    let converted = || {
        let (path, parameters) = read(&own, source, signature.parameters)?;
        let codes: &[_] = match source[source.scalar_type(signature.result)] {
            ir::Type::Void => &["X"],
            ir::Type::Int(1) => &["_N"],
            ir::Type::Int(16) => &["F", "G"],
            ir::Type::Int(32) => &["H", "I"],
            ir::Type::Int(64) => &["_J", "_K"],
            ir::Type::Half => &["$f16@"],
            ir::Type::Float => &["M"],
            ir::Type::Double => &["N"],
            _ => return None,
        };
        let lanes = source.lane_count(signature.result);
        Some(codes.iter().map(|&code| write(&path, Passed { code, lanes }, &parameters)).collect())
    };
    converted().unwrap_or_else(|| vec![own.into_owned()])
}

/// The namespaces and name in an Itanium symbol, and its parameters, whose types in the IR are `types`.
fn read<'s>(symbol: &'s str, source: &ir::Module, types: &[ir::TypeId]) -> Option<(Vec<&'s str>, Vec<Passed>)> {
    let (mut rest, mut path) = (symbol.strip_prefix("_Z")?, Vec::new());
    let is_nested = skip(&mut rest, "N");
    while path.is_empty() || is_nested && !skip(&mut rest, "E") {
        let name;
        let length = number(&mut rest)? as usize;
        (name, rest) = rest.split_at_checked(length)?;
        path.push(name);
    }
    // What `S_`, `S0_` and so on stand for: each namespace, and then each vector.
    let (mut substitutions, mut parameters) = (vec![None; path.len() - 1], Vec::new());
    for &ty in types {
        let is_native = source[source.scalar_type(ty)] == ir::Type::Half;
        parameters.push(if skip(&mut rest, "S") {
            let digits;
            (digits, rest) = rest.split_once('_')?;
            let position = if digits.is_empty() { 0 } else { usize::from(u16::from_str_radix(digits, 36).ok()?) + 1 };
            (*substitutions.get(position)?)?
        } else if skip(&mut rest, "Dv") {
            let lanes = number(&mut rest).filter(|_| skip(&mut rest, "_"))?;
            let vector = Passed { code: scalar(&mut rest, is_native)?, lanes: Some(lanes) };
            substitutions.push(Some(vector));
            vector
        } else {
            Passed { code: scalar(&mut rest, is_native)?, lanes: None }
        });
    }
    (rest == if types.is_empty() { "v" } else { "" }).then_some((path, parameters))
}

fn skip(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn number(rest: &mut &str) -> Option<u32> {
    let digits;
    (digits, *rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    digits.parse().ok().filter(|&number| number > 0)
}

fn scalar(rest: &mut &str, is_native_half: bool) -> Option<&'static str> {
    let half = ("Dh", if is_native_half { "$f16@" } else { "$halff@" });
    let codes = [
        ("b", "_N"),
        ("s", "F"),
        ("t", "G"),
        ("i", "H"),
        ("j", "I"),
        ("l", "_J"),
        ("m", "_K"),
        ("f", "M"),
        ("d", "N"),
        half,
    ];
    codes.into_iter().find(|(letters, _)| skip(rest, letters)).map(|(_, code)| code)
}

fn write(path: &[&str], result: Passed, parameters: &[Passed]) -> String {
    let (mut names, mut types) = (BackReferences::default(), BackReferences::default());
    let mut symbol = MANGLED_PREFIX.to_owned();
    symbol.extend(path.iter().rev().map(|&part| names.name(part.to_owned())));
    let mut spell = |Passed { code, lanes }| match lanes {
        None => code.to_owned(),
        Some(lanes) => format!("V{}@", names.name(format!("?$vector@{code}$0{}", mangling::number(lanes.into())))),
    };
    symbol += if result.lanes.is_some() { "@YA?A" } else { "@YA" };
    symbol += &spell(result);
    for &parameter in parameters {
        symbol += &types.digit(&parameter).unwrap_or_else(|| {
            let spelled = spell(parameter);
            if spelled.len() > 1 {
                types.remember(parameter);
            }
            spelled
        });
    }
    symbol + if parameters.is_empty() { "XZ" } else { "@Z" }
}

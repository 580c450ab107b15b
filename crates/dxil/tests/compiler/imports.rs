//! The back end on code that comes from no HLSL: finished shaders, libraries and clang's IR.

use std::fs;
use std::path::PathBuf;

use dxil::container::{Container, FourCc};
use dxil::{CompileOptions, Compiled, Features, NoIncludes, Report, Requirement, Rule};
use dxil_base::Messages;

use crate::case::Case;

/// Compiles a case's libraries and links them, if it has any.
pub(crate) fn link(case: &Case, defaults: &[&str], options: &CompileOptions) -> Option<Result<Compiled, Report>> {
    let libraries =
        case.sections.iter().filter_map(|section| Some((section.name.strip_prefix("library ")?, section.text)));
    let libraries = libraries.map(|(words, source)| {
        let args = ["-T", "lib_6_6"].iter().chain(defaults).copied().chain(words.split_whitespace());
        let options = CompileOptions::from_args(args).unwrap();
        let library = dxil::compile(source, &options, &mut NoIncludes).unwrap_or_else(|report| panic!("{report}"));
        (options.source_name.unwrap(), library.bytes)
    });
    let libraries: Vec<_> = libraries.collect();
    let named: Vec<_> = libraries.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    (!named.is_empty()).then(|| dxil::link(&named, options))
}

fn stored(folders: &[&str], extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let root = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases"));
    let entries = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == extension));
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

fn written_again(shader: &[u8], is_optimised: bool) -> Vec<u8> {
    let (mut module, mut messages) = (dxil_import::import(shader).unwrap(), Messages::default());
    let resources_may_alias = dxil_import::resources_may_alias(&module.interface);
    if is_optimised {
        dxil_opt::optimise(
            &mut module,
            &dxil_opt::Options { resources_may_alias, ..Default::default() },
            &mut messages,
        );
    }
    let options = dxil_emit::Options { resources_may_alias, keep_unused_resources: true, ..Default::default() };
    dxil_emit::emit(module, &options, &mut messages).unwrap_or_else(|| panic!("{messages:?}")).container
}

/// The reflection, less the counts of instructions.
fn interface(shader: &[u8]) -> String {
    let text = dxil::reflect(shader).unwrap().to_string();
    text.split_inclusive('\n')
        .filter(|line| !line.starts_with("Profile ") && !line.contains("Instructions: "))
        .collect()
}

#[test]
fn dxc_s_shaders_come_back_valid_and_with_their_interface() {
    let mut shaders = stored(&["coherency", "containers", "everyday", "reflection", "requirements"], "dxil");
    shaders.retain(|(_, file)| {
        dxil::validate(file).is_valid() && Container::parse(file).unwrap().part(FourCc::DXIL).is_some()
    });
    assert!(shaders.len() > 100, "{}", shaders.len());
    for (path, original) in shaders {
        println!("{}", path.display());
        let [plain, optimised] = [false, true].map(|is_optimised| written_again(&original, is_optimised));
        for shader in [&plain, &optimised] {
            let report = dxil::validate(shader);
            let is_weak =
                [Rule::LintUnsigned, Rule::LintCoherencyLost, Rule::LintCoherencyNotCanonical].map(|it| report.has(it));
            assert!(report.is_valid() && is_weak == [false; 3], "{report}");
        }
        let part = |file, name| Container::parse(file).unwrap().part(name).map(|part| part.data);
        for name in [FourCc::ISG1, FourCc::OSG1, FourCc::PSG1, FourCc::RTS0] {
            assert_eq!(part(&plain, name), part(&original, name), "{name}");
        }
        // A record with both bits of coherency loses the needless one.
        if !dxil::validate(&original).has(Rule::LintCoherencyNotCanonical) {
            assert_eq!(interface(&plain), interface(&original));
        }
    }
}

#[test]
fn clang_s_modules_lower_to_shaders_with_the_features_that_were_foretold() {
    let mut lowered = 0;
    for (path, module) in stored(&["llvm"], "ll").into_iter().filter(|(_, module)| module.starts_with(b"; ModuleID")) {
        match dxil::compile(&module, &CompileOptions::default(), &mut NoIncludes) {
            Ok(shader) => {
                let foretold = dxil::info(&module).unwrap().module.unwrap();
                assert_eq!(foretold.actual.features(), feature_part(&shader.bytes), "{}", path.display());
                assert!(foretold.recorded.features().contains(foretold.actual.features()), "{}", path.display());
                lowered += 1;
            }
            Err(report) => {
                let is_expected =
                    report.to_string().contains("needs a signature") || !dxil::validate(&module).is_valid();
                assert!(is_expected, "{}: {report}", path.display());
            }
        }
    }
    assert!(lowered > 20, "{lowered}");
}

fn feature_part(shader: &[u8]) -> Features {
    let part = Container::parse(shader).unwrap().part(FourCc::SFI0).unwrap();
    Features::from_bits_retain(u64::from_le_bytes(part.data.try_into().unwrap()))
}

fn lower(module: &str) -> Vec<u8> {
    dxil::compile(module, &CompileOptions::default(), &mut NoIncludes).unwrap_or_else(|it| panic!("{it}")).bytes
}

const WORDS: &str = r#"target("dx.TypedBuffer", i32, 1, 0, 0)"#;

/// A shader that writes the `%result` which `code` makes of its thread's `%id`.
fn writing(model: &str, stage: &str, code: &str) -> String {
    format!(
        r#"target triple = "dxil-pc-shadermodel{model}-{stage}"
        @shared = internal addrspace(3) global i64 undef, align 8
        define void @main() "hlsl.shader"="{stage}" "hlsl.numthreads"="8,1,1" {{
          %out = call {WORDS} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
          %first = call {{ i32, i1 }} @llvm.dx.resource.load.typedbuffer({WORDS} %out, i32 0)
          %id = extractvalue {{ i32, i1 }} %first, 0
          {code}
          call void @llvm.dx.resource.store.typedbuffer({WORDS} %out, i32 0, i32 %result)
          ret void
        }}
        !dx.valver = !{{!0}}
        !0 = !{{i32 1, i32 9}}
        "#
    )
}

#[test]
fn low_precision_reaches_the_feature_part_only_if_it_is_used() {
    let real = |ty| format!("%a = uitofp i32 %id to {ty}\n%b = fmul {ty} %a, %a\n%result = fptoui {ty} %b to i32");
    let short = "%a = trunc i32 %id to i16\n%b = udiv i16 999, %a\n%result = zext i16 %b to i32".to_owned();
    let dead = "%a = uitofp i32 %id to half\n%result = add i32 %id, 1".to_owned();
    // Without the option, an `i16` has to wrap at 16 bits, which only a wider integer can be made to.
    let (none, minimum, native) = (Features::empty(), Features::MIN_PRECISION, Features::NATIVE_LOW_PRECISION);
    for (code, without, with) in
        [(real("float"), none, none), (dead, none, none), (real("half"), minimum, native), (short, none, native)]
    {
        for option in [None, Some(0), Some(1)] {
            for model in ["6.0", "6.1", "6.2", "6.6", "6.9"] {
                let mut module = writing(model, "compute", &code);
                module.extend(option.map(|it| {
                    format!("!llvm.module.flags = !{{!1}}\n!1 = !{{i32 1, !\"dx.nativelowprec\", i32 {it}}}")
                }));
                let expected = if option == Some(1) && model >= "6.2" { with } else { without };
                let foretold = dxil::info(module.as_bytes()).unwrap().module.unwrap().actual.features();
                assert_eq!([feature_part(&lower(&module)), foretold], [expected; 2], "{module}");
            }
        }
    }
}

#[test]
fn a_module_is_described_with_the_features_of_its_container() {
    let read = |ty: &str, from: &str| {
        format!(
            "%in = call {ty} @llvm.dx.resource.{from}\n%p = call ptr @llvm.dx.resource.getpointer.p0({ty} %in, i32 %id)\n"
        )
    };
    let bound = "handlefrombinding.1(i32 0, i32 1, i32 1, i32 0, ptr null)";
    let atomic = |on: &str| format!("%old = atomicrmw add {on}, i64 1 seq_cst\n%result = trunc i64 %old to i32");
    let slope = "%a = uitofp i32 %id to float\n%b = call float @llvm.dx.ddx.fine.f32(float %a)\n%result = fptoui float %b to i32";
    let load = "%result = load i32, ptr %p";
    let (wide, ordered) = (r#"target("dx.TypedBuffer", i64, 1, 0, 0)"#, r#"target("dx.TypedBuffer", i32, 1, 1, 0)"#);
    for (stage, code, expected) in [
        ("pixel", read(ordered, bound) + load, Features::ROVS),
        ("compute", atomic("ptr addrspace(3) @shared"), Features::INT64_OPS | Features::ATOMIC_INT64_ON_GROUP_SHARED),
        (
            "compute",
            read(wide, bound) + &atomic("ptr %p"),
            Features::INT64_OPS | Features::ATOMIC_INT64_ON_TYPED_RESOURCE,
        ),
        ("compute", read(WORDS, "handlefromheap(i32 0)") + load, Features::RESOURCE_HEAP_INDEXING),
    ] {
        let module = writing("6.6", stage, &code);
        let found = dxil::info(module.as_bytes()).unwrap().module.unwrap();
        assert_eq!([found.recorded.features(), found.actual.features(), feature_part(&lower(&module))], [expected; 3]);
        assert!(expected.each().all(|it| dxil::why(module.as_bytes(), Requirement::Feature(it)).unwrap()[0].is_needed));
    }
    // LLVM has no words yet for what a mesh shader puts out, so this one is only described.
    let mesh = dxil::info(writing("6.6", "mesh", slope).as_bytes()).unwrap().module.unwrap();
    assert_eq!(mesh.recorded.features(), Features::DERIVATIVES_IN_MESH_AND_AMPLIFICATION);
}

#[test]
fn a_module_flag_turns_the_optimiser_off() {
    let flag = "!llvm.module.flags = !{!1}\n!1 = !{i32 1, !\"dx.disable_optimizations\", i32 1}";
    let shader = lower(&(writing("6.0", "compute", "%result = add i32 %id, 1") + flag));
    assert_eq!(dxil::info(&shader).unwrap().module.unwrap().declared_flags, dxil::ShaderFlags::DISABLE_OPTIMIZATIONS);
}

#[test]
fn what_lowering_removes_is_not_needed() {
    let module = writing("6.6", "compute", "%wide = zext i32 %id to i64\n%result = trunc i64 %wide to i32");
    let found = dxil::info(module.as_bytes()).unwrap().module.unwrap();
    assert_eq!([found.recorded.features(), found.actual.features()], [Features::INT64_OPS, Features::empty()]);
    assert_eq!(found.actual.shader_model, dxil::Version::new(6, 0));
    assert!(!dxil::why(module.as_bytes(), Requirement::Feature(Features::INT64_OPS)).unwrap()[0].is_needed);
}

#[test]
fn clang_s_exports_get_the_symbols_that_hlsl_gives_them() {
    let symbols = |library: &[u8]| {
        Vec::from_iter(dxil::info(library).unwrap().module.unwrap().functions.into_iter().map(|function| function.name))
    };
    let options = CompileOptions::from_args(["-T", "lib_6_9"]).unwrap();
    for (hlsl, results, defined) in [
        ("export T f() {}", &["void"][..], "void @_Z1fv()"),
        ("export T f(uint64_t, uint64_t, half) { return 0; }", &["int", "uint"], "i32 @_Z1fmmDh(i64, i64, float)"),
        ("export T f(vector<float, 17>) { return 0; }", &["bool2"], "<2 x i1> @_Z1fDv17_f(<17 x float>)"),
        (
            "namespace a { namespace b { export T a(int2, float3, bool, float3, int2) { return 0; } } }",
            &["float3"],
            "<3 x float> @_ZN1a1b1aEDv2_iDv3_fbS2_S1_(<2 x i32>, <3 x float>, i1, <3 x float>, <2 x i32>)",
        ),
    ] {
        let of_hlsl =
            |result| symbols(&dxil::compile(hlsl.replace('T', result), &options, &mut NoIncludes).unwrap().bytes);
        let result = defined.split(" @").next().unwrap();
        let value = if result == "void" { "" } else { "zeroinitializer" };
        let module =
            format!("target triple = \"dxil-pc-shadermodel6.9-library\"\ndefine {defined} {{ ret {result} {value} }}");
        assert_eq!(symbols(&lower(&module)), results.iter().copied().flat_map(of_hlsl).collect::<Vec<_>>());
    }
}

#[test]
fn a_handle_type_with_other_fields_is_refused() {
    let source = "[shader(\"compute\")] [numthreads(1, 1, 1)]
        void main() { RWByteAddressBuffer bytes = ResourceDescriptorHeap[0]; bytes.Store(0, 1); }";
    let library = dxil::compile(source, &CompileOptions::from_args(["-T", "lib_6_6"]).unwrap(), &mut NoIncludes);
    let text = dxil::disassemble(&library.unwrap().bytes).unwrap().replace("type { i8* }", "type { i16* }");
    let library = dxil::assemble(text.as_bytes(), &Default::default()).unwrap().bytes;
    let options = CompileOptions::from_args(["-T", "cs_6_6", "-E", "main"]).unwrap();
    let report = dxil::link(&[("odd", &library[..])], &options).unwrap_err();
    assert_eq!(report.errors().map(|error| error.rule).collect::<Vec<_>>(), [Rule::CompilerUnsupported], "{report}");
}

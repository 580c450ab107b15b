//! Assembly that is extreme in one way, at any size.

/// A name, a full size, and what makes the assembly for a size.
pub(crate) type Shape = (&'static str, usize, fn(usize) -> String);

pub(crate) const SHAPES: [Shape; 17] = [
    ("call-chain", 30_000, |n| calls(n, &[1])),
    ("calls-rejoin", 30_000, |n| calls(n, &[1, 2])),
    ("blocks", 100_000, |n| blocks(n, |i| (i + 1, (i + 2).min(n)))),
    ("nested-loops", 100_000, |n| blocks(n, |i| (i + 1, if i < n / 2 { i + 1 } else { n - 1 - i }))),
    ("irreducible", 100_000, |n| blocks(n, |i| (i + 1, if i == 0 { n - 1 } else { i - 1 }))),
    ("switch", 100_000, switch),
    ("instructions", 200_000, instructions),
    ("handle-chain", 30_000, handle_chain),
    ("deep-metadata", 100_000, deep_metadata),
    ("deep-types", 20_000, |n| types(n, 200)),
    ("too-deep-types", 20_000, |n| types(n, n)),
    ("entries", 20_000, entries),
    ("resources", 20_000, resources),
    ("signature", 20_000, signature),
    ("subobjects", 20_000, subobjects),
    ("errors", 100_000, |n| compute(&each(n, |i| format!("%v{i} = udiv i32 {i}, 0\n")), "")),
    ("modern-chain", 30_000, modern_chain),
];

const WAVE: &str = "%lane = call i32 @dx.op.waveGetLaneIndex(i32 111)\n";
const FLAGS: &str = "!{i32 0, i64 524288}";
const COMPUTE: &str = "!{i32 8, i32 5, i32 4, !{i32 1, i32 1, i32 1}}";

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// Its entry points start with `!3`, and the numbers from 10 are free.
fn module(profile: &str, entries: &str, rest: &str) -> String {
    let wave = if rest.contains(WAVE) { "declare i32 @dx.op.waveGetLaneIndex(i32) nounwind readonly" } else { "" };
    format!(
        r#"target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
{rest}
{wave}
!dx.version = !{{!0}}
!dx.valver = !{{!1}}
!dx.shaderModel = !{{!2}}
!dx.entryPoints = !{{!3{entries}}}
!0 = !{{i32 1, i32 5}}
!1 = !{{i32 1, i32 9}}
!2 = !{{!"{profile}", i32 6, i32 5}}
"#
    )
}

/// A library with one compute shader.
fn compute(body: &str, rest: &str) -> String {
    let resources = if rest.contains("!dx.resources") { "!5" } else { "null" };
    let entries = format!(
        "!3 = !{{null, !\"\", null, {resources}, {FLAGS}}}\n!4 = !{{void ()* @main, !\"main\", null, null, {COMPUTE}}}"
    );
    module("lib", ", !4", &format!("{rest}\ndefine void @main() {{\n{WAVE}{body}ret void\n}}\n{entries}"))
}

fn calls(count: usize, steps: &[usize]) -> String {
    let call = |callee| if callee < count { format!("call void @f{callee}()\n") } else { String::new() };
    let function = |i| {
        let body = if i + 1 == count { WAVE.to_owned() } else { steps.iter().map(|step| call(i + step)).collect() };
        format!("define void @f{i}() {{\n{body}ret void\n}}\n")
    };
    compute(&call(0), &each(count, function))
}

fn blocks(count: usize, successors: impl Fn(usize) -> (usize, usize)) -> String {
    let block = |i| {
        let (yes, no) = successors(i);
        format!("b{i}:\n%c{i} = icmp eq i32 %lane, {}\nbr i1 %c{i}, label %b{yes}, label %b{no}\n", i % 64)
    };
    compute(&format!("br label %b0\n{}b{count}:\n", each(count, block)), "")
}

fn switch(count: usize) -> String {
    let cases = each(count, |i| format!("i32 {i}, label %b{i}\n"));
    let blocks = each(count, |i| format!("b{i}:\nbr label %end\n"));
    let values = list(count, |i| format!("[{i}, %b{i}]"));
    compute(&format!("switch i32 %lane, label %b0 [\n{cases}]\n{blocks}end:\n%all = phi i32 {values}\n"), "")
}

fn instructions(count: usize) -> String {
    let step = |i| match i % 2 {
        0 => format!("%v{} = fmul fast float %v{i}, %v{}\n", i + 1, i / 2),
        _ => format!("%v{} = call float @dx.op.unary.f32(i32 13, float %v{i})\n", i + 1),
    };
    let body = format!("%v0 = uitofp i32 %lane to float\n{}", each(count, step));
    compute(&body, "declare float @dx.op.unary.f32(i32, float) nounwind readnone")
}

/// Raw buffers, each loaded as `%r0` and so on, and what declares them.
fn buffers(count: usize) -> (String, String) {
    let record = |i| {
        format!("!{{i32 {i}, %B* @u{i}, !\"u{i}\", i32 0, i32 {i}, i32 1, i32 11, i1 false, i1 false, i1 false, null}}")
    };
    let declarations = format!(
        "%B = type {{ i32 }}\n%dx.types.Handle = type {{ i8* }}\n{}\
         declare %dx.types.Handle @dx.op.createHandleForLib.B(i32, %B) nounwind readonly\n\
         declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) nounwind\n\
         !dx.resources = !{{!5}}\n!5 = !{{null, !{{{}}}, null, null}}",
        each(count, |i| format!("@u{i} = external constant %B\n")),
        list(count, record)
    );
    (each(count, |i| format!("%r{i} = load %B, %B* @u{i}\n")), declarations)
}

fn use_buffer(i: usize) -> String {
    format!(
        "%h{i} = call %dx.types.Handle @dx.op.createHandleForLib.B(i32 160, %B %r{i})\n\
         %a{i} = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %h{i}, i32 0, i32 0, i32 undef, i32 undef, i32 1)\n"
    )
}

fn resources(count: usize) -> String {
    let (loads, declarations) = buffers(count);
    compute(&(loads + &each(count, use_buffer)), &declarations)
}

fn handle_chain(count: usize) -> String {
    let (load, declarations) = buffers(1);
    let link = |i| format!("%r{} = select i1 %c, %B %r{i}, %B %r{}\n{}", i + 1, i / 2, use_buffer(i + 1));
    compute(&format!("{load}%c = icmp eq i32 %lane, 0\n{}", each(count, link)), &declarations)
}

fn deep_metadata(count: usize) -> String {
    let nodes = each(count, |i| format!("!{} = !{{!{next}, !{next}}}\n", i + 10, next = i + 11));
    compute("", &format!("!llvm.ident = !{{!6}}\n!6 = !{{!\"\"}}\n!deep = !{{!10}}\n{nodes}!{} = !{{}}", count + 10))
}

/// Structs that each hold the one before, up to a depth, and a variable of each.
fn types(count: usize, depth: usize) -> String {
    let inner = |i: usize| if i.is_multiple_of(depth) { "i32".to_owned() } else { format!("%t{}", i - 1) };
    let types = each(count, |i| format!("%t{i} = type {{ {}, float }}\n", inner(i)));
    compute(&each(count, |i| format!("%v{i} = alloca %t{i}\n")), &types)
}

/// Every entry calls the head of one long chain.
fn entries(count: usize) -> String {
    let functions = each(count, |i| {
        let next = if i + 1 < count { format!("call void @f{}()\n", i + 1) } else { WAVE.to_owned() };
        format!(
            "define void @e{i}() {{\ncall void @f0()\nret void\n}}\ndefine internal void @f{i}() {{\n{next}ret void\n}}\n\
             !{} = !{{void ()* @e{i}, !\"e{i}\", null, null, !4}}\n",
            i + 10
        )
    });
    let rest = format!("{functions}!3 = !{{null, !\"\", null, null, {FLAGS}}}\n!4 = {COMPUTE}");
    module("lib", &each(count, |i| format!(", !{}", i + 10)), &rest)
}

fn signature(count: usize) -> String {
    let element =
        |i| format!("!{{i32 {i}, !\"A{i}_\", i8 9, i8 0, !4, i8 2, i32 1, i8 4, i32 {}, i8 0, null}}", i % 32);
    let entry =
        format!("!3 = !{{void ()* @main, !\"main\", !{{!{{{}}}, null, null}}, null, null}}", list(count, element));
    module("ps", "", &format!("define void @main() {{\n{WAVE}ret void\n}}\n{entry}\n!4 = !{{i32 0}}"))
}

fn subobjects(count: usize) -> String {
    let subobject = |i: usize| match i % 2 {
        0 => format!("!{} = !{{!\"s{i}\", i32 9, i32 16, i32 8}}\n", i + 10),
        _ => format!("!{} = !{{!\"s{i}\", i32 8, !\"s{}\", !{{!\"main\"}}}}\n", i + 10, i - 1),
    };
    compute(
        "",
        &format!("!dx.subobjects = !{{{}}}\n{}", list(count, |i| format!("!{}", i + 10)), each(count, subobject)),
    )
}

fn modern_chain(count: usize) -> String {
    format!(
        "target triple = \"dxil-pc-shadermodel6.6-library\"\n{}\
         define void @f{count}(ptr %p) {{\n%lane = call i32 @llvm.dx.wave.getlaneindex()\nret void\n}}\n\
         declare i32 @llvm.dx.wave.getlaneindex()\n",
        each(count, |i| format!("define void @f{i}(ptr %p) {{\ncall void @f{}(ptr %p)\nret void\n}}\n", i + 1))
    )
}

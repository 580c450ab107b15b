//! Shows how the time and memory of each command grow with its input. It needs GNU `time`.
//!
//! `cargo bench -p dxil-tools --bench scale [SHAPE...]`

mod shapes;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, io};

/// The full size is this many times the small one.
const STEP: usize = 4;
const RUNS: usize = 3;
const FOLDER_FILES: usize = 100_000;

/// `other.dxil` is the same shape, a little larger.
const COMMANDS: [&str; 11] = [
    "validate in.ll",
    "info in.ll",
    "as in.ll -o out.dxil",
    "validate in.dxil",
    "info in.dxil",
    "info --why wave-ops in.dxil",
    "info --format dot in.dxil",
    "reflect in.dxil",
    "dis in.dxil",
    "finalize in.dxil -o out.dxil",
    "diff in.dxil other.dxil",
];

struct Cost {
    input_bytes: f64,
    seconds: f64,
    peak_bytes: f64,
    status: i32,
}

fn main() -> io::Result<()> {
    let names: Vec<_> = env::args().skip(1).filter(|name| !name.starts_with('-')).collect();
    let is_chosen = |name: &str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    let scratch = tempfile::tempdir()?;
    env::set_current_dir(&scratch)?;
    println!("Growth is for {STEP} times the input. Bound is the share of 20 times the input plus 8 MB.");
    println!("{:46} exit  input MB      ms  growth  peak MB  bound", "");
    for (name, size, generate) in shapes::SHAPES.into_iter().filter(|shape| is_chosen(shape.0)) {
        let [small, full] = [size / STEP, size].map(|size| measure_shape(size, generate));
        for ((command, small), full) in small?.into_iter().zip(full?).map(|(small, full)| (small, full.1)) {
            print_row(name, command, &small, &full);
        }
    }
    if is_chosen("folder") {
        measure_folder()?;
    }
    Ok(())
}

fn measure_shape(size: usize, generate: fn(usize) -> String) -> io::Result<Vec<(&'static str, Cost)>> {
    let mut has_container = true;
    for (name, size) in [("other", size + 2), ("in", size)] {
        fs::write(format!("{name}.ll"), generate(size))?;
        has_container &= run(&format!("finalize {name}.ll -o {name}.dxil"))?.status == 0
            || run(&format!("as --no-validate {name}.ll -o {name}.dxil"))?.status == 0;
    }
    let commands = COMMANDS.into_iter().filter(|command| has_container || !command.contains("in.dxil"));
    commands.map(|command| Ok((command, measure(command)?))).collect()
}

fn measure_folder() -> io::Result<()> {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/waves.dxil");
    for (folder, count) in [("small", FOLDER_FILES / STEP), ("full", FOLDER_FILES)] {
        fs::create_dir(folder)?;
        // Links save space, but a file can have only so many.
        for index in 0..count {
            let path = |index| format!("{folder}/{index}.dxil");
            match index % 1000 {
                0 => fs::copy(&example, path(index)).map(drop)?,
                since_copy => fs::hard_link(path(index - since_copy), path(index))?,
            }
        }
    }
    for command in ["validate", "validate --format sarif", "info", "info --summary"] {
        print_row("folder", command, &measure(&format!("{command} small"))?, &measure(&format!("{command} full"))?);
    }
    Ok(())
}

/// The quickest of a few runs.
fn measure(command: &str) -> io::Result<Cost> {
    (1..RUNS).try_fold(run(command)?, |best, _| {
        run(command).map(|cost| if cost.seconds < best.seconds { cost } else { best })
    })
}

fn run(command: &str) -> io::Result<Cost> {
    // GNU `time` counts in steps of 10 ms, which is too coarse for the small sizes.
    let start = Instant::now();
    let status = Command::new("time")
        .args(["--quiet", "--output=cost", "--format=%M", env!("CARGO_BIN_EXE_dxil")])
        .args(command.split(' '))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    let seconds = start.elapsed().as_secs_f64();
    let kilobytes: f64 =
        fs::read_to_string("cost")?.trim().parse().map_err(|_| io::Error::other("`time` is not GNU's"))?;
    let inputs = command.split(' ').take_while(|&word| word != "-o").flat_map(fs::metadata);
    let input_bytes = inputs.map(|input| input.len() as f64).sum();
    Ok(Cost { input_bytes, seconds, peak_bytes: kilobytes * 1024.0, status: status.code().unwrap_or(-1) })
}

fn print_row(shape: &str, command: &str, small: &Cost, full: &Cost) {
    println!(
        "{shape:15} {command:30} {:4} {:9.2} {:7.0} {:7.1} {:8.1} {:5.0}%",
        full.status,
        full.input_bytes / 1e6,
        full.seconds * 1e3,
        full.seconds / small.seconds,
        full.peak_bytes / 1e6,
        100.0 * full.peak_bytes / (20.0 * full.input_bytes + 8e6),
    );
}

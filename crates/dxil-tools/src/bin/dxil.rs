//! The `dxil` command.

fn main() -> std::process::ExitCode {
    dxil_tools::dxil_main()
}

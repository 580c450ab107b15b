//! The `dxv` command, which stands in for DXC's.

fn main() -> std::process::ExitCode {
    dxil_tools::dxv_main()
}

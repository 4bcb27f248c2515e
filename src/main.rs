//! The `warplens` program.

fn main() -> std::process::ExitCode {
    warplens_cli::main()
}

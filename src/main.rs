//! The `warplens` program.

#[cfg(target_os = "linux")]
mod allocator;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::QuickStart = allocator::QuickStart;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    if std::env::args_os().any(|argument| argument == "lsp") {
        allocator::leave_to_system();
    }
    warplens_cli::main()
}

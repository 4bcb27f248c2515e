//! The `warplens` program.

#[cfg(target_os = "linux")]
mod allocator;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::QuickStart = allocator::QuickStart;

fn main() {
    #[cfg(target_os = "linux")]
    let prepare = allocator::suit;
    #[cfg(not(target_os = "linux"))]
    let prepare = drop;
    std::process::exit(warplens_cli::main(prepare))
}

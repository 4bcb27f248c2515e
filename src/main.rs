//! The `warplens` program.

// Rust's own start-up reads the process's memory map and sets up a stack for signals, only to name
// a stack overflow. That takes 0.15 ms, of the 2 or 3 that a small job does.
#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

#[cfg(target_os = "linux")]
mod allocator;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::QuickStart = allocator::QuickStart;

#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: this installs no handler. A closed pipe is then an error of the write, as usual in Rust.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    run()
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() {
    run()
}

fn run() -> ! {
    #[cfg(target_os = "linux")]
    let prepare = allocator::suit;
    #[cfg(not(target_os = "linux"))]
    let prepare = drop;
    std::process::exit(warplens_cli::main(prepare))
}

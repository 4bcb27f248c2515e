//! `cargo xtask COMMAND`: picks a row of the table below and runs it.

use std::process::ExitCode;

use anyhow::Result;

/// A command's usage, what it does, and its code, which gets the remaining arguments.
type Command = (&'static str, &'static str, fn(&[String]) -> Result<()>);

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    ("oracle [NAME...] [--full]", "hold warplens against the reference compilers", xtask::oracle::run),
    ("bench [NAME...] [--full]", "measure speed, memory and code quality", xtask::bench::run),
    ("corpus [NAME...]", "check real projects, and rank the causes of undetermined verdicts", xtask::corpus::run),
    ("record [KERNEL...]", "record what NVRTC's PTX computes for the test kernels", xtask::oracle::kernels::record),
    ("host-api [--check]", "measure the runtime and driver API of each release again", xtask::host_api::generate),
    ("amd-assembly", "measure the mnemonics of AMD assembly again", xtask::oracle::hip::assembly::generate),
    ("cccl-names", "measure the names and headers of each release's CCCL again", xtask::cccl_names::generate),
    ("toolkit-names", "measure crates/headers/toolkit-names.txt again", xtask::oracle::api::names::record),
    ("delivery [NAME...] [--full]", "try the installs, editors and pages as a user would", xtask::delivery::run),
    ("package", "stage the tables and package the crates for publishing", xtask::delivery::crates::run),
    ("math", "derive the math library's coefficients, and its tests' results", xtask::oracle::math::generate),
    ("random FIRST END", "compare compilers on the random kernels with these seeds", xtask::oracle::random::run_range),
    ("reduce SEED", "shrink a random kernel on which compilers disagree", xtask::oracle::random::reduce),
    ("gpu", "pack both compilers' PTX with a runner, and compare them if there is a GPU", xtask::gpu::run),
    ("expand [PATTERN]", "print the rows that the builtin families stand for", xtask::expand::run),
    ("fuzz [NAME...] [--seconds N]", "fuzz the preprocessor, the readers of C++, PTX, tables, options and baselines, and the compiler", xtask::fuzz::run),
    ("install", "install the reference compilers that are missing", xtask::tools::install_all),
];

fn main() -> ExitCode {
    // SAFETY: there is no other thread yet. Oracles and benchmarks are about the analysis itself.
    unsafe { std::env::set_var("WARPLENS_NO_CACHE", "1") };
    let args: Vec<String> = std::env::args().skip(1).collect();
    let name = args.first().map(String::as_str);
    let Some((_, _, run)) = COMMANDS.iter().find(|row| row.0.split(' ').next() == name) else {
        eprintln!("usage: cargo xtask COMMAND\n");
        for (usage, about, _) in COMMANDS {
            eprintln!("  {usage:32} {about}");
        }
        return ExitCode::from(2);
    };
    match run(&args[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

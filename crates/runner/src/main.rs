//! `run [FOLDER]`: compares the cases of a folder, by default the one that holds this program.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use warplens_runner::{Case, Gpu, compare};

fn run() -> Result<bool> {
    let folder = match std::env::args_os().nth(1) {
        Some(folder) => PathBuf::from(folder),
        None => std::env::current_exe()?.with_file_name(""),
    };
    let cases = Case::read_all(&folder)?;
    let mut gpu = Gpu::open().context("there is no GPU to run on")?;
    println!("{}\n", gpu.name()?);
    Ok(compare(&cases, &mut gpu, &mut std::io::stdout())?)
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

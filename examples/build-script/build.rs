//! Compiles `src/saxpy.cu` to PTX.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = "src/saxpy.cu";
    // The driver compiles PTX again for any later GPU, so the oldest one that you support will do.
    let options = warplens::Options::new().arch("sm_60");
    let ptx = warplens::compile(path, &fs::read_to_string(path)?, &options)?;
    for file in &ptx.files {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for warning in &ptx.warnings {
        println!("cargo::warning={warning}");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("saxpy.ptx"), ptx.text)?;
    Ok(())
}

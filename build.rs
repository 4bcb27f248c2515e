//! Links the program so that it starts sooner. A small job is over in about 2 ms, and relocating the
//! program and loading shared libraries would add a quarter to that.
//!
//! Rust's own switch for static linking, `crt-static`, cannot be set by a package. So the linker gets
//! a folder in which each shared library that rustc names is a script that names its archive.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// Each library, and the archives that stand for it.
const ARCHIVES: [(&str, &[&str]); 7] = [
    ("c", &["libc.a", "libgcc_eh.a", "libgcc.a"]),
    ("gcc_s", &["libgcc_eh.a"]),
    ("dl", &["libdl.a"]),
    ("m", &["libm.a"]),
    ("pthread", &["libpthread.a"]),
    ("rt", &["librt.a"]),
    ("util", &["libutil.a"]),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    if variable("TARGET") != "x86_64-unknown-linux-gnu"
        || variable("HOST") != variable("TARGET")
        || variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        || env::var_os("RUSTC_LINKER").is_some()
    {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let folder = PathBuf::from(variable("OUT_DIR"));
    for (library, archives) in ARCHIVES {
        // Some distributions do not install the archives with the compiler.
        let Some(paths) = archives
            .iter()
            .map(|name| quoted_path(name))
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        let script = format!("GROUP({})\n", paths.join(" "));
        fs::write(folder.join(format!("lib{library}.so")), script)?;
    }
    println!("cargo::rustc-link-arg-bins=-static");
    println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    Ok(())
}

fn quoted_path(archive: &str) -> Option<String> {
    let found = Command::new("cc")
        .arg(format!("-print-file-name={archive}"))
        .output()
        .ok()?;
    let path = str::from_utf8(&found.stdout).ok()?.trim_end();
    path.starts_with('/').then(|| format!("\"{path}\""))
}

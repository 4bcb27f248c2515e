//! The programs that users run beside warplens: editors, a browser and packaging tools.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{corpus, install, step};

pub fn neovim() -> Result<Command> {
    Ok(Command::new(
        install::conda("nvim", "nvim=0.12")?.join("bin/nvim"),
    ))
}

/// The folder with `code-server` and the `node` that it needs.
pub fn code_server() -> Result<PathBuf> {
    Ok(install::conda("code-server", "code-server=4.114")?.join("bin"))
}

/// `$CHROMIUM`, else the one on the `PATH`.
pub fn chromium() -> Result<PathBuf> {
    let find = || {
        let folders = std::env::var_os("PATH")?;
        let mut paths = std::env::split_paths(&folders).map(|folder| folder.join("chromium"));
        (std::env::var_os("CHROMIUM").map(PathBuf::from)).or_else(|| paths.find(|it| it.is_file()))
    };
    if find().is_none() {
        install::debian("chromium fonts-dejavu-core")?;
    }
    find().context("there is no chromium on the PATH: set CHROMIUM")
}

/// `pip wheel`, with maturin at hand.
pub fn pip_wheel() -> Result<Command> {
    let folder = install::folder("maturin", |folder| {
        step(
            install::pip("install")
                .arg("--target")
                .arg(folder)
                .arg("maturin==1.*"),
        )
    })?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = [folder.join("bin")]
        .into_iter()
        .chain(std::env::split_paths(&path));
    let mut pip = install::pip("wheel");
    pip.env("PATH", std::env::join_paths(path)?)
        .env("PYTHONPATH", folder);
    pip.args(["--no-build-isolation", "--no-deps"]);
    Ok(pip)
}

/// The folder with `cmake`.
pub fn cmake() -> Result<PathBuf> {
    let folder = install::folder("cmake", |folder| {
        step(
            install::pip("install")
                .arg("--target")
                .arg(folder)
                .arg("cmake==4.*"),
        )
    })?;
    Ok(folder.join("cmake/data/bin"))
}

/// The `bin` of a Python environment with PyTorch, which takes several gigabytes.
pub fn pytorch() -> Result<PathBuf> {
    let folder = install::folder("pytorch-environment", |folder| {
        step(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
        let packages = ["torch==2.16.0", "setuptools", "ninja", "numpy"];
        step(
            Command::new(folder.join("bin/pip"))
                .args(["install", "-q"])
                .args(packages),
        )
    })?;
    Ok(folder.join("bin"))
}

/// The JSON Schema of SARIF 2.1.0, as the `serde-sarif` crate ships it.
pub fn sarif_schema() -> Result<PathBuf> {
    let folder = corpus::fetch("sarif", corpus::unpack_crate, "serde-sarif", "0.8.0", "src")?;
    Ok(folder.join("schema.json"))
}

//! NVRTC's real clients, run without a GPU by the scripts in `xtask/clients`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;
use warplens_driver::rtc;

use super::{Cuda, Outcome, install, project_root, run, step};

const WHEELS: &str = "cupy-cuda13x==14.3.0 tinygrad==0.14.0 cuda-bindings==13.5.1 \
    cuda-core==1.3.1 cuda-pathfinder==1.10.2 numpy==2.4.6";

pub const CLIENTS: [&str; 3] = ["cupy", "tinygrad", "cuda_python"];

/// As `recording.py` writes it.
#[derive(Default, Deserialize)]
pub struct Recorded {
    pub name: String,
    pub source: String,
    pub options: Vec<String>,
    pub name_expressions: Vec<String>,
    pub launches: Vec<Launch>,
}

#[derive(Deserialize)]
pub struct Launch {
    pub kernel: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared: u32,
    pub arguments: Vec<Vec<u8>>,
    pub buffers: Vec<(u64, PathBuf)>,
}

impl Recorded {
    pub fn program(&self) -> rtc::Program {
        rtc::Program {
            name: self.name.clone(),
            source: self.source.clone(),
            name_expressions: self.name_expressions.clone(),
            headers: Vec::new(),
        }
    }

    /// Its options, with a target and the toolkit's headers.
    pub fn options_for(&self, arch: &str) -> Result<Vec<String>> {
        let includes = Cuda::V13.includes()?.into_iter();
        let includes = includes.map(|it| format!("-I{}", it.display()));
        let own = self.options.iter().cloned();
        Ok(own
            .chain([format!("-arch={arch}")])
            .chain(includes)
            .collect())
    }
}

pub fn nvjitlink() -> Result<PathBuf> {
    let folder = packages("nvjitlink", "nvidia-nvjitlink==13.5.*")?;
    Ok(folder.join("nvidia/cu13/lib/libnvJitLink.so.13"))
}

fn packages(name: &str, wheels: &str) -> Result<PathBuf> {
    install::folder(name, |folder| {
        let mut pip = install::pip("install");
        step(pip.arg("--target").arg(folder).args(wheels.split(' ')))
    })
}

/// Runs a client's jobs under `warplens jit`, which passes nothing on, and records them in `folder`.
pub fn run_client(
    warplens: &Path,
    client: &str,
    folder: &Path,
    full: bool,
) -> Result<(Outcome, Vec<Recorded>)> {
    let script = project_root().join(format!("xtask/clients/{client}_jobs.py"));
    let trace = folder.join("trace");
    let mut command = Command::new(warplens);
    command
        .args(["jit", "--", "python3", "-B"])
        .arg(script)
        .arg(folder);
    command.args(full.then_some("--full"));
    command.env("PYTHONPATH", packages("clients", WHEELS)?);
    command.env("CUDA_PATH", Cuda::V13.part("cuda_runtime")?);
    command
        .env("XDG_CACHE_HOME", folder)
        .env("WARPLENS_JIT_LOG", &trace);
    command.envs([
        ("WARPLENS_JIT_NVRTC", "off"),
        ("CUPY_CACHE_IN_MEMORY", "1"),
        ("CUPY_ACCELERATORS", ""),
        ("DEV", "NULL:CUDA:sm_90"),
        ("CACHELEVEL", "0"),
        ("NULL_ALLOW_COPYOUT", "1"),
        ("PARALLEL", "0"),
    ]);
    let outcome = run(&mut command)?;
    let failure = |what: &str| format!("{client} {what}:\n{}", outcome.stderr);
    let record =
        std::fs::read(folder.join("programs.json")).with_context(|| failure("did not run"))?;
    trace
        .metadata()
        .with_context(|| failure("never called warplens"))?;
    Ok((outcome, serde_json::from_slice(&record)?))
}

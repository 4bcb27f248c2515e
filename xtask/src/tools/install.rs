//! Where the reference tools come from, and where they go.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow};

use super::Cuda;
use super::process::step;

const DEBIAN_PACKAGES: &str = "clang-22 llvm-22 libclang-22-dev";
/// NVIDIA's wheel for 12.9 lacks the nvcc driver, so that comes from conda-forge.
const CONDA_PACKAGES: &str =
    "cuda-nvcc-tools=12.9 cuda-nvcc-impl=12.9 cuda-cudart-dev=12.9 cuda-cccl=12.9";

fn wheel_names(cuda: Cuda) -> &'static str {
    match cuda {
        Cuda::V11 => "nvidia-cuda-nvcc-cu11==11.8.89",
        Cuda::V12 => {
            "nvidia-cuda-nvcc-cu12==12.9.86 nvidia-cuda-nvrtc-cu12==12.9.86 \
             nvidia-cuda-runtime-cu12==12.9.79 nvidia-cuda-cccl-cu12==12.9.27"
        }
        Cuda::V13 => {
            "nvidia-cuda-nvcc==13.5.* nvidia-cuda-nvrtc==13.5.* nvidia-cuda-runtime==13.5.* \
             nvidia-cuda-crt==13.5.* nvidia-nvvm==13.5.* nvidia-cuda-cccl nvidia-curand"
        }
    }
}

fn root() -> Result<PathBuf> {
    if let Some(root) = std::env::var_os("WARPLENS_TOOLS") {
        return Ok(std::path::absolute(root)?);
    }
    let home = std::env::home_dir().context("no home folder: set WARPLENS_TOOLS")?;
    Ok(home.join(".cache/warplens-tools"))
}

/// The folder `name` under the tools' root. If it is missing, `fill` makes it.
pub(super) fn folder(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    static INSTALLING: Mutex<()> = Mutex::new(());
    let _guard = INSTALLING.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = root()?.join(name);
    // Conda writes absolute paths, so a folder is filled in place and marked until it is whole.
    let unfinished = folder.with_extension("unfinished");
    if unfinished.exists() && folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    if !folder.is_dir() {
        eprintln!("installing {}", folder.display());
        std::fs::create_dir_all(folder.parent().context("the tools' root has no name")?)?;
        std::fs::write(&unfinished, "")?;
        fill(&folder).with_context(|| format!("cannot install {name}"))?;
        std::fs::remove_file(&unfinished)?;
    }
    Ok(folder)
}

pub(super) fn pip(action: &str) -> Command {
    let mut command = Command::new("python3");
    command.args(["-m", "pip", action, "-q"]);
    command
}

pub(super) fn wheels(cuda: Cuda) -> Result<PathBuf> {
    folder(&format!("cu{}", cuda.major()), |folder| {
        let wheels = wheel_names(cuda).split(' ');
        step(pip("install").arg("--target").arg(folder).args(wheels))
    })
}

pub(super) fn nvcc_12() -> Result<PathBuf> {
    conda("nvcc12", CONDA_PACKAGES)
}

/// An environment of conda-forge's `packages`.
pub(super) fn conda(name: &str, packages: &str) -> Result<PathBuf> {
    folder(name, |folder| {
        step(
            Command::new("micromamba")
                .args(["create", "-q", "-y", "-c", "conda-forge", "-p"])
                .arg(folder)
                .args(packages.split(' ')),
        )
    })
}

pub(super) fn llvm() -> Result<()> {
    static INSTALLED: OnceLock<Result<()>> = OnceLock::new();
    llvm_release(22, DEBIAN_PACKAGES, &INSTALLED)
}

pub(super) fn older_llvm() -> Result<()> {
    static INSTALLED: OnceLock<Result<()>> = OnceLock::new();
    llvm_release(19, "clang-19 llvm-19", &INSTALLED)
}

fn llvm_release(major: u8, packages: &str, installed: &OnceLock<Result<()>>) -> Result<()> {
    let installed = installed.get_or_init(|| {
        let runs = |name| {
            Command::new(format!("{name}-{major}"))
                .arg("--version")
                .output()
                .is_ok()
        };
        if runs("clang") && runs("llc") {
            return Ok(());
        }
        debian(packages)
    });
    installed.as_ref().copied().map_err(|error| {
        anyhow!("cannot install LLVM {major} ({error:#}): put clang-{major}, llc-{major} and their kin on the PATH")
    })
}

pub(super) fn debian(packages: &str) -> Result<()> {
    step(Command::new("apt-get").args(["update", "-qq"]))?;
    step(
        Command::new("apt-get")
            .args(["install", "-y", "-qq", "--no-install-recommends"])
            .args(packages.split(' ')),
    )
}

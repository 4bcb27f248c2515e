//! NVIDIA's toolkits: ptxas and nvcc.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};
use warplens_target::{Config, Target, Toolkit, Versions};

use super::releases::toolkit_ptxas;
use super::{Outcome, install, run};

/// A target with a toolkit, unless that toolkit cannot build for it.
pub fn config_with(target: Target, toolkit: Toolkit) -> Option<Config> {
    let versions = Versions {
        cuda: Some(toolkit),
        ..Versions::default()
    };
    Config::new(target, versions).ok()
}

/// A measured toolkit: CUDA 11.8, 12.9 or 13.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cuda {
    V11,
    V12,
    V13,
}

impl Cuda {
    pub const ALL: [Cuda; 3] = [Cuda::V11, Cuda::V12, Cuda::V13];

    /// The newest toolkit that still builds for a target such as `sm_90a`.
    pub fn newest_for(arch: &str) -> Cuda {
        match arch.trim_matches(|c: char| !c.is_ascii_digit()).parse() {
            Ok(..50u32) => Cuda::V11,
            Ok(50..75 | 101) => Cuda::V12,
            _ => Cuda::V13,
        }
    }

    pub fn major(self) -> u32 {
        11 + self as u32
    }

    /// The version, as `--cuda` takes it.
    pub fn version(self) -> &'static str {
        ["11.8", "12.9", "13.5"][self as usize]
    }

    pub fn toolkit(self) -> Toolkit {
        self.version()
            .parse()
            .expect("a measured toolkit has a row")
    }

    /// The folder of one part of the toolkit. From CUDA 13 on, all parts share one.
    pub fn part(self, name: &str) -> Result<PathBuf> {
        let name = if self == Cuda::V13 { "cu13" } else { name };
        Ok(install::wheels(self)?.join("nvidia").join(name))
    }

    pub fn nvrtc_path(self) -> Result<PathBuf> {
        Ok(self
            .part("cuda_nvrtc")?
            .join(format!("lib/libnvrtc.so.{}", self.major())))
    }

    /// The folders that hold the toolkit's own headers.
    pub fn includes(self) -> Result<Vec<PathBuf>> {
        let include = |part| Ok(self.part(part)?.join("include"));
        match self {
            Cuda::V11 => bail!("the headers of CUDA 11.8 are not installed"),
            Cuda::V12 => ["cuda_runtime", "cuda_nvcc", "cuda_cccl"]
                .into_iter()
                .map(include)
                .collect(),
            Cuda::V13 => Ok(vec![include("cu13")?, include("cu13")?.join("cccl")]),
        }
    }
}

pub fn ptxas(cuda: Cuda) -> Result<Command> {
    Ok(Command::new(cuda.part("cuda_nvcc")?.join("bin/ptxas")))
}

pub fn nvcc(cuda: Cuda) -> Result<Command> {
    let folder = match cuda {
        Cuda::V11 => bail!("nvcc 11.8 is not installed"),
        Cuda::V12 => install::nvcc_12()?,
        Cuda::V13 => cuda.part("cuda_nvcc")?,
    };
    Ok(Command::new(folder.join("bin/nvcc")))
}

/// Runs ptxas on `ptx`, which its messages call `input.ptx`. The cubin is empty if it fails.
pub fn assemble(cuda: Cuda, ptx: &str, arch: &str, options: &[&str]) -> Result<(Outcome, Vec<u8>)> {
    assemble_with(ptxas(cuda)?, ptx, arch, options)
}

/// Likewise, with the ptxas of any release.
pub fn assemble_for(config: &Config, ptx: &str, options: &[&str]) -> Result<(Outcome, Vec<u8>)> {
    let ptxas = Command::new(toolkit_ptxas(config.toolkit)?);
    assemble_with(ptxas, ptx, config.target.name(), options)
}

fn assemble_with(
    mut ptxas: Command,
    ptx: &str,
    arch: &str,
    options: &[&str],
) -> Result<(Outcome, Vec<u8>)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("input.ptx"), ptx)?;
    let outcome = run(ptxas
        .current_dir(&folder)
        .arg(format!("-arch={arch}"))
        .args(options)
        .args(["input.ptx", "-o", "output.cubin"]))?;
    let cubin = std::fs::read(folder.path().join("output.cubin")).unwrap_or_default();
    Ok((outcome, cubin))
}

/// The machine code of a cubin, as cuobjdump lists it.
pub fn disassemble(cubin: &[u8]) -> Result<String> {
    let programs =
        install::conda("disassembler", "cuda-cuobjdump=12.9 cuda-nvdisasm=12.9")?.join("bin");
    let file = tempfile::NamedTempFile::with_suffix(".cubin")?;
    std::fs::write(&file, cubin)?;
    let mut command = Command::new(programs.join("cuobjdump"));
    run(command.env("PATH", &programs).arg("-sass").arg(file.path()))?.into_stdout()
}

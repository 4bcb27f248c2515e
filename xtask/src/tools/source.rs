//! A file of a pinned project, as nvcc and as warplens compile it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::corpus::Project;
use super::{Cuda, install, nvcc, ptxas, run, warplens};

pub struct Source {
    pub project: Project,
    /// From the project's folder.
    pub path: String,
    pub arch: &'static str,
}

impl Source {
    pub fn name(&self) -> String {
        let stem = Path::new(&self.path).file_stem().unwrap_or_default();
        format!("{}-{}", self.project.name(), stem.display())
    }

    /// Adds the file and the project's options to a compiler's command line.
    fn given_to(&self, mut command: Command) -> Result<Command> {
        command
            .args(self.project.flags()?)
            .args(self.project.nvcc_options());
        command.arg(format!("-arch={}", self.arch));
        command.arg(self.project.path()?.join(&self.path));
        Ok(command)
    }

    /// nvcc's PTX. Both are pinned, so it is kept with the tools.
    fn reference_path(&self) -> Result<PathBuf> {
        let mut command = self.given_to(nvcc(Cuda::V13)?)?;
        let folder = install::folder(&format!("corpus/{}-ptx", self.name()), |folder| {
            fs::create_dir_all(folder)?;
            command.args(["-ptx", "-o"]).arg(folder.join("nvcc.ptx"));
            run(&mut command)?.into_stdout().map(drop)
        })?;
        Ok(folder.join("nvcc.ptx"))
    }

    pub fn reference(&self) -> Result<String> {
        Ok(fs::read_to_string(self.reference_path()?)?)
    }

    /// What `ptxas -v` says of nvcc's PTX, and the cubin. They are kept too.
    pub fn assembled_reference(&self) -> Result<(String, Vec<u8>)> {
        let (ptx, mut ptxas) = (self.reference_path()?, ptxas(Cuda::V13)?);
        let folder = install::folder(&format!("corpus/{}-cubin", self.name()), |folder| {
            fs::create_dir_all(folder)?;
            ptxas
                .args(["-v", "-arch", self.arch, "-o"])
                .arg(folder.join("nvcc.cubin"));
            let outcome = run(ptxas.arg(ptx))?;
            ensure!(outcome.success, "{}", outcome.stderr);
            Ok(fs::write(folder.join("ptxas.txt"), outcome.stderr)?)
        })?;
        Ok((
            fs::read_to_string(folder.join("ptxas.txt"))?,
            fs::read(folder.join("nvcc.cubin"))?,
        ))
    }

    pub fn ours(&self) -> Result<String> {
        let mut command = warplens()?;
        command.arg("compile");
        run(&mut self.given_to(command)?)?.into_stdout()
    }
}

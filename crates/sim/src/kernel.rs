//! A folder of test kernels, each with a record of what NVRTC's PTX computes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{Result, fail};
use crate::{Launch, Module, Results};

pub struct TestKernel {
    pub name: String,
    pub path: PathBuf,
    pub source: String,
    /// The file of expected results.
    pub record: PathBuf,
}

impl TestKernel {
    /// The `.cu` files of a folder, in order of their names.
    pub fn all(folder: &Path) -> io::Result<Vec<TestKernel>> {
        let mut kernels = Vec::new();
        for entry in fs::read_dir(folder)? {
            let file = entry?.file_name();
            if let Some(name) = file.to_string_lossy().strip_suffix(".cu") {
                kernels.push(TestKernel {
                    name: name.to_owned(),
                    source: fs::read_to_string(folder.join(&file))?,
                    path: folder.join(&file),
                    record: folder.join("expected").join(format!("{name}.txt")),
                });
            }
        }
        kernels.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(kernels)
    }

    /// Launches the kernel `k` of `ptx` as this file's launch line says.
    pub fn run(&self, ptx: &str) -> Result<Results> {
        Launch::of_source(&self.source)?.run(&Module::parse(ptx)?, "k")
    }

    /// Fails unless `ptx` gives the recorded results.
    pub fn check(&self, ptx: &str) -> Result<()> {
        let Ok(record) = fs::read_to_string(&self.record) else {
            fail!(
                Invalid,
                "no expected results: run `cargo xtask record {}`",
                self.name
            );
        };
        match self.run(ptx)?.difference_from_record(&record) {
            Some(difference) => fail!(WrongResult, "{difference}"),
            None => Ok(()),
        }
    }
}

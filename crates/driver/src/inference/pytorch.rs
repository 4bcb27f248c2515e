//! The PyTorch of the active Python environment, and what its extensions are built with.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Installation, MacroOption};
use warplens_target::{Config, Toolkit, Versions};

use crate::libraries::Machine;
use crate::paths::read_text;
use crate::project::Build;

const HEADER_FOLDERS: &[&str] = &["torch/", "ATen/", "c10/"];

/// What `torch.utils.cpp_extension` always defines. Many projects undo its other macros.
const MACROS: &[&str] = &["TORCH_API_INCLUDE_EXTENSION_H", "TORCH_EXTENSION_NAME=_C"];

pub struct PyTorch {
    pub version: Option<String>,
    /// The toolkit that it was built with. Extensions need one of the same major version.
    pub toolkit: Option<Toolkit>,
    /// The year of the C++ standard that its headers ask for.
    pub standard: u16,
    /// Its own, and Python's.
    folders: Vec<PathBuf>,
}

impl PyTorch {
    /// As reports name it.
    pub const NAME: &str = "PyTorch";

    /// Found by looking at folders. Python is not run.
    pub fn installed() -> Option<Self> {
        let mut candidates = Machine::current().site_packages().into_iter();
        let site = candidates.find(|site| site.join("torch/include/ATen").is_dir())?;
        let include = site.join("torch/include");
        let facts = read_text(&site.join("torch/version.py")).unwrap_or_default();
        let entry = read_text(&include.join("ATen/ATen.h")).unwrap_or_default();
        let folders = [include.join("torch/csrc/api/include"), include]
            .into_iter()
            .rev();
        Some(Self {
            version: assigned(&facts, "__version__").map(str::to_owned),
            toolkit: assigned(&facts, "cuda").and_then(|it| it.parse().ok()),
            standard: standard_tested_in(&entry),
            folders: folders.chain(python_headers(&site)).collect(),
        })
    }

    pub(super) fn has_header(name: &str) -> bool {
        HEADER_FOLDERS.iter().any(|folder| name.starts_with(folder))
    }

    /// What the user chose stays.
    pub(super) fn add_to(self, build: &mut Build) -> Installation {
        let flags = &mut build.flags;
        flags.system_dirs.extend_from_slice(&self.folders);
        flags
            .macros
            .splice(0..0, MACROS.iter().map(|it| MacroOption::define(it)));
        flags.standard.get_or_insert(self.standard);
        if let Some(own) = self
            .toolkit
            .filter(|_| flags.versions == Versions::default())
        {
            let versions = Versions {
                cuda: Some(own),
                ..Versions::default()
            };
            let fitting = |&config: &Config| match config.toolkit.version().0 > own.version().0 {
                true => Config::new(config.target, versions).unwrap_or(config),
                false => config,
            };
            build.selection = build.selection.configs().iter().map(fitting).collect();
        }
        Installation {
            name: Self::NAME,
            version: self.version,
            replaces: None,
            folders: self.folders,
            targets: build.selection.targets(),
            macros: Vec::new(),
        }
    }
}

/// The string in a line such as `cuda: Optional[str] = '12.8'`.
fn assigned<'t>(python: &'t str, name: &str) -> Option<&'t str> {
    python.lines().find_map(|line| {
        let (target, value) = line.split_once('=')?;
        (target.split(':').next()?.trim() == name).then(|| value.split(['\'', '"']).nth(1))?
    })
}

/// The header stops with `#error` after a test such as `__cplusplus < 202002L`.
fn standard_tested_in(header: &str) -> u16 {
    let tests = header.split("__cplusplus < ").skip(1);
    let years = tests.filter_map(|test| test.get(..4)?.parse().ok());
    years.fold(2017, u16::max)
}

/// The folder of `Python.h`. A virtual environment shares that of the Python which made it.
fn python_headers(site_packages: &Path) -> Option<PathBuf> {
    let version = site_packages.parent()?.file_name()?;
    let mut prefixes = Vec::new();
    // `lib/python3.12/site-packages`, or on Windows `Lib/site-packages`.
    for prefix in site_packages.ancestors().skip(2).take(2) {
        let settings = read_text(&prefix.join("pyvenv.cfg")).unwrap_or_default();
        let homes = settings
            .lines()
            .filter_map(|line| line.strip_prefix("home = "));
        prefixes.extend(
            homes
                .flat_map(|it| Path::new(it).ancestors().take(2))
                .map(Path::to_owned),
        );
        prefixes.push(prefix.to_owned());
    }
    let includes = prefixes
        .into_iter()
        .chain(["/usr".into()])
        .map(|it| it.join("include"));
    let mut folders = includes.flat_map(|include| [include.join(version), include]);
    folders.find(|it| it.join("Python.h").is_file())
}

//! From the paths that a user names to the files that are checked.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use warplens_preprocess::Language;

use super::compile_commands::CompileCommands;
use super::{Project, Unit, read_text};
use crate::options::flags::{is_cxx_source, language_by_extension};
use crate::options::{Problem, ProblemKind};
use crate::{Error, paths};

/// Beside CUDA sources, a C file is host code unless it has one of these words.
const DEVICE_C_WORDS: &[&str] = &[
    "nvptx",
    "amdgcn",
    "amdgpu_kernel",
    "device_kernel",
    "__nvvm_",
    "llvm.nvvm.",
    "gpuintrin.h",
];

#[derive(Clone, Default)]
pub struct Inputs {
    pub units: Vec<Unit>,
    /// Headers found in folders. Each is a unit of its own only if no other unit includes it.
    pub headers: Vec<Unit>,
    /// The files in folders that are written for another vendor than the targets are of.
    pub skipped: usize,
}

impl Project {
    /// With a compile database and no paths, these are all of its GPU units.
    pub fn discover(&self, paths: &[PathBuf]) -> Result<Inputs, Error> {
        let mut found = Vec::new();
        if let Some(database) = self.database.as_ref().filter(|_| paths.is_empty()) {
            found.extend(
                self.compiled_files(database, None)?
                    .map(|file| (file, false)),
            );
        }
        for path in paths {
            let metadata = path.metadata().map_err(|cause| Error::read(path, cause))?;
            if !metadata.is_dir() {
                if !(self.options.force_exclude && self.excludes(path)?) {
                    found.push((path.clone(), false));
                }
            } else if let Some(database) = &self.database {
                let files = self.compiled_files(database, Some(path))?;
                found.extend(files.map(|file| (file, false)));
            } else {
                self.scopes.borrow_mut().named.push(paths::identity(path));
                let files = self.sources_in(path)?.into_iter();
                found.extend(files.map(|file| (file.clone(), is_gpu_header(&file))));
            }
        }
        let mut inputs = Inputs::default();
        let mut seen = FxHashSet::default();
        let mut warned = FxHashSet::default();
        for (path, is_header) in found {
            if seen.insert(paths::identity(&path)) {
                let list = match is_header {
                    true => &mut inputs.headers,
                    false => &mut inputs.units,
                };
                let mut unit = self.unit(&path)?;
                // A listed file may be one that the build has yet to generate.
                let is_listed = self.database.is_some() && !paths.contains(&path);
                let unreadable = is_listed.then(|| read_text(&path).err()).flatten();
                for build in &mut unit.builds {
                    let problems = &mut build.flags.problems;
                    // An option that a whole project uses is named once.
                    problems
                        .retain(|it| it.kind != ProblemKind::Unknown || warned.insert(it.clone()));
                    problems.extend(
                        unreadable
                            .iter()
                            .map(|it| Problem::new(ProblemKind::Unjudged, it)),
                    );
                }
                list.push(unit);
            }
        }
        self.keep_vendors_apart(inputs, paths)
    }

    /// Unless that leaves nothing: `check src --arch sm_80` on HIP sources means just that.
    fn keep_vendors_apart(&self, all: Inputs, named: &[PathBuf]) -> Result<Inputs, Error> {
        let is_hip = |unit: &Unit| language_by_extension(&unit.path) == Some(Language::Hip);
        let beside_hip = all.units.iter().any(is_hip);
        let mut kept = Inputs::default();
        for (units, list) in [
            (&all.units, &mut kept.units),
            (&all.headers, &mut kept.headers),
        ] {
            for unit in units {
                match self.own_targets(unit, beside_hip)? {
                    own if named.contains(&unit.path)
                        && (own.is_empty() || self.options.flags.arch.is_some()) =>
                    {
                        list.push(unit.clone())
                    }
                    own if own.is_empty() => kept.skipped += 1,
                    own => list.push(unit.clone().restricted_to(own)),
                }
            }
        }
        let is_left_empty = kept.units.is_empty() && kept.headers.is_empty();
        Ok(if is_left_empty { all } else { kept })
    }

    fn compiled_files(
        &self,
        database: &CompileCommands,
        folder: Option<&Path>,
    ) -> Result<impl Iterator<Item = PathBuf> + use<>, Error> {
        let inside = folder.map(paths::identity).unwrap_or_default();
        let mut files = Vec::new();
        for (identity, file) in &database.files {
            if identity.starts_with(&inside) && !self.excludes(identity)? {
                files.push(file.path.clone());
            }
        }
        if files.is_empty() {
            let place = folder.map(|folder| format!(" in {}", folder.display()));
            let problem = format!("no command builds GPU code{}", place.unwrap_or_default());
            return Err(Error::invalid(&database.path, problem));
        }
        Ok(files.into_iter())
    }

    /// Whether a database that was found builds this C++ file for a GPU.
    fn is_built_as_gpu_source(&self, path: &Path) -> Result<bool, Error> {
        if !is_cxx_source(path) {
            return Ok(false);
        }
        let identity = paths::identity(path);
        let database = self.database_for(&identity)?;
        Ok(database.is_some_and(|database| database.files.contains_key(&identity)))
    }

    fn sources_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let is_c = |path: &Path| language_by_extension(path) == Some(Language::C);
        let mut files = Vec::new();
        for entry in walk(folder) {
            let entry = entry.map_err(|error| Error::read(folder, io::Error::other(error)))?;
            let path = entry.path();
            let is_source = is_gpu_source(path) || is_gpu_header(path) || is_c(path);
            if (is_source || self.is_built_as_gpu_source(path)?)
                && path.is_file()
                && !self.excludes(path)?
            {
                files.push(entry.into_path());
            }
        }
        if !files.iter().all(|path| is_c(path)) {
            let is_for_device = |path| read_text(path).is_ok_and(|text| is_device_c(&text));
            let kept = files
                .iter()
                .filter(|path| !is_c(path) || is_for_device(path));
            files = kept.cloned().collect();
        }
        if files.is_empty() {
            let problem = "no .cu, .cuh, .hip or .c file here, or all are ignored or excluded";
            return Err(Error::invalid(folder, problem));
        }
        Ok(files)
    }
}

/// A project's own files, in one order.
pub(crate) fn walk(folder: &Path) -> ignore::Walk {
    // A `.gitignore` above the repository hides nothing.
    let identity = paths::identity(folder);
    let is_in_repository = identity.ancestors().any(|it| it.join(".git").exists());
    let is_environment = |entry: &ignore::DirEntry| {
        let holds = |mark: &&str| entry.path().join(mark).exists();
        entry.file_type().is_some_and(|it| it.is_dir())
            && ["pyvenv.cfg", "conda-meta"].iter().any(holds)
    };
    ignore::WalkBuilder::new(folder)
        .require_git(is_in_repository)
        .filter_entry(move |entry| !is_environment(entry))
        .sort_by_file_name(Ord::cmp)
        .build()
}

/// Whether the extension is that of a CUDA or HIP unit.
pub fn is_gpu_source(path: &Path) -> bool {
    language_by_extension(path).is_some_and(|language| language != Language::C)
}

pub fn is_gpu_header(path: &Path) -> bool {
    (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("cuh"))
}

/// Whether C source is written for a GPU.
pub fn is_device_c(text: &str) -> bool {
    DEVICE_C_WORDS.iter().any(|word| text.contains(word))
}

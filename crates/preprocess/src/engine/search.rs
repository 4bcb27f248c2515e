//! Finds the file or the built-in header that an `#include` means.
//!
//! The order is the includer's folder and `-iquote` (for quoted names), `-I`, `-isystem`, the
//! installed libraries, and the built-in headers. The toolkit's core is always built in, and a
//! library that has a built-in subset comes only from its [`Installation`], so a folder of the
//! command that holds a copy of either is passed over for their names.

use std::cell::{LazyCell, OnceCell};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Engine;
use crate::found::{Found, FoundFile, Origin, Outcome, Outcomes, Search, Start};
use crate::header_name::HeaderName;
use crate::library::{is_covered, is_runtime_part};
use crate::source::probe;
use crate::{HeaderId, HostCompiler, Installation, Provenance, Replaceable, Subset, TargetSet};

/// Files by which a folder is known to hold what the built-in headers stand in for.
const LIBRARY_MARKS: [&str; 7] = [
    "cuda_runtime.h",
    "cuda/std/type_traits",
    "cub/cub.cuh",
    "thrust/version.h",
    "hip/hip_runtime.h",
    "stdio.h",
    "cstdio",
];

/// Looked for only when a unit first needs more than its own folders and the built-in subset.
pub(super) type Installed<'f> = LazyCell<Vec<Installation>, &'f dyn Fn() -> Vec<Installation>>;

/// Libraries repeat most includes, and units most of each other's.
#[derive(Default)]
pub(super) struct Searches {
    own: Outcomes,
    /// Those of earlier units with the same setting, and that setting.
    kept: Option<(Arc<Outcomes>, u64)>,
}

/// The header that is looked for, with what its name tells.
struct Wanted<'n> {
    name: &'n str,
    builtin: Option<HeaderId>,
    library: OnceCell<Option<Replaceable>>,
}

impl Wanted<'_> {
    fn library(&self) -> Option<Replaceable> {
        *self.library.get_or_init(|| Replaceable::of(self.name))
    }
}

impl Engine<'_> {
    pub(super) fn search(&mut self, name: HeaderName, is_next: bool) -> io::Result<Option<Found>> {
        let start = match self.frame.origin {
            Origin::Builtin if is_next => return Ok(None),
            Origin::Builtin => Start::Builtin,
            Origin::Folder(index) if is_next => Start::Folder(index as u32 + 1),
            _ if name.quoted && !is_next => Start::Beside(self.frame.id),
            _ => Start::Folder(0),
        };
        let search = Search {
            spelling: name.spelling,
            start,
            view: self.view,
            provenance: self.frame.provenance as u8,
        };
        let Searches { own, kept } = &self.searches;
        let is_here = |it: &&Outcome| {
            (it.includer.as_ref()).is_none_or(|it| it.as_os_str() == self.frame.path.as_os_str())
        };
        let known = kept.iter().map(|it| &*it.0).chain([own]);
        if let Some(known) = known.filter_map(|it| it.get(&search)).find(is_here) {
            known.probes.iter().for_each(probe::repeat);
            self.view = known.view;
            return Ok(known.found.clone());
        }
        let includer = matches!(start, Start::Beside(_)).then(|| Arc::clone(&self.frame.path));
        let (found, probes) = probe::grouping(|| match start {
            Start::Builtin => self.search_for_builtin(&name.text()),
            Start::Folder(first) => self.search_from(None, first as usize, &name.text()),
            Start::Beside(_) => {
                self.search_from(includer.as_deref().and_then(Path::parent), 0, &name.text())
            }
        });
        let found = found?;
        let outcome = Outcome {
            includer,
            view: self.view,
            found: found.clone(),
            probes,
        };
        self.searches.own.insert(search, outcome);
        Ok(found)
    }

    /// Starts on the searches that hold for the libraries that are now real. Until one is, a unit has
    /// few headers, and has not looked for what is installed.
    pub(super) fn take_up_searches(&mut self) {
        self.hand_on_searches();
        if !self.sources.expects_many_units() || self.real.iter().all(|it| it.is_empty()) {
            return;
        }
        let setting = self.search_setting();
        self.searches.kept = Some((self.sources.kept_searches(setting), setting));
    }

    /// A digest of all that a search depends on, but for the [`Search`] and the files.
    fn search_setting(&self) -> u64 {
        // Equal paths may be spelled differently.
        fn spellings(folders: &[PathBuf]) -> Vec<&std::ffi::OsStr> {
            folders.iter().map(|it| it.as_os_str()).collect()
        }
        let (options, hasher) = (self.options, &mut DefaultHasher::new());
        let folders = [
            &options.quote_dirs,
            &options.include_dirs,
            &options.system_dirs,
        ];
        (folders.map(|it| spellings(it)), &options.memory_folder).hash(hasher);
        (options.subset as u8, options.compiler() as u8).hash(hasher);
        (self.real, probe::are_wanted(), self.installed.len()).hash(hasher);
        for each in self.installed.iter() {
            (
                each.replaces,
                self.widen(each.targets),
                spellings(&each.folders),
            )
                .hash(hasher);
        }
        hasher.finish()
    }

    pub(super) fn hand_on_searches(&mut self) {
        let Searches { own, kept } = std::mem::take(&mut self.searches);
        if let Some((known, setting)) = kept {
            // Adding to them would otherwise copy them.
            drop(known);
            self.sources.keep_searches(setting, own);
        }
    }

    /// A built-in header gets real ones only of the libraries that are real already.
    fn search_for_builtin(&mut self, name: &str) -> io::Result<Option<Found>> {
        let wanted = self.wanted(name);
        match self.is_real(wanted.library()) {
            true => self.search_installed(0, &wanted),
            false => Ok(wanted.builtin.map(Found::Builtin)),
        }
    }

    fn wanted<'n>(&self, name: &'n str) -> Wanted<'n> {
        let find = |name| self.sources.builtins().find(name);
        let runtime = || is_runtime_part(name).then(|| find("cuda_runtime.h"))?;
        Wanted {
            name,
            builtin: find(name).or_else(runtime),
            library: OnceCell::new(),
        }
    }

    pub(super) fn search_from(
        &mut self,
        local: Option<&Path>,
        first_folder: usize,
        name: &str,
    ) -> io::Result<Option<Found>> {
        let (options, mut wanted) = (self.options, self.wanted(name));
        if let Some(folder) = &options.memory_folder
            && (wanted.builtin.is_none() || wanted.library().is_some())
            && let Some(file) = self.sources.find(format!("{folder}/{name}").as_ref())?
        {
            return Ok(Some(Found::File(FoundFile {
                file,
                origin: Origin::Local,
                provenance: self.frame.provenance,
                installed: None,
            })));
        }
        if options.compiler() == HostCompiler::None
            && wanted.library() == Some(Replaceable::Standard)
        {
            wanted.builtin = None;
        }
        let local = local.or(Path::new(name).is_absolute().then_some(Path::new("")));
        let quote_dirs = options.quote_dirs.iter().filter(|_| local.is_some());
        // A project that builds against these has not written them, although it names their folders with `-I`.
        let is_framework = FRAMEWORKS.iter().any(|prefix| name.starts_with(prefix));
        let user_provenance = if is_framework {
            Provenance::System
        } else {
            Provenance::User
        };
        let user = (options.include_dirs.iter()).map(|dir| (dir, user_provenance));
        let system = (options.system_dirs.iter()).map(|dir| (dir, Provenance::System));
        let numbered = user.chain(system).enumerate().skip(first_folder);
        let folders = (local.map(|dir| (dir, self.frame.provenance)).into_iter())
            .chain(quote_dirs.map(|dir| (dir.as_path(), Provenance::User)))
            .map(|(dir, provenance)| (dir, Origin::Local, provenance))
            .chain(numbered.map(|(index, (dir, it))| (dir.as_path(), Origin::Folder(index), it)));
        for (folder, origin, provenance) in folders {
            if let Some(path) = self.sources.file_in(folder, name)
                && !self.passes_over(folder, provenance, &wanted)
                && let Some(file) = self.sources.find(&path)?
            {
                return Ok(Some(Found::File(FoundFile {
                    file,
                    origin,
                    provenance,
                    installed: None,
                })));
            }
        }
        if let Some(header) = wanted.builtin {
            let is_core = wanted.library().is_none();
            let is_covered = match options.subset {
                Subset::ForBasicHeaders => is_covered(name),
                Subset::ForAllItHas => true,
                Subset::Never => false,
            };
            if is_core || is_covered && !self.is_real(wanted.library()) {
                return Ok(Some(Found::Builtin(header)));
            }
        }
        self.search_installed(first_folder, &wanted)
    }

    /// Whether a folder's file must yield to a built-in header or to an installation.
    fn passes_over(&mut self, folder: &Path, provenance: Provenance, wanted: &Wanted) -> bool {
        if provenance == Provenance::Library {
            return wanted.builtin.is_some() && !self.is_real(wanted.library());
        }
        let is_in = |it: &Installation| {
            it.replaces == Some(Replaceable::Standard) && it.folders.iter().any(|it| it == folder)
        };
        self.sources.holds_any(folder, &LIBRARY_MARKS)
            && (wanted.builtin.is_some()
                || wanted.library().is_some()
                || self.installed.iter().any(is_in))
    }

    fn search_installed(&mut self, first: usize, wanted: &Wanted) -> io::Result<Option<Found>> {
        let installed = self.installed;
        let folders = installed
            .iter()
            .enumerate()
            .flat_map(|(index, each)| each.folders.iter().map(move |folder| (index, each, folder)));
        let skipped = self.options.include_dirs.len() + self.options.system_dirs.len();
        let numbered = (skipped..).zip(folders).skip(first.saturating_sub(skipped));
        for (number, (index, installation, folder)) in numbered {
            // CUDA 13 has the folder above on the path too.
            let inside = wanted
                .name
                .strip_prefix("cccl/")
                .filter(|_| folder.ends_with("cccl"));
            let name = inside.unwrap_or(wanted.name);
            let Some(path) = self.sources.file_in(folder, name) else {
                continue;
            };
            // A folder may also hold a copy of another library, which need not fit.
            let is_shared = matches!(installation.replaces, None | Some(Replaceable::Standard));
            if wanted
                .library()
                .map_or(is_shared, |it| installation.replaces == Some(it))
                && self.narrow(self.widen(installation.targets))
                && let Some(file) = self.sources.find(&path)?
            {
                return Ok(Some(Found::File(FoundFile {
                    file,
                    origin: Origin::Folder(number),
                    provenance: Provenance::Library,
                    installed: Some((index, installation.replaces)),
                })));
            }
        }
        let builtin = wanted.builtin.filter(|_| !self.is_real(wanted.library()));
        Ok(builtin.map(Found::Builtin))
    }

    /// Narrows the view to targets that agree on whether they read a library's real headers.
    pub(super) fn is_real(&mut self, library: Option<Replaceable>) -> bool {
        library.is_some_and(|library| self.narrow(self.real[library as usize]))
    }

    /// The targets for which a library is installed.
    pub(super) fn installed_for(&self, library: Replaceable) -> TargetSet {
        let installations = self.installed.iter();
        (installations.filter(|it| it.replaces == Some(library)))
            .fold(TargetSet::EMPTY, |all, it| all | self.widen(it.targets))
    }
}

/// How the headers of PyTorch and Python are included.
const FRAMEWORKS: [&str; 6] = [
    "ATen/",
    "c10/",
    "caffe2/",
    "torch/",
    "pybind11/",
    "Python.h",
];

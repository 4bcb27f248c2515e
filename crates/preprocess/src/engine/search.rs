//! Finds the file or the built-in header that an `#include` means.
//!
//! The order is the includer's folder and `-iquote` (for quoted names), `-I`, `-isystem`, the
//! installed libraries, and the built-in headers. The toolkit's core is always built in, and a
//! library that has a built-in subset comes only from its [`Installation`], so a folder of the
//! command that holds a copy of either is passed over for their names.

use std::cell::{LazyCell, OnceCell};
use std::io;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::Engine;
use crate::library::{is_covered, is_runtime_part};
use crate::source::Reached;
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

/// What each `<name>` gave, and to which of the targets that asked. Libraries repeat most includes.
pub(super) type Searches = FxHashMap<String, Searched>;

#[derive(Clone)]
pub(super) struct Searched {
    asked: (TargetSet, Provenance),
    view: TargetSet,
    found: Option<Found>,
}

/// Where a file was found, which is where `#include_next` goes on from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Local,
    /// Counts the command's folders, and then those of the installations.
    Folder(usize),
    Builtin,
}

#[derive(Clone)]
pub(super) struct FoundFile {
    pub file: Reached,
    pub origin: Origin,
    pub provenance: Provenance,
    /// The index of its installation, and the library that must be real for it to be read.
    pub installed: Option<(usize, Option<Replaceable>)>,
}

#[derive(Clone)]
pub(super) enum Found {
    File(FoundFile),
    Builtin(HeaderId),
}

pub(super) struct HeaderName {
    pub text: String,
    pub quoted: bool,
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
    pub(super) fn search(&mut self, name: &HeaderName, is_next: bool) -> io::Result<Option<Found>> {
        match self.frame.origin {
            Origin::Builtin if is_next => Ok(None),
            Origin::Builtin => self.search_for_builtin(&name.text),
            Origin::Folder(index) if is_next => self.search_from(None, index + 1, &name.text),
            _ if name.quoted && !is_next => {
                let includer = self.frame.path.clone();
                self.search_from(includer.parent(), 0, &name.text)
            }
            _ => self.search_all_folders(&name.text),
        }
    }

    fn search_all_folders(&mut self, name: &str) -> io::Result<Option<Found>> {
        let asked = (self.view, self.frame.provenance);
        if let Some(known) = self.searches.get(name).filter(|it| it.asked == asked) {
            self.view = known.view;
            return Ok(known.found.clone());
        }
        let (found, view) = (self.search_from(None, 0, name)?, self.view);
        let searched = Searched { asked, view, found };
        self.searches.insert(name.into(), searched.clone());
        Ok(searched.found)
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

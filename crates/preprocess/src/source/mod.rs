//! The cache of source files that all units and threads of a run share.

mod file;
mod probe;
mod provider;

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::definition::Macro;
use crate::slots::Slots;
use crate::{BuiltinHeaders, Error, FileId, Span, tokenize};

pub use file::{Position, SourceFile};
pub use probe::{Answer, Probe, with_probes};
pub use provider::{Disk, FileProvider, NoFiles, decode};

/// Remembers every file that it was asked for, and every file that was not there. To see a
/// change, [`forget`](Self::forget) the file.
pub struct Sources {
    provider: Box<dyn FileProvider>,
    builtins: &'static dyn BuiltinHeaders,
    paths: Mutex<Paths>,
    files: Slots<SourceFile>,
    builtin_files: Slots<SourceFile>,
    macro_indices: Mutex<FxHashMap<Box<str>, usize>>,
    macros: Slots<Result<Macro, Error>>,
    keeps_passages: AtomicBool,
    /// The next unit's list starts this large, since growing it would copy it again and again.
    pub(crate) most_tokens: AtomicUsize,
}

#[derive(Default)]
struct Paths {
    by_spelling: FxHashMap<OsString, Option<Reached>>,
    by_identity: FxHashMap<PathBuf, FileId>,
    /// The least of the spellings by which each file was reached.
    shortest: FxHashMap<FileId, Spelling>,
    /// Paths that were tested but not read.
    existing: FxHashMap<OsString, bool>,
    /// The answers of [`Sources::may_be_folder`].
    subfolders: FxHashMap<OsString, bool>,
    /// The answers of [`Sources::holds_any`].
    marked: FxHashMap<OsString, bool>,
    /// The identities of folders, by their spelling.
    folders: FxHashMap<PathBuf, PathBuf>,
    /// The paths that were given a text and have no file.
    added: FxHashSet<PathBuf>,
    count: u32,
    forgotten: Vec<FileId>,
}

/// A file, and the path to show for the way in which it was asked for.
pub(crate) type Reached = (FileId, Arc<Path>);

/// Ordered by preference.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Spelling {
    is_included: bool,
    length: usize,
    path: Arc<Path>,
}

impl Paths {
    fn was_added(&self, path: &Path) -> bool {
        !self.added.is_empty() && self.added.contains(&normalize(path))
    }
    fn note_spelling(&mut self, id: FileId, path: &Arc<Path>, is_included: bool) {
        let spelling = Spelling {
            is_included,
            length: path.as_os_str().len(),
            path: Arc::clone(path),
        };
        if self.shortest.get(&id).is_none_or(|known| spelling < *known) {
            self.shortest.insert(id, spelling);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sources {
    pub fn new(
        provider: impl FileProvider + 'static,
        builtins: &'static dyn BuiltinHeaders,
    ) -> Sources {
        Sources {
            provider: Box::new(provider),
            builtins,
            paths: Mutex::default(),
            files: Slots::new(),
            builtin_files: Slots::new(),
            macro_indices: Mutex::default(),
            macros: Slots::new(),
            keeps_passages: AtomicBool::new(false),
            most_tokens: AtomicUsize::new(0),
        }
    }

    /// From now on, what a header expands to is kept for later units. That slows the first one a little.
    pub fn expect_many_units(&self) {
        self.keeps_passages.store(true, Ordering::Relaxed);
    }

    pub(crate) fn keeps_passages(&self) -> bool {
        self.keeps_passages.load(Ordering::Relaxed)
    }

    /// Gives a path a text that wins over the provider's: standard input, or an editor's buffer.
    pub fn add(&self, path: impl Into<PathBuf>, text: impl Into<String>) -> FileId {
        let path = path.into();
        let identity = self.provider.identify(&path);
        let paths = &mut *lock(&self.paths);
        let identity = identity.unwrap_or_else(|| {
            paths.added.insert(normalize(&path));
            normalize(&path)
        });
        let id = self.store(paths, path.clone(), identity, text.into());
        let shown = path.as_path().into();
        paths.existing.clear();
        paths.subfolders.clear();

        paths.note_spelling(id, &shown, false);
        paths.by_spelling.insert(path.into(), Some((id, shown)));
        id
    }

    /// Like [`forget`](Self::forget) and [`add`](Self::add). A known file's new text changes nothing in
    /// which files exist, so that is not asked again.
    pub fn replace(&mut self, path: &Path, text: String) {
        let paths = self.paths.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(&Some((id, _))) = paths.by_spelling.get(path.as_os_str()) else {
            self.forget(path);
            self.add(path, text);
            return;
        };
        *self.keeps_passages.get_mut() = true;
        self.files.clear(id.0 as usize);
        let file = || SourceFile::new(id, path.into(), text.into());
        self.files.get_or_init(id.0 as usize, file);
    }

    /// Drops a file's text, and all that is known of which files exist. Its id will be used again.
    pub fn forget(&mut self, path: &Path) {
        let paths = self.paths.get_mut().unwrap_or_else(PoisonError::into_inner);
        paths.by_spelling.clear();
        paths.existing.clear();
        paths.subfolders.clear();
        paths.marked.clear();
        paths.folders.clear();
        paths.added.remove(&normalize(path));
        for identity in self
            .provider
            .identify(path)
            .into_iter()
            .chain([normalize(path)])
        {
            if let Some(id) = paths.by_identity.remove(&identity) {
                self.files.clear(id.0 as usize);
                paths.shortest.remove(&id);
                paths.forgotten.push(id);
                // What read it is about to be read again.
                *self.keeps_passages.get_mut() = true;
            }
        }
    }

    /// The user's files that have been read or added, in no particular order.
    pub fn loaded(&self) -> Vec<FileId> {
        lock(&self.paths).by_identity.values().copied().collect()
    }

    /// Reads the main file of a unit.
    pub fn load(&self, path: &Path) -> io::Result<FileId> {
        match self.open(path, Path::to_path_buf)? {
            Some((id, _)) => {
                lock(&self.paths).note_spelling(id, &path.into(), false);
                Ok(id)
            }
            // Reading tells why there is no file.
            None => Err(self
                .provider
                .read(path)
                .err()
                .unwrap_or_else(|| io::ErrorKind::NotFound.into())),
        }
    }

    /// The file that a span lies in. [`FileId::NONE`] is an empty file.
    ///
    /// # Panics
    /// If the id comes from another `Sources`.
    pub fn file(&self, id: FileId) -> &SourceFile {
        if !id.is_builtin() {
            return self
                .files
                .get(id.0 as usize)
                .expect("the file id belongs to these sources");
        }
        let header = id.header();
        self.builtin_files
            .get_or_init(header.map_or(0, |header| usize::from(header.0) + 1), || {
                let header = header.map(|header| self.builtins.header(header));
                let (name, text) =
                    header.map_or(("<command line>", ""), |header| (header.name, header.text));
                SourceFile::new(id, name.into(), text.into())
            })
    }

    /// The path by which a file was loaded or added, or else the shortest by which it has been
    /// included. Unlike [`SourceFile::path`], it does not depend on which thread came first.
    pub fn shortest_spelling(&self, id: FileId) -> PathBuf {
        let known = lock(&self.paths)
            .shortest
            .get(&id)
            .map(|spelling| spelling.path.to_path_buf());
        known.unwrap_or_else(|| self.file(id).path().into())
    }

    /// The text under a span.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file)
            .text()
            .get(span.range())
            .unwrap_or_default()
    }

    pub(crate) fn builtins(&self) -> &'static dyn BuiltinHeaders {
        self.builtins
    }

    /// Reads a candidate of an `#include`, if it exists.
    pub(crate) fn find(&self, path: &Path) -> io::Result<Option<Reached>> {
        let found = self.open(path, |path| {
            // `link/..` is not the folder that holds the link.
            let short = normalize(path);
            let is_same = short == path || self.identify(&short) == self.identify(path);
            if is_same { short } else { path.into() }
        });
        probe::note(path, probe::answer_of(&found));
        found
    }

    /// Whether a folder has one of some files. `names` must be the same in every call.
    pub(crate) fn holds_any(&self, folder: &Path, names: &[&str]) -> bool {
        let known = lock(&self.paths).marked.get(folder.as_os_str()).copied();
        known.filter(|_| !probe::are_wanted()).unwrap_or_else(|| {
            let holds = names.iter().any(|name| self.exists(&folder.join(name)));
            lock(&self.paths).marked.insert(folder.into(), holds);
            holds
        })
    }

    /// The path of `name` in `folder`, if that is a file. Most folders lack all of `ATen/` or `bits/`.
    pub(crate) fn file_in(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        if let Some((first, _)) = name.split_once('/').filter(|it| !it.0.is_empty()) {
            self.may_be_folder(&folder.join(first)).then_some(())?;
        }
        Some(folder.join(name)).filter(|path| self.exists(path))
    }

    fn may_be_folder(&self, path: &Path) -> bool {
        let known = lock(&self.paths).subfolders.get(path.as_os_str()).copied();
        let answer = known.unwrap_or_else(|| {
            let is_real = self.provider.may_be_folder(path);
            let paths = &mut *lock(&self.paths);
            let holds = |added: &PathBuf| added.starts_with(normalize(path));
            let answer = is_real || paths.added.iter().any(holds);
            paths.subfolders.insert(path.into(), answer);
            answer
        });
        probe::note(path, Answer::Folder(answer));
        answer
    }

    fn exists(&self, path: &Path) -> bool {
        let known = lock(&self.paths).existing.get(path.as_os_str()).copied();
        let exists = known.unwrap_or_else(|| {
            let exists = self.provider.exists(path) || lock(&self.paths).was_added(path);
            lock(&self.paths).existing.insert(path.into(), exists);
            exists
        });
        probe::note(path, Answer::Exists(exists));
        exists
    }

    /// Resolving a path costs a system call for each component, so it is done once for a folder.
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let parts = path.parent().zip(path.file_name());
        let Some((folder, name)) = parts.filter(|_| self.provider.is_plain_file(path)) else {
            return self.provider.identify(path);
        };
        if let Some(known) = lock(&self.paths).folders.get(folder) {
            return Some(known.join(name));
        }
        let identity = self.provider.identify(path)?;
        lock(&self.paths)
            .folders
            .insert(folder.into(), identity.parent()?.into());
        Some(identity)
    }

    fn open(
        &self,
        path: &Path,
        shown_path: impl FnOnce(&Path) -> PathBuf,
    ) -> io::Result<Option<Reached>> {
        if let Some(known) = lock(&self.paths).by_spelling.get(path.as_os_str()) {
            return Ok(known.clone());
        }
        let identity = self.identify(path);
        let key = identity.clone().unwrap_or_else(|| normalize(path));
        let known = lock(&self.paths).by_identity.get(&key).copied();
        if known.is_none() && identity.is_none() {
            lock(&self.paths).by_spelling.insert(path.into(), None);
            return Ok(None);
        }
        let text = if known.is_none() {
            decode(&self.provider.read(path)?)?
        } else {
            String::new()
        };
        let shown: Arc<Path> = shown_path(path).into();
        let paths = &mut *lock(&self.paths);
        // Another thread may have read the file meanwhile.
        let known = paths.by_identity.get(&key).copied();
        let id = known.unwrap_or_else(|| self.store(paths, shown.to_path_buf(), key, text));
        paths.note_spelling(id, &shown, true);
        paths
            .by_spelling
            .insert(path.into(), Some((id, Arc::clone(&shown))));
        Ok(Some((id, shown)))
    }

    fn store(&self, paths: &mut Paths, path: PathBuf, identity: PathBuf, text: String) -> FileId {
        let id = paths.forgotten.pop().unwrap_or_else(|| {
            paths.count += 1;
            FileId(paths.count - 1)
        });
        paths.by_identity.insert(identity, id);
        self.files
            .get_or_init(id.0 as usize, || SourceFile::new(id, path, text.into()));
        id
    }

    /// The macro that `#define text` would give. Equal texts give the same address.
    pub(crate) fn definition(&self, text: &str) -> Result<&Macro, &Error> {
        let index = {
            let mut indices = lock(&self.macro_indices);
            let count = indices.len();
            indices
                .get(text)
                .copied()
                .unwrap_or_else(|| *indices.entry(text.into()).or_insert(count))
        };
        let parse = || Macro::parse(&tokenize(text, FileId::NONE, 0), Span::NONE);
        self.macros.get_or_init(index, parse).as_ref()
    }
}

/// Removes `name/..` and inner `.` components, without asking the file system.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && normal.file_name().is_some() {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}

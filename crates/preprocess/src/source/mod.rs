//! The cache of source files that all units and threads of a run share.

mod file;
mod paths;
pub(crate) mod probe;
mod provider;
mod stamp;

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::definition::Macro;
use crate::found::Outcomes;
use crate::slots::Slots;
use crate::{BuiltinHeaders, Error, FileId, Span, Symbol, tokenize};
use paths::{Key, Paths, normalize};

pub use file::{Position, SourceFile};
pub(crate) use paths::Reached;
pub use probe::{Answer, Probe, with_probes};
pub use provider::{Disk, FileProvider, Glance, NoFiles, decode};
pub use stamp::Stamp;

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
    /// A bit for each symbol that is known to name no built-in macro.
    ordinary_names: Slots<AtomicU64>,
    expects_many_units: AtomicBool,
    /// The next unit's list starts this large, since growing it would copy it again and again.
    pub(crate) most_tokens: AtomicUsize,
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
            ordinary_names: Slots::new(),
            expects_many_units: AtomicBool::new(false),
            most_tokens: AtomicUsize::new(0),
        }
    }

    /// From now on, what a header expands to is kept for later units. That slows the first one a little.
    pub fn expect_many_units(&self) {
        self.expects_many_units.store(true, Ordering::Relaxed);
    }

    pub fn expects_many_units(&self) -> bool {
        self.expects_many_units.load(Ordering::Relaxed)
    }

    /// Gives a path a text that wins over the provider's: standard input, or an editor's buffer.
    pub fn add(&self, path: impl Into<PathBuf>, text: impl Into<String>) -> FileId {
        let path = path.into();
        let identity = self.provider.identify(&path);
        let paths = &mut *lock(&self.paths);
        let identity = identity.unwrap_or_else(|| {
            paths.added.insert(normalize(&path).into());
            normalize(&path).into()
        });
        let path: Arc<Path> = path.into();
        let id = paths.register(&identity, &path, &path, None);
        paths.note_spelling(id, &path, false);
        self.store(id, Arc::clone(&path), text.into());
        paths.forget_what_exists();
        (paths.by_spelling).insert(Key(Arc::clone(&path)), Some((id, path)));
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
        *self.expects_many_units.get_mut() = true;
        paths.known[id.0 as usize].stamp = None;
        self.files.clear(id.0 as usize);
        self.store(id, path.into(), text);
    }

    /// Drops a file's text, and all that is known of which files exist. Its id will be used again.
    pub fn forget(&mut self, path: &Path) {
        let paths = self.paths.get_mut().unwrap_or_else(PoisonError::into_inner);
        paths.by_spelling.clear();
        paths.forget_what_exists();
        paths.marked.clear();
        paths.folders.clear();
        paths.added.remove(&*normalize(path));
        for identity in self
            .provider
            .identify(path)
            .into_iter()
            .chain([normalize(path).into()])
        {
            if let Some(id) = paths.by_identity.remove(identity.as_os_str()) {
                self.files.clear(id.0 as usize);
                paths.forgotten.push(id);
                // What read it is about to be read again.
                *self.expects_many_units.get_mut() = true;
            }
        }
    }

    /// The user's files that have been read or added, in no particular order.
    pub fn loaded(&self) -> Vec<FileId> {
        let paths = lock(&self.paths);
        let is_read = |id: &FileId| self.files.get(id.0 as usize).is_some();
        paths
            .by_identity
            .values()
            .copied()
            .filter(is_read)
            .collect()
    }

    /// Reads the main file of a unit.
    pub fn load(&self, path: &Path) -> io::Result<FileId> {
        match self.locate(path, |_| Cow::Borrowed(path)) {
            Some((id, _)) => {
                self.read(id)?;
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

    /// The file that a span lies in. [`FileId::NONE`] is an empty file, and so is one that cannot be read.
    ///
    /// # Panics
    /// If the id comes from another `Sources`.
    pub fn file(&self, id: FileId) -> &SourceFile {
        if !id.is_builtin() {
            return self.read(id).unwrap_or_else(|_| self.file(FileId::NONE));
        }
        let header = id.header();
        self.builtin_files
            .get_or_init(header.map_or(0, |header| usize::from(header.0) + 1), || {
                let name = header.map_or("<command line>", |it| self.builtins.header(it).name);
                let text = header.map_or("", |it| self.builtins.text(it));
                SourceFile::new(id, Path::new(name).into(), text.into())
            })
    }

    /// Reads a user's file, unless that has been done. Only [`ask_again`](Self::ask_again) gives the id
    /// of one that is unread, so it may have changed or gone since.
    #[inline]
    pub fn read(&self, id: FileId) -> io::Result<&SourceFile> {
        match self.files.get(id.0 as usize) {
            Some(file) => Ok(file),
            None => self.read_first(id),
        }
    }

    #[cold]
    fn read_first(&self, id: FileId) -> io::Result<&SourceFile> {
        let known = lock(&self.paths).known[id.0 as usize].clone();
        let text = provider::decode_owned(self.provider.read(&known.asked)?)?;
        Ok(self.store(id, known.shown, text))
    }

    /// What a file's stamp was before its text was read. A file that still has it has that text.
    pub fn stamp(&self, id: FileId) -> Option<Stamp> {
        lock(&self.paths).known.get(id.0 as usize)?.stamp
    }

    /// The path by which a file was loaded or added, or else the shortest by which it has been
    /// included. Unlike [`SourceFile::path`], it does not depend on which thread came first.
    pub fn shortest_spelling(&self, id: FileId) -> PathBuf {
        match id.is_builtin() {
            true => self.file(id).path().into(),
            false => lock(&self.paths).shortest_spelling(id),
        }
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

    pub(crate) fn is_ordinary(&self, name: Symbol) -> bool {
        let word = self.ordinary_names.get(name.index() / 64);
        word.is_some_and(|it| it.load(Ordering::Relaxed) >> (name.index() % 64) & 1 == 1)
    }

    pub(crate) fn note_ordinary(&self, name: Symbol) {
        let word = (self.ordinary_names).get_or_init(name.index() / 64, AtomicU64::default);
        word.fetch_or(1 << (name.index() % 64), Ordering::Relaxed);
    }

    pub(crate) fn kept_searches(&self, setting: u64) -> Arc<Outcomes> {
        lock(&self.paths).searches.get(setting)
    }

    pub(crate) fn keep_searches(&self, setting: u64, new: Outcomes) {
        lock(&self.paths).searches.add(setting, new);
    }

    /// Reads a candidate of an `#include`, if it exists.
    pub(crate) fn find(&self, path: &Path) -> io::Result<Option<Reached>> {
        let found = self.locate_included(path);
        let read = found.map(|it| self.read(it.0).map(|_| it)).transpose();
        let answer = match &read {
            Ok(file) => Answer::Found(file.as_ref().map(|file| file.0)),
            Err(_) => Answer::Unreadable,
        };
        probe::note(path, answer);
        read
    }

    fn locate_included(&self, path: &Path) -> Option<Reached> {
        self.locate(path, |identity| {
            let short = normalize(path);
            // `link/..` is not the folder that holds the link.
            let is_same = matches!(short, Cow::Borrowed(_))
                || short == path
                || self.identify(&short).0.as_deref() == identity;
            if is_same { short } else { path.into() }
        })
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
    fn identify(&self, path: &Path) -> (Option<PathBuf>, Option<Stamp>) {
        let glance = self.provider.glance(path);
        let parts = path.parent().zip(path.file_name());
        let in_folder = |(folder, name): (&Path, _)| {
            if let Some(known) = self.identify_folder(folder) {
                return Some(known.join(name));
            }
            let identity = self.provider.identify(path)?;
            (lock(&self.paths).folders).insert(folder.into(), identity.parent()?.into());
            Some(identity)
        };
        let identity = match parts.filter(|_| glance.is_plain_file) {
            Some(parts) => in_folder(parts),
            None => self.provider.identify(path),
        };
        (identity, glance.stamp)
    }

    /// Nothing if that would take following a link, or knowing the working folder.
    fn identify_folder(&self, folder: &Path) -> Option<Arc<Path>> {
        if let Some(known) = lock(&self.paths).folders.get(folder.as_os_str()) {
            return Some(Arc::clone(known));
        }
        let identity: Arc<Path> = match folder.parent() {
            None => folder.has_root().then(|| folder.into())?,
            Some(parent) => {
                let (name, above) = (folder.file_name()?, self.identify_folder(parent)?);
                let is_plain = self.provider.glance(folder).is_plain_folder;
                is_plain.then(|| above.join(name).into())?
            }
        };
        (lock(&self.paths).folders).insert(folder.into(), Arc::clone(&identity));
        Some(identity)
    }

    /// Gives a file its id, without reading it. `shown_path` is told the file's identity.
    fn locate<'p>(
        &self,
        path: &Path,
        shown_path: impl FnOnce(Option<&Path>) -> Cow<'p, Path>,
    ) -> Option<Reached> {
        if let Some(known) = lock(&self.paths).by_spelling.get(path.as_os_str()) {
            return known.clone();
        }
        let (identity, stamp) = self.identify(path);
        let asked: Arc<Path> = path.into();
        let shown = paths::sharing(&shown_path(identity.as_deref()), &asked);
        let is_real = identity.is_some();
        let identity = identity.map_or_else(|| normalize(path), Cow::Owned);
        let paths = &mut *lock(&self.paths);
        let id = match paths.by_identity.get(identity.as_os_str()) {
            Some(&id) => {
                paths.note_spelling(id, &shown, true);
                Some(id)
            }
            None => is_real.then(|| paths.register(&identity, &asked, &shown, stamp)),
        };
        let reached = id.map(|id| (id, shown));
        paths.by_spelling.insert(Key(asked), reached.clone());
        reached
    }

    /// Another thread may have been quicker.
    fn store(&self, id: FileId, path: Arc<Path>, text: String) -> &SourceFile {
        let file = || SourceFile::new(id, path, text.into());
        self.files.get_or_init(id.0 as usize, file)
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

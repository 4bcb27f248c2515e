//! The files of a long-lived compiler: a program's own texts, and the disk.
//!
//! A file's identity holds its version. So one that changes is simply another file, and a compiler
//! pays one `stat` for each header that a program reads, not for each that it has ever read.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use warplens_preprocess::{Disk, FileProvider};

use super::Program;
use crate::paths::MEMORY_FOLDER;

/// A file that is younger may be written again within one tick of the file system's clock.
const SETTLED: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
pub(super) struct Files(Arc<Mutex<Known>>);

/// What holds while one program is compiled.
#[derive(Default)]
struct Known {
    texts: FxHashMap<OsString, Text>,
    identities: FxHashMap<OsString, Option<PathBuf>>,
    /// Most paths that a search tries are in a folder that does not exist.
    folders: FxHashMap<OsString, bool>,
}

struct Text {
    identity: PathBuf,
    text: String,
}

pub(super) fn in_memory(name: &str) -> PathBuf {
    format!("{MEMORY_FOLDER}/{name}").into()
}

impl Files {
    pub fn set(&self, source_path: &Path, program: &Program) {
        let headers = (program.headers.iter()).map(|(name, text)| (in_memory(name), text));
        let all = [(source_path.to_owned(), &program.source)]
            .into_iter()
            .chain(headers);
        let texts = &mut self.known().texts;
        for (path, text) in all {
            let identity = format!("{} {:x}", path.display(), digest(text.as_bytes())).into();
            let text = text.clone();
            texts.entry(path.into()).or_insert(Text { identity, text });
        }
    }

    pub fn clear(&self) {
        *self.known() = Known::default();
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Known {
    fn has_folder(&mut self, folder: &Path) -> bool {
        if let Some(&known) = self.folders.get(folder.as_os_str()) {
            return known;
        }
        let is_there = folder.as_os_str().is_empty() || folder.is_dir();
        self.folders.insert(folder.into(), is_there);
        is_there
    }
}

impl FileProvider for Files {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let known = &mut *self.known();
        if let Some(text) = known.texts.get(path.as_os_str()) {
            return Some(text.identity.clone());
        }
        if let Some(identity) = known.identities.get(path.as_os_str()) {
            return identity.clone();
        }
        (!path.starts_with(MEMORY_FOLDER) && known.has_folder(path.parent()?)).then_some(())?;
        let identity = version_on_disk(path).map(|it| PathBuf::from(format!("{it:x}")));
        known.identities.insert(path.into(), identity.clone());
        identity
    }

    fn may_be_folder(&self, path: &Path) -> bool {
        path.starts_with(MEMORY_FOLDER) || self.known().has_folder(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.known().texts.get(path.as_os_str()) {
            Some(known) => Ok(known.text.clone().into_bytes()),
            None => Disk.read(path),
        }
    }
}

/// Differs between any two files, and between any two contents of one.
fn version_on_disk(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok().filter(|it| !it.is_dir())?;
    let modified = metadata.modified().ok()?;
    let is_young = modified.elapsed().is_ok_and(|age| age < SETTLED);
    let content = is_young.then(|| Disk.read(path).unwrap_or_default());
    Some(digest((
        file_key(path, &metadata),
        metadata.len(),
        modified,
        content,
    )))
}

#[cfg(unix)]
fn file_key(_: &Path, metadata: &Metadata) -> impl Hash {
    use std::os::unix::fs::MetadataExt;
    let changed = (metadata.ctime(), metadata.ctime_nsec());
    (metadata.dev(), metadata.ino(), changed)
}

#[cfg(not(unix))]
fn file_key(path: &Path, _: &Metadata) -> impl Hash {
    crate::paths::identity(path)
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

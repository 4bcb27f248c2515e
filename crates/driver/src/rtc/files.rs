//! The files of a long-lived compiler: a program's own texts, and the disk.
//!
//! A file's identity holds its version. So one that changes is simply another file, and a compiler
//! pays one `stat` for each header that a program reads, not for each that it has ever read.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use warplens_preprocess::{Disk, FileProvider};

use super::Program;

/// Where the headers from memory seem to be. The log leaves it out.
pub(crate) const MEMORY_FOLDER: &str = "<memory>";

/// A file that is younger may be written again within one tick of the file system's clock.
const SETTLED: Duration = Duration::from_secs(3);

#[derive(Clone, Default)]
pub(super) struct Files(Arc<Mutex<FxHashMap<PathBuf, Text>>>);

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
        let mut texts = self.texts();
        for (path, text) in all {
            let identity = format!("{} {:x}", path.display(), digest(text.as_bytes())).into();
            let text = text.clone();
            texts.entry(path).or_insert(Text { identity, text });
        }
    }

    pub fn clear(&self) {
        self.texts().clear();
    }

    fn texts(&self) -> MutexGuard<'_, FxHashMap<PathBuf, Text>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileProvider for Files {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        if let Some(known) = self.texts().get(path) {
            return Some(known.identity.clone());
        }
        let metadata = fs::metadata(path).ok().filter(|it| !it.is_dir())?;
        let modified = metadata.modified().ok()?;
        let is_young = modified.elapsed().is_ok_and(|age| age < SETTLED);
        let content = is_young.then(|| digest(&Disk.read(path).unwrap_or_default()));
        let (file, size) = (file_key(path, &metadata), metadata.len());
        Some(format!("{file} {size} {modified:?} {content:?}").into())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.texts().get(path) {
            Some(known) => Ok(known.text.clone().into_bytes()),
            None => Disk.read(path),
        }
    }
}

#[cfg(unix)]
fn file_key(_: &Path, metadata: &Metadata) -> String {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) = (metadata.ctime(), metadata.ctime_nsec());
    format!(
        "{} {} {seconds}.{nanoseconds}",
        metadata.dev(),
        metadata.ino()
    )
}

#[cfg(not(unix))]
fn file_key(path: &Path, _: &Metadata) -> String {
    crate::paths::identity(path).display().to_string()
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

//! The files of a long-lived compiler: a program's own texts, and the disk.
//!
//! A file's identity holds its version. So one that changes is simply another file, and a compiler
//! pays one `stat` for each header that a program reads, not for each that it has ever read.

use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;
use warplens_preprocess::{Disk, FileProvider, Stamp};

use super::Program;
use crate::paths::{MEMORY_FOLDER, identity};
use crate::workers::lock;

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
        lock(&self.0)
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
    let by_content = || digest((identity(path), Disk.read(path).unwrap_or_default()));
    Some(Stamp::of(&metadata).map_or_else(by_content, |stamp| stamp.0))
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

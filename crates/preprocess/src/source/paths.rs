//! What is known of paths: which file each leads to, and which lead to none.

use std::borrow::{Borrow, Cow};
use std::ffi::{OsStr, OsString};
use std::hash::{Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Stamp;
use crate::FileId;
use crate::found::KeptOutcomes;

/// A file, and the path to show for the way in which it was asked for.
pub(crate) type Reached = (FileId, Arc<Path>);

#[derive(Default)]
pub(super) struct Paths {
    pub by_spelling: FxHashMap<Key, Option<Reached>>,
    pub by_identity: FxHashMap<Key, FileId>,
    /// By id. A file is known from when it is found, and need never be read.
    pub known: Vec<Known>,
    /// Paths that were tested but not read.
    pub existing: FxHashMap<OsString, bool>,
    /// The answers of `may_be_folder`.
    pub subfolders: FxHashMap<OsString, bool>,
    /// The answers of `holds_any`.
    pub marked: FxHashMap<OsString, bool>,
    /// The identities of folders, by their spelling.
    pub folders: FxHashMap<OsString, Arc<Path>>,
    pub searches: KeptOutcomes,
    /// The paths that were given a text and have no file.
    pub added: FxHashSet<PathBuf>,
    pub forgotten: Vec<FileId>,
}

#[derive(Clone)]
pub(super) struct Known {
    /// The path by which it was first reached, as the provider knows it and as it is shown.
    pub asked: Arc<Path>,
    pub shown: Arc<Path>,
    /// The least of the spellings by which it was reached.
    shortest: Spelling,
    /// From before its text was read. A text that was given has none.
    pub stamp: Option<Stamp>,
}

/// Ordered by preference.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Spelling {
    is_included: bool,
    length: usize,
    path: Arc<Path>,
}

/// A path that is compared byte by byte.
pub(super) struct Key(pub Arc<Path>);

impl Borrow<OsStr> for Key {
    fn borrow(&self) -> &OsStr {
        self.0.as_os_str()
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_os_str() == other.0.as_os_str()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_os_str().hash(hasher);
    }
}

impl Spelling {
    fn new(path: &Arc<Path>, is_included: bool) -> Self {
        Self {
            is_included,
            length: path.as_os_str().len(),
            path: Arc::clone(path),
        }
    }
}

impl Paths {
    pub fn was_added(&self, path: &Path) -> bool {
        !self.added.is_empty() && self.added.contains(&*normalize(path))
    }

    pub fn forget_what_exists(&mut self) {
        self.existing.clear();
        self.subfolders.clear();
        self.searches = KeptOutcomes::default();
    }

    pub fn note_spelling(&mut self, id: FileId, path: &Arc<Path>, is_included: bool) {
        let (shortest, spelling) = (
            &mut self.known[id.0 as usize].shortest,
            Spelling::new(path, is_included),
        );
        if spelling < *shortest {
            *shortest = spelling;
        }
    }

    pub fn shortest_spelling(&self, id: FileId) -> PathBuf {
        self.known[id.0 as usize].shortest.path.to_path_buf()
    }

    pub fn register(
        &mut self,
        identity: &Path,
        asked: &Arc<Path>,
        shown: &Arc<Path>,
        stamp: Option<Stamp>,
    ) -> FileId {
        let known = Known {
            asked: Arc::clone(asked),
            shown: Arc::clone(shown),
            shortest: Spelling::new(shown, true),
            stamp,
        };
        let id = (self.forgotten.pop()).unwrap_or(FileId(self.known.len() as u32));
        match self.known.get_mut(id.0 as usize) {
            Some(old) => *old = known,
            None => self.known.push(known),
        }
        self.by_identity.insert(Key(sharing(identity, shown)), id);
        id
    }
}

/// Most files have one path as they are asked for, shown and identified, and it is stored once.
pub(super) fn sharing(path: &Path, stored: &Arc<Path>) -> Arc<Path> {
    match path.as_os_str() == stored.as_os_str() {
        true => Arc::clone(stored),
        false => path.into(),
    }
}

/// Removes `name/..` and inner `.` components, without asking the file system.
pub(super) fn normalize(path: &Path) -> Cow<'_, Path> {
    // Most paths are normal, and taking one apart costs as much as asking the system about it.
    let bytes = path.as_os_str().as_encoded_bytes();
    let has_name_after = |slash: usize| !matches!(bytes.get(slash + 1), None | Some(b'.' | b'/'));
    if cfg!(unix) && memchr::memchr_iter(b'/', bytes).all(has_name_after) {
        return path.into();
    }
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && normal.file_name().is_some() {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal.into()
}

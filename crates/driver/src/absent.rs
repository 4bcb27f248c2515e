//! Notes the paths at which a header was looked for in vain. A file there would change the result.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;
use warplens_preprocess::{Disk, FileProvider};

use crate::workers::lock;

/// The disk. Its clones share their notes.
#[derive(Clone, Default)]
pub(crate) struct NotingDisk(Arc<Mutex<FxHashSet<PathBuf>>>);

impl NotingDisk {
    pub fn take_absent(&self) -> FxHashSet<PathBuf> {
        std::mem::take(&mut *lock(&self.0))
    }
}

impl FileProvider for NotingDisk {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let identity = Disk.identify(path);
        if identity.is_none() {
            lock(&self.0).insert(path.to_owned());
        }
        identity
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }
}

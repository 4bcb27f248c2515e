//! Notices changes on disk by looking. Not every editor can watch files for a server.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When a file was written, and its size. Nothing while there is no such file.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch(HashMap<PathBuf, Stamp>);

impl Watch {
    /// Watches a file that was read, or looked for, at or after `read_at`.
    pub fn add(&mut self, path: &Path, read_at: SystemTime) {
        if !self.0.contains_key(path) {
            // What was written in the meantime may not have been read, and counts as a change.
            let is_settled = |(written, _): &_| !(read_at..SystemTime::now()).contains(written);
            self.0
                .insert(path.to_owned(), stamp(path).filter(is_settled));
        }
    }

    /// The files that have changed since the last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let changed = self.0.iter_mut().filter_map(|(path, known)| {
            let now = stamp(path);
            (std::mem::replace(known, now) != now).then(|| path.clone())
        });
        changed.collect()
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

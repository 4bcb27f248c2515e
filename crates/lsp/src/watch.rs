//! Notices changes on disk by looking. Not every editor can watch files for a server.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// That of the coarsest file systems.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// When a file was written, and its size. Nothing while there is no such file.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watch {
    files: HashMap<PathBuf, Stamp>,
    /// By folder, whose stamp changes with each new file. They are too many to try one by one.
    absent: HashMap<PathBuf, Absent>,
}

#[derive(Default)]
struct Absent {
    /// Nothing until the files have been tried once.
    folder: Option<Stamp>,
    files: HashSet<PathBuf>,
}

impl Watch {
    /// Watches a file that was read, or looked for, at or after `read_at`.
    pub fn add(&mut self, path: &Path, read_at: SystemTime) {
        if !self.files.contains_key(path) {
            // What was written in the meantime may not have been read, and counts as a change.
            let is_settled = |(written, _): &_| !(read_at..SystemTime::now()).contains(written);
            self.files
                .insert(path.to_owned(), stamp(path).filter(is_settled));
        }
    }

    /// Watches for a header that was looked for in vain.
    pub fn add_absent(&mut self, path: PathBuf) {
        let folder = path.parent().unwrap_or(&path).to_owned();
        let absent = self.absent.entry(folder).or_default();
        if absent.files.insert(path) {
            absent.folder = None;
        }
    }

    /// The files that have changed since the last call.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let changed = self.files.iter_mut().filter_map(|(path, known)| {
            let now = stamp(path);
            (std::mem::replace(known, now) != now).then(|| path.clone())
        });
        let mut changed: Vec<PathBuf> = changed.collect();
        for (folder, absent) in &mut self.absent {
            let now = stamp(&Path::new(".").join(folder));
            // Two changes within one tick of the file system's clock leave one stamp.
            let is_recent =
                |(written, _): (SystemTime, u64)| written.elapsed().is_ok_and(|it| it < CLOCK_TICK);
            if absent.folder.replace(now) != Some(now) || now.is_some_and(is_recent) {
                changed.extend(absent.files.extract_if(|path| path.is_file()));
            }
        }
        changed
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

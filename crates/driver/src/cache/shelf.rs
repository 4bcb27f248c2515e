//! The cache's files. Any of them may be damaged, replaced or removed at any time.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_128_with_seed;

/// Each folder is bounded on its own, so that a write looks at few files.
const FOLDERS: u128 = 64;
const MOST_FOLDER_BYTES: u64 = 4 << 20;
const MOST_FOLDER_FILES: usize = 256;

/// The tag by which backup programs know a cache: https://bford.info/cachedir/
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

pub(super) struct Shelf {
    root: PathBuf,
}

impl Shelf {
    /// All lies in one subfolder, in case `folder` holds other things.
    pub fn new(folder: &Path) -> Self {
        let root = folder.join("checks");
        Self { root }
    }

    pub fn read(&self, key: u128) -> Option<Vec<u8>> {
        let path = self.path(key);
        // Opening a pipe could block.
        let size = path.metadata().ok().filter(|it| it.is_file())?.len();
        let file = File::open(path).ok()?;
        let mut bytes = Vec::with_capacity(size.min(MOST_FOLDER_BYTES) as usize + 1);
        (&file)
            .take(MOST_FOLDER_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        let sum = bytes.split_off(bytes.len().checked_sub(size_of::<u128>())?);
        // The time says which entries are in use. A cache that is read-only serves without it.
        drop(file.set_modified(SystemTime::now()));
        (sum == checksum(key, &bytes)).then_some(bytes)
    }

    pub fn write(&self, key: u128, mut bytes: Vec<u8>) -> io::Result<()> {
        static WRITES: AtomicUsize = AtomicUsize::new(0);
        let path = self.path(key);
        let folder = path.parent().unwrap_or(&self.root);
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
            fs::write(self.root.join(".gitignore"), "*\n")?;
            fs::write(self.root.join("CACHEDIR.TAG"), CACHE_TAG)?;
        }
        bytes.extend(checksum(key, &bytes));
        let number = WRITES.fetch_add(1, Ordering::Relaxed);
        let temporary = path.with_extension(format!("{}-{number}", std::process::id()));
        fs::write(&temporary, bytes)?;
        fs::rename(&temporary, &path)?;
        trim(folder)
    }

    fn path(&self, key: u128) -> PathBuf {
        self.root.join(format!("{:02}/{key:032x}", key % FOLDERS))
    }
}

/// With the key in it, an entry under another's name counts as damaged.
fn checksum(key: u128, bytes: &[u8]) -> [u8; 16] {
    (xxh3_128_with_seed(bytes, key as u64) ^ key).to_le_bytes()
}

/// Removes the files that were used longest ago, until the rest are within the bounds.
fn trim(folder: &Path) -> io::Result<()> {
    let files = fs::read_dir(folder)?.flatten().filter_map(|entry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    });
    let mut files = Vec::from_iter(files);
    files.sort();
    let mut total = 0;
    for (count, (_, size, path)) in files.into_iter().rev().enumerate() {
        total += size;
        if count >= MOST_FOLDER_FILES || total > MOST_FOLDER_BYTES {
            // Another run may have been quicker.
            drop(fs::remove_file(path));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_stays_within_its_bounds() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(folder.path());
        let keys = (0..8).map(|number| number * FOLDERS);
        for key in keys.clone() {
            shelf.write(key, vec![0; 1 << 20]).unwrap();
        }
        assert_eq!(keys.filter_map(|key| shelf.read(key)).count(), 3);
    }
}

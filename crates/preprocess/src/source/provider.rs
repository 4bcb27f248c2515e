//! Where the bytes of files come from, and how they become text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Stamp;
use crate::limits;

/// What one system call tells of a path. The default tells nothing.
#[derive(Default)]
pub struct Glance {
    /// The path names a file as its folder lists it, and not through a link. Its identity is then that
    /// of the folder, with its own name.
    pub is_plain_file: bool,
    /// The same for a folder.
    pub is_plain_folder: bool,
    pub stamp: Option<Stamp>,
}

/// The only way in which files are reached.
pub trait FileProvider: Send + Sync {
    /// A path that is the same for every way to spell this file, or `None` if there is no file.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    fn exists(&self, path: &Path) -> bool {
        self.identify(path).is_some()
    }

    /// False only if no file can lie under the path. That spares a question for each of them.
    fn may_be_folder(&self, _: &Path) -> bool {
        true
    }

    fn glance(&self, _: &Path) -> Glance {
        Glance::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// The file system.
pub struct Disk;

impl FileProvider for Disk {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        let canonical = || fs::canonicalize(path).unwrap_or_else(|_| path.into());
        self.exists(path).then(canonical)
    }

    fn exists(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir())
    }

    fn may_be_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn glance(&self, path: &Path) -> Glance {
        let Ok(own) = fs::symlink_metadata(path) else {
            return Glance::default();
        };
        // Other systems take a name in any letter case.
        let [is_plain_file, is_plain_folder] =
            [own.is_file(), own.is_dir()].map(|it| it && cfg!(target_os = "linux"));
        let file = match own.is_symlink() {
            true => fs::metadata(path).ok(),
            false => Some(own),
        };
        Glance {
            is_plain_file,
            is_plain_folder,
            stamp: file
                .filter(fs::Metadata::is_file)
                .and_then(|it| Stamp::of(&it)),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe could block, and a device need never end.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        check_size(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        File::open(path)?
            .take(limits::FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// No files at all, for text that is given in memory.
pub struct NoFiles;

impl FileProvider for NoFiles {
    fn identify(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES as u64 {
        let message = format!(
            "it is larger than the limit of {} MiB",
            limits::FILE_BYTES >> 20
        );
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// Source text from UTF-8, or from UTF-16 with a byte order mark. Bytes of any other encoding,
/// which can only stand in comments and strings, become replacement characters.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    check_size(bytes.len() as u64)?;
    as_source(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

/// As [`decode`], without a copy where the bytes are the text.
pub(super) fn decode_owned(bytes: Vec<u8>) -> io::Result<String> {
    check_size(bytes.len() as u64)?;
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => as_source(text),
        Ok(text) => decode(text.as_bytes()),
        Err(error) => decode(error.as_bytes()),
    }
}

fn as_source(text: String) -> io::Result<String> {
    // Compilers skip a stray NUL, so only the start of the file is held to the rule.
    let start = &text.as_bytes()[..text.len().min(8000)];
    if memchr::memchr_iter(0, start).nth(1).is_some() {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is a binary file",
        ));
    }
    let has_only_old_line_breaks = !text.contains('\n') && text.contains('\r');
    Ok(if has_only_old_line_breaks {
        text.replace('\r', "\n")
    } else {
        text
    })
}

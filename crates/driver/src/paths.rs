//! Spelling and comparing paths.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use warplens_preprocess::{Disk, FileProvider, decode};

use crate::Error;

/// Where the headers that NVRTC's clients give from memory seem to be. The log leaves it out.
pub(crate) const MEMORY_FOLDER: &str = "<memory>";

/// One spelling for each file, also for one that exists only in an editor.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || {
        Some(
            absolute
                .parent()?
                .canonicalize()
                .ok()?
                .join(path.file_name()?),
        )
    };
    (absolute.canonicalize().ok())
        .or_else(in_real_folder)
        .unwrap_or_else(|| without_dots(&absolute))
}

/// A path that a project file in `base` names. An absolute one stays as it is written, and a
/// relative one is spelled from the working folder if it lies inside.
pub(crate) fn resolve(base: &Path, written: &str) -> PathBuf {
    // Project files travel between systems, and no project has a backslash in a file name.
    let written = PathBuf::from(written.replace('\\', std::path::MAIN_SEPARATOR_STR));
    if written.is_absolute() {
        return written;
    }
    let joined = base.join(written);
    let tidy = without_dots(&joined);
    // Behind a symbolic link, `..` leads elsewhere than its spelling says.
    let path = if tidy == joined || identity(&tidy) == identity(&joined) {
        tidy
    } else {
        joined
    };
    from_working_folder(&path)
}

/// Relative if it lies inside the working folder.
pub(crate) fn from_working_folder(path: &Path) -> PathBuf {
    let working_folder = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(working_folder).unwrap_or(path) {
        inside if inside.as_os_str().is_empty() => PathBuf::from("."),
        inside => inside.to_owned(),
    }
}

/// Whether a path leads through a folder in which a package manager keeps other people's code.
pub fn is_installed(path: &Path) -> bool {
    const FOLDERS: &[&str] = &["site-packages", "dist-packages", "node_modules", "_deps"];
    path.iter()
        .any(|part| FOLDERS.iter().any(|name| part == *name))
}

/// The way from one identity to another, with slashes.
pub fn between(folder: &Path, file: &Path) -> String {
    let pairs = folder.components().zip(file.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    // Another drive has no relative path.
    let up = folder.components().skip(shared).filter(|_| shared > 0);
    let down = file.components().skip(shared);
    let steps = up
        .map(|_| "..".into())
        .chain(down.map(|it| it.as_os_str().to_string_lossy()));
    steps.collect::<Vec<_>>().join("/")
}

fn without_dots(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => {
                tidy.pop();
            }
            other => tidy.push(other),
        }
    }
    tidy
}

/// A `file:` URI for an absolute path, and a relative reference for any other.
pub fn uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'-')
        .remove(b'.')
        .remove(b'_');
    let text = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    // Windows marks a canonical path with this prefix.
    let text = text.strip_prefix("//?/").unwrap_or(&text);
    let escaped = utf8_percent_encode(text, ESCAPED).to_string();
    match escaped.as_str() {
        _ if path.is_relative() => escaped,
        share if share.starts_with("//") => format!("file:{share}"),
        rooted if rooted.starts_with('/') => format!("file://{rooted}"),
        drive => format!("file:///{}", drive.replacen("%3A", ":", 1)),
    }
}

/// Nothing unless it is a `file:` URI.
pub fn from_uri(uri: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8_lossy();
    let local = ["//localhost/", "///"]
        .iter()
        .find_map(|it| decoded.strip_prefix(it));
    Some(match local {
        Some(drive) if Path::new(drive).is_absolute() => drive.into(),
        Some(rest) => format!("/{rest}").into(),
        None => decoded.as_ref().into(),
    })
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let text = Disk.read(path).and_then(|bytes| decode(&bytes));
    text.map_err(|cause| Error::read(path, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uris_keep_spaces_and_accents() {
        let path = std::path::absolute("my café/a#1%.cu").unwrap();
        assert!(uri(&path).ends_with("/my%20caf%C3%A9/a%231%25.cu"));
        assert_eq!(from_uri(&uri(&path)), Some(path));
        assert_eq!(uri(Path::new("a:b.cu")), "a%3Ab.cu");
        assert_eq!(from_uri("untitled:1"), None);
    }
}

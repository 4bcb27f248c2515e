//! Spelling and comparing paths.

use std::path::{Component, Path, PathBuf};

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
    let working_folder = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(working_folder).unwrap_or(&path) {
        inside if inside.as_os_str().is_empty() => PathBuf::from("."),
        inside => inside.to_owned(),
    }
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

//! Lists files.

use std::path::{Path, PathBuf};

use anyhow::Result;

/// The files under a folder that have one of the extensions, in order. `""` stands for none.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extensions)?);
        } else if extensions
            .iter()
            .any(|wanted| path.extension().unwrap_or_default() == *wanted)
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

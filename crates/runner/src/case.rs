//! A case on disk: `timed/NAME` or `checked/NAME`, with a launch line and both compilers' PTX.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const FILES: [&str; 3] = ["launch.json", "warplens.ptx", "nvrtc.ptx"];

pub struct Case {
    pub name: String,
    /// As tests/kernels/README.md describes it.
    pub launch: String,
    /// It is heavy, and may be launched again on what it left in its buffers.
    pub is_timed: bool,
    pub ours: String,
    pub reference: String,
}

fn group(is_timed: bool) -> &'static str {
    if is_timed { "timed" } else { "checked" }
}

impl Case {
    pub fn write(&self, root: &Path) -> Result<()> {
        let folder = root.join(group(self.is_timed)).join(&self.name);
        fs::create_dir_all(&folder)?;
        for (file, text) in FILES
            .iter()
            .zip([&self.launch, &self.ours, &self.reference])
        {
            fs::write(folder.join(file), text)?;
        }
        Ok(())
    }

    /// The timed ones come last, and each group is in order of names.
    pub fn read_all(root: &Path) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for is_timed in [false, true] {
            for entry in fs::read_dir(root.join(group(is_timed)))
                .into_iter()
                .flatten()
            {
                let entry = entry?;
                let [launch, ours, reference] = FILES.map(|file| {
                    let path = entry.path().join(file);
                    fs::read_to_string(&path).with_context(|| path.display().to_string())
                });
                cases.push(Case {
                    name: entry.file_name().to_string_lossy().into(),
                    launch: launch?,
                    is_timed,
                    ours: ours?,
                    reference: reference?,
                });
            }
        }
        ensure!(!cases.is_empty(), "{} holds no cases", root.display());
        cases.sort_by(|a, b| (a.is_timed, &a.name).cmp(&(b.is_timed, &b.name)));
        Ok(cases)
    }
}

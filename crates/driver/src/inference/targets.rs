//! The targets that a project's build asks for, read from its text without running it.

use std::path::Path;

use warplens_target::{TargetSet, Versions, parse_arch_list};

use crate::Error;
use crate::paths::read_text;

const VARIABLES: &[&str] = &[
    "TORCH_CUDA_ARCH_LIST",
    "CMAKE_CUDA_ARCHITECTURES",
    "CUDAARCHS",
];

/// The first that names a target counts.
const FILES: &[&str] = &[
    "CMakeLists.txt",
    "CMakePresets.json",
    "setup.py",
    "pyproject.toml",
    "build/CMakeCache.txt",
];

pub struct NamedTargets {
    pub targets: TargetSet,
    /// Such as "CMAKE_CUDA_ARCHITECTURES in CMakeLists.txt".
    pub origin: String,
}

/// From the environment, else from the build's files in `folder`.
pub fn targets_of_build(folder: &Path) -> Result<Option<NamedTargets>, Error> {
    for name in VARIABLES {
        let list = std::env::var(name).unwrap_or_default();
        if !matches!(list.trim(), "" | "native") {
            let targets = parse_arch_list(&list, Versions::default());
            return Ok(Some(NamedTargets {
                targets: targets.map_err(|error| Error::usage(format!("{name}: {error}")))?,
                origin: format!("{name} in the environment"),
            }));
        }
    }
    Ok(FILES.iter().find_map(|file| {
        let text = read_text(&folder.join(file)).ok()?;
        let code = text
            .lines()
            .map(|line| line.split('#').next().unwrap_or(line));
        let code = Vec::from_iter(code).join("\n");
        VARIABLES.iter().find_map(|name| {
            // Where branches give it several values, any of them may be built.
            let values = code
                .split(name)
                .skip(1)
                .filter_map(|after| value(after, file));
            let targets: TargetSet = values.flatten().collect();
            let origin = format!("{name} in {file}");
            (!targets.is_empty()).then_some(NamedTargets { targets, origin })
        })
    }))
}

/// The list that follows a variable's name in an assignment.
fn value(after: &str, file: &str) -> Option<TargetSet> {
    let end = if file == "CMakeLists.txt" { ')' } else { '\n' };
    let statement = after.split(end).next()?.split("CACHE").next()?;
    let lists = statement
        .split(['"', '\'', '=', ')'])
        .filter(|it| it.trim() != "all");
    let mut lists = lists.map(|list| parse_arch_list(list, Versions::default()));
    lists.find_map(Result::ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assignments_in_each_language() {
        for (after, file) in [
            ("\n  75-real\n  80 CACHE STRING \"90\")", "CMakeLists.txt"),
            (" \"75;80\")", "CMakeLists.txt"),
            (":STRING=75;80\nOTHER=90", "build/CMakeCache.txt"),
            ("\"] = \"7.5 8.0+PTX\"", "setup.py"),
            ("', '7.5;8.0')", "setup.py"),
        ] {
            assert_eq!(value(after, file).unwrap().to_string(), "sm_75, sm_80");
        }
        assert_eq!(value(")\nset(OTHER 90)", "CMakeLists.txt"), None);
    }
}

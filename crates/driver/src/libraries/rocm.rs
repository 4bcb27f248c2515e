//! Finds HIP, and the libraries that lie beside it.

use std::path::PathBuf;

use warplens_preprocess::{Installation, MacroOption, Replaceable, TargetSet};

use super::{Machine, children, command_folders, defined_number};
use crate::project::Build;

pub(super) fn find(machine: &Machine, build: &Build) -> Vec<Installation> {
    let (flags, targets) = (&build.flags, build.selection.targets() & TargetSet::amd());
    if targets.is_empty() {
        return Vec::new();
    }
    let system = ["opt/rocm", "usr"].map(|it| machine.root.join(it));
    let versioned = children(&machine.root.join("opt"), "rocm-");
    let roots = (flags.rocm_root.iter().chain(&machine.rocm_homes))
        .chain(machine.environments.iter().chain(&system).chain(&versioned));
    let mut folders = (command_folders(flags).cloned()).chain(roots.map(|it| it.join("include")));
    let is_whole = |it: &PathBuf| {
        ["hip/hip_runtime.h", "hip/hip_version.h"]
            .iter()
            .all(|name| it.join(name).is_file())
    };
    let Some(folder) = folders.find(is_whole) else {
        return Vec::new();
    };
    let number = |part| {
        defined_number(
            &folder.join("hip/hip_version.h"),
            &format!("HIP_VERSION_{part}"),
        )
    };
    let version = number("MAJOR").zip(number("MINOR"));
    // These releases need the macro, which their own compilers define and Clang 22 does not.
    let wave_sizes = build
        .selection
        .configs()
        .iter()
        .filter(|_| version < Some((7, 0)));
    let wave_size = |config: &warplens_target::Config| MacroOption {
        targets: targets & config.target.into(),
        ..MacroOption::define(&format!("__AMDGCN_WAVEFRONT_SIZE={}", config.wave_size))
    };
    let hip = Installation {
        name: "HIP",
        version: version.map(|(major, minor)| format!("{major}.{minor}")),
        replaces: Some(Replaceable::Hip),
        folders: vec![folder.clone()],
        targets,
        macros: wave_sizes.map(wave_size).collect(),
    };
    let is_searched =
        folder.join("stdio.h").is_file() || command_folders(flags).any(|it| *it == folder);
    let others = Installation {
        name: "ROCm libraries",
        replaces: None,
        macros: Vec::new(),
        ..hip.clone()
    };
    [hip]
        .into_iter()
        .chain((!is_searched).then_some(others))
        .collect()
}

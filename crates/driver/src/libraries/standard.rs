//! Finds a GCC with its C++ library, and the C library that goes with it.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use warplens_preprocess::{Installation, MacroOption, Replaceable, TargetSet};

use super::{Machine, children, command_folders, defined_number, file_name, numbers, prefix_of};
use crate::Flags;

struct Gcc {
    prefix: PathBuf,
    /// Such as `x86_64-linux-gnu`.
    triple: String,
    version: Vec<u32>,
    /// libstdc++'s folders, and then GCC's own.
    folders: Vec<PathBuf>,
}

/// Both libraries, or neither.
pub(super) fn find(machine: &Machine, flags: &Flags) -> Vec<Installation> {
    let named = flags
        .host_compiler
        .as_ref()
        .and_then(|path| match path.is_dir() {
            true => machine.program(&path.join("gcc")),
            false => machine.program(path),
        });
    let compilers = [named, machine.program(Path::new("gcc"))];
    let [named, default] = compilers.map(|program| program.and_then(|it| beside(&it)));
    let on_path = command_folders(flags).find(|folder| folder.join("bits/stl_vector.h").is_file());
    let of_path = on_path.into_iter().flat_map(|folder| {
        let all = folder.ancestors().flat_map(installed_under);
        all.filter(|gcc| gcc.folders.contains(folder))
    });
    let root = flags.sysroot.as_ref().unwrap_or(&machine.root);
    let usr = root.join("usr");
    let chosen = flags
        .gcc_toolchain
        .iter()
        .flat_map(|it| installed_under(it));
    let default = default.filter(|_| flags.sysroot.is_none());
    let others = (machine.environments.iter().chain([&usr])).flat_map(|it| installed_under(it));
    let mut all = of_path
        .chain(chosen)
        .chain(named)
        .chain(default)
        .chain(others);
    let with_c_library = |gcc: Gcc| {
        let c_library = c_library(root, &gcc)?;
        Some(vec![cxx_library(gcc), c_library])
    };
    all.find_map(with_c_library).unwrap_or_default()
}

/// The GCC that a program is, or the newest that lies beside another compiler.
fn beside(program: &Path) -> Option<Gcc> {
    let mut all = installed_under(&prefix_of(program)?);
    let (name, suffix) = file_name(program).rsplit_once('-').unwrap_or_default();
    let major = numbers(suffix).first().copied();
    let is_named = |gcc: &Gcc| !name.contains("clang") && gcc.version.first() == major.as_ref();
    let index = all.iter().position(is_named).unwrap_or(0);
    (!all.is_empty()).then(|| all.swap_remove(index))
}

/// The newest first, without cross compilers.
fn installed_under(prefix: &Path) -> Vec<Gcc> {
    let triples = ["lib/gcc", "lib64/gcc"].map(|it| children(&prefix.join(it), ARCH));
    let linux = triples
        .iter()
        .flatten()
        .filter(|it| file_name(it).contains("linux"));
    let versions = linux.flat_map(|triple| children(triple, ""));
    versions.filter_map(|own| describe(prefix, &own)).collect()
}

/// `own` is `PREFIX/lib/gcc/TRIPLE/VERSION`.
fn describe(prefix: &Path, own: &Path) -> Option<Gcc> {
    let (name, triple) = (file_name(own), file_name(own.parent()?));
    let version = numbers(name);
    // The layouts of most systems, of conda, of cross compilers and of Gentoo.
    let layouts = [
        prefix.join("include/c++").join(name),
        own.join("include/c++"),
        prefix.join(triple).join("include/c++").join(name),
        own.join(format!("include/g++-v{}", version.first()?)),
    ];
    let library = layouts.into_iter().find(|it| it.join("vector").is_file())?;
    let multiarch = prefix.join("include").join(triple).join("c++").join(name);
    let is_configuration = |it: &PathBuf| it.join("bits/c++config.h").is_file();
    let configuration = [library.join(triple), multiarch]
        .into_iter()
        .find(is_configuration)?;
    let (backward, own) = (library.join("backward"), own.join("include"));
    let fixed =
        Some(own.with_file_name("include-fixed")).filter(|it| it.join("limits.h").is_file());
    own.join("stddef.h").is_file().then(|| Gcc {
        prefix: prefix.into(),
        triple: triple.into(),
        version,
        folders: [library, configuration, backward, own]
            .into_iter()
            .chain(fixed)
            .collect(),
    })
}

fn cxx_library(gcc: Gcc) -> Installation {
    // Debian's folders name only the major version, and most systems ship a second release.
    let [major, minor, patch] = [(0, 0), (1, 2), (2, 0)]
        .map(|(index, otherwise)| gcc.version.get(index).copied().unwrap_or(otherwise));
    let macros = [
        format!("__GNUC__={major}"),
        format!("__GNUG__={major}"),
        format!("__GNUC_MINOR__={minor}"),
        format!("__GNUC_PATCHLEVEL__={patch}"),
        format!("__VERSION__=\"{major}.{minor}.{patch}\""),
    ];
    Installation {
        name: "libstdc++",
        version: Some(Vec::from_iter(gcc.version.iter().map(u32::to_string)).join(".")),
        replaces: Some(Replaceable::Standard),
        folders: gcc.folders,
        targets: TargetSet::ALL,
        macros: macros.iter().map(|it| MacroOption::define(it)).collect(),
    }
}

fn c_library(root: &Path, gcc: &Gcc) -> Option<Installation> {
    let sysroot = gcc.prefix.join(&gcc.triple).join("sysroot");
    let has_library = |root: &&Path| root.join("usr/include/features.h").is_file();
    let usr = [&sysroot, root].into_iter().find(has_library)?.join("usr");
    let include = usr.join("include");
    let number = |name| defined_number(&include.join("features.h"), name);
    let version = number("__GLIBC__").zip(number("__GLIBC_MINOR__"));
    let multiarch = include.join(format!("{ARCH}-linux-gnu"));
    let folders = [usr.join("local/include"), multiarch, include.clone()];
    Some(Installation {
        name: if version.is_some() { "glibc" } else { "libc" },
        version: version.map(|(major, minor)| format!("{major}.{minor}")),
        replaces: Some(Replaceable::Standard),
        folders: folders.into_iter().filter(|it| it.is_dir()).collect(),
        targets: TargetSet::ALL,
        macros: Vec::new(),
    })
}

//! Finds CCCL and the toolkit's host libraries, for each toolkit that a build is judged by.

use std::path::{Path, PathBuf};

use warplens_preprocess::{Installation, Replaceable, TargetSet};
use warplens_target::Toolkit;

use super::{Machine, children, command_folders, defined_number, file_name, prefix_of};
use crate::Flags;
use crate::project::Build;

/// Files that tell the folders of CUB, Thrust and libcu++, which a source checkout keeps apart.
const CCCL_MARKS: [&str; 3] = ["cub/cub.cuh", "thrust/version.h", "cuda/std/type_traits"];

/// Include folders that were installed together.
pub(super) struct Site {
    folders: Vec<PathBuf>,
    /// Major and minor version of the toolkit, if its runtime is among them.
    release: Option<(u32, u32)>,
    /// The command searches these folders itself, or they are the system's.
    is_searched: bool,
}

pub(super) fn find(build: &Build, sites: &[Site]) -> Vec<Installation> {
    let configs = build.selection.configs().iter();
    let configs: Vec<_> = configs.filter(|it| it.target.is_nvidia()).collect();
    let mut toolkits: Vec<_> = configs.iter().map(|it| it.toolkit).collect();
    toolkits.sort();
    toolkits.dedup();
    let mut all = Vec::new();
    for toolkit in toolkits {
        let judged = configs.iter().filter(|it| it.toolkit == toolkit);
        let targets = judged.map(|it| it.target).collect();
        let (major, minor) = toolkit.version();
        let release = (major.into(), minor.into());
        // Names go only with a major release, so any minor one will do where the right one is absent.
        let fits = |site: &&Site| site.release.is_none_or(|it| it.0 == release.0);
        let mut fitting: Vec<_> = sites.iter().filter(fits).collect();
        fitting.sort_by_key(|site| site.release.is_some_and(|it| it != release));
        all.extend(cccl(&build.flags, &fitting, toolkit, targets));
        all.extend(curand(&fitting, targets));
        let unsearched = fitting.iter().filter(|site| !site.is_searched);
        all.extend(unsearched.map(|site| {
            Installation {
                version: site
                    .release
                    .map(|(major, minor)| format!("{major}.{minor}")),
                ..installation("CUDA libraries", None, site.folders.clone(), targets)
            }
        }));
    }
    all
}

fn installation(
    name: &'static str,
    replaces: Option<Replaceable>,
    folders: Vec<PathBuf>,
    targets: TargetSet,
) -> Installation {
    Installation {
        name,
        version: None,
        replaces,
        folders,
        targets,
        macros: Vec::new(),
    }
}

/// A copy that the project brings along comes first, whatever its version, as it does for nvcc.
fn cccl(
    flags: &Flags,
    sites: &[&Site],
    toolkit: Toolkit,
    targets: TargetSet,
) -> Option<Installation> {
    let holds = |folder: &Path, file: &str| folder.join(file).is_file();
    let is_of_toolkit = |folder: &Path| {
        ["cuda_runtime.h", "../cuda_runtime.h"]
            .iter()
            .any(|it| holds(folder, it))
    };
    let mut folders: Vec<PathBuf> = command_folders(flags)
        .filter(|folder| CCCL_MARKS.iter().any(|it| holds(folder, it)) && !is_of_toolkit(folder))
        .cloned()
        .collect();
    let version =
        |folder: &PathBuf| defined_number(&folder.join("thrust/version.h"), "THRUST_VERSION");
    if !CCCL_MARKS
        .iter()
        .all(|mark| folders.iter().any(|it| holds(it, mark)))
    {
        // CUDA 11 has Thrust 1, CUDA 12 has CCCL 2, and so on.
        let major = u32::from(toolkit.version().0) - 10;
        let candidates = sites.iter().flat_map(|site| &site.folders);
        let mut candidates = candidates.flat_map(|it| [it.join("cccl"), it.clone()]);
        folders.push(candidates.find(|it| version(it).is_some_and(|it| it / 100_000 == major))?);
    }
    let spell = |it: u32| format!("{}.{}.{}", it / 100_000, it / 100 % 1000, it % 100);
    Some(Installation {
        version: folders.iter().find_map(version).map(spell),
        ..installation("CCCL", Some(Replaceable::Cccl), folders, targets)
    })
}

fn curand(sites: &[&Site], targets: TargetSet) -> Option<Installation> {
    let mut folders = sites.iter().flat_map(|site| &site.folders);
    let folder = folders.find(|it| it.join("curand_kernel.h").is_file())?;
    let number = |part| defined_number(&folder.join("curand.h"), &format!("CURAND_VER_{part}"));
    Some(Installation {
        version: (number("MAJOR").zip(number("MINOR"))).map(|(a, b)| format!("{a}.{b}")),
        ..installation(
            "cuRAND",
            Some(Replaceable::Curand),
            vec![folder.clone()],
            targets,
        )
    })
}

pub(super) fn sites_of_command(flags: &Flags) -> Vec<Site> {
    let sites = command_folders(flags).map(|it| Site::new(vec![it.clone()], true));
    sites.filter(|it| it.release.is_some()).collect()
}

pub(super) fn sites(machine: &Machine, flags: &Flags) -> Vec<Site> {
    let of_program = |name: &Path| prefix_of(&machine.program(name)?);
    let under = |root: PathBuf| {
        let targets = children(&root.join("targets"), "").into_iter();
        let folders = [root]
            .into_iter()
            .chain(targets)
            .map(|it| it.join("include"));
        folders
            .map(|it| Site::new(vec![it], false))
            .find(|it| it.release.is_some())
    };
    let mut all = sites_of_command(flags);
    let named = (flags.toolkit_root.clone()).or_else(|| of_program(flags.compiler.as_deref()?));
    let homes = named.into_iter().chain(machine.cuda_homes.iter().cloned());
    all.extend(homes.filter_map(under));
    all.extend(machine.site_packages().iter().flat_map(|it| wheels(it)));
    let default = of_program(Path::new("nvcc"));
    let system = ["usr/local/cuda", "opt/cuda", "usr"].map(|it| machine.root.join(it));
    let versioned = children(&machine.root.join("usr/local"), "cuda-");
    let others = machine
        .environments
        .iter()
        .cloned()
        .chain(default)
        .chain(system);
    all.extend(others.chain(versioned).filter_map(under));
    for site in &mut all {
        site.is_searched |= site.folders[0].join("stdio.h").is_file();
    }
    all
}

/// NVIDIA's wheels share one folder for each release from CUDA 13 on, and had one each before.
fn wheels(site_packages: &Path) -> Vec<Site> {
    let packages = children(&site_packages.join("nvidia"), "").into_iter();
    let is_shared = |it: &PathBuf| {
        file_name(it)
            .strip_prefix("cu")
            .is_some_and(|it| it.parse::<u8>().is_ok())
    };
    let (shared, apart): (Vec<_>, Vec<_>) = packages.partition(is_shared);
    let groups = shared.into_iter().map(|it| vec![it]).chain([apart]);
    let site = |group: Vec<PathBuf>| {
        let folders = group.iter().map(|it| it.join("include"));
        let folders: Vec<_> = folders.filter(|it| it.is_dir()).collect();
        (!folders.is_empty()).then(|| Site::new(folders, false))
    };
    groups.filter_map(site).collect()
}

impl Site {
    fn new(folders: Vec<PathBuf>, is_searched: bool) -> Site {
        let version =
            |it: &PathBuf| defined_number(&it.join("cuda_runtime_api.h"), "CUDART_VERSION");
        let version = folders.iter().find_map(version);
        Site {
            release: version.map(|it| (it / 1000, it % 1000 / 10)),
            folders,
            is_searched,
        }
    }
}

//! What NVIDIA's software this machine has: a real NVRTC, an assembler, and of which release.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use warplens_driver::options::{nearest_toolkit, toolkit_in};
use warplens_driver::toolkit_folders;
use warplens_target::Toolkit;

const LIBRARY_FOLDERS: [&str; 4] = [
    "lib",
    "lib64",
    "lib/x86_64-linux-gnu",
    "lib/aarch64-linux-gnu",
];

pub struct Installed {
    /// The release whose place this library takes.
    pub toolkit: Toolkit,
    pub nvrtc: Option<PathBuf>,
    /// Each is ptxas or the nvJitLink library. The first that can do a job does it.
    pub assemblers: Vec<PathBuf>,
}

impl Installed {
    pub fn get() -> &'static Self {
        static FOUND: OnceLock<Installed> = OnceLock::new();
        FOUND.get_or_init(|| match cfg!(test) {
            true => Self::among(&[], &[]),
            false => {
                let roots = toolkit_folders(own_environments());
                let of_roots = roots
                    .iter()
                    .flat_map(|root| LIBRARY_FOLDERS.map(|it| root.join(it)));
                let search_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
                let searched = env::split_paths(&search_path).filter(|it| it.is_absolute());
                // A Python client takes the wheels of its environment before anything else.
                let (wheels, others): (Vec<_>, Vec<_>) = of_roots.partition(|it| is_in_wheel(it));
                Self::among(&roots, &[wheels, searched.collect(), others].concat())
            }
        })
    }

    fn among(roots: &[PathBuf], library_folders: &[PathBuf]) -> Self {
        let asked = env::var("WARPLENS_JIT_CUDA")
            .ok()
            .and_then(|it| it.parse().ok());
        let libraries = |stem: &'static str, toolkit: Option<Toolkit>| {
            let mut majors: Vec<_> = Toolkit::all().rev().map(|it| it.version().0).collect();
            majors.dedup();
            majors.retain(|&major| toolkit.is_none_or(|it| it.version().0 == major));
            // All of CUDA 11 shares one name.
            let name = move |&major: &u8| {
                format!("{stem}.so.{major}{}", if major == 11 { ".2" } else { "" })
            };
            let names: Vec<_> = majors.iter().map(name).collect();
            let mut paths = library_folders
                .iter()
                .flat_map(|folder| names.iter().map(|it| folder.join(it)));
            paths.find_map(|path| path.canonicalize().ok().filter(|it| !is_ours(it)))
        };
        let nvrtc = chosen("WARPLENS_JIT_NVRTC");
        let release_of_nvrtc = nvrtc
            .clone()
            .flatten()
            .or_else(|| libraries("libnvrtc", asked));
        let toolkit = asked
            .or_else(|| release_beside(release_of_nvrtc.as_deref()?))
            .or_else(|| roots.iter().find_map(|root| toolkit_in(root)))
            .unwrap_or(Toolkit::NEWEST);
        // A driver loads the machine code of its own major release, and of older ones.
        let fits = |root: &&PathBuf| {
            toolkit_in(root).is_none_or(|it| it.version().0 == toolkit.version().0)
        };
        let assemblers = match chosen("WARPLENS_JIT_ASSEMBLER") {
            Some(choice) => Vec::from_iter(choice),
            None => {
                let mut programs = roots.iter().filter(fits).map(|root| root.join("bin/ptxas"));
                let ptxas = programs.find(|it| it.is_file());
                libraries("libnvJitLink", Some(toolkit))
                    .into_iter()
                    .chain(ptxas)
                    .collect()
            }
        };
        Self {
            toolkit,
            nvrtc: nvrtc.unwrap_or(release_of_nvrtc).filter(|it| !is_ours(it)),
            assemblers,
        }
    }
}

/// What a variable chooses, if it is set: a file, or nothing for `off`.
fn chosen(variable: &str) -> Option<Option<PathBuf>> {
    let value = env::var_os(variable).filter(|it| !it.is_empty())?;
    Some((value != "off" && value != "0").then(|| value.into()))
}

fn is_in_wheel(folder: &Path) -> bool {
    folder
        .ancestors()
        .nth(2)
        .is_some_and(|it| it.ends_with("nvidia"))
}

/// `warplens jit` gives this library NVRTC's names, and users may too.
fn is_ours(library: &Path) -> bool {
    let real = library.canonicalize().ok();
    real.is_some() && real == own_path()
}

/// The library of NVRTC's builtins, which has the whole version in its name.
pub fn builtins_beside(nvrtc: &Path) -> Option<(PathBuf, (u8, u8))> {
    let folder = nvrtc.parent()?.read_dir().ok()?;
    let with_version = |path: PathBuf| {
        let version = path
            .file_name()?
            .to_str()?
            .strip_prefix("libnvrtc-builtins.so.")?;
        let (major, minor) = version.split_once('.')?;
        let version = (major.parse().ok()?, minor.parse().ok()?);
        let fits = nvrtc.to_string_lossy().contains(&format!(".so.{major}"));
        fits.then_some((path, version))
    };
    folder
        .flatten()
        .find_map(|entry| with_version(entry.path()))
}

fn release_beside(nvrtc: &Path) -> Option<Toolkit> {
    Some(nearest_toolkit(
        builtins_beside(&nvrtc.canonicalize().ok()?)?.1,
    ))
}

/// The environments of the running program and of this library, which need not be activated.
fn own_environments() -> Vec<PathBuf> {
    // A virtual environment's `python` is a link, so the name that it was started by counts.
    let started = env::args_os().next().map(PathBuf::from);
    let program = started.map(|it| warplens_driver::options::on_search_path(&it.to_string_lossy()));
    let files = program
        .and_then(|it| std::path::absolute(it).ok())
        .into_iter()
        .chain(own_path());
    files
        .filter_map(|it| Some(it.parent()?.parent()?.to_owned()))
        .collect()
}

#[cfg(unix)]
fn own_path() -> Option<PathBuf> {
    use std::os::unix::ffi::OsStrExt;
    // SAFETY: the address lies in this library, and the loader keeps the name while that is loaded.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let is_known = libc::dladdr(own_path as *const _, &mut info) != 0;
        let name = is_known.then(|| std::ffi::CStr::from_ptr(info.dli_fname))?;
        Path::new(std::ffi::OsStr::from_bytes(name.to_bytes()))
            .canonicalize()
            .ok()
    }
}

#[cfg(not(unix))]
fn own_path() -> Option<PathBuf> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_is_nvrtcs_and_the_assembler_fits_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in [
            "cuda-13.0/bin/ptxas",
            "cuda-13.0/lib/libnvJitLink.so.13",
            "wheel/lib/libnvrtc.so.12",
            "wheel/lib/libnvrtc-builtins.so.12.4",
            "cuda-12.6/bin/ptxas",
        ] {
            std::fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            std::fs::write(root.join(file), "").unwrap();
        }
        let roots = ["cuda-13.0", "wheel", "cuda-12.6"].map(|it| root.join(it));
        let found = Installed::among(&roots, &roots.clone().map(|it| it.join("lib")));
        assert_eq!(found.toolkit.version(), (12, 4));
        assert_eq!(found.nvrtc, Some(root.join("wheel/lib/libnvrtc.so.12")));
        assert_eq!(found.assemblers, [root.join("cuda-12.6/bin/ptxas")]);
    }
}

//! `warplens jit`: runs a program with warplens's library in NVRTC's place.

use std::env;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Outcome, args};

const LIBRARY: &str = "libwarplens_nvrtc.so";

/// The names by which clients ask the loader for NVRTC.
const NAMES: [&str; 4] = [
    "libnvrtc.so",
    "libnvrtc.so.13",
    "libnvrtc.so.12",
    "libnvrtc.so.11.2",
];

pub fn run(args: &args::Jit) -> Outcome {
    let library = library()?;
    let folder = links_to(&library)
        .map_err(|cause| format!("cannot give {} NVRTC's names: {cause}", library.display()))?;
    let [program, arguments @ ..] = &args.command[..] else {
        return Err("no program was given".into());
    };
    let link = folder.join(NAMES[0]);
    // The loader splits its list at spaces, but also searches for a bare name.
    let has_space = link.to_string_lossy().contains(' ');
    let preloaded = if has_space {
        NAMES[0].as_ref()
    } else {
        link.as_os_str()
    };
    let mut command = Command::new(program);
    command.args(arguments);
    // cuda-pathfinder takes a library that is loaded already, and cudarc asks the loader by name.
    command.env(
        "LD_PRELOAD",
        appended(env::var_os("LD_PRELOAD"), Some(preloaded.into())),
    );
    command.env(
        "LD_LIBRARY_PATH",
        appended(Some(folder.into()), env::var_os("LD_LIBRARY_PATH")),
    );
    // tinygrad's own setting, which may already name the real one.
    let real = env::var_os("NVRTC_PATH").filter(|it| Path::new(it).is_file());
    if let Some(real) = real.filter(|_| env::var_os("WARPLENS_JIT_NVRTC").is_none()) {
        command.env("WARPLENS_JIT_NVRTC", real);
    }
    command.env("NVRTC_PATH", link);
    Err(format!(
        "cannot run {}: {}",
        program.display(),
        become_program(command)
    )
    .into())
}

/// Cargo puts it beside the program, and the wheel into `lib`.
fn library() -> Result<PathBuf, String> {
    let program = env::current_exe().map_err(|cause| format!("cannot find warplens: {cause}"))?;
    let beside = [LIBRARY.into(), format!("../lib/{LIBRARY}")].map(|it| program.with_file_name(it));
    let mut candidates = beside.iter();
    candidates.find_map(|path| path.canonicalize().ok()).ok_or_else(|| {
        format!(
            "there is no {}; the wheel has it, and `cargo build --release -p warplens-nvrtc` makes it",
            beside[0].display()
        )
    })
}

fn appended(first: Option<OsString>, second: Option<OsString>) -> OsString {
    let parts = [first, second].into_iter().flatten();
    Vec::from_iter(parts.filter(|it| !it.is_empty())).join(OsStr::new(":"))
}

/// A folder in the user's cache, since a wheel can hold no links and its own may be read-only.
fn links_to(library: &Path) -> io::Result<PathBuf> {
    let absolute = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|it| it.is_absolute())
    };
    let cache = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let cache = cache.ok_or_else(|| io::Error::other("neither XDG_CACHE_HOME nor HOME is set"))?;
    let mut hasher = DefaultHasher::new();
    library.hash(&mut hasher);
    let folder = cache.join(format!("warplens/jit/{:016x}", hasher.finish()));
    std::fs::create_dir_all(&folder)?;
    for name in NAMES {
        match link(library, folder.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
    Ok(folder)
}

#[cfg(target_os = "linux")]
use std::os::unix::fs::symlink as link;

/// The program gets this process, and so its signals and its exit status.
#[cfg(target_os = "linux")]
fn become_program(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &Path, _: PathBuf) -> io::Result<()> {
    Err(io::Error::other("`warplens jit` needs Linux"))
}

#[cfg(not(target_os = "linux"))]
fn become_program(_: Command) -> io::Error {
    io::ErrorKind::Unsupported.into()
}

//! The temporary folder with the stand-ins, and the environment that leads a build to them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use warplens_driver::inference::PyTorch;
use warplens_driver::options::toolkit_in;
use warplens_driver::paths;
use warplens_target::Toolkit;

use super::stand_in::{self, Role};

/// These get a stand-in even if they are not installed.
const ALWAYS: &[&str] = &["nvcc", "hipcc", "cc", "c++", "gcc", "g++", "ar", "ranlib"];

/// Variables that may name a host program by its full path. Any variable may name a GPU compiler.
const HOST_VARIABLES: &[&str] = &["CC", "CXX", "AR", "CUDACXX", "HIPCXX"];

/// Variables that name the toolkit's folder. The first three are set even if they were not.
const TOOLKIT_VARIABLES: &[&str] = &[
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_ROOT",
    "CUDA_DIR",
    "CUDA_INSTALL_PATH",
    "CUDA_TOOLKIT_PATH",
    "CUDA_TOOLKIT_ROOT_DIR",
];
const ALWAYS_SET: usize = 3;

/// Without it PyTorch asks the machine's GPU, and fails if there is none.
const ARCH_LIST: (&str, &str) = ("TORCH_CUDA_ARCH_LIST", "7.5;8.0;8.6;8.9;9.0");

pub struct Stage {
    _guard: tempfile::TempDir,
    /// By [`paths::identity`]. It is laid out as a toolkit.
    folder: PathBuf,
    /// The real one's folder.
    pub toolkit: Option<PathBuf>,
    variables: BTreeMap<String, OsString>,
    command: Vec<OsString>,
}

impl Stage {
    pub fn new(command: &[OsString], claimed: Option<Toolkit>) -> io::Result<Self> {
        let guard = tempfile::TempDir::with_prefix("warplens-record")?;
        let folder = paths::identity(guard.path());
        let search_path =
            Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let mut programs = installed_programs(&search_path);
        let toolkit = real_toolkit(programs.get("nvcc").and_then(Option::as_deref));
        programs.insert(
            "nvcc".into(),
            toolkit.as_ref().map(|it| it.join("bin/nvcc")),
        );
        let release = (claimed.or_else(|| toolkit_in(toolkit.as_ref()?)))
            .or_else(|| PyTorch::installed()?.toolkit)
            .unwrap_or(Toolkit::NEWEST);
        let mut stage = Self {
            _guard: guard,
            folder,
            toolkit,
            variables: BTreeMap::new(),
            command: command.to_vec(),
        };
        stage.lay_out_toolkit(release)?;
        stage.redirect_variables(&mut programs);
        stage.redirect_command(&mut programs);
        let bin = stage.folder.join("bin");
        for (name, real) in &programs {
            stage.add_stand_in(&bin, name, real.as_deref())?;
        }
        let mut shells = search_path.iter().map(|it| it.join(stand_in::SHELL));
        let bash = shells.find(|it| it.is_file());
        let search_path = env::join_paths([bin].into_iter().chain(search_path));
        stage.set("PATH", search_path.map_err(io::Error::other)?);
        stage.steer_make(bash.as_deref())?;
        stage.steer_build_tools()?;
        Ok(stage)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn build(&self) -> Command {
        let mut build = Command::new(&self.command[0]);
        build.args(&self.command[1..]).envs(&self.variables);
        build
    }

    /// Whether a command is of a PyTorch extension whose targets nobody chose.
    pub fn has_default_targets_in(&self, arguments: &[String]) -> bool {
        let has = |part: &str| arguments.iter().any(|it| it.contains(part));
        let has_target = |it: &str| has(&format!("-gencode=arch=compute_{}", it.replace('.', "")));
        self.variables.contains_key(ARCH_LIST.0)
            && has("TORCH_EXTENSION_NAME")
            && ARCH_LIST.1.split(';').all(has_target)
    }

    fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.to_owned(), value.into());
    }

    /// Builds look into a toolkit's folders and files before they call nvcc.
    fn lay_out_toolkit(&mut self, release: Toolkit) -> io::Result<()> {
        fs::create_dir(self.folder.join("bin"))?;
        let manifest = serde_json::json!({"cuda": {"version": format!("{release}.0")}});
        fs::write(self.folder.join("version.json"), manifest.to_string())?;
        for name in ["include", "lib", "lib64", "targets"] {
            match self
                .toolkit
                .as_ref()
                .map(|it| it.join(name))
                .filter(|it| it.is_dir())
            {
                #[cfg(unix)]
                Some(real) => std::os::unix::fs::symlink(real, self.folder.join(name))?,
                _ => fs::create_dir(self.folder.join(name))?,
            }
        }
        for (at, name) in TOOLKIT_VARIABLES.iter().enumerate() {
            if at < ALWAYS_SET || env::var_os(name).is_some() {
                self.set(name, self.folder.clone());
            }
        }
        Ok(())
    }

    fn redirect_variables(&mut self, programs: &mut Programs) {
        for (name, value) in env::vars_os() {
            if let (Some(name), Some(value)) = (name.to_str(), value.to_str())
                && let Some(redirected) = self.redirected(name, value, programs)
            {
                self.set(name, redirected);
            }
        }
    }

    /// The build may be a compiler itself, or set a variable as in `env NVCC=/opt/bin/nvcc`.
    fn redirect_command(&mut self, programs: &mut Programs) {
        for at in 0..self.command.len() {
            let word = self.command[at].to_str().unwrap_or_default();
            let redirected = match word.split_once('=') {
                // An option's value may be kept, as in CMake's cache, and the stage will be gone.
                Some((name, value)) if !name.starts_with('-') => {
                    let value = self.redirected(name, value, programs);
                    value.map(|value| format!("{name}={value}"))
                }
                None if at == 0 => self.redirected(HOST_VARIABLES[0], word, programs),
                _ => None,
            };
            if let Some(word) = redirected {
                self.command[at] = word.into();
            }
        }
    }

    /// A value such as `/opt/bin/g++ -m64` with the stand-in's path, if that differs.
    fn redirected(&self, variable: &str, value: &str, programs: &mut Programs) -> Option<String> {
        let is_meant = |role| role == Role::GpuCompiler || HOST_VARIABLES.contains(&variable);
        let words = value.split(' ').map(|word| match word.rsplit_once('/') {
            Some((_, name))
                if Role::of(name).is_some_and(is_meant)
                    && !word.contains([':', '='])
                    && !Path::new(word).is_dir() =>
            {
                programs.insert(name.to_owned(), Some(word.into()));
                self.folder.join("bin").join(name).display().to_string()
            }
            _ => word.to_owned(),
        });
        Some(Vec::from_iter(words).join(" ")).filter(|it| it != value)
    }

    fn add_stand_in(&self, folder: &Path, name: &str, real: Option<&Path>) -> io::Result<()> {
        let call = stand_in::command_line(&self.folder, name, real)?;
        let path = folder.join(name);
        fs::write(&path, format!("#!/bin/sh\nexec {call} \"$@\"\n"))?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(())
    }

    /// Every command must run, also one whose object is up to date.
    fn steer_make(&mut self, bash: Option<&Path>) -> io::Result<()> {
        let inherited = env::var("MAKEFLAGS").unwrap_or_default();
        let mut flags = format!("{inherited} --always-make --keep-going");
        let shell = self.folder.join(stand_in::SHELL).display().to_string();
        // make would split the shell's path at a space.
        if bash.is_some() && !shell.contains(char::is_whitespace) {
            self.add_stand_in(&self.folder, stand_in::SHELL, bash)?;
            flags += &format!(" SHELL={shell}");
        }
        self.set("MAKEFLAGS", flags.trim_start());
        Ok(())
    }

    /// The same for other tools, and nothing may be installed.
    fn steer_build_tools(&mut self) -> io::Result<()> {
        self.set("CARGO_TARGET_DIR", self.folder.join("cargo"));
        self.set("TORCH_EXTENSIONS_DIR", self.folder.join("extensions"));
        self.set("CCACHE_DISABLE", "1");
        if env::var_os(ARCH_LIST.0).is_none_or(|it| it.is_empty()) {
            self.set(ARCH_LIST.0, ARCH_LIST.1);
        }
        // A wheel would lack the extension, so its staging folder is one that cannot be made.
        let path = self.folder.join("setuptools.cfg");
        let folder = self.folder.display().to_string().replace('%', "%%");
        let settings = format!(
            "[build]\nbuild_base = {folder}/build\n\
             [build_ext]\nforce = 1\n\
             [install]\nroot = {folder}/installed\n\
             [bdist_wheel]\nbdist_dir = {folder}/version.json/warplens-makes-no-wheel\n"
        );
        fs::write(&path, settings)?;
        self.set("DIST_EXTRA_CONFIG", path);
        Ok(())
    }
}

/// The real program behind each name.
type Programs = BTreeMap<String, Option<PathBuf>>;

fn installed_programs(search_path: &[PathBuf]) -> Programs {
    let mut programs: Programs = ALWAYS.iter().map(|&name| (name.into(), None)).collect();
    let entries = search_path
        .iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    for entry in entries {
        let name = entry.file_name().into_string().unwrap_or_default();
        if Role::of(&name).is_some() && entry.path().is_file() {
            programs
                .entry(name)
                .or_default()
                .get_or_insert(entry.path());
        }
    }
    programs
}

fn real_toolkit(nvcc: Option<&Path>) -> Option<PathBuf> {
    let homes = TOOLKIT_VARIABLES.iter().filter_map(env::var_os);
    let of_program = nvcc.and_then(|it| Some(paths::identity(it).parent()?.parent()?.to_owned()));
    let mut roots = (homes.map(PathBuf::from).chain(of_program)).chain(["/usr/local/cuda".into()]);
    roots.find(|root| root.is_absolute() && root.join("bin/nvcc").is_file())
}

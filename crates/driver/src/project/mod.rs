//! Decides how each file is built. From the bottom up the layers are `warplens.toml`, its
//! overrides, the file's compile command and the command line.

mod builds;
mod compile_commands;
mod discover;
mod macros;
mod search;
mod settings;
pub(crate) mod tree;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use compile_commands::{FILE_NAME as COMPILE_COMMANDS_FILE, database_candidates};
pub(crate) use discover::walk;
pub use discover::{Inputs, is_device_c, is_gpu_header, is_gpu_source};
pub use macros::command_macros;
use rustc_hash::FxHashMap;
pub use search::Search;
pub use settings::FILE_NAME as SETTINGS_FILE;
use tree::Tree;
pub use tree::sources_leading_to;
use warplens_preprocess::{Language, Subset};
use warplens_target::{Selection, TargetSet};

use crate::options::flags::language_by_extension;
use crate::paths::read_text;
use crate::{Error, Flags, paths};
use compile_commands::CompileCommands;
use settings::Settings;

#[derive(Clone, Debug, Default)]
pub struct ProjectOptions {
    /// The topmost layer.
    pub flags: Flags,
    pub settings: SettingsChoice,
    pub compile_commands: DatabaseChoice,
    /// Whether `excludes` also holds for files that are named one by one.
    pub force_exclude: bool,
    /// Whether a unit without a command gets the flags that it evidently needs.
    pub infers_flags: bool,
}

#[derive(Clone, Debug, Default)]
pub enum SettingsChoice {
    /// For each source, the `warplens.toml` in its folder or the nearest above.
    #[default]
    Nearest,
    File(PathBuf),
    None,
}

#[derive(Clone, Debug, Default)]
pub enum DatabaseChoice {
    #[default]
    None,
    /// A `compile_commands.json`, or its folder. It also says which files are units.
    Given(PathBuf),
    /// For each source, the first of its [`database_candidates`] that builds GPU code of its tree.
    Nearest,
}

pub struct Project {
    options: ProjectOptions,
    database: Option<Arc<CompileCommands>>,
    databases_by_folder: RefCell<FxHashMap<PathBuf, Option<Arc<CompileCommands>>>>,
    scopes: RefCell<search::Scopes>,
    settings_by_path: RefCell<FxHashMap<PathBuf, Arc<Settings>>>,
}

/// A file that is compiled on its own, and the ways in which it is.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Spelled as given.
    pub path: PathBuf,
    pub builds: Vec<Build>,
}

/// Targets that share their flags.
#[derive(Clone, Debug)]
pub struct Build {
    pub selection: Selection,
    pub language: Language,
    pub flags: Flags,
    /// For `__CUDA_ARCH_LIST__`: all that one compile command builds. Without it, each target is
    /// judged as if built alone.
    pub built_together: Option<TargetSet>,
    pub subset: Subset,
    /// Set if flags are to be inferred.
    pub search: Option<Search>,
}

impl Project {
    pub fn new(options: ProjectOptions) -> Result<Self, Error> {
        Ok(Self {
            database: match &options.compile_commands {
                DatabaseChoice::Given(path) => Some(Arc::new(CompileCommands::load(path)?)),
                DatabaseChoice::None | DatabaseChoice::Nearest => None,
            },
            databases_by_folder: RefCell::default(),
            scopes: RefCell::default(),
            settings_by_path: RefCell::default(),
            options,
        })
    }

    /// The file need not exist, since its text may come from an editor.
    pub fn unit(&self, path: &Path) -> Result<Unit, Error> {
        let identity = paths::identity(path);
        let settings = self.settings(&identity)?;
        let (base, by_target) = match &settings {
            Some(settings) => (
                settings.flags(&identity),
                settings.flags_by_target(&identity),
            ),
            None => Default::default(),
        };
        let no_command = [Flags::default()];
        let database = self.database_for(&identity)?;
        let compiled = database.as_ref().and_then(|all| all.nearest(&identity));
        let mut builds = Vec::new();
        for command in compiled.map_or(&no_command[..], |file| &file.commands) {
            let upper = [command, &self.options.flags];
            builds.extend(builds::of(path, &base, &by_target, upper)?);
        }
        if self.options.infers_flags && compiled.is_none() {
            for build in &mut builds {
                build.search = Some(self.scopes.borrow_mut().search(&identity, &build.flags));
            }
        }
        let unit = Unit {
            path: path.to_owned(),
            builds,
        };
        // A file that is named together with its targets is judged as asked.
        let own = self.own_targets(&unit, false)?;
        Ok(match own.is_empty() || self.options.flags.arch.is_some() {
            true => unit,
            false => unit.restricted_to(own),
        })
    }

    /// A unit's targets without the other vendor's, unless they were chosen for this very file.
    /// CUDA sources are built for AMD too, unless they stand `beside_hip` and have no flags for it.
    fn own_targets(&self, unit: &Unit, beside_hip: bool) -> Result<TargetSet, Error> {
        let identity = paths::identity(&unit.path);
        let settings = self.settings(&identity)?;
        let has_flags_for_amd = |it: &Arc<Settings>| {
            (it.flags_by_target(&identity).iter())
                .any(|(targets, _)| targets.intersects(TargetSet::amd()))
        };
        let of_cuda = match beside_hip && !settings.as_ref().is_some_and(has_flags_for_amd) {
            true => TargetSet::nvidia(),
            false => TargetSet::ALL,
        };
        let by_settings = |it: Arc<Settings>| {
            it.chooses_targets_by_path(&identity) || it.flags(&identity).language.is_some()
        };
        let is_chosen = self.options.flags.language.is_some()
            || unit
                .builds
                .iter()
                .any(|it| it.flags.compiler_kind.is_some())
            || settings.is_some_and(by_settings);
        let vendor = match language_by_extension(&unit.path) {
            _ if is_chosen => TargetSet::ALL,
            Some(Language::Hip) => TargetSet::amd(),
            Some(Language::Cuda) => of_cuda,
            None if is_gpu_header(&unit.path) => of_cuda,
            Some(Language::C) | None => TargetSet::ALL,
        };
        Ok(unit.targets() & vendor)
    }

    pub fn excludes(&self, path: &Path) -> Result<bool, Error> {
        let identity = paths::identity(path);
        let settings = self.settings(&identity)?;
        Ok(settings.is_some_and(|settings| settings.excludes(&identity)))
    }

    /// The baseline that the settings of a file name.
    pub fn baseline_for(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        let settings = self.settings(&paths::identity(path))?;
        Ok(settings.and_then(|settings| settings.baseline.clone()))
    }

    pub fn has_database(&self) -> bool {
        self.database.is_some()
    }

    /// Whether the compile database builds this very file for a GPU.
    pub fn has_command_for(&self, path: &Path) -> bool {
        let database = self.database.as_ref();
        database.is_some_and(|database| database.files.contains_key(&paths::identity(path)))
    }

    /// The databases that were found without being named.
    pub fn found_databases(&self) -> Vec<PathBuf> {
        let found = self.databases_by_folder.borrow();
        let mut paths: Vec<_> = (found.values().flatten().map(|it| it.path.clone())).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    fn database_for(&self, identity: &Path) -> Result<Option<Arc<CompileCommands>>, Error> {
        let is_sought = matches!(self.options.compile_commands, DatabaseChoice::Nearest);
        let Some(folder) = identity.parent().filter(|_| is_sought) else {
            return Ok(self.database.clone());
        };
        if let Some(known) = self.databases_by_folder.borrow().get(folder) {
            return Ok(known.clone());
        }
        let found = match CompileCommands::of_tree(folder)? {
            Some(database) => Some(Arc::new(database)),
            None => self.database_for(folder)?,
        };
        let mut known = self.databases_by_folder.borrow_mut();
        known.insert(folder.to_owned(), found.clone());
        Ok(found)
    }

    fn settings(&self, identity: &Path) -> Result<Option<Arc<Settings>>, Error> {
        let path = match &self.options.settings {
            SettingsChoice::Nearest => find_settings(identity),
            SettingsChoice::File(path) => Some(path.clone()),
            SettingsChoice::None => None,
        };
        let Some(path) = path else { return Ok(None) };
        let mut loaded = self.settings_by_path.borrow_mut();
        if !loaded.contains_key(&path) {
            loaded.insert(path.clone(), Arc::new(Settings::load(&path)?));
        }
        Ok(loaded.get(&path).cloned())
    }
}

impl Unit {
    pub fn selection(&self) -> Selection {
        let configs = self
            .builds
            .iter()
            .flat_map(|build| build.selection.configs());
        configs.copied().collect()
    }

    /// The unit as it is built for some of its targets.
    #[must_use]
    pub fn restricted_to(mut self, targets: TargetSet) -> Self {
        for build in &mut self.builds {
            build.selection = build.selection.restrict(targets);
        }
        self.builds
            .retain(|build| !build.selection.configs().is_empty());
        self
    }

    pub fn targets(&self) -> TargetSet {
        let builds = self.builds.iter();
        builds.flat_map(|build| build.selection.targets()).collect()
    }
}

/// The `warplens.toml` in the folder of `file`, or in the nearest above.
pub fn find_settings(file: &Path) -> Option<PathBuf> {
    let mut candidates = file.ancestors().skip(1).map(|it| it.join(SETTINGS_FILE));
    candidates.find(|path| path.is_file())
}

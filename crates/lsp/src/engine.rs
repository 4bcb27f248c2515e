//! The slow work: finding the units in which a file is compiled, and checking or compiling them.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use warplens_driver::project::sources_leading_to;
use warplens_driver::project::{self, SETTINGS_FILE, database_candidates};
use warplens_driver::{
    CompileOptions, DatabaseChoice, Error, Flags, Project, ProjectOptions, Report, Session,
    Severity, Unit, paths,
};
use warplens_target::{Selection, Target};

use crate::protocol::Ptx;

/// A header is checked in at most this many of the open units that include it.
const MOST_CONTEXTS: usize = 4;
/// The search for a unit that includes a header gives up after this many.
const MOST_CANDIDATES: usize = 500;

/// What is remembered between analyses.
pub struct Engine {
    pub session: Session,
    /// The editor's choice of targets, which wins over the project's.
    arch: Option<String>,
    /// By their compile database.
    projects: HashMap<Option<PathBuf>, Project>,
    /// The identities of the files that each unit read when it was last looked at.
    includes: HashMap<PathBuf, HashSet<PathBuf>>,
    /// Resolving the thousands of paths of a unit would take a fifth of each edit's time.
    identities: HashMap<OsString, PathBuf>,
}

/// Something that happened while the engine may have been busy.
pub enum Change {
    Text(PathBuf, String),
    /// The disk has the file's text again, or a new one.
    OnDisk(PathBuf),
    /// No open file reads these any more.
    Unused(Vec<PathBuf>),
    /// The settings or the compile database changed; with the editor's choice of targets.
    Project(Option<String>),
}

/// An open file to analyse.
pub struct Subject {
    pub path: PathBuf,
    pub is_cuda: bool,
    pub is_device_c: bool,
    pub open_files: Vec<PathBuf>,
    pub workspace: Option<PathBuf>,
}

pub struct Analysis {
    /// The file itself, or units that include it. None if it is no GPU code.
    pub units: Vec<Unit>,
    /// Or why there is none.
    pub report: Result<Report, String>,
    /// The identities of the files that were read.
    pub files: HashSet<PathBuf>,
    /// Those of the response files that the units' commands name.
    pub option_files: HashSet<PathBuf>,
    pub started: SystemTime,
}

impl Analysis {
    pub fn failed(problem: String, started: SystemTime) -> Self {
        Self {
            units: Vec::new(),
            report: Err(problem),
            files: HashSet::new(),
            option_files: HashSet::new(),
            started,
        }
    }

    /// Nothing for a file that is no GPU code.
    pub fn selection(&self) -> Option<Selection> {
        self.units.first().map(Unit::selection)
    }
}

/// The paths at which a file would change how `source` is built.
pub fn project_files(source: &Path) -> impl Iterator<Item = PathBuf> {
    let settings = source.ancestors().skip(1).map(|it| it.join(SETTINGS_FILE));
    settings.chain(database_candidates(source))
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            session: Session::noting_absent_files(),
            arch: None,
            projects: HashMap::new(),
            includes: HashMap::new(),
            identities: HashMap::new(),
        }
    }
}

impl Engine {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Text(path, text) => self.session.set_text(&path, text),
            Change::OnDisk(path) => {
                self.session.forget(&path);
                // Without a database, a project remembers which files there are.
                self.projects.remove(&None);
                self.identities.clear();
                let identity = paths::identity(&path);
                self.includes.retain(|_, files| !files.contains(&identity));
            }
            Change::Unused(paths) => {
                paths.iter().for_each(|path| self.session.forget(path));
                warplens_driver::memory::give_back();
            }
            Change::Project(arch) => {
                self.arch = arch;
                self.projects.clear();
                self.includes.clear();
            }
        }
    }

    /// Nothing if it was cancelled.
    pub fn analyse(&mut self, subject: &Subject) -> Option<Analysis> {
        let started = SystemTime::now();
        let checked = self.units_for(subject).and_then(|units| {
            let report = self.session.check_units(&units)?;
            Ok((units, report))
        });
        let (units, report) = match checked {
            Ok(checked) => checked,
            Err(Error::Cancelled) => return None,
            Err(error) => {
                let mut failed = Analysis::failed(error.to_string(), started);
                if let Error::Read { path, .. } | Error::Invalid { path, .. } = &error {
                    failed.option_files.insert(paths::identity(path));
                }
                return Some(failed);
            }
        };
        let mut files = HashSet::new();
        for unit in &report.units {
            let read = self.identities(&unit.files);
            files.extend(read.iter().cloned());
            self.includes.insert(paths::identity(&unit.path), read);
        }
        let builds = units.iter().flat_map(|unit| &unit.builds);
        let option_files = builds.flat_map(|build| &build.flags.option_files);
        Some(Analysis {
            option_files: option_files.map(|path| paths::identity(path)).collect(),
            units,
            report: Ok(report),
            files,
            started,
        })
    }

    fn identities(&mut self, files: &[PathBuf]) -> HashSet<PathBuf> {
        let identity = |path: &PathBuf| {
            let known = self.identities.entry(path.into());
            known.or_insert_with(|| paths::identity(path)).clone()
        };
        files.iter().map(identity).collect()
    }

    pub fn compile(&self, unit: Unit, target: Target) -> Result<Ptx, String> {
        let unit = unit.restricted_to(target.into());
        if unit.builds.is_empty() {
            return Err(format!("{target} is not among the targets of this file"));
        }
        let unit = self.session.with_inferred_flags(unit);
        let compiled = unit.and_then(|it| self.session.compile(&it, &CompileOptions::default()));
        let compiled = compiled.map_err(|error| error.to_string())?;
        let diagnostics = compiled.report.diagnostics.iter();
        let errors = diagnostics.filter(|it| it.severity == Severity::Error);
        let errors = || {
            errors
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\n")
        };
        Ok(Ptx {
            target: target.to_string(),
            text: compiled.output.ok_or_else(errors)?,
        })
    }

    fn units_for(&mut self, subject: &Subject) -> Result<Vec<Unit>, Error> {
        let path = &subject.path;
        let project = self.project(path)?;
        if project.excludes(path)? {
            return Ok(Vec::new());
        }
        let alone = project.unit(path)?;
        if project::is_gpu_source(path) || subject.is_device_c || project.has_command_for(path) {
            return Ok(vec![alone]);
        }
        let mut units = self.including_units(subject)?;
        if units.is_empty() && (subject.is_cuda || project::is_gpu_header(path)) {
            units.push(alone);
        }
        Ok(units)
    }

    /// The open units that include a header, else the nearest one of its project that does.
    fn including_units(&mut self, header: &Subject) -> Result<Vec<Unit>, Error> {
        let identity = paths::identity(&header.path);
        let mut units = Vec::new();
        for path in header
            .open_files
            .iter()
            .filter(|it| project::is_gpu_source(it))
        {
            let unit = self.project(path)?.unit(path)?;
            if units.len() < MOST_CONTEXTS && self.reads(&unit, &identity)? {
                units.push(unit);
            }
        }
        if units.is_empty() {
            for unit in self.candidates(header, &identity)? {
                if self.reads(&unit, &identity)? {
                    return Ok(vec![unit]);
                }
            }
        }
        Ok(units)
    }

    /// The project's units, the likeliest to include the header first.
    fn candidates(&mut self, header: &Subject, identity: &Path) -> Result<Vec<Unit>, Error> {
        let settings = project::find_settings(identity);
        let folder = (settings.as_deref().and_then(Path::parent))
            .or(header.workspace.as_deref())
            .or(header.path.parent());
        let project = self.project(&header.path)?;
        let folders = Vec::from_iter(
            folder
                .filter(|_| !project.has_database())
                .map(PathBuf::from),
        );
        // A folder without sources is no fault here.
        let mut units = project.discover(&folders).unwrap_or_default().units;
        // Most other files are host code, and no reason to preprocess the whole project.
        if let Some((name, folder)) = identity.file_name().zip(folder)
            && !header.is_cuda
            && !project::is_gpu_header(identity)
        {
            let paths = Vec::from_iter(units.iter().map(|unit| unit.path.as_path()));
            let leading = sources_leading_to(name, folder, &paths);
            units.retain(|unit| leading.contains(&unit.path));
        }
        units.sort_by_cached_key(|unit| {
            let path = paths::identity(&unit.path);
            let shared = path.components().zip(identity.components());
            let shared = shared.take_while(|(a, b)| a == b).count();
            Reverse((path.file_stem() == identity.file_stem(), shared))
        });
        units.truncate(MOST_CANDIDATES);
        Ok(units)
    }

    fn reads(&mut self, unit: &Unit, identity: &Path) -> Result<bool, Error> {
        if self.session.cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        let key = paths::identity(&unit.path);
        if !self.includes.contains_key(&key) {
            // Another file that cannot be read is not this header's problem.
            let files = self.identities(&self.session.files_of(unit).unwrap_or_default());
            self.includes.insert(key.clone(), files);
        }
        Ok(self.includes[&key].contains(identity))
    }

    fn project(&mut self, source: &Path) -> Result<&Project, Error> {
        let database = database_candidates(source).find(|path| path.is_file());
        Ok(match self.projects.entry(database.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Project::new(ProjectOptions {
                flags: Flags {
                    arch: self.arch.clone(),
                    ..Flags::default()
                },
                compile_commands: database.map_or(DatabaseChoice::None, DatabaseChoice::Given),
                infers_flags: true,
                ..ProjectOptions::default()
            })?),
        })
    }
}

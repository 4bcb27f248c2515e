//! Compiles programs as NVRTC is given them, one after another in a process that lives long.

mod files;
mod log;

use std::path::{Path, PathBuf};

use warplens_target::{Target, Toolkit};

use crate::options::{Command, CommandTargets, ProblemKind};
use crate::paths::MEMORY_FOLDER;
use crate::{
    CompileOptions, CompilerKind, Flags, Project, ProjectOptions, Session, SettingsChoice, Unit,
    names,
};
use files::Files;

/// Source text, and all that belongs to it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub name: String,
    pub source: String,
    /// Each with the name by which it is included.
    pub headers: Vec<(String, String)>,
    pub name_expressions: Vec<String>,
}

#[derive(Debug)]
pub struct Translation {
    pub ptx: String,
    /// Each name expression with its symbol.
    pub lowered_names: Vec<(String, String)>,
    /// Set if the options ask for machine code too.
    pub assembly: Option<Assembly>,
    pub log: String,
}

/// What ptxas is to be told.
#[derive(Debug)]
pub struct Assembly {
    pub target: Target,
    pub is_relocatable: bool,
    pub options: Vec<String>,
}

/// Why there is no translation, with the log that says so.
#[derive(Debug)]
pub enum Refusal {
    /// An option is wrong, or asks for what warplens cannot give.
    Options(String),
    Source(String),
}

/// Keeps the headers that it has lexed, and sees when one changes.
pub struct Compiler {
    session: Session,
    files: Files,
}

impl Default for Compiler {
    fn default() -> Self {
        let files = Files::default();
        let session = Session::with_files(files.clone());
        session.sources.expect_many_units();
        Self { session, files }
    }
}

impl Compiler {
    /// `toolkit` is the release of NVRTC whose place is taken.
    pub fn compile(
        &mut self,
        program: &Program,
        options: &[String],
        toolkit: Toolkit,
    ) -> Result<Translation, Refusal> {
        let mut flags =
            read_options(options, toolkit).map_err(|it| Refusal::Options(log::of_option(&it)))?;
        flags.name_expressions.clone_from(&program.name_expressions);
        let path = match flags.source_folder {
            Some(false) => files::in_memory(&program.name),
            _ => PathBuf::from(&program.name),
        };
        let unit = unit_of(&path, flags).map_err(|it| Refusal::Options(log::of_option(&it)))?;
        self.files.set(&path, program);
        let compiled = self.session.compile(&unit, &CompileOptions::default());
        // This also forgets which files exist, so the next program looks at the disk again.
        self.session.forget(&path);
        self.session.forget(Path::new(names::FILE_NAME));
        self.files.clear();
        let compiled = compiled.map_err(|it| Refusal::Source(log::of_option(&it.to_string())))?;
        let flags = &unit.builds[0].flags;
        let log = log::of_report(&compiled.report, &program.name, flags);
        let Some(ptx) = compiled.output else {
            return Err(Refusal::Source(log));
        };
        Ok(Translation {
            ptx: ptx.replace(&format!("{MEMORY_FOLDER}/"), ""),
            lowered_names: compiled.lowered_names,
            assembly: assembly(flags),
            log,
        })
    }
}

fn read_options(options: &[String], toolkit: Toolkit) -> Result<Flags, String> {
    let kind = Some(CompilerKind::Nvrtc);
    let mut flags = Command::read_options(kind, options, Path::new("")).flags;
    flags.installed_toolkit = Some(toolkit);
    match flags.problems.first() {
        Some(problem) => Err(problem.message.clone()),
        None if flags.command_targets != Some(CommandTargets::NvccDefault)
            && !matches!(flags.images[..], [(target, _)] if target.is_nvidia()) =>
        {
            Err("`-arch` takes one target, such as sm_90 or compute_90".into())
        }
        None => Ok(flags),
    }
}

fn unit_of(path: &Path, mut flags: Flags) -> Result<Unit, String> {
    flags.language = Some(crate::Language::Cuda);
    // They are most of what a program includes, and its caller waits.
    flags.skips_unused = Some(true);
    let images = flags.images.clone();
    let project = Project::new(ProjectOptions {
        flags,
        settings: SettingsChoice::None,
        ..ProjectOptions::default()
    });
    let mut unit = project
        .and_then(|it| it.unit(path))
        .map_err(|it| it.to_string())?;
    for build in &mut unit.builds {
        let mut problems = build.flags.problems.iter();
        if let Some(refusal) = problems.find(|it| matches!(it.kind, ProblemKind::Refused(_))) {
            return Err(refusal.message.clone());
        }
        // The lowest `.version` that the code needs is the one that most drivers load.
        build.flags.versions.cuda = None;
        // NVRTC's default target is a virtual one.
        build.flags.images.clone_from(&images);
    }
    Ok(unit)
}

fn assembly(flags: &Flags) -> Option<Assembly> {
    let &(target, _) = flags.images.iter().find(|(_, is_ptx)| !is_ptx)?;
    let implied = [
        ("--generate-line-info", flags.line_info == Some(true)),
        ("--opt-level=0", flags.is_unoptimized()),
        ("--fmad=false", !flags.math.resolved().fmad),
        ("--warning-as-error", flags.fatal_warnings == Some(true)),
        ("--disable-warnings", flags.warnings == Some(false)),
    ];
    let implied = implied.into_iter().filter(|it| it.1).map(|it| it.0.into());
    Some(Assembly {
        target,
        is_relocatable: flags.relocatable == Some(true),
        options: implied.chain(flags.assembler_options.clone()).collect(),
    })
}

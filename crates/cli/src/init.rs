//! `warplens init`: writes down what a first run infers.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use warplens_driver::inference::{NamedTargets, PyTorch, targets_of_build};
use warplens_driver::project::SETTINGS_FILE;
use warplens_driver::{
    Code, DatabaseChoice, Flags, Project, ProjectOptions, Report, Session, SettingsChoice, paths,
};
use warplens_target::{Target, Versions, parse_arch_list};

use crate::render::text::printable;
use crate::{Outcome, Status, output, progress};

const MOST_MISSING_HEADERS: usize = 10;

#[derive(Args)]
pub struct Init {
    /// The project's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The targets [default: from TORCH_CUDA_ARCH_LIST or CMAKE_CUDA_ARCHITECTURES]
    #[arg(long, value_name = "LIST")]
    arch: Option<String>,
}

pub fn run(args: &Init) -> Outcome {
    let path = args.folder.join(SETTINGS_FILE);
    if path.symlink_metadata().is_ok() {
        return Err(format!("{} exists already, and was left as it is", path.display()).into());
    }
    let named = match &args.arch {
        Some(list) => Some(NamedTargets {
            targets: parse_arch_list(list, Versions::default())?,
            origin: "--arch".into(),
        }),
        None => targets_of_build(&args.folder)?,
    };
    let project = Project::new(ProjectOptions {
        flags: Flags {
            arch: named.as_ref().map(|it| it.targets.to_string()),
            ..Flags::default()
        },
        settings: SettingsChoice::None,
        compile_commands: DatabaseChoice::Nearest,
        infers_flags: true,
        ..ProjectOptions::default()
    })?;
    let mut session = Session::default();
    session.progress = progress::on_terminal();
    let report = session.check(project.discover(std::slice::from_ref(&args.folder))?)?;
    let mut text = String::from("# Settings of warplens. Paths start at this folder.\n");
    if !project.found_databases().is_empty() {
        text += "# A file's command in compile_commands.json counts before them.\n";
    }
    targets(&mut text, named.as_ref())?;
    includes(&mut text, &report, &args.folder)?;
    pytorch(&mut text, &report)?;
    text += "
# The macros that the build defines, and the files that are no units.
# defines = [\"NDEBUG\", \"TILE=64\"]
# excludes = [\"third_party\"]

# To fail on new findings only, first run `warplens check --write-baseline warplens-baseline.json`.
# baseline = \"warplens-baseline.json\"
";
    output::replace_file(&path, text.as_bytes())
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    output::note(&format!(
        "Wrote {}. Look it over, then run `warplens check`.",
        path.display()
    ));
    Ok(Status::Fine)
}

/// JSON's strings and lists are also TOML's.
fn list<S: serde::Serialize>(items: impl IntoIterator<Item = S>) -> String {
    let items = items
        .into_iter()
        .map(|it| serde_json::json!(it).to_string());
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn targets(text: &mut String, named: Option<&NamedTargets>) -> std::fmt::Result {
    match named {
        Some(NamedTargets { targets, origin }) => {
            let names = list(targets.iter().map(Target::name));
            writeln!(text, "\n# From {origin}.\ntargets = {names}")
        }
        None => writeln!(
            text,
            "\n# The GPUs that you support. By default, all that the newest toolkit builds for.\n\
             # targets = [\"T4\", \"sm_80..sm_90\", \"RTX 5090\"]"
        ),
    }
}

fn includes(text: &mut String, report: &Report, folder: &Path) -> std::fmt::Result {
    let root = paths::identity(folder);
    let folders = report.inferred_dirs().into_iter();
    let folders = folders.map(|it| paths::between(&root, &paths::identity(it)));
    let folders = Vec::from_iter(folders.map(|it| if it.is_empty() { ".".into() } else { it }));
    match folders.is_empty() {
        true => writeln!(
            text,
            "\n# The project's include folders.\n# includes = [\"include\"]"
        )?,
        false => writeln!(
            text,
            "\n# Each supplies a header that the sources include.\nincludes = {}",
            list(folders)
        )?,
    }
    let groups = report.groups();
    let causes = groups
        .iter()
        .map(|group| &report.diagnostics[group.findings[0]]);
    let missing = causes.filter(|it| it.code == Code::MissingInclude);
    for name in missing
        .filter_map(|it| it.name.as_ref())
        .take(MOST_MISSING_HEADERS)
    {
        writeln!(text, "# Still missing: {}", printable(name))?;
    }
    Ok(())
}

fn pytorch(text: &mut String, report: &Report) -> std::fmt::Result {
    let mut libraries = report.units.iter().flat_map(|unit| &unit.libraries);
    let is_used = libraries.any(|it| it.name == PyTorch::NAME);
    let Some(pytorch) = is_used.then(PyTorch::installed).flatten() else {
        return writeln!(
            text,
            "\n# By default, the newest for each target.\n# toolkit = \"12.8\""
        );
    };
    writeln!(
        text,
        "\n# PyTorch's headers come from the active Python environment, and need this standard.\n\
         std = \"c++{}\"",
        pytorch.standard % 100
    )?;
    match pytorch.toolkit {
        Some(toolkit) => writeln!(
            text,
            "# That PyTorch was built with:\n# toolkit = \"{toolkit}\""
        ),
        None => Ok(()),
    }
}

//! The commands that read source files.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use warplens_driver::{
    Cache, Code, DatabaseChoice, Error, Inputs, Project, Report, Session, Severity, Unit, decode,
    paths,
};

use crate::args::{self, PlainFormat, TableFormat};
use crate::output::{self, eprint_styled, print, print_styled};
use crate::render::text::counted;
use crate::render::{findings, html, json, support};
use crate::{Outcome, Status, progress};

const STANDARD_STREAM: &str = "-";

/// A little more than the front end accepts, so that it can name its limit.
const MOST_STDIN_BYTES: u64 = 1 << 27;

/// A failing cell is an answer here, not an error.
pub fn targets(args: &args::Targets) -> Outcome {
    let (_, session, inputs) = open(&args.inputs)?;
    let table = session.support(inputs)?;
    match args.format {
        TableFormat::Human => print_styled(|out| support::human(out, &table))?,
        TableFormat::Short => print(|out| support::short(out, &table))?,
        TableFormat::Json => print(|out| json::targets(out, &table))?,
        TableFormat::Markdown => print(|out| support::markdown(out, &table))?,
        TableFormat::Html => print(|out| html::support(out, &table))?,
    }
    let mut bounds = table.units.iter().flat_map(|unit| &unit.unit.bounds);
    Ok(
        match bounds.any(|it| it.diagnostic.code == Code::Internal) {
            true => Status::CouldNotRun,
            false => Status::Fine,
        },
    )
}

pub fn compile(args: &args::Compile) -> Outcome {
    let mut options = args.source.project_options()?;
    // What lies around must not change the output.
    if matches!(options.compile_commands, DatabaseChoice::Nearest) {
        options.compile_commands = DatabaseChoice::None;
    }
    let project = Project::new(options)?;
    let mut session = Session::default();
    let unit = match is_standard_stream(&args.file) {
        true => read_stdin(&mut session, &project, &args.source)?,
        false => project.unit(&args.file)?,
    };
    let destination = args.output.as_deref().filter(|it| !is_standard_stream(it));
    if destination.is_some_and(|path| paths::identity(path) == paths::identity(&unit.path)) {
        return Err("the output would overwrite the source file".into());
    }
    let compiled = session.compile(&unit, &args.options())?;
    let (report, mut text) = (compiled.report, compiled.output);
    if let Some(path) = destination
        && let Some(text) = text.take()
    {
        output::replace_file(path, text.as_bytes())
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    match args.format {
        PlainFormat::Human => eprint_styled(|out| findings::each(out, &report))?,
        PlainFormat::Short => eprint_styled(|out| findings::short(out, &report))?,
        PlainFormat::Json => print(|out| {
            json::check(
                out,
                &report,
                true,
                json::Translation {
                    output: text.take(),
                    lowered_names: &compiled.lowered_names,
                },
            )
        })?,
    }
    if args.format != PlainFormat::Json {
        for (expression, symbol) in &compiled.lowered_names {
            output::report_note(&format!("`{expression}` is {symbol}"));
        }
    }
    if let Some(text) = text {
        print(|out| out.write_all(text.as_bytes()))?;
    }
    Ok(status(&report))
}

pub fn status(report: &Report) -> Status {
    if report
        .diagnostics
        .iter()
        .any(|it| it.code == Code::Internal)
    {
        Status::CouldNotRun
    } else if report.count(Severity::Error) > 0 {
        Status::Errors
    } else {
        Status::Fine
    }
}

pub fn open(args: &args::Inputs) -> Result<(Project, Session, Inputs), Error> {
    let mut options = args.source.project_options()?;
    options.force_exclude = args.force_exclude;
    options.infers_flags = true;
    let project = Project::new(options)?;
    let mut session = Session::default();
    session.threads = args.jobs;
    session.cache = (!args.no_cache).then(Cache::of_user).flatten();
    session.progress = progress::on_terminal();
    let (streams, mut paths): (Vec<PathBuf>, Vec<PathBuf>) =
        (args.paths.iter().cloned()).partition(|path| is_standard_stream(path));
    if streams.is_empty() {
        if paths.is_empty() && !project.has_database() {
            paths.push(".".into());
        }
        let inputs = project.discover(&paths)?;
        if inputs.skipped > 0 {
            let files = counted(inputs.skipped, "file");
            output::report_note(&format!("skipped {files} for another vendor's GPUs"));
        }
        for path in project.found_databases() {
            output::report_note(&format!("flags and targets are from {}", path.display()));
        }
        return Ok((project, session, inputs));
    }
    let unit = read_stdin(&mut session, &project, &args.source)?;
    let mut inputs = match paths.is_empty() {
        true => Inputs::default(),
        false => project.discover(&paths)?,
    };
    inputs.units.insert(0, unit);
    Ok((project, session, inputs))
}

fn read_stdin(
    session: &mut Session,
    project: &Project,
    source: &args::Source,
) -> Result<Unit, Error> {
    let path = source.stdin_filename.clone();
    let unit = project.unit(&path)?;
    let mut bytes = Vec::new();
    let read = io::stdin().take(MOST_STDIN_BYTES).read_to_end(&mut bytes);
    let text = read.and_then(|_| decode(&bytes));
    session.set_text(
        &unit.path,
        text.map_err(|cause| Error::Read { path, cause })?,
    );
    Ok(unit)
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}

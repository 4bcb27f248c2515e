//! `warplens check`, with its fixes and its baseline.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use warplens_driver::baseline::Baseline;
use warplens_driver::{
    Code, Error, FixOptions, FixedFile, Inputs, Project, Report, Verdict, paths,
};

use crate::args::{self, CheckFormat};
use crate::output::{self, eprint_styled, print, print_styled};
use crate::render::text::counted;
use crate::render::{diff, findings, github, json, sarif, summary};
use crate::{Outcome, Status, commands};

#[derive(Args)]
#[command(next_help_heading = "Fixes and baseline")]
pub struct Gate {
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also those that may change behaviour, such as a guard that traps
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print the fixes as a patch and change no file; exit with 1 if there are any
    #[arg(long)]
    diff: bool,
    /// Report and fail on only the findings that this file lacks
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Ignore the baseline of the settings
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
    /// Record today's findings in this file
    #[arg(long, value_name = "FILE", conflicts_with = "diff")]
    write_baseline: Option<PathBuf>,
}

pub fn run(args: &args::Check) -> Outcome {
    let gate = &args.gate;
    let wants_fixes = gate.fix || gate.diff;
    if wants_fixes
        && args
            .inputs
            .paths
            .iter()
            .any(|it| commands::is_standard_stream(it))
    {
        return Err("standard input cannot be fixed; `--format json` has the edits".into());
    }
    let (project, mut session, inputs) = commands::open(&args.inputs)?;
    let baselines = gate.baselines(&project, &inputs)?;
    let mut report = if wants_fixes {
        let roots = own_folders(&args.inputs.paths, &inputs);
        let options = FixOptions {
            may_be_unsafe: gate.unsafe_fixes,
            baselines: &baselines,
            may_change: &|path| is_own(path, &roots, &project),
        };
        let fixed = session.fix(inputs, &options)?;
        if gate.diff {
            return show_fixes(&fixed.files, &fixed.report);
        }
        write_fixes(&fixed.files)?;
        fixed.report
    } else {
        let mut report = session.check(inputs)?;
        baselines.iter().for_each(|it| it.apply(&mut report));
        report
    };
    if let Some(path) = &gate.write_baseline {
        write_baseline(path, &mut report)?;
    }
    show(&report, args)?;
    let mut verdicts = report.diagnostics.iter().map(|it| it.code.verdict());
    let is_undecided = verdicts.any(|it| it == Verdict::Undetermined);
    let status = commands::status(&report);
    // The process is about to end, which frees them much sooner.
    std::mem::forget((session, report));
    Ok(match status {
        Status::Fine if is_undecided && args.inputs.allow.is_none() => Status::Undetermined,
        status => status,
    })
}

impl Gate {
    fn baselines(&self, project: &Project, inputs: &Inputs) -> Result<Vec<Baseline>, Error> {
        if self.no_baseline || self.write_baseline.is_some() {
            return Ok(Vec::new());
        }
        let mut named = BTreeSet::from_iter(self.baseline.clone());
        if named.is_empty() {
            for unit in inputs.units.iter().chain(&inputs.headers) {
                named.extend(project.baseline_for(&unit.path)?);
            }
        }
        named.iter().map(|path| Baseline::load(path)).collect()
    }
}

fn show(report: &Report, args: &args::Check) -> std::io::Result<()> {
    match args.format {
        CheckFormat::Human if args.all => print_styled(|out| findings::each(out, report)),
        CheckFormat::Human => print_styled(|out| findings::by_cause(out, report)),
        CheckFormat::Short => print(|out| findings::short(out, report)),
        CheckFormat::Json => {
            print(|out| json::check(out, report, args.all, json::Translation::default()))
        }
        CheckFormat::Sarif => print(|out| sarif::write(out, report)),
        CheckFormat::Github => print(|out| github::write(out, report)),
    }?;
    match args.format {
        CheckFormat::Human => print_styled(|out| summary::full(out, report)),
        CheckFormat::Short | CheckFormat::Github => {
            eprint_styled(|out| summary::brief(out, report))
        }
        CheckFormat::Json | CheckFormat::Sarif => Ok(()),
    }
}

fn write_baseline(path: &Path, report: &mut Report) -> Result<(), String> {
    if report
        .diagnostics
        .iter()
        .any(|it| it.code == Code::Internal)
    {
        output::report_failure("no baseline was written, because warplens failed on a unit");
        return Ok(());
    }
    // A slip such as `--write-baseline kernel.cu` must not cost a file, nor a newer format its data.
    if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        let refuse = |error| format!("{error}\nDelete the file first, if it is to be replaced.");
        Baseline::load(path).map_err(refuse)?;
    }
    let baseline = Baseline::of(report, path);
    output::replace_file(path, baseline.text().as_bytes())
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    baseline.apply(report);
    let count = counted(report.baselined.unwrap_or_default().known, "finding");
    output::note(&format!("Wrote {count} to {}.", path.display()));
    Ok(())
}

/// The identities of the working folder, of what was named, and of the units' folders.
fn own_folders(named: &[PathBuf], inputs: &Inputs) -> BTreeSet<PathBuf> {
    let units = inputs.units.iter().map(|unit| paths::identity(&unit.path));
    let folders = units.filter_map(|path| Some(path.parent()?.to_owned()));
    let named = named.iter().map(PathBuf::as_path).chain([Path::new(".")]);
    named.map(paths::identity).chain(folders).collect()
}

/// The headers of other projects are never changed.
fn is_own(path: &Path, roots: &BTreeSet<PathBuf>, project: &Project) -> bool {
    let identity = paths::identity(path);
    let mut ways_in = roots
        .iter()
        .filter_map(|root| identity.strip_prefix(root).ok());
    let is_inside = ways_in.any(|inside| !paths::is_installed(inside));
    let is_writable = fs::File::options().write(true).open(path).is_ok();
    let is_wanted = roots.contains(&identity) || project.excludes(path).is_ok_and(|it| !it);
    is_inside && is_writable && is_wanted
}

fn tally(files: &[FixedFile]) -> String {
    let fixes = files.iter().map(|file| file.count).sum();
    format!(
        "{} in {}",
        counted(fixes, "fix"),
        counted(files.len(), "file")
    )
}

fn show_fixes(files: &[FixedFile], left: &Report) -> Outcome {
    print(|out| files.iter().try_for_each(|file| diff::write(out, file)))?;
    output::note(&format!("Would apply {}.", tally(files)));
    if left
        .diagnostics
        .iter()
        .any(|it| it.best_fix(true).is_some() && it.best_fix(false).is_none())
    {
        output::note("`--unsafe-fixes` may have more.");
    }
    Ok(if files.is_empty() {
        Status::Fine
    } else {
        Status::Errors
    })
}

fn write_fixes(files: &[FixedFile]) -> Result<(), String> {
    if let Some(file) = files
        .iter()
        .find(|it| fs::read(&it.path).ok().as_ref() != Some(&it.before))
    {
        return Err(format!(
            "{} changed during the check; no fix was written",
            file.path.display()
        ));
    }
    for file in files {
        output::replace_file(&file.path, &file.after)
            .map_err(|cause| format!("cannot write {}: {cause}", file.path.display()))?;
    }
    output::note(&format!("Applied {}.", tally(files)));
    Ok(())
}

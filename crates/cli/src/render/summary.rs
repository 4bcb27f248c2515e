//! The end of a report: what was judged, how it came out, and what to do next.

use std::io::{self, Write};

use warplens_driver::{Code, Report, Severity, Verdict, Verdicts};
use warplens_target::TargetSet;

use super::text::{BOLD, HELP, counted, printable, style_of};

const VERDICTS: [Verdict; 3] = [Verdict::Ok, Verdict::Fails, Verdict::Undetermined];

/// With fewer findings, mending them is less work than keeping a baseline.
const FEWEST_FOR_A_BASELINE: usize = 10;

pub fn full(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    brief(out, report)?;
    let all: Vec<Verdicts> = report.units.iter().map(|unit| unit.verdicts).collect();
    if all.len() > 1 && report.verdict() != Verdict::Ok {
        table(out, &all, report.targets)?;
    }
    for step in next_steps(report) {
        writeln!(out, "{HELP}next{HELP:#}: {}", printable(&step))?;
    }
    Ok(())
}

pub fn brief(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    inferred(out, report)?;
    libraries(out, report)?;
    findings_and_targets(out, report)?;
    write!(out, "Judged {}", counted(report.kernel_count(), "kernel"))?;
    if report.units.len() > 1 {
        let counts = VERDICTS.map(|verdict| {
            let units = report.units.iter();
            (
                units.filter(|it| it.verdicts.worst() == verdict).count(),
                verdict,
            )
        });
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|&(count, verdict)| match verdict {
            Verdict::Fails if count > 1 => format!("{count} fail"),
            _ => format!("{count} {}", verdict.name()),
        });
        write!(out, ". Units: {}", Vec::from_iter(counts).join(", "))?;
    }
    if let Some(baselined) = report.baselined {
        write!(
            out,
            ". The baseline hides {}",
            counted(baselined.known, "finding")
        )?;
    }
    writeln!(out, ".")
}

fn inferred(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let options = report.inferred_dirs().into_iter();
    let options = Vec::from_iter(options.map(|it| format!("-I{}", it.display()))).join(" ");
    match options.is_empty() {
        true => Ok(()),
        false => writeln!(
            out,
            "Inferred {}; `warplens init` writes that down",
            printable(&options)
        ),
    }
}

/// "Read with CCCL 3.5.0, libstdc++ 12, glibc 2.36", unless all was built in.
fn libraries(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut names = Vec::new();
    for library in report.units.iter().flat_map(|unit| &unit.libraries) {
        let version = library.version.as_deref().unwrap_or_default();
        let name = format!("{} {version}", library.name).trim_end().to_owned();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    match names.is_empty() {
        true => Ok(()),
        false => writeln!(out, "Read with {}", names.join(", ")),
    }
}

/// "1 error in 2 units: fails on sm_60; ok on sm_70". It covers every target.
fn findings_and_targets(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let new = if report.baselined.is_some() {
        "new "
    } else {
        ""
    };
    let counts = [Severity::Error, Severity::Warning].map(|it| (report.count(it), it.name()));
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts
        .map(|(count, noun)| counted(*count, &format!("{new}{noun}")))
        .collect();
    let found = match counts.is_empty() {
        true => format!("No {new}findings"),
        false => counts.join(" and "),
    };
    write!(out, "{found} in {}", counted(report.units.len(), "unit"))?;
    let verdicts = report.units.iter().map(|unit| unit.verdicts);
    let verdicts = verdicts.reduce(|a, b| a.combined(b)).unwrap_or_default();
    let mut separator = ":";
    for verdict in [Verdict::Fails, Verdict::Undetermined, Verdict::Ok] {
        if !verdicts.with(verdict).is_empty() {
            let (style, targets) = (style_of(verdict), verdicts.spell(verdict));
            write!(
                out,
                "{separator} {style}{}{style:#} on {targets}",
                verdict.name()
            )?;
            separator = ";";
        }
    }
    writeln!(out)
}

/// Targets with the same counts share a row.
fn table(out: &mut dyn Write, units: &[Verdicts], targets: TargetSet) -> io::Result<()> {
    let mut rows: Vec<([usize; 3], TargetSet)> = Vec::new();
    for target in targets {
        let count = |verdict| {
            units
                .iter()
                .filter(|it| it.with(verdict).contains(target))
                .count()
        };
        let counts = VERDICTS.map(count);
        match rows.iter_mut().find(|row| row.0 == counts) {
            Some(row) => row.1.insert(target),
            None => rows.push((counts, target.into())),
        }
    }
    writeln!(out, "\n{BOLD}    ok  fails  undetermined  units on{BOLD:#}")?;
    for ([ok, fails, undetermined], alike) in rows {
        let alike = alike.spell_among(targets);
        writeln!(out, "{ok:6} {fails:6} {undetermined:13}  {alike}")?;
    }
    writeln!(out)
}

fn next_steps(report: &Report) -> Vec<String> {
    let findings = || report.diagnostics.iter();
    let mut steps = Vec::new();
    if findings().any(|it| it.code == Code::MissingInclude) {
        steps.push(
            "get the build's flags with `warplens record -- COMMAND`, or add `-I` for the missing headers".to_owned(),
        );
    }
    let fixable = |may_be_unsafe| {
        findings()
            .filter(|it| it.best_fix(may_be_unsafe).is_some())
            .count()
    };
    let (safe, all) = (fixable(false), fixable(true));
    if all > 0 {
        let offer = match (safe, all) {
            (0, _) => format!("`--fix --unsafe-fixes` mends {}", counted(all, "finding")),
            _ if safe == all => format!("`--fix` mends {}", counted(safe, "finding")),
            _ => format!(
                "`--fix` mends {}, and {all} with `--unsafe-fixes`",
                counted(safe, "finding")
            ),
        };
        steps.push(format!("{offer}; add `--diff` to see how"));
    }
    let blocking = findings()
        .filter(|it| it.code.verdict() != Verdict::Ok)
        .count();
    match report.baselined {
        Some(baselined) if baselined.gone > 0 => {
            let gone = counted(baselined.gone, "mended finding");
            steps.push(format!("`--write-baseline` drops {gone} from the baseline"));
        }
        None if blocking >= FEWEST_FOR_A_BASELINE => steps.push(
            "to fail on new findings only, `--write-baseline FILE`, then `--baseline FILE`".into(),
        ),
        _ => {}
    }
    if steps.is_empty() && blocking > 0 {
        steps.push(match findings().find(|it| it.severity == Severity::Error) {
            Some(error) => format!("`warplens explain {}` has examples", error.code.name()),
            None => "pass the build's flags with `-p`, or accept these with `--allow undetermined`"
                .into(),
        });
    }
    steps
}

//! The matrix of units and kernels against targets, as text.

use std::io::{self, Write};

use warplens_driver::Verdict;
use warplens_driver::support::{Bound, Row, Support};
use warplens_target::{Target, TargetSet};

use super::coverage;
use super::text::{BOLD, LEGEND, markdown_code, markdown_row, printable, style_of, symbol_of};

/// A longer name gets a line of its own.
const MOST_NAME_WIDTH: usize = 44;

pub const TOOLKIT_HEADING: &str = "oldest CUDA";

/// "11.4", or "any" if the code builds with every toolkit that knows its targets.
pub fn toolkit_cell(row: &Row) -> String {
    match row.needed_toolkit() {
        Some(toolkit) => toolkit.to_string(),
        None if row.oldest_toolkits.is_empty() => symbol_of(None).to_owned(),
        None => "any".to_owned(),
    }
}

/// "fails on sm_60", or "fails on sm_80 before CUDA 11.4".
pub fn effect(bound: &Bound, all: TargetSet) -> String {
    let before = bound.before_toolkit.map(|it| format!(" before CUDA {it}"));
    bound.diagnostic.effect_on(bound.targets, all) + &before.unwrap_or_default()
}

/// What a row's cell for a target shows.
pub fn symbol(row: &Row, target: Target) -> &'static str {
    match row.verdicts.get(target) {
        _ if row.does_nothing.contains(target) => "∅",
        _ if row.only_traps.contains(target) => "!",
        verdict => symbol_of(verdict),
    }
}

/// It names the rarer symbols only where they occur.
pub fn legend(table: &Support) -> String {
    let mut legend = LEGEND.to_owned();
    if table.rows().any(|row| !row.does_nothing.is_empty()) {
        legend += "; ∅ builds, but does nothing";
    }
    if table.rows().any(|row| !row.only_traps.is_empty()) {
        legend += "; ! builds, but only traps";
    }
    legend
}

/// Neighbouring targets of one generation.
pub fn generations(targets: TargetSet) -> Vec<(&'static str, Vec<Target>)> {
    let targets = Vec::from_iter(targets);
    let runs = targets.chunk_by(|a, b| a.generation() == b.generation());
    runs.map(|run| (run[0].generation(), run.to_vec()))
        .collect()
}

pub fn human(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    let name_of = |row: &Row| {
        let indent = if row.place.is_some() { "  " } else { "" };
        format!("{indent}{}", printable(&row.name))
    };
    let widths = table.rows().map(|row| name_of(row).chars().count());
    let width = widths.max().unwrap_or(0).min(MOST_NAME_WIDTH);
    let mut columns: Vec<(Target, usize)> = Vec::new();
    let mut heading = String::new();
    for (generation, targets) in generations(table.targets) {
        let room = targets.iter().map(|it| it.name().len() + 1).sum::<usize>() - 1;
        heading += &format!(" {generation:room$}");
        columns.extend(targets.iter().map(|&it| (it, it.name().len())));
        if let Some((_, last)) = columns.last_mut() {
            *last += generation.len().saturating_sub(room);
        }
    }
    writeln!(out, "{:width$}{}", "", heading.trim_end())?;
    write!(out, "{BOLD}{:width$}", "")?;
    for (target, width) in &columns {
        write!(out, " {target:width$}")?;
    }
    writeln!(out, "  {TOOLKIT_HEADING}{BOLD:#}")?;
    for row in table.rows() {
        match name_of(row) {
            name if name.chars().count() > width => write!(out, "{name}\n{:width$}", "")?,
            name => write!(out, "{name:width$}")?,
        }
        for &(target, width) in &columns {
            let style = row.verdicts.get(target).map(style_of).unwrap_or_default();
            let cell = format!("{:^1$}", symbol(row, target), target.name().len());
            write!(out, " {style}{cell:width$}{style:#}")?;
        }
        writeln!(out, "  {}", toolkit_cell(row))?;
    }
    writeln!(out, "\n{}", legend(table))?;
    for unit in table.units.iter().filter(|it| !it.unit.bounds.is_empty()) {
        writeln!(
            out,
            "\n{BOLD}What bounds {}{BOLD:#}",
            printable(&unit.unit.name)
        )?;
        for bound in &unit.unit.bounds {
            let line = format!("{}: {}", bound.diagnostic.place, bound.diagnostic.message);
            writeln!(
                out,
                "  {}\n    {}",
                printable(&line),
                effect(bound, table.targets)
            )?;
        }
    }
    for each in &table.coverage {
        let title = coverage::title(each);
        writeln!(
            out,
            "\n{BOLD}{}: {}{BOLD:#}",
            coverage::HEADING,
            printable(&title)
        )?;
        let mut last = "";
        for (what, gpus) in coverage::rows(each) {
            let label = if what == last { "" } else { what };
            writeln!(out, "  {label:28}  {gpus}")?;
            last = what;
        }
    }
    Ok(())
}

/// One line for each unit and kernel.
pub fn short(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    for row in table.rows() {
        let place = row.place.as_ref().map(|place| format!("{place}: "));
        let name = format!("{}{}", place.unwrap_or_default(), row.name);
        write!(out, "{}:", printable(&name))?;
        for verdict in [Verdict::Ok, Verdict::Fails, Verdict::Undetermined] {
            if !row.verdicts.with(verdict).is_empty() {
                write!(
                    out,
                    " {} on {};",
                    verdict.name(),
                    row.verdicts.spell(verdict)
                )?;
            }
        }
        for (what, targets) in [
            ("does nothing", row.does_nothing),
            ("only traps", row.only_traps),
        ] {
            if !targets.is_empty() {
                write!(
                    out,
                    " {what} on {};",
                    targets.spell_among(row.verdicts.targets())
                )?;
            }
        }
        writeln!(out, " {TOOLKIT_HEADING} {}", toolkit_cell(row))?;
    }
    Ok(())
}

pub fn markdown(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    let targets = || table.targets.iter();
    let names = targets().map(|target| target.name());
    markdown_row(
        out,
        ["Unit or kernel"]
            .into_iter()
            .chain(names)
            .chain([TOOLKIT_HEADING]),
    )?;
    markdown_row(
        out,
        ["---"]
            .into_iter()
            .chain(targets().map(|_| ":-:"))
            .chain(["---"]),
    )?;
    let generations = targets().map(Target::generation);
    markdown_row(out, [""].into_iter().chain(generations).chain([""]))?;
    for row in table.rows() {
        let name = match row.place {
            Some(_) => format!("↳ {}", markdown_code(&row.name)),
            None => format!("**{}**", markdown_code(&row.name)),
        };
        let cells = targets().map(|target| symbol(row, target).to_owned());
        markdown_row(
            out,
            [name].into_iter().chain(cells).chain([toolkit_cell(row)]),
        )?;
    }
    writeln!(out, "\n{}", legend(table))?;
    for each in &table.coverage {
        let title = markdown_code(&coverage::title(each));
        writeln!(out, "\n**{}:** {title}\n", coverage::HEADING)?;
        for (what, gpus) in coverage::rows(each) {
            writeln!(out, "- {what}: {gpus}")?;
        }
    }
    Ok(())
}

//! The matrix of units and kernels against targets, as text.

use std::io::{self, Write};

use warplens_driver::Verdict;
use warplens_driver::support::{Bound, Row, Support};

use super::text::{BOLD, LEGEND, markdown_code, markdown_row, printable, style_of, symbol_of};

/// A longer name gets a line of its own.
const MOST_NAME_WIDTH: usize = 44;

pub const TOOLKIT_HEADING: &str = "oldest CUDA";

/// "11.0", or "11.0 (11.8 for all)" where the targets differ.
pub fn toolkit_cell(row: &Row) -> String {
    match row.oldest_toolkit() {
        None => symbol_of(None).to_owned(),
        Some((any, all)) if any == all => any.to_string(),
        Some((any, all)) => format!("{any} ({all} for all)"),
    }
}

/// "fails on sm_60", or "fails on sm_80 before CUDA 11.4".
pub fn effect(bound: &Bound) -> String {
    let verdict = bound.diagnostic.code.verdict().name();
    let before = bound.before_toolkit.map(|it| format!(" before CUDA {it}"));
    format!(
        "{verdict} on {}{}",
        bound.targets,
        before.unwrap_or_default()
    )
}

pub fn human(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    let name_of = |row: &Row| {
        let indent = if row.place.is_some() { "  " } else { "" };
        format!("{indent}{}", printable(&row.name))
    };
    let widths = table.rows().map(|row| name_of(row).chars().count());
    let width = widths.max().unwrap_or(0).min(MOST_NAME_WIDTH);
    write!(out, "{BOLD}{:width$}", "")?;
    for target in table.targets {
        write!(out, " {target}")?;
    }
    writeln!(out, "  {TOOLKIT_HEADING}{BOLD:#}")?;
    for row in table.rows() {
        match name_of(row) {
            name if name.chars().count() > width => write!(out, "{name}\n{:width$}", "")?,
            name => write!(out, "{name:width$}")?,
        }
        for target in table.targets {
            let verdict = row.verdicts.get(target);
            let (style, width) = (
                verdict.map(style_of).unwrap_or_default(),
                target.name().len(),
            );
            write!(out, " {style}{:^width$}{style:#}", symbol_of(verdict))?;
        }
        writeln!(out, "  {}", toolkit_cell(row))?;
    }
    writeln!(out, "\n{LEGEND}")?;
    for unit in table.units.iter().filter(|it| !it.unit.bounds.is_empty()) {
        writeln!(
            out,
            "\n{BOLD}What bounds {}{BOLD:#}",
            printable(&unit.unit.name)
        )?;
        for bound in &unit.unit.bounds {
            let line = format!("{}: {}", bound.diagnostic.place, bound.diagnostic.message);
            writeln!(out, "  {}\n    {}", printable(&line), effect(bound))?;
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
            let targets = row.verdicts.with(verdict);
            if !targets.is_empty() {
                write!(out, " {} on {targets};", verdict.name())?;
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
    for row in table.rows() {
        let name = match row.place {
            Some(_) => format!("↳ {}", markdown_code(&row.name)),
            None => format!("**{}**", markdown_code(&row.name)),
        };
        let cells = targets().map(|target| symbol_of(row.verdicts.get(target)).to_owned());
        markdown_row(
            out,
            [name].into_iter().chain(cells).chain([toolkit_cell(row)]),
        )?;
    }
    writeln!(out, "\n{LEGEND}")
}

//! The support page: what blocks each target, and then the units with their kernels folded away.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};

use warplens_driver::support::{Bound, Row, Support, UnitSupport};
use warplens_driver::{Code, Verdict};
use warplens_target::{Target, TargetSet};

use super::{Escaped, open_page};
use crate::render::coverage;
use crate::render::excerpt::Excerpt;
use crate::render::support::{TOOLKIT_HEADING, effect, generations, legend, symbol, toolkit_cell};
use crate::render::text::counted;

const SCRIPT: &str = include_str!("../../../assets/support.js");

/// A cell with more reasons only says that there are more.
const MOST_REASONS: usize = 20;
/// The summary names so many causes for each target.
const MOST_BLOCKERS: usize = 3;

pub fn support(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    open_page(out, "GPU support")?;
    let mut panels = Panels::default();
    summary(out, table, &mut panels)?;
    for each in &table.coverage {
        let title = Escaped(&coverage::title(each)).to_string();
        writeln!(
            out,
            "<details><summary>{}: {title}</summary><ul>",
            coverage::HEADING
        )?;
        for (what, gpus) in coverage::rows(each) {
            writeln!(out, "<li><b>{what}:</b> {gpus}</li>")?;
        }
        writeln!(out, "</ul></details>")?;
    }
    matrix(out, table, &mut panels)?;
    writeln!(
        out,
        "{}<script type=\"module\">\n{SCRIPT}</script>\n</html>",
        panels.html
    )
}

/// How the units fare on one target.
#[derive(PartialEq)]
struct Standing {
    /// The units that are ok, fail and are undetermined.
    counts: [usize; 3],
    /// Each cause with the number of its units, the worst first.
    blockers: Vec<(String, usize)>,
}

fn standing(table: &Support, target: Target) -> Standing {
    let units = || table.units.iter().map(|it| &it.unit);
    let count = |verdict| {
        units()
            .filter(|it| it.verdicts.get(target) == Some(verdict))
            .count()
    };
    let mut causes: BTreeMap<(Verdict, String), BTreeSet<&str>> = BTreeMap::new();
    for unit in units() {
        for bound in unit.bounds.iter().filter(|it| blocks(it, target)) {
            let key = (bound.diagnostic.code.verdict(), cause(bound));
            causes.entry(key).or_default().insert(&unit.name);
        }
    }
    let mut causes = Vec::from_iter(causes);
    causes.sort_by_key(|((verdict, _), units)| Reverse((*verdict, units.len())));
    // A cause that explains one more unit comes before the further causes of the same units.
    let mut explained = BTreeSet::new();
    let (first, further): (Vec<_>, Vec<_>) = causes.into_iter().partition(|(_, units)| {
        let known = explained.len();
        explained.extend(units.iter().copied());
        explained.len() > known
    });
    let blockers = first.into_iter().chain(further);
    Standing {
        counts: [Verdict::Ok, Verdict::Fails, Verdict::Undetermined].map(count),
        blockers: blockers
            .map(|((_, cause), units)| (cause, units.len()))
            .collect(),
    }
}

/// Without the arguments that tell overloads apart.
fn cause(bound: &Bound) -> String {
    let diagnostic = &bound.diagnostic;
    match (diagnostic.code, &diagnostic.name, &diagnostic.requires) {
        (Code::Unavailable, Some(name), Some(requires)) => {
            format!("`{name}` needs {}", requires.describe())
        }
        _ => diagnostic.message.clone(),
    }
}

fn blocks(bound: &Bound, target: Target) -> bool {
    bound.before_toolkit.is_none() && bound.targets.contains(target)
}

fn summary(out: &mut dyn Write, table: &Support, panels: &mut Panels) -> io::Result<()> {
    let mut rows: Vec<(Standing, TargetSet)> = Vec::new();
    for target in table.targets {
        let standing = standing(table, target);
        match rows.iter_mut().find(|row| row.0 == standing) {
            Some(row) => row.1.insert(target),
            None => rows.push((standing, target.into())),
        }
    }
    let clear = rows.iter().filter(|row| row.0.blockers.is_empty());
    let clear: TargetSet = clear.flat_map(|row| row.1).collect();
    let kernels = table.units.iter().map(|unit| unit.kernels.len()).sum();
    writeln!(
        out,
        r#"<p id="lead">{} with {}. Everything builds for {} of {}.</p>"#,
        counted(table.units.len(), "unit"),
        counted(kernels, "kernel"),
        clear.len(),
        counted(table.targets.len(), "target"),
    )?;
    writeln!(
        out,
        r#"<table id="summary"><thead><tr><th>Targets</th><th>Units</th><th>What blocks them</th></tr></thead><tbody>"#
    )?;
    for (standing, targets) in &rows {
        let mut names = Vec::from_iter(targets.iter().map(Target::generation));
        let mut seen = BTreeSet::new();
        names.retain(|&name| seen.insert(name));
        let (spelled, names) = (targets.spell_among(table.targets), names.join(", "));
        write!(
            out,
            r#"<tr><th scope="row">{spelled}<small>{names}</small></th><td>"#
        )?;
        let kinds = [
            ("ok", "ok"),
            ("fails", "failing"),
            ("undetermined", "undetermined"),
        ];
        for ((class, word), count) in kinds.iter().zip(standing.counts).filter(|it| it.1 > 0) {
            write!(out, r#"<span class="{class}">{count} {word}</span> "#)?;
        }
        write!(out, "</td><td><ul>")?;
        for (message, units) in standing.blockers.iter().take(MOST_BLOCKERS) {
            let bounds = table.units.iter().flat_map(|it| &it.unit.bounds);
            let mut seen = BTreeSet::new();
            let places = bounds.filter(|it| {
                cause(it) == *message
                    && targets.iter().any(|target| blocks(it, target))
                    && seen.insert(it.diagnostic.place.to_string())
            });
            let button = panels.button(&with_code(message), places);
            write!(
                out,
                "<li>{button} <small>{}</small></li>",
                counted(*units, "unit")
            )?;
        }
        if let Some(more @ 1..) = standing.blockers.len().checked_sub(MOST_BLOCKERS) {
            write!(
                out,
                "<li><small>and {}</small></li>",
                counted(more, "more cause")
            )?;
        }
        writeln!(out, "</ul></td></tr>")?;
    }
    writeln!(out, "</tbody></table>")
}

/// A message, with what it quotes in backticks as code.
fn with_code(message: &str) -> String {
    let parts = message
        .split('`')
        .enumerate()
        .map(|(at, part)| match at % 2 {
            0 => Escaped(part).to_string(),
            _ => format!("<code>{}</code>", Escaped(part)),
        });
    parts.collect()
}

fn matrix(out: &mut dyn Write, table: &Support, panels: &mut Panels) -> io::Result<()> {
    writeln!(
        out,
        r#"<h2>Units <small>{}</small></h2>
<form id="filters"><input id="search" type="search" aria-label="Filter" placeholder="Unit or kernel">
<label><input id="blocked" type="checkbox"> Only what does not build</label></form>
<p class="note">{}. Click ✗ or ? for the reason, and a unit for its kernels.</p>
<div class="scroll"><table class="matrix"><thead><tr><th rowspan="2" class="name">Unit or kernel</th>"#,
        Escaped(shared_folder(table)),
        legend(table)
    )?;
    for (generation, targets) in generations(table.targets) {
        write!(
            out,
            r#"<th class="generation" colspan="{}">{generation}</th>"#,
            targets.len()
        )?;
    }
    write!(out, r#"<th rowspan="2">{TOOLKIT_HEADING}</th></tr><tr>"#)?;
    for target in table.targets {
        let products = target.products().join(", ");
        write!(
            out,
            r#"<th scope="col" class="target" title="{products}">{target}</th>"#
        )?;
    }
    writeln!(out, "</tr></thead>")?;
    let badness = |row: &Row| {
        Reverse((
            row.verdicts.worst(),
            row.verdicts.with(Verdict::Fails).len(),
        ))
    };
    let folder = shared_folder(table);
    let mut units = Vec::from_iter(&table.units);
    units.sort_by_key(|it| badness(&it.unit));
    for UnitSupport { unit, kernels } in units {
        let open = if table.units.len() == 1 { " open" } else { "" };
        let (name, count) = (
            Escaped(&unit.name[folder.len()..]),
            counted(kernels.len(), "kernel"),
        );
        let heading = format!(
            "<details{open}><summary><span>{name}</span> <small>{count}</small></summary></details>"
        );
        writeln!(out, "<tbody>")?;
        row(out, table.targets, unit, &heading, &[], panels)?;
        let for_whole_unit = Vec::from_iter(unit.bounds.iter().filter(|it| it.is_for_whole_unit));
        let mut kernels = Vec::from_iter(kernels);
        kernels.sort_by_key(|it| badness(it));
        for kernel in kernels {
            let heading = format!("<span>{}</span>", Escaped(&kernel.name));
            row(
                out,
                table.targets,
                kernel,
                &heading,
                &for_whole_unit,
                panels,
            )?;
        }
        writeln!(out, "</tbody>")?;
    }
    writeln!(out, "</table></div>")
}

/// What the paths of all units start with, up to a slash.
fn shared_folder(table: &Support) -> &str {
    let mut paths = table.units.iter().map(|it| it.unit.name.as_str());
    let first = paths.next().unwrap_or_default();
    let mut folders = first
        .rmatch_indices(['/', '\\'])
        .map(|(at, _)| &first[..=at]);
    let is_shared = |folder: &&str| paths.clone().all(|path| path.starts_with(folder));
    folders.find(is_shared).unwrap_or_default()
}

fn row(
    out: &mut dyn Write,
    targets: TargetSet,
    row: &Row,
    heading: &str,
    inherited: &[&Bound],
    panels: &mut Panels,
) -> io::Result<()> {
    let class = if row.place.is_some() {
        "kernel"
    } else {
        "unit"
    };
    write!(
        out,
        r#"<tr class="{class}"><th scope="row" class="name">{heading}</th>"#
    )?;
    let bounds = || row.bounds.iter().chain(inherited.iter().copied());
    for target in targets {
        let symbol = symbol(row, target);
        let Some(verdict) = row.verdicts.get(target) else {
            write!(out, r#"<td class="absent">{symbol}</td>"#)?;
            continue;
        };
        let content = match verdict {
            Verdict::Ok => symbol.to_owned(),
            _ => panels.button(symbol, bounds().filter(|it| blocks(it, target))),
        };
        let (class, words) = match verdict.name() {
            _ if row.does_nothing.contains(target) => ("idle", "does nothing"),
            _ if row.only_traps.contains(target) => ("idle", "only traps"),
            name => (name, name),
        };
        write!(
            out,
            r#"<td class="{class}" title="{target}: {words}">{content}</td>"#
        )?;
    }
    let reasons = bounds().filter(|it| it.before_toolkit.is_some());
    writeln!(
        out,
        "<td>{}</td></tr>",
        panels.button(&toolkit_cell(row), reasons)
    )
}

/// The panels that cells open. Cells with the same reasons share one.
#[derive(Default)]
struct Panels {
    ids: HashMap<Vec<*const Bound>, usize>,
    html: String,
}

impl Panels {
    /// Plain `label` if there are no reasons.
    fn button<'a>(&mut self, label: &str, reasons: impl Iterator<Item = &'a Bound>) -> String {
        let reasons: Vec<&Bound> = reasons.take(MOST_REASONS + 1).collect();
        if reasons.is_empty() {
            return label.to_owned();
        }
        let key = reasons.iter().map(|&it| std::ptr::from_ref(it)).collect();
        let next = self.ids.len();
        let id = *self.ids.entry(key).or_insert_with(|| {
            self.html += &format!(r#"<div popover id="why{next}">"#);
            self.html
                .extend(reasons.iter().take(MOST_REASONS).map(|it| reason(it)));
            if reasons.len() > MOST_REASONS {
                self.html +=
                    "<p>There are more; <code>warplens check --all</code> lists them all.</p>";
            }
            self.html += "</div>\n";
            next
        });
        format!(r#"<button popovertarget="why{id}">{label}</button>"#)
    }
}

fn reason(bound: &Bound) -> String {
    let diagnostic = &bound.diagnostic;
    let excerpt = Excerpt::around(&diagnostic.place);
    let (text, marked) = (&excerpt.text, excerpt.clip(diagnostic.place.range()));
    let mut html = format!(
        r#"<h2>{}</h2><p class="note">{}; {}</p><pre>{}<mark>{}</mark>{}</pre>"#,
        with_code(&diagnostic.message),
        Escaped(&diagnostic.place.to_string()),
        effect(bound, bound.diagnostic.checked_for),
        Escaped(&text[..marked.start]),
        Escaped(&text[marked.clone()]),
        Escaped(&text[marked.end..]),
    );
    let via = diagnostic
        .via
        .iter()
        .map(|it| format!("{}: {}", it.place, it.message));
    for line in via.chain(diagnostic.help.iter().map(|help| format!("help: {help}"))) {
        html += &format!("<p>{}</p>", with_code(&line));
    }
    html
}

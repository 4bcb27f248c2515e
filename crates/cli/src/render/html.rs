//! Pages that stand alone: they load nothing, and their policy lets them load nothing.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};

use warplens_driver::Verdict;
use warplens_driver::catalog::Entry;
use warplens_driver::support::{Bound, Row, Support};
use warplens_target::{Selection, TargetSet};

use super::excerpt::Excerpt;
use super::json;
use super::support::{TOOLKIT_HEADING, effect, toolkit_cell};
use super::text::{LEGEND, symbol_of};

const STYLE: &str = include_str!("../../assets/page.css");
const LIST_SCRIPT: &str = include_str!("../../assets/list.js");

/// A cell with more reasons only says that there are more.
const MOST_REASONS: usize = 20;

/// Text for an element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => write!(f, "{c}"),
        })
    }
}

fn open_page(out: &mut dyn Write, title: &str) -> io::Result<()> {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    writeln!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>
{STYLE}</style>
<h1>{title}</h1>"#
    )
}

pub fn list(out: &mut dyn Write, entries: &[Entry], selection: &Selection) -> io::Result<()> {
    open_page(out, "What works on which GPU")?;
    // No `<` is left, so nothing in the data can end its element.
    let data = serde_json::to_string(&json::list(entries, selection))?.replace('<', "\\u003c");
    let option = |target| format!("<option>{target}</option>");
    let options: String = selection.targets().iter().map(option).collect();
    writeln!(
        out,
        r#"<form id="filters">
<input id="search" type="search" aria-label="Search" placeholder="Name, intrinsic or instruction" autofocus>
<select id="kind" aria-label="Kind"><option value="">Every kind</option><option value="cuda">CUDA functions</option>
<option value="builtin">Builtins</option><option value="intrinsic">LLVM intrinsics</option><option value="ptx">PTX</option></select>
<select id="target" aria-label="Target"><option value="">Any target</option>{options}</select>
</form>
<p id="count" class="note" role="status"></p>
<table>
<thead><tr id="headings"></tr></thead>
<tbody id="rows"></tbody>
</table>
<p><button id="more">Show more</button></p>
<script id="data" type="application/json">{data}</script>
<script type="module">
{LIST_SCRIPT}</script>
</html>"#
    )
}

pub fn support(out: &mut dyn Write, table: &Support) -> io::Result<()> {
    open_page(out, "GPU support")?;
    writeln!(
        out,
        r#"<p class="note">{LEGEND}. Click ✗ or ? for the reason.</p>"#
    )?;
    let heading = |target| format!(r#"<th scope="col" class="target">{target}</th>"#);
    let headings: String = table.targets.iter().map(heading).collect();
    write!(out, "<table>\n<thead><tr><th>Unit or kernel</th>{headings}")?;
    writeln!(out, "<th>{TOOLKIT_HEADING}</th></tr></thead>\n<tbody>")?;
    let mut panels = Panels::default();
    for unit in &table.units {
        let for_whole_unit = unit.unit.bounds.iter().filter(|it| it.is_for_whole_unit);
        let for_whole_unit: Vec<&Bound> = for_whole_unit.collect();
        support_row(out, table.targets, &unit.unit, &[], &mut panels)?;
        for kernel in &unit.kernels {
            support_row(out, table.targets, kernel, &for_whole_unit, &mut panels)?;
        }
    }
    writeln!(out, "</tbody>\n</table>\n{}</html>", panels.html)
}

fn support_row(
    out: &mut dyn Write,
    targets: TargetSet,
    row: &Row,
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
        r#"<tr class="{class}"><th scope="row">{}</th>"#,
        Escaped(&row.name)
    )?;
    let bounds = || row.bounds.iter().chain(inherited.iter().copied());
    for target in targets {
        let symbol = symbol_of(row.verdicts.get(target));
        let Some(verdict) = row.verdicts.get(target) else {
            write!(out, "<td>{symbol}</td>")?;
            continue;
        };
        let reasons =
            bounds().filter(|it| it.before_toolkit.is_none() && it.targets.contains(target));
        let content = match verdict {
            Verdict::Ok => symbol.to_owned(),
            _ => panels.button(symbol, reasons),
        };
        let name = verdict.name();
        write!(
            out,
            r#"<td class="{name}" title="{target}: {name}">{content}</td>"#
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
                self.html += "<p>There are more; <code>warplens check</code> lists them all.</p>";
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
        Escaped(&diagnostic.message),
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
        html += &format!("<p>{}</p>", Escaped(&line));
    }
    html
}

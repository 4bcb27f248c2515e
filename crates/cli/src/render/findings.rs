//! Findings for people: with source excerpts drawn by miette, or one line each.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use warplens_driver::{Code, Diagnostic, Group, Note, Report, Severity};
use warplens_target::TargetSet;

use super::excerpt::Excerpt;
use super::text::{BOLD, ERROR, HELP, WARNING, counted, printable};

/// The causes after these get two lines each, and no excerpt.
const MOST_ERRORS_IN_FULL: usize = 5;
const MOST_WARNINGS_IN_FULL: usize = 3;
/// Those after these are only counted.
const MOST_ERRORS: usize = 40;
const MOST_WARNINGS: usize = 12;
/// Of a long chain of calls, an entry shows both ends.
const MOST_CALLS: usize = 4;

/// Every finding in full.
pub fn each(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        in_full(out, diagnostic, usize::MAX)?;
        writeln!(out)?;
    }
    Ok(())
}

/// One entry for each cause.
pub fn by_cause(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let first_of = |group: &Group| &report.diagnostics[group.findings[0]];
    let groups = report.groups();
    let mut shown = 0;
    for groups in groups.chunk_by(|a, b| first_of(a).severity == first_of(b).severity) {
        let severity = first_of(&groups[0]).severity;
        let (most_in_full, most) = match severity {
            Severity::Error => (MOST_ERRORS_IN_FULL, MOST_ERRORS),
            Severity::Warning => (MOST_WARNINGS_IN_FULL, MOST_WARNINGS),
        };
        for group in groups.iter().take(most_in_full) {
            in_full(out, first_of(group), MOST_CALLS)?;
            if let Some(extent) = extent(report, group) {
                writeln!(out, "  {}", printable(&extent))?;
            }
            writeln!(out)?;
            shown += 1;
        }
        for group in groups.iter().take(most).skip(most_in_full) {
            let first = first_of(group);
            heading(out, first)?;
            let extent = extent(report, group).map(|it| format!("; {it}"));
            let line = format!(
                "{}  {}{}",
                first.place,
                first.effect(),
                extent.unwrap_or_default()
            );
            writeln!(out, "  {}", printable(&line))?;
        }
        if groups.len() > most {
            let more = counted(groups.len() - most, "more cause");
            writeln!(out, "... and {more} of {}s", severity.name())?;
        }
        if groups.len() > most_in_full {
            writeln!(out)?;
        }
    }
    if shown < report.diagnostics.len() {
        writeln!(out, "`--all` lists every finding in full.")?;
    }
    Ok(())
}

/// What a cause comes to beyond its first place.
fn extent(report: &Report, group: &Group) -> Option<String> {
    let findings = || {
        group
            .findings
            .iter()
            .map(|&index| &report.diagnostics[index])
    };
    let first = findings().next()?;
    let mut parts = Vec::new();
    if group.findings.len() > 1 {
        let files: BTreeSet<_> = findings().skip(1).map(|it| it.place.path()).collect();
        let more = counted(group.findings.len() - 1, "more place");
        parts.push(match (files.first(), files.len()) {
            (Some(&file), 1) if file == first.place.path() => format!("{more} in this file"),
            (Some(file), 1) => format!("{more} in {}", file.display()),
            _ => format!("{more} in {}", counted(files.len(), "file")),
        });
    }
    let names: BTreeSet<_> = findings().filter_map(|it| it.name.as_deref()).collect();
    if first.code == Code::MissingInclude && names.len() > 1 {
        parts.push(format!("{} headers of that folder in all", names.len()));
    }
    let targets: TargetSet = findings().flat_map(|it| it.targets).collect();
    if targets != first.targets {
        parts.push(format!(
            "also on {}",
            (targets - first.targets).spell_among(report.targets)
        ));
    }
    if group.units.len() > 1 {
        parts.push(format!("{} affected", counted(group.units.len(), "unit")));
    }
    if !group.consequences.is_empty() {
        let count = counted(group.consequences.len(), "undetermined finding");
        parts.push(format!("{count} may follow from it"));
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}

fn heading(out: &mut dyn Write, diagnostic: &Diagnostic) -> io::Result<()> {
    let style = match diagnostic.severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
    };
    let (severity, code) = (diagnostic.severity.name(), diagnostic.code.name());
    let message = printable(&diagnostic.message);
    writeln!(
        out,
        "{style}{severity}[{code}]{style:#}: {BOLD}{message}{BOLD:#}"
    )
}

fn in_full(out: &mut dyn Write, diagnostic: &Diagnostic, most_calls: usize) -> io::Result<()> {
    heading(out, diagnostic)?;
    let snippet = Snippet::new(diagnostic);
    out.write_all(snippet.draw().as_bytes())?;
    writeln!(out, "  {}", diagnostic.effect_in_full())?;
    let line = |Note { place, message }: &Note| format!("{place}  {message}");
    let elsewhere = diagnostic.labels.iter().filter(|it| !snippet.shows(it));
    let mut calls: Vec<String> = diagnostic.via.iter().map(line).collect();
    if calls.len() > most_calls {
        let middle = 1..calls.len() - (most_calls - 2);
        let gap = format!("... {}", counted(middle.len(), "more call"));
        calls.splice(middle, [gap]);
    }
    for line in elsewhere.map(line).chain(calls) {
        writeln!(out, "  {}", printable(&line))?;
    }
    for help in &diagnostic.help {
        writeln!(out, "  {HELP}help{HELP:#}: {}", printable(help))?;
    }
    Ok(())
}

pub fn short(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut lines = report.diagnostics.iter().map(Diagnostic::to_string);
    lines.try_for_each(|line| writeln!(out, "{}", printable(&line)))
}

/// The source under a finding, in the shape that miette draws.
struct Snippet<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Excerpt,
}

impl<'a> Snippet<'a> {
    fn new(diagnostic: &'a Diagnostic) -> Self {
        let excerpt = Excerpt::around(&diagnostic.place);
        Self {
            diagnostic,
            excerpt,
        }
    }

    fn shows(&self, label: &Note) -> bool {
        label.place.path() == self.diagnostic.place.path()
            && !self.excerpt.clip(label.place.range()).is_empty()
    }

    fn draw(&self) -> String {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode())
            .with_context_lines(0)
            .with_links(false);
        let mut drawn = String::new();
        let is_drawn = handler.render_report(&mut drawn, self).is_ok();
        // miette opens with a line for the message, which has been printed in our own form.
        match drawn.split_once('\n') {
            Some((_, frame)) if is_drawn && !self.excerpt.text.is_empty() => frame.to_owned(),
            _ => format!("  {}\n", printable(&self.diagnostic.place.to_string())),
        }
    }
}

impl miette::Diagnostic for Snippet<'_> {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let whole = self.excerpt.clip(self.diagnostic.place.range());
        let shown = self.diagnostic.labels.iter().filter(|it| self.shows(it));
        let parts = shown.map(|label| {
            let message = printable(&label.message).into_owned();
            LabeledSpan::at(self.excerpt.clip(label.place.range()), message)
        });
        let mut spans: Vec<_> = parts.collect();
        // miette cannot draw one underline inside another, and the narrower one says more.
        if !spans.iter().any(|part| whole.contains(&part.offset())) {
            spans.push(LabeledSpan::underline(whole));
        }
        Some(Box::new(spans.into_iter()))
    }
}

/// Every question gets the whole excerpt. miette's own reader would scan the file from its start
/// for each finding, and count columns in bytes.
impl SourceCode for Snippet<'_> {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (place, text) = (&self.diagnostic.place, &self.excerpt.text);
        Ok(Box::new(MietteSpanContents::new_named(
            printable(&place.path().to_string_lossy()).into_owned(),
            text.as_bytes(),
            (0..text.len()).into(),
            place.start().line - 1,
            place.start().column - 1,
            text.lines().count(),
        )))
    }
}

impl fmt::Display for Snippet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.diagnostic.code.name())
    }
}

impl fmt::Debug for Snippet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.diagnostic, f)
    }
}

impl std::error::Error for Snippet<'_> {}

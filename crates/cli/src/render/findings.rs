//! Findings for people: with source excerpts drawn by miette, or one line each.

use std::fmt;
use std::io::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use warplens_driver::{Diagnostic, Note, Report, Severity, Verdict};

use super::excerpt::Excerpt;
use super::text::{BOLD, ERROR, HELP, WARNING, counted, printable, style_of};

pub fn human(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        let style = match diagnostic.severity {
            Severity::Error => ERROR,
            Severity::Warning => WARNING,
        };
        let (severity, code) = (diagnostic.severity.name(), diagnostic.code.name());
        let message = printable(&diagnostic.message);
        writeln!(
            out,
            "{style}{severity}[{code}]{style:#}: {BOLD}{message}{BOLD:#}"
        )?;
        let snippet = Snippet::new(diagnostic);
        out.write_all(snippet.draw().as_bytes())?;
        writeln!(out, "  {}", diagnostic.effect_in_full())?;
        let elsewhere = diagnostic.labels.iter().filter(|it| !snippet.shows(it));
        for Note { place, message } in elsewhere.chain(&diagnostic.via) {
            writeln!(out, "  {}", printable(&format!("{place}  {message}")))?;
        }
        for help in &diagnostic.help {
            writeln!(out, "  {HELP}help{HELP:#}: {}", printable(help))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn short(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut lines = report.diagnostics.iter().map(Diagnostic::to_string);
    lines.try_for_each(|line| writeln!(out, "{}", printable(&line)))
}

/// "1 error in 2 units: fails on sm_60; ok on sm_70". It names every target.
pub fn summary(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    libraries(out, report)?;
    let counts = [Severity::Error, Severity::Warning].map(|it| (report.count(it), it.name()));
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|&(count, noun)| counted(count, noun)).collect();
    let found = match counts.is_empty() {
        true => "No findings".to_owned(),
        false => counts.join(" and "),
    };
    write!(out, "{found} in {}", counted(report.units.len(), "unit"))?;
    let verdicts = report.units.iter().map(|unit| unit.verdicts);
    let verdicts = verdicts.reduce(|a, b| a.combined(b)).unwrap_or_default();
    let mut separator = ":";
    for verdict in [Verdict::Fails, Verdict::Undetermined, Verdict::Ok] {
        let (targets, style) = (verdicts.with(verdict), style_of(verdict));
        if !targets.is_empty() {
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

//! Workflow commands, which GitHub shows as annotations on a pull request.

use std::io::{self, Write};

use warplens_driver::{Note, Report};

use super::text::repository_path;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        let (start, end) = (diagnostic.place.start(), diagnostic.place.end());
        let file = property(&repository_path(diagnostic.place.path()));
        write!(out, "::{} file={file}", diagnostic.severity.name())?;
        write!(out, ",line={},endLine={}", start.line, end.line)?;
        // GitHub drops an annotation that has columns and spans several lines.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        let mut lines = vec![diagnostic.message.clone(), diagnostic.effect_in_full()];
        let via = diagnostic.via.iter();
        lines.extend(via.map(|Note { place, message }| format!("{place}: {message}")));
        lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
        let (code, text) = (diagnostic.code.name(), data(&lines.join("\n")));
        writeln!(out, ",title=warplens ({code})::{text}")?;
    }
    Ok(())
}

/// A command starts only at the start of a line, so text without line breaks cannot forge one.
fn data(text: &str) -> String {
    let text = text.replace('%', "%25");
    text.replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_field() {
        assert_eq!(data("a\r\n::error::%0A"), "a%0D%0A::error::%250A");
        assert_eq!(property("a,line=1::b\n"), "a%2Cline=1%3A%3Ab%0A");
    }
}

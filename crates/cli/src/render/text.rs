//! What the text formats share: styles, escaping and wording.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use warplens_driver::{Verdict, paths};

pub const BOLD: Style = Style::new().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const FINE: Style = AnsiColor::Green.on_default();
pub const HELP: Style = AnsiColor::Cyan.on_default();

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ok => FINE,
        Verdict::Undetermined => WARNING,
        Verdict::Fails => ERROR,
    }
}

/// For a cell of a matrix.
pub fn symbol_of(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Ok) => "✓",
        Some(Verdict::Undetermined) => "?",
        Some(Verdict::Fails) => "✗",
        None => "–",
    }
}

pub const LEGEND: &str = "✓ builds; ✗ fails; ? undetermined; – not built for this target";

/// Text that can neither start a new line nor steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape = |c: char| match c.is_control() {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(escape).collect::<String>().into()
}

/// "1 unit", "2 units".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A row of a Markdown table. The cells must be escaped already.
pub fn markdown_row<S: AsRef<str>>(
    out: &mut dyn Write,
    cells: impl IntoIterator<Item = S>,
) -> io::Result<()> {
    for cell in cells {
        write!(out, "| {} ", cell.as_ref())?;
    }
    writeln!(out, "|")
}

/// A code span that a table's cell can hold, whatever is in `text`.
pub fn markdown_code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    // Some readers take `\\|` for the end of a cell, so no backslash may come before the escape.
    let text = printable(text).replace("\\|", "\\ |").replace('|', "\\|");
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A path as a code host wants it: from the working folder if it lies inside, with slashes.
pub fn repository_path(path: &Path) -> String {
    let (identity, root) = (paths::identity(path), paths::identity(Path::new(".")));
    let inside = identity.strip_prefix(root).ok();
    let path = inside.filter(|_| path.is_absolute()).unwrap_or(path);
    let path = path.strip_prefix(".").unwrap_or(path);
    (path.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_code_stays_in_its_cell() {
        assert_eq!(markdown_code("pool<T>"), "`pool<T>`");
        assert_eq!(markdown_code("a|b\n``<b>"), "``` a\\|b\\n``<b> ```");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\u{1b}[2Jé\n"), "a\\u{1b}[2Jé\\n");
    }
}

//! `builtins/differences.txt`: where warplens departs from Clang and LLVM on purpose.

use anyhow::{Context, Result};

use crate::tools::project_root;

const FILE: &str = "builtins/differences.txt";

/// The findings that the list does not excuse, and the entries of the list that excuse nothing.
///
/// A finding is the name of a row and what differs. `aspect` is a heading of the list. An entry
/// with `?` in front shows only on targets that `--full` adds, and so may excuse nothing.
pub fn unexcused(aspect: &str, findings: &[(&str, String)]) -> Result<Vec<String>> {
    let list = std::fs::read_to_string(project_root().join(FILE)).context(FILE)?;
    let heading = format!("[{aspect}]");
    let section = list.lines().skip_while(|line| *line != heading).skip(1);
    let entries = section
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !line.starts_with('#'));
    let patterns: Vec<_> = entries.flat_map(str::split_whitespace).collect();

    let excuses =
        |pattern: &str, name| crate::expand::matches(pattern.trim_start_matches('?'), name);
    let new = findings
        .iter()
        .filter(|(name, _)| !patterns.iter().any(|p| excuses(p, name)));
    let stale = patterns
        .iter()
        .filter(|p| !p.starts_with('?') && !findings.iter().any(|(name, _)| excuses(p, name)));
    let new = new.map(|(name, what)| format!("{heading} {name}: {what}"));
    Ok(new
        .chain(stale.map(|pattern| format!("{heading} {pattern} in {FILE} excuses nothing")))
        .collect())
}

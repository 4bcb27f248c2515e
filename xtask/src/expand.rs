//! `cargo xtask expand [PATTERN]`: prints the rows that the families of `builtins.def` stand for.

use std::io::{ErrorKind, Write};

use anyhow::{Result, ensure};
use warplens_def::{Definition, Recipe};

use crate::tools::project_root;

pub fn run(args: &[String]) -> Result<()> {
    let load =
        |file: &str| std::fs::read_to_string(project_root().join(file)).map_err(|e| e.to_string());
    let table = warplens_def::read(load)?;
    let pattern = format!("*{}*", args.first().map_or("", String::as_str));
    let rows = table.iter().filter(|row| matches(&pattern, &row.name));
    let text: String = rows.map(|row| describe(row, &table)).collect();
    ensure!(!text.is_empty(), "no row matches `{pattern}`");
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Whether `name` is `pattern`, in which `*` stands for any text.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let fits = |rest: &str| {
        (0..=rest.len())
            .filter_map(|at| rest.get(at..))
            .any(|end| matches(tail, end))
    };
    name.strip_prefix(head).is_some_and(fits)
}

fn describe(row: &Definition, table: &[Definition]) -> String {
    let mut lines = vec![
        row.signature.prototype(&row.name),
        format!("  needs {}", row.requirement),
        format!("  effects {}", row.effects),
    ];
    lines.extend(row.note.iter().map(|note| format!("  note {note}")));
    for variant in &row.variants {
        let when = variant
            .conditions
            .iter()
            .map(|(index, values)| format!("  when ${index} is {values}"));
        lines.extend(when);
        match &variant.recipe {
            Recipe::Forward(callee) => lines.push(format!("    calls {}", table[*callee].name)),
            Recipe::Code(code) => {
                lines.extend(code.ptx.iter().map(|ptx| format!("    ptx {ptx}")));
                lines.push(format!("    llvm {}", code.llvm_text()));
            }
        }
    }
    lines.join("\n") + "\n"
}

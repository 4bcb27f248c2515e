//! `cargo xtask toolkit-names`: measures the global names and macros that nvcc gives a unit and the
//! built-in headers do not. warplens never calls one of those undeclared.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use warplens_headers::{
    Builtins, all_headers, declarations_named, has_toolkit_prefix, header_name,
};
use warplens_preprocess::{BuiltinHeaders, FileId, HeaderId, TokenKind, tokenize};

use super::includes;
use crate::tools::{Cuda, nvcc, project_root, run};

const INTRODUCTION: &str = "\
# Global names and macros that nvcc on Linux makes visible, by itself or through a header that
# warplens stands in for, and that the built-in headers lack. `cargo xtask toolkit-names` measures
# them. Names with one of the toolkit's own prefixes are left out.
";

/// Every global name and macro that is visible after `includes`.
fn visible_with_nvcc(includes: &str, cuda: Cuda) -> Result<BTreeSet<String>> {
    let folder = tempfile::tempdir()?;
    let compile = |source: &str, options: &str| {
        fs::write(folder.path().join("names.cu"), source)?;
        let mut command = nvcc(cuda)?;
        command
            .current_dir(&folder)
            .args("-w -std=c++17 -arch=sm_90 names.cu".split(' '));
        run(command.args(options.split(' ')))
    };
    let definitions = compile(includes, "-E -Xcompiler -dM")?.into_stdout()?;
    let macros = definitions
        .lines()
        .filter_map(|line| line.split([' ', '(']).nth(1));
    let mut names: BTreeSet<String> = macros.map(String::from).collect();

    // Any identifier may be a global name. It is one if a using-declaration accepts it.
    let text = compile(includes, "-E")?.into_stdout()?;
    let tokens = tokenize(&text, FileId::NONE, 0).into_iter();
    let identifiers = tokens.filter(|token| token.kind == TokenKind::Identifier);
    let mut candidates: BTreeSet<_> = identifiers.map(|token| token.text.as_str()).collect();
    candidates.retain(|name| !has_toolkit_prefix(name) && !names.contains(*name));
    let mut source = format!("{includes}#line 1 \"candidates\"\n");
    for (index, name) in candidates.iter().enumerate() {
        source += &format!("namespace probe{index} {{ using ::{name}; }}\n");
    }
    let log = compile(&source, "-ptx -Xcudafe --error_limit=100000")?.stderr;
    // A namespace is a global name too, though a using-declaration cannot name it.
    let errors = log.lines().filter(|line| !line.contains("namespace name"));
    let rejected: BTreeSet<usize> = errors
        .filter_map(|line| {
            line.strip_prefix("candidates(")?
                .split(')')
                .next()?
                .parse()
                .ok()
        })
        .collect();
    let accepted = (1..)
        .zip(candidates)
        .filter(|(line, _)| !rejected.contains(line));
    names.extend(accepted.map(|(_, name)| name.into()));
    Ok(names)
}

/// Whether one of `headers` declares `name` globally, or defines it as a macro.
fn is_ours(name: &str, headers: &BTreeSet<HeaderId>) -> bool {
    let mut found = declarations_named(name).any(|declaration| {
        declaration.namespace().is_empty() && headers.contains(&declaration.header())
    });
    Builtins.definitions(name, &mut |header, _, _| found |= headers.contains(&header));
    found
}

pub fn record(_args: &[String]) -> Result<()> {
    let everything: BTreeSet<_> = all_headers().collect();
    let include_if_present = |&header: &HeaderId| {
        let name = header_name(header);
        format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")
    };
    let units = [
        (String::new(), includes::implicit()),
        (
            everything.iter().map(include_if_present).collect(),
            everything,
        ),
    ];
    let mut lacking = BTreeSet::new();
    for cuda in [Cuda::V12, Cuda::V13] {
        for (includes, ours) in &units {
            let names = visible_with_nvcc(includes, cuda)?.into_iter();
            lacking.extend(names.filter(|name| !has_toolkit_prefix(name) && !is_ours(name, ours)));
        }
    }
    println!("{} names", lacking.len());
    let list: String = lacking.into_iter().map(|name| name + "\n").collect();
    let path = project_root().join("crates/headers/toolkit-names.txt");
    Ok(fs::write(path, format!("{INTRODUCTION}{list}"))?)
}

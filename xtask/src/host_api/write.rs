//! Prints merged items as built-in headers.

use std::collections::BTreeMap;

use super::item::{Function, Item, Kind, Releases};
use super::release::Part;
use crate::tools::{all_releases, release_requirement};

/// The name and the text of each file of a part.
pub fn files(part: &Part, items: &[Item]) -> Vec<(String, String)> {
    let (mut types, mut functions) = (String::new(), String::new());
    let mut macros: BTreeMap<Releases, String> = BTreeMap::new();
    for item in items {
        match &item.kind {
            Kind::Macro(rest) => {
                *macros.entry(item.releases).or_default() +=
                    &format!("#define {}{rest}\n", item.name)
            }
            Kind::Function(function) => functions += &function_line(item, function),
            _ => types += &declaration(item, all_releases(), 0),
        }
    }
    let section = |(&releases, lines): (&Releases, &String)| {
        let requirement = release_requirement(releases);
        format!("\n#pragma warplens macros \"{requirement}\"\n{lines}")
    };
    let macros: String = macros.iter().rev().map(section).collect();
    let files = [
        ("types", types),
        ("functions", functions),
        ("macros", macros),
    ];
    let file = |(kind, text): (&str, String)| {
        let head = format!(
            "// The {kind} of {}. Written by `cargo xtask host-api`: do not edit.\n#pragma once\n\n",
            part.title
        );
        (format!("{}_{kind}.h", part.name), head + text.trim_start())
    };
    let files = files.into_iter().filter(|(_, text)| !text.is_empty());
    files.map(file).collect()
}

/// The mark, with a space after it, unless `releases` are all that there can be.
fn marked(mark: &str, releases: Releases, possible: Releases) -> String {
    if releases == possible {
        return String::new();
    }
    format!("__wl_{mark}(\"{}\") ", release_requirement(releases))
}

fn function_line(item: &Item, function: &Function) -> String {
    let mut line = function.template.clone();
    if !line.is_empty() {
        line.push(' ');
    }
    line += &marked("declared", item.releases, all_releases());
    if item.on_device != 0 {
        line += &marked("needs", item.on_device, item.releases);
        line += if function.is_linked {
            "__attribute__((wl_linked)) "
        } else {
            ""
        };
        line += if item.on_host != 0 {
            "__host__ __device__ "
        } else {
            "__device__ "
        };
    }
    let parameters = function.parameters.iter().map(|it| match &it.default {
        Some(default) => format!("{} = {default}", it.ty),
        None => it.ty.clone(),
    });
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let gap = if function.result.ends_with('*') {
        ""
    } else {
        " "
    };
    format!(
        "{line}{}{gap}{}({parameters});\n",
        function.result, item.name
    )
}

fn declaration(item: &Item, enclosing: Releases, depth: usize) -> String {
    let (indent, name) = ("    ".repeat(depth), &item.name);
    let mark = marked("declared", item.releases, enclosing);
    match &item.kind {
        // An enumerator is found without its enum, so its mark stands for it
        Kind::Enumerator(value) => {
            let mark = marked("declared", item.releases, all_releases());
            format!("{indent}{name} {mark}= {value},\n")
        }
        Kind::Tagged { head, tail } => {
            let child = |child| declaration(child, item.releases, depth + 1);
            let body: String = item.children.iter().map(child).collect();
            let head = match name.as_str() {
                "" if tail.is_empty() => format!("{head} {mark}").trim_end().to_owned(),
                "" => format!("{mark}{head}"),
                _ => format!("{head} {mark}{name}"),
            };
            let tail = format!("}} {tail}");
            format!("{indent}{head} {{\n{body}{indent}{};\n", tail.trim_end())
        }
        Kind::Plain(text) => format!("{indent}{mark}{text};\n"),
        Kind::Macro(_) | Kind::Function(_) => unreachable!("`{name}` is no type or field"),
    }
}

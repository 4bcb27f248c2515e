//! Prints merged items as built-in headers.

use std::collections::BTreeMap;

use warplens_target::Toolkit;

use super::item::{Function, Item, Kind, Releases};
use super::release::Part;

/// The name and the text of each file of a part.
pub fn files(part: &Part, items: &[Item], toolkits: &[Toolkit]) -> Vec<(String, String)> {
    let writer = Writer { toolkits };
    let (mut types, mut functions) = (String::new(), String::new());
    let mut macros: BTreeMap<Releases, String> = BTreeMap::new();
    for item in items {
        match &item.kind {
            Kind::Macro(rest) => {
                *macros.entry(item.releases).or_default() +=
                    &format!("#define {}{rest}\n", item.name)
            }
            Kind::Function(function) => functions += &writer.function(item, function),
            _ => types += &writer.declaration(item, writer.all(), 0),
        }
    }
    let section = |(&releases, lines): (&Releases, &String)| {
        let requirement = writer.requirement(releases);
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

struct Writer<'a> {
    toolkits: &'a [Toolkit],
}

impl Writer<'_> {
    fn all(&self) -> Releases {
        (1 << self.toolkits.len()) - 1
    }

    /// What the oldest measured release has is taken to be in the ones before it too.
    fn requirement(&self, releases: Releases) -> String {
        let indexed: Vec<_> = (0..self.toolkits.len()).collect();
        let has = |index: usize| releases >> index & 1 == 1;
        let runs = indexed.chunk_by(|&a, &b| has(a) == has(b));
        let range = |run: &[usize]| {
            let from = (run[0] > 0).then(|| format!("cuda{}+", self.toolkits[run[0]]));
            let until = self.toolkits.get(run[0] + run.len());
            let terms = from
                .into_iter()
                .chain(until.map(|it| format!("!cuda{it}+")));
            terms.collect::<Vec<_>>().join(" & ")
        };
        if releases == self.all() {
            return "any".into();
        }
        let ranges: Vec<_> = runs.filter(|run| has(run[0])).map(range).collect();
        ranges.join(" | ")
    }

    /// The mark, with a space after it, unless `releases` are all that there can be.
    fn mark(&self, mark: &str, releases: Releases, possible: Releases) -> String {
        if releases == possible {
            return String::new();
        }
        format!("__wl_{mark}(\"{}\") ", self.requirement(releases))
    }

    fn function(&self, item: &Item, function: &Function) -> String {
        let mut line = function.template.clone();
        if !line.is_empty() {
            line.push(' ');
        }
        line += &self.mark("declared", item.releases, self.all());
        if item.on_device != 0 {
            line += &self.mark("needs", item.on_device, item.releases);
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

    fn declaration(&self, item: &Item, enclosing: Releases, depth: usize) -> String {
        let (indent, name) = ("    ".repeat(depth), &item.name);
        let mark = self.mark("declared", item.releases, enclosing);
        match &item.kind {
            // An enumerator is found without its enum, so its mark stands for itself.
            Kind::Enumerator(value) => {
                let mark = self.mark("declared", item.releases, self.all());
                format!("{indent}{name} {mark}= {value},\n")
            }
            Kind::Tagged { head, tail } => {
                let child = |child| self.declaration(child, item.releases, depth + 1);
                let body: String = item.children.iter().map(child).collect();
                let head = match name.as_str() {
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
}

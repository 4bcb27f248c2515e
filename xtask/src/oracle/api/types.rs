//! The classes and enums of the built-in headers, with sample arguments for the templates.

use std::collections::BTreeMap;

use warplens_headers::{Declaration, all_declarations, declarations_named, header_name};
use warplens_target::{Config, Requirement};

/// How many instances of a template with numbers among its parameters are tried.
const INSTANCES: usize = 6;

/// Values for template parameters, by their name or else by their first word. Any other parameter
/// keeps its default.
const ARGUMENTS: &[(&str, &[&str])] = &[
    ("X", &["128", "96", "20", "256", "72", "1024"]),
    ("Items", &["4", "8", "1", "3", "16"]),
    ("Lanes", &["32", "16", "7", "8"]),
    ("TimeSlicing", &["false", "true"]),
    ("Bins", &["256"]),
    ("Size", &["8"]),
    ("N", &["3"]),
    ("...", &["char, double, short"]),
    ("class", &["float", "double", "short", "unsigned char"]),
];

/// Instances that cannot be guessed from a template's head.
const FURTHER: &[(&str, &str)] = &[
    (
        "mma.h",
        "nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, __half, nvcuda::wmma::row_major>",
    ),
    (
        "mma.h",
        "nvcuda::wmma::fragment<nvcuda::wmma::matrix_b, 8, 32, 16, signed char, nvcuda::wmma::col_major>",
    ),
    (
        "mma.h",
        "nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float>",
    ),
    (
        "mma.h",
        "nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, __half>",
    ),
    ("cuda/barrier", "cuda::barrier<cuda::thread_scope_block>"),
    (
        "cuda/barrier",
        "cuda::barrier<cuda::thread_scope_block, void (*)()>",
    ),
    (
        "cuda/pipeline",
        "cuda::pipeline_shared_state<cuda::thread_scope_block, 3>",
    ),
    ("nvfunctional", "nvstd::function<int(int)>"),
    ("tuple", "std::tuple<std::less<int>, int>"),
    (
        "cuda/std/tuple",
        "cuda::std::tuple<cuda::std::less<int>, int>",
    ),
    ("cuda/std/span", "cuda::std::span<int, 4>"),
];

pub struct Sample {
    pub header: &'static str,
    pub spelling: String,
    /// The public data members that this toolkit has.
    pub fields: Vec<&'static str>,
}

type Words<'a> = &'a [&'static str];

pub fn samples(config: &Config) -> Vec<Sample> {
    let public = all_declarations()
        .filter(|it| !it.namespace().contains("__wl") && !it.namespace().contains("__detail"));
    let further = FURTHER.iter().map(|&(header, spelling)| Sample {
        header,
        spelling: spelling.into(),
        fields: Vec::new(),
    });
    let all = public
        .flat_map(|it| of_declaration(it, config))
        .chain(further);
    let distinct: BTreeMap<_, _> = all.map(|it| (it.spelling.clone(), it)).collect();
    distinct.into_values().collect()
}

fn words(declaration: Declaration) -> Vec<&'static str> {
    declaration
        .tokens()
        .iter()
        .map(|it| it.text.as_str())
        .collect()
}

fn is_declared(words: Words, config: &Config) -> bool {
    let marks = words.windows(3).filter(|it| it[0] == "__wl_declared");
    let mut requirements = marks.filter_map(|it| Requirement::parse(it[2].trim_matches('"')).ok());
    requirements.all(|it| it.holds(config))
}

/// Splits at `separator` outside any brackets.
fn split<'a>(words: Words<'a>, separator: &'a str) -> impl Iterator<Item = Words<'a>> {
    let mut depth = 0;
    words.split(move |&word| {
        depth +=
            i32::from(matches!(word, "(" | "{" | "[")) - i32::from(matches!(word, ")" | "}" | "]"));
        depth == 0 && word == separator
    })
}

fn of_declaration(declaration: Declaration, config: &Config) -> Vec<Sample> {
    let (all, name) = (words(declaration), declaration.name());
    let Some(open) = all.iter().position(|&word| word == "{") else {
        return Vec::new();
    };
    let is_keyword = |word: &&str| matches!(*word, "struct" | "class" | "union" | "enum");
    let (parameters, head) = match all[..open]
        .windows(2)
        .position(|it| it[0] == ">" && is_keyword(&it[1]))
    {
        Some(end) if all[0] == "template" => (&all[2..end], &all[end + 1..open]),
        _ => (&[][..], &all[..open]),
    };
    let is_specialization = split(head, ":")
        .next()
        .unwrap_or(head)
        .windows(2)
        .any(|it| it == [name, "<"]);
    // A trait has no objects worth passing.
    let is_trait = ["type_traits", "limits", "iterator"]
        .iter()
        .any(|it| header_name(declaration.header()).ends_with(it));
    if !head.first().is_some_and(is_keyword)
        || !head.contains(&name)
        || is_specialization
        || is_trait
        || !is_declared(head, config)
    {
        return Vec::new();
    }
    let scope = declaration
        .namespace()
        .replace("::__4", "")
        .replace("::__v1", "");
    let sample = |arguments: String| {
        let has_storage = all.contains(&"TempStorage");
        Sample {
            header: header_name(declaration.header()),
            spelling: format!(
                "{scope}::{name}{arguments}{}",
                if has_storage { "::TempStorage" } else { "" }
            ),
            fields: match head[0] {
                "struct" | "union" if parameters.is_empty() => fields(&all[open + 1..], config),
                _ => Vec::new(),
            },
        }
    };
    if parameters.is_empty() {
        return vec![sample(String::new())];
    }
    let instances = if scope == "cub" { INSTANCES } else { 2 };
    let arguments = (0..instances).filter_map(|index| arguments(parameters, index));
    arguments.map(|it| sample(format!("<{it}>"))).collect()
}

fn arguments(parameters: Words, index: usize) -> Option<String> {
    let mut arguments = Vec::new();
    for parameter in split(parameters, ",") {
        let declared = split(parameter, "=").next()?;
        let has_default = declared.len() < parameter.len();
        let row = ARGUMENTS.iter().find(|(word, _)| declared.contains(word));
        let values = match row {
            Some(("class", _)) if has_default && !arguments.is_empty() => Vec::new(),
            Some((_, values)) => values.iter().map(ToString::to_string).collect(),
            None => enumerators(declared[0]),
        };
        match values.len() {
            0 if has_default => break,
            0 => return None,
            count => arguments.push(values[index % count].clone()),
        }
    }
    Some(arguments.join(", "))
}

/// The qualified enumerators of an unscoped enum.
fn enumerators(name: &str) -> Vec<String> {
    let Some(found) = declarations_named(name).find(|it| it.text().starts_with("enum")) else {
        return Vec::new();
    };
    let words = words(found);
    let starts = words
        .windows(2)
        .filter(|it| matches!(it[0], "{" | ",") && it[1] != "}");
    starts
        .map(|it| format!("{}::{}", found.namespace(), it[1]))
        .collect()
}

/// The data members before the first function or access specifier.
fn fields(body: Words, config: &Config) -> Vec<&'static str> {
    let is_data = |member: &Words| {
        !member
            .iter()
            .any(|it| matches!(*it, "__device__" | "default" | ":" | "static" | "typedef"))
    };
    let members = split(body, ";").take_while(is_data);
    let declared = members.filter(|it| is_declared(split(it, "{").next().unwrap_or(it), config));
    let name = |words: Words| {
        let end = words
            .iter()
            .rposition(|it| *it == "}")
            .map_or(0, |at| at + 1);
        let declarator = words[end..].split(|it| *it == "[").next()?;
        declarator
            .last()
            .copied()
            .filter(|it| it.starts_with(char::is_alphabetic))
    };
    declared
        .flat_map(|it| split(it, ","))
        .filter_map(name)
        .collect()
}

//! `cargo xtask cccl-names`: measures which releases have each public name and header of Thrust,
//! CUB and libcu++, and which version of them each ships.
//!
//! Only what came or went is written. A name that the built-in subset lacks becomes an opaque
//! declaration with its requirement; one that it has must carry that requirement itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use warplens_headers::{Builtins, declarations_named, header_name, header_requirement};
use warplens_preprocess::BuiltinHeaders;
use warplens_target::Toolkit;

use crate::suite::expect_none;
use crate::tools::{
    cccl_include, files_under, llvm, parallel_map, project_root, release_requirement,
    run_with_input, toolkit_includes, toolkits_with_headers,
};

const NAMESPACES: [&str; 4] = ["cub", "thrust", "cuda", "cuda::std"];
const NAMES_HEADER: &str = "__wl/cccl/measured_names.h";
const NOTICE: &str = "Written by `cargo xtask cccl-names`: do not edit.";

#[derive(Clone)]
struct Release {
    /// Qualified names.
    names: BTreeSet<String>,
    headers: BTreeSet<String>,
    /// As in `THRUST_VERSION`.
    version: u32,
}

fn is_public(header: &str) -> bool {
    let is_inner = |part: &str| {
        part.starts_with('_')
            || ["detail", "agent", "dispatch", "specializations", "cmake"].contains(&part)
    };
    let library = header.split('/').next().unwrap_or_default();
    NAMESPACES.contains(&library) && !header.split('/').any(is_inner)
}

/// The qualified name of every declaration in these headers, one on a line.
fn list_declarations(toolkit: Toolkit, root: &Path, headers: &BTreeSet<String>) -> Result<String> {
    // The other back ends need TBB or OpenMP.
    let readable = headers
        .iter()
        .filter(|it| !it.starts_with("thrust/system/"));
    let includes: String = readable.map(|it| format!("#include <{it}>\n")).collect();
    let mut clang = llvm("clang")?;
    clang.args("-x cuda --cuda-host-only -nocudainc -nocudalib -std=c++20 -D__CUDACC__".split(' '));
    // Without its own wrappers Clang finds errors in some bodies, but it lists every declaration.
    clang.args("-fsyntax-only -w -ferror-limit=0 -fdelayed-template-parsing".split(' '));
    clang.args(["-Xclang", "-ast-list", "-", "-I"]).arg(root);
    for folder in toolkit_includes(toolkit)? {
        clang.arg("-I").arg(folder);
    }
    let outcome = run_with_input(
        &mut clang,
        &format!("#include <cuda_runtime.h>\n{includes}"),
    )?;
    let fatal = outcome.stderr.lines().find(|it| it.contains("fatal error"));
    ensure!(fatal.is_none(), "CUDA {toolkit}: {fatal:?}");
    Ok(outcome.stdout)
}

fn measure(toolkit: Toolkit) -> Result<Release> {
    let root = cccl_include(toolkit)?;
    let relative = |path: &Path| Some(path.strip_prefix(&root).ok()?.to_str()?.to_owned());
    let mut headers: BTreeSet<_> = (files_under(&root, &["h", "cuh", ""])?
        .iter()
        .filter_map(|it| relative(it)))
    .collect();
    headers.retain(|header| is_public(header));

    // Clang takes seconds for each release, and a wheel never changes.
    let kept = root.join("declarations.txt");
    if !kept.exists() {
        fs::write(&kept, list_declarations(toolkit, &root, &headers)?)?;
    }
    let declarations = fs::read_to_string(kept)?;
    let inline_namespace = Regex::new(r"::(__\d+|__cpo|_V_\w+|(CUB|THRUST)_\d\w+)\b")?;
    // Clang also lists some template parameters as members of a namespace. Their spelling tells.
    let public_name =
        Regex::new(r"^(cub::[A-Z]\w*[a-z]\w*[^T:]|(thrust|cuda|cuda::std)::[a-z]\w+)$")?;
    let names = declarations
        .lines()
        .filter(|it| NAMESPACES.iter().any(|own| it.starts_with(own)));
    let names = names.map(|line| inline_namespace.replace_all(line, ""));
    let names = names.filter(|name| public_name.is_match(name));

    let versions = fs::read_to_string(root.join("thrust/version.h"))?;
    let version = Regex::new(r"define THRUST_VERSION (\d+)")?.captures(&versions);
    Ok(Release {
        names: names.map(String::from).collect(),
        headers,
        version: version.context("no THRUST_VERSION")?[1].parse()?,
    })
}

/// The wheels of 12.0 to 12.2 lack libcu++'s headers, which the toolkits had. So that nothing is
/// refused on a guess, they are taken to have what either neighbour has.
fn fill_gaps(releases: &mut [Release]) {
    let is_whole = |release: &&Release| release.headers.contains("cuda/std/type_traits");
    for index in 0..releases.len() {
        let before = releases[..=index].iter().rfind(is_whole);
        let neighbours = before
            .into_iter()
            .chain(releases[index..].iter().find(is_whole));
        let neighbours: Vec<_> = neighbours.cloned().collect();
        let is_libcudacxx = |it: &String| it.starts_with("cuda");
        for Release { names, headers, .. } in neighbours {
            releases[index]
                .names
                .extend(names.into_iter().filter(is_libcudacxx));
            releases[index]
                .headers
                .extend(headers.into_iter().filter(is_libcudacxx));
        }
    }
}

/// The requirement of each element that only some of `sets` hold. One that went and came back is
/// taken to have stayed.
fn changes<'a>(sets: impl Iterator<Item = &'a BTreeSet<String>>) -> BTreeMap<&'a str, String> {
    let mut spans: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (index, set) in sets.enumerate() {
        for element in set {
            spans.entry(element).or_insert((index, index)).1 = index;
        }
    }
    let requirement =
        |(first, last): (usize, usize)| release_requirement((2u32 << last) - (1u32 << first));
    let requirements = spans.into_iter().map(|(it, span)| (it, requirement(span)));
    requirements.filter(|(_, text)| text != "any").collect()
}

/// The header of opaque names, and what the subset's own marks get wrong.
fn names_header(changes: &BTreeMap<&str, String>) -> (String, Vec<String>) {
    let mut text = format!(
        "// The names of CCCL that only some toolkits have, and that the subset lacks.\n\
         // {NOTICE}\n#pragma once\n\n\
         #define WL_NAME(name, where) __wl_declared(where) __wl_opaque typedef void name;\n"
    );
    let mut problems = Vec::new();
    for namespace in NAMESPACES {
        text += &format!("\nnamespace {namespace} {{\n");
        for (&path, requirement) in changes {
            let Some((_, name)) = path.rsplit_once("::").filter(|it| it.0 == namespace) else {
                continue;
            };
            let mut ours = declarations_named(name)
                .filter(|it| {
                    it.namespace() == namespace && header_name(it.header()) != NAMES_HEADER
                })
                .peekable();
            if ours.peek().is_none() {
                if !warplens_headers::is_namespace(path) {
                    text += &format!("WL_NAME({name}, \"{requirement}\")\n");
                }
            } else if namespace != "cuda::std"
                && !ours.any(|it| {
                    it.text().contains(&format!("{requirement}\")"))
                        || header_requirement(it.header()) == Some(requirement)
                })
            {
                problems.push(format!("`{path}` should be marked `{requirement}`"));
            }
        }
        text += "}\n";
    }
    (text, problems)
}

/// A header that is not built in can still say where it exists, when it is not found.
fn header_rows(changes: &BTreeMap<&str, String>) -> String {
    let row = |(&header, requirement): (&&str, &String)| {
        let place = if Builtins.find(header).is_some() {
            ""
        } else {
            "missing/"
        };
        format!("{:63} - {requirement}\n", format!("{place}{header}"))
    };
    let rows: String = changes.iter().map(row).collect();
    format!(
        "# The headers of CCCL that only some toolkits have, as in forwarding-headers.txt.\n# {NOTICE}\n{rows}"
    )
}

fn versions_header(releases: &[Release]) -> String {
    let mut text = format!("// The CCCL that each toolkit ships.\n// {NOTICE}\n#pragma once\n");
    let versions: BTreeSet<_> = releases.iter().map(|it| it.version).collect();
    for version in versions {
        let having = releases
            .iter()
            .enumerate()
            .filter(|it| it.1.version == version);
        let requirement = release_requirement(having.map(|(index, _)| 1 << index).sum());
        text += &format!("\n#pragma warplens macros \"{requirement}\"\n");
        let parts = [
            ("MAJOR", version / 100_000),
            ("MINOR", version / 100 % 1000),
            ("PATCH", version % 100),
        ];
        for (part, number) in parts {
            text += &format!("#define __WL_CCCL_{part} {number}\n");
        }
    }
    text
}

pub fn generate(_args: &[String]) -> Result<()> {
    let toolkits: Vec<_> = toolkits_with_headers().collect();
    let releases = parallel_map(&toolkits, |&toolkit| measure(toolkit));
    let mut releases = releases.into_iter().collect::<Result<Vec<_>>>()?;
    fill_gaps(&mut releases);
    let (names, problems) = names_header(&changes(releases.iter().map(|it| &it.names)));
    let headers = header_rows(&changes(releases.iter().map(|it| &it.headers)));
    let folder = project_root().join("crates/headers");
    fs::write(folder.join("include").join(NAMES_HEADER), names)?;
    fs::write(
        folder.join("include/__wl/cccl/measured_versions.h"),
        versions_header(&releases),
    )?;
    fs::write(folder.join("cccl-headers.txt"), headers)?;
    expect_none(&problems)
}

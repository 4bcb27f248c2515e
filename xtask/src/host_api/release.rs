//! Preprocesses one release's headers, and sorts what they declare into parts.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use warplens_preprocess::{FileId, tokenize};
use warplens_target::{Target, Toolkit};

use super::item::{Item, Kind};
use super::read::Reader;
use crate::tools::{config_with, preprocess_toolkit, toolkit_includes};

/// A group of the toolkit's files that a unit sees together.
pub struct Part {
    pub name: &'static str,
    pub title: &'static str,
    files: &'static str,
}

pub const PARTS: [Part; 3] = [
    Part {
        name: "runtime",
        title: "the runtime API",
        files: "device_types.h driver_types.h surface_types.h texture_types.h library_types.h \
                channel_descriptor.h cuda_runtime_api.h cuda_device_runtime_api.h \
                driver_functions.h cuda_runtime.h",
    },
    Part {
        name: "driver",
        title: "the driver API",
        files: "cuda.h",
    },
    Part {
        name: "entry_point",
        title: "the driver's entry points",
        files: "cudaTypedefs.h",
    },
];

/// Names that other built-in headers, or the targets, define.
const WRITTEN_BY_HAND: &str = "CUDA_VERSION CUDART_VERSION cudaGridDependencySynchronize \
    cudaTriggerProgrammaticLaunchCompletion cudaDeviceSynchronize";

/// From CUDA 12 on, each function of the device runtime forwards to one with this prefix.
const LINKED: &str = "__cudaCDP2";

const SOURCE: &str = "#include <cuda_runtime.h>\n#include <cuda.h>\n#include <cudaTypedefs.h>\n";

/// The items of each of [`PARTS`].
pub fn read(toolkit: Toolkit) -> Result<Vec<Vec<Item>>> {
    let target = Target::from_name("sm_80").context("no sm_80")?;
    let config = config_with(target, toolkit).context("this toolkit lacks sm_80")?;
    let text = preprocess_toolkit(&config, SOURCE, &["-dD", "-D__CUDACC_RDC__"])?;
    let includes = toolkit_includes(toolkit)?;

    let mut code = PARTS.map(|_| String::new());
    let mut macros: Vec<(usize, Item)> = Vec::new();
    let (mut part, mut is_implicit, mut in_toolkit) = (None, true, false);
    for line in text.lines() {
        if let Some(file) = line.strip_prefix("# ").and_then(|it| it.split('"').nth(1)) {
            let name = (includes.iter()).find_map(|it| Path::new(file).strip_prefix(it).ok());
            let lists = |part: &Part| part.files.split(' ').any(|it| name == Some(it.as_ref()));
            (part, in_toolkit) = (PARTS.iter().position(lists), name.is_some());
            is_implicit &= part.is_none_or(|part| part == 0);
        } else if let Some(definition) = line.strip_prefix("#define ") {
            let end = definition.find([' ', '(']).unwrap_or(definition.len());
            let (name, rest) = definition.split_at(end);
            // Libraries test the include guards of the other implicit headers too.
            let is_guard = in_toolkit && is_implicit && name.ends_with("_H__");
            macros.retain(|(_, item)| item.name != name);
            if let Some(part) = part.or(is_guard.then_some(0)) {
                macros.push((part, Item::new(name, Kind::Macro(rest.trim_end().into()))));
            }
        } else if let Some(name) = line.strip_prefix("#undef ") {
            macros.retain(|(_, item)| item.name != name.trim());
        } else if let Some(part) = part.filter(|_| !line.trim_start().starts_with('#')) {
            code[part].extend([line, "\n"]);
        }
    }

    let mut reader = Reader::default();
    let mut parts = Vec::new();
    for (index, code) in code.iter().enumerate() {
        let tokens = tokenize(code, FileId::NONE, 0);
        let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
        let mut items = reader
            .declarations(&words)
            .with_context(|| format!("in CUDA {toolkit}"))?;
        mark_linked(&mut items);
        let own_macros = macros.iter().filter(|(part, _)| *part == index);
        items.extend(own_macros.map(|(_, item)| item.clone()));
        items.retain(|item| {
            let is_function = |item: &Item| matches!(item.kind, Kind::Function(_));
            let is_code = is_function(item) || item.children.iter().any(is_function);
            let is_internal =
                is_code && item.name.starts_with("__") || item.name.starts_with(LINKED);
            !is_internal && !WRITTEN_BY_HAND.split(' ').any(|name| name == item.name)
        });
        parts.push(items);
    }
    Ok(parts)
}

fn mark_linked(items: &mut [Item]) {
    let linked: HashSet<String> = items
        .iter()
        .filter_map(|item| Some(format!("cuda{}", item.name.strip_prefix(LINKED)?)))
        .collect();
    for item in items {
        if let Kind::Function(function) = &mut item.kind {
            function.is_linked = item.on_device != 0
                && (linked.contains(&item.name) || item.name.starts_with("cudaCG"));
        }
    }
}

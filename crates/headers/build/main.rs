//! Builds the index of the headers in `include/`. A bad header fails the build, with file and line.

mod catalog;
mod conditions;
mod cut;
mod names;
#[expect(dead_code, reason = "the rows are written out through `Debug`")]
#[path = "../src/rows.rs"]
mod rows;
mod write;

use std::path::{Path, PathBuf};
use std::{env, fs};

use catalog::Catalog;
use warplens_preprocess::Span;
use write::Index;

/// A mistake in a header.
struct Fault(Span, String);

fn main() {
    println!("cargo::rerun-if-changed=include");
    println!("cargo::rerun-if-changed=parts");
    println!("cargo::rerun-if-changed=toolkit-names.txt");
    if let Err(message) = build() {
        println!("cargo::error={message}");
    }
}

fn build() -> Result<(), String> {
    let forwarding = concat!(
        include_str!("../forwarding-headers.txt"),
        include_str!("../cccl-headers.txt")
    );
    let catalog = Catalog::read(Path::new("include"), forwarding)?;
    let mut index = Index::new();
    for header in &catalog.headers {
        catalog.with_tokens(header, |tokens| {
            index.add_header(header, &cut::cut(tokens)?)
        })?;
    }
    let toolkit_names = fs::read_to_string("toolkit-names.txt")
        .map_err(|error| format!("toolkit-names.txt: {error}"))?;
    for name in toolkit_names
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        index.add_entry(name, rows::Entry::ToolkitName);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let (tables, text) = index.finish(catalog)?;
    fs::write(out.join("tables.rs"), tables)
        .and(fs::write(out.join("text.txt"), text))
        .map_err(|error| error.to_string())
}

//! Which built-in headers include which.

use std::collections::{BTreeMap, BTreeSet};

use warplens_headers::{Builtins, all_headers, header_name, header_requirement};
use warplens_preprocess::{BuiltinHeaders, HeaderId, Language, Options};
use warplens_target::{Config, Requirement};

fn with_their_includes(headers: &[HeaderId]) -> BTreeSet<HeaderId> {
    let (mut all, mut pending) = (BTreeSet::new(), headers.to_vec());
    while let Some(header) = pending.pop() {
        if all.insert(header) {
            pending.extend(Builtins.header(header).includes);
        }
    }
    all
}

/// The headers that a CUDA unit sees without an `#include`.
pub fn implicit() -> BTreeSet<HeaderId> {
    let predefined = Options::default()
        .predefined()
        .filter_map(|name| Builtins.find(name));
    with_their_includes(
        &[
            Builtins.implicit(Language::Cuda),
            &Vec::from_iter(predefined),
        ]
        .concat(),
    )
}

/// For each built-in header that can be used with `config`, what a user includes to get it.
pub fn ways_in(config: &Config) -> BTreeMap<&'static str, Option<&'static str>> {
    let is_allowed = |&header: &HeaderId| {
        let requirement = header_requirement(header).map(Requirement::parse);
        requirement.is_none_or(|parsed| parsed.is_ok_and(|r| r.holds(config)))
    };
    // The reference toolkits have no counterpart of these.
    let is_public = |&header: &HeaderId| {
        let private = [
            "__wl/",
            "implicit/",
            "predefined/",
            "hip/",
            "missing/",
            "gpuintrin",
            "curand",
        ];
        !private
            .iter()
            .any(|start| header_name(header).starts_with(start))
    };
    let mut ways: BTreeMap<_, _> = implicit()
        .into_iter()
        .map(|h| (header_name(h), None))
        .collect();
    for public in all_headers().filter(is_public) {
        let reached = with_their_includes(&[public]);
        if reached.iter().all(is_allowed) {
            for header in reached {
                ways.entry(header_name(header))
                    .or_insert(Some(header_name(public)));
            }
        }
    }
    ways
}

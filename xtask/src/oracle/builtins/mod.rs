//! Holds the targets and the builtin tables against Clang, llc and ptxas.
//!
//! Every probe is made from a row of the database, so a new row is tested without further ado.

pub mod amd;
mod assembly;
mod calls;
mod clang;
mod differences;
pub mod end_to_end;
mod ir;
pub mod nvidia;
mod records;
pub mod steppings;
pub mod targets;

use std::collections::BTreeMap;

use anyhow::Result;
use regex::Regex;
use warplens_target::{Config, Target, TargetSet, Toolkit, Versions};

use crate::suite::Options;
use crate::tools::Cuda;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// `usual`, a list as for `--arch`, or with `--full` all of `every`.
fn targets(options: &Options, usual: &str, every: TargetSet) -> Result<TargetSet> {
    let usual = warplens_target::parse_arch_list(usual, Versions::default())?;
    Ok(if options.full { every } else { usual })
}

/// The target as a measured toolkit builds it, if it does.
fn measured(target: Target, cuda: Cuda) -> Option<Config> {
    let cuda = cuda.version().parse::<Toolkit>().ok();
    Config::new(
        target,
        Versions {
            cuda,
            ..Versions::default()
        },
    )
    .ok()
}

/// Turns findings of the form (row, where) into one message for each row.
fn by_row(
    what: &str,
    findings: impl IntoIterator<Item = (&'static str, String)>,
) -> Vec<(&'static str, String)> {
    let mut places: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, place) in findings {
        let known = places.entry(name).or_default();
        if !known.contains(&place) {
            known.push(place);
        }
    }
    places
        .into_iter()
        .map(|(name, places)| (name, format!("{what} {}", places.join(" "))))
        .collect()
}

//! Which GPUs a build's binaries will run on, by what its commands embed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use warplens_target::{Target, TargetSet, Toolkit};

use crate::Unit;

/// Units whose commands embed the same images. GPUs are targets without a suffix.
pub struct Coverage {
    pub units: Vec<PathBuf>,
    /// As `code=` names them: `sm_80` for machine code and `compute_80` for PTX.
    pub images: Vec<String>,
    pub by_machine_code: TargetSet,
    /// Those that have no machine code, but PTX that the driver can compile.
    pub by_ptx: TargetSet,
    /// Those on which a launch fails with "no kernel image is available".
    pub gaps: Vec<Gap>,
}

pub struct Gap {
    pub gpu: Target,
    /// What the commands need to serve it.
    pub option: String,
    /// Set if the build's own toolkit does not take that option.
    pub needs: Option<String>,
}

/// The largest group first. Nothing for units without a command.
pub(crate) fn of(units: &[Unit]) -> Vec<Coverage> {
    let mut groups: BTreeMap<_, Vec<PathBuf>> = BTreeMap::new();
    for unit in units {
        let builds = unit.builds.iter();
        let images = BTreeSet::from_iter(builds.flat_map(|it| it.flags.images.iter().copied()));
        let selection = unit.selection();
        let toolkit = selection.configs().iter().map(|it| it.toolkit).min();
        if let Some(toolkit) = toolkit.filter(|_| !images.is_empty()) {
            groups
                .entry((images, toolkit))
                .or_default()
                .push(unit.path.clone());
        }
    }
    let all = groups
        .into_iter()
        .map(|((images, toolkit), units)| coverage(&images, toolkit, units));
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|it| std::cmp::Reverse(it.units.len()));
    all
}

fn coverage(images: &BTreeSet<(Target, bool)>, toolkit: Toolkit, units: Vec<PathBuf>) -> Coverage {
    let has_vendor = |gpu: Target| images.iter().any(|(it, _)| it.vendor() == gpu.vendor());
    let is_sold = |gpu: Target| gpu == gpu.base() && !gpu.products().is_empty();
    // A renamed GPU is listed once.
    let is_current = |gpu: Target| {
        let fit = |it: Target| (it.is_supported_by(toolkit), it);
        gpu.other_name().is_none_or(|other| fit(other) < fit(gpu))
    };
    let gpus = TargetSet::matching(|it| has_vendor(it) && is_sold(it) && is_current(it));
    let [mut by_machine_code, mut by_ptx] = [TargetSet::EMPTY; 2];
    for &(target, is_ptx) in images {
        match is_ptx {
            true => by_ptx |= target.ptx_runs_on() & gpus,
            false => by_machine_code |= target.machine_code_runs_on(toolkit) & gpus,
        }
    }
    let name = |&(target, is_ptx): &(Target, bool)| match is_ptx {
        true => virtual_name(target),
        false => target.to_string(),
    };
    Coverage {
        units,
        images: images.iter().map(name).collect(),
        by_machine_code,
        by_ptx: by_ptx - by_machine_code,
        gaps: (gpus - by_machine_code - by_ptx)
            .iter()
            .map(|gpu| gap(gpu, toolkit))
            .collect(),
    }
}

fn gap(gpu: Target, toolkit: Toolkit) -> Gap {
    let option = match gpu.is_amd() {
        true => format!("--offload-arch={gpu}"),
        false => format!("-gencode arch={},code={gpu}", virtual_name(gpu)),
    };
    let needs = match toolkit < gpu.oldest_toolkit() {
        true => format!("CUDA {} or later", gpu.oldest_toolkit()),
        false => format!("CUDA {} or earlier", gpu.newest_toolkit()),
    };
    let needs = (!gpu.is_supported_by(toolkit)).then_some(needs);
    Gap { gpu, option, needs }
}

fn virtual_name(target: Target) -> String {
    target.name().replace("sm_", "compute_")
}

//! The AMD rows against Clang and llc. A builtin works where Clang accepts it and llc selects it.

use std::collections::BTreeSet;

use anyhow::Result;
use warplens_target::{Config, TargetSet};

use super::calls::{self, Call};
use super::differences::unexcused;
use super::{by_row, clang, ir, records, targets};
use crate::suite::{Options, expect_none};
use crate::tools::parallel_map;

type Findings = Vec<(&'static str, String)>;

const USUAL: &str = "gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 gfx1250";

/// Each target at each wave size that it has.
pub(super) fn configs(targets: TargetSet) -> Vec<Config> {
    let sizes = |config: Config| {
        config
            .target
            .wave_sizes()
            .iter()
            .map(move |&wave_size| Config {
                wave_size,
                ..config
            })
    };
    targets.iter().map(Config::newest).flat_map(sizes).collect()
}

pub fn run(options: &Options) -> Result<()> {
    let records = records::amdgcn()?;
    let all = calls::all(true);
    let calls: Vec<_> = all
        .iter()
        .filter(|call| !call.builtin.is_intrinsic())
        .collect();
    let mut problems = records::signature_problems(&records, calls.iter().map(|call| call.builtin));

    let configs = configs(targets(
        options,
        USUAL,
        TargetSet::amd().filter(|it| it.name() == it.llvm_name()),
    )?);
    let (mut recipes, mut availability) = (Vec::new(), Vec::new());
    // The many orders and scopes of one builtin take turns, unless the run is a full one.
    let share = |turn: usize| -> Vec<&Call> {
        let is_due = |&(n, call): &(usize, &&Call)| {
            let is_first = n == 0 || calls[n - 1].builtin != call.builtin;
            options.full || is_first || n % configs.len() == turn
        };
        calls
            .iter()
            .enumerate()
            .filter(is_due)
            .map(|(_, call)| *call)
            .collect()
    };
    let runs: Vec<_> = configs
        .iter()
        .enumerate()
        .map(|(turn, config)| (share(turn), config))
        .collect();
    for outcome in parallel_map(&runs, |(calls, config)| judge(calls, config)) {
        let (more_recipes, more_availability) = outcome?;
        recipes.extend(more_recipes);
        availability.extend(more_availability);
    }
    problems.extend(unexcused("AMD recipe", &by_row("is", recipes))?);
    let availability = by_row("the tools differ (+ take it, - refuse it):", availability);
    problems.extend(
        availability
            .iter()
            .map(|(name, what)| format!("{name}: {what}")),
    );
    println!(
        "{} builtins in {} calls, on {} targets and wave sizes",
        records.len(),
        calls.len(),
        configs.len()
    );
    expect_none(&problems)
}

/// Where the recipes differ from Clang's IR, and where the requirements differ from the tools.
fn judge(calls: &[&Call], config: &Config) -> Result<(Findings, Findings)> {
    let functions = clang::compile(calls, config)?;
    let probes = functions
        .keys()
        .filter_map(|&n| Some((n, ir::probe(calls[n], n, config)?)));
    // Kept apart, the probes that are expected to fail do not make llc repeat the others.
    let (hopeful, doomed): (Vec<_>, Vec<_>) =
        probes.partition(|(n, _)| calls[*n].requirement().holds(config));
    let mut rejected = ir::select(&hopeful, config)?.rejected;
    for probe in doomed {
        rejected.extend(ir::select(&[probe], config)?.rejected);
    }
    let working: BTreeSet<_> = functions.keys().filter(|n| !rejected.contains(n)).collect();
    let disagreement = |(index, call): (usize, &&Call)| {
        let works = working.contains(&index);
        let sign = if works { '+' } else { '-' };
        let place = format!("{sign}{}/{}", config.target, config.wave_size);
        (works != call.requirement().holds(config)).then_some((call.name(), place))
    };
    let availability = calls.iter().enumerate().filter_map(disagreement).collect();
    Ok((
        clang::recipe_findings(calls, &functions, config),
        availability,
    ))
}

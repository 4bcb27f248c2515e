//! Every working row, called from C, through the `warplens` binary.

use anyhow::Result;
use warplens_target::{Config, TargetSet};

use super::calls::{self, Call};
use super::nvidia::COVERING_TARGETS;
use super::{amd, ir, targets};
use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, parallel_map};

/// Between them, at their wave sizes, these have every AMD row that works anywhere.
const COVERING_AMD_TARGETS: &str = "gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 gfx1250";

/// Calls in one file. ptxas and llc take far longer to start than to do one call.
const BATCH: usize = 256;

pub fn run(options: &Options) -> Result<()> {
    let nvidia = targets(options, COVERING_TARGETS, TargetSet::nvidia())?;
    let amd = targets(
        options,
        COVERING_AMD_TARGETS,
        TargetSet::amd().filter(|it| it.name() == it.llvm_name()),
    )?;
    let configs: Vec<_> = nvidia
        .iter()
        .map(Config::newest)
        .chain(amd::configs(amd))
        .collect();

    let calls = [calls::all(false), calls::all(true)].concat();
    let mut groups: Vec<Vec<&Call>> = vec![Vec::new(); configs.len()];
    for call in &calls {
        let working = configs
            .iter()
            .zip(&mut groups)
            .filter(|(config, _)| call.requirement().holds(config));
        working
            .take(if options.full { usize::MAX } else { 1 })
            .for_each(|(_, group)| group.push(call));
    }
    let mut batches = Vec::new();
    for (config, group) in configs.iter().zip(&groups) {
        let (independent, others): (Vec<_>, Vec<_>) =
            group.iter().partition(|call| call.is_independent());
        let chunks = independent.chunks(BATCH).chain(others.chunks(BATCH));
        batches.extend(chunks.map(|chunk: &[&Call]| (config, chunk.to_vec())));
    }
    println!("{} calls", groups.iter().map(Vec::len).sum::<usize>());
    let problems = parallel_map(&batches, |(config, batch)| culprits(batch, config));
    expect_none(&problems.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// What is wrong with the batch, narrowed down to its first faulty call.
fn culprits(mut batch: &[&Call], config: &Config) -> Result<Vec<String>> {
    let Some(mut message) = fault(batch, config)? else {
        return Ok(Vec::new());
    };
    while batch.len() > 1 {
        let (front, back) = batch.split_at(batch.len() / 2);
        batch = match fault(front, config)? {
            Some(found) => {
                message = found;
                front
            }
            None => back,
        };
    }
    let message = fault(batch, config)?.unwrap_or(message);
    Ok(vec![format!(
        "{} on {}: {message}",
        batch[0].name(),
        config.target
    )])
}

fn fault(batch: &[&Call], config: &Config) -> Result<Option<String>> {
    let attributes = if config.target.is_amd() {
        ""
    } else {
        "__attribute__((nvptx_kernel))"
    };
    let source: String = batch
        .iter()
        .enumerate()
        .map(|(n, call)| call.c_function(n, attributes))
        .collect();
    let compile = |emit: &str| {
        let mut warplens = tools::warplens()?;
        warplens.args([
            "compile",
            "-",
            "-x",
            "c",
            "--format",
            "short",
            "--emit",
            emit,
            "--arch",
            config.target.name(),
        ]);
        let is_wide = config.wave_size != config.target.wave_sizes()[0];
        tools::run_with_input(warplens.args(is_wide.then_some("--wave-size=64")), &source)
    };
    let failure = |tool: &str, outcome: &tools::Outcome| {
        let first_lines: Vec<_> = outcome.stderr.lines().take(3).collect();
        (!outcome.success).then(|| format!("{tool}: {}", first_lines.join(" / ")))
    };

    let module = compile("llvm")?;
    if let Some(message) = failure("warplens", &module) {
        return Ok(Some(message));
    }
    let lost = batch
        .iter()
        .flat_map(|call| call.intrinsics())
        .find(|name| !module.stdout.contains(name));
    if let Some(name) = lost {
        return Ok(Some(format!("the IR does not call {name}")));
    }
    if config.target.is_amd() {
        return Ok(failure("llc", &ir::llc(&module.stdout, config)?));
    }
    let verified = tools::run_with_input(
        tools::llvm("opt")?.args(["-passes=verify", "-disable-output"]),
        &module.stdout,
    )?;
    let ptx = compile("ptx")?;
    let target = config.target.name();
    let (assembled, _) = tools::assemble(Cuda::newest_for(target), &ptx.stdout, target, &["-O1"])?;
    let steps = [
        ("opt", &verified),
        ("warplens", &ptx),
        ("ptxas", &assembled),
    ];
    Ok(steps
        .into_iter()
        .find_map(|(tool, outcome)| failure(tool, outcome)))
}

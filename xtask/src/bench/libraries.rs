//! `check` beside nvcc on units that read large libraries, and what `targets` and a second run cost.

use anyhow::Result;

use super::usage::{measure, median_of};
use crate::corpus::nvcc_command;
use crate::corpus::units::{building, write_database};
use crate::suite::Options;
use crate::tools::{self, corpus::Project};

const HOPPER_EXAMPLE: &str =
    "examples/48_hopper_warp_specialized_gemm/48_hopper_warp_specialized_gemm.cu";

/// Takes nvcc about ten minutes.
pub fn run(_: &Options) -> Result<()> {
    let whole = |project| Ok((project, building(project)?, "sm_80"));
    let projects = [Project::Gsplat, Project::DeepSpeed, Project::XgBoost].map(whole);
    let mut groups = projects.into_iter().collect::<Result<Vec<_>>>()?;
    let forward = building(Project::FlashAttention)?.split_off(1);
    groups.push((Project::FlashAttention, forward, "sm_80"));
    groups.push((Project::Cutlass, vec![HOPPER_EXAMPLE.into()], "sm_90a"));
    println!(
        "| Units | `check`, CPU s | Peak, MB | nvcc, CPU s | Ratio | First run to second | \
         `targets` to `check` |\n|---|---|---|---|---|---|---|"
    );
    for (project, units, target) in groups {
        let (root, scratch) = (project.path()?, tempfile::tempdir()?);
        write_database(scratch.path(), project, &units, target)?;
        let ours = |name, is_cached| {
            let mut command = tools::warplens()?;
            command.current_dir(&scratch).args([name, "-j1", "-p", "."]);
            if is_cached {
                command.env_remove("WARPLENS_NO_CACHE");
                command.env("WARPLENS_CACHE_DIR", scratch.path().join("cache"));
            }
            median_of(3, &mut command, &[0])
        };
        let (first, second) = (ours("check", false)?, ours("check", true)?);
        let targets = ours("targets", false)?;
        let output = scratch.path().join("out.cubin");
        let nvcc = |unit: &String| {
            let mut command = nvcc_command(project, &root, unit, target, &output)?;
            Ok(measure(&mut command, &[0])?.cpu_seconds)
        };
        let theirs = units.iter().map(nvcc).sum::<Result<f64>>()?;
        println!(
            "| {} of {} | {:.2} | {:.0} | {theirs:.0} | {:.0} | {:.0} | {:.1} |",
            units.len(),
            project.name(),
            first.cpu_seconds,
            first.peak_megabytes,
            theirs / first.cpu_seconds,
            first.cpu_seconds / second.cpu_seconds,
            targets.cpu_seconds / first.cpu_seconds
        );
    }
    Ok(())
}

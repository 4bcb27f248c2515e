//! `compile` beside NVRTC and `check` beside nvcc, in one run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::usage::{Usage, measure, median_of};
use crate::corpus::verdicts::measured_units;
use crate::corpus::{SEVENTEEN_TARGETS, check_command, nvcc_command};
use crate::suite::Options;
use crate::tools::corpus::Project;
use crate::tools::{self, files_under};

const CHECK_STATUSES: &[i32] = &[0, 1, 3];
const NVCC_TARGET: &str = "sm_75";

pub fn compile(_: &Options) -> Result<()> {
    let mut kernels = files_under(&tools::project_root().join("tests/kernels"), &["cu"])?;
    // The others test the built-in headers, and include more of them than users' kernels do.
    kernels.retain(|path| {
        ["c_", "cpp_", "math_", "sm90_"]
            .iter()
            .any(|prefix| name(path).starts_with(prefix))
            // NVRTC spends two seconds on the headers of cooperative groups, which would flatter us.
            && !name(path).ends_with("_groups")
    });
    let everyday = files_under(&tools::project_root().join("tests/everyday"), &["cu"])?;
    let peaks = [&kernels, &everyday].map(|all| {
        all.iter()
            .map(|it| Ok(compile_usage(1, it)?.peak_megabytes))
    });
    // Before NVRTC is loaded, which the system would count too.
    let [peaks, everyday_peaks] = peaks.map(Result::<Vec<_>>::from_iter);
    compare_with_nvrtc(&kernels, peaks?)?;
    compare_with_nvrtc(&everyday, everyday_peaks?)
}

fn name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn compile_usage(runs: usize, path: &Path) -> Result<Usage> {
    let mut command = Command::new(tools::warplens_path()?);
    median_of(
        runs,
        command.args(["compile", "--arch", "sm_90"]).arg(path),
        &[0],
    )
}

fn compare_with_nvrtc(kernels: &[PathBuf], peaks: Vec<f64>) -> Result<()> {
    println!("| Kernel | warplens, ms | NVRTC, ms | Ratio | Peak, MB |\n|---|---|---|---|---|");
    let mut logarithms = 0.0;
    for (path, peak) in kernels.iter().zip(peaks) {
        let ours = compile_usage(41, path)?;
        let theirs = warm_nvrtc_seconds(&std::fs::read_to_string(path)?)?;
        let ratio = theirs / ours.wall_seconds;
        logarithms += ratio.ln();
        println!(
            "| {} | {:.2} | {:.1} | {ratio:.1} | {:.0} |",
            name(path),
            ours.wall_seconds * 1e3,
            theirs * 1e3,
            peak
        );
    }
    println!(
        "geometric mean over {} kernels: {:.1} times as fast",
        kernels.len(),
        (logarithms / kernels.len() as f64).exp()
    );
    Ok(())
}

fn warm_nvrtc_seconds(source: &str) -> Result<f64> {
    let once = |_| {
        let start = Instant::now();
        tools::nvrtc(source, "sm_90", &[])?.into_stdout()?;
        Ok(start.elapsed().as_secs_f64())
    };
    let mut seconds = (0..4).map(once).collect::<Result<Vec<_>>>()?.split_off(1);
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[1])
}

/// Takes nvcc about five minutes, and with `--full`, which adds all of candle, a quarter of an hour.
pub fn check(options: &Options) -> Result<()> {
    let candle = |name| {
        (
            Project::Candle,
            format!("candle's {name}"),
            vec![format!("src/{name}.cu")],
        )
    };
    let ggml = measured_units(Project::Ggml, "sm_90")?;
    let mut groups = vec![
        candle("affine"),
        candle("cast"),
        candle("reduce"),
        candle("sort"),
    ];
    if options.full {
        groups.push((
            Project::Candle,
            "all of candle".into(),
            measured_units(Project::Candle, NVCC_TARGET)?,
        ));
    }
    groups.push((Project::Ggml, format!("{} units of ggml", ggml.len()), ggml));
    println!(
        "| Units | warplens, 17 targets, CPU s | Peak, MB | nvcc, {NVCC_TARGET}, CPU s | Ratio |\n|---|---|---|---|---|"
    );
    let scratch = tempfile::tempdir()?;
    for (project, title, units) in groups {
        let root = project.path()?;
        let mut ours = check_command(project, &root, SEVENTEEN_TARGETS)?;
        let runs = if units.len() == 1 { 21 } else { 3 };
        let ours = median_of(runs, ours.args(&units), CHECK_STATUSES)?;
        let nvcc = |unit: &String| {
            measure(
                &mut nvcc_command(
                    project,
                    &root,
                    unit,
                    NVCC_TARGET,
                    &scratch.path().join("out.cubin"),
                )?,
                &[0, 1, 2],
            )
        };
        let theirs = units
            .iter()
            .map(|unit| Ok(nvcc(unit)?.cpu_seconds))
            .sum::<Result<f64>>()?;
        println!(
            "| {title} | {:.3} | {:.0} | {theirs:.1} | {:.0} |",
            ours.cpu_seconds,
            ours.peak_megabytes,
            theirs / ours.cpu_seconds
        );
    }
    Ok(())
}

/// Without `--full`, only the units that tests/corpus has verdicts for.
pub fn cores(options: &Options) -> Result<()> {
    let root = Project::Ggml.path()?;
    let units = if options.full {
        files_under(&root.join("src/ggml-cuda"), &["cu"])?
    } else {
        measured_units(Project::Ggml, "sm_90")?
            .into_iter()
            .map(Into::into)
            .collect()
    };
    let with = |threads| {
        measure(
            check_command(Project::Ggml, &root, SEVENTEEN_TARGETS)?
                .arg(threads)
                .args(&units),
            CHECK_STATUSES,
        )
    };
    let (one, two) = (with("-j1")?, with("-j2")?);
    println!(
        "{} units of ggml, 17 targets: {:.1} s on one core, {:.1} s on two",
        units.len(),
        one.wall_seconds,
        two.wall_seconds
    );
    println!(
        "{:.2} times as fast, with a peak of {:.0} MB",
        one.wall_seconds / two.wall_seconds,
        two.peak_megabytes
    );
    println!("{:.0} MB with 16 threads", with("-j16")?.peak_megabytes);
    let (ours, mut capped) = (
        check_command(Project::Ggml, &root, SEVENTEEN_TARGETS)?,
        Command::new("sh"),
    );
    capped.args(["-c", "ulimit -v 2097152 && exec \"$@\"", "sh"]);
    capped
        .arg(ours.get_program())
        .args(ours.get_args())
        .arg("-j16")
        .args(&units);
    capped.current_dir(&root).env("WARPLENS_NO_CACHE", "1");
    let peak = measure(&mut capped, &[0, 1])?.peak_megabytes;
    println!("{peak:.0} MB with 16 threads asked for, under a cap of 2 GiB on addresses");
    Ok(())
}

//! Registers, stack and ptxas's warnings for the heaviest kernels of ggml, CuTe and candle, against nvcc's.

use anyhow::{Context, Result, ensure};

use super::code::{REGISTERS, Row, SIZE, costs_in, geometric_mean, rows};
use crate::suite::{Options, expect_none};
use crate::tools::corpus::Project;
use crate::tools::{Cuda, Source, assemble, files_under, parallel_map};

const MOST_REGISTERS: f64 = 1.05;
/// Smaller kernels are instances that only trap on this target.
const LEAST_BYTES: u64 = 1024;

/// What the kernels' names hold, their project and folder, and their files. `--full` adds the files
/// that start with the last text.
type Family = (
    &'static str,
    Project,
    &'static str,
    &'static str,
    Option<&'static str>,
);

const INSTANCES: &str = "src/ggml-cuda/template-instances";
#[rustfmt::skip]
const FAMILIES: [Family; 8] = [
    ("9mul_mat_q", Project::Ggml, INSTANCES, "mmq-instance-q2_k mmq-instance-q4_k mmq-instance-q8_0 mmq-instance-iq2_xs", Some("mmq-")),
    ("mul_mat_vec_q", Project::Ggml, "src/ggml-cuda", "mmvq", None),
    ("flash_attn_ext_f16", Project::Ggml, INSTANCES, "fattn-mma-f16-instance-ncols1_16-ncols2_1 fattn-mma-f16-instance-ncols1_4-ncols2_8", Some("fattn-mma-")),
    ("flash_attn_ext_vec", Project::Ggml, INSTANCES, "fattn-vec-instance-f16-f16 fattn-vec-instance-q4_0-q4_0", None),
    ("flash_attn_tile", Project::Ggml, INSTANCES, "fattn-tile-instance-dkq64-dv64", Some("fattn-tile-")),
    ("gemm_device", Project::Cutlass, "examples/cute/tutorial", "sgemm_1 sgemm_2 sgemm_sm70 sgemm_sm80", None),
    ("gemm_device", Project::Cutlass, "examples/cute/tutorial/hopper", "wgmma_sm90 wgmma_tma_sm90", None),
    ("mul_mat_q2_K", Project::Candle, "src", "quantized", None),
];

pub fn run(options: &Options) -> Result<()> {
    let mut problems = Vec::new();
    println!(
        "| Kernels | Count | Size | Registers | Stack: more, less | Stack where nvcc has none | More warnings |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for family in FAMILIES {
        let sources = sources(family, options)?;
        let compared = parallel_map(&sources, |source| compare(source, family.0));
        let (rows, warnings): (Vec<_>, Vec<usize>) = compared.into_iter().collect::<Result<_>>()?;
        let (rows, warnings): (Vec<Row>, usize) =
            (rows.into_iter().flatten().collect(), warnings.iter().sum());
        let name = format!(
            "{}, {}",
            family.0.trim_start_matches(char::is_numeric),
            sources[0].arch
        );
        let [size, registers] = [SIZE, REGISTERS].map(|measure| geometric_mean(&rows, measure));
        let count = |holds: fn(&Row) -> bool| rows.iter().filter(|row| holds(row)).count();
        let needless = count(Row::uses_needless_local);
        println!(
            "| {name} | {} | {size:.2} | {registers:.2} | {}, {} | {needless} | {warnings} |",
            rows.len(),
            count(|row| row.ours.local > row.reference.local),
            count(|row| row.ours.local < row.reference.local),
        );
        problems
            .extend((registers > MOST_REGISTERS).then(|| format!("{name}: too many registers")));
        problems.extend((warnings > 0).then(|| format!("{name}: ptxas warns")));
        let stacked = rows.iter().filter(|row| row.uses_needless_local());
        problems.extend(
            stacked.map(|row| format!("{} bytes of stack in {}", row.ours.local, row.kernel)),
        );
    }
    expect_none(&problems)
}

fn sources((_, project, folder, files, more): Family, options: &Options) -> Result<Vec<Source>> {
    let mut names: Vec<String> = files.split(' ').map(String::from).collect();
    if let Some(start) = more.filter(|_| options.full) {
        let all = files_under(&project.path()?.join(folder), &["cu"])?;
        names = all
            .iter()
            .filter_map(|it| Some(it.file_stem()?.to_str()?.to_owned()))
            .collect();
        names.retain(|name| name.starts_with(start));
    }
    let arch = if folder.ends_with("hopper") {
        "sm_90a"
    } else {
        "sm_80"
    };
    let source = |name| Source {
        project,
        path: format!("{folder}/{name}.cu"),
        arch,
    };
    Ok(names.into_iter().map(source).collect())
}

/// The file's kernels of one family, and how many more warnings ptxas gives for our PTX.
fn compare(source: &Source, family: &str) -> Result<(Vec<Row>, usize)> {
    let (log, cubin) = source.assembled_reference()?;
    let mut reference = costs_in(&log, &cubin)?;
    reference.retain(|name, cost| {
        name.contains(family) && !name.contains("fixup") && cost.bytes >= LEAST_BYTES
    });
    ensure!(!reference.is_empty(), "{} has no {family}", source.path);
    let (outcome, cubin) = assemble(Cuda::V13, &source.ours()?, source.arch, &["-v"])?;
    ensure!(outcome.success, "{}", outcome.stderr);
    let ours = costs_in(&outcome.stderr, &cubin).context(source.name())?;
    let warnings = |log: &str| {
        log.lines()
            .filter(|it| it.contains("warning") || it.contains("Performance Loss"))
            .count()
    };
    let more = warnings(&outcome.stderr).saturating_sub(warnings(&log));
    Ok((rows(&source.name(), &ours, reference)?, more))
}

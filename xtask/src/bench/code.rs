//! The machine code that ptxas makes of warplens's PTX, against that from NVIDIA's compilers.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use warplens_sim::TestKernel;

use crate::suite::Options;
use crate::tools::{Cuda, assemble, candle, compile_source, nvrtc, parallel_map, project_root};

const ARCH: &str = "sm_90";
const GOAL: f64 = 1.10;
const WORST_SHOWN: usize = 12;

/// What ptxas made of one kernel.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub bytes: u64,
    registers: u64,
    pub local: u64,
}

pub(super) struct Row {
    file: String,
    pub kernel: String,
    pub ours: Cost,
    pub reference: Cost,
}

pub(super) type Measure = fn(&Cost) -> u64;

pub(super) const SIZE: Measure = |cost| cost.bytes;
pub(super) const REGISTERS: Measure = |cost| cost.registers;
const MEASURES: [(&str, Measure); 2] = [("size", SIZE), ("registers", REGISTERS)];

impl Row {
    fn ratio(&self, measure: Measure) -> f64 {
        measure(&self.ours) as f64 / measure(&self.reference) as f64
    }

    pub fn uses_needless_local(&self) -> bool {
        self.ours.local > 0 && self.reference.local == 0
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut kernels = TestKernel::all(&project_root().join("tests/kernels"))?;
    // A kernel that does without a header that NVRTC lacks is another program there.
    kernels.retain(|kernel| !kernel.source.contains("__has_include"));
    let own = parallel_map(&kernels, |kernel| {
        let ours = compile_source(&kernel.source, ARCH, &[])?.into_stdout()?;
        let reference = nvrtc(&kernel.source, ARCH, &[])?.into_stdout()?;
        compare(&kernel.name, &ours, &reference, ARCH)
    });
    let candle = parallel_map(&candle::files(options.full), |name| {
        compare(
            name,
            &candle::source(name).ours()?,
            &candle::source(name).reference()?,
            candle::ARCH,
        )
    });
    let mut meets_goal = true;
    for (suite, files) in [
        ("tests/kernels against NVRTC", own),
        ("candle against nvcc", candle),
    ] {
        let rows: Vec<Row> = files
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        meets_goal &= report(suite, rows);
    }
    super::loops::run(options)?;
    ensure!(
        meets_goal,
        "the goal is a mean of {GOAL}, and no local memory where the reference has none"
    );
    Ok(())
}

pub(super) fn geometric_mean(rows: &[Row], measure: Measure) -> f64 {
    (rows.iter().map(|row| row.ratio(measure).ln()).sum::<f64>() / rows.len() as f64).exp()
}

/// Prints the means and the worst cases, and says whether they meet the goal.
fn report(suite: &str, mut rows: Vec<Row>) -> bool {
    let summary = |name: &str, rows: &[Row]| {
        let [size, registers] = MEASURES.map(|(_, measure)| geometric_mean(rows, measure));
        let local = rows.iter().filter(|row| row.uses_needless_local()).count();
        println!(
            "| {name} | {} | {size:.2} | {registers:.2} | {local} |",
            rows.len()
        );
        size <= GOAL && registers <= GOAL && local == 0
    };
    println!(
        "\n| {suite} | Kernels | Size | Registers | Needless local memory |\n|---|--:|--:|--:|--:|"
    );
    for file in rows.chunk_by(|a, b| a.file == b.file) {
        summary(&file[0].file, file);
    }
    let meets_goal = summary("**all**", &rows);
    for (name, measure) in MEASURES {
        println!("\nWorst by {name}, as bytes/registers/local bytes:");
        rows.sort_by(|a, b| {
            let local = b.uses_needless_local().cmp(&a.uses_needless_local());
            local.then(b.ratio(measure).total_cmp(&a.ratio(measure)))
        });
        for row in rows.iter().take(WORST_SHOWN) {
            let [ours, reference] = [row.ours, row.reference]
                .map(|c| format!("{}/{}/{}", c.bytes, c.registers, c.local));
            println!(
                "  {:.2}  {} {}: {ours} against {reference}",
                row.ratio(measure),
                row.file,
                row.kernel
            );
        }
    }
    meets_goal
}

fn compare(file: &str, ours: &str, reference: &str, arch: &str) -> Result<Vec<Row>> {
    let ours = costs(ours, arch).context(file.to_owned())?;
    rows(file, &ours, costs(reference, arch)?)
}

type Costs = BTreeMap<String, Cost>;

pub(super) fn rows(file: &str, ours: &Costs, reference: Costs) -> Result<Vec<Row>> {
    let row = |(kernel, reference): (String, Cost)| {
        let ours = *ours
            .get(&kernel)
            .with_context(|| format!("{file} lacks {kernel}"))?;
        Ok(Row {
            file: file.into(),
            kernel,
            ours,
            reference,
        })
    };
    reference.into_iter().map(row).collect()
}

fn costs(ptx: &str, arch: &str) -> Result<Costs> {
    let (outcome, cubin) = assemble(Cuda::V13, ptx, arch, &["-v"])?;
    ensure!(outcome.success, "{}", outcome.stderr);
    costs_in(&outcome.stderr, &cubin)
}

/// From what `ptxas -v` says and writes.
pub(super) fn costs_in(log: &str, cubin: &[u8]) -> Result<Costs> {
    let sections = section_sizes(cubin).context("ptxas wrote no ELF file")?;
    let usage = Regex::new(
        r"(?s)entry function '([^']+)'.*?(\d+) bytes stack frame.*?Used (\d+) registers",
    )?;
    let cost = |found: regex::Captures| {
        let bytes = *sections
            .get(&format!(".text.{}", &found[1]))
            .context("a kernel has no code")?;
        Ok((
            found[1].to_owned(),
            Cost {
                bytes,
                local: found[2].parse()?,
                registers: found[3].parse()?,
            },
        ))
    };
    usage.captures_iter(log).map(cost).collect()
}

/// The size of each section of a little-endian 64-bit ELF file.
fn section_sizes(elf: &[u8]) -> Option<BTreeMap<String, u64>> {
    let field = |at: usize, bytes: usize| {
        Some(
            elf.get(at..at + bytes)?
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | usize::from(byte)),
        )
    };
    let (table, stride, count) = (field(0x28, 8)?, field(0x3a, 2)?, field(0x3c, 2)?);
    let names = field(table + stride * field(0x3e, 2)? + 0x18, 8)?;
    let section = |header: usize| {
        let name =
            std::ffi::CStr::from_bytes_until_nul(elf.get(names + field(header, 4)?..)?).ok()?;
        Some((
            name.to_string_lossy().into_owned(),
            field(header + 0x20, 8)? as u64,
        ))
    };
    (0..count)
        .map(|index| section(table + stride * index))
        .collect()
}

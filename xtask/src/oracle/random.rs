//! Random kernels: warplens at -O0, warplens optimised and NVRTC must compute the same.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use anyhow::{Context, Result, bail};
use warplens_samples::kernel::{Kernel, RECORDED_SEEDS, difference, record_line, unit};
use warplens_sim::{Module, Results};

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda, compile_source, parallel_map, project_root};

const ARCH: &str = "sm_90";
/// Kernels in one file. NVRTC's start-up is shared among them.
const BATCH: usize = 20;
const RECORD: &str = "tests/random/expected.txt";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Compiler {
    Nvrtc,
    Unoptimised,
    Optimised,
}

impl Compiler {
    fn compile(self, kernels: &[Kernel]) -> Result<String> {
        let source = unit(kernels);
        let outcome = match self {
            // Without its optimiser, NVRTC is six times as fast.
            Compiler::Nvrtc => tools::nvrtc(&source, ARCH, &["-w", "-Ofc=max"]),
            Compiler::Unoptimised => compile_source(&source, ARCH, &["-O0", "--format=short"]),
            Compiler::Optimised => compile_source(&source, ARCH, &["--format=short"]),
        };
        outcome?.into_stdout()
    }

    fn run_all(self, kernels: &[Kernel]) -> Result<Vec<Result<Results>>> {
        let module = Module::parse(&self.compile(kernels)?)?;
        Ok(kernels
            .iter()
            .map(|kernel| Ok(kernel.run(&module)?))
            .collect())
    }

    fn run(self, kernel: &Kernel) -> Result<Results> {
        self.run_all(std::slice::from_ref(kernel))?.remove(0)
    }

    /// The results of each kernel. If the file is refused, each kernel is tried alone.
    fn run_each(self, kernels: &[Kernel]) -> Vec<Result<Results>> {
        self.run_all(kernels)
            .unwrap_or_else(|_| kernels.iter().map(|k| self.run(k)).collect())
    }
}

/// How results fall short of a record, in one line.
fn fault(results: Result<Results>, record: &str) -> Option<String> {
    match results {
        Ok(results) => difference(&results, record),
        Err(error) => Some(
            format!("{error:#}")
                .lines()
                .take(2)
                .collect::<Vec<_>>()
                .join(" "),
        ),
    }
}

/// The records of NVRTC's results, a line for each kernel. NVRTC takes far longer than all the
/// rest, so they are kept under target/ for the next run.
fn expected(kernels: &[Kernel]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    (unit(kernels), Cuda::V13.version()).hash(&mut hasher);
    let folder = project_root().join("target/random-kernels");
    let path = folder.join(format!("{:016x}", hasher.finish()));
    if let Ok(text) = fs::read_to_string(&path)
        && text.lines().count() == kernels.len()
    {
        return Ok(text);
    }
    let results = kernels.iter().zip(Compiler::Nvrtc.run_all(kernels)?);
    let lines = results
        .map(|(kernel, results)| Ok(record_line(&results.context(kernel.name.clone())?) + "\n"));
    let text = lines.collect::<Result<String>>()?;
    fs::create_dir_all(folder)?;
    fs::write(path, &text)?;
    Ok(text)
}

fn check_batch(seeds: &[u64]) -> Result<Vec<String>> {
    let kernels: Vec<_> = seeds.iter().map(|&seed| Kernel::new(seed)).collect();
    let expected = expected(&kernels).with_context(|| format!("NVRTC on the seeds {seeds:?}"))?;
    let ours = Compiler::Unoptimised.run_each(&kernels).into_iter();
    let ours = ours.zip(Compiler::Optimised.run_each(&kernels));
    let problem = |((seed, record), (plain, optimised))| {
        let plain = fault(plain, record).map(|fault| format!("seed {seed} at -O0: {fault}"));
        plain.or_else(|| fault(optimised, record).map(|fault| format!("seed {seed}: {fault}")))
    };
    let outcomes = seeds.iter().zip(expected.lines()).zip(ours);
    Ok(outcomes.filter_map(problem).collect())
}

fn check(seeds: Range<u64>) -> Result<()> {
    let seeds: Vec<_> = seeds.collect();
    let batches: Vec<_> = seeds.chunks(BATCH).collect();
    let outcomes = parallel_map(&batches, |batch| check_batch(batch));
    let problems = outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat();
    println!(
        "{} of {} kernels agree",
        seeds.len() - problems.len(),
        seeds.len()
    );
    expect_none(&problems).context("`cargo xtask reduce SEED` prints a small case")
}

/// Writes what NVRTC's PTX computes for the kernels that `cargo test` runs.
pub fn record() -> Result<()> {
    let kernels: Vec<_> = RECORDED_SEEDS.map(Kernel::new).collect();
    Ok(fs::write(project_root().join(RECORD), expected(&kernels)?)?)
}

pub fn run(options: &Options) -> Result<()> {
    // The simulator checks less of PTX's rules than ptxas does.
    let kernels: Vec<_> = (0..BATCH as u64).map(Kernel::new).collect();
    for compiler in [Compiler::Unoptimised, Compiler::Optimised] {
        let (outcome, _) =
            tools::assemble(Cuda::V13, &compiler.compile(&kernels)?, ARCH, &["-O0"])?;
        outcome.into_stdout()?;
    }
    check(0..if options.full { 10_000 } else { 200 })
}

/// `cargo xtask random FIRST END`.
pub fn run_range(args: &[String]) -> Result<()> {
    let [first, end] = args else {
        bail!("expected the first seed, and the one after the last");
    };
    check(first.parse()?..end.parse()?)
}

/// `cargo xtask reduce SEED`: prints a small kernel that fails in the same way.
pub fn reduce(args: &[String]) -> Result<()> {
    let kernel = Kernel::new(args.first().context("expected a seed")?.parse()?);
    let expected = record_line(&Compiler::Nvrtc.run(&kernel)?);
    let fails = |compiler: &Compiler| fault(compiler.run(&kernel), &expected).is_some();
    // Where -O0 is right it stands in for NVRTC, which is far slower.
    let (suspect, judge) = match [Compiler::Unoptimised, Compiler::Optimised]
        .into_iter()
        .find(fails)
    {
        Some(Compiler::Optimised) => (Compiler::Optimised, Compiler::Unoptimised),
        Some(suspect) => (suspect, Compiler::Nvrtc),
        None => bail!("the compilers agree on this kernel"),
    };
    let runs = suspect.run(&kernel).is_ok();
    let reduced = kernel.reduce(|kernel| {
        let results = suspect.run(kernel);
        results.is_ok() == runs
            && judge
                .run(kernel)
                .is_ok_and(|right| fault(results, &record_line(&right)).is_some())
    });
    let problem =
        fault(suspect.run(&reduced), &record_line(&judge.run(&reduced)?)).unwrap_or_default();
    println!("{}// {suspect:?}: {problem}", unit(&[reduced]));
    Ok(())
}

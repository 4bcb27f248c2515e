//! Hot loops after ptxas, against NVRTC's. A kernel's hot loop is the innermost one that loads the
//! most bytes of global memory. Those bytes are the latency that a trip can hide.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::suite::{Options, expect_none};
use crate::tools::{
    self, Cuda, assemble, clients, compile_source, disassemble, files_under, nvrtc, parallel_map,
    project_root,
};

const ARCH: &str = "sm_90a";
const LEAST_BYTES: f64 = 0.9;
const MOST_INSTRUCTIONS: f64 = 1.0;

struct Kernel {
    stack: u64,
    has_read_only_loads: bool,
    /// ptxas said that it has to wait for tensor cores.
    is_serialised: bool,
    loop_bytes: u64,
    loop_instructions: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut sources = Vec::new();
    for path in files_under(&project_root().join("tests/code"), &["cu"])? {
        sources.push(std::fs::read_to_string(path)?);
    }
    let folder = tempfile::tempdir()?;
    let (_, programs) = clients::run_client(
        tools::warplens_path()?,
        "tinygrad",
        folder.path(),
        options.full,
    )?;
    sources.extend(programs.into_iter().map(|program| program.source));
    let built = parallel_map(&sources, |source| -> Result<_> {
        let ours = kernels(&compile_source(source, ARCH, &[])?.into_stdout()?)?;
        Ok((ours, kernels(&nvrtc(source, ARCH, &[])?.into_stdout()?)?))
    });
    let (mut faults, mut depths, mut costs) = (Vec::new(), Vec::new(), Vec::new());
    for (source, built) in sources.iter().zip(built) {
        let (ours, theirs) = built?;
        for (name, reference) in theirs {
            let ours = ours
                .get(&name)
                .with_context(|| format!("{name} is missing"))?;
            let lacks_read_only = reference.has_read_only_loads && !ours.has_read_only_loads;
            let possible = [
                (
                    ours.is_serialised && !reference.is_serialised,
                    "is serialised by ptxas",
                ),
                (ours.stack > reference.stack, "has more stack"),
                (
                    source.contains("restrict") && lacks_read_only,
                    "has no read-only loads",
                ),
            ];
            faults.extend(
                possible
                    .iter()
                    .filter(|it| it.0)
                    .map(|it| format!("{name} {}", it.1)),
            );
            if ours.loop_bytes > 0 && reference.loop_bytes > 0 {
                let depth = ours.loop_bytes as f64 / reference.loop_bytes as f64;
                depths.push(depth);
                costs.push(
                    ours.loop_instructions as f64 / reference.loop_instructions as f64 / depth,
                );
            }
        }
    }
    let loops = depths.len();
    let [depth, cost] = [depths, costs]
        .map(|ratios| (ratios.iter().map(|it| it.ln()).sum::<f64>() / loops as f64).exp());
    println!(
        "\n| tests/code and tinygrad against NVRTC | Loops | Bytes in a trip | Instructions for a byte | Faults |"
    );
    println!("|---|--:|--:|--:|--:|");
    println!(
        "| **all** | {loops} | {depth:.2} | {cost:.2} | {} |",
        faults.len()
    );
    expect_none(&faults)?;
    ensure!(
        depth >= LEAST_BYTES && cost <= MOST_INSTRUCTIONS,
        "the goals are at least {LEAST_BYTES} and at most {MOST_INSTRUCTIONS}"
    );
    Ok(())
}

fn kernels(ptx: &str) -> Result<BTreeMap<String, Kernel>> {
    let (outcome, cubin) = assemble(Cuda::V13, ptx, ARCH, &["-v"])?;
    ensure!(outcome.success, "{}", outcome.stderr);
    let kernel = |listing: &str| {
        let name = listing.split_whitespace().next()?;
        let properties = outcome
            .stderr
            .split_once(&format!("Function properties for {name}\n"))?
            .1;
        let (loop_bytes, loop_instructions) = hot_loop(listing);
        let kernel = Kernel {
            stack: properties.split_whitespace().next()?.parse().ok()?,
            has_read_only_loads: listing.contains(".CONSTANT"),
            is_serialised: outcome.stderr.contains("(C75"),
            loop_bytes,
            loop_instructions,
        };
        Some((name.to_owned(), kernel))
    };
    Ok(disassemble(&cubin)?
        .split("Function : ")
        .skip(1)
        .filter_map(kernel)
        .collect())
}

/// The bytes that it loads and its instructions.
fn hot_loop(listing: &str) -> (u64, usize) {
    static INSTRUCTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+\s+)?(.*?)\s*;").expect("a valid pattern")
    });
    let hex = |digits: &str| u64::from_str_radix(digits, 16).ok();
    let found = INSTRUCTION.captures_iter(listing).map(|it| it.extract().1);
    let code: Vec<(u64, &str)> = found
        .filter_map(|[at, text]| Some((hex(at)?, text)))
        .collect();
    let backward = |&(at, text): &(u64, &str)| {
        let target = hex(text.strip_prefix("BRA")?.rsplit_once("0x")?.1)?;
        (target < at).then_some((target, at))
    };
    let loops: Vec<_> = code.iter().filter_map(backward).collect();
    let innermost = loops.iter().filter(|outer| {
        !loops
            .iter()
            .any(|it| it != *outer && outer.0 <= it.0 && it.1 <= outer.1)
    });
    let measure = |&(first, last): &(u64, u64)| {
        let body = code.iter().filter(|(at, _)| (first..=last).contains(at));
        (
            body.clone().map(|(_, text)| bytes_loaded(text)).sum(),
            body.count(),
        )
    };
    innermost
        .rev()
        .map(measure)
        .max_by_key(|it| it.0)
        .unwrap_or_default()
}

fn bytes_loaded(instruction: &str) -> u64 {
    let mnemonic = instruction
        .split(' ')
        .next()
        .and_then(|it| it.strip_prefix("LDG."));
    mnemonic.map_or(0, |modifiers| {
        let mut widths = modifiers
            .split('.')
            .map(|it| it.trim_start_matches(['U', 'S']).parse::<u64>());
        widths.find_map(Result::ok).map_or(4, |bits| bits / 8)
    })
}

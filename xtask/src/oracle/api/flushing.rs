//! `cargo xtask oracle flushing`: the single-precision math library under `--ftz=true`, against
//! nvcc's, on arguments at and around the subnormals and on those that lead there.

use anyhow::{Result, ensure};
use warplens_sim::Module;

use super::availability::compile;
use super::probe::{FIRST_ARGUMENT_SLOT, FRAME_BYTES, Probes, SLOT_BYTES};
use super::signature::Function;
use super::values::launch;
use crate::suite::{Options, expect_none};
use crate::tools::compile_source;

const ARCH: &str = "sm_90";
const FLAGS: [&str; 1] = ["--ftz=true"];

const LEAST: f32 = f32::MIN_POSITIVE;
#[rustfmt::skip]
const FLOATS: [f32; 16] = [
    0.0, -0.0, 1e-45, 1e-40, -1e-40, LEAST, -LEAST, 1.5 * LEAST, 1e-20, 1.0, -3.0, 9.5, -90.0, -130.0,
    3e38, f32::INFINITY,
];
const EXPONENTS: [i64; 8] = [0, 1, 3, -1, -3, 130, -130, 200];
const ORDERS: [i64; 3] = [0, 1, 3];

/// Both libraries are within a few last places of the truth. The math oracle measures how many.
const TOLERANCE: u32 = 32;

fn is_swept(function: &Function) -> bool {
    let takes = |ty: &str| function.parameters.iter().any(|it| it.ty == ty);
    function.header.starts_with("implicit/math_")
        && function.has_body
        && takes("float")
        && !takes("double")
        && function.name.ends_with('f')
}

/// The bits of each argument, for every pair of values of the first two.
fn arguments(function: &Function, thread: usize) -> Vec<u64> {
    let picks = [thread % 16, thread / 16, thread % 13, thread % 11];
    let argument = |(index, parameter): (usize, &super::signature::Parameter)| {
        let pick = picks[index % picks.len()];
        match parameter.ty.as_str() {
            "float" => FLOATS[pick].to_bits().into(),
            "int" | "long" if index == 0 => ORDERS[pick % ORDERS.len()] as u64,
            "int" | "long" => EXPONENTS[pick % EXPONENTS.len()] as u64,
            _ => 0,
        }
    };
    function
        .parameters
        .iter()
        .enumerate()
        .map(argument)
        .collect()
}

fn agree(ours: u32, theirs: u32, is_float: bool) -> bool {
    let [a, b] = [ours, theirs].map(f32::from_bits);
    ours == theirs
        || is_float
            && (a.is_nan() && b.is_nan()
                || a.is_normal() && b.is_normal() && ours.abs_diff(theirs) <= TOLERANCE)
}

fn compare(function: &Function, kernel: usize, modules: &[Module; 2]) -> Result<Vec<String>> {
    let mut frames = vec![0; FLOATS.len().pow(2) * FRAME_BYTES];
    for (thread, frame) in frames.chunks_mut(FRAME_BYTES).enumerate() {
        let slots = frame.chunks_mut(SLOT_BYTES).skip(FIRST_ARGUMENT_SLOT);
        for (slot, bits) in slots.zip(arguments(function, thread)) {
            slot[..8].copy_from_slice(&bits.to_le_bytes());
        }
    }
    let (ours, theirs) = (
        launch(&modules[0], kernel, &frames)?,
        launch(&modules[1], kernel, &frames)?,
    );
    let pointers =
        (function.parameters.iter().zip(FIRST_ARGUMENT_SLOT..)).filter(|it| it.0.ty.ends_with('*'));
    let results: Vec<_> = pointers
        .map(|(it, slot)| (&it.ty, slot))
        .chain([(&function.result, 0)])
        .collect();
    let mut problems = Vec::new();
    for thread in 0..FLOATS.len().pow(2) {
        for &(ty, slot) in &results {
            let at = thread * FRAME_BYTES + slot * SLOT_BYTES;
            let word = |bytes: &[u8]| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte]));
            let (a, b) = (word(&ours), word(&theirs));
            if !agree(a, b, ty.starts_with("float")) {
                problems.push(format!(
                    "{function} of {:x?} gives {a:#x}, not {b:#x}",
                    arguments(function, thread)
                ));
            }
        }
    }
    problems.sort();
    problems.dedup();
    Ok(problems)
}

pub fn run(_options: &Options) -> Result<()> {
    let probes = Probes::new(ARCH, false)?;
    let source = probes.source(|kernel| is_swept(&probes.functions[kernel]));
    let ours = compile_source(&source, ARCH, &FLAGS)?.into_stdout()?;
    let (theirs, rejected) = compile(&probes, &source, ARCH, &FLAGS)?;
    ensure!(rejected.is_empty(), "nvcc rejects kernels {rejected:?}");
    let modules = [Module::parse(&ours)?, Module::parse(&theirs)?];
    let swept: Vec<_> = (probes.functions.iter().enumerate())
        .filter(|it| is_swept(it.1))
        .collect();
    let mut problems = Vec::new();
    for &(kernel, function) in &swept {
        problems.extend(compare(function, kernel, &modules)?);
    }
    println!("{} functions", swept.len());
    expect_none(&problems)
}

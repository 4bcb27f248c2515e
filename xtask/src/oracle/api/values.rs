//! `cargo xtask oracle api-values`: every function compiles to PTX that assembles, and leaves the
//! same bytes in the simulator as nvcc's, on edge cases and on random arguments.

use anyhow::{Context, Result, bail, ensure};
use warplens_sim::{Machine, Module, Random, Shape};

use super::availability::{check, compile, rejected_by_ptxas};
use super::probe::{FIRST_ARGUMENT_SLOT, FRAME_BYTES, OBJECT_SLOT, Probes, SLOT_BYTES};
use super::signature::Function;
use crate::suite::{Options, expect_none};
use crate::tools::{parallel_map, run_with_input, warplens};

/// Everything is emulated on the first target and native on the last.
const BUILDS: &[(&str, &[&str])] = &[("sm_52", &[]), ("sm_80", &[]), ("sm_120a", &[])];
const MORE_BUILDS: &[(&str, &[&str])] = &[
    ("sm_61", &[]),
    ("sm_75", &[]),
    ("sm_89", &[]),
    ("sm_90", &[]),
    ("sm_90", &["--ftz=true"]),
];

/// The headers whose results depend on the arguments alone. The math library has its own test.
const COMPARED: &str = "cuda_fp cuda_bf cuComplex implicit/abs implicit/atomics \
    implicit/cache_hints implicit/exact_conversions \
    implicit/conversions implicit/fast_math implicit/integer implicit/legacy implicit/math_basic \
    implicit/rounded_arithmetic implicit/simd implicit/vector_types implicit/warp";

/// Functions that CUDA specifies only up to an error, and by how many last places ours may differ.
const APPROXIMATE: &[(&str, u64)] = &[
    (
        "hexp hexp2 hexp10 hlog hlog2 hlog10 hsin hcos htanh htanh_approx",
        1,
    ),
    (
        "h2exp h2exp2 h2exp10 h2log h2log2 h2log10 h2sin h2cos h2tanh h2tanh_approx",
        1,
    ),
    ("__tanhf", 1 << 12),
];

/// What the bytes of a slot mean.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Float {
        exponent: u32,
        mantissa: u32,
    },
    Integer {
        bytes: usize,
    },
    /// One of a few small values, in a slot that is otherwise zero.
    Choice(&'static [u64]),
}

impl Element {
    fn of(ty: &str) -> Element {
        let float = |exponent, mantissa| Element::Float { exponent, mantissa };
        let has = |part| ty.contains(part);
        match () {
            () if has("cudaRoundMode") => Element::Choice(&[0, 1, 2, 3]),
            () if has("fp4_interpretation") => Element::Choice(&[0]),
            () if has("interpretation") || has("saturation") || has("bool") => {
                Element::Choice(&[0, 1])
            }
            () if has("bfloat16") => float(8, 7),
            () if has("half") => float(5, 10),
            () if has("float") => float(8, 23),
            () if has("double") => float(11, 52),
            () if has("char") || has("__nv_fp") => Element::Integer { bytes: 1 },
            () if has("short") => Element::Integer { bytes: 2 },
            () if has("long") => Element::Integer { bytes: 8 },
            () => Element::Integer { bytes: 4 },
        }
    }

    fn bytes(self) -> usize {
        match self {
            Element::Float { exponent, mantissa } => (1 + exponent + mantissa) as usize / 8,
            Element::Integer { bytes } => bytes,
            Element::Choice(_) => 8,
        }
    }

    fn sample(self, random: &mut Random) -> u64 {
        match self {
            Element::Choice(choices) => *random.pick(choices),
            Element::Integer { bytes } => match random.below(4) {
                0 => random.bits(),
                1 => (random.bits() as i64 >> (64 - 8 * bytes + random.below(8 * bytes))) as u64,
                2 => random.below(40) as u64,
                _ => {
                    u64::from_le_bytes([(); 8].map(|()| *random.pick(&[0, 0, 1, 0x7f, 0x80, 0xff])))
                }
            },
            Element::Float { exponent, mantissa } => {
                let top = (1 << exponent) - 1;
                let field = match random.below(8) {
                    0 => *random.pick(&[0, 0, 1, top - 1, top]),
                    1 => random.below(top + 1),
                    2 | 3 => (top / 2 + random.below(96)).saturating_sub(30).min(top),
                    _ => top / 2 + random.below(12) - 6,
                };
                // Few significant bits make ties, and one more bit makes near ties.
                let kept = random.below(mantissa as usize + 1) >> random.below(3);
                let fraction = (random.bits() & ((1 << kept) - 1)) << (mantissa as usize - kept)
                    | u64::from(random.below(4) == 0);
                ((random.bits() & 1) << exponent | field as u64) << mantissa | fraction
            }
        }
    }

    fn is_nan(self, bits: u64) -> bool {
        let Element::Float { exponent, mantissa } = self else {
            return false;
        };
        bits & ((1 << (exponent + mantissa)) - 1) > ((1 << exponent) - 1) << mantissa
    }

    /// Any NaN is as good as another.
    fn agree(self, a: u64, b: u64, tolerance: u64) -> bool {
        match (self.is_nan(a), self.is_nan(b)) {
            (false, false) => a.abs_diff(b) <= tolerance,
            (ours, theirs) => ours == theirs,
        }
    }
}

/// What each slot of a frame holds.
fn layout(function: &Function) -> Vec<Element> {
    let mut slots = vec![Element::of(&function.result); FRAME_BYTES / SLOT_BYTES];
    slots[OBJECT_SLOT] = Element::of(function.class.as_deref().unwrap_or_default());
    for (slot, parameter) in slots[FIRST_ARGUMENT_SLOT..]
        .iter_mut()
        .zip(&function.parameters)
    {
        *slot = match (parameter.name.as_str(), function.name.as_str()) {
            ("lane" | "base", _) => Element::Choice(&[0, 1, 2, 5, 15, 16, 31]),
            ("offset", "__fns") => Element::Choice(&[0, 1, 3, u64::MAX]),
            // The narrow formats support some rounding modes only.
            ("mode", name) if name.contains("e8m0") => Element::Choice(&[1, 2]),
            ("mode", name) if name.contains("ue5m3") => Element::Choice(&[0, 1, 2]),
            ("mode", name) if name.contains("_to_fp") => Element::Choice(&[0, 1]),
            _ => Element::of(&parameter.ty),
        };
    }
    slots
}

/// C leaves `llrint` open beyond the range of its result, and an fp8 result may be any of its NaNs.
fn is_unspecified(function: &Function, argument: Element, bits: u64) -> bool {
    match argument.bytes() {
        4 if function.name.starts_with("llrint") => (bits >> 23 & 0xff) >= 127 + 63,
        8 if function.name.contains("fp8") => argument.is_nan(bits),
        _ => false,
    }
}

fn frames(function: &Function, layout: &[Element], threads: usize) -> Vec<u8> {
    let (mut random, mut bytes) = (Random::new(1), Vec::new());
    for (slot, element) in (0..threads).flat_map(|_| layout.iter().enumerate()) {
        for _ in 0..SLOT_BYTES / element.bytes() {
            let bits = if slot == 0 {
                0
            } else {
                element.sample(&mut random)
            };
            let is_avoided = is_unspecified(function, *element, bits);
            let bits = if is_avoided { 0 } else { bits };
            bytes.extend(&bits.to_le_bytes()[..element.bytes()]);
        }
    }
    bytes
}

pub(super) fn launch(module: &Module, kernel: usize, frames: &[u8]) -> Result<Vec<u8>> {
    let shape = Shape {
        grid: [1, 1, 1],
        block: [(frames.len() / FRAME_BYTES) as u32, 1, 1],
        cluster: None,
        shared: 0,
    };
    let mut machine = Machine::new(module);
    let address = machine.allocate(frames);
    machine.launch(
        &format!("k{kernel}"),
        shape,
        &[address.to_le_bytes().into()],
    )?;
    Ok(machine.buffer(address)?.into())
}

fn elements(slot: &[u8], element: Element) -> impl Iterator<Item = u64> {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |n, &byte| n << 8 | u64::from(byte))
    };
    slot.chunks(element.bytes()).map(number)
}

fn compare(
    function: &Function,
    kernel: usize,
    [ours, theirs]: &[Module; 2],
    threads: usize,
) -> Result<()> {
    let layout = layout(function);
    let input = frames(function, &layout, threads);
    let expected = launch(theirs, kernel, &input).context("nvcc's PTX")?;
    let actual = launch(ours, kernel, &input)?;
    let is_listed = |names: &str| names.split(' ').any(|name| name == function.name);
    let tolerance = APPROXIMATE
        .iter()
        .find(|row| is_listed(row.0))
        .map_or(0, |row| row.1);
    let slots = actual.chunks(SLOT_BYTES).zip(expected.chunks(SLOT_BYTES));
    for (index, ((actual, expected), &element)) in slots.zip(layout.iter().cycle()).enumerate() {
        let mut pairs = elements(actual, element).zip(elements(expected, element));
        if let Some((a, b)) = pairs.find(|&(a, b)| !element.agree(a, b, tolerance)) {
            let frame = input[index / layout.len() * FRAME_BYTES..]
                .chunks(SLOT_BYTES)
                .zip(&layout);
            let arguments: Vec<Vec<_>> =
                (frame.skip(OBJECT_SLOT).take(1 + function.parameters.len()))
                    .map(|(slot, &element)| elements(slot, element).take(2).collect())
                    .collect();
            bail!("gives {a:#x}, not {b:#x}, for object and arguments {arguments:x?}");
        }
    }
    Ok(())
}

pub fn run(options: &Options) -> Result<()> {
    let mut builds = BUILDS.to_vec();
    builds.extend(MORE_BUILDS.iter().filter(|_| options.full));
    let threads = if options.full { 1024 } else { 256 };

    let test = |&(arch, flags): &(&str, &[&str])| -> Result<Vec<String>> {
        // Compilers are free to fuse products and sums differently.
        let flags = &[flags, &["--fmad=false"]].concat();
        let probes = Probes::new(arch, false)?;
        let functions = &probes.functions;
        let is_compared = |kernel: usize| {
            let mut headers = COMPARED.split_whitespace();
            headers.any(|header| functions[kernel].header.starts_with(header))
        };
        let mut skipped = check(&probes, &probes.source(|_| true), arch)?;
        skipped.extend((0..functions.len()).filter(|&kernel| !functions[kernel].has_body));
        let mut command = warplens()?;
        command.args(["compile", "-", "--arch", arch]).args(flags);
        let source = probes.source(|kernel| !skipped.contains(&kernel));
        let ours = run_with_input(&mut command, &source)?.into_stdout()?;
        let problem = |kernel: usize, what: &str| {
            format!("{} for {arch} {flags:?}: {what}", functions[kernel])
        };
        let rejected = rejected_by_ptxas(&ours, arch)?.into_iter();
        let mut problems: Vec<_> = rejected.map(|k| problem(k, "does not assemble")).collect();

        let wanted = |kernel: usize| is_compared(kernel) && !skipped.contains(&kernel);
        let compared: Vec<_> = functions
            .iter()
            .enumerate()
            .filter(|(k, _)| wanted(*k))
            .collect();
        let (theirs, rejected) = compile(&probes, &probes.source(wanted), arch, flags)?;
        ensure!(rejected.is_empty(), "nvcc rejects kernels {rejected:?}");
        let modules = [Module::parse(&ours)?, Module::parse(&theirs)?];
        for &(kernel, function) in &compared {
            if let Err(error) = compare(function, kernel, &modules, threads) {
                problems.push(problem(kernel, &format!("{error:#}")));
            }
        }
        let compiled = functions.len() - skipped.len();
        println!(
            "{arch} {flags:?}: {compiled} functions compiled, {} compared",
            compared.len()
        );
        Ok(problems)
    };
    let problems = parallel_map(&builds, |build| {
        test(build).unwrap_or_else(|error| vec![format!("{}: {error:#}", build.0)])
    });
    expect_none(&problems.concat())
}

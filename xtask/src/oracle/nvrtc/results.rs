//! Runs a client's launch in the simulator, with two compilers' PTX.

use anyhow::{Context, Result, ensure};
use half::{bf16, f16};
use warplens_sim::{Machine, Module, Shape};

use crate::tools::clients::Launch;

/// A record has no types, so floats are recognised: by size, with a reader and a tolerance for
/// fused and approximate operations.
type Format = (usize, fn(u64) -> f64, f64);

const FORMATS: [Format; 4] = [
    (8, f64::from_bits, 1e-11),
    (4, |bits| f32::from_bits(bits as u32).into(), 2e-5),
    (2, |bits| f16::from_bits(bits as u16).into(), 4e-3),
    (2, |bits| bf16::from_bits(bits as u16).into(), 2e-2),
];

/// Says whether there was anything to compare: the reference must run, and write something.
pub fn agree(launch: &Launch, ours: &Module, reference: &Module) -> Result<bool> {
    let files = launch.buffers.iter().map(|(_, file)| std::fs::read(file));
    let before = files.collect::<Result<Vec<_>, _>>()?;
    let Ok(expected) = run(launch, &before, reference) else {
        return Ok(false);
    };
    let found = run(launch, &before, ours).context(launch.kernel.clone())?;
    for (number, (found, expected)) in found.iter().zip(&expected).enumerate() {
        let is_same = found == expected || FORMATS.iter().any(|&it| is_close(found, expected, it));
        ensure!(is_same, "{}: buffer {number} differs", launch.kernel);
    }
    Ok(expected != before)
}

/// The buffers afterwards.
fn run(launch: &Launch, buffers: &[Vec<u8>], module: &Module) -> Result<Vec<Vec<u8>>> {
    let mut machine = Machine::new(module);
    let addresses: Vec<_> = buffers.iter().map(|it| machine.allocate(it)).collect();
    let mut arguments = launch.arguments.clone();
    for word in arguments
        .iter_mut()
        .flat_map(|it| it.as_chunks_mut::<8>().0)
    {
        for ((&(start, _), bytes), address) in launch.buffers.iter().zip(buffers).zip(&addresses) {
            let offset = u64::from_le_bytes(*word).wrapping_sub(start);
            if offset < bytes.len() as u64 {
                *word = (address + offset).to_le_bytes();
                break;
            }
        }
    }
    let shape = Shape {
        grid: [launch.grid[0].min(2), 1, 1],
        block: launch.block,
        cluster: None,
        shared: launch.shared,
    };
    machine.launch(&launch.kernel, shape, &arguments)?;
    addresses
        .iter()
        .map(|&it| Ok(machine.buffer(it)?.into()))
        .collect()
}

/// Integers read as floats are tiny or huge, so they never pass for close.
fn is_close(found: &[u8], expected: &[u8], (size, read, tolerance): Format) -> bool {
    let values = |bytes: &[u8]| -> Vec<f64> {
        let bits = |chunk: &[u8]| {
            chunk
                .iter()
                .rev()
                .fold(0, |all, &it| all << 8 | u64::from(it))
        };
        bytes.chunks(size).map(|it| read(bits(it))).collect()
    };
    values(found)
        .into_iter()
        .zip(values(expected))
        .all(|(found, expected)| {
            let is_plausible = (1e-4..1e30).contains(&expected.abs())
                || size > 2 && (1e-30..1.0).contains(&expected.abs());
            found.to_bits() == expected.to_bits()
                || found.is_nan() && expected.is_nan()
                || is_plausible && (found - expected).abs() <= tolerance * expected.abs().max(0.1)
        })
}

//! candle's kernels: the same names, parameters and results as from nvcc.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use warplens_sim::{Launch, Module};

use crate::suite::{Options, expect_none};
use crate::tools::{Cuda, assemble, candle, parallel_map};

pub fn run(options: &Options) -> Result<()> {
    let files = candle::files(options.full);
    let outcomes = parallel_map(&files, |name| {
        compare(name).map_err(|error| format!("{name}.cu: {error:#}"))
    });
    let kernels: usize = outcomes.iter().flatten().sum();
    println!(
        "{kernels} kernels of {} files have nvcc's names and parameters",
        files.len()
    );
    expect_none(
        &outcomes
            .into_iter()
            .filter_map(Result::err)
            .collect::<Vec<_>>(),
    )
}

/// Gives the number of kernels in the file.
fn compare(name: &str) -> Result<usize> {
    let ptx = candle::source(name).ours()?;
    assemble(Cuda::V13, &ptx, candle::ARCH, &["-O0"])?
        .0
        .into_stdout()?;
    let (ours, reference) = (
        Module::parse(&ptx)?,
        Module::parse(&candle::source(name).reference()?)?,
    );
    let [found, expected] =
        [&ours, &reference].map(|module| module.kernels().collect::<BTreeMap<_, _>>());
    if let Some(kernel) = found
        .keys()
        .chain(expected.keys())
        .find(|&k| found.get(k) != expected.get(k))
    {
        bail!(
            "{kernel} takes {:?}, but from nvcc {:?}",
            found.get(kernel),
            expected.get(kernel)
        );
    }
    let launches = launches(name);
    ensure!(!launches.is_empty(), "no kernel of this file is run");
    for (kernel, launch) in launches {
        let launch = Launch::parse(&launch.to_string())?;
        let expected = launch
            .run(&reference, kernel)
            .with_context(|| format!("nvcc's {kernel}"))?;
        if let Some(difference) = launch
            .run(&ours, kernel)
            .context(kernel)?
            .difference(&expected)
        {
            bail!("{kernel}: {difference}");
        }
    }
    Ok(found.len())
}

/// Kernels of a file, each with a launch in the form of tests/kernels.
#[rustfmt::skip]
fn launches(file: &str) -> Vec<(&'static str, Value)> {
    let launch = |block: [u32; 2], tol: f64, args: Vec<Value>| {
        json!({"grid": [2, 1, 1], "block": [block[0], block[1], 1], "shared": 1024, "args": args, "tol": tol})
    };
    let exact = |args| launch([32, 1], 0.0, args);
    let close = |args| launch([32, 1], 1e-5, args);
    let data = |ty: &str, n: u32| json!({"buf": ty, "n": n, "init": "random"});
    let below = |ty: &str, n: u32, top: u32| json!({"buf": ty, "n": n, "init": "random", "range": [0, top - 1]});
    let zeros = |ty: &str, n: u32| json!({"buf": ty, "n": n, "init": "zeros"});
    let sizes = |first: &[u64]| json!({"buf": "u64", "n": first.len(), "init": "zeros", "first": first});
    let (size, int) = (|n: u64| json!({"u64": n}), |n: i32| json!({"i32": n}));
    // A transposed matrix of 12 by 8 elements, for each of `inputs`, and the remaining arguments.
    let strided = |inputs: usize, rest: &[Value]| {
        let info = [vec![12, 8], [1, 12].repeat(inputs)].concat();
        [&[size(96), size(2), sizes(&info)], rest].concat()
    };
    // Any 16 bits below 0x3c3c are a small half, so such bytes serve as quantised blocks.
    let blocks = |n| below("u8", n, 0x3c);
    match file {
        "affine" => vec![("affine_f32", close(strided(1, &[data("f32", 96), zeros("f32", 96), json!({"f32": 1.5}), json!({"f32": -2})])))],
        "binary" => vec![
            ("bmul_f16", exact(strided(2, &[data("f16", 96), data("f16", 96), zeros("f16", 96)]))),
            ("bdiv_f64", exact(strided(2, &[data("f64", 96), data("f64", 96), zeros("f64", 96)]))),
        ],
        "cast" => vec![
            ("cast_f32_bf16", exact(strided(1, &[data("f32", 96), zeros("bf16", 96)]))),
            ("cast_u8_f64", exact(strided(1, &[data("u8", 96), zeros("f64", 96)]))),
        ],
        "conv" => vec![("conv1d_f32", close(vec![
            size(60), size(10), size(1), size(1), size(1), sizes(&[2, 3, 10, 30, 10, 1, 3, 3, 3, 9, 3, 1]),
            data("f32", 60), data("f32", 27), zeros("f32", 60),
        ]))],
        "fill" => vec![("copy2d_i64", exact(vec![data("i64", 80), zeros("i64", 90), int(7), int(9), int(11), int(12)]))],
        "indexing" => vec![("is_u32_f32", exact(strided(1, &[
            below("u32", 8, 8), data("f32", 96), zeros("f32", 96), size(12), size(8), size(8), size(1),
        ])))],
        "quantized" => vec![
            ("quantize_q8_1", exact(vec![data("f32", 64), zeros("u8", 72), int(60), int(64)])),
            ("dequantize_block_q4_K_f32", close(vec![blocks(288), zeros("f32", 512)])),
            ("mul_mat_vec_q4_0_q8_1_cuda1", launch([32, 4], 1e-4, vec![
                blocks(288), blocks(288), zeros("f32", 2), int(256), int(2), int(256), int(2),
            ])),
        ],
        "reduce" => vec![
            ("softmax_f32", launch([1, 32], 1e-5, vec![data("f32", 100), zeros("f32", 100), int(50)])),
            ("rmsnorm_f32", close(vec![data("f32", 100), zeros("f32", 100), data("f32", 50), int(50), int(32), json!({"f32": 1e-5})])),
        ],
        "sort" => vec![("asort_desc_f32", exact(vec![data("f32", 60), zeros("u32", 60), int(30), int(32)]))],
        "ternary" => vec![("where_u8_f32", exact(strided(3, &[below("u8", 96, 2), data("f32", 96), data("f32", 96), zeros("f32", 96)])))],
        "unary" => ["ugelu_f32", "uerf_f32", "usilu_f32"].map(|name| (name, close(strided(1, &[data("f32", 96), zeros("f32", 96)])))).into(),
        _ => Vec::new(),
    }
}

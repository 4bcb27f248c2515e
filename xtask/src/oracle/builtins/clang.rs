//! What Clang makes of sample calls.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use regex::Regex;
use warplens_target::Config;

use super::calls::Call;
use super::ir;
use crate::tools;

/// The IR of each call that Clang compiles, by its index in `calls`.
pub fn compile(calls: &[&Call], config: &Config) -> Result<BTreeMap<usize, String>> {
    Ok(ir::functions(&module(tools::llvm, calls, config)?))
}

/// The IR of all those calls, from the Clang that `llvm` gives.
pub fn module(llvm: tools::Llvm, calls: &[&Call], config: &Config) -> Result<String> {
    let error = Regex::new(r"(?m)^<stdin>:(\d+):\d+: error")?;
    let mut lines: Vec<_> = calls
        .iter()
        .enumerate()
        .map(|(n, call)| call.c_function(n, "static"))
        .collect();
    loop {
        let mut clang = llvm("clang")?;
        clang
            .args(target_options(config))
            .args(["-xc", "-", "-S", "-emit-llvm", "-o-", "-w"]);
        clang.args([
            "-Wno-incompatible-pointer-types",
            "-ferror-limit=0",
            "-fno-caret-diagnostics",
        ]);
        clang.args(["-fno-discard-value-names", "-fno-verify-intermediate-code"]);
        clang.args([
            "-Xclang",
            "-disable-llvm-passes",
            "-Xclang",
            "-fnative-half-type",
        ]);
        // Clang generates static functions at the end, where it goes on after an error.
        let remaining = lines.iter().enumerate().filter(|(_, line)| *line != "\n");
        let uses: String = remaining.map(|(n, _)| format!("p{n}, ")).collect();
        let source = format!("{}void *uses[] = {{ {uses} }};", lines.concat());
        let outcome = tools::run_with_input(&mut clang, &source)?;
        if outcome.success {
            return Ok(outcome.stdout);
        }
        if !error.is_match(&outcome.stderr) {
            bail!("Clang failed for {}: {}", config.target, outcome.stderr);
        }
        // Errors of one phase hide those of the next.
        for found in error.captures_iter(&outcome.stderr) {
            let line = lines.get_mut(found[1].parse::<usize>()? - 1);
            *line.with_context(|| outcome.stderr.clone())? = "\n".into();
        }
    }
}

pub fn target_options(config: &Config) -> Vec<String> {
    let Config {
        target,
        ptx,
        wave_size,
        ..
    } = config;
    let options = match (target.is_amd(), wave_size) {
        (true, 64) => {
            format!("--target=amdgcn-amd-amdhsa -nogpulib -mcpu={target} -mwavefrontsize64")
        }
        (true, _) => format!("--target=amdgcn-amd-amdhsa -nogpulib -mcpu={target}"),
        (false, _) => format!(
            "--target=nvptx64 -march={target} --cuda-feature=+ptx{}{}",
            ptx.major, ptx.minor
        ),
    };
    options.split(' ').map(String::from).collect()
}

/// The calls for which the recipe does something else than Clang's IR, given as by [`compile`].
pub fn recipe_findings(
    calls: &[&Call],
    functions: &BTreeMap<usize, String>,
    config: &Config,
) -> Vec<(&'static str, String)> {
    let compare = |(&index, theirs): (&usize, &String)| {
        let call = calls[index];
        let (ours, theirs) = (
            ir::essence(&ir::probe(call, index, config)?),
            ir::essence(theirs),
        );
        (ours != theirs).then(|| (call.name(), format!("{ours:?}, but Clang has {theirs:?}")))
    };
    functions.iter().filter_map(compare).collect()
}

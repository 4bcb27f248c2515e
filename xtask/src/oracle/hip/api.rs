//! Calls every function of the built-in HIP API, with warplens and with Clang.
//!
//! Clang gets the device header that hipRTC carries. That header has no `__hip_bfloat16` and no 8-bit
//! floats, so their functions are called with warplens alone.

use std::collections::BTreeSet;

use anyhow::Result;
use warplens_target::{Config, Target};

use super::COVERING_TARGETS;
use crate::oracle::api::probe;
use crate::oracle::api::signature::{self, Function};
use crate::suite::{Options, expect_none};
use crate::tools::{self, parallel_map};

const INCLUDES: &str = "#include <hip/hip_runtime.h>\n#include <hip/hip_bf16.h>\n\
    #include <hip/hip_bfloat16.h>\n#include <hip/hip_cooperative_groups.h>\n\
    #include <hip/hip_fp16.h>\n#include <hip/hip_fp8.h>\n";

/// Statements for what a signature does not tell: templates, operators and the classes of groups.
const USES: &str = include_str!("uses.txt");

/// One kernel on one line.
struct Call {
    text: String,
    has_reference: bool,
    has_body: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let calls = calls();
    let names = COVERING_TARGETS
        .split(' ')
        .step_by(if options.full { 1 } else { 3 });
    let targets = Vec::from_iter(names.filter_map(Target::from_name));
    let ours = refused_by_warplens(&calls)?;
    let theirs = parallel_map(&targets, |&target| refused_by_clang(&calls, target));
    let mut problems = Vec::new();
    for (target, theirs) in targets.iter().zip(theirs) {
        let theirs = theirs?;
        for (index, call) in calls.iter().enumerate() {
            let our = ours
                .iter()
                .find(|it| it.0 == index && it.1 == target.name());
            let is_wrong = match our {
                Some((.., severity)) if severity != "error" => true,
                _ => call.has_reference && our.is_some() != theirs.contains(&index),
            };
            if is_wrong {
                problems.push(format!("{target}: warplens has {our:?} for {}", call.text));
            }
        }
    }
    problems.extend(compile(&calls)?);
    let compared = calls.iter().filter(|it| it.has_reference).count();
    println!(
        "{} calls on {} targets, {compared} of them also with Clang",
        calls.len(),
        targets.len()
    );
    expect_none(&problems)
}

fn calls() -> Vec<Call> {
    // The operators of __half are friends, which look like members here.
    let is_friend = |it: &Function| {
        it.name.starts_with("operator")
            && it.class.as_ref().is_some_and(|class| {
                it.name != "operator="
                    && it
                        .parameters
                        .first()
                        .is_some_and(|first| first.ty.contains(class))
            })
    };
    let is_plain = |it: &Function| {
        !it.is_template
            && it.namespace.is_empty()
            && !is_friend(it)
            && it.parameters.iter().all(|it| it.ty != "truncate_t")
    };
    let functions = signature::of_hip().into_iter().filter(is_plain).enumerate();
    let by_signature = functions.map(|(index, mut function)| {
        // Those that only CUDA has take anything.
        function.parameters.retain(|it| it.ty != "...");
        let has_reference = !["/bfloat16.h", "/float8.h"]
            .iter()
            .any(|it| function.header.ends_with(it));
        Call {
            text: probe::kernel((index, &function)),
            has_reference,
            has_body: function.has_body,
        }
    });
    let lines = USES
        .lines()
        .filter(|it| !it.is_empty() && !it.starts_with('#'));
    let written = lines.enumerate().map(|(index, line)| Call {
        text: format!("__global__ void use{index}(int *i, float *f, float4 *v, __half *h, __half2 *h2) {{ namespace cg = cooperative_groups; {line} }}"),
        has_reference: true,
has_body: false,
    });
    by_signature.chain(written).collect()
}

/// The bodies are tried on one target, through llc.
fn compile(calls: &[Call]) -> Result<Option<String>> {
    let lines = calls
        .iter()
        .filter(|it| it.has_body)
        .map(|it| format!("{}\n", it.text));
    let options = ["-x", "hip", "--builtin-headers", "--emit", "llvm"];
    let module = tools::compile_source(
        &format!("{INCLUDES}{}", String::from_iter(lines)),
        "gfx90a",
        &options,
    )?;
    if !module.success {
        return Ok(Some(module.stderr));
    }
    let mut llc = tools::llvm("llc")?;
    let assembled = tools::run_with_input(
        llc.args(["-O1", "-mcpu=gfx90a", "-filetype=null"]),
        &module.stdout,
    )?;
    Ok((!assembled.success).then_some(assembled.stderr))
}

/// The call, the target and the severity of each finding.
fn refused_by_warplens(calls: &[Call]) -> Result<Vec<(usize, String, String)>> {
    let source = String::from_iter(calls.iter().map(|it| format!("{}\n", it.text)));
    let mut warplens = tools::warplens()?;
    warplens.args("check - -x hip --builtin-headers --all --format json --arch".split(' '));
    let outcome = tools::run_with_input(
        warplens.arg(COVERING_TARGETS),
        &format!("{INCLUDES}{source}"),
    )?;
    let report: serde_json::Value = serde_json::from_str(&outcome.stdout)?;
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let mut all = Vec::new();
    for finding in report["diagnostics"].as_array().into_iter().flatten() {
        let line = finding["line"].as_u64().unwrap_or_default() as usize;
        let index = line.saturating_sub(INCLUDES.lines().count() + 1);
        let targets = finding["targets"].as_array().into_iter().flatten();
        all.extend(targets.map(|it| (index, text(it), text(&finding["severity"]))));
    }
    Ok(all)
}

fn refused_by_clang(calls: &[Call], target: Target) -> Result<BTreeSet<usize>> {
    let line = |call: &Call| format!("{}\n", if call.has_reference { &call.text } else { "" });
    let mut clang = tools::llvm("clang")?;
    let options = "-x hip --cuda-device-only -nogpuinc -nogpulib -std=c++17 -w -fsyntax-only \
        -ferror-limit=0 -D__HIPCC_RTC__ -DHIP_ENABLE_WARP_SYNC_BUILTINS";
    clang
        .args(options.split_ascii_whitespace())
        .arg(format!("--offload-arch={target}"))
        .arg(format!(
            "-D__AMDGCN_WAVEFRONT_SIZE={}",
            Config::newest(target).wave_size
        ))
        .arg("-include")
        .arg(tools::hip_device_header()?)
        .arg("-");
    let outcome = tools::run_with_input(&mut clang, &String::from_iter(calls.iter().map(line)))?;
    // An error inside a template has the call in a note.
    let is_blame = |it: &&str| it.contains(": error: ") || it.contains("requested here");
    let lines = outcome.stderr.lines().filter(is_blame);
    Ok(lines
        .filter_map(|it| {
            it.strip_prefix("<stdin>:")?
                .split(':')
                .next()?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        })
        .collect())
}

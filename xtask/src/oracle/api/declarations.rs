//! `cargo xtask oracle api-declarations`: which functions each toolkit's headers declare for each
//! target, against `__wl_declared`. It needs only a preprocessor, so it covers every release.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use warplens_preprocess::{FileId, tokenize};
use warplens_target::{Config, Target, Toolkit};

use super::signature::{self, Function};
use crate::suite::{Options, expect_none};
use crate::tools::{
    config_with, parallel_map, preprocess_toolkit, toolkit_includes, toolkits_with_headers,
};

/// Read in addition to what nvcc includes by itself.
const HEADERS: &str = "cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h cuComplex.h";

/// Every target at which some toolkit begins or ceases to declare a function.
const TARGETS: &str = "sm_35 sm_52 sm_53 sm_60 sm_61 sm_70 sm_75 sm_80 sm_90 sm_100";

/// Parts of the signatures that the toolkit declares and warplens leaves out on purpose.
const LEFT_OUT: &[(&str, &str)] = &[
    ("__internal_", "an undocumented helper"),
    ("_internal(", "an undocumented helper"),
    ("_impl(", "an undocumented helper"),
    ("__float_simpl_", "an undocumented helper"),
    ("Atomic", "an undocumented helper, such as __iAtomicAdd"),
    ("__nv_aligned_device_malloc", "an undocumented helper"),
    ("long double", "not a type of device code"),
    ("align_val_t", "the device heap aligns to 16 bytes"),
    ("__half::__half(__nv_bfloat16)", "takes a reference here"),
    ("__nv_bfloat16::__nv_bfloat16(__half)", "likewise"),
];

fn is_left_out(function: &Function) -> bool {
    let is_device_runtime = function.name.trim_start_matches('_').starts_with("cuda");
    let signature = function.to_string();
    // Ours reach `std` by using-declarations.
    function.namespace == "std"
        || is_device_runtime
        || function.is_allocation()
        || LEFT_OUT.iter().any(|(part, _)| signature.contains(part))
}

/// The toolkit's headers as nvcc's device pass sees them, without those of the host.
fn preprocess(config: &Config) -> Result<String> {
    let includes = toolkit_includes(config.toolkit)?;
    let mut source = String::from("#include <cuda_runtime.h>\n");
    for header in HEADERS.split(' ') {
        source += &format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n");
    }
    let text = preprocess_toolkit(config, &source, &[])?;

    let mut in_toolkit = false;
    let lines = text.lines().filter(|line| {
        if let Some(file) = line.strip_prefix("# ").and_then(|l| l.split('"').nth(1)) {
            in_toolkit = includes
                .iter()
                .any(|d| std::path::Path::new(file).starts_with(d));
        }
        in_toolkit && !line.starts_with('#')
    });
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

fn configs(options: &Options) -> Vec<Config> {
    let toolkits = toolkits_with_headers().filter(|t| options.full || t.is_measured());
    let configs = |toolkit: Toolkit| {
        let targets = TARGETS.split(' ').filter_map(Target::from_name);
        targets.filter_map(move |target| config_with(target, toolkit))
    };
    toolkits.flat_map(configs).collect()
}

pub fn run(options: &Options) -> Result<()> {
    let configs = configs(options);
    let read = |config: &Config| -> Result<BTreeMap<String, Function>> {
        let functions = signature::theirs(&tokenize(&preprocess(config)?, FileId::NONE, 0));
        let plain = functions.into_iter().filter(|f| !f.is_template);
        Ok(plain.map(|f| (f.to_string(), f)).collect())
    };
    let theirs: Vec<_> = parallel_map(&configs, read)
        .into_iter()
        .collect::<Result<_>>()?;
    let mut ever_declared: BTreeMap<_, _> = theirs.iter().flatten().collect();

    let ours = signature::ours();
    let (mut problems, mut compared) = (Vec::new(), 0);
    for function in ours
        .iter()
        .filter(|f| !f.is_opaque && !f.header.starts_with("hip/"))
    {
        let signature = function.to_string();
        let Some(original) = ever_declared.remove(&signature) else {
            continue;
        };
        compared += 1;
        if original.result != function.result {
            problems.push(format!("{signature} should return {}", original.result));
        }
        // The host API is declared twice there, once for each side.
        if original.on_host != function.on_host && !function.name.starts_with("cuda") {
            problems.push(format!("{signature} has the wrong execution space"));
        }
        let wrong: Vec<_> = (configs.iter().zip(&theirs))
            .filter(|(config, them)| {
                them.contains_key(&signature) != function.declared.holds(config)
            })
            .map(|(config, _)| format!("{} in {}", config.target, config.toolkit))
            .collect();
        if !wrong.is_empty() {
            let declared = &function.declared;
            problems.push(format!(
                "{signature}: `{declared}` is wrong for {}",
                wrong.join(", ")
            ));
        }
    }
    let templates: BTreeSet<_> = ours
        .iter()
        .filter(|f| f.is_template)
        .map(|f| &f.name)
        .collect();
    let missing = ever_declared.values().filter(|function| {
        let is_covered =
            !function.name.starts_with("operator") && templates.contains(&function.name);
        !is_covered && !is_left_out(function)
    });
    problems.extend(missing.map(|function| format!("{function} is missing")));
    println!(
        "{compared} functions in {} pairs of toolkit and target",
        configs.len()
    );
    expect_none(&problems)
}

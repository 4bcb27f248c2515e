//! Probes in LLVM IR, and llc.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::{Captures, Regex};
use warplens_db::{Constant, Line, Piece, Scalar, Source};
use warplens_target::Config;

use super::calls::Call;
use super::regex;
use crate::tools;

/// The function `p{index}`, which is the call's operation, and after it what that declares.
///
/// Operand `k` is parameter `k`, and is named `%a{n}.{k}` if it comes from argument `n`.
pub fn probe(call: &Call, index: usize, config: &Config) -> Option<String> {
    let lowering = call.lowering?;
    let operation = lowering.operation;
    let argument = |k: usize| match lowering.operands[k] {
        Source::Argument(argument) => argument,
        Source::Load(element) => element.argument,
    };
    let name = |k: usize| format!("%a{}.{k}", argument(k));
    let piece = |piece: &Piece| match *piece {
        Piece::Text(ref text) => text.clone(),
        Piece::Operand(k) => match (
            call.constants[argument(k)],
            operation.operands()[k].ty.scalar,
        ) {
            (Some(Constant::Integer(value)), Scalar::Bool) => (value != 0).to_string(),
            (Some(Constant::Integer(value)), _) => value.to_string(),
            _ => name(k),
        },
        Piece::Result(n) => format!("%r{n}"),
        Piece::Temporary(n) => format!("%t{n}"),
        Piece::Space | Piece::Bits(_) => "0".into(),
    };
    let text = |lines: &[Line]| -> String {
        lines
            .iter()
            .map(|line| line.iter().map(piece).collect::<String>() + "\n")
            .collect()
    };
    let template = operation.llvm(config);
    let params = operation.operands().iter().enumerate();
    let params: String = params
        .map(|(k, operand)| format!("{} {}, ", operand.ty.llvm(), name(k)))
        .collect();
    let results = operation.results().iter().enumerate();
    let stores: String = results
        .map(|(n, ty)| format!("store volatile {} %r{n}, ptr %out\n", ty.llvm()))
        .collect();
    let (body, declarations) = (text(&template.instructions), text(&template.declarations));
    Some(format!(
        "define void @p{index}({params}ptr %out) {{\n{body}{stores}ret void\n}}\n{declarations}"
    ))
}

/// The text of each function `p{index}` of a module.
pub fn functions(module: &str) -> BTreeMap<usize, String> {
    let function = |text: &str| {
        let (text, _) = text.split_once("\n}")?;
        let (index, _) = text.split_once("@p")?.1.split_once('(')?;
        Some((index.parse().ok()?, text.to_string()))
    };
    module
        .split("\ndefine ")
        .skip(1)
        .filter_map(function)
        .collect()
}

/// The calls and atomic instructions of a function, with each value replaced by the arguments
/// `a{n}` that it is made from. Two functions with one essence pass the same things to the same.
pub fn essence(function: &str) -> Vec<String> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| regex(r"%(?:a(\d+))?[\w.]*"));
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#", (?:align \d|!).*| #\d+| !(?:\d+|\{.*\})| addrspace\(0\)| syncscope\(""\)| noundef| volatile| (?:align \d+|range\(.*?\)|dereferenceable\(\d+\))"#,
        )
    });
    let mut origins: HashMap<&str, BTreeSet<String>> = HashMap::new();
    let mut essence = Vec::new();
    for line in function.lines().skip(1).map(str::trim) {
        let (defined, instruction) = line.split_once(" = ").unwrap_or(("", line));
        let origin = |value: &Captures| match value.get(1) {
            Some(argument) => BTreeSet::from([format!("a{}", argument.as_str())]),
            None => origins.get(&value[0]).cloned().unwrap_or_default(),
        };
        if ["call ", "atomicrmw ", "cmpxchg ", "fence "]
            .iter()
            .any(|kind| instruction.starts_with(kind))
        {
            let named = VALUE.replace_all(instruction, |value: &Captures| {
                Vec::from_iter(origin(value)).join("+")
            });
            essence.push(NOISE.replace_all(&named, "").into_owned());
        }
        let sources = VALUE
            .captures_iter(instruction)
            .flat_map(|value| origin(&value))
            .collect();
        origins.insert(defined, sources);
    }
    essence
}

/// What llc made of some probes.
#[derive(Default)]
pub struct Selected {
    /// Its output for those that it compiled.
    pub assembly: String,
    /// The indices of the others.
    pub rejected: BTreeSet<usize>,
}

/// Runs llc on probes, given with their indices.
pub fn select(probes: &[(usize, String)], config: &Config) -> Result<Selected> {
    // llc stops at its first failure, so a batch is the most work that one failure can waste.
    const BATCH: usize = 128;
    let mut selected = Selected::default();
    for batch in probes.chunks(BATCH) {
        select_batch(batch.to_vec(), config, &mut selected)?;
    }
    Ok(selected)
}

fn select_batch(
    mut batch: Vec<(usize, String)>,
    config: &Config,
    selected: &mut Selected,
) -> Result<()> {
    static CULPRIT: LazyLock<Regex> = LazyLock::new(|| regex(r"function:? '?@?p(\d+)"));
    while !batch.is_empty() {
        let outcome = llc(&link(&batch), config)?;
        if outcome.success {
            selected.assembly += &outcome.stdout;
            return Ok(());
        }
        if outcome.stderr.contains("<stdin>:") {
            bail!("a recipe is not valid IR: {}", outcome.stderr);
        }
        let culprits = CULPRIT
            .captures_iter(&outcome.stderr)
            .filter_map(|found| found[1].parse().ok());
        let mut culprits: BTreeSet<usize> = culprits.collect();
        if let [(only, _)] = batch.as_slice() {
            culprits.insert(*only);
        } else if culprits.is_empty() {
            select_batch(batch.split_off(batch.len() / 2), config, selected)?;
        }
        batch.retain(|(index, _)| !culprits.contains(index));
        selected.rejected.extend(culprits);
    }
    Ok(())
}

/// One module, in which each function is declared once.
fn link(probes: &[(usize, String)]) -> String {
    let mut declared = BTreeSet::new();
    let lines = probes
        .iter()
        .flat_map(|(_, text)| text.split_inclusive('\n'));
    lines
        .filter(|line| !line.starts_with("declare") || declared.insert(*line))
        .collect()
}

pub fn llc(module: &str, config: &Config) -> Result<tools::Outcome> {
    let Config {
        target,
        ptx,
        wave_size,
        ..
    } = config;
    let (triple, features) = match target.is_amd() {
        true => ("amdgcn-amd-amdhsa", format!("+wavefrontsize{wave_size}")),
        false => (
            "nvptx64-nvidia-cuda",
            format!("+ptx{}{}", ptx.major, ptx.minor),
        ),
    };
    let mut llc = tools::llvm("llc")?;
    llc.args([
        format!("-mtriple={triple}"),
        format!("-mcpu={target}"),
        format!("-mattr={features}"),
    ]);
    // Only an object file proves that an AMD instruction has an encoding on this GPU.
    llc.args(target.is_amd().then_some("-filetype=obj"))
        .args(["-O1", "-o", "-"]);
    tools::run_with_input(llc.env("LLVM_DISABLE_SYMBOLIZATION", "1"), module)
}

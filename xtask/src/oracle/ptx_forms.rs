//! Holds the tables of PTX forms against three versions of ptxas, on every target.
//!
//! ptxas reports every bad line of a file, so one run judges thousands of probes. Each probe runs
//! at the toolkit's newest PTX version, and on both sides of each version where the tables say
//! that its verdict changes. Some errors come only from the code generator, so the plainest instance
//! of each form is also assembled as a kernel of its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;

use anyhow::{Context, Result, bail};
use warplens_ptx::{Certainty, Example, Opcode, judge, read};
use warplens_target::{Config, PtxVersion, Requirement, Target, Toolkit};

use crate::suite::{Options, expect_none};
use crate::tools::{Cuda, assemble_for, config_with, parallel_map};

/// Instances drawn of each form, besides those that it takes to use every choice once.
const SAMPLES: usize = 4;
const SAMPLES_FULL: usize = 60;
/// Without `--full`, the targets for which each form is also turned into machine code.
const GENERATED_FOR: [&str; 4] = ["sm_50", "sm_90a", "sm_100a", "sm_120a"];

struct Probe {
    text: String,
    form: String,
    requirement: Requirement,
    is_plainest: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let samples = if options.full { SAMPLES_FULL } else { SAMPLES };
    let (probes, mut problems) = probes(samples);
    let configs = configs()?;
    problems.extend(compare_on(&probes, &configs)?);
    let mut generated = configs;
    generated.retain(|config| {
        let name = config.target.name();
        config.toolkit.to_string() == Cuda::newest_for(name).version()
            && (options.full || GENERATED_FOR.contains(&name))
    });
    for outcome in parallel_map(&generated, |config| {
        let is_taken = |probe: &&Probe| probe.is_plainest && probe.requirement.holds(config);
        let lines: Vec<_> = probes
            .iter()
            .filter(is_taken)
            .map(|probe| &*probe.text)
            .collect();
        generate_code(&lines, config)
    }) {
        problems.extend(outcome?);
    }
    let forms: usize = Opcode::all().map(|opcode| opcode.forms.len()).sum();
    println!(
        "{} opcodes and special registers, {forms} forms, {} instances",
        Opcode::names().count(),
        probes.len()
    );
    expect_none(&problems)
}

/// What the ptxas of each config says against the tables.
pub(super) fn problems_on(configs: &[Config]) -> Result<Vec<String>> {
    compare_on(&probes(0).0, configs)
}

fn compare_on(probes: &[Probe], configs: &[Config]) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    let mut comparisons = 0;
    // One line for each form and complaint, however many instances and targets share it.
    let mut disagreements: BTreeMap<(&str, String), (usize, Vec<Config>)> = BTreeMap::new();
    let toolkits = BTreeSet::from_iter(configs.iter().map(|config| config.toolkit));
    let known = BTreeMap::from_iter(toolkits.into_iter().map(|it| (it, known_to(probes, it))));
    for outcome in parallel_map(configs, |&config| {
        compare(probes, &known[&config.toolkit], config)
    }) {
        let (count, found) = outcome?;
        comparisons += count;
        for (probe, config, complaint) in found {
            let entry = disagreements.entry((&probes[probe].form, complaint));
            let (first, configs) = entry.or_insert((probe, Vec::new()));
            if *first == probe {
                configs.push(config);
            }
        }
    }
    for ((_, complaint), (probe, configs)) in disagreements {
        let Probe {
            text, requirement, ..
        } = &probes[probe];
        let places: Vec<_> = (configs.iter())
            .map(|config| format!("{}/{}/{}", config.target, config.toolkit, config.ptx))
            .collect();
        let places = places.join(" ");
        problems.push(format!("{text}\t[{requirement}]\t{complaint}\t{places}"));
    }
    println!("{comparisons} verdicts on instances of PTX forms");
    Ok(problems)
}

fn configs() -> Result<Vec<Config>> {
    let mut configs = Vec::new();
    for cuda in Cuda::ALL {
        let toolkit = cuda.version().parse()?;
        let targets = Target::all().filter(|target| target.is_nvidia());
        configs.extend(targets.filter_map(|target| config_with(target, toolkit)));
    }
    Ok(configs)
}

/// Instances of every form, and complaints about those that the tables do not take back.
fn probes(samples: usize) -> (Vec<Probe>, Vec<String>) {
    let (mut probes, mut problems, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut random = 1u64;
    for opcode in Opcode::all() {
        for form in &opcode.forms {
            let mut widest = 1;
            let plainest = opcode.example(form, &mut |count| {
                widest = widest.max(count);
                0
            });
            let mut examples = Vec::new();
            examples
                .extend((0..widest.max(2)).map(|n| opcode.example(form, &mut |count| n % count)));
            examples.extend((0..samples).map(|_| {
                opcode.example(form, &mut |count| {
                    // Knuth's 64-bit linear congruential generator.
                    random = random
                        .wrapping_mul(6364136223846793005)
                        .wrapping_add(1442695040888963407);
                    (random >> 33) as usize % count
                })
            }));
            let varied = if samples > SAMPLES { widest } else { 1 };
            let wrong: Vec<_> = examples
                .iter()
                .take(varied)
                .flat_map(with_wrong_operands)
                .collect();
            for text in examples.iter().chain(&wrong).map(Example::text) {
                if !seen.insert(text.clone()) {
                    continue;
                }
                match expectation(&text) {
                    Ok(requirement) => probes.push(Probe {
                        text: text.replace("%0", "r"),
                        form: opcode.syntax(form),
                        requirement,
                        is_plainest: text == plainest.text(),
                    }),
                    Err(error) => problems.push(format!("{text}\t{error}")),
                }
            }
        }
    }
    (probes, problems)
}

fn expectation(text: &str) -> Result<Requirement> {
    let instruction = read(text)
        .next()
        .context("it does not read as an instruction")?;
    let judgement = judge(&instruction);
    let wrong_register = judgement.wrong_register(Example::register_bits);
    match judgement.flaw.as_ref().or(wrong_register.as_ref()) {
        None => Ok(judgement.requirement()),
        Some(flaw) if flaw.certainty == Certainty::Invalid => Ok(Requirement::NEVER),
        Some(flaw) => bail!("{}", flaw.message),
    }
}

/// Variants with another register or number in one place, where the tables call that an error.
fn with_wrong_operands(example: &Example) -> Vec<Example> {
    let mut variants = Vec::new();
    for (at, operand) in example.operands.iter().enumerate() {
        let replacements: Vec<String> = match operand.parse::<i64>() {
            Ok(value) => {
                let numbers = [-1, 1, 2, 4, 5, 16, 256].map(|step| (value + step).to_string());
                numbers.into_iter().chain(["%0".to_owned()]).collect()
            }
            // Long vectors cost ptxas much time and show nothing new.
            Err(_) if operand.len() > 24 => continue,
            Err(_) => ["h", "r", "l"]
                .map(|name| operand.replace(['p', 'c', 'h', 'r', 'l'], name))
                .into(),
        };
        for replacement in replacements {
            let mut variant = example.clone();
            variant.operands[at] = replacement;
            if expectation(&variant.text()).is_ok_and(|needs| needs == Requirement::NEVER) {
                variants.push(variant);
            }
        }
    }
    variants
}

/// A probe's index, where ptxas disagrees with the tables, and what it says.
type Disagreement = (usize, Config, String);

/// The number of verdicts that were compared, and those that differ.
fn compare(
    probes: &[Probe],
    is_known: &[bool],
    newest: Config,
) -> Result<(usize, Vec<Disagreement>)> {
    // ptxas takes 5.1, which was never published, as another name for 6.0.
    let is_published = |config: &Config| config.ptx != PtxVersion::new(5, 1);
    let versions: Vec<Config> = newest.at_each_ptx().filter(is_published).collect();
    let mut batches = vec![Vec::new(); versions.len()];
    for (index, probe) in probes.iter().enumerate() {
        let holds: Vec<bool> = versions
            .iter()
            .map(|c| probe.requirement.holds(c))
            .collect();
        for (at, batch) in batches.iter_mut().enumerate() {
            let before = at > 0 && holds[at - 1];
            if before != holds[at] || holds.get(at + 1) != Some(&holds[at]) {
                batch.push(index);
            }
        }
    }
    let (mut count, mut found) = (0, Vec::new());
    for (config, mut batch) in versions.into_iter().zip(batches) {
        // An old ptxas gives up on a file at the first token that it does not know.
        batch.retain(|&index| is_known[index]);
        count += batch.len();
        let texts: Vec<&str> = batch.iter().map(|&index| &*probes[index].text).collect();
        for (index, error) in batch.into_iter().zip(errors(&texts, &config)?) {
            if error.is_none() != probes[index].requirement.holds(&config) {
                found.push((
                    index,
                    config,
                    error.unwrap_or_else(|| "accepted".to_owned()),
                ));
            }
        }
    }
    Ok((count, found))
}

/// For each probe, whether this toolkit is the newest or takes it for some target.
fn known_to(probes: &[Probe], toolkit: Toolkit) -> Vec<bool> {
    let newest = Target::all().filter_map(|target| config_with(target, toolkit));
    let configs = Vec::from_iter(newest.flat_map(|config| Vec::from_iter(config.at_each_ptx())));
    let is_known = |probe: &Probe| {
        toolkit == Toolkit::NEWEST || configs.iter().any(|it| probe.requirement.holds(it))
    };
    probes.iter().map(is_known).collect()
}

/// ptxas's first complaint about each line, without the target's name.
fn errors(lines: &[&str], config: &Config) -> Result<Vec<Option<String>>> {
    let mut errors = vec![None; lines.len()];
    let mut start = 0;
    while start < lines.len() {
        let mut text = header(config) + ".visible .entry probe() {\n" + REGISTERS;
        let first_line = text.lines().count() + 1;
        for line in &lines[start..] {
            writeln!(text, "{{ {} }}", with_declarations(line))?;
        }
        // An error of our own spares the time of generating code.
        text.push_str("add.s32 r;\n}\n");
        let (outcome, _) = assemble_for(config, &text, &["-w"])?;
        let (mut next, mut finished) = (None, false);
        for (number, is_fatal, message) in outcome.stderr.lines().filter_map(complaint) {
            let Some(at) = (number + start).checked_sub(first_line) else {
                bail!(
                    "ptxas refuses the prologue for {}: {message}",
                    config.target
                );
            };
            match errors.get_mut(at) {
                Some(error) => {
                    _ = error.get_or_insert_with(|| message.replace(config.target.name(), ""))
                }
                None => finished = true,
            }
            next = next.or(is_fatal.then_some(at + 1));
        }
        start = match next {
            Some(next) => next,
            None if finished => lines.len(),
            None => bail!(
                "ptxas stopped early for {}: {}",
                config.target,
                outcome.stderr.lines().last().unwrap_or("")
            ),
        };
    }
    Ok(errors)
}

/// Complaints about the lines for which ptxas cannot generate code, found by halving.
fn generate_code(lines: &[&str], config: &Config) -> Result<Vec<String>> {
    let mut text = header(config);
    for (number, line) in lines.iter().enumerate() {
        // The registers come from memory and go back to it, so that the instruction is needed.
        writeln!(
            text,
            ".visible .entry k{number}(.param .b64 at) .maxntid 128 .minnctapersm 1 {{ {REGISTERS} \
             .reg .b32 v<128>; .reg .b64 m; ld.param.b64 m, [at]; ld.global.b64 l, [m]; ld.global.b32 r, [m+8]; \
             ld.global.b16 h, [m+12]; ld.global.b8 c, [m+14]; setp.eq.b32 p, r, 7; {{ {} }} \
             st.global.b64 [m], l; st.global.b32 [m+8], r; st.global.b16 [m+12], h; \
             @p st.global.b8 [m+14], c; }}",
            with_declarations(&with_distinct_results(line))
        )?;
    }
    let (outcome, _) = assemble_for(config, &text, &["-w"])?;
    Ok(match lines {
        _ if outcome.success => Vec::new(),
        [line] => vec![format!(
            "{line}\tno code for {}: {}",
            config.target,
            outcome.stderr.trim()
        )],
        _ => {
            let (first, second) = lines.split_at(lines.len() / 2);
            [
                generate_code(first, config)?,
                generate_code(second, config)?,
            ]
            .concat()
        }
    })
}

/// The code generator refuses some vectors that name one register twice as a result.
fn with_distinct_results(line: &str) -> String {
    let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
    let Some((results, rest)) = operands
        .strip_prefix("{r")
        .and_then(|text| text.split_once('}'))
    else {
        return line.to_owned();
    };
    let others: Vec<_> = (0..results.matches('r').count())
        .map(|n| format!(", v{n}"))
        .collect();
    format!("{mnemonic} {{r{}}}{rest}", others.concat())
}

/// The names that examples use.
const REGISTERS: &str =
    ".reg .pred p, p2; .reg .b8 c; .reg .b16 h; .reg .b32 r; .reg .b64 l; label:\n";

fn header(config: &Config) -> String {
    let (version, target) = (config.ptx, config.target);
    format!(".version {version}\n.target {target}\n.address_size 64\n.func function() {{ ret; }}\n")
}

/// Declares what only some probes use, because a declaration has requirements of its own.
fn with_declarations(line: &str) -> String {
    let declarations = [
        (" q", ".reg .b128 q;"),
        ("labels", "labels: .branchtargets label;"),
        ("[argument]", ".param .align 16 .b8 argument[64];"),
    ];
    let needed = declarations.iter().filter(|(name, _)| line.contains(name));
    needed
        .map(|&(_, declaration)| declaration)
        .chain([line])
        .collect()
}

/// Reads `ptxas input.ptx, line 7; error   : message`.
fn complaint(line: &str) -> Option<(usize, bool, &str)> {
    let (number, rest) = line.split_once(", line ")?.1.split_once("; ")?;
    let (severity, message) = rest.split_once(": ")?;
    let number = number.parse().ok()?;
    let is_fatal = severity.starts_with("fatal");
    (is_fatal || severity.starts_with("error")).then_some((number, is_fatal, message))
}

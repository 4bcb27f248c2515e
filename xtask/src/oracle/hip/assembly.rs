//! Measures which AMD GPUs take each mnemonic and modifier, with `llvm-mc`.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result};
use warplens_amdasm::{mnemonics, modifier_key, requirement_of};
use warplens_target::{Config, Requirement, Target, TargetSet};

use super::COVERING_TARGETS;
use crate::suite::{Options, expect_none};
use crate::tools::{self, parallel_map};

const ROWS: &str = "crates/amdasm/src/rows.txt";
const ENCODINGS: [&str; 6] = ["", "_e32", "_e64", "_dpp", "_e64_dpp", "_sdwa"];

const CACHE_MODIFIERS: &str = "glc slc dlc sc0 sc1 nt scope:SCOPE_SE th:TH_DEFAULT";
/// Instructions that every target has, and the modifiers that are tried on them.
const SAMPLES: [(&str, &str); 13] = [
    ("global_load_dword v0, v[2:3], off", CACHE_MODIFIERS),
    ("global_store_dword v[2:3], v0, off", CACHE_MODIFIERS),
    (
        "global_atomic_add v[2:3], v0, off",
        "slc dlc sc1 nt scope:SCOPE_SE",
    ),
    ("flat_load_dword v0, v[2:3]", CACHE_MODIFIERS),
    ("flat_store_dword v[2:3], v0", CACHE_MODIFIERS),
    (
        "flat_atomic_add v[2:3], v0",
        "slc dlc sc1 nt scope:SCOPE_SE",
    ),
    ("buffer_load_dword v0, off, s[0:3], s4", CACHE_MODIFIERS),
    ("buffer_store_dword v0, off, s[0:3], s4", CACHE_MODIFIERS),
    ("scratch_load_dword v0, v2, off", CACHE_MODIFIERS),
    ("scratch_store_dword v2, v0, off", CACHE_MODIFIERS),
    ("s_load_dword s0, s[2:3], 0", "glc dlc"),
    ("ds_add_u32 v0, v1", "gds"),
    (
        "v_mov_b32 v0, v1",
        "quad_perm:[0,1,2,3] row_shl:1 row_shr:1 row_ror:1 row_mirror row_half_mirror row_bcast:15 \
         row_newbcast:1 row_share:1 row_xmask:1 wave_shl:1 wave_shr:1 wave_rol:1 wave_ror:1 \
         dpp8:[0,1,2,3,4,5,6,7] dst_sel:WORD_0 dst_unused:UNUSED_PAD src0_sel:WORD_0",
    ),
];

/// A word of the table, and the line that tries it.
type Probe = (String, String);

/// `cargo xtask amd-assembly`.
pub fn generate(_: &[String]) -> Result<()> {
    let stems = stems_of_llvm()?;
    let spellings = |stem: &String| {
        let encodings = if stem.starts_with("v_") {
            &ENCODINGS[..]
        } else {
            &[""]
        };
        Vec::from_iter(encodings.iter().map(|it| format!("{stem}{it}")))
    };
    let probes = probes(stems.iter().flat_map(spellings));
    let configs = configs(TargetSet::amd());
    let taken = parallel_map(&configs, |config| assemble(&probes, config));
    let taken = taken.into_iter().collect::<Result<Vec<_>>>()?;
    let mut sections: BTreeMap<String, BTreeMap<&str, Vec<&str>>> = BTreeMap::new();
    for (index, (word, _)) in probes.iter().enumerate() {
        let holding = configs
            .iter()
            .zip(&taken)
            .filter(|it| it.1[index])
            .map(|it| *it.0);
        let Some(requirement) = spell(&Vec::from_iter(holding)) else {
            continue;
        };
        let stem = ENCODINGS
            .iter()
            .filter_map(|it| word.strip_suffix(it))
            .min_by_key(|it| it.len());
        let (stem, ending) = word.split_at(stem.unwrap_or(word).len());
        sections
            .entry(requirement)
            .or_default()
            .entry(stem)
            .or_default()
            .push(ending);
    }
    let mut text = String::from(
        "# The mnemonics and modifiers of AMD assembly, under the requirement that they have.\n\
         # `cargo xtask amd-assembly` measures them with llvm-mc. `a{,_b}` stands for `a a_b`.\n",
    );
    for (requirement, stems) in sections {
        write!(text, "\n[{requirement}]")?;
        let mut width = usize::MAX / 2;
        for (stem, endings) in stems {
            let word = match &endings[..] {
                [ending] => format!("{stem}{ending}"),
                _ => format!("{stem}{{{}}}", endings.join(",")),
            };
            let is_full = width + word.len() >= 120;
            width = if is_full { 0 } else { width + 1 } + word.len();
            write!(text, "{}{word}", if is_full { '\n' } else { ' ' })?;
        }
        text.push('\n');
    }
    Ok(std::fs::write(tools::project_root().join(ROWS), text)?)
}

/// Holds every row against the assembler.
pub fn run(options: &Options) -> Result<()> {
    let covering = COVERING_TARGETS.split(' ').filter_map(Target::from_name);
    let configs = configs(if options.full {
        TargetSet::amd()
    } else {
        covering.collect()
    });
    // The encodings multiply the time.
    let is_tried =
        |name: &&str| options.full || !ENCODINGS[1..].iter().any(|it| name.ends_with(it));
    let probes = probes(mnemonics().into_iter().filter(is_tried).map(String::from));
    let rows = Vec::from_iter(probes.iter().map(|probe| requirement_of(&probe.0)));
    let mut problems = Vec::new();
    for (config, taken) in configs
        .iter()
        .zip(parallel_map(&configs, |it| assemble(&probes, it)))
    {
        for ((probe, row), is_taken) in probes.iter().zip(&rows).zip(taken?) {
            if row.as_ref().is_some_and(|it| it.holds(config)) != is_taken {
                problems.push(format!(
                    "llvm-mc differs on `{}` for {}",
                    probe.1, config.target
                ));
            }
        }
    }
    println!("{} words on {} configurations", probes.len(), configs.len());
    expect_none(&problems)
}

fn probes(mnemonics: impl Iterator<Item = String>) -> Vec<Probe> {
    let modifiers = SAMPLES.iter().flat_map(|(sample, modifiers)| {
        let mnemonic = sample.split(' ').next().unwrap_or_default();
        let modifiers = modifiers.split_ascii_whitespace();
        modifiers.map(move |it| (modifier_key(mnemonic, it), format!("{sample} {it}")))
    });
    mnemonics
        .map(|name| (name.clone(), name))
        .chain(modifiers)
        .collect()
}

fn configs(targets: TargetSet) -> Vec<Config> {
    let at_each_size = |target: Target| {
        let sizes = target.wave_sizes().iter();
        sizes.map(move |&wave_size| Config {
            wave_size,
            ..Config::newest(target)
        })
    };
    targets.iter().flat_map(at_each_size).collect()
}

/// Whether each probe is taken. A bare mnemonic is, if only its operands are missed.
fn assemble(probes: &[Probe], config: &Config) -> Result<Vec<bool>> {
    assemble_with(
        tools::llvm("llvm-mc")?,
        config.target.llvm_name(),
        probes,
        config,
    )
}

/// The words that the older assembler takes for a target.
pub fn taken_by_older_llvm(config: &Config) -> Result<BTreeSet<String>> {
    let probes = probes(mnemonics().into_iter().map(String::from));
    let mc = tools::older_llvm("llvm-mc")?;
    let taken = assemble_with(mc, config.target.name(), &probes, config)?;
    let taken = probes.into_iter().zip(taken).filter(|it| it.1);
    Ok(taken.map(|(probe, _)| probe.0).collect())
}

fn assemble_with(
    mut mc: Command,
    cpu: &str,
    probes: &[Probe],
    config: &Config,
) -> Result<Vec<bool>> {
    mc.args(["-triple=amdgcn-amd-amdhsa", "-filetype=null"])
        .arg(format!("-mcpu={cpu}"))
        .arg(format!("-mattr=+wavefrontsize{}", config.wave_size));
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(
        &file,
        String::from_iter(probes.iter().map(|it| format!("{}\n", it.1))),
    )?;
    let mut taken = vec![true; probes.len()];
    for line in tools::run(mc.arg(file.path()))?.stderr.lines() {
        let Some((place, message)) = line.split_once(": error: ") else {
            continue;
        };
        let index = place
            .rsplit(':')
            .nth(1)
            .context("an error has a line")?
            .parse::<usize>()?
            - 1;
        let is_refused = ["not supported", "invalid instruction", "requires"]
            .iter()
            .any(|it| message.contains(it));
        taken[index] &= !is_refused && !probes[index].0.contains('/');
    }
    Ok(taken)
}

/// LLVM has no command that lists mnemonics, so they are taken from the assembler's table in its
/// library, where each follows its length.
fn stems_of_llvm() -> Result<BTreeSet<String>> {
    let program = tools::llvm("llvm-mc")?.get_program().to_owned();
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let path = folders
        .iter()
        .map(|it| it.join(&program))
        .find(|it| it.is_file());
    let linked = tools::run(Command::new("ldd").arg(path.context("llvm-mc is not on PATH")?))?
        .into_stdout()?;
    let library = linked.split_whitespace().find(|it| it.contains("/libLLVM"));
    let bytes = std::fs::read(library.context("llvm-mc is not linked to libLLVM")?)?;
    let first = b"\x11buffer_atomic_add\x15";
    let start = bytes.windows(first.len()).position(|it| it == first);
    let mut rest = &bytes[start.context("the table of mnemonics has moved")?..];
    let mut stems = BTreeSet::new();
    while let [length @ (1..), later @ ..] = rest {
        let (word, later) = later.split_at(usize::from(*length));
        stems.insert(String::from_utf8(word.to_vec())?);
        rest = later;
    }
    Ok(stems)
}

/// The requirement that holds for exactly these configurations.
fn spell(holding: &[Config]) -> Option<String> {
    let at = |size| {
        holding
            .iter()
            .filter(|it| it.wave_size == size)
            .map(|it| it.target)
            .collect()
    };
    let (narrow, wide): (TargetSet, TargetSet) = (at(32), at(64));
    let both = |target: &Target| target.wave_sizes().len() == 2;
    let lacking = |these: TargetSet, others: TargetSet| (these - others).filter(|it| both(&it));
    let (only_narrow, only_wide) = (lacking(narrow, wide), lacking(wide, narrow));
    let parts = [
        ((narrow | wide) - only_narrow - only_wide, ""),
        (only_narrow, " & wave32"),
        (only_wide, " & wave64"),
    ];
    let parts = parts.into_iter().filter(|part| !part.0.is_empty());
    let parts = Vec::from_iter(parts.map(|(set, wave)| match wave {
        "" => spell_targets(set),
        _ => format!("(({}){wave})", spell_targets(set)),
    }));
    (!parts.is_empty()).then(|| parts.join(" | "))
}

fn spell_targets(targets: TargetSet) -> String {
    if targets == TargetSet::amd() {
        return "amd".into();
    }
    let gpus = Vec::from_iter(TargetSet::amd() - TargetSet::generic());
    let runs = gpus.chunk_by(|a, b| targets.contains(*a) == targets.contains(*b));
    let mut terms = Vec::from_iter(runs.filter(|run| targets.contains(run[0])).map(
        |run| match run {
            [first, ..] if run.last() == gpus.last() => format!("{first}+"),
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        },
    ));
    let ranges = Requirement::parse(&terms.join(" | ")).unwrap_or(Requirement::NEVER);
    let implied = TargetSet::generic().filter(|it| ranges.holds(&Config::newest(it)));
    terms.extend(
        ((targets & TargetSet::generic()) - implied)
            .iter()
            .map(|it| it.to_string()),
    );
    let exceptions = String::from_iter((implied - targets).iter().map(|it| format!(" & !{it}")));
    match exceptions.is_empty() {
        true => terms.join(" | "),
        false => format!("(({}){exceptions})", terms.join(" | ")),
    }
}

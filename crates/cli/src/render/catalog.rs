//! `list` and `explain` as text.

use std::collections::BTreeSet;
use std::io::{self, Write};

use warplens_driver::catalog::{Entry, Explanation, Kind};
use warplens_target::{Selection, Target};

use super::shapes::with_ranges;
use super::text::{BOLD, counted, markdown_code, markdown_row};

/// A longer name pushes its own line out of the columns.
const MOST_NAME_WIDTH: usize = 48;
const MOST_REQUIREMENT_WIDTH: usize = 28;

/// `list` shows the rest.
const MOST_USERS: usize = 40;

pub fn table(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let widest = |width: fn(&Entry) -> usize| entries.iter().map(width).max().unwrap_or(0);
    let names = widest(|it| it.name.len()).min(MOST_NAME_WIDTH);
    let needs = widest(|it| it.requires.to_string().len()).min(MOST_REQUIREMENT_WIDTH);
    for entry in entries {
        let (name, requires) = (&entry.name, entry.requires.to_string());
        writeln!(
            out,
            "{BOLD}{name:names$}{BOLD:#}  {requires:needs$}  {}",
            with_ranges(&entry.signature)
        )?;
    }
    Ok(())
}

pub fn short(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let mut entries = entries.iter();
    entries.try_for_each(|it| writeln!(out, "{}: {}: {}", it.name, it.requires, it.signature))
}

pub fn markdown(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let headings = ["Name", "Signature", "Requires", "Intrinsics", "PTX"];
    markdown_row(out, headings)?;
    markdown_row(out, headings.map(|_| "---"))?;
    for entry in entries {
        let (intrinsics, ptx) = (entry.intrinsics.join(", "), entry.ptx.join(", "));
        let requires = entry.requires.to_string();
        let cells = [&entry.name, &entry.signature, &requires, &intrinsics, &ptx];
        markdown_row(out, cells.map(|cell| markdown_code(cell)))?;
    }
    Ok(())
}

pub fn explain(
    out: &mut dyn Write,
    explanation: &Explanation,
    selection: &Selection,
) -> io::Result<()> {
    match explanation {
        Explanation::Code(code) => {
            write!(out, "{BOLD}{}{BOLD:#}: {}", code.name(), code.explanation())
        }
        Explanation::Target(target) => describe_target(out, *target),
        Explanation::Targets(targets) => targets.iter().try_for_each(|it| name_target(out, it)),
        Explanation::Entries { entries, users } => {
            for group in entries.chunk_by(|a, b| (&a.name, a.kind) == (&b.name, b.kind)) {
                describe_group(out, group, selection)?;
            }
            list_users(out, users)
        }
    }
}

pub fn explain_briefly(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    match explanation {
        Explanation::Code(code) => writeln!(out, "{}: {}", code.name(), code.summary()),
        Explanation::Target(target) => writeln!(out, "{target}: {}", summary_of(*target)),
        Explanation::Targets(targets) => targets.iter().try_for_each(|it| name_target(out, it)),
        Explanation::Entries { entries, .. } => short(out, entries),
    }
}

fn title_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Cuda => "CUDA device API",
        Kind::Builtin => "Clang builtin",
        Kind::Intrinsic => "LLVM intrinsic",
        Kind::Ptx => "PTX",
        Kind::AmdAssembly => "AMD assembly",
    }
}

/// Lines with a label, unless there is nothing to say.
fn field(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|it| it.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    (labels.zip(lines)).try_for_each(|(label, line)| writeln!(out, "    {label:10} {line}"))
}

/// The overloads or forms of one name.
fn describe_group(out: &mut dyn Write, group: &[Entry], selection: &Selection) -> io::Result<()> {
    let first = &group[0];
    writeln!(
        out,
        "{BOLD}{}{BOLD:#} ({})",
        first.name,
        title_of(first.kind)
    )?;
    let share_a_note = group.iter().all(|entry| entry.note == first.note);
    if let Some(note) = first.note.as_ref().filter(|_| share_a_note) {
        writeln!(out, "  {note}")?;
    }
    for entry in group {
        writeln!(out, "\n  {}", with_ranges(&entry.signature))?;
        field(out, "header", entry.header.unwrap_or_default())?;
        field(out, "builtin", &entry.builtins.join(", "))?;
        field(out, "intrinsic", &entry.intrinsics.join(", "))?;
        if entry.kind != Kind::Ptx {
            field(out, "PTX", &entry.ptx.join(", "))?;
        }
        let (formula, words) = (entry.requires.to_string(), entry.requires.describe());
        match formula == words {
            true => field(out, "requires", &formula)?,
            false => field(out, "requires", &format!("{formula} ({words})"))?,
        }
        field(
            out,
            "targets",
            &entry.targets(selection).spell_among(selection.targets()),
        )?;
        let own_note = entry.note.as_deref().filter(|_| !share_a_note);
        field(out, "note", own_note.unwrap_or_default())?;
    }
    writeln!(out)
}

fn list_users(out: &mut dyn Write, users: &[Entry]) -> io::Result<()> {
    for kind in [Kind::Cuda, Kind::Builtin, Kind::Intrinsic] {
        let mut seen = BTreeSet::new();
        let of_kind = users.iter().filter(|user| user.kind == kind);
        let distinct: Vec<&Entry> = of_kind.filter(|user| seen.insert(&user.name)).collect();
        if distinct.is_empty() {
            continue;
        }
        writeln!(out, "{BOLD}Reached from{BOLD:#} ({})", title_of(kind))?;
        for user in distinct.iter().take(MOST_USERS) {
            let links = match kind {
                Kind::Builtin => [user.intrinsics.join(", "), user.ptx.join(", ")].to_vec(),
                Kind::Intrinsic => vec![user.ptx.join(", ")],
                Kind::Cuda | Kind::Ptx | Kind::AmdAssembly => Vec::new(),
            };
            let links = links.iter().filter(|link| !link.is_empty());
            let chain: String = links.map(|link| format!(" -> {link}")).collect();
            writeln!(out, "  {}{chain}", user.name)?;
        }
        if let Some(more @ 1..) = distinct.len().checked_sub(MOST_USERS) {
            writeln!(
                out,
                "  and {}; `warplens list` shows all",
                counted(more, "other")
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn summary_of(target: Target) -> &'static str {
    match target.suffix() {
        _ if target.is_amd() => "An AMD GPU.",
        warplens_target::Suffix::None => "An NVIDIA GPU, with the features that later GPUs keep.",
        warplens_target::Suffix::Family => {
            "An NVIDIA GPU, with the features that the later GPUs of its family keep."
        }
        warplens_target::Suffix::Architecture => {
            "An NVIDIA GPU with all of its features. Code built for it runs on no other GPU."
        }
    }
}

fn name_target(out: &mut dyn Write, target: Target) -> io::Result<()> {
    let (generation, products) = (target.generation(), target.products().join(", "));
    let line = format!("{target:8} {generation:10} {products}");
    writeln!(out, "{}", line.trim_end())
}

fn describe_target(out: &mut dyn Write, target: Target) -> io::Result<()> {
    let facts = warplens_driver::catalog::Gpu::of(target);
    writeln!(out, "{BOLD}{target}{BOLD:#}: {}", summary_of(target))?;
    field(out, "generation", target.generation())?;
    field(out, "GPUs", &target.products().join(", "))?;
    let renamed = target.other_name().map(|other| match other > target {
        true => format!("{other} from CUDA {}", other.oldest_toolkit()),
        false => format!("{other} up to CUDA {}", other.newest_toolkit()),
    });
    field(out, "also named", &renamed.unwrap_or_default())?;
    if let (Some(first), Some(last)) = (facts.toolkits.first(), facts.toolkits.last()) {
        field(out, "toolkits", &format!("CUDA {first} to {last}"))?;
    }
    let ptx = facts.min_ptx.map(|version| format!("{version} or later"));
    field(out, "PTX", &ptx.unwrap_or_default())?;
    field(
        out,
        "same GPU",
        &super::json::names(facts.variants).join(", "),
    )?;
    let waves: Vec<_> = target.wave_sizes().iter().map(u8::to_string).collect();
    field(out, "lanes", &waves.join(" or "))?;
    field(out, "features", &facts.features.join(", "))?;
    let macros = facts
        .macros
        .iter()
        .map(|(name, text)| format!("{name}={text}"));
    field(out, "macros", &macros.collect::<Vec<_>>().join(" "))?;
    writeln!(
        out,
        "\n`warplens list --arch {target}` shows what works there."
    )
}

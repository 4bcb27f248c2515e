//! Holds the preprocessor's tokens against those of `clang -E`.
//!
//! Both start with no macros but the target's, and every missing header is an empty file.
//! warplens runs once for all targets; Clang runs for each.

use std::path::Path;

use anyhow::Result;
use warplens_preprocess::{
    Disk, FileId, MacroOption, NoBuiltins, Options, Sources, Symbol, TokenKind, Unit, preprocess,
    sym, tokenize,
};
use warplens_target::{Config, Selection, Target};

use super::{macro_programs, options_of};
use crate::suite::{self, expect_none};
use crate::tools::{self, corpus::Project, files_under};

/// Clang's answers describe Clang, so both are told the same.
const QUERIES: [&str; 8] = [
    "builtin",
    "attribute",
    "cpp_attribute",
    "c_attribute",
    "feature",
    "extension",
    "warning",
    "declspec_attribute",
];
/// What Clang defines even with `-undef`.
const ALWAYS_DEFINED: [&str; 4] = [
    "__is_identifier(x)",
    "__STDC__",
    "__STDC_HOSTED__",
    "__STDCPP_THREADS__",
];

pub fn run(options: &suite::Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let programs = scratch.path().join("programs.cu");
    let count = write_macro_programs(&programs, if options.full { 200_000 } else { 10_000 })?;
    let mut units = vec![(programs, Options::default(), "sm_80")];
    let examples = files_under(&tools::project_root().join("tests/check"), &["cu"])?;
    units.extend(
        examples
            .into_iter()
            .map(|path| (path, Options::default(), "sm_52 sm_90a")),
    );
    for (project, folder, stride) in [
        (Project::Candle, "src", 3),
        (Project::Ggml, "src/ggml-cuda", 20),
        (Project::Cutlass, "examples", 70),
        (Project::FlashInfer, "csrc", 150),
    ] {
        let project_options = options_of(project)?;
        let sources = files_under(&project.path()?.join(folder), &["cu"])?;
        let sample = sources
            .into_iter()
            .step_by(if options.full { stride.min(5) } else { stride });
        units.extend(sample.map(|path| (path, project_options.clone(), "sm_61 sm_80 sm_90a")));
    }
    let (mut problems, mut tokens) = (Vec::new(), 0);
    for outcome in tools::parallel_map(&units, |(path, options, targets)| {
        compare(path, options.clone(), targets)
    }) {
        let (count, differences) = outcome?;
        tokens += count;
        problems.extend(differences);
    }
    println!(
        "{count} random programs and {} units: {tokens} tokens compared",
        units.len() - 1
    );
    expect_none(&problems)
}

/// Writes those of the programs that warplens finds no error in, and counts them.
fn write_macro_programs(path: &Path, seeds: u64) -> Result<usize> {
    let selection = Selection::newest(Target::all().take(1).collect());
    let is_valid = |text: &String| {
        let sources = Sources::new(Disk, &NoBuiltins);
        let unit = preprocess(
            &sources,
            sources.add("program.cu", text),
            &Options::default(),
            &selection,
        );
        unit.classes().all(|class| class.errors.is_empty())
    };
    let programs: Vec<_> = (0..seeds)
        .map(macro_programs::generate)
        .filter(is_valid)
        .collect();
    std::fs::write(path, programs.concat())?;
    Ok(programs.len())
}

/// The number of tokens compared, and the first difference for each target.
fn compare(path: &Path, mut options: Options, targets: &str) -> Result<(usize, Vec<String>)> {
    let stubs = tempfile::tempdir()?;
    // CUB, Thrust and libcu++ count as missing here, for Clang too. The `real-libraries` oracle reads them.
    options
        .include_dirs
        .retain(|folder| folder.iter().all(|part| part != "cccl"));
    options.include_dirs.push(stubs.path().into());
    let queries = QUERIES.map(|query| format!("__has_{query}(x)=0"));
    options.macros.extend(
        queries
            .iter()
            .map(String::as_str)
            .chain(ALWAYS_DEFINED)
            .map(MacroOption::define),
    );
    let selection = Selection::newest(targets.split(' ').filter_map(Target::from_name).collect());
    let Some(unit) = with_stubs(path, &options, &selection, stubs.path())? else {
        return Ok((0, Vec::new()));
    };
    let (mut count, mut differences) = (0, Vec::new());
    for class in unit.classes() {
        let mut in_pragma = false;
        let outside_pragmas = class.tokens().iter().filter(|token| {
            let is_inside = in_pragma || token.kind == TokenKind::Pragma;
            in_pragma = is_inside && token.kind != TokenKind::PragmaEnd;
            !is_inside
        });
        let ours: Vec<_> = outside_pragmas.map(|token| token.text).collect();
        for config in selection.restrict(class.targets).configs() {
            let (theirs, errors) = clang_tokens(path, &options, config)?;
            let place = format!("{} on {}", path.display(), config.target);
            if errors.is_empty() != class.errors.is_empty() {
                differences.push(format!(
                    "{place}: warplens has the errors {:?}; Clang has `{errors:.600}`",
                    class.errors
                ));
            }
            differences.extend(
                first_difference(&ours, &theirs).map(|difference| format!("{place}: {difference}")),
            );
            count += ours.len();
        }
    }
    Ok((count, differences))
}

/// Preprocesses a unit, making empty files in `stubs` for the headers that are missing. Gives `None` if
/// one would lie outside that folder.
fn with_stubs(
    path: &Path,
    options: &Options,
    selection: &Selection,
    stubs: &Path,
) -> Result<Option<Unit>> {
    loop {
        let sources = Sources::new(Disk, &NoBuiltins);
        let unit = preprocess(&sources, sources.load(path)?, options, selection);
        let missing: Vec<_> = unit
            .classes()
            .flat_map(|class| class.missing_includes)
            .map(|include| include.name.as_str())
            .collect();
        // A stub of `cub/...` beside one of `cuda_runtime.h` still counts as missing.
        if missing.iter().all(|name| stubs.join(name).is_file()) {
            return Ok(Some(unit));
        }
        for name in missing {
            if name.contains("..") || Path::new(name).has_root() {
                return Ok(None);
            }
            let stub = stubs.join(name);
            std::fs::create_dir_all(stub.parent().unwrap_or(stubs))?;
            std::fs::write(stub, "")?;
        }
    }
}

fn clang_tokens(path: &Path, options: &Options, config: &Config) -> Result<(Vec<Symbol>, String)> {
    let mut clang = tools::llvm("clang")?;
    clang
        .args(
            "-E -P -w -undef -nostdinc -x c++ -std=gnu++17 -fno-operator-names -ferror-limit=0"
                .split(' '),
        )
        .arg(path);
    clang.args(
        options
            .include_dirs
            .iter()
            .flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]),
    );
    clang.args(
        config
            .cuda_macros()
            .iter()
            .map(|(name, value)| format!("-D{name}={value}")),
    );
    clang.args(options.macros.iter().map(|option| {
        format!(
            "-D{}={}",
            option.name,
            option.value.as_deref().unwrap_or_default()
        )
    }));
    let outcome = tools::run(&mut clang)?;
    let lines: Vec<_> = outcome
        .stdout
        .lines()
        .filter(|line| !line.trim_start().starts_with("#pragma"))
        .collect();
    Ok((
        tokenize(&lines.join("\n"), FileId::NONE, 0)
            .iter()
            .map(|token| token.text)
            .collect(),
        outcome.stderr,
    ))
}

fn first_difference(ours: &[Symbol], theirs: &[Symbol]) -> Option<String> {
    // `__FILE__` is a path from which warplens has taken `..`.
    let file_name = |text: Symbol| {
        text.as_str()
            .strip_prefix("\"/")
            .and_then(|path| path.rsplit('/').next())
    };
    let differ =
        |a: Symbol, b: Symbol| a != b && (file_name(a).is_none() || file_name(a) != file_name(b));
    let token = |list: &[Symbol], at: usize| list.get(at).copied().unwrap_or(sym::EMPTY);
    // In a call that spans lines, `__LINE__` is the first for GCC and nvcc, and the last for Clang.
    let is_line = |at: usize| {
        let is_number = |list| token(list, at).as_str().parse::<u32>().is_ok();
        at >= 2 && file_name(token(ours, at - 2)).is_some() && is_number(ours) && is_number(theirs)
    };
    let at = (0..ours.len().max(theirs.len()))
        .find(|&at| differ(token(ours, at), token(theirs, at)) && !is_line(at))?;
    let show = |list, range: std::ops::Range<usize>| {
        Vec::from_iter(range.map(|at| token(list, at).as_str())).join(" ")
    };
    let before = show(ours, at.saturating_sub(25)..at);
    Some(format!(
        "after `{before}`\n  warplens: {}\n  Clang:    {}",
        show(ours, at..at + 8),
        show(theirs, at..at + 8)
    ))
}

//! Parses real projects to the bottom, with every name unknown.
//!
//! They all build, so nothing in them may be unreadable for certain, and whatever is unreadable
//! must be down to a macro from a header that the project does not ship.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use warplens_headers::Builtins;
use warplens_preprocess::{Disk, Language, Options, Sources, Token, TokenKind, preprocess};
use warplens_syntax::{NoNames, dump::dump};
use warplens_target::{Selection, Target};

use super::options_of;
use crate::suite::{self, expect_none};
use crate::tools::{self, corpus::Project, files_under};

pub fn run(options: &suite::Options) -> Result<()> {
    let mut problems = BTreeSet::new();
    for (project, folder, stride) in [
        (Project::Candle, "src", 1),
        (Project::Ggml, "src", 7),
        (Project::Cutlass, "examples", 80),
        (Project::FlashInfer, "csrc", 60),
    ] {
        let (sources, project_options) = (Sources::new(Disk, &Builtins), options_of(project)?);
        let units = files_under(&project.path()?.join(folder), &["cu", "c"])?;
        let stride = if options.full { stride.min(8) } else { stride };
        let mut sample: Vec<_> = units.into_iter().step_by(stride).collect();
        if matches!(project, Project::Cutlass | Project::FlashInfer) {
            let headers = files_under(&project.path()?.join("include"), &["h", "hpp", "cuh"])?;
            let includes = headers.iter().filter(|path| !is_broken(path)).map(|path| {
                format!(
                    "#include \"{}\"
",
                    path.display()
                )
            });
            sources.add("all_headers.cu", String::from_iter(includes));
            sample.push("all_headers.cu".into());
        }
        let (mut tokens, mut excused) = (0, BTreeSet::new());
        for outcome in tools::parallel_map(&sample, |path| {
            parse(&sources, path, project_options.clone())
        }) {
            let outcome = outcome?;
            tokens += outcome.tokens;
            excused.extend(outcome.excused);
            problems.extend(outcome.problems);
        }
        println!(
            "{}: {} units, {tokens} tokens; {} places need a missing macro",
            project.name(),
            sample.len(),
            excused.len()
        );
    }
    expect_none(&Vec::from_iter(problems))
}

#[derive(Default)]
struct Outcome {
    tokens: usize,
    excused: Vec<String>,
    problems: Vec<String>,
}

fn parse(sources: &Sources, path: &Path, mut options: Options) -> Result<Outcome> {
    if path.extension() == Some("c".as_ref()) {
        options.language = Language::C;
    }
    let selection = Selection::newest(
        ["sm_90a", "sm_100a"]
            .into_iter()
            .filter_map(Target::from_name)
            .collect(),
    );
    let mut outcome = Outcome::default();
    for class in preprocess(sources, sources.load(path)?, &options, &selection).classes() {
        outcome.tokens += class.tokens().len();
        for unread in dump(class.tokens(), class.language, &mut NoNames).unreadable {
            let file = sources.file(unread.span.file);
            let line = format!(
                "{}:{}: {}",
                file.path().display(),
                file.line(unread.span.start),
                unread.message
            );
            let is_excused = !unread.certain && unread.tokens.iter().any(looks_like_macro);
            if is_excused {
                &mut outcome.excused
            } else {
                &mut outcome.problems
            }
            .push(line);
        }
    }
    Ok(outcome)
}

/// `UPPER_CASE` with an underscore, or a format such as `PRIu64`.
fn looks_like_macro(token: &Token) -> bool {
    let name = token.text.as_str();
    let is_upper_case = name.contains('_')
        && name.trim_start_matches('_').starts_with(char::is_uppercase)
        && !name.contains(char::is_lowercase);
    token.kind == TokenKind::Identifier && (is_upper_case || name.starts_with("PRI"))
}

/// Headers of CUTLASS that nothing includes under nvcc, and that nvcc refuses.
fn is_broken(header: &Path) -> bool {
    let names = [
        "arch/simd.h",
        "arch/simd_sm60.h",
        "arch/simd_sm61.h",
        "floating_point_nvrtc.h",
    ];
    names.iter().any(|name| header.ends_with(name))
}

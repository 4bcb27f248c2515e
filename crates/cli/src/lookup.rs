//! The commands that read only warplens's own knowledge.

use warplens_driver::{Error, catalog};
use warplens_target::{Selection, TargetSet};

use crate::args::{self, PlainFormat, TableFormat, TargetChoice};
use crate::output::{eprint_styled, print, print_styled};
use crate::render::{self, html, json};
use crate::{Outcome, Status};

pub fn explain(args: &args::Explain) -> Outcome {
    let selection = selection(&args.targets)?;
    let answer = catalog::explain(&args.name)?;
    match args.format {
        PlainFormat::Human => {
            print_styled(|out| render::catalog::explain(out, &answer, &selection))
        }
        PlainFormat::Short => print(|out| render::catalog::explain_briefly(out, &answer)),
        PlainFormat::Json => print(|out| json::explain(out, &answer, &selection)),
    }?;
    Ok(Status::Fine)
}

pub fn list(args: &args::List) -> Outcome {
    let selection = selection(&args.targets)?;
    let mut entries = catalog::list(args.pattern.as_deref().unwrap_or_default())?;
    if args.targets.flags().arch.is_some() {
        entries.retain(|entry| entry.targets(&selection) == selection.targets());
    }
    match args.format {
        TableFormat::Human if entries.is_empty() => {
            eprint_styled(|out| writeln!(out, "Nothing matches."))
        }
        TableFormat::Human => print_styled(|out| render::catalog::table(out, &entries)),
        TableFormat::Short => print(|out| render::catalog::short(out, &entries)),
        TableFormat::Json => print(|out| json::print(out, &json::list(&entries, &selection))),
        TableFormat::Markdown => print(|out| render::catalog::markdown(out, &entries)),
        TableFormat::Html => print(|out| html::list(out, &entries, &selection)),
    }?;
    Ok(Status::Fine)
}

/// Without `--arch`, every target that the chosen versions can build.
fn selection(choice: &TargetChoice) -> Result<Selection, Error> {
    let mut flags = choice.flags();
    let all = flags.versions.supported(TargetSet::ALL);
    flags.arch.get_or_insert_with(|| all.to_string());
    flags.selection()
}

//! `warplens record`: runs a build with stand-in compilers, and keeps their commands.
//!
//! A stand-in writes no output file at all. So there is no fake object for a later build to trust,
//! and no real one is touched. Build tools go on all the same, until a step copies what was linked.

mod database;
mod shell;
mod stage;
mod stand_in;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
pub use stand_in::stand_in_if_called;
use warplens_target::Toolkit;

use crate::render::text::counted;
use crate::{Outcome, Status, output};

pub const EXAMPLES: &str = "\
Examples:
  warplens record -- python setup.py build_ext
  warplens record -- pip wheel --no-build-isolation --no-deps .
  warplens record -- make";

#[derive(Args)]
pub struct Record {
    /// Where to write the commands
    #[arg(
        short,
        long,
        value_name = "FILE",
        default_value = "compile_commands.json"
    )]
    output: PathBuf,
    /// The release that nvcc claims to be [default: the installed one, else PyTorch's, else the newest]
    #[arg(long, value_name = "V")]
    cuda: Option<Toolkit>,
    /// The build
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Record) -> Outcome {
    if !cfg!(unix) {
        return Err("`record` needs a Unix shell; on Windows, run it under WSL".into());
    }
    let stage = stage::Stage::new(&args.command, args.cuda)
        .map_err(|cause| format!("cannot set up the stand-in compilers: {cause}"))?;
    // What the build prints is no result of warplens's.
    let mut build = (stage.build().stdout(std::io::stderr()).spawn())
        .map_err(|cause| format!("cannot run {}: {cause}", args.command[0].display()))?;
    let (status, real) = watch::real_compilers(&mut build)?;
    let calls = stand_in::calls(stage.folder())?;
    let entries = database::entries(calls.iter().chain(&real), &stage)?;
    let units = entries.iter().filter(|entry| entry.is_for_gpu).count();
    if units == 0 {
        let why = match status.success() {
            true => {
                "it may be up to date, or call a compiler that was not seen. With CMake, pass -DCMAKE_EXPORT_COMPILE_COMMANDS=ON instead"
            }
            false => "it failed first; its messages are above",
        };
        return Err(
            format!("the build compiled no GPU code, so nothing was written: {why}").into(),
        );
    }
    let is_complete = status.success() || calls.last().is_some_and(|call| call.is_link());
    let path = args.output.display();
    if !is_complete && args.output.exists() {
        return Err(
            format!("the build failed before it linked, so {path} was left as it is").into(),
        );
    }
    let text = serde_json::to_string_pretty(&entries)? + "\n";
    output::replace_file(&args.output, text.as_bytes())
        .map_err(|cause| format!("cannot write {path}: {cause}"))?;
    if entries
        .iter()
        .any(|entry| stage.has_default_targets_in(&entry.arguments))
    {
        output::report_note("the targets are warplens's choice; set TORCH_CUDA_ARCH_LIST to yours");
    }
    if let Some(call) = real.first() {
        let (program, count) = (&call.words[0], counted(real.len(), "command"));
        output::report_note(&format!(
            "the build names {program} by its full path, so {count} ran for real"
        ));
    }
    note_left_out(&database::sources_without_entry(&entries));
    if !is_complete {
        output::report_note("the build failed before it linked, so commands may be missing");
    } else if !status.success() {
        output::report_note("the build stopped after linking, which is expected: nothing was made");
    }
    output::note(&format!(
        "Wrote {} for GPUs to {path}.",
        counted(units, "command")
    ));
    Ok(if is_complete {
        Status::Fine
    } else {
        Status::Errors
    })
}

fn note_left_out(sources: &[PathBuf]) {
    const SHOWN: usize = 3;
    if sources.is_empty() {
        return;
    }
    let shown = sources.iter().take(SHOWN);
    let names = Vec::from_iter(shown.map(|it| it.display().to_string())).join(", ");
    let more = if sources.len() > SHOWN { ", ..." } else { "" };
    output::report_note(&format!(
        "no command was seen for {} in this folder: {names}{more}. Unless the build leaves them \
         out, it found them up to date or names their compiler by a full path",
        counted(sources.len(), "GPU source")
    ));
}

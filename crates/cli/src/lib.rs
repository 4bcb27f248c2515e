//! The warplens command line and its renderers.
//!
//! Invariants:
//! - This crate knows the driver's results and no compiler internals.
//! - Results go to standard output, and all else to standard error.
//! - The user's text reaches no format unescaped, a terminal included.

mod args;
mod check;
mod commands;
mod compiler_options;
mod init;
mod jit;
mod lookup;
mod output;
mod progress;
mod record;
mod render;

use clap::{CommandFactory, FromArgMatches};
use warplens_driver::catch_panic;

use args::{Cli, Command};

/// The exit statuses, which scripts rely on.
#[derive(Clone, Copy)]
enum Status {
    Fine = 0,
    Errors = 1,
    CouldNotRun = 2,
    Undetermined = 3,
}

type Outcome = Result<Status, Box<dyn std::error::Error + Send + Sync>>;

/// How long the process will run, which decides how it had best treat its memory.
#[derive(Clone, Copy)]
pub enum Lifetime {
    OneJob,
    Server,
}

/// Runs the command that the process was started with, and gives the exit status. `prepare` is called
/// before the work begins.
pub fn main(prepare: fn(Lifetime)) -> i32 {
    // A panic is caught and reported in words. The raw form is for those who ask for a backtrace.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let outcome = catch_panic(|| run(prepare))
        .unwrap_or_else(|panic| Err(format!("warplens failed, which is a bug: {panic}").into()));
    let status = outcome.unwrap_or_else(|error| {
        output::report_failure(&error.to_string());
        Status::CouldNotRun
    });
    status as i32
}

fn run(prepare: fn(Lifetime)) -> Outcome {
    if let Some(outcome) = record::stand_in_if_called() {
        return outcome;
    }
    let matches = Cli::command().get_matches_from(compiler_options::set_apart(std::env::args_os()));
    let cli = Cli::from_arg_matches(&matches)?;
    output::choose_colour(cli.color);
    prepare(match cli.command {
        Command::Lsp { .. } => Lifetime::Server,
        _ => Lifetime::OneJob,
    });
    match &cli.command {
        Command::Check(args) => check::run(args),
        Command::Targets(args) => commands::targets(args),
        Command::Compile(args) => commands::compile(args),
        Command::Jit(args) => jit::run(args),
        Command::Explain(args) => lookup::explain(args),
        Command::List(args) => lookup::list(args),
        Command::Init(args) => init::run(args),
        Command::Record(args) => record::run(args),
        Command::Lsp { .. } => Ok(match warplens_lsp::serve_stdio()? {
            warplens_lsp::Ending::AfterShutdown => Status::Fine,
            warplens_lsp::Ending::Abrupt => Status::Errors,
        }),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "warplens", &mut script);
            output::print(|out| out.write_all(&script))?;
            Ok(Status::Fine)
        }
    }
}

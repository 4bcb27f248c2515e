//! Runs named rows of a table, for `oracle` and `bench`.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

/// What the command line asks of every task.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Also do the work that takes too long for CI.
    pub full: bool,
}

/// A name, what the task does, and its code. An error means that the task failed.
pub type Task = (&'static str, &'static str, fn(&Options) -> Result<()>);

/// Runs the tasks that `args` names, or all of them. One failure does not stop the others.
pub fn run(tasks: &[Task], args: &[String]) -> Result<()> {
    let (full, names): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == "--full");
    let options = Options {
        full: !full.is_empty(),
    };
    if let Some(unknown) = names.iter().find(|n| tasks.iter().all(|t| t.0 != **n)) {
        let known: String = tasks
            .iter()
            .map(|(name, about, _)| format!("\n  {name:16} {about}"))
            .collect();
        bail!("`{unknown}` is not one of:{known}");
    }
    let mut failed = Vec::new();
    for &(name, about, task) in tasks {
        if !names.is_empty() && !names.iter().any(|wanted| *wanted == name) {
            continue;
        }
        println!("== {name}: {about}");
        let start = Instant::now();
        let outcome = task(&options);
        let seconds = start.elapsed().as_secs_f64();
        match outcome {
            Ok(()) => println!("== {name}: ok in {seconds:.1} s"),
            Err(error) => {
                println!("== {name}: FAILED in {seconds:.1} s: {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Fails if there are any problems, and shows the first few.
pub fn expect_none(problems: &[String]) -> Result<()> {
    const SHOWN: usize = 40;
    ensure!(
        problems.is_empty(),
        "{} problems\n{}",
        problems.len(),
        problems[..problems.len().min(SHOWN)].join("\n")
    );
    Ok(())
}

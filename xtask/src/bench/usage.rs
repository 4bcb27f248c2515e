//! What one process costs.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub wall_seconds: f64,
    /// With that of the processes that it waited for.
    pub cpu_seconds: f64,
    /// The system counts our own peak too, so measure before loading anything large.
    pub peak_megabytes: f64,
}

/// Runs a command, which must exit with one of `statuses`.
pub fn measure(command: &mut Command, statuses: &[i32]) -> Result<Usage> {
    let start = Instant::now();
    let used = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    let wall_seconds = start.elapsed().as_secs_f64();
    ensure!(
        used.status
            .code()
            .is_some_and(|code| statuses.contains(&code)),
        "{command:?} ended with {}",
        used.status
    );
    let cpu_seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok(Usage {
        wall_seconds,
        cpu_seconds,
        peak_megabytes: used.rusage.maxrss as f64 / 1e6,
    })
}

/// The run with the median wall time.
pub fn median_of(runs: usize, command: &mut Command, statuses: &[i32]) -> Result<Usage> {
    let mut all = (0..runs)
        .map(|_| measure(command, statuses))
        .collect::<Result<Vec<_>>>()?;
    all.sort_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds));
    Ok(all[runs / 2])
}

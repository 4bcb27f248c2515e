//! Runs warplens's PTX and NVRTC's for the same kernels, and compares results and times.
//!
//! `cargo xtask gpu` packs this with its cases. It needs nothing but NVIDIA's driver, and never calls
//! a compiler. The simulator can stand in for the GPU.

mod case;
mod gpu;

use std::io::{self, Write};

use anyhow::Result;
use warplens_sim::{Launch, Module, Results, Schedule};

pub use case::Case;
pub use gpu::Gpu;

/// The name of every case's kernel.
const KERNEL: &str = "k";

pub struct Outcome {
    pub results: Results,
    /// Of one launch, if it was timed.
    pub milliseconds: Option<f64>,
}

pub trait Runner {
    fn run(&mut self, ptx: &str, launch: &Launch, is_timed: bool) -> Result<Outcome>;
}

/// Takes no times, and runs only the first block of a kernel that is meant to be timed.
pub struct Simulator;

impl Runner for Simulator {
    fn run(&mut self, ptx: &str, launch: &Launch, is_timed: bool) -> Result<Outcome> {
        let mut launch = launch.clone();
        if is_timed {
            launch.shape.grid = [1; 3];
        }
        Ok(Outcome {
            results: launch.run_once(&Module::parse(ptx)?, KERNEL, Schedule::InOrder)?,
            milliseconds: None,
        })
    }
}

/// Writes a table, and says whether some cases ran and all of those agree. A case for which the
/// reference does not run, as on an older GPU, is skipped.
pub fn compare(cases: &[Case], runner: &mut dyn Runner, out: &mut dyn Write) -> io::Result<bool> {
    writeln!(
        out,
        "| Kernel | Results | warplens, ms | NVRTC, ms | Ratio |"
    )?;
    writeln!(out, "|---|---|--:|--:|--:|")?;
    let (mut agreed, mut wrong, mut ratios) = (0, 0, Vec::new());
    for case in cases {
        let launch = Launch::parse(&case.launch).map_err(io::Error::other)?;
        let mut run = |ptx| runner.run(ptx, &launch, case.is_timed);
        let reference = match run(&case.reference) {
            Ok(reference) => reference,
            Err(error) => {
                writeln!(out, "| {} | skipped: {error:#} | | | |", case.name)?;
                continue;
            }
        };
        let (fault, time) = match run(&case.ours) {
            Ok(ours) => (
                ours.results.difference(&reference.results),
                ours.milliseconds,
            ),
            Err(error) => (Some(format!("{error:#}")), None),
        };
        let mut times = "| |".to_owned();
        if let (Some(ours), Some(theirs), None) = (time, reference.milliseconds, &fault) {
            ratios.push(ours / theirs);
            times = format!("{ours:.3} | {theirs:.3} | {:.2}", ours / theirs);
        }
        *(if fault.is_some() {
            &mut wrong
        } else {
            &mut agreed
        }) += 1;
        let verdict = fault.map_or("same".into(), |fault| format!("WRONG: {fault}"));
        writeln!(out, "| {} | {verdict} | {times} |", case.name)?;
    }
    let skipped = cases.len() - agreed - wrong;
    writeln!(out, "\n{agreed} agree, {wrong} do not, {skipped} skipped")?;
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
        writeln!(out, "Time against NVRTC, as a geometric mean: {mean:.2}")?;
    }
    Ok(wrong == 0 && agreed > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn storing(value: u32) -> String {
        format!(
            ".version 7.0 .target sm_75 .address_size 64
            .visible .entry k(.param .u64 out) {{
                .reg .b64 %rd; ld.param.u64 %rd, [out]; st.u32 [%rd], {value}; ret;
            }}"
        )
    }

    fn case(name: &str, ours: String, reference: String) -> Case {
        Case {
            name: name.into(),
            launch: r#"{"grid":[1,1,1],"block":[1,1,1],"args":[{"buf":"u32","n":1}]}"#.into(),
            is_timed: true,
            ours,
            reference,
        }
    }

    /// Takes a millisecond for each line of the PTX.
    struct Timed;

    impl Runner for Timed {
        fn run(&mut self, ptx: &str, launch: &Launch, is_timed: bool) -> Result<Outcome> {
            Ok(Outcome {
                milliseconds: is_timed.then(|| ptx.lines().count() as f64),
                ..Simulator.run(ptx, launch, is_timed)?
            })
        }
    }

    fn packed_and_compared(cases: &[Case]) -> (bool, String) {
        let (folder, mut out) = (tempfile::tempdir().unwrap(), Vec::new());
        cases
            .iter()
            .for_each(|case| case.write(folder.path()).unwrap());
        let passes = compare(
            &Case::read_all(folder.path()).unwrap(),
            &mut Timed,
            &mut out,
        );
        (passes.unwrap(), String::from_utf8(out).unwrap())
    }

    #[test]
    fn equal_results_pass_and_give_a_ratio() {
        let slower = case("slower", storing(7) + "\n\n\n\n\n", storing(7));
        let (passes, table) = packed_and_compared(&[slower, case("new", storing(1), "?".into())]);
        assert!(passes, "{table}");
        assert!(
            table.contains("| slower | same | 8.000 | 4.000 | 2.00 |"),
            "{table}"
        );
        assert!(table.contains("1 agree, 0 do not, 1 skipped"), "{table}");
    }

    #[test]
    fn another_result_fails_and_so_does_running_nothing() {
        let (passes, table) = packed_and_compared(&[case("odd", storing(7), storing(8))]);
        assert!(!passes && table.contains("is 7, expected 8"), "{table}");
        assert!(!packed_and_compared(&[case("broken", "?".into(), storing(8))]).0);
        assert!(!packed_and_compared(&[case("new", storing(1), "?".into())]).0);
    }
}

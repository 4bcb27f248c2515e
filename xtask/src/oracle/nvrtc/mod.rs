//! The NVRTC library against NVIDIA's: its interface, its dialect, and its clients' programs.

mod interface;
mod results;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use warplens_sim::Module;

use crate::suite::{Options, expect_none};
use crate::tools::clients::{self, CLIENTS, Recorded};
use crate::tools::{self, Cuda, Nvrtc};

pub fn run(options: &Options) -> Result<()> {
    let ours = Nvrtc::ours(&clients::nvjitlink()?)?;
    let mut problems = interface::problems(&ours, Nvrtc::real(Cuda::V13)?)?;
    let scratch = tempfile::tempdir()?;
    problems.extend(passing_on(scratch.path()).err().map(|it| format!("{it:#}")));
    let mut programs = cases()?;
    for client in CLIENTS {
        let folder = scratch.path().join(client);
        std::fs::create_dir(&folder)?;
        let (outcome, recorded) =
            clients::run_client(tools::warplens_path()?, client, &folder, options.full)?;
        problems.extend((!outcome.success).then(|| format!("{client}: {}", outcome.stderr)));
        programs.extend(recorded);
    }
    let outcomes = tools::parallel_map(&programs, |program| {
        compare(&ours, program).map_err(|error| format!("{}: {error:#}", program.name))
    });
    let right = outcomes.iter().flatten();
    println!(
        "{} of {} programs have NVRTC's names and assemble; {} of them were run, and compute the same",
        right.clone().count(),
        programs.len(),
        right.filter(|&&was_run| was_run).count()
    );
    problems.extend(outcomes.into_iter().filter_map(Result::err));
    expect_none(&problems)
}

/// The sources in `tests/jit`, whose comments give options and name expressions.
fn cases() -> Result<Vec<Recorded>> {
    let files = tools::files_under(&tools::project_root().join("tests/jit"), &["cu"])?;
    let case = |path: &std::path::PathBuf| {
        let source = std::fs::read_to_string(path)?;
        let after = |start| source.lines().filter_map(move |it| it.strip_prefix(start));
        Ok(Recorded {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            options: after("// options: ").map(String::from).collect(),
            name_expressions: after("// name: ").map(String::from).collect(),
            source,
            launches: Vec::new(),
        })
    };
    files.iter().map(case).collect()
}

/// Says whether the simulator could run the program.
fn compare(ours: &Nvrtc, recorded: &Recorded) -> Result<bool> {
    let (program, options) = (recorded.program(), recorded.options_for("compute_90")?);
    let expected = Nvrtc::real(Cuda::V13)?.compile(&program, &options)?;
    ensure!(expected.code == 0, "NVRTC refuses it: {}", expected.log);
    let found = ours.compile(&program, &options)?;
    if found.code != 0 {
        bail!(
            "{}",
            found
                .log
                .lines()
                .find(|it| it.contains("error"))
                .unwrap_or_default()
        );
    }
    let names = [&found, &expected].map(|it| (entries(&it.ptx), &it.lowered_names));
    ensure!(
        names[0] == names[1],
        "the names are {:?}, not {:?}",
        names[0],
        names[1]
    );
    let (assembled, _) = tools::assemble(Cuda::V13, &found.ptx, "sm_90", &["-O0"])?;
    assembled.into_stdout()?;
    let Ok(reference) = Module::parse(&expected.ptx) else {
        return Ok(false);
    };
    let mut was_run = false;
    for launch in &recorded.launches {
        was_run |= results::agree(launch, &Module::parse(&found.ptx)?, &reference)?;
    }
    Ok(was_run)
}

fn entries(ptx: &str) -> BTreeSet<&str> {
    let names = ptx
        .split(".entry ")
        .skip(1)
        .filter_map(|it| it.split(['(', '\n']).next());
    // CUB instantiates this one to learn the PTX version.
    names.filter(|it| !it.contains("EmptyKernel")).collect()
}

/// LTO-IR comes from the real NVRTC, which is found through `CUDA_HOME`, and the trace says so.
fn passing_on(folder: &Path) -> Result<()> {
    const CLIENT: &str = "
import ctypes as c
nvrtc, program, size = c.CDLL('libnvrtc.so'), c.c_void_p(), c.c_size_t()
nvrtc.nvrtcCreateProgram(c.byref(program), b'__global__ void k() {}', b'k.cu', 0, None, None)
for option in b'-arch=sm_90', b'-dlto':
    assert nvrtc.nvrtcCompileProgram(program, 1, (c.c_char_p * 1)(option)) == 0
nvrtc.nvrtcGetLTOIRSize(program, c.byref(size))
assert size.value > 0";
    let mut command = Command::new(tools::warplens_path()?);
    command.args(["jit", "--", "python3", "-c", CLIENT]);
    command
        .env_remove("WARPLENS_JIT_NVRTC")
        .env_remove("WARPLENS_JIT_ASSEMBLER");
    command.env("CUDA_HOME", Cuda::V13.part("cuda_nvrtc")?);
    let outcome = tools::run(
        command
            .env("XDG_CACHE_HOME", folder)
            .env("WARPLENS_JIT_LOG", "1"),
    )?;
    let steps = ["k.cu: compiled", "k.cu: passed on to NVRTC"];
    let is_traced = steps.iter().all(|it| outcome.stderr.contains(it));
    ensure!(
        outcome.success && is_traced,
        "passing on: {}",
        outcome.stderr
    );
    Ok(())
}

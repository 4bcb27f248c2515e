//! The NVRTC library against NVIDIA's, on what CuPy and tinygrad send, both warm in one process.

use anyhow::{Context, Result};
use warplens_driver::rtc::Program;

use crate::suite::Options;
use crate::tools::clients::{self, Recorded};
use crate::tools::{self, Cuda, Nvrtc};

pub fn run(options: &Options) -> Result<()> {
    let (ours, real) = (
        Nvrtc::ours(&clients::nvjitlink()?)?,
        Nvrtc::real(Cuda::V13)?,
    );
    memory(&ours)?;
    println!(
        "\n| Client | Programs | PTX | Against NVRTC | Against `--pch` | CUBIN against NVRTC |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for client in ["cupy", "tinygrad"] {
        let folder = tempfile::tempdir()?;
        let (_, programs) =
            clients::run_client(tools::warplens_path()?, client, folder.path(), options.full)?;
        let pch = [
            "--pch".into(),
            format!("--pch-dir={}", folder.path().display()),
        ];
        let mut rows = Vec::new();
        for program in &programs {
            let Some(quick) = seconds(&ours, program, "compute_90", &[])? else {
                continue;
            };
            let time =
                |library, arch, more| seconds(library, program, arch, more)?.context("refused");
            let to_ptx = [
                time(real, "compute_90", &[])?,
                time(real, "compute_90", &pch)?,
            ];
            let to_cubin = time(real, "sm_90", &[])? / time(&ours, "sm_90", &[])?;
            rows.push([quick * 1e3, to_ptx[0] / quick, to_ptx[1] / quick, to_cubin]);
        }
        let mean =
            |at: usize| (rows.iter().map(|it| it[at].ln()).sum::<f64>() / rows.len() as f64).exp();
        let [time, plain, precompiled, cubin] = [0, 1, 2, 3].map(mean);
        let count = rows.len();
        println!(
            "| {client} | {count} | {time:.1} ms | {plain:.0} | {precompiled:.0} | {cubin:.1} |"
        );
    }
    Ok(())
}

/// The CPU time of the second of two calls, unless the program is refused.
fn seconds(
    library: &Nvrtc,
    recorded: &Recorded,
    arch: &str,
    more: &[String],
) -> Result<Option<f64>> {
    let mut options = recorded.options_for(arch)?;
    options.extend(more.iter().cloned().chain(["--no-cache".into()]));
    let program = recorded.program();
    library.compile(&program, &options)?;
    let start = cpu_seconds();
    let code = library.compile(&program, &options)?.code;
    Ok((code == 0).then(|| cpu_seconds() - start))
}

fn cpu_seconds() -> f64 {
    // SAFETY: the clock exists, and fills the structure.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time);
        time
    };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Each program has names, numbers and a macro of its own.
fn memory(library: &Nvrtc) -> Result<()> {
    println!("| Programs | Resident memory |\n|--:|--:|");
    for number in 1..=10_000 {
        let line = |at| {
            format!("float v{number}_{at} = p[{at}] * {number}.{at}f; p[{at}] = v{number}_{at};\n")
        };
        let body: String = (0..20).map(line).collect();
        let program = Program {
            name: format!("p{number}.cu"),
            source: format!("__global__ void k{number}(float *p) {{ {body} }}"),
            ..Program::default()
        };
        let compiled = library.compile(&program, &[format!("-DN{number}")])?;
        anyhow::ensure!(compiled.code == 0, "{}", compiled.log);
        if [100, 1_000, 5_000, 10_000].contains(&number) {
            let status = std::fs::read_to_string("/proc/self/status")?;
            let resident = status.lines().find_map(|it| it.strip_prefix("VmRSS:"));
            println!("| {number} | {} |", resident.unwrap_or_default().trim());
        }
    }
    Ok(())
}

//! From PTX to CUBIN, through NVIDIA's nvJitLink library or its ptxas program.

use std::ffi::{CString, c_char, c_int, c_void};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::ptr::null_mut;
use std::sync::OnceLock;

use libloading::Library;
use warplens_driver::rtc::Assembly;

use crate::Texts;
use crate::installed::Installed;
use crate::real::{call, pointers};

type Handle = *mut c_void;

/// `NVJITLINK_INPUT_PTX`.
const INPUT_PTX: c_int = 2;

pub struct Assembled {
    pub cubin: Option<Vec<u8>>,
    pub messages: String,
}

/// Nothing if no assembler that is installed can be run for this job.
pub fn run(ptx: &str, job: &Assembly) -> Option<Assembled> {
    Installed::get().assemblers.iter().find_map(|path| {
        match path.file_name()?.to_string_lossy().contains("nvJitLink") {
            true => with_library(path, ptx, job),
            false => with_program(path, ptx, job),
        }
    })
}

fn with_program(ptxas: &Path, ptx: &str, job: &Assembly) -> Option<Assembled> {
    let folder = tempfile::tempdir().ok()?;
    fs::write(folder.path().join("program.ptx"), ptx).ok()?;
    let mut command = Command::new(std::path::absolute(ptxas).ok()?);
    command.current_dir(&folder).stdin(Stdio::null());
    command.arg(format!("--gpu-name={}", job.target));
    command.args(job.is_relocatable.then_some("--compile-only"));
    command
        .args(&job.options)
        .args(["program.ptx", "-o", "program.cubin"]);
    let output = command.output().ok()?;
    let cubin = fs::read(folder.path().join("program.cubin")).ok();
    Some(Assembled {
        cubin: cubin.filter(|_| output.status.success()),
        messages: String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into(),
    })
}

fn with_library(path: &Path, ptx: &str, job: &Assembly) -> Option<Assembled> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    // SAFETY: this is NVIDIA's library, and it is never unloaded.
    let library = LIBRARY
        .get_or_init(|| unsafe { Library::new(path).ok() })
        .as_ref()?;
    let for_ptxas = job.options.iter().map(|it| format!("-Xptxas={it}"));
    let relocatable = job.is_relocatable.then(|| "-r".into());
    // Its cache is the driver's, and asking for it would start the driver.
    let own = [format!("-arch={}", job.target), "-no-cache".into()];
    let options = own
        .into_iter()
        .chain(relocatable)
        .chain(for_ptxas)
        .map(|it| CString::new(it).ok());
    let options = options.collect::<Option<Vec<_>>>()?;
    let (options, ptx) = (pointers(&options), CString::new(ptx).ok()?);
    let (ptx, mut handle) = (ptx.as_bytes_with_nul(), null_mut());
    // SAFETY: the signatures are those of nvJitLink.h, and each buffer has the size that it asked for.
    unsafe {
        // The first releases have only names with a version.
        let is_plain = library.get::<*const c_void>(b"nvJitLinkCreate").is_ok();
        let named = |name: &str| match is_plain {
            true => format!("nvJitLink{name}"),
            false => format!("__nvJitLink{name}_12_0"),
        };
        let created = call!(
            library, named("Create"), &mut handle => *mut Handle,
            options.len() as u32 => u32, options.as_ptr() => Texts
        );
        let link = || {
            let added = call!(
                library, named("AddData"), handle => Handle, INPUT_PTX => c_int,
                ptx.as_ptr() => *const u8, ptx.len() => usize, c"program.ptx".as_ptr() => *const c_char
            );
            added == Some(0) && call!(library, named("Complete"), handle => Handle) == Some(0)
        };
        let bytes = |part: &str| {
            let mut size = 0;
            call!(library, named(&format!("Get{part}Size")), handle => Handle, &mut size => *mut usize);
            let mut bytes = vec![0; size + 1];
            call!(library, named(&format!("Get{part}")), handle => Handle, bytes.as_mut_ptr() => *mut u8);
            bytes.truncate(size);
            bytes
        };
        // A release that does not know the target or an option leaves the job to the next assembler.
        let assembled = (created == Some(0)).then(|| {
            let cubin = link().then(|| bytes("LinkedCubin"));
            let messages = [bytes("ErrorLog"), bytes("InfoLog")].concat();
            let messages = String::from_utf8_lossy(&messages).replace('\0', "");
            Assembled { cubin, messages }
        });
        if !handle.is_null() {
            call!(library, named("Destroy"), &mut handle => *mut Handle);
        }
        assembled
    }
}

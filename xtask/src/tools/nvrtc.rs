//! NVRTC, loaded at run time.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use libloading::Library;

use super::{Cuda, Outcome};

type Program = *mut c_void;
type Texts = *const *const c_char;
type Create =
    unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, Texts, Texts) -> c_int;
type Compile = unsafe extern "C" fn(Program, c_int, Texts) -> c_int;
type GetSize = unsafe extern "C" fn(Program, *mut usize) -> c_int;
type GetText = unsafe extern "C" fn(Program, *mut u8) -> c_int;
type Destroy = unsafe extern "C" fn(*mut Program) -> c_int;

fn load(cuda: Cuda) -> Result<Library> {
    let folder = cuda.part("cuda_nvrtc")?.join("lib");
    let builtins = folder.join(format!("libnvrtc-builtins.so.{}", cuda.version()));
    // SAFETY: these are NVIDIA's libraries, and they are never unloaded.
    unsafe {
        // NVRTC opens its builtins by name, which works only if they are loaded already.
        std::mem::forget(Library::new(builtins)?);
        Ok(Library::new(
            folder.join(format!("libnvrtc.so.{}", cuda.major())),
        )?)
    }
}

/// Compiles `source` with the newest NVRTC that knows `arch` (sm_50 and later). The outcome's
/// `stdout` is the PTX and its `stderr` the log, which calls the source `input.cu`.
pub fn nvrtc(source: &str, arch: &str, options: &[&str]) -> Result<Outcome> {
    static LIBRARIES: [OnceLock<Result<Library>>; 3] = [const { OnceLock::new() }; 3];
    let cuda = Cuda::newest_for(arch).max(Cuda::V12);
    let library = LIBRARIES[cuda as usize].get_or_init(|| load(cuda));
    let library = library.as_ref().map_err(|e| anyhow!("no NVRTC: {e:#}"))?;

    let mut flags = vec![format!("-arch={}", arch.replace("sm_", "compute_"))];
    flags.extend(
        cuda.includes()?
            .iter()
            .map(|d| format!("-I{}", d.display())),
    );
    flags.extend(options.iter().map(ToString::to_string));
    let flags: Vec<_> = flags
        .into_iter()
        .map(CString::new)
        .collect::<Result<_, _>>()?;
    let flags: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
    let source = CString::new(source)?;

    // SAFETY: the signatures are those of nvrtc.h, and every string outlives the program.
    unsafe {
        let mut program = null_mut();
        let create = library.get::<Create>(b"nvrtcCreateProgram")?;
        let name = c"input.cu".as_ptr();
        let status = create(&mut program, source.as_ptr(), name, 0, null(), null());
        ensure!(status == 0, "nvrtcCreateProgram failed with {status}");
        let compile = library.get::<Compile>(b"nvrtcCompileProgram")?;
        let success = compile(program, flags.len() as c_int, flags.as_ptr()) == 0;
        let text = |part: &str| -> Result<String> {
            let mut size = 0;
            library.get::<GetSize>(format!("nvrtcGet{part}Size").as_bytes())?(program, &mut size);
            let mut bytes = vec![0; size + 1];
            let get = library.get::<GetText>(format!("nvrtcGet{part}").as_bytes())?;
            get(program, bytes.as_mut_ptr());
            Ok(CStr::from_bytes_until_nul(&bytes)?.to_string_lossy().into())
        };
        let outcome = Outcome {
            success,
            status: None,
            stdout: if success { text("PTX")? } else { String::new() },
            stderr: text("ProgramLog")?,
        };
        library.get::<Destroy>(b"nvrtcDestroyProgram")?(&mut program);
        Ok(outcome)
    }
}

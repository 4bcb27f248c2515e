//! A library with NVRTC's interface, loaded at run time: NVIDIA's, or warplens's.

use std::ffi::{CStr, CString, c_int};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use libloading::Library;
use warplens_driver::rtc::Program;

use super::{Cuda, Outcome, warplens_library};

pub struct Nvrtc(Library);

/// What a library made of a program.
pub struct Compiled {
    pub code: c_int,
    pub log: String,
    pub ptx: String,
    pub cubin: Vec<u8>,
    pub lowered_names: Vec<String>,
}

impl Nvrtc {
    pub fn real(cuda: Cuda) -> Result<&'static Self> {
        static LIBRARIES: [OnceLock<Result<Nvrtc>>; 3] = [const { OnceLock::new() }; 3];
        let library = LIBRARIES[cuda as usize].get_or_init(|| {
            let path = cuda.nvrtc_path()?;
            let builtins = path.with_file_name(format!("libnvrtc-builtins.so.{}", cuda.version()));
            // NVRTC opens its builtins by name, which works only if they are loaded already.
            std::mem::forget(Self::load(&builtins)?);
            Self::load(&path)
        });
        library.as_ref().map_err(|e| anyhow!("no NVRTC: {e:#}"))
    }

    /// It passes nothing on, and stands for CUDA 13.5. No other thread may be running.
    pub fn ours(assembler: &Path) -> Result<Self> {
        // SAFETY: as the caller promises.
        unsafe {
            std::env::set_var("WARPLENS_JIT_NVRTC", "off");
            std::env::set_var("WARPLENS_JIT_CUDA", Cuda::V13.version());
            std::env::set_var("WARPLENS_JIT_ASSEMBLER", assembler);
        }
        Self::load(&warplens_library()?)
    }

    fn load(path: &Path) -> Result<Self> {
        // SAFETY: loading these libraries runs nothing that has conditions.
        Ok(Self(unsafe { Library::new(path) }?))
    }

    /// Calls `nvrtc{name}`. Every parameter of the interface is passed in one integer register.
    ///
    /// # Safety
    /// The arguments must be what nvrtc.h asks for, or null.
    pub unsafe fn call(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> usize;
        let [a, b, c, d, e, f] = std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
        let function = unsafe { self.0.get::<Function>(format!("nvrtc{name}").as_bytes()) }?;
        Ok(unsafe { function(a, b, c, d, e, f) })
    }

    pub fn compile(&self, program: &Program, options: &[String]) -> Result<Compiled> {
        let (names, headers): (Vec<_>, Vec<_>) = program.headers.iter().cloned().unzip();
        let own = [program.source.clone(), program.name.clone()];
        let lists = [
            &own[..],
            &headers,
            &names,
            &program.name_expressions,
            options,
        ];
        let lists =
            lists.map(|list| Vec::from_iter(list.iter().flat_map(|it| CString::new(&**it))));
        let addresses =
            |list: &Vec<CString>| Vec::from_iter(list.iter().map(|it| it.as_ptr() as usize));
        let [own, headers, names, expressions, options] = lists.each_ref().map(addresses);
        let mut handle = null_mut::<u8>();
        // SAFETY: the arguments are those of nvrtc.h, and every string outlives the program.
        unsafe {
            let place = &raw mut handle as usize;
            let (count, headers, names) = (headers.len(), headers.as_ptr(), names.as_ptr());
            let created = self.call(
                "CreateProgram",
                &[place, own[0], own[1], count, headers as _, names as _],
            )?;
            ensure!(
                created as c_int == 0,
                "nvrtcCreateProgram failed with {created}"
            );
            let handle = handle as usize;
            for &expression in &expressions {
                self.call("AddNameExpression", &[handle, expression])?;
            }
            let code = self.call(
                "CompileProgram",
                &[handle, options.len(), options.as_ptr() as _],
            )?;
            let bytes = |part: &str| -> Result<Vec<u8>> {
                let mut size = 0_usize;
                self.call(&format!("Get{part}Size"), &[handle, &raw mut size as _])?;
                let mut bytes = vec![0; size];
                self.call(&format!("Get{part}"), &[handle, bytes.as_mut_ptr() as _])?;
                Ok(bytes)
            };
            let text = |part| {
                Ok::<_, anyhow::Error>(String::from_utf8_lossy(&bytes(part)?).replace('\0', ""))
            };
            let lowered = expressions.iter().filter_map(|&expression| {
                let mut name = null::<std::ffi::c_char>();
                self.call("GetLoweredName", &[handle, expression, &raw mut name as _])
                    .ok()?;
                (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into())
            });
            let compiled = Compiled {
                code: code as c_int,
                log: text("ProgramLog")?,
                ptx: text("PTX")?,
                cubin: bytes("CUBIN")?,
                lowered_names: lowered.collect(),
            };
            self.call("DestroyProgram", &[place])?;
            Ok(compiled)
        }
    }
}

/// Compiles `source` with the newest NVRTC that knows `arch` (sm_50 and later). The outcome's
/// `stdout` is the PTX and its `stderr` the log, which calls the source `input.cu`.
pub fn nvrtc(source: &str, arch: &str, options: &[&str]) -> Result<Outcome> {
    let cuda = Cuda::newest_for(arch).max(Cuda::V12);
    let mut flags = vec![format!("-arch={}", arch.replace("sm_", "compute_"))];
    flags.extend(
        cuda.includes()?
            .iter()
            .map(|it| format!("-I{}", it.display())),
    );
    flags.extend(options.iter().map(ToString::to_string));
    ensure!(!source.contains('\0'), "the source has a zero byte");
    let program = Program {
        name: "input.cu".into(),
        source: source.into(),
        ..Program::default()
    };
    let compiled = Nvrtc::real(cuda)?.compile(&program, &flags)?;
    Ok(Outcome {
        success: compiled.code == 0,
        status: None,
        stdout: compiled.ptx,
        stderr: compiled.log,
    })
}

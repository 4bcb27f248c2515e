//! NVIDIA's NVRTC, which gets what warplens cannot do. It is loaded when it is first needed.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use libloading::Library;

use crate::Texts;
use crate::installed::{Installed, builtins_beside};
use crate::program::{Part, Program, Results};
use crate::status::Status;

type Handle = *mut c_void;

const PARTS: [(Part, &str); 6] = [
    (Part::Log, "ProgramLog"),
    (Part::Ptx, "PTX"),
    (Part::Cubin, "CUBIN"),
    (Part::LtoIr, "LTOIR"),
    (Part::OptixIr, "OptiXIR"),
    (Part::TileIr, "TileIR"),
];

/// Calls a C function of a library by name, and gives nothing if there is none.
macro_rules! call {
    ($library:expr, $name:expr $(, $argument:expr => $type:ty)*) => {
        $library
            .get::<unsafe extern "C" fn($($type),*) -> std::ffi::c_int>($name.as_bytes())
            .ok()
            .map(|function| function($($argument),*))
    };
}
pub(crate) use call;

pub fn library() -> Option<&'static Library> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    let load = || {
        let path = Installed::get().nvrtc.as_ref()?.canonicalize().ok()?;
        // SAFETY: these are NVIDIA's libraries, and they are never unloaded.
        unsafe {
            // NVRTC opens its builtins by name, which works only if they are loaded already.
            std::mem::forget(builtins_beside(&path).map(|(it, _)| Library::new(it)));
            Library::new(path).ok()
        }
    };
    LIBRARY.get_or_init(load).as_ref()
}

pub fn pointers(texts: &[CString]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).collect()
}

/// Nothing if there is no NVRTC.
pub fn compile(program: &Program, options: &[CString]) -> Option<Results> {
    let library = library()?;
    let (headers, names) = (pointers(&program.headers), pointers(&program.include_names));
    let mut handle = null_mut();
    // SAFETY: the signatures are those of nvrtc.h, and every string outlives the handle.
    unsafe {
        let created = call!(
            library, "nvrtcCreateProgram", &mut handle => *mut Handle,
            program.source.as_ptr() => *const c_char, program.name.as_ptr() => *const c_char,
            headers.len() as c_int => c_int, headers.as_ptr() => Texts, names.as_ptr() => Texts
        );
        Status::check(created?).ok()?;
        let results = run(library, handle, program, options);
        call!(library, "nvrtcDestroyProgram", &mut handle => *mut Handle);
        results
    }
}

unsafe fn run(
    library: &Library,
    handle: Handle,
    program: &Program,
    options: &[CString],
) -> Option<Results> {
    let (options, mut results) = (pointers(options), Results::default());
    // SAFETY: as in `compile`; each buffer has the size that NVRTC asked for.
    unsafe {
        for name in &program.name_expressions {
            call!(library, "nvrtcAddNameExpression", handle => Handle, name.as_ptr() => *const c_char);
        }
        if let Some(it) = program.callback {
            let function = it.function as *const c_void;
            call!(library, "nvrtcSetFlowCallback", handle => Handle, function => *const c_void, it.payload => *mut c_void);
        }
        let code = call!(
            library, "nvrtcCompileProgram", handle => Handle,
            options.len() as c_int => c_int, options.as_ptr() => Texts
        );
        results.failure = Status::check(code?).err();
        for (part, name) in PARTS {
            let mut size = 0;
            call!(library, format!("nvrtcGet{name}Size"), handle => Handle, &mut size => *mut usize);
            if size > 0 {
                let mut bytes = vec![0; size];
                call!(library, format!("nvrtcGet{name}"), handle => Handle, bytes.as_mut_ptr() => *mut u8);
                results.parts.insert(part, bytes);
            }
        }
        let lowered = program.name_expressions.iter().filter_map(|expression| {
            let mut name = null();
            call!(
                library, "nvrtcGetLoweredName", handle => Handle,
                expression.as_ptr() => *const c_char, &mut name => *mut *const c_char
            );
            (!name.is_null()).then(|| (expression.clone(), CStr::from_ptr(name).into()))
        });
        results.lowered_names = results
            .failure
            .is_none()
            .then(|| BTreeMap::from_iter(lowered));
    }
    Some(results)
}

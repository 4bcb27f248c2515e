//! NVRTC's C interface, over warplens's driver.
//!
//! Invariants:
//! - Codes, and the order in which calls are allowed, are NVRTC's.
//! - Any thread may call, and no panic leaves a call.
//! - The host process keeps its allocator and its signal handlers, and nothing is printed unless
//!   `WARPLENS_JIT_LOG` asks for it.
//!
//! # Safety
//! For every function, each pointer is null or is what `nvrtc.h` says it must be.

#![allow(non_snake_case, clippy::missing_safety_doc)]

mod assembler;
mod compilers;
mod installed;
mod program;
mod real;
mod status;
#[cfg(test)]
mod tests;

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use warplens_driver::catch_panic;
use warplens_target::TargetSet;

use installed::Installed;
use program::{Callback, Part, Program};
use status::{Outcome, Status};

/// `nvrtcProgram`.
type Handle = *mut Mutex<Program>;
type Texts = *const *const c_char;

/// There are no precompiled headers, but the setting reads back as in NVRTC.
static PCH_HEAP_BYTES: AtomicUsize = AtomicUsize::new(256 << 20);
const PCH_HEAP_STEP: usize = 4096;

/// Runs the body of an exported function.
fn boundary(body: impl FnOnce() -> Outcome) -> c_int {
    // The hook is that of this library's own copy of Rust's runtime.
    static SILENCE: Once = Once::new();
    if cfg!(not(test)) {
        SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    }
    match catch_panic(body) {
        Ok(Ok(())) => 0,
        Ok(Err(Status(code))) => code,
        Err(_) => Status::INTERNAL_ERROR.0,
    }
}

unsafe fn locked<'a>(handle: Handle) -> Outcome<MutexGuard<'a, Program>> {
    // SAFETY: a handle that is not null comes from `nvrtcCreateProgram`.
    let program = unsafe { handle.as_ref() }.ok_or(Status::INVALID_PROGRAM)?;
    Ok(program.lock().unwrap_or_else(PoisonError::into_inner))
}

unsafe fn store<T>(place: *mut T, value: T) -> Outcome {
    unsafe { store_all(place, &[value]) }
}

unsafe fn store_all<T>(place: *mut T, values: &[T]) -> Outcome {
    if place.is_null() {
        return Err(Status::INVALID_INPUT);
    }
    // SAFETY: the caller has made room for as many as it was told.
    unsafe { place.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
    Ok(())
}

unsafe fn text(start: *const c_char) -> Outcome<CString> {
    // SAFETY: it ends in a zero.
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) });
    text.map(CStr::to_owned).ok_or(Status::INVALID_INPUT)
}

unsafe fn texts(list: Texts, count: usize) -> Outcome<Vec<CString>> {
    if list.is_null() && count > 0 {
        return Err(Status::INVALID_INPUT);
    }
    // SAFETY: the list is that long.
    (0..count)
        .map(|at| unsafe { text(*list.add(at)) })
        .collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn nvrtcGetErrorString(code: c_int) -> *const c_char {
    status::name(code).as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcVersion(major: *mut c_int, minor: *mut c_int) -> c_int {
    boundary(|| {
        let version = Installed::get().toolkit.version();
        unsafe { store(major, version.0.into()).and(store(minor, version.1.into())) }
    })
}

fn supported_archs() -> Vec<c_int> {
    let targets = TargetSet::unsuffixed(Installed::get().toolkit).iter();
    targets.filter_map(|it| it.sm()?.try_into().ok()).collect()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetNumSupportedArchs(count: *mut c_int) -> c_int {
    boundary(|| unsafe { store(count, supported_archs().len() as c_int) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetSupportedArchs(archs: *mut c_int) -> c_int {
    boundary(|| unsafe { store_all(archs, &supported_archs()) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcCreateProgram(
    handle: *mut Handle,
    source: *const c_char,
    name: *const c_char,
    header_count: c_int,
    headers: Texts,
    include_names: Texts,
) -> c_int {
    boundary(|| unsafe {
        if handle.is_null() {
            return Err(Status::INVALID_PROGRAM);
        }
        let count = usize::try_from(header_count).map_err(|_| Status::INVALID_INPUT)?;
        let (include_names, headers) = (texts(include_names, count)?, texts(headers, count)?);
        let program = Program::new(text(source)?, text(name).ok(), include_names, headers);
        store(handle, Box::into_raw(Box::new(Mutex::new(program))))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcDestroyProgram(handle: *mut Handle) -> c_int {
    boundary(|| unsafe {
        let handle = handle.as_mut().filter(|it| !it.is_null());
        let program = std::mem::take(handle.ok_or(Status::INVALID_PROGRAM)?);
        drop(Box::from_raw(program));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcCompileProgram(
    handle: Handle,
    count: c_int,
    options: Texts,
) -> c_int {
    boundary(|| unsafe {
        let mut program = locked(handle)?;
        let count = usize::try_from(count).map_err(|_| Status::INVALID_INPUT)?;
        program.compile(&texts(options, count).map_err(|_| Status::INVALID_OPTION)?)
    })
}

/// The pairs of functions that give a result's size and its bytes.
macro_rules! getters {
    ($($part:ident: $size:ident, $bytes:ident;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $size(handle: Handle, size: *mut usize) -> c_int {
            boundary(|| unsafe { store(size, locked(handle)?.part(Part::$part)?.len()) })
        }

        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $bytes(handle: Handle, buffer: *mut u8) -> c_int {
            boundary(|| unsafe { store_all(buffer, locked(handle)?.part(Part::$part)?) })
        }
    )*};
}

getters! {
    Log: nvrtcGetProgramLogSize, nvrtcGetProgramLog;
    Ptx: nvrtcGetPTXSize, nvrtcGetPTX;
    Cubin: nvrtcGetCUBINSize, nvrtcGetCUBIN;
    LtoIr: nvrtcGetLTOIRSize, nvrtcGetLTOIR;
    LtoIr: nvrtcGetNVVMSize, nvrtcGetNVVM;
    OptixIr: nvrtcGetOptiXIRSize, nvrtcGetOptiXIR;
    TileIr: nvrtcGetTileIRSize, nvrtcGetTileIR;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcAddNameExpression(
    handle: Handle,
    expression: *const c_char,
) -> c_int {
    boundary(|| unsafe { locked(handle)?.add_name_expression(text(expression)?) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetLoweredName(
    handle: Handle,
    expression: *const c_char,
    name: *mut *const c_char,
) -> c_int {
    boundary(|| unsafe {
        let (program, expression) = (locked(handle)?, text(expression)?);
        if name.is_null() {
            return Err(Status::INVALID_INPUT);
        }
        store(name, program.lowered_name(&expression)?.as_ptr())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcSetFlowCallback(
    handle: Handle,
    function: Option<unsafe extern "C" fn(*mut c_void, *mut c_void) -> c_int>,
    payload: *mut c_void,
) -> c_int {
    boundary(|| {
        let mut program = unsafe { locked(handle) }?;
        let function = function.ok_or(Status::INVALID_INPUT)?;
        program.callback = Some(Callback { function, payload });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetPCHHeapSize(size: *mut usize) -> c_int {
    boundary(|| unsafe { store(size, PCH_HEAP_BYTES.load(Ordering::Relaxed)) })
}

#[unsafe(no_mangle)]
pub extern "C" fn nvrtcSetPCHHeapSize(size: usize) -> c_int {
    let rounded = size.checked_next_multiple_of(PCH_HEAP_STEP);
    PCH_HEAP_BYTES.store(rounded.unwrap_or(size), Ordering::Relaxed);
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetPCHCreateStatus(handle: Handle) -> c_int {
    boundary(|| unsafe { locked(handle) }.and(Err(Status::NO_PCH_CREATE_ATTEMPTED)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn nvrtcGetPCHHeapSizeRequired(handle: Handle, size: *mut usize) -> c_int {
    boundary(|| unsafe { locked(handle).and_then(|_| store(size, 0)) })
}

/// The functions for NVIDIA's bundled headers, which only the real NVRTC has.
macro_rules! forwarded {
    ($($name:ident($first:ident: $pointer:ty $(, $more:ident: $type:ty)*);)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name($first: $pointer, $($more: $type,)* log: *mut *const c_char) -> c_int {
            type Function = unsafe extern "C" fn($pointer, $($type,)* *mut *const c_char) -> c_int;
            boundary(|| unsafe {
                if $first.is_null() {
                    return Err(Status::INVALID_INPUT);
                }
                match real::library().map(|it| it.get::<Function>(stringify!($name).as_bytes())) {
                    Some(Ok(function)) => Status::check(function($first, $($more,)* log)),
                    _ => {
                        let _ = store(log, c"warplens has its headers built in, and none to install".as_ptr());
                        Err(Status::BUILTIN_OPERATION_FAILURE)
                    }
                }
            })
        }
    )*};
}

forwarded! {
    nvrtcInstallBundledHeaders(folder: *const c_char, flags: c_uint);
    nvrtcRemoveBundledHeaders(folder: *const c_char);
    nvrtcGetBundledHeadersInfo(info: *mut c_void);
}

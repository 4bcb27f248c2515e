//! `nvrtcResult`.

use std::ffi::{CStr, c_int};

/// Any result but success. It is a number, since a newer NVRTC may hand back one that is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub c_int);

pub type Outcome<T = ()> = Result<T, Status>;

impl Status {
    pub const INVALID_INPUT: Self = Self(3);
    pub const INVALID_PROGRAM: Self = Self(4);
    pub const INVALID_OPTION: Self = Self(5);
    pub const COMPILATION: Self = Self(6);
    pub const BUILTIN_OPERATION_FAILURE: Self = Self(7);
    pub const NO_NAME_EXPRESSIONS_AFTER_COMPILATION: Self = Self(8);
    pub const NO_LOWERED_NAMES_BEFORE_COMPILATION: Self = Self(9);
    pub const NAME_EXPRESSION_NOT_VALID: Self = Self(10);
    pub const INTERNAL_ERROR: Self = Self(11);
    pub const NO_PCH_CREATE_ATTEMPTED: Self = Self(13);
    pub const CANCELLED: Self = Self(16);

    pub fn check(code: c_int) -> Outcome {
        if code == 0 { Ok(()) } else { Err(Self(code)) }
    }
}

/// By number.
const NAMES: &[&CStr] = &[
    c"NVRTC_SUCCESS",
    c"NVRTC_ERROR_OUT_OF_MEMORY",
    c"NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
    c"NVRTC_ERROR_INVALID_INPUT",
    c"NVRTC_ERROR_INVALID_PROGRAM",
    c"NVRTC_ERROR_INVALID_OPTION",
    c"NVRTC_ERROR_COMPILATION",
    c"NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
    c"NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
    c"NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
    c"NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
    c"NVRTC_ERROR_INTERNAL_ERROR",
    c"NVRTC_ERROR_TIME_FILE_WRITE_FAILED",
    c"NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED",
    c"NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED",
    c"NVRTC_ERROR_PCH_CREATE",
    c"NVRTC_ERROR_CANCELLED",
    c"NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED",
    c"NVRTC_ERROR_BUSY",
];

pub fn name(code: c_int) -> &'static CStr {
    let known = usize::try_from(code).ok().and_then(|at| NAMES.get(at));
    known.copied().unwrap_or(c"NVRTC_ERROR unknown")
}

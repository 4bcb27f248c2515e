//! The first GPU, through NVIDIA's driver library, which is loaded at run time.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Result, bail};
use libloading::Library;
use warplens_sim::{Launch, Shape};

use crate::{KERNEL, Outcome, Runner};

const LIBRARY: &str = if cfg!(windows) {
    "nvcuda.dll"
} else {
    "libcuda.so.1"
};
const MAX_DYNAMIC_SHARED_BYTES: c_int = 8;
const CLUSTER_DIMENSION: c_uint = 4;
/// A time is the least of so many rounds, each of so many launches.
const ROUNDS: usize = 10;
const LAUNCHES: usize = 10;

type Handle = *mut c_void;

/// `CUlaunchConfig`
#[repr(C)]
struct Config {
    grid: [c_uint; 3],
    block: [c_uint; 3],
    shared: c_uint,
    stream: Handle,
    attributes: *const Attribute,
    attribute_count: c_uint,
}

/// `CUlaunchAttribute`, with the dimensions of a cluster for its value.
#[repr(C, align(8))]
struct Attribute {
    id: c_uint,
    padding: c_uint,
    dimensions: [c_uint; 3],
    rest: [u8; 52],
}

/// Calls a function of the driver, given with the types that cuda.h has for its parameters.
macro_rules! call {
    ($gpu:expr, $name:literal $(, $arg:expr => $ty:ty)* $(,)?) => {{
        type Function = unsafe extern "C" fn($($ty),*) -> c_int;
        // SAFETY: the types are those of cuda.h, and every pointer outlives the call.
        let status = unsafe { $gpu.library.get::<Function>($name.as_bytes())?($($arg),*) };
        $gpu.check($name, status)
    }};
}

pub struct Gpu {
    library: Library,
    device: c_int,
}

impl Gpu {
    pub fn open() -> Result<Self> {
        // SAFETY: this is NVIDIA's library.
        let library = unsafe { Library::new(LIBRARY) }?;
        let mut gpu = Self { library, device: 0 };
        call!(gpu, "cuInit", 0 => c_uint)?;
        call!(gpu, "cuDeviceGet", &mut gpu.device => *mut c_int, 0 => c_int)?;
        Ok(gpu)
    }

    pub fn name(&self) -> Result<String> {
        let mut name = [0u8; 256];
        call!(self, "cuDeviceGetName", name.as_mut_ptr() => *mut u8, 255 => c_int, self.device => c_int)?;
        Ok(CStr::from_bytes_until_nul(&name)?.to_string_lossy().into())
    }

    fn check(&self, function: &str, status: c_int) -> Result<()> {
        type Describe = unsafe extern "C" fn(c_int, *mut *const c_char) -> c_int;
        if status == 0 {
            return Ok(());
        }
        let mut text = null();
        // SAFETY: the driver gives a static string, or null for a status that it does not know.
        let name = unsafe {
            self.library.get::<Describe>(b"cuGetErrorName")?(status, &mut text);
            (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy())
        };
        bail!("{function}: {}", name.unwrap_or(status.to_string().into()))
    }

    fn launch(&self, function: Handle, shape: Shape, args: &[Vec<u8>]) -> Result<()> {
        let cluster = shape.cluster.map(|dimensions| Attribute {
            id: CLUSTER_DIMENSION,
            padding: 0,
            dimensions,
            rest: [0; 52],
        });
        let config = Config {
            grid: shape.grid,
            block: shape.block,
            shared: shape.shared,
            stream: null_mut(),
            attributes: cluster.as_ref().map_or(null(), std::ptr::from_ref),
            attribute_count: cluster.is_some().into(),
        };
        let args: Vec<*const u8> = args.iter().map(|arg| arg.as_ptr()).collect();
        call!(
            self, "cuLaunchKernelEx",
            &config => *const Config, function => Handle, args.as_ptr() => *const *const u8, null_mut() => Handle,
        )
    }

    fn milliseconds(&self, function: Handle, shape: Shape, args: &[Vec<u8>]) -> Result<f64> {
        let (mut start, mut end, mut least) = (null_mut(), null_mut(), f64::INFINITY);
        for event in [&mut start, &mut end] {
            call!(self, "cuEventCreate", event => *mut Handle, 0 => c_uint)?;
        }
        for _ in 0..ROUNDS {
            call!(self, "cuEventRecord", start => Handle, null_mut() => Handle)?;
            (0..LAUNCHES).try_for_each(|_| self.launch(function, shape, args))?;
            call!(self, "cuEventRecord", end => Handle, null_mut() => Handle)?;
            call!(self, "cuEventSynchronize", end => Handle)?;
            let mut elapsed = 0.0;
            call!(self, "cuEventElapsedTime", &mut elapsed => *mut f32, start => Handle, end => Handle)?;
            least = least.min(f64::from(elapsed) / LAUNCHES as f64);
        }
        Ok(least)
    }

    fn run_in_context(&self, ptx: &str, launch: &Launch, is_timed: bool) -> Result<Outcome> {
        let (ptx, name) = (CString::new(ptx)?, CString::new(KERNEL)?);
        let (mut module, mut function) = (null_mut(), null_mut());
        call!(self, "cuModuleLoadData", &mut module => *mut Handle, ptx.as_ptr() => *const c_char)?;
        call!(
            self, "cuModuleGetFunction",
            &mut function => *mut Handle, module => Handle, name.as_ptr() => *const c_char,
        )?;
        call!(
            self, "cuFuncSetAttribute",
            function => Handle, MAX_DYNAMIC_SHARED_BYTES => c_int, launch.shape.shared as c_int => c_int,
        )?;
        let mut addresses = Vec::new();
        for bytes in launch.buffers() {
            let mut address = 0;
            call!(self, "cuMemAlloc_v2", &mut address => *mut u64, bytes.len().max(1) => usize)?;
            call!(self, "cuMemcpyHtoD_v2", address => u64, bytes.as_ptr() => *const u8, bytes.len() => usize)?;
            addresses.push(address);
        }
        let args = launch.arguments(&addresses);
        self.launch(function, launch.shape, &args)?;
        call!(self, "cuCtxSynchronize")?;
        // The driver prints what a kernel prints, so that is not compared.
        let results = launch.results(String::new(), |index, bytes| {
            call!(self, "cuMemcpyDtoH_v2", bytes.as_mut_ptr() => *mut u8, addresses[index] => u64, bytes.len() => usize)
        })?;
        let time = is_timed.then(|| self.milliseconds(function, launch.shape, &args));
        Ok(Outcome {
            results,
            milliseconds: time.transpose()?,
        })
    }
}

impl Runner for Gpu {
    /// Each run has a context of its own, which takes all that it allocated with it.
    fn run(&mut self, ptx: &str, launch: &Launch, is_timed: bool) -> Result<Outcome> {
        let mut context = null_mut();
        call!(self, "cuCtxCreate_v2", &mut context => *mut Handle, 0 => c_uint, self.device => c_int)?;
        let outcome = self.run_in_context(ptx, launch, is_timed);
        let destroyed = call!(self, "cuCtxDestroy_v2", context => Handle);
        outcome.and_then(|outcome| destroyed.map(|()| outcome))
    }
}

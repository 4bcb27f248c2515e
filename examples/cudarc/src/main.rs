//! Compiles a kernel with warplens, launches it through cudarc and checks the result.

use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg, sys};
use cudarc::nvrtc::Ptx;

const SOURCE: &str = r#"
template <class T> __device__ T scaled_sum(T a, T x, T y) { return a * x + y; }

extern "C" __global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = scaled_sum(a, x[i], y[i]);
}
"#;

const COUNT: u16 = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ptx = warplens::compile("saxpy.cu", SOURCE, &warplens::Options::new().arch("sm_60"))?;
    // SAFETY: this only tries to load NVIDIA's driver library.
    let has_driver = unsafe { sys::is_culib_present() };
    if !has_driver || CudaContext::device_count().unwrap_or(0) == 0 {
        println!("saxpy was compiled but not run: there is no GPU");
        return Ok(());
    }

    let context = CudaContext::new(0)?;
    let stream = context.default_stream();
    let module = context.load_module(Ptx::from_src(ptx.text))?;
    let kernel = module.load_function("saxpy")?;
    let input: Vec<f32> = (0..COUNT).map(f32::from).collect();
    let x = stream.clone_htod(&input)?;
    let mut y = stream.clone_htod(&input)?;
    let (n, a) = (i32::from(COUNT), 2.0_f32);
    let mut launch = stream.launch_builder(&kernel);
    launch.arg(&n).arg(&a).arg(&x).arg(&mut y);
    // SAFETY: the arguments match the kernel's parameters, and it stays below `n`.
    unsafe { launch.launch(LaunchConfig::for_num_elems(COUNT.into())) }?;

    let expected: Vec<f32> = input.iter().map(|value| 3.0 * value).collect();
    assert_eq!(stream.clone_dtoh(&y)?, expected);
    println!("saxpy is right on {}", context.name()?);
    Ok(())
}

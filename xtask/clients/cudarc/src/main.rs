fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = r#"extern "C" __global__ void wave(float *x) { x[threadIdx.x] = sinf(x[0]); }"#;
    println!("{}", cudarc::nvrtc::compile_ptx(source)?.to_src());
    Ok(())
}

//! Prints the PTX that the build script made. `examples/cudarc` shows how to launch it.

const SAXPY: &str = include_str!(concat!(env!("OUT_DIR"), "/saxpy.ptx"));

fn main() {
    print!("{SAXPY}");
}

//! The simulator on small pieces of PTX. The oracle proves it on NVRTC's.

mod faults;
mod instructions;

use warplens_sim::{Launch, Module, Result, Results};

/// Runs `body` in two warps of one block. `%out` points to two words, and `%t` is the thread.
fn run(body: &str) -> Result<Results> {
    let ptx = format!(
        ".version 8.0\n.target sm_90\n.address_size 64
        .const .align 4 .b32 fixed = 7;
        .visible .entry k(.param .u64 out) {{
            .reg .b32 %t, %r<4>; .reg .b64 %out, %d<4>; .reg .b16 %h<2>; .reg .pred %p<2>;
            .shared .align 4 .b8 tile[16];
            ld.param.u64 %out, [out];
            mov.u32 %t, %tid.x;
            {body}
        }}"
    );
    let launch = r#"{"grid":[1,1,1],"block":[64,1,1],"args":[{"buf":"u32","n":2}]}"#;
    Launch::parse(launch)?.run(&Module::parse(&ptx)?, "k")
}

//! What a diagnostic holds besides its line and targets.

use warplens_diagnostic::{Code, Fix};

use crate::harness::{Checked, run};

fn kernel(body: &str) -> String {
    format!("__global__ void k(int* x) {{ {body} }}")
}

/// The source after the first replacement that the only finding offers.
fn mended(source: &str, flags: &str) -> String {
    let checked = run(source, flags);
    let Some(Fix::Replace { edits, .. }) = checked.only().fixes.first() else {
        panic!("{:#?}", checked.only());
    };
    let mut source = source.to_owned();
    for (span, text) in edits.iter().rev() {
        source.replace_range(span.range(), text);
    }
    assert!(run(&source, flags).diagnostics.is_empty(), "{source}");
    source
}

fn guarded(checked: &Checked) -> &str {
    match checked.only().fixes[..] {
        [Fix::Guard { statement, .. }] => checked.text(statement),
        _ => panic!("{:#?}", checked.only()),
    }
}

#[test]
fn the_label_marks_the_modifier_across_literals_and_constants() {
    let body = r#"asm volatile("add.s32 %0, %0, %2;\n\t" "\tld.global.L2::256B.s32 %0, [%1];" : "+r"(*x) : "l"(x), "n"(12345));"#;
    let checked = run(&kernel(body), "");
    let diagnostic = checked.only();
    assert_eq!(diagnostic.name.as_deref(), Some("ld.global.L2::256B.s32"));
    assert_eq!(checked.text(diagnostic.labels[0].span), ".L2::256B");
}

#[test]
fn via_leads_from_the_inside_to_the_kernel() {
    let source = r#"
        __device__ void inner() { asm volatile("cp.async.wait_all;"); }
        __device__ void outer() { inner(); }
        __global__ void other() {}
        template <int N> __global__ void k() { outer(); }
        template __global__ void k<1>();
        template __global__ void k<2>();"#;
    let checked = run(source, "");
    let diagnostic = checked.only();
    let via: Vec<_> = (diagnostic.via.iter())
        .map(|step| (checked.line(step.span), &*step.message))
        .collect();
    assert_eq!(
        via,
        [
            (3, "reached from outer"),
            (5, "reached from kernel k<1>"),
            (6, "kernel k<1> is instantiated here")
        ]
    );
    let kernels: Vec<_> = diagnostic
        .kernels
        .iter()
        .map(|&at| &*checked.kernels[at].name)
        .collect();
    assert_eq!(kernels, ["k<1>", "k<2>"]);
}

#[test]
fn a_guard_takes_the_smallest_statement() {
    let checked = run(
        &kernel("if (*x) { x[1] = __reduce_add_sync(1, 2); x[2] = 0; }"),
        "",
    );
    assert_eq!(guarded(&checked), "x[1] = __reduce_add_sync(1, 2);");
}

#[test]
fn a_guard_around_a_declaration_takes_the_rest_of_its_block() {
    let checked = run(
        &kernel("x[0] = 1; int sum = __reduce_add_sync(1, 2); x[1] = sum;"),
        "",
    );
    assert_eq!(
        guarded(&checked),
        "int sum = __reduce_add_sync(1, 2); x[1] = sum;"
    );
}

#[test]
fn removed_warp_operations_move_to_their_sync_forms() {
    assert_eq!(
        mended(&kernel("*x = __shfl_up(*x, 1);"), ""),
        kernel("*x = __shfl_up_sync(0xffffffffu, *x, 1);")
    );
    assert_eq!(
        mended(&kernel("*x = __nvvm_shfl_up_i32(*x, 1, 0);"), ""),
        kernel("*x = __nvvm_shfl_sync_up_i32(0xffffffffu, *x, 1, 0);")
    );
    assert_eq!(
        mended(
            &kernel(r#"asm("shfl.up.b32 %0, %0, 1, %1;" : "+r"(*x) : "n"(0));"#),
            ""
        ),
        kernel(r#"asm("shfl.sync.up.b32 %0, %0, 1, %1, 0xffffffff;" : "+r"(*x) : "n"(0));"#)
    );
}

#[test]
fn misspelt_names_are_corrected() {
    assert_eq!(
        mended(&kernel(r#"asm("nanoslep.u32 1;");"#), ""),
        kernel(r#"asm("nanosleep.u32 1;");"#)
    );
    assert_eq!(
        mended(&kernel("*x = __nvvm_read_ptx_sreg_lanid();"), ""),
        kernel("*x = __nvvm_read_ptx_sreg_laneid();")
    );
}

#[test]
fn a_walk_that_would_never_end_is_undetermined() {
    let level = |n| {
        format!(
            "__device__ void f{n}(int c) {{ f{m}(c * 2); f{m}(c * 2 + 1); }}\n",
            m = n - 1
        )
    };
    let source = format!(
        "__device__ void f0(int c) {{ if (c < 0) asm volatile(\"cp.async.wait_all;\"); }}\n{}{}",
        (1..30).map(level).collect::<String>(),
        kernel("f29(0);")
    );
    assert_eq!(run(&source, "").only().code, Code::Undetermined);
}

#[test]
fn a_missing_library_of_the_toolkit_still_brings_its_types() {
    let source = "#include <cublas_v2.h>\n__global__ void k(__half* x) { atomicAdd(x, x[1]); }";
    assert_eq!(
        run(source, "--arch=sm_60,sm_70").only().code,
        Code::Unavailable
    );
}

//! The Rust API.

use warplens::{Code, CompileError, Emit, Error, Options};

use crate::harness::{DOT, assert_has};

#[test]
fn headers_can_be_in_memory() {
    let options = Options::new()
        .builtin_headers(true)
        .header("virtual/dot.cuh", DOT)
        .include_dir("virtual");
    let compile = |options| warplens::compile("a.cu", "#include <dot.cuh>", &options);
    let output = compile(options.clone().arch("sm_61").emit(Emit::Llvm)).unwrap();
    assert_has(&output.text, "@_Z3dotPiii(");
    assert_eq!(
        output.files,
        ["a.cu", "virtual/dot.cuh"].map(std::path::Path::new)
    );
    let Err(CompileError::Source(diagnostics)) = compile(options.arch("sm_60")) else {
        panic!("sm_60 has no dp4a")
    };
    assert_eq!(diagnostics[0].code, Code::Unavailable);
}

#[test]
fn a_wrong_option_is_no_finding() {
    let result = warplens::check("a.cu", DOT, &Options::new().arch("sm_1"));
    assert!(matches!(result, Err(Error::Usage(_))), "{result:?}");
}

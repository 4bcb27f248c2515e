//! Tests of the index, and of every built-in header's syntax.

use warplens_headers::{Builtins, Visible, all_declarations, all_headers, header_name};
use warplens_preprocess::{
    Disk, ErrorKind, Language, Options, Preprocessed, Sources, Symbol, preprocess, spell,
};
use warplens_syntax::NoNames;
use warplens_syntax::dump::dump;
use warplens_target::{Selection, Target};

fn run(text: &str, options: &Options, target: &str) -> Preprocessed {
    let sources = Sources::new(Disk, &Builtins);
    let selection = Selection::newest(Target::from_name(target).unwrap().into());
    preprocess(&sources, sources.add("main.cu", text), options, &selection)
        .classes()
        .next()
        .unwrap()
}

fn cuda(text: &str) -> Preprocessed {
    run(text, &Options::default(), "sm_80")
}

#[test]
fn every_declaration_is_one_readable_item() {
    let mut faults = Vec::new();
    for declaration in all_declarations().chain(warplens_headers::hip_declarations()) {
        let parsed = dump(declaration.tokens(), Language::Cuda, &mut NoNames);
        let problem = match parsed.unreadable.first() {
            Some(unread) => &unread.message,
            None if parsed.text.contains(declaration.name()) => continue,
            None => "it is filed under the wrong name",
        };
        faults.push(format!(
            "{}: `{}`: {problem}",
            header_name(declaration.header()),
            declaration.name()
        ));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_public_header_can_be_included_alone() {
    for name in all_headers()
        .map(header_name)
        .filter(|name| !name.starts_with("__wl/"))
    {
        let class = cuda(&format!("#include <{name}>"));
        assert!(
            class
                .errors
                .iter()
                .all(|error| error.kind == ErrorKind::ErrorDirective),
            "{name}: {:?}",
            class.errors
        );
        assert_eq!(class.missing_includes, [], "{name}");
        let unreadable = dump(class.tokens(), Language::Cuda, &mut NoNames).unreadable;
        assert!(unreadable.is_empty(), "{name}: {}", unreadable[0].message);
    }
}

#[test]
fn including_a_header_makes_its_names_visible() {
    let count = |text, namespace, name| {
        Visible::new(&cuda(text).headers)
            .declarations(namespace, Symbol::new(name))
            .count()
    };
    assert_eq!(count("", "", "float4"), 1);
    assert_eq!(count("", "std", "float4"), 0);
    assert_eq!(count("", "", "__half2float"), 0);
    assert_eq!(count("#include \"cuda_fp16.h\"", "", "__half2float"), 1);
    let visible = Visible::new(&cuda("#include <cuda/std/limits>").headers);
    assert_eq!(
        visible
            .child_namespace("cuda", Symbol::new("std"))
            .unwrap()
            .path(),
        "cuda::std"
    );
}

#[test]
fn a_headers_macros_take_effect_at_its_include() {
    let c = Options {
        language: Language::C,
        ..Options::default()
    };
    let text = "INT8_MAX\n#include <stdint.h>\nINT8_MAX WL_DEVICE\n#undef \
            INT8_MAX\n#include <stdint.h>\nINT8_MAX __clang__";
    assert_eq!(
        spell(run(text, &c, "sm_80").tokens()),
        "INT8_MAX 127 WL_DEVICE INT8_MAX 1"
    );
    assert_eq!(
        spell(cuda("__clang__ __GNUC__ not").tokens())
            .rsplit_once("__clang__")
            .unwrap()
            .1,
        " 12 !"
    );
}

#[test]
fn a_macro_exists_only_with_the_toolkits_that_have_it() {
    let text = "#include <cuda.h>\nstart cuCtxCreate cudaGetDeviceProperties";
    let on = |target| spell(run(text, &Options::default(), target).tokens());
    assert!(on("sm_80").ends_with("start cuCtxCreate_v4 cudaGetDeviceProperties"));
    assert!(on("sm_70").ends_with("start cuCtxCreate_v2 cudaGetDeviceProperties_v2"));
}

#[test]
fn a_built_in_header_wins_over_a_toolkit_but_not_over_the_user() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options {
        include_dirs: vec![folder.path().into()],
        ..Options::default()
    };
    let finds_file =
        || spell(run("#include <mma.h>", &options, "sm_80").tokens()).ends_with("on_disk");
    std::fs::write(folder.path().join("mma.h"), " on_disk").unwrap();
    assert!(finds_file());
    std::fs::write(folder.path().join("cuda_runtime.h"), "").unwrap();
    assert!(!finds_file());
}

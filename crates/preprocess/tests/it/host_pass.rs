//! The pass for the host.

use warplens_preprocess::{Options, Symbol};

use crate::{run, selection, words};

const WITH_HOST: fn() -> Options = || Options {
    host_pass: true,
    ..Options::default()
};

#[test]
fn the_host_pass_has_the_toolkits_macros_and_none_of_the_device() {
    let text = "#ifndef __CUDA_ARCH__\n#define HOST\n#endif
        __CUDA_ARCH__ __CUDA_ARCH_FEAT_SM90_ALL __CUDACC_VER_MAJOR__ __LINE__";
    let (_, unit) = run(text, &WITH_HOST(), "sm_60 sm_80 sm_90a");
    let hosts: Vec<_> = unit.host_classes().collect();
    let seen = Vec::from_iter(hosts.iter().map(|it| (it.targets, words(it))));
    let expected = [("sm_80 sm_90a", 13), ("sm_60", 12)].map(|(targets, major)| {
        let words = format!("__CUDA_ARCH__ __CUDA_ARCH_FEAT_SM90_ALL {major} 4");
        (selection(targets).targets(), words)
    });
    assert_eq!(seen, expected);
    let is_host = |it: &warplens_preprocess::Preprocessed| {
        (it.is_host_pass, it.is_macro_defined(Symbol::new("HOST")))
    };
    assert!(hosts.iter().all(|it| is_host(it) == (true, true)));
    assert!(unit.classes().all(|it| is_host(&it) == (false, false)));
    assert_eq!(unit.classes().len(), 3);
}

#[test]
fn it_runs_only_on_request_and_is_known_to_equal_a_class() {
    assert_eq!(
        run("int a;", &Options::default(), "sm_80")
            .1
            .host_classes()
            .len(),
        0
    );
    let (_, unit) = run(
        "#if __CUDA_ARCH__ >= 900\nint a;\n#endif",
        &WITH_HOST(),
        "sm_80 sm_90",
    );
    let alike = |targets| unit.host_passes_like(selection(targets).targets()).len();
    assert_eq!((alike("sm_80"), alike("sm_90")), (2, 0));
}

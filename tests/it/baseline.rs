//! `--write-baseline` and `--baseline`.

use serde_json::json;

use crate::harness::{DOT, Folder, OPAQUE, assert_has, list};

const CHECK: &str = "check . --arch sm_60,sm_61 --baseline known.json";

fn with_baseline(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    let run = folder.run("check . --arch sm_60,sm_61 --write-baseline known.json");
    assert_eq!(run.status, 0, "{run:?}");
    folder
}

#[test]
fn known_findings_pass_and_the_verdicts_stay_true() {
    let folder = with_baseline(&[("a.cu", DOT), ("b.cu", OPAQUE)]);
    let run = folder.run(CHECK);
    assert_eq!(run.status, 0, "{run:?}");
    assert_has(&run.stdout, "No new findings in 2 units: fails on sm_60");
    let report = folder.json(CHECK);
    assert_eq!(report["units"][0]["verdicts"]["sm_60"], "fails");
    assert_eq!(report["diagnostics"], json!([]));
}

#[test]
fn moved_lines_change_neither_the_result_nor_the_file() {
    let folder = with_baseline(&[("src/a.cu", DOT)]);
    let written = folder.read("known.json");
    let laid_out = DOT
        .replace("(a, b, ", "(a,b,\n      ")
        .replace('\n', "\r\n");
    folder.write("src/a.cu", format!("// new\n\n{laid_out}"));
    assert_eq!(folder.run(CHECK).status, 0);
    folder.run("check src --arch sm_60,sm_61 --write-baseline known.json");
    assert_eq!(folder.read("known.json"), written);
    std::fs::rename(folder.path("src"), folder.path("kernels")).unwrap();
    assert_eq!(folder.run(CHECK).status, 0);
}

#[test]
fn one_more_use_of_the_same_text_is_new() {
    let folder = with_baseline(&[("a.cu", DOT)]);
    folder.write("a.cu", DOT.replace("dot", "other") + DOT);
    let report = folder.json(CHECK);
    let [new] = list(&report["diagnostics"]) else {
        panic!("{report}")
    };
    assert_eq!((&new["line"], &report["baselined"]), (&json!(2), &json!(1)));
    assert_eq!(folder.run(CHECK).status, 1);
    folder.write("a.cu", DOT);
    folder.write("copy/a.cu", DOT);
    assert_eq!(folder.run(CHECK).status, 1);
}

#[test]
fn a_finding_that_spreads_is_new_on_its_new_target() {
    let folder = with_baseline(&[("a.cu", DOT)]);
    let report = folder.json(&format!("{CHECK} --arch sm_52"));
    assert_eq!(report["diagnostics"][0]["targets"], json!(["sm_52"]));
}

#[test]
fn the_settings_can_name_it() {
    let folder = with_baseline(&[("src/a.cu", DOT)]);
    folder.write(
        "warplens.toml",
        "targets = [60, 61]\nbaseline = 'known.json'",
    );
    let inside = crate::harness::run_in(&folder.path("src"), "", "check a.cu");
    assert_eq!(inside.status, 0, "{inside:?}");
    assert_eq!(folder.run("check . --no-baseline").status, 1);
    folder.write("src/a.cu", "");
    assert_has(&folder.run("check .").stdout, "drops 1 mended finding");
}

#[test]
fn fixes_leave_known_findings_alone() {
    let folder = with_baseline(&[("a.cu", DOT)]);
    folder.write("b.cu", DOT);
    let run = folder.run(&format!("{CHECK} --fix --unsafe-fixes"));
    assert_eq!((run.status, folder.read("a.cu")), (0, DOT.to_owned()));
    assert_has(&folder.read("b.cu"), "#if");
}

#[test]
fn what_is_no_baseline_is_refused_and_kept() {
    for (text, problem) in [
        (r#"{"version": 2, "entries": {}}"#, "format version 2"),
        (r#"{"version": 1, "findings": [{}]}"#, "missing field"),
        ("<<<<<<< HEAD", "this is no baseline"),
    ] {
        let folder = Folder::with(&[("a.cu", DOT), ("known.json", text)]);
        for arguments in [CHECK, "check . --write-baseline known.json"] {
            let run = folder.run(arguments);
            assert_eq!(
                (run.status, folder.read("known.json")),
                (2, text.to_owned())
            );
            assert_has(&run.stderr, problem);
        }
    }
    assert_eq!(Folder::with(&[("a.cu", DOT)]).run(CHECK).status, 2);
}

use warplens_ptx::{Certainty, judge, lowest_version, read, requirement};
use warplens_target::{Config, Target, Versions};

fn config(target: &str) -> Config {
    Config::newest(Target::from_name(target).unwrap())
}

#[track_caller]
fn assert_targets(text: &str, builds: &[&str], fails: &[&str]) {
    assert_eq!(flaw(text), None);
    let holds = |target: &&str| requirement(text).holds(&config(target));
    assert!(builds.iter().all(holds), "{}", requirement(text));
    assert!(!fails.iter().any(holds), "{}", requirement(text));
}

/// The certainty, the text at fault and the correction.
fn flaw(text: &str) -> Option<(Certainty, &str, Option<&'static str>)> {
    let flaw = read(text).find_map(|instruction| judge(&instruction).flaw)?;
    Some((flaw.certainty, &text[flaw.range], flaw.correction))
}

fn fault<'a>(text: &'a str, target: &str) -> &'a str {
    let instruction = read(text).next().unwrap();
    let fault = judge(&instruction).fault(&config(target)).unwrap();
    &text[fault.range]
}

#[test]
fn suffixes_and_families_count() {
    assert_targets(
        "wgmma.fence.sync.aligned;",
        &["sm_90a"],
        &["sm_90", "sm_100a"],
    );
    assert_targets(
        "tcgen05.wait::ld.sync.aligned;",
        &["sm_100a", "sm_100f"],
        &["sm_100", "sm_120a"],
    );
    assert_targets(
        "tcgen05.shift.cta_group::1.down [%0];",
        &["sm_100a"],
        &["sm_100f"],
    );
}

#[test]
fn operands_decide() {
    assert_targets("max.f32 %0, %1, %2;", &["sm_50"], &[]);
    assert_targets("max.f32 %0, %1, %2, %3;", &["sm_100"], &["sm_90"]);
    assert_targets(
        "mbarrier.arrive.shared.b64 %0, [%1];",
        &["sm_80"],
        &["sm_75"],
    );
    assert_targets(
        "mbarrier.arrive.shared.b64 %0, [%1], 2;",
        &["sm_90"],
        &["sm_89"],
    );
    assert_targets("mov.u32 %0, %%cluster_ctaid.x;", &["sm_90"], &["sm_89"]);
}

#[test]
fn instructions_can_be_removed() {
    assert_targets("shfl.up.b32 %0|p, %1, 1, 0;", &["sm_62"], &["sm_70"]);
}

#[test]
fn the_toolkit_decides() {
    let needs = requirement("cvt.ftz.f32.bf16 %0, %1;");
    let versions = Versions {
        cuda: "12.9".parse().ok(),
        ..Versions::default()
    };
    assert!(needs.holds(&Config::new(config("sm_80").target, versions).unwrap()));
    assert!(!needs.holds(&config("sm_80")));
}

#[test]
fn only_types_layouts_and_spaces_keep_their_order() {
    assert_targets(
        "ld.f32.L2::256B.nc.global %0, [%1];",
        &["sm_80"],
        &["sm_75"],
    );
    assert_targets("cvt.rn.f16.f32 %0, %1;", &["sm_50"], &[]);
    assert_eq!(
        flaw("cvt.rn.f32.f16 %0, %1;").unwrap().0,
        Certainty::Unjudged
    );
}

#[test]
fn the_fault_is_the_smallest_part() {
    assert_eq!(fault("cp.async.wait_all;", "sm_75"), "cp.async.wait_all");
    assert_eq!(
        fault("ld.global.L2::256B.f32 %0, [%1];", "sm_75"),
        ".L2::256B"
    );
    assert_eq!(fault("add.rn.bf16 %0, %1, %2;", "sm_80"), ".bf16");
    assert_eq!(
        fault("mov.u32 %0, %%cluster_ctarank;", "sm_80"),
        "%cluster_ctarank"
    );
    assert_eq!(fault("max.f32 a, b, c, d;", "sm_90"), "max.f32 a, b, c, d");
}

#[test]
fn misspellings_are_errors_with_a_correction() {
    let invalid = |at, meant| Some((Certainty::Invalid, at, meant));
    assert_eq!(
        flaw("nanoslep.u32 1;"),
        invalid("nanoslep", Some("nanosleep"))
    );
    assert_eq!(
        flaw("cp.asnyc.wait_all;"),
        invalid("cp.asnyc.wait_all", Some("cp.async.wait_all"))
    );
    assert_eq!(
        flaw("ld.gloabl.f32 %0, [%1];"),
        invalid("gloabl", Some("global"))
    );
    assert_eq!(flaw("mfence;"), invalid("mfence", Some("fence")));
    assert_eq!(flaw("pause;"), invalid("pause", None));
}

#[test]
fn constants_are_held_to_their_values() {
    assert_eq!(flaw("cp.async.ca.shared.global [%0], [%1], 0x10;"), None);
    for wrong in ["12", "%2"] {
        let text = format!("cp.async.ca.shared.global [%0], [%1], {wrong};");
        assert_eq!(flaw(&text), Some((Certainty::Invalid, wrong, None)));
    }
}

#[test]
fn what_the_tables_lack_is_unjudged_but_keeps_its_lower_bound() {
    for text in [
        "redux.sync.add.f64 %0, %1, %2;",
        "redux.sync.add.s32 %0;",
        "redux.sync.add.s32 %0, %1, %2",
    ] {
        assert_eq!(flaw(text).unwrap().0, Certainty::Unjudged, "{text}");
        assert!(!requirement(text).holds(&config("sm_75")));
    }
    assert_eq!(
        flaw("mbarrier.frobnicate [%0];").unwrap().0,
        Certainty::Unjudged
    );
}

#[test]
fn the_lowest_version_covers_target_and_code() {
    let lowest = |text, target| lowest_version(text, &config(target)).map(|v| v.to_string());
    assert_eq!(lowest("ret;", "sm_80").unwrap(), "7.0");
    assert_eq!(
        lowest("ret; ld.global.L2::128B.f32 a, [b];", "sm_80").unwrap(),
        "7.4"
    );
    assert_eq!(lowest("elect.sync a|p, b;", "sm_80"), None);
    assert_eq!(
        lowest("add.s32 a;", "sm_80").unwrap(),
        config("sm_80").ptx.to_string()
    );
}

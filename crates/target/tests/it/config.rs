use warplens_target::{Config, Feature, PtxVersion, Target, Toolkit, Versions};

use crate::{config, set, target, versions};

#[test]
fn each_target_gets_the_newest_toolkit_that_has_it() {
    for (name, oldest, newest) in [
        ("sm_35", "11.0", "11.8"),
        ("sm_60", "11.0", "12.9"),
        ("sm_86", "11.1", "13.5"),
        ("sm_90a", "12.0", "13.5"),
        ("sm_101", "12.8", "12.9"),
        ("sm_100f", "12.9", "13.5"),
    ] {
        assert_eq!(target(name).oldest_toolkit().to_string(), oldest);
        assert_eq!(Config::newest(target(name)).toolkit.to_string(), newest);
    }
}

#[test]
fn impossible_combinations_say_what_would_work() {
    let error = |name, versions| Config::new(target(name), versions).unwrap_err().to_string();
    assert!(error("sm_60", versions("13.0", "")).ends_with("needs CUDA 12.9 or earlier"));
    assert!(error("sm_90", versions("11.7", "")).ends_with("needs CUDA 11.8 or later"));
    assert!(error("sm_90", versions("", "7.0")).contains("needs PTX 7.8 or later"));
    assert!(error("sm_60", versions("", "9.0")).contains("PTX up to 8.8"));
    let narrow = Versions {
        wave_size: Some(32),
        ..Versions::default()
    };
    assert_eq!(error("gfx942", narrow), "gfx942 has no waves of 32 lanes");
}

#[test]
fn the_default_targets_follow_the_versions() {
    assert_eq!(
        versions("", "7.1").default_targets(),
        set("sm_75 sm_80 sm_86")
    );
    assert_eq!(versions("", "4.0").default_targets(), set("sm_35 sm_50"));
    assert_eq!(
        versions("11.1", "").default_targets().last(),
        Some(target("sm_86"))
    );
}

#[test]
fn versions_must_exist() {
    assert_eq!("12.8.1".parse::<Toolkit>().ok(), Toolkit::new(12, 8));
    assert!("12.7".parse::<Toolkit>().is_err());
    assert!("6.9".parse::<PtxVersion>().is_err());
    assert_eq!(PtxVersion::all().last(), Some(PtxVersion::NEWEST));
}

#[test]
fn suffix_macros_depend_on_the_toolkit() {
    let value = |config: Config, name: &str| {
        config
            .cuda_macros()
            .into_iter()
            .find(|(own, _)| own == name)
            .map(|(_, value)| value.to_string())
    };
    let family = "__CUDA_ARCH_FAMILY_SPECIFIC__";
    assert_eq!(
        value(config("sm_100a", "12.9", ""), family).as_deref(),
        Some("1000")
    );
    assert_eq!(value(config("sm_100a", "12.8", ""), family), None);
    assert_eq!(
        value(config("sm_100f", "", ""), "__CUDA_ARCH_SPECIFIC__"),
        None
    );
    assert_eq!(
        value(config("sm_60", "", ""), "CUDART_VERSION").as_deref(),
        Some("12090")
    );
    assert_eq!(
        value(config("gfx90a", "", ""), "__GFX9__").as_deref(),
        Some("1")
    );
    assert_eq!(value(config("gfx90a", "", ""), "__CUDA_ARCH__"), None);
}

#[test]
fn features_belong_to_amd_targets() {
    for feature in Feature::all() {
        let targets = feature.targets();
        assert!(
            targets.iter().all(Target::is_amd)
                && targets.is_empty() == (feature.name() == "extended-image-insts"),
            "{}",
            feature.name()
        );
    }
}

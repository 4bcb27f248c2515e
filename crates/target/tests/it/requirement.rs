use warplens_target::{Config, Failure, PtxVersion, Requirement, Target, Toolkit, Vendor};

use crate::{config, set, target};

fn parse(text: &str) -> Requirement {
    Requirement::parse(text).unwrap()
}

#[test]
fn terms_select_targets() {
    for (text, expected) in [
        ("sm_120+", "sm_120 sm_120a sm_120f sm_121 sm_121a sm_121f"),
        ("sm_90a", "sm_90a"),
        ("sm_90", "sm_90 sm_90a"),
        ("sm_103f", "sm_103a sm_103f sm_107a sm_107f"),
        ("sm_89..sm_90", "sm_89 sm_90 sm_90a"),
        ("nvidia & !sm_50+", "sm_35 sm_37"),
        ("sm_35 | sm_37 & never", "sm_35"),
        ("mai-insts & !gfx940-insts", "gfx908 gfx90a"),
        ("gfx1250+ & wave32", "gfx1250 gfx1251"),
        ("!cuda12.0+ & !amd", "sm_35 sm_37"),
    ] {
        assert_eq!(parse(text).targets(), set(expected), "{text}");
    }
}

#[test]
fn mistakes_are_errors() {
    let deep = "(".repeat(10_000);
    for text in [
        "",
        "sm_91+",
        "sm_90a+",
        "ptx7.8",
        "sm_80 &",
        "(any",
        "any any",
        "sm_80..sm_70",
        &deep,
    ] {
        assert!(Requirement::parse(text).is_err(), "{text}");
    }
}

#[test]
fn combining_and_printing_keep_the_meaning() {
    let samples = [
        "any",
        "never",
        "nvidia",
        "sm_70+",
        "sm_80+ & ptx7.0+",
        "ptx8.1+",
        "!(sm_70+ & ptx6.4+)",
        "sm_90+ | (sm_89+ & ptx8.1+)",
        "(sm_100f | sm_120f) & ptx8.7+",
        "cuda12.8+ | amd",
        "dpp & wave64",
    ];
    let configs: Vec<_> = Target::all()
        .map(Config::newest)
        .flat_map(|c| c.at_each_ptx().step_by(3))
        .collect();
    for (a, b) in samples
        .iter()
        .flat_map(|a| samples.map(|b| (parse(a), parse(b))))
    {
        let both = parse(&a.clone().and(b.clone()).simplified().to_string());
        let either = parse(&a.clone().or(b.clone()).simplified().to_string());
        let neither = !either.clone();
        for config in &configs {
            assert_eq!(
                both.holds(config),
                a.holds(config) && b.holds(config),
                "{a} and {b}"
            );
            assert_eq!(
                either.holds(config),
                a.holds(config) || b.holds(config),
                "{a} or {b}"
            );
            assert_ne!(neither.holds(config), either.holds(config));
        }
    }
}

#[test]
fn implied_terms_are_dropped() {
    let combined = parse("nvidia & ptx6.0+")
        .and(parse("sm_70+"))
        .and(parse("sm_80+ & ptx7.0+"));
    assert_eq!(combined.to_string(), "sm_80+ & ptx7.0+");
    assert_eq!(combined.describe(), "sm_80 or later and PTX 7.0 or later");
    assert_eq!(combined.simplified().to_string(), "sm_80+");
    let lockstep = parse("!(sm_70+ & ptx6.4+)").describe();
    assert_eq!(lockstep, "a GPU before sm_70 or PTX before 6.4");
    let for_nvidia = |text| parse(text).simplified_for(Vendor::Nvidia).to_string();
    assert_eq!(for_nvidia("(sm_80+ & ptx7.0+) | amd"), "sm_80+");
    assert_eq!(for_nvidia("gfx942 | gfx950"), "gfx942 | gfx950");
}

#[test]
fn the_lowest_versions_depend_on_the_target() {
    let fp8 = parse("sm_90+ | (sm_89+ & ptx8.1+)");
    assert_eq!(
        fp8.lowest_ptx(&config("sm_89", "", "")),
        Some(PtxVersion::new(8, 1))
    );
    assert_eq!(
        fp8.lowest_ptx(&config("sm_90", "", "")),
        Some(PtxVersion::new(7, 8))
    );
    assert_eq!(fp8.lowest_ptx(&config("sm_89", "11.8", "")), None);
    assert_eq!(fp8.oldest_toolkit(target("sm_89")), Toolkit::new(12, 1));
}

#[test]
fn a_failure_names_the_nearest_remedy() {
    use Failure::*;
    let toolkit = |text: &str| text.parse::<Toolkit>().unwrap();
    for (text, config, expected) in [
        (
            "ptx8.1+",
            config("sm_80", "", "7.0"),
            NeedsPtx(PtxVersion::new(8, 1)),
        ),
        (
            "ptx8.1+",
            config("sm_80", "11.8", ""),
            NeedsToolkit(toolkit("12.1")),
        ),
        (
            "sm_90a",
            config("sm_90", "", ""),
            NeedsSuffix(target("sm_90a")),
        ),
        (
            "sm_100f",
            config("sm_103", "", ""),
            NeedsSuffix(target("sm_103f")),
        ),
        ("amd & wave64", config("gfx1100", "", ""), NeedsWaveSize(64)),
        (
            "!(sm_70+ & ptx6.4+)",
            config("sm_75", "", ""),
            RemovedAfterPtx(PtxVersion::new(6, 3)),
        ),
        (
            "!cuda13.0+",
            config("sm_80", "", ""),
            RemovedAfterToolkit(toolkit("12.9")),
        ),
        (
            "sm_80+",
            config("sm_61", "", ""),
            NeedsNewerGpu(target("sm_80")),
        ),
        (
            "sm_90a",
            config("sm_100a", "", ""),
            RemovedAfterGpu(target("sm_90a")),
        ),
        ("sm_80+", config("gfx942", "", ""), OtherVendor),
        ("never", config("sm_80", "", ""), Nowhere),
    ] {
        assert_eq!(parse(text).failure(&config), Some(expected), "{text}");
    }
    assert_eq!(parse("sm_80+").failure(&config("sm_80", "", "")), None);
}

use warplens_target::{ArchError, Versions, parse_arch_list};

use crate::{set, versions};

#[test]
fn build_systems_spell_targets_in_many_ways() {
    for (list, expected) in [
        ("sm_90a", "sm_90a"),
        ("SM_86;compute_80, 75", "sm_75 sm_80 sm_86"),
        ("75-real;90a-virtual", "sm_75 sm_90a"),
        ("8.6 9.0a+PTX 10.0f 12.0", "sm_86 sm_90a sm_100f sm_120"),
        ("sm_75..sm_87", "sm_75 sm_80 sm_86 sm_87"),
        ("89..9.0a", "sm_89 sm_90 sm_90a"),
        ("gfx90a:xnack+,GFX942", "gfx90a gfx942"),
        ("gfx1200..gfx1250", "gfx1200 gfx1201 gfx1250"),
    ] {
        assert_eq!(
            parse_arch_list(list, Versions::default()),
            Ok(set(expected)),
            "{list}"
        );
    }
}

#[test]
fn groups_keep_to_the_toolkit_but_named_targets_stay() {
    let old = versions("11.0", "");
    assert_eq!(parse_arch_list("72..90", old), Ok(set("sm_72 sm_75 sm_80")));
    assert_eq!(
        parse_arch_list("all-major", old),
        Ok(set("sm_50 sm_60 sm_70 sm_80"))
    );
    assert_eq!(parse_arch_list("sm_90", old), Ok(set("sm_90")));
    assert_eq!(
        parse_arch_list("all", Versions::default()).unwrap().len(),
        39
    );
}

#[test]
fn mistakes_are_errors() {
    let parse = |list| parse_arch_list(list, Versions::default());
    for item in [
        "sm_91",
        "sm_80a",
        "1.20",
        "sm_70..gfx942",
        "gfx",
        "é",
        "..",
        "sm_",
    ] {
        assert_eq!(parse(item), Err(ArchError::Unknown(item.into())));
    }
    assert_eq!(parse("90..70"), Err(ArchError::Empty("90..70".into())));
    assert_eq!(parse(" ,"), Err(ArchError::Empty(" ,".into())));
    assert_eq!(parse("native"), Err(ArchError::Native));
}

use warplens_ptx::{Certainty, Opcode, judge, read};

/// This also parses every requirement, which the library does only on demand.
#[test]
fn every_form_takes_its_own_instances() {
    for opcode in Opcode::all() {
        assert!(
            opcode.about.ends_with('.'),
            "{} needs an `about` line",
            opcode.name
        );
        assert!(!opcode.entries().is_empty(), "{} has no form", opcode.name);
        for form in &opcode.forms {
            for choice in 0..4 {
                let text = opcode.example(form, &mut |count| choice % count).text();
                let instruction = read(&text).next().unwrap();
                let flaw = judge(&instruction).flaw;
                assert!(
                    flaw.as_ref()
                        .is_none_or(|f| f.certainty == Certainty::Invalid),
                    "{text} {flaw:?}"
                );
            }
        }
    }
}

#[test]
fn every_opcode_works_somewhere() {
    for opcode in Opcode::all() {
        assert!(
            !opcode.requirement().targets().is_empty(),
            "{}",
            opcode.name
        );
    }
}

#[test]
fn entries_list_forms_and_modifiers() {
    let entries = Opcode::find("max").unwrap().entries();
    let needs = |syntax: &str| {
        let entry = entries.iter().find(|entry| entry.syntax == syntax).unwrap();
        entry.requirement.targets().first().unwrap().name()
    };
    assert_eq!(needs("max{.ftz}{.NaN}{.abs}.f32 r, r, r, r"), "sm_100");
    assert_eq!(needs("max with .xorsign"), "sm_86");
}

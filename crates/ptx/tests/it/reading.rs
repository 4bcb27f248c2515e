use warplens_ptx::read;

/// Each instruction as its mnemonic and operands, with `|` between them.
fn instructions(text: &str) -> Vec<String> {
    let show = |instruction: warplens_ptx::Instruction| {
        let operands = instruction
            .operands
            .iter()
            .map(|operand| format!(" | {}", operand.text));
        instruction.mnemonic() + &operands.collect::<String>()
    };
    read(text).map(show).collect()
}

#[test]
fn scopes_labels_predicates_and_comments_are_passed_over() {
    let text = "{ // elect.sync _|p, -1;\n again%=: @!p bra again%=; /* exit; */ L1 : @ p trap; }";
    assert_eq!(instructions(text), ["bra | again%=", "trap"]);
}

#[test]
fn operands_keep_their_brackets() {
    assert_eq!(
        instructions("tex.2d.v4.f32.f32 {%0, %1, %2, %3}|p, [%4, {%5, %6}];"),
        ["tex.2d.v4.f32.f32 | {%0, %1, %2, %3}|p | [%4, {%5, %6}]"]
    );
}

#[test]
fn modifiers_may_hold_colons_and_stand_apart() {
    assert_eq!(
        instructions("ld.global\n\t.L2::128B .f32 %0, [%1]; x.sp::2:4.b8;"),
        ["ld.global.L2::128B.f32 | %0 | [%1]", "x.sp::2:4.b8"]
    );
}

#[test]
fn a_module_gives_the_instructions_of_its_functions() {
    let module = ".version 7.0\n.target sm_80\n.global .b8 s[2] = {1, 2};\n.file 1 \"a;b\"\n\
                  .entry k(.param .u64 a)\n.maxntid 32, 1, 1\n{\n.reg .b32 %r<2>;\n\
                  .pragma \"a;b\";\n.loc 1 2 3\nret;\n}";
    assert_eq!(instructions(module), [".reg.b32 | %r<2>", "ret"]);
}

#[test]
fn ranges_point_into_the_text() {
    let text = "  @p add.s32 %0, %1, 4 ; // é";
    let instruction = read(text).next().unwrap();
    assert_eq!(&text[instruction.range.clone()], "add.s32 %0, %1, 4");
    assert_eq!(&text[instruction.mnemonic_range()], "add.s32");
    assert_eq!(&text[instruction.operands[2].range()], "4");
}

#[test]
fn every_prefix_of_awkward_text_is_read_and_judged() {
    let text = "é{@!é .x\"é; ld.é.%0 {%é,[é]], ,; a::b: /* é */ .reg .b32 é; mov.u32 %0, %%é; /*";
    for (end, _) in text.char_indices() {
        for instruction in read(&text[..end]) {
            let flaw = warplens_ptx::judge(&instruction).flaw;
            assert!(text.get(instruction.range.clone()).is_some());
            assert!(flaw.is_none_or(|flaw| text.get(flaw.range).is_some()));
        }
    }
}

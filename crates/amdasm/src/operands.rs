//! Finds the operands that some targets take and others may not.

use warplens_target::Requirement;

use crate::{Filled, Finding, Word, modifier_key, requirement_of};

/// Before this, a vector instruction reads one scalar at most, and only short ones hold a literal.
const WIDE_ENCODINGS: &str = "gfx1010+";
const INLINE_FLOATS: [f64; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];

/// Modifiers that mean the same wherever their instruction exists, up to a value that all can hold.
const PORTABLE: [(&str, i64); 19] = [
    ("off", 0),
    ("offen", 0),
    ("idxen", 0),
    ("offset", 2047),
    ("offset0", 255),
    ("offset1", 255),
    ("vmcnt", 63),
    ("lgkmcnt", 15),
    ("expcnt", 7),
    ("row_mask", 15),
    ("bank_mask", 15),
    ("bound_ctrl", 1),
    ("op_sel", 0),
    ("op_sel_hi", 0),
    ("neg_lo", 0),
    ("neg_hi", 0),
    ("cbsz", 4),
    ("abid", 15),
    ("m0", 0),
];

enum Operand {
    Vector,
    Accumulator,
    Scalar,
    /// `vcc` or `exec`, whose width is the wave's, and the size that the spelling is for.
    LaneMask(&'static str),
    InlineConstant,
    Literal,
    Modifier,
}

pub(crate) fn judge<'t>(
    mnemonic: &str,
    words: &[Word<'t>],
    filled: &dyn Fn(&str) -> Filled,
    findings: &mut Vec<Finding<'t>>,
) {
    let parse = |text| Requirement::parse(text).expect("a valid requirement");
    let is_vector = mnemonic.starts_with("v_");
    let is_branch = mnemonic.contains("branch");
    let mut first_scalar = None;
    for (index, word) in words.iter().enumerate().filter(|_| !is_branch) {
        let doubt = |certain_for| Finding::CertainOnlyFor(word.clone(), parse(certain_for));
        let mut is_second_scalar = || *first_scalar.get_or_insert(word.text) != word.text;
        let finding = match classify(word.text, filled) {
            Operand::Accumulator => Some(Finding::Needs(word.clone(), parse("mai-insts"))),
            Operand::LaneMask(wave) if is_vector => Some(doubt(wave)),
            Operand::Scalar if is_vector && index > 0 && !mnemonic.contains("lane") => {
                is_second_scalar().then(|| doubt(WIDE_ENCODINGS))
            }
            Operand::Literal if is_vector => {
                let short = format!("{}_e32", mnemonic.trim_end_matches("_e32"));
                let is_short = index == 1 && requirement_of(&short).is_some();
                (is_second_scalar() || !is_short).then(|| doubt(WIDE_ENCODINGS))
            }
            Operand::Literal if !mnemonic.starts_with("s_") || mnemonic.contains("load") => {
                Some(doubt("never"))
            }
            Operand::Modifier => match requirement_of(&modifier_key(mnemonic, word.text)) {
                Some(requirement) => {
                    findings.push(Finding::Needs(word.clone(), requirement));
                    is_vector.then(|| {
                        Finding::CertainOnlyFor(word.clone(), encoding_for(mnemonic, word.text))
                    })
                }
                None => (!is_portable(mnemonic, word.text)).then(|| doubt("never")),
            },
            _ => None,
        };
        findings.extend(finding);
    }
}

/// Where a vector instruction has the encoding that one of its modifiers calls for.
fn encoding_for(mnemonic: &str, modifier: &str) -> Requirement {
    let is_sdwa = modifier.starts_with("dst_") || modifier.starts_with("src");
    let ending = if is_sdwa { "_sdwa" } else { "_dpp" };
    requirement_of(&format!("{}{ending}", mnemonic.trim_end_matches(ending)))
        .unwrap_or(Requirement::NEVER)
}

fn classify(word: &str, filled: &dyn Fn(&str) -> Filled) -> Operand {
    let inner = word
        .strip_prefix("sext(")
        .and_then(|it| it.strip_suffix(')'));
    let word = inner.unwrap_or(word);
    let inline_integers = if word.starts_with('-') { 16 } else { 64 };
    let word = word.trim_start_matches(['-', '|']).trim_end_matches('|');
    let is_register = |letter| {
        let rest = word.strip_prefix(letter).unwrap_or_default();
        !rest.is_empty() && rest.bytes().all(|it| b"0123456789[]:".contains(&it))
    };
    match word {
        "vcc" | "exec" => Operand::LaneMask("wave64"),
        "vcc_lo" | "exec_lo" => Operand::LaneMask("wave32"),
        _ if word.starts_with('%') => match filled(word) {
            Filled::Vector => Operand::Vector,
            Filled::Scalar => Operand::Scalar,
            Filled::Accumulator => Operand::Accumulator,
            Filled::Unknown => Operand::Literal,
        },
        _ if is_register('v') => Operand::Vector,
        _ if is_register('s') => Operand::Scalar,
        _ if is_register('a') => Operand::Accumulator,
        _ if !word.starts_with(|c: char| c.is_ascii_digit()) => Operand::Modifier,
        _ if integer(word).is_some_and(|it| it <= inline_integers) => Operand::InlineConstant,
        _ if word.contains('.') && word.parse().is_ok_and(|it| INLINE_FLOATS.contains(&it)) => {
            Operand::InlineConstant
        }
        _ => Operand::Literal,
    }
}

fn is_portable(mnemonic: &str, modifier: &str) -> bool {
    let (name, value) = modifier.split_once([':', '(']).unwrap_or((modifier, ""));
    let Some(&(_, most)) = PORTABLE.iter().find(|row| row.0 == name) else {
        return false;
    };
    let value = integer(value.trim_end_matches(')').trim());
    match name {
        "offset" if mnemonic.starts_with("ds_") => true,
        // Only packed instructions have it in every generation.
        "op_sel" => mnemonic.starts_with("v_pk_") || mnemonic.contains("_mix"),
        _ => most == 0 || value.is_some_and(|it| (0..=most).contains(&it)),
    }
}

fn integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

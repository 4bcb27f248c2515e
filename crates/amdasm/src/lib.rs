//! Reads the assembly of AMD GPUs, and says which of them take an instruction.
//!
//! `rows.txt` holds every mnemonic of LLVM's assembler and the modifiers that differ between
//! generations, with their targets. `cargo xtask amd-assembly` measures it.
//!
//! Invariants:
//! - This crate never knows C++. Operands that the compiler fills in arrive as [`Filled`].
//! - An instruction is judged by its mnemonic. An operand adds a doubt only on the targets where it
//!   could make a difference.

mod operands;
mod rows;

use std::ops::Range;

use warplens_target::Requirement;

pub use rows::{mnemonics, modifier_key, nearest, requirement_of};

/// A word of the text, and where it stands.
#[derive(Clone, PartialEq, Debug)]
pub struct Word<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
}

/// One line that is no label or comment.
#[derive(Debug)]
pub struct Instruction<'t> {
    pub mnemonic: Word<'t>,
    /// Operands and modifiers.
    pub operands: Vec<Word<'t>>,
}

/// What the compiler puts in the place of `%0` and the like.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Filled {
    Vector,
    Scalar,
    Accumulator,
    Unknown,
}

#[derive(PartialEq, Debug)]
pub enum Finding<'t> {
    /// The word assembles only where this holds.
    Needs(Word<'t>, Requirement),
    /// Where this does not hold, only the assembler can tell whether the word does.
    CertainOnlyFor(Word<'t>, Requirement),
    /// No GPU has this mnemonic.
    Unknown(Word<'t>),
}

/// The instructions and directives of a text.
pub fn read(text: &str) -> Vec<Instruction<'_>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let comment = [";", "//", "#"].iter().filter_map(|it| line.find(it)).min();
        let mut words = words(text, start..start + comment.unwrap_or(line.len()));
        start += line.len();
        let labels = words.iter().take_while(|it| it.text.ends_with(':')).count();
        // `::` joins the two halves of a dual instruction.
        for half in words.split_off(labels).split(|word| word.text == "::") {
            all.extend(half.split_first().map(|(mnemonic, operands)| Instruction {
                mnemonic: mnemonic.clone(),
                operands: operands.to_vec(),
            }));
        }
    }
    all
}

/// Splits at spaces and commas outside brackets.
fn words(text: &str, range: Range<usize>) -> Vec<Word<'_>> {
    let (mut words, mut start, mut depth) = (Vec::new(), range.start, 0_u32);
    let bytes = text[range.clone()].bytes().chain([b' ']);
    for (at, byte) in (range.start..).zip(bytes) {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b',' | b'&' | b' ' | b'\t' | b'\r' | b'\n' if depth == 0 || at == range.end => {
                if start < at {
                    words.push(Word {
                        text: &text[start..at],
                        range: start..at,
                    });
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    words
}

/// Everything about the instructions of one text that is not the same on all targets.
pub fn judge<'t>(
    instructions: &[Instruction<'t>],
    filled: &dyn Fn(&str) -> Filled,
) -> Vec<Finding<'t>> {
    // A directive can define macros, or leave lines out.
    if let Some(directive) = instructions
        .iter()
        .find(|it| it.mnemonic.text.starts_with('.'))
    {
        return vec![Finding::CertainOnlyFor(
            directive.mnemonic.clone(),
            Requirement::NEVER,
        )];
    }
    let mut findings = Vec::new();
    for instruction in instructions {
        let word = instruction.mnemonic.clone();
        let name = word.text.to_ascii_lowercase();
        match requirement_of(&name) {
            Some(requirement) => {
                findings.push(Finding::Needs(word, requirement));
                operands::judge(&name, &instruction.operands, filled, &mut findings);
            }
            // Any other word may be a macro that another statement defines.
            None if rows::has_known_prefix(&name) => findings.push(Finding::Unknown(word)),
            None => findings.push(Finding::CertainOnlyFor(word, Requirement::NEVER)),
        }
    }
    findings
}

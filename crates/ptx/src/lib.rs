//! Reads PTX text and says what each instruction requires.
//!
//! [`read`] cuts text into instructions, and [`judge`] holds one against the tables in `forms/`.
//!
//! Invariants:
//! - This crate knows no C++. Operands of inline asm are the plain text `%0`, `%1` and so on, and
//!   the caller has already replaced those that are constants.
//! - What the tables do not cover is [`Certainty::Unjudged`], never accepted and never an error.
//! - Nothing is parsed at start-up; an opcode's forms are parsed when it is first met.

mod example;
mod form;
mod judge;
mod operand;
mod parameters;
mod purity;
mod reader;
mod table;
mod words;

use warplens_target::{Config, PtxVersion, Requirement};

pub use example::Example;
pub use form::Form;
pub use judge::{Certainty, Fault, Flaw, Judgement, judge};
pub use parameters::parameter_limit;
pub use purity::is_pure;
pub use reader::{Instruction, Piece, read};
pub use table::{Entry, Opcode};

/// What all instructions of `text` need together, as far as the tables can judge them.
pub fn requirement(text: &str) -> Requirement {
    survey(text).0
}

/// The lowest `.version` at which the config's target and toolkit take `text`, if any does.
///
/// An instruction that the tables cannot judge may need anything, so with one the answer is the
/// config's own version.
pub fn lowest_version(text: &str, config: &Config) -> Option<PtxVersion> {
    match survey(text) {
        (requirement, true) => requirement.lowest_ptx(config),
        (_, false) => Some(config.ptx),
    }
}

/// The requirement of `text`, and whether every instruction was free of flaws.
fn survey(text: &str) -> (Requirement, bool) {
    let mut distinct: Vec<&'static str> = Vec::new();
    let mut flawless = true;
    for instruction in read(text) {
        let judgement = judge(&instruction);
        flawless &= judgement.flaw.is_none();
        for need in judgement.needs() {
            if !distinct.contains(&need) {
                distinct.push(need);
            }
        }
    }
    (table::all_of(distinct), flawless)
}

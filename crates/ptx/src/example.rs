//! Writes instances of a form, for `explain` and for the oracle.

use crate::form::Form;
use crate::operand::{self, Kind, Operand, Predicate, REGISTERS};
use crate::table::Opcode;

/// One instruction that a form describes.
///
/// Its registers are named by width: `p` is a predicate, and `c`, `h`, `r`, `l` and `q` have 8, 16,
/// 32, 64 and 128 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Example {
    pub mnemonic: String,
    pub operands: Vec<String>,
}

impl Example {
    /// The width of the register that examples call `name`.
    pub fn register_bits(name: &str) -> Option<usize> {
        operand::class_bits(name, &[])
    }

    pub fn text(&self) -> String {
        let text = format!("{} {}", self.mnemonic, self.operands.join(", "));
        format!("{};", text.trim_end())
    }
}

/// Picks a number below the one given.
type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

impl Opcode {
    /// The instance that `choose` selects. Always choosing 0 gives the plainest one.
    pub fn example(&self, form: &Form, choose: Choose) -> Example {
        let mut modifiers = Vec::new();
        let mut present = true;
        for (at, slot) in form.slots.iter().enumerate() {
            match slot.optional_with {
                None => present = true,
                Some(first) if first == at => present = choose(2) == 1,
                Some(_) => {}
            }
            if present {
                let count = slot.choices.iter().count();
                modifiers.extend(slot.choices.iter().nth(choose(count)));
            }
        }
        let mut writer = Writer {
            opcode: self,
            modifiers: &modifiers,
            choose,
        };
        let operands = writer.list(form.operands());
        let name = if self.is_register() { "mov" } else { self.name };
        let mnemonic = [&[name], &modifiers[..]].concat().join(".");
        Example { mnemonic, operands }
    }
}

struct Writer<'a> {
    opcode: &'a Opcode,
    modifiers: &'a [&'static str],
    choose: Choose<'a>,
}

impl Writer<'_> {
    fn list(&mut self, specs: &[Operand]) -> Vec<String> {
        specs.iter().filter_map(|spec| self.operand(spec)).collect()
    }

    fn operand(&mut self, spec: &Operand) -> Option<String> {
        if !spec.condition.holds(self.modifiers, "") || spec.optional && (self.choose)(2) == 0 {
            return None;
        }
        let text = match &spec.kind {
            Kind::Rest => return None,
            Kind::Scalar(class) => self.scalar(class),
            Kind::Data => match operand::vector_length(self.modifiers) {
                Some(length) => self.vector("T", length),
                None => self.scalar("T"),
            },
            Kind::Vector(class, length) => self.vector(class, length.value(self.modifiers)),
            Kind::Address(parts) => format!("[{}]", self.list(parts).join(", ")),
            Kind::Constant(values) => match values.list()[..] {
                [] => "1".to_owned(),
                ref values => values[(self.choose)(values.len())].to_string(),
            },
        };
        let is_pair = match spec.predicate {
            Predicate::Absent => false,
            Predicate::Optional => (self.choose)(2) == 1,
            Predicate::Required => true,
        };
        Some(if is_pair { text + "|p2" } else { text })
    }

    fn vector(&self, class: &str, length: usize) -> String {
        format!("{{{}}}", vec![self.scalar(class); length].join(", "))
    }

    fn scalar(&self, class: &str) -> String {
        let bits = operand::class_bits(class, self.modifiers);
        match REGISTERS.iter().find(|known| Some(known.1) == bits) {
            Some(register) => register.0.to_owned(),
            None => class.trim_start_matches('~').replace('%', self.opcode.name),
        }
    }
}

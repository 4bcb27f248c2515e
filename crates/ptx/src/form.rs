//! Forms and rules, the two kinds of line in an opcode's block, and matching modifiers to them.

use std::sync::OnceLock;

use crate::operand::{self, Operand};
use crate::words;

/// One way to write an opcode: a pattern of modifiers, and operands.
#[derive(Debug)]
pub struct Form {
    pub(crate) modifier_text: &'static str,
    pub(crate) operand_text: &'static str,
    pub(crate) needs: &'static str,
    pub(crate) slots: Vec<Slot>,
    operands: OnceLock<Vec<Operand>>,
}

/// The place of one modifier.
#[derive(Debug)]
pub(crate) struct Slot {
    pub choices: Choices,
    /// For a slot in braces, the index of the first slot in them. They come all or not at all.
    pub optional_with: Option<usize>,
}

/// Modifiers with `|` between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices(pub &'static str);

impl Choices {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    pub fn contains(self, modifier: &str) -> bool {
        let mut choices = self.0.as_bytes().split(|&byte| byte == b'|');
        choices.any(|choice| choice == modifier.as_bytes())
    }
}

impl Form {
    pub(crate) fn parse(text: &'static str, needs: &'static str) -> Form {
        let (modifier_text, operand_text) = text.split_once(' ').unwrap_or((text, ""));
        let modifier_text = modifier_text.trim_start_matches('-');
        let mut slots = Vec::new();
        // Braces do not nest, so every second part lies inside a pair of them.
        for (index, part) in modifier_text.split(['{', '}']).enumerate() {
            let optional_with = (index % 2 == 1).then_some(slots.len());
            slots.extend(part.split('.').skip(1).map(|choices| Slot {
                choices: Choices(choices),
                optional_with,
            }));
        }
        Form {
            modifier_text,
            operand_text,
            needs,
            slots,
            operands: OnceLock::new(),
        }
    }

    pub(crate) fn operands(&self) -> &[Operand] {
        self.operands
            .get_or_init(|| operand::parse_list(self.operand_text))
    }

    pub(crate) fn modifiers(&self) -> impl Iterator<Item = &'static str> {
        self.slots.iter().flat_map(|slot| slot.choices.iter())
    }

    pub(crate) fn knows(&self, modifier: &str) -> bool {
        self.slots
            .iter()
            .any(|slot| slot.choices.contains(modifier))
    }

    /// Whether each modifier has a slot of its own, and no slot that must be filled stays empty.
    pub(crate) fn takes(&self, modifiers: &[&str]) -> bool {
        let mut filled = 0u64;
        let mut next_in_class = [0; 3];
        for modifier in modifiers {
            let class = words::ordered_class(modifier).map(|class| class as usize);
            let first = class.map_or(0, |class| next_in_class[class]);
            let fits =
                |&at: &usize| filled >> at & 1 == 0 && self.slots[at].choices.contains(modifier);
            let Some(at) = (first..self.slots.len()).find(fits) else {
                return false;
            };
            filled |= 1 << at;
            if let Some(class) = class {
                next_in_class[class] = at + 1;
            }
        }
        let is_filled = |at: usize| filled >> at & 1 == 1;
        let mut slots = self.slots.iter().enumerate();
        slots.all(|(at, slot)| is_filled(at) == slot.optional_with.is_none_or(is_filled))
    }
}

/// What a combination of modifiers adds to the requirement of every form of an opcode.
#[derive(Debug)]
pub(crate) struct Rule {
    pub condition: Condition,
    pub needs: &'static str,
}

impl Rule {
    pub fn new(condition: &'static str, needs: &'static str) -> Rule {
        Rule {
            condition: Condition { text: condition },
            needs,
        }
    }

    pub fn forbids(&self) -> bool {
        self.needs == "never"
    }

    /// Shared sets of rules can name modifiers that none of an opcode's forms has.
    pub fn concerns(&self, forms: &[Form]) -> bool {
        self.condition.terms().all(|term| match term {
            Term::With(choices) => choices
                .iter()
                .any(|m| forms.iter().any(|form| form.knows(m))),
            _ => true,
        })
    }
}

/// Terms that must all hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub text: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Term {
    /// `.a|b`
    With(Choices),
    /// `!.a|b`
    Without(Choices),
    /// `_`: the result is thrown away.
    Sink,
    /// `pair`: the result comes with a predicate.
    Pair,
}

impl Condition {
    pub fn terms(self) -> impl Iterator<Item = Term> {
        self.text.split_ascii_whitespace().map(|term| match term {
            "_" => Term::Sink,
            "pair" => Term::Pair,
            _ => match term.strip_prefix('!') {
                Some(term) => Term::Without(Choices(&term[1..])),
                None => Term::With(Choices(&term[1..])),
            },
        })
    }

    /// `result` is the text of the first operand.
    pub fn holds(self, modifiers: &[&str], result: &str) -> bool {
        self.terms().all(|term| match term {
            Term::With(choices) => modifiers.iter().any(|m| choices.contains(m)),
            Term::Without(choices) => !modifiers.iter().any(|m| choices.contains(m)),
            Term::Sink => result == "_",
            Term::Pair => result.contains('|'),
        })
    }
}

//! Holds one instruction against the tables.

use std::ops::Range;

use smallvec::SmallVec;
use warplens_target::{Config, Requirement};

use crate::form::{Form, Rule, Term};
use crate::operand::{self, Kind, Operand};
use crate::reader::{Instruction, Piece};
use crate::table::{self, Opcode};
use crate::words;

/// What an instruction needs, and what is wrong with it on every target.
#[derive(Debug)]
pub struct Judgement<'a> {
    /// Nothing if the opcode is not known.
    pub opcode: Option<&'static Opcode>,
    pub form: Option<&'static Form>,
    pub flaw: Option<Flaw>,
    instruction: &'a Instruction<'a>,
    modifiers: &'a [Piece<'a>],
    /// What each operand is in the form.
    operands: Vec<&'static Operand>,
    /// Requirements that one modifier or special register brings.
    extras: SmallVec<[(&'static str, Piece<'a>); 4]>,
}

/// The part of an instruction that one target cannot take.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Words that can stand before "needs", such as "`.NaN`".
    pub subject: String,
    pub range: Range<usize>,
    pub requirement: Requirement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub certainty: Certainty,
    pub range: Range<usize>,
    pub message: String,
    /// What was probably meant to stand in `range`.
    pub correction: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// ptxas refuses it on every target.
    Invalid,
    /// The tables do not say. The requirement is a lower bound.
    Unjudged,
}

pub fn judge<'a>(instruction: &'a Instruction<'a>) -> Judgement<'a> {
    let mut judgement = Judgement {
        opcode: None,
        form: None,
        flaw: None,
        instruction,
        modifiers: &[],
        operands: Vec::new(),
        extras: SmallVec::new(),
    };
    let candidates = opcodes_of(instruction);
    let Some(&longest) = candidates.last() else {
        judgement.flaw = Some(unknown_opcode(instruction));
        return judgement;
    };
    let mut assigned = Vec::new();
    let mut matches = candidates.iter().rev().filter_map(|&(opcode, modifiers)| {
        let texts = texts(modifiers);
        let form = opcode.forms.iter().find(|form| {
            form.takes(&texts)
                && operand::assign(
                    form.operands(),
                    &instruction.operands,
                    &texts,
                    &mut assigned,
                )
        })?;
        Some(((opcode, modifiers), Some(form)))
    });
    let ((opcode, modifiers), form) = matches.next().unwrap_or((longest, None));
    judgement.opcode = Some(opcode);
    judgement.modifiers = modifiers;
    judgement.form = form;
    judgement.flaw = match form {
        Some(_) => wrong_constant(opcode, &assigned, &instruction.operands),
        None => Some(judgement.unknown_form(opcode)),
    };
    judgement.operands = assigned;
    judgement.apply_rules(opcode);
    judgement.find_special_registers();
    if !instruction.terminated && judgement.flaw.is_none() {
        let message = format!("no `;` ends this `{}` instruction", opcode.name);
        judgement.flaw = Some(Flaw::unjudged(instruction.range.clone(), message));
    }
    judgement
}

impl<'a> Judgement<'a> {
    pub fn requirement(&self) -> Requirement {
        table::all_of(self.needs())
    }

    /// The mnemonic, followed by the special register if that is what needs something.
    pub fn name(&self) -> String {
        let is_register =
            |extra: &&(&str, Piece)| extra.1.text.starts_with('%') && !extra.0.is_empty();
        match self.extras.iter().find(is_register) {
            Some((_, register)) => format!("{} {}", self.instruction.mnemonic(), register.text),
            None => self.instruction.mnemonic(),
        }
    }

    /// Why the requirement fails for `config`, if it does.
    pub fn fault(&self, config: &Config) -> Option<Fault> {
        let opcode = self.opcode?;
        let fails = |needs| !table::all_of([needs]).holds(config);
        let fault = |needs, subject, range| Fault {
            subject,
            range,
            requirement: table::all_of([opcode.needs, needs]),
        };
        let blame = |needs, piece: Piece| match self.modifiers.contains(&piece) {
            true => fault(
                needs,
                format!("`.{}`", piece.text),
                piece.start - 1..piece.range().end,
            ),
            false => fault(needs, format!("`{}`", piece.text), piece.range()),
        };
        if fails(opcode.needs) {
            let words = &self.instruction.words;
            let end = words[words.len() - self.modifiers.len() - 1].range().end;
            return Some(fault("", format!("`{}`", opcode.name), words[0].start..end));
        }
        if let Some(&(needs, piece)) = self.extras.iter().find(|extra| fails(extra.0)) {
            return Some(blame(needs, piece));
        }
        let needs = self
            .form
            .map(|form| form.needs)
            .filter(|&needs| fails(needs))?;
        let working: Vec<_> = opcode
            .forms
            .iter()
            .filter(|form| !fails(form.needs))
            .collect();
        let is_new = |modifier: &&Piece| !working.iter().any(|form| form.knows(modifier.text));
        Some(
            if let Some(&modifier) = self.modifiers.iter().find(is_new) {
                blame(needs, modifier)
            } else if working
                .iter()
                .any(|form| form.takes(&texts(self.modifiers)))
            {
                let subject = format!("the form with {} operands", self.instruction.operands.len());
                fault(needs, subject, self.instruction.range.clone())
            } else {
                fault(
                    needs,
                    "this form".to_owned(),
                    self.instruction.mnemonic_range(),
                )
            },
        )
    }

    /// The first register that does not fit its place. `bits_of` gives the widths that are known.
    pub fn wrong_register(&self, bits_of: impl Fn(&str) -> Option<usize>) -> Option<Flaw> {
        let (opcode, modifiers) = (self.opcode?, texts(self.modifiers));
        let mut operands = (1..).zip(self.operands.iter().zip(&self.instruction.operands));
        operands.find_map(|(number, (spec, operand))| {
            let wanted = operand::class_bits(spec.register_class()?, &modifiers)?;
            let registers = operand.text.split('|').next()?.split(['{', '}', ',']);
            let fits = |bits: &usize| *bits == wanted || opcode.takes_wider && *bits > wanted;
            let found = registers
                .filter_map(|name| bits_of(name.trim()))
                .find(|bits| !fits(bits))?;
            let wanted = match wanted {
                1 => "a predicate".to_owned(),
                _ => format!("{wanted} bits"),
            };
            let mnemonic = self.instruction.mnemonic();
            let message = format!(
                "operand {number} of `{mnemonic}` takes {wanted}, but its register has {found} bits"
            );
            Some(Flaw::invalid(operand.range(), message))
        })
    }

    pub(crate) fn needs(&self) -> impl Iterator<Item = &'static str> {
        let opcode = self.opcode.map(|opcode| opcode.needs);
        let form = self.form.map(|form| form.needs);
        let extras = self.extras.iter().map(|extra| extra.0);
        opcode
            .into_iter()
            .chain(form)
            .chain(extras)
            .filter(|needs| !needs.is_empty())
    }

    fn apply_rules(&mut self, opcode: &'static Opcode) {
        let texts = texts(self.modifiers);
        let result = self.instruction.operands.first();
        for rule in &opcode.rules {
            if !rule
                .condition
                .holds(&texts, result.map_or("", |piece| piece.text))
            {
                continue;
            }
            let culprit = match rule.condition.terms().next() {
                Some(Term::With(choices)) => {
                    self.modifiers.iter().find(|m| choices.contains(m.text))
                }
                Some(Term::Sink | Term::Pair) => result,
                _ => None,
            };
            let culprit = *culprit.unwrap_or(&self.instruction.words[0]);
            if !rule.forbids() {
                self.extras.push((rule.needs, culprit));
            } else if self.form.is_some() {
                self.flaw = Some(self.forbidden(opcode, rule, culprit));
            }
        }
    }

    fn forbidden(&self, opcode: &Opcode, rule: &Rule, culprit: Piece) -> Flaw {
        let terms = rule.condition.terms().map(|term| match term {
            Term::With(choices) => {
                let found = self.modifiers.iter().find(|m| choices.contains(m.text));
                format!("with `.{}`", found.map_or(choices.0, |piece| piece.text))
            }
            Term::Without(choices) => format!("without `.{}`", choices.0.replace('|', "` or `.")),
            Term::Sink => "with `_`".to_owned(),
            Term::Pair => "with a predicate result".to_owned(),
        });
        let terms = terms.collect::<Vec<_>>().join(" and ");
        Flaw::invalid(
            culprit.range(),
            format!("there is no `{}` {terms}", opcode.name),
        )
    }

    fn find_special_registers(&mut self) {
        for operand in &self.instruction.operands {
            for (at, _) in operand.text.match_indices('%') {
                let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
                let length = operand
                    .text
                    .bytes()
                    .skip(at + 1)
                    .take_while(is_name)
                    .count();
                let name = Piece {
                    text: &operand.text[at..=at + length],
                    start: operand.start + at,
                };
                if let Some(register) = Opcode::find(name.text) {
                    self.extras.push((register.needs, name));
                } else if self.flaw.is_none() {
                    self.flaw = misspelt_register(name);
                }
            }
        }
    }

    fn unknown_form(&self, opcode: &'static Opcode) -> Flaw {
        let instruction = self.instruction;
        let mnemonic = instruction.mnemonic();
        let texts = texts(self.modifiers);
        if opcode.forms.iter().any(|form| form.takes(&texts)) {
            let message = format!("the operands fit no known form of `{mnemonic}`");
            return Flaw::unjudged(instruction.range.clone(), message);
        }
        let is_unknown = |text: &&str| !opcode.forms.iter().any(|form| form.knows(text));
        let Some(at) = texts.iter().position(is_unknown) else {
            let message = format!("`{mnemonic}` is not a known form of `{}`", opcode.name);
            return Flaw::unjudged(instruction.mnemonic_range(), message);
        };
        let unknown = self.modifiers[at];
        let repairs = |candidate: &&'static str| {
            let mut texts = texts.clone();
            texts[at] = candidate;
            opcode.forms.iter().any(|form| form.takes(&texts))
        };
        let candidates = opcode.forms.iter().flat_map(Form::modifiers);
        let correction = words::near(unknown.text, candidates)
            .into_iter()
            .find(repairs);
        // Another number, or a word of another opcode, may well be a form that the tables lack.
        let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        let is_typo = correction.is_some_and(|meant| letters(meant) != letters(unknown.text))
            && letters(unknown.text).len() > 3
            && !table::is_known_word(unknown.text);
        Flaw {
            certainty: if is_typo {
                Certainty::Invalid
            } else {
                Certainty::Unjudged
            },
            range: unknown.range(),
            message: format!(
                "`.{}` is not a known modifier of `{}`",
                unknown.text, opcode.name
            ),
            correction,
        }
    }
}

impl Flaw {
    fn invalid(range: Range<usize>, message: String) -> Flaw {
        Flaw {
            certainty: Certainty::Invalid,
            range,
            message,
            correction: None,
        }
    }

    fn unjudged(range: Range<usize>, message: String) -> Flaw {
        Flaw {
            certainty: Certainty::Unjudged,
            ..Flaw::invalid(range, message)
        }
    }
}

fn texts<'a>(pieces: &[Piece<'a>]) -> SmallVec<[&'a str; 12]> {
    pieces.iter().map(|piece| piece.text).collect()
}

/// Each opcode that the mnemonic starts with, shortest first, with the words that remain.
fn opcodes_of<'a>(
    instruction: &'a Instruction,
) -> SmallVec<[(&'static Opcode, &'a [Piece<'a>]); 2]> {
    let mut found = SmallVec::new();
    let mut name = String::new();
    for (at, word) in instruction.words.iter().enumerate() {
        name.push_str(word.text);
        if let Some(opcode) = Opcode::find(&name).filter(|opcode| !opcode.is_register()) {
            found.push((opcode, &instruction.words[at + 1..]));
        }
        name.push('.');
        if !table::has_names_under(&name) {
            break;
        }
    }
    found
}

fn unknown_opcode(instruction: &Instruction) -> Flaw {
    let first = instruction.words[0];
    let mnemonic = instruction.mnemonic();
    if first.text.is_empty() || mnemonic.contains('%') {
        return Flaw::unjudged(
            instruction.range.clone(),
            "this does not read as PTX".to_owned(),
        );
    }
    let words = texts(&instruction.words);
    // No name has more words than this, and longer names make better guesses.
    const LONGEST_NAME: usize = 6;
    for length in (1..=words.len().min(LONGEST_NAME)).rev() {
        let written = words[..length].join(".");
        if table::has_names_under(&format!("{written}.")) {
            let message = format!("`{mnemonic}` is not a known `{written}` instruction");
            return Flaw::unjudged(instruction.mnemonic_range(), message);
        }
        let names = Opcode::names().filter(|name| name.split('.').count() == length);
        if let Some(&meant) = words::near(&written, names).first() {
            let range = first.start..instruction.words[length - 1].range().end;
            return Flaw {
                correction: Some(meant),
                ..Flaw::invalid(range, format!("`{written}` is not a PTX instruction"))
            };
        }
    }
    Flaw::invalid(
        first.range(),
        format!("`{}` is not a PTX instruction", first.text),
    )
}

/// Asm may declare registers of any name, so a near miss is never proof.
fn misspelt_register(name: Piece) -> Option<Flaw> {
    const SHORTEST: usize = "%smid".len();
    if name.text.len() < SHORTEST || name.text.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let registers = Opcode::names().take_while(|known| known.starts_with('%'));
    let meant = *words::near(name.text, registers).first()?;
    let message = format!("`{}` is not a known special register", name.text);
    Some(Flaw {
        correction: Some(meant),
        ..Flaw::unjudged(name.range(), message)
    })
}

fn wrong_constant(opcode: &Opcode, specs: &[&Operand], operands: &[Piece]) -> Option<Flaw> {
    (1..)
        .zip(specs.iter().zip(operands))
        .find_map(|(number, (spec, operand))| {
            let Kind::Constant(values) = spec.kind else {
                return None;
            };
            let is_wrong = operand::is_asm_operand(operand.text)
                || operand::integer(operand.text).is_some_and(|value| !values.allow(value));
            let message = || format!("operand {number} of `{}` must be {values}", opcode.name);
            is_wrong.then(|| Flaw::invalid(operand.range(), message()))
        })
}

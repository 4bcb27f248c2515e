//! What a call becomes once its constant arguments are known.

use std::fmt;
use std::ops::RangeInclusive;

use warplens_def::{Code, Recipe};
use warplens_target::{Config, Requirement, Target, TargetSet};

use crate::{
    AddressSpace, Builtin, Destination, Effects, InferredSpace, Operand, Piece, Source, Template,
    TextureMode, Type, store,
};

/// A call as loads, then one operation, then stores. Most calls have only the operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lowering {
    pub operation: Operation,
    /// Where each operand of the operation comes from.
    pub operands: &'static [Source],
    /// Where each result of the operation goes.
    pub results: &'static [Destination],
}

impl Lowering {
    pub(crate) fn new(builtin: Builtin, index: usize) -> Self {
        let variant = &builtin.definition().variants[index];
        let operation = match variant.recipe {
            Recipe::Code(_) => Operation {
                builtin,
                variant: index as u16,
            },
            Recipe::Forward(row) => Operation {
                builtin: Builtin(row as u16),
                variant: 0,
            },
        };
        Self {
            operation,
            operands: &variant.operands,
            results: &variant.results,
        }
    }
}

/// A function from values to values: what an instruction of the IR holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Operation {
    builtin: Builtin,
    variant: u16,
}

impl Operation {
    fn code(self) -> &'static Code {
        match &self.builtin.definition().variants[usize::from(self.variant)].recipe {
            Recipe::Code(code) => code,
            Recipe::Forward(_) => unreachable!("a lowering follows the forward"),
        }
    }

    pub fn name(self) -> &'static str {
        self.builtin.name()
    }

    pub fn effects(self) -> Effects {
        self.builtin.effects()
    }

    pub fn requirement(self) -> &'static Requirement {
        store::row(self.builtin.0).variant_requirement(self.variant.into())
    }

    pub fn operands(self) -> &'static [Operand] {
        &self.code().operands
    }

    pub fn results(self) -> &'static [Type] {
        &self.code().results
    }

    /// The values that the result can have, if it is a register with known bounds.
    pub fn range(self) -> Option<RangeInclusive<u32>> {
        self.code().range.map(|(low, high)| low..=high)
    }

    /// The mode that the module must be in, if this reads a texture.
    pub fn texture_mode(self) -> Option<TextureMode> {
        self.code().texture_mode
    }

    /// The space, if the result says whether the only operand points into it.
    pub fn tested_space(self) -> Option<AddressSpace> {
        self.code().tested_space
    }

    /// The generic pointer operand that may be replaced by one in a known space, if any.
    pub fn inferred_space(self) -> Option<&'static InferredSpace> {
        self.code().inferred_space.as_ref()
    }

    /// The instructions for a module whose `.version` is `config.ptx`. Nothing for AMD.
    pub fn ptx(self, config: &Config) -> Option<Template> {
        self.code()
            .ptx_template(config)
            .map(|template| template.expect("a checked table"))
    }

    pub fn llvm(self, config: &Config) -> Template {
        self.code().llvm_template(config).expect("a checked table")
    }

    /// The intrinsics that it calls, with a generic pointer where the space is inferred.
    pub fn intrinsics(self) -> Vec<String> {
        self.code().intrinsics()
    }

    /// The opcode of each PTX instruction, and the special register if it reads one.
    pub(crate) fn opcodes(self) -> Vec<String> {
        let newest = TargetSet::nvidia()
            .last()
            .map(Target::base)
            .map(Config::newest);
        let template = newest
            .and_then(|config| self.ptx(&config))
            .unwrap_or_default();
        let opcode = |line: &Vec<Piece>| {
            let texts = line.iter().map(|piece| match piece {
                Piece::Text(text) => text,
                Piece::Bits(_) => "64",
                _ => "",
            });
            let text: String = texts.collect();
            let mut words = text.split(' ');
            let opcode = words.next().unwrap_or_default();
            match words.find(|word| word.starts_with('%') || *word == "WARP_SZ") {
                Some(register) => format!("{opcode} {register}"),
                None => opcode.into(),
            }
        };
        template.instructions.iter().map(opcode).collect()
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.variant {
            0 => f.write_str(self.name()),
            variant => write!(f, "{}#{variant}", self.name()),
        }
    }
}

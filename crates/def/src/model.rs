//! What the tables say about one builtin or intrinsic.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{AddressSpace, Constant, Signature, Type, Values};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    /// The name of its file, without folder and extension.
    pub topic: String,
    pub signature: Signature,
    pub effects: Effects,
    /// The text of a `Requirement`: where some variant works.
    pub requirement: String,
    pub note: Option<String>,
    /// A call is lowered by the first variant that applies to it. None if it works nowhere.
    pub variants: Vec<Variant>,
}

impl Definition {
    /// The intrinsic that this row is, operand for operand, so that a label can name it.
    pub fn own_intrinsic(&self) -> Option<&Intrinsic> {
        // The variants of an intrinsic's own row differ only in their PTX.
        let is_one_call = self.variants.len() == 1 || self.name.starts_with("llvm.");
        let Recipe::Code(code) = &self.variants.first().filter(|_| is_one_call)?.recipe else {
            return None;
        };
        let Llvm::Call(intrinsic, None) = &code.llvm else {
            return None;
        };
        let is_gpu = ["llvm.nvvm.", "llvm.amdgcn."]
            .iter()
            .any(|p| intrinsic.base.starts_with(p));
        is_gpu.then_some(intrinsic)
    }
}

/// What a call does besides computing its results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effects {
    /// Its results depend on memory.
    pub reads: bool,
    /// It changes memory, or orders the accesses around it.
    pub writes: bool,
    /// Threads take part together, so it must stay under exactly the conditions that it is under.
    pub convergent: bool,
    /// It touches no memory, but two calls differ: it may be neither merged, moved nor dropped.
    pub volatile: bool,
    pub noreturn: bool,
}

impl Effects {
    /// Whether the results depend on nothing but the operands and the thread's identity.
    pub fn is_pure(self) -> bool {
        self == Self::default()
    }

    /// Whether a call whose results are unused can be dropped.
    pub fn is_removable(self) -> bool {
        !(self.writes || self.convergent || self.volatile || self.noreturn)
    }

    fn flags(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("reads", &mut self.reads),
            ("writes", &mut self.writes),
            ("convergent", &mut self.convergent),
            ("volatile", &mut self.volatile),
            ("noreturn", &mut self.noreturn),
        ]
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut effects = Self::default();
        for word in text.split_whitespace().filter(|&word| word != "pure") {
            let flag = effects.flags().into_iter().find(|flag| flag.0 == word);
            *flag.ok_or_else(|| format!("unknown effect `{word}`"))?.1 = true;
        }
        Ok(effects)
    }
}

impl fmt::Display for Effects {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut effects = *self;
        let words: Vec<_> = effects
            .flags()
            .iter()
            .filter(|flag| *flag.1)
            .map(|flag| flag.0)
            .collect();
        f.write_str(&if words.is_empty() {
            "pure".into()
        } else {
            words.join(" ")
        })
    }
}

/// One way to lower a call, and the calls that it is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub argument_count: usize,
    /// Arguments by index, with the values that they must have.
    pub conditions: Vec<(usize, Values)>,
    /// The text of a `Requirement`.
    pub requirement: String,
    /// Where each operand comes from.
    pub operands: Vec<Source>,
    /// Where each result goes.
    pub results: Vec<Destination>,
    pub recipe: Recipe,
}

impl Variant {
    pub fn applies_to(&self, arguments: &[Option<Constant>]) -> bool {
        let is_met = |(index, values): &(usize, Values)| {
            arguments[*index].is_some_and(|constant| values.contains(constant))
        };
        arguments.len() == self.argument_count && self.conditions.iter().all(is_met)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    Code(Code),
    /// The code of the definition at this index, which has one variant.
    Forward(usize),
}

/// A value in memory, behind a pointer argument. It is aligned as the pointer's pointee is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    pub argument: usize,
    /// In bytes.
    pub offset: u32,
    /// The type to load or store. A `bool` result is zero-extended to it.
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The argument at this index. A pointer is first cast to the operand's address space.
    Argument(usize),
    Load(Element),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// The value of the call, or the next member of it if the signature has several results.
    Return,
    Store(Element),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    pub ty: Type,
    /// It is a constant and must be printed as one.
    pub is_immediate: bool,
}

/// A generic pointer operand for which there are faster forms when its space is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InferredSpace {
    pub operand: usize,
    pub spaces: Vec<AddressSpace>,
}

/// Whether samplers are part of textures. A PTX module has one mode, by default `Unified`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextureMode {
    Unified,
    /// Chosen by `texmode_independent` in the `.target` directive.
    Independent,
}

impl TextureMode {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        match text {
            "unified" => Ok(Self::Unified),
            "independent" => Ok(Self::Independent),
            _ => Err(format!("unknown texture mode `{text}`")),
        }
    }
}

/// An operation on values, in both output languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub operands: Vec<Operand>,
    pub results: Vec<Type>,
    pub inferred_space: Option<InferredSpace>,
    /// The lowest and the highest value of the result.
    pub range: Option<(u32, u32)>,
    pub texture_mode: Option<TextureMode>,
    pub tested_space: Option<AddressSpace>,
    /// A template in which operands go by number. Nothing for AMD.
    pub ptx: Option<String>,
    pub llvm: Llvm,
}

/// The name of an intrinsic, such as `llvm.nvvm.fabs` with the overload `f32`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intrinsic {
    pub base: String,
    /// The mangled types that follow the base, or nothing. `p$space` stands for a pointer.
    pub overload: String,
}

impl Intrinsic {
    pub(crate) fn name(&self) -> String {
        let dot = if self.overload.is_empty() { "" } else { "." };
        format!("{}{dot}{}", self.base, self.overload)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Llvm {
    /// One call that gives the results. Its arguments are a template, or else the operands.
    Call(Intrinsic, Option<String>),
    /// A template of instructions, separated by `;`.
    Text(String),
}

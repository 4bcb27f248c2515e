//! One row of the database.

use std::fmt;

use warplens_def::Definition;
use warplens_target::Requirement;

use crate::{Constant, Effects, Lowering, Operation, Signature, store};

/// A builtin of Clang, or an LLVM intrinsic for which Clang has none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Builtin(pub(crate) u16);

impl Builtin {
    /// One row for each name, in the order of the tables.
    pub fn all() -> impl Iterator<Item = Builtin> {
        let is_first = |&index: &u16| index == 0 || store::name(index) != store::name(index - 1);
        (0..store::ROW_COUNT).filter(is_first).map(Self)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        store::by_name(name).map(Self)
    }

    /// This row and the later ones of its name, which take other types.
    ///
    /// Where there are several, a call means the one whose first parameter has its argument's type.
    pub fn overloads(self) -> impl Iterator<Item = Builtin> {
        (self.0..store::ROW_COUNT)
            .map(Self)
            .take_while(move |other| other.name() == self.name())
    }

    pub(crate) fn definition(self) -> &'static Definition {
        &store::row(self.0).definition
    }

    pub fn name(self) -> &'static str {
        store::name(self.0)
    }

    /// Whether source can reach it only through an `__asm("llvm...")` label.
    pub fn is_intrinsic(self) -> bool {
        self.name().starts_with("llvm.")
    }

    /// The table that defines it, such as `atomics`.
    pub fn topic(self) -> &'static str {
        &self.definition().topic
    }

    pub fn signature(self) -> &'static Signature {
        &self.definition().signature
    }

    /// A declaration for people to read.
    pub fn prototype(self) -> String {
        self.signature().prototype(self.name())
    }

    pub fn effects(self) -> Effects {
        self.definition().effects
    }

    /// Where some call works. See [`Builtin::call_requirement`] for a particular one.
    pub fn requirement(self) -> &'static Requirement {
        &store::row(self.0).requirement
    }

    /// What a user should know, such as why it works nowhere.
    pub fn note(self) -> Option<&'static str> {
        self.definition().note.as_deref()
    }

    /// How to translate a call. `arguments` has an entry for each argument: its value, if its
    /// parameter is a constant one. Nothing if the call breaks the rules of the signature.
    pub fn lower(self, arguments: &[Option<Constant>]) -> Option<Lowering> {
        let variants = &self.definition().variants;
        let index = variants
            .iter()
            .position(|variant| variant.applies_to(arguments))?;
        Some(Lowering::new(self, index))
    }

    /// Where a call with these constants works. `arguments` is as for [`Builtin::lower`].
    pub fn call_requirement(self, arguments: &[Option<Constant>]) -> &'static Requirement {
        let lowering = self.lower(arguments);
        lowering.map_or(self.requirement(), |lowering| {
            lowering.operation.requirement()
        })
    }

    /// Every operation that a call can become.
    pub fn operations(self) -> impl Iterator<Item = Operation> {
        (0..self.definition().variants.len()).map(move |index| Lowering::new(self, index).operation)
    }

    /// The LLVM intrinsics that a call can become. None if it is a plain instruction.
    pub fn intrinsics(self) -> Vec<String> {
        distinct(self.operations().flat_map(Operation::intrinsics))
    }

    /// The PTX instructions that a call can become, with their modifiers but without operands:
    /// `atom.add.u32`. A special register stays: `mov.u32 %tid.x`.
    pub fn ptx(self) -> Vec<String> {
        distinct(self.operations().flat_map(Operation::opcodes))
    }
}

fn distinct(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

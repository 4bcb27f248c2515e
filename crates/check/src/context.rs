//! What every part of the check reads: the program, its targets and the options.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::{Language, Preprocessed, Provenance, Span};
use warplens_sema::hir::Program;
use warplens_target::{Requirement, Selection, TargetSet};

/// The compiler switches that change what has to assemble.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `-G`: nothing is optimised away.
    pub device_debug: bool,
    /// `-rdc`: external device functions are kept, called or not.
    pub relocatable: bool,
    /// So they are with `--keep-device-functions`, and by Clang.
    pub keeps_externals: bool,
}

/// One way in which some targets fall short of a requirement.
pub(crate) struct Shortfall {
    pub code: Code,
    pub targets: TargetSet,
    /// As it concerns their vendor.
    pub requirement: Requirement,
}

pub(crate) struct Context<'a> {
    pub unit: &'a Preprocessed,
    pub program: &'a Program<'a>,
    pub selection: Selection,
    pub options: Options,
    /// The stems of the names that any asm of the unit may declare.
    pub asm_names: OnceCell<FxHashSet<String>>,
    pub shortfalls: RefCell<FxHashMap<Requirement, Vec<Shortfall>>>,
}

impl Context<'_> {
    pub fn targets(&self) -> TargetSet {
        self.program.targets
    }

    /// Whether a place is in an installed library, which the user cannot edit.
    pub fn is_library(&self, span: Span) -> bool {
        !span.is_builtin() && self.unit.provenance(span.file) == Provenance::Library
    }

    /// Whether nvcc's rules hold, as opposed to Clang's.
    pub fn is_cuda(&self) -> bool {
        self.unit.language == Language::Cuda
    }

    pub fn everywhere(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, span, self.targets(), message)
    }
}

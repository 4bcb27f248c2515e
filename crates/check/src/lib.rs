//! Finds what device code reaches, and judges it for each target of one class.
//!
//! The real tools refuse code at three stages, and each stage sees less than the one before:
//! 1. The front end sees every analysed function, called or not: `declarations`.
//! 2. Clang refuses a builtin in every function that it emits: `survey` and `reach`.
//! 3. ptxas sees only the asm that survives optimisation: `survival`.
//!
//! One linear pass (`survey`) finds the call graph and everything that could fail. A root is
//! lowered and optimised only if a condition stands between it and such a site.
//!
//! Invariants:
//! - An error needs proof. Where only an optimiser could tell, the finding is `undetermined`.
//! - Every diagnostic stands in the user's source.
//! - This crate never knows paths or output formats.

mod asm;
mod calls;
mod declarations;
mod extent;
mod fixes;
mod launch_bounds;
mod memory_use;
mod reach;
mod report;
mod survey;
mod survival;
mod unmet;
mod work;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use warplens_diagnostic::{Code, Diagnostic, Findings};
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

/// Judges a program of `unit`. `selection` has a config for each of the program's targets.
pub fn check(
    unit: &Preprocessed,
    program: &Program,
    selection: &Selection,
    options: Options,
) -> Findings {
    let context = Context {
        unit,
        program,
        selection: selection.restrict(program.targets),
        options,
        asm_names: OnceCell::new(),
        shortfalls: RefCell::default(),
    };
    if unit.is_host_pass {
        return declarations::judge_host_pass(&context);
    }
    let survey = survey::Survey::new(&context);
    let mut report = report::Report::new(&context, &survey);
    declarations::judge(&context, &survey, &mut report);
    let sites = survival::Sites::new(&context, &survey);
    let mut optimiser = survival::Optimiser::new(&sites);
    reach::judge(&context, &survey, &mut optimiser, &mut report);
    asm::duplicates::judge(&context, &survey, &mut optimiser, &mut report);
    memory_use::judge(&context, &survey, &mut optimiser, &mut report);
    launch_bounds::judge(&context, &mut report);
    report.finish()
}

struct Context<'a> {
    unit: &'a Preprocessed,
    program: &'a Program<'a>,
    selection: Selection,
    options: Options,
    asm_names: OnceCell<asm::DeclaredNames>,
    shortfalls: RefCell<FxHashMap<Requirement, Vec<unmet::Shortfall>>>,
}

impl Context<'_> {
    fn targets(&self) -> TargetSet {
        self.program.targets
    }

    /// Whether a place is in an installed library, which the user cannot edit.
    fn is_library(&self, span: Span) -> bool {
        !span.is_builtin() && self.unit.provenance(span.file) == Provenance::Library
    }

    /// Whether nvcc's rules hold, as opposed to Clang's.
    fn is_cuda(&self) -> bool {
        self.unit.language == Language::Cuda
    }

    fn everywhere(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, span, self.targets(), message)
    }
}

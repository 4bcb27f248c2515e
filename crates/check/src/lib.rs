//! Finds what device code reaches, and judges it for each target of one class.
//!
//! The real tools refuse code at three stages, and each stage sees less than the one before:
//! 1. The front end sees every analysed function, called or not: `declarations`.
//! 2. Clang refuses a builtin in every function that it emits: `survey` and `reach`.
//! 3. ptxas sees only the asm that survives optimisation: `fold`.
//!
//! One linear pass (`survey`) finds the call graph and everything that could fail. The costly
//! constant-propagating walk runs only from kernels that lead to such a site.
//!
//! Invariants:
//! - An error needs proof. Where only an optimiser could tell, the finding is `undetermined`.
//! - Every diagnostic stands in the user's source.
//! - This crate never knows `lower`, paths or output formats.

mod asm;
mod calls;
mod declarations;
mod fixes;
mod fold;
mod memory_use;
mod reach;
mod report;
mod survey;
mod unmet;
mod work;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use warplens_diagnostic::{Code, Diagnostic, Findings};
use warplens_preprocess::{Language, Preprocessed, Span, sym};
use warplens_sema::hir::Program;
use warplens_target::{Requirement, Selection, TargetSet};

/// The compiler switches that change what has to assemble.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `-G`: nothing is optimised away.
    pub device_debug: bool,
    /// `-rdc`: external device functions are kept, called or not.
    pub relocatable: bool,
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
        jumps: OnceCell::new(),
        asm_names: OnceCell::new(),
        shortfalls: RefCell::default(),
    };
    let survey = survey::Survey::new(&context, survey::Sought::Faults);
    let mut report = report::Report::new(&context, &survey);
    declarations::judge(&context, &survey, &mut report);
    reach::judge(&context, &survey, &mut report);
    asm::duplicates::judge(&context, &survey, &mut report);
    memory_use::judge(&context, &survey, &mut report);
    report.finish()
}

struct Context<'a> {
    unit: &'a Preprocessed,
    program: &'a Program<'a>,
    selection: Selection,
    options: Options,
    /// Where each `return`, `goto`, `break` and `continue` stands, in order.
    jumps: OnceCell<Vec<(u32, u32)>>,
    asm_names: OnceCell<asm::DeclaredNames>,
    shortfalls: RefCell<FxHashMap<Requirement, Vec<unmet::Shortfall>>>,
}

impl Context<'_> {
    fn targets(&self) -> TargetSet {
        self.program.targets
    }

    /// Whether nvcc's rules hold, as opposed to Clang's.
    fn is_cuda(&self) -> bool {
        self.unit.language == Language::Cuda
    }

    /// Whether a statement that was not understood could skip the code after it.
    fn may_jump(&self, statement: Span) -> bool {
        let jumps = self.jumps.get_or_init(|| {
            let keywords = [sym::RETURN, sym::GOTO, sym::BREAK, sym::CONTINUE];
            let tokens = self
                .unit
                .tokens
                .iter()
                .filter(|token| keywords.contains(&token.text));
            let mut jumps: Vec<_> = tokens
                .map(|token| (token.span.file.0, token.span.start))
                .collect();
            jumps.sort_unstable();
            jumps
        });
        let position = |offset| jumps.partition_point(|&jump| jump < (statement.file.0, offset));
        position(statement.start) < position(statement.end)
    }

    fn everywhere(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, span, self.targets(), message)
    }
}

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
mod asm_duplicates;
mod calls;
mod context;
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

use warplens_diagnostic::Findings;
use warplens_preprocess::Preprocessed;
use warplens_sema::hir::Program;
use warplens_target::Selection;

use self::context::Context;
pub use self::context::Options;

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
        asm_names: Default::default(),
        shortfalls: Default::default(),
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
    asm_duplicates::judge(&context, &survey, &mut optimiser, &mut report);
    memory_use::judge(&context, &survey, &mut optimiser, &mut report);
    launch_bounds::judge(&context, &mut report);
    report.finish()
}

//! Names, types, overloads, templates and constant evaluation: from a preprocessed unit to the typed
//! tree of its device code.
//!
//! Work is done on demand. Declaring files syntax under a name, and only what device code needs is
//! ever resolved, instantiated or parsed beyond its brackets.
//!
//! Invariants:
//! - Analysis never fails as a whole. What is not understood becomes a [`hir::Problem`], and an
//!   error only where no compiler could accept it.
//! - This crate never sees a path or an output format.

mod attributes;
mod availability;
mod class;
mod collector;
mod declare;
mod eval;
mod expr;
mod failure;
mod function;
pub mod hir;

pub mod limits;
mod names;
mod overload;
mod preamble;
mod prelude;

mod size;
mod state;
mod stmt;

mod template;
mod types;
mod variants;

pub use bumpalo::Bump;
pub use preamble::{Cut, Preamble, cuts};
use rustc_hash::FxHashSet;
use warplens_preprocess::{Preprocessed, Span};
use warplens_target::Selection;

/// The stack that [`analyze`] needs for the deepest input that it accepts.
pub const STACK_BYTES: usize = 256 << 20;

/// Says whether an analysis may grow to so many bytes. It may keep the analysis waiting.
pub trait Room {
    fn allows(&self, bytes: usize) -> bool;
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Has a config for each target of the unit, in all its classes.
    pub selection: &'a Selection,
    /// Also analyse what only code generation needs: the bodies of built-in functions and the
    /// bytes of variables.
    pub for_code_generation: bool,
    /// Note what [`Analysis::carry_over`] must know.
    pub may_carry_over: bool,
    pub math: MathOptions,
    pub dialect: Dialect,
    pub room: Option<&'a dyn Room>,
}

/// What the command says about the language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// The year of the C++ standard.
    pub standard: u16,
    /// `--expt-relaxed-constexpr`: device code may call any `constexpr` function.
    pub relaxed_constexpr: bool,
    /// `--extended-lambda`: host code may mark a lambda `__device__`.
    pub extended_lambda: bool,
    /// nvcc's host stub must be able to name a kernel's template arguments. Clang has no such limits.
    pub has_host_stubs: bool,
    /// False for NVRTC.
    pub has_host: bool,
    /// NVRTC's `-default-device`: what has no execution space is device code.
    pub default_device: bool,
    /// Also read the host functions of libraries that cannot lead to a kernel. It changes no result,
    /// which tests make sure of.
    pub reads_every_body: bool,
    /// Leave unread the inline functions, classes and aliases that nothing uses. The code is the
    /// same, but their errors are not found.
    pub skips_unused: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            standard: 2017,
            relaxed_constexpr: true,
            extended_lambda: true,
            has_host_stubs: true,
            has_host: true,
            default_device: false,
            reads_every_body: false,
            skips_unused: false,
        }
    }
}

/// nvcc's floating-point switches, which the built-in headers read through `__wl_option`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MathOptions {
    pub fast_math: bool,
    pub ftz: bool,
    pub prec_div: bool,
    pub prec_sqrt: bool,
    pub fmad: bool,
}

impl Default for MathOptions {
    fn default() -> Self {
        Self {
            fast_math: false,
            ftz: false,
            prec_div: true,
            prec_sqrt: true,
            fmad: true,
        }
    }
}

/// A program, and all that was worked out on the way to it.
pub struct Analysis<'a>(state::Sema<'a>);

impl<'a> Analysis<'a> {
    pub fn program(&self) -> &hir::Program<'a> {
        &self.0.program
    }

    /// Makes it a program of another class or toolkit of the same unit, which is quick, if that can be
    /// done. If not, it has no program until a later call succeeds.
    ///
    /// The result has the kernels and bodies that [`analyze`] would give, but may have
    /// [leftovers](Self::possible_leftovers).
    pub fn carry_over(
        &mut self,
        class: &Preprocessed,
        options: Options,
    ) -> Option<&hir::Program<'a>> {
        self.0.measure_stack_from_here();
        let is_carried = options.dialect == self.0.options.dialect
            && self.0.carry_over(class, options.selection);

        is_carried.then_some(&self.0.program)
    }

    /// Whether [`carry_over`](Self::carry_over) may still succeed.
    pub fn may_carry_over(&self) -> bool {
        self.0.may_carry_over()
    }

    /// The places of the uses that only an earlier class may have made.
    pub fn possible_leftovers(&self) -> FxHashSet<Span> {
        self.0.possible_leftovers()
    }
}

/// Analyses a unit. There is one program, unless an overload resolves differently within the class
/// of targets; then the programs divide the class between them.
pub fn analyze<'a>(
    arena: &'a Bump,
    unit: &'a Preprocessed,
    options: Options<'a>,
) -> Vec<Analysis<'a>> {
    let mut analyses = Vec::new();
    let mut classes = vec![unit.targets];
    while let Some(targets) = classes.pop() {
        let mut sema = state::Sema::new(arena, unit, options, targets);
        sema.declare_unit();
        sema.finish();
        match sema.tables.split {
            Some(part) => classes.extend([targets - part, part]),
            None => analyses.push(Analysis(sema)),
        }
    }
    analyses
}

impl state::Sema<'_> {
    /// Does all that follows the declaring of a unit.
    fn finish(&mut self) {
        self.find_leads();
        self.collect();
        if self.unit.is_host_pass {
            self.judge_host_code(self.unit);
        }
        self.check_unread_names();
    }
}

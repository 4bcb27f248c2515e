//! Names, types, overloads, templates and constant evaluation.

pub mod hir;

pub use bumpalo::Bump;
use warplens_preprocess::Preprocessed;
use warplens_target::Selection;

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// Has a config for each target of the unit.
    pub selection: &'a Selection,
    /// Also analyse what only code generation needs: the bodies of built-in functions and the
    /// bytes of variables.
    pub for_code_generation: bool,
    pub math: MathOptions,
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

/// Analyses a unit. There is one program, unless an overload resolves differently within the class
/// of targets; then the programs divide the class between them.
pub fn analyze<'a>(
    _arena: &'a Bump,
    _unit: &'a Preprocessed,
    _options: Options<'a>,
) -> Vec<hir::Program<'a>> {
    unimplemented!("the analysis is not written yet")
}

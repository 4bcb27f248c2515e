//! What the analysis finds, before it is given paths, lines or an output format.
//!
//! Invariants:
//! - A message, label or help text never lists the targets that fail. The driver merges the
//!   findings of all target classes and units by code, place and message, and names the targets
//!   afterwards.
//! - Verdicts follow from diagnostics alone, through [`Code::verdict`], so silencing a finding
//!   also lifts the verdict that it caused.
//! - Every span lies in the user's own source.

mod code;

pub use code::{Code, Severity, Verdict};
use warplens_preprocess::Span;
use warplens_target::{Requirement, TargetSet};

/// Everything that checking one target class of one unit yields.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Every kernel, with or without findings; one entry for each instantiation.
    pub kernels: Vec<Kernel>,
}

#[derive(Clone, Debug)]
pub struct Kernel {
    /// As the user would write it, such as `pool<__half>`.
    pub name: String,
    /// The name in the kernel's definition.
    pub span: Span,
    pub work: Work,
}

/// What is left of a kernel's body for one class of targets. More work is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Nothing,
    /// It prints a message, and may do no more.
    Prints,
    /// It may also print, but does no more.
    Traps,
    /// Anything else, or something that is not understood.
    Some,
}

/// One cause, however many targets or instantiations it breaks.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// The whole offending call, asm statement, declaration or `#include`.
    pub span: Span,
    /// The targets that are affected.
    pub targets: TargetSet,
    /// The function, builtin, instruction or header at fault, without arguments.
    pub name: Option<String>,
    pub requires: Option<Requirement>,
    /// Narrower places inside `span` or beside it, such as the modifier at fault.
    pub labels: Vec<Label>,
    /// The calls and instantiations that lead here, innermost first, ending in the kernel.
    pub via: Vec<Label>,
    /// Advice particular to this finding. Advice to guard the code or drop targets is the driver's.
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
    /// The kernels that reach the cause, as indices into [`Findings::kernels`]. Empty when it
    /// breaks the unit as a whole.
    pub kernels: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// A way to mend a finding. The driver turns it into text edits, and adds the one that silences.
#[derive(Clone, Debug)]
pub enum Fix {
    /// Compile `statement` only where the requirement holds, and trap elsewhere. It is the
    /// smallest enclosing statement that can go without breaking later code: not a declaration.
    Guard {
        statement: Span,
        /// The function is also compiled for the host, which keeps the statement.
        is_for_host_too: bool,
    },
    /// Leave a declaration that nothing names out where the requirement does not hold.
    Omit { declaration: Span },
    /// Replace each span by its text; an empty span inserts.
    Replace {
        title: String,
        edits: Vec<(Span, String)>,
        /// It cannot turn a build error into a fault at run time.
        is_safe: bool,
    },
}

impl Findings {
    /// Every place that they name.
    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let diagnostics = self.diagnostics.iter_mut().flat_map(|it| {
            let fixes = it.fixes.iter_mut().flat_map(|fix| match fix {
                Fix::Guard {
                    statement: span, ..
                }
                | Fix::Omit { declaration: span } => vec![span],
                Fix::Replace { edits, .. } => edits.iter_mut().map(|edit| &mut edit.0).collect(),
            });
            let labels = it
                .labels
                .iter_mut()
                .chain(&mut it.via)
                .map(|label| &mut label.span);
            labels.chain(fixes).chain([&mut it.span])
        });
        diagnostics.chain(self.kernels.iter_mut().map(|it| &mut it.span))
    }
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, targets: TargetSet, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            span,
            targets,
            name: None,
            requires: None,
            labels: Vec::new(),
            via: Vec::new(),
            help: None,
            fixes: Vec::new(),
            kernels: Vec::new(),
        }
    }

    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    pub fn with_requirement(mut self, requirement: Requirement) -> Self {
        self.requires = Some(requirement);
        self
    }

    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label::new(span, message));
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl Label {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
        }
    }
}

//! Kernels that build and launch, but whose body is compiled out.

use warplens_diagnostic::{Code, Diagnostic, Work};
use warplens_preprocess::{Sources, Span};
use warplens_target::TargetSet;

use super::written;

/// What one kernel does on the targets that have it.
#[derive(Clone, Copy, Default)]
pub(super) struct Workload {
    pub nothing: TargetSet,
    pub traps: TargetSet,
    pub works: TargetSet,
}

impl Workload {
    pub fn add(&mut self, work: Work, targets: TargetSet) {
        match work {
            Work::Nothing => self.nothing |= targets,
            Work::Traps => self.traps |= targets,
            Work::Prints | Work::Some => self.works |= targets,
        }
    }

    pub fn is_ever_idle(self) -> bool {
        !(self.nothing | self.traps).is_empty()
    }
}

/// Whether the text shows a kernel to be a stub, as opposed to one that is empty by design.
pub(super) fn is_guarded(sources: &Sources, name: Span) -> bool {
    let file = sources.file(name.file);
    written::definition(file, name).is_some_and(|(_, body)| written::is_guarded(file, body))
}

pub(super) fn warning(kernel: &str, span: Span, targets: TargetSet) -> Diagnostic {
    // The instantiations of a template are one finding.
    let name = kernel.split('<').next().unwrap_or(kernel);
    let message = format!("kernel `{name}` does nothing, because its body is compiled out");
    Diagnostic::new(Code::EmptyKernel, span, targets, message)
        .with_name(name)
        .with_help("add an `#else` with a fallback, or with `__trap();` so that a launch fails")
}

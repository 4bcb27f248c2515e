//! What is wrong with a command.

use warplens_diagnostic::Code;

use crate::Flags;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProblemKind {
    /// An option or a value that no row has. It is skipped.
    Unknown,
    /// The unit is judged, but may fail for reasons that were not seen.
    Unmodelled,
    /// Only `compile` is affected.
    Untranslatable,
    /// Too little is known for any finding to be proof.
    Unjudged,
    /// The toolkit does not build for the targets; the code says why.
    Refused(Code),
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { kind, message }
    }
}

impl Flags {
    /// Whether a problem takes the place of all findings.
    pub(crate) fn is_blocked(&self) -> bool {
        let mut kinds = self.problems.iter().map(|problem| problem.kind);
        kinds.any(|kind| matches!(kind, ProblemKind::Unjudged | ProblemKind::Refused(_)))
    }
}

//! Why a piece of analysis failed, and when that comes to matter.
//!
//! Most failures are harmless: they rule out a template, or lie in host code. Each is filed as an
//! untranslatable [`Problem`], and gets its real kind only when device code turns out to depend on it.

use crate::prelude::*;

pub(crate) type Res<T> = Result<T, Failure>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Failure {
    pub id: ProblemId,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The code breaks a rule of the language, so substitution may drop a candidate over it.
    IllFormed,
    /// We cannot tell what the code means.
    Unknown,
    /// The meaning depends on a template parameter that has no argument here.
    Dependent,
    /// The pattern under expansion names a pack without elements.
    EmptyPack,
}

impl Failure {
    pub const DEPENDENT: Failure = Failure {
        id: ProblemId(0),
        cause: Cause::Dependent,
    };
    pub const EMPTY_PACK: Failure = Failure {
        id: ProblemId(1),
        cause: Cause::EmptyPack,
    };
    /// A substitution needs its own result.
    pub const RECURSIVE: Failure = Failure {
        id: ProblemId(2),
        cause: Cause::IllFormed,
    };
}

/// What a problem becomes once it is reported.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pending {
    cause: Cause,
    kind: ProblemKind,
}

/// Turns an ill-formed substitution into `None`.
pub(crate) fn well_formed<T>(result: Res<T>) -> Res<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Failure {
            cause: Cause::IllFormed,
            ..
        }) => Ok(None),
        Err(failure) => Err(failure),
    }
}

impl Sema<'_> {
    pub fn reserve_signals(&mut self) {
        for cause in [Cause::Dependent, Cause::EmptyPack, Cause::IllFormed] {
            let message = "a template parameter is used in a way that warplens cannot follow";
            self.fail(cause, ProblemKind::Unresolved, Span::NONE, message.into());
        }
    }

    fn fail(&mut self, cause: Cause, kind: ProblemKind, span: Span, message: String) -> Failure {
        self.failures.push(Pending { cause, kind });
        let problem = Problem {
            kind: ProblemKind::Untranslatable,
            message,
            name: None,
            suggestion: None,
            span,
            within: self.frame.function,
        };
        Failure {
            id: ProblemId(push(&mut self.program.problems, problem)),
            cause,
        }
    }

    /// Code that we do not understand, though it may well be valid.
    pub fn unknown(&mut self, span: Span, message: impl Into<String>) -> Failure {
        self.fail(
            Cause::Unknown,
            ProblemKind::Unresolved,
            span,
            message.into(),
        )
    }

    pub fn unsupported(&mut self, span: Span, plural: &str) -> Failure {
        self.unknown(span, format!("{plural} are not supported"))
    }

    /// Something that we cannot translate, but that hides nothing from `check`.
    pub fn untranslatable(&mut self, span: Span, message: impl Into<String>) -> Failure {
        self.fail(
            Cause::Unknown,
            ProblemKind::Untranslatable,
            span,
            message.into(),
        )
    }

    /// Code that looks ill-formed, by rules subtle enough that we do not call it an error.
    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> Failure {
        self.fail(
            Cause::IllFormed,
            ProblemKind::Unresolved,
            span,
            message.into(),
        )
    }

    /// Code that no compiler accepts.
    pub fn error(&mut self, kind: ErrorKind, span: Span, message: impl Into<String>) -> Failure {
        let kind = if span.is_builtin() {
            ProblemKind::Unresolved
        } else {
            ProblemKind::Error(kind)
        };
        self.fail(Cause::IllFormed, kind, span, message.into())
    }

    /// Code that breaks a simple rule. It is an error where nothing could have misled us: outside
    /// templates, with every header at hand, and with no class among the types involved.
    pub fn mistake(
        &mut self,
        kind: ErrorKind,
        span: Span,
        involved: &[Type],
        message: impl Into<String>,
    ) -> Failure {
        let has_class = !self.is_c() && involved.iter().any(|&ty| self.leads_to_class(ty));
        if has_class || self[self.cx.env.scope].templated || !self.sees_every_declaration() {
            return self.invalid(span, message);
        }
        self.error(kind, span, message)
    }

    /// A [`Self::mistake`] of no particular kind.
    pub fn misuse(&mut self, span: Span, involved: &[Type], message: impl Into<String>) -> Failure {
        self.mistake(ErrorKind::Invalid, span, involved, message)
    }

    pub fn sees_every_declaration(&self) -> bool {
        self.unit.missing_includes.is_empty()
            && !self.has_unread_declarations
            && !self.frame.has_unread_statement
    }

    pub fn unreadable(&mut self, text: &ast::Unreadable) -> Failure {
        if text.past_limit {
            return self.exhaust(text.span, text.message.into());
        }
        // The parser is never certain where an unknown name could be a macro or a template.
        if text.certain && !self.names_toolkit_macro(text.tokens) {
            return self.error(ErrorKind::Syntax, text.span, text.message);
        }
        self.unknown(text.span, text.message)
    }

    /// Ends the analysis: every later step fails with this same failure.
    pub fn past_limit(
        &mut self,
        span: Span,
        what: &str,
        limit: impl std::fmt::Display,
        unit: &str,
    ) -> Failure {
        self.exhaust(
            span,
            format!("{what} more than {limit} {unit}, which is warplens's limit"),
        )
    }

    fn exhaust(&mut self, span: Span, message: String) -> Failure {
        if let Some(failure) = self.exhausted {
            return failure;
        }
        let failure = self.fail(
            Cause::Unknown,
            ProblemKind::Error(ErrorKind::Limit),
            span,
            message,
        );
        (self.exhausted, self.program.is_cut_short) = (Some(failure), true);
        self.report(failure);
        failure
    }

    pub fn named(&mut self, failure: Failure, name: Symbol) -> Failure {
        self.program[failure.id].name = Some(name);
        failure
    }

    /// The same complaint, about code that may be fine after all.
    pub fn doubted(&mut self, failure: Failure) -> Failure {
        let problem = &self.program[failure.id];
        self.unknown(problem.span, problem.message.clone())
    }

    pub fn failure_of(&self, id: ProblemId) -> Failure {
        Failure {
            id,
            cause: self.failures[id.index()].cause,
        }
    }

    /// Whether it is about a name that nothing at hand declares, or a kind of type that we lack.
    pub fn is_missing_name(&self, failure: Failure) -> bool {
        self.program[failure.id].name.is_some()
    }

    pub fn is_error(&self, failure: Failure) -> bool {
        matches!(
            self.failures[failure.id.index()].kind,
            ProblemKind::Error(_)
        )
    }

    /// Lets the failure count for the verdict.
    pub fn report(&mut self, failure: Failure) {
        self.program[failure.id].kind = self.failures[failure.id.index()].kind;
    }

    /// Reports a failure because of which some device code was not found at all.
    pub fn report_missed_code(&mut self, failure: Failure) {
        self.report(failure);
        self.program.missed_code.push(failure.id);
    }

    /// The failure, moved to `at` if it has no place in the user's code.
    pub fn placed(&mut self, mut failure: Failure, at: Span) -> Failure {
        let problem = &self.program[failure.id];
        if problem.span.is_builtin() && !at.is_builtin() || problem.span == Span::NONE {
            // A limit is one cause, however much fails after it.
            if self.exhausted == Some(failure) {
                self.program[failure.id].span = at;
                return failure;
            }
            let (message, name) = (problem.message.clone(), problem.name);
            let kind = self.failures[failure.id.index()].kind;
            failure = self.fail(Cause::Unknown, kind, at, message);
            self.program[failure.id].name = name;
        }
        failure
    }

    /// Files a failure that analysis goes on after, to be reported if device code needs this frame.
    pub fn recover(&mut self, failure: Failure, at: Span) -> ProblemId {
        let failure = self.placed(failure, at);
        self.frame.effects.failures.push(failure);
        failure.id
    }
}

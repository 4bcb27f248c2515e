//! Why a piece of analysis failed, and when that comes to matter.
//!
//! Most failures are harmless: they rule out a template, or lie in code that nothing needs. Each is
//! filed as an untranslatable [`Problem`] without words, and gets its message and its real kind only
//! when something turns out to depend on it.

use bumpalo::Bump;

use crate::prelude::*;

pub(crate) type Res<T> = Result<T, Failure>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The code breaks a rule of the language. Only this drops a candidate ([temp.deduct.general]) or
    /// becomes an error.
    IllFormed(ProblemId),
    /// We cannot tell what the code means. It spreads to whatever depends on it.
    Unknown(ProblemId),
    /// The meaning depends on a template parameter that has no argument here.
    Dependent,
    /// The pattern under expansion names a pack without elements.
    EmptyPack,
}

impl Failure {
    /// A substitution needs its own result.
    pub const RECURSIVE: Failure = Failure::IllFormed(ProblemId(2));

    pub fn id(self) -> ProblemId {
        match self {
            Failure::IllFormed(id) | Failure::Unknown(id) => id,
            Failure::Dependent => ProblemId(0),
            Failure::EmptyPack => ProblemId(1),
        }
    }

    pub fn is_ill_formed(self) -> bool {
        matches!(self, Failure::IllFormed(_))
    }
}

/// Turns an ill-formed substitution into `None`.
pub(crate) fn well_formed<T>(result: Res<T>) -> Res<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Failure::IllFormed(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// A message that is not written out until it is reported.
#[derive(Clone, Copy)]
pub(crate) enum Wording<'a> {
    Fixed(&'a str),
    Deferred(&'a (dyn Fn(&Program) -> String + Sync)),
}

pub(crate) trait Message<'a> {
    fn keep(self, arena: &'a Bump) -> Wording<'a>;
}

impl<'a> Message<'a> for &'a str {
    fn keep(self, _: &'a Bump) -> Wording<'a> {
        Wording::Fixed(self)
    }
}

impl<'a> Message<'a> for String {
    fn keep(self, arena: &'a Bump) -> Wording<'a> {
        Wording::Fixed(arena.alloc_str(&self))
    }
}

impl<'a> Message<'a> for Wording<'a> {
    fn keep(self, _: &'a Bump) -> Wording<'a> {
        self
    }
}

pub(crate) struct Deferred<F>(pub F);

impl<'a, F: Fn(&Program) -> String + Copy + Sync + 'a> Message<'a> for Deferred<F> {
    fn keep(self, arena: &'a Bump) -> Wording<'a> {
        Wording::Deferred(arena.alloc(self.0))
    }
}

/// Like `format!`, but run only if the failure is reported. A name before the text is bound to the program.
macro_rules! worded {
    ($program:ident, $($words:tt)*) => {
        $crate::failure::Deferred(move |$program: &$crate::hir::Program| format!($($words)*))
    };
    ($($words:tt)*) => {
        $crate::failure::Deferred(move |_: &$crate::hir::Program| format!($($words)*))
    };
}
pub(crate) use worded;

/// What a problem becomes once it is reported.
#[derive(Clone, Copy)]
pub(crate) struct Pending<'a> {
    failure: Failure,
    kind: ProblemKind,
    wording: Wording<'a>,
}

impl<'a> Sema<'a> {
    pub fn reserve_signals(&mut self) {
        let signals: [fn(ProblemId) -> Failure; 3] = [
            |_| Failure::Dependent,
            |_| Failure::EmptyPack,
            Failure::IllFormed,
        ];
        for signal in signals {
            let message = "a template parameter is used in a way that warplens cannot follow";
            self.fail(signal, ProblemKind::Unresolved, Span::NONE, message);
        }
    }

    pub fn fail(
        &mut self,
        class: fn(ProblemId) -> Failure,
        kind: ProblemKind,
        span: Span,
        message: impl Message<'a>,
    ) -> Failure {
        let problem = Problem {
            kind: ProblemKind::Untranslatable,
            message: String::new(),
            name: None,
            suggestion: None,
            help: None,
            cause: None,
            span,
            within: self.frame.function,
        };
        let failure = class(ProblemId(push(&mut self.program.problems, problem)));
        self.tables.failures.push(Pending {
            failure,
            kind,
            wording: message.keep(self.arena),
        });
        failure
    }

    /// Writes the message out, for a failure that later stages may come across.
    pub fn worded(&mut self, failure: Failure) -> ProblemId {
        let id = failure.id();
        if self.program[id].message.is_empty() {
            self.program[id].message = match self.tables.failures[id.index()].wording {
                Wording::Fixed(text) => text.into(),
                Wording::Deferred(write) => write(&self.program),
            };
        }
        id
    }

    /// Code that we do not understand, though it may well be valid.
    pub fn unknown(&mut self, span: Span, message: impl Message<'a>) -> Failure {
        self.fail(Failure::Unknown, ProblemKind::Unresolved, span, message)
    }

    pub fn unsupported(&mut self, span: Span, plural: &'static str) -> Failure {
        self.unknown(span, worded!("{plural} are not supported"))
    }

    /// Something that we cannot translate, but that hides nothing from `check`.
    pub fn untranslatable(&mut self, span: Span, message: impl Message<'a>) -> ProblemId {
        let failure = self.fail(Failure::Unknown, ProblemKind::Untranslatable, span, message);
        self.worded(failure)
    }

    /// Code that no compiler accepts, whatever the text that we could not read may hold.
    pub fn error(&mut self, kind: ErrorKind, span: Span, message: impl Message<'a>) -> Failure {
        let kind = if span.is_builtin() {
            ProblemKind::Unresolved
        } else {
            ProblemKind::Error(kind)
        };
        self.fail(Failure::IllFormed, kind, span, message)
    }

    /// Code that breaks a rule of the language.
    pub fn ill_formed(&mut self, span: Span, message: impl Message<'a>) -> Failure {
        self.ill_typed(ErrorKind::Invalid, span, &[], message)
    }

    /// The same, for a rule about these types. It proves nothing if a declaration may be missing: from
    /// a header, or from a library of which only a subset is built in. Nor does it inside a library,
    /// whose authors have built it.
    pub fn ill_typed(
        &mut self,
        kind: ErrorKind,
        span: Span,
        involved: &[Type],
        message: impl Message<'a>,
    ) -> Failure {
        if self.sees_every_declaration()
            && !self.in_library_header(span)
            && !involved.iter().any(|&ty| self.is_from_subset(ty))
        {
            return self.error(kind, span, message);
        }
        self.mismatch(span, message)
    }

    /// Something that rules a candidate out, but that proves no error anywhere else.
    pub fn mismatch(&mut self, span: Span, message: impl Message<'a>) -> Failure {
        self.fail(Failure::IllFormed, ProblemKind::Unresolved, span, message)
    }

    /// Something is needed while it is being worked out. We work on demand, so a compiler that goes
    /// in the order of the text may not meet the circle.
    pub fn circular(&mut self, span: Span, message: impl Message<'a>) -> Failure {
        self.mismatch(span, message)
    }

    pub fn sees_every_declaration(&self) -> bool {
        self.unit.missing_includes.is_empty()
            && !self.tables.unread.in_user_code
            && !self.frame.has_unread_statement
    }

    pub fn unreadable(&mut self, text: &ast::Unreadable<'a>) -> Failure {
        if text.past_limit {
            return self.exhaust(text.span, text.message);
        }
        // The parser is never certain where an unknown name could be a macro or a template.
        if text.certain
            && !self.tables.unread.may_be_valid
            && !self.in_library_header(text.span)
            && !self.names_toolkit_macro(text.tokens)
        {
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

    pub fn exhaust(&mut self, span: Span, message: impl Message<'a>) -> Failure {
        if let Some(failure) = self.tables.exhausted {
            return failure;
        }
        let failure = self.fail(
            Failure::Unknown,
            ProblemKind::Error(ErrorKind::Limit),
            span,
            message,
        );
        (self.tables.exhausted, self.program.is_cut_short) = (Some(failure), true);
        self.report(failure);
        failure
    }

    pub fn named(&mut self, failure: Failure, name: Symbol) -> Failure {
        self.program[failure.id()].name = Some(name);
        failure
    }

    /// A failure outside the immediate context of a substitution, which therefore drops no candidate
    /// ([temp.deduct.general]).
    pub fn hard(&mut self, failure: Failure) -> Failure {
        match failure {
            Failure::Unknown(_) => failure,
            _ => self.copied(failure, self.program[failure.id()].span),
        }
    }

    /// The same complaint, where nvcc is known to accept more than we do.
    pub fn unproved(&mut self, failure: Failure) -> Failure {
        if self.tables.exhausted == Some(failure)
            || matches!(
                failure,
                Failure::Dependent | Failure::EmptyPack | Failure::Unknown(_)
            )
        {
            return failure;
        }
        let copy = self.hard(failure);
        self.tables.failures[copy.id().index()].kind = ProblemKind::Unresolved;
        copy
    }

    pub fn is_untranslatable(&self, id: ProblemId) -> bool {
        self.tables.failures[id.index()].kind == ProblemKind::Untranslatable
    }

    fn copied(&mut self, failure: Failure, span: Span) -> Failure {
        let Pending { kind, wording, .. } = self.tables.failures[failure.id().index()];
        let Problem { name, help, .. } = self.program[failure.id()];
        let copy = self.fail(Failure::Unknown, kind, span, wording);
        (self.program[copy.id()].name, self.program[copy.id()].help) = (name, help);
        copy
    }

    pub fn failure_of(&self, id: ProblemId) -> Failure {
        self.tables.failures[id.index()].failure
    }

    /// Whether it is about a name that nothing at hand declares, or a kind of type that we lack.
    pub fn is_missing_name(&self, failure: Failure) -> bool {
        self.program[failure.id()].name.is_some()
    }

    pub fn is_error(&self, failure: Failure) -> bool {
        matches!(
            self.tables.failures[failure.id().index()].kind,
            ProblemKind::Error(_)
        )
    }

    /// Lets the failure count for the verdict.
    pub fn report(&mut self, failure: Failure) {
        let id = self.worded(failure);
        self.program[id].kind = self.tables.failures[id.index()].kind;
    }

    /// Reports one of CUDA's own rules that `user` breaks.
    pub fn report_within(&mut self, failure: Failure, user: FunctionId) {
        self.program[failure.id()].within = Some(user);
        self.report(failure);
    }

    /// Reports a failure because of which some device code was not found at all.
    pub fn report_missed_code(&mut self, failure: Failure) {
        self.report(failure);
        self.program.missed_code.push(failure.id());
    }

    /// The failure, moved to `at` if it has no place in the user's code.
    pub fn placed(&mut self, failure: Failure, at: Span) -> Failure {
        let span = self.program[failure.id()].span;
        if !(span.is_builtin() && !at.is_builtin() || span == Span::NONE) {
            return failure;
        }
        // A limit is one cause, however much fails after it.
        if self.tables.exhausted == Some(failure) {
            self.program[failure.id()].span = at;
            return failure;
        }
        self.copied(failure, at)
    }

    /// Files a failure that analysis goes on after, to be reported if anything needs this frame.
    pub fn recover(&mut self, failure: Failure, at: Span) -> ProblemId {
        let failure = self.placed(failure, at);
        self.frame.effects.failures.push(failure);
        self.worded(failure)
    }
}

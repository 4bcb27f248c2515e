//! What a header that was not read means for a verdict.
//!
//! A header of no known library may define anything, and is always reported. One of a known library
//! is reported only where it matters. An error that either could explain is no proof, and becomes
//! undetermined.

use warplens_db::has_builtin_prefix;
use warplens_diagnostic::{Code, Diagnostic, Verdict};
use warplens_preprocess::{
    Doubt, FileId, KnownLibrary, MissingInclude, Preprocessed, Sources, Span, Token, TokenKind,
    Unread, sym, tokenize,
};

use crate::catalog;

/// How far before a syntax error a library's macro is taken to explain it, in tokens.
const MACRO_REACH: usize = 200;

/// Weakens the `findings` that are no proof, and gives those about the headers themselves.
pub(crate) fn judge<'d>(
    sources: &Sources,
    class: &Preprocessed,
    findings: impl Iterator<Item = &'d mut Diagnostic>,
) -> Vec<Diagnostic> {
    if class.missing_includes.is_empty() && class.doubts.is_empty() {
        return Vec::new();
    }
    let mut judge = Judge {
        sources,
        class,
        reported: Vec::new(),
    };
    for doubt in &class.doubts {
        let is_missing = matches!(doubt.cause.unread, Unread::Missing(_));
        if is_missing || judge.tokens(doubt.region).iter().any(is_for_gpus) {
            judge.report_doubt(doubt);
        }
    }
    for include in &class.missing_includes {
        // A library that is installed comes whole, so the real build lacks the header too.
        let is_real = |it: &KnownLibrary| it.replaceable.is_some_and(|it| class.is_real(it));
        if include.library.is_none_or(is_real) {
            judge.report(include);
        }
    }
    for finding in findings {
        match finding.code.verdict() {
            Verdict::Fails => judge.weaken(finding),
            Verdict::Undetermined => judge.blame(finding),
            Verdict::Ok => {}
        }
    }
    judge.reported
}

struct Judge<'a> {
    sources: &'a Sources,
    class: &'a Preprocessed,
    reported: Vec<Diagnostic>,
}

impl<'a> Judge<'a> {
    fn weaken(&mut self, error: &mut Diagnostic) {
        let class = self.class;
        let places = || {
            [error.span]
                .into_iter()
                .chain(error.via.iter().map(|it| it.span))
        };
        let covers = |doubt: &&Doubt| {
            contains(error.span, doubt.region) || places().any(|it| contains(doubt.region, it))
        };
        let help = if let Some(doubt) = class.doubts.iter().find(covers) {
            self.report_doubt(doubt);
            format!(
                "this depends on `{}`, which a header that was not read may define",
                doubt.cause.name
            )
        } else if let Some(include) = class
            .missing_includes
            .iter()
            .find(|it| self.explains(it, error))
        {
            self.report(include);
            format!("`{}` was not found, and may make this valid", include.name)
        } else {
            return;
        };
        (error.code, error.help) = (Code::Undetermined, Some(help));
        error.fixes.clear();
    }

    /// Whether a header could make an error go away by what it defines.
    fn explains(&self, include: &MissingInclude, error: &Diagnostic) -> bool {
        let is_before =
            include.span.file != error.span.file || include.span.start < error.span.start;
        is_before
            && match (include.library, error.code) {
                (library, Code::Syntax) => {
                    let may_define = |name: &str| library.is_none_or(|it| it.may_define(name));
                    self.macro_candidates(error.span)
                        .into_iter()
                        .any(may_define)
                }
                // Projects keep their polyfills of the toolkit's functions in headers.
                (None, _) => {
                    let is_function =
                        |name| warplens_headers::declarations_named(name).next().is_some();
                    error.requires.is_some() && error.name.as_deref().is_some_and(is_function)
                }
                (Some(_), _) => false,
            }
    }

    /// The names that would change how a place is parsed, if they were macros: those in capitals
    /// nearby, and those that are called in its statement or around it.
    fn macro_candidates(&self, place: Span) -> Vec<&'static str> {
        let before = self
            .tokens(Span { start: 0, ..place })
            .iter()
            .rev()
            .take(MACRO_REACH);
        let (mut names, mut depth, mut is_called) = (Vec::new(), 0_u32, false);
        let mut in_statement = true;
        for token in before {
            let name = token.text.as_str();
            let is_name = token.kind == TokenKind::Identifier && !token.text.is_well_known();
            let is_in_capitals = name.len() > 2 && !name.contains(char::is_lowercase);
            if is_name && (is_called || is_in_capitals) {
                names.push(name);
            }
            is_called = token.text == sym::L_PAREN && (in_statement || depth == 0);
            match token.text {
                sym::R_PAREN => depth += 1,
                sym::L_PAREN => depth = depth.saturating_sub(1),
                sym::SEMI | sym::L_BRACE | sym::R_BRACE if depth == 0 => {
                    in_statement &= token.span.start >= place.start;
                }
                _ => {}
            }
        }
        names
    }

    /// Reports the library whose names stand in what is undetermined.
    fn blame(&mut self, finding: &mut Diagnostic) {
        let named = tokenize(finding.name.as_deref().unwrap_or_default(), FileId::NONE, 0);
        let words = || {
            named
                .iter()
                .chain(self.tokens(finding.span))
                .map(|it| it.text.as_str())
        };
        let missing = &self.class.missing_includes;
        let needs = |library: &KnownLibrary| words().any(|word| library.may_declare(word));
        if let Some(include) = missing.iter().find(|it| it.library.is_some_and(needs)) {
            self.report(include);
        } else if finding.help.is_none() && self.reported.is_empty() && !missing.is_empty() {
            let names = Vec::from_iter(missing.iter().take(3).map(|it| format!("`{}`", it.name)));
            let more = if missing.len() > 3 { " and others" } else { "" };
            finding.help = Some(format!("warplens did not find {}{more}", names.join(", ")));
        }
    }

    fn report_doubt(&mut self, Doubt { cause, .. }: &Doubt) {
        match cause.unread {
            Unread::Missing(include) => {
                let label = format!("it may define `{}`, which is tested here", cause.name);
                let finding = self.report(&include);
                if finding.labels.is_empty() {
                    *finding = finding.clone().with_label(cause.test, label);
                }
            }
            Unread::Subset(library) => {
                let (name, of) = (cause.name, library.name);
                let message =
                    format!("`{name}` is tested, and only the real headers of {of} can tell");
                self.add(cause.test, name.as_str(), message, library.remedy);
            }
        }
    }

    fn report(&mut self, include: &MissingInclude) -> &mut Diagnostic {
        let (name, library) = (include.name.as_str(), include.library);
        let (message, remedy) = match library {
            None => (
                format!("cannot find the header `{name}`"),
                KnownLibrary::BY_OPTION,
            ),
            Some(library) if library.replaceable.is_some_and(|it| self.class.is_real(it)) => (
                format!(
                    "cannot find the header `{name}` in {}, as it is installed here",
                    library.name
                ),
                KnownLibrary::BY_OPTION,
            ),
            Some(library) => (
                format!("cannot find the header `{name}` of {}", library.name),
                library.remedy,
            ),
        };
        self.add(include.span, name, message, remedy)
    }

    /// Each name is reported once.
    fn add(&mut self, span: Span, name: &str, message: String, remedy: &str) -> &mut Diagnostic {
        let known = self
            .reported
            .iter()
            .position(|it| it.name.as_deref() == Some(name));
        let index = known.unwrap_or_else(|| {
            let finding = Diagnostic::new(Code::MissingInclude, span, self.class.targets, message);
            self.reported
                .push(finding.with_name(name).with_help(remedy));
            self.reported.len() - 1
        });
        &mut self.reported[index]
    }

    /// The tokens under a span, as they are written.
    fn tokens(&self, span: Span) -> &'a [Token] {
        let tokens = self.sources.file(span.file).tokens();
        let index_of = |offset| tokens.partition_point(|token| token.span.start < offset);
        &tokens[index_of(span.start)..index_of(span.end)]
    }
}

fn contains(region: Span, place: Span) -> bool {
    region.file == place.file && (region.start..region.end).contains(&place.start)
}

fn is_for_gpus(token: &Token) -> bool {
    let name = token.text.as_str();
    matches!(token.text, sym::DEVICE | sym::GLOBAL)
        || catalog::is_asm(token)
        || has_builtin_prefix(name)
        || catalog::depends_on_target(name)
}

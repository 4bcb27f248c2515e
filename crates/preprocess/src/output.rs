//! What the preprocessor hands to the later stages.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::text::ClassText;
use crate::{
    DevicePassHeader, Edit, FileId, HeaderId, KnownLibrary, Moves, Replaceable, Span, Symbol,
    TargetSet, Token,
};

/// A unit as one class of targets sees it.
#[derive(Clone, PartialEq, Debug)]
pub struct Preprocessed {
    pub targets: TargetSet,
    /// The tokens are those that the host compiler gets when it builds for `targets`.
    pub is_host_pass: bool,

    pub language: Language,
    pub(crate) text: ClassText,
    pub errors: Vec<Error>,
    pub missing_includes: Vec<MissingInclude>,
    /// The built-in headers that are visible, the implicit ones too, each once.
    pub headers: Vec<IncludedHeader>,
    pub doubts: Vec<Doubt>,
    /// The edits since the text that an analysis was made of. Headers have its marks, tokens do not.
    pub moves: Moves,
    pub(crate) defined_macros: Arc<FxHashMap<Symbol, TargetSet>>,
    /// The class as the engine knew it.
    pub(crate) view: TargetSet,
    pub(crate) real: [bool; Replaceable::COUNT],
    pub(crate) asks_for: [bool; DevicePassHeader::ALL.len()],
    pub(crate) provenances: Arc<Provenances>,
}

impl Preprocessed {
    pub fn tokens(&self) -> &[Token] {
        self.text.tokens()
    }

    /// The same tokens, for one who does not need them in one piece.
    pub fn iter_tokens(&self) -> impl Iterator<Item = &Token> {
        self.text.iter()
    }

    /// What turns these tokens into another's, in order. Nothing if they are far apart, or if the
    /// two disagree on whose a file is.
    pub fn edits_to(&self, other: &Preprocessed) -> Option<Vec<Edit>> {
        let edits = self.text.edits_to(&other.text, &other.moves)?;
        let agree =
            |token: &Token| self.provenance(token.span.file) == other.provenance(token.span.file);
        let are_alike = edits.iter().flat_map(|edit| &edit.new).all(agree);
        are_alike.then_some(edits)
    }

    /// What is declared, or may be, besides the tokens: by which built-in headers, in which language,
    /// which libraries are real, and which headers are missing.
    pub fn header_set(&self) -> impl Eq + Hash + use<> {
        let builtin = BTreeSet::from_iter(self.headers.iter().map(|it| it.header));
        let missing = Vec::from_iter(self.missing_includes.iter().map(|it| it.name));
        (builtin, self.language, self.real, missing)
    }

    /// A copy with only the first tokens.
    pub fn truncated(&self, length: usize) -> Preprocessed {
        Preprocessed {
            text: self.text.truncated(length),
            ..self.clone()
        }
    }

    /// A copy for an analysis that was made before some edits.
    pub fn after(&self, moves: &Moves) -> Preprocessed {
        let mut copy = self.clone();
        copy.headers
            .iter_mut()
            .for_each(|it| it.span = moves.mark(it.span));
        copy.moves.clone_from(moves);
        copy
    }
    /// Whether a library's real headers are read. If not, a name that its built-in subset lacks may
    /// well exist.
    pub fn is_real(&self, library: Replaceable) -> bool {
        self.real[library as usize]
    }

    /// Whether the real compiler has not read a header here, although its declarations are in the tokens.
    pub fn lacks(&self, header: DevicePassHeader) -> bool {
        self.is_host_pass && !self.asks_for[header as usize] && self.missing_includes.is_empty()
    }

    /// Whose a file is. This is one look into a vector.
    #[inline]
    pub fn provenance(&self, file: FileId) -> Provenance {
        let noted = self.provenances.0.get(file.0 as usize);
        noted.copied().flatten().unwrap_or(Provenance::Library)
    }

    /// Whether a place is in a system header or a library, where compilers are lenient.
    #[inline]
    pub fn is_system(&self, span: Span) -> bool {
        self.provenance(span.file) != Provenance::User
    }

    /// Whether the user's files or options leave a macro defined at the end of the unit, for any
    /// target of the class.
    pub fn is_macro_defined(&self, name: Symbol) -> bool {
        self.defined_macros
            .get(&name)
            .is_some_and(|targets| targets.intersects(self.view))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Provenance {
    User,
    /// Found through `-isystem`, or marked by `#pragma GCC system_header`.
    System,
    /// Built in, or from an [`Installation`](crate::Installation).
    Library,
}

/// By the id of each file that a unit has read.
#[derive(Default, PartialEq, Debug)]
pub(crate) struct Provenances(Vec<Option<Provenance>>);

impl Provenances {
    /// Says whether the file is new.
    pub fn note(&mut self, file: FileId, provenance: Provenance) -> bool {
        let index = file.0 as usize;
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        let known = self.0[index];
        self.0[index] = known.max(Some(provenance));
        known.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Language {
    /// CUDA C++ as nvcc's device pass reads it.
    #[default]
    Cuda,
    /// HIP C++ as Clang's device pass reads it.
    Hip,
    /// GNU C as Clang reads it for a GPU.
    C,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum ErrorKind {
    /// An `#error` directive; the message is its text.
    ErrorDirective,
    /// A directive, a macro call or a comment that every compiler refuses.
    Malformed,
    /// An included file exists, but cannot be read as source text.
    Unreadable,
    /// The unit is past one of the [`limits`](crate::limits), and has no tokens.
    Limit,
}

/// An `#include` that found neither a file nor a built-in header.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct MissingInclude {
    pub name: Symbol,
    /// Without one, the header may be the project's own, and may define anything.
    pub library: Option<&'static KnownLibrary>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct IncludedHeader {
    pub header: HeaderId,
    /// The user's `#include` that first brought it in, or [`Span::NONE`] for an implicit header.
    pub span: Span,
}

/// Text whose presence or meaning a header that was not read could have changed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Doubt {
    pub cause: DoubtCause,
    /// A conditional, a file that it includes, or a call of a macro that it defines.
    pub region: Span,
}

/// The condition from which a [`Doubt`] has spread.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct DoubtCause {
    /// The undefined macro, or the header of a `__has_include`.
    pub name: Symbol,
    pub test: Span,
    pub unread: Unread,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unread {
    Missing(MissingInclude),
    /// The real headers of a library whose built-in subset was read.
    Subset(&'static KnownLibrary),
}

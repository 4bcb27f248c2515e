//! The built-in headers and their index.
//!
//! The headers in `include/` are warplens's own account of the CUDA device API and of the libraries
//! that device code uses. The build script preprocesses each one once, cuts it into declarations
//! and files those by namespace and name. Including a header then only makes its part of the index
//! visible. `docs/headers.md` has the rules for writing one.
//!
//! Invariants:
//! - Nothing happens at start-up, and a declaration is lexed when it is first asked for.
//! - This crate knows what a declaration is called, never what it means.

mod index;
mod replacements;
mod rows;

use once_cell::race::OnceBox;
use warplens_preprocess::{
    FileId, HeaderId, IncludedHeader, Symbol, Token, TokenKind, sym, tokenize,
};

pub use index::Builtins;
use index::{CONDITION_HEADERS, DECLARATIONS, HEADERS, NAMESPACES, entries, text};
pub use replacements::Replacement;
use rows::{Entry, Slice};

/// The name under which a header is included.
pub fn header_name(header: HeaderId) -> &'static str {
    text(HEADERS[usize::from(header.0)].name)
}

/// The requirement of a header's `#pragma warplens requires`.
pub fn header_requirement(header: HeaderId) -> Option<&'static str> {
    Some(text(HEADERS[usize::from(header.0)].requires)).filter(|text| !text.is_empty())
}

/// Every header, each after those that it includes, where no cycle prevents that.
pub fn all_headers() -> impl Iterator<Item = HeaderId> {
    (0..HEADERS.len() as u16).map(HeaderId)
}

/// Every declaration of every indexed header, but for those of HIP.
pub fn all_declarations() -> impl Iterator<Item = Declaration> {
    (0..DECLARATIONS.len() as u32)
        .map(Declaration)
        .filter(|it| !it.is_of_hip())
}

/// The declarations that AMD targets have in the place of CUDA's. Many have the same names.
pub fn hip_declarations() -> impl Iterator<Item = Declaration> {
    (0..DECLARATIONS.len() as u32)
        .map(Declaration)
        .filter(|it| it.is_of_hip())
}

/// The declarations of a name, in any namespace of any header but those of HIP.
pub fn declarations_named(name: &str) -> impl Iterator<Item = Declaration> + use<> {
    indexed_as(name).filter(|it| !it.is_of_hip())
}

fn indexed_as(name: &str) -> impl Iterator<Item = Declaration> + use<> {
    entries(name).iter().filter_map(|entry| match *entry {
        Entry::Declaration(index) => Some(Declaration(index)),
        _ => None,
    })
}

/// Whether some header opens the namespace with this path.
pub fn is_namespace(path: &str) -> bool {
    NAMESPACES.iter().any(|row| text(row.path) == path)
}

/// Whether device code gets a function from a library that only relocatable code can link.
pub fn is_in_device_runtime(name: &str) -> bool {
    declarations_named(name).any(|found| found.text().contains("wl_linked"))
}

/// Whether some toolkits or targets lack a namespace, type, enumerator or other declaration of this name.
pub fn may_be_restricted(name: &str) -> bool {
    const MARK: &str = "__wl_declared";
    entries(name).iter().any(|entry| match *entry {
        Entry::Declaration(index) => {
            let text = Declaration(index).text();
            let (head, members) = text.split_once('{').unwrap_or((text, ""));
            let is_marked = |(at, _)| members[..at].trim_end().ends_with(name);
            head.contains(MARK) || members.match_indices(MARK).any(is_marked)
        }
        Entry::Namespace(_, _, has_attributes) => has_attributes,
        _ => false,
    })
}

/// Whether a name that these headers lack may be one that nvcc declares without any `#include`.
pub fn toolkit_may_declare(name: &str) -> bool {
    has_toolkit_prefix(name)
        || entries(name)
            .iter()
            .any(|entry| matches!(entry, Entry::ToolkitName))
}

/// Whether a name is of a kind that the toolkit keeps for itself, and so need not be listed.
pub fn has_toolkit_prefix(name: &str) -> bool {
    let is_driver_call = name
        .strip_prefix("cu")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()));
    is_driver_call
        || ["_", "cuda", "CU", "PFN_cu"]
            .iter()
            .any(|p| name.starts_with(p))
}

/// The headers that a unit has included. Namespaces are paths such as `""` and `"cuda::std"`.
#[derive(Clone)]
pub struct Visible([bool; HEADERS.len()]);

impl Visible {
    pub fn new(included: &[IncludedHeader]) -> Visible {
        let mut visible = [false; HEADERS.len()];
        for included in included {
            visible[usize::from(included.header.0)] = true;
        }
        Visible(visible)
    }

    pub fn contains(&self, header: HeaderId) -> bool {
        self.0[usize::from(header.0)]
    }

    /// The declarations of a name in one namespace, in source order.
    ///
    /// Operators are spelled without spaces (`operator+=`, `operatornew[]`). An unscoped
    /// enumerator gives its enum. A specialisation or a deduction guide goes by the name of its
    /// template. One declaration can have several names.
    pub fn declarations(&self, namespace: &str, name: Symbol) -> impl Iterator<Item = Declaration> {
        indexed_as(name.as_str())
            .filter(move |found| self.offers(*found) && found.namespace() == namespace)
    }

    fn offers(&self, declaration: Declaration) -> bool {
        let wanted = &DECLARATIONS[declaration.0 as usize].circumstances;
        let bits = CONDITION_HEADERS.iter().enumerate();
        let holding: u8 = bits
            .map(|(bit, &it)| u8::from(self.contains(it)) << bit)
            .sum();
        self.contains(declaration.header()) && holding & wanted.tested == wanted.holding
    }

    /// The namespace `name` inside `namespace`, if there is one.
    pub fn child_namespace(&self, namespace: &str, name: Symbol) -> Option<Namespace> {
        self.namespaces_named(name.as_str())
            .find(|child| child.parent() == namespace)
    }

    /// Whether a visible header opens `namespace` without attributes, and so on every target.
    pub fn opens_plainly(&self, namespace: Namespace) -> bool {
        entries(namespace.name()).iter().any(|entry| {
            matches!(*entry, Entry::Namespace(header, index, false)
                if index == namespace.0 && self.contains(HeaderId(header)))
        })
    }

    pub fn inline_children(&self, namespace: &str) -> impl Iterator<Item = Namespace> {
        let inline = (0..NAMESPACES.len() as u16)
            .map(Namespace)
            .filter(|child| child.is_inline());
        inline.filter(move |&child| {
            child.parent() == namespace
                && self
                    .namespaces_named(child.name())
                    .any(|open| open == child)
        })
    }

    fn namespaces_named(&self, name: &str) -> impl Iterator<Item = Namespace> {
        entries(name).iter().filter_map(|entry| match *entry {
            Entry::Namespace(header, index, _) if self.contains(HeaderId(header)) => {
                Some(Namespace(index))
            }
            _ => None,
        })
    }
}

/// One declaration at namespace scope.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Declaration(u32);

impl Declaration {
    fn is_of_hip(self) -> bool {
        let header = header_name(self.header());
        header.starts_with("__wl/hip/") || header.starts_with("__wl/amd/")
    }

    pub fn header(self) -> HeaderId {
        HeaderId(DECLARATIONS[self.0 as usize].header)
    }

    pub fn namespace(self) -> &'static str {
        Namespace(DECLARATIONS[self.0 as usize].namespace).path()
    }

    /// The first name that it declares.
    pub fn name(self) -> &'static str {
        text(DECLARATIONS[self.0 as usize].name)
    }

    /// Its text, with macros expanded and without comments.
    pub fn text(self) -> &'static str {
        text(DECLARATIONS[self.0 as usize].text)
    }

    /// Its tokens. One that stood in an `extern "C"` block starts with those words.
    pub fn tokens(self) -> &'static [Token] {
        // One flat table would cost two page faults for every few declarations that a unit uses.
        const GROUP: usize = 32;
        const GROUPS: usize = DECLARATIONS.len().div_ceil(GROUP);
        static TOKENS: [OnceBox<[OnceBox<Vec<Token>>; GROUP]>; GROUPS] =
            [const { OnceBox::new() }; GROUPS];
        let group = TOKENS[self.0 as usize / GROUP].get_or_init(Box::default);
        group[self.0 as usize % GROUP].get_or_init(|| {
            let row = &DECLARATIONS[self.0 as usize];
            let header_start = HEADERS[usize::from(row.header)].text.0;
            lex(
                row.text,
                FileId::builtin(self.header()),
                row.text.0 - header_start,
            )
            .into()
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Namespace(u16);

impl Namespace {
    pub fn path(self) -> &'static str {
        text(NAMESPACES[usize::from(self.0)].path)
    }

    pub fn name(self) -> &'static str {
        self.path()
            .rsplit_once("::")
            .map_or(self.path(), |(_, name)| name)
    }

    fn parent(self) -> &'static str {
        self.path().rsplit_once("::").unwrap_or_default().0
    }

    pub fn is_inline(self) -> bool {
        NAMESPACES[usize::from(self.0)].is_inline
    }

    /// The tokens after the `namespace` keyword, from whichever opening has any.
    pub fn attributes(self) -> &'static [Token] {
        static TOKENS: [OnceBox<Vec<Token>>; NAMESPACES.len()] =
            [const { OnceBox::new() }; NAMESPACES.len()];
        let index = usize::from(self.0);
        TOKENS[index].get_or_init(|| lex(NAMESPACES[index].attributes, FileId::NONE, 0).into())
    }
}

/// Lexes text of the index, in which `# unroll N #` stands for a pragma.
fn lex(slice: Slice, file: FileId, offset: u32) -> Vec<Token> {
    let mut tokens = tokenize(text(slice), file, offset);
    tokens.iter().for_each(|token| token.text.pin());
    let mut from = 0;
    while let Some(found) = tokens[from..]
        .iter()
        .position(|token| token.text == sym::HASH)
    {
        let topic = from + found;
        tokens.remove(topic);
        tokens[topic].kind = TokenKind::Pragma;
        let end = tokens[topic..]
            .iter_mut()
            .find(|token| token.text == sym::HASH)
            .expect("the build script closes every pragma");
        *end = Token::new(TokenKind::PragmaEnd, sym::EMPTY, end.span);
        from = topic;
    }
    tokens
}

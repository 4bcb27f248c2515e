//! Finding, among the user's tokens, the names that a compiler looks up even if nothing uses the
//! declaration around them.

use rustc_hash::FxHashSet;
use warplens_headers::{Replacement, has_toolkit_prefix, is_namespace, may_be_restricted};
use warplens_preprocess::{Preprocessed, Token, TokenKind};

use super::roles::{Role, Sieve, is_name, role_of};
use crate::Dialect;
use crate::prelude::*;

const NAMESPACES: [&str; 2] = ["thrust", "cub"];
const DEVICE_PROPERTIES: &str = "cudaDeviceProp";
/// Windows over so many tokens cost less than one that is shifted for each.
const BATCH: usize = 1024;

#[derive(Clone)]
pub(super) struct Mention {
    pub kind: MentionKind,
    /// The name, after the classes or namespaces that it is sought in.
    pub path: Small<Symbol>,
    pub span: Span,
    /// That of its last name.
    pub token: Token,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MentionKind {
    /// A member of a namespace or class that changes from release to release.
    Member,
    /// A call without arguments.
    Call,
    /// A type, constant or namespace that some toolkits or targets may lack.
    Restricted,
    /// The first use of a word that the user's text does not declare, alone or after the user's namespaces.
    Foreign,
}

/// What the user's text has done with a word.
#[derive(Default, Clone, Copy)]
struct Word {
    occurs: bool,
    is_used: bool,
    meaning: Meaning,
    may_be_restricted: Option<bool>,
}

/// What the user's text may have declared a word as.
#[derive(Default, Clone, Copy, PartialEq)]
enum Meaning {
    #[default]
    Nothing,
    /// Once, by `namespace word = ...` outside functions.
    Alias,
    Namespace,
    Anything,
}

/// Where a token stands.
#[derive(Default)]
struct Place {
    /// For each open bracket, whether its commas part parameters or arguments.
    brackets: Vec<bool>,
    /// A function's initialisers or body may come next.
    follows_parenthesis: bool,
    /// A colon has come in this declaration, so base classes or member initialisers may follow.
    follows_colon: bool,
    /// How many brackets are open around the function body, if it is in one.
    body: Option<usize>,
    /// The same for a declaration that may see the members of a base class or a library's namespace.
    heir: Option<usize>,
}

#[derive(Default, Clone)]
pub(crate) struct Scanner {
    pub(super) tokens_read: usize,
    /// By symbol index.
    words: Vec<Word>,
    /// The variables of the current declaration that hold a device's properties.
    devices: Vec<Symbol>,
    /// Names that the user may have given another meaning, or has added to.
    doubtful: FxHashSet<Symbol>,
    has_base_classes: bool,
    has_inner_directives: bool,
    found: Vec<Mention>,
}

impl Scanner {
    pub fn has_word(&self, word: Symbol) -> bool {
        self.words.get(word.index()).is_some_and(|it| it.occurs)
    }

    /// One that goes on with what this knows of the words, and without its mentions.
    pub(super) fn sequel(&self) -> Scanner {
        Scanner {
            found: Vec::new(),
            ..self.clone()
        }
    }

    pub(super) fn mentions(&self) -> Vec<Mention> {
        let is_sure = |mention: &&Mention| {
            let meaning = |word: &Symbol| self.words[word.index()].meaning;
            match mention.kind {
                MentionKind::Member | MentionKind::Call => {
                    !self.doubtful.contains(&mention.path[0])
                }
                MentionKind::Restricted => {
                    matches!(meaning(&mention.path[0]), Meaning::Nothing | Meaning::Alias)
                }
                MentionKind::Foreign => {
                    let mut qualifiers = mention.path.iter().rev().skip(1);
                    meaning(&mention.token.text) == Meaning::Nothing
                        && qualifiers.all(|it| meaning(it) == Meaning::Namespace)
                }
            }
        };
        self.found.iter().filter(is_sure).cloned().collect()
    }

    pub(super) fn read<'t>(
        &mut self,
        tokens: impl Iterator<Item = &'t Token>,
        class: &Preprocessed,
        dialect: Dialect,
    ) {
        // nvcc's device pass does not parse the body of a template before it is used.
        let reads_bodies = class.is_host_pass || !dialect.has_host_stubs;
        let namespaces = NAMESPACES.map(Symbol::new);
        let properties = Symbol::new(DEVICE_PROPERTIES);
        let removed = Replacement::all().map(|row| row.name);
        let removed = removed.filter(|name| has_toolkit_prefix(name) && !name.contains("::"));
        let removed = Vec::from_iter(removed.map(Symbol::new));
        self.words.resize(Symbol::count(), Word::default());
        let end = Token::end(Span::NONE);
        let mut kept = vec![end; 4];
        let (mut sieve, mut place, mut path) = (Sieve::default(), Place::default(), Vec::new());
        let mut pass = |scanner: &mut Self, kept: &mut Vec<Token>| {
            for recent in kept.array_windows() {
                if !is_name(recent[2]) {
                    scanner.advance(&mut place, recent);
                    continue;
                }
                let word = recent[2].text;
                let is_read = reads_bodies || !place.may_be_in_function();
                scanner.note_word(recent, &place, &mut path, is_read);
                if namespaces.contains(&word) {
                    scanner.note_namespace(recent, is_read);
                } else if word == properties || scanner.devices.contains(&word) {
                    scanner.note_device(recent, properties, is_read);
                } else if recent[3].text == sym::L_PAREN && removed.contains(&word) {
                    scanner.note_function(recent, is_read);
                }
            }
            kept.drain(..kept.len() - 4);
        };
        tokens
            .filter(|it| !class.is_system(it.span))
            .for_each(|&token| {
                self.words[token.text.index()].occurs = true;
                if sieve.keeps(token) {
                    kept.push(token);
                }
                if kept.len() == BATCH {
                    pass(self, &mut kept);
                }
            });
        kept.extend([end; 2]);
        pass(self, &mut kept);
    }

    /// Passes the middle token, which is no name.
    fn advance(&mut self, place: &mut Place, &[_, before, token, next, _]: &[Token; 5]) {
        use sym::*;
        let depth = place.brackets.len();
        match token.text {
            L_PAREN => (place.brackets).push(!matches!(before.text, FOR | IF | SWITCH | CONSTEXPR)),
            L_BRACKET => place.brackets.push(false),
            L_BRACE => {
                place.body = place.body.or(place.follows_parenthesis.then_some(depth));
                if place.follows_colon && place.body.is_none() {
                    (self.has_base_classes, place.follows_colon) = (true, false);
                    place.inherit();
                }
                place.brackets.push(false);
            }
            R_PAREN | R_BRACKET | R_BRACE => {
                place.brackets.pop();
                place.follows_parenthesis |= token.text == R_PAREN;
                if place.body == Some(place.brackets.len()) {
                    place.body = None;
                    // Or these were the braces of a member initialiser.
                    place.follows_parenthesis = matches!(next.text, COMMA | L_BRACE | ELLIPSIS);
                    place.follows_colon &= place.follows_parenthesis;
                    self.devices.clear();
                }
                place.heir = place.heir.filter(|&outer| outer <= place.brackets.len());
            }
            _ if place.body.is_some() => {}
            SEMI => {
                (place.follows_parenthesis, place.follows_colon) = (false, false);
                place.heir = place.heir.filter(|&outer| outer < depth);
                self.devices.clear();
            }
            COLON => place.follows_colon |= !matches!(before.text, PUBLIC | PROTECTED | PRIVATE),
            COLON_COLON if self.has_base_classes => place.inherit(),
            USING if next.text == NAMESPACE => self.has_inner_directives |= depth > 0,
            USING if next.text == ENUM => self.has_inner_directives = true,
            NAMESPACE if before.text != USING && is_namespace(next.text.as_str()) => {
                place.inherit()
            }
            _ => {}
        }
    }

    /// `path` has the names that qualify the middle token, if they are all plain.
    fn note_word(
        &mut self,
        recent: &[Token; 5],
        place: &Place,
        path: &mut Vec<Token>,
        is_read: bool,
    ) {
        let &[first, before, token, next, _] = recent;
        let role = role_of(recent, place.brackets.last() == Some(&true));
        let word = &mut self.words[token.text.index()];
        match role {
            Role::Qualified if path.last() == Some(&first) => {
                // It may end a using-declaration, but those name no namespace.
                if matches!(next.text, sym::SEMI | sym::COMMA) && word.meaning != Meaning::Alias {
                    word.meaning = Meaning::Anything;
                }
                path.push(token)
            }
            Role::Qualified => {
                // It may be the second name of `namespace a::b`.
                word.meaning = Meaning::Anything;
                return path.clear();
            }
            Role::Member => return path.clear(),
            Role::MayDeclare => {
                word.meaning = match (before.text, next.text, word.meaning) {
                    (sym::NAMESPACE, sym::EQ, Meaning::Nothing) if place.body.is_none() => {
                        Meaning::Alias
                    }
                    (sym::NAMESPACE, sym::L_BRACE, Meaning::Nothing | Meaning::Namespace) => {
                        Meaning::Namespace
                    }
                    _ => Meaning::Anything,
                };
                return path.clear();
            }
            Role::Use => {
                path.clear();
                path.push(token);
            }
        }
        // A call may depend on a parameter of a template, and is then left to each instance.
        if !is_read || next.text == sym::L_PAREN {
            return;
        }
        let is_first_use = !std::mem::replace(&mut word.is_used, true);
        let is_restricted = || may_be_restricted(token.text.as_str());
        let sees_all = place.heir.is_none() && !self.has_inner_directives;
        let is_foreign = is_first_use && word.meaning == Meaning::Nothing;
        let kind = if *word.may_be_restricted.get_or_insert_with(is_restricted) {
            MentionKind::Restricted
        } else if is_foreign && sees_all && !place.may_be_in_function() {
            MentionKind::Foreign
        } else {
            return;
        };
        self.found.push(Mention {
            kind,
            path: path.iter().map(|it| it.text).collect(),
            span: path[0].span.to(token.span),
            token,
        });
    }

    fn note_namespace(&mut self, &[first, before, word, next, member]: &[Token; 5], is_read: bool) {
        let is_directive = (first.text, before.text) == (sym::USING, sym::NAMESPACE);
        let is_nested = before.text == sym::COLON_COLON
            && (first.kind == TokenKind::Identifier || first.text == sym::GT);
        if next.text != sym::COLON_COLON || before.text == sym::NAMESPACE {
            self.doubtful.extend((!is_directive).then_some(word.text));
        } else if is_read && !is_nested && is_name(member) {
            self.found.push(Mention {
                kind: MentionKind::Member,
                path: Small::from_iter([word.text, member.text]),
                span: word.span.to(member.span),
                token: member,
            });
        }
    }

    fn note_device(
        &mut self,
        &[_, before, word, next, last]: &[Token; 5],
        properties: Symbol,
        is_read: bool,
    ) {
        let selects = |token: Token| matches!(token.text, sym::DOT | sym::ARROW);
        if word.text == properties {
            let declared = if matches!(next.text, sym::AMP | sym::STAR) {
                last
            } else {
                next
            };
            self.devices
                .extend(is_name(declared).then_some(declared.text));
        } else if is_read && !selects(before) && selects(next) && is_name(last) {
            self.found.push(Mention {
                kind: MentionKind::Member,
                path: Small::from_iter([properties, last.text]),
                span: last.span,
                token: last,
            });
        }
    }

    /// A call with arguments may depend on a parameter, and is then left to each instance.
    fn note_function(&mut self, &[_, before, word, _, last]: &[Token; 5], is_read: bool) {
        let is_declared = before.kind == TokenKind::Identifier && before.text != sym::RETURN;
        if is_declared || matches!(before.text, sym::DOT | sym::ARROW | sym::STAR | sym::AMP) {
            self.doubtful.insert(word.text);
        } else if is_read && last.text == sym::R_PAREN {
            self.found.push(Mention {
                kind: MentionKind::Call,
                path: Small::from_iter([word.text]),
                span: word.span,
                token: word,
            });
        }
    }
}

impl Place {
    fn may_be_in_function(&self) -> bool {
        self.body.is_some() || self.follows_parenthesis && self.follows_colon
    }

    fn inherit(&mut self) {
        self.heir.get_or_insert(self.brackets.len());
    }
}

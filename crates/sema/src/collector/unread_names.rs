//! Names of the toolkit in templates that nothing instantiates.
//!
//! A compiler seeks a name that depends on no parameter where the template is defined
//! ([temp.res.general]). That is how a name that a release has dropped stops every unit that
//! includes it. Analysis reads only instances, so the tokens must do here.

use rustc_hash::FxHashSet;
use warplens_headers::{Replacement, has_toolkit_prefix};
use warplens_preprocess::{Preprocessed, Token, TokenKind};

use crate::Dialect;
use crate::names::Wanted;
use crate::prelude::*;

const NAMESPACES: [&str; 2] = ["thrust", "cub"];
const DEVICE_PROPERTIES: &str = "cudaDeviceProp";

/// A name, with the class or namespace that it is sought in.
#[derive(Clone, Copy)]
struct Mention {
    qualifier: Option<Symbol>,
    name: Symbol,
    span: Span,
}

impl Sema<'_> {
    pub fn check_unread_names(&mut self, class: &Preprocessed) {
        if self.options.for_code_generation || !self.is_cuda() {
            return;
        }
        let mentions = match std::ptr::eq(class, self.unit) {
            true => self.scan_unit().mentions(),
            false => Scanner::default()
                .read(class.iter_tokens(), class, self.options.dialect)
                .mentions(),
        };
        let errors =
            (self.program.problems.iter()).filter(|it| matches!(it.kind, ProblemKind::Error(_)));
        let uses = self.program.restricted_uses.iter().map(|it| it.span);
        let judged = errors
            .map(|it| it.span)
            .chain(uses)
            .filter_map(|it| class.moves.today(it));
        let judged = FxHashSet::from_iter(judged.map(|span| (span.file, span.start)));
        mentions
            .into_iter()
            .filter(|it| !judged.contains(&(it.span.file, it.span.start)))
            .for_each(|it| {
                self.seek(Mention {
                    span: class.moves.mark(it.span),
                    ..it
                })
            });
    }

    /// Reads the part of the unit that a preamble has not.
    pub fn scan_unit(&mut self) -> &Scanner {
        let (scanner, written) = (&mut self.collector.scanner, &self.tables.text.written);
        let unread = &written[std::mem::replace(&mut scanner.declarations_read, written.len())..];
        if unread.is_empty() {
            return scanner;
        }
        let own = unread
            .iter()
            .filter(|it| !self.unit.is_system(it.tokens[0].span));
        scanner.read(
            own.flat_map(|it| it.tokens),
            self.unit,
            self.options.dialect,
        )
    }

    fn seek(
        &mut self,
        Mention {
            qualifier,
            name,
            span,
        }: Mention,
    ) {
        let segments = qualifier
            .into_iter()
            .chain([name])
            .map(|symbol| ast::Segment {
                symbol,
                kind: ast::SegmentKind::Plain,
                args: None,
            });
        let name = ast::Name {
            global: true,
            is_type: false,
            segments: self.slice(&Small::from_iter(segments)),
            span,
        };
        let everywhere = Env {
            scope: ScopeId::GLOBAL,
            point: u32::MAX,
        };
        let found = self.enter(everywhere, span, |s| {
            s.frame.is_host = true;
            match s.find_name(&name, Wanted::Any)? {
                // What a function requires is noted when it is chosen.
                Some(_) if qualifier.is_none() => {
                    s.call_name(s.alloc(name), true, &[], span).map(drop)
                }
                _ => Ok(()),
            }
        });
        if let Err(failure) = found
            && self.is_error(failure)
        {
            self.report(failure);
        }
    }
}

#[derive(Default, Clone)]
pub(crate) struct Scanner {
    declarations_read: usize,
    /// By symbol index, whether the user's own text has a word.
    has_word: Vec<bool>,
    /// The variables of the current declaration that hold a device's properties.
    devices: Vec<Symbol>,
    /// Names that the user may have given another meaning, or has added to.
    doubtful: FxHashSet<Symbol>,
    found: Vec<Mention>,
}

impl Scanner {
    pub fn has_word(&self, word: Symbol) -> bool {
        self.has_word.get(word.index()) == Some(&true)
    }

    fn mentions(&self) -> Vec<Mention> {
        let is_sure = |it: &Mention| !self.doubtful.contains(&it.qualifier.unwrap_or(it.name));
        self.found.iter().copied().filter(is_sure).collect()
    }

    fn read<'t>(
        &mut self,
        tokens: impl Iterator<Item = &'t Token>,
        class: &Preprocessed,
        dialect: Dialect,
    ) -> &Self {
        self.has_word.resize(Symbol::count(), false);
        // nvcc's device pass does not parse the body of a template before it is used.
        let reads_bodies = class.is_host_pass || !dialect.has_host_stubs;
        let namespaces = NAMESPACES.map(Symbol::new);
        let properties = Symbol::new(DEVICE_PROPERTIES);
        let removed = Replacement::all().map(|row| row.name);
        let removed = removed.filter(|name| has_toolkit_prefix(name) && !name.contains("::"));
        let removed = FxHashSet::from_iter(removed.map(Symbol::new));
        let mut recent = [Token::end(Span::NONE); 5];
        // Braces after a parenthesis of the same declaration may be a function's.
        let (mut follows_parenthesis, mut body_depth) = (false, 0_u32);
        for &token in tokens.filter(|it| !class.is_system(it.span)) {
            self.has_word[token.text.index()] = true;
            match token.text {
                sym::R_PAREN => follows_parenthesis = true,
                sym::L_BRACE if follows_parenthesis || body_depth > 0 => body_depth += 1,
                sym::R_BRACE => body_depth = body_depth.saturating_sub(1),
                sym::SEMI if body_depth == 0 => follows_parenthesis = false,
                _ => {}
            }
            if body_depth == 0 && matches!(token.text, sym::SEMI | sym::R_BRACE) {
                self.devices.clear();
            }
            recent = [recent[1], recent[2], recent[3], recent[4], token];
            let (word, is_read) = (recent[2].text, reads_bodies || body_depth == 0);
            if recent[2].kind != TokenKind::Identifier {
                continue;
            }
            if namespaces.contains(&word) {
                self.note_namespace(recent, is_read);
            } else if word == properties || self.devices.contains(&word) {
                self.note_device(recent, properties, is_read);
            } else if removed.contains(&word) {
                self.note_function(recent, is_read);
            }
        }
        self
    }

    fn note_namespace(&mut self, [first, before, word, next, member]: [Token; 5], is_read: bool) {
        let is_directive = (first.text, before.text) == (sym::USING, sym::NAMESPACE);
        let is_nested = before.text == sym::COLON_COLON
            && (first.kind == TokenKind::Identifier || first.text == sym::GT);
        if next.text != sym::COLON_COLON || before.text == sym::NAMESPACE {
            self.doubtful.extend((!is_directive).then_some(word.text));
        } else if is_read && !is_nested && is_name(member) {
            self.found.push(Mention {
                qualifier: Some(word.text),
                name: member.text,
                span: word.span.to(member.span),
            });
        }
    }

    fn note_device(
        &mut self,
        [_, before, word, next, last]: [Token; 5],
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
                qualifier: Some(properties),
                name: last.text,
                span: last.span,
            });
        }
    }

    /// A call with arguments may depend on a parameter, and is then left to each instance.
    fn note_function(&mut self, [_, before, word, next, last]: [Token; 5], is_read: bool) {
        let is_declared = before.kind == TokenKind::Identifier && before.text != sym::RETURN;
        if is_declared || matches!(before.text, sym::DOT | sym::ARROW | sym::STAR | sym::AMP) {
            self.doubtful.insert(word.text);
        } else if is_read && (next.text, last.text) == (sym::L_PAREN, sym::R_PAREN) {
            self.found.push(Mention {
                qualifier: None,
                name: word.text,
                span: word.span,
            });
        }
    }
}

fn is_name(token: Token) -> bool {
    token.kind == TokenKind::Identifier && ![sym::OPERATOR, sym::TEMPLATE].contains(&token.text)
}

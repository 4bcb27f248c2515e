//! Names in declarations that nothing uses, and in templates that nothing instantiates.
//!
//! A compiler seeks a name that depends on no parameter where it stands ([temp.res.general]). That is
//! how a name that a release lacks stops every unit that includes it. Analysis reads only what is
//! used, so the tokens must do here.

use rustc_hash::FxHashSet;
use warplens_headers::{declarations_named, has_toolkit_prefix, is_namespace};
use warplens_preprocess::{Edit, Preprocessed, Token};

use super::scanner::{Mention, MentionKind, Scanner};
use crate::names::Wanted;
use crate::prelude::*;

const EVERYWHERE: Env = Env {
    scope: ScopeId::GLOBAL,
    point: u32::MAX,
};

#[derive(Default, Clone)]
pub(crate) struct UnreadNames {
    scanner: Scanner,
    /// The mentions of the first class that gave a restricted use, which analysis had not found.
    restricted: Vec<Mention>,
    /// The places of such uses in the program.
    uses: FxHashSet<Span>,
}

impl Sema<'_> {
    pub fn check_unread_names(&mut self) {
        if self.checks_unread_names() {
            let mentions = self.scan_unit().mentions();
            let mentions = self.unjudged(mentions, self.unit);
            self.collector.unread_names.restricted = self.seek_all(mentions);
        }
    }

    /// The same for a class that the analysis has been carried over to.
    pub fn check_unread_names_of(&mut self, class: &Preprocessed) {
        if self.checks_unread_names() {
            self.retract_unread_uses();
            let mut scanner = Scanner::default();
            scanner.read(class.iter_tokens(), class, self.options.dialect);
            let mentions = self.unjudged(scanner.mentions(), class);
            self.seek_all(mentions);
        }
    }

    /// A quicker way, if the edits can only have taken out mentions and added those of whole functions.
    pub fn update_unread_names(
        &mut self,
        class: &Preprocessed,
        edits: &[Edit],
        added: &[ast::Tokens],
    ) {
        if !self.checks_unread_names() {
            return;
        }
        self.retract_unread_uses();
        let is_taken_out = |token: &Token| {
            let takes_out = |edit: &Edit| {
                self.unit.tokens()[edit.old.clone()].contains(token) && !edit.new.contains(token)
            };
            edits.iter().any(takes_out)
        };
        let mut mentions = self.collector.unread_names.restricted.clone();
        mentions.retain(|it| !is_taken_out(&it.token));
        if !added.is_empty() {
            let mut scanner = self.scan_unit().sequel();
            let today = |&token: &Token| {
                Some(Token::new(
                    token.kind,
                    token.text,
                    class.moves.today(token.span)?,
                ))
            };
            let tokens = Vec::from_iter(added.iter().copied().flatten().filter_map(today));
            scanner.read(tokens.iter(), class, self.options.dialect);
            mentions.extend(self.unjudged(scanner.mentions(), class));
        }
        self.seek_all(mentions);
    }

    fn checks_unread_names(&self) -> bool {
        self.is_cuda() && !self.options.for_code_generation
    }

    fn retract_unread_uses(&mut self) {
        let places = std::mem::take(&mut self.collector.unread_names.uses);
        (self.program.restricted_uses)
            .retain(|it| it.within.is_some() || !places.contains(&it.span));
    }

    /// The mentions that analysis has not met and that are worth seeking, with the program's spans.
    fn unjudged(&self, mut mentions: Vec<Mention>, class: &Preprocessed) -> Vec<Mention> {
        let errors =
            (self.program.problems.iter()).filter(|it| matches!(it.kind, ProblemKind::Error(_)));
        let uses = self.program.restricted_uses.iter().map(|it| it.span);
        let judged = errors
            .map(|it| it.span)
            .chain(uses)
            .filter_map(|it| class.moves.today(it));
        let judged = FxHashSet::from_iter(judged.map(|span| (span.file, span.start)));
        mentions.retain(|it| !judged.contains(&(it.span.file, it.span.start)));
        self.drop_names_of_libraries(&mut mentions, class);
        (mentions.iter_mut()).for_each(|it| it.span = class.moves.mark(it.span));
        mentions
    }

    /// Gives those that turned out to be restricted.
    fn seek_all(&mut self, mut mentions: Vec<Mention>) -> Vec<Mention> {
        mentions.retain(|mention| {
            let known = self.program.restricted_uses.len();
            self.seek(mention);
            let found = &self.program.restricted_uses[known..];
            (self.collector.unread_names.uses).extend(found.iter().map(|it| it.span));
            !found.is_empty()
        });
        mentions
    }

    /// Reads the part of the unit that a preamble has not.
    pub fn scan_unit(&mut self) -> &Scanner {
        let (scanner, tokens) = (&mut self.collector.unread_names.scanner, self.unit.tokens());
        let unread = &tokens[std::mem::replace(&mut scanner.tokens_read, tokens.len())..];
        if !unread.is_empty() {
            scanner.read(unread.iter(), self.unit, self.options.dialect);
        }
        scanner
    }

    /// A word that a real library has may be declared there, in a scope that the tokens do not tell.
    fn drop_names_of_libraries(&self, mentions: &mut Vec<Mention>, class: &Preprocessed) {
        let is_included = |name: &str| {
            let mut found = declarations_named(name).map(|it| it.header());
            is_namespace(name) || found.any(|header| self.builtin_headers.contains(header))
        };
        mentions
            .retain(|it| it.kind != MentionKind::Foreign || !is_included(it.token.text.as_str()));
        let may_be_hidden = |mention: &Mention| match mention.kind {
            MentionKind::Restricted => {
                mention.path.len() == 1 && !has_toolkit_prefix(mention.path[0].as_str())
            }
            kind => kind == MentionKind::Foreign,
        };
        let sought = mentions.iter().filter(|it| may_be_hidden(it));
        let mut unseen = FxHashSet::from_iter(sought.map(|it| it.token.text));
        for token in class.iter_tokens() {
            if unseen.is_empty() {
                break;
            }
            if unseen.contains(&token.text) && class.is_system(token.span) {
                unseen.remove(&token.text);
            }
        }
        mentions.retain(|it| !may_be_hidden(it) || unseen.contains(&it.token.text));
    }

    fn seek(&mut self, mention: &Mention) {
        let span = mention.span;
        let segments = mention.path.iter().map(|&symbol| ast::Segment {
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
        let found = self.enter(EVERYWHERE, span, |s| {
            s.frame.is_host = true;
            let word = mention.token.text;
            match (s.find_name(&name, Wanted::Any), mention.kind) {
                // What a function requires is noted when it is chosen.
                (Ok(Some(_)), MentionKind::Call) => {
                    s.call_name(s.alloc(name), true, &[], span).map(drop)
                }
                (Ok(None), MentionKind::Foreign) => Err(s.undeclared(word, span)),
                // Its namespace is an inner one. No namespace has the word.
                (Err(failure), MentionKind::Foreign)
                    if s.is_error(failure) && s.program[failure.id()].name != Some(word) =>
                {
                    Err(s.undeclared(word, span))
                }
                (found, _) => found.map(drop),
            }
        });
        let Err(failure) = found else {
            return;
        };
        let counts = match mention.kind {
            // The name may be one of an inner scope.
            MentionKind::Restricted => false,
            MentionKind::Foreign if self.header_that_declares(mention.token.text).is_some() => {
                self.sees_every_declaration()
            }
            _ => self.is_error(failure),
        };
        if counts {
            self.report(failure);
        }
    }
}

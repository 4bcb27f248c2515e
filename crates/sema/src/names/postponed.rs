//! The unit's namespace-scope declarations, of which many are parsed only when their name is sought.
//!
//! A postponed declaration is parsed as if in its place: meanwhile only those before it can be loaded.
//! So loading never goes in a circle, and the parser gets the answers that it would have got in order.

use std::ops::Range;

use rustc_hash::FxHashMap;
use warplens_preprocess::{Provenance, Token};
use warplens_syntax::{Outline, Shape};

use crate::prelude::*;

/// A name, and the innermost namespace around it that is not inline.
pub(crate) type Key = (ScopeId, Symbol);

/// Points of declaration leave room for what another class has in between.
pub(crate) const POINTS_PER_ITEM: u32 = 8;

const END: u32 = u32::MAX;

/// A declaration, or the start or the end of a block.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    pub tokens: ast::Tokens<'a>,
    pub env: Env,
    pub reading: Reading<'a>,
    pub in_extern_c: bool,
    /// The next postponed one with the same key.
    next: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Reading<'a> {
    Postponed(Outline),
    Item(&'a ast::Item<'a>),
    /// A block's start or end, or a text that turned out to be several items.
    Other,
}

#[derive(Clone, Copy)]
struct Chain {
    /// The first declaration that is not loaded yet, and the last.
    first: u32,
    last: u32,
    is_sought: bool,
}

#[derive(Default, Clone)]
pub(crate) struct UnitText<'a> {
    /// All that is declared, from the unit's first token on.
    pub tokens: ast::Tokens<'a>,
    /// The first of these again, as a preamble has read them from another unit.
    pub preamble: ast::Tokens<'a>,
    /// In order.
    pub written: Vec<Written<'a>>,
    chains: FxHashMap<Key, Chain>,
    /// The point of the declaration that is being loaded.
    loading: Option<u32>,
    /// The names that have declarations behind that point.
    unfinished: Vec<Key>,
    /// The parser has come to the unit's end.
    pub is_filed: bool,
}

impl UnitText<'_> {
    /// Where a declaration stands among the tokens.
    pub fn range_of(&self, written: &Written) -> Range<usize> {
        let mut lists = [self.preamble, self.tokens].into_iter();
        let start = lists
            .find_map(|it| it.element_offset(&written.tokens[0]))
            .unwrap_or(0);
        start..start + written.tokens.len()
    }
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Whether a lookup can now find every declaration that it ever will.
    pub fn is_all_declared(&self) -> bool {
        self.is_filed && !self.is_loading()
    }

    /// Whether anything has looked at this name, or declared it.
    pub fn is_sought(&self, key: Key) -> bool {
        self.chains.get(&key).is_some_and(|chain| chain.is_sought)
    }

    pub fn would_postpone(&self, key: Key, outline: Outline) -> bool {
        match self.chains.get(&key) {
            Some(chain) if chain.is_sought => false,
            // What it adds to would be used under its own name, which is another.
            Some(chain) => !outline.is_addition || !self.written[chain.first as usize].is_using(),
            None => !outline.is_addition,
        }
    }
}

/// Whether the tokens have a CUDA keyword such as `__global__`, or the attribute that it stands for.
pub(crate) fn has_mark(tokens: &[Token], keyword: Symbol) -> bool {
    let mut parentheses = 0;
    tokens.iter().any(|token| {
        let in_attribute = parentheses >= 2;
        parentheses = if token.text == sym::L_PAREN {
            parentheses + 1
        } else {
            0
        };
        token.text == keyword
            || in_attribute && token.text.as_str() == keyword.as_str().trim_matches('_')
    })
}

impl<'a> Sema<'a> {
    pub fn key_of(&self, scope: ScopeId, name: Symbol) -> Key {
        let is_own = |&scope: &ScopeId| !matches!(self[scope].kind, ScopeKind::Namespace(id) if self[id].is_inline);
        (self.scopes_from(scope).find(is_own).unwrap_or(scope), name)
    }

    /// Whether a declaration gives no code and no finding unless something names it.
    pub fn may_postpone(&self, outline: Outline, tokens: ast::Tokens) -> bool {
        let Outline { shape, .. } = outline;
        let head = &tokens[..outline.specifiers];
        let has = |keyword| head.iter().any(|token| token.text == keyword);
        let marks = |keywords: &[Symbol]| keywords.iter().any(|&it| has_mark(head, it));
        // A prototype may be a variable with its initialiser in parentheses.
        let may_be_device_variable = matches!(shape, Shape::Variable | Shape::Prototype)
            && !outline.is_template
            && marks(&[sym::DEVICE, sym::CONSTANT, sym::MANAGED, sym::SHARED])
            && !marks(&[sym::HOST])
            && !has(sym::CONSTEXPR);
        if tokens[0].span.is_builtin()
            || self.options.dialect.reads_every_body
            || marks(&[sym::GLOBAL])
            || may_be_device_variable
            || shape == Shape::Alias && !outline.is_template && has(sym::ATTRIBUTE)
        {
            return false;
        }
        match self.unit.provenance(tokens[0].span.file) {
            Provenance::Library => true,
            Provenance::System => {
                outline.is_template || shape == Shape::Prototype || !self.marks_device_code(tokens)
            }
            Provenance::User if self.options.dialect.skips_unused => {
                let is_inline = [sym::INLINE, sym::CONSTEXPR, sym::STATIC, sym::FORCEINLINE];
                outline.is_template
                    || matches!(shape, Shape::Class | Shape::Alias | Shape::Using)
                    || shape == Shape::Function
                        && is_inline.into_iter().any(has)
                        && !head.iter().any(|token| token.text.as_str() == "used")
            }
            Provenance::User => shape == Shape::Prototype && is_plain_prototype(tokens),
        }
    }

    /// Says whether the declaration is left for later.
    pub fn postpone(&mut self, outline: Outline, tokens: ast::Tokens<'a>, is_c: bool) -> bool {
        let key = self.key_of(self.cx.env.scope, outline.name);
        if !self.tables.text.would_postpone(key, outline) {
            return false;
        }
        let UnitText {
            written, chains, ..
        } = &mut self.tables.text;
        let index = written.len() as u32;
        let chain = chains.entry(key).or_insert(Chain {
            first: index,
            last: index,
            is_sought: false,
        });
        if let Some(previous) = written.get_mut(std::mem::replace(&mut chain.last, index) as usize)
        {
            previous.next = index;
        }
        self.note_written(tokens, Reading::Postponed(outline), is_c);
        true
    }

    pub fn note_written(&mut self, tokens: ast::Tokens<'a>, reading: Reading<'a>, is_c: bool) {
        let written = Written {
            tokens,
            env: self.here(),
            reading,
            in_extern_c: is_c,
            next: END,
        };
        self.tables.text.written.push(written);
    }

    pub fn load_postponed(&mut self, scope: ScopeId, name: Symbol) {
        let key = self.key_of(scope, name);
        let UnitText {
            written,
            chains,
            loading,
            ..
        } = &self.tables.text;
        // A built-in header may use what a real library declares, and the first declaration tells its kind.
        let point = match (*loading, chains.get(&key)) {
            (Some(0), Some(chain)) if !chain.is_sought && !self.is_builtin_name(scope, name) => {
                written[chain.first as usize].env.point
            }
            _ => loading.unwrap_or(u32::MAX),
        };
        self.load_chain(key, point);
        self.finish_loading();
    }

    /// Whoever holds a template or a set of overloads counts on its being whole.
    pub fn finish_loading(&mut self) {
        while !self.tables.text.is_loading()
            && let Some(key) = self.tables.text.unfinished.pop()
        {
            self.load_chain(key, u32::MAX);
        }
    }

    /// Declares items as if the unit had been read only as far as they stand, and gives the last.
    pub fn declare_in_place(
        &mut self,
        tokens: ast::Tokens<'a>,
        env: Env,
        in_extern_c: bool,
    ) -> Option<&'a ast::Item<'a>> {
        let outer = self.tables.text.loading.replace(env.point);
        // This fails only once a limit is passed, which is reported by then.
        let last = self.enter(env, Span::NONE, |s| Ok(s.declare_all(tokens, in_extern_c)));
        self.tables.text.loading = outer;
        last.ok().flatten()
    }

    fn load_chain(&mut self, key: Key, point: u32) {
        loop {
            let text = &mut self.tables.text;
            let chain = text.chains.entry(key).or_insert(Chain {
                first: END,
                last: END,
                is_sought: true,
            });
            let (index, was_sought) = (chain.first, std::mem::replace(&mut chain.is_sought, true));
            let Some(&written) = text.written.get(index as usize) else {
                return;
            };
            if !was_sought && text.loading.is_some() {
                text.unfinished.push(key);
            }
            if written.env.point > point {
                return;
            }
            chain.first = written.next;
            let last = self.declare_in_place(written.tokens, written.env, written.in_extern_c);
            self.tables.text.written[index as usize].reading = match last {
                Some(item) if item.tokens.len() == written.tokens.len() => Reading::Item(item),
                _ => Reading::Other,
            };
        }
    }
}

impl<'a> Written<'a> {
    pub fn item(&self) -> Option<&'a ast::Item<'a>> {
        match self.reading {
            Reading::Item(item) => Some(item),
            _ => None,
        }
    }
    fn is_using(&self) -> bool {
        matches!(self.reading, Reading::Postponed(it) if it.shape == Shape::Using)
    }
}

/// Whether it is `result name(...);` with so little in it that it can hide no syntax error.
fn is_plain_prototype(tokens: &[Token]) -> bool {
    use sym::*;
    let is_plain = |token: &&Token| match token.text {
        STAR | AMP | CONST | EXTERN | STRUCT | ENUM | HOST | DEVICE | GNU_RESTRICT => true,
        VOID | BOOL | CHAR | SHORT | INT | LONG | SIGNED | UNSIGNED | FLOAT | DOUBLE => true,
        COMMA | L_BRACKET | R_BRACKET => true,
        other => token.kind == warplens_preprocess::TokenKind::Identifier && !other.is_well_known(),
    };
    let others = tokens.iter().filter(|token| !is_plain(token));
    others.map(|it| it.text).eq([L_PAREN, R_PAREN, SEMI])
}

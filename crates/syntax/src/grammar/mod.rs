//! The grammar, one function for each production. This file holds what they share: the cursor, the
//! limits, backtracking, and the names that the parsed text itself declares.

mod asm;
mod attribute;
mod constraint;
mod declaration;
mod declarator;
mod expression;
mod item;
pub(crate) mod keyword;
mod lambda;
mod literal;
mod locals;
mod name;
mod plain;
mod primary;
mod recovery;
mod specifier;
mod statement;
mod template;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warplens_preprocess::{Span, Symbol, Token, sym};

use crate::ast::{Segment, SegmentKind, TemplateArg, Tokens};
use crate::{NameKind, Names, limits};
pub use item::Packing;
pub(crate) use keyword::Keywords;
use locals::{Local, Locals};
use recovery::{Cause, Failure};

/// A production did not match. [`Grammar::failure`] says why.
pub(crate) struct Failed;

type Parsed<T> = Result<T, Failed>;
type List<T> = SmallVec<[T; 4]>;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Namespace { depth: usize },
    Class(Option<Symbol>),
    Block,
}

/// A position, and what stands there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    at: usize,
    /// The token's [class](keyword::classify); after half of a `>>` or `::` is taken, the rest.
    class: Symbol,
}

pub(crate) struct Grammar<'a, 'n> {
    tokens: Tokens<'a>,
    arena: &'a Bump,
    is_c: bool,
    keywords: Keywords,
    /// The latest item began with `template <...>`.
    is_in_template: bool,
    names: &'n mut dyn Names<'a>,
    cursor: Cursor,
    /// Directly inside template arguments, where `>` is no operator.
    in_angles: bool,
    /// The depth in the tree of what is being read, and the greatest that its operands reached.
    depth: usize,
    deepest: usize,
    locals: Locals<'a>,
    /// Template arguments by the position of their `<`. A name is often read twice, as a type and
    /// as an expression, which would otherwise double the work at each level of nesting.
    known_arguments: FxHashMap<usize, (&'a [TemplateArg<'a>], Cursor)>,
    /// The failure that got furthest in this declaration or statement.
    failure: Option<Failure>,
    pub packing: Packing,
    pub fuel: usize,
}

/// What a level of nesting counts for towards [`limits::TREE_DEPTH`].
const NESTING_COST: usize = limits::TREE_DEPTH / limits::NESTING;

impl<'a, 'n> Grammar<'a, 'n> {
    pub fn new(
        tokens: Tokens<'a>,
        at: usize,
        arena: &'a Bump,
        keywords: Keywords,
        names: &'n mut dyn Names<'a>,
    ) -> Self {
        let mut grammar = Grammar {
            tokens,
            arena,
            is_c: keywords == Keywords::C,
            keywords,
            is_in_template: false,
            names,
            cursor: Cursor {
                at,
                class: sym::EMPTY,
            },
            in_angles: false,
            depth: 0,
            deepest: 0,
            locals: Locals::default(),
            known_arguments: FxHashMap::default(),
            failure: None,
            packing: Packing::default(),
            fuel: 0,
        };
        grammar.seek(at);
        grammar
    }

    pub fn position(&self) -> usize {
        self.cursor.at
    }

    /// The class of the token at an index; `EMPTY` past the end.
    #[inline]
    fn class_at(&self, index: usize) -> Symbol {
        self.tokens
            .get(index)
            .map_or(sym::EMPTY, |token| keyword::classify(token, self.keywords))
    }

    #[inline]
    fn seek(&mut self, at: usize) {
        self.cursor = Cursor {
            at,
            class: self.class_at(at),
        };
    }

    #[inline]
    fn peek(&self) -> Symbol {
        self.cursor.class
    }

    #[inline]
    fn ahead(&self, distance: usize) -> Symbol {
        self.class_at(self.cursor.at + distance)
    }

    #[inline]
    fn is(&self, class: Symbol) -> bool {
        self.cursor.class == class
    }

    fn token(&self) -> Token {
        let end = || Token::end(self.tokens.last().map_or(Span::NONE, |last| last.span));
        self.tokens.get(self.cursor.at).copied().unwrap_or_else(end)
    }

    #[inline]
    fn bump(&mut self) {
        self.seek((self.cursor.at + 1).min(self.tokens.len()));
    }

    #[inline]
    fn eat(&mut self, class: Symbol) -> bool {
        let found = self.is(class);
        if found {
            self.bump();
        }
        found
    }

    /// Takes a `>` or `:`, also from the front of a longer token.
    fn eat_part(&mut self, part: Symbol) -> bool {
        self.cursor.class = match (part, self.peek()) {
            (sym::GT, sym::SHR) => sym::GT,
            (sym::GT, sym::GE) => sym::EQ,
            (sym::GT, sym::SHR_EQ) => sym::GE,
            (sym::COLON, sym::COLON_COLON) => sym::COLON,
            _ => return self.eat(part),
        };
        true
    }

    #[inline]
    fn expect(&mut self, class: Symbol) -> Parsed<()> {
        if self.eat(class) || class == sym::GT && self.eat_part(class) {
            Ok(())
        } else {
            self.fail(Cause::Missing(class))
        }
    }

    #[inline]
    fn eat_identifier(&mut self) -> Option<Symbol> {
        let name = self
            .is(sym::ANY_NAME)
            .then(|| self.tokens[self.cursor.at].text)?;
        self.bump();
        Some(name)
    }

    fn identifier(&mut self) -> Parsed<Symbol> {
        self.eat_identifier()
            .map_or_else(|| self.fail(Cause::Expected("a name")), Ok)
    }

    #[inline]
    fn tokens_from(&self, start: usize) -> Tokens<'a> {
        &self.tokens[start..self.cursor.at]
    }

    /// From the token at `start` to the last one that was taken.
    #[inline]
    fn span_from(&self, start: usize) -> Span {
        match self.tokens_from(start) {
            [] => self.token().span,
            [first, .., last] => first.span.to(last.span),
            [only] => only.span,
        }
    }

    #[inline]
    fn keep<T>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    #[inline]
    fn keep_all<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        if nodes.is_empty() {
            &[]
        } else {
            self.arena.alloc_slice_copy(nodes)
        }
    }

    pub fn boxed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<&'a T> {
        read(self).map(|node| self.keep(node))
    }

    /// Reads a node if `class` introduces one.
    fn after<T>(
        &mut self,
        class: Symbol,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<&'a T>> {
        if self.eat(class) {
            self.boxed(read).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Nodes with commas between them, up to `end`, which is left. A last comma may stand before `}`.
    fn separated<T: Copy>(
        &mut self,
        end: Symbol,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<&'a [T]> {
        let mut nodes = List::new();
        let is_empty = self.is(end) || end == sym::GT && self.is(sym::SHR);
        if !is_empty {
            nodes.push(read(self)?);
            while self.eat(sym::COMMA) && !(end == sym::R_BRACE && self.is(end)) {
                nodes.push(read(self)?);
            }
        }
        Ok(self.keep_all(&nodes))
    }

    /// Reads `open ... close`.
    fn enclosed<T>(
        &mut self,
        open: Symbol,
        close: Symbol,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.expect(open)?;
        let outer = std::mem::replace(&mut self.in_angles, close == sym::GT);
        let inner = self.deeper(NESTING_COST, read);
        self.in_angles = outer;
        let inner = inner?;
        self.expect(close)?;
        Ok(inner)
    }

    fn in_parens<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.enclosed(sym::L_PAREN, sym::R_PAREN, read)
    }

    /// Reads something that lies deeper in the tree.
    fn deeper<T>(&mut self, cost: usize, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth + cost > limits::TREE_DEPTH {
            return self.fail(Cause::TooDeep);
        }
        self.depth += cost;
        self.deepest = self.deepest.max(self.depth);
        let inner = read(self);
        self.depth -= cost;
        inner
    }

    /// Reads a chain that grows at its root, as `a + b + c` does. It calls [`link`](Self::link).
    #[inline]
    fn chain<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let result = read(self);
        self.deepest = if result.is_ok() {
            self.deepest.max(outer)
        } else {
            outer
        };
        result
    }

    /// Notes that all of the chain so far has moved down a level.
    fn link(&mut self) -> Parsed<()> {
        self.deepest += 1;
        if self.deepest > limits::TREE_DEPTH {
            self.fail(Cause::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Gives `None`, with the cursor where it was, if `read` does not match. A limit ends all tries.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        let (cursor, height) = (self.cursor, self.locals.height());
        match read(self) {
            Ok(node) => Ok(Some(node)),
            Err(Failed) if self.failure.is_some_and(|failure| failure.cause.is_limit()) => {
                Err(Failed)
            }
            Err(Failed) => {
                self.locals.truncate(height);
                self.rewind(cursor).map(|()| None)
            }
        }
    }

    /// Whether `test` holds for what follows. The cursor stays.
    fn look_ahead(&mut self, test: impl FnOnce(&mut Self) -> Parsed<bool>) -> Parsed<bool> {
        let cursor = self.cursor;
        let holds = self.attempt(test)?;
        self.rewind(cursor).map(|()| holds == Some(true))
    }

    fn rewind(&mut self, cursor: Cursor) -> Parsed<()> {
        let distance = self.cursor.at - cursor.at;
        self.cursor = cursor;
        self.burn(distance)
    }

    fn burn(&mut self, tokens: usize) -> Parsed<()> {
        match self.fuel.checked_sub(tokens) {
            Some(left) => self.fuel = left,
            None => return self.fail(Cause::OutOfFuel),
        }
        Ok(())
    }

    /// The index after the bracket that closes the one at `open`, if any does. Only brackets of
    /// that kind count, so that a slip inside a body stays there.
    fn group_end(&mut self, open: usize) -> Parsed<Option<usize>> {
        let opening = self.tokens[open].text;
        let closing = match opening {
            sym::L_PAREN => sym::R_PAREN,
            sym::L_BRACKET => sym::R_BRACKET,
            _ => sym::R_BRACE,
        };
        let mut depth = 0;
        let stop = self.tokens[open..].iter().position(|token| {
            depth += usize::from(token.text == opening);
            depth -= usize::from(token.text == closing);
            depth == 0 || depth > limits::NESTING
        });
        self.burn(stop.unwrap_or(self.tokens.len() - open))?;
        if depth > limits::NESTING {
            return self.fail(Cause::TooDeep);
        }
        Ok(stop.map(|last| open + last + 1))
    }

    /// The class of the token after the group that opens at the cursor.
    fn after_group(&mut self) -> Parsed<Symbol> {
        Ok(self
            .group_end(self.cursor.at)?
            .map_or(sym::EMPTY, |end| self.class_at(end)))
    }

    /// Steps over a group that opens with `open`, and gives what stands between its brackets.
    fn skip_group(&mut self, open: Symbol) -> Parsed<Tokens<'a>> {
        if !self.is(open) {
            return self.fail(Cause::Missing(open));
        }
        let start = self.cursor.at;
        let Some(end) = self.group_end(start)? else {
            return self.fail(Cause::Unclosed);
        };
        self.seek(end);
        Ok(&self.tokens[start + 1..end - 1])
    }

    /// Steps over `(...)` if it is there.
    fn skip_parens(&mut self) -> Parsed<Tokens<'a>> {
        if self.is(sym::L_PAREN) {
            self.skip_group(sym::L_PAREN)
        } else {
            Ok(&[])
        }
    }

    fn declare(&mut self, name: Symbol, kind: NameKind) {
        self.locals.declare(
            name,
            Local {
                kind,
                meaning: None,
                is_template_parameter: false,
            },
        );
    }

    /// Forgets the names that `read` declares.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.locals.height();
        let result = read(self);
        self.locals.truncate(height);
        result
    }

    /// The kind of a name's last segment. Sema is asked only about what it has seen declared.
    fn kind_of_path(&mut self, global: bool, path: &[Segment<'a>]) -> NameKind {
        let qualifiers = &path[..path.len() - 1];
        let first = self.locals.get(path[0].symbol).filter(|_| !global);
        if let (Some(local), []) = (first, qualifiers) {
            return local.kind;
        }
        // A variable does not hide a namespace or a class from `::`.
        let first = first.filter(|local| local.kind != NameKind::Value);
        if first.is_some_and(|local| local.is_template_parameter) {
            return NameKind::Dependent;
        }
        let arguments = qualifiers
            .iter()
            .flat_map(|segment| segment.args.unwrap_or_default());
        if let Some(kind) = arguments
            .filter_map(|arg| self.kind_beyond_sema(arg.tokens))
            .next()
        {
            return kind;
        }
        match first.map(|local| local.meaning) {
            None if matches!(path[0].kind, SegmentKind::Decltype(_)) => NameKind::Unknown,
            None => self.names.kind(global, path),
            Some(None) => NameKind::Unknown,
            Some(Some(ty)) => {
                let mut path = List::from_slice(path);
                path[0].kind = SegmentKind::Decltype(ty);
                self.names.kind(false, &path)
            }
        }
    }

    /// What is known of the members of a type, if its tokens name something that only the parser has seen.
    fn kind_beyond_sema(&self, tokens: Tokens) -> Option<NameKind> {
        let locals = tokens
            .iter()
            .filter_map(|token| self.locals.get(token.text));
        let is_dependent = locals.map(|local| local.is_template_parameter).max()?;
        Some(if is_dependent {
            NameKind::Dependent
        } else {
            NameKind::Unknown
        })
    }

    /// Declares a typedef that the tokens from `start` on define.
    fn declare_alias(&mut self, name: Symbol, ty: &'a crate::ast::Type<'a>, start: usize) {
        let beyond = self.kind_beyond_sema(self.tokens_from(start));
        let is_tag = matches!(
            ty.kind,
            crate::ast::TypeKind::Class(_) | crate::ast::TypeKind::Enum(_)
        );
        let meaning = (beyond.is_none() && !is_tag).then_some(ty);
        let is_template_parameter = beyond == Some(NameKind::Dependent);
        self.locals.declare(
            name,
            Local {
                kind: NameKind::Type,
                meaning,
                is_template_parameter,
            },
        );
    }

    /// The kind of the identifier at an index, taken as unqualified.
    fn kind_at(&mut self, index: usize) -> NameKind {
        let segment = Segment {
            symbol: self.tokens[index].text,
            kind: SegmentKind::Plain,
            args: None,
        };
        self.kind_of_path(false, &[segment])
    }
}

//! The parser's entry points.

use bumpalo::Bump;
use warplens_preprocess::{Language, Span, Token, sym};

use crate::ast::{Attributes, Expr, FunctionBody, Item, ItemKind, TemplateArg, Tokens, Unreadable};
use crate::grammar::{Grammar, Keywords, Packing, Scope};
use crate::{Names, Outline};

/// Reads one run of tokens: a unit, a class body, a function body or an attribute's arguments.
pub struct Parser<'a> {
    tokens: &'a [Token],
    arena: &'a Bump,
    language: Language,
    /// The year of the C++ standard.
    standard: u16,
    at: usize,
    /// Where each namespace and linkage block that is still open began.
    open_blocks: Vec<Span>,
    packing: Packing,
    fuel: usize,
}

/// Reading a token again, to look ahead or after a wrong guess, uses one unit of fuel. Real code
/// needs about one for each token.
const FUEL_PER_TOKEN: usize = 32;
const BASE_FUEL: usize = 50_000;

impl<'a> Parser<'a> {
    pub fn new(tokens: Tokens<'a>, arena: &'a Bump, language: Language) -> Parser<'a> {
        let fuel = BASE_FUEL + FUEL_PER_TOKEN * tokens.len();
        Parser {
            tokens,
            arena,
            language,
            standard: 2020,
            at: 0,
            open_blocks: Vec::new(),
            packing: Packing::default(),
            fuel,
        }
    }

    /// Reads the C++ of this year. Before 2020, `concept` and its kin are plain names.
    pub fn with_standard(self, standard: u16) -> Self {
        Parser { standard, ..self }
    }

    /// The next item at namespace scope. Each block that is left open gives an `Unreadable` at the
    /// end, and no `Close`.
    pub fn item(&mut self, names: &mut dyn Names<'a>) -> Option<Item<'a>> {
        let Some(first) = self.tokens.get(self.at) else {
            let span = self.open_blocks.pop()?;
            let unreadable = Unreadable {
                tokens: &[],
                span,
                message: "this block is never closed",
                certain: true,
                past_limit: false,
            };
            return Some(Item {
                kind: ItemKind::Unreadable(unreadable),
                templates: &[],
                tokens: &[],
                span,
            });
        };
        if first.text == sym::R_BRACE && self.open_blocks.pop().is_some() {
            self.at += 1;
            return Some(Item {
                kind: ItemKind::Close,
                templates: &[],
                tokens: std::slice::from_ref(first),
                span: first.span,
            });
        }
        let scope = Scope::Namespace {
            depth: self.open_blocks.len(),
        };
        let item = self.with(names, |grammar| grammar.tolerant_item(scope));
        if matches!(
            item.kind,
            ItemKind::OpenNamespace { .. } | ItemKind::OpenLinkage { .. }
        ) {
            self.open_blocks.push(item.span);
        }
        Some(item)
    }

    /// The tokens that are still to be read.
    pub fn rest(&self) -> Tokens<'a> {
        &self.tokens[self.at.min(self.tokens.len())..]
    }

    /// That of the next item, if it could as well be parsed later, on its own.
    pub fn outline(&self) -> Option<Outline> {
        let keywords = Keywords::of(self.language, self.standard);
        (self.packing.current.is_none()).then(|| crate::outline::of(self.rest(), keywords))?
    }

    pub fn skip(&mut self, outline: Outline) {
        self.at += outline.length;
    }

    /// The next member in the body of the class with the given name.
    pub fn member(
        &mut self,
        class: Option<warplens_preprocess::Symbol>,
        names: &mut dyn Names<'a>,
    ) -> Option<Item<'a>> {
        (self.at < self.tokens.len())
            .then(|| self.with(names, |grammar| grammar.tolerant_item(Scope::Class(class))))
    }

    /// The tokens of an [`Initializer::Body`](crate::ast::Initializer::Body) or of a lambda's body.
    pub fn function_body(&mut self, names: &mut dyn Names<'a>) -> FunctionBody<'a> {
        self.with(names, Grammar::function_body)
    }

    /// All the tokens, as types and expressions with commas between them.
    pub fn arguments(
        &mut self,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a [TemplateArg<'a>], Unreadable<'a>> {
        self.with(names, |grammar| {
            grammar.whole(|grammar| grammar.argument_list(sym::EMPTY))
        })
    }

    /// All the tokens, as one expression or braced list.
    pub fn expression(
        &mut self,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Expr<'a>, Unreadable<'a>> {
        self.with(names, |grammar| {
            grammar.whole(|grammar| grammar.boxed(Grammar::initializer_clause))
        })
    }

    /// All the tokens, as attributes.
    pub fn attributes(
        &mut self,
        names: &mut dyn Names<'a>,
    ) -> Result<Attributes<'a>, Unreadable<'a>> {
        self.with(names, |grammar| grammar.whole(Grammar::attributes))
    }

    fn with<'n, T>(
        &mut self,
        names: &'n mut dyn Names<'a>,
        read: impl FnOnce(&mut Grammar<'a, 'n>) -> T,
    ) -> T {
        let mut grammar = Grammar::new(
            self.tokens,
            self.at,
            self.arena,
            Keywords::of(self.language, self.standard),
            names,
        );
        (grammar.packing, grammar.fuel) = (std::mem::take(&mut self.packing), self.fuel);
        let result = read(&mut grammar);
        (self.at, self.fuel) = (grammar.position(), grammar.fuel);
        self.packing = grammar.packing;
        result
    }
}

//! A short cut for parameters such as `const struct S *const p`.
//!
//! Most of a real unit is prototypes from host libraries, and every target class parses them again.
//! What this reads, the full grammar reads to the same tree.

use warplens_preprocess::sym;

use super::{Grammar, keyword};
use crate::NameKind;
use crate::ast::{Class, Name, Param, Qualifiers, Segment, SegmentKind, Type, TypeKind};

/// More than this many `*` are left to the full grammar, which enforces the limits.
const MOST_POINTERS: usize = 4;

impl<'a> Grammar<'a, '_> {
    /// Whether the tokens at an index can begin a parameter, but no expression.
    pub(super) fn must_be_parameter(&self, index: usize) -> bool {
        let (first, second) = (self.class_at(index), self.class_at(index + 1));
        let is_declared = second == sym::ANY_NAME || keyword::is_qualifier(second);
        keyword::is_qualifier(first)
            || matches!(first, sym::STRUCT | sym::ENUM)
            || first == sym::ANY_NAME && is_declared
            || keyword::is_fundamental(first)
                && (is_declared || matches!(second, sym::STAR | sym::COMMA | sym::R_PAREN))
    }

    /// Gives `None`, with the cursor where it was, for any parameter that is not plain.
    pub(super) fn plain_parameter(&mut self) -> Option<Param<'a>> {
        let cursor = self.cursor;
        let param = self.read_plain_parameter();
        if param.is_none() {
            self.cursor = cursor;
        }
        param
    }

    fn read_plain_parameter(&mut self) -> Option<Param<'a>> {
        let start = self.cursor.at;
        let mut qualifiers = Qualifiers::default();
        while self.eat_qualifier(&mut qualifiers) {}
        let kind = self.plain_base()?;
        while self.eat_qualifier(&mut qualifiers) {}
        let mut ty = self.keep(Type {
            kind,
            qualifiers,
            span: self.span_from(start),
        });
        for _ in 0..MOST_POINTERS {
            if !self.eat(sym::STAR) {
                break;
            }
            let mut qualifiers = Qualifiers::default();
            while self.eat_qualifier(&mut qualifiers) {}
            ty = self.keep(Type {
                kind: TypeKind::Pointer(ty),
                qualifiers,
                span: self.span_from(start),
            });
        }
        let name = self.eat_identifier();
        if !matches!(self.peek(), sym::COMMA | sym::R_PAREN) {
            return None;
        }
        if let Some(name) = name {
            self.declare(name, NameKind::Value);
        }
        Some(Param {
            name,
            ty,
            is_pack: false,
            default: None,
            attributes: &[],
            span: self.span_from(start),
        })
    }

    fn plain_base(&mut self) -> Option<TypeKind<'a>> {
        let start = self.cursor.at;
        if self.eat(sym::STRUCT) {
            let name = Some(self.plain_name()?);
            let (pack, span) = (self.packing.current, self.span_from(start));
            let class = Class {
                is_final: false,
                is_union: false,
                is_class: false,
                name,
                attributes: &[],
                bases: &[],
                body: None,
                pack,
                span,
            };
            return Some(TypeKind::Class(self.keep(class)));
        }
        // A concept's name is followed by `auto`, which the caller does not take.
        if self.is(sym::ANY_NAME) {
            return self.plain_name().map(TypeKind::Named);
        }
        self.fundamental_words()
    }

    /// One identifier, as a name.
    #[inline]
    pub(super) fn plain_name(&mut self) -> Option<Name<'a>> {
        let symbol = self.eat_identifier()?;
        let segments = self.keep([Segment {
            symbol,
            kind: SegmentKind::Plain,
            args: None,
        }]);
        Some(Name {
            global: false,
            is_type: false,
            segments,
            span: self.tokens[self.cursor.at - 1].span,
        })
    }
}

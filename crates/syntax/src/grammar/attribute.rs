//! Attributes in all their spellings, and CUDA's qualifiers.

use warplens_preprocess::{Symbol, TokenKind, sym};

use super::{Cause, Grammar, Parsed, keyword};
use crate::ast::{Attribute, Attributes};

pub(super) type AttributeList<'a> = Vec<Attribute<'a>>;

/// How an attribute changes a type, for those that do.
#[derive(PartialEq)]
pub(super) enum TypeEffect {
    AddressSpace,
    Vector,
}

pub(super) fn type_effect(attribute: &Attribute) -> Option<TypeEffect> {
    match attribute.name.as_str() {
        "address_space" => Some(TypeEffect::AddressSpace),
        "vector_size" | "ext_vector_type" => Some(TypeEffect::Vector),
        _ => None,
    }
}

impl<'a> Grammar<'a, '_> {
    #[inline]
    pub(super) fn is_at_attribute(&self) -> bool {
        keyword::is_attribute(self.peek()) || self.is_at_double_bracket()
    }

    pub(super) fn is_at_double_bracket(&self) -> bool {
        self.is(sym::L_BRACKET) && self.ahead(1) == sym::L_BRACKET
    }

    pub fn attributes(&mut self) -> Parsed<Attributes<'a>> {
        let mut attributes = AttributeList::new();
        self.add_attributes(&mut attributes)?;
        Ok(self.keep_all(&attributes))
    }

    #[inline]
    pub(super) fn add_attributes(&mut self, attributes: &mut AttributeList<'a>) -> Parsed<()> {
        while self.is_at_attribute() {
            self.attribute_specifier(attributes)?;
        }
        Ok(())
    }

    pub(super) fn attribute_specifier(&mut self, attributes: &mut AttributeList<'a>) -> Parsed<()> {
        let (start, class) = (self.cursor.at, self.peek());
        let (name, takes_operand) = match class {
            sym::L_BRACKET => {
                return self.attribute_list(sym::L_BRACKET, sym::R_BRACKET, 2, attributes);
            }
            sym::ATTRIBUTE | sym::DECLSPEC => {
                self.bump();
                return self.attribute_list(
                    sym::L_PAREN,
                    sym::R_PAREN,
                    1 + usize::from(class == sym::ATTRIBUTE),
                    attributes,
                );
            }
            sym::ALIGNAS | sym::ALIGN => (Symbol::new("aligned"), true),
            sym::C_NORETURN => (Symbol::new("noreturn"), false),
            sym::LAUNCH_BOUNDS
            | sym::CLUSTER_DIMS
            | sym::MAXNREG
            | sym::WL_DECLARED
            | sym::WL_NEEDS
            | sym::WL_REGISTERS
            | sym::WL_UNLESS => (bare(class), true),
            _ => (bare(class), false),
        };
        self.bump();
        let args = if takes_operand {
            self.skip_parens()?
        } else {
            &[]
        };
        attributes.push(Attribute {
            name,
            args,
            span: self.span_from(start),
        });
        Ok(())
    }

    /// `((a, b(1)))` or `[[a, ns::b(1)]]`, with `levels` brackets on each side.
    fn attribute_list(
        &mut self,
        open: Symbol,
        close: Symbol,
        levels: usize,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<()> {
        (0..levels).try_for_each(|_| self.expect(open))?;
        if self.eat(sym::USING) {
            self.identifier()?;
            self.expect(sym::COLON)?;
        }
        while !self.is(close) {
            if self.eat(sym::COMMA) {
                continue;
            }
            let start = self.cursor.at;
            if self.ahead(1) == sym::COLON_COLON {
                self.seek(start + 2);
            }
            let word = self.token();
            if word.kind != TokenKind::Identifier {
                return self.fail(Cause::Expected("an attribute"));
            }
            self.bump();
            let args = self.skip_parens()?;
            attributes.push(Attribute {
                name: bare(word.text),
                args,
                span: self.span_from(start),
            });
            self.eat(sym::ELLIPSIS);
        }
        (0..levels).try_for_each(|_| self.expect(close))
    }
}

fn bare(name: Symbol) -> Symbol {
    match name.as_str().strip_prefix("__") {
        Some(rest) => Symbol::new(rest.trim_end_matches('_')),
        None => name,
    }
}

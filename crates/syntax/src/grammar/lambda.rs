//! Lambdas.

use warplens_preprocess::sym;

use super::attribute::AttributeList;
use super::declarator::Signature;
use super::specifier::Trust;
use super::{Cause, Grammar, Parsed};
use crate::NameKind;
use crate::ast::{Capture, CaptureMode, ExprKind, Initializer, Lambda, TypeKind};

impl<'a> Grammar<'a, '_> {
    pub(super) fn lambda(&mut self) -> Parsed<Lambda<'a>> {
        let start = self.cursor.at;
        let (default_capture, captures) =
            self.enclosed(sym::L_BRACKET, sym::R_BRACKET, |grammar| {
                Ok((
                    grammar.default_capture(),
                    grammar.separated(sym::R_BRACKET, Self::capture)?,
                ))
            })?;
        let templates = if self.is(sym::LT) {
            self.template_head()?
        } else {
            &[]
        };
        let mut attributes = AttributeList::new();
        self.add_attributes(&mut attributes)?;
        let mut signature = Signature::default();
        if self.is(sym::L_PAREN) {
            signature = self.signature(Trust::Required, &mut attributes)?;
        } else {
            self.function_qualifiers(&mut signature, &mut attributes)?;
        }
        let deduced = self.plain_type(TypeKind::Auto, start);
        let body_start = self.cursor.at;
        self.skip_group(sym::L_BRACE)?;
        let function = self.keep(signature.returning(deduced));
        let (function, templates) = self
            .invent_parameters(function, templates)
            .unwrap_or((function, templates));
        Ok(Lambda {
            default_capture,
            captures,
            templates,
            signature: function,
            is_mutable: signature.is_mutable,
            attributes: self.keep_all(&attributes),
            body: self.tokens_from(body_start),
        })
    }

    fn default_capture(&mut self) -> Option<CaptureMode> {
        let mode = match (self.peek(), self.ahead(1)) {
            (sym::EQ, _) => CaptureMode::Copy,
            (sym::AMP, sym::COMMA | sym::R_BRACKET) => CaptureMode::Reference,
            _ => return None,
        };
        self.bump();
        self.eat(sym::COMMA);
        Some(mode)
    }

    fn capture(&mut self) -> Parsed<Capture<'a>> {
        if self.eat(sym::STAR) {
            return self.expect(sym::THIS).map(|()| Capture {
                name: None,
                mode: CaptureMode::Copy,
                is_pack: false,
                init: None,
            });
        }
        if self.eat(sym::THIS) {
            return Ok(Capture {
                name: None,
                mode: CaptureMode::Reference,
                is_pack: false,
                init: None,
            });
        }
        let mode = if self.eat(sym::AMP) {
            CaptureMode::Reference
        } else {
            CaptureMode::Copy
        };
        let is_pack = self.eat(sym::ELLIPSIS);
        let name = self.identifier()?;
        self.eat(sym::ELLIPSIS);
        let init = match self.direct_initializer()? {
            Initializer::Parens([only]) => Some(only),
            Initializer::Braces(braces) => match braces.kind {
                ExprKind::Braces([only]) => Some(only),
                _ => Some(braces),
            },
            Initializer::None => self.after(sym::EQ, Self::initializer_clause)?,
            _ => return self.fail(Cause::Invalid("a capture takes one initialiser")),
        };
        self.declare(name, NameKind::Value);
        Ok(Capture {
            name: Some(name),
            mode,
            is_pack,
            init,
        })
    }
}

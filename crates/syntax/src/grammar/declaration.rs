//! Simple declarations: specifiers, then declarators with their initialisers or a body.

use warplens_preprocess::sym;

use super::attribute::AttributeList;
use super::declarator::{Declared, Naming};
use super::specifier::{DeclSpecifiers, Trust};
use super::{Cause, Grammar, List, Parsed, Scope};
use crate::NameKind;
use crate::ast::{
    Declaration, Declarator, Expr, ExprKind, Initializer, ItemKind, Tokens, TypeKind,
};

impl<'a> Grammar<'a, '_> {
    /// A declaration with its `;`, a function definition or a deduction guide.
    pub(super) fn simple_declaration(&mut self, scope: Scope) -> Parsed<ItemKind<'a>> {
        let start = self.cursor.at;
        let specifiers = self.specifiers(Some(scope), Trust::Required)?;
        let names_type = specifiers.names_type;
        let declaration = self.declarators(specifiers, scope, start)?;
        let last = declaration.declarators.last();
        if last.is_none_or(|last| !matches!(last.init, Initializer::Body(_))) {
            self.expect(sym::SEMI)?;
        }
        Ok(match last.map(|last| (last.name, last.ty.kind)) {
            Some((Some(name), TypeKind::Function(function)))
                if !names_type && !std::ptr::eq(function.result, declaration.base) =>
            {
                ItemKind::DeductionGuide(name.segments[0].symbol, function)
            }
            _ => ItemKind::Declaration(declaration),
        })
    }

    /// A declaration in the brackets of a statement.
    pub(super) fn header_declaration(&mut self) -> Parsed<&'a Declaration<'a>> {
        let start = self.cursor.at;
        let specifiers = self.specifiers(None, Trust::Required)?;
        self.declarators(specifiers, Scope::Block, start)
    }

    fn declarators(
        &mut self,
        specifiers: DeclSpecifiers<'a>,
        scope: Scope,
        start: usize,
    ) -> Parsed<&'a Declaration<'a>> {
        let mut declarators = List::new();
        let mut has_more = !self.is(sym::SEMI);
        while has_more {
            let declarator = self.init_declarator(&specifiers, scope)?;
            if let (true, Some(name)) = (
                specifiers.flags.is_typedef && scope == Scope::Block,
                declarator.name,
            ) {
                self.declare_alias(name.segments[0].symbol, declarator.ty, start);
            }
            has_more = !matches!(declarator.init, Initializer::Body(_)) && self.eat(sym::COMMA);
            declarators.push(declarator);
        }
        let DeclSpecifiers { flags, base, .. } = specifiers;
        Ok(self.keep(Declaration {
            specifiers: flags,
            base,
            declarators: self.keep_all(&declarators),
            span: self.span_from(start),
        }))
    }

    fn init_declarator(
        &mut self,
        specifiers: &DeclSpecifiers<'a>,
        scope: Scope,
    ) -> Parsed<Declarator<'a>> {
        let start = self.cursor.at;
        let is_member = matches!(scope, Scope::Class(_));
        let is_reference = matches!(self.peek(), sym::AMP | sym::AMP_AMP);
        let is_binding = matches!(specifiers.base.kind, TypeKind::Auto)
            && self.ahead(is_reference.into()) == sym::L_BRACKET;
        let mut bindings: &[_] = &[];
        let mut declared = if is_binding || is_member && self.is(sym::COLON) {
            let ty = match self.peek() {
                sym::AMP => self.plain_type(TypeKind::Reference(specifiers.base), start),
                sym::AMP_AMP => self.plain_type(TypeKind::RvalueReference(specifiers.base), start),
                _ => specifiers.base,
            };
            if is_binding {
                self.seek(start + usize::from(is_reference));
                bindings = self.enclosed(sym::L_BRACKET, sym::R_BRACKET, |grammar| {
                    grammar.separated(sym::R_BRACKET, Self::identifier)
                })?;
            }
            Declared {
                name: None,
                ty,
                is_pack: false,
                attributes: AttributeList::new(),
                asm_label: None,
            }
        } else {
            let flags = specifiers.flags;
            let is_likely_variable = scope == Scope::Block && !flags.is_extern
                || flags.is_constexpr
                || specifiers.base.qualifiers.is_const;
            let is_never_initialized = is_member || flags.is_typedef || !specifiers.names_type;
            self.declarator(
                specifiers.base,
                if is_never_initialized {
                    Naming::Member
                } else {
                    Naming::Variable(is_likely_variable)
                },
            )?
        };
        let is_function = matches!(declared.ty.kind, TypeKind::Function(_));
        if scope == Scope::Block && !specifiers.flags.is_typedef
            || scope != Scope::Block
                && !is_function
                && declared
                    .name
                    .is_some_and(|name| name.segments[0].args.is_none())
        {
            let kind = if specifiers.flags.is_typedef {
                NameKind::Type
            } else if self.is_in_template && scope != Scope::Block {
                NameKind::ValueTemplate
            } else {
                NameKind::Value
            };
            for name in declared.simple_name().iter().chain(bindings) {
                self.declare(*name, kind);
            }
        }
        let bit_width = if is_member && !is_function {
            self.after(sym::COLON, Self::conditional)?
        } else {
            None
        };
        self.add_attributes(&mut declared.attributes)?;
        let init = if is_function {
            self.function_tail(scope)?
        } else {
            self.initializer(scope)?
        };
        let attributes = match &declared.attributes[..] {
            [] => self.keep_all(&specifiers.attributes),
            own => self.keep_all(&[&specifiers.attributes, own].concat()),
        };
        let Declared {
            name,
            ty,
            asm_label,
            ..
        } = declared;
        Ok(Declarator {
            name,
            bindings,
            ty,
            attributes,
            asm_label,
            bit_width,
            init,
            span: self.span_from(start),
        })
    }

    fn initializer(&mut self, scope: Scope) -> Parsed<Initializer<'a>> {
        if !self.eat(sym::EQ) {
            return if self.is_c {
                Ok(Initializer::None)
            } else {
                self.direct_initializer()
            };
        }
        if !(self.is(sym::L_BRACE) && matches!(scope, Scope::Namespace { .. })) {
            return self.boxed(Self::initializer_clause).map(Initializer::Copy);
        }
        let start = self.cursor.at;
        self.skip_group(sym::L_BRACE)?;
        Ok(Initializer::Copy(self.keep(Expr {
            kind: ExprKind::Deferred(self.tokens_from(start)),
            span: self.span_from(start),
        })))
    }

    /// `(...)`, `{...}` or nothing.
    pub(super) fn direct_initializer(&mut self) -> Parsed<Initializer<'a>> {
        match self.peek() {
            sym::L_PAREN => self.call_arguments().map(Initializer::Parens),
            sym::L_BRACE => self.boxed(Self::braces).map(Initializer::Braces),
            _ => Ok(Initializer::None),
        }
    }

    fn function_tail(&mut self, scope: Scope) -> Parsed<Initializer<'a>> {
        match self.peek() {
            sym::L_BRACE if scope == Scope::Block => self.fail(Cause::Invalid(
                "a function cannot be defined inside another",
            )),
            sym::L_BRACE | sym::COLON | sym::TRY if scope != Scope::Block => {
                self.skip_body().map(Initializer::Body)
            }
            sym::EQ => {
                self.bump();
                if self.eat(sym::DEFAULT) {
                    Ok(Initializer::Defaulted)
                } else if self.eat(sym::DELETE) {
                    Ok(Initializer::Deleted)
                } else {
                    self.boxed(Self::assignment).map(Initializer::Copy)
                }
            }
            _ => Ok(Initializer::None),
        }
    }

    /// Steps over member initialisers, the body, and the handlers of a function `try` block.
    fn skip_body(&mut self) -> Parsed<Tokens<'a>> {
        let start = self.cursor.at;
        let is_try = self.eat(sym::TRY);
        if self.eat(sym::COLON) {
            loop {
                let follows_initializer = matches!(
                    self.class_at(self.cursor.at - 1),
                    sym::R_PAREN | sym::R_BRACE | sym::ELLIPSIS
                );
                match self.peek() {
                    sym::L_BRACE if follows_initializer => break,
                    open @ (sym::L_PAREN | sym::L_BRACE) => drop(self.skip_group(open)?),
                    sym::SEMI | sym::R_BRACE | sym::EMPTY => break,
                    _ => self.bump(),
                }
            }
        }
        self.skip_group(sym::L_BRACE)?;
        while is_try && self.eat(sym::CATCH) {
            self.skip_group(sym::L_PAREN)?;
            self.skip_group(sym::L_BRACE)?;
        }
        Ok(self.tokens_from(start))
    }
}

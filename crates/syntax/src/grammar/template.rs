//! Template parameters and arguments, and the other places that take a type or an expression.

use warplens_preprocess::{Symbol, sym};

use super::declarator::Naming;
use super::specifier::Trust;
use super::{Cause, Grammar, Parsed, keyword};
use crate::NameKind;
use crate::ast::{
    Param, TemplateArg, TemplateParam, TemplateParamKind, Type, TypeKind, TypeOrExpr,
};

impl<'a> Grammar<'a, '_> {
    pub(super) fn template_arguments(&mut self) -> Parsed<&'a [TemplateArg<'a>]> {
        let open = self.cursor.at;
        if let Some(&(arguments, end)) = self.known_arguments.get(&open) {
            self.cursor = end;
            return Ok(arguments);
        }
        let arguments =
            self.enclosed(sym::LT, sym::GT, |grammar| grammar.argument_list(sym::GT))?;
        self.known_arguments.insert(open, (arguments, self.cursor));
        Ok(arguments)
    }

    pub fn argument_list(&mut self, end: Symbol) -> Parsed<&'a [TemplateArg<'a>]> {
        self.separated(end, Self::template_argument)
    }

    fn template_argument(&mut self) -> Parsed<TemplateArg<'a>> {
        self.argument_by(Self::type_or_expression)
    }

    fn argument_by(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<TypeOrExpr<'a>>,
    ) -> Parsed<TemplateArg<'a>> {
        let start = self.cursor.at;
        let value = read(self)?;
        // The first half of a `>>` may be the argument's own.
        let is_inside_token = self.peek() != self.class_at(self.cursor.at);
        let tokens = &self.tokens[start..self.cursor.at + usize::from(is_inside_token)];
        Ok(TemplateArg {
            value,
            tokens,
            expands: self.eat(sym::ELLIPSIS),
        })
    }

    /// Reads up to a `,`, a `...` or a closing bracket.
    pub(super) fn type_or_expression(&mut self) -> Parsed<TypeOrExpr<'a>> {
        if !self.may_begin_type() {
            return self.boxed(Self::initializer_clause).map(TypeOrExpr::Expr);
        }
        if let Some(ty) = self.attempt(|grammar| grammar.closed(Self::likely_type))? {
            return Ok(TypeOrExpr::Type(ty));
        }
        if let Some(expression) = self.attempt(|grammar| grammar.closed(Self::assignment))? {
            return Ok(TypeOrExpr::Expr(self.keep(expression)));
        }
        self.type_id().map(TypeOrExpr::Type)
    }

    fn closed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let node = read(self)?;
        match self.peek() {
            sym::GT | sym::SHR if self.in_angles => Ok(node),
            sym::COMMA | sym::ELLIPSIS | sym::R_PAREN | sym::EMPTY => Ok(node),
            _ => self.fail(Cause::Missing(if self.in_angles {
                sym::GT
            } else {
                sym::R_PAREN
            })),
        }
    }

    /// A quick test that spares most expressions a try as a type.
    pub(super) fn may_begin_type(&mut self) -> bool {
        match self.peek() {
            sym::ANY_NAME => {
                self.ahead(1) == sym::COLON_COLON
                    || !matches!(
                        self.kind_at(self.cursor.at),
                        NameKind::Value | NameKind::ValueTemplate | NameKind::Concept
                    )
            }
            class => keyword::begins_type(class) || self.is_at_name(),
        }
    }

    /// A type, unless it starts with an unknown name and reads as well as a call or a subscript.
    pub(super) fn likely_type(&mut self) -> Parsed<&'a Type<'a>> {
        let is_named = self.is_at_name() && !self.is_at_transform();
        let base = self.type_specifiers(Trust::Likely)?;
        let is_call = self.is(sym::L_PAREN)
            && !(matches!(self.ahead(1), sym::STAR | sym::AMP) && self.ahead(2) == sym::R_PAREN);
        if is_named
            && (is_call || self.is(sym::L_BRACKET) && self.ahead(1) != sym::R_BRACKET)
            && self.is_guessed(base)
        {
            return self.fail(Cause::Expected("a type"));
        }
        let ty = self.abstract_declarator(base)?;
        if self.reads_as_cast(ty) {
            return self.fail(Cause::Expected("a type"));
        }
        Ok(ty)
    }

    /// Whether a function type is `bool(T::value)`: its parameter is not known to name a type.
    pub(super) fn reads_as_cast(&mut self, ty: &Type<'a>) -> bool {
        let TypeKind::Function(function) = ty.kind else {
            return false;
        };
        // `bool(T::flags & mask)`: without `typename` that names no type ([temp.res.general]).
        if let [first, ..] = function.params
            && let TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Pointer(inner) = first.ty.kind
            && let TypeKind::Named(name) = inner.kind
            && !name.is_type
            && first.name.is_some()
            && self.is_guessed(inner)
            && self.kind_of(&name) == NameKind::Dependent
        {
            return true;
        }
        let [first @ Param { name: None, .. }, ..] = function.params else {
            return false;
        };
        match first.ty.kind {
            TypeKind::Named(name) if first.ty.qualifiers == Default::default() => {
                match self.kind_of(&name) {
                    NameKind::Type | NameKind::TypeTemplate => false,
                    NameKind::Unknown | NameKind::Dependent => {
                        name.segments.len() > 1 && !matches!(function.result.kind, TypeKind::Void)
                    }
                    _ => true,
                }
            }
            TypeKind::Function(inner) => {
                self.is_guessed(inner.result)
                    || self.names_value(inner.result)
                    || self.reads_as_cast(first.ty)
            }
            _ => false,
        }
    }

    fn names_value(&mut self, ty: &Type<'a>) -> bool {
        matches!(
            ty.kind,
            TypeKind::Named(name)
                if matches!(self.kind_of(&name), NameKind::Value | NameKind::ValueTemplate)
        )
    }

    /// Whether a type is no more than a name that is not known to be a type.
    pub(super) fn is_guessed(&mut self, ty: &Type<'a>) -> bool {
        let TypeKind::Named(name) = ty.kind else {
            return false;
        };
        ty.qualifiers == Default::default()
            && matches!(self.kind_of(&name), NameKind::Unknown | NameKind::Dependent)
    }

    /// `<parameters>`, whose names stay declared.
    pub(super) fn template_parameters(&mut self) -> Parsed<&'a [TemplateParam<'a>]> {
        self.enclosed(sym::LT, sym::GT, |grammar| {
            grammar.separated(sym::GT, Self::template_parameter)
        })
    }

    fn template_parameter(&mut self) -> Parsed<TemplateParam<'a>> {
        let is_template = self.eat(sym::TEMPLATE);
        if is_template {
            self.scoped(Self::template_head)?;
        }
        let start = self.cursor.at;
        let concept = self.type_constraint()?;
        let (name, is_pack, kind, name_kind) = if concept.is_some() || self.is_at_type_parameter() {
            if concept.is_none() {
                self.bump();
            }
            let is_pack = self.eat(sym::ELLIPSIS);
            let (kind, name_kind) = if is_template {
                (TemplateParamKind::Template, NameKind::TypeTemplate)
            } else {
                (TemplateParamKind::Type, NameKind::Type)
            };
            (self.eat_identifier(), is_pack, kind, name_kind)
        } else {
            let base = self.type_specifiers(Trust::Required)?;
            let declarator = self.declarator(base, Naming::Optional)?;
            (
                declarator.simple_name(),
                declarator.is_pack,
                TemplateParamKind::Value(declarator.ty),
                NameKind::Value,
            )
        };
        let default = match (self.eat(sym::EQ), kind) {
            (false, _) => None,
            // `T()` could be a type too ([temp.arg.general]).
            (true, TemplateParamKind::Value(_)) => Some(self.argument_by(|grammar| {
                grammar
                    .boxed(Self::initializer_clause)
                    .map(TypeOrExpr::Expr)
            })?),
            (true, _) => Some(self.template_argument()?),
        };
        let name = name.or_else(|| concept.map(|_| Self::invented_name(start)));
        if let Some(name) = name {
            self.locals.declare(
                name,
                super::Local {
                    kind: name_kind,
                    meaning: None,
                    is_template_parameter: true,
                },
            );
        }
        let constraint = concept
            .zip(name)
            .map(|(concept, name)| self.declared_constraint(concept, name, is_pack));
        Ok(TemplateParam {
            name,
            kind,
            is_pack,
            default,
            constraint,
        })
    }

    /// Tells `typename T` from `typename T::type N`.
    fn is_at_type_parameter(&self) -> bool {
        let after_name = self.ahead(1 + usize::from(self.ahead(1) == sym::ANY_NAME));
        matches!(self.peek(), sym::CLASS | sym::TYPENAME)
            && matches!(
                after_name,
                sym::COMMA | sym::GT | sym::SHR | sym::GE | sym::EQ | sym::ELLIPSIS
            )
    }
}

//! Primary expressions, and braced lists.

use warplens_preprocess::sym;

use super::expression::{assignment_operator, binary_operator};
use super::name::Place;
use super::{Cause, Grammar, List, Parsed, keyword};
use crate::NameKind;
use crate::ast::{
    BinaryOp, CastKind, Designator, Expr, ExprKind, FoldOp, Initializer, Type, TypeKind,
};

impl<'a> Grammar<'a, '_> {
    pub(super) fn primary(&mut self) -> Parsed<ExprKind<'a>> {
        let class = self.peek();
        let kind = match class {
            sym::ANY_NAME | sym::COLON_COLON | sym::OPERATOR => return self.name_expression(),
            sym::ANY_LITERAL => return self.literal(),
            sym::L_PAREN => return self.in_parens(Self::bracketed),
            sym::L_BRACKET if !self.is_c => {
                return self
                    .boxed(|grammar| grammar.scoped(Self::lambda))
                    .map(ExprKind::Lambda);
            }
            sym::REQUIRES => return self.scoped(Self::requires_expression),
            sym::TRUE | sym::FALSE => ExprKind::Bool(class == sym::TRUE),
            sym::NULLPTR => ExprKind::NullPtr,
            sym::THIS => ExprKind::This,
            _ if keyword::begins_type_or_cast(class) && !self.is_c => {
                return self.functional_cast();
            }
            _ => return self.keyword_call(),
        };
        self.bump();
        Ok(kind)
    }

    fn name_expression(&mut self) -> Parsed<ExprKind<'a>> {
        let start = self.cursor.at;
        if self.is_at_trait() {
            return self.builtin_with_types();
        }
        if self.is_at_transform() {
            return self.functional_cast();
        }
        let name = self.name(Place::Operand)?;
        if self.is(sym::L_BRACE)
            && !self.is_c
            && !matches!(self.kind_of(&name), NameKind::Value | NameKind::Concept)
        {
            let ty = self.plain_type(TypeKind::Named(name), start);
            return Ok(ExprKind::Construct(ty, self.direct_initializer()?));
        }
        Ok(ExprKind::Name(name))
    }

    /// Whether the name at the cursor is one such as `__is_same`, and not the user's own.
    pub(super) fn is_at_trait(&mut self) -> bool {
        const PREFIXES: [&str; 5] = [
            "__is_",
            "__has_",
            "__reference_",
            "__array_rank",
            "__builtin_is_virtual_base_of",
        ];
        if self.is_c || self.ahead(1) != sym::L_PAREN {
            return false;
        }
        let name = self.token().text.as_str();
        PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            && self.kind_at(self.cursor.at) == NameKind::Unknown
            && {
                let cursor = self.cursor;
                self.seek(cursor.at + 2);
                let takes_type = self.may_begin_type();
                self.cursor = cursor;
                takes_type
            }
    }

    fn builtin_with_types(&mut self) -> Parsed<ExprKind<'a>> {
        let name = self.token().text;
        self.bump();
        Ok(ExprKind::Trait(
            name,
            self.in_parens(|grammar| grammar.argument_list(sym::R_PAREN))?,
        ))
    }

    fn functional_cast(&mut self) -> Parsed<ExprKind<'a>> {
        let cursor = self.cursor;
        let ty = if self.is(sym::DECLTYPE) {
            match self.decltype(Place::Operand)? {
                TypeKind::Named(name) if !self.is(sym::L_BRACE) => return Ok(ExprKind::Name(name)),
                kind => self.plain_type(kind, cursor.at),
            }
        } else {
            self.simple_type()?
        };
        match self.direct_initializer()? {
            Initializer::None => {
                self.rewind(cursor)?;
                self.fail(Cause::Expected("an expression"))
            }
            init => Ok(ExprKind::Construct(ty, init)),
        }
    }

    /// The keywords that are written like calls.
    fn keyword_call(&mut self) -> Parsed<ExprKind<'a>> {
        let read: fn(&mut Self) -> Parsed<ExprKind<'a>> = match self.peek() {
            sym::STATIC_CAST => return self.named_cast(CastKind::Static),
            sym::REINTERPRET_CAST => return self.named_cast(CastKind::Reinterpret),
            sym::CONST_CAST => return self.named_cast(CastKind::Const),
            sym::DYNAMIC_CAST => return self.named_cast(CastKind::Dynamic),
            sym::BUILTIN_BIT_CAST
            | sym::BUILTIN_CONVERTVECTOR
            | sym::BUILTIN_VA_ARG
            | sym::BUILTIN_TYPES_COMPATIBLE_P => return self.builtin_with_types(),
            sym::NOEXCEPT => |grammar| grammar.boxed(Self::expression).map(ExprKind::Noexcept),
            sym::TYPEID => |grammar| grammar.type_or_expression().map(ExprKind::TypeId),
            sym::BUILTIN_OFFSETOF => Self::offset_of,
            sym::C_GENERIC => Self::generic_selection,
            _ => return self.fail(Cause::Expected("an expression")),
        };
        self.bump();
        self.in_parens(read)
    }

    fn named_cast(&mut self, kind: CastKind) -> Parsed<ExprKind<'a>> {
        self.bump();
        let ty = self.enclosed(sym::LT, sym::GT, Self::type_id)?;
        Ok(ExprKind::Cast(
            kind,
            ty,
            self.in_parens(|grammar| grammar.boxed(Self::expression))?,
        ))
    }

    fn offset_of(&mut self) -> Parsed<ExprKind<'a>> {
        let ty = self.type_id()?;
        self.expect(sym::COMMA)?;
        let first = Designator::Field(self.identifier()?);
        Ok(ExprKind::OffsetOf(ty, self.designators(Some(first))?))
    }

    fn generic_selection(&mut self) -> Parsed<ExprKind<'a>> {
        let selector = self.boxed(Self::assignment)?;
        self.expect(sym::COMMA)?;
        let associations = self.separated(sym::R_PAREN, |grammar| {
            let ty: Option<&Type> = (!grammar.eat(sym::DEFAULT))
                .then(|| grammar.type_id())
                .transpose()?;
            grammar.expect(sym::COLON)?;
            Ok((ty, grammar.assignment()?))
        })?;
        Ok(ExprKind::Generic(selector, associations))
    }

    /// What stands in round brackets: an expression, a fold or GNU's statements.
    fn bracketed(&mut self) -> Parsed<ExprKind<'a>> {
        if self.is(sym::L_BRACE) {
            return self.block().map(ExprKind::Statements);
        }
        let left = (!self.is(sym::ELLIPSIS))
            .then(|| self.boxed(Self::expression))
            .transpose()?;
        if let Some(inner) =
            left.filter(|_| self.ahead(1) != sym::ELLIPSIS || self.is(sym::R_PAREN))
        {
            return Ok(ExprKind::Paren(inner));
        }
        let before = left.map(|_| self.fold_operator()).transpose()?;
        self.expect(sym::ELLIPSIS)?;
        let (operator, right) = match before {
            Some(operator) if self.is(sym::R_PAREN) => (operator, None),
            _ => (self.fold_operator()?, Some(self.boxed(Self::unary)?)),
        };
        Ok(ExprKind::Fold(operator, left, right))
    }

    fn fold_operator(&mut self) -> Parsed<FoldOp> {
        let operator = match binary_operator(self.peek()) {
            Some((operator, _)) => FoldOp::Binary(operator),
            None if self.is(sym::COMMA) => FoldOp::Binary(BinaryOp::Comma),
            None if let Some(operator) = assignment_operator(self.peek()) => {
                FoldOp::Assign(operator)
            }
            None => return self.fail(Cause::Expected("an operator")),
        };
        self.bump();
        Ok(operator)
    }

    pub(super) fn braces(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        let elements = self.enclosed(sym::L_BRACE, sym::R_BRACE, |grammar| {
            grammar.separated(sym::R_BRACE, Self::braces_element)
        })?;
        Ok(self.finish(ExprKind::Braces(elements), start))
    }

    fn braces_element(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        let designators = match self.peek() {
            sym::ANY_NAME if self.ahead(1) == sym::COLON => {
                // GNU's old `field: value`.
                let field = Designator::Field(self.identifier()?);
                self.bump();
                self.keep_all(&[field])
            }
            sym::DOT => self.designators(None)?,
            sym::L_BRACKET
                if self.is_c
                    || matches!(self.after_group()?, sym::EQ | sym::DOT | sym::L_BRACKET) =>
            {
                self.designators(None)?
            }
            _ => return self.list_element(),
        };
        self.eat(sym::EQ);
        let value = self.boxed(Self::initializer_clause)?;
        Ok(self.finish(ExprKind::Designated(designators, value), start))
    }

    fn designators(&mut self, first: Option<Designator<'a>>) -> Parsed<&'a [Designator<'a>]> {
        let mut designators: List<_> = first.into_iter().collect();
        loop {
            if self.eat(sym::DOT) {
                designators.push(Designator::Field(self.identifier()?));
            } else if self.is(sym::L_BRACKET) {
                designators.push(self.enclosed(sym::L_BRACKET, sym::R_BRACKET, |grammar| {
                    Ok(Designator::Index(
                        grammar.boxed(Self::conditional)?,
                        grammar.after(sym::ELLIPSIS, Self::conditional)?,
                    ))
                })?);
            } else {
                // Sema follows a designator level by level.
                return self.deeper(designators.len(), |grammar| {
                    Ok(grammar.keep_all(&designators))
                });
            }
        }
    }
}

//! Operators, from the comma down to calls and member access.

use warplens_preprocess::{Symbol, sym};

use super::name::Place;
use super::{Cause, Failed, Grammar, NESTING_COST, Parsed, keyword};
use crate::ast::{
    BinaryOp, CastKind, Expr, ExprKind, Initializer, Type, TypeKind, TypeOrExpr, UnaryOp,
};

const LOGICAL_OR: u8 = 1;

/// The operator and its precedence.
pub(super) fn binary_operator(class: Symbol) -> Option<(BinaryOp, u8)> {
    Some(match class {
        sym::PIPE_PIPE => (BinaryOp::Or, LOGICAL_OR),
        sym::AMP_AMP => (BinaryOp::And, 2),
        sym::PIPE => (BinaryOp::BitOr, 3),
        sym::CARET => (BinaryOp::BitXor, 4),
        sym::AMP => (BinaryOp::BitAnd, 5),
        sym::EQ_EQ => (BinaryOp::Eq, 6),
        sym::NE => (BinaryOp::Ne, 6),
        sym::LT => (BinaryOp::Lt, 7),
        sym::LE => (BinaryOp::Le, 7),
        sym::GT => (BinaryOp::Gt, 7),
        sym::GE => (BinaryOp::Ge, 7),
        sym::SPACESHIP => (BinaryOp::ThreeWay, 8),
        sym::SHL => (BinaryOp::Shl, 9),
        sym::SHR => (BinaryOp::Shr, 9),
        sym::PLUS => (BinaryOp::Add, 10),
        sym::MINUS => (BinaryOp::Sub, 10),
        sym::STAR => (BinaryOp::Mul, 11),
        sym::SLASH => (BinaryOp::Div, 11),
        sym::PERCENT => (BinaryOp::Rem, 11),
        sym::DOT_STAR => (BinaryOp::DotStar, 12),
        sym::ARROW_STAR => (BinaryOp::ArrowStar, 12),
        _ => return None,
    })
}

pub(super) fn assignment_operator(class: Symbol) -> Option<Option<BinaryOp>> {
    Some(Some(match class {
        sym::EQ => return Some(None),
        sym::PLUS_EQ => BinaryOp::Add,
        sym::MINUS_EQ => BinaryOp::Sub,
        sym::STAR_EQ => BinaryOp::Mul,
        sym::SLASH_EQ => BinaryOp::Div,
        sym::PERCENT_EQ => BinaryOp::Rem,
        sym::AMP_EQ => BinaryOp::BitAnd,
        sym::PIPE_EQ => BinaryOp::BitOr,
        sym::CARET_EQ => BinaryOp::BitXor,
        sym::SHL_EQ => BinaryOp::Shl,
        sym::SHR_EQ => BinaryOp::Shr,
        _ => return None,
    }))
}

fn prefix_operator(class: Symbol) -> Option<UnaryOp> {
    Some(match class {
        sym::PLUS => UnaryOp::Plus,
        sym::MINUS => UnaryOp::Minus,
        sym::BANG => UnaryOp::Not,
        sym::TILDE => UnaryOp::Complement,
        sym::STAR => UnaryOp::Deref,
        sym::AMP => UnaryOp::AddressOf,
        sym::PLUS_PLUS => UnaryOp::PreIncrement,
        sym::MINUS_MINUS => UnaryOp::PreDecrement,
        _ => return None,
    })
}

impl<'a> Grammar<'a, '_> {
    pub(super) fn finish(&self, kind: ExprKind<'a>, start: usize) -> Expr<'a> {
        Expr {
            kind,
            span: self.span_from(start),
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        self.chain(|grammar| {
            let mut left = grammar.assignment()?;
            while grammar.is(sym::COMMA) && grammar.ahead(1) != sym::ELLIPSIS {
                grammar.bump();
                let right = grammar.boxed(Self::assignment)?;
                grammar.link()?;
                left = grammar.finish(
                    ExprKind::Binary(BinaryOp::Comma, grammar.keep(left), right),
                    start,
                );
            }
            Ok(left)
        })
    }

    pub(super) fn expression_or_braces(&mut self) -> Parsed<Expr<'a>> {
        if self.is(sym::L_BRACE) {
            self.braces()
        } else {
            self.expression()
        }
    }

    pub fn initializer_clause(&mut self) -> Parsed<Expr<'a>> {
        if self.is(sym::L_BRACE) {
            self.braces()
        } else {
            self.assignment()
        }
    }

    pub(super) fn assignment(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        let left = self.conditional()?;
        match assignment_operator(self.peek()) {
            Some(operator) if !self.in_angles && self.ahead(1) != sym::ELLIPSIS => {
                self.bump();
                let right = self.deeper(1, |grammar| grammar.boxed(Self::initializer_clause))?;
                Ok(self.finish(ExprKind::Assign(operator, self.keep(left), right), start))
            }
            _ => Ok(left),
        }
    }

    pub(super) fn conditional(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        let condition = self.binary(LOGICAL_OR)?;
        if !self.eat(sym::QUESTION) {
            return Ok(condition);
        }
        let then = (!self.is(sym::COLON))
            .then(|| self.deeper(NESTING_COST, |grammar| grammar.boxed(Self::expression)))
            .transpose()?;
        self.expect(sym::COLON)?;
        let otherwise = self.deeper(1, |grammar| grammar.boxed(Self::assignment))?;
        Ok(self.finish(
            ExprKind::Conditional(self.keep(condition), then, otherwise),
            start,
        ))
    }

    /// Precedence climbing over the operators that bind at least as tightly as `lowest`.
    fn binary(&mut self, lowest: u8) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        self.chain(|grammar| {
            let mut left = grammar.unary()?;
            while let Some((operator, precedence)) = binary_operator(grammar.peek())
                && precedence >= lowest
                && !grammar.is_at_closer()
            {
                if operator == BinaryOp::ThreeWay && grammar.keywords != super::Keywords::Cxx20 {
                    return grammar.fail(Cause::NeedsCxx20("`<=>`"));
                }
                grammar.bump();
                let right = grammar.binary(precedence + 1)?;
                grammar.link()?;
                let kind = ExprKind::Binary(operator, grammar.keep(left), grammar.keep(right));
                left = grammar.finish(kind, start);
            }
            Ok(left)
        })
    }

    /// Whether the operator at the cursor belongs to a fold, or closes arguments or a launch.
    fn is_at_closer(&self) -> bool {
        let next = self.ahead(1);
        next == sym::ELLIPSIS
            || matches!(self.peek(), sym::GT | sym::SHR)
                && (self.in_angles || matches!(next, sym::GT | sym::SHR))
    }

    fn operand(&mut self) -> Parsed<&'a Expr<'a>> {
        self.deeper(NESTING_COST, |grammar| grammar.boxed(Self::unary))
    }

    pub(super) fn unary(&mut self) -> Parsed<Expr<'a>> {
        let (start, class) = (self.cursor.at, self.peek());
        if let Some(operator) = prefix_operator(class) {
            self.bump();
            let operand = self.operand()?;
            return Ok(self.finish(ExprKind::Unary(operator, operand), start));
        }
        let kind = match class {
            sym::L_PAREN => match self.cast_type()? {
                Some(ty) if self.is(sym::L_BRACE) => {
                    let literal =
                        ExprKind::Construct(ty, Initializer::Braces(self.boxed(Self::braces)?));
                    return self.postfix(self.finish(literal, start), start);
                }
                Some(ty) => ExprKind::Cast(CastKind::CStyle, ty, self.operand()?),
                None => return self.postfix_expression(),
            },
            sym::SIZEOF
            | sym::ALIGNOF
            | sym::NEW
            | sym::DELETE
            | sym::THROW
            | sym::EXTENSION
            | sym::GNU_REAL
            | sym::GNU_IMAG
            | sym::AMP_AMP => self.keyword_operator(false)?,
            sym::COLON_COLON if matches!(self.ahead(1), sym::NEW | sym::DELETE) => {
                self.bump();
                self.keyword_operator(true)?
            }
            _ => return self.postfix_expression(),
        };
        Ok(self.finish(kind, start))
    }

    /// `is_global` is for `::new` and `::delete`.
    fn keyword_operator(&mut self, is_global: bool) -> Parsed<ExprKind<'a>> {
        if self.is(sym::AMP_AMP) && self.ahead(1) != sym::ANY_NAME {
            return self.fail(Cause::Expected("an expression"));
        }
        let keyword = self.peek();
        self.bump();
        Ok(match keyword {
            sym::SIZEOF if self.eat(sym::ELLIPSIS) => {
                ExprKind::SizeOfPack(self.in_parens(Self::identifier)?)
            }
            sym::SIZEOF => ExprKind::SizeOf(self.measured()?),
            sym::ALIGNOF => ExprKind::AlignOf(self.measured()?),
            sym::NEW => self.new_expression(is_global)?,
            sym::GNU_REAL | sym::GNU_IMAG => {
                ExprKind::ComplexPart(keyword == sym::GNU_IMAG, self.operand()?)
            }
            sym::DELETE => {
                let is_array =
                    self.is(sym::L_BRACKET) && self.skip_group(sym::L_BRACKET)?.is_empty();
                ExprKind::Delete {
                    is_global,
                    is_array,
                    pointer: self.operand()?,
                }
            }
            sym::THROW => {
                let has_operand = !matches!(
                    self.peek(),
                    sym::SEMI | sym::R_PAREN | sym::COLON | sym::COMMA
                );
                ExprKind::Throw(
                    has_operand
                        .then(|| {
                            self.deeper(NESTING_COST, |grammar| grammar.boxed(Self::assignment))
                        })
                        .transpose()?,
                )
            }
            sym::AMP_AMP => self
                .identifier()
                .map(|_| ExprKind::Unsupported("addresses of labels"))?,
            _ => self.operand()?.kind,
        })
    }

    /// `(type)`, if that is what stands at the cursor.
    fn bracketed_type(
        &mut self,
        is_plausible: impl FnOnce(&mut Self, &Type<'a>) -> bool,
    ) -> Parsed<Option<&'a Type<'a>>> {
        let cursor = self.cursor;
        self.bump();
        let may_be_type = self.may_begin_type();
        self.cursor = cursor;
        if !may_be_type {
            return Ok(None);
        }
        self.attempt(|grammar| {
            let ty = grammar.in_parens(Self::likely_type)?;
            // `(T())` makes a value: nothing is cast to a function, or measures one.
            let is_function = matches!(ty.kind, TypeKind::Function(_));
            if !is_function && is_plausible(grammar, ty) {
                Ok(ty)
            } else {
                Err(Failed)
            }
        })
    }

    fn cast_type(&mut self) -> Parsed<Option<&'a Type<'a>>> {
        let is_marked = self.ahead(1) == sym::TYPENAME;
        self.bracketed_type(|grammar, ty| match grammar.peek() {
            next if keyword::begins_operand(next)
                || matches!(next, sym::L_BRACE | sym::COLON_COLON) =>
            {
                true
            }
            _ if is_marked || !grammar.is_guessed(ty) => true,
            sym::PLUS_PLUS | sym::MINUS_MINUS => grammar.ahead(1) == sym::ANY_NAME,
            // `(limits<T>::max)()` keeps a macro away, and casts nothing.
            sym::L_PAREN if let TypeKind::Named(name) = ty.kind => {
                !matches!(grammar.ahead(1), sym::R_PAREN | sym::L_BRACE)
                    && name.segments.iter().all(|segment| segment.args.is_none())
            }
            _ => false,
        })
    }

    /// The operand of `sizeof` or `alignof`.
    fn measured(&mut self) -> Parsed<TypeOrExpr<'a>> {
        let is_whole = |grammar: &mut Self, _: &Type<'a>| {
            !matches!(
                grammar.peek(),
                sym::L_BRACE | sym::L_BRACKET | sym::DOT | sym::ARROW
            )
        };
        match if self.is(sym::L_PAREN) {
            self.bracketed_type(is_whole)?
        } else {
            None
        } {
            Some(ty) => Ok(TypeOrExpr::Type(ty)),
            // Here the brackets are no cast, whatever follows them.
            None if self.is(sym::L_PAREN) && self.after_group()? != sym::L_BRACE => {
                self.boxed(Self::postfix_expression).map(TypeOrExpr::Expr)
            }
            None => self.operand().map(TypeOrExpr::Expr),
        }
    }

    fn new_expression(&mut self, is_global: bool) -> Parsed<ExprKind<'a>> {
        let has_placement = self.is(sym::L_PAREN) && {
            let next = self.after_group()?;
            keyword::begins_type(next) || matches!(next, sym::ANY_NAME | sym::COLON_COLON)
        };
        let placement = if has_placement {
            self.call_arguments()?
        } else {
            &[]
        };
        let ty = if self.is(sym::L_PAREN) {
            self.in_parens(Self::type_id)?
        } else {
            self.new_type()?
        };
        Ok(ExprKind::New {
            is_global,
            placement,
            ty,
            init: self.direct_initializer()?,
        })
    }

    fn postfix_expression(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        self.chain(|grammar| {
            let kind = grammar.primary()?;
            grammar.postfix(grammar.finish(kind, start), start)
        })
    }

    fn postfix(&mut self, mut operand: Expr<'a>, start: usize) -> Parsed<Expr<'a>> {
        loop {
            let class = self.peek();
            let kind = match class {
                sym::L_PAREN => ExprKind::Call(self.keep(operand), self.call_arguments()?),
                sym::L_BRACKET if !self.is_at_double_bracket() => {
                    let index =
                        self.enclosed(sym::L_BRACKET, sym::R_BRACKET, Self::expression_or_braces)?;
                    ExprKind::Index(self.keep(operand), self.keep(index))
                }
                sym::DOT | sym::ARROW => {
                    self.bump();
                    ExprKind::Member {
                        object: self.keep(operand),
                        is_arrow: class == sym::ARROW,
                        name: self.name(Place::Member)?,
                    }
                }
                sym::PLUS_PLUS | sym::MINUS_MINUS => {
                    self.bump();
                    ExprKind::Unary(
                        if class == sym::PLUS_PLUS {
                            UnaryOp::PostIncrement
                        } else {
                            UnaryOp::PostDecrement
                        },
                        self.keep(operand),
                    )
                }
                sym::SHL if self.ahead(1) == sym::LT => self.launch(self.keep(operand))?,
                _ => return Ok(operand),
            };
            self.link()?;
            operand = self.finish(kind, start);
        }
    }

    /// `<<<configuration>>>(arguments)`.
    fn launch(&mut self, kernel: &'a Expr<'a>) -> Parsed<ExprKind<'a>> {
        self.seek(self.cursor.at + 2);
        let configuration = self.deeper(NESTING_COST, |grammar| {
            grammar.separated(sym::SHR, Self::initializer_clause)
        })?;
        (0..3).try_for_each(|_| self.expect(sym::GT))?;
        Ok(ExprKind::Launch(
            kernel,
            configuration,
            self.call_arguments()?,
        ))
    }

    pub(super) fn call_arguments(&mut self) -> Parsed<&'a [Expr<'a>]> {
        self.in_parens(|grammar| grammar.separated(sym::R_PAREN, Self::list_element))
    }

    /// An argument or an element, which may expand a pack.
    pub(super) fn list_element(&mut self) -> Parsed<Expr<'a>> {
        let start = self.cursor.at;
        let element = self.initializer_clause()?;
        Ok(if self.eat(sym::ELLIPSIS) {
            self.finish(ExprKind::Expansion(self.keep(element)), start)
        } else {
            element
        })
    }
}

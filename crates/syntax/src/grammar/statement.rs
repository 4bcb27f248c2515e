//! Statements and function bodies.

use warplens_preprocess::sym;

use super::name::Place;
use super::specifier::Trust;
use super::{Cause, Failed, Grammar, List, NESTING_COST, Parsed, Scope, keyword};
use crate::NameKind;
use crate::ast::{
    Condition, Expr, ExprKind, FunctionBody, Initializer, IntLiteral, MemberInit, Name, Segment,
    SegmentKind, Stmt, StmtKind, TypeKind, Unroll,
};

/// What the first tokens of a statement suggest.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Declaration,
    /// A declaration if it reads as one.
    Either,
    Expression,
}

impl<'a> Grammar<'a, '_> {
    pub fn function_body(&mut self) -> FunctionBody<'a> {
        let body = self.whole(|grammar| {
            let is_try = grammar.eat(sym::TRY);
            let member_inits = if grammar.eat(sym::COLON) {
                grammar.separated(sym::L_BRACE, Self::member_init)?
            } else {
                &[]
            };
            let statements = if is_try {
                let start = grammar.cursor.at;
                let kind = grammar.try_block()?;
                grammar.keep_all(&[grammar.finish_statement(kind, start)])
            } else {
                grammar.block()?
            };
            Ok(FunctionBody {
                member_inits,
                statements,
            })
        });
        body.unwrap_or_else(|unreadable| {
            let statement = Stmt {
                kind: StmtKind::Unreadable(unreadable),
                tokens: unreadable.tokens,
                span: unreadable.span,
            };
            FunctionBody {
                member_inits: &[],
                statements: self.keep_all(&[statement]),
            }
        })
    }

    fn member_init(&mut self) -> Parsed<MemberInit<'a>> {
        let ty = self.simple_type()?;
        let name = match ty.kind {
            TypeKind::Named(name) => name,
            _ => Name {
                global: false,
                is_type: true,
                segments: self.keep([Segment {
                    symbol: sym::DECLTYPE,
                    kind: SegmentKind::Decltype(ty),
                    args: None,
                }]),
                span: ty.span,
            },
        };
        match self.direct_initializer()? {
            Initializer::None => self.fail(Cause::Missing(sym::L_PAREN)),
            init => Ok(MemberInit {
                name,
                init,
                expands: self.eat(sym::ELLIPSIS),
            }),
        }
    }

    pub(super) fn block(&mut self) -> Parsed<&'a [Stmt<'a>]> {
        self.enclosed(sym::L_BRACE, sym::R_BRACE, |grammar| {
            grammar.scoped(|grammar| {
                let mut statements = List::new();
                while !grammar.is(sym::R_BRACE) && grammar.cursor.at < grammar.tokens.len() {
                    statements.push(grammar.statement());
                }
                Ok(grammar.keep_all(&statements))
            })
        })
    }

    fn statement(&mut self) -> Stmt<'a> {
        let start = self.cursor.at;
        let kind = self
            .tolerantly(Self::statement_kind)
            .unwrap_or_else(StmtKind::Unreadable);
        self.finish_statement(kind, start)
    }

    fn finish_statement(&self, kind: StmtKind<'a>, start: usize) -> Stmt<'a> {
        Stmt {
            kind,
            tokens: self.tokens_from(start),
            span: self.span_from(start),
        }
    }

    /// The one statement that an `if` or a loop governs, with its labels.
    fn substatement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let start = self.cursor.at;
        // A block counts for itself, and `else if` is a link of a chain.
        let cost = if matches!(self.peek(), sym::IF | sym::L_BRACE) {
            1
        } else {
            NESTING_COST
        };
        self.deeper(cost, |grammar| {
            grammar.scoped(|grammar| {
                let mut labels = Vec::new();
                loop {
                    if matches!(grammar.peek(), sym::R_BRACE | sym::EMPTY) {
                        return grammar.fail(Cause::Expected("a statement"));
                    }
                    let statement = grammar.statement();
                    let is_label = matches!(
                        statement.kind,
                        StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default
                    );
                    if !is_label && labels.is_empty() {
                        return Ok(grammar.keep(statement));
                    }
                    labels.push(statement);
                    if !is_label {
                        return Ok(grammar.keep(
                            grammar.finish_statement(
                                StmtKind::Block(grammar.keep_all(&labels)),
                                start,
                            ),
                        ));
                    }
                }
            })
        })
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind<'a>> {
        let unroll = self.statement_prefix()?;
        match self.peek() {
            sym::L_BRACE => self.block().map(StmtKind::Block),
            sym::IF => self.scoped(Self::if_statement),
            sym::SWITCH => self.scoped(Self::switch_statement),
            sym::FOR => self.scoped(|grammar| grammar.for_statement(unroll)),
            sym::WHILE => self.scoped(|grammar| grammar.while_statement(unroll)),
            sym::DO => self.do_statement(unroll),
            sym::TRY => {
                self.bump();
                self.try_block()
            }
            // After a pragma at the end of a block.
            sym::R_BRACE => Ok(StmtKind::Empty),
            sym::CASE | sym::DEFAULT => self.label(),
            sym::ANY_NAME if self.ahead(1) == sym::COLON => self.label(),
            sym::BREAK | sym::CONTINUE | sym::RETURN | sym::GOTO | sym::ASM => {
                let kind = self.jump_or_asm()?;
                self.expect(sym::SEMI).map(|()| kind)
            }
            _ => self.simple_statement(),
        }
    }

    /// The pragmas before a statement, and its attributes unless it is a declaration.
    fn statement_prefix(&mut self) -> Parsed<Unroll<'a>> {
        let mut unroll = Unroll::Unspecified;
        loop {
            let (cursor, token) = (self.cursor, self.token());
            match self.peek() {
                sym::ANY_PRAGMA if token.text == sym::UNROLL => {
                    self.bump();
                    let count = (!self.is(sym::EMPTY))
                        .then(|| self.attempt(|grammar| grammar.boxed(Self::conditional)))
                        .transpose()?;
                    unroll = count.map_or(Unroll::Full, |count| {
                        count.map_or(Unroll::Unspecified, Unroll::Count)
                    });
                    self.cursor = cursor;
                    self.skip_pragma();
                }
                sym::ANY_PRAGMA => {
                    if token.text == sym::NOUNROLL {
                        let one = IntLiteral {
                            value: 1,
                            is_decimal: true,
                            is_unsigned: false,
                            longs: 0,
                        };
                        unroll = Unroll::Count(self.keep(Expr {
                            kind: ExprKind::Int(one),
                            span: token.span,
                        }));
                    }
                    self.skip_pragma();
                }
                sym::EXTENSION => self.bump(),
                _ if self.is(sym::ATTRIBUTE) || self.is_at_double_bracket() => {
                    self.attributes()?;
                    if self.classify_start()? != Start::Expression {
                        return self.rewind(cursor).map(|()| unroll);
                    }
                }
                _ => return Ok(unroll),
            }
        }
    }

    fn label(&mut self) -> Parsed<StmtKind<'a>> {
        let kind = if self.eat(sym::CASE) {
            StmtKind::Case(
                self.boxed(Self::conditional)?,
                self.after(sym::ELLIPSIS, Self::conditional)?,
            )
        } else if self.eat(sym::DEFAULT) {
            StmtKind::Default
        } else {
            StmtKind::Label(self.identifier()?)
        };
        self.expect(sym::COLON).map(|()| kind)
    }

    fn jump_or_asm(&mut self) -> Parsed<StmtKind<'a>> {
        let keyword = self.peek();
        self.bump();
        Ok(match keyword {
            sym::BREAK => StmtKind::Break,
            sym::CONTINUE => StmtKind::Continue,
            sym::GOTO if self.is(sym::STAR) => {
                return self.fail(Cause::Unsupported("computed jumps"));
            }
            sym::GOTO => StmtKind::Goto(self.identifier()?),
            sym::ASM => StmtKind::Asm(self.boxed(Self::asm)?),
            _ if self.is(sym::SEMI) => StmtKind::Return(None),
            _ => StmtKind::Return(Some(self.boxed(Self::expression_or_braces)?)),
        })
    }

    /// A declaration or an expression, with its `;`.
    fn simple_statement(&mut self) -> Parsed<StmtKind<'a>> {
        if self.eat(sym::SEMI) {
            return Ok(StmtKind::Empty);
        }
        let declaration = |grammar: &mut Self| {
            grammar
                .boxed(|grammar| grammar.item(Scope::Block))
                .map(StmtKind::Item)
        };
        let expression = |grammar: &mut Self| {
            let expression = grammar.boxed(Self::expression)?;
            grammar
                .expect(sym::SEMI)
                .map(|()| StmtKind::Expr(expression))
        };
        match self.classify_start()? {
            Start::Declaration => declaration(self),
            Start::Either => self
                .attempt(declaration)?
                .map_or_else(|| expression(self), Ok),
            Start::Expression => expression(self),
        }
    }

    fn classify_start(&mut self) -> Parsed<Start> {
        let (first, second) = (self.peek(), self.ahead(1));
        if !self.is_at_name() {
            let is_cast = keyword::begins_type_or_cast(first)
                && (!keyword::is_fundamental(first)
                    || matches!(second, sym::L_PAREN | sym::L_BRACE));
            return Ok(match () {
                () if is_cast => Start::Either,
                () if keyword::begins_declaration(first) || self.is_at_double_bracket() => {
                    Start::Declaration
                }
                () => Start::Expression,
            });
        }
        if self.is_at_transform() {
            return Ok(Start::Either);
        }
        let cursor = self.cursor;
        let name = if first == sym::ANY_NAME && !matches!(second, sym::COLON_COLON | sym::LT) {
            self.bump();
            None
        } else {
            match self.attempt(|grammar| grammar.name(Place::Leading))? {
                None => return Ok(Start::Expression),
                name => name,
            }
        };
        let start = match self.peek() {
            next if next == sym::ANY_NAME || keyword::begins_declaration(next) => {
                Start::Declaration
            }
            sym::STAR | sym::AMP | sym::AMP_AMP | sym::L_PAREN | sym::COLON_COLON => {
                let kind = match name {
                    Some(name) => self.kind_of(&name),
                    None => self.kind_at(cursor.at),
                };
                match kind {
                    NameKind::Type | NameKind::TypeTemplate => Start::Either,
                    NameKind::Unknown | NameKind::Dependent if self.looks_like_declarator() => {
                        Start::Either
                    }
                    _ => Start::Expression,
                }
            }
            _ => Start::Expression,
        };
        self.rewind(cursor).map(|()| start)
    }

    /// Whether what follows an unknown name would be pointless as the rest of an expression.
    fn looks_like_declarator(&self) -> bool {
        match self.peek() {
            sym::AMP_AMP => matches!(self.ahead(2), sym::EQ | sym::COLON | sym::L_BRACE),
            sym::L_PAREN => {
                matches!(self.ahead(1), sym::STAR | sym::AMP)
                    && self.ahead(3) == sym::R_PAREN
                    && matches!(self.ahead(4), sym::L_PAREN | sym::L_BRACKET)
            }
            _ => true,
        }
    }

    fn condition(&mut self) -> Parsed<Condition<'a>> {
        if self.classify_start()? != Start::Expression {
            let declaration = self.attempt(|grammar| {
                let declaration = grammar.header_declaration()?;
                match declaration.declarators {
                    [only]
                        if matches!(only.init, Initializer::Copy(_) | Initializer::Braces(_)) =>
                    {
                        Ok(declaration)
                    }
                    _ => Err(Failed),
                }
            })?;
            if let Some(declaration) = declaration {
                return Ok(Condition::Declaration(declaration));
            }
        }
        self.boxed(Self::expression).map(Condition::Expr)
    }

    /// Whether a `;` comes before the bracket that closes this statement's header.
    fn has_semicolon_ahead(&mut self) -> Parsed<bool> {
        let mut at = self.cursor.at;
        loop {
            at = match self.class_at(at) {
                sym::L_PAREN | sym::L_BRACE => self.group_end(at)?.unwrap_or(self.tokens.len()),
                stop @ (sym::SEMI | sym::R_PAREN | sym::R_BRACE | sym::EMPTY) => {
                    return Ok(stop == sym::SEMI);
                }
                _ => at + 1,
            };
        }
    }

    /// The statement before the first `;` of a header, if there is one.
    fn init_statement(&mut self) -> Parsed<Option<&'a Stmt<'a>>> {
        if self.eat(sym::SEMI) || !self.has_semicolon_ahead()? {
            return Ok(None);
        }
        let start = self.cursor.at;
        let kind = self.simple_statement()?;
        Ok(Some(self.keep(self.finish_statement(kind, start))))
    }

    fn header(&mut self) -> Parsed<(Option<&'a Stmt<'a>>, Condition<'a>)> {
        self.in_parens(|grammar| Ok((grammar.init_statement()?, grammar.condition()?)))
    }

    fn if_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        let is_constexpr = self.eat(sym::CONSTEXPR);
        let (init, condition) = match self.consteval_condition() {
            Some(condition) => (None, condition),
            None => self.header()?,
        };
        let then = self.substatement()?;
        let otherwise = self
            .eat(sym::ELSE)
            .then(|| self.substatement())
            .transpose()?;
        Ok(StmtKind::If {
            is_constexpr,
            init,
            condition,
            then,
            otherwise,
        })
    }

    /// `consteval` or `!consteval`, which GCC takes before C++23 too. It asks what the builtin does.
    fn consteval_condition(&mut self) -> Option<Condition<'a>> {
        let (start, is_negated) = (self.cursor.at, self.is(sym::BANG));
        (self.ahead(is_negated.into()) == sym::CONSTEVAL).then_some(())?;
        self.seek(start + 1 + usize::from(is_negated));
        let symbol = warplens_preprocess::Symbol::new("__builtin_is_constant_evaluated");
        let name = Name {
            global: false,
            is_type: false,
            segments: self.keep([Segment {
                symbol,
                kind: SegmentKind::Plain,
                args: None,
            }]),
            span: self.span_from(start),
        };
        let node = |kind| self.keep(self.finish(kind, start));
        let call = node(ExprKind::Call(node(ExprKind::Name(name)), &[]));
        Some(Condition::Expr(if is_negated {
            node(ExprKind::Unary(crate::ast::UnaryOp::Not, call))
        } else {
            call
        }))
    }

    fn switch_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        let (init, condition) = self.header()?;
        Ok(StmtKind::Switch {
            init,
            condition,
            body: self.substatement()?,
        })
    }

    fn while_statement(&mut self, unroll: Unroll<'a>) -> Parsed<StmtKind<'a>> {
        self.bump();
        let condition = Some(self.in_parens(Self::condition)?);
        Ok(StmtKind::Loop {
            init: None,
            condition,
            step: None,
            body: self.substatement()?,
            unroll,
        })
    }

    fn do_statement(&mut self, unroll: Unroll<'a>) -> Parsed<StmtKind<'a>> {
        self.bump();
        let body = self.substatement()?;
        self.expect(sym::WHILE)?;
        let condition = self.in_parens(|grammar| grammar.boxed(Self::expression))?;
        self.expect(sym::SEMI).map(|()| StmtKind::DoWhile {
            body,
            condition,
            unroll,
        })
    }

    fn for_statement(&mut self, unroll: Unroll<'a>) -> Parsed<StmtKind<'a>> {
        let start = self.cursor.at;
        self.bump();
        self.expect(sym::L_PAREN)?;
        let init = self.init_statement()?;
        if self.has_semicolon_ahead()? {
            let condition = (!self.is(sym::SEMI))
                .then(|| self.condition())
                .transpose()?;
            self.expect(sym::SEMI)?;
            let step = (!self.is(sym::R_PAREN))
                .then(|| self.boxed(Self::expression))
                .transpose()?;
            self.expect(sym::R_PAREN)?;
            return Ok(StmtKind::Loop {
                init,
                condition,
                step,
                body: self.substatement()?,
                unroll,
            });
        }
        let declaration = self.header_declaration()?;
        self.expect(sym::COLON)?;
        let range = self.boxed(Self::expression_or_braces)?;
        self.expect(sym::R_PAREN)?;
        let kind = StmtKind::RangeFor {
            declaration,
            range,
            body: self.substatement()?,
            unroll,
        };
        Ok(init.map_or(kind, |init| {
            StmtKind::Block(self.keep_all(&[*init, self.finish_statement(kind, start)]))
        }))
    }

    /// The block after `try`, and its handlers.
    fn try_block(&mut self) -> Parsed<StmtKind<'a>> {
        let block = |grammar: &mut Self| {
            let start = grammar.cursor.at;
            let kind = StmtKind::Block(grammar.block()?);
            Ok(grammar.finish_statement(kind, start))
        };
        let (body, mut handlers) = (self.boxed(block)?, Vec::new());
        while self.eat(sym::CATCH) {
            handlers.push(self.scoped(|grammar| {
                let caught = grammar.in_parens(|grammar| {
                    (!grammar.eat(sym::ELLIPSIS))
                        .then(|| grammar.parameter(Trust::Required))
                        .transpose()
                })?;
                Ok((caught, block(grammar)?))
            })?);
        }
        Ok(StmtKind::Try(body, self.keep_all(&handlers)))
    }
}

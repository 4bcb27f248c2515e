//! Loops. Each kind becomes the one loop of the typed tree.

use crate::expr::{Given, Operand, Overloads};
use crate::prelude::*;

impl<'a> Sema<'a> {
    fn loop_body(&mut self, body: &'a ast::Stmt<'a>) -> &'a Stmt<'a> {
        self.frame.loop_depth += 1;
        let body = self.sub_statement(body);
        self.frame.loop_depth -= 1;
        body
    }

    /// A count that is no positive constant is only a hint that nvcc ignores.
    fn unroll(&mut self, syntax: ast::Unroll<'a>) -> Unroll {
        match syntax {
            ast::Unroll::Unspecified => Unroll::Unspecified,
            ast::Unroll::Full => Unroll::Full,
            ast::Unroll::Count(count) => {
                let count = self
                    .expr(count)
                    .and_then(|count| self.integer_operand(count))
                    .and_then(|count| self.constant_integer(count));
                count
                    .ok()
                    .and_then(|count| u32::try_from(count).ok())
                    .filter(|&count| count > 0)
                    .map_or(Unroll::Unspecified, Unroll::Count)
            }
        }
    }

    pub fn do_while(
        &mut self,
        body: &'a ast::Stmt<'a>,
        condition: &'a ast::Expr<'a>,
        unroll: ast::Unroll<'a>,
    ) -> Res<StmtKind<'a>> {
        let (unroll, body) = (self.unroll(unroll), self.loop_body(body));
        let condition = Some(self.condition(
            ast::Condition::Expr(condition),
            &mut Vec::new(),
            condition.span,
        ));
        Ok(StmtKind::Loop(self.alloc(Loop {
            condition,
            tests_first: false,
            step: None,
            body,
            unroll,
        })))
    }

    pub fn general_loop(
        &mut self,
        condition: Option<ast::Condition<'a>>,
        step: Option<&'a ast::Expr<'a>>,
        body: &'a ast::Stmt<'a>,
        unroll: ast::Unroll<'a>,
        span: Span,
    ) -> Res<StmtKind<'a>> {
        let mut declared = Vec::new();
        let mut condition =
            condition.map(|condition| self.condition(condition, &mut declared, span));
        let (unroll, mut body) = (self.unroll(unroll), self.loop_body(body));
        let step = step.map(|step| {
            self.effect(step)
                .unwrap_or_else(|failure| self.recovered(failure, Type::VOID, step.span))
        });
        // A variable that the condition declares is made anew for each round.
        if let Some(holds) = condition.take_if(|_| !declared.is_empty()) {
            declared.push(Stmt {
                kind: StmtKind::If(
                    holds,
                    body,
                    Some(self.alloc(Stmt {
                        kind: StmtKind::Break,
                        span,
                    })),
                ),
                span,
            });
            body = self.block(&declared, span);
        }
        Ok(StmtKind::Loop(self.alloc(Loop {
            condition,
            tests_first: true,
            step,
            body,
            unroll,
        })))
    }

    /// Declares a variable without a name, and gives the object that it is or refers to.
    pub fn hidden_variable(
        &mut self,
        ty: Type,
        operand: Operand<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<ExprRef<'a>> {
        let span = operand.span();
        let value = self.convert(operand, ty)?;
        let value = if self.referent(ty).is_some() {
            self.extend_lifetime(value)
        } else {
            value
        };
        self.use_destructor(ty, span)?;
        let local = self.new_local(None, ty, span);
        out.push(Stmt {
            kind: StmtKind::Declare(local, Some(value)),
            span,
        });
        Ok(self.local_place(local, ty, span))
    }

    /// The first and the past-the-end iterator of a range.
    pub fn range_ends(
        &mut self,
        syntax: &'a ast::Expr<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<[ExprRef<'a>; 2]> {
        let span = syntax.span;
        let auto = self.pattern(Pattern::Auto);
        let operand = self.operand(syntax)?;
        let ty = match operand {
            Operand::List(elements @ &[first, ..], _) => {
                let element = self.deduce_auto(auto, first, span)?;
                self.array_of(element.with(Qualifiers::CONST), Some(elements.len() as u64))
            }
            _ => {
                let forwarding = self.rvalue_reference_to(auto);
                self.deduce_auto(forwarding, operand, span)?
            }
        };
        let range = self.hidden_variable(ty, operand, out)?;
        let ends = match self.kind(range.ty) {
            TypeKind::Array(_, Some(length)) => {
                let first = self.load(range)?;
                [
                    first,
                    self.value(
                        ExprKind::Offset(first, self.int(length.into(), Type::LONG, span)),
                        first.ty,
                        span,
                    ),
                ]
            }
            _ => [
                self.call_on("begin", range, None, span)?,
                self.call_on("end", range, None, span)?,
            ],
        };
        let mut keep = |end| {
            self.deduce_auto(auto, Operand::Expr(end), span)
                .and_then(|ty| self.hidden_variable(ty, Operand::Expr(end), out))
        };
        Ok([keep(ends[0])?, keep(ends[1])?])
    }

    /// `object.name()` if the class has such a member, else `name(object)`.
    pub fn call_on(
        &mut self,
        name: &str,
        object: ExprRef<'a>,
        explicit_args: Option<Args<'a>>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let name = Symbol::new(name);
        let member = self
            .record_of(object.ty)
            .map(|record| self.lookup_member(record, name, span))
            .transpose()?
            .flatten();
        let overloads = |sets| Overloads {
            converts_to: None,
            name,
            sets,
            explicit_args,
            point: u32::MAX,
            is_address: false,
            span,
        };
        if let Some(Entity::Functions(sets)) = member
            && (explicit_args.is_none() || sets.iter().any(|&set| self[set].has_template))
        {
            return self.call_overloads(&overloads(sets), Some(object), &[], true, span);
        }
        let (args, mut sets) = ([Operand::Expr(object)], Small::new());
        self.note_read(Read::Overloads(name));
        self.add_associated_sets(name, &args, &mut sets)?;
        self.call_overloads(&overloads(self.slice(&sets)), None, &args, false, span)
    }

    pub fn range_loop(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        range: &'a ast::Expr<'a>,
        body: &'a ast::Stmt<'a>,
        unroll: ast::Unroll<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<StmtKind<'a>> {
        let span = range.span;
        let [position, end] = match self.range_ends(range, out) {
            Ok(ends) => ends,
            Err(failure) => {
                // The body is still read, with a variable whose value is not known.
                let ty = self.unknown_type(failure);
                let given = Given::Copy(Operand::Expr(self.stand_in(ty, span)));
                for declarator in declaration.declarators {
                    _ = self.local_variable(declaration.specifiers, declarator, Some(given), out);
                }
                self.loop_body(body);
                return Err(failure);
            }
        };
        let condition = self
            .binary(ast::BinaryOp::Ne, position, end, span)
            .and_then(|differs| self.truth(differs))?;
        let step = self
            .unary_operation(ast::UnaryOp::PreIncrement, position, span)
            .and_then(|step| self.discard(step))?;
        let mut round = Vec::new();
        self.declare_loop_variable(declaration, position, &mut round)?;
        round.push(*self.loop_body(body));
        let unroll = self.unroll(unroll);
        Ok(StmtKind::Loop(self.alloc(Loop {
            condition: Some(condition),
            tests_first: true,
            step: Some(step),
            body: self.block(&round, body.span),
            unroll,
        })))
    }

    pub fn declare_loop_variable(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        position: ExprRef<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<()> {
        let element = self.unary_operation(ast::UnaryOp::Deref, position, position.span)?;
        let given = Given::Copy(Operand::Expr(element));
        declaration.declarators.iter().try_for_each(|declarator| {
            self.local_variable(declaration.specifiers, declarator, Some(given), out)
        })
    }
}

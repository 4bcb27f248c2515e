//! Statements. One that is not understood becomes `Unknown`, and costs no other.

mod asm;
mod jumps;
mod local;
mod loops;

use crate::expr::{Given, Operand};
use crate::prelude::*;
use crate::types::without_parens;

impl<'a> Sema<'a> {
    pub fn statements_into(&mut self, statements: &'a [ast::Stmt<'a>], out: &mut Vec<Stmt<'a>>) {
        for syntax in statements {
            self.following(syntax.tokens, |s| {
                if let Err(failure) = s.nested(syntax.span, |s| s.statement_into(syntax, out)) {
                    out.push(Stmt {
                        kind: StmtKind::Unknown(s.recover(failure, syntax.span)),
                        span: syntax.span,
                    });
                }
            });
        }
    }

    /// A statement with a scope of its own.
    pub fn sub_statement(&mut self, syntax: &'a ast::Stmt<'a>) -> &'a Stmt<'a> {
        let statements = match syntax.kind {
            ast::StmtKind::Block(statements) => statements,
            _ => std::slice::from_ref(syntax),
        };
        let mut out = Vec::new();
        self.in_block(|s| s.statements_into(statements, &mut out));
        self.block(&out, syntax.span)
    }

    pub fn block(&self, statements: &[Stmt<'a>], span: Span) -> &'a Stmt<'a> {
        self.alloc(Stmt {
            kind: StmtKind::Block(self.slice(statements)),
            span,
        })
    }

    fn statement_into(&mut self, syntax: &'a ast::Stmt<'a>, out: &mut Vec<Stmt<'a>>) -> Res<()> {
        use ast::StmtKind as Kind;
        let span = syntax.span;
        let kind = match syntax.kind {
            Kind::Empty => return Ok(()),
            Kind::Item(item) => {
                let first = out.len();
                let declared = self.noting_fixed_failure(|s| s.local_item(item, out));
                out[first..]
                    .iter_mut()
                    .for_each(|statement| statement.span = span);
                return declared;
            }
            Kind::Expr(expr) => StmtKind::Expr(self.effect(expr)?),
            Kind::Try(body, handlers) => self.try_block(body, handlers, span)?,
            Kind::Block(_) => self.sub_statement(syntax).kind,
            Kind::If { .. } | Kind::Switch { .. } | Kind::Loop { .. } | Kind::RangeFor { .. } => {
                let mut scope = Vec::new();
                self.in_block(|s| s.control_statement(syntax, &mut scope))?;
                if let [only] = scope[..]
                    && !matches!(only.kind, StmtKind::Declare(..))
                {
                    only.kind
                } else {
                    StmtKind::Block(self.slice(&scope))
                }
            }
            Kind::DoWhile {
                body,
                condition,
                unroll,
            } => self.do_while(body, condition, unroll)?,
            Kind::Case(..) | Kind::Default if self.frame.switch_type.is_none() => {
                return Err(self.ill_formed(span, "this label is not inside a `switch`"));
            }
            Kind::Case(first, last) => {
                let value = self.case_value(first)?;
                if !self.frame.in_dropped_branch && !self.frame.cases.insert(Some(value)) {
                    let message = format!("this `switch` has another case for {value}");
                    return Err(self.ill_formed(span, message));
                }
                let last = self.case_value(last.unwrap_or(first))?;
                StmtKind::Case(self.alloc((value, last)))
            }
            Kind::Default if !self.frame.in_dropped_branch && !self.frame.cases.insert(None) => {
                return Err(self.ill_formed(span, "this `switch` has another `default`"));
            }
            Kind::Default => StmtKind::Default,
            // What failed may have been a `__label__`, which makes a label local.
            Kind::Label(name)
                if matches!(self.frame.labels.get(&name), Some((_, None)))
                    && self.frame.effects.failures.is_empty() =>
            {
                return Err(self.defined_twice(name, span));
            }
            Kind::Label(name) => StmtKind::Label(self.label(name, None)),
            Kind::Goto(name) => StmtKind::Goto(self.label(name, Some(span))),
            Kind::Break if self.frame.loop_depth > 0 || self.frame.switch_type.is_some() => {
                StmtKind::Break
            }
            Kind::Continue if self.frame.loop_depth > 0 => StmtKind::Continue,
            Kind::Break | Kind::Continue => {
                return Err(self.ill_formed(span, "this is not inside a loop"));
            }
            Kind::Return(value) => StmtKind::Return(self.return_value(value, span)?),
            Kind::Asm(asm) => StmtKind::Asm(self.asm(asm, span)?),
            Kind::Unreadable(text) => {
                // It may have declared a name that later statements use.
                let failure = self.unreadable(&text);
                self.frame.has_unread_statement = true;
                return Err(failure);
            }
        };
        out.push(Stmt { kind, span });
        Ok(())
    }

    /// The device throws nothing, so the handlers are read only for what they use.
    fn try_block(
        &mut self,
        body: &'a ast::Stmt<'a>,
        handlers: &'a [(Option<ast::Param<'a>>, ast::Stmt<'a>)],
        span: Span,
    ) -> Res<StmtKind<'a>> {
        self.check_not_in_device_code("catch exceptions", span)?;
        let body = self.sub_statement(body).kind;
        for (caught, handler) in handlers {
            self.in_block(|s| {
                if let Some(ast::Param {
                    name: Some(name),
                    ty,
                    span,
                    ..
                }) = *caught
                {
                    let ty = s.resolve_or_unknown(ty)?;
                    let variable = s.new_variable(Some(name), ty, span);
                    s.bind(name, Entity::Local(variable));
                }
                s.sub_statement(handler);
                Ok(())
            })?;
        }
        Ok(body)
    }

    /// An expression that is evaluated only for what it does.
    pub fn effect(&mut self, syntax: &'a ast::Expr<'a>) -> Res<ExprRef<'a>> {
        self.expr(syntax).and_then(|expr| self.discard(expr))
    }

    fn label(&mut self, name: Symbol, named_at: Option<Span>) -> LabelId {
        let next = LabelId(self.frame.labels.len() as u32);
        let entry = self.frame.labels.entry(name).or_insert((next, named_at));
        entry.1 = named_at.and(entry.1);
        entry.0
    }

    fn case_value(&mut self, syntax: &'a ast::Expr<'a>) -> Res<i128> {
        let value = self
            .expr(syntax)
            .and_then(|value| self.integer_operand(value))?;
        self.constant_integer(
            self.convert_scalar(value, self.frame.switch_type.unwrap_or(value.ty)),
        )
    }

    fn control_statement(&mut self, syntax: &'a ast::Stmt<'a>, out: &mut Vec<Stmt<'a>>) -> Res<()> {
        use ast::StmtKind as Kind;
        if let Kind::If {
            init: Some(init), ..
        }
        | Kind::Switch {
            init: Some(init), ..
        }
        | Kind::Loop {
            init: Some(init), ..
        } = syntax.kind
        {
            self.statements_into(std::slice::from_ref(init), out);
        }
        let kind = match syntax.kind {
            Kind::If {
                is_constexpr: true,
                condition,
                then,
                otherwise,
                ..
            } => {
                let holds = self.constexpr_condition(condition, out)?;
                let (kept, dropped) = if holds {
                    (Some(then), otherwise)
                } else {
                    (otherwise, Some(then))
                };
                dropped
                    .into_iter()
                    .for_each(|dropped| self.read_dropped_branch(dropped));
                kept.map_or(StmtKind::Block(&[]), |kept| self.sub_statement(kept).kind)
            }
            Kind::If {
                condition,
                then,
                otherwise,
                ..
            } => {
                let condition = self.condition(condition, out, syntax.span);
                StmtKind::If(
                    condition,
                    self.sub_statement(then),
                    otherwise.map(|otherwise| self.sub_statement(otherwise)),
                )
            }
            Kind::Switch {
                condition, body, ..
            } => {
                let value = self
                    .condition_value(condition, out)
                    .and_then(|value| self.integer_operand(value))
                    .and_then(|value| self.promote(value));
                let value = value.unwrap_or_else(|failure| {
                    self.recovered(failure, Type::int(IntKind::Int128), syntax.span)
                });
                let outer = self.frame.switch_type.replace(value.ty);
                let outer_cases = std::mem::take(&mut self.frame.cases);
                let body = self.sub_statement(body);
                (self.frame.switch_type, self.frame.cases) = (outer, outer_cases);
                StmtKind::Switch(self.folded(value)?, body)
            }
            Kind::Loop {
                condition,
                step,
                body,
                unroll,
                ..
            } => self.general_loop(condition, step, body, unroll, syntax.span)?,
            Kind::RangeFor {
                declaration,
                range,
                body,
                unroll,
            } => self.range_loop(declaration, range, body, unroll, out)?,
            _ => return Ok(()),
        };
        out.push(Stmt {
            kind,
            span: syntax.span,
        });
        Ok(())
    }

    pub fn condition_value(
        &mut self,
        condition: ast::Condition<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<ExprRef<'a>> {
        match condition {
            ast::Condition::Expr(expr) => self.expr(expr),
            ast::Condition::Declaration(ast::Declaration {
                specifiers,
                declarators:
                    [
                        declarator @ ast::Declarator {
                            name: Some(name), ..
                        },
                    ],
                ..
            }) => {
                self.local_variable(*specifiers, declarator, None, out)?;
                self.name_expr(name)
            }
            ast::Condition::Declaration(other) => {
                Err(self.ill_formed(other.span, "a condition declares one variable"))
            }
        }
    }

    /// A `bool`. If it is not understood, the statements that it governs are still read.
    pub fn condition(
        &mut self,
        condition: ast::Condition<'a>,
        out: &mut Vec<Stmt<'a>>,
        span: Span,
    ) -> ExprRef<'a> {
        // Both branches of host code count, whichever is taken.
        let is_for_host_alone = self.frame.is_host
            && (self.frame.function).is_some_and(|id| !self.head(id).specifiers.is_constexpr);
        let value = self
            .condition_value(condition, out)
            .and_then(|value| self.truth(value))
            .and_then(|value| {
                if is_for_host_alone {
                    Ok(value)
                } else {
                    self.folded(value)
                }
            });
        value.unwrap_or_else(|failure| self.recovered(failure, Type::BOOL, span))
    }

    /// Stands for a value that was not understood, so that the statement around it is still read.
    pub fn recovered(&mut self, failure: Failure, ty: Type, span: Span) -> ExprRef<'a> {
        let problem = self.recover(failure, span);
        self.value(ExprKind::Unknown(problem, &[]), ty, span)
    }

    pub fn constant_condition(&mut self, condition: &'a ast::Expr<'a>) -> Res<bool> {
        self.constexpr_condition(ast::Condition::Expr(condition), &mut Vec::new())
    }

    pub fn constexpr_condition(
        &mut self,
        condition: ast::Condition<'a>,
        out: &mut Vec<Stmt<'a>>,
    ) -> Res<bool> {
        let value = self
            .condition_value(condition, out)
            .and_then(|value| self.truth(value))?;
        Ok(self.constant_integer(value)? != 0)
    }

    /// A dropped branch makes no code, but the toolkit must still declare what it names. In a
    /// template that goes only for what depends on no parameter, so one instance speaks for all.
    fn read_dropped_branch(&mut self, branch: &'a ast::Stmt<'a>) {
        let is_template = self[self.cx.env.scope].templated;
        self.frame.followed.parts.push(branch.tokens);
        if branch.span.is_builtin()
            || self.in_library_header(branch.span)
            || is_template
                && !self
                    .tables
                    .parsed
                    .visited
                    .insert(Address::of(branch.tokens))
        {
            return;
        }
        let effects = std::mem::take(&mut self.frame.effects);
        let outer = std::mem::replace(&mut self.cx.discarded, is_template);
        let was_dropped = std::mem::replace(&mut self.frame.in_dropped_branch, true);
        let followed = std::mem::take(&mut self.frame.followed);
        self.sub_statement(branch);
        self.frame.followed = followed;
        (self.cx.discarded, self.frame.in_dropped_branch) = (outer, was_dropped);
        let dropped = std::mem::replace(&mut self.frame.effects, effects);
        let is_undeclared =
            |&failure: &Failure| self.is_error(failure) && self.is_missing_name(failure);
        let kept: Vec<_> = dropped
            .failures
            .into_iter()
            .filter(|failure| !is_template || is_undeclared(failure))
            .collect();
        self.frame.effects.failures.extend(kept);
    }

    pub fn return_value(
        &mut self,
        syntax: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let Some(function) = self.frame.function else {
            return Err(self.ill_formed(span, "`return` is not inside a function"));
        };
        let operand = syntax.map(|syntax| self.operand(syntax)).transpose()?;
        if self.frame.in_dropped_branch {
            return Ok(None);
        }
        self.frame.returned.push(match operand {
            Some(Operand::Expr(&Expr {
                kind: ExprKind::Local(id),
                ..
            })) => Some(id),
            _ => None,
        });
        let mut result = self.program[function].ty.result;
        if let Some(Operand::Expr(value)) = operand
            && self.has_auto(result)
            && self.known(value.ty).is_err()
        {
            self.program[function].ty.result = value.ty;
            result = value.ty;
        }
        if self.has_auto(result) {
            result = match (syntax, operand) {
                (Some(syntax), Some(Operand::Expr(value)))
                    if self.kind(result) == TypeKind::Pattern(Pattern::DecltypeAuto) =>
                {
                    self.type_as_declared(syntax, value)?
                }
                (_, Some(operand)) => self.deduce_auto(result, operand, span)?,
                _ => Type::VOID,
            };
            self.program[function].ty.result = result;
        }
        match (syntax.zip(operand), self.is_void(self.known(result)?)) {
            (None, true) => Ok(None),
            (Some((_, Operand::Expr(value))), true) if self.is_void(value.ty) => Ok(Some(value)),
            (Some((syntax, operand)), false) => {
                self.returned(syntax, operand, result, span).map(Some)
            }
            // nvcc only warns, and any value will do.
            (None, false) if self.is_scalar(result) => {
                Ok(Some(self.value(ExprKind::Zero, result.unqualified(), span)))
            }
            (None, false) => {
                Err(self.unsupported(span, "`return`s without a value in a function that has one"))
            }
            (Some((_, Operand::Expr(value))), true) if let Err(failure) = self.known(value.ty) => {
                Err(failure)
            }
            (Some(_), true) => {
                Err(self.ill_formed(span, "a `void` function cannot return a value"))
            }
        }
    }

    /// A local that is returned may be moved from.
    fn returned(
        &mut self,
        syntax: &'a ast::Expr<'a>,
        operand: Operand<'a>,
        result: Type,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let (
            ast::ExprKind::Name(_),
            Operand::Expr(
                local @ Expr {
                    kind: ExprKind::Local(_),
                    ..
                },
            ),
        ) = (without_parens(syntax).kind, operand)
            && self.is_class(result)
            && self.is_class(local.ty)
            && let Ok(moved) = self.convert(
                Operand::Expr(self.with_category(local, Category::Xvalue)),
                result,
            )
        {
            return Ok(moved);
        }
        self.initialize(result, &Given::Copy(operand), span)
    }

    pub fn statement_expression(
        &mut self,
        statements: &'a [ast::Stmt<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (first, last) = match statements {
            [
                first @ ..,
                ast::Stmt {
                    kind: ast::StmtKind::Expr(last),
                    ..
                },
            ] => (first, Some(*last)),
            _ => (statements, None),
        };
        self.in_block(|s| {
            let mut out = Vec::new();
            s.statements_into(first, &mut out);
            let value = match last.map(|last| s.expr(last)).transpose()? {
                Some(value) if s.is_class(value.ty) => {
                    Some(s.convert(Operand::Expr(value), value.ty.unqualified())?)
                }
                value => value.map(|value| s.load(value)).transpose()?,
            };
            Ok(s.value(
                ExprKind::Statements(s.alloc((s.slice(&out), value))),
                value.map_or(Type::VOID, |value| value.ty),
                span,
            ))
        })
    }

    pub fn check_assertion(&mut self, item: &'a ast::Item<'a>) -> Res<()> {
        let ast::ItemKind::StaticAssert(condition, text) = item.kind else {
            return Ok(());
        };
        // Like the condition of a dropped branch, it draws no function into the program.
        let effects = std::mem::take(&mut self.frame.effects);
        let outer = std::mem::take(&mut self.tables.counters.latest_definition);
        let holds = self.constant_condition(condition);
        let latest = self.tables.counters.latest_definition;
        self.tables.counters.latest_definition = latest.max(outer);
        // We work on demand, so we may see a class complete that a compiler has yet to read.
        let looked_ahead = latest > self.cx.env.point && !self[self.cx.env.scope].templated;
        // On the host, an operand that fails leaves its failure here.
        let first = std::mem::replace(&mut self.frame.effects, effects)
            .failures
            .first()
            .copied();
        let holds = holds.map_err(|failure| first.unwrap_or(failure));
        match holds {
            Ok(false) if !self.frame.in_dropped_branch || !self.cx.discarded => {
                let message = text.map_or_else(
                    || "a static assertion fails".into(),
                    |text| format!("a static assertion fails: {text}"),
                );
                // Other errors in a built-in header may be our own, but its assertions state the
                // real library's rules.
                let kind = ProblemKind::Error(ErrorKind::StaticAssert);
                let failure = self.fail(Failure::IllFormed, kind, item.span, message);
                // A member that could not be read may be what a trait looks for.
                Err(if self.tables.unread.in_user_code || looked_ahead {
                    self.unproved(failure)
                } else {
                    failure
                })
            }
            Err(failure) if !self.cx.discarded || self.is_missing_name(failure) => Err(failure),
            _ => Ok(()),
        }
    }
}

//! Analysing a function's body, once, when it is called, evaluated or its result type is needed.

use crate::function::{Head, Implementation};
use crate::prelude::*;
use crate::template::PackCursor;

impl<'a> Sema<'a> {
    /// The body, for one who derives something from it.
    pub fn read_body(&mut self, id: FunctionId) -> Res<Option<&'a Body<'a>>> {
        let body = self.analyze_body(id, &mut None);
        match self[id].text {
            Some(text) => self.note_read(Read::Body(text)),
            None => self.note_gap(Gap::Function(id)),
        }
        body
    }

    /// For the collector, which asks again when the text changes. `pack` is the expansion that a
    /// lambda stands in, which its body takes part in.
    pub fn analyze_body(
        &mut self,
        id: FunctionId,
        pack: &mut Option<PackCursor>,
    ) -> Res<Option<&'a Body<'a>>> {
        match self[id].analysis {
            Lazy::Done(result) => return result.map(|()| self[id].body),
            Lazy::Running => return Ok(None),
            Lazy::Pending => {}
        }
        // The definition may be yet to come, so its absence is not remembered.
        let Some(head) = self.definition(id)? else {
            return Ok(None);
        };
        self.force(
            |s| &mut s[id].analysis,
            head.env,
            head.span,
            |s| {
                s.check_size(head.span)?;
                let scope = s.new_scope(head.env.scope, ScopeKind::Function(id));
                s.cx.env.scope = scope;
                s.frame.function = Some(id);
                s.frame.is_host = s.program[id].space == ExecutionSpace::Host;
                s.begin_this(&head);
                s.cx.pack = *pack;
                let body = s.body(id, &head);
                *pack = s.cx.pack;
                s[id].effects = std::mem::take(&mut s.frame.effects);
                s[id].body = Some(s.alloc(body?));
                Ok(())
            },
        )?;
        Ok(self[id].body)
    }

    fn body(&mut self, id: FunctionId, head: &Head<'a>) -> Res<Body<'a>> {
        let mut statements = Vec::new();
        let param_count;
        if let Implementation::Body(tokens) = head.implementation {
            self[id].text = Some(Address::of(tokens));
            self[id].written_result =
                Some(self.program[id].ty.result).filter(|&it| self.has_auto(it));
            let tokens = self.variants.exchangeable_text(tokens);
            let params = self.resolve_params(head.syntax, true)?;
            self.frame
                .locals
                .truncate(params.len() + usize::from(self.frame.this.is_some()));
            param_count = self.frame.locals.len() as u32;

            self.check_parameters(id, head);
            let syntax = self.parse_body(tokens);
            if head.kind == FunctionKind::Constructor {
                let written = syntax
                    .statements
                    .first()
                    .and_then(|first| tokens.element_offset(first.tokens.first()?))
                    .unwrap_or(tokens.len());
                self.following(&tokens[..written], |s| {
                    s.member_initializers(head, syntax.member_inits, &mut statements)
                });
            }
            self.statements_into(syntax.statements, &mut statements);
            self.check_labels();
            self.check_jumps(&statements);
        } else {
            for &ty in self.program[id].ty.params {
                self.new_local(None, ty, head.span);
            }
            param_count = self.frame.locals.len() as u32;
            // Where a compiler would fail to write it, it deletes it, and the use is the error.
            self.generated_statements(id, head, &mut statements)
                .map_err(|failure| self.unproved(failure))?;
        }
        let mut epilogue = Vec::new();
        if head.kind == FunctionKind::Destructor {
            self.finish_destructor(head, &mut statements, &mut epilogue)?;
        }
        if self.has_auto(self.program[id].ty.result) {
            // With a statement unread, the `return` may have been in it.
            let gives_value =
                |pair: ast::Tokens| pair[0].text == sym::RETURN && pair[1].text != sym::SEMI;
            let returns = matches!(
                head.implementation,
                Implementation::Body(tokens) if self.variants.exchangeable_text(tokens).windows(2).any(gives_value)
            );
            self.program[id].ty.result =
                match self.frame.effects.failures.first().filter(|_| returns) {
                    Some(&failure) => {
                        let failure = self.hard(failure);
                        self.unknown_type(failure)
                    }
                    None => Type::VOID,
                };
        }
        Ok(Body {
            locals: self.slice(&self.frame.locals),
            param_count,
            label_count: self.frame.labels.len() as u32,
            result: self.result_local(id, &statements),
            statements: self.slice(&statements),
            epilogue: self.slice(&epilogue),
        })
    }

    /// Makes a function that passes its parameters on to a member. `prepare` gives the member's `this`,
    /// and what to do after the call in place of returning its result.
    pub fn forwarding_function(
        &mut self,
        head: Head<'a>,
        target: FunctionId,
        prepare: impl FnOnce(&mut Self) -> Res<(ExprRef<'a>, Option<ExprRef<'a>>)>,
    ) -> Res<FunctionId> {
        let head = Head {
            implementation: Implementation::Generated,
            set: None,
            ..head
        };
        let (ty, span) = (self.program[target].ty, head.span);
        let is_host = self.program[target].space == ExecutionSpace::Host;
        if !is_host
            && ty.params.iter().any(|&param| {
                self.record_of(param)
                    .is_some_and(|class| !self.program[class].is_trivial_for_calls)
            })
        {
            return Err(self.unsupported(
                span,
                "forwarded calls that take a non-trivial class by value",
            ));
        }
        let decl = self.new_declared(head);
        let id = self.new_function(decl, ty, head.env, None)?;
        self.program[id].linkage = Linkage::Internal;
        self.force(
            |s| &mut s[id].analysis,
            head.env,
            span,
            |s| {
                s.frame.function = Some(id);
                s.begin_this(&head);
                let mut args = Vec::new();
                for &param in ty.params {
                    let (local, stored) = (s.new_local(None, param, span), s.stored_type(param));
                    args.push(s.value(
                        ExprKind::Load(s.place(ExprKind::Local(local), stored, span)),
                        stored,
                        span,
                    ));
                }
                let param_count = s.frame.locals.len() as u32;
                let (this, afterwards) = prepare(s)?;
                args.insert(0, this);
                s.use_function(target, span)?;
                let result = s.stored_type(ty.result);
                let call = s.value(ExprKind::Call(target, s.slice(&args)), result, span);
                let kind = StmtKind::Return(Some(
                    afterwards.map_or(call, |afterwards| s.sequence(call, afterwards)),
                ));
                let statements = s.slice(&[Stmt { kind, span }]);
                s[id].body = Some(s.alloc(Body {
                    locals: s.slice(&s.frame.locals),
                    param_count,
                    label_count: 0,
                    result: None,
                    statements,
                    epilogue: &[],
                }));
                s[id].effects = std::mem::take(&mut s.frame.effects);
                Ok(())
            },
        )?;
        Ok(id)
    }

    /// The local whose copy on return is elided, as nvcc does. It must be in the outermost block, so
    /// that a `return` is the only way out of its scope.
    fn result_local(&self, id: FunctionId, statements: &[Stmt]) -> Option<LocalId> {
        let (local, ty) = ((*self.frame.returned.first()?)?, self.program[id].ty.result);
        let Local {
            ty: declared,
            min_align,
            ..
        } = self.frame.locals[local.0 as usize];
        let is_elided = !self.program[self.record_of(ty)?].is_trivial_for_calls
            && declared.unqualified() == ty.unqualified()
            && min_align == 1
            && self.frame.labels.is_empty()
            && self
                .frame
                .returned
                .iter()
                .all(|&other| other == Some(local))
            && statements.iter().any(
                |statement| matches!(statement.kind, StmtKind::Declare(other, _) if other == local),
            );
        is_elided.then_some(local)
    }

    fn parse_body(&mut self, tokens: ast::Tokens<'a>) -> ast::FunctionBody<'a> {
        if let Some(&parsed) = self.tables.parsed.bodies.get(&Address::of(tokens)) {
            return parsed;
        }
        let parsed = self.parser(tokens).function_body(self);
        self.tables
            .parsed
            .bodies
            .insert(Address::of(tokens), parsed);
        parsed
    }

    /// A device function needs the definition of what it takes and returns by value.
    fn check_parameters(&mut self, id: FunctionId, head: &Head<'a>) {
        if self.frame.is_host {
            return;
        }
        let FunctionType { result, params, .. } = self.program[id].ty;
        for &ty in params.iter().chain([&result]) {
            if !self.is_void(ty)
                && !self.is_dependent(ty)
                && let Err(failure) = self.object_layout(ty, head.span)
            {
                self.recover(failure, head.span);
            }
        }
    }

    fn check_labels(&mut self) {
        let mut missing: Vec<_> = self
            .frame
            .labels
            .iter()
            .filter_map(|(&name, &(_, named_at))| Some((named_at?, name)))
            .collect();
        missing.sort_by_key(|&(span, _)| span);
        if let (Some(&(span, name)), true) =
            (missing.first(), self.frame.effects.failures.is_empty())
        {
            let failure =
                self.ill_formed(span, worded!("there is no label `{name}` in this function"));
            self.recover(failure, span);
        }
    }

    /// The result type, for which the body is analysed if it says `auto`.
    pub fn result_type(&mut self, id: FunctionId, span: Span) -> Res<Type> {
        if self.has_auto(self.program[id].ty.result) {
            self.analyze_body(id, &mut None)
                .map_err(|failure| self.hard(failure))?;
            self.note_instantiated(id);
            if self.has_auto(self.program[id].ty.result) {
                self.note_gap(Gap::Function(id));
                return Err(self.circular(
                    span,
                    format!(
                        "the result type of `{}` is needed before it is known",
                        self.program[id].name
                    ),
                ));
            }
        }
        Ok(self.program[id].ty.result)
    }
}

//! The statements of host functions. They make no tree: see [`crate::launches`].

use crate::names::last;
use crate::prelude::*;

/// The tokens of a statement that lie before or after one of its parts.
fn around<'a>(whole: &ast::Stmt<'a>, part: &ast::Stmt<'a>) -> (ast::Tokens<'a>, ast::Tokens<'a>) {
    let start = part
        .tokens
        .first()
        .and_then(|first| whole.tokens.element_offset(first))
        .unwrap_or(whole.tokens.len());
    (
        &whole.tokens[..start],
        whole
            .tokens
            .get(start + part.tokens.len()..)
            .unwrap_or_default(),
    )
}

impl<'a> Sema<'a> {
    pub fn host_statement(&mut self, syntax: &'a ast::Stmt<'a>) {
        use ast::StmtKind as Kind;
        let deduces_result = self
            .frame
            .function
            .is_some_and(|function| self.has_auto(self.program[function].ty.result))
            && syntax.tokens.iter().any(|token| token.text == sym::RETURN);
        match syntax.kind {
            Kind::Item(item) => self.host_item(item),
            Kind::Expr(expr) => _ = self.host_part(syntax.tokens, false, |s| s.expr(expr)),
            Kind::Return(value) => {
                let mut failure = None;
                self.host_part(syntax.tokens, deduces_result, |s| {
                    s.return_value(value, syntax.span)
                        .inspect_err(|&cause| failure = Some(cause))
                });
                if let (Some(failure), Some(function), true) =
                    (failure, self.frame.function, deduces_result)
                {
                    self.program[function].ty.result = self.unknown_type(failure);
                }
            }
            Kind::Unreadable(text) => {
                self.frame.has_unread_statement = true;
                let failure = self.unreadable(&text);
                if self.is_error(failure) {
                    self.frame.effects.failures.push(failure);
                }
                self.host_part::<()>(text.tokens, false, |_| Err(failure));
            }
            _ if deduces_result || self.names_launcher(syntax.tokens) => {
                // Passing the limit on depth is reported where it happens.
                let _ = self.nested(syntax.span, |s| {
                    s.in_block(|s| s.host_compound(syntax));
                    Ok(())
                });
            }
            _ => {}
        }
    }

    fn host_compound(&mut self, syntax: &'a ast::Stmt<'a>) {
        use ast::StmtKind as Kind;
        let unused = &mut Vec::new();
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
            self.host_statement(init);
        }
        let bodies = match syntax.kind {
            Kind::Block(statements) => return self.statements_into(statements, unused),
            Kind::If {
                is_constexpr: true,
                condition,
                then,
                otherwise,
                ..
            } => {
                let failures = self.frame.effects.failures.len();
                let holds = self.constexpr_condition(condition, unused);
                self.frame.effects.failures.truncate(failures);
                match holds {
                    Ok(holds) => [if holds { Some(then) } else { otherwise }, None],
                    Err(failure) if self.names_launcher(syntax.tokens) => {
                        return self.missed_kernels(failure, syntax.tokens);
                    }
                    Err(_) => [None, None],
                }
            }
            Kind::If {
                condition,
                then,
                otherwise,
                ..
            } => {
                self.host_condition(condition, around(syntax, then).0);
                [Some(then), otherwise]
            }
            Kind::Switch {
                condition, body, ..
            }
            | Kind::Loop {
                condition: Some(condition),
                body,
                ..
            } => {
                self.host_condition(condition, around(syntax, body).0);
                [Some(body), None]
            }
            Kind::Loop { body, .. } => [Some(body), None],
            Kind::DoWhile {
                body, condition, ..
            } => {
                self.host_condition(ast::Condition::Expr(condition), around(syntax, body).1);
                [Some(body), None]
            }
            Kind::RangeFor {
                declaration,
                range,
                body,
                ..
            } => {
                self.host_part(around(syntax, body).0, true, |s| {
                    let position = s
                        .range_ends(range, unused)
                        .map(|[first, _]| first)
                        .unwrap_or_else(|failure| {
                            let ty = s.unknown_type(failure);
                            s.stand_in(ty, range.span)
                        });
                    s.declare_loop_variable(declaration, position, unused)
                        .inspect_err(|&failure| s.declare_unknown(declaration, failure))
                });
                [Some(body), None]
            }
            _ => [None, None],
        };
        bodies
            .into_iter()
            .flatten()
            .for_each(|body| _ = self.sub_statement(body));
    }

    fn declare_unknown(&mut self, declaration: &'a ast::Declaration<'a>, failure: Failure) {
        for name in declared_names(declaration) {
            let ty = self.unknown_type(failure);
            let variable = self.new_variable(Some(name), ty, declaration.span);
            self.bind(name, Entity::Local(variable));
        }
    }

    fn host_condition(&mut self, condition: ast::Condition<'a>, tokens: ast::Tokens<'a>) {
        let declares = matches!(condition, ast::Condition::Declaration(_));
        self.host_part(tokens, declares, |s| {
            s.condition_value(condition, &mut Vec::new())
        });
    }

    fn host_item(&mut self, item: &'a ast::Item<'a>) {
        if let ast::ItemKind::StaticAssert(..) = item.kind {
            return;
        }
        let names_launcher = self.names_launcher(item.tokens);
        let outer = std::mem::replace(&mut self.frame.skips_initializers, !names_launcher);
        let functions = self.frame.effects.functions.len();
        self.host_part(item.tokens, true, |s| {
            s.local_item(item, &mut Vec::new())?;
            if names_launcher {
                s.host_static_initializers(item)
            } else {
                Ok(())
            }
        });
        self.frame.skips_initializers = outer;
        // A variable that holds a kernel's address leads to no further instance; a class or closure may.
        let holds_kernel = self.frame.effects.functions[functions..]
            .iter()
            .any(|&(function, _)| self.program[function].space == ExecutionSpace::Kernel);
        if names_launcher && !holds_kernel {
            match item.kind {
                ast::ItemKind::Alias(name, ..) => self.frame.launcher_names.push(name),
                ast::ItemKind::Declaration(declaration) => {
                    let names: Small<_> = declared_names(declaration)
                        .filter(|&name| self.may_lead_to_kernel(name))
                        .collect();
                    self.frame.launcher_names.extend(names);
                }
                _ => {}
            }
        }
    }

    fn may_lead_to_kernel(&mut self, name: Symbol) -> bool {
        match self
            .binding(self.cx.env.scope, name)
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Local(variable)) => {
                self.is_class(self.without_reference(self[variable].ty))
            }
            _ => true,
        }
    }

    /// A static local is otherwise read only if something uses it.
    fn host_static_initializers(&mut self, item: &'a ast::Item<'a>) -> Res<()> {
        let ast::ItemKind::Declaration(
            declaration @ ast::Declaration {
                specifiers:
                    ast::Specifiers {
                        is_static: true, ..
                    },
                ..
            },
        ) = item.kind
        else {
            return Ok(());
        };
        let mut unused = Vec::new();
        declaration.declarators.iter().try_for_each(|syntax| {
            self.local_variable(declaration.specifiers, syntax, None, &mut unused)
        })
    }
}

fn declared_names<'a>(declaration: &'a ast::Declaration<'a>) -> impl Iterator<Item = Symbol> + 'a {
    declaration.declarators.iter().flat_map(|syntax| {
        syntax
            .name
            .iter()
            .map(|name| last(name).symbol)
            .chain(syntax.bindings.iter().copied())
    })
}

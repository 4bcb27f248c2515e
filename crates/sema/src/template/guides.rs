//! Deducing a class template's arguments from an initialiser.

use crate::expr::Operand;
use crate::function::{Head, Implementation};
use crate::names::{Wanted, last};
use crate::overload::Call;
use crate::prelude::*;
use crate::template::{Form, Templated};

impl<'a> Sema<'a> {
    pub fn declare_guide(
        &mut self,
        name: Symbol,
        item: &'a ast::Item<'a>,
        syntax: &'a ast::FunctionType<'a>,
    ) {
        if let Ok(Some(Entity::Template(template))) = self.lookup(name, Wanted::Any, item.span) {
            let guide = self.guide(
                template,
                item.templates.last().copied(),
                syntax,
                self.here(),
                item.span,
            );
            self[template].forms.guides.insert(0, guide);
        }
    }

    fn guide(
        &mut self,
        template: TemplateId,
        params: Option<Params<'a>>,
        syntax: &'a ast::FunctionType<'a>,
        env: Env,
        span: Span,
    ) -> DeclId {
        self.new_declared(Head {
            name: self.program[template].name,
            kind: FunctionKind::Free,
            syntax,
            template: params,
            written_args: None,
            specifiers: ast::Specifiers {
                is_constexpr: true,
                ..ast::Specifiers::default()
            },
            attributes: &[],
            asm_label: None,
            implementation: Implementation::Absent,
            env,
            owner: self.program[template].owner,
            set: None,
            span,
        })
    }

    pub fn deduce_class(
        &mut self,
        template: TemplateId,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<Type> {
        if let [Operand::Expr(only)] = args
            && self
                .record_of(only.ty)
                .and_then(|record| self.program[record].instance_of)
                .is_some_and(|(of, _)| of == template)
        {
            return Ok(only.ty.unqualified());
        }
        for &arg in args {
            if let Operand::Expr(expr) = arg {
                self.known(expr.ty)?;
            }
        }
        let written_guides = self.add_implicit_guides(template);
        let guides = self[template].forms.guides.clone();
        // A written guide wins a tie, which trying those first comes close to.
        for group in [&guides[..written_guides], &guides[written_guides..]] {
            let Some(chosen) = self.resolve_overload(group, &Call::plain(args, span))? else {
                continue;
            };
            let function = &self.program[chosen.function];
            let (Some(instance), Type::VOID) = (function.instance, function.ty.result) else {
                return self.known(function.ty.result);
            };
            let own = &instance.args[..self[template].forms.primary[0].params.len()];
            if let Entity::Type(ty) =
                self.instance(template, &flatten(own).collect::<Small<_>>(), span)?
            {
                return Ok(ty);
            }
        }
        match (args, self.instance(template, &[], span)) {
            ([], Ok(Entity::Type(ty))) => Ok(ty),
            _ => Err(self.unknown(
                span,
                format!(
                    "warplens cannot deduce the arguments of `{}`",
                    self.program[template].name
                ),
            )),
        }
    }

    /// Adds a guide with a `void` result for each constructor, and says how many guides are written ones.
    fn add_implicit_guides(&mut self, template: TemplateId) -> usize {
        let form = self[template]
            .forms
            .primary
            .iter()
            .find(|form| form.is_definition())
            .copied();
        if let (
            Some(Form {
                params,
                env,
                templated: Templated::Class(class),
            }),
            false,
        ) = (form, self[template].forms.has_implicit_guides)
        {
            self[template].forms.has_implicit_guides = true;
            let name = self.program[template].name;
            let body = class.body.unwrap_or_default();
            self.variants.pinned.insert(body.as_ptr());
            let tokens = self.variants.text(body);
            let mut parser = warplens_syntax::Parser::new(tokens, self.arena, self.language());
            let inside = self.bind_placeholders(env, params);
            while let Some(item) = self.in_env(inside, |s| parser.member(Some(name), s)) {
                if let ast::ItemKind::Declaration(ast::Declaration {
                    declarators: [declarator],
                    ..
                }) = item.kind
                    && let (Some(declared), ast::TypeKind::Function(syntax)) =
                        (&declarator.name, declarator.ty.kind)
                    && last(declared).symbol == name
                    && matches!(last(declared).kind, ast::SegmentKind::Plain)
                {
                    let all: Vec<_> = params
                        .iter()
                        .chain(item.templates.last().copied().unwrap_or_default())
                        .copied()
                        .collect();
                    let guide =
                        self.guide(template, Some(self.slice(&all)), syntax, env, item.span);
                    self[template].forms.guides.push(guide);
                }
            }
        }
        let guides = self[template].forms.guides.iter();
        guides
            .take_while(|&&guide| {
                !matches!(self[guide].head.syntax.result.kind, ast::TypeKind::Void)
            })
            .count()
    }
}

//! Deducing a class template's arguments from an initialiser.

use warplens_preprocess::Token;

use crate::expr::Operand;
use crate::function::GENERATED_SYNTAX;
use crate::function::{Head, Implementation};
use crate::names::{Wanted, last};
use crate::overload::Call;
use crate::prelude::*;
use crate::template::{TemplatePattern, Templated};

/// What a deduction guide has from the constructor that implies it.
#[derive(Default, Clone)]
pub(crate) struct ImpliedGuide<'a> {
    /// The member typedefs that its signature may name.
    members: &'a [&'a ast::Item<'a>],
    /// How many of its template parameters are the class's.
    pub class_params: usize,
    /// The class template, if the signature has its bare name.
    injected: Option<TemplateId>,
}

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
            self[template].declarations.guides.insert(0, guide);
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
            access: ast::Access::Public,
            span,
        })
    }

    /// [over.match.class.deduct]
    pub fn deduce_class(
        &mut self,
        template: TemplateId,
        args: &[Operand<'a>],
        is_list: bool,
        span: Span,
    ) -> Res<Type> {
        if let TemplatePattern {
            params,
            env,
            templated: Templated::Alias(aliased),
        } = self[template].declarations.primary[0]
        {
            let env = self.bind_placeholders(env, params);
            let pattern = self.enter(env, span, |s| s.resolve_type(aliased))?;
            return self.deduce_through_alias(template, pattern, args, is_list, span);
        }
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
        let guides = self[template].declarations.guides.clone();
        let whole = [Operand::List(self.slice(args), span)];
        let takes_list: Vec<_> = guides
            .iter()
            .copied()
            .filter(|&guide| is_list && self.takes_initializer_list(guide))
            .collect();
        // A written guide wins a tie, which trying those first comes close to.
        for (group, args) in [
            (&takes_list[..], &whole[..]),
            (&guides[..written_guides], args),
            (&guides[written_guides..], args),
        ] {
            let Some(chosen) = self.resolve_overload(group, &Call::plain(args, span))? else {
                continue;
            };
            let function = &self.program[chosen.function];
            let (Some(instance), Type::VOID) = (function.instance, function.ty.result) else {
                return self.known(function.ty.result);
            };
            let own = &instance.args[..self[template].declarations.primary[0].params.len()];
            if let Entity::Type(ty) =
                self.instance(template, &flatten(own).collect::<Small<_>>(), span)?
            {
                return Ok(ty);
            }
        }
        // With a default for each parameter, a constructor need deduce none.
        match self.instance(template, &[], span) {
            Ok(Entity::Type(ty)) if self.on_trial(|s| s.construct(ty, args, span)).is_ok() => {
                Ok(ty)
            }
            _ if written_guides > 0 && self.cx.in_sfinae_context => {
                Err(self.ill_formed(span, "no deduction guide takes these arguments"))
            }
            _ => Err(self.unknown(
                span,
                format!(
                    "warplens cannot deduce the arguments of `{}`",
                    self.program[template].name
                ),
            )),
        }
    }

    /// Deduces the class that an alias stands for, and holds that against the alias.
    fn deduce_through_alias(
        &mut self,
        alias: TemplateId,
        pattern: Type,
        args: &[Operand<'a>],
        is_list: bool,
        span: Span,
    ) -> Res<Type> {
        let TemplatePattern { params, env, .. } = self[alias].declarations.primary[0];
        if let TypeKind::Pattern(Pattern::Instance(&TemplateArg::Template(class), written)) =
            self.kind(pattern)
        {
            let deduced = self.deduce_class(class, args, is_list, span)?;
            let actual = self
                .record_of(deduced)
                .and_then(|record| self.program[record].instance_of)
                .map_or(&[][..], |it| it.1);
            // What the alias fixes stays, whatever the arguments suggest.
            let mut deduction = super::deduce::Deduction::new(params);
            let pairs = written
                .iter()
                .zip(actual)
                .filter(|pair| self.is_dependent_arg(*pair.0));
            let (written, actual): (Vec<_>, Vec<_>) = pairs.map(|(&a, &b)| (a, b)).unzip();
            let (written, actual) = (self.slice(&written), self.slice(&actual));

            if deduction.args(self, written, actual)
                && let Some(own) = self.finish_deduction(deduction, &[(env, params)], span)?
            {
                return self.instance_type(alias, &Small::from_iter(flatten(&own)), span);
            }
        }
        Err(self.unknown(span, "warplens cannot deduce the arguments of this alias"))
    }

    /// Lets the signature of an implied guide name its class's typedefs.
    pub fn declare_guide_members(&mut self, decl: DeclId) {
        let ImpliedGuide {
            members,
            class_params,
            injected,
        } = self[decl].guide;
        let bound = self[self.cx.env.scope].kind;
        if !members.is_empty() || injected.is_some() {
            self.cx.env.scope = self.new_scope(self.cx.env.scope, ScopeKind::Guide);
            if let (Some(template), ScopeKind::Template(_, args)) = (injected, bound) {
                let own = Small::from_iter(flatten(&args[..class_params]));
                let class = self.instance(template, &own, Span::NONE);
                self.bind(
                    self.program[template].name,
                    class.unwrap_or_else(Entity::Failed),
                );
            }
            members
                .iter()
                .for_each(|item| self.declare_item(item, false));
        }
    }

    /// Adds a guide with a `void` result for each constructor, and says how many guides are written ones.
    fn add_implicit_guides(&mut self, template: TemplateId) -> usize {
        let template_pattern = self[template]
            .declarations
            .primary
            .iter()
            .find(|template_pattern| template_pattern.is_definition())
            .copied();
        let Template { name, owner } = self.program[template];
        let template_pattern =
            template_pattern.or_else(|| self.nested_definitions(owner, name).first().copied());
        if let (
            Some(TemplatePattern {
                params,
                env,
                templated: Templated::Class(class),
            }),
            false,
        ) = (
            template_pattern,
            self[template].declarations.has_implicit_guides,
        ) {
            self[template].declarations.has_implicit_guides = true;
            let body = class.body.unwrap_or_default();
            let tokens = self.read_text(body);
            let mut parser = self.in_env(env, |s| s.parser(tokens));
            let inside = self.bind_placeholders(env, params);
            let inside = inside.within(self.new_scope(inside.scope, ScopeKind::Guide));
            let (mut members, mut fields, mut signatures) = (Vec::new(), Vec::new(), Vec::new());
            while let Some(item) = self.in_env(inside, |s| parser.member(Some(name), s)) {
                let item = self.alloc(item);
                let declaration = match item.kind {
                    ast::ItemKind::Declaration(declaration) => Some(declaration),
                    _ => None,
                };
                if matches!(item.kind, ast::ItemKind::Alias(..))
                    || declaration.is_some_and(is_type_or_constant)
                {
                    self.in_env(inside, |s| s.declare_item(item, false));
                    members.push(item);
                    continue;
                }
                for declarator in declaration.map_or(&[][..], |it| it.declarators) {
                    match (declarator.name, declarator.ty.kind) {
                        (Some(declared), ast::TypeKind::Function(syntax))
                            if last(&declared).symbol == name
                                && matches!(last(&declared).kind, ast::SegmentKind::Plain) =>
                        {
                            let own = item.templates.last().copied().unwrap_or_default();
                            signatures.push((own, syntax, item.span));
                        }
                        (_, ast::TypeKind::Function(_)) => {}
                        _ => fields.push(field_as_parameter(self, declarator)),
                    }
                }
            }
            // An aggregate deduces from its members.
            if signatures.is_empty() && self.is_cxx20() {
                signatures.extend((1..=fields.len()).map(|count| {
                    (
                        &[][..],
                        self.alloc(ast::FunctionType {
                            params: self.slice(&fields[..count]),
                            ..*GENERATED_SYNTAX
                        }),
                        class.span,
                    )
                }));
            }
            let members = self.slice(&members);
            let is_bare = |it: &[Token]| {
                it[0].text == name && matches!(it[1].text, sym::GT | sym::SHR | sym::COMMA)
            };
            let injected = tokens.windows(2).any(is_bare).then_some(template);
            for (own, syntax, span) in signatures {
                // A copy deduces as its source, which needs no guide.
                if syntax.params.iter().any(|param| names_bare(param.ty, name)) {
                    continue;
                }
                let defaults = |(index, param): (usize, &ast::TemplateParam<'a>)| {
                    let mut forms = self[template].declarations.primary.iter();
                    ast::TemplateParam {
                        default: forms.find_map(|template_pattern| {
                            template_pattern.params.get(index)?.default
                        }),
                        ..*param
                    }
                };
                let all: Vec<_> = params
                    .iter()
                    .enumerate()
                    .map(defaults)
                    .chain(own.iter().copied())
                    .collect();
                let guide = self.guide(template, Some(self.slice(&all)), syntax, env, span);
                self[guide].guide = ImpliedGuide {
                    members,
                    class_params: params.len(),
                    injected,
                };
                self[template].declarations.guides.push(guide);
            }
        }
        let guides = self[template].declarations.guides.iter();
        guides
            .take_while(|&&guide| {
                !matches!(self[guide].head.syntax.result.kind, ast::TypeKind::Void)
            })
            .count()
    }
}

fn is_type_or_constant(declaration: &ast::Declaration) -> bool {
    let is_function = declaration
        .declarators
        .iter()
        .any(|it| matches!(it.ty.kind, ast::TypeKind::Function(_)));
    let ast::Specifiers {
        is_typedef,
        is_static,
        is_friend,
        ..
    } = declaration.specifiers;
    is_typedef || !is_friend && (is_static && !is_function || declaration.declarators.is_empty())
}

/// Whether the type is the injected class name, or a reference to it.
fn names_bare(ty: &ast::Type, class: Symbol) -> bool {
    match ty.kind {
        ast::TypeKind::Reference(inner) | ast::TypeKind::RvalueReference(inner) => {
            names_bare(inner, class)
        }
        ast::TypeKind::Named(ast::Name {
            segments: [only], ..
        }) => only.symbol == class && only.args.is_none(),
        _ => false,
    }
}

fn field_as_parameter<'a>(sema: &Sema<'a>, field: &ast::Declarator<'a>) -> ast::Param<'a> {
    let ty = match field.ty.kind {
        ast::TypeKind::Array(..) => sema.alloc(ast::Type {
            kind: ast::TypeKind::RvalueReference(field.ty),
            ..*field.ty
        }),
        _ => field.ty,
    };
    ast::Param {
        name: None,
        ty,
        is_pack: false,
        default: None,
        attributes: &[],
        span: field.span,
    }
}

//! Templates.
//!
//! A template is its syntax. To instantiate one is to analyse that syntax in a scope that binds the
//! parameters, so the rest of sema meets only concrete types. Deduction needs the shape of a
//! declaration before there are arguments, and gets it the same way: the parameters are bound to
//! placeholders, and what comes out is a [`Pattern`].

mod arguments;
mod constraints;
mod deduce;
mod functions;
mod guides;
mod index;
mod instantiate;
mod packs;
mod terms;

use rustc_hash::FxHashMap;

pub(crate) use guides::ImpliedGuide;
pub(crate) use packs::PackCursor;

use crate::class::Definition;
use crate::collector::Root;
use crate::declare::Declarator;
use crate::eval::Constant;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;

/// What instances have in common.
#[derive(Default, Clone)]
pub(crate) struct Instantiating<'a> {
    /// By their syntax and the scope that binds their parameters.
    terms: FxHashMap<(Address, ScopeId), Term<'a>>,
    /// The template parameter objects of each class.
    pub objects: FxHashMap<Type, Vec<(&'a Constant<'a>, GlobalId)>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TemplateKind {
    Class,
    Alias,
    Variable,
    Function,
    Concept,
}

/// What stands after a `template <...>` head.
#[derive(Clone, Copy)]
pub(crate) enum Templated<'a> {
    Class(&'a ast::Class<'a>),
    Alias(&'a ast::Type<'a>),
    Variable(Declarator<'a>),
    Concept(&'a ast::Expr<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct TemplatePattern<'a> {
    pub params: Params<'a>,
    pub env: Env,
    pub templated: Templated<'a>,
}

/// A partial specialisation, or with no parameters an explicit one.
#[derive(Clone, Copy)]
struct Specialization<'a> {
    template_pattern: TemplatePattern<'a>,
    written: &'a [ast::TemplateArg<'a>],
    pattern: Lazy<Args<'a>>,
    span: Span,
}

#[derive(Default, Clone)]
pub(crate) struct Declarations<'a> {
    /// Every declaration of the primary template, since each may add default arguments.
    primary: Vec<TemplatePattern<'a>>,
    specializations: Vec<Specialization<'a>>,
    /// Some of them have no body.
    has_bare_specialization: bool,
    index: Option<Box<index::SpecializationIndex<'a>>>,
    guides: Vec<DeclId>,
    has_implicit_guides: bool,
}

#[derive(Clone)]
pub(crate) struct TemplateState<'a> {
    pub kind: TemplateKind,
    declarations: Declarations<'a>,
    /// By their arguments, both as written and with one for each parameter.
    instances: FxHashMap<Args<'a>, Res<Entity<'a>>>,
}

impl TemplateState<'_> {
    pub fn span(&self) -> Span {
        self.declarations
            .primary
            .first()
            .map_or(Span::NONE, TemplatePattern::span)
    }
}

impl TemplatePattern<'_> {
    fn span(&self) -> Span {
        match self.templated {
            Templated::Class(class) => class.span,
            Templated::Alias(ty) => ty.span,
            Templated::Variable(declarator) => declarator.syntax.span,
            Templated::Concept(definition) => definition.span,
        }
    }
    fn is_definition(&self) -> bool {
        match self.templated {
            Templated::Class(class) => class.body.is_some(),
            Templated::Alias(_) | Templated::Concept(_) => true,
            Templated::Variable(declarator) => !declarator.specifiers.is_extern,
        }
    }
}

impl<'a> Sema<'a> {
    pub fn new_template(&mut self, name: Symbol, owner: Owner, kind: TemplateKind) -> TemplateId {
        self.tables.templates.push(TemplateState {
            kind,
            declarations: Declarations::default(),
            instances: FxHashMap::default(),
        });
        TemplateId(push(&mut self.program.templates, Template { name, owner }))
    }

    fn declare_primary(
        &mut self,
        name: Symbol,
        kind: TemplateKind,
        template_pattern: TemplatePattern<'a>,
    ) {
        let scope = template_pattern.env.scope;
        let is_library = |s: &Self, id: TemplateId| s[id].declarations.primary[0].env.point == 0;
        let id = match self
            .binding(scope, name)
            .and_then(|binding| binding.ordinary)
        {
            // The user's own definition replaces a built-in one; a mere declaration refers to it.
            Some(Entity::Template(id))
                if self[id].kind == kind
                    && (!is_library(self, id)
                        || template_pattern.env.point == 0
                        || !template_pattern.is_definition()) =>
            {
                id
            }
            _ => self.new_template(name, self.owner_of(scope), kind),
        };
        let mut earlier = self[id].declarations.primary.iter();
        if let Some(first) = earlier
            .find(|it| it.is_definition())
            .map(TemplatePattern::span)
            && kind == TemplateKind::Class
            && template_pattern.is_definition()
        {
            self.report_redefinition(name, first, template_pattern.span());
        }
        self[id].declarations.primary.push(template_pattern);
        self.binding_mut(scope, name).ordinary = Some(Entity::Template(id));
    }

    pub fn declare_alias_template(
        &mut self,
        name: Symbol,
        params: Params<'a>,
        ty: &'a ast::Type<'a>,
    ) {
        self.declare_primary(
            name,
            TemplateKind::Alias,
            TemplatePattern {
                params,
                env: self.here(),
                templated: Templated::Alias(ty),
            },
        );
    }

    pub fn declare_concept(
        &mut self,
        name: Symbol,
        item: &'a ast::Item<'a>,
        definition: &'a ast::Expr<'a>,
    ) {
        let template_pattern = TemplatePattern {
            params: item.templates.last().copied().unwrap_or_default(),
            env: self.here(),
            templated: Templated::Concept(definition),
        };
        self.declare_primary(name, TemplateKind::Concept, template_pattern);
    }

    pub fn declare_variable_template(
        &mut self,
        name: &'a ast::Segment<'a>,
        params: Params<'a>,
        declarator: Declarator<'a>,
    ) {
        let template_pattern = TemplatePattern {
            params,
            env: self.here(),
            templated: Templated::Variable(declarator),
        };
        let span = declarator.syntax.span;
        let Some(written) = name.args else {
            return self.declare_primary(name.symbol, TemplateKind::Variable, template_pattern);
        };
        if let Ok(Some(Entity::Template(id))) = self.lookup(name.symbol, Wanted::Any, span) {
            self[id].declarations.specializations.push(Specialization {
                template_pattern,
                written,
                pattern: Lazy::Pending,
                span,
            });
        }
    }

    pub fn declare_class_template(
        &mut self,
        item: &'a ast::Item<'a>,
        class: &'a ast::Class<'a>,
    ) -> Res<()> {
        let Some(name) = &class.name else {
            return Ok(());
        };
        let params = item.templates.last().copied().unwrap_or_default();
        let mut template_pattern = TemplatePattern {
            params,
            env: self.here(),
            templated: Templated::Class(class),
        };
        if is_qualified(name) {
            match self.qualifying_namespace(name) {
                Some(scope) => template_pattern.env.scope = scope,
                None => return self.declare_nested_class(item, class),
            }
        }
        let segment = last(name);
        let Some(written) = segment.args else {
            self.declare_primary(segment.symbol, TemplateKind::Class, template_pattern);
            self.restrict_name(segment.symbol, class.attributes);
            return Ok(());
        };
        let found = self.in_env(
            Env {
                point: u32::MAX,
                ..template_pattern.env
            },
            |s| s.lookup(segment.symbol, Wanted::Any, name.span),
        )?;
        if let Some(Entity::Template(id)) = found {
            let declarations = &mut self[id].declarations;
            let known = &mut declarations.specializations;
            // A specialisation that is only declared leaves its instances incomplete, until it is defined.
            let is_declaration = |it: &Specialization| !it.template_pattern.is_definition();
            let same_tokens = |a: &ast::TemplateArg, b: &ast::TemplateArg| {
                a.tokens
                    .iter()
                    .map(|it| it.text)
                    .eq(b.tokens.iter().map(|it| it.text))
            };
            let is_same = |it: &Specialization| {
                it.written.len() == written.len()
                    && it
                        .written
                        .iter()
                        .zip(written)
                        .all(|(a, b)| same_tokens(a, b))
            };
            if class.body.is_none() && known.iter().any(is_same) {
                return Ok(());
            }
            if declarations.has_bare_specialization {
                let count = known.len();
                known.retain(|it| !(is_declaration(it) && is_same(it)));
                declarations.index.take_if(|_| known.len() < count);
            }
            declarations.has_bare_specialization |= class.body.is_none();
            self[id].declarations.specializations.push(Specialization {
                template_pattern,
                written,
                pattern: Lazy::Pending,
                span: class.span,
            });
            if let (Some(body), true) = (
                class.body,
                params.is_empty() && !self[template_pattern.env.scope].templated,
            ) {
                self.add_root(Root::Specialization(template_pattern.env, name, body));
            }
        }
        Ok(())
    }

    /// Files `template <class T> struct Outer<T>::Inner { ... }` with the other out-of-line members.
    fn declare_nested_class(
        &mut self,
        item: &'a ast::Item<'a>,
        class: &'a ast::Class<'a>,
    ) -> Res<()> {
        let ty = self.alloc(ast::Type {
            kind: ast::TypeKind::Class(class),
            qualifiers: ast::Qualifiers::default(),
            span: class.span,
        });
        let syntax = self.alloc(ast::Declarator {
            name: class.name,
            bindings: &[],
            ty,
            attributes: &[],
            asm_label: None,
            bit_width: None,
            init: ast::Initializer::None,
            span: class.span,
        });
        self.declare_out_of_line(Declarator {
            item,
            specifiers: ast::Specifiers::default(),
            syntax,
        });
        Ok(())
    }

    /// The classes and initialised variables named `name` that are defined outside `owner`,
    /// with their template heads.
    fn nested_definitions(&mut self, owner: Owner, name: Symbol) -> Vec<TemplatePattern<'a>> {
        let Owner::Record(outer) = owner else {
            return Vec::new();
        };
        let forms = self
            .out_of_line_members(outer, name)
            .into_iter()
            .filter_map(|(outside, env)| {
                let ast::Declarator { ty, init, .. } = outside.declarator.syntax;
                let templated = match (ty.kind, init) {
                    (ast::TypeKind::Class(class @ ast::Class { body: Some(_), .. }), _) => {
                        Templated::Class(class)
                    }
                    (ast::TypeKind::Function(_), _) | (_, ast::Initializer::None) => return None,
                    _ => Templated::Variable(outside.declarator),
                };
                Some(TemplatePattern {
                    params: outside.templates.last().copied().unwrap_or_default(),
                    env,
                    templated,
                })
            });
        forms.collect()
    }

    /// Gives a class that has no definition yet the one that a template or an enclosing class has for it.
    pub fn choose_definition(&mut self, record: RecordId) -> Res<()> {
        let Record {
            name,
            owner,
            instance_of,
            span,
            ..
        } = self.program[record];
        let chosen = match (instance_of, name) {
            (Some((template, args)), _) => self
                .choose_pattern(template, args, span)
                .map_err(|failure| self.hard(failure))?,
            (None, Some(name)) => self
                .nested_definitions(owner, name)
                .first()
                .map(|template_pattern| (template_pattern.templated, template_pattern.env)),
            (None, None) => None,
        };
        if let Some((Templated::Class(syntax), env)) = chosen
            && syntax.body.is_some()
            && self[record].definition.is_none()
        {
            self[record].definition = Some(Definition { syntax, env });
            self[record].declared = self
                .stated_requirement(syntax.attributes, "wl_declared")
                .filter(|_| syntax.name.is_some_and(|name| last(&name).args.is_some()));
            self.program[record].span = syntax.span;
            if crate::attributes::has(syntax.attributes, "wl_opaque") {
                let ty = self.record_type(record);
                self[record].unread = Some(self.unknown(
                    Span::NONE,
                    format!("warplens does not model `{}`", self.spell(ty)),
                ));
            }
        }
        Ok(())
    }

    /// `env`, with each parameter standing for itself.
    pub fn bind_placeholders(&mut self, env: Env, params: Params<'a>) -> Env {
        let placeholders: Small<_> = params
            .iter()
            .zip(0..)
            .map(|(param, index)| {
                let arg = match param.kind {
                    ast::TemplateParamKind::Type => {
                        TemplateArg::Type(self.pattern(Pattern::Param(index)))
                    }
                    _ => TemplateArg::Param(index),
                };
                if param.is_pack {
                    TemplateArg::Pack(self.slice(&[TemplateArg::Expansion(self.alloc(arg))]))
                } else {
                    arg
                }
            })
            .collect();
        self.bind_arguments(env, params, self.slice(&placeholders))
    }
}

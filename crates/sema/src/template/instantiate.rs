//! Instances of class, alias and variable templates, and the choice among their specialisations.

use crate::failure::well_formed;
use crate::names::last;
use crate::prelude::*;
use crate::template::deduce::Deduction;
use crate::template::{Form, Specialization, TemplateKind, Templated};

impl<'a> Sema<'a> {
    /// The type `head<written>`.
    pub fn template_type(
        &mut self,
        head: TemplateArg<'a>,
        written: &'a [ast::TemplateArg<'a>],
        span: Span,
    ) -> Res<Type> {
        let given = self.template_args(written)?;
        let TemplateArg::Template(template) = head else {
            return Ok(self.pattern(Pattern::Instance(self.alloc(head), self.slice(&given))));
        };
        self.instance_type(template, &given, span)
    }

    pub fn instance_type(
        &mut self,
        template: TemplateId,
        given: &[TemplateArg<'a>],
        span: Span,
    ) -> Res<Type> {
        match self.instance(template, given, span)? {
            Entity::Type(ty) => Ok(ty),
            _ => Err(self.invalid(
                span,
                format!("`{}` is not a type", self.program[template].name),
            )),
        }
    }

    /// The type or variable that a template has for these arguments.
    pub fn instance(
        &mut self,
        template: TemplateId,
        given: &[TemplateArg<'a>],
        span: Span,
    ) -> Res<Entity<'a>> {
        if let Some(&known) = self[template].instances.get(given) {
            return known;
        }
        let args = self.fit_args(template, given, span)?;
        if *args == *given {
            return self.new_instance(template, self.slice(given), span);
        }
        let known = self[template].instances.get(&args[..]).copied();
        let result = known.unwrap_or_else(|| self.new_instance(template, self.slice(&args), span));
        // The next mention need not work out defaults, conversions and packs again.
        let given = match *args {
            [TemplateArg::Pack(elements)] if elements == given => elements,
            _ => self.slice(given),
        };
        self[template].instances.insert(given, result);
        result
    }

    fn new_instance(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
    ) -> Res<Entity<'a>> {
        let is_dependent = args.iter().any(|&arg| self.is_dependent_arg(arg));
        let primary = self[template].forms.primary[0];
        let result = match (self[template].kind, primary.templated) {
            (_, Templated::Alias(ty)) => self
                .expand_alias(template, primary, ty, args, span)
                .map(Entity::Type),
            (TemplateKind::Variable, _) if is_dependent => Err(Failure::DEPENDENT),
            (TemplateKind::Variable, _) => self
                .variable_instance(template, args, span)
                .map(Entity::Global),
            _ if is_dependent => Ok(Entity::Type(self.pattern(Pattern::Instance(
                self.alloc(TemplateArg::Template(template)),
                args,
            )))),
            _ => self
                .class_instance(template, primary, args)
                .map(Entity::Type),
        };
        *self[template].instances.entry(args).or_insert(result)
    }

    fn class_instance(
        &mut self,
        template: TemplateId,
        primary: Form<'a>,
        args: Args<'a>,
    ) -> Res<Type> {
        let span = match primary.templated {
            Templated::Class(class) => class.span,
            _ => Span::NONE,
        };
        let record = self.new_record(
            Some(self.program[template].name),
            primary.env.scope,
            false,
            span,
        )?;
        self.program[record].instance_of = Some((template, args));
        Ok(self.record_type(record))
    }

    fn expand_alias(
        &mut self,
        template: TemplateId,
        form: Form<'a>,
        ty: &'a ast::Type<'a>,
        args: Args<'a>,
        span: Span,
    ) -> Res<Type> {
        let is_dependent = args.iter().any(|&arg| self.is_dependent_arg(arg));
        let opaque = |s: &mut Self| {
            let head = s.alloc(TemplateArg::Template(template));
            s.pattern(Pattern::Instance(head, args))
        };
        if args
            .iter()
            .any(|arg| matches!(arg, TemplateArg::Expansion(_)))
        {
            return Ok(opaque(self));
        }
        let env = self.bind_arguments(form.env, form.params, args);
        match self.probe(env, span, |s| s.resolve_type(ty)) {
            Ok(ty) if !matches!(self.kind(ty), TypeKind::Pattern(Pattern::Opaque(_))) => Ok(ty),
            _ if is_dependent => Ok(opaque(self)),
            other => other,
        }
    }

    fn variable_instance(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
    ) -> Res<GlobalId> {
        let name = self.program[template].name;
        let Some((Templated::Variable(declarator), env)) =
            self.choose_form(template, args, span)?
        else {
            return Err(self.invalid(span, format!("`{name}` is not defined for these arguments")));
        };
        self.check_size(span)?;
        let id = self.new_global(name, declarator, env);
        self.program[id].template_args = Some(args);
        Ok(id)
    }

    /// The definition for these arguments, and the environment to read it in.
    pub fn choose_form(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
    ) -> Res<Option<(Templated<'a>, Env)>> {
        let mut primary = self[template]
            .forms
            .primary
            .iter()
            .find(|form| form.is_definition())
            .copied();
        let Template { name, owner } = self.program[template];
        for form in self.nested_definitions(owner, name) {
            let Templated::Class(
                class @ ast::Class {
                    name: Some(name), ..
                },
            ) = form.templated
            else {
                continue;
            };
            let known = &mut self[template].forms.specializations;
            match last(name).args {
                None => primary = Some(form),
                Some(written)
                    if known
                        .iter()
                        .any(|other| std::ptr::eq(other.written, written)) => {}
                Some(written) => known.push(Specialization {
                    form,
                    written,
                    pattern: Lazy::Pending,
                    span: class.span,
                }),
            }
        }
        let mut matches = Small::<(usize, Args<'a>)>::new();
        for index in 0..self[template].forms.specializations.len() {
            if let Some(bound) = self.match_specialization(template, index, args)? {
                matches.push((index, bound));
                if bound.is_empty() {
                    matches.drain(..matches.len() - 1);
                    break;
                }
            }
        }
        let (form, bound) = match (&matches[..], primary) {
            ([], None) => return Ok(None),
            ([], Some(form)) => (form, args),
            _ => {
                let (index, bound) = self.most_specialized(template, &matches, span)?;
                (self[template].forms.specializations[index].form, bound)
            }
        };
        Ok(Some((
            form.templated,
            self.bind_arguments(form.env, form.params, bound),
        )))
    }

    fn specialization_pattern(&mut self, template: TemplateId, index: usize) -> Res<Args<'a>> {
        let Specialization {
            form,
            written,
            span,
            ..
        } = self[template].forms.specializations[index];
        self.force(
            |s| &mut s[template].forms.specializations[index].pattern,
            form.env,
            span,
            |s| {
                s.cx.env = s.bind_placeholders(form.env, form.params);
                s.complete_args(template, written, span)
            },
        )
    }

    /// The arguments for a specialisation's own parameters, if it applies.
    fn match_specialization(
        &mut self,
        template: TemplateId,
        index: usize,
        args: Args<'a>,
    ) -> Res<Option<Args<'a>>> {
        let Specialization {
            form,
            written,
            span,
            pattern,
        } = self[template].forms.specializations[index];
        if let Lazy::Running = pattern {
            return Ok(None);
        }
        let pattern = match self.specialization_pattern(template, index) {
            Ok(pattern) => pattern,
            // It is for a type that we do not know, and the arguments at hand are all known.
            Err(failure) if self.is_missing_name(failure) => return Ok(None),
            Err(failure) => return Err(self.doubted(failure)),
        };
        if form.params.is_empty() {
            return Ok((pattern == args).then_some(&[]));
        }
        let mut deduction = Deduction::new(form.params);
        if !deduction.args(self, pattern, args) {
            return Ok(None);
        }
        let is_exact = !deduction.skipped_something;
        let Some(Some(bound)) =
            well_formed(self.finish_deduction(deduction, &[(form.env, form.params)], span))?
        else {
            return Ok(None);
        };
        let bound = self.slice(&bound);
        if is_exact && !may_hide_substitution(written) {
            return Ok(Some(bound));
        }
        let env = self.bind_arguments(form.env, form.params, bound);
        let substituted =
            well_formed(self.probe(env, span, |s| s.complete_args(template, written, span)))?;
        Ok((substituted == Some(args)).then_some(bound))
    }

    fn most_specialized(
        &mut self,
        template: TemplateId,
        matches: &[(usize, Args<'a>)],
        span: Span,
    ) -> Res<(usize, Args<'a>)> {
        let at_least_as_specialized = |s: &mut Self, narrow: usize, wide: usize| {
            let (Ok(pattern), Ok(args)) = (
                s.specialization_pattern(template, wide),
                s.specialization_pattern(template, narrow),
            ) else {
                return false;
            };
            Deduction::for_ordering(s[template].forms.specializations[wide].form.params)
                .args(s, pattern, args)
        };
        let beats = |s: &mut Self, a, b| {
            at_least_as_specialized(s, a, b) && !at_least_as_specialized(s, b, a)
        };
        let best = matches
            .iter()
            .find(|a| matches.iter().all(|b| a.0 == b.0 || beats(self, a.0, b.0)));
        best.copied().ok_or_else(|| {
            self.unknown(
                span,
                format!(
                    "warplens cannot choose among the specialisations of `{}`",
                    self.program[template].name
                ),
            )
        })
    }
}

/// An alias such as `void_t<...>` leaves nothing in a pattern of what it tests.
fn may_hide_substitution(written: &[ast::TemplateArg]) -> bool {
    written.iter().any(|arg| {
        arg.tokens.iter().any(|token| {
            matches!(
                token.text,
                sym::DECLTYPE | sym::TYPENAME | sym::L_PAREN | sym::LT
            )
        })
    })
}

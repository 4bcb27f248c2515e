//! Instances of class, alias and variable templates, and the choice among their specialisations.

use crate::failure::well_formed;
use crate::names::last;
use crate::prelude::*;
use crate::template::deduce::Deduction;
use crate::template::{Specialization, TemplateKind, TemplatePattern, TemplateState, Templated};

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
            _ => Err(self.ill_formed(
                span,
                worded!(program, "`{}` is not a type", program[template].name),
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
        if result.is_ok() || self.tables.text.is_all_declared() {
            self[template].instances.insert(given, result);
        }
        result
    }

    fn new_instance(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
    ) -> Res<Entity<'a>> {
        let is_dependent = args.iter().any(|&arg| self.is_dependent_arg(arg));
        let primary = self[template].declarations.primary[0];
        if !is_dependent && !self.accepts(template, primary, args)? {
            let name = self.program[template].name;
            return Err(self.ill_formed(
                span,
                worded!("these arguments do not satisfy the constraints of `{name}`"),
            ));
        }
        let result = match (self[template].kind, primary.templated) {
            (TemplateKind::Concept, _) if is_dependent => Err(Failure::Dependent),
            (_, Templated::Concept(definition)) => {
                let env = self.bind_arguments(primary.env, primary.params, args);
                let holds = self.substituting(env, span, |s| s.satisfies(definition));
                holds.map(|holds| {
                    Entity::Argument(TemplateArg::Value(Type::BOOL, Wide(holds.into())))
                })
            }
            (_, Templated::Alias(ty)) => self
                .expand_alias(template, primary, ty, args, span)
                .map(Entity::Type),
            (TemplateKind::Variable, _) if is_dependent => Err(Failure::Dependent),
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
        // What failed may succeed once a class is complete, or a later declaration is seen.
        if result.is_err() && !self.tables.text.is_all_declared() {
            return result;
        }
        *self[template].instances.entry(args).or_insert(result)
    }

    fn class_instance(
        &mut self,
        template: TemplateId,
        primary: TemplatePattern<'a>,
        args: Args<'a>,
    ) -> Res<Type> {
        let span = primary.span();
        let record = self.new_record(
            Some(self.program[template].name),
            primary.env.scope,
            matches!(primary.templated, Templated::Class(class) if class.is_union),
            span,
        )?;
        self.program[record].instance_of = Some((template, args));
        Ok(self.record_type(record))
    }

    fn expand_alias(
        &mut self,
        template: TemplateId,
        template_pattern: TemplatePattern<'a>,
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
        let env = self.bind_arguments(template_pattern.env, template_pattern.params, args);
        let expanded = self.substituting(env, span, |s| {
            (s.cx.alias, s.cx.upcoming) = (Some(template), Some(s.program[template].name));
            s.resolve_type(ty)
        });
        match expanded {
            Err(_) if is_dependent => Ok(opaque(self)),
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
            self.choose_pattern(template, args, span)?
        else {
            return Err(
                self.ill_formed(span, worded!("`{name}` is not defined for these arguments"))
            );
        };
        self.check_size(span)?;
        let id = self.new_global(name, declarator, env);
        self.program[id].template_args = Some(args);
        Ok(id)
    }

    /// The definition for these arguments, and the environment to read it in.
    pub fn choose_pattern(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
    ) -> Res<Option<(Templated<'a>, Env)>> {
        let mut primary = self[template]
            .declarations
            .primary
            .iter()
            .find(|template_pattern| template_pattern.is_definition())
            // An `extern` variable template has a type, which is all that some are for.
            .or(self[template]
                .declarations
                .primary
                .first()
                .filter(|template_pattern| {
                    matches!(template_pattern.templated, Templated::Variable(_))
                }))
            .copied();
        let Template { name, owner } = self.program[template];
        for template_pattern in self.nested_definitions(owner, name) {
            let (name, span) = match template_pattern.templated {
                Templated::Class(class) => (&class.name, class.span),
                Templated::Variable(declarator) => {
                    (&declarator.syntax.name, declarator.syntax.span)
                }
                _ => continue,
            };
            let known = &mut self[template].declarations.specializations;
            match name.as_ref().and_then(|name| last(name).args) {
                None => primary = Some(template_pattern),
                Some(written)
                    if known
                        .iter()
                        .any(|other| std::ptr::eq(other.written, written)) => {}
                Some(written) => known.push(Specialization {
                    template_pattern,
                    written,
                    pattern: Lazy::Pending,
                    span,
                }),
            }
        }
        let mut matches = Small::<(usize, Args<'a>)>::new();
        for index in self[template].declarations.candidates(args) {
            if let Some(bound) = self.match_specialization(template, index, args)? {
                matches.push((index, bound));
                if bound.is_empty()
                    && self[template].declarations.specializations[index]
                        .template_pattern
                        .is_definition()
                {
                    matches.drain(..matches.len() - 1);
                    break;
                }
            }
        }
        let (template_pattern, bound) = match (&matches[..], primary) {
            ([], None) => return Ok(None),
            ([], Some(template_pattern)) => (template_pattern, args),
            _ => {
                let (index, bound) = self.most_specialized(template, &matches, span)?;
                (
                    self[template].declarations.specializations[index].template_pattern,
                    bound,
                )
            }
        };
        Ok(Some((
            template_pattern.templated,
            self.bind_arguments(template_pattern.env, template_pattern.params, bound),
        )))
    }

    /// Whether the instances that an earlier state of a template has read would still get their definitions.
    pub fn keeps_instances(&mut self, template: TemplateId, earlier: &TemplateState<'a>) -> bool {
        let newest = |it: &TemplateState| {
            let last = it.declarations.specializations.last();
            (
                it.declarations.primary.len(),
                last.map(|it| Address::of(it.written)),
            )
        };
        if newest(earlier) == newest(&self[template]) || earlier.kind == TemplateKind::Alias {
            return true;
        }
        earlier.instances.values().all(|instance| {
            let (args, syntax) = match *instance {
                Ok(Entity::Global(id)) => (
                    self.program[id].template_args,
                    Address::of(self[id].declarator.syntax),
                ),
                Ok(Entity::Type(ty))
                    if let Some(record) = self.record_of(ty)
                        && let Some(definition) = self[record].definition =>
                {
                    (
                        self.program[record].instance_of.map(|it| it.1),
                        Address::of(definition.syntax),
                    )
                }
                _ => return true,
            };
            match self.choose_pattern(template, args.unwrap_or_default(), Span::NONE) {
                Ok(Some((Templated::Class(class), _))) => Address::of(class) == syntax,
                Ok(Some((Templated::Variable(declarator), _))) => {
                    Address::of(declarator.syntax) == syntax
                }
                _ => false,
            }
        })
    }

    fn specialization_pattern(&mut self, template: TemplateId, index: usize) -> Res<Args<'a>> {
        let Specialization {
            template_pattern,
            written,
            span,
            ..
        } = self[template].declarations.specializations[index];
        self.force(
            |s| &mut s[template].declarations.specializations[index].pattern,
            template_pattern.env,
            span,
            |s| {
                s.cx.env = s.bind_placeholders(template_pattern.env, template_pattern.params);
                s.cx.subject = crate::state::Subject::Exempt;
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
            template_pattern,
            written,
            span,
            pattern,
        } = self[template].declarations.specializations[index];
        if let Lazy::Running = pattern {
            return Ok(None);
        }
        let pattern = match self.specialization_pattern(template, index) {
            Ok(pattern) => pattern,
            // A class that we do not know is none of those that we do. A trait may say anything.
            Err(failure)
                if self.is_missing_name(failure)
                    && !may_hide_test(written, self.program[failure.id()].name) =>
            {
                return Ok(None);
            }
            Err(Failure::IllFormed(_))
                if !template_pattern.params.is_empty()
                    && self[template_pattern.env.scope].templated =>
            {
                return Ok(None);
            }
            Err(failure) => return Err(self.hard(failure)),
        };
        if template_pattern.params.is_empty() {
            return Ok((pattern == args).then_some(&[]));
        }
        let mut deduction = Deduction::new(template_pattern.params);
        if !deduction.args(self, pattern, args) {
            return Ok(None);
        }
        let is_exact = !deduction.skipped_something;
        let Some(Some(bound)) = well_formed(self.finish_deduction(
            deduction,
            &[(template_pattern.env, template_pattern.params)],
            span,
        ))?
        else {
            return Ok(None);
        };
        let bound = self.slice(&bound);
        if !is_exact || may_hide_substitution(written) {
            let env = self.bind_arguments(template_pattern.env, template_pattern.params, bound);
            if well_formed(
                self.substituting(env, span, |s| s.complete_args(template, written, span)),
            )? != Some(args)
            {
                return Ok(None);
            }
        }
        Ok(self
            .accepts(template, template_pattern, bound)?
            .then_some(bound))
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
            Deduction::for_ordering(
                s[template].declarations.specializations[wide]
                    .template_pattern
                    .params,
            )
            .args(s, pattern, args)
        };
        let beats = |s: &mut Self, a, b| {
            let [first, second] = [a, b].map(|index: usize| {
                s[template].declarations.specializations[index].template_pattern
            });
            at_least_as_specialized(s, a, b)
                && (!at_least_as_specialized(s, b, a)
                    || s.is_more_constrained(first.into(), second.into())
                    || first.is_definition() && !second.is_definition())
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

/// Whether the undeclared name stands inside an argument, and so need not be that argument's own type.
fn may_hide_test(written: &[ast::TemplateArg], undeclared: Option<Symbol>) -> bool {
    written.iter().any(|arg| {
        let Some(position) = arg
            .tokens
            .iter()
            .position(|token| Some(token.text) == undeclared)
        else {
            return false;
        };
        let is_test = |token: &warplens_preprocess::Token| {
            ["enable_if", "void_t", "decltype", "is_", "has_"]
                .iter()
                .any(|word| token.text.as_str().contains(word))
        };
        arg.tokens[..=position].iter().any(is_test)
            || arg
                .tokens
                .last()
                .is_some_and(|last| matches!(last.text.as_str(), "type" | "value"))
    })
}

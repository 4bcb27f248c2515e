//! Matching patterns against types and arguments.

use std::borrow::Cow;

use crate::prelude::*;
use crate::template::TemplateKind;

/// The arguments found so far for one template's parameters.
#[derive(Clone)]
pub(crate) struct Deduction<'a> {
    pub bound: ArgList<Option<TemplateArg<'a>>>,
    params: Params<'a>,
    /// Parameters below this index were given, and are not deduced.
    pub explicit: usize,
    /// Those below this one are a class's, in an implied guide: their `T&&` does not forward.
    pub of_class: usize,
    /// A part of a pattern says nothing about the parameters, so only substitution can check it.
    pub skipped_something: bool,
    /// Ranking two templates: the other one's placeholders are opaque types.
    is_ordering: bool,
}

impl<'a> Deduction<'a> {
    pub fn new(params: Params<'a>) -> Self {
        Deduction {
            bound: ArgList::from_elem(None, params.len()),
            params,
            explicit: 0,
            of_class: 0,
            skipped_something: false,
            is_ordering: false,
        }
    }

    pub fn for_ordering(params: Params<'a>) -> Self {
        Deduction {
            is_ordering: true,
            ..Self::new(params)
        }
    }

    /// Like [`Self::pack`], but goes on behind the elements that were given ([temp.arg.explicit]).
    pub fn extend_pack(
        &mut self,
        sema: &mut Sema<'a>,
        pattern: TemplateArg<'a>,
        count: usize,
        mut element: impl FnMut(&mut Self, &mut Sema<'a>, usize) -> bool,
    ) -> bool {
        let last = self.explicit.wrapping_sub(1);
        let given = match self.bound.get(last) {
            Some(&Some(TemplateArg::Pack(given)))
                if given.len() < count
                    && sema.any_deducible(pattern, &mut |index| index == last) =>
            {
                given
            }
            _ => return self.pack(sema, pattern, count, element),
        };
        (self.bound[last], self.explicit) = (None, last);
        let fits = self.pack(
            sema,
            pattern,
            count - given.len(),
            |deduction, sema, index| element(deduction, sema, given.len() + index),
        );
        if let Some(TemplateArg::Pack(deduced)) = self.bound[last] {
            self.bound[last] = Some(TemplateArg::Pack(sema.slice(&[given, deduced].concat())));
        }
        fits
    }

    fn bind(&mut self, index: u32, arg: TemplateArg<'a>) -> bool {
        let index = index as usize;
        match self.bound.get_mut(index) {
            Some(Some(TemplateArg::Pack(_))) if index < self.explicit => self.skip(),
            // `auto` takes the type of its value too.
            Some(slot)
                if matches!(
                    self.params[index].kind,
                    ast::TemplateParamKind::Value(ast::Type {
                        kind: ast::TypeKind::Auto,
                        ..
                    })
                ) =>
            {
                *slot.get_or_insert(arg) == arg
            }
            Some(slot) => same_argument(*slot.get_or_insert(arg), arg),
            None => false,
        }
    }

    fn skip(&mut self) -> bool {
        self.skipped_something = true;
        true
    }

    /// Matches exactly.
    pub fn ty(&mut self, sema: &mut Sema<'a>, pattern: Type, actual: Type) -> bool {
        if !sema.is_dependent(pattern) {
            return pattern == actual;
        }
        let kind = sema.kind(pattern);
        let wanted = pattern.qualifiers();
        match kind {
            TypeKind::Pattern(Pattern::Param(index)) if (index as usize) < self.explicit => {
                return self.skip();
            }
            TypeKind::Pattern(Pattern::Param(_) | Pattern::Auto) => {
                let index = if let TypeKind::Pattern(Pattern::Param(index)) = kind {
                    index
                } else {
                    0
                };
                let rest = sema.unqualify(actual, wanted);
                return sema.pattern_qualifiers(actual).contains(wanted)
                    && self.bind(index, TemplateArg::Type(rest));
            }
            TypeKind::Pattern(
                Pattern::Member(..) | Pattern::Computed(_) | Pattern::DecltypeAuto,
            ) => {
                return self.skip();
            }
            TypeKind::Pattern(Pattern::Instance(&TemplateArg::Template(id), _))
                if sema[id].kind == TemplateKind::Alias =>
            {
                return self.skip();
            }
            _ if wanted.cv() != actual.qualifiers().cv() => return false,
            _ => {}
        }
        match (kind, sema.kind(actual)) {
            (TypeKind::Pointer(p), TypeKind::Pointer(a))
            | (TypeKind::Reference(p), TypeKind::Reference(a))
            | (TypeKind::RvalueReference(p), TypeKind::RvalueReference(a)) => self.ty(sema, p, a),
            (TypeKind::MemberPointer(class, p), TypeKind::MemberPointer(of, a)) => {
                self.ty(sema, class, of) && self.ty(sema, p, a)
            }
            (TypeKind::Array(p, wanted), TypeKind::Array(a, length)) => {
                wanted == length && self.ty(sema, p, a)
            }
            (TypeKind::Pattern(Pattern::Array(p, &wanted)), TypeKind::Array(a, Some(length))) => {
                self.ty(sema, p, a)
                    && self.arg(
                        sema,
                        wanted,
                        TemplateArg::Value(Type::ULONG, Wide(length.into())),
                    )
            }
            (
                TypeKind::Pattern(Pattern::Array(p, &wanted)),
                TypeKind::Pattern(Pattern::Array(a, &length)),
            ) => self.ty(sema, p, a) && self.arg(sema, wanted, length),
            (TypeKind::Function(p), TypeKind::Function(a)) => {
                let throws_alike = match (p.tail.noexcept, a.tail.noexcept) {
                    (Noexcept::Param(index), Noexcept::Param(other)) => {
                        self.bind(index.into(), TemplateArg::Param(other.into()))
                    }
                    (Noexcept::Param(index), actual) => self.bind(
                        index.into(),
                        TemplateArg::Value(Type::BOOL, Wide((actual == Noexcept::Yes).into())),
                    ),
                    (wanted, actual) => wanted == actual,
                };
                throws_alike
                    && (p.variadic, p.tail.qualifiers, p.tail.ref_qualifier)
                        == (a.variadic, a.tail.qualifiers, a.tail.ref_qualifier)
                    && self.ty(sema, p.result, a.result)
                    && self.parameter_types(sema, p.params, a.params)
            }
            (TypeKind::Pattern(Pattern::Instance(&head, p)), TypeKind::Record(record)) => {
                let instance = sema.program[record].instance_of;
                instance.is_some_and(|(template, a)| {
                    takes_kinds_of(sema, template, p)
                        && self.arg(sema, head, TemplateArg::Template(template))
                        && self.instance_args(sema, head, p, a)
                })
            }
            (
                TypeKind::Pattern(Pattern::Instance(&head, p)),
                TypeKind::Pattern(Pattern::Instance(&other, a)),
            ) => self.arg(sema, head, other) && self.instance_args(sema, head, p, a),
            _ => false,
        }
    }

    /// A template template parameter may be written with fewer arguments than its argument has defaults for.
    fn instance_args(
        &mut self,
        sema: &mut Sema<'a>,
        head: TemplateArg<'a>,
        pattern: Args<'a>,
        actual: Args<'a>,
    ) -> bool {
        let is_short = matches!(head, TemplateArg::Param(_))
            && !matches!(pattern.last(), Some(TemplateArg::Expansion(_)))
            && pattern.len() < actual.len();
        if is_short && !actual.iter().any(|arg| matches!(arg, TemplateArg::Pack(_))) {
            return self.skip() && self.args(sema, pattern, &actual[..pattern.len()]);
        }
        self.args(sema, pattern, actual)
    }

    pub fn parameter_types(
        &mut self,
        sema: &mut Sema<'a>,
        pattern: &[Type],
        actual: &[Type],
    ) -> bool {
        let as_args = |types: &[Type]| -> Small<_> {
            let as_arg = |&ty| match sema.kind(ty) {
                TypeKind::Pattern(Pattern::Expansion(inner)) => {
                    TemplateArg::Expansion(sema.alloc(TemplateArg::Type(inner)))
                }
                _ => TemplateArg::Type(ty),
            };
            types.iter().map(as_arg).collect()
        };
        let (pattern, actual) = (as_args(pattern), as_args(actual));
        self.list(sema, &pattern, &actual)
    }

    pub fn args(&mut self, sema: &mut Sema<'a>, pattern: Args<'a>, actual: Args<'a>) -> bool {
        self.list(sema, &flattened(pattern), &flattened(actual))
    }

    fn list(
        &mut self,
        sema: &mut Sema<'a>,
        pattern: &[TemplateArg<'a>],
        actual: &[TemplateArg<'a>],
    ) -> bool {
        for (position, &wanted) in pattern.iter().enumerate() {
            match (wanted, actual.get(position)) {
                (TemplateArg::Expansion(_), _) if position + 1 < pattern.len() => {
                    return self.skip();
                }
                (TemplateArg::Expansion(&element), _) => {
                    let rest = &actual[position..];
                    return self.pack(
                        sema,
                        element,
                        rest.len(),
                        |deduction, sema, index| match rest[index] {
                            TemplateArg::Expansion(&inner) => deduction.arg(sema, element, inner),
                            arg => deduction.arg(sema, element, arg),
                        },
                    );
                }
                (_, Some(TemplateArg::Expansion(_)) | None) => return false,
                (_, Some(&arg)) if !self.arg(sema, wanted, arg) => return false,
                _ => {}
            }
        }
        pattern.len() == actual.len()
    }

    fn arg(
        &mut self,
        sema: &mut Sema<'a>,
        pattern: TemplateArg<'a>,
        actual: TemplateArg<'a>,
    ) -> bool {
        match (pattern, actual) {
            (TemplateArg::Param(index), _) => self.bind(index, actual),
            // A given argument tells which of several bases is meant.
            (TemplateArg::Type(p), TemplateArg::Type(_))
                if let TypeKind::Pattern(Pattern::Param(index)) = sema.kind(p)
                    && p == p.unqualified() =>
            {
                self.bind(index, actual)
            }
            // What is not deduced is narrower than a bare parameter.
            (TemplateArg::Type(p), TemplateArg::Type(a))
                if self.is_ordering
                    && matches!(
                        (sema.kind(p), sema.kind(a)),
                        (
                            TypeKind::Pattern(Pattern::Member(..) | Pattern::Computed(_)),
                            TypeKind::Pattern(Pattern::Param(_))
                        )
                    ) =>
            {
                false
            }
            (TemplateArg::Type(p), TemplateArg::Type(a)) => self.ty(sema, p, a),
            (TemplateArg::Computed(_), TemplateArg::Param(_)) if self.is_ordering => false,
            (TemplateArg::Computed(_), _) => self.skip(),
            (TemplateArg::Type(p), _)
                if matches!(
                    sema.kind(p),
                    TypeKind::Pattern(Pattern::Member(..) | Pattern::Computed(_))
                ) =>
            {
                self.skip()
            }
            _ => same_argument(pattern, actual),
        }
    }

    /// Deduces the packs in `pattern` from `count` elements, one call of `element` for each.
    pub fn pack(
        &mut self,
        sema: &mut Sema<'a>,
        pattern: TemplateArg<'a>,
        count: usize,
        mut element: impl FnMut(&mut Self, &mut Sema<'a>, usize) -> bool,
    ) -> bool {
        let mut packs = Small::new();
        sema.deducible_params(pattern, &mut packs);
        packs.retain(|index| self.is_pack(*index));
        let earlier: ArgList<_> = packs.iter().map(|&index| self.bound[index]).collect();
        let mut columns = SmallVec::<[Small<_>; 1]>::from_iter(packs.iter().map(|_| Small::new()));
        for position in 0..count {
            packs.iter().for_each(|&index| self.bound[index] = None);
            if !element(self, sema, position) {
                return false;
            }
            packs
                .iter()
                .zip(&mut columns)
                .for_each(|(&index, column)| column.extend(self.bound[index]));
        }
        packs
            .iter()
            .zip(columns)
            .zip(earlier)
            .all(|((&index, column), earlier)| {
                let found = (column.len() == count).then(|| TemplateArg::Pack(sema.slice(&column)));
                self.bound[index] = earlier.or(found);
                earlier
                    .zip(found)
                    .is_none_or(|(earlier, found)| same_argument(earlier, found))
            })
    }

    fn is_pack(&self, index: usize) -> bool {
        index >= self.explicit && self.params.get(index).is_some_and(|param| param.is_pack)
    }
}

fn flattened<'a>(args: Args<'a>) -> Cow<'a, [TemplateArg<'a>]> {
    match args {
        [TemplateArg::Pack(elements)] => Cow::Borrowed(elements),
        _ if args.iter().any(|arg| matches!(arg, TemplateArg::Pack(_))) => flatten(args).collect(),
        _ => Cow::Borrowed(args),
    }
}

/// Values are compared without their types, which the parameter settles afterwards.
fn same_argument(a: TemplateArg, b: TemplateArg) -> bool {
    match (a, b) {
        (TemplateArg::Value(_, Wide(a)), TemplateArg::Value(_, Wide(b))) => a == b,
        (TemplateArg::Pack(a), TemplateArg::Pack(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| same_argument(a, b))
        }
        _ => a == b,
    }
}

impl<'a> Sema<'a> {
    /// Collects the parameters that a pattern can deduce.
    pub fn deducible_params(&self, pattern: TemplateArg<'a>, found: &mut Small<usize>) {
        self.any_deducible(pattern, &mut |index| {
            if !found.contains(&index) {
                found.push(index);
            }
            false
        });
    }

    /// Whether a pattern can deduce a parameter that has this index or a later one.
    pub fn deduces_from(&self, pattern: Type, first: usize) -> bool {
        self.any_deducible(TemplateArg::Type(pattern), &mut |index| index >= first)
    }

    fn any_deducible(
        &self,
        pattern: TemplateArg<'a>,
        test: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        let ty = match pattern {
            TemplateArg::Param(index) => return test(index as usize),
            TemplateArg::Pack(args) => {
                return args.iter().any(|&arg| self.any_deducible(arg, test));
            }
            TemplateArg::Expansion(&arg) => return self.any_deducible(arg, test),
            TemplateArg::Type(ty) if self.is_dependent(ty) => ty,
            _ => return false,
        };
        let mut within = |arg| self.any_deducible(arg, test);
        match self.kind(ty) {
            TypeKind::Pattern(Pattern::Param(index)) => within(TemplateArg::Param(index)),
            TypeKind::Pattern(Pattern::Auto) => within(TemplateArg::Param(0)),
            TypeKind::Pattern(Pattern::Instance(&TemplateArg::Template(id), _))
                if self[id].kind == TemplateKind::Alias =>
            {
                false
            }
            TypeKind::Pattern(Pattern::Instance(&head, args)) => {
                within(TemplateArg::Pack(args)) || within(head)
            }
            TypeKind::Pattern(Pattern::Array(element, &length)) => {
                within(TemplateArg::Type(element)) || within(length)
            }
            TypeKind::Pattern(Pattern::Expansion(inner))
            | TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array(inner, _) => within(TemplateArg::Type(inner)),
            TypeKind::MemberPointer(class, member) => {
                within(TemplateArg::Type(class)) || within(TemplateArg::Type(member))
            }
            TypeKind::Function(FunctionType {
                params,
                result,
                tail,
                ..
            }) => {
                (params.iter().chain([&result])).any(|&ty| within(TemplateArg::Type(ty)))
                    || matches!(
                        tail.noexcept,
                        Noexcept::Param(index) if within(TemplateArg::Param(index.into()))
                    )
            }
            _ => false,
        }
    }

    /// Fills in defaults and converts values. `declarations` all declare the one template. `None` if
    /// a parameter is left without an argument.
    pub fn finish_deduction(
        &mut self,
        mut deduction: Deduction<'a>,
        declarations: &[(Env, Params<'a>)],
        span: Span,
    ) -> Res<Option<ArgList<TemplateArg<'a>>>> {
        let (env, params) = declarations[0];
        let mut args = ArgList::new();
        if !self.deduce_from_values(&mut deduction, env, params, span)? {
            return Ok(None);
        }
        for (index, (param, &bound)) in params.iter().zip(&deduction.bound).enumerate() {
            let default = || {
                declarations
                    .iter()
                    .find_map(|&(env, params)| Some((env, params, params.get(index)?.default?)))
            };
            let arg = match bound {
                Some(arg) => arg,
                None if param.is_pack => TemplateArg::Pack(&[]),
                None => match default() {
                    Some((env, params, default)) => {
                        let env = self.bind_arguments(env, params, self.slice(&args));
                        self.substituting(env, span, |s| s.template_arg(&default))?
                    }
                    None => return Ok(None),
                },
            };
            args.push(self.fit_arg(env, params, &args, arg, span)?);
        }
        Ok(Some(args))
    }

    /// `template <class T, T *value>` has `T` from the value ([temp.deduct.type]).
    fn deduce_from_values(
        &mut self,
        deduction: &mut Deduction<'a>,
        env: Env,
        params: Params<'a>,
        span: Span,
    ) -> Res<bool> {
        for (index, param) in params.iter().enumerate() {
            let mut earlier = params[..index].iter().zip(&deduction.bound);
            if let (ast::TemplateParamKind::Value(written), Some(arg)) =
                (param.kind, deduction.bound[index])
                && earlier.any(|(it, bound)| bound.is_none() && it.default.is_none())
                && matches!(
                    arg,
                    TemplateArg::Value(..) | TemplateArg::Function(_) | TemplateArg::Address(_)
                )
            {
                let actual = self.unevaluated(|s| s.argument_expr(arg, span))?.ty;
                let inside = self.bind_placeholders(env, params);
                let pattern = self.substituting(inside, span, |s| s.resolve_type(written))?;
                if self.is_dependent(pattern) && !deduction.ty(self, pattern.unqualified(), actual)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// An empty pack of values is no match for a template that takes types ([temp.arg.template]).
fn takes_kinds_of(sema: &Sema, template: TemplateId, pattern: Args) -> bool {
    let primary = sema[template].declarations.primary.first();
    let last = primary
        .and_then(|it| it.params.last())
        .filter(|it| it.is_pack);
    !matches!(
        (flatten(pattern).last(), last.map(|it| it.kind)),
        (
            Some(TemplateArg::Expansion(TemplateArg::Param(_))),
            Some(ast::TemplateParamKind::Type)
        ) | (
            Some(TemplateArg::Expansion(TemplateArg::Type(_))),
            Some(ast::TemplateParamKind::Value(_))
        )
    )
}

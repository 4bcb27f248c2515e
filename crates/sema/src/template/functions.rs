//! Function templates: deduction from a call, substitution and partial ordering. `auto` is deduced
//! here too.

use crate::expr::Operand;
use crate::failure::well_formed;
use crate::prelude::*;
use crate::template::TemplateKind;
use crate::template::deduce::Deduction;

const ONE_TYPE_PARAMETER: Params<'static> = &[ast::TemplateParam {
    name: None,
    kind: ast::TemplateParamKind::Type,
    is_pack: false,
    default: None,
    constraint: None,
}];

impl<'a> Sema<'a> {
    /// Starts a deduction with the arguments written after the name. `None` if they do not fit.
    fn begin_deduction(
        &self,
        params: Params<'a>,
        mut explicit: &[TemplateArg<'a>],
    ) -> Option<Deduction<'a>> {
        let mut deduction = Deduction::new(params);
        for (index, param) in params.iter().enumerate().take(explicit.len()) {
            let arg = match param.is_pack {
                true => TemplateArg::Pack(self.slice(std::mem::take(&mut explicit))),
                false => *explicit.split_off_first()?,
            };
            if let (ast::TemplateParamKind::Template, TemplateArg::Type(ty)) = (param.kind, arg)
                && self
                    .record_of(ty)
                    .is_some_and(|it| !self.sees_injected_name(it))
            {
                return None;
            }
            (deduction.bound[index], deduction.explicit) = (Some(arg), index + 1);
            if explicit.is_empty() {
                break;
            }
        }
        explicit.is_empty().then_some(deduction)
    }

    /// Only by that name can an instance stand for its template ([temp.local]).
    fn sees_injected_name(&self, record: RecordId) -> bool {
        self.scopes_from(self.cx.env.scope).any(|scope| {
            matches!(self[scope].kind, ScopeKind::Class(class)
                if class == record || self.base_path(class, record).is_some())
        })
    }

    /// The specialisation that a call selects, or `None` if deduction fails.
    pub fn deduce_call(
        &mut self,
        decl: DeclId,
        explicit: &[TemplateArg<'a>],
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<Option<FunctionId>> {
        let params = self[decl].head.template.unwrap_or_default();
        let Some(mut deduction) = self.begin_deduction(params, explicit) else {
            return Ok(None);
        };
        deduction.of_class = self[decl].guide.class_params;
        let pattern = self.signature(decl)?;
        let mut unknown = Ok(());
        let mut rest = args;
        for (position, &param) in pattern.params.iter().enumerate() {
            let mut from_operand = |deduction: &mut Deduction<'a>, s: &mut Self, param, operand| {
                s.deduce_from_operand(deduction, param, operand)
                    .unwrap_or_else(|failure| {
                        unknown = Err((failure, param));
                        true
                    })
            };
            let fits = match self.kind(param) {
                TypeKind::Pattern(Pattern::Expansion(_)) if position + 1 < pattern.params.len() => {
                    break;
                }
                TypeKind::Pattern(Pattern::Expansion(element)) => deduction.extend_pack(
                    self,
                    TemplateArg::Type(element),
                    rest.len(),
                    |deduction, s, index| from_operand(deduction, s, element, rest[index]),
                ),
                _ => match rest.split_off_first() {
                    Some(&operand) => from_operand(&mut deduction, self, param, operand),
                    None => true,
                },
            };
            if !fits {
                return Ok(None);
            }
        }
        if let Err((failure, param)) = unknown {
            let mut needed = Small::new();
            self.deducible_params(TemplateArg::Type(param), &mut needed);
            let is_complete = deduction
                .bound
                .iter()
                .zip(params)
                .all(|(bound, param)| bound.is_some() || param.default.is_some());
            if !is_complete
                || needed.is_empty() && self.known(param).is_ok()
                || needed.iter().any(|&index| deduction.bound[index].is_none())
            {
                return Err(failure);
            }
        }
        self.substitute(decl, deduction, span)
    }

    /// The specialisation whose type is `ty`. A conversion function has only its result to go by.
    pub fn deduce_from_type(
        &mut self,
        decl: DeclId,
        explicit: &[TemplateArg<'a>],
        ty: FunctionType<'a>,
        span: Span,
    ) -> Res<Option<FunctionId>> {
        let Some(mut deduction) =
            self.begin_deduction(self[decl].head.template.unwrap_or_default(), explicit)
        else {
            return Ok(None);
        };
        let pattern = self.signature(decl)?;
        let known = |types: &[Type]| -> Small<Type> {
            types
                .iter()
                .copied()
                .filter(|&ty| self.known(ty).is_ok())
                .collect()
        };
        let (mut wanted, actual) = (known(pattern.params), known(ty.params));
        // A given type is adjusted as any parameter's is ([temp.deduct.general]).
        for param in &mut wanted {
            if let TypeKind::Pattern(Pattern::Param(index)) = self.kind(*param)
                && let Some(&Some(TemplateArg::Type(given))) = deduction.bound.get(index as usize)
            {
                *param = self.decay(given).unqualified();
            }
        }
        let ignores_result = self.has_auto(pattern.result) || self.known(pattern.result).is_err();
        if !deduction.parameter_types(self, &wanted, &actual)
            || !ignores_result && !deduction.ty(self, pattern.result, ty.result)
        {
            return Ok(None);
        }
        self.substitute(decl, deduction, span)
    }

    /// The specialisation that explicit arguments and defaults select on their own.
    pub fn deduce_from_arguments(
        &mut self,
        decl: DeclId,
        explicit: &[TemplateArg<'a>],
        span: Span,
    ) -> Res<Option<FunctionId>> {
        match self.begin_deduction(self[decl].head.template.unwrap_or_default(), explicit) {
            Some(deduction) => self.substitute(decl, deduction, span),
            None => Ok(None),
        }
    }

    fn substitute(
        &mut self,
        decl: DeclId,
        deduction: Deduction<'a>,
        span: Span,
    ) -> Res<Option<FunctionId>> {
        let heads = std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .map(|&decl| self[decl].head);
        let declarations: Small<_> = heads
            .map(|head| (head.env, head.template.unwrap_or_default()))
            .collect();
        let Some(Some(args)) = well_formed(self.finish_deduction(deduction, &declarations, span))?
        else {
            return Ok(None);
        };
        if args.iter().any(|&arg| self.is_dependent_arg(arg)) {
            return Err(Failure::Dependent);
        }
        if let Some(&known) = self[decl].instances.get(&args[..]) {
            return well_formed(known);
        }
        let args = self.slice(&args);
        // A signature that needs itself, as a recursive `decltype` does, is no candidate for itself.
        self[decl].instances.insert(args, Err(Failure::RECURSIVE));
        let function = self.instantiate_signature(decl, args, span);
        self[decl].instances.insert(args, function);
        well_formed(function)
    }

    fn instantiate_signature(
        &mut self,
        decl: DeclId,
        args: Args<'a>,
        span: Span,
    ) -> Res<FunctionId> {
        let head = self[decl].head;
        let pattern = self.signature(decl)?;
        let env = self.bind_arguments(head.env, head.template.unwrap_or_default(), args);
        if !self.function_accepts(head, env)? {
            return Err(self.ill_formed(span, "the constraints of this template are not satisfied"));
        }
        let ty = self.substituting(env, span, |s| {
            s.declare_guide_members(decl);
            s.signature_of(head)
        })?;
        let template = self[decl]
            .template_id
            .unwrap_or_else(|| self.new_template(head.name, head.owner, TemplateKind::Function));
        self[decl].template_id = Some(template);
        self.new_function(
            decl,
            ty,
            env,
            Some(Instance {
                template,
                args,
                pattern: self.alloc(pattern),
            }),
        )
    }

    /// Whether an argument fits its parameter, as far as deduction goes. Fails for an unknown argument.
    fn deduce_from_operand(
        &mut self,
        deduction: &mut Deduction<'a>,
        param: Type,
        operand: Operand<'a>,
    ) -> Res<bool> {
        if !self.is_dependent(param) {
            return Ok(true);
        }
        if !self.deduces_from(param, deduction.explicit) {
            return Ok(true);
        }
        let arg = match operand {
            Operand::Expr(arg) => arg,
            Operand::List(elements, _) => {
                return self.deduce_from_list(deduction, self.without_reference(param), elements);
            }
            Operand::Overloads(overloads) => match self.unevaluated(|s| s.operand_expr(operand)) {
                Ok(function) => function,
                Err(_) => return self.deduce_from_overloads(deduction, param, overloads),
            },
            Operand::Designated(..) => return Ok(true),
        };
        let mut actual = self.known(arg.ty)?;
        let pattern = match self.kind(param) {
            TypeKind::RvalueReference(inner)
                if arg.category == Category::Lvalue
                    && inner == inner.unqualified()
                    && match self.kind(inner) {
                        TypeKind::Pattern(Pattern::Param(index)) => {
                            index as usize >= deduction.of_class
                        }
                        kind => matches!(kind, TypeKind::Pattern(Pattern::Auto)),
                    } =>
            {
                actual = self.reference_to(actual);
                inner
            }
            TypeKind::Reference(inner) if self.is_function(actual) => inner.unqualified(),
            TypeKind::Reference(inner) | TypeKind::RvalueReference(inner) => {
                actual = self.qualify(actual, self.pattern_qualifiers(inner));
                inner
            }
            _ => {
                actual = self.decay(actual).unqualified();
                param.unqualified()
            }
        };
        let wanted = match self.kind(pattern) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer(_, inner) => inner,
            _ => pattern,
        };
        if matches!(
            self.kind(wanted),
            TypeKind::Function(function) if function.tail.noexcept == Noexcept::No
        ) {
            actual = self.without_noexcept(actual);
        }
        // Below pointers the parameter may be more qualified, and below one it may name a base.
        let actual = self.as_qualified_as(pattern, actual);
        let (pattern, actual) = self
            .pointee(pattern)
            .zip(self.pointee(actual))
            .unwrap_or((pattern, actual));
        self.deduce_allowing_bases(deduction, pattern, actual)
    }

    /// An overload set deduces if just one of its functions does ([temp.deduct.call]).
    fn deduce_from_overloads(
        &mut self,
        deduction: &mut Deduction<'a>,
        param: Type,
        overloads: &crate::expr::Overloads<'a>,
    ) -> Res<bool> {
        let decls = self.overloads(overloads.sets, u32::MAX);
        if decls.iter().any(|&decl| self[decl].head.template.is_some()) {
            return Ok(true);
        }
        let mut found = Small::new();
        for decl in decls {
            let function = self.function_of(decl)?;
            let (value, mut attempt) = (
                self.unevaluated(|s| s.function_address(function, overloads.span)),
                deduction.clone(),
            );
            if let Ok(value) = value
                && self.deduce_from_operand(&mut attempt, param, Operand::Expr(value))?
            {
                found.push(attempt);
            }
        }
        if let (Some(only), true) = (found.pop(), found.is_empty()) {
            *deduction = only;
        }
        Ok(true)
    }

    /// What a qualification conversion towards the pattern makes of a pointer ([temp.deduct.call]).
    fn as_qualified_as(&mut self, pattern: Type, actual: Type) -> Type {
        let (wanted, class, inner) = match (self.kind(pattern), self.kind(actual)) {
            (TypeKind::Pointer(wanted), TypeKind::Pointer(inner)) => (wanted, None, inner),
            (TypeKind::MemberPointer(_, wanted), TypeKind::MemberPointer(class, inner)) => {
                (wanted, Some(class), inner)
            }
            _ => return actual,
        };
        let inner = self.as_qualified_as(wanted, inner);
        let inner = self.qualify(inner, self.pattern_qualifiers(wanted));
        let pointer = match class {
            Some(class) => self.member_pointer_to(class, inner),
            None => self.pointer_to(inner),
        };
        pointer.with(actual.qualifiers())
    }

    pub(super) fn pattern_qualifiers(&self, pattern: Type) -> Qualifiers {
        match self.kind(pattern) {
            TypeKind::Array(element, _) | TypeKind::Pattern(Pattern::Array(element, _)) => {
                self.pattern_qualifiers(element)
            }
            _ => pattern.qualifiers(),
        }
    }

    fn deduce_allowing_bases(
        &mut self,
        deduction: &mut Deduction<'a>,
        pattern: Type,
        actual: Type,
    ) -> Res<bool> {
        let (TypeKind::Pattern(Pattern::Instance(&head, _)), Some(record)) =
            (self.kind(pattern), self.record_of(actual))
        else {
            return Ok(deduction.ty(self, pattern, actual));
        };
        // Most overloads of a name such as `get` are for another class template altogether.
        if let TemplateArg::Template(template) = head
            && self[template].kind == TemplateKind::Class
            && !self.derives_from_instance(record, template)?
        {
            return Ok(false);
        }
        let mut attempt = deduction.clone();
        if attempt.ty(self, pattern.unqualified(), actual.unqualified()) {
            *deduction = attempt;
            return Ok(true);
        }
        if self.is_defined(record)? {
            self.member_scope(record)?;
        }
        let mut found: Option<Deduction<'a>> = None;
        for index in 0..self[record].bases.len() {
            let base = self.record_type(self[record].bases[index].record);
            let mut attempt = deduction.clone();
            if !self.deduce_allowing_bases(&mut attempt, pattern, base)? {
                continue;
            }
            // Two bases that deduce differently deduce nothing ([temp.deduct.call]).
            let first = found.get_or_insert_with(|| attempt.clone());
            if first.skipped_something {
                break;
            }
            if first.bound != attempt.bound {
                return Ok(false);
            }
        }
        Ok(found.map(|found| *deduction = found).is_some())
    }

    /// Whether a class or one of its bases is an instance of the template.
    fn derives_from_instance(&mut self, record: RecordId, template: TemplateId) -> Res<bool> {
        if self.program[record]
            .instance_of
            .is_some_and(|it| it.0 == template)
        {
            return Ok(true);
        }
        if self.is_defined(record)? {
            self.member_scope(record)?;
        }
        for index in 0..self[record].bases.len() {
            if self.derives_from_instance(self[record].bases[index].record, template)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn deduce_from_list(
        &mut self,
        deduction: &mut Deduction<'a>,
        param: Type,
        elements: &[Operand<'a>],
    ) -> Res<bool> {
        let element = match self.kind(param) {
            TypeKind::Pattern(Pattern::Instance(
                &TemplateArg::Template(id),
                &[TemplateArg::Type(element)],
            )) if self.is_initializer_list(id) => element,
            TypeKind::Array(element, _) => element,
            TypeKind::Pattern(Pattern::Array(element, &length)) => {
                if let TemplateArg::Param(index) = length {
                    deduction.bound[index as usize].get_or_insert(TemplateArg::Value(
                        Type::ULONG,
                        Wide(elements.len() as i128),
                    ));
                }
                element
            }
            _ => return Ok(true),
        };
        elements.iter().try_fold(true, |fits, &operand| {
            Ok(fits && self.deduce_from_operand(deduction, element, operand)?)
        })
    }

    pub fn is_initializer_list(&self, template: TemplateId) -> bool {
        self.program[template].name.as_str() == "initializer_list"
    }

    /// Whether template `a` is more specialised than `b`, for a call with `count` arguments. An
    /// operator's object counts among them.
    pub fn is_more_specialized(&mut self, a: DeclId, b: DeclId, count: usize) -> bool {
        let (Some(first), Some(second)) = (
            self.ordering_params(a, b, count),
            self.ordering_params(b, a, count),
        ) else {
            return false;
        };
        let deduces =
            |s: &mut Self, mut deduction: Deduction<'a>, pattern: &[Type], actual: &[Type]| {
                let strip = |s: &mut Self, types: &[Type]| -> Small<Type> {
                    types.iter().map(|&ty| s.ordering_type(ty)).collect()
                };
                let (pattern, actual) = (strip(s, pattern), strip(s, actual));
                deduction.parameter_types(s, &pattern, &actual)
            };
        let [own, others] = [a, b].map(|decl| self[decl].head.template.unwrap_or_default());
        if !deduces(self, Deduction::for_ordering(others), &second, &first) {
            // Parameters that deduce nothing count only where the others leave a tie ([temp.deduct.partial]).
            return deduces(self, Deduction::new(others), &second, &first)
                && !deduces(self, Deduction::new(own), &first, &second);
        }
        if !deduces(self, Deduction::for_ordering(own), &first, &second) {
            return true;
        }
        // Otherwise alike: an lvalue reference beats an rvalue one, more qualifiers beat fewer, and
        // having no trailing pack beats having one.
        let narrower = |x: Type, y: Type| match (self.kind(x), self.kind(y)) {
            (TypeKind::Reference(_), TypeKind::RvalueReference(_)) => true,
            (TypeKind::Reference(x), TypeKind::Reference(y))
            | (TypeKind::RvalueReference(x), TypeKind::RvalueReference(y)) => {
                x.qualifiers() != y.qualifiers() && x.qualifiers().contains(y.qualifiers())
            }
            _ => false,
        };
        let pairs = || {
            first
                .iter()
                .zip(&second)
                .map(|(&x, &y)| (self.without_expansion(x), self.without_expansion(y)))
        };
        let ends_in_pack = |decl: DeclId| {
            self[decl]
                .head
                .syntax
                .params
                .last()
                .is_some_and(|param| param.is_pack)
        };
        !pairs().any(|(x, y)| narrower(y, x))
            && (pairs().any(|(x, y)| narrower(x, y)) || !ends_in_pack(a) && ends_in_pack(b))
    }

    fn without_expansion(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Pattern(Pattern::Expansion(inner)) => inner,
            _ => ty,
        }
    }

    fn ordering_type(&mut self, ty: Type) -> Type {
        let element = self.without_expansion(ty);
        let stripped = self.split_qualifiers(self.without_reference(element)).1;
        if element == ty {
            stripped
        } else {
            self.pattern(Pattern::Expansion(stripped))
        }
    }

    /// The parameters of `decl` that have an argument, lined up with those of `other`.
    fn ordering_params(
        &mut self,
        decl: DeclId,
        other: DeclId,
        count: usize,
    ) -> Option<Small<Type>> {
        let pattern = self.signature(decl).ok()?;
        let (head, rival) = (self[decl].head, self[other].head);
        if head.kind == FunctionKind::Conversion {
            return Some([pattern.result][..].into());
        }
        let mut params: Small<Type> = pattern.params.into();
        if let (true, false, Owner::Record(record)) = (
            head.takes_this(),
            rival.takes_this() || matches!(rival.owner, Owner::Record(_)),
            head.owner,
        ) {
            let object = self.record_type(record).with(head.this_qualifiers());
            params.insert(0, self.reference_to(object));
        }
        params.truncate(count);
        Some(params)
    }

    pub fn has_auto(&self, ty: Type) -> bool {
        self.is_dependent(ty)
            && match self.kind(ty) {
                TypeKind::Pattern(Pattern::Auto | Pattern::DecltypeAuto) => true,
                TypeKind::Pointer(inner)
                | TypeKind::Reference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::Array(inner, _)
                | TypeKind::MemberPointer(_, inner) => self.has_auto(inner),
                TypeKind::Function(function) => self.has_auto(function.result),
                _ => false,
            }
    }

    pub fn replace_auto(&mut self, ty: Type, with: Type) -> Type {
        let replaced = match self.kind(ty) {
            TypeKind::Pointer(inner) => {
                let inner = self.replace_auto(inner, with);
                self.pointer_to(inner)
            }
            TypeKind::Reference(inner) => {
                let inner = self.replace_auto(inner, with);
                self.reference_to(inner)
            }
            TypeKind::RvalueReference(inner) => {
                let inner = self.replace_auto(inner, with);
                self.rvalue_reference_to(inner)
            }
            TypeKind::Array(element, length) => {
                let element = self.replace_auto(element, with);
                self.array_of(element, length)
            }
            TypeKind::MemberPointer(class, member) => {
                let member = self.replace_auto(member, with);
                self.member_pointer_to(class, member)
            }
            TypeKind::Function(function) => {
                let result = self.replace_auto(function.result, with);
                self.function_type(FunctionType { result, ..function })
            }
            _ => with,
        };
        self.qualify(replaced, ty.qualifiers())
    }

    /// The type that a declaration with `auto` gets from its initialiser.
    pub fn deduce_auto(&mut self, declared: Type, operand: Operand<'a>, span: Span) -> Res<Type> {
        if let Operand::List(&[first, ..], _) = operand {
            let auto = self.pattern(Pattern::Auto);
            let element = self.deduce_auto(auto, first, span)?;
            let list = self.standard_type(
                "initializer_list",
                Some(&[TemplateArg::Type(element)]),
                span,
            )?;
            return Ok(self.replace_auto(declared, list));
        }
        let operand = Operand::Expr(self.operand_expr(operand)?);
        let mut deduction = Deduction::new(ONE_TYPE_PARAMETER);
        match (
            self.deduce_from_operand(&mut deduction, declared, operand)?,
            deduction.bound[0],
        ) {
            (true, Some(TemplateArg::Type(found))) => Ok(self.replace_auto(declared, found)),
            _ => Err(self.ill_formed(span, "`auto` cannot be deduced from this initialiser")),
        }
    }
}

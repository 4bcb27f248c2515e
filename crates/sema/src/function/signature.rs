//! Parameter and result types, and telling when two declarations declare one function.

use crate::function::{Head, Implementation};
use crate::prelude::*;

/// Whether working out this type could need the function's parameters by name.
fn may_name_params(ty: &ast::Type) -> bool {
    match ty.kind {
        ast::TypeKind::Decltype(_) | ast::TypeKind::Typeof(_) | ast::TypeKind::Array(..) => true,
        ast::TypeKind::Named(name) => name.segments.iter().any(|segment| {
            segment.args.is_some() || matches!(segment.kind, ast::SegmentKind::Decltype(_))
        }),
        ast::TypeKind::Pointer(inner)
        | ast::TypeKind::Reference(inner)
        | ast::TypeKind::RvalueReference(inner) => may_name_params(inner),
        _ => false,
    }
}

impl<'a> Sema<'a> {
    /// The declared type. For a template it is a pattern.
    pub fn signature(&mut self, decl: DeclId) -> Res<FunctionType<'a>> {
        let head = match self[decl].signature {
            Lazy::Done(result) => return result,
            _ => self[decl].head,
        };
        self.force(
            |s| &mut s[decl].signature,
            head.env,
            head.span,
            |s| {
                if let Some(params) = head.template {
                    s.cx.env = s.bind_placeholders(head.env, params);
                }
                s.declare_guide_members(decl);
                s.signature_of(head)
            },
        )
    }

    /// Resolves a head's type in the current environment, in a frame of its own.
    pub fn signature_of(&mut self, head: &Head<'a>) -> Res<FunctionType<'a>> {
        if self.cx.subject == crate::state::Subject::None {
            self.cx.subject = crate::state::Subject::Named(head.name);
        }
        self.begin_this(head);
        self.resolve_signature(head.syntax)
    }

    /// Makes `this` the frame's first local, if the function has one.
    pub fn begin_this(&mut self, head: &Head<'a>) {
        if let (Owner::Record(record), true) = (head.owner, head.kind != FunctionKind::Free) {
            let object = self.record_type(record).with(head.this_qualifiers());
            let pointer = self.pointer_to(object);
            self.new_local(Some(sym::THIS), pointer, head.span);
            self.frame.this = Some(object);
        }
    }

    pub fn resolve_signature(
        &mut self,
        syntax: &'a ast::FunctionType<'a>,
    ) -> Res<FunctionType<'a>> {
        // Substitution goes in the order of the text ([temp.deduct.general]).
        let leading = (!syntax.is_result_trailing).then(|| self.resolve_or_unknown(syntax.result));
        let leading = leading.transpose()?;
        let resolve = |s: &mut Self, bind_names| {
            let mut params = s.resolve_params(syntax, bind_names)?;
            params
                .iter_mut()
                .for_each(|param| *param = param.unqualified());
            let result = leading.map_or_else(|| s.resolve_or_unknown(syntax.result), Ok)?;
            if s.is_array(result) || s.is_function(result) {
                return Err(s.ill_formed(
                    syntax.result.span,
                    "a function cannot return an array or a function",
                ));
            }
            Ok(FunctionType {
                result,
                params: s.slice(&params),
                variadic: syntax.variadic || s.ends_in_ellipsis(syntax),
                tail: FunctionTail::default(),
            })
        };
        if leading.is_none() && may_name_params(syntax.result)
            || syntax
                .params
                .iter()
                .skip(1)
                .any(|param| may_name_params(param.ty))
        {
            self.in_block(|s| resolve(s, true))
        } else {
            resolve(self, false)
        }
    }

    /// The decayed parameter types, with packs expanded. With `bind_names` each is also made a local.
    pub fn resolve_params(
        &mut self,
        syntax: &'a ast::FunctionType<'a>,
        bind_names: bool,
    ) -> Res<Small<Type>> {
        let mut types = Small::new();
        let has_ellipsis = self.ends_in_ellipsis(syntax);
        for (param, number) in syntax.params.iter().zip(1..) {
            let start = types.len();
            let (result, dependent) = self.watch_dependence(|s| {
                if !param.is_pack || has_ellipsis && number == syntax.params.len() {
                    return s.param_type(param).map(|ty| types.push(ty));
                }
                let mut elements = Small::new();
                s.expand(
                    param.span,
                    |s| s.param_type(param),
                    |ty, is_pattern| elements.push((ty, is_pattern)),
                )?;
                types.extend(elements.into_iter().map(|(ty, is_pattern)| {
                    if is_pattern {
                        s.pattern(Pattern::Expansion(ty))
                    } else {
                        ty
                    }
                }));
                Ok(())
            });
            result?;
            if bind_names {
                let variables: Small<_> = types[start..]
                    .iter()
                    .map(|&ty| self.new_variable(param.name, ty, param.span))
                    .collect();
                if let Some(name) = param.name {
                    // [basic.scope.scope]
                    let mut earlier = syntax.params[..number - 1].iter();
                    if self.binding(self.cx.env.scope, name).is_some()
                        && earlier.any(|it| it.name == param.name)
                    {
                        let message = worded!("two parameters are named `{name}`");
                        return Err(self.ill_formed(param.span, message));
                    }
                    let entity = if param.is_pack {
                        Entity::LocalPack(self.slice(&variables))
                    } else {
                        Entity::Local(variables[0])
                    };
                    self.bind_dependent(name, entity, dependent);
                }
            }
        }
        if let ([only], false) = (&types[..], self.cx.in_sfinae_context)
            && self.is_void(*only)
        {
            types.clear();
        }
        Ok(types)
    }

    fn param_type(&mut self, param: &ast::Param<'a>) -> Res<Type> {
        if let ast::TypeKind::Array(element, _) = param.ty.kind {
            let element = self.resolve_or_unknown(element)?;
            return Ok(if self.known(element).is_ok() {
                self.pointer_to(element)
            } else {
                element
            });
        }
        let ty = self.resolve_or_unknown(param.ty)?;
        if self.is_void(ty) && self.cx.in_sfinae_context {
            return Err(self.ill_formed(param.span, "a parameter cannot have type `void`"));
        }
        Ok(self.decay(ty))
    }

    /// The default argument of the parameter with this index among `count`.
    pub fn default_argument(
        &self,
        decl: DeclId,
        index: usize,
        count: usize,
    ) -> Option<(&'a ast::Expr<'a>, DeclId)> {
        std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .find_map(|&decl| {
                let params = self[decl].head.syntax.params;
                let position = match params.iter().position(|param| param.is_pack) {
                    Some(pack) if index >= pack => (params.len() + index)
                        .checked_sub(count)
                        .filter(|&position| position > pack)?,
                    _ => index,
                };
                Some((params.get(position)?.default?, decl))
            })
    }

    /// Marks the declarations of a set that repeat an earlier one.
    pub fn find_redeclarations(&mut self, set: SetId) {
        while let Some(&new) = self[set].decls.get(self[set].compared) {
            let count = self[set].compared;
            self[set].compared += 1;
            let head = self[new].head;
            // The built-in headers define each function where they declare it.
            if head.is_builtin()
                && self[self[set].decls[0]].head.is_builtin()
                && head.has_body()
                && self[set].decls[..count]
                    .iter()
                    .all(|&old| self[old].head.has_body())
            {
                continue;
            }
            for old in self.possible_namesakes(set, count) {
                if !self[old].is_superseded && self.declare_the_same(old, new) {
                    self.join(old, new);
                    break;
                }
            }
        }
    }

    fn declare_the_same(&mut self, old: DeclId, new: DeclId) -> bool {
        let (a, b) = (self[old].head, self[new].head);
        if self.is_c() && !a.is_builtin() && !crate::attributes::has(b.attributes, "overloadable") {
            return true;
        }
        let is_member = matches!(a.owner, Owner::Record(_));
        let both_defined = a.has_body() && b.has_body() && a.is_builtin() == b.is_builtin();
        // Their symbols would be the same.
        let has_plain_symbol = |it: &Head| {
            it.specifiers.is_extern_c
                && !it.specifiers.is_static
                && it.template.is_none()
                && !it.is_builtin()
                && !crate::attributes::has(it.attributes, "overloadable")
        };
        if both_defined && !is_member && has_plain_symbol(a) && has_plain_symbol(b) {
            return true;
        }
        if is_member
            || both_defined && (a.template.is_some() || a.is_builtin() || a.specifiers.is_friend)
            || !same_shape(a, b)
            || !may_have_same_params(a, b)
        {
            return false;
        }
        let (Ok(first), Ok(second)) = (self.signature(old), self.signature(new)) else {
            return false;
        };
        if both_defined && first.params.iter().any(|&param| self.known(param).is_err()) {
            return false;
        }
        self.same_params(first, second)
            && (a.template.is_none() || self.same_type(first.result, second.result))
            && self.same_value_parameters(a, b)
            && self.same_constraints(a, b)
    }

    /// Unknown types are taken to be equal.
    pub fn same_type(&self, a: Type, b: Type) -> bool {
        a == b || self.known(a).is_err() && self.known(b).is_err()
    }

    pub fn same_params(&self, a: FunctionType<'a>, b: FunctionType<'a>) -> bool {
        a.variadic == b.variadic
            && a.params.len() == b.params.len()
            && a.params
                .iter()
                .zip(b.params)
                .all(|(&a, &b)| self.same_type(a, b))
    }

    pub fn same_value_parameters(&mut self, a: &Head<'a>, b: &Head<'a>) -> bool {
        let (Some(first), Some(second)) = (a.template, b.template) else {
            return true;
        };
        first
            .iter()
            .zip(second)
            .all(|pair| match (pair.0.kind, pair.1.kind) {
                _ if pair.0.is_pack != pair.1.is_pack => false,
                (ast::TemplateParamKind::Value(x), ast::TemplateParamKind::Value(y)) => {
                    let mut pattern = |head: &Head<'a>, params, ty| {
                        let env = self.bind_placeholders(head.env, params);
                        self.enter(env, head.span, |s| s.resolve_type(ty))
                            .ok()
                            .map(Type::unqualified)
                    };
                    pattern(a, first, x) == pattern(b, second, y)
                }
                (x, y) => std::mem::discriminant(&x) == std::mem::discriminant(&y),
            })
    }

    fn join(&mut self, old: DeclId, new: DeclId) {
        self.note_read(Read::Redeclaration(old));
        self.note_read(Read::Redeclaration(new));
        let (a, b) = (self[old].head, self[new].head);
        let is_device = |s: &Self, decl| s.execution_space(decl) != ExecutionSpace::Host;
        if a.is_builtin()
            && !b.is_builtin()
            && (b.has_body() || crate::attributes::has(a.attributes, "wl_declared"))
        {
            if !is_device(self, new) && is_device(self, old)
                || self.in_library_header(b.span) && b.owner != Owner::Namespace(NamespaceId(0))
            {
                self[new].is_superseded = true;
            } else {
                self.replace_builtin_function(old, new);
            }
            return;
        }
        let was_defined = a.has_body()
            || self[old]
                .redeclarations
                .iter()
                .any(|&decl| self[decl].head.has_body());
        if was_defined && b.has_body() && self.are_rivals(old, new) {
            let (name, params) = (b.name, self.signature(new).map_or(&[][..], |ty| ty.params));
            let failure = self.ill_typed(
                ErrorKind::Invalid,
                b.span,
                params,
                worded!("`{name}` is defined twice"),
            );
            self.report(failure);
        }
        self[new].is_superseded = true;
        self[new].redeclares = Some(old);
        self[old].redeclarations.push(new);
        if let Lazy::Done(Ok(function)) = self[old].function {
            self.program[function].space = self.execution_space(old);
        }
    }

    /// Clang tells overloads apart by their execution space, and nvcc does not.
    pub fn are_rivals(&self, old: DeclId, new: DeclId) -> bool {
        let is_device = |decl| self.execution_space(decl) != ExecutionSpace::Host;
        is_device(old) && is_device(new)
            || self.is_cuda()
                && self.options.dialect.has_host_stubs
                && !self.unit.is_system(self[old].head.span)
    }

    /// The user's own version is a polyfill where the toolkit has none, and collides elsewhere.
    fn replace_builtin_function(&mut self, library: DeclId, own: DeclId) {
        let (theirs, ours) = (self[library].head, self[own].head);
        self[library].is_superseded = true;
        let requirement = self.stated_requirement(theirs.attributes, "wl_declared");
        let always_collides = theirs.owner == Owner::Namespace(NamespaceId(0))
            && theirs.template.is_none()
            && matches!(theirs.implementation, Implementation::Body(_))
            && !theirs.specifiers.is_extern_c
            && !self.is_c()
            && self.is_toolkit_definition(theirs.name);
        if let (Some(requirement), true, Ok(function)) = (
            requirement.or(always_collides.then_some(RequirementId::ANY)),
            ours.has_body(),
            self.function_of(library),
        ) {
            let description = self.program.describe_signature(function);
            self.restricted_use(
                UseKind::Redefinition,
                requirement,
                ours.name,
                description,
                ours.span,
            );
        }
    }

    /// nvcc lets a program define the C library's functions and its own built-in ones anew, but not
    /// those that its headers define.
    fn is_toolkit_definition(&self, name: Symbol) -> bool {
        ["atomic", "make_", "operator", "__h", "__shfl", "__ldg"]
            .iter()
            .any(|prefix| name.as_str().starts_with(prefix))
            && !name.as_str().starts_with("operatornew")
            && !name.as_str().starts_with("operatordelete")
    }
}

pub(crate) fn same_shape(a: &Head, b: &Head) -> bool {
    // `f(VOID)` may be `f()`.
    let may_be_empty = |head: &Head| match head.syntax.params {
        [only] => only.name.is_none() && matches!(only.ty.kind, ast::TypeKind::Named(_)),
        params => params.is_empty(),
    };
    (a.syntax.params.len() == b.syntax.params.len() || may_be_empty(a) && may_be_empty(b))
        && a.template.map(<[_]>::len) == b.template.map(<[_]>::len)
        && a.object_qualifiers() == b.object_qualifiers()
}

/// A quick test that spares most overloads the working out of their types.
fn may_have_same_params(a: &Head, b: &Head) -> bool {
    use ast::TypeKind::{Bool, Float, Int, Pointer, Reference, RvalueReference};
    let is_plain = |kind| matches!(kind, Bool | Int(_) | Float(_) | Pointer(_));
    a.syntax
        .params
        .iter()
        .zip(b.syntax.params)
        .all(|(a, b)| match (a.ty.kind, b.ty.kind) {
            (Int(a), Int(b)) => a == b,
            (Float(a), Float(b)) => a == b,
            (Reference(_) | RvalueReference(_), other)
            | (other, Reference(_) | RvalueReference(_)) => !is_plain(other),
            (a, b) => {
                !is_plain(a)
                    || !is_plain(b)
                    || std::mem::discriminant(&a) == std::mem::discriminant(&b)
            }
        })
}

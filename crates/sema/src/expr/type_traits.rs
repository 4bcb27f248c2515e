//! The compiler's type traits, which the C++ library's are written on ([meta.unary], [meta.rel]).

use crate::class::{Special, Traits};
use crate::expr::{Given, Operand};
use crate::failure::well_formed;
use crate::function::Implementation;
use crate::prelude::*;

fn is_trivially_copyable(traits: Traits) -> bool {
    traits.trivial_copy && traits.trivial_assign && traits.trivial_destructor
}

impl<'a> Sema<'a> {
    pub(super) fn type_trait(
        &mut self,
        name: &'static str,
        types: &[Type],
        span: Span,
    ) -> Res<bool> {
        let short = name.strip_prefix("__is_").unwrap_or(name);
        let answer = match *types {
            [ty] => match self.category_trait(short, ty) {
                Some(holds) => Some(holds),
                None => self.class_trait(short, ty, span)?,
            },
            [a, b] => self.relation_trait(short, a, b, span)?,
            _ => None,
        };
        if let Some(holds) = answer {
            return Ok(holds);
        }
        let (must_be_safe, must_be_trivial) = (
            short.starts_with("nothrow_"),
            short.starts_with("trivially_"),
        );
        let operation = short
            .trim_start_matches("nothrow_")
            .trim_start_matches("trivially_");
        let Some(done) = well_formed(self.on_trial(|s| s.tried_operation(operation, types, span)))?
        else {
            return self.refuse_on_quadruple(types, span);
        };
        let done = done.ok_or_else(|| {
            self.unknown(span, worded!("warplens does not know the trait `{name}`"))
        })?;
        for expr in done {
            if must_be_safe && self.may_throw(Node::Expr(expr))?
                || must_be_trivial && !self.is_trivial_operation(Node::Expr(expr))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The class that stands for `__float128` lacks the conversions of a number.
    fn refuse_on_quadruple(&mut self, types: &[Type], span: Span) -> Res<bool> {
        let is_quadruple = |&ty: &Type| {
            let record = self.record_of(self.without_reference(ty));
            record.is_some_and(|it| self.program[it].name == Some(Symbol::new("__wl_float128")))
        };
        match types.iter().any(is_quadruple) {
            true => Err(self.unknown(span, "warplens does not convert `__float128`")),
            false => Ok(false),
        }
    }

    /// Those that need no complete type.
    fn category_trait(&self, name: &str, ty: Type) -> Option<bool> {
        let kind = self.kind(ty);
        let is_integral = matches!(kind, TypeKind::Bool | TypeKind::Int(_));
        let is_floating = matches!(kind, TypeKind::Float(it) if it >= FloatKind::Float);
        let is_signed = self.program.integer_shape(ty).is_some_and(|shape| shape.1);
        Some(match name {
            "void" => self.is_void(ty),
            "enum" => self.is_enum(ty),
            "scoped_enum" => self.is_enum(ty) && !self.is_integer(ty),
            "integral" => is_integral,
            "floating_point" => is_floating,
            "arithmetic" => is_integral || is_floating,
            "signed" => is_floating || is_integral && is_signed,
            "unsigned" => is_integral && !is_signed,
            "scalar" => self.is_scalar(ty),
            "pointer" => self.pointee(ty).is_some(),
            "function" => self.is_function(ty),
            "array" => self.is_array(ty),
            "bounded_array" => matches!(kind, TypeKind::Array(_, Some(_))),
            "unbounded_array" => matches!(kind, TypeKind::Array(_, None)),
            "const" => self.is_const_object(ty),
            "volatile" => self.innermost_element(ty).is_volatile(),
            "reference" => self.referent(ty).is_some(),
            "lvalue_reference" => matches!(kind, TypeKind::Reference(_)),
            "rvalue_reference" => matches!(kind, TypeKind::RvalueReference(_)),
            "object" => !self.is_void(ty) && !self.is_function(ty) && self.referent(ty).is_none(),
            "member_pointer" => self.is_member_pointer(ty),
            "member_function_pointer" => self.program.is_method_pointer(ty),
            "member_object_pointer" => {
                self.is_member_pointer(ty) && !self.program.is_method_pointer(ty)
            }
            _ => return None,
        })
    }

    fn class_trait(&mut self, name: &str, ty: Type, span: Span) -> Res<Option<bool>> {
        let element = self.innermost_element(ty);
        let (is_class, is_plain) = (
            self.is_class(ty),
            self.is_scalar(element) || self.is_vector(element),
        );
        if let "class" | "union" = name {
            let Some(record) = self.record_of(ty) else {
                return Ok(Some(false));
            };
            let is_union = self[record]
                .definition
                .map_or(self.program[record].is_union, |it| it.syntax.is_union);
            return Ok(Some(is_union == (name == "union")));
        }
        type Test = fn(&mut Sema, RecordId, Traits) -> bool;
        // What holds for a scalar or an array of them, and the test of a class.
        let (for_scalar, test): (bool, Test) = match name {
            "empty" => (false, |s, record, it| {
                it.is_empty && !s.program[record].is_union
            }),
            "polymorphic" => (false, |_, _, it| it.is_polymorphic),
            "abstract" => (false, |s, record, _| s.is_abstract(record)),
            "final" => (false, |s, record, _| {
                s[record].definition.is_some_and(|it| it.syntax.is_final)
            }),
            "aggregate" if self.is_array(ty) => return Ok(Some(true)),
            "aggregate" => (false, |_, _, it| it.is_aggregate),
            "__has_virtual_destructor" => (false, |s, record, _| {
                s.destructor(record, Span::NONE)
                    .ok()
                    .flatten()
                    .is_some_and(|it| s.virtual_slot(it).is_some())
            }),
            // nvcc passes over a deleted assignment, as [class.prop] says. GCC and Clang do not.
            "trivially_copyable" => (true, |s, _, mut it| {
                let is_nvcc = s.is_cuda() && s.options.dialect.has_host_stubs;
                it.trivial_assign |= is_nvcc && it.is_unassignable;
                is_trivially_copyable(it)
            }),
            "trivial" => (true, |_, _, it| {
                it.is_trivial(Special::Default)
                    && it.has_default_constructor()
                    && is_trivially_copyable(it)
            }),
            "pod" => (true, |s, record, it| {
                it.trivial_default
                    && it.has_default_constructor()
                    && is_trivially_copyable(it)
                    && s.is_standard_layout(record)
            }),
            "standard_layout" => (true, |s, record, _| s.is_standard_layout(record)),
            "literal_type" | "__has_trivial_destructor" if self.referent(ty).is_some() => {
                return Ok(Some(true));
            }
            "literal_type" | "__has_trivial_destructor" => (true, |_, _, it| it.trivial_destructor),
            "__has_trivial_constructor" | "__has_nothrow_constructor" => (true, |_, _, it| {
                it.trivial_default && it.has_default_constructor()
            }),
            "__has_trivial_copy" | "__has_nothrow_copy" => (true, |_, _, it| it.trivial_copy),
            "__has_trivial_assign" | "__has_nothrow_assign" => {
                (!element.is_const(), |_, _, it| it.trivial_assign)
            }
            "__has_unique_object_representations" => {
                return self
                    .unique_bits(element, span)
                    .map(|bits| Some(bits.is_some()));
            }
            _ => return Ok(None),
        };
        let Some(record) = self.record_of(element).filter(|_| for_scalar || is_class) else {
            return Ok(Some(for_scalar && is_plain));
        };
        self.complete(record, span)
            .map_err(|failure| self.hard(failure))?;
        let unknown_field = self.program[record]
            .fields
            .iter()
            .find_map(|field| self.known(field.ty).err());
        if let Some(failure) = self[record].unread.or(unknown_field) {
            return Err(self.hard(failure));
        }
        Ok(Some(test(self, record, self[record].traits)))
    }

    /// [class.prop]
    fn is_standard_layout(&self, record: RecordId) -> bool {
        let class = &self[record];
        let fields = self.program[record].fields;
        let with_data = class
            .bases
            .iter()
            .filter(|base| !self[base.record].traits.is_empty)
            .count()
            + usize::from(!fields.is_empty());
        let is_standard = |field: &Field| {
            self.referent(field.ty).is_none()
                && self
                    .record_of(self.innermost_element(field.ty))
                    .is_none_or(|it| self.is_standard_layout(it))
        };
        !class.traits.is_polymorphic
            && with_data <= 1
            && class
                .members
                .windows(2)
                .all(|pair| pair[0].access == pair[1].access)
            && class
                .bases
                .iter()
                .all(|base| !base.is_virtual && self.is_standard_layout(base.record))
            && fields.iter().all(is_standard)
    }

    /// The size in bits, if every one of them takes part in the value.
    fn unique_bits(&mut self, ty: Type, span: Span) -> Res<Option<u64>> {
        let element = self.innermost_element(ty);
        if !self.is_class(element)
            && (!self.is_scalar(element)
                || self.is_float(element)
                || element.unqualified() == Type::NULLPTR)
        {
            return Ok(None);
        }
        let Some(record) = self.record_of(element) else {
            return Ok(Some(self.layout(ty, span)?.size * 8));
        };
        let (own, mut used) = (self.layout(element, span)?.size * 8, Vec::new());
        for part in self.parts(record) {
            let part_type = self.part_type(element, part);
            used.push(match part {
                Part::Field(index)
                    if let Some(bits) = self.program[record].fields[index as usize].bits =>
                {
                    Some(bits.width.into())
                }
                Part::Base(_)
                    if self
                        .record_of(part_type)
                        .is_some_and(|base| self[base].traits.is_empty) =>
                {
                    continue;
                }
                _ => self.unique_bits(part_type, span)?,
            });
        }
        let is_full = match self.program[record].is_union {
            true => !used.is_empty() && used.iter().all(|&bits| bits == Some(own)),
            false => used.into_iter().sum::<Option<u64>>() == Some(own),
        };
        let size = self.layout(ty, span)?.size;
        Ok((is_full && is_trivially_copyable(self[record].traits)).then_some(size * 8))
    }

    fn relation_trait(&mut self, name: &str, a: Type, b: Type, span: Span) -> Res<Option<bool>> {
        Ok(Some(match name {
            "same" | "same_as" => a == b,
            "__builtin_types_compatible_p" => {
                self.split_qualifiers(a).1 == self.split_qualifiers(b).1
            }
            "base_of" | "pointer_interconvertible_base_of" | "__builtin_is_virtual_base_of" => {
                let (path, derived) = (self.derivation(b, a)?, self.record_of(b));
                let (Some(path), Some(derived)) = (path, derived) else {
                    return derived
                        .and_then(|it| self[it].unread)
                        .map_or(Ok(Some(false)), Err);
                };
                let is_virtual = self.passes_virtual_base(derived, &path);
                match name {
                    "base_of" => !self.program[derived].is_union,
                    "__builtin_is_virtual_base_of" => is_virtual,
                    _ => {
                        path.is_empty()
                            || self.complete(derived, span).is_ok()
                                && self.is_standard_layout(derived)
                    }
                }
            }
            "layout_compatible" => self.is_layout_compatible(a, b, span)?,
            "convertible" | "convertible_to" | "nothrow_convertible"
                if self.is_void(a) || self.is_void(b) =>
            {
                self.is_void(a) && self.is_void(b)
            }
            "__reference_constructs_from_temporary"
            | "__reference_converts_from_temporary"
            | "__reference_binds_to_temporary" => {
                let source = Operand::Expr(self.stand_in(b, span));
                let is_direct = name != "__reference_converts_from_temporary";
                let bound = well_formed(self.on_trial(|s| {
                    if is_direct {
                        s.convert_explicitly(source, a)
                    } else {
                        s.convert(source, a)
                    }
                }))?;
                self.referent(a).is_some() && bound.is_some_and(points_to_temporary)
            }
            _ => return Ok(None),
        }))
    }

    /// [basic.types.general]
    fn is_layout_compatible(&mut self, a: Type, b: Type, span: Span) -> Res<bool> {
        match (self.kind(a), self.kind(b)) {
            _ if self.split_qualifiers(a).1 == self.split_qualifiers(b).1 => Ok(true),
            (TypeKind::Enum(x), TypeKind::Enum(y)) => self
                .complete_enum(x)
                .and(self.complete_enum(y))
                .map(|()| self.program[x].underlying == self.program[y].underlying),
            (TypeKind::Record(x), TypeKind::Record(y)) => {
                self.layout(a, span).and(self.layout(b, span))?;
                let (first, second) = (self.program[x].fields, self.program[y].fields);
                let are_alike = self.is_standard_layout(x)
                    && self.is_standard_layout(y)
                    && first.len() == second.len();
                first.iter().zip(second).try_fold(are_alike, |all, (x, y)| {
                    Ok(all
                        && x.offset == y.offset
                        && self.is_layout_compatible(x.ty, y.ty, span)?)
                })
            }
            _ => Ok(false),
        }
    }

    /// The expressions that a trait asks about. `None` for an operation that we do not know.
    fn tried_operation(
        &mut self,
        operation: &str,
        types: &[Type],
        span: Span,
    ) -> Res<Option<Small<ExprRef<'a>>>> {
        let Some(&first) = types.first() else {
            return Ok(None);
        };
        let is_never_object = |s: &Self, ty| {
            s.is_void(ty) || s.is_function(ty) || matches!(s.kind(ty), TypeKind::Array(_, None))
        };
        let refusal = self.ill_formed(span, "the trait does not hold");
        if types.iter().any(|&ty| self.is_void(ty)) {
            return Err(refusal);
        }
        let operands = Small::from_iter(types.iter().map(|&ty| {
            let reference = self.rvalue_reference_to(ty);
            Operand::Expr(self.stand_in(reference, span))
        }));
        let rest = self.slice(&operands[1..]);
        let destroy = |s: &mut Self, ty| {
            let reference = s.reference_to(s.innermost_element(ty));
            let object = s.stand_in(reference, span);
            if s.is_class(object.ty) && s.referent(ty).is_none() {
                s.destroy(object, false, span)
            } else {
                Ok(object)
            }
        };
        Ok(Some(match (operation, types) {
            ("constructible" | "destructible", _) if is_never_object(self, first) => {
                return Err(refusal);
            }
            ("destructible", [_]) => [destroy(self, first)?][..].into(),
            ("constructible", _) => {
                self.check_not_abstract(first, span)?;
                [
                    self.initialize(first, &Given::Parens(rest), span)?,
                    destroy(self, first)?,
                ][..]
                    .into()
            }
            ("convertible" | "convertible_to", &[_, to])
                if self.is_array(to) || self.is_function(to) =>
            {
                return Err(refusal);
            }
            ("convertible" | "convertible_to", &[_, to]) => {
                self.check_not_abstract(to, span)?;
                [self.convert(operands[0], to)?][..].into()
            }
            ("assignable", [_, _]) => {
                let target = self.operand_expr(operands[0])?;
                [self.assign(target, rest[0], span)?][..].into()
            }
            ("invocable", _) => [self.invoke(operands[0], rest, span)?][..].into(),
            _ => return Ok(None),
        }))
    }

    /// [func.require]
    fn invoke(
        &mut self,
        callee: Operand<'a>,
        args: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (Operand::Expr(pointer), [Operand::Expr(object), rest @ ..]) = (callee, args) else {
            return self.call_operand(callee, args, span);
        };
        let TypeKind::MemberPointer(class, _) = self.kind(pointer.ty) else {
            return self.call_operand(callee, args, span);
        };
        let is_wrapper = self
            .record_of(object.ty)
            .and_then(|it| self.program[it].name)
            .is_some_and(|name| name.as_str() == "reference_wrapper");
        let object = match () {
            () if self.derivation(object.ty, class)?.is_some() => object,
            () if is_wrapper => self.call_on("get", object, None, span)?,
            () => self.unary_operation(ast::UnaryOp::Deref, object, span)?,
        };
        match (self.program.is_method_pointer(pointer.ty), rest) {
            (false, []) => self.member_through(ast::BinaryOp::DotStar, object, pointer, span),
            (false, _) => Err(self.ill_formed(span, "a data member takes no arguments")),
            (true, _) => self.call_through(ast::BinaryOp::DotStar, object, pointer, rest, span),
        }
    }

    pub fn is_trivial_operation(&mut self, node: Node<'a>) -> Res<bool> {
        let mut parts = Small::new();
        match node {
            Node::Expr(&Expr {
                kind:
                    ExprKind::Call(id, _)
                    | ExprKind::CallVirtual(id, ..)
                    | ExprKind::Construct {
                        constructor: id, ..
                    },
                ..
            }) => {
                // A class may copy trivially and move otherwise ([class.copy.ctor], [class.copy.assign]).
                let (Implementation::Generated, Owner::Record(record)) =
                    (self.head(id).implementation, self.program[id].owner)
                else {
                    return Ok(false);
                };
                let special = self.special_kind(self[id].decl);
                if matches!(special, None | Some(Special::Default | Special::Destructor))
                    || self[record].traits.is_polymorphic
                    || self[record].has_virtual_base
                {
                    return Ok(false);
                }
                let operations = self.enter(self[id].env, Span::NONE, |s| {
                    s.unevaluated(|s| s.part_operations(id))
                });
                parts.extend(operations?.into_iter().map(Node::Expr));
            }
            Node::Expr(Expr {
                kind: ExprKind::Destroy(object),
                ..
            }) if (self.record_of(object.ty))
                .is_some_and(|it| !self[it].traits.trivial_destructor) =>
            {
                return Ok(false);
            }
            _ => {}
        }
        node.for_each_child(&mut |child| parts.push(child));
        (parts.into_iter()).try_fold(true, |all, it| Ok(all && self.is_trivial_operation(it)?))
    }
}

fn points_to_temporary(expr: ExprRef) -> bool {
    match expr.kind {
        ExprKind::AddressOf(inner) | ExprKind::Convert(inner) | ExprKind::Base(inner, _) => {
            points_to_temporary(inner)
        }
        kind => matches!(kind, ExprKind::Temporary { .. }),
    }
}

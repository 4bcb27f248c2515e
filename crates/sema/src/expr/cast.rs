//! Explicit conversions.

use crate::expr::{Given, Operand};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `T(...)`, `T{...}` and `(T){...}`.
    pub fn construct_syntax(
        &mut self,
        syntax: &'a ast::Type<'a>,
        init: ast::Initializer<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let given = self.written_operands(init, span)?;
        let ty = match self.template_without_args(syntax) {
            Some(template) => {
                self.deduce_class(template, given.operands(), given.is_list(), span)?
            }
            None => self.resolve_concrete(syntax)?,
        };
        let value = self.functional_cast(ty, given, span)?;
        if !self.is_c() {
            return Ok(value);
        }
        // A compound literal is an object that lives as long as its block.
        let object = self.materialize(value)?;
        Ok(self.with_category(self.extend_lifetime(object), Category::Lvalue))
    }

    pub fn functional_cast(&mut self, ty: Type, given: Given<'a>, span: Span) -> Res<ExprRef<'a>> {
        match given {
            Given::Parens(&[only @ (Operand::Expr(_) | Operand::Overloads(_))]) => {
                self.cast(ast::CastKind::CStyle, ty, only, span)
            }
            _ if self.is_void(ty) => Ok(self.value(ExprKind::Zero, Type::VOID, span)),
            _ => {
                self.check_not_abstract(ty, span)?;
                let value = self.initialize(ty, &given, span)?;
                // [expr.type]
                Ok(match self.is_class(ty) && ty != value.ty {
                    true => self.alloc(Expr { ty, ..*value }),
                    false => self.as_declared(value, ty),
                })
            }
        }
    }

    pub fn cast(
        &mut self,
        kind: ast::CastKind,
        to: Type,
        operand: Operand<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        use ast::CastKind::*;
        let expr = match operand {
            Operand::Overloads(_) => self
                .function_for(operand, to)
                .or_else(|_| self.operand_expr(operand))?,
            // In host code the type alone is worth having, since templates are deduced from it.
            Operand::Expr(expr) if self.known(expr.ty).is_err() && self.frame.is_host => {
                let failure = self.known(expr.ty).err().unwrap_or(Failure::Dependent);
                let stored = self.stored_type(to);
                return Ok(self.as_declared(
                    self.value(ExprKind::Unknown(failure.id(), &[]), stored, span),
                    to,
                ));
            }
            _ => self.operand_expr(operand)?,
        };
        let result = match kind {
            _ if self.is_void(to) => Some(self.voided(expr)?),
            Static | Reinterpret if !span.is_builtin() && self.casts_away_const(expr, to) => None,
            Dynamic => self.dynamic_cast(expr, to, span)?,
            Static => self.static_cast(expr, to, span)?,
            Reinterpret | Const => self.reinterpret(expr, to)?,
            CStyle => match self.static_cast(expr, to, span)? {
                None => self.reinterpret(expr, to)?,
                done => done,
            },
        };
        match result {
            Some(result) => Ok(self.alloc(Expr { span, ..*result })),
            None => Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[expr.ty, to],
                worded!(
                    program,
                    "a `{}` cannot be cast to `{}` this way",
                    program.describe_type(expr.ty),
                    program.describe_type(to)
                ),
            )),
        }
    }

    /// Whether a pointer or reference loses the `const` of what it leads to ([expr.const.cast]).
    fn casts_away_const(&self, expr: ExprRef<'a>, to: Type) -> bool {
        let sides = match self.referent(to) {
            // A class may have a conversion function, and an rvalue reference takes a temporary.
            Some(target) => (!self.is_class(expr.ty)
                && matches!(self.kind(to), TypeKind::Reference(_))
                || expr.ty.unqualified() == target.unqualified() && expr.is_place())
            .then_some((expr.ty, target)),
            None => self.pointee(expr.ty).zip(self.pointee(to)),
        };
        let is_const = |ty| self.innermost_element(ty).is_const();
        sides.is_some_and(|(source, target)| {
            is_const(source)
                && !is_const(target)
                && !self.is_function(target)
                && self.known(target).is_ok()
                && !self.is_dependent(target)
        })
    }

    fn static_cast(&mut self, expr: ExprRef<'a>, to: Type, span: Span) -> Res<Option<ExprRef<'a>>> {
        let operand = Operand::Expr(expr);
        if let Some(target) = self.referent(to) {
            let related = match (
                self.binding_path(expr.ty, target)?,
                self.derivation(target, expr.ty)?,
            ) {
                _ if !expr.is_place() => None,
                // [expr.static.cast]
                _ if expr.category == Category::Xvalue
                    && matches!(self.kind(to), TypeKind::Reference(_))
                    && !target.is_const() =>
                {
                    None
                }
                (Some(path), _) => Some(self.base_place(expr, &path)),
                (None, Some(path)) => Some(self.derived_place(expr, target, &path, span)?),
                (None, None) => None,
            };
            return match related {
                Some(place) => Ok(Some(self.view_as(place, to))),
                None if self.is_class(expr.ty)
                    && self.conversion(operand, to, true)?.is_none()
                    && self.user_conversion(expr, to, true)?.is_some() =>
                {
                    self.convert_explicitly(operand, to)
                        .map(|pointer| Some(self.as_declared(pointer, to)))
                }
                None if self.conversion(operand, to, true)?.is_none() => Ok(None),
                None => self
                    .convert(operand, to)
                    .map(|pointer| Some(self.as_declared(pointer, to))),
            };
        }
        if self.is_class(to) {
            return if self.is_c() && expr.ty.unqualified() != to.unqualified() {
                Ok(None)
            } else {
                self.check_not_abstract(to, span)?;
                self.construct(to, &[operand], span).map(Some)
            };
        }
        if self.is_class(expr.ty) {
            return self.convert_explicitly(operand, to).map(Some);
        }
        let value = self.load(expr)?;
        if let TypeKind::Enum(id) = self.kind(to) {
            self.complete_enum(id)?;
        }
        if self.member_pointer_path(to, value.ty)?.is_some() {
            return self.convert_member_pointer(value, to).map(Some);
        }
        let is_number = |ty| self.is_arithmetic(ty) || self.is_enum(ty);
        if is_number(value.ty) && is_number(to)
            || self.is_pointer(value.ty) && to.unqualified() == Type::BOOL
        {
            return Ok(Some(self.convert_scalar(value, to)));
        }
        if let (Some(source), Some(target)) = (self.pointee(value.ty), self.pointee(to)) {
            return match self.derivation(target, source)? {
                Some(path) if !path.is_empty() => self
                    .move_pointer(value, to, |s, base| {
                        s.derived_place(base, target, &path, span)
                    })
                    .map(Some),
                _ if self.is_void(source)
                    || self.is_void(target)
                    || self.binding_path(source, target)?.is_some() =>
                {
                    self.convert_pointer(value, to).map(Some)
                }
                _ => Ok(self
                    .standard_conversion(value, to.unqualified())?
                    .map(|_| self.convert_scalar(value, to))),
            };
        }
        self.standard_conversion(value, to.unqualified())?
            .map(|_| self.convert(operand, to))
            .transpose()
    }

    fn derived_place(
        &mut self,
        base: ExprRef<'a>,
        derived: Type,
        path: &[u32],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        self.layout_if_known(derived, span)?;
        // [expr.static.cast]
        if self
            .record_of(derived)
            .is_some_and(|it| self.passes_virtual_base(it, path))
        {
            return Err(self.ill_formed(span, "only `dynamic_cast` leads down from a virtual base"));
        }
        let mut classes = Small::from_slice(&[derived.unqualified()]);
        for &index in path {
            classes.push(self.part_type(classes[classes.len() - 1], Part::Base(index)));
        }
        let steps = path.iter().zip(classes).rev();
        Ok(steps.fold(base, |inner, (&index, class)| {
            self.place(
                ExprKind::Derived(inner, index),
                class.with(base.ty.qualifiers()),
                span,
            )
        }))
    }

    /// The same place, as the reference type `to` shows it.
    fn view_as(&mut self, place: ExprRef<'a>, to: Type) -> ExprRef<'a> {
        let (address, pointer) = (self.address_of(place), self.stored_type(to));
        self.as_declared(self.convert_scalar(address, pointer), to)
    }

    /// Converts a pointer or null value, moving it if it goes to a base.
    pub fn convert_pointer(&mut self, value: ExprRef<'a>, to: Type) -> Res<ExprRef<'a>> {
        if self.is_member_pointer(to) {
            return self.convert_member_pointer(value, to);
        }
        if self.is_member_pointer(value.ty) {
            return self.truth(value);
        }
        if let (Some(source), Some(target)) = (self.pointee(value.ty), self.pointee(to))
            && let Some(path) = self.derivation(source, target)?
            && !path.is_empty()
        {
            return self.move_pointer(value, to, |s, object| Ok(s.base_place(object, &path)));
        }
        Ok(self.convert_scalar(value, to))
    }

    /// The address of a related object. A null pointer stays null.
    fn move_pointer(
        &mut self,
        value: ExprRef<'a>,
        to: Type,
        relate: impl FnOnce(&mut Self, ExprRef<'a>) -> Res<ExprRef<'a>>,
    ) -> Res<ExprRef<'a>> {
        let span = value.span;
        let is_this = matches!(
            value.kind,
            ExprKind::Load(Expr {
                kind: ExprKind::Local(LocalId(0)),
                ..
            })
        ) && self.frame.this.is_some();
        let (store, read) = if is_this || matches!(value.kind, ExprKind::AddressOf(_)) {
            (None, value)
        } else {
            {
                let (store, read) = self.share(value);
                (Some(store), read)
            }
        };
        let related = relate(self, self.deref(read))?;
        let moved = self.address_of(related);
        let moved = self.convert_scalar(moved, to);
        Ok(store.map_or(moved, |store| {
            let checked = self.select_value(
                self.convert_scalar(read, Type::BOOL),
                moved,
                self.int(0, to, span),
                span,
            );
            self.sequence(store, checked)
        }))
    }

    fn reinterpret(&mut self, expr: ExprRef<'a>, to: Type) -> Res<Option<ExprRef<'a>>> {
        if self.referent(to).is_some() {
            // nvcc also lets a temporary be seen as something else.
            return self
                .materialize(expr)
                .map(|place| Some(self.view_as(place, to)));
        }
        if self.is_class(expr.ty) {
            return Ok(None);
        }
        let value = self.load(expr)?;
        let holds_address = |ty| self.is_pointer(ty) || self.is_integer(ty) || self.is_enum(ty);
        let has_pointer = self.is_pointer(value.ty) || self.is_pointer(to);
        if value.ty == to.unqualified()
            || has_pointer && holds_address(value.ty) && holds_address(to)
        {
            return Ok(Some(self.convert_scalar(value, to)));
        }
        let size = |ty| self.program.layout(ty).map(|layout| layout.size);
        let is_same_size = (self.is_vector(value.ty)
            || self.is_vector(to)
            || self.is_member_pointer(value.ty) && self.is_member_pointer(to))
            && size(value.ty) == size(to);
        Ok(is_same_size.then(|| self.value(ExprKind::BitCast(value), to, value.span)))
    }
}

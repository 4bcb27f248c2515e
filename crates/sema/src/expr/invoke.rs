//! The call of a function that has been chosen: its object, arguments and result.

use warplens_db::Builtin;

use crate::expr::{Operand, Overloads};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<ExprRef<'a>>,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        self.call_resolved(function, object, args, true, span)
    }

    pub(super) fn call_resolved(
        &mut self,
        function: FunctionId,
        object: Option<ExprRef<'a>>,
        args: &[Operand<'a>],
        dispatches: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let head = self.head(function);
        let mut values = Small::new();
        let mut slot = None;
        if let (true, Owner::Record(record)) = (head.takes_this(), head.owner) {
            let object = object
                .ok_or_else(|| self.ill_formed(span, worded!("`{}` needs an object", head.name)))?;
            let object = self
                .materialize(object)
                .and_then(|object| self.subobject(object, record, span))?;
            if let (Some(_), [source]) = (self.trivial_special(function), args) {
                self.check_not_deleted(function, span)?;
                return self.assign_bytes(object, *source, span);
            }
            if head.specifiers.is_virtual || !self[record].bases.is_empty() {
                self.complete(record, span)?;
            }
            slot = self.virtual_slot(function).filter(|_| dispatches);
            let this = self.address_of(object);
            let wanted = self.record_type(record).with(head.this_qualifiers());
            let wanted = self.pointer_to(wanted);
            values.push(self.convert_scalar(this, wanted));
        }
        let builtin = self.builtin_behind(function, span)?;
        // A virtual call reaches whatever the tables of constructed classes hold.
        if slot.is_none() && builtin.is_none() {
            self.use_function(function, span)?;
        }
        let values = self.function_arguments(function, args, values, span)?;
        let result = self.result_type(function, span)?;
        let kind = match (builtin, slot) {
            (Some(builtin), _) => {
                ExprKind::Builtin(builtin, self.fold_constant_arguments(builtin, &values)?)
            }
            (_, Some(slot)) => {
                ExprKind::CallVirtual(function, slot, self.alloc(self.slice(&values)))
            }
            _ if self.is_printf(function) => {
                ExprKind::Primitive(Primitive::Printf, self.alloc(self.slice(&values)))
            }
            _ => ExprKind::Call(function, self.slice(&values)),
        };
        let call = self.call_result(kind, result, span)?;
        self.immediate(function, call)
    }

    /// Runs a call of a `consteval` function, unless it stands in one ([expr.const]).
    pub fn immediate(&mut self, function: FunctionId, call: ExprRef<'a>) -> Res<ExprRef<'a>> {
        let is_immediate = |s: &Self, id| s.head(id).specifiers.is_consteval;
        if !is_immediate(self, function)
            || self.cx.unevaluated
            || call.is_place()
            || self.is_void(call.ty)
            || self.frame.function.is_some_and(|it| is_immediate(self, it))
        {
            return Ok(call);
        }
        // From C++23 on, and in newer compilers before it, a template or lambda would become immediate itself.
        let is_plain = |s: &Self, id| !s.head(id).specifiers.is_constexpr;
        if !self.frame.is_host
            && !self.cx.discarded
            && self.frame.function.is_some_and(|id| is_plain(self, id))
        {
            self.required_constant(call)?;
        }
        let value = match self.try_constant(call) {
            Err(_) if self.frame.is_host => None,
            constant => constant?
                .map(|constant| self.constant_expr(constant, call.ty, call.span))
                .transpose()?
                .flatten(),
        };
        Ok(value.unwrap_or(call))
    }

    fn is_printf(&self, function: FunctionId) -> bool {
        let Function {
            name, ty, owner, ..
        } = self.program[function];
        ty.variadic
            && name.as_str() == "printf"
            && !self.frame.is_host
            && owner == Owner::Namespace(NamespaceId(0))
            && !self.head(function).has_body()
    }

    /// The row that a function without a body stands for, by its `llvm.*` label or by its own name.
    fn builtin_behind(&mut self, function: FunctionId, span: Span) -> Res<Option<Builtin>> {
        let Function {
            name,
            asm_label,
            ty,
            ..
        } = self.program[function];
        if let Some(label) = asm_label.filter(|label| label.starts_with("llvm.")) {
            return self.labelled_intrinsic(label, ty, span).map(Some);
        }
        let builtin = name
            .as_str()
            .starts_with("__")
            .then(|| Builtin::from_name(name.as_str()))
            .flatten();
        if builtin.is_some_and(|builtin| builtin.signature().params.len() == ty.params.len())
            && self.definition(function)?.is_none()
        {
            return Ok(builtin);
        }
        Ok(None)
    }

    /// Converts the arguments and adds the default ones, after those already in `values`.
    pub fn function_arguments(
        &mut self,
        function: FunctionId,
        args: &[Operand<'a>],
        values: Small<ExprRef<'a>>,
        span: Span,
    ) -> Res<Small<ExprRef<'a>>> {
        let params = self.program[function].ty.params;

        let mut values = self.convert_arguments(params, args, values)?;
        for (index, &param) in params.iter().enumerate().skip(args.len()) {
            let Some((syntax, decl)) =
                self.default_argument(self[function].decl, index, params.len())
            else {
                return Err(self.ill_formed(span, "this call has too few arguments"));
            };
            let env = match self.program[function].instance {
                _ if decl == self[function].decl => self[function].env,
                Some(instance) => self.bind_arguments(
                    self[decl].head.env,
                    self[decl].head.template.unwrap_or_default(),
                    instance.args,
                ),
                None => self[decl].head.env,
            };
            let value = self.nested(span, |s| {
                s.in_env(env, |s| {
                    s.operand(syntax)
                        .and_then(|operand| s.convert(operand, param))
                })
            })?;
            self.use_destructor(param, span)?;
            values.push(value);
        }
        Ok(values)
    }

    pub(super) fn convert_arguments(
        &mut self,
        params: &[Type],
        args: &[Operand<'a>],
        mut values: Small<ExprRef<'a>>,
    ) -> Res<Small<ExprRef<'a>>> {
        for (index, &arg) in args.iter().enumerate() {
            let value = match params.get(index) {
                Some(&param) => self.convert(arg, param),
                None => self.variadic_argument(arg),
            };
            // On the host, the callee is used whatever becomes of one argument.
            let value = match value {
                Err(failure @ Failure::Unknown(_))
                    if self.frame.is_host
                        && !self.cx.unevaluated
                        && !matches!(arg, Operand::Overloads(_)) =>
                {
                    self.recovered(failure, Type::VOID, arg.span())
                }
                value => value?,
            };
            self.use_destructor(value.ty, value.span)?;
            values.push(value);
        }
        Ok(values)
    }

    pub fn variadic_argument(&mut self, arg: Operand<'a>) -> Res<ExprRef<'a>> {
        let expr = self.operand_expr(arg)?;
        match self.kind(expr.ty) {
            TypeKind::Record(_) if self.cx.unevaluated => Ok(expr),
            TypeKind::Record(_) => self.convert(arg, expr.ty.unqualified()),
            TypeKind::Float(kind) if kind < FloatKind::Double => self
                .load(expr)
                .map(|value| self.convert_scalar(value, Type::DOUBLE)),
            _ => self.promote(expr),
        }
    }

    pub(super) fn call_result(
        &mut self,
        kind: ExprKind<'a>,
        result: Type,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let stored = self.known(result).map(|result| self.stored_type(result))?;
        if self.is_class(stored) && !self.cx.unevaluated {
            self.layout_if_known(stored, span)?;
        }
        Ok(self.as_declared(self.value(kind, stored, span), result))
    }

    /// Calls a function of the built-in headers that the language itself needs, such as `malloc`.
    pub fn call_runtime(
        &mut self,
        name: &str,
        args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let name = Symbol::new(name);
        let Some(Entity::Functions(sets)) = self
            .binding(ScopeId::GLOBAL, name)
            .and_then(|binding| binding.ordinary)
        else {
            return Err(self.undeclared(name, span));
        };
        let args: Small<_> = args.iter().copied().map(Operand::Expr).collect();
        self.call_overloads(
            &Overloads {
                converts_to: None,
                name,
                sets,
                explicit_args: None,
                point: u32::MAX,
                is_address: false,
                span,
            },
            None,
            &args,
            false,
            span,
        )
    }
}

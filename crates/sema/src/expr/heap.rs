//! `new`, `delete` and explicit destructor calls. The heap is the device's `malloc`.

use crate::expr::{Given, Operand};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn new_expression(
        &mut self,
        placement: &'a [ast::Expr<'a>],
        syntax: &'a ast::Type<'a>,
        init: ast::Initializer<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let placement = self.arguments(placement)?;
        let given = self.written_operands(init, span)?;
        let (element, length) = match syntax.kind {
            ast::TypeKind::Array(element, Some(length)) => (
                element,
                Some(
                    self.expr(length)
                        .and_then(|length| self.integer_operand(length))?,
                ),
            ),
            _ => (syntax, None),
        };
        let element = self.resolve_concrete(element)?;
        self.refuse_own_allocator(element, "operatornew", span)?;
        let mut size = self
            .object_layout(element, span)
            .map(|layout| self.int(layout.size.into(), Type::ULONG, span))?;
        let mut ty = element;
        if let Some(length) = length.map(|length| self.folded(length)).transpose()? {
            size = self.compute(
                BinaryOp::Mul,
                self.convert_scalar(length, Type::ULONG),
                size,
                span,
            );
            // `delete[]` would need the length, which we do not store.
            let has_destructor = self.use_destructor(element, span)? && placement.is_empty();
            let needs_length = !matches!(given, Given::Nothing)
                || self.default_initialize(element, span)?.is_some();
            match length.kind {
                ExprKind::Int(length) if !has_destructor => {
                    ty = self.array_of(element, u64::try_from(length).ok())
                }
                _ if !has_destructor && !needs_length => {}
                _ => {
                    return Err(self.unsupported(
                        span,
                        "`new[]` expressions that construct or destroy a varying number of objects",
                    ));
                }
            }
        }
        let memory = match *placement {
            [] => self.call_runtime("malloc", &[size], span)?,
            [address @ Operand::Expr(expr)]
                if self.is_pointer(expr.ty) || self.is_array(expr.ty) =>
            {
                self.operand_expr(address)
                    .and_then(|address| self.load(address))?
            }
            _ => return Err(self.unsupported(span, "such arguments of `new`")),
        };
        let value = match given {
            Given::Nothing => self.default_initialize(ty, span)?,
            _ => Some(self.initialize(ty, &given, span)?),
        };
        let (object, result) = (self.pointer_to(ty), self.pointer_to(element));
        let memory = self.convert_scalar(memory, object);
        Ok(self.convert_scalar(
            value.map_or(memory, |value| {
                self.value(ExprKind::Emplace(memory, value), object, span)
            }),
            result,
        ))
    }

    fn refuse_own_allocator(&mut self, ty: Type, name: &str, span: Span) -> Res<()> {
        let name = Symbol::new(name);
        let in_class = self
            .record_of(ty)
            .map(|record| self.lookup_member(record, name, span))
            .transpose()?
            .flatten()
            .is_some();
        let is_replaced = match self
            .binding(ScopeId::GLOBAL, name)
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Functions(sets)) => self.overloads(sets, u32::MAX).iter().any(|&decl| {
                let head = &self[decl].head;
                !head.is_library() && head.syntax.params.len() == 1 && head.has_body()
            }),
            _ => false,
        };
        if in_class || is_replaced {
            Err(self.unsupported(span, "user-defined allocation functions"))
        } else {
            Ok(())
        }
    }

    pub fn delete_expression(
        &mut self,
        is_array: bool,
        syntax: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let pointer = self.expr(syntax).and_then(|pointer| self.load(pointer))?;
        let ty = self
            .pointee(pointer.ty)
            .ok_or_else(|| self.misuse(span, &[pointer.ty], "`delete` needs a pointer"))?;
        self.refuse_own_allocator(ty, "operatordelete", span)?;
        let (store, read) = self.share(pointer);
        let raw = self.pointer_to(Type::VOID);
        let mut release = self.call_runtime("free", &[self.convert_scalar(read, raw)], span)?;
        if let Some(destructor) = self
            .record_of(ty)
            .map(|record| self.destructor(record, span))
            .transpose()?
            .flatten()
        {
            release = match self.virtual_slot(destructor) {
                _ if is_array => {
                    return Err(self
                        .unsupported(span, "`delete[]` expressions on classes with a destructor"));
                }
                Some(slot) => self.value(
                    ExprKind::CallVirtual(destructor, slot + 1, self.slice(&[read])),
                    Type::VOID,
                    span,
                ),
                None => self
                    .destroy(self.deref(read), false, span)
                    .map(|destroy| self.sequence(destroy, release))?,
            };
        }
        let nothing = self.value(ExprKind::Zero, Type::VOID, span);
        Ok(self.sequence(
            store,
            self.select_value(
                self.convert_scalar(read, Type::BOOL),
                release,
                nothing,
                span,
            ),
        ))
    }

    pub fn destroy(
        &mut self,
        object: ExprRef<'a>,
        dispatches: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let object = self.materialize(object)?;
        if !self.use_destructor(object.ty, span)? {
            return self.voided(object);
        }
        let destructor = self
            .record_of(object.ty)
            .and_then(|record| self.program[record].destructor);
        let kind = match destructor
            .and_then(|destructor| Some((destructor, self.virtual_slot(destructor)?)))
        {
            Some((destructor, slot)) if dispatches => {
                let this = self.address_of(object);
                ExprKind::CallVirtual(destructor, slot, self.slice(&[this]))
            }
            _ => ExprKind::Destroy(object),
        };
        Ok(self.value(kind, Type::VOID, span))
    }
}

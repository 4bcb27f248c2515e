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
        let size = self
            .object_layout(element, span)
            .map(|layout| self.int(layout.size.into(), Type::ULONG, span))?;
        let Some(length) = length else {
            let memory = self.storage(placement, size, span)?;
            return self.build_at(memory, element, &given, span);
        };
        self.refuse_own_allocator(element, "operatornew[]", span)?;
        let length = self.folded(length)?;
        let count = self.convert_scalar(length, Type::ULONG);
        let bytes = self.compute(BinaryOp::Mul, count, size, span);
        let (store, bytes) = self.share(bytes);
        let (first, result) = (
            self.pointer_to(self.innermost_element(element)),
            self.pointer_to(element),
        );
        let memory = if self.use_destructor(element, span)? && placement.is_empty() {
            let args = [self.int(0, first, span), bytes];
            self.call_runtime("__wl_allocate_counted", &args, span)?
        } else {
            self.storage(placement, bytes, span)?
        };
        let built = if let ExprKind::Int(length) = length.kind {
            let ty = self.array_of(element, u64::try_from(length).ok());
            self.build_at(memory, ty, &given, span)?
        } else {
            self.build_each(self.convert_scalar(memory, first), bytes, &given, span)?
        };
        Ok(self.sequence(store, self.convert_scalar(built, result)))
    }

    /// Where `new` builds: at the address that it was given, or else on the heap.
    fn storage(
        &mut self,
        placement: &[Operand<'a>],
        bytes: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        match *placement {
            [] => self.call_runtime("malloc", &[bytes], span),
            [address @ Operand::Expr(expr)]
                if self.is_pointer(expr.ty) || self.is_array(expr.ty) =>
            {
                self.operand_expr(address)
                    .and_then(|address| self.load(address))
            }
            _ => Err(self.unsupported(span, "such arguments of `new`")),
        }
    }

    fn new_value(&mut self, ty: Type, given: &Given<'a>, span: Span) -> Res<Option<ExprRef<'a>>> {
        match given {
            Given::Nothing => self.default_initialize(ty, span),
            _ => self.initialize(ty, given, span).map(Some),
        }
    }

    /// A pointer to a `ty` that is built in `memory`.
    fn build_at(
        &mut self,
        memory: ExprRef<'a>,
        ty: Type,
        given: &Given<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let pointer = self.pointer_to(ty);
        let memory = self.convert_scalar(memory, pointer);
        Ok(match self.new_value(ty, given, span)? {
            Some(value) => self.value(ExprKind::Emplace(memory, value), pointer, span),
            None => memory,
        })
    }

    /// Fills `bytes` from `first` on with objects, and is `first`.
    fn build_each(
        &mut self,
        first: ExprRef<'a>,
        bytes: ExprRef<'a>,
        given: &Given<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let routine = match given {
            Given::Nothing => "__wl_default_initialize_each",
            _ if given.operands().is_empty() => "__wl_value_initialize_each",
            _ => return Err(self.unsupported(span, "initialisers for arrays of varying length")),
        };
        // Building one here puts what is wrong with its constructor on the user's line.
        match self.new_value(self.deref(first).ty, given, span)? {
            Some(_) => self.call_runtime(routine, &[first, bytes], span),
            None => Ok(first),
        }
    }

    fn refuse_own_allocator(&mut self, ty: Type, name: &str, span: Span) -> Res<()> {
        let name = Symbol::new(name);
        let in_class = self
            .record_of(self.innermost_element(ty))
            .map(|record| self.lookup_member(record, name, span))
            .transpose()?
            .flatten()
            .is_some();
        let is_replaced = match self
            .binding(ScopeId::GLOBAL, name)
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Functions(sets)) => self.overloads(sets, u32::MAX).iter().any(|&decl| {
                let head = self[decl].head;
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
        let release = match is_array {
            true => self.delete_array(read, ty, span)?,
            false => self.delete_object(read, ty, span)?,
        };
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

    fn delete_array(&mut self, pointer: ExprRef<'a>, ty: Type, span: Span) -> Res<ExprRef<'a>> {
        self.refuse_own_allocator(ty, "operatordelete[]", span)?;
        if !self.use_destructor(ty, span)? {
            return self.free(pointer, span);
        }
        let first = self.pointer_to(self.innermost_element(ty));
        self.call_runtime(
            "__wl_delete_counted",
            &[self.convert_scalar(pointer, first)],
            span,
        )
    }

    fn delete_object(&mut self, pointer: ExprRef<'a>, ty: Type, span: Span) -> Res<ExprRef<'a>> {
        let destructor = self
            .record_of(ty)
            .map(|record| self.destructor(record, span));
        let Some(destructor) = destructor.transpose()?.flatten() else {
            return self.free(pointer, span);
        };
        if let Some(slot) = self.virtual_slot(destructor) {
            let deleting = ExprKind::CallVirtual(destructor, slot + 1, self.slice(&[pointer]));
            return Ok(self.value(deleting, Type::VOID, span));
        }
        let destroy = self.destroy(self.deref(pointer), false, span)?;
        self.free(pointer, span)
            .map(|free| self.sequence(destroy, free))
    }

    pub fn free(&mut self, pointer: ExprRef<'a>, span: Span) -> Res<ExprRef<'a>> {
        let raw = self.pointer_to(Type::VOID);
        self.call_runtime("free", &[self.convert_scalar(pointer, raw)], span)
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

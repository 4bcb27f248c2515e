//! `new`, `delete` and explicit destructor calls. The heap is the device's `malloc`.

use crate::expr::{Given, Operand, Overloads};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn new_expression(
        &mut self,
        is_global: bool,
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
        let element = match (self.template_without_args(element), given.operands()) {
            (Some(template), args) => self.deduce_class(template, args, given.is_list(), span)?,
            (None, &[only]) if matches!(element.kind, ast::TypeKind::Auto) => {
                let auto = self.pattern(Pattern::Auto);
                self.deduce_auto(auto, only, span)?
            }
            _ => self.resolve_concrete(element)?,
        };
        // A typedef or the initialiser may give the length instead.
        let whole = match (self.kind(element), length) {
            (TypeKind::Array(_, None), None) => self.initialize(element, &given, span)?.ty,
            _ => element,
        };
        let (element, length) = match (self.kind(whole), length) {
            (TypeKind::Array(inner, Some(count)), None) => {
                (inner, Some(self.int(count.into(), Type::ULONG, span)))
            }
            _ => (element, length),
        };
        let size = match self.object_layout(element, span) {
            Err(Failure::Unknown(_)) if self.frame.is_host || self.cx.unevaluated => {
                self.opaque(Type::ULONG, "objects of this type", &[], span)
            }
            layout => self.int(layout?.size.into(), Type::ULONG, span),
        };
        self.check_not_abstract(element, span)?;
        let name = if length.is_some() {
            "operatornew[]"
        } else {
            "operatornew"
        };
        let allocator = self.allocation_functions(element, name, is_global, span)?;
        let Some(length) = length else {
            let memory = self.storage(allocator, name, placement, size, span)?;
            return self.build_at(memory, element, &given, span);
        };
        let length = self.folded(length)?;
        let count = self.convert_scalar(length, Type::ULONG);
        let bytes = self.compute(BinaryOp::Mul, count, size, span);
        let (store, bytes) = self.share(bytes);
        let (first, result) = (
            self.pointer_to(self.innermost_element(element)),
            self.pointer_to(element),
        );
        let is_exact = self.is_heap_exact(allocator)
            && (!self.frame.is_host
                || given.operands().is_empty()
                || matches!(length.kind, ExprKind::Int(_)));
        let memory = if self.use_destructor(element, span)? && placement.is_empty() && is_exact {
            if allocator.is_some() {
                return Err(self.unsupported(span, "own allocators for arrays with destructors"));
            }
            let args = [self.int(0, first, span), bytes];
            self.call_runtime("__wl_allocate_counted", &args, span)?
        } else {
            self.storage(allocator, name, placement, bytes, span)?
        };
        let built = if !is_exact && !matches!(length.kind, ExprKind::Int(_)) {
            // One element uses all that the others do.
            let memory = self.opaque(first, "such arrays of varying length", &[memory], span);
            let ty = self.array_of(element, Some(given.operands().len() as u64 + 1));
            self.build_at(memory, ty, &given, span)?
        } else if let ExprKind::Int(Wide(length)) = length.kind {
            let ty = self.array_of(element, u64::try_from(length).ok());
            self.build_at(memory, ty, &given, span)?
        } else {
            self.build_each(self.convert_scalar(memory, first), bytes, &given, span)?
        };
        Ok(self.sequence(store, self.convert_scalar(built, result)))
    }

    /// Whether `new[]` and `delete[]` must do all that they stand for. Host code never runs, unless as a constant.
    fn is_heap_exact(&self, allocator: Option<&Overloads>) -> bool {
        let may_be_constant = |id| self.head(id).specifiers.is_constexpr;
        !self.frame.is_host
            || self.is_cxx20()
                && allocator.is_none()
                && self.frame.function.is_some_and(may_be_constant)
    }

    /// Marks the call of a global allocation function, which constant evaluation leaves out ([expr.new]).
    fn heap_operator(&self, operator: Primitive, call: ExprRef<'a>) -> ExprRef<'a> {
        match call.kind {
            ExprKind::Call(id, _) if matches!(self.program[id].owner, Owner::Namespace(_)) => self
                .value(
                    ExprKind::Primitive(operator, self.alloc(self.slice(&[call]))),
                    call.ty,
                    call.span,
                ),
            _ => call,
        }
    }

    /// Where `new` builds: at the address that it was given, or where an allocation function says.
    fn storage(
        &mut self,
        allocator: Option<&'a Overloads<'a>>,
        name: &str,
        placement: &[Operand<'a>],
        bytes: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let args = [&[Operand::Expr(bytes)], placement].concat();
        let new = Primitive::New {
            is_array: name.ends_with(']'),
        };
        match (allocator, placement) {
            (Some(allocator), []) => self
                .call_overloads(allocator, None, &args, false, span)
                .map(|call| self.heap_operator(new, call)),
            (Some(allocator), _) => self.call_overloads(allocator, None, &args, false, span),
            (None, []) => self
                .call_runtime("malloc", &[bytes], span)
                .map(|call| self.heap_operator(new, call)),
            (None, &[Operand::Expr(address)])
                if self.is_pointer(address.ty) || self.is_array(address.ty) =>
            {
                self.load(address)
            }
            (None, _) => {
                let args = args
                    .iter()
                    .map(|&arg| self.operand_expr(arg))
                    .collect::<Res<Small<_>>>()?;
                self.call_runtime(name, &args, span)
            }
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
        let helper = match given {
            Given::Nothing => "__wl_default_initialize_each",
            _ if given.operands().is_empty() => "__wl_value_initialize_each",
            _ => return Err(self.unsupported(span, "initialisers for arrays of varying length")),
        };
        // Building one here puts what is wrong with its constructor on the user's line.
        match self.new_value(self.deref(first).ty, given, span)? {
            Some(_) => self.call_runtime(helper, &[first, bytes], span),
            None => Ok(first),
        }
    }

    /// The class's own `operator new` or `operator delete`, or the user's replacement of the global one.
    fn allocation_functions(
        &mut self,
        ty: Type,
        name: &str,
        is_global: bool,
        span: Span,
    ) -> Res<Option<&'a Overloads<'a>>> {
        let name = Symbol::new(name);
        let class = self
            .record_of(self.innermost_element(ty))
            .filter(|_| !is_global);
        let own = match class {
            Some(record) if self.is_defined(record)? => self.lookup_member(record, name, span)?,
            _ => None,
        };
        let sets = match (
            own,
            self.binding(ScopeId::GLOBAL, name)
                .and_then(|binding| binding.ordinary),
        ) {
            (Some(Entity::Functions(sets)), _) => sets,
            (_, Some(Entity::Functions(sets)))
                if self.overloads(sets, u32::MAX).iter().any(|&decl| {
                    let head = self[decl].head;
                    !head.is_builtin()
                        && head.syntax.params.len() == 1
                        && head.has_body()
                        && self.is_marked_for_device(decl) != self.frame.is_host
                }) =>
            {
                sets
            }
            _ => return Ok(None),
        };
        Ok(Some(self.alloc(Overloads {
            converts_to: None,
            name,
            sets,
            explicit_args: None,
            point: u32::MAX,
            is_address: false,
            span,
        })))
    }

    /// Gives the storage of a `ty` back, through its class's own function if it has one.
    pub fn deallocate(
        &mut self,
        pointer: ExprRef<'a>,
        ty: Type,
        name: &str,
        is_global: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let raw = self.pointer_to(Type::VOID);
        let pointer = self.convert_scalar(pointer, raw);
        let delete = Primitive::Delete {
            is_array: name.ends_with(']'),
        };
        let Some(own) = self.allocation_functions(ty, name, is_global, span)? else {
            return self
                .call_runtime("free", &[pointer], span)
                .map(|call| self.heap_operator(delete, call));
        };
        let mut args = vec![Operand::Expr(pointer)];
        if !self
            .overloads(own.sets, u32::MAX)
            .iter()
            .any(|&decl| self[decl].head.syntax.params.len() == 1)
        {
            let size = self.layout(ty, span)?.size;
            args.push(Operand::Expr(self.int(size.into(), Type::ULONG, span)));
        }
        self.call_overloads(own, None, &args, false, span)
            .map(|call| self.heap_operator(delete, call))
    }

    pub fn delete_expression(
        &mut self,
        is_global: bool,
        is_array: bool,
        syntax: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let pointer = self.expr(syntax)?;
        let pointer = self.scalar_operand(pointer, None)?.unwrap_or(pointer);
        let pointer = self.load(pointer)?;
        let ty = self.pointee(pointer.ty).ok_or_else(|| {
            self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[pointer.ty],
                "`delete` needs a pointer",
            )
        })?;

        let (store, read) = self.share(pointer);
        let release = match is_array {
            true => self.delete_array(read, ty, is_global, span)?,
            false => self.delete_object(read, ty, is_global, span)?,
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

    fn delete_array(
        &mut self,
        pointer: ExprRef<'a>,
        ty: Type,
        is_global: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let allocator = self.allocation_functions(ty, "operatordelete[]", is_global, span)?;
        if !self.use_destructor(ty, span)? || !self.is_heap_exact(allocator) {
            return self.deallocate(pointer, ty, "operatordelete[]", is_global, span);
        }
        if allocator.is_some() {
            return Err(self.unsupported(span, "own allocators for arrays with destructors"));
        }
        let first = self.pointer_to(self.innermost_element(ty));
        self.call_runtime(
            "__wl_delete_counted",
            &[self.convert_scalar(pointer, first)],
            span,
        )
    }

    fn delete_object(
        &mut self,
        pointer: ExprRef<'a>,
        ty: Type,
        is_global: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        // Deleting an incomplete type only earns a warning.
        let destructor = self
            .record_of(ty)
            .filter(|&record| self.is_defined(record) != Ok(false))
            .map(|record| self.destructor(record, span));
        let Some(destructor) = destructor.transpose()?.flatten() else {
            return self.deallocate(pointer, ty, "operatordelete", is_global, span);
        };
        if let Some(slot) = self.virtual_slot(destructor) {
            let deleting =
                ExprKind::CallVirtual(destructor, slot + 1, self.alloc(self.slice(&[pointer])));
            return Ok(self.value(deleting, Type::VOID, span));
        }
        let destroy = self.destroy(self.deref(pointer), false, span)?;
        self.deallocate(pointer, ty, "operatordelete", is_global, span)
            .map(|free| self.sequence(destroy, free))
    }

    pub fn destroy(
        &mut self,
        object: ExprRef<'a>,
        dispatches: bool,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let object = self.materialize(object)?;
        match self.kind(object.ty) {
            TypeKind::Record(record) => self.check_destructible(record, span)?,
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Array(..)
                if self.cx.in_sfinae_context =>
            {
                return Err(self.ill_formed(span, "this type has no destructor"));
            }
            _ => {}
        }
        if self.cx.unevaluated {
            return Ok(self.value(ExprKind::Destroy(object), Type::VOID, span));
        }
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
                ExprKind::CallVirtual(destructor, slot, self.alloc(self.slice(&[this])))
            }
            _ => ExprKind::Destroy(object),
        };
        Ok(self.value(kind, Type::VOID, span))
    }
}

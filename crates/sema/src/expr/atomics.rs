//! The `__atomic_*`, `__scoped_atomic_*` and `__sync_*` builtins.

use crate::prelude::*;

/// Each with the operator that gives the new value from the old.
const UPDATES: [(&str, AtomicOp, Option<BinaryOp>); 8] = [
    ("add", AtomicOp::Add, Some(BinaryOp::Add)),
    ("sub", AtomicOp::Sub, Some(BinaryOp::Sub)),
    ("and", AtomicOp::And, Some(BinaryOp::And)),
    ("or", AtomicOp::Or, Some(BinaryOp::Or)),
    ("xor", AtomicOp::Xor, Some(BinaryOp::Xor)),
    ("nand", AtomicOp::Nand, Some(BinaryOp::And)),
    ("min", AtomicOp::Min, None),
    ("max", AtomicOp::Max, None),
];

/// By the values of `__ATOMIC_*` and `__MEMORY_SCOPE_*`.
const ORDERS: [MemoryOrder; 6] = {
    use MemoryOrder::*;
    [
        Relaxed,
        Acquire,
        Acquire,
        Release,
        AcquireRelease,
        Sequential,
    ]
};
const SCOPES: [MemoryScope; 6] = {
    use MemoryScope::*;
    [System, Device, Block, Warp, Thread, Cluster]
};

#[derive(Clone, Copy)]
struct Access<'a> {
    pointer: ExprRef<'a>,
    ty: Type,
    order: MemoryOrder,
    scope: MemoryScope,
    span: Span,
}

impl<'a> Sema<'a> {
    /// The entry that a constant picks. One that varies gets the strongest, which is always right.
    fn pick<T: Copy>(&mut self, table: &[T], strongest: T, number: Option<&ExprRef<'a>>) -> Res<T> {
        let number = number
            .map(|&number| {
                self.integer_operand(number)
                    .and_then(|number| self.folded(number))
            })
            .transpose()?;
        Ok(match number.map(|number| number.kind) {
            Some(ExprKind::Int(Wide(index))) => usize::try_from(index)
                .ok()
                .and_then(|index| table.get(index).copied())
                .unwrap_or(strongest),
            _ => strongest,
        })
    }

    pub fn atomic_builtin(
        &mut self,
        name: &str,
        mut args: &[ExprRef<'a>],
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let scope = if name.starts_with("__scoped_") {
            args.split_off_last()
        } else {
            None
        };
        let scope = self.pick(&SCOPES, MemoryScope::System, scope)?;
        let is_legacy = name.starts_with("__sync_");
        let operation = name
            .split_once(if is_legacy { "sync_" } else { "atomic_" })
            .map_or(name, |(_, operation)| operation);
        if let ("always_lock_free" | "is_lock_free", &[size, _]) = (operation, args) {
            let is_free = matches!(self.constant_integer(size), Ok(1 | 2 | 4 | 8));
            // Other sizes are the host's and its options' business.
            return Ok(is_free.then(|| self.int(1, Type::BOOL, span)));
        }
        if operation.starts_with("compare_exchange") {
            args.split_off_last();
        }
        let order = if is_legacy {
            None
        } else {
            args.split_off_last()
        };
        let order = self.pick(&ORDERS, MemoryOrder::Sequential, order)?;
        let Some((&pointer, values)) = args.split_first() else {
            let scope = if operation == "signal_fence" {
                MemoryScope::Thread
            } else {
                scope
            };
            let is_fence = matches!(operation, "thread_fence" | "signal_fence" | "synchronize");
            return Ok(is_fence
                .then(|| self.primitive(Primitive::Fence(order, scope), &[], Type::VOID, span)));
        };
        let pointer = self.load(pointer)?;
        let Some(ty) = self
            .pointee(pointer.ty)
            .map(Type::unqualified)
            .filter(|&ty| self.is_scalar(ty))
        else {
            return Err(self.unsupported(
                span,
                "atomic builtins on anything but a pointer to a scalar",
            ));
        };
        self.atomic_operation(
            operation,
            Access {
                pointer,
                ty,
                order,
                scope,
                span,
            },
            values,
        )
    }

    fn access(
        &mut self,
        op: AtomicOp,
        access: Access<'a>,
        values: &[ExprRef<'a>],
    ) -> Res<ExprRef<'a>> {
        let mut operands = Small::from_slice(&[access.pointer]);
        for &value in values {
            let is_byte_count =
                self.is_pointer(access.ty) && matches!(op, AtomicOp::Add | AtomicOp::Sub);
            let value =
                self.converted(value, if is_byte_count { Type::LONG } else { access.ty })?;
            operands.push(self.convert_scalar(value, access.ty));
        }
        let result = if op == AtomicOp::Store {
            Type::VOID
        } else {
            access.ty
        };
        Ok(self.primitive(
            Primitive::Atomic(op, access.order, access.scope),
            &operands,
            result,
            access.span,
        ))
    }

    fn atomic_operation(
        &mut self,
        operation: &str,
        access: Access<'a>,
        values: &[ExprRef<'a>],
    ) -> Res<Option<ExprRef<'a>>> {
        let span = access.span;
        let behind = |s: &mut Self, pointer| s.load(pointer).map(|pointer| s.deref(pointer));
        let store_in = |s: &mut Self, pointer, value| {
            behind(s, pointer)
                .and_then(|place| s.assign(place, crate::expr::Operand::Expr(value), span))
                .and_then(|done| s.voided(done))
        };
        Ok(Some(match (operation, values) {
            ("load_n", []) => self.access(AtomicOp::Load, access, &[])?,
            ("load", &[result]) => self
                .access(AtomicOp::Load, access, &[])
                .and_then(|old| store_in(self, result, old))?,
            ("store_n", [_]) => self.access(AtomicOp::Store, access, values)?,
            ("store", &[value]) => behind(self, value)
                .and_then(|value| self.access(AtomicOp::Store, access, &[value]))?,
            ("lock_release", []) => {
                self.access(AtomicOp::Store, access, &[self.int(0, Type::INT, span)])?
            }
            ("exchange_n" | "lock_test_and_set" | "swap", [_]) => {
                self.access(AtomicOp::Exchange, access, values)?
            }
            ("exchange", &[value, result]) => {
                let old = behind(self, value)
                    .and_then(|value| self.access(AtomicOp::Exchange, access, &[value]))?;
                store_in(self, result, old)?
            }
            ("val_compare_and_swap", [_, _]) => {
                self.access(AtomicOp::CompareExchange, access, values)?
            }
            ("bool_compare_and_swap", &[expected, new]) => {
                self.compare_exchange(access, expected, new, None)?
            }
            ("compare_exchange_n" | "compare_exchange", &[expected, new, _]) => {
                let new = if operation == "compare_exchange" {
                    behind(self, new)?
                } else {
                    new
                };
                let (store, expected) = self.load(expected).map(|expected| self.share(expected))?;
                let expected = self.deref(expected);
                self.compare_exchange(access, expected, new, Some(expected))
                    .map(|swapped| self.sequence(store, swapped))?
            }
            (_, &[value]) => return self.atomic_update(operation, access, value),
            _ => return Ok(None),
        }))
    }

    /// Whether the exchange took place. The old value goes to `observed`.
    fn compare_exchange(
        &mut self,
        access: Access<'a>,
        expected: ExprRef<'a>,
        new: ExprRef<'a>,
        observed: Option<ExprRef<'a>>,
    ) -> Res<ExprRef<'a>> {
        let Access { ty, span, .. } = access;
        let (store_expected, expected) = self
            .converted(expected, ty)
            .map(|expected| self.share(expected))?;
        let (store_old, old) = self
            .access(AtomicOp::CompareExchange, access, &[expected, new])
            .map(|old| self.share(old))?;
        let mut steps = self.sequence(store_expected, store_old);
        if let Some(place) = observed {
            steps = self.sequence(
                steps,
                self.place(ExprKind::Assign(place, old), place.ty, span),
            );
        }
        let bits = |value| match self.kind(ty) {
            TypeKind::Float(FloatKind::Float) => {
                self.value(ExprKind::BitCast(value), Type::UINT, span)
            }
            TypeKind::Float(FloatKind::Double) => {
                self.value(ExprKind::BitCast(value), Type::ULONG, span)
            }
            _ => value,
        };
        Ok(self.sequence(
            steps,
            self.compare(CompareOp::Eq, bits(old), bits(expected), span),
        ))
    }

    fn atomic_update(
        &mut self,
        operation: &str,
        access: Access<'a>,
        value: ExprRef<'a>,
    ) -> Res<Option<ExprRef<'a>>> {
        let Access { ty, span, .. } = access;
        let gives_old = operation
            .strip_prefix("fetch_and_")
            .or(operation.strip_prefix("fetch_"));
        let name = gives_old
            .or(operation.strip_suffix("_and_fetch"))
            .or(operation.strip_suffix("_fetch"));
        let Some(&(_, op, redo)) = UPDATES.iter().find(|row| Some(row.0) == name) else {
            return Ok(None);
        };
        if gives_old.is_some() {
            return self.access(op, access, &[value]).map(Some);
        }
        let number = if self.is_pointer(ty) { Type::LONG } else { ty };
        let (store, value) = self
            .converted(value, number)
            .map(|value| self.share(value))?;
        let old = self
            .access(op, access, &[value])
            .map(|old| self.convert_scalar(old, number))?;
        let new = match redo {
            Some(redo) if op == AtomicOp::Nand => self.compute_unary(
                UnaryOp::Complement,
                self.compute(redo, old, value, span),
                span,
            ),
            Some(redo) => self.compute(redo, old, value, span),
            None => self.primitive(
                if op == AtomicOp::Min {
                    Primitive::Min
                } else {
                    Primitive::Max
                },
                &[old, value],
                number,
                span,
            ),
        };
        Ok(Some(self.sequence(store, self.convert_scalar(new, ty))))
    }
}

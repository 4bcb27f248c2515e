//! Calls.

use warplens_ir::{Access, Args, Op, SignatureId, Space, Type, Value};
use warplens_sema::hir::{self, ExecutionSpace, Expr, ExprKind, FunctionType, TypeKind};

use super::place::Place;
use super::{Lowered, Lowerer};

impl<'a> Lowerer<'_, 'a> {
    /// The values in which an argument or result travels, unless it goes by address.
    pub(super) fn passed(&mut self, expr: &'a Expr<'a>) -> Lowered<Args> {
        let Some((scalar, _)) = self.shape(expr.ty)?.lanes() else {
            let place = self.spill(expr)?;
            return self.load_pieces(place, expr.ty);
        };
        Ok(self
            .value(expr)?
            .into_iter()
            .map(|value| self.storable(value, scalar))
            .collect())
    }

    /// Puts what [`Self::passed`] made in a place.
    pub(super) fn store_passed(
        &mut self,
        place: Place,
        ty: hir::Type,
        values: &[Value],
    ) -> Lowered<()> {
        let Some((scalar, _)) = self.shape(ty)?.lanes() else {
            return self.store_pieces(place, ty, values);
        };
        let values = values
            .iter()
            .map(|&value| self.unstore(value, scalar))
            .collect();
        self.store(place, ty, values).map(drop)
    }

    fn arguments(&mut self, args: &'a [&'a Expr<'a>], values: &mut Args) -> Lowered<()> {
        for &arg in args {
            if self.unit.is_passed_by_address(arg.ty) {
                values.push(self.materialize(arg)?.pointer);
            } else {
                values.extend(self.passed(arg)?);
            }
        }
        Ok(())
    }

    /// Those that `...` takes are evaluated and dropped.
    fn declared_arguments(
        &mut self,
        args: &'a [&'a Expr<'a>],
        declared: usize,
        values: &mut Args,
    ) -> Lowered<()> {
        let (declared, further) = args.split_at(declared.min(args.len()));
        self.arguments(declared, values)?;
        self.arguments(further, &mut Args::new())
    }

    /// Calls a constructor or destructor on a complete object, or on the given base of one.
    pub(super) fn construct(
        &mut self,
        object: Place,
        as_base: Option<hir::Subobject>,
        function: hir::FunctionId,
        args: &'a [&'a Expr<'a>],
    ) -> Lowered<()> {
        let mut values = Args::from_slice(&[self.change_space(object.pointer, Space::Generic)]);
        self.declared_arguments(args, self.program[function].ty.params.len(), &mut values)?;
        let as_base = as_base.filter(|it| self.program[it.record].has_virtual_base());
        self.call_directly(function, as_base, &values).map(drop)
    }

    /// Lowers any kind of call. A class is built `into` a place; any other result is given back.
    pub(super) fn call(&mut self, expr: &'a Expr<'a>, into: Option<Place>) -> Lowered<Args> {
        let by_address = into.filter(|_| self.unit.is_passed_by_address(expr.ty));
        let mut values: Args = by_address
            .iter()
            .map(|place| self.change_space(place.pointer, Space::Generic))
            .collect();
        let results = match expr.kind {
            ExprKind::Call(function, args) => {
                let hir::Function { ty, kind, .. } = self.program[function];
                let declared = ty.params.len() + usize::from(kind != hir::FunctionKind::Free);
                self.declared_arguments(args, declared, &mut values)?;
                self.call_directly(function, None, &values)?
            }
            ExprKind::CallIndirect(&(callee, args)) => {
                let TypeKind::Function(ty) = self.program.kind(self.target_of(callee.ty)) else {
                    return Err("this is not a pointer to a function".into());
                };
                values.insert(0, self.single(callee)?);
                self.arguments(args, &mut values)?;
                self.call_indirectly(ty, false, &values)?
            }
            ExprKind::CallVirtual(function, slot, args) => {
                let this = values.len();
                self.arguments(args, &mut values)?;
                let table = self.b.load(Type::PTR, values[this], Access::aligned(8));
                let entry = self.b.offset(table, 8 * u64::from(slot));
                values.insert(0, self.b.load(Type::PTR, entry, Access::aligned(8)));
                self.call_indirectly(self.program[function].ty, true, &values)?
            }
            _ => return Err("this is not a call".into()),
        };
        match (self.shape(expr.ty)?.lanes(), into) {
            (Some((scalar, _)), _) => Ok(results
                .into_iter()
                .map(|value| self.unstore(value, scalar))
                .collect()),
            (None, Some(place)) if by_address.is_none() => self
                .store_pieces(place, expr.ty, &results)
                .map(|()| Args::new()),
            _ => Ok(Args::new()),
        }
    }

    fn call_directly(
        &mut self,
        function: hir::FunctionId,
        as_base: Option<hir::Subobject>,
        values: &[Value],
    ) -> Lowered<Args> {
        if self.program[function].space == ExecutionSpace::Kernel {
            return Err("launching a kernel from device code is not supported".into());
        }
        if let Some(results) = self.opaque_call(function, values)? {
            return Ok(results);
        }
        let callee = self.unit.variant(function, as_base)?;
        let signature = &self.unit.module.function(callee).signature;
        if !signature
            .param_types()
            .eq(values.iter().map(|&value| self.b.ty(value)))
        {
            return Err(format!(
                "the arguments do not fit `{}`",
                self.program.describe_signature(function)
            ));
        }
        let types: Vec<Type> = signature.result_types().collect();
        let results = self.b.push_multi(Op::Call(callee), &types, values);
        if self.is_sketch() && self.program[function].attributes.no_return {
            self.abandon_block();
        }
        Ok(results)
    }

    /// `values` starts with the callee.
    fn call_indirectly(
        &mut self,
        ty: FunctionType,
        has_this: bool,
        values: &[Value],
    ) -> Lowered<Args> {
        if ty.variadic {
            return Err(
                "calling a function with a variable number of arguments is not supported".into(),
            );
        }
        let signature = self.unit.signature(ty, has_this, false)?;
        let types: Vec<Type> = signature.result_types().collect();
        self.unit.module.signatures.push(signature);
        let id = SignatureId::new(self.unit.module.signatures.len() - 1);
        Ok(self.b.push_multi(Op::CallIndirect(id), &types, values))
    }
}

//! Running calls and statements.

use crate::eval::memory::{Base, Bytes, Object};
use crate::eval::{Activation, Eval, Pointer, Scalar, Stop};
use crate::function::Implementation;
use crate::limits;
use crate::prelude::*;

const MAX_REMEMBERED_BYTES: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

impl<'a> Sema<'a> {
    /// Calls a function, with `this` before the arguments for a constructor.
    pub(super) fn run_call(
        &mut self,
        function: FunctionId,
        this: Option<Pointer<'a>>,
        args: &'a [ExprRef<'a>],
        result: Pointer<'a>,
        span: Span,
        caller: &mut Activation<'a>,
    ) -> Eval<()> {
        match self.program[function].name.as_str() {
            // A guess must not decide what a required constant and a run would answer differently.
            "__wl_is_constant_evaluated" if self.machine.patience.is_some() => {
                return Err(Stop::NotConstant);
            }
            "__wl_is_constant_evaluated" => {
                return self.write(result, Type::BOOL, None, Scalar::Int(1));
            }
            name @ ("malloc" | "free" | "operatornew" | "operatordelete")
                if self.is_cxx20() && this.is_none() =>
            {
                let Some(by) = caller.allocator else {
                    return Err(self.unsupported_step());
                };
                let frees = matches!(name, "free" | "operatordelete");
                let storage = self.run_allocation_function(frees, by, args, caller)?;
                let pointer = self.pointer_to(Type::VOID);
                return match frees {
                    true => Ok(()),
                    false => self.write(result, pointer, None, storage.into_scalar()),
                };
            }
            _ => {}
        }
        // Where a constant is needed, nvcc also takes simple constructors and library functions.
        // What the compiler writes is `constexpr` if all that it calls is ([dcl.fct.def.default]).
        if !self.head(function).specifiers.is_constexpr
            && !matches!(
                self.head(function).implementation,
                Implementation::Generated
            )
            && !((self.head(function).is_builtin() || this.is_some())
                && self.machine.patience.is_none())
        {
            // Compilers fold some functions of the C library, such as `strcmp`.
            let Function {
                is_extern_c, span, ..
            } = self.program[function];
            if is_extern_c && self.unit.is_system(span) {
                return Err(self.unsupported_step());
            }
            return Err(Stop::NotConstant);
        }
        if self.machine.depth >= limits::EVALUATION_DEPTH {
            return Err(self.give_up(
                span,
                "constant evaluation calls functions",
                limits::EVALUATION_DEPTH.into(),
                "deep",
            ));
        }
        let (first, temporaries) = (self.machine.objects.len(), caller.slots.len());
        let mut call = Activation {
            result: Some(result),
            allocator: self.allocator_behind(function).or(caller.allocator),
            ..Activation::default()
        };
        if let Some(this) = this {
            let pointer = self.pointer_to(Type::VOID);
            let slot = self.slot(LocalId(0), pointer, span, &mut call)?;
            self.write(slot, pointer, None, this.into_scalar())?;
        }
        for (&arg, index) in args.iter().zip(u32::from(this.is_some())..) {
            let slot = self.slot(LocalId(index), arg.ty, span, &mut call)?;
            self.build(arg, slot, None, caller)?;
            self.destroy_later((slot, arg.ty), true, span, &mut call);
        }
        // The caller's temporaries outlive the call.
        let first = if caller.slots.len() == temporaries {
            first
        } else {
            self.machine.objects.len()
        };
        let key = self
            .plain_arguments(&call, args)
            .filter(|_| this.is_none() && call.cleanups.is_empty())
            .map(|bytes| (function, bytes));
        if let Some(bytes) = key
            .as_ref()
            .and_then(|key| self.machine.results.get(key))
            .cloned()
        {
            self.machine.release_from(first);
            return self.write_bytes(
                result,
                &Object {
                    bytes,
                    ..Object::default()
                },
            );
        }
        let body = self
            .read_body(function)
            .map_err(|failure| self.hard(failure))?
            .ok_or_else(|| self.unsupported_step())?;
        call.locals = body.locals;
        self.machine.depth += 1;
        let live_allocations = self.machine.live_allocations;
        let flow = self.nested(span, |s| {
            Ok(s.run_block(body.statements, &mut call).and_then(|flow| {
                s.run_block(body.epilogue, &mut call)?;
                s.unwind(0, &mut call).map(|()| flow)
            }))
        });
        self.machine.depth -= 1;
        self.machine.release_from(first);
        let ty = self.program[function].ty.result;
        if flow?? != Flow::Return && !self.is_void(ty) {
            return Err(Stop::NotConstant);
        }
        if let (Some(key), false) = (key, self.is_void(ty)) {
            let size = self.data_size(ty)?;
            let value = self.read_bytes(result, size)?;
            if value.pointers.is_empty()
                && size <= MAX_REMEMBERED_BYTES
                && self.machine.live_allocations == live_allocations
            {
                self.machine.results.insert(key, value.bytes);
            }
        }
        Ok(())
    }

    /// The bytes of a call's arguments, if they are all that its result can depend on.
    fn plain_arguments(&self, call: &Activation<'a>, args: &[ExprRef<'a>]) -> Option<Bytes> {
        let mut bytes = Bytes::new();
        for index in 0..args.len() as u32 {
            let Base::Object(index) = call.slots.get(&LocalId(index))?.base else {
                return None;
            };
            let object = self
                .machine
                .objects
                .get(index)
                .filter(|object| object.pointers.is_empty())?;
            bytes.extend_from_slice(&object.bytes);
        }
        (bytes.len() as u64 <= MAX_REMEMBERED_BYTES).then_some(bytes)
    }

    fn run_block(&mut self, statements: &'a [Stmt<'a>], call: &mut Activation<'a>) -> Eval<Flow> {
        let (mut flow, mark) = (Flow::Next, call.cleanups.len());
        for statement in statements {
            flow = self.run_statement(statement, call)?;
            if flow != Flow::Next {
                break;
            }
        }
        self.unwind(mark, call).map(|()| flow)
    }

    fn run_initializer(
        &mut self,
        value: ExprRef<'a>,
        to: Pointer<'a>,
        bits: Option<BitField>,
        call: &mut Activation<'a>,
    ) -> Eval<()> {
        self.full_expression(call, |s, call| s.build(value, to, bits, call))
    }

    fn run_condition(&mut self, condition: ExprRef<'a>, call: &mut Activation<'a>) -> Eval<bool> {
        self.full_expression(call, |s, call| s.holds_true(condition, call))
    }

    fn run_expression(&mut self, expr: ExprRef<'a>, call: &mut Activation<'a>) -> Eval<()> {
        self.full_expression(call, |s, call| s.run_for_effects(expr, call))
    }

    fn run_statement(&mut self, statement: &'a Stmt<'a>, call: &mut Activation<'a>) -> Eval<Flow> {
        let span = statement.span;
        self.spend(1, span)?;
        match statement.kind {
            StmtKind::Block(statements) => return self.run_block(statements, call),
            StmtKind::Declare(id, value) => {
                let ty = call.locals[id.0 as usize].ty;
                let slot = self.slot(id, ty, span, call)?;
                value.map_or(Ok(()), |value| {
                    self.run_initializer(value, slot, None, call)
                })?;
                self.destroy_later((slot, ty), true, span, call);
            }
            StmtKind::Expr(expr) => self.run_expression(expr, call)?,
            StmtKind::Init(place, value) => self
                .address(place, call)
                .and_then(|at| self.run_initializer(value, at, self.bit_field(place), call))?,
            // [dcl.constexpr]
            StmtKind::SetVtables(_, record) if self[record].has_virtual_base => {
                return Err(Stop::NotConstant);
            }
            StmtKind::SetVtables(place, record) => {
                let (object, pointer) = (self.address(place, call)?, self.pointer_to(Type::VOID));
                for (offset, index) in self.table_offsets(record).into_iter().zip(0..) {
                    let address = Scalar::Pointer(Pointer::to(Base::Static(Addressed::Vtable(
                        record, index,
                    ))));
                    self.write(object.plus(offset as i64), pointer, None, address)?;
                }
            }
            StmtKind::If(condition, then, otherwise) => {
                let branch = if self.run_condition(condition, call)? {
                    Some(then)
                } else {
                    otherwise
                };
                return branch.map_or(Ok(Flow::Next), |branch| self.run_statement(branch, call));
            }
            StmtKind::Loop(cycle) => return self.run_loop(cycle, call),
            StmtKind::Switch(value, body) => {
                let value = self.full_expression(call, |s, call| s.integer(value, call))?;
                let flow = match self.run_from(
                    body,
                    &|label| {
                        matches!(
                            label,
                            StmtKind::Case(&(first, last)) if (first..=last).contains(&value)
                        )
                    },
                    call,
                )? {
                    None => {
                        self.run_from(body, &|label| matches!(label, StmtKind::Default), call)?
                    }
                    flow => flow,
                };
                return Ok(flow
                    .filter(|&flow| flow != Flow::Break)
                    .unwrap_or(Flow::Next));
            }
            StmtKind::Case(..) | StmtKind::Default | StmtKind::Label(_) => {}
            StmtKind::Break => return Ok(Flow::Break),
            StmtKind::Continue => return Ok(Flow::Continue),
            StmtKind::Return(value) => {
                value.zip(call.result).map_or(Ok(()), |(value, result)| {
                    self.run_initializer(value, result, None, call)
                })?;
                return Ok(Flow::Return);
            }
            StmtKind::Goto(_) | StmtKind::Asm(_) => return Err(Stop::NotConstant),
            StmtKind::Unknown(id) => return Err(self.stop_at(None, id)),
        }
        Ok(Flow::Next)
    }

    fn run_loop(&mut self, cycle: &'a Loop<'a>, call: &mut Activation<'a>) -> Eval<Flow> {
        let mut must_test = cycle.tests_first;
        loop {
            if let (Some(condition), true) = (cycle.condition, must_test)
                && !self.run_condition(condition, call)?
            {
                return Ok(Flow::Next);
            }
            match self.run_statement(cycle.body, call)? {
                Flow::Break => return Ok(Flow::Next),
                Flow::Return => return Ok(Flow::Return),
                Flow::Next | Flow::Continue => cycle
                    .step
                    .map_or(Ok(()), |step| self.run_expression(step, call))?,
            }
            must_test = true;
        }
    }

    /// Runs a `switch` body from the first label that fits. `None` if there is none.
    fn run_from(
        &mut self,
        statement: &'a Stmt<'a>,
        fits: &dyn Fn(StmtKind) -> bool,
        call: &mut Activation<'a>,
    ) -> Eval<Option<Flow>> {
        let StmtKind::Block(statements) = statement.kind else {
            return Ok(fits(statement.kind).then_some(Flow::Next));
        };
        self.spend(statements.len() as u64 / 8, statement.span)?;
        for (index, inner) in statements.iter().enumerate() {
            match self.run_from(inner, fits, call)? {
                Some(Flow::Next) => {
                    return self.run_block(&statements[index + 1..], call).map(Some);
                }
                None => {}
                flow => return Ok(flow),
            }
        }
        Ok(None)
    }
}

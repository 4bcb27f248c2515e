//! Walks into calls, and guesses what those do that have no body to walk.

use std::mem;

use warplens_preprocess::Span;
use warplens_sema::hir::{
    Body, Expr, ExprKind, FunctionId, LocalId, Node, Primitive, Type, TypeKind,
};
use warplens_target::TargetSet;

use super::Walk;
use super::memory::State;
use super::stmt::{Exit, Switch};
use super::value::{Address, Kind, Unknown, Value};
use crate::reach::{self, Arrival};
use crate::survey::{self, Edge};

/// The walk gives up at calls that nest deeper.
const MAX_DEPTH: usize = 200;

pub(super) struct Frame<'a> {
    pub function: FunctionId,
    /// See [`reach::entry_point`].
    pub entry: Option<Span>,
    /// Inside a `__noinline__` or recursive call, where constant arguments may or may not fold.
    pub is_out_of_line: bool,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub switches: Vec<Switch>,
    pub labels: Vec<State>,
    pub returned: (State, Value),
    /// How many paths have returned so far.
    pub returns: u64,
    /// How many jumps an optimiser may find to be always taken, so that the code after them goes.
    pub doubtful_jumps: u64,
    /// The locals in scope that have a destructor.
    pub to_destroy: Vec<LocalId>,
    /// The places outside the locals that were last given a constant, the latest first.
    pub constant_stores: Vec<&'a Expr<'a>>,
    body: &'a Body<'a>,
    /// The index of its first local in [`State::objects`].
    base: usize,
}

/// What a call with run-time arguments gave, and for which targets.
pub(super) struct Outcome {
    possible: TargetSet,
    certain: TargetSet,
    returning: TargetSet,
    result: Value,
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn local(&mut self, local: LocalId) -> Value {
        Value::address(self.frame().base + local.0 as usize)
    }

    /// Starts a local's lifetime, which in a loop happens more than once.
    pub(super) fn fresh_local(&mut self, local: LocalId) -> Value {
        let object = self.frame().base + local.0 as usize;
        if let Some(slot) = self.state.objects.get_mut(object) {
            *slot = None;
        }
        Value::address(object)
    }

    pub(super) fn destroy_with_block(&mut self, local: LocalId) {
        let ty = self.frame().body.locals[local.0 as usize].ty;
        if survey::destructor(self.program, ty).is_some() {
            self.frame().to_destroy.push(local);
        }
    }

    /// Runs the destructors of all locals in scope but the first `kept`.
    pub(super) fn destroy_locals(&mut self, kept: usize) {
        for index in (kept..self.frame().to_destroy.len()).rev() {
            let local = self.frame().to_destroy[index];
            let (declared, address) = (
                self.frame().body.locals[local.0 as usize],
                self.local(local),
            );
            self.destroy(address, declared.ty, declared.span);
        }
    }

    pub(super) fn destroy(&mut self, address: Value, ty: Type, span: Span) {
        if let Some(destructor) = survey::destructor(self.program, ty) {
            self.call_body(destructor, span, &[address]);
        }
    }

    pub(super) fn call_expr(&mut self, expr: &'a Expr<'a>) -> Value {
        match expr.kind {
            ExprKind::Call(function, args) => self.call(expr, function, None, args),
            ExprKind::CallIndirect(pointer, args) => {
                let (pointer, values) = (self.eval(pointer), self.arguments(None, args));
                let function = match pointer.kind {
                    Kind::Function(function) => Some(function),
                    _ => None,
                };
                self.call_through(pointer, function, expr.span, values)
            }
            ExprKind::CallVirtual(_, slot, args) => {
                let values = self.arguments(None, args);
                let table = values
                    .first()
                    .map_or(Value::RUNTIME, |this| self.state.load(this, 8));
                let function = match table.kind {
                    Kind::Vtable(record, index) => self.program[record].vtables[index]
                        .slots
                        .get(slot as usize)
                        .copied()
                        .flatten(),
                    _ => None,
                };
                self.call_through(table, function, expr.span, values)
            }
            ExprKind::Builtin(builtin, args) => {
                let values = self.arguments(None, args);
                let result = self.guess(args.iter().map(|arg| arg.ty), values);
                if builtin.effects().is_removable() {
                    return result.owing(self.assemble_if_used(Node::Expr(expr)));
                }
                self.assemble(Node::Expr(expr));
                self.forget_stores();
                self.consume(result);
                Value::RUNTIME
            }
            ExprKind::Primitive(primitive, args) => {
                let values = self.arguments(None, args);
                self.primitive(primitive, args, values)
            }
            ExprKind::Unknown(_, args) => {
                self.arguments(None, args)
                    .into_iter()
                    .for_each(|value| self.consume(value));
                Value::FOLDABLE
            }
            _ => self.eval(expr),
        }
    }

    fn arguments(&mut self, this: Option<Value>, args: &'a [&'a Expr<'a>]) -> Vec<Value> {
        this.into_iter()
            .chain(args.iter().map(|arg| self.eval(arg)))
            .collect()
    }

    pub(super) fn call(
        &mut self,
        expr: &'a Expr<'a>,
        function: FunctionId,
        this: Option<Value>,
        args: &'a [&'a Expr<'a>],
    ) -> Value {
        let is_constructor = this.is_some();
        let values = self.arguments(this, args);
        if survey::entered_body(self.program, function).is_some() {
            self.assemble(Node::Expr(expr));
            let result = self.call_body(function, expr.span, &values);
            if self.program[function].attributes.no_return {
                self.state = State::default();
            }
            for arg in args {
                self.destroy(Value::FOLDABLE, arg.ty, expr.span);
            }
            return result;
        }
        let declared = &self.program[function];
        if let ([a, b], [first, second], name @ ("min" | "max")) =
            (&values[..], args, declared.name.as_str())
            && declared.span.is_builtin()
            && first.ty == second.ty
            && let Some(extreme) = extreme(a, b, name == "min")
        {
            return extreme;
        }
        let is_scalar =
            |ty| !matches!(self.program.kind(ty), TypeKind::Pointer(_) | TypeKind::Void);
        let is_pure = !is_constructor
            && !args.is_empty()
            && is_scalar(expr.ty)
            && args.iter().all(|arg| is_scalar(arg.ty));
        let this_type = is_constructor.then_some(expr.ty);
        let result = self.guess(
            this_type.into_iter().chain(args.iter().map(|arg| arg.ty)),
            values,
        );
        // What threads compute together depends on which of them take part.
        let is_collective = declared.name.as_str().contains("sync");
        if !is_pure || is_collective {
            self.forget_stores();
            self.assemble(Node::Expr(expr));
            self.pay(result.owed);
            return if is_collective {
                Value::RUNTIME
            } else {
                result
            };
        }
        // Whether an unused result lets the call go depends on a body that is not here.
        let certain = mem::take(&mut self.state.certain);
        self.pay(result.owed);
        self.state.certain = certain;
        result.owing(self.may_assemble(Node::Expr(expr)))
    }

    fn call_through(
        &mut self,
        pointer: Value,
        function: Option<FunctionId>,
        span: Span,
        values: Vec<Value>,
    ) -> Value {
        match function.filter(|&id| survey::entered_body(self.program, id).is_some()) {
            Some(function) if !self.frame().is_out_of_line => {
                self.call_body(function, span, &values)
            }
            _ => {
                values
                    .into_iter()
                    .chain([pointer])
                    .for_each(|value| self.consume(value));
                Value::RUNTIME
            }
        }
    }

    /// The result of an operation that the walk cannot look into, which may write through each
    /// pointer to what is not `const`. For a constructor, the first type is its class.
    fn guess(&mut self, types: impl Iterator<Item = Type>, values: Vec<Value>) -> Value {
        let mut result = if values.is_empty() {
            Value::RUNTIME
        } else {
            Value::FOLDABLE
        };
        let (mut outputs, is_alone) = (Vec::new(), values.len() == 1);
        for (ty, value) in types.zip(values) {
            let Kind::Address(_) = value.kind else {
                result = result.mixed(&value);
                continue;
            };
            let pointee = match self.program.kind(ty) {
                TypeKind::Pointer(pointee) => pointee,
                _ => ty,
            };
            let is_class = matches!(self.program.kind(pointee), TypeKind::Record(_));
            let (whole, size) = (extent(&value, is_class), self.size(pointee));
            let contents = self.state.load(&whole, size);
            // An object with no data of its own, such as a thread group, stands for the hardware.
            let is_hardware = contents.kind == Kind::Undefined && (is_alone || pointee.is_const());
            result =
                result
                    .mixed(&contents)
                    .mixed(if is_hardware { &Value::RUNTIME } else { &value });
            if !pointee.is_const() {
                outputs.push((whole, size));
            }
        }
        for (address, size) in outputs {
            self.store(&address, size, result.clone());
        }
        result
    }

    fn primitive(&mut self, primitive: Primitive, args: &[&Expr], values: Vec<Value>) -> Value {
        match (primitive, &values[..]) {
            (Primitive::Unreachable, _) => self.state = State::default(),
            (Primitive::Min | Primitive::Max, [a, b]) => {
                return extreme(a, b, primitive == Primitive::Min).unwrap_or_else(|| a.mixed(b));
            }
            (Primitive::MemCopy | Primitive::MemMove, [to, from, size])
                if size.constant().is_some() =>
            {
                let size = size
                    .constant()
                    .and_then(|size| size.try_into().ok())
                    .unwrap_or(u32::MAX);
                self.store(to, size, self.state.load(from, size));
            }
            (Primitive::Printf | Primitive::Atomic(..), _) => {
                values.into_iter().for_each(|value| self.consume(value))
            }
            (Primitive::MemCopy | Primitive::MemMove | Primitive::MemSet, _) => {
                let written = self.guess(args.iter().map(|arg| arg.ty), values);
                self.pay(written.owed);
            }
            _ => return self.guess(args.iter().map(|arg| arg.ty), values),
        }
        Value::RUNTIME
    }

    /// Walks a function that is assembled on its own, because its address is kept.
    pub(super) fn keep(
        &mut self,
        caller: FunctionId,
        callee: FunctionId,
        span: Span,
        arrival: Arrival,
    ) {
        if !self.survey[callee].is_risky {
            return;
        }
        let Arrival {
            mut chain,
            possible,
            certain,
        } = arrival;
        chain.push(Edge {
            caller,
            callee,
            span,
            targets: possible,
        });
        let entry = chain.iter().fold(None, |outer, edge| {
            reach::entry_point(self.context, edge, outer)
        });
        let state = mem::replace(
            &mut self.state,
            State {
                possible,
                certain,
                objects: Vec::new(),
            },
        );
        let (chain, frames) = (
            mem::replace(&mut self.chain, chain),
            mem::take(&mut self.frames),
        );
        let result = self.enter(callee, entry, &[]);
        self.consume(result);
        (self.state, self.chain, self.frames) = (state, chain, frames);
    }

    fn call_body(&mut self, callee: FunctionId, span: Span, values: &[Value]) -> Value {
        if self.is_over() {
            return Value::UNDEFINED;
        }
        let &mut Frame {
            function: caller,
            entry,
            ..
        } = self.frame();
        let edge = Edge {
            caller,
            callee,
            span,
            targets: self.state.possible,
        };
        let entry = reach::entry_point(self.context, &edge, entry);
        let key = (callee, entry.filter(|_| self.survey[callee].is_risky));
        let (possible, certain) = (self.state.possible, self.state.certain);
        let is_general = values.iter().all(|value| *value == Value::RUNTIME);
        if let Some(known) = self.outcomes.get(&key).filter(|_| is_general)
            && possible.is_subset(known.possible)
            && certain.is_subset(known.certain)
        {
            self.state.possible &= known.returning;
            self.state.certain &= known.returning;
            return known.result.clone();
        }
        // The second time round stands for all deeper ones.
        if self
            .frames
            .iter()
            .filter(|frame| frame.function == callee)
            .count()
            > 1
        {
            let result = values
                .iter()
                .fold(Value::FOLDABLE, |result, value| result.mixed(value));
            values.iter().for_each(|value| self.consume(value.clone()));
            return result;
        }
        self.chain.push(edge);
        let result = self.enter(callee, entry, values);
        self.chain.pop();
        if is_general {
            let returning = self.state.possible;
            self.outcomes.insert(
                key,
                Outcome {
                    possible,
                    certain,
                    returning,
                    result: result.clone(),
                },
            );
        }
        result
    }

    /// Parameters beyond `values` hold run-time data.
    pub(super) fn enter(
        &mut self,
        function: FunctionId,
        entry: Option<Span>,
        values: &[Value],
    ) -> Value {
        let Some(body) = survey::entered_body(self.program, function) else {
            return Value::RUNTIME;
        };
        self.gave_up |= self.chain.len() > MAX_DEPTH;
        let has_constants = values.iter().any(|value| value.kind != Value::RUNTIME.kind);
        let stays_a_call = self.program[function].attributes.no_inline
            || self.frames.iter().any(|frame| frame.function == function);
        let is_out_of_line = has_constants
            && (stays_a_call || self.frames.last().is_some_and(|frame| frame.is_out_of_line));
        let (base, certain) = (self.state.objects.len(), self.state.certain);
        self.state.objects.resize(base + body.locals.len(), None);
        for (index, param) in body
            .locals
            .iter()
            .take(body.param_count as usize)
            .enumerate()
        {
            let value = values.get(index).cloned().unwrap_or(Value::RUNTIME);
            self.store(&Value::address(base + index), self.size(param.ty), value);
        }
        self.frames.push(Frame {
            function,
            entry,
            is_out_of_line,
            breaks: Vec::new(),
            continues: Vec::new(),
            switches: Vec::new(),
            labels: vec![State::default(); body.label_count as usize],
            returned: (State::default(), Value::UNDEFINED),
            returns: 0,
            doubtful_jumps: 0,
            to_destroy: Vec::new(),
            constant_stores: Vec::new(),
            body,
            base,
        });
        let result = self.run(body);
        self.frames.pop();
        self.state.objects.truncate(base);
        self.regain(certain);
        if stays_a_call && result.constant().is_some() {
            result.blurred()
        } else {
            result
        }
    }

    fn run(&mut self, body: &'a Body<'a>) -> Value {
        let function = self.frame().function;
        let start = self.survey[function].has_goto.then(|| self.state.clone());
        let mut labels = Vec::new();
        self.block(body.statements);
        // A jump may lead backwards, so the body is walked until no label learns anything new.
        while let Some(start) = &start
            && labels != self.frame().labels
            && !self.is_finished()
        {
            labels.clone_from(&self.frame().labels);
            self.state.clone_from(start);
            self.block(body.statements);
        }
        let (returned, result) = mem::replace(
            &mut self.frame().returned,
            (State::default(), Value::UNDEFINED),
        );
        let result = self.meet_with(Value::UNDEFINED, returned, result);
        self.block(body.epilogue);
        result
    }
}

/// The lesser or greater of two constants.
fn extreme(a: &Value, b: &Value, is_min: bool) -> Option<Value> {
    let is_first = (a.constant()? < b.constant()?) == is_min;
    Some(if is_first { a } else { b }.clone())
}

/// A pointer to a scalar may stand for the whole array that it points into.
fn extent(pointer: &Value, is_class: bool) -> Value {
    match pointer.kind {
        Kind::Address(address) if !is_class && address.within.1 != u32::MAX => {
            let offset = Err(address.offset.err().unwrap_or(Unknown::Foldable));
            Value::from(Kind::Address(Address { offset, ..address })).owing(pointer.owed)
        }
        _ => pointer.clone(),
    }
}

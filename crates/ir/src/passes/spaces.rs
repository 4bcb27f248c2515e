//! Address-space inference: gives each generic pointer whose origin is known its specific space.
//!
//! Variables and slots lie in their own spaces, and the pointers that a kernel is launched with are
//! global. That knowledge flows along offsets, selects and block parameters. Each pointer so derived
//! gets a twin in its space; memory operations use the twin, and everything else its generic form.

use warplens_db::AddressSpace;

use super::{Context, pointers};
use crate::{
    Abi, BinaryOp, Builder, CastOp, Function, Op, Space, Symbol, Type, Value, operand_ranges,
};

/// How far offset arithmetic is followed.
const MAX_DEPTH: usize = 6;

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let spaces = infer(cx, func);
    let twins = vec![None; func.values.len()];
    Builder::edit(func, |builder| Rewriter { spaces, twins }.run(builder));
    true
}

fn infer(cx: Context, func: &Function) -> Vec<Option<Space>> {
    let params = || func.params().iter().zip(&cx.decl.signature.params);
    let is_aggregate =
        |value| params().any(|(&p, abi)| p == value && matches!(abi, Abi::InMemory { .. }));
    let is_read_from_aggregate = |value: Value| {
        if !matches!(func[value].op, Op::Load(_)) {
            return false;
        }
        let mut pointer = func[value].args[0];
        for _ in 0..MAX_DEPTH {
            if func[pointer].op == Op::PtrAdd {
                pointer = func[pointer].args[0];
            }
        }
        is_aggregate(pointer)
    };
    let is_kernel = cx.decl.kernel.is_some();
    let source = |value: Value| match func[value].op {
        Op::Slot(_) => Space::Local,
        Op::Address(Symbol::Global(id)) => cx.module.global(id).space,
        Op::Cast(CastOp::Space) => match func.ty(func[value].args[0]) {
            Type::Ptr(Space::Other(_)) => Space::Generic,
            from => from.space().unwrap_or(Space::Generic),
        },
        _ if !is_kernel => Space::Generic,
        Op::Param if is_aggregate(value) => Space::Param,
        Op::Param => Space::Global,
        Op::Load(_) if is_read_from_aggregate(value) => Space::Global,
        Op::Cast(CastOp::Bits) if is_read_from_aggregate(func[value].args[0]) => Space::Global,
        _ => Space::Generic,
    };
    let mut spaces =
        pointers::propagate(func, source, |a, b| if a == b { a } else { Space::Generic });
    spaces
        .iter_mut()
        .for_each(|space| _ = space.take_if(|space| *space == Space::Generic));
    spaces
}

struct Rewriter {
    spaces: Vec<Option<Space>>,
    twins: Vec<Option<Value>>,
}

impl Rewriter {
    fn space(&self, value: Value) -> Option<Space> {
        *self.spaces.get(value.index())?
    }

    fn run(&mut self, builder: &mut Builder) {
        for block in builder.func.block_ids() {
            builder.block = block;
            let insts = std::mem::take(&mut builder.func[block].insts);
            for index in 0..builder.func[block].params.len() {
                let param = builder.func[block].params[index];
                let Some(space) = self.space(param) else {
                    continue;
                };
                if block == Function::ENTRY {
                    self.enter_space(builder, param);
                    continue;
                }
                let twin = builder
                    .func
                    .create(Op::Param, Type::Ptr(space), &[], builder.loc);
                builder.func[block].params[index] = twin;
                self.become_generic_form(builder, param, twin);
            }
            for inst in insts {
                builder.loc = builder.func[inst].loc;
                self.rewrite(builder, inst);
            }
            let mut exit = std::mem::take(&mut builder.func[block].exit);
            for edge in exit.edges_mut() {
                for (index, arg) in edge.args.iter_mut().enumerate() {
                    // The target's parameter may or may not have been replaced by its twin yet.
                    let param = builder.func[edge.to].params[index];
                    let is_twin = param.index() >= self.spaces.len();
                    let space = if is_twin {
                        builder.ty(param).space()
                    } else {
                        self.space(param)
                    };
                    if let Some(space) = space {
                        *arg = self.twin(builder, *arg, space);
                    }
                }
            }
            builder.func[block].exit = exit;
        }
        builder.func.resolve_aliases();
        super::dead_code::run(&mut builder.func);
    }

    fn rewrite(&mut self, builder: &mut Builder, inst: Value) {
        let (op, args) = (builder.func[inst].op, builder.func[inst].args.clone());
        if let Op::Builtin(operation) = op
            && let Some(tested) = operation.tested_space()
            && let Some(answer) = self.space(args[0]).and_then(|space| lies_in(space, tested))
        {
            let answer = builder.constant(builder.ty(inst), answer.into());
            return builder.func.replace(inst, answer);
        }
        let twin = match (op, self.space(inst)) {
            (Op::PtrAdd, Some(space)) => {
                let base = self.twin(builder, args[0], space);
                let bytes = if space.offset_type() == Type::I32 {
                    narrow(builder, args[1], 0)
                } else {
                    args[1]
                };
                builder.ptr_add(base, bytes)
            }
            (Op::Select, Some(space)) => {
                let [a, b] = [args[1], args[2]].map(|arg| self.twin(builder, arg, space));
                builder.select(args[0], a, b)
            }
            (Op::Cast(CastOp::Space), Some(_)) => args[0],
            _ => {
                self.use_twins(builder, inst);
                builder.place(inst);
                builder
                    .func
                    .results(inst)
                    .for_each(|result| self.enter_space(builder, result));
                return;
            }
        };
        self.become_generic_form(builder, inst, twin);
    }

    /// Lets an instruction that takes pointers of any space use the specific ones.
    fn use_twins(&mut self, builder: &mut Builder, inst: Value) {
        let args = builder.func[inst].args.clone();
        if let Op::Builtin(operation) = builder.func[inst].op
            && let Some(inferred) = operation.inferred_space()
            && let Some(at) = operand_ranges(operation)
                .nth(inferred.operand)
                .map(|range| range.start)
            && let Some(space) = self.space(args[at])
            && inferred
                .spaces
                .iter()
                .any(|allowed| allowed.0 == space.number())
        {
            builder.func[inst].args[at] = self.twin(builder, args[at], space);
        }
        let Some(space) = args.first().and_then(|&pointer| self.space(pointer)) else {
            return;
        };
        let is_shared_or_global = matches!(space, Space::Global | Space::Shared | Space::Cluster);
        let count = match &mut builder.func[inst].op {
            Op::Load(access) | Op::Store(access) if !is_shared_or_global => {
                // No other thread can change such memory.
                access.atomic = None;
                1
            }
            Op::Load(_) | Op::Store(_) => 1,
            Op::Atomic(..) => usize::from(is_shared_or_global),
            Op::Compare(condition) if self.space(args[1]) == Some(space) => {
                // An array may start at address zero, and loops step to just before one.
                *condition = condition.with_sign(space != Space::Global);
                2
            }
            _ => 0,
        };
        for index in 0..count {
            builder.func[inst].args[index] = self.twin(builder, args[index], space);
        }
        if let Op::Load(access) = &mut builder.func[inst].op {
            access.invariant |= space.is_read_only();
        }
    }

    /// Makes the twin of a pointer that is not derived from another.
    fn enter_space(&mut self, builder: &mut Builder, pointer: Value) {
        if let Some(space) = self.space(pointer) {
            self.twins[pointer.index()] =
                Some(builder.cast(CastOp::Space, pointer, Type::Ptr(space)));
        }
    }

    /// Redefines `pointer` as the generic form of its twin.
    fn become_generic_form(&mut self, builder: &mut Builder, pointer: Value, twin: Value) {
        self.twins[pointer.index()] = Some(twin);
        builder.func[pointer].op = Op::Cast(CastOp::Space);
        builder.func[pointer].args = smallvec::smallvec![twin];
        builder.place(pointer);
    }

    fn twin(&mut self, builder: &mut Builder, pointer: Value, space: Space) -> Value {
        // Only constants, and pointers that derive from nothing but `Undef`, have none.
        self.twins[pointer.index()].unwrap_or_else(|| {
            let op = builder.func[pointer].op;
            builder.func.intern(
                if op.is_constant() { op } else { Op::Undef },
                Type::Ptr(space),
            )
        })
    }
}

/// What a test for one space says of a pointer into another. The windows of the rest overlap.
fn lies_in(space: Space, tested: AddressSpace) -> Option<bool> {
    let apart = [Space::Global, Space::Shared, Space::Local];
    let is_apart = apart.contains(&space) && apart.iter().any(|it| it.number() == tested.0);
    is_apart.then(|| space.number() == tested.0)
}

/// The low 32 bits of an offset, computed without 64-bit arithmetic where that is possible.
fn narrow(builder: &mut Builder, value: Value, depth: usize) -> Value {
    let (op, args) = (builder.func[value].op, builder.func[value].args.clone());
    match op {
        Op::Cast(CastOp::ZeroExtend) => builder.resize(args[0], Type::I32, false),
        Op::Cast(CastOp::SignExtend) => builder.resize(args[0], Type::I32, true),
        Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl), _)
            if depth < MAX_DEPTH =>
        {
            let left = narrow(builder, args[0], depth + 1);
            let right = if op.is_shift() {
                args[1]
            } else {
                narrow(builder, args[1], depth + 1)
            };
            builder.binary(op, left, right)
        }
        _ => builder.extract(value, 0, Type::I32),
    }
}

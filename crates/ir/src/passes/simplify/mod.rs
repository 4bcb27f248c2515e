//! Folding, common subexpressions and redundant loads, in one walk down the dominator tree.
//!
//! Each instruction is offered to the folding rules, which may build others in its place, and then
//! looked up among the pure instructions that dominate it. The walk reaches a join after all its
//! forward predecessors, so a chain of decided branches collapses in one go.

mod bounds;
mod compare;
mod convert;
mod float;
mod integer;
mod memory;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Context, Purpose, dead_code};
use crate::analysis::{Aliasing, Cfg, KnownBits};
use crate::{Args, BinaryOp, Block, Exit, Function, Loc, Op, Type, Value, constant};

/// How deep one rule may set off others.
const MAX_RULE_DEPTH: u32 = 12;

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let cfg = Cfg::new(func);
    let blocks = func.blocks.len();
    let mut unvisited_successors = vec![0; blocks];
    for pred in func.block_ids().flat_map(|block| cfg.preds(block)) {
        unvisited_successors[pred.index()] += 1;
    }
    let mut simplifier = Simplifier {
        aliasing: Aliasing::new(cx.module, &cx.decl.signature, func),
        pure: FxHashMap::with_capacity_and_hasher(func.size(), Default::default()),
        cx,
        func,
        cfg: &cfg,
        bits: KnownBits::default(),
        decided: FxHashMap::default(),
        relations: FxHashMap::default(),
        memory: Vec::new(),
        older_memory: FxHashMap::default(),
        memory_at_exit: vec![None; blocks],
        unvisited_successors,
        block: Function::ENTRY,
        loc: Loc::default(),
        depth: 0,
    };
    for block in cfg.preorder() {
        simplifier.visit(block);
        simplifier.forget_exits_into(block);
    }
    if blocks > 1 {
        func.sort_blocks();
        dead_code::retain_params(func, |func, param| func[param].op != Op::Alias);
    }
    true
}

struct Simplifier<'a> {
    cx: Context<'a>,
    func: &'a mut Function,
    cfg: &'a Cfg,
    aliasing: Aliasing<'a>,
    bits: KnownBits,
    /// The latest instruction for each pure computation, and its block. The key is only a hash, which
    /// keeps the table of a large function in the cache.
    pure: FxHashMap<u64, (Value, Block)>,
    /// Conditions whose outcome is known below a block.
    decided: FxHashMap<Value, (bool, Block)>,
    /// How each integer or pointer is known to compare with others.
    relations: FxHashMap<Value, Vec<bounds::Relation>>,
    memory: Vec<memory::Known>,
    /// What no longer fits in `memory`, by base, offset and size, until the next write or block.
    older_memory: FxHashMap<(Value, i64, u64), Value>,
    /// `None` for a block that has not been reached.
    memory_at_exit: Vec<Option<Vec<memory::Known>>>,
    unvisited_successors: Vec<u32>,
    block: Block,
    loc: Loc,
    depth: u32,
}

impl Simplifier<'_> {
    fn visit(&mut self, block: Block) {
        self.block = block;
        if block != Function::ENTRY && !self.enter(block) {
            return;
        }
        for inst in std::mem::take(&mut self.func[block].insts) {
            self.loc = self.func[inst].loc;
            for index in 0..self.func[inst].args.len() {
                self.func[inst].args[index] = self.current(self.func[inst].args[index]);
            }
            self.simplify(inst);
        }
        self.leave_memory();
        let mut exit = std::mem::take(&mut self.func[block].exit);
        exit.map_uses(|value| self.current(value));
        if let Exit::Branch(condition, edges) = &mut exit {
            if let Some((negated, _)) = self.func.as_binary_const(*condition, BinaryOp::Xor) {
                *condition = negated;
                edges.swap(0, 1);
            }
            if let Op::Const(bits) = self.func[*condition].op {
                exit = Exit::Jump(edges[usize::from(bits == 0)].clone());
            }
        }
        self.func[block].exit = exit;
    }

    /// Gathers what is known on entering a block. False if nothing leads there any more.
    fn enter(&mut self, block: Block) -> bool {
        let is_reached = |block: Block| self.memory_at_exit[block.index()].is_some();
        let leads_here = |&pred: &Block| {
            pred >= block
                || is_reached(pred)
                    && self.func[pred]
                        .exit
                        .edges()
                        .iter()
                        .any(|edge| edge.to == block)
        };
        let preds: smallvec::SmallVec<[Block; 4]> = self
            .cfg
            .preds(block)
            .iter()
            .copied()
            .filter(leads_here)
            .collect();
        if !is_reached(self.cfg.idom(block))
            || preds.iter().all(|&pred| self.cfg.dominates(block, pred))
        {
            return false;
        }
        self.bits.learn_params(self.func, self.cfg, block, &preds);
        if self.cfg.is_reentered(block) {
            return true;
        }
        self.enter_memory(&preds);
        for index in 0..self.func[block].params.len() {
            let edges = preds.iter().flat_map(|&pred| self.func[pred].exit.edges());
            let args = edges
                .filter(|edge| edge.to == block)
                .map(|edge| edge.args[index]);
            let mut defined = args.clone().filter(|&arg| self.func[arg].op != Op::Undef);
            let Some(first) = defined.next().or(args.clone().next()) else {
                continue;
            };
            // `Undef` may pass for the one other value only if that is available here.
            let is_everywhere =
                self.func[first].op.is_constant() || args.clone().all(|arg| arg == first);
            if is_everywhere && defined.all(|arg| arg == first) {
                self.func.replace(self.func[block].params[index], first);
            }
        }
        if let [pred] = preds[..]
            && let Exit::Branch(condition, [yes, no]) = &self.func[pred].exit
            && yes.to != no.to
        {
            self.decide(*condition, yes.to == block, 0);
        }
        true
    }

    /// Notes that `condition` has this outcome wherever the current block dominates.
    fn decide(&mut self, condition: Value, outcome: bool, depth: u32) {
        self.decided.insert(condition, (outcome, self.block));
        self.note_relation(condition, outcome);
        let implying = if outcome { BinaryOp::And } else { BinaryOp::Or };
        if let Some((a, b)) = self
            .func
            .as_binary(condition, implying)
            .filter(|_| depth < 3)
        {
            self.decide(a, outcome, depth + 1);
            self.decide(b, outcome, depth + 1);
        }
    }

    /// The simplest value known to equal `value` in the current block.
    fn current(&mut self, value: Value) -> Value {
        let value = self.func.resolve(value);
        if self.func.ty(value) == Type::Bool
            && let Some(&(outcome, below)) = self.decided.get(&value)
            && self.cfg.dominates(below, self.block)
        {
            return self.constant(Type::Bool, outcome.into());
        }
        value
    }

    fn simplify(&mut self, inst: Value) {
        let (op, ty) = (self.func[inst].op, self.func.ty(inst));
        let replacement = match op {
            Op::Load(access) if access.is_plain() && self.func[inst].results == 1 => {
                self.load(inst, access)
            }
            _ if op.effects().is_pure() && self.func[inst].results == 1 => {
                let args = self.func[inst].args.clone();
                self.fold(op, ty, &args)
                    .unwrap_or_else(|| self.number(op, ty, args, Some(inst)))
            }
            _ => return self.effectful(inst),
        };
        if replacement != inst {
            self.func.replace(inst, replacement);
        }
    }

    /// The value of a pure operation: folded, found, or else appended to the block.
    fn build(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        self.fold(op, ty, args)
            .unwrap_or_else(|| self.number(op, ty, Args::from_slice(args), None))
    }

    fn fold(&mut self, op: Op, ty: Type, args: &[Value]) -> Option<Value> {
        if let Some(bits) = constant::fold(self.func, op, ty, args, self.cx.module.float_mode.ftz) {
            return Some(self.constant(ty, bits));
        }
        if self.depth == MAX_RULE_DEPTH {
            return None;
        }
        self.depth += 1;
        let folded = match (op, args) {
            (Op::Binary(op, _), &[a, b]) if op.is_float() => self.float_binary(op, a, b),
            (Op::Binary(op, wrap), &[a, b]) => self.int_binary(op, wrap, a, b),
            (Op::Unary(op), &[a]) => self.unary(op, a),
            (Op::Compare(condition), &[a, b]) => self.fold_compare(condition, a, b),
            (Op::Select, &[condition, a, b]) => self.fold_select(condition, a, b),
            (Op::Cast(op), &[a]) => self.fold_cast(op, a, ty),
            (Op::Extract(bit), &[a]) => self.fold_extract(a, bit.into(), ty),
            (Op::Concat, &[low, high]) => self.fold_concat(low, high, ty),
            // The promise would only keep a local in memory.
            (Op::Restrict, &[pointer]) => {
                Some(pointer).filter(|&it| self.func[self.func.split_offset(it).0].op.is_constant())
            }
            (Op::PtrAdd, &[pointer, bytes]) => self.fold_ptr_add(pointer, bytes),
            _ => None,
        };
        self.depth -= 1;
        folded
    }

    /// Finds an equal computation that dominates this place, or else appends one, reusing `inst`.
    fn number(&mut self, op: Op, ty: Type, args: Args, inst: Option<Value>) -> Value {
        let swapped = match (op, &args[..]) {
            (Op::Binary(op, _), &[a, b]) if op.is_commutative() => Some([b, a]),
            _ => None,
        };
        let swapped = swapped.as_ref().map_or(&args[..], |pair| pair);
        let key = FxBuildHasher.hash_one((op, ty, swapped.min(&args)));
        if let Some(&(found, home)) = self.pure.get(&key)
            && let earlier = &self.func[found]
            && (earlier.op, earlier.ty) == (op, ty)
            && (earlier.args == args || earlier.args[..] == *swapped)
            && self.cfg.dominates(home, self.block)
        {
            return found;
        }
        let inst = inst.unwrap_or_else(|| self.func.create(op, ty, &args, self.loc));
        self.pure.insert(key, (inst, self.block));
        self.place(inst);
        inst
    }

    fn place(&mut self, inst: Value) {
        self.func[self.block].insts.push(inst);
        // Not every compiler knows the ranges of special registers, so a sketch must not rest on them.
        if self.cx.purpose == Purpose::Printing || !matches!(self.func[inst].op, Op::Builtin(_)) {
            self.bits.learn(self.func, inst);
        }
    }

    fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.func.constant(ty, bits)
    }

    fn is_undef(&self, value: Value) -> bool {
        self.func[value].op == Op::Undef
    }

    /// The operand, if `value` is this operation of one.
    fn operand(&self, value: Value, op: Op) -> Option<Value> {
        (self.func[value].op == op).then(|| self.func[value].args[0])
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.build(Op::binary(op), self.func.ty(a), &[a, b])
    }

    fn binary_const(&mut self, op: BinaryOp, a: Value, b: u64) -> Value {
        let b = self.constant(
            if op.is_shift() {
                Type::I32
            } else {
                self.func.ty(a)
            },
            b,
        );
        self.binary(op, a, b)
    }

    fn not(&mut self, value: Value) -> Value {
        self.binary_const(BinaryOp::Xor, value, u64::MAX)
    }
}

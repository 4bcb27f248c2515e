//! Strength reduction: an address that moves by a fixed distance in each iteration of an innermost
//! loop becomes a pointer that the loop carries. Copies of the body then differ only in offsets.

use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::{Cfg, KnownBits, Loop, Widening, find_loops};
use crate::{BinaryOp, Block, Builder, Exit, Function, Op, Space, Type, Value};

/// Each pointer takes two registers for the whole loop.
const MAX_POINTERS: usize = 6;
const MAX_DEPTH: usize = 10;

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    let (cfg, bits) = (Cfg::new(func), KnownBits::of_function(func));
    let (loops, homes) = (find_loops(func, &cfg), func.defining_blocks());
    let mut changed = false;
    Builder::edit(func, |builder| {
        for body in loops.iter().filter(|body| body.is_innermost(&cfg)) {
            if let (&[entry, latch], Some(_)) = (cfg.preds(body.head()), body.entered_from(&cfg))
                && matches!(builder.func[entry].exit, Exit::Jump(_))
            {
                builder.block = entry;
                let mut reducer = Reducer {
                    builder,
                    body,
                    latch,
                    bits: &bits,
                    homes: &homes,
                    copies: FxHashMap::default(),
                };
                changed |= reducer.run();
            }
        }
    });
    func.resolve_aliases();
    changed
}

/// A value in the first iteration, and what each further one adds.
#[derive(Clone, Copy)]
struct Progression {
    first: Value,
    step: Value,
}

/// Builds in the block before the loop. What turns out not to be needed is dead code.
struct Reducer<'a> {
    builder: &'a mut Builder,
    body: &'a Loop,
    latch: Block,
    bits: &'a KnownBits,
    homes: &'a [Block],
    copies: FxHashMap<Value, Option<Value>>,
}

impl Reducer<'_> {
    fn run(&mut self) -> bool {
        let func = &self.builder.func;
        let accesses =
            (self.body.insts(func)).filter(|&it| matches!(func[it].op, Op::Load(_) | Op::Store(_)));
        let mut bases: Vec<Value> = accesses
            .map(|it| func.split_offset(func[it].args[0]).0)
            .collect();
        bases.retain(|&base| {
            matches!(func.ty(base), Type::Ptr(Space::Global | Space::Generic))
                && func[base].op == Op::PtrAdd
        });
        bases.sort_unstable();
        bases.dedup();
        if bases.len() > 4 * MAX_POINTERS {
            return false;
        }
        bases.retain(|&base| self.fixed(base, 0).is_none());
        let moving = |base| Some((base, self.progression(base, Widening::None, 0)?));
        let moving: Vec<_> = bases.into_iter().filter_map(moving).collect();
        if moving.len() > MAX_POINTERS {
            return false;
        }
        let (entry, head) = (self.builder.block, self.body.head());
        for &(base, Progression { first, step }) in &moving {
            let pointer = self.builder.func.add_param(head, self.builder.ty(base));
            self.builder.block = self.latch;
            let next = self.builder.ptr_add(pointer, step);
            let func = &mut self.builder.func;
            for (from, arg) in [(entry, first), (self.latch, next)] {
                let edges = func[from].exit.edges_mut().iter_mut();
                edges
                    .filter(|edge| edge.to == head)
                    .for_each(|edge| edge.args.push(arg));
            }
            func[self.homes[base.index()]]
                .insts
                .retain(|&inst| inst != base);
            func.replace(base, pointer);
        }
        !moving.is_empty()
    }

    /// A value that is available before the loop and equals `value` in every iteration.
    fn fixed(&mut self, value: Value, depth: usize) -> Option<Value> {
        let func = &self.builder.func;
        if (self.homes.get(value.index())).is_none_or(|&home| !self.body.contains(home)) {
            return Some(value);
        }
        if let Some(&known) = self.copies.get(&value) {
            return known;
        }
        let (op, ty, args) = (func[value].op, func.ty(value), func[value].args.clone());
        let is_parameter = matches!(op, Op::Load(access) if access.is_plain())
            && func.ty(args[0]) == Type::Ptr(Space::Param)
            && func[func.split_offset(args[0]).0].op != Op::PtrAdd;
        let copy = ((op.is_speculable() || is_parameter) && depth < MAX_DEPTH).then(|| {
            let args: Option<Vec<_>> = args.iter().map(|&it| self.fixed(it, depth + 1)).collect();
            Some(self.builder.push(op, ty, &args?))
        });
        *self.copies.entry(value).or_insert(copy.flatten())
    }

    /// Everything is computed in 64 bits, so an iteration that skips the access cannot overflow.
    fn progression(
        &mut self,
        value: Value,
        widening: Widening,
        depth: usize,
    ) -> Option<Progression> {
        if let Some(fixed) = self.fixed(value, 0) {
            return Some(Progression {
                first: self.widen(fixed, widening),
                step: self.builder.constant(Type::I64, 0),
            });
        }
        (depth < MAX_DEPTH).then_some(())?;
        let func = &self.builder.func;
        if let Some((narrow, widening)) = widening.of_extension(self.bits, func, value) {
            return self.progression(narrow, widening, depth + 1);
        }
        let op = match func[value].op {
            Op::Param => return self.counter(value, widening),
            Op::PtrAdd => BinaryOp::Add,
            _ => widening.distributes_over(self.bits, func, value)?,
        };
        let (mut left, mut right) = (func[value].args[0], func[value].args[1]);
        if op == BinaryOp::Mul && self.fixed(right, 0).is_none() {
            (left, right) = (right, left);
        }
        let a = self.progression(left, widening, depth + 1)?;
        let b = match op {
            BinaryOp::Add | BinaryOp::Sub => self.progression(right, widening, depth + 1)?,
            _ => {
                let factor = self.fixed(right, 0)?;
                let factor = if op.is_shift() {
                    factor
                } else {
                    self.widen(factor, widening)
                };
                Progression {
                    first: factor,
                    step: factor,
                }
            }
        };
        let first = match self.builder.ty(value).space() {
            Some(_) => self.builder.ptr_add(a.first, b.first),
            None => self.builder.binary(op, a.first, b.first),
        };
        let step = self.builder.binary(op, a.step, b.step);
        Some(Progression { first, step })
    }

    fn counter(&mut self, param: Value, widening: Widening) -> Option<Progression> {
        let (func, head) = (&self.builder.func, self.body.head());
        let index = func[head].params.iter().position(|&it| it == param)?;
        let passed = |from: Block| {
            Some(
                func[from]
                    .exit
                    .edges()
                    .iter()
                    .find(|it| it.to == head)?
                    .args[index],
            )
        };
        let (first, next) = (passed(self.builder.block)?, passed(self.latch)?);
        let (a, b) = func
            .as_binary(next, BinaryOp::Add)
            .filter(|it| it.0 == param || it.1 == param)?;
        widening.distributes_over(self.bits, func, next)?;
        let step = self.fixed(if a == param { b } else { a }, 0)?;
        Some(Progression {
            first: self.widen(first, widening),
            step: self.widen(step, widening),
        })
    }

    fn widen(&mut self, value: Value, widening: Widening) -> Value {
        match widening {
            Widening::None => value,
            _ => self
                .builder
                .resize(value, Type::I64, widening == Widening::Signed),
        }
    }
}

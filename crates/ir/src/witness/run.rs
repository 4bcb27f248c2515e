//! Runs a slice on chosen inputs, and records how each value came about.

use std::hash::{BuildHasher, Hash};
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::body::Body;
use super::memory::{self, Write};
use super::slice::{Slice, UNREACHABLE, evaluated};
use super::{ANY, SMALL};
use crate::{
    BinaryOp, Block, Edge, Exit, Function, Op, OpaqueKind, Type, Value, Wrap, constant, float_bits,
};

/// After so many instructions a run leaves each counted loop at once, and after twice as many it ends.
const PATIENCE: usize = 30_000;
/// The most threads that a block can have.
const MAX_THREADS: u32 = 1024;

/// An index of [`Trace::steps`].
pub(super) type StepId = u32;
/// The step that stands for all that has no value.
pub(super) const UNKNOWN: StepId = 0;

#[derive(Clone)]
pub(super) struct Step {
    pub value: Value,
    pub bits: Option<u64>,
    /// Whether an input goes into it.
    pub varies: bool,
    pub source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    Fixed,
    Input(u64, RangeInclusive<u64>),
    Computed([StepId; 3]),
    /// It came along one of several edges, after a branch on `choice`.
    Joined {
        arg: StepId,
        choice: StepId,
    },
}

#[derive(Clone)]
pub(super) struct Inputs {
    pub chosen: FxHashMap<u64, u64>,
    /// What any other number is.
    pub default: u64,
}

pub(super) struct Trace {
    pub steps: Vec<Step>,
    /// For each branch that led away from the goal, its last condition. The latest comes last.
    pub detours: Vec<StepId>,
    /// The least distance to the goal.
    pub nearest: u32,
    pub has_arrived: bool,
}

pub(super) struct Run<'r, 'a> {
    pub body: &'r Body<'a>,
    pub steps: Vec<Step>,
    pub writes: Vec<Write>,
    slice: &'r Slice,
    inputs: &'r Inputs,
    /// The latest step of each value.
    current: &'r mut [StepId],
    detours: Vec<StepId>,
    last_choice: StepId,
    work: usize,
}

pub(super) fn key(of: impl Hash) -> u64 {
    FxBuildHasher.hash_one(of)
}

/// `scratch` has an entry for each value.
pub(super) fn run(body: &Body, slice: &Slice, inputs: &Inputs, scratch: &mut [StepId]) -> Trace {
    let mut run = Run {
        body,
        steps: Vec::new(),
        writes: Vec::new(),
        slice,
        inputs,
        current: scratch,
        detours: Vec::new(),
        last_choice: UNKNOWN,
        work: 0,
    };
    run.fixed(Value::default(), None);
    for (&param, range) in body.func.params().iter().zip(&body.arguments) {
        if slice.needed[param.index()] {
            run.current[param.index()] = match range {
                Some(range) if range.start() == range.end() => run.fixed(param, Some(*range.end())),
                Some(range) => run.input(param, key(param), range.clone()),
                None => UNKNOWN,
            };
        }
    }
    let (mut next, mut nearest, mut has_arrived) = (Some(Function::ENTRY), UNREACHABLE, false);
    while let Some(block) = next.filter(|it| slice.distances[it.index()] != UNREACHABLE) {
        nearest = nearest.min(slice.distances[block.index()]);
        has_arrived = block == slice.goal.block && slice.goal.outcome.is_none();
        if has_arrived || run.work > 2 * PATIENCE || !run.block(block) {
            break;
        }
        if let Some((condition, outcome)) = slice.goal.outcome.filter(|_| block == slice.goal.block)
        {
            let condition = run.get(condition);
            has_arrived = run.bits(condition) == Some(outcome.into());
            if has_arrived {
                break;
            }
            run.note_detour(condition);
        }
        next = run.leave(block);
    }
    body.steps.set(body.steps.get() + run.work);
    Trace {
        steps: run.steps,
        detours: run.detours,
        nearest,
        has_arrived,
    }
}

impl Run<'_, '_> {
    pub fn bits(&self, step: StepId) -> Option<u64> {
        self.steps[step as usize].bits
    }

    pub fn varies(&self, step: StepId) -> bool {
        self.steps[step as usize].varies
    }

    pub fn push(
        &mut self,
        value: Value,
        bits: Option<u64>,
        varies: bool,
        source: Source,
    ) -> StepId {
        self.steps.push(Step {
            value,
            bits,
            varies,
            source,
        });
        (self.steps.len() - 1) as StepId
    }

    pub fn fixed(&mut self, value: Value, bits: Option<u64>) -> StepId {
        self.push(value, bits, false, Source::Fixed)
    }

    pub fn input(&mut self, value: Value, key: u64, range: RangeInclusive<u64>) -> StepId {
        let (ty, default) = (self.body.func.ty(value), self.inputs.default);
        let (range, default) = match ty {
            Type::Ptr(_) => (ANY, memory::elsewhere(key)),
            Type::Bool => (range, (default != 0).into()),
            _ if !ty.is_float() => (range, default),
            _ if range == SMALL => (0..=float_bits(ty, 60_000.0), float_bits(ty, default as f64)),
            _ => (range, float_bits(ty, default as f64)),
        };
        let chosen = self.inputs.chosen.get(&key).copied();
        let bits = chosen
            .unwrap_or(default)
            .clamp(*range.start(), *range.end())
            & ty.mask();
        self.push(value, Some(bits), true, Source::Input(key, range))
    }

    pub fn get(&mut self, value: Value) -> StepId {
        match self.body.func[value].op {
            Op::Undef => UNKNOWN,
            Op::Const(bits) => self.fixed(value, Some(bits)),
            Op::Address(symbol) => self.fixed(value, Some(memory::address_of(symbol))),
            Op::Slot(index) => self.fixed(value, Some(memory::slot(index))),
            _ => self.current[value.index()],
        }
    }

    /// False if control never gets to its end.
    fn block(&mut self, block: Block) -> bool {
        let (func, module) = (self.body.func, self.body.module);
        self.work += 1 + func[block].insts.len() / 16;
        for &inst in &func[block].insts {
            let op = func[inst].op;
            if self.slice.needed[inst.index()] {
                self.work += 1;
                self.inst(inst);
            }
            if let Op::Call(callee) = op
                && let Some(callee) = &module.function(callee).body
                && returned(callee).next().is_none()
            {
                return false;
            }
            let is_barrier = matches!(op, Op::Builtin(_) | Op::Opaque { .. } | Op::Fence(..))
                && op.effects().writes
                && !matches!(
                    self.body.kind(inst),
                    Some(OpaqueKind::Mark | OpaqueKind::Gap)
                );
            if is_barrier {
                self.pass_barrier();
            }
        }
        true
    }

    fn inst(&mut self, inst: Value) {
        let op = self.body.func[inst].op;
        let step = match op {
            Op::Load(access) if access.is_plain() => self.load(inst),
            Op::Store(_) | Op::MemCopy { .. } => return self.write(inst),
            Op::Result => return,
            Op::Builtin(_) | Op::Opaque { .. } => return self.opaque(inst),
            _ if op.effects().writes => return self.opaque(inst),
            _ => self.compute(inst),
        };
        self.current[inst.index()] = step;
    }

    fn compute(&mut self, inst: Value) -> StepId {
        let func = self.body.func;
        let mut args = [UNKNOWN; 3];
        for (arg, &value) in args.iter_mut().zip(&func[inst].args) {
            *arg = self.get(value);
        }
        let varies = args.iter().any(|&arg| self.varies(arg));
        let bits = evaluate(func, inst, args.map(|arg| self.bits(arg)));
        self.push(inst, bits, varies, Source::Computed(args))
    }

    /// An instruction whose results are inputs, unless another compiler could know them.
    fn opaque(&mut self, inst: Value) {
        let (body, func) = (self.body, self.body.func);
        let (op, operands) = (func[inst].op, body.operands(inst));
        let steps: Vec<_> = evaluated(body, inst)
            .iter()
            .map(|&it| self.get(it))
            .collect();
        let is_fixed = !steps.iter().any(|&step| self.varies(step))
            && evaluated(body, inst)
                .iter()
                .any(|&it| func[it].op != Op::Undef);
        let is_pointer = |&&arg: &&Value| func.ty(arg).space().is_some();
        let mut pointers = operands.iter().filter(is_pointer);
        let sees_locals = pointers.clone().any(|&it| body.is_local(it));
        let sees_constants = pointers.any(|&it| body.is_constant_data(it));
        if op.effects().writes && sees_locals {
            self.blur_locals();
        }
        let mut identity = key(op);
        let range = match op {
            Op::Builtin(row) if operands.is_empty() => Some(row.range().map_or(ANY, |range| {
                let bound = body.decl.kernel.as_ref().and_then(|it| it.max_threads);
                let bound = bound.filter(|_| *range.end() <= MAX_THREADS);
                let end = bound.map_or(*range.end(), |threads| threads - 1 + range.start());
                (*range.start()).into()..=end.min(*range.end()).into()
            })),
            Op::Builtin(_) if op.effects().is_pure() => (!is_fixed).then_some(SMALL),
            Op::Call(callee) => {
                let callee = body.module.function(callee).body.as_ref();
                let is_constant = callee.is_some_and(|callee| {
                    (returned(callee).flatten()).any(|&it| callee[it].op.is_constant())
                });
                (!is_fixed && !is_constant).then_some(SMALL)
            }
            Op::Opaque { id, .. } => {
                let opaque = body.module.opaques[id.index()];
                identity = opaque.identity;
                match opaque.kind {
                    OpaqueKind::Sealed => Some(ANY),
                    _ if is_fixed || sees_constants => None,
                    OpaqueKind::Library => Some(ANY),
                    OpaqueKind::Arithmetic => Some(SMALL),
                    OpaqueKind::Gap | OpaqueKind::Mark => None,
                }
            }
            _ => Some(ANY),
        };
        let values: Vec<_> = steps.iter().map(|&step| self.bits(step)).collect();
        for (index, result) in func.results(inst).enumerate() {
            let key = match body.kind(inst) {
                _ if op.effects().is_pure() => key((identity, index, &values)),
                // Its body may show that it gives the same each time.
                Some(OpaqueKind::Library) => key((identity, index, operands)),
                _ => key(result),
            };
            // Indices are best tried from the first thread on.
            let is_index =
                matches!(op, Op::Builtin(row) if row.range().is_some_and(|it| *it.start() == 0));
            self.current[result.index()] = match range.clone() {
                Some(range) if is_index && !self.inputs.chosen.contains_key(&key) => {
                    self.push(result, Some(0), true, Source::Input(key, range))
                }
                Some(range) => self.input(result, key, range),
                None => UNKNOWN,
            };
        }
    }

    fn note_detour(&mut self, condition: StepId) {
        if self.varies(condition) {
            let test = self.steps[condition as usize].value;
            (self.detours).retain(|&earlier| self.steps[earlier as usize].value != test);
            self.detours.push(condition);
        }
    }

    /// The next block, if the run can tell.
    fn leave(&mut self, block: Block) -> Option<Block> {
        let (condition, edges) = match &self.body.func[block].exit {
            Exit::Jump(edge) => return Some(self.follow(edge)),
            Exit::Branch(..) if !self.slice.decides[block.index()] => {
                return self.body.control.join(block);
            }
            Exit::Branch(condition, edges) => (*condition, edges),
            _ => return None,
        };
        if self.work > PATIENCE
            && let Some(edge) = self.cut_loop_short(block, condition, edges)
        {
            return Some(self.follow(edge));
        }
        self.last_choice = self.get(condition);
        let side = usize::from(self.bits(self.last_choice)? == 0);
        let distance = |side: usize| self.slice.distances[edges[side].to.index()];
        if distance(side) >= distance(1 - side) {
            self.note_detour(self.last_choice);
        }
        Some(self.follow(&edges[side]))
    }

    fn follow(&mut self, edge: &Edge) -> Block {
        let params = self.body.func[edge.to].params.iter().zip(&edge.args);
        let needed = params.filter(|(param, _)| self.slice.needed[param.index()]);
        let needed: Vec<_> = needed.collect();
        let steps: Vec<_> = needed.iter().map(|&(_, &arg)| self.get(arg)).collect();
        let choice = self.last_choice;
        let is_chosen = self.varies(choice) && !self.body.cfg.is_reentered(edge.to);
        for ((&param, _), arg) in needed.into_iter().zip(steps) {
            self.current[param.index()] = match is_chosen {
                true => self.push(param, self.bits(arg), true, Source::Joined { arg, choice }),
                false => arg,
            };
        }
        edge.to
    }

    /// The edge out of a loop whose counter this branch tests. No compiler runs that many
    /// iterations either, so a float that is summed from data keeps its value. It may know a closed
    /// form for the rest.
    fn cut_loop_short<'e>(
        &mut self,
        block: Block,
        test: Value,
        edges: &'e [Edge; 2],
    ) -> Option<&'e Edge> {
        let (body, func) = (self.body, self.body.func);
        let cycle = body.innermost_loop(block)?;
        let way_out = edges.iter().find(|edge| !cycle.contains(edge.to))?;
        let is_counter = |param: Value| {
            let steps = |next| {
                func.as_binary(next, BinaryOp::Add)
                    .is_some_and(|it| it.0 == param)
            };
            func[cycle.head()].params.contains(&param) && body.incoming(param).any(steps)
        };
        let counts =
            |&arg: &Value| is_counter(func.as_binary(arg, BinaryOp::Add).map_or(arg, |sum| sum.0));
        let is_count =
            matches!(func[test].op, Op::Compare(_)) && func[test].args.iter().any(counts);
        if !is_count || self.slice.distances[way_out.to.index()] == UNREACHABLE {
            return None;
        }
        let params = cycle
            .blocks
            .iter()
            .flat_map(|&it| func[it].params.iter().copied());
        for value in params.chain(cycle.insts(func).flat_map(|inst| func.results(inst))) {
            let step = self.steps.get(self.current[value.index()] as usize);
            if !(func.ty(value).is_float() && step.is_some_and(|step| step.varies)) {
                self.current[value.index()] = UNKNOWN;
            }
        }
        self.blur_locals();
        Some(way_out)
    }
}

fn returned(func: &Function) -> impl Iterator<Item = &[Value]> {
    func.blocks.iter().filter_map(|block| match &block.exit {
        Exit::Return(values) => Some(&values[..]),
        _ => None,
    })
}

/// The result of a pure instruction. What C leaves undefined has none.
pub(super) fn evaluate(func: &Function, inst: Value, args: [Option<u64>; 3]) -> Option<u64> {
    let (op, ty, count) = (func[inst].op, func.ty(inst), func[inst].args.len());
    match (op, args) {
        (Op::Select, [condition, yes, no]) => return if condition? != 0 { yes } else { no },
        (Op::Binary(BinaryOp::And, _), _) if args.contains(&Some(0)) => return Some(0),
        (Op::Binary(BinaryOp::Or, _), _) if args.contains(&Some(ty.mask())) => {
            return Some(ty.mask());
        }
        _ => {}
    }
    let mut bits = [0; 3];
    for (bits, arg) in bits.iter_mut().zip(args).take(count) {
        *bits = arg?;
    }
    if let Op::Binary(op, wrap) = op {
        let [a, b, _] = bits.map(|bits| i128::from(ty.signed(bits)));
        let exact = match op {
            _ if op.is_shift() && bits[1] >= ty.bits().into() => return None,
            _ if wrap == Wrap::Wraps => 0,
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Shl => a << bits[1],
            _ => 0,
        };
        (i128::from(ty.signed(exact as u64)) == exact).then_some(())?;
    }
    let result = constant::evaluate(op, ty, func.ty(*func[inst].args.first()?), bits);
    result.or((op == Op::Cast(crate::CastOp::Space)).then_some(bits[0] & ty.mask()))
}

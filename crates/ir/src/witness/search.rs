//! Looks for inputs with which a run arrives, by pushing a wanted value back from a condition to
//! one input at a time: Niemetz, Preiner and Biere, "Precise and Complete Propagation Based Local
//! Search for Satisfiability Modulo Theories" (2016). The seed is fixed, so results repeat.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::body::{Body, Goal};
use super::run::{Inputs, Source, StepId, Trace, UNKNOWN, evaluate, run};
use super::slice::Slice;
use crate::{Op, Type, Value, float_bits, float_value};

/// What the inputs start as, in one attempt after another.
const DEFAULTS: [u64; 8] = [1, 64, 0, 256, 2, 4096, 1, 7];
const MOVES_PER_ATTEMPT: usize = 32;
/// The instructions that may be interpreted for one goal, and for one function.
const MAX_STEPS: usize = 500_000;
const MAX_FUNCTION_STEPS: usize = 4_000_000;

pub(super) fn find_witness(body: &Body, goal: Goal) -> bool {
    let limit = (body.work() + MAX_STEPS).min(MAX_FUNCTION_STEPS);
    if body.work() >= limit {
        return false;
    }
    let slice = Slice::new(body, goal);
    let mut scratch = vec![UNKNOWN; body.func.values.len()];
    body.steps.set(body.work() + scratch.len() / 16);
    let mut search = Search {
        body,
        goal,
        random: Rng::with_seed(0),
    };
    for default in DEFAULTS {
        let chosen = FxHashMap::default();
        let mut inputs = Inputs { chosen, default };
        let mut trace = run(body, &slice, &inputs, &mut scratch);
        // Each attempt gets a share of what is left.
        let share = body.work() + limit.saturating_sub(body.work()) / 3;
        for _ in 0..MOVES_PER_ATTEMPT {
            if trace.has_arrived || body.work() >= share {
                break;
            }
            let Some((key, bits)) = search.propose(&trace) else {
                continue;
            };
            let mut changed = inputs.clone();
            changed.chosen.insert(key, bits);
            let tried = run(body, &slice, &changed, &mut scratch);
            let is_stuck = tried.detours.is_empty() && !tried.has_arrived;
            if !is_stuck && (tried.nearest <= trace.nearest || search.random.u8(..4) == 0) {
                (inputs, trace) = (changed, tried);
            }
        }
        if trace.has_arrived || body.work() >= limit || !trace.steps.iter().any(|it| it.varies) {
            return trace.has_arrived;
        }
    }
    false
}

struct Search<'s, 'a> {
    body: &'s Body<'a>,
    goal: Goal,
    random: Rng,
}

impl Search<'_, '_> {
    /// An input and a value for it that may turn one detour the other way.
    fn propose(&mut self, trace: &Trace) -> Option<(u64, u64)> {
        let step = |id: StepId| &trace.steps[id as usize];
        let mut at = *match self.random.u8(..3) {
            0 => self.random.choice(&trace.detours),
            _ => trace.detours.last(),
        }?;
        let mut wanted = step(at).bits? ^ 1;
        loop {
            (at, wanted) = match step(at).source {
                Source::Fixed => return None,
                Source::Input(key, ref range) => {
                    let value = step(at).value;
                    let is_pointer = self.body.func.ty(value).space().is_some();
                    let is_allowed = !is_pointer || wanted != 0 || !self.is_dereferenced(value);
                    return is_allowed.then_some((key, wanted.clamp(*range.start(), *range.end())));
                }
                Source::Joined { arg, .. } if step(arg).varies && self.random.bool() => {
                    (arg, wanted)
                }
                Source::Joined { choice, .. } => (choice, step(choice).bits? ^ 1),
                Source::Computed(args) => {
                    let varying = args.map(|arg| step(arg).varies);
                    let bits = args.map(|arg| step(arg).bits);
                    let (side, operand) = self.invert(step(at).value, bits, varying, wanted)?;
                    (args[side], operand)
                }
            };
        }
    }

    /// A compiler knows that a pointer is not null once it has been used.
    fn is_dereferenced(&self, pointer: Value) -> bool {
        let Body { func, cfg, .. } = self.body;
        let above = func
            .block_ids()
            .filter(|&it| cfg.dominates(it, self.goal.block));
        above.flat_map(|block| &func[block].insts).any(|&inst| {
            matches!(func[inst].op, Op::Load(_) | Op::Store(_))
                && self.body.objects(func[inst].args[0]).contains(&pointer)
        })
    }

    /// An operand and a new value for it that bring the result nearest to `wanted`.
    fn invert(
        &mut self,
        inst: Value,
        args: [Option<u64>; 3],
        varying: [bool; 3],
        wanted: u64,
    ) -> Option<(usize, u64)> {
        let func = self.body.func;
        let (ty, operands) = (func.ty(inst), &func[inst].args);
        if let Op::Load(_) = func[inst].op {
            let elements = self.random.i64(-4..=8) as u64;
            return Some((0, args[0]?.wrapping_add(elements.wrapping_mul(ty.bytes()))));
        }
        let mut moves = Vec::new();
        for (side, &operand) in operands.iter().enumerate().filter(|it| varying[it.0]) {
            let other = if side == 0 { 1 } else { 0 };
            let other = operands.get(other).zip(args[other]);
            let other = other.map(|(&value, bits)| (func.ty(value), bits));
            let own = (func.ty(operand), args[side].unwrap_or(0));
            let guesses = self.guesses((ty, wanted), own, other.unwrap_or(own));
            let changed = guesses
                .into_iter()
                .filter(|&guess| Some(guess) != args[side]);
            moves.extend(changed.map(|guess| (side, guess)));
        }
        self.random.shuffle(&mut moves);
        moves.into_iter().min_by_key(|&(side, guess)| {
            let mut args = args;
            args[side] = Some(guess);
            let result = evaluate(func, inst, args);
            let miss = result.map(|bits| (number(ty, bits) - number(ty, wanted)).abs());
            // A move that misses at least should not undo a side that is right.
            let undoes = ty == Type::Bool && func.ty(operands[side]) == ty && guess != wanted;
            (
                result != Some(wanted),
                miss.map_or(u64::MAX, f64::to_bits),
                undoes,
            )
        })
    }

    /// Values for the operand `own` that undo one operation or another.
    fn guesses(&mut self, wanted: (Type, u64), own: (Type, u64), other: (Type, u64)) -> Vec<u64> {
        let ty = own.0;
        let leap = 1 << self.random.u32(1..=11);
        if ty.is_float() {
            let (w, o) = (number(wanted.0, wanted.1), number(other.0, other.1));
            let near = [1.0, -1.0, leap as f64, -leap as f64].map(|by| o + by);
            let inverse = [
                w,
                -w,
                w * w,
                o,
                w - o,
                w + o,
                o - w,
                w * o,
                w / o,
                o / w,
                0.0,
            ];
            let all = near.into_iter().chain(inverse).filter(|it| it.is_finite());
            return all.map(|it| float_bits(ty, it)).chain([wanted.1]).collect();
        }
        let [w, x, o] = [wanted, own, other].map(|(ty, bits)| match ty {
            Type::Bool => bits as i128,
            _ if ty.is_float() => float_value(ty, bits) as i64 as i128,
            _ => ty.signed(bits).into(),
        });
        let (shift, divisor) = (o as u32 % 64, if o == 0 { 1 } else { o });
        let guesses = [
            [w, wanted.1.into(), -w, 0, 1, -1],
            [o, o + 1, o - 1, o + leap, o - leap, w << 32],
            [w - o, w + o, o - w, w ^ o, x & !o | w, x - x % divisor + w],
            [
                w * o,
                w / divisor,
                w / divisor + 1,
                w << shift,
                w >> shift,
                (w >> shift) + 1,
            ],
            [
                o / w.max(1),
                (1 << (w as u32 % 64)) - 1,
                x + 1,
                x - 1,
                x + leap,
                w << 8,
            ],
        ];
        (guesses
            .as_flattened()
            .iter()
            .map(|&it| it as u64 & ty.mask()))
        .collect()
    }
}

fn number(ty: Type, bits: u64) -> f64 {
    match ty.is_float() {
        true => float_value(ty, bits),
        false => ty.signed(bits) as f64,
    }
}

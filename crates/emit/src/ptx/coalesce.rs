//! Keeps an asm operand that is read and written in one register, from statement to statement and
//! round loops. A `wgmma` goes on writing its accumulators after it is issued, so a move of one
//! makes ptxas wait.
//!
//! Values share a register if their live ranges, as intervals of the printed code, do not overlap.
//! Each instruction has two positions. Most write their results at the first and read until after
//! the second, since they may be printed as several.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_ir::{Block, Op, Value};

use super::body::Body;

/// Disjoint intervals, from start to end.
type Range = BTreeMap<u32, u32>;

#[derive(Default)]
struct Classes(FxHashMap<Value, Value>);

impl Classes {
    fn leader(&mut self, value: Value) -> Value {
        let mut leader = value;
        while let Some(&next) = self.0.get(&leader) {
            leader = next;
        }
        if leader != value {
            self.0.insert(value, leader);
        }
        leader
    }
}

impl Body<'_, '_> {
    /// For each value that shares its register, the value that stands for them all.
    pub fn coalesce(&self) -> FxHashMap<Value, Value> {
        let pairs = self.moves();
        let mut ranges = self.live_ranges(&pairs);
        let mut classes = Classes::default();
        for &(a, b) in &pairs {
            let mut both = [a, b].map(|value| classes.leader(value));
            both.sort_by_key(|leader| ranges[leader].len());
            let [small, large] = both;
            let overlaps = |(&start, &end): (&u32, &u32)| {
                (ranges[&large].range(..end).next_back()).is_some_and(|other| *other.1 > start)
            };
            if small != large && !ranges[&small].iter().any(overlaps) {
                let joining = ranges.remove(&small).unwrap_or_default();
                ranges.entry(large).or_default().extend(joining);
                classes.0.insert(small, large);
            }
        }
        let members: Vec<Value> = classes.0.keys().copied().collect();
        let led = members.into_iter().map(|it| (it, classes.leader(it)));
        led.flat_map(|(member, leader)| [(member, leader), (leader, leader)])
            .collect()
    }

    /// The results of an asm statement that are tied to an input, each with that input.
    fn ties(&self, inst: Value) -> Vec<(Value, Value)> {
        let Op::Asm { id, .. } = self.func[inst].op else {
            return Vec::new();
        };
        let (mut results, mut args) = (self.func.results(inst), self.func[inst].args.iter());
        let (mut outputs, mut ties) = (Vec::new(), Vec::new());
        for operand in &self.unit.module.asms[id.index()].operands {
            if operand.is_output {
                outputs.extend(results.nth(operand.values - 1));
            } else if let (Some(&input), Some(output), 1) = (
                args.nth(operand.values - 1),
                operand.tied_to,
                operand.values,
            ) {
                ties.push((outputs[output], input));
            }
        }
        ties
    }

    /// The moves to avoid: those into tied operands, then those along edges that lead to or from one.
    fn moves(&self) -> Vec<(Value, Value)> {
        let func = self.func;
        let is_movable = |&(_, from): &(Value, Value)| {
            !func[from].op.is_constant() && !self.is_made_by_load(from)
        };
        let printed = func.insts().filter(|&inst| self.is_printed(inst));
        let mut moves: Vec<_> = printed
            .flat_map(|it| self.ties(it))
            .filter(is_movable)
            .collect();
        if moves.is_empty() {
            return moves;
        }
        let edges = func
            .blocks
            .iter()
            .rev()
            .flat_map(|block| block.exit.edges());
        let passed = edges.flat_map(|edge| func[edge.to].params.iter().zip(&edge.args));
        let passed: Vec<_> = passed
            .map(|(&to, &from)| (to, from))
            .filter(is_movable)
            .collect();
        let mut webs = Classes::default();
        for &(to, from) in &passed {
            let (to, from) = (webs.leader(to), webs.leader(from));
            webs.0.extend((to != from).then_some((from, to)));
        }
        let tied = moves.iter().flat_map(|&(to, from)| [to, from]);
        let tied: FxHashSet<Value> = tied.map(|value| webs.leader(value)).collect();
        moves.extend(
            passed
                .into_iter()
                .filter(|pair| tied.contains(&webs.leader(pair.0))),
        );
        moves
    }

    fn live_ranges(&self, moves: &[(Value, Value)]) -> FxHashMap<Value, Range> {
        /// Where a value is defined, and where each use ends.
        #[derive(Default)]
        struct Life {
            start: Option<(Block, u32)>,
            uses: Vec<(Block, u32)>,
        }
        let func = self.func;
        let values = moves.iter().flat_map(|&(to, from)| [to, from]);
        let mut lives: FxHashMap<Value, Life> = values.map(|it| (it, Life::default())).collect();
        let (mut spans, mut at) = (Vec::new(), 0);
        for block in func.block_ids().filter(|_| !moves.is_empty()) {
            let mut note = |value: Value, position: u32, defines: bool| match lives.get_mut(&value)
            {
                Some(life) if defines => life.start = Some((block, position)),
                Some(life) => life.uses.push((block, position)),
                None => {}
            };
            let start = at;
            (func[block].params.iter()).for_each(|&param| note(param, start, true));
            for &inst in func[block].insts.iter().filter(|&&it| self.is_printed(it)) {
                at += 2;
                let is_single = matches!(func[inst].op, Op::Binary(..) | Op::Fma);
                (func.results(inst)).for_each(|it| note(it, at + u32::from(is_single), true));
                let mut handed_over: Vec<_> = self.ties(inst).iter().map(|tie| tie.1).collect();
                let mut seen = FxHashSet::default();
                for arg in self.registers_read(inst) {
                    let tie = handed_over.iter().position(|&it| it == arg);
                    let ends_early = tie
                        .filter(|_| seen.insert(arg))
                        .map(|it| handed_over.remove(it));
                    let length = if ends_early.is_some() {
                        0
                    } else {
                        2 - u32::from(is_single)
                    };
                    note(arg, at + length, false);
                }
            }
            at += 2;
            (func[block].exit.uses()).for_each(|value| note(value, at, false));
            spans.push((start, at));
        }
        let mut visited = vec![None; func.blocks.len()];
        let range = |(value, Life { start, mut uses }): (Value, Life)| {
            let (home, start) = start.unwrap_or_default();
            let mut intervals = vec![(start, (start | 1) + 1)];
            while let Some((block, end)) = uses.pop() {
                if block == home {
                    intervals.push((start, end));
                    continue;
                }
                intervals.push((spans[block.index()].0, end));
                if visited[block.index()].replace(value) != Some(value) {
                    uses.extend(
                        self.cfg
                            .preds(block)
                            .iter()
                            .map(|&it| (it, spans[it.index()].1)),
                    );
                }
            }
            intervals.sort_unstable();
            intervals.dedup_by(|next, run| {
                let joins = next.0 <= run.1;
                run.1 = if joins { run.1.max(next.1) } else { run.1 };
                joins
            });
            (value, intervals.into_iter().collect())
        };
        lives.into_iter().map(range).collect()
    }
}

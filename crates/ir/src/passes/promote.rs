//! Scalar replacement: keeps in registers every stack slot that is only loaded and stored at
//! constant offsets.
//!
//! A slot is cut into *cells*, one for each widest load. Other accesses take cells apart or put them
//! together, which is how unions and type punning work. Cells become SSA values as in Cytron et al.,
//! "Efficiently Computing Static Single Assignment Form and the Control Dependence Graph" (1991).

use std::ops::Range;

use super::Context;
use crate::analysis::Cfg;
use crate::{Block, Builder, Function, Op, Type, Value};

#[derive(Clone, Copy)]
struct Cell {
    offset: u64,
    ty: Type,
}

impl Cell {
    fn end(self) -> u64 {
        self.offset + self.ty.bytes()
    }
}

/// A pointer to a constant offset in a slot.
#[derive(Clone, Copy)]
struct SlotPointer {
    slot: usize,
    offset: u64,
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    let Some(plan) = Plan::new(func) else {
        return false;
    };
    let cfg = Cfg::new(func);
    let params = place_params(func, &cfg, &plan);
    Builder::edit(func, |builder| {
        let current = vec![None; plan.cells.len()];
        Renamer {
            builder,
            plan: &plan,
            current,
            undo: Vec::new(),
        }
        .run(&cfg, &params);
    });
    true
}

/// Which slots are promoted, and their cells.
struct Plan {
    pointers: Vec<Option<(u32, u32)>>,
    /// For each promoted slot, its part of `cells`.
    slots: Vec<Option<Range<usize>>>,
    cells: Vec<Cell>,
}

impl Plan {
    fn new(func: &Function) -> Option<Self> {
        if func.slots.is_empty() {
            return None;
        }
        let mut plan = Plan {
            pointers: vec![None; func.values.len()],
            slots: vec![None; func.slots.len()],
            cells: Vec::new(),
        };
        let mut escaped = vec![false; func.slots.len()];
        let mut loads = Vec::new();
        for block in &func.blocks {
            for &inst in &block.insts {
                let args = &func[inst].args;
                let pointer = args.first().and_then(|&arg| plan.pointer(func, arg));
                let understood = pointer.is_some_and(|at| plan.follow(func, inst, at, &mut loads));
                for &arg in &args[usize::from(understood)..] {
                    plan.pointer(func, arg)
                        .inspect(|at| escaped[at.slot] = true);
                }
            }
            for value in block.exit.uses() {
                plan.pointer(func, value)
                    .inspect(|at| escaped[at.slot] = true);
            }
        }
        loads.retain(|&(slot, _)| !escaped[slot]);
        loads.sort_unstable_by_key(|&(slot, cell)| {
            (slot, cell.offset, std::cmp::Reverse(cell.ty.bits()))
        });
        for (slot, _) in escaped.iter().enumerate().filter(|&(_, &escaped)| escaped) {
            plan.slots[slot] = None;
        }
        for group in loads.chunk_by(|a, b| a.0 == b.0) {
            let start = plan.cells.len();
            group
                .iter()
                .for_each(|&(_, load)| cover(&mut plan.cells, start, load));
            plan.slots[group[0].0] = Some(start..plan.cells.len());
        }
        plan.slots.iter().any(Option::is_some).then_some(plan)
    }

    /// Notes the use of a slot's address as the first argument of `inst`, if it allows promotion.
    fn follow(
        &mut self,
        func: &Function,
        inst: Value,
        at: SlotPointer,
        loads: &mut Vec<(usize, Cell)>,
    ) -> bool {
        let args = &func[inst].args;
        let inside = |ty: Type| at.offset + ty.bytes() <= func.slots[at.slot].size;
        self.slots[at.slot] = Some(0..0);
        match func[inst].op {
            Op::PtrAdd => {
                let step = func.as_signed(args[1]);
                let offset =
                    step.and_then(|step| u32::try_from(at.offset.checked_add_signed(step)?).ok());
                self.pointers[inst.index()] = offset.map(|offset| (at.slot as u32, offset));
                offset.is_some()
            }
            Op::Load(access) if access.is_plain() && func[inst].results == 1 => {
                // Beyond the slot the program is dead or wrong, and any value will do.
                if inside(func.ty(inst)) {
                    loads.push((
                        at.slot,
                        Cell {
                            offset: at.offset,
                            ty: func.ty(inst),
                        },
                    ));
                }
                true
            }
            Op::Store(access) => access.is_plain() && args.len() == 2,
            Op::Forget => true,
            _ => false,
        }
    }

    fn pointer(&self, func: &Function, value: Value) -> Option<SlotPointer> {
        let (slot, offset) = match func[value].op {
            Op::Slot(slot) => (slot, 0),
            Op::PtrAdd => (*self.pointers.get(value.index())?)?,
            _ => return None,
        };
        Some(SlotPointer {
            slot: slot as usize,
            offset: offset.into(),
        })
    }

    /// Where `inst` points, if it is an operation on a promoted slot.
    fn target(&self, func: &Function, inst: Value) -> Option<SlotPointer> {
        let at = self.pointer(func, *func[inst].args.first()?)?;
        self.slots[at.slot].is_some().then_some(at)
    }

    /// The cells that overlap `size` bytes at `at`.
    fn overlapping(&self, at: SlotPointer, size: u64) -> Range<usize> {
        let all = self.slots[at.slot].clone().unwrap_or_default();
        let cells = &self.cells[all.clone()];
        let first = cells.partition_point(|cell| cell.end() <= at.offset);
        let last = cells.partition_point(|cell| cell.offset < at.offset + size);
        all.start + first..all.start + last
    }

    /// The number of bytes that an operation on a promoted slot touches.
    fn extent(func: &Function, inst: Value, at: SlotPointer) -> u64 {
        match func[inst].op {
            Op::Load(_) => func.ty(inst).bytes(),
            Op::Store(_) => func.ty(func[inst].args[1]).bytes(),
            Op::Forget => func.slots[at.slot].size,
            _ => 0,
        }
    }
}

/// Extends the slot's cells, which begin at `start`, so that they cover `load`.
fn cover(cells: &mut Vec<Cell>, start: usize, load: Cell) {
    match cells[start..].last_mut() {
        Some(last) if last.end() > load.offset => {
            if last.ty == Type::Bool && load.ty != Type::Bool {
                last.ty = Type::I8;
            }
            let rest = last.end()..load.end();
            cells.extend(rest.map(|offset| Cell {
                offset,
                ty: Type::I8,
            }));
        }
        _ => cells.push(load),
    }
}

/// Adds block parameters where definitions meet, and gives the cells that each block's stand for.
fn place_params(func: &mut Function, cfg: &Cfg, plan: &Plan) -> Vec<Vec<usize>> {
    let mut params = vec![Vec::new(); func.blocks.len()];
    if func.blocks.len() == 1 {
        return params;
    }
    let mut last_written = vec![None; plan.cells.len()];
    // Only a cell that some block reads before writing it can need parameters.
    let mut flows_in = vec![false; plan.cells.len()];
    let mut writes = Vec::new();
    for block in func.block_ids() {
        for &inst in &func[block].insts {
            let Some(at) = plan
                .target(func, inst)
                .filter(|_| func[inst].op != Op::PtrAdd)
            else {
                continue;
            };
            let (size, is_load) = (
                Plan::extent(func, inst, at),
                matches!(func[inst].op, Op::Load(_)),
            );
            for index in plan.overlapping(at, size) {
                if last_written[index] == Some(block) {
                    continue;
                }
                let cell = plan.cells[index];
                flows_in[index] |=
                    is_load || cell.offset < at.offset || cell.end() > at.offset + size;
                if !is_load {
                    last_written[index] = Some(block);
                    writes.push((index, block));
                }
            }
        }
    }
    writes.retain(|&(cell, _)| flows_in[cell]);
    writes.sort_unstable();
    let frontiers = cfg.frontiers();
    let mut pending = Vec::new();
    for group in writes.chunk_by(|a, b| a.0 == b.0) {
        let cell = group[0].0;
        pending.extend(group.iter().map(|&(_, block)| block));
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                if params[join.index()].last() != Some(&cell) {
                    params[join.index()].push(cell);
                    func.add_param(join, plan.cells[cell].ty);
                    pending.push(join);
                }
            }
        }
    }
    params
}

struct Renamer<'a> {
    builder: &'a mut Builder,
    plan: &'a Plan,
    /// Each cell's value at the point that the walk has reached.
    current: Vec<Option<Value>>,
    undo: Vec<(usize, Option<Value>)>,
}

impl Renamer<'_> {
    fn run(&mut self, cfg: &Cfg, params: &[Vec<usize>]) {
        let mut path: Vec<(Block, usize)> = Vec::new();
        for block in cfg.preorder() {
            while let Some((_, mark)) = path.pop_if(|(above, _)| *above != cfg.idom(block)) {
                for (cell, old) in self.undo.drain(mark..).rev() {
                    self.current[cell] = old;
                }
            }
            path.push((block, self.undo.len()));
            let cells = &params[block.index()];
            let first = self.builder.func[block].params.len() - cells.len();
            for (index, &cell) in cells.iter().enumerate() {
                self.set(cell, Some(self.builder.func[block].params[first + index]));
            }
            self.rewrite(block);
            for index in 0..self.builder.func[block].exit.edges().len() {
                let to = self.builder.func[block].exit.edges()[index].to;
                for &cell in &params[to.index()] {
                    let value = self.get(cell);
                    self.builder.func[block].exit.edges_mut()[index]
                        .args
                        .push(value);
                }
            }
        }
    }

    fn rewrite(&mut self, block: Block) {
        self.builder.block = block;
        for inst in std::mem::take(&mut self.builder.func[block].insts) {
            let func = &mut self.builder.func;
            // The target is looked up first: a pointer that only now turns out to be a slot's
            // address belongs to a slot that is not promoted in this round.
            let target = self.plan.target(func, inst);
            func.resolve_args(inst);
            let Some(at) = target else {
                self.builder.place(inst);
                continue;
            };
            self.builder.loc = func[inst].loc;
            match func[inst].op {
                Op::Load(_) => {
                    let value = self.read(at, self.builder.ty(inst));
                    self.builder.func.replace(inst, value);
                }
                Op::Store(_) => self.write(at, self.builder.func[inst].args[1]),
                Op::Forget => {
                    let cells = self.plan.overlapping(at, Plan::extent(func, inst, at));
                    cells.for_each(|cell| self.set(cell, None));
                }
                _ => {}
            }
        }
        self.builder.func.resolve_exit(block);
    }

    fn get(&mut self, cell: usize) -> Value {
        self.current[cell].unwrap_or_else(|| self.builder.undef(self.plan.cells[cell].ty))
    }

    fn set(&mut self, cell: usize, value: Option<Value>) {
        self.undo
            .push((cell, std::mem::replace(&mut self.current[cell], value)));
    }

    fn read(&mut self, at: SlotPointer, ty: Type) -> Value {
        let cells = self.plan.overlapping(at, ty.bytes());
        if cells.is_empty() {
            return self.builder.undef(ty);
        }
        let cell = self.plan.cells[cells.start];
        let value = if cell.offset == at.offset && cell.ty.bytes() == ty.bytes() {
            self.get(cells.start)
        } else if cell.offset <= at.offset && at.offset + ty.bytes() <= cell.end() {
            let whole = self.get(cells.start);
            let whole = self.builder.bits_of(whole);
            self.builder
                .extract(whole, 8 * (at.offset - cell.offset) as u32, ty.as_int())
        } else {
            let half = Type::int(ty.bytes() / 2);
            let low = self.read(at, half);
            let high = self.read(
                SlotPointer {
                    offset: at.offset + half.bytes(),
                    ..at
                },
                half,
            );
            self.builder.concat(low, high)
        };
        self.builder.reinterpret(value, ty)
    }

    fn write(&mut self, at: SlotPointer, value: Value) {
        let size = self.builder.ty(value).bytes();
        let cells = self.plan.overlapping(at, size);
        if cells.is_empty() {
            return;
        }
        let cell = self.plan.cells[cells.start];
        let inner = at.offset.checked_sub(cell.offset);
        match inner.filter(|inner| inner % size == 0 && inner + size <= cell.ty.bytes()) {
            Some(inner) => {
                let old = self.get(cells.start);
                let new = self.insert(old, inner, value);
                self.set(cells.start, Some(new));
            }
            None => {
                let [low, high] = self.builder.halves(value);
                self.write(at, low);
                self.write(
                    SlotPointer {
                        offset: at.offset + size / 2,
                        ..at
                    },
                    high,
                );
            }
        }
    }

    /// `whole`, with `part` in place of its bytes at `offset`.
    fn insert(&mut self, whole: Value, offset: u64, part: Value) -> Value {
        let ty = self.builder.ty(whole);
        if ty.bytes() == self.builder.ty(part).bytes() {
            return self.builder.reinterpret(part, ty);
        }
        let (mut halves, half) = (self.builder.halves(whole), ty.bytes() / 2);
        let side = usize::from(offset >= half);
        halves[side] = self.insert(halves[side], offset % half, part);
        let joined = self.builder.concat(halves[0], halves[1]);
        self.builder.reinterpret(joined, ty)
    }
}

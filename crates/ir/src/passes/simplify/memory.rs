//! Rules for memory: loads of what is known, stores that are overwritten, and small block copies.

use std::mem::take;

use super::Simplifier;
use crate::analysis::Location;
use crate::passes::memory_ops::{MAX_STRAIGHT_ACCESSES, chunks};
use crate::{Access, BinaryOp, Block, CastOp, Function, Op, Symbol, Type, Value};

/// How many locations are remembered at a time.
const CAPACITY: usize = 48;
/// How many words of a block copy are in registers at a time.
const COPY_BATCH: usize = 16;

/// What a location is known to hold.
#[derive(Clone, Copy)]
pub(super) struct Known {
    at: Location,
    value: Value,
    /// The store in this block that put it there, while nothing may have read it.
    unread_store: Option<Value>,
}

impl Simplifier<'_> {
    /// Keeps what holds at the end of every predecessor.
    pub(super) fn enter_memory(&mut self, preds: &[Block]) {
        let mut states = preds
            .iter()
            .filter_map(|pred| self.memory_at_exit[pred.index()].as_ref());
        self.memory = states.next().cloned().unwrap_or_default();
        for state in states {
            self.memory.retain(|known| {
                state
                    .iter()
                    .any(|other| (other.value, other.at) == (known.value, known.at))
            });
        }
    }

    pub(super) fn leave_memory(&mut self) {
        self.older_memory = Default::default();
        let mut insts = take(&mut self.func[self.block].insts);
        insts.retain(|&inst| self.func[inst].op != Op::Alias);
        self.func[self.block].insts = insts;
        self.memory
            .iter_mut()
            .for_each(|known| known.unread_store = None);
        self.memory_at_exit[self.block.index()] = Some(take(&mut self.memory));
    }

    /// Frees what no block is left to ask for.
    pub(super) fn forget_exits_into(&mut self, block: Block) {
        for pred in self.cfg.preds(block) {
            self.unvisited_successors[pred.index()] -= 1;
            if self.unvisited_successors[pred.index()] == 0
                && let Some(state) = &mut self.memory_at_exit[pred.index()]
            {
                *state = Vec::new();
            }
        }
    }

    fn remember(&mut self, known: Known) {
        if self.memory.len() == CAPACITY {
            let Known { at, value, .. } = self.memory.remove(0);
            self.older_memory
                .insert((at.base, at.offset, at.size), value);
        }
        self.memory.push(known);
    }

    /// The value of a plain load, which is placed unless that is known.
    pub(super) fn load(&mut self, inst: Value, access: Access) -> Value {
        let (pointer, ty) = (self.func[inst].args[0], self.func.ty(inst));
        if let Some(value) = self
            .known_contents(pointer, ty)
            .or_else(|| self.load_selected(pointer, ty, access))
            .or_else(|| self.load_joined(pointer, ty))
        {
            return value;
        }
        if access.invariant {
            return self.number(
                Op::Load(access),
                ty,
                smallvec::smallvec![pointer],
                Some(inst),
            );
        }
        let at = self.aliasing.locate(self.func, pointer, ty.bytes());
        self.note_read(&at);
        self.place(inst);
        self.remember(Known {
            at,
            value: inst,
            unread_store: None,
        });
        inst
    }

    fn note_read(&mut self, at: &Location) {
        for known in &mut self.memory {
            known.unread_store.take_if(|_| known.at.may_overlap(at));
        }
    }

    fn build_load(&mut self, pointer: Value, ty: Type, access: Access) -> Value {
        let inst = self.func.create(Op::Load(access), ty, &[pointer], self.loc);
        self.load(inst, access)
    }

    fn known_contents(&mut self, pointer: Value, ty: Type) -> Option<Value> {
        let (base, offset) = self.func.split_offset(pointer);
        if let Some(value) = self.initial_contents(base, offset, ty) {
            return Some(value);
        }
        let is_here = |known: &&Known| {
            (known.at.base, known.at.offset, known.at.size) == (base, offset, ty.bytes())
        };
        let recent = self.memory.iter().find(is_here).map(|known| known.value);
        let value =
            recent.or_else(|| self.older_memory.get(&(base, offset, ty.bytes())).copied())?;
        let from = self.func.ty(value);
        let convertible = from.bits() == ty.bits() && from.is_int() != ty.is_int();
        (from == ty || convertible).then(|| self.cast(CastOp::Bits, value, ty))
    }

    /// Reads a variable that never changes.
    fn initial_contents(&mut self, base: Value, offset: i64, ty: Type) -> Option<Value> {
        let Op::Address(Symbol::Global(id)) = self.func[base].op else {
            return None;
        };
        let global = self.cx.module.global(id);
        let start = u64::try_from(offset)
            .ok()
            .filter(|start| start + ty.bytes() <= global.size && global.immutable)?;
        let next = global
            .relocations
            .partition_point(|relocation| relocation.offset + 8 <= start);
        if let Some(relocation) = global
            .relocations
            .get(next)
            .filter(|r| r.offset < start + ty.bytes())
        {
            (relocation.offset == start && matches!(ty, Type::PTR | Type::I64)).then_some(())?;
            let address = self.func.intern(Op::Address(relocation.target), Type::PTR);
            let address = self.offset(address, relocation.addend as u64);
            return Some(self.cast(CastOp::Bits, address, ty));
        }
        let byte = |index: u64| {
            u64::from(
                global
                    .bytes
                    .get((start + index) as usize)
                    .copied()
                    .unwrap_or(0),
            )
        };
        Some(
            self.constant(
                ty,
                (0..ty.bytes())
                    .map(|index| byte(index) << (8 * index))
                    .sum(),
            ),
        )
    }

    /// Reads through a choice of pointers by choosing between what they point to, as `std::min`
    /// needs for its arguments to stay in registers.
    fn load_selected(&mut self, pointer: Value, ty: Type, access: Access) -> Option<Value> {
        let (choice, offset) = self.func.split_offset(pointer);
        (self.func[choice].op == Op::Select && self.can_read(choice, offset, ty, 0))
            .then_some(())?;
        let args = self.func[choice].args.clone();
        // Only the chosen pointer was promised to have any more alignment.
        let access = Access {
            align: ty.bytes() as u32,
            ..access
        };
        let [a, b] = [args[1], args[2]].map(|arm| {
            let pointer = self.offset(arm, offset as u64);
            self.build_load(pointer, ty, access)
        });
        Some(self.build(Op::Select, ty, &[args[0], a, b]))
    }

    /// Likewise where the pointer is a parameter of the block: each predecessor reads its own.
    fn load_joined(&mut self, pointer: Value, ty: Type) -> Option<Value> {
        let (block, (param, offset)) = (self.block, self.func.split_offset(pointer));
        let data = &self.func[block];
        let is_early = self.func[param].op == Op::Param && data.insts.len() <= CAPACITY;
        (is_early && block != Function::ENTRY && !self.cfg.is_reentered(block)).then_some(())?;
        let index = data.params.iter().position(|&found| found == param)?;
        let mut incoming = Vec::new();
        for &pred in self
            .cfg
            .preds(block)
            .iter()
            .filter(|pred| self.memory_at_exit[pred.index()].is_some())
        {
            let edges = self.func[pred].exit.edges().iter().enumerate();
            incoming.extend(
                edges
                    .filter(|(_, edge)| edge.to == block)
                    .map(|(side, edge)| (pred, side, edge.args[index])),
            );
        }
        incoming.sort_unstable();
        incoming.dedup();
        let is_unwritten = data
            .insts
            .iter()
            .all(|&inst| !self.func[inst].op.effects().writes);
        // What is known in this block does not hold in its predecessors.
        let known = (take(&mut self.memory), take(&mut self.older_memory));
        let is_safe = is_unwritten
            && incoming
                .iter()
                .all(|&(_, _, arg)| self.can_read(arg, offset, ty, 0));
        for (pred, side, arg) in incoming.into_iter().filter(|_| is_safe) {
            self.block = pred;
            let pointer = self.offset(arg, offset as u64);
            let value = self.build_load(pointer, ty, Access::aligned(ty.bytes()));
            self.func[pred].exit.edges_mut()[side].args.push(value);
            self.memory.clear();
        }
        (self.block, (self.memory, self.older_memory)) = (block, known);
        is_safe.then(|| self.func.add_param(block, ty))
    }

    /// Whether reading there is harmless even if the program would not have.
    fn can_read(&self, pointer: Value, offset: i64, ty: Type, depth: u32) -> bool {
        let (base, more) = self.func.split_offset(pointer);
        let offset = offset.wrapping_add(more);
        let within = |size: u64, align: u64| {
            let start = offset as u64;
            start < size && start + ty.bytes() <= size && (start | align).is_multiple_of(ty.bytes())
        };
        match self.func[base].op {
            Op::Slot(index) => within(
                self.func.slots[index as usize].size,
                self.func.slots[index as usize].align,
            ),
            Op::Address(Symbol::Global(id)) => within(
                self.cx.module.global(id).size,
                self.cx.module.global(id).align,
            ),
            Op::Select if depth < 3 => self.func[base].args[1..]
                .iter()
                .all(|&arm| self.can_read(arm, offset, ty, depth + 1)),
            _ => self.memory.iter().any(|known| {
                (known.at.base, known.at.offset, known.at.size) == (base, offset, ty.bytes())
            }),
        }
    }

    /// Places an instruction that is not a pure function of its arguments.
    pub(super) fn effectful(&mut self, inst: Value) {
        let op = self.func[inst].op;
        match op {
            Op::Store(access) if access.is_plain() => return self.store(inst),
            Op::Load(access) if access.is_plain() => {
                self.note_read(&self.aliasing.accessed_by(self.func, inst))
            }
            Op::MemCopy { .. } | Op::MemSet { .. } if self.expand_block_op(inst).is_some() => {
                return;
            }
            Op::Expect if self.func[inst].args[0] == self.func[inst].args[1] => return,
            Op::Forget | Op::Expect => {}
            _ if op.effects().writes => (self.memory, self.older_memory) = Default::default(),
            _ if op.effects().reads => self
                .memory
                .iter_mut()
                .for_each(|known| known.unread_store = None),
            _ => {}
        }
        if let Op::CallIndirect(signature) = op
            && let Op::Address(Symbol::Function(callee)) = self.func[self.func[inst].args[0]].op
            && let decl = self.cx.module.function(callee)
            && decl.kernel.is_none()
            && decl
                .signature
                .passes_like(&self.cx.module.signatures[signature.index()])
        {
            self.func[inst].op = Op::Call(callee);
            self.func[inst].args.remove(0);
        }
        self.place(inst);
    }

    fn store(&mut self, inst: Value) {
        let args = self.func[inst].args.clone();
        if args[1..].iter().all(|&value| self.is_undef(value)) {
            return;
        }
        let at = self.aliasing.accessed_by(self.func, inst);
        let overwritten = self
            .memory
            .iter()
            .find(|known| known.at == at)
            .and_then(|known| known.unread_store);
        if let Some(overwritten) = overwritten {
            self.func.replace(overwritten, inst);
        }
        self.memory.retain(|known| !known.at.may_overlap(&at));
        self.older_memory = Default::default();
        self.place(inst);
        if let [_, value] = args[..] {
            self.remember(Known {
                at,
                value,
                unread_store: Some(inst),
            });
        }
    }

    /// The alignment of a pointer into a slot or variable.
    fn known_alignment(&self, pointer: Value) -> u64 {
        let (base, offset) = self.func.split_offset(pointer);
        let align = match self.func[base].op {
            Op::Slot(index) => self.func.slots[index as usize].align,
            Op::Address(Symbol::Global(id)) => self.cx.module.global(id).align,
            _ => 1,
        };
        Access::aligned(align).at(offset as u64).align.into()
    }

    /// Replaces a copy or fill of few bytes by single accesses.
    fn expand_block_op(&mut self, inst: Value) -> Option<()> {
        let (op, args) = (self.func[inst].op, self.func[inst].args.clone());
        let (Op::MemCopy { align, .. } | Op::MemSet { align }) = op else {
            return None;
        };
        let is_fill = matches!(op, Op::MemSet { .. });
        let [to, from] = [args[0], args[usize::from(!is_fill)]]
            .map(|pointer| Access::aligned(self.known_alignment(pointer).max(align.into())));
        let widest = u64::from(to.align.min(from.align).min(4));
        let size = self
            .func
            .as_const(args[2])
            .filter(|size| size / widest <= MAX_STRAIGHT_ACCESSES)?;
        let all: Vec<(u64, Type)> = chunks(size, widest).collect();
        let at_once = if matches!(
            op,
            Op::MemCopy {
                may_overlap: true,
                ..
            }
        ) {
            usize::MAX
        } else {
            COPY_BATCH
        };
        for batch in all.chunks(at_once) {
            let read = |&(offset, ty): &(u64, Type)| {
                if is_fill {
                    let byte = self.cast(CastOp::ZeroExtend, args[1], ty);
                    return self.binary_const(BinaryOp::Mul, byte, u64::MAX / 0xff);
                }
                let pointer = self.offset(args[1], offset);
                self.build_load(pointer, ty, from.at(offset))
            };
            let values: Vec<Value> = batch.iter().map(read).collect();
            for (&(offset, _), value) in batch.iter().zip(values) {
                let pointer = self.offset(args[0], offset);
                let store = self.func.create(
                    Op::Store(to.at(offset)),
                    Type::Void,
                    &[pointer, value],
                    self.loc,
                );
                self.store(store);
            }
        }
        Some(())
    }
}

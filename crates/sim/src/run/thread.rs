//! One thread, and the loop that executes its instructions.

use super::call::allocation_size;
use super::{Cluster, point, volume};
use crate::code::{Barrier, Collective, Function, Op, Register, Slot, Special, Value};
use crate::error::{Result, fail};
use crate::memory::{self, Arena, SHARED_SPAN, Space};

#[derive(Clone, Copy)]
pub enum State<'m> {
    Running,
    /// Has reached a barrier, and is not yet counted there.
    Arriving(&'m Barrier),
    AtBarrier(&'m Barrier),
    AtClusterBarrier,
    AtCollective(&'m Collective),
    Exited,
}

#[derive(Clone, Copy)]
pub struct Frame<'m> {
    pub function: &'m Function,
    /// The index of the next instruction.
    pub next: usize,
    /// The index of the function's first register.
    pub registers: usize,
    /// The offset of the function's variables in local memory.
    pub locals: u64,
    /// The length of local memory before the call.
    pub mark: u64,
    /// Where the caller wants the results.
    pub returns: &'m [Slot],
}

pub struct Thread<'m> {
    /// The rank of the thread's block in its cluster.
    pub rank: usize,
    /// The thread's index in its block.
    pub index: usize,
    pub state: State<'m>,
    pub frame: Frame<'m>,
    pub callers: Vec<Frame<'m>>,
    pub registers: Vec<u64>,
    pub local: Arena,
    /// How often the thread has arrived at the cluster's barrier.
    pub cluster_arrivals: u64,
    pub printed: String,
}

impl<'m> Thread<'m> {
    pub fn new(kernel: &'m Function, rank: usize, index: usize, junk: u8) -> Self {
        let mut thread = Thread {
            rank,
            index,
            state: State::Running,
            frame: Frame {
                function: kernel,
                next: 0,
                registers: 0,
                locals: 0,
                mark: 0,
                returns: &[],
            },
            callers: Vec::new(),
            registers: Vec::new(),
            local: Arena::default(),
            cluster_arrivals: 0,
            printed: String::new(),
        };
        thread.enter(kernel, &[], junk);
        thread
    }

    /// Gives `function` fresh registers and variables, and makes it the current one.
    pub fn enter(&mut self, function: &'m Function, returns: &'m [Slot], junk: u8) {
        let (registers, mark) = (self.registers.len(), self.local.len());
        let junk_word = u64::from_le_bytes([junk; 8]);
        let fresh = function.register_masks.iter().map(|mask| junk_word & mask);
        self.registers.extend(fresh);
        self.frame = Frame {
            function,
            next: 0,
            registers,
            locals: self.local.push(&function.frame, function.frame_align, junk),
            mark,
            returns,
        };
    }

    pub fn write(&mut self, register: Register, bits: u64) {
        let unused = 64 - register.bits;
        self.registers[self.frame.registers + register.index as usize] = bits << unused >> unused;
    }

    /// The first shared address of the thread's block.
    pub fn shared_base(&self) -> u64 {
        Space::Shared.base() + self.rank as u64 * SHARED_SPAN
    }
}

impl<'m> Cluster<'m, '_> {
    #[inline(always)]
    pub(super) fn read(&self, thread: &Thread, value: Value) -> u64 {
        match value {
            Value::Register(index) => thread.registers[thread.frame.registers + index as usize],
            Value::Constant(bits) => bits,
            _ => self.read_rare(thread, value),
        }
    }

    fn read_rare(&self, thread: &Thread, value: Value) -> u64 {
        let (base, offset) = match value {
            Value::Register(_) | Value::Constant(_) => return self.read(thread, value),
            Value::Not(index) => return self.read(thread, Value::Register(index)) ^ 1,
            Value::Special(special) => return self.special(thread, special),
            Value::Frame(offset) => (Space::Local.base() + thread.frame.locals, offset),
            Value::Shared(offset) => (thread.shared_base(), offset),
            Value::Dynamic(offset) => (
                thread.shared_base() + self.blocks[thread.rank].dynamic,
                offset,
            ),
        };
        base.wrapping_add(offset)
    }

    #[inline(always)]
    pub(super) fn read_all(&self, thread: &Thread, [a, b, c, d]: &[Value; 4]) -> [u64; 4] {
        [
            self.read(thread, *a),
            self.read(thread, *b),
            self.read(thread, *c),
            self.read(thread, *d),
        ]
    }

    fn special(&self, thread: &Thread, special: Special) -> u64 {
        let (shape, block) = (&self.shape, self.blocks[thread.rank].id);
        let (size, lane) = (shape.cluster_size(), thread.index as u32 % 32);
        u64::from(match special {
            Special::Thread(axis) => point(thread.index, shape.block)[axis as usize],
            Special::Block(axis) => block[axis as usize],
            Special::BlockSize(axis) => shape.block[axis as usize],
            Special::GridSize(axis) => shape.grid[axis as usize],
            Special::Cluster(axis) => block[axis as usize] / size[axis as usize],
            Special::Clusters(axis) => shape.clusters()[axis as usize],
            Special::BlockInCluster(axis) => point(thread.rank, size)[axis as usize],
            Special::ClusterSize(axis) => size[axis as usize],
            Special::ClusterRank => thread.rank as u32,
            Special::ClusterRanks => volume(size) as u32,
            Special::IsExplicitCluster => shape.cluster.is_some().into(),
            Special::Lane => lane,
            Special::Warp => thread.index as u32 / 32,
            Special::LaneMask(wanted) => {
                let masks = [(1 << lane) - 1, 1 << lane, !1 << lane];
                masks
                    .into_iter()
                    .zip(wanted)
                    .map(|(mask, on)| mask * u32::from(on))
                    .sum()
            }
            Special::DynamicSize => shape.shared,
            Special::Clock => return !self.machine.steps_left,
        })
    }

    /// Runs a thread until it waits or exits, or for the given number of instructions.
    pub(super) fn step(&mut self, thread: &mut Thread<'m>, steps: usize) -> Result<()> {
        for _ in 0..steps {
            let instruction = &thread.frame.function.code[thread.frame.next];
            thread.frame.next += 1;
            if self.machine.steps_left == 0 {
                fail!(Limit, "the kernel does not end");
            }
            self.machine.steps_left -= 1;
            if instruction
                .guard
                .is_some_and(|guard| self.read(thread, guard) == 0)
            {
                continue;
            }
            self.execute(thread, &instruction.op)?;
            if !matches!(thread.state, State::Running) {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, thread: &mut Thread<'m>, op: &'m Op) -> Result<()> {
        match op {
            Op::Nothing => {}
            Op::Move(to, from) => thread.write(*to, self.read(thread, *from)),
            Op::Compute(to, from, function) => {
                thread.write(*to, function(self.read_all(thread, from)))
            }
            Op::Split(to, bits, from, function) => {
                let mut whole = function(self.read_all(thread, from));
                for register in to {
                    thread.write(*register, whole as u64);
                    whole >>= bits;
                }
            }
            Op::Load(to, ty, address) => {
                let (mut copy, size) = ([0; 64], to.len() * ty.bytes());
                copy[..size].copy_from_slice(self.access(thread, address, size, false)?);
                for (register, bytes) in to.iter().zip(copy.chunks(ty.bytes())) {
                    thread.write(*register, ty.extend(memory::load(bytes)));
                }
            }
            Op::Store(address, ty, values) => {
                let (mut copy, size) = ([0; 64], values.len() * ty.bytes());
                for (value, bytes) in values.iter().zip(copy.chunks_mut(ty.bytes())) {
                    memory::store(bytes, self.read(thread, *value));
                }
                self.access(thread, address, size, true)?
                    .copy_from_slice(&copy[..size]);
            }
            Op::Atomic(atomic) => self.atomic(thread, atomic)?,
            Op::Copy {
                to,
                from,
                size,
                copied,
            } => {
                let (mut copy, copied) =
                    ([0; 16], (self.read(thread, *copied) as usize).min(*size));
                if copied > 0 {
                    let (space, address) = self.locate(thread, from, *size)?;
                    copy[..copied].copy_from_slice(self.bytes(thread, space, address, copied)?);
                }
                self.access(thread, to, *size, true)?
                    .copy_from_slice(&copy[..*size]);
            }
            Op::IsSpace(to, space, address) => {
                let inside = thread.is_in_space(*space, self.read(thread, *address));
                thread.write(*to, inside.into());
            }
            Op::Alloca(to, size, align) => {
                let offset = thread.local.add(
                    allocation_size(self.read(thread, *size))?,
                    *align,
                    self.junk,
                );
                thread.write(*to, Space::Local.base() + offset);
            }
            Op::Branch(target) => thread.frame.next = *target,
            Op::BranchTable(index, targets) => {
                match targets.get(self.read(thread, *index) as usize) {
                    Some(target) => thread.frame.next = *target,
                    None => fail!(OutOfBounds, "an index beyond the branch table"),
                }
            }
            Op::Call {
                callee,
                args,
                returns,
            } => self.call(thread, *callee, args, returns)?,
            Op::Return => thread.leave()?,
            Op::Exit => thread.state = State::Exited,
            Op::Barrier(barrier) => thread.state = State::Arriving(barrier),
            Op::ClusterArrive => thread.cluster_arrivals += 1,
            Op::ClusterWait => thread.state = State::AtClusterBarrier,
            Op::Collective(collective) => {
                let mask = collective
                    .mask
                    .map_or(u64::MAX, |mask| self.read(thread, mask));
                if mask >> (thread.index % 32) & 1 == 0 {
                    fail!(Divergence, "a lane is missing from its own mask {mask:#x}");
                }
                thread.state = State::AtCollective(collective);
            }
            Op::Fail(error) => return Err(error.clone()),
        }
        Ok(())
    }
}

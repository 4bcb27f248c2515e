//! Launches kernels: one cluster at a time, and within it one thread at a time.

mod access;
mod call;
mod printf;
mod sync;
mod thread;

use crate::code::{Function, Module};
use crate::error::{Result, fail};
use crate::memory::{Arena, Space};
use crate::random::Random;
use sync::BarrierState;
use thread::{State, Thread};

/// The sizes of a launch, in x, y and z.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Blocks in the grid, also when there are clusters.
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Blocks in a cluster, if the launch gives them.
    pub cluster: Option<[u32; 3]>,
    /// Bytes of dynamic shared memory.
    pub shared: u32,
}

/// The order in which threads run. The two also fill unwritten storage with different junk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Each thread runs for long, lowest first.
    InOrder,
    /// Threads take short turns of random length, highest first.
    Interleaved,
}

/// A module with its global memory.
pub struct Machine<'m> {
    module: &'m Module,
    global: Arena,
    constant: Arena,
    pub schedule: Schedule,
    /// How many more instructions may run.
    pub steps_left: u64,
}

/// The blocks that run together, and all that their threads can reach.
struct Cluster<'m, 'l> {
    machine: &'l mut Machine<'m>,
    shape: Shape,
    arguments: Arena,
    junk: u8,
    blocks: Vec<Block>,
}

struct Block {
    id: [u32; 3],
    shared: Arena,
    /// The offset of dynamic shared memory.
    dynamic: u64,
    barriers: [BarrierState; 16],
    /// The number of threads that have not exited.
    live: usize,
}

fn volume(sizes: [u32; 3]) -> usize {
    sizes
        .iter()
        .fold(1, |product, &size| product.saturating_mul(size as usize))
}

/// The point with the given index, where x runs fastest.
fn point(index: usize, [x, y, _]: [u32; 3]) -> [u32; 3] {
    let index = index as u32;
    [index % x, index / x % y, index / x / y]
}

impl Shape {
    fn cluster_size(&self) -> [u32; 3] {
        self.cluster.unwrap_or([1; 3])
    }

    fn clusters(&self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.grid[axis] / self.cluster_size()[axis])
    }

    /// Adds what the kernel itself declares, and checks that a GPU would launch this.
    fn for_kernel(mut self, kernel: &Function) -> Result<Shape> {
        let most = kernel.max_threads.map_or(1024, volume).min(1024);
        let differs = |a: Option<[u32; 3]>, b| a.is_some_and(|a| a != b);
        self.cluster = self.cluster.or(kernel.required_cluster);
        if !(1..=most).contains(&volume(self.block))
            || differs(kernel.required_threads, self.block)
            || differs(kernel.required_cluster, self.cluster_size())
            || !(1..=16).contains(&volume(self.cluster_size()))
            || (0..3).any(|axis| !self.grid[axis].is_multiple_of(self.cluster_size()[axis]))
            || self.shared > 256 << 10
        {
            fail!(
                BadCall,
                "`{}` cannot be launched with {self:?}",
                kernel.name
            );
        }
        Ok(self)
    }
}

impl<'m> Machine<'m> {
    pub fn new(module: &'m Module) -> Self {
        Machine {
            module,
            global: module.global.clone(),
            constant: module.constant.clone(),
            schedule: Schedule::InOrder,
            steps_left: 200_000_000,
        }
    }

    /// Copies `data` to a new global buffer, and returns its address.
    pub fn allocate(&mut self, data: &[u8]) -> u64 {
        let offset = self.global.add(data.len() as u64, 256, 0);
        let bytes = self.global.get(offset, data.len());
        bytes
            .expect("a new buffer holds its own size")
            .copy_from_slice(data);
        Space::Global.base() + offset
    }

    /// The contents of the buffer at `address`.
    pub fn buffer(&self, address: u64) -> Result<&[u8]> {
        match self
            .global
            .variable(address.wrapping_sub(Space::Global.base()))
        {
            Some(bytes) => Ok(bytes),
            None => fail!(OutOfBounds, "no buffer starts at {address:#x}"),
        }
    }

    /// Runs a kernel, and returns what it printed, ordered by block and then by thread.
    pub fn launch(&mut self, name: &str, shape: Shape, args: &[Vec<u8>]) -> Result<String> {
        let mut functions = self.module.functions.iter();
        let Some(kernel) = functions.find(|f| f.is_kernel && f.name == name && !f.code.is_empty())
        else {
            fail!(BadCall, "there is no kernel `{name}`");
        };
        let shape = shape.for_kernel(kernel)?;
        call::check_sizes(kernel, &kernel.params, args.iter().map(Vec::len))?;
        let mut arguments = kernel.arguments.clone();
        for (param, bytes) in kernel.params.iter().zip(args) {
            arguments
                .get(param.offset, param.size)?
                .copy_from_slice(bytes);
        }
        let in_order = self.schedule == Schedule::InOrder;
        let mut cluster = Cluster {
            junk: if in_order { 0xcd } else { 0x36 },
            machine: self,
            shape,
            arguments,
            blocks: Vec::new(),
        };
        let (count, mut printed) = (volume(shape.clusters()), Vec::new());
        for index in 0..count {
            let index = if in_order { index } else { count - 1 - index };
            let mut threads = cluster.start(kernel, point(index, shape.clusters()));
            cluster.run(&mut threads)?;
            for thread in threads.into_iter().filter(|t| !t.printed.is_empty()) {
                let [x, y, z] = cluster.blocks[thread.rank].id;
                printed.push(([z, y, x], thread.index, thread.printed));
            }
        }
        printed.sort();
        Ok(printed.into_iter().map(|(_, _, text)| text).collect())
    }
}

impl<'m> Cluster<'m, '_> {
    fn start(&mut self, kernel: &'m Function, id: [u32; 3]) -> Vec<Thread<'m>> {
        let (module, size) = (self.machine.module, self.shape.cluster_size());
        let threads = volume(self.shape.block);
        let block = |rank| {
            let mut shared = Arena::default();
            shared.push(&module.shared, module.shared_align, self.junk);
            Block {
                id: [0, 1, 2].map(|axis| id[axis] * size[axis] + point(rank, size)[axis]),
                dynamic: shared.add(self.shape.shared.into(), module.dynamic_align, self.junk),
                shared,
                barriers: Default::default(),
                live: threads,
            }
        };
        self.blocks = (0..volume(size)).map(block).collect();
        let thread = |index| Thread::new(kernel, index / threads, index % threads, self.junk);
        (0..threads * self.blocks.len()).map(thread).collect()
    }

    fn run(&mut self, threads: &mut [Thread<'m>]) -> Result<()> {
        let (mut random, count) = (Random::new(1), threads.len());
        loop {
            for turn in 0..count {
                // Even the long turn ends, so that a thread that spins on a lock lets others run.
                let (index, steps) = match self.machine.schedule {
                    Schedule::InOrder => (turn, 2000),
                    Schedule::Interleaved => (count - 1 - turn, 1 + random.below(24)),
                };
                if matches!(threads[index].state, State::Running) {
                    let ran = self.step(&mut threads[index], steps);
                    let ran = ran.and_then(|()| self.settle(threads, index));
                    ran.map_err(|error| error.at(self.place(&threads[index])))?;
                }
            }
            self.release(threads);
            if threads.iter().any(|t| matches!(t.state, State::Running)) {
                continue;
            }
            match threads.iter().find(|t| !matches!(t.state, State::Exited)) {
                Some(thread) => fail!(Deadlock, "every thread waits, one {}", self.place(thread)),
                None => return Ok(()),
            }
        }
    }

    fn place(&self, thread: &Thread) -> String {
        let (function, block) = (thread.frame.function, self.blocks[thread.rank].id);
        let line = function.code[thread.frame.next.saturating_sub(1)].line;
        format!(
            "on line {line} in `{}`, thread {} of block {block:?}",
            function.name, thread.index
        )
    }
}

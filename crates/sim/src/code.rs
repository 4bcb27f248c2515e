//! A module, decoded and ready to run.

use crate::error::Error;
use crate::memory::{Arena, Space};
use crate::types::Type;

/// The function with index `i` has the address `FUNCTIONS + i * FUNCTION_SPAN`.
pub const FUNCTIONS: u64 = 0x3300 << 32;
pub const FUNCTION_SPAN: u64 = 16;

#[derive(Default)]
pub struct Module {
    pub(crate) functions: Vec<Function>,
    pub(crate) global: Arena,
    pub(crate) constant: Arena,
    pub(crate) shared: Arena,
    pub(crate) shared_align: u64,
    /// The alignment of dynamic shared memory.
    pub(crate) dynamic_align: u64,
}

impl Module {
    /// Each kernel's name, and the sizes of its parameters.
    pub fn kernels(&self) -> impl Iterator<Item = (&str, Vec<usize>)> {
        let kernels = self.functions.iter().filter(|function| function.is_kernel);
        kernels.map(|k| (k.name.as_str(), k.params.iter().map(|p| p.size).collect()))
    }
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub is_kernel: bool,
    /// Empty for a function that is only declared.
    pub code: Vec<Instruction>,
    /// For each register, the bits that it has.
    pub register_masks: Vec<u64>,
    /// Local variables, and the parameters of device functions and of calls.
    pub frame: Arena,
    pub frame_align: u64,
    /// A kernel's parameters.
    pub arguments: Arena,
    pub params: Vec<Slot>,
    pub returns: Vec<Slot>,
    pub max_threads: Option<[u32; 3]>,
    pub required_threads: Option<[u32; 3]>,
    pub required_cluster: Option<[u32; 3]>,
}

/// A parameter variable, by its offset in a frame or among a kernel's arguments.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub offset: u64,
    pub size: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Register {
    pub index: u32,
    /// A register of 128 bits takes two indices, and is only ever used as its halves.
    pub bits: u32,
}

impl Register {
    /// Takes what is written to `_`.
    pub const SINK: Register = Register { index: 0, bits: 64 };
    pub const CARRY: Register = Register { index: 1, bits: 1 };
    /// The masks of those two, which every function starts with.
    pub const RESERVED: [u64; 2] = [u64::MAX, 1];
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Register(u32),
    /// The opposite of a predicate register.
    Not(u32),
    Constant(u64),
    /// The address of a variable in the current frame.
    Frame(u64),
    /// The address of a variable in the block's shared memory.
    Shared(u64),
    /// An address in the block's dynamic shared memory.
    Dynamic(u64),
    Special(Special),
}

/// A special register. The number is the axis.
#[derive(Clone, Copy, Debug)]
pub enum Special {
    Thread(u8),
    Block(u8),
    BlockSize(u8),
    GridSize(u8),
    Cluster(u8),
    Clusters(u8),
    BlockInCluster(u8),
    ClusterSize(u8),
    ClusterRank,
    ClusterRanks,
    IsExplicitCluster,
    Lane,
    Warp,
    /// The lanes that compare to this one as less, equal or greater, where the flag is set.
    LaneMask([bool; 3]),
    DynamicSize,
    Clock,
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub space: Space,
    pub base: Value,
    /// Whether the base is a 32-bit register.
    pub is_narrow: bool,
    pub offset: u64,
}

pub struct Instruction {
    pub guard: Option<Value>,
    pub line: u32,
    pub op: Op,
}

/// A pure function of up to four operands.
pub type Pure<T> = Box<dyn Fn([u64; 4]) -> T + Send + Sync>;

pub enum Op {
    Nothing,
    Move(Register, Value),
    Compute(Register, [Value; 4], Pure<u64>),
    /// Deals the result's bits to the registers, lowest first, the given number to each.
    Split(Vec<Register>, u32, [Value; 4], Pure<u128>),
    Load(Vec<Register>, Type, Address),
    Store(Address, Type, Vec<Value>),
    Atomic(Atomic),
    /// Copies the given number of bytes, then fills up to the size with zeros.
    Copy {
        to: Address,
        from: Address,
        size: usize,
        copied: Value,
    },
    /// Whether a generic address lies in a space.
    IsSpace(Register, Space, Value),
    /// Takes a size and an alignment.
    Alloca(Register, Value, u64),
    Branch(usize),
    BranchTable(Value, Vec<usize>),
    Call {
        callee: Value,
        args: Vec<Slot>,
        returns: Vec<Slot>,
    },
    Return,
    Exit,
    Barrier(Barrier),
    ClusterArrive,
    ClusterWait,
    Collective(Collective),
    /// Stops the launch: a trap, or an instruction that the simulator lacks.
    Fail(Error),
}

/// Changes the elements in memory, given the operands, and returns the results.
pub type Update = Box<dyn Fn(&mut [u64], &[u64]) -> Vec<u64> + Send + Sync>;

/// Reads and writes `count` elements of memory in one step.
pub struct Atomic {
    pub results: Vec<Register>,
    pub ty: Type,
    pub count: usize,
    pub address: Address,
    pub operands: Vec<Value>,
    pub update: Update,
}

/// A function of how many predicates hold, and how many there are.
pub type Tally = fn(u64, u64) -> u64;

pub struct Barrier {
    pub id: Value,
    pub threads: Option<Value>,
    pub waits: bool,
    /// Whether a warp's lanes must all be at this very instruction.
    pub aligned: bool,
    /// A destination, a predicate, and what to make of the predicates.
    pub reduction: Option<(Register, Value, Tally)>,
}

/// The operands of the lanes that take part in a collective operation.
pub type Lanes = [Option<[u64; 4]>; 32];
/// Gives one lane its result and its predicate.
pub type Exchange = Box<dyn Fn(&Lanes, usize) -> [u64; 2] + Send + Sync>;

/// An instruction that the lanes of a warp execute together.
pub struct Collective {
    /// The opcode and its modifiers. Lanes meet only at instructions of the same form.
    pub form: String,
    /// Without a mask, the lanes that happen to be at this instruction take part.
    pub mask: Option<Value>,
    pub results: [Register; 2],
    pub operands: [Value; 4],
    pub exchange: Exchange,
}

//! The body of a function: values, blocks and the edits that every pass needs.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{BinaryOp, Loc, Op, Symbol, Type, entity};

entity!(
    /// An instruction, which also stands for its first result; a constant; or a block parameter.
    Value
);
entity!(Block);

pub type Args = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    /// How many results it has. They are numbered consecutively from the instruction itself.
    pub results: u16,
    /// Unless this is 0, no write of the same scope changes what a load of it reads.
    pub scope: u16,
    pub loc: Loc,
    pub args: Args,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub to: Block,
    pub args: Args,
}

impl Edge {
    pub fn to(to: Block) -> Self {
        Self {
            to,
            args: Args::new(),
        }
    }
}

/// How a block ends.
#[derive(Clone, Debug, Default)]
pub enum Exit {
    Jump(Edge),
    /// Takes the first edge if the value is true.
    Branch(Value, [Edge; 2]),
    Return(Args),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Exit::Jump(edge) => std::slice::from_ref(edge),
            Exit::Branch(_, edges) => edges,
            _ => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Exit::Jump(edge) => std::slice::from_mut(edge),
            Exit::Branch(_, edges) => edges,
            _ => &mut [],
        }
    }

    /// The values that it uses itself, as opposed to passing them along an edge.
    pub fn operands(&self) -> &[Value] {
        match self {
            Exit::Branch(condition, _) => std::slice::from_ref(condition),
            Exit::Return(values) => values,
            _ => &[],
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        self.operands()
            .iter()
            .chain(self.edges().iter().flat_map(|edge| &edge.args))
            .copied()
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        match self {
            Exit::Branch(condition, _) => *condition = map(*condition),
            Exit::Return(values) => values.iter_mut().for_each(|value| *value = map(*value)),
            _ => {}
        }
        for edge in self.edges_mut() {
            edge.args.iter_mut().for_each(|value| *value = map(*value));
        }
    }
}

/// What the source asks for the loop that a block heads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unroll {
    #[default]
    Unspecified,
    Fully,
    /// `By(1)` forbids unrolling.
    By(u32),
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub insts: Vec<Value>,
    pub exit: Exit,
    pub unroll: Unroll,
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub size: u64,
    pub align: u64,
}

/// Block 0 is the entry. Its parameters are the function's, and no edge leads to it.
#[derive(Clone, Debug, Default)]
pub struct Function {
    pub values: Vec<Inst>,
    pub blocks: Vec<BlockData>,
    pub slots: Vec<Slot>,
    /// The highest [`Inst::scope`].
    pub scopes: u16,
    constants: FxHashMap<(Op, Type), Value>,
}

impl Index<Value> for Function {
    type Output = Inst;
    #[inline(always)]
    fn index(&self, value: Value) -> &Inst {
        &self.values[value.index()]
    }
}

impl IndexMut<Value> for Function {
    #[inline(always)]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.values[value.index()]
    }
}

impl Index<Block> for Function {
    type Output = BlockData;
    #[inline(always)]
    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block.index()]
    }
}

impl IndexMut<Block> for Function {
    #[inline(always)]
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block.index()]
    }
}

impl Function {
    pub const ENTRY: Block = Block(0);

    pub fn new(params: impl IntoIterator<Item = Type>) -> Self {
        let mut function = Self {
            values: Vec::new(),
            blocks: vec![BlockData::default()],
            slots: Vec::new(),
            scopes: 0,
            constants: FxHashMap::default(),
        };
        for ty in params {
            function.add_param(Self::ENTRY, ty);
        }
        function
    }

    pub fn params(&self) -> &[Value] {
        &self[Self::ENTRY].params
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = Block> + use<> {
        (0..self.blocks.len()).map(Block::new)
    }

    /// Every instruction that stands in a block.
    pub fn insts(&self) -> impl Iterator<Item = Value> + '_ {
        self.blocks.iter().flat_map(|block| &block.insts).copied()
    }

    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.insts.len() + 1).sum()
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default());
        Block::new(self.blocks.len() - 1)
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param = self.create(Op::Param, ty, &[], Loc::default());
        self[block].params.push(param);
        param
    }

    /// A new stack slot's generic address.
    pub fn add_slot(&mut self, size: u64, align: u64) -> Value {
        self.slots.push(Slot { size, align });
        self.intern(Op::Slot(self.slots.len() as u32 - 1), Type::PTR)
    }

    /// The first of so many new scopes, or 0 if there is no room for them.
    pub fn add_scopes(&mut self, count: u16) -> u16 {
        let Some(last) = self.scopes.checked_add(count).filter(|_| count > 0) else {
            return 0;
        };
        std::mem::replace(&mut self.scopes, last) + 1
    }

    /// Makes an instruction that stands in no block yet.
    pub fn create(&mut self, op: Op, ty: Type, args: &[Value], loc: Loc) -> Value {
        let results = u16::from(ty != Type::Void);
        self.values.push(Inst {
            op,
            ty,
            results,
            scope: 0,
            loc,
            args: Args::from_slice(args),
        });
        Value::new(self.values.len() - 1)
    }

    /// Like [`Self::create`], with any number of results.
    pub fn create_multi(&mut self, op: Op, types: &[Type], args: &[Value], loc: Loc) -> Value {
        let inst = self.create(op, types.first().copied().unwrap_or(Type::Void), args, loc);
        self[inst].results = types.len() as u16;
        for &ty in types.iter().skip(1) {
            self.create(Op::Result, ty, &[inst], loc);
        }
        inst
    }

    pub fn results(&self, inst: Value) -> impl Iterator<Item = Value> + use<> {
        (inst.0..inst.0 + u32::from(self[inst].results)).map(Value)
    }

    /// The instruction that computes `value`.
    pub fn producer(&self, value: Value) -> Value {
        if self[value].op == Op::Result {
            self[value].args[0]
        } else {
            value
        }
    }

    /// The one value for a constant operation.
    pub fn intern(&mut self, op: Op, ty: Type) -> Value {
        let next = Value::new(self.values.len());
        let value = *self.constants.entry((op, ty)).or_insert(next);
        if value == next {
            self.create(op, ty, &[], Loc::default());
        }
        value
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.intern(Op::Const(bits & ty.mask()), ty)
    }

    #[inline(always)]
    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    #[inline(always)]
    pub fn as_const(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn as_signed(&self, value: Value) -> Option<i64> {
        Some(self.ty(value).signed(self.as_const(value)?))
    }

    /// The operands, if `value` is this binary operation.
    pub fn as_binary(&self, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
        let inst = &self[value];
        matches!(inst.op, Op::Binary(found, _) if found == op).then(|| (inst.args[0], inst.args[1]))
    }

    /// The operands, if `value` is this binary operation with a constant on the right.
    pub fn as_binary_const(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        let (left, right) = self.as_binary(value, op)?;
        Some((left, self.as_const(right)?))
    }

    /// A pointer as a base and a constant number of bytes.
    pub fn split_offset(&self, mut pointer: Value) -> (Value, i64) {
        let mut offset = 0i64;
        // Simplified code needs one step; the bound keeps unsimplified chains linear.
        for _ in 0..8 {
            let inst = &self[pointer];
            if inst.op != Op::PtrAdd {
                break;
            }
            let Some(step) = self.as_signed(inst.args[1]) else {
                break;
            };
            offset = offset.wrapping_add(step);
            pointer = inst.args[0];
        }
        (pointer, offset)
    }

    /// Makes `old` stand for `new`. The caller takes `old` out of its block, and has its uses
    /// rewritten by [`Self::resolve_aliases`].
    pub fn replace(&mut self, old: Value, new: Value) {
        let inst = &mut self[old];
        inst.op = Op::Alias;
        inst.args = smallvec![new];
    }

    /// What `value` stands for now.
    #[inline(always)]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Inst {
            op: Op::Alias,
            args,
            ..
        } = &self[value]
        {
            value = args[0];
        }
        value
    }

    pub fn resolve_args(&mut self, inst: Value) {
        for index in 0..self[inst].args.len() {
            self[inst].args[index] = self.resolve(self[inst].args[index]);
        }
    }

    pub fn resolve_exit(&mut self, block: Block) {
        let mut exit = std::mem::take(&mut self[block].exit);
        exit.map_uses(|value| self.resolve(value));
        self[block].exit = exit;
    }

    pub fn resolve_aliases(&mut self) {
        for block in self.block_ids() {
            for index in 0..self[block].insts.len() {
                self.resolve_args(self[block].insts[index]);
            }
            self.resolve_exit(block);
        }
    }

    /// Calls `visit` once for each use of a value.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        for block in &self.blocks {
            for &inst in &block.insts {
                self[inst].args.iter().copied().for_each(&mut visit);
            }
            block.exit.uses().for_each(&mut visit);
        }
    }

    pub fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.values.len()];
        self.for_each_use(|value| counts[value.index()] += 1);
        counts
    }

    /// Whether an edge leads backwards, as in every loop.
    pub fn has_cycle(&self) -> bool {
        self.block_ids()
            .any(|block| self[block].exit.edges().iter().any(|edge| edge.to <= block))
    }

    /// For each block, whether it may run more than once: some edge leads back across it.
    pub fn repeated_blocks(&self) -> Vec<bool> {
        let (mut repeats, mut earliest) = (vec![false; self.blocks.len()], usize::MAX);
        for block in self.block_ids().rev() {
            let targets = self[block].exit.edges().iter().map(|edge| edge.to.index());
            earliest = targets.fold(earliest, usize::min);
            repeats[block.index()] = earliest <= block.index();
        }
        repeats
    }

    /// Puts a new block on the edge with this index out of `block`.
    pub fn split_edge(&mut self, block: Block, index: usize) {
        let between = self.add_block();
        let edge = std::mem::replace(&mut self[block].exit.edges_mut()[index], Edge::to(between));
        self[between].exit = Exit::Jump(edge);
    }

    /// The block that defines each value. Constants count as defined in the entry.
    pub fn defining_blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Self::ENTRY; self.values.len()];
        for block in self.block_ids() {
            for &value in self[block].params.iter().chain(&self[block].insts) {
                let count = usize::from(self[value].results.max(1));
                blocks[value.index()..][..count].fill(block);
            }
        }
        blocks
    }

    /// The functions and variables that the body names, with repeats.
    pub fn symbols(&self) -> Vec<Symbol> {
        let mut symbols: Vec<Symbol> = (self.insts())
            .filter_map(|inst| match self[inst].op {
                Op::Call(callee) => Some(Symbol::Function(callee)),
                _ => None,
            })
            .collect();
        self.for_each_use(|value| {
            if let Op::Address(symbol) = self[value].op {
                symbols.push(symbol);
            }
        });
        symbols
    }

    /// Drops unreachable blocks and numbers the rest in reverse postorder, in which every block
    /// comes after its dominators. Passes expect this order and leave it behind.
    pub fn sort_blocks(&mut self) {
        if self.blocks.len() == 1 {
            return;
        }
        let mut seen = vec![false; self.blocks.len()];
        let mut postorder = Vec::with_capacity(self.blocks.len());
        let mut stack = vec![(Self::ENTRY, self[Self::ENTRY].exit.edges().iter().rev())];
        while let Some((block, edges)) = stack.last_mut() {
            match edges.next() {
                Some(edge) if !std::mem::replace(&mut seen[edge.to.index()], true) => {
                    stack.push((edge.to, self[edge.to].exit.edges().iter().rev()));
                }
                Some(_) => {}
                None => {
                    postorder.push(*block);
                    stack.pop();
                }
            }
        }
        let mut renamed = vec![Self::ENTRY; self.blocks.len()];
        for (index, block) in postorder.iter().rev().enumerate() {
            renamed[block.index()] = Block::new(index);
        }
        let sorted = postorder
            .iter()
            .rev()
            .map(|&block| std::mem::take(&mut self[block]))
            .collect();
        self.blocks = sorted;
        for edge in self
            .blocks
            .iter_mut()
            .flat_map(|block| block.exit.edges_mut())
        {
            edge.to = renamed[edge.to.index()];
        }
    }
}

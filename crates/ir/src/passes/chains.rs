//! Straight-line strength reduction: in a loop, addresses that lie a variable stride apart are each
//! computed from the one before.
//!
//! An unrolled walk down the rows of a tile has a product for each row. None changes in the loop
//! around it, so each would be hoisted and hold two registers. A chain holds only its stride.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::Context;
use crate::analysis::{Cfg, KnownBits, Widening};
use crate::{BinaryOp, Block, Builder, Function, Op, Space, Type, Value};

/// A stride that fewer addresses follow saves nothing.
const MIN_LINKS: usize = 3;
/// How many earlier addresses are tried as the one before.
const WINDOW: usize = 8;
const MAX_DEPTH: usize = 10;
const MAX_TERMS: usize = 24;

/// A product of values, each widened to 64 bits. The empty one is 1.
type Product = SmallVec<[(Value, Widening); 2]>;

/// Products with their coefficients, none of which is zero, modulo 2⁶⁴.
#[derive(Clone, Default)]
struct Polynomial(Vec<(Product, u64)>);

impl Polynomial {
    fn term(product: Product, coefficient: u64) -> Self {
        Self::default().plus(&Self(vec![(product, coefficient)]), 1)
    }

    fn plus(mut self, other: &Self, factor: u64) -> Self {
        for (product, coefficient) in &other.0 {
            let more = coefficient.wrapping_mul(factor);
            match self.0.iter_mut().find(|known| known.0 == *product) {
                Some(known) => known.1 = known.1.wrapping_add(more),
                None => self.0.push((product.clone(), more)),
            }
        }
        self.0.retain(|term| term.1 != 0);
        self
    }

    fn times(&self, other: &Self) -> Self {
        let pairs = self
            .0
            .iter()
            .flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.fold(Self::default(), |sum, (a, b)| {
            let mut product: Product = a.0.iter().chain(&b.0).copied().collect();
            product.sort_by_key(|factor| factor.0);
            sum.plus(&Self::term(product, a.1), b.1)
        })
    }
}

/// An address is `before`, plus the stride, plus `offset`.
struct Link {
    before: Value,
    stride: (Product, u64),
    offset: u64,
}

pub(super) fn run(_: Context, func: &mut Function) -> bool {
    let (bits, cfg) = (KnownBits::of_function(func), Cfg::new(func));
    let mut changed = false;
    Builder::edit(func, |builder| {
        for blocks in stretches(&builder.func, &cfg) {
            let links = find_links(&builder.func, &bits, &blocks);
            if links.is_empty() {
                continue;
            }
            let mut rebuilt = FxHashMap::default();
            for block in blocks {
                builder.block = block;
                for inst in std::mem::take(&mut builder.func[block].insts) {
                    builder.loc = builder.func[inst].loc;
                    if let Some((base, offset)) = accessed(&builder.func, inst)
                        && let Some(link) = links.get(&base)
                    {
                        let (pointer, shift) = follow(builder, base, link, &mut rebuilt);
                        builder.func[inst].args[0] =
                            builder.offset(pointer, shift.wrapping_add(offset as u64));
                    }
                    builder.place(inst);
                }
            }
            changed = true;
        }
    });
    changed
}

/// The blocks of loops, in runs where each dominates the next. A run goes on past an `if`, at the
/// place where its arms join, but never past the head of a loop.
fn stretches(func: &Function, cfg: &Cfg) -> Vec<Vec<Block>> {
    let repeats = func.repeated_blocks();
    let mut stretches: Vec<Vec<Block>> = Vec::new();
    let (mut ending_at, mut last_head) = (FxHashMap::default(), Function::ENTRY);
    for block in func.block_ids().filter(|it| repeats[it.index()]) {
        if cfg.is_reentered(block) {
            last_head = block;
        }
        let above = cfg.idom(block);
        let goes_on = above >= last_head && cfg.preds(block).len() > 1;
        let index = goes_on.then(|| ending_at.remove(&above)).flatten();
        let index = index.unwrap_or_else(|| {
            stretches.push(Vec::new());
            stretches.len() - 1
        });
        stretches[index].push(block);
        ending_at.insert(block, index);
    }
    stretches
}

/// The base and the constant offset of an access through a 64-bit address.
fn accessed(func: &Function, inst: Value) -> Option<(Value, i64)> {
    let pointer = *func[inst].args.first()?;
    let is_wide = matches!(func.ty(pointer), Type::Ptr(Space::Global | Space::Generic));
    (is_wide && matches!(func[inst].op, Op::Load(_) | Op::Store(_)))
        .then(|| func.split_offset(pointer))
}

/// Both ends of a link have been accessed, so neither has overflowed where that is undefined.
fn find_links(func: &Function, bits: &KnownBits, blocks: &[Block]) -> FxHashMap<Value, Link> {
    let mut bases: Vec<(Value, Value, Polynomial)> = Vec::new();
    let (mut links, mut seen) = (FxHashMap::default(), FxHashSet::default());
    let insts = blocks.iter().flat_map(|&block| &func[block].insts);
    for (base, _) in insts.filter_map(|&inst| accessed(func, inst)) {
        if !seen.insert(base) {
            continue;
        }
        let (mut root, mut bytes) = (base, Polynomial::default());
        for _ in 0..MAX_DEPTH {
            if func[root].op == Op::PtrAdd {
                bytes = bytes.plus(
                    &expand(func, bits, func[root].args[1], Widening::None, 0),
                    1,
                );
                root = func[root].args[0];
            }
        }
        let earlier = bases.iter().rev().take(WINDOW);
        let link = earlier
            .filter(|it| it.1 == root && !leads_to(func, base, it.0))
            .find_map(|(before, _, theirs)| {
                let mut distance = bytes.clone().plus(theirs, u64::MAX).0;
                let constant = distance.iter().position(|term| term.0.is_empty());
                let offset = constant.map_or(0, |at| distance.remove(at).1);
                let [stride] = <[_; 1]>::try_from(distance).ok()?;
                Some(Link {
                    before: *before,
                    stride,
                    offset,
                })
            });
        links.extend(link.map(|link| (base, link)));
        bases.push((base, root, bytes));
    }
    let mut counts = FxHashMap::<_, usize>::default();
    for link in links.values() {
        *counts.entry(link.stride.clone()).or_default() += 1;
    }
    links.retain(|_, link| counts[&link.stride] >= MIN_LINKS);
    links
}

/// Whether `pointer` is computed from `base`, so that a link would only take a step back.
fn leads_to(func: &Function, base: Value, pointer: Value) -> bool {
    let parent = |&it: &Value| (func[it].op == Op::PtrAdd).then(|| func[it].args[0]);
    std::iter::successors(Some(pointer), parent)
        .take(MAX_DEPTH)
        .any(|it| it == base)
}

fn expand(
    func: &Function,
    bits: &KnownBits,
    value: Value,
    widening: Widening,
    depth: usize,
) -> Polynomial {
    if let Some(constant) = func.as_const(value) {
        let wide = match widening {
            Widening::Signed => func.ty(value).signed(constant) as u64,
            _ => constant,
        };
        return Polynomial::term(Product::new(), wide);
    }
    let whole = || Polynomial::term(smallvec![(value, widening)], 1);
    if depth == MAX_DEPTH {
        return whole();
    }
    if let Some((narrow, widening)) = widening.of_extension(bits, func, value) {
        return expand(func, bits, narrow, widening, depth + 1);
    }
    let Some(op) = widening.distributes_over(bits, func, value) else {
        return whole();
    };
    let operand = |at: usize| expand(func, bits, func[value].args[at], widening, depth + 1);
    let result = match (op, func.as_const(func[value].args[1])) {
        (BinaryOp::Add, _) => operand(0).plus(&operand(1), 1),
        (BinaryOp::Sub, _) => operand(0).plus(&operand(1), u64::MAX),
        (BinaryOp::Mul, _) => operand(0).times(&operand(1)),
        (BinaryOp::Shl, Some(count @ ..64)) => Polynomial::default().plus(&operand(0), 1 << count),
        _ => return whole(),
    };
    if result.0.len() > MAX_TERMS {
        whole()
    } else {
        result
    }
}

/// The address `base` as a pointer of the chain and a constant.
fn follow(
    builder: &mut Builder,
    base: Value,
    link: &Link,
    rebuilt: &mut FxHashMap<Value, (Value, u64)>,
) -> (Value, u64) {
    let (before, shift) = rebuilt
        .get(&link.before)
        .copied()
        .unwrap_or((link.before, 0));
    *rebuilt.entry(base).or_insert_with(|| {
        let (product, coefficient) = &link.stride;
        let mut stride = builder.constant(Type::I64, *coefficient);
        for &(factor, widening) in product {
            let factor = builder.resize(factor, Type::I64, widening == Widening::Signed);
            stride = builder.binary(BinaryOp::Mul, factor, stride);
        }
        (
            builder.ptr_add(before, stride),
            shift.wrapping_add(link.offset),
        )
    })
}

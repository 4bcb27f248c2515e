//! Merges neighbouring loads, and neighbouring stores, into accesses of up to 16 bytes.
//!
//! Within a block, accesses with one base form a group for as long as nothing in between may touch
//! their memory. A merged load stands where the first of its parts stood, a merged store where the
//! last did.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::{Aliasing, KnownBits, Location};
use crate::{Access, Block, Builder, Function, Op, Space, Symbol, Type, Value};

const WIDEST: u64 = 16;
/// Bounds on the search, which keep it linear.
const MAX_OPEN_GROUPS: usize = 32;
const MAX_GROUP: usize = 256;
const MAX_POINTER_STEPS: usize = 8;

#[derive(Clone, Copy)]
struct Member {
    inst: Value,
    position: usize,
    at: Location,
    ty: Type,
    align: u64,
}

struct Group {
    is_store: bool,
    invariant: bool,
    members: Vec<Member>,
    /// For loads: the stores since the first of them, above which no later one may move.
    passed: Vec<Location>,
}

impl Group {
    fn touches(&self, at: &Location) -> bool {
        self.members.iter().any(|member| member.at.may_overlap(at))
    }
}

/// Members that become one access.
struct Merge {
    members: Vec<Member>,
    size: u64,
}

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    let aliasing = Aliasing::new(cx.module, &cx.decl.signature, func);
    // For each merged access, the merge if it is the one whose place the merge takes.
    let mut merged: FxHashMap<Value, Option<Merge>> = FxHashMap::default();
    let bits = OnceCell::new();
    for block in func.block_ids() {
        for mut group in find_groups(func, block, &aliasing) {
            if group.members.len() > 1 {
                let base = alignment(cx, func, &bits, group.members[0].at.base);
                for member in &mut group.members {
                    let proved = 1 << (base | member.at.offset as u64).trailing_zeros();
                    member.align = member.align.max(proved);
                }
            }
            let is_store = group.is_store;
            for merge in partition(group) {
                merged.extend(merge.members.iter().map(|member| (member.inst, None)));
                let rank = |member: &&Member| {
                    if is_store {
                        !member.position
                    } else {
                        member.position
                    }
                };
                let anchor = merge
                    .members
                    .iter()
                    .min_by_key(rank)
                    .map(|member| member.inst);
                merged.extend(anchor.map(|anchor| (anchor, Some(merge))));
            }
        }
    }
    if merged.is_empty() {
        return false;
    }
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| match merged.get(&inst) {
            Some(Some(merge)) => emit(builder, builder.func[inst].op, merge),
            Some(None) => {}
            None => builder.place(inst),
        });
    });
    true
}

/// What a shared variable's alignment and the low bits of the offsets into it prove of `pointer`.
fn alignment(cx: Context, func: &Function, bits: &OnceCell<KnownBits>, mut pointer: Value) -> u64 {
    if func.ty(pointer) != Type::Ptr(Space::Shared) {
        return 1;
    }
    let mut ones = WIDEST;
    for _ in 0..MAX_POINTER_STEPS {
        match func[pointer].op {
            Op::Address(Symbol::Global(id)) => {
                return 1 << (ones | cx.module.global(id).align).trailing_zeros();
            }
            Op::PtrAdd => {
                let bits = bits.get_or_init(|| KnownBits::of_function(func));
                ones |= bits.possible_ones(func, func[pointer].args[1]);
                pointer = func[pointer].args[0];
            }
            _ => break,
        }
    }
    1
}

fn find_groups(func: &Function, block: Block, aliasing: &Aliasing) -> Vec<Group> {
    let (mut open, mut closed): (Vec<Group>, Vec<Group>) = (Vec::new(), Vec::new());
    for (position, &inst) in func[block].insts.iter().enumerate() {
        let (is_store, access, ty) = match func[inst].op {
            Op::Load(access) if access.is_plain() => (false, access, func.ty(inst)),
            Op::Store(access) if access.is_plain() => (true, access, func.ty(func[inst].args[1])),
            op => {
                let effects = op.effects();
                let ends = |group: &mut Group| {
                    !group.invariant && effects.writes || group.is_store && effects.reads
                };
                closed.extend(open.extract_if(.., ends));
                continue;
            }
        };
        let at = aliasing.accessed_by(func, inst);
        let is_own = |group: &Group| {
            (group.is_store, group.invariant, group.members[0].at.base)
                == (is_store, access.invariant, at.base)
        };
        closed.extend(open.extract_if(.., |group| {
            let blocked = match group.is_store {
                true => !access.invariant && group.touches(&at),
                false => is_own(group) && group.passed.iter().any(|store| store.may_overlap(&at)),
            };
            blocked || group.members.len().max(group.passed.len()) >= MAX_GROUP
        }));
        if is_store {
            let loads = open
                .iter_mut()
                .filter(|group| !group.is_store && !group.invariant);
            loads.for_each(|group| group.passed.push(at));
        }
        // ptxas reads parameters straight from constant memory, one operand at a time.
        if func.ty(at.base) == Type::Ptr(Space::Param) {
            continue;
        }
        let member = Member {
            inst,
            position,
            at,
            ty,
            align: access.align.into(),
        };
        match open.iter_mut().find(|group| is_own(group)) {
            Some(group) => group.members.push(member),
            None => {
                if open.len() == MAX_OPEN_GROUPS {
                    closed.push(open.remove(0));
                }
                let members = vec![member];
                open.push(Group {
                    is_store,
                    invariant: access.invariant,
                    members,
                    passed: Vec::new(),
                });
            }
        }
    }
    closed.append(&mut open);
    closed
}

/// Finds the aligned windows that a group's members fill.
fn partition(mut group: Group) -> Vec<Merge> {
    let mut merges = Vec::new();
    group.members.sort_by_key(|member| member.at.offset);
    // One access's alignment tells that of all the others.
    let Some(best) = group
        .members
        .iter()
        .max_by_key(|member| member.align)
        .copied()
    else {
        return merges;
    };
    let mut rest = &group.members[..];
    while let [first, ..] = rest {
        let distance = first.at.offset.wrapping_sub(best.at.offset) as u64;
        let aligned = (distance | best.align | WIDEST).trailing_zeros();
        let window = (1..=aligned).rev().map(|log| 1u64 << log).find_map(|size| {
            let start = |member: &Member| member.at.offset.wrapping_sub(first.at.offset) as u64;
            let inside = &rest[..rest
                .iter()
                .take_while(|member| start(member) < size)
                .count()];
            let natural = inside
                .iter()
                .all(|m| start(m) % m.at.size == 0 && m.at.size < size);
            // Stores must fill the window. Loads may skip bytes, but never reach past their own.
            let covers = match group.is_store {
                true => inside.iter().map(|member| member.at.size).sum::<u64>() == size,
                false => inside
                    .iter()
                    .any(|member| start(member) + member.at.size == size),
            };
            (natural && covers).then(|| Merge {
                members: inside.to_vec(),
                size,
            })
        });
        rest = &rest[window.as_ref().map_or(1, |merge| merge.members.len())..];
        merges.extend(window);
    }
    merges
}

fn emit(builder: &mut Builder, op: Op, Merge { members, size }: &Merge) {
    let first = members[0];
    let is_uniform = members.iter().all(|member| member.ty == first.ty) && first.ty.bytes() >= 4;
    let lane = if is_uniform {
        first.ty
    } else {
        Type::int((*size).min(4))
    };
    let base = builder.func.resolve(first.at.base);
    let pointer = builder.offset(base, first.at.offset as u64);
    let start = |member: &Member| member.at.offset.wrapping_sub(first.at.offset) as u64;
    if let Op::Load(access) = op {
        let types = vec![lane; (size / lane.bytes()) as usize];
        let lanes = builder.push_multi(
            Op::Load(Access {
                align: *size as u32,
                ..access
            }),
            &types,
            &[pointer],
        );
        for member in members {
            let index = (start(member) / lane.bytes()) as usize;
            let value = match member.at.size > lane.bytes() {
                true => builder.concat(lanes[index], lanes[index + 1]),
                false if is_uniform => lanes[index],
                false => builder.extract(
                    lanes[index],
                    8 * (start(member) % 4) as u32,
                    member.ty.as_int(),
                ),
            };
            let value = builder.reinterpret(value, member.ty);
            builder.func.replace(member.inst, value);
        }
        return;
    }
    let mut args = vec![pointer];
    for member in members {
        let mut value = builder.func.resolve(builder.func[member.inst].args[1]);
        if member.at.size > lane.bytes() {
            args.extend(builder.halves(value));
            continue;
        }
        if !is_uniform {
            value = builder.bits_of(value);
        }
        // Parts are naturally aligned, so each completes the equally wide one before it.
        while builder.ty(value).bytes() < lane.bytes()
            && let Some(low) = args.pop_if(|low| builder.ty(*low) == builder.ty(value))
        {
            value = builder.concat(low, value);
        }
        args.push(value);
    }
    builder.push(Op::Store(Access::aligned(*size)), Type::Void, &args);
}

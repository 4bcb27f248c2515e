//! Turns each four products of bytes in a sum into one `dp4a`.

use smallvec::SmallVec;
use warplens_db::{Builtin, Operation};

use super::{Context, dead_code};
use crate::{BinaryOp, Builder, CastOp, Function, Op, Type, Value};

/// A byte of a value, extended to 32 bits.
#[derive(Clone, Copy)]
struct Byte {
    of: Value,
    bit: u32,
    signed: bool,
}

pub(super) fn run(cx: Context, func: &mut Function) -> bool {
    if func
        .insts()
        .filter(|&inst| product(func, inst).is_some())
        .nth(3)
        .is_none()
    {
        return false;
    }
    let (uses, homes) = (func.use_counts(), func.defining_blocks());
    // What only one addition of its block uses is a part of that sum.
    let mut is_part = vec![false; func.values.len()];
    for sum in func.insts().filter(|&inst| is_sum(func, inst)) {
        for arg in &func[sum].args {
            is_part[arg.index()] =
                uses[arg.index()] == 1 && homes[arg.index()] == homes[sum.index()];
        }
    }
    let mut changed = false;
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let is_whole = is_sum(&builder.func, inst) && !is_part[inst.index()];
            match is_whole
                .then(|| rebuild(cx, builder, inst, &is_part))
                .flatten()
            {
                Some(sum) => {
                    builder.func.replace(inst, sum);
                    changed = true;
                }
                None => builder.place(inst),
            }
        });
    });
    changed && dead_code::run(func)
}

fn is_sum(func: &Function, value: Value) -> bool {
    func.ty(value) == Type::I32 && func.as_binary(value, BinaryOp::Add).is_some()
}

fn rebuild(cx: Context, builder: &mut Builder, sum: Value, is_part: &[bool]) -> Option<Value> {
    let func = &builder.func;
    let (mut products, mut others) = (Vec::new(), Vec::new());
    let mut pending: Vec<Value> = func[sum].args.iter().rev().copied().collect();
    while let Some(term) = pending.pop() {
        let is_part = is_part.get(term.index()) == Some(&true);
        match product(func, term).filter(|_| is_part) {
            Some(bytes) => products.push((term, bytes)),
            None if is_part && is_sum(func, term) => pending.extend(func[term].args.iter().rev()),
            None => others.push(term),
        }
    }
    let signs = |(_, bytes): &(Value, [Byte; 2])| bytes.map(|byte| byte.signed);
    products.sort_by_key(signs);
    let mut fours = Vec::new();
    for alike in products.chunk_by_mut(|a, b| signs(a) == signs(b)) {
        let operation = operation(cx, signs(&alike[0]))?;
        // The bytes of one word belong together. Otherwise the order of the source is kept.
        if alike
            .iter()
            .all(|(_, [byte, _])| func.ty(byte.of) != Type::I8)
        {
            alike.sort_by_key(|(_, [byte, _])| (byte.of, byte.bit));
        }
        let (whole, rest) = alike.as_chunks::<4>();
        fours.extend(whole.iter().map(|four| (operation, four.map(|it| it.1))));
        others.extend(rest.iter().map(|it| it.0));
    }
    fours.first()?;
    let others = others
        .into_iter()
        .reduce(|a, b| builder.binary(BinaryOp::Add, a, b));
    let mut sum = others.unwrap_or_else(|| builder.constant(Type::I32, 0));
    for (operation, four) in fours {
        let [a, b] = [0, 1].map(|side| pack(builder, four.map(|bytes| bytes[side])));
        sum = builder.push(Op::Builtin(operation), Type::I32, &[a, b, sum]);
    }
    Some(sum)
}

fn operation(cx: Context, signs: [bool; 2]) -> Option<Operation> {
    let [a, b] = signs.map(|signed| if signed { 's' } else { 'u' });
    let builtin = Builtin::from_name(&format!("llvm.nvvm.idp4a.{a}.{b}"))?;
    let operation = builtin.lower(&[None; 3])?.operation;
    operation
        .requirement()
        .holds(&cx.config)
        .then_some(operation)
}

fn pack(builder: &mut Builder, bytes: [Byte; 4]) -> Value {
    let bytes: SmallVec<[Value; 4]> = (bytes.iter())
        .map(|byte| builder.extract(byte.of, byte.bit, Type::I8))
        .collect();
    let [low, high] = [0, 2].map(|at| builder.concat(bytes[at], bytes[at + 1]));
    builder.concat(low, high)
}

fn product(func: &Function, value: Value) -> Option<[Byte; 2]> {
    let (a, b) = func
        .as_binary(value, BinaryOp::Mul)
        .filter(|_| func.ty(value) == Type::I32)?;
    let (a, b) = (byte(func, a)?, byte(func, b)?);
    Some(if a.signed && !b.signed {
        [b, a]
    } else {
        [a, b]
    })
}

fn byte(func: &Function, value: Value) -> Option<Byte> {
    let (args, amount) = (&func[value].args, |value| {
        func.as_const(value).filter(|it| it % 8 == 0)
    });
    let (of, bit, signed) = match func[value].op {
        Op::Cast(op @ (CastOp::SignExtend | CastOp::ZeroExtend))
            if func.ty(args[0]) == Type::I8 =>
        {
            let (of, bit) = match func[args[0]].op {
                Op::Extract(bit) => (func[args[0]].args[0], bit.into()),
                _ => (args[0], 0),
            };
            (of, bit, op == CastOp::SignExtend)
        }
        Op::Binary(op @ (BinaryOp::LShr | BinaryOp::AShr), _) if amount(args[1]) == Some(24) => {
            (args[0], 24, op == BinaryOp::AShr)
        }
        Op::Binary(BinaryOp::And, _) if func.as_const(args[1]) == Some(0xff) => {
            match func.as_binary_const(args[0], BinaryOp::LShr) {
                Some((word, bit @ (8 | 16))) => (word, bit as u32, false),
                _ => (args[0], 0, false),
            }
        }
        _ => return None,
    };
    Some(Byte { of, bit, signed })
}

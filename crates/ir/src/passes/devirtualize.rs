//! Makes direct the calls through a pointer that a local object holds, as in a function object or
//! an object with virtual functions.
//!
//! The object escapes into those very calls, so nothing is known of the pointer until they are
//! inlined. So each is taken to be what was last stored there, with an [`Op::Expect`] for that guess.
//! If folding then proves every guess, by induction all were right. If not, the attempt is dropped.

use rustc_hash::FxHashMap;

use crate::{Builder, Function, Op, Type, Value};

/// The loads that lead to a callee, each with the address that it probably gives.
pub(super) fn guesses(func: &Function) -> FxHashMap<Value, Value> {
    let mut guesses = FxHashMap::default();
    if !func
        .insts()
        .any(|inst| matches!(func[inst].op, Op::CallIndirect(_)))
    {
        return guesses;
    }
    let (mut stored, mut loaded) = (FxHashMap::default(), FxHashMap::default());
    for inst in func.insts() {
        let args = &func[inst].args;
        let place = args.first().map(|&pointer| func.split_offset(pointer));
        let local = place.filter(|place| matches!(func[place.0].op, Op::Slot(_)));
        match (func[inst].op, local) {
            (Op::Store(_), Some(local)) => _ = stored.insert(local, args[1]),
            (Op::Load(access), Some(local)) if access.is_plain() && func.ty(inst) == Type::PTR => {
                let is_address = |it: &&Value| matches!(func[**it].op, Op::Address(_));
                loaded.extend(stored.get(&local).filter(is_address).map(|&it| (inst, it)));
            }
            (Op::CallIndirect(_), _) => {
                let callee = args[0];
                let table = matches!(func[callee].op, Op::Load(_))
                    .then(|| func.split_offset(func[callee].args[0]).0);
                let loads = [callee].into_iter().chain(table);
                guesses.extend(loads.filter_map(|load| Some((load, *loaded.get(&load)?))));
            }
            _ => {}
        }
    }
    guesses
}

pub(super) fn assume(func: &mut Function, guesses: &FxHashMap<Value, Value>) -> bool {
    Builder::edit(func, |builder| {
        builder.rewrite(|builder, inst| {
            let Some(&guess) = guesses.get(&inst) else {
                return builder.place(inst);
            };
            let (op, pointer) = (builder.func[inst].op, builder.func[inst].args[0]);
            let actual = builder.push(op, Type::PTR, &[pointer]);
            builder.push(Op::Expect, Type::Void, &[actual, guess]);
            builder.func.replace(inst, guess);
        });
    });
    true
}

pub(super) fn is_proved(func: &Function) -> bool {
    func.insts().all(|inst| func[inst].op != Op::Expect)
}

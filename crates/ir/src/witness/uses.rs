//! Whether a value is used by something that no optimiser can remove.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::body::{Body, Goal};
use crate::{Block, Exit, GlobalId, Op, OpaqueKind, Symbol, Value};

#[derive(Clone, Copy)]
pub(super) enum User {
    Inst(Value),
    /// A parameter that receives it if the goal is reached.
    Param(Value, Goal),
    Exit(Block),
}

/// By value.
pub(super) type Users = Vec<SmallVec<[User; 1]>>;

impl Body<'_> {
    fn users(&self, value: Value) -> &[User] {
        let func = self.func;
        let users = self.users.get_or_init(|| {
            let mut users = vec![SmallVec::new(); func.values.len()];
            let mut add = |value: &Value, user| users[value.index()].push(user);
            for block in func.block_ids() {
                for &inst in &func[block].insts {
                    (self.operands(inst).iter()).for_each(|arg| add(arg, User::Inst(inst)));
                }
                let exit = &func[block].exit;
                (exit.operands().iter()).for_each(|arg| add(arg, User::Exit(block)));
                for (side, edge) in exit.edges().iter().enumerate() {
                    let outcome = match *exit {
                        Exit::Branch(condition, _) => Some((condition, side == 0)),
                        _ => None,
                    };
                    for (arg, &param) in edge.args.iter().zip(&func[edge.to].params) {
                        add(arg, User::Param(param, Goal { block, outcome }));
                    }
                }
            }
            users
        });
        &users[value.index()]
    }

    fn can_run(&self, inst: Value) -> bool {
        self.can_reach(Goal::at(self.home(inst)))
    }

    pub fn must_keep(&self, inst: Value) -> bool {
        let mut results = self.func.results(inst);
        self.can_run(inst)
            && (self.func[inst].op.effects().writes || results.any(|result| self.is_used(result)))
    }

    /// Whether a thread can bring the value to memory, to a branch or to code that is not known.
    pub fn is_used(&self, value: Value) -> bool {
        let func = self.func;
        let mut seen = FxHashSet::default();
        // Each with the goal on which it depends that the value gets there.
        let mut pending = vec![(value, None)];
        while let Some((value, goal)) = pending.pop() {
            if seen.contains(&value) || goal.is_some_and(|goal| !self.can_reach(goal)) {
                continue;
            }
            seen.insert(value);
            for &user in self.users(value) {
                let inst = match user {
                    User::Inst(inst) => inst,
                    User::Param(param, goal) => {
                        pending.push((param, Some(goal)));
                        continue;
                    }
                    User::Exit(block) if self.can_reach(Goal::at(block)) => return true,
                    User::Exit(_) => continue,
                };
                let (op, args, block) = (func[inst].op, &func[inst].args, self.home(inst));
                match op {
                    Op::Select if args[0] != value => {
                        let outcome = Some((args[0], args[1] == value));
                        pending.push((inst, Some(Goal { block, outcome })));
                    }
                    // It is used if the local that now holds it is.
                    Op::Store(_) | Op::MemCopy { .. } if self.is_local(args[0]) => {
                        let slots = self
                            .objects(args[0])
                            .into_iter()
                            .filter(|_| args[1] == value);
                        pending.extend(slots.map(|slot| (slot, Some(Goal::at(block)))));
                    }
                    // A compiler that splits the local may find that this part never held it.
                    Op::Load(_) if matches!(func[func.split_offset(value).0].op, Op::Slot(_)) => {}
                    Op::Store(_) if self.may_be_overwritten(inst) => {}
                    Op::Forget | Op::MemSet { .. } => {}
                    _ if self.kind(inst) == Some(OpaqueKind::Gap) => {}
                    _ if op.effects().writes => {
                        if self.can_run(inst) {
                            return true;
                        }
                    }
                    _ => pending.extend(func.results(inst).map(|result| (result, None))),
                }
            }
        }
        false
    }

    /// Whether a store that is sure to follow goes to the same place, or may once its loop is unrolled.
    fn may_be_overwritten(&self, store: Value) -> bool {
        let (func, block) = (self.func, self.home(store));
        let place = func.split_offset(func[store].args[0]);
        let is_sure = |other: Value| {
            let mut joins = std::iter::successors(Some(block), |&it| self.control.join(it));
            let mut earlier = func[block].insts.iter().take_while(|&&it| it != store);
            joins.any(|it| it == self.home(other)) && earlier.all(|&it| it != other)
        };
        let mut others = self.writers().iter().map(|writer| writer.0);
        others.any(|other| {
            let (base, offset) = func.split_offset(func[other].args[0]);
            let fills = func[base].op == Op::PtrAdd
                && func[base].args[0] == place.0
                && !self.may_vary(func[base].args[1]);
            matches!(func[other].op, Op::Store(_))
                && other != store
                && (fills || (base, offset) == place && is_sure(other))
        })
    }

    /// Whether data is read from a shared array at a run-time index, or its address goes to assembly.
    pub fn indexes(&self, variable: GlobalId) -> bool {
        let func = self.func;
        let addresses = self.addresses().into_iter();
        let own = addresses.filter(|&(_, symbol)| symbol == Symbol::Global(variable));
        // Each with whether a run-time index has gone into it.
        let mut pending: Vec<_> = own.map(|(address, _)| (address, false)).collect();
        let mut seen = FxHashSet::default();
        while let Some((value, is_indexed)) = pending.pop() {
            if !seen.insert((value, is_indexed)) {
                continue;
            }
            for &user in self.users(value) {
                let inst = match user {
                    User::Inst(inst) => inst,
                    User::Param(param, _) => {
                        pending.push((param, is_indexed));
                        continue;
                    }
                    User::Exit(_) => continue,
                };
                let reads = match func[inst].op {
                    Op::Load(_) | Op::MemCopy { .. } => is_indexed && self.fills(variable),
                    Op::Atomic(..) => is_indexed,
                    Op::Opaque { .. } if self.kind(inst) == Some(OpaqueKind::Sealed) => true,
                    Op::Opaque { .. } if self.kind(inst) != Some(OpaqueKind::Gap) => {
                        pending.extend(func.results(inst).map(|result| (result, is_indexed)));
                        is_indexed
                    }
                    op if op.is_speculable() && !matches!(op, Op::Compare(_)) => {
                        let mut others = func[inst].args.iter().filter(|&&arg| arg != value);
                        let adds_index = op != Op::Select && others.any(|&it| self.may_vary(it));
                        pending.push((inst, is_indexed || adds_index));
                        false
                    }
                    _ => false,
                };
                let is_destination =
                    matches!(func[inst].op, Op::MemCopy { .. }) && func[inst].args[1] != value;
                if reads && !is_destination && self.must_keep(inst) {
                    return true;
                }
            }
        }
        false
    }
}

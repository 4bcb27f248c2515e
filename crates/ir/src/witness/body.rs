//! One function with one kind of arguments, and what every question about it needs.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::uses::Users;
use super::{ANY, Arguments, SMALL, search};
use crate::analysis::{Cfg, ControlDependence, Loop, find_loops};
use crate::{
    Block, CastOp, Function, FunctionDecl, GlobalId, Linkage, Module, Op, OpaqueKind, Symbol, Value,
};

/// How many values are looked at to tell where one comes from.
const MAX_SOURCES: usize = 64;

/// Getting to the end of a block, with a condition that has this outcome there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub block: Block,
    pub outcome: Option<(Value, bool)>,
}

impl Goal {
    pub fn at(block: Block) -> Self {
        Self {
            block,
            outcome: None,
        }
    }
}

pub(super) type Objects = SmallVec<[Value; 2]>;

pub(super) struct Body<'a> {
    pub module: &'a Module,
    pub decl: &'a FunctionDecl,
    pub func: &'a Function,
    pub arguments: Arguments,
    pub cfg: Cfg,
    pub control: ControlDependence,
    pub users: OnceCell<Users>,
    /// The instructions that have been interpreted.
    pub steps: Cell<usize>,
    homes: Vec<Block>,
    loops: OnceCell<Vec<Loop>>,
    writers: OnceCell<Vec<(Value, Objects)>>,
    answers: RefCell<FxHashMap<Goal, bool>>,
}

impl<'a> Body<'a> {
    pub fn new(
        module: &'a Module,
        decl: &'a FunctionDecl,
        func: &'a Function,
        arguments: Arguments,
    ) -> Self {
        let cfg = Cfg::new(func);
        Self {
            module,
            decl,
            func,
            arguments,
            control: ControlDependence::new(func, &cfg),
            cfg,
            users: OnceCell::new(),
            steps: Cell::new(0),
            homes: func.defining_blocks(),
            loops: OnceCell::new(),
            writers: OnceCell::new(),
            answers: RefCell::default(),
        }
    }

    pub fn work(&self) -> usize {
        self.steps.get()
    }

    pub fn home(&self, value: Value) -> Block {
        self.homes[value.index()]
    }

    pub fn innermost_loop(&self, block: Block) -> Option<&Loop> {
        let loops = self.loops.get_or_init(|| find_loops(self.func, &self.cfg));
        loops.iter().find(|body| body.contains(block))
    }

    pub fn can_reach(&self, goal: Goal) -> bool {
        *(self.answers.borrow_mut().entry(goal)).or_insert_with(|| search::find_witness(self, goal))
    }

    pub fn kind(&self, inst: Value) -> Option<OpaqueKind> {
        match self.func[inst].op {
            Op::Opaque { id, .. } => Some(self.module.opaques[id.index()].kind),
            _ => None,
        }
    }

    /// An instruction's arguments, without the calls that inlining has noted.
    pub fn operands(&self, inst: Value) -> &'a [Value] {
        let args = &self.func[inst].args;
        match self.func[inst].op {
            Op::Opaque { id, .. } => &args[..self.module.opaques[id.index()].operands],
            _ => args,
        }
    }

    /// The values that a block's parameter receives.
    pub fn incoming(&self, param: Value) -> impl Iterator<Item = Value> {
        let block = self.home(param);
        let index = self.func[block].params.iter().position(|&it| it == param);
        let edges = self.cfg.edges_into(self.func, block);
        edges.filter_map(move |(_, edge)| Some(edge.args[index?]))
    }

    /// The values at which a walk back from `value` stops, if it goes on to the arguments that
    /// `through` gives and to what parameters receive.
    fn sources(&self, value: Value, through: impl Fn(Value) -> &'a [Value]) -> Objects {
        let (mut seen, mut sources) =
            (SmallVec::<[Value; 8]>::from_slice(&[value]), Objects::new());
        let mut next = 0;
        while let Some(&value) = seen.get(next) {
            next += 1;
            let earlier: Objects = match self.func[value].op {
                _ if seen.len() > MAX_SOURCES => Objects::new(),
                Op::Param => self.incoming(value).collect(),
                _ => through(value).into(),
            };
            if earlier.is_empty() {
                sources.push(value);
            }
            for value in earlier {
                if !seen.contains(&value) {
                    seen.push(value);
                }
            }
        }
        sources
    }

    /// What a pointer may be derived from. A pointer that was loaded is known by where it lay.
    pub fn objects(&self, pointer: Value) -> Objects {
        let func = self.func;
        let mut objects = self.sources(pointer, |value| match func[value].op {
            Op::PtrAdd | Op::Cast(CastOp::Space) => &func[value].args[..1],
            Op::Select => &func[value].args[1..],
            _ => &[],
        });
        for object in &mut objects {
            if let Op::Load(_) = func[*object].op
                && let at = func[*object].args[0]
                && !func[at].op.is_constant()
            {
                *object = at;
            }
        }
        objects
    }

    pub fn is_local(&self, pointer: Value) -> bool {
        let is_slot = |&object: &Value| matches!(self.func[object].op, Op::Slot(_));
        self.objects(pointer).iter().any(is_slot)
    }

    /// Whether a compiler that can follow the pointer knows what it points to.
    pub fn is_constant_data(&self, pointer: Value) -> bool {
        let objects = self.objects(pointer);
        objects.iter().any(|&object| match self.func[object].op {
            Op::Address(Symbol::Global(id)) => {
                let global = self.module.global(id);
                global.immutable || matches!(global.linkage, Linkage::Missing(_))
            }
            op => matches!(op, Op::Slot(_)),
        })
    }

    /// Whether anything that is known only at run time goes into `value`.
    pub fn may_vary(&self, value: Value) -> bool {
        let func = self.func;
        let sources = self.sources(value, |value| match func[value].op {
            Op::Load(_) if self.is_input(value) => &[],
            op if op.effects().writes || self.kind(value) == Some(OpaqueKind::Sealed) => &[],
            _ => self.operands(value),
        });
        sources.iter().any(|&source| self.is_input(source))
    }

    fn is_input(&self, value: Value) -> bool {
        match self.func[value].op {
            Op::Param => (self.func.params().iter().zip(&self.arguments))
                .any(|(&param, range)| param == value && *range == Some(ANY)),
            Op::Load(_) => !self.is_constant_data(self.func[value].args[0]),
            Op::Builtin(_) | Op::Atomic(..) => true,
            Op::Opaque { .. } => self.kind(value) != Some(OpaqueKind::Gap),
            _ => false,
        }
    }

    /// What a call that stays may pass. A compiler may carry constants and bounds into the callee.
    pub fn arguments_of(&self, call: Value) -> Arguments {
        let allowed = |&arg: &Value| match self.func.as_const(arg) {
            Some(bits) => Some(bits..=bits),
            None if self.func.ty(arg).space().is_some() => (!self.is_local(arg)).then_some(ANY),
            None if self.is_input(arg) => Some(ANY),
            None => self.may_vary(arg).then_some(SMALL),
        };
        self.func[call].args.iter().map(allowed).collect()
    }

    /// The constants by which the function names others, and variables.
    pub fn addresses(&self) -> Vec<(Value, Symbol)> {
        let (mut addresses, mut seen) = (Vec::new(), FxHashSet::default());
        self.func.for_each_use(|value| {
            if let Op::Address(symbol) = self.func[value].op
                && seen.insert(value)
            {
                addresses.push((value, symbol));
            }
        });
        addresses
    }

    /// The instructions that may write through a pointer, each with the objects that it may write.
    pub fn writers(&self) -> &[(Value, Objects)] {
        self.writers.get_or_init(|| {
            let func = self.func;
            let written = |inst: Value| {
                let pointers = match func[inst].op {
                    Op::Store(_) | Op::MemCopy { .. } => &func[inst].args[..1],
                    _ => self.operands(inst),
                };
                let pointers = pointers.iter().filter(|&&it| func.ty(it).space().is_some());
                let objects: Objects = pointers.flat_map(|&it| self.objects(it)).collect();
                (!objects.is_empty()).then_some((inst, objects))
            };
            let writing = func.insts().filter(|&inst| func[inst].op.effects().writes);
            writing.filter_map(written).collect()
        })
    }

    /// Whether a shared variable is given more than one constant, which could replace its reads.
    pub fn fills(&self, variable: GlobalId) -> bool {
        let (func, address) = (self.func, Op::Address(Symbol::Global(variable)));
        self.writers().iter().any(|(writer, objects)| {
            let is_constant = matches!(func[*writer].op, Op::Store(_))
                && !func[*writer].args.iter().any(|&arg| self.may_vary(arg));
            !is_constant && objects.iter().any(|&object| func[object].op == address)
        })
    }
}

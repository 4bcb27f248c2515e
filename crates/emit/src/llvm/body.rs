//! A function's body: values, control flow and memory.

use warplens_ir::analysis::Cfg;
use warplens_ir::{
    Abi, Access, AtomicOp, Block, Exit, Function, FunctionDecl, Loc, Op, Ordering, Scope, Space,
    Type, Value, float_value,
};

use super::{Unit, address, tuple_name, type_name};
use crate::Error;

pub(super) struct Body<'a, 'm> {
    pub unit: &'a mut Unit<'m>,
    pub func: &'a Function,
    pub out: String,
    /// The names of values that are other values under another type, or parameters.
    names: Vec<Option<String>>,
    temporaries: u32,
    loc: Loc,
    /// The last comment with a line of source.
    comment: String,
}

pub(super) fn print(out: &mut String, unit: &mut Unit, decl: &FunctionDecl, func: &Function) {
    let names = vec![None; func.values.len()];
    let (loc, comment) = (decl.loc, String::new());
    let mut body = Body {
        unit,
        func,
        out: String::new(),
        names,
        temporaries: 0,
        loc,
        comment,
    };
    body.out.push_str("b0:\n");
    body.prologue(decl);
    let cfg = Cfg::new(func);
    func.block_ids().for_each(|block| body.block(&cfg, block));
    put!(out, " {{\n{}}}\n", body.out);
}

impl Body<'_, '_> {
    pub fn is_amd(&self) -> bool {
        self.unit.options.config.target.is_amd()
    }

    pub fn fail(&mut self, message: String) {
        self.unit.errors.push(Error {
            loc: self.loc,
            message,
        });
    }

    pub fn statement(&mut self, text: impl AsRef<str>) {
        put!(self.out, "  {}\n", text.as_ref());
    }

    pub fn fresh(&mut self) -> String {
        self.temporaries += 1;
        format!("%t{}", self.temporaries)
    }

    /// Appends an instruction whose result is no value of the IR, and gives its name.
    pub fn step(&mut self, text: impl AsRef<str>) -> String {
        let name = self.fresh();
        put!(self.out, "  {name} = {}\n", text.as_ref());
        name
    }

    pub fn define(&mut self, value: Value, text: impl AsRef<str>) {
        put!(self.out, "  %v{} = {}\n", value.0, text.as_ref());
    }

    pub fn name(&self, value: Value) -> String {
        let ty = self.func.ty(value);
        match self.func[value].op {
            Op::Const(0) if ty == Type::PTR => "null".into(),
            Op::Const(bits) => match ty {
                Type::Bool => (bits != 0).to_string(),
                Type::F16 => format!("0xH{bits:04X}"),
                Type::BF16 => format!("0xR{bits:04X}"),
                // LLVM spells a float as the double of the same value, and a NaN with its payload.
                Type::F32 if float_value(ty, bits).is_nan() => {
                    format!(
                        "0x{:016X}",
                        bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29
                    )
                }
                Type::F32 => format!("0x{:016X}", float_value(ty, bits).to_bits()),
                Type::F64 => format!("0x{bits:016X}"),
                Type::Ptr(_) => format!("inttoptr (i64 {} to {})", bits as i64, type_name(ty)),
                _ => ty.signed(bits).to_string(),
            },
            Op::Undef => "undef".into(),
            Op::Address(symbol) => address(self.unit.module, symbol, ty),
            Op::Slot(index) if ty == Type::PTR => format!("%slot{index}"),
            Op::Slot(index) => format!("%local{index}"),
            _ => self.names[value.index()]
                .clone()
                .unwrap_or_else(|| format!("%v{}", value.0)),
        }
    }

    pub fn typed(&self, value: Value) -> String {
        format!("{} {}", type_name(self.func.ty(value)), self.name(value))
    }

    /// Names the parameters and allocates the slots, each with its address in both spaces.
    fn prologue(&mut self, decl: &FunctionDecl) {
        for (index, &param) in self.func.params().iter().enumerate() {
            let is_in_memory = decl.kernel.is_some()
                && matches!(decl.signature.params[index], Abi::InMemory { .. });
            if is_in_memory && self.is_amd() {
                self.define(
                    param,
                    format!("addrspacecast ptr addrspace(4) %arg{index} to ptr"),
                );
            } else {
                self.names[param.index()] = Some(format!("%arg{index}"));
            }
        }
        let mut used = vec![false; self.func.slots.len()];
        self.func.for_each_use(|value| {
            if let Op::Slot(index) = self.func[value].op {
                used[index as usize] = true;
            }
        });
        let local = type_name(Type::Ptr(Space::Local));
        for (index, slot) in self
            .func
            .slots
            .iter()
            .enumerate()
            .filter(|(index, _)| used[*index])
        {
            let alloca = format!("alloca [{} x i8], align {}", slot.size, slot.align);
            if self.is_amd() {
                self.statement(format!("%local{index} = {alloca}, addrspace(5)"));
                self.statement(format!(
                    "%slot{index} = addrspacecast {local} %local{index} to ptr"
                ));
            } else {
                self.statement(format!("%slot{index} = {alloca}"));
                self.statement(format!(
                    "%local{index} = addrspacecast ptr %slot{index} to {local}"
                ));
            }
        }
    }

    fn block(&mut self, cfg: &Cfg, block: Block) {
        let func = self.func;
        if block != Function::ENTRY {
            put!(self.out, "\nb{}:\n", block.0);
            for (index, &param) in func[block].params.iter().enumerate() {
                let incoming = cfg.preds(block).iter().filter_map(|&pred| {
                    let edge = func[pred]
                        .exit
                        .edges()
                        .iter()
                        .find(|edge| edge.to == block)?;
                    Some(format!("[ {}, %b{} ]", self.name(edge.args[index]), pred.0))
                });
                let incoming = incoming.collect::<Vec<_>>().join(", ");
                self.define(
                    param,
                    format!("phi {} {incoming}", type_name(func.ty(param))),
                );
            }
        }
        for &inst in &func[block].insts {
            self.locate(func[inst].loc);
            self.inst(inst);
        }
        let exit = match &func[block].exit {
            Exit::Jump(edge) => format!("br label %b{}", edge.to.0),
            Exit::Branch(condition, [yes, no]) => {
                format!(
                    "br {}, label %b{}, label %b{}",
                    self.typed(*condition),
                    yes.to.0,
                    no.to.0
                )
            }
            Exit::Return(values) => format!("ret {}", self.tuple(values)),
            Exit::Unreachable => "unreachable".into(),
        };
        self.statement(exit);
    }

    fn locate(&mut self, loc: Loc) {
        if loc == Loc::default() || std::mem::replace(&mut self.loc, loc) == loc {
            return;
        }
        let options = self.unit.options;
        let place = options
            .interleave_source
            .then(|| (options.locate)(loc))
            .flatten();
        if let Some(comment) = place
            .map(|place| place.as_comment())
            .filter(|comment| *comment != self.comment)
        {
            self.statement(format!("; {comment}"));
            self.comment = comment;
        }
    }

    /// Several values as one typed value.
    fn tuple(&mut self, values: &[Value]) -> String {
        let ty = tuple_name(values.iter().map(|&value| self.func.ty(value)));
        match values {
            [] => ty,
            &[only] => self.typed(only),
            _ => values
                .iter()
                .enumerate()
                .fold(format!("{ty} undef"), |whole, (index, &value)| {
                    format!(
                        "{ty} {}",
                        self.step(format!(
                            "insertvalue {whole}, {}, {index}",
                            self.typed(value)
                        ))
                    )
                }),
        }
    }

    /// Lanes as one typed vector.
    pub fn vector(&mut self, lanes: &[Value]) -> String {
        let ty = format!("<{} x {}>", lanes.len(), type_name(self.func.ty(lanes[0])));
        lanes
            .iter()
            .enumerate()
            .fold(format!("{ty} undef"), |whole, (index, &lane)| {
                format!(
                    "{ty} {}",
                    self.step(format!(
                        "insertelement {whole}, {}, i32 {index}",
                        self.typed(lane)
                    ))
                )
            })
    }

    pub fn define_lanes(&mut self, lanes: &[Value], vector: &str) {
        for (index, &lane) in lanes.iter().enumerate() {
            self.define(lane, format!("extractelement {vector}, i32 {index}"));
        }
    }

    fn inst(&mut self, inst: Value) {
        match self.func[inst].op {
            Op::Load(access) => self.load(inst, access),
            Op::Store(access) => self.store(inst, access),
            Op::Atomic(op, ordering, scope) => self.atomic(inst, op, ordering, scope),
            Op::Fence(Ordering::Relaxed, _) => {}
            Op::Fence(ordering, scope) => {
                self.statement(format!("fence{}", self.ordering(ordering, scope)))
            }
            Op::Call(_) | Op::CallIndirect(_) => self.call(inst),
            Op::Builtin(operation) => self.builtin(inst, operation),
            Op::Asm { id, volatile, .. } => self.asm(inst, id, volatile),
            Op::Trap => {
                self.unit
                    .declarations
                    .insert("declare void @llvm.trap()".into());
                self.statement("call void @llvm.trap()");
            }
            _ => self.compute(inst),
        }
    }

    fn ordering(&self, ordering: Ordering, scope: Scope) -> String {
        let scope = match (scope, self.is_amd()) {
            (Scope::System, _) => "",
            (Scope::Block, true) => " syncscope(\"workgroup\")",
            (_, true) => " syncscope(\"agent\")",
            (Scope::Block, false) => " syncscope(\"block\")",
            (Scope::Cluster, false) if self.unit.options.config.target.sm() >= Some(90) => {
                " syncscope(\"cluster\")"
            }
            _ => " syncscope(\"device\")",
        };
        format!("{scope} {}", ordering_name(ordering))
    }

    /// The keywords before the type, and what follows the pointer, in a load or store.
    fn access(&self, access: Access) -> (String, String) {
        let atomic = if access.atomic.is_some() {
            "atomic "
        } else {
            ""
        };
        let volatile = if access.volatile { "volatile " } else { "" };
        let ordering = access
            .atomic
            .map(|(ordering, scope)| self.ordering(ordering, scope))
            .unwrap_or_default();
        let invariant = if access.invariant {
            ", !invariant.load !{}"
        } else {
            ""
        };
        (
            format!("{atomic}{volatile}"),
            format!("{ordering}, align {}{invariant}", access.align),
        )
    }

    fn load(&mut self, inst: Value, access: Access) {
        let ((before, after), ty) = (self.access(access), self.func.ty(inst));
        let pointer = self.typed(self.func[inst].args[0]);
        let load = |ty: &str| format!("load {before}{ty}, {pointer}{after}");
        let lanes: Vec<Value> = self.func.results(inst).collect();
        if lanes.len() > 1 {
            let ty = format!("<{} x {}>", lanes.len(), type_name(ty));
            let vector = format!("{ty} {}", self.step(load(&ty)));
            self.define_lanes(&lanes, &vector);
        } else if ty == Type::Bool {
            let byte = self.step(load("i8"));
            self.define(inst, format!("icmp ne i8 {byte}, 0"));
        } else {
            self.define(inst, load(&type_name(ty)));
        }
    }

    fn store(&mut self, inst: Value, access: Access) {
        let ((before, after), args) = (self.access(access), &self.func[inst].args);
        let value = match args[1..] {
            [truth] if self.func.ty(truth) == Type::Bool => format!(
                "i8 {}",
                self.step(format!("zext {} to i8", self.typed(truth)))
            ),
            [value] => self.typed(value),
            _ => self.vector(&args[1..]),
        };
        self.statement(format!(
            "store {before}{value}, {}{after}",
            self.typed(args[0])
        ));
    }

    fn atomic(&mut self, inst: Value, op: AtomicOp, ordering: Ordering, scope: Scope) {
        let args: Vec<String> = self.func[inst]
            .args
            .iter()
            .map(|&arg| self.typed(arg))
            .collect();
        let (args, order) = (args.join(", "), self.ordering(ordering, scope));
        let name = match op {
            AtomicOp::CompareExchange => {
                let on_failure = match ordering {
                    Ordering::Release => Ordering::Relaxed,
                    Ordering::AcquireRelease => Ordering::Acquire,
                    same => same,
                };
                let pair = self.step(format!(
                    "cmpxchg {args}{order} {}",
                    ordering_name(on_failure)
                ));
                return self.define(
                    inst,
                    format!(
                        "extractvalue {{ {}, i1 }} {pair}, 0",
                        type_name(self.func.ty(inst))
                    ),
                );
            }
            AtomicOp::Exchange => "xchg",
            AtomicOp::Add => "add",
            AtomicOp::FAdd => "fadd",
            AtomicOp::And => "and",
            AtomicOp::Or => "or",
            AtomicOp::Xor => "xor",
            AtomicOp::SMin => "min",
            AtomicOp::SMax => "max",
            AtomicOp::UMin => "umin",
            AtomicOp::UMax => "umax",
        };
        self.define(inst, format!("atomicrmw {name} {args}{order}"));
    }
}

fn ordering_name(ordering: Ordering) -> &'static str {
    match ordering {
        Ordering::Relaxed => "monotonic",
        Ordering::Acquire => "acquire",
        Ordering::Release => "release",
        Ordering::AcquireRelease => "acq_rel",
        Ordering::Sequential => "seq_cst",
    }
}

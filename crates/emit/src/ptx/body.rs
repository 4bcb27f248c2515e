//! A function's body: registers, control flow and the way out of SSA form.
//!
//! Every value gets a virtual register of its own, and ptxas coalesces them. An edge's arguments are
//! copied before the branch. A loop's parameters may still be in use then, so they receive theirs
//! through a second register, which is read at the head. Only asm operands that are read and written
//! share registers, and a copy into such a register stands on its edge.

use rustc_hash::FxHashMap;
use warplens_ir::analysis::Cfg;
use warplens_ir::{
    Abi, Args, Block, CastOp, Edge, Exit, Function, FunctionDecl, Loc, Op, Space, Symbol, Type,
    Unroll, Value,
};

use super::operand::{CLASSES, Operand, class, register_type};
use super::{Unit, param_name, space};
use crate::Error;

/// Appends one instruction.
macro_rules! emit {
    ($body:expr, $($format:tt)*) => {{
        $body.out.push('\t');
        put!($body.out, $($format)*);
        $body.out.push_str(";\n");
    }};
}
pub(super) use emit;

pub(super) struct Body<'a, 'm> {
    pub unit: &'a mut Unit<'m>,
    pub decl: &'a FunctionDecl,
    pub func: &'a Function,
    pub out: String,
    pub cfg: Cfg,
    /// See [`Self::coalesce`].
    leaders: FxHashMap<Value, Value>,
    /// The narrow loads that put their value straight into the register of its extension.
    pub extensions: FxHashMap<Value, Value>,
    registers: Vec<Option<Operand>>,
    /// For the parameters of loop heads, the register that their arguments are copied to.
    inboxes: FxHashMap<Value, Operand>,
    counts: [u32; CLASSES.len()],
    used_slots: Vec<bool>,
    /// Whether something reads the value from its register.
    pub needed: Vec<bool>,
    loc: Loc,
    /// The file and line of the last instruction that had one.
    line: (usize, u32),
}

pub(super) fn print(out: &mut String, unit: &mut Unit, decl: &FunctionDecl, func: &Function) {
    let mut body = Body {
        unit,
        decl,
        func,
        out: String::with_capacity(32 * func.size()),
        cfg: Cfg::new(func),
        registers: vec![None; func.values.len()],
        leaders: FxHashMap::default(),
        extensions: extending_loads(func),
        inboxes: Default::default(),
        counts: [0; CLASSES.len()],
        used_slots: vec![false; func.slots.len()],
        needed: vec![false; func.values.len()],
        loc: Loc::default(),
        line: (0, 0),
    };
    body.find_needed();
    body.leaders = body.coalesce();
    body.locate(decl.loc);
    body.receive_params();
    func.block_ids().for_each(|block| body.block(block));
    out.push_str("{\n");
    for (index, slot) in func
        .slots
        .iter()
        .enumerate()
        .filter(|(index, _)| body.used_slots[*index])
    {
        put!(
            out,
            "\t.local .align {} .b8 __local{index}[{}];\n",
            slot.align,
            slot.size.max(1)
        );
    }
    for ((name, ty), count) in CLASSES
        .iter()
        .zip(body.counts)
        .filter(|(_, count)| *count > 0)
    {
        put!(out, "\t.reg .{ty} {name}<{}>;\n", count + 1);
    }
    put!(out, "\n{}}}\n", body.out);
}

fn extending_loads(func: &Function) -> FxHashMap<Value, Value> {
    let mut uses = None;
    let extended_load = |inst: Value| {
        let is_extension = matches!(
            func[inst].op,
            Op::Cast(CastOp::SignExtend | CastOp::ZeroExtend)
        );
        let load = *func[inst]
            .args
            .first()
            .filter(|_| is_extension && func.ty(inst) == Type::I32)?;
        let is_alone = matches!(func[load].op, Op::Load(_))
            && (func[load].results, func.ty(load) == Type::Bool) == (1, false)
            && uses.get_or_insert_with(|| func.use_counts())[load.index()] == 1;
        is_alone.then_some((load, inst))
    };
    func.insts().filter_map(extended_load).collect()
}

impl Body<'_, '_> {
    /// Finds the values that are not merely folded into the instructions that use them.
    fn find_needed(&mut self) {
        let func = self.func;
        for value in func.blocks.iter().flat_map(|block| block.exit.uses()) {
            self.needed[value.index()] = true;
        }
        for &inst in func
            .blocks
            .iter()
            .rev()
            .flat_map(|block| block.insts.iter().rev())
        {
            if self.is_printed(inst) {
                for arg in self.registers_read(inst) {
                    self.needed[arg.index()] = true;
                }
            }
        }
    }

    /// The values that an instruction reads, once others are folded into it.
    pub fn registers_read(&self, inst: Value) -> Args {
        let mut args = self.func[inst].args.clone();
        if let Op::Load(_) | Op::Store(_) | Op::Atomic(..) = self.func[inst].op {
            args[0] = self.address_parts(args[0]).0;
        }
        self.wide_product(inst)
            .map_or(args, |product| product.registers())
    }

    pub fn is_made_by_load(&self, value: Value) -> bool {
        matches!(self.func[value].op, Op::Cast(_))
            && self.extensions.contains_key(&self.func[value].args[0])
    }

    pub fn is_printed(&self, inst: Value) -> bool {
        self.func
            .results(inst)
            .any(|result| self.needed[result.index()])
            || self.func[inst].op.effects().writes
    }

    pub fn fail(&mut self, message: impl Into<String>) {
        self.unit.errors.push(Error {
            loc: self.loc,
            message: message.into(),
        });
    }

    pub fn sm(&self) -> u32 {
        self.unit.options.config.target.sm().unwrap_or(0)
    }

    pub fn temporary(&mut self, ty: Type) -> Operand {
        self.counts[class(ty)] += 1;
        Operand::Register {
            class: class(ty) as u8,
            number: self.counts[class(ty)],
        }
    }

    /// The register in which an instruction or parameter defines `value`.
    pub fn home(&mut self, value: Value) -> Operand {
        let value = self.leaders.get(&value).copied().unwrap_or(value);
        let register =
            self.registers[value.index()].unwrap_or_else(|| self.temporary(self.func.ty(value)));
        self.registers[value.index()] = Some(register);
        register
    }

    /// `value` as a literal where instructions take one, else in a register.
    pub fn operand(&mut self, value: Value) -> Operand {
        match (self.func[value].op, self.func.ty(value)) {
            (_, Type::Bool | Type::F16 | Type::BF16) => self.register(value),
            (Op::Const(bits), ty) => Operand::Literal(ty, bits),
            _ => self.register(value),
        }
    }

    pub fn register(&mut self, value: Value) -> Operand {
        if !self.func[value].op.is_constant() && self.aggregate_param(value).is_none() {
            return self.home(value);
        }
        let register = self.temporary(self.func.ty(value));
        self.copy(register, value);
        register
    }

    /// The name and space of the variable, slot or parameter that `value` is the address of.
    pub fn symbol(&mut self, value: Value) -> Option<(String, Space)> {
        let module = self.unit.module;
        match self.func[value].op {
            Op::Address(symbol @ Symbol::Global(id)) => {
                Some((module.name(symbol).into(), module.global(id).space))
            }
            Op::Address(symbol) => Some((module.name(symbol).into(), Space::Generic)),
            Op::Slot(index) => {
                self.used_slots[index as usize] = true;
                Some((format!("__local{index}"), Space::Local))
            }
            _ => Some((
                param_name(self.decl, self.aggregate_param(value)?),
                Space::Param,
            )),
        }
    }

    /// The index of the kernel's aggregate parameter that `value` points to, in either space.
    fn aggregate_param(&self, mut value: Value) -> Option<usize> {
        if self.func[value].op == Op::Cast(CastOp::Space)
            && self.func.ty(value) == Type::Ptr(Space::Param)
        {
            value = self.func[value].args[0];
        }
        (self.func[value].op == Op::Param && self.decl.kernel.is_some()).then_some(())?;
        let index = self.func.params().binary_search(&value).ok()?;
        matches!(self.decl.signature.params[index], Abi::InMemory { .. }).then_some(index)
    }

    /// Moves any value into a register.
    pub fn copy(&mut self, to: Operand, value: Value) {
        let ty = self.func.ty(value);
        if let Some((name, home)) = self.symbol(value) {
            if ty == Type::Ptr(home) {
                return emit!(self, "mov.u{} {to}, {name}", ty.bits());
            }
            emit!(self, "mov.u64 {to}, {name}");
            return emit!(self, "cvta{}.u64 {to}, {to}", space(home));
        }
        let from = match self.func[value].op {
            Op::Const(bits) => Operand::Literal(ty, bits),
            Op::Undef => Operand::Literal(ty, 0),
            _ => self.home(value),
        };
        self.transfer(to, from, ty);
    }

    fn transfer(&mut self, to: Operand, from: Operand, ty: Type) {
        if from != to {
            emit!(self, "mov.{} {to}, {from}", register_type(ty));
        }
    }

    /// Prints the directives that tie the following code to the source.
    fn locate(&mut self, loc: Loc) {
        if loc == Loc::default() || std::mem::replace(&mut self.loc, loc) == loc {
            return;
        }
        let Unit { options, files, .. } = &mut self.unit;
        let wanted = options.line_info || options.interleave_source;
        let Some(place) = wanted.then(|| (options.locate)(loc)).flatten() else {
            return;
        };
        let file = files
            .iter()
            .position(|path| *path == place.path)
            .unwrap_or_else(|| {
                files.push(place.path.clone());
                files.len() - 1
            })
            + 1;
        if std::mem::replace(&mut self.line, (file, place.line)) == (file, place.line) {
            return;
        }
        if options.interleave_source {
            put!(self.out, "\t// {}\n", place.as_comment());
        }
        if options.line_info {
            put!(self.out, "\t.loc {file} {} {}\n", place.line, place.column);
        }
    }

    fn block(&mut self, block: Block) {
        let data = &self.func[block];
        if block != Function::ENTRY {
            put!(self.out, "$L{}:\n", block.0);
        }
        if self.cfg.is_reentered(block) {
            if data.unroll == Unroll::By(1) {
                emit!(self, ".pragma \"nounroll\"");
            }
            for &param in &data.params {
                let (to, from) = (self.home(param), self.inbox(block, param));
                self.transfer(to, from, self.func.ty(param));
            }
        }
        for &inst in &data.insts {
            if self.is_printed(inst)
                && self.aggregate_param(inst).is_none()
                && !self.is_made_by_load(inst)
            {
                self.locate(self.func[inst].loc);
                self.inst(inst);
            }
        }
        self.exit(block);
    }

    fn inst(&mut self, inst: Value) {
        match self.func[inst].op {
            Op::Load(access) => self.load(inst, access),
            Op::Store(access) => self.store(inst, access),
            Op::Atomic(op, ordering, scope) => self.atomic(inst, op, ordering, scope),
            Op::Fence(ordering, scope) => self.fence(ordering, scope),
            Op::Call(_) | Op::CallIndirect(_) => self.call(inst),
            Op::Builtin(operation) => self.builtin(inst, operation),
            Op::Asm { id, .. } => self.asm(inst, id),
            Op::Trap => emit!(self, "trap"),
            _ => self.compute(inst),
        }
    }

    /// The register that the arguments for `param` go to.
    fn inbox(&mut self, block: Block, param: Value) -> Operand {
        if !self.cfg.is_reentered(block) || self.leaders.contains_key(&param) {
            return self.home(param);
        }
        let inbox = self
            .inboxes
            .get(&param)
            .copied()
            .unwrap_or_else(|| self.temporary(self.func.ty(param)));
        self.inboxes.insert(param, inbox);
        inbox
    }

    /// Copies the arguments whose parameters have registers of their own, and gives the other pairs
    /// that need a copy.
    fn pass_arguments(&mut self, edge: &Edge) -> Vec<(Value, Value)> {
        let mut shared = Vec::new();
        for (&param, &arg) in self.func[edge.to].params.iter().zip(&edge.args) {
            match self.leaders.get(&param) {
                _ if self.func[arg].op == Op::Undef => {}
                Some(leader) if self.leaders.get(&arg) == Some(leader) => {}
                Some(_) => shared.push((param, arg)),
                None => {
                    let inbox = self.inbox(edge.to, param);
                    self.copy(inbox, arg);
                }
            }
        }
        shared
    }

    /// Copies arguments to their parameters as if all at once.
    fn pass_together(&mut self, pairs: &[(Value, Value)]) {
        let mut saved = Vec::new();
        for &(param, arg) in pairs {
            let to = match self.leaders.contains_key(&arg) {
                true => self.temporary(self.func.ty(arg)),
                false => continue,
            };
            self.copy(to, arg);
            saved.push((param, to));
        }
        for &(param, arg) in pairs {
            if !self.leaders.contains_key(&arg) {
                let to = self.home(param);
                self.copy(to, arg);
            }
        }
        for (param, from) in saved {
            let to = self.home(param);
            self.transfer(to, from, self.func.ty(param));
        }
    }

    fn exit(&mut self, block: Block) {
        let next = Block(block.0 + 1);
        let last = match &self.func[block].exit {
            Exit::Jump(edge) => edge,
            Exit::Branch(condition, [yes, no]) => {
                let (taken, last, [if_taken, unless_taken]) = if yes.to == next {
                    (no, yes, ["!", ""])
                } else {
                    (yes, no, ["", "!"])
                };
                let condition = self.register(*condition);
                let shared = self.pass_arguments(taken);
                if shared.is_empty() {
                    emit!(self, "@{if_taken}{condition} bra $L{}", taken.to.0);
                } else {
                    emit!(self, "@{unless_taken}{condition} bra $L{}_on", block.0);
                    self.pass_together(&shared);
                    emit!(self, "bra.uni $L{}", taken.to.0);
                    put!(self.out, "$L{}_on:\n", block.0);
                }
                last
            }
            Exit::Return(values) => return self.give_result(values),
            Exit::Unreachable => return emit!(self, "exit"),
        };
        let shared = self.pass_arguments(last);
        self.pass_together(&shared);
        if last.to != next {
            emit!(self, "bra.uni $L{}", last.to.0);
        }
    }
}

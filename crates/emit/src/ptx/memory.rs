//! Loads, stores, atomic operations and fences.
//!
//! Before sm_70 every access that reaches this printer is relaxed, and a relaxed one is volatile.

use warplens_ir::{Access, AtomicOp, CastOp, Op, Ordering, Scope, Space, Type, Value};

use super::body::{Body, emit};
use super::operand::{List, Modifier, Operand, memory_type};
use super::space;

/// The first targets with the memory consistency model, and with clusters.
const ORDERINGS: u32 = 70;
const CLUSTERS: u32 = 90;

impl Body<'_, '_> {
    /// A pointer as a base and the immediate offset that an instruction can hold.
    pub fn address_parts(&self, pointer: Value) -> (Value, i32) {
        let (base, offset) = self.func.split_offset(pointer);
        i32::try_from(offset).map_or((pointer, 0), |offset| (base, offset))
    }

    /// The state space's modifier, and the address in brackets.
    fn address(&mut self, pointer: Value) -> (&'static str, String) {
        let home = self.func.ty(pointer).space().unwrap_or(Space::Generic);
        if let Space::Other(number) = home {
            self.fail(format!("PTX has no address space {number}"));
        }
        let (base, offset) = self.address_parts(pointer);
        let symbol = self
            .symbol(base)
            .filter(|symbol| symbol.1 == home && home != Space::Generic);
        let base = symbol.map_or_else(|| self.register(base).to_string(), |symbol| symbol.0);
        (
            space(home),
            if offset == 0 {
                format!("[{base}]")
            } else {
                format!("[{base}+{offset}]")
            },
        )
    }

    fn scope(&self, scope: Scope) -> &'static str {
        match scope {
            Scope::Block => ".cta",
            Scope::Cluster if self.sm() >= CLUSTERS => ".cluster",
            Scope::Cluster | Scope::Device => ".gpu",
            Scope::System => ".sys",
        }
    }

    pub fn fence(&mut self, ordering: Ordering, scope: Scope) {
        let scope = self.scope(scope);
        match ordering {
            Ordering::Relaxed => {}
            _ if self.sm() < ORDERINGS => emit!(
                self,
                "membar{}",
                if scope == ".gpu" { ".gl" } else { scope }
            ),
            Ordering::Sequential => emit!(self, "fence.sc{scope}"),
            _ => emit!(self, "fence.acq_rel{scope}"),
        }
    }

    /// Prints the fence that must precede an ordered access, and gives the access's modifiers.
    fn begin_ordered(
        &mut self,
        ordering: Ordering,
        scope: Scope,
        reads: bool,
        writes: bool,
    ) -> Option<String> {
        if ordering == Ordering::Sequential {
            self.fence(ordering, scope);
        }
        let semantics = match (reads && ordering.acquires(), writes && ordering.releases()) {
            (false, false) => "relaxed",
            (true, false) => "acquire",
            (false, true) => "release",
            (true, true) => "acq_rel",
        };
        (self.sm() >= ORDERINGS).then(|| format!(".{semantics}{}", self.scope(scope)))
    }

    /// The modifiers that come before the state space of a load or store.
    fn strength(&mut self, access: Access, pointer: Value, is_load: bool) -> String {
        let is_private = matches!(
            self.func.ty(pointer),
            Type::Ptr(Space::Local | Space::Constant | Space::Param)
        );
        let ordered = access.atomic.filter(|_| !is_private);
        let ordered = ordered
            .and_then(|(ordering, scope)| self.begin_ordered(ordering, scope, is_load, !is_load));
        ordered.unwrap_or_else(|| {
            if access.is_plain() || is_private {
                ""
            } else {
                ".volatile"
            }
            .into()
        })
    }

    pub fn load(&mut self, inst: Value, access: Access) {
        let (pointer, ty) = (self.func[inst].args[0], self.func.ty(inst));
        let strength = self.strength(access, pointer, true);
        let (space, address) = self.address(pointer);
        let cache = if access.invariant && space == ".global" {
            ".nc"
        } else {
            ""
        };
        let opcode = format!("ld{strength}{space}{cache}");
        if let Some(&extension) = self.extensions.get(&inst) {
            let signed = self.func[extension].op == Op::Cast(CastOp::SignExtend);
            let d = self.home(extension);
            emit!(
                self,
                "{opcode}.{} {d}, {address}",
                Modifier::exact(ty, signed)
            );
        } else if self.func[inst].results == 1 {
            self.read_into(inst, &opcode, &address);
        } else {
            let lanes: Vec<Operand> = self
                .func
                .results(inst)
                .map(|lane| self.home(lane))
                .collect();
            emit!(
                self,
                "{opcode}.v{}.{} {{{}}}, {address}",
                lanes.len(),
                memory_type(ty),
                List(&lanes)
            );
        }
    }

    /// Defines `value` by a scalar load.
    pub fn read_into(&mut self, value: Value, opcode: &str, address: &str) {
        let (d, ty) = (self.home(value), self.func.ty(value));
        let register = if ty == Type::Bool {
            self.temporary(Type::I8)
        } else {
            d
        };
        emit!(self, "{opcode}.{} {register}, {address}", memory_type(ty));
        if ty == Type::Bool {
            emit!(self, "setp.ne.u16 {d}, {register}, 0");
        }
    }

    /// `value` in a register from which it can be stored.
    pub fn storable(&mut self, value: Value) -> Operand {
        let register = self.register(value);
        if self.func.ty(value) != Type::Bool {
            return register;
        }
        let byte = self.temporary(Type::I8);
        emit!(self, "selp.u16 {byte}, 1, 0, {register}");
        byte
    }

    pub fn store(&mut self, inst: Value, access: Access) {
        let args = &self.func[inst].args;
        if self
            .func
            .ty(args[0])
            .space()
            .is_some_and(Space::is_read_only)
        {
            return self.fail("this writes to memory that is constant");
        }
        let values: Vec<Operand> = args[1..]
            .iter()
            .map(|&value| self.storable(value))
            .collect();
        let strength = self.strength(access, args[0], false);
        let ((space, address), t) = (self.address(args[0]), memory_type(self.func.ty(args[1])));
        match values[..] {
            [value] => emit!(self, "st{strength}{space}.{t} {address}, {value}"),
            _ => emit!(
                self,
                "st{strength}{space}.v{}.{t} {address}, {{{}}}",
                values.len(),
                List(&values)
            ),
        }
    }

    pub fn atomic(&mut self, inst: Value, op: AtomicOp, ordering: Ordering, scope: Scope) {
        let (name, kind) = match op {
            AtomicOp::Exchange => ("exch", 'b'),
            AtomicOp::CompareExchange => ("cas", 'b'),
            AtomicOp::Add => ("add", 'u'),
            AtomicOp::FAdd => ("add", 'f'),
            AtomicOp::And => ("and", 'b'),
            AtomicOp::Or => ("or", 'b'),
            AtomicOp::Xor => ("xor", 'b'),
            AtomicOp::SMin => ("min", 's'),
            AtomicOp::SMax => ("max", 's'),
            AtomicOp::UMin => ("min", 'u'),
            AtomicOp::UMax => ("max", 'u'),
        };
        let args = &self.func[inst].args;
        let operands: Vec<Operand> = args[1..].iter().map(|&value| self.operand(value)).collect();
        let modifiers = match self.begin_ordered(ordering, scope, true, true) {
            Some(modifiers) if ordering != Ordering::Relaxed => modifiers,
            _ if scope == Scope::Device => String::new(),
            _ => self.scope(scope).into(),
        };
        let (d, (space, address), bits) = (
            self.home(inst),
            self.address(args[0]),
            self.func.ty(inst).bits(),
        );
        emit!(
            self,
            "atom{modifiers}{space}.{name}.{kind}{bits} {d}, {address}, {}",
            List(&operands)
        );
    }
}

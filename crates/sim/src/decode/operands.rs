//! Resolves operands, and checks their widths against the instruction's types.

use super::Decoder;
use crate::code::{Address, Op, Register, Special, Value};
use crate::error::{Result, fail};
use crate::memory::Space;
use crate::read::{Operand, Symbol};
use crate::types::Type;

fn special(name: &str, component: Option<&str>) -> Option<Value> {
    if component == Some("w") {
        return special(name, Some("x")).map(|_| Value::Constant(0));
    }
    let axis = || Some("xyz".find(component?)? as u8);
    Some(Value::Special(match name {
        "%tid" => Special::Thread(axis()?),
        "%ntid" => Special::BlockSize(axis()?),
        "%ctaid" => Special::Block(axis()?),
        "%nctaid" => Special::GridSize(axis()?),
        "%clusterid" => Special::Cluster(axis()?),
        "%nclusterid" => Special::Clusters(axis()?),
        "%cluster_ctaid" => Special::BlockInCluster(axis()?),
        "%cluster_nctaid" => Special::ClusterSize(axis()?),
        "%cluster_ctarank" => Special::ClusterRank,
        "%cluster_nctarank" => Special::ClusterRanks,
        "%is_explicit_cluster" => Special::IsExplicitCluster,
        "%laneid" => Special::Lane,
        "%warpid" => Special::Warp,
        "%lanemask_lt" => Special::LaneMask([true, false, false]),
        "%lanemask_le" => Special::LaneMask([true, true, false]),
        "%lanemask_eq" => Special::LaneMask([false, true, false]),
        "%lanemask_ge" => Special::LaneMask([false, true, true]),
        "%lanemask_gt" => Special::LaneMask([false, false, true]),
        "%dynamic_smem_size" => Special::DynamicSize,
        "%clock" | "%clock64" | "%globaltimer" => Special::Clock,
        "WARP_SZ" => return Some(Value::Constant(32)),
        _ if name.starts_with("%envreg") => return Some(Value::Constant(0)),
        _ => return None,
    }))
}

fn displaced(address: Value, offset: u64) -> Value {
    match address {
        Value::Constant(base) => Value::Constant(base.wrapping_add(offset)),
        Value::Frame(base) => Value::Frame(base.wrapping_add(offset)),
        Value::Shared(base) => Value::Shared(base.wrapping_add(offset)),
        Value::Dynamic(base) => Value::Dynamic(base.wrapping_add(offset)),
        other => other,
    }
}

impl<'a> Decoder<'a> {
    pub(super) fn operand(&mut self) -> Result<Operand<'a>> {
        match self.operands.next() {
            Some(operand) => Ok(operand),
            None => fail!(Invalid, "an operand is missing"),
        }
    }

    pub(super) fn has_operand(&self) -> bool {
        self.operands.len() > 0
    }

    /// The members of the next operand, which may also be a single one.
    pub(super) fn list(&mut self) -> Result<Vec<Operand<'a>>> {
        Ok(match self.operand()? {
            Operand::List(members) => members,
            single => vec![single],
        })
    }

    pub(super) fn symbol(&self, name: &str) -> Result<Symbol> {
        match self.names.find(self.scope, name) {
            Some(symbol) => Ok(symbol),
            None if name.starts_with('%') => fail!(Unsupported, "the register `{name}`"),
            None => fail!(Invalid, "`{name}` is not declared"),
        }
    }

    pub(super) fn register(&self, operand: Operand, ty: Type) -> Result<Register> {
        let name = match operand {
            Operand::Name("_", 0) => return Ok(Register::SINK),
            Operand::Name(name, 0) => name,
            _ => fail!(Invalid, "expected a register, found {operand:?}"),
        };
        let Symbol::Register(register) = self.symbol(name)? else {
            fail!(Invalid, "`{name}` is not a register");
        };
        let may_be_wider = matches!(self.opcode, "ld" | "ldu" | "st" | "cvt") && ty != Type::PRED;
        if register.bits < ty.bits() || register.bits > ty.bits() && !may_be_wider {
            fail!(
                Invalid,
                "`{name}` has {} bits, not {}",
                register.bits,
                ty.bits()
            );
        }
        Ok(register)
    }

    pub(super) fn value(&self, operand: Operand, ty: Type) -> Result<Value> {
        Ok(match operand {
            Operand::Literal(literal) => Value::Constant(literal.bits(ty)),
            Operand::Not(name) => Value::Not(self.register(Operand::Name(name, 0), ty)?.index),
            Operand::Component(name, component) => match special(name, Some(component)) {
                Some(value) => value,
                None => fail!(Unsupported, "`{name}.{component}`"),
            },
            Operand::Name(name, offset) => match (self.symbol(name), special(name, None)) {
                (Ok(Symbol::Address(_, address)), _) => displaced(address, offset),
                (Ok(Symbol::Param(slot)), _) => displaced(Value::Frame(slot.offset), offset),
                (Err(_), Some(value)) => value,
                _ => Value::Register(self.register(operand, ty)?.index),
            },
            _ => fail!(Unsupported, "the operand {operand:?}"),
        })
    }

    pub(super) fn destination(&mut self, ty: Type) -> Result<Register> {
        let operand = self.operand()?;
        self.register(operand, ty)
    }

    pub(super) fn source(&mut self, ty: Type) -> Result<Value> {
        let operand = self.operand()?;
        self.value(operand, ty)
    }

    /// One operand for each type, and zeros for the rest.
    pub(super) fn sources(&mut self, types: &[Type]) -> Result<[Value; 4]> {
        let mut values = [Value::Constant(0); 4];
        for (value, &ty) in values.iter_mut().zip(types) {
            *value = self.source(ty)?;
        }
        Ok(values)
    }

    pub(super) fn address(&mut self, space: Space) -> Result<Address> {
        let Operand::Memory(base, mut offset) = self.operand()? else {
            fail!(Invalid, "expected an address");
        };
        let mut is_narrow = false;
        let base = match *base {
            Operand::Name(name, _) => match self.symbol(name)? {
                Symbol::Register(register) => {
                    is_narrow = register.bits == 32;
                    Value::Register(register.index)
                }
                Symbol::Address(home, address) if space == Space::Generic => {
                    offset = offset.wrapping_add(home.window());
                    address
                }
                _ => self.value(*base, Type::U64)?,
            },
            literal => self.value(literal, Type::U64)?,
        };
        Ok(Address {
            space,
            base,
            is_narrow,
            offset,
        })
    }

    /// An instruction that computes one register from operands of the given types.
    pub(super) fn compute(
        &mut self,
        result: Type,
        operands: &[Type],
        function: impl Fn([u64; 4]) -> u64 + Send + Sync + 'static,
    ) -> Result<Op> {
        let destination = self.destination(result)?;
        Ok(Op::Compute(
            destination,
            self.sources(operands)?,
            Box::new(function),
        ))
    }
}

//! Branches, calls and the barriers of blocks and clusters.

use super::Decoder;
use crate::code::{Barrier, Op, Slot};
use crate::error::{Kind, Result, fail};
use crate::read::{Operand, Symbol};
use crate::types::Type;

impl Decoder<'_> {
    fn named(&self, operand: Operand) -> Result<Symbol> {
        match operand {
            Operand::Name(name, 0) => self.symbol(name),
            _ => fail!(Unsupported, "{operand:?} in place of a name"),
        }
    }

    fn label(&self, operand: Operand) -> Result<usize> {
        match self.named(operand)? {
            Symbol::Label(index) => Ok(index),
            _ => fail!(Invalid, "expected a label"),
        }
    }

    /// The parameters in brackets that come next, if there are any.
    fn slots(&mut self) -> Result<Vec<Slot>> {
        if !matches!(self.operands.as_slice(), [Operand::List(_), ..]) {
            return Ok(Vec::new());
        }
        let members = self.list()?.into_iter();
        let slot = |member| match self.named(member)? {
            Symbol::Param(slot) => Ok(slot),
            _ => fail!(Unsupported, "an argument that is not a `.param` variable"),
        };
        members.map(slot).collect()
    }

    pub(super) fn control(&mut self) -> Result<Op> {
        self.flag("uni");
        Ok(match self.opcode {
            "bra" => {
                let target = self.operand()?;
                Op::Branch(self.label(target)?)
            }
            "brx" => {
                self.required(&["idx"])?;
                let (index, table) = (self.source(Type::U32)?, self.operand()?);
                let Symbol::Targets(labels) = self.named(table)? else {
                    fail!(Invalid, "expected a list of branch targets");
                };
                let targets = labels
                    .iter()
                    .map(|label| self.label(Operand::Name(label, 0)));
                Op::BranchTable(index, targets.collect::<Result<_>>()?)
            }
            "call" => {
                let (returns, callee, args) =
                    (self.slots()?, self.source(Type::U64)?, self.slots()?);
                // A prototype may follow. The call is checked against the callee itself.
                self.operands.next();
                Op::Call {
                    callee,
                    args,
                    returns,
                }
            }
            "ret" => Op::Return,
            "exit" => Op::Exit,
            _ => Op::Fail(Kind::Trap.error("the kernel trapped")),
        })
    }

    pub(super) fn barrier(&mut self) -> Result<Op> {
        if self.modifiers.contains(&"warp") {
            return self.collective();
        }
        let aligned = self.flag("aligned") || self.opcode == "bar";
        if self.flag("cluster") {
            self.one_of(&["release", "acquire", "relaxed"]);
            let arrives = self.required(&["arrive", "wait"])? == "arrive";
            return Ok(if arrives {
                Op::ClusterArrive
            } else {
                Op::ClusterWait
            });
        }
        self.flag("cta");
        let action = self.required(&["sync", "arrive", "red"])?;
        let mut reducer = None;
        if action == "red" {
            let function: fn(u64, u64) -> u64 = match self.required(&["popc", "and", "or"])? {
                "popc" => |holding, _| holding,
                "and" => |holding, all| (holding == all).into(),
                _ => |holding, _| (holding > 0).into(),
            };
            let ty = self.ty()?;
            reducer = Some((self.destination(ty)?, function));
        }
        let id = self.source(Type::U32)?;
        let is_counted = self.operands.len() > usize::from(reducer.is_some());
        let threads = is_counted.then(|| self.source(Type::U32)).transpose()?;
        let reduction = match reducer {
            Some((result, function)) => Some((result, self.source(Type::PRED)?, function)),
            None => None,
        };
        let waits = action != "arrive";
        Ok(Op::Barrier(Barrier {
            id,
            threads,
            waits,
            aligned,
            reduction,
        }))
    }
}

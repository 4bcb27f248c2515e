//! Calls and returns, and the functions that the driver provides.

use super::thread::{State, Thread};
use super::{Cluster, printf};
use crate::code::{Address, FUNCTION_SPAN, FUNCTIONS, Function, Slot, Value};
use crate::error::{Result, fail};
use crate::memory::{self, Space};

const MAX_CALL_DEPTH: usize = 2000;
const MAX_ALLOCATION: u64 = 8 << 20;

pub fn check_sizes(
    callee: &Function,
    formal: &[Slot],
    actual: impl Iterator<Item = usize> + Clone,
) -> Result<()> {
    let formal = formal.iter().map(|slot| slot.size);
    if !formal.clone().eq(actual.clone()) {
        let (formal, actual): (Vec<_>, Vec<_>) = (formal.collect(), actual.collect());
        fail!(
            BadCall,
            "`{}` has parameters of sizes {formal:?}, not {actual:?}",
            callee.name
        );
    }
    Ok(())
}

pub fn allocation_size(size: u64) -> Result<u64> {
    if size > MAX_ALLOCATION {
        fail!(Limit, "an allocation of {size} bytes");
    }
    Ok(size)
}

impl Thread<'_> {
    /// Copies parameters from one frame to another.
    fn pass(&mut self, from: (u64, &[Slot]), to: (u64, &[Slot])) -> Result<()> {
        for (source, target) in from.1.iter().zip(to.1) {
            let bytes = self
                .local
                .get(from.0 + source.offset, source.size)?
                .to_vec();
            self.local
                .get(to.0 + target.offset, target.size)?
                .copy_from_slice(&bytes);
        }
        Ok(())
    }

    pub fn leave(&mut self) -> Result<()> {
        let Some(caller) = self.callers.pop() else {
            self.state = State::Exited;
            return Ok(());
        };
        let callee = std::mem::replace(&mut self.frame, caller);
        self.pass(
            (callee.locals, &callee.function.returns),
            (caller.locals, callee.returns),
        )?;
        self.registers.truncate(callee.registers);
        self.local.truncate(callee.mark);
        Ok(())
    }

    fn parameter(&mut self, slot: &Slot) -> Result<&mut [u8]> {
        self.local
            .get(self.frame.locals + slot.offset, slot.size.min(8))
    }
}

impl<'m> Cluster<'m, '_> {
    pub(super) fn call(
        &mut self,
        thread: &mut Thread<'m>,
        callee: Value,
        args: &[Slot],
        returns: &'m [Slot],
    ) -> Result<()> {
        let offset = self.read(thread, callee).wrapping_sub(FUNCTIONS);
        let callee = self
            .machine
            .module
            .functions
            .get((offset / FUNCTION_SPAN) as usize);
        let Some(callee) = callee.filter(|f| offset.is_multiple_of(FUNCTION_SPAN) && !f.is_kernel)
        else {
            fail!(BadCall, "a call through a pointer to no function");
        };
        check_sizes(callee, &callee.params, args.iter().map(|slot| slot.size))?;
        check_sizes(
            callee,
            &callee.returns,
            returns.iter().map(|slot| slot.size),
        )?;
        if callee.code.is_empty() {
            let values = args
                .iter()
                .map(|slot| Ok(memory::load(thread.parameter(slot)?)));
            let values = values.collect::<Result<Vec<_>>>()?;
            let result = self.system_call(thread, &callee.name, &values)?;
            for slot in returns {
                memory::store(thread.parameter(slot)?, result);
            }
            return Ok(());
        }
        if thread.callers.len() == MAX_CALL_DEPTH {
            fail!(Limit, "calls are nested {MAX_CALL_DEPTH} deep");
        }
        let caller = thread.frame;
        thread.callers.push(caller);
        thread.enter(callee, returns, self.junk);
        thread.pass((caller.locals, args), (thread.frame.locals, &callee.params))
    }

    fn system_call(&mut self, thread: &mut Thread, name: &str, args: &[u64]) -> Result<u64> {
        let mut load = |cluster: &mut Self, address: u64, size: usize| {
            let operand = Address {
                space: Space::Generic,
                base: Value::Constant(address),
                is_narrow: false,
                offset: 0,
            };
            Ok(memory::load(cluster.access(thread, &operand, size, false)?))
        };
        match (name, args) {
            ("vprintf", &[format, values]) => {
                let (text, count) =
                    printf::format(format, values, &mut |at, size| load(self, at, size))?;
                thread.printed += &text;
                Ok(count)
            }
            ("__assertfail", &[condition, ..]) => {
                let condition = printf::string(condition, &mut |at, size| load(self, at, size))?;
                fail!(Trap, "the assertion `{condition}` failed")
            }
            ("malloc", &[size]) if size > MAX_ALLOCATION => Ok(0),
            ("malloc", &[size]) => {
                Ok(Space::Global.base() + self.machine.global.add(size, 16, self.junk))
            }
            ("free", &[0]) => Ok(0),
            ("free", &[address]) => match self
                .machine
                .global
                .free(address.wrapping_sub(Space::Global.base()))
            {
                Some(()) => Ok(0),
                None => fail!(OutOfBounds, "{address:#x} was not allocated"),
            },
            _ => fail!(BadCall, "`{name}` is declared but not defined"),
        }
    }
}

//! Drops the promise that signed arithmetic fits, once the passes on addresses have used it.
//!
//! Those passes build arithmetic that wraps. Only without the promise is the source's own found to
//! be the same, so that the accesses to a tile share one base register.

use crate::{Function, Op, Wrap};

pub(super) fn run(func: &mut Function) -> bool {
    for inst in &mut func.values {
        if let Op::Binary(_, wrap) = &mut inst.op {
            *wrap = Wrap::Wraps;
        }
    }
    true
}

//! Constants that an optimiser may carry through memory, from a store to a load of the same place.
//!
//! The walk follows no memory but the locals. So places are compared as they are written, within one
//! function, and a match only makes the loaded value foldable.

use warplens_sema::hir::{Expr, ExprKind};

use super::Walk;
use super::value::{Kind, Unknown, Value};

/// How many stores are remembered, and how deep two expressions are compared.
const MAX_STORES: usize = 8;
const MAX_DEPTH: u32 = 8;

impl<'a> Walk<'_, 'a> {
    pub(super) fn note_store(&mut self, place: &'a Expr<'a>, address: &Value, value: &Value) {
        if matches!(address.kind, Kind::Address(_)) || place.ty.is_volatile() {
            return;
        }
        let stores = &mut self.frame().constant_stores;
        stores.retain(|earlier| !are_alike(earlier, place));
        if value.unknown() == Unknown::Foldable {
            stores.truncate(MAX_STORES - 1);
            stores.insert(0, place);
        }
    }

    pub(super) fn may_be_forwarded(&mut self, place: &Expr, address: &Value) -> bool {
        let stores = &self.frame().constant_stores;
        !matches!(address.kind, Kind::Address(_)) && stores.iter().any(|it| are_alike(it, place))
    }

    /// After a barrier or anything else that may write memory.
    pub(super) fn forget_stores(&mut self) {
        for frame in &mut self.frames {
            frame.constant_stores.clear();
        }
    }
}

/// Whether two expressions are written alike, and have no effects.
pub(super) fn are_alike(a: &Expr, b: &Expr) -> bool {
    are_alike_within(a, b, MAX_DEPTH)
}

fn are_alike_within(a: &Expr, b: &Expr, depth: u32) -> bool {
    use ExprKind::*;
    let alike = |a, b| depth > 0 && are_alike_within(a, b, depth - 1);
    let is_plain = a.ty == b.ty && !a.ty.is_volatile();
    is_plain
        && match (a.kind, b.kind) {
            (Int(x), Int(y)) => x == y,
            (Local(x), Local(y)) => x == y,
            (Global(x), Global(y)) => x == y,
            (Field(a, x), Field(b, y)) => x == y && alike(a, b),
            (Load(a), Load(b))
            | (Deref(a), Deref(b))
            | (AddressOf(a), AddressOf(b))
            | (Convert(a), Convert(b)) => alike(a, b),
            (Offset(a, x), Offset(b, y)) => alike(a, b) && alike(x, y),
            _ => false,
        }
}

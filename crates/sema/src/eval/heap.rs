//! Allocation in constant expressions: what `new` and `std::allocator` give lasts until it is given
//! back, which must happen in the same evaluation ([expr.const]).

use crate::eval::memory::{Base, Object};
use crate::eval::{Activation, Eval, Pointer, Stop};
use crate::prelude::*;

/// Storage goes back the way it came.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Allocator {
    New,
    NewArray,
    Library,
}

#[derive(Clone)]
pub(super) struct Allocation<'a> {
    pub object: Object<'a>,
    by: Allocator,
}

impl<'a> Sema<'a> {
    /// The allocator that a function works for, if it may call the allocation functions.
    pub(super) fn allocator_behind(&self, function: FunctionId) -> Option<Allocator> {
        let Function { name, owner, .. } = self.program[function];
        match (name.as_str(), owner) {
            ("__wl_allocate_counted" | "__wl_delete_counted", _) => Some(Allocator::NewArray),
            ("allocate" | "deallocate", Owner::Record(class)) => {
                let Record { name, span, .. } = self.program[class];
                let is_library = span.is_builtin() || self.in_library_header(span);
                (is_library && name?.as_str() == "allocator").then_some(Allocator::Library)
            }
            _ => None,
        }
    }

    /// Stands in for the call that a `new` or `delete` makes.
    pub(super) fn run_heap_operator(
        &mut self,
        (frees, is_array): (bool, bool),
        operator: ExprRef<'a>,
        call: &mut Activation<'a>,
    ) -> Eval<Pointer<'a>> {
        let by = if is_array {
            Allocator::NewArray
        } else {
            Allocator::New
        };
        match operator.kind {
            ExprKind::Call(_, args) => self.run_allocation_function(frees, by, args, call),
            _ => Err(self.unsupported_step()),
        }
    }

    /// The first argument is the size, or the storage if it `frees`.
    pub(super) fn run_allocation_function(
        &mut self,
        frees: bool,
        by: Allocator,
        args: &'a [ExprRef<'a>],
        call: &mut Activation<'a>,
    ) -> Eval<Pointer<'a>> {
        let &first = args
            .first()
            .filter(|_| self.is_cxx20())
            .ok_or(Stop::NotConstant)?;
        if !frees {
            let size = u64::try_from(self.integer(first, call)?).map_err(|_| Stop::NotConstant)?;
            let object = self.new_object(size, first.span)?;
            self.machine.heap.push(Some(Allocation { object, by }));
            self.machine.live_allocations += 1;
            return Ok(Pointer::to(Base::Heap(self.machine.heap.len() - 1)));
        }
        let storage = self.scalar(first, call).and_then(Pointer::from_scalar)?;
        self.free(storage, by).map(|()| Pointer::to(Base::Null))
    }

    pub(super) fn free(&mut self, storage: Pointer<'a>, by: Allocator) -> Eval<()> {
        let Pointer {
            base: Base::Heap(index),
            offset: 0,
        } = storage
        else {
            return Err(Stop::NotConstant);
        };
        let freed = self
            .machine
            .heap
            .get_mut(index)
            .and_then(|it| it.take_if(|it| it.by == by));
        self.machine.bytes_held -= freed.ok_or(Stop::NotConstant)?.object.bytes.len() as u64;
        self.machine.live_allocations -= 1;
        Ok(())
    }

    /// Drops the allocations of an evaluation that has ended, and says whether it had given all back.
    pub(super) fn release_heap_from(&mut self, first: usize) -> bool {
        let machine = &mut self.machine;
        let live = machine.live_allocations;
        for leaked in machine.heap.drain(first..).flatten() {
            machine.bytes_held -= leaked.object.bytes.len() as u64;
            machine.live_allocations -= 1;
        }
        machine.live_allocations == live
    }
}

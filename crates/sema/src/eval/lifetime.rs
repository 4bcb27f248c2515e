//! When the interpreter destroys objects ([class.temporary], [stmt.jump]).

use crate::eval::{Activation, Eval, Pointer};
use crate::prelude::*;

pub(super) struct Cleanup<'a> {
    object: Pointer<'a>,
    ty: Type,
    /// It lasts until its block ends, and not only its full-expression.
    is_local: bool,
    span: Span,
}

impl<'a> Sema<'a> {
    fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        self.program[self.record_of(self.innermost_element(ty))?].destructor
    }

    pub(super) fn destroy_later(
        &self,
        (object, ty): (Pointer<'a>, Type),
        is_local: bool,
        span: Span,
        call: &mut Activation<'a>,
    ) {
        if self.destructor_of(ty).is_some() {
            call.cleanups.push(Cleanup {
                object,
                ty,
                is_local,
                span,
            });
        }
    }

    pub(super) fn full_expression<T>(
        &mut self,
        call: &mut Activation<'a>,
        run: impl FnOnce(&mut Self, &mut Activation<'a>) -> Eval<T>,
    ) -> Eval<T> {
        let mark = call.cleanups.len();
        let result = run(self, call)?;
        for index in (mark..call.cleanups.len()).rev() {
            if !call.cleanups[index].is_local {
                let Cleanup {
                    object, ty, span, ..
                } = call.cleanups.remove(index);
                self.run_destructor(object, ty, span, call)?;
            }
        }
        Ok(result)
    }

    /// Destroys all but the first `keep` objects.
    pub(super) fn unwind(&mut self, keep: usize, call: &mut Activation<'a>) -> Eval<()> {
        while call.cleanups.len() > keep
            && let Some(Cleanup {
                object, ty, span, ..
            }) = call.cleanups.pop()
        {
            self.run_destructor(object, ty, span, call)?;
        }
        Ok(())
    }

    pub(super) fn run_destructor(
        &mut self,
        object: Pointer<'a>,
        ty: Type,
        span: Span,
        call: &mut Activation<'a>,
    ) -> Eval<()> {
        let Some(destructor) = self.destructor_of(ty) else {
            return Ok(());
        };
        let element = self.innermost_element(ty);
        let (size, step) = (self.size_of(ty)? as i64, self.size_of(element)? as i64);
        (0..size / step.max(1)).rev().try_for_each(|index| {
            self.run_call(
                destructor,
                Some(object.plus(index * step)),
                &[],
                object,
                span,
                call,
            )
        })
    }
}

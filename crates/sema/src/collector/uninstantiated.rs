//! The device code that nvcc's host pass reads only as a template, and the failures that show there.

use crate::prelude::*;
use crate::state::Effects;

impl Sema<'_> {
    /// Whether the function, which device code needs, is read only as a template. The host pass
    /// instantiates device code only on request, or for a result type.
    pub(super) fn is_left_uninstantiated(&self, mut id: FunctionId) -> bool {
        if !self.unit.is_host_pass || !self.options.dialect.has_host_stubs {
            return false;
        }
        loop {
            let (state, function) = (&self[id], &self.program[id]);
            if !self[state.env.scope].templated
                || state.is_explicit_instance
                || state.specialization.is_some()
            {
                return false;
            }
            let signature = self[state.decl].signature;
            let deduces = matches!(signature, Lazy::Done(Ok(it)) if self.has_auto(it.result));
            let cause = match function.owner {
                // A lambda or local class is instantiated with its function.
                Owner::Record(record)
                    if let (Owner::Function(outer), None) =
                        (self.program[record].owner, function.instance) =>
                {
                    Some(outer)
                }
                _ => function.first_use.and_then(|it| it.1).filter(|_| deduces),
            };
            match cause {
                Some(earlier) if earlier.0 < id.0 => id = earlier,
                _ => return true,
            }
        }
    }

    /// Notes a failure that depends on no template parameter, and so shows without an instance.
    pub fn noting_fixed_failure<T>(&mut self, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        let (result, is_dependent) = self.watch_dependence(work);
        if let (Err(failure), false) = (&result, is_dependent)
            && self.unit.is_host_pass
        {
            (self.collector.fixed_failures).insert(self.program[failure.id()].span);
        }
        result
    }

    /// What is left of a body's effects if only its template is read.
    pub(super) fn effects_of_template(&self, effects: &Effects) -> Effects {
        let fixed = &self.collector.fixed_failures;
        let failures = effects.failures.iter().copied();
        Effects {
            failures: failures
                .filter(|it| fixed.contains(&self.program[it.id()].span))
                .collect(),
            functions: effects.functions.clone(),
            ..Effects::default()
        }
    }
}

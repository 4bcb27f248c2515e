//! What nvcc does not allow a kernel's declaration.

use warplens_preprocess::Language;

use crate::attributes;
use crate::prelude::*;

impl Sema<'_> {
    pub fn check_kernel(&mut self, id: FunctionId) {
        let (head, ty) = (self.head(id), self.program[id].ty);
        let is_rvalue = |&param: &Type| matches!(self.kind(param), TypeKind::RvalueReference(_));
        let is_marked = |name| attributes::has(head.attributes, name);
        let rules = [
            (
                self.known(ty.result).is_ok() && !self.is_void(ty.result),
                "must return `void`",
            ),
            (
                matches!(head.owner, Owner::Record(_)),
                "cannot be a member of a class",
            ),
            (ty.variadic, "cannot take `...`"),
            (
                ty.params.iter().any(is_rvalue),
                "cannot take an rvalue reference",
            ),
            (head.specifiers.is_constexpr, "cannot be `constexpr`"),
            (
                is_marked("host") || is_marked("device"),
                "cannot also be `__host__` or `__device__`",
            ),
        ];
        if let Some((_, rule)) = rules.into_iter().find(|rule| rule.0)
            && self.language() == Language::Cuda
            && is_marked("global")
        {
            let failure = self.error(ErrorKind::Invalid, head.span, format!("a kernel {rule}"));
            self.program[failure.id()].within = Some(id);
            self.report(failure);
        }
        if let Some(instance) = self.program[id].instance
            && self.is_cuda()
            && self.options.dialect.has_host_stubs
            && let Some((span, what)) = self.unnameable_argument(instance.args, 0)
        {
            let message = worded!("{what} cannot be a template argument of a kernel");
            let failure = self.ill_formed(span, message);
            self.report_within(failure, id);
        }
    }

    /// A type that the host's stub could not name: where it is defined, and what it is.
    fn unnameable_argument(
        &self,
        args: &[TemplateArg],
        depth: u32,
    ) -> Option<(Span, &'static str)> {
        // Nested arguments share their parts, so a whole walk could take exponential time.
        const DEEPEST: u32 = 3;
        flatten(args).find_map(|arg| {
            let TemplateArg::Type(ty) = arg else {
                return None;
            };
            let record = self.record_of(self.pointee(ty).unwrap_or(ty))?;
            let Record {
                span, instance_of, ..
            } = self.program[record];
            let own = self.hidden_from_stub(record).map(|what| (span, what));
            own.or_else(|| {
                self.unnameable_argument(instance_of.filter(|_| depth < DEEPEST)?.1, depth + 1)
            })
        })
    }

    fn hidden_from_stub(&self, record: RecordId) -> Option<&'static str> {
        let Record {
            name, owner, span, ..
        } = self.program[record];
        if span.is_builtin() || self.in_library_header(span) {
            return None;
        }
        match (owner, self[record].closure) {
            (Owner::Function(function), _)
                if self.program[function].space != ExecutionSpace::Host =>
            {
                None
            }
            (_, Some(closure)) => closure
                .is_host
                .then_some("a host lambda that is not marked `__device__`"),
            (Owner::Function(_), None) => Some("a class that is local to a host function"),
            (Owner::Record(outer), None) => {
                let binding = self.loaded_binding(self[outer].scope?, name?)?;
                let is_at_top = matches!(self.program[outer].owner, Owner::Namespace(_));
                (is_at_top && binding.access != ast::Access::Public)
                    .then_some("a private or protected class")
            }
            _ => None,
        }
    }
}

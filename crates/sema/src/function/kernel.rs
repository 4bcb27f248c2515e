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
    }
}

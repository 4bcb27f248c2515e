//! What nvcc does not allow a kernel's declaration.

use rustc_hash::FxHashSet;
use warplens_preprocess::Language;

use crate::attributes;
use crate::expr::Closure;
use crate::prelude::*;

impl Sema<'_> {
    pub fn check_kernel(&mut self, id: FunctionId) {
        let (head, ty) = (self.head(id), self.program[id].ty);
        let is_rvalue = |&param: &Type| matches!(self.kind(param), TypeKind::RvalueReference(_));
        let is_marked = |name| attributes::has(head.attributes, name);
        let is_list = |&param: &Type| {
            let instance = self
                .record_of(param)
                .and_then(|it| self.program[it].instance_of);
            instance.is_some_and(|it| self.is_initializer_list(it.0))
        };
        let mut before_last = head.template.unwrap_or_default().iter().rev().skip(1);
        let is_nvcc = self.options.dialect.has_host_stubs;
        let rules = [
            (
                is_nvcc && ty.params.iter().any(is_list),
                "cannot take an `initializer_list`",
            ),
            (
                is_nvcc && before_last.any(|param| param.is_pack),
                "can have a pack only as its last template parameter",
            ),
            (
                is_nvcc
                    && head
                        .name
                        .as_str()
                        .strip_prefix("operator")
                        .is_some_and(is_sign),
                "cannot be an operator",
            ),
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
            && let Some((span, what)) = self.unnameable_argument(instance.args)
        {
            let message = worded!("{what} cannot be a template argument of a kernel");
            let failure = self.ill_formed(span, message);
            self.report_within(failure, id);
        }
    }

    /// A type that the host's stub could not name: where it is defined, and what it is.
    fn unnameable_argument(&self, args: &[TemplateArg]) -> Option<(Span, &'static str)> {
        let types = |args| {
            flatten(args).filter_map(|arg| match arg {
                TemplateArg::Type(ty) => Some(ty),
                _ => None,
            })
        };
        let (mut pending, mut seen) = (Vec::from_iter(types(args)), FxHashSet::default());
        while let Some(ty) = pending.pop() {
            let (name, owner, span, closure) = match self.kind(ty) {
                _ if !seen.insert(ty) => continue,
                TypeKind::Pointer(inner)
                | TypeKind::Reference(inner)
                | TypeKind::RvalueReference(inner)
                | TypeKind::Array(inner, _) => {
                    pending.push(inner);
                    continue;
                }
                TypeKind::Record(id) => {
                    let record = &self.program[id];
                    pending.extend(types(record.instance_of.map_or(&[], |it| it.1)));
                    (record.name, record.owner, record.span, self[id].closure)
                }
                TypeKind::Enum(id) => {
                    let Enum { name, owner, .. } = self.program[id];
                    let span = self[id].syntax.span;
                    if name.is_none()
                        && !matches!(owner, Owner::Function(_))
                        && !self.unit.is_system(span)
                    {
                        return Some((span, "an enumeration without a name"));
                    }
                    (name, owner, span, None)
                }
                _ => continue,
            };
            if !self.unit.is_system(span)
                && let Some(what) = self.hidden_from_stub(name, owner, closure)
            {
                return Some((span, what));
            }
        }
        None
    }

    fn hidden_from_stub(
        &self,
        name: Option<Symbol>,
        owner: Owner,
        closure: Option<&Closure>,
    ) -> Option<&'static str> {
        const HOST_LAMBDA: &str = "a host lambda that is not marked `__device__`";
        match (owner, closure) {
            (Owner::Function(function), _)
                if self.program[function].space != ExecutionSpace::Host =>
            {
                None
            }
            (Owner::Namespace(_), Some(_)) => Some("a lambda outside every function"),
            (_, Some(closure)) => closure.is_host.then_some(HOST_LAMBDA),
            (Owner::Function(_), None) => Some("a type that is local to a host function"),
            (Owner::Namespace(_), None) => None,
            (Owner::Record(outer), None) => {
                let binding = self.loaded_binding(self[outer].scope?, name?)?;
                let is_at_top = matches!(self.program[outer].owner, Owner::Namespace(_));
                (is_at_top && binding.access != ast::Access::Public)
                    .then_some("a private or protected type")
            }
        }
    }
}

fn is_sign(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_punctuation() && it != '_')
}

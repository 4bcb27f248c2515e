//! The rules that only nvcc's host pass enforces: on what host code may use of the device's, and on headers.

use warplens_headers::header_name;
use warplens_preprocess::{DevicePassHeader, Preprocessed};

use super::spaces::{holds, is_call_at};
use crate::function::Implementation;
use crate::prelude::*;

impl Sema<'_> {
    pub fn note_fixed_call(&mut self, function: FunctionId, span: Span) {
        let runs_on_host = |user: FunctionId| self.program[user].space != ExecutionSpace::Device;
        if self.program[function].space == ExecutionSpace::Device
            && self.frame.function.is_some_and(runs_on_host)
        {
            (self.frame.effects.fixed_device_calls).push((function, span));
        }
    }

    /// Reports what breaks them, once the program stands for the host pass.
    pub fn judge_host_code(&mut self, class: &Preprocessed) {
        if !self.options.dialect.has_host_stubs {
            return;
        }
        for user in (0..self.tables.functions.len() as u32).map(FunctionId) {
            if self.is_users_host_code(user) {
                self.check_calls_from_host(user);
                self.check_locals_of_host(user);
            }
            self.check_headers_of_host(user, class);
        }
    }

    /// `printf` needs no `#include` in the device pass, but the host pass reads the same text.
    fn check_headers_of_host(&mut self, user: FunctionId, class: &Preprocessed) {
        if self[self[user].env.scope].templated || self.program[user].is_absent {
            return;
        }
        let needed = |&(used, span): &(FunctionId, Span)| {
            let head = self.head(used);
            let (header, name) = match head.name.as_str() {
                name @ ("printf" | "fprintf" | "sprintf" | "snprintf" | "puts" | "fopen") => {
                    (DevicePassHeader::Stdio, name)
                }
                "__assert_fail" => (DevicePassHeader::Assert, "assert"),
                _ => return None,
            };
            let mut namesakes = self[head.set?].decls.iter();
            let is_of_header = head.owner == Owner::Namespace(NamespaceId(0))
                && namesakes.all(|&it| class.is_system(self[it].head.span));
            is_of_header.then_some((header, name, span))
        };
        let mut needs = self[user].effects.functions.iter().filter_map(needed);
        if let Some((header, name, span)) =
            needs.find(|it| class.lacks(it.0) && !class.is_system(it.2))
        {
            let header = header.name();
            let message = worded!("`{name}` needs `#include <{header}>` in nvcc's host pass");
            let failure = self.ill_formed(span, message);
            self.report_within(failure, user);
        }
    }

    fn is_users_host_code(&self, id: FunctionId) -> bool {
        let (function, head) = (&self.program[id], self.head(id));
        let runs_on_host = match function.space {
            ExecutionSpace::Host => true,
            // Without a mark it is a lambda or `constexpr`, and runs where it is used.
            ExecutionSpace::HostDevice => crate::attributes::has(head.attributes, "host"),
            _ => false,
        };
        let is_inside_device_code = self.scopes_from(head.env.scope).any(|scope| {
            matches!(self[scope].kind, ScopeKind::Function(outer)
                if self.program[outer].space != ExecutionSpace::Host)
        });
        self[id].body.is_some()
            && runs_on_host
            && head.has_body()
            && !function.is_absent
            && !is_inside_device_code
            && !self.unit.is_system(head.span)
    }

    /// nvcc does not look at calls that are resolved when a template is instantiated, nor at those that
    /// the body only implies: for default arguments, members and copies.
    fn check_calls_from_host(&mut self, user: FunctionId) {
        let state = &self[user];
        let uses = match self[state.env.scope].templated {
            true => &state.effects.fixed_device_calls,
            false => &state.effects.functions,
        };
        let (Some(body), Implementation::Body(written)) =
            (state.body, self.head(user).implementation)
        else {
            return;
        };
        let written = self.variants.exchangeable_text(written);
        let is_called = |&(function, span): &(FunctionId, Span)| {
            let Function { kind, owner, .. } = self.program[function];
            let is_of_class = |id: LocalId| {
                self.record_of(body.locals[id.0 as usize].ty)
                    .map(Owner::Record)
                    == Some(owner)
            };
            let test = |node| match (kind, node) {
                (
                    FunctionKind::Constructor | FunctionKind::Destructor,
                    Node::Stmt(&Stmt {
                        kind: StmtKind::Declare(id, value),
                        ..
                    }),
                ) => {
                    kind == FunctionKind::Destructor && is_of_class(id)
                        || value.is_some_and(|it| is_call_at(Node::Expr(it), function, span))
                }
                (FunctionKind::Constructor, _) => false,
                _ => is_call_at(node, function, span),
            };
            written
                .iter()
                .any(|token| (token.span.file, token.span.end) == (span.file, span.end))
                && holds(body, &test)
        };
        let uses = uses.iter().copied();
        let calls = uses.filter(|it| !it.1.is_builtin() && self.is_device_only(it.0));
        for (function, span) in Vec::from_iter(calls.filter(is_called)) {
            let message = worded!(
                program,
                "`{}` is a device function, which host code cannot call",
                program.describe_function(function)
            );
            let failure = self.ill_formed(span, message);
            self.named(failure, self.program[function].name);
            self.report_within(failure, user);
        }
    }

    fn is_device_only(&self, function: FunctionId) -> bool {
        let head = self.head(function);
        // Beyond the intrinsics, releases differ in what they offer the host.
        let is_intrinsic = || {
            let header = head.span.file.header().map(header_name);
            header.is_some_and(|it| it.starts_with("implicit/"))
                && ["__", "atomic"]
                    .iter()
                    .any(|it| head.name.as_str().starts_with(it))
        };
        self.program[function].space == ExecutionSpace::Device
            && !matches!(head.implementation, Implementation::Generated)
            && !(head.specifiers.is_constexpr && self.options.dialect.relaxed_constexpr)
            && (!head.span.is_builtin() || is_intrinsic())
    }

    fn check_locals_of_host(&mut self, user: FunctionId) {
        if self.program[user].space != ExecutionSpace::Host {
            return;
        }
        for (id, _) in self[user].effects.globals.clone() {
            let Global {
                name, owner, span, ..
            } = self.program[id];
            if owner == Owner::Function(user) && !self[id].is_host {
                let message =
                    worded!("`{name}` is in device memory, and cannot be a host function's");
                let failure = self.ill_formed(span, message);
                self.report_within(failure, user);
            }
        }
    }
}

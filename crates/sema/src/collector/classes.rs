//! What instantiating a class demands, whether or not anything uses the member ([temp.inst]).

use super::Task;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Checks a class's assertions. For the host alone, one that we cannot evaluate hides no kernel.
    pub(super) fn require_record(&mut self, record: RecordId, for_device: bool) {
        let (Some(definition), Some(scope)) = (self[record].definition, self[record].scope) else {
            return;
        };
        let class = &mut self[record];
        if std::mem::replace(
            if for_device {
                &mut class.is_required
            } else {
                &mut class.is_host_required
            },
            true,
        ) {
            return;
        }
        self.check_class(record);
        if !self.in_library_header(definition.syntax.span) {
            self.require_parts(record);
        }
        for item in self[record].assertions.clone() {
            if for_device || !self.in_library_header(item.span) {
                self.check_assertion_in(definition.env.within(scope), item, for_device);
            }
        }
    }

    /// An instance must be well-formed whatever has led to it, be that only another class's typedef.
    pub fn note_instance(&mut self, record: RecordId) {
        let span = self.program[record].span;
        // The host pass reads templates that nvcc's does not instantiate.
        if (!self[record].assertions.is_empty() || self[record].unread.is_some())
            && !self.unit.is_host_pass
            && !span.is_builtin()
            && !self.in_library_header(span)
        {
            self.collector.tasks.push_back(Task::Class(record));
        }
    }

    /// Analysis reads a member only when it is used, but a compiler instantiates all their declarations.
    fn require_parts(&mut self, record: RecordId) {
        let bases = self[record]
            .bases
            .iter()
            .map(|it| self.record_type(it.record));
        let mut parts = Small::from_iter(bases);
        let aliases = std::mem::take(&mut self[record].qualified_aliases);
        let mut failures =
            Small::from_iter(aliases.iter().filter_map(|&id| self.alias_type(id).err()));
        if !self[record].members.is_empty() {
            failures.extend(self.complete(record, self.program[record].span).err());
            for field in self.program[record].fields {
                failures.extend(self.known(field.ty).err());
                parts.push(field.ty);
            }
        }
        for failure in failures {
            if self.is_error(failure) {
                self.report(failure);
            }
        }
        parts
            .into_iter()
            .for_each(|ty| self.require_object_type(ty));
    }

    pub(super) fn require_object_type(&mut self, ty: Type) {
        if let Some(record) = self.record_of(self.innermost_element(ty))
            && !(self[record].is_required || self[record].is_host_required)
        {
            self.collector.tasks.push_back(Task::Class(record));
        }
    }

    pub(super) fn check_assertion_in(
        &mut self,
        env: Env,
        item: &'a ast::Item<'a>,
        must_decide: bool,
    ) {
        if let Err(failure) = self.enter(env, item.span, |s| s.check_assertion(item))
            && (must_decide || self.is_error(failure))
        {
            let mut failure = self.placed(failure, item.span);
            if self.asks_about_owner(env, item) {
                failure = self.unproved(failure);
            }
            self.report(failure);
        }
    }

    /// Whether an assertion names a parameter that stands for a class of which this instance is a
    /// part. A compiler tests it while that class is incomplete, and we only afterwards.
    fn asks_about_owner(&mut self, env: Env, item: &ast::Item) -> bool {
        let (ScopeKind::Class(record), Some(outer)) =
            (self[env.scope].kind, self[env.scope].parent)
        else {
            return false;
        };
        let ScopeKind::Template(params, args) = self[outer].kind else {
            return false;
        };
        let is_named = |name| item.tokens.iter().any(|it| Some(it.text) == name);
        params.iter().zip(args).any(|(param, &arg)| {
            let TemplateArg::Type(ty) = arg else {
                return false;
            };
            let Some(owner) = self.record_of(ty).filter(|_| is_named(param.name)) else {
                return false;
            };
            let mut fields = self.program[owner].fields.iter();
            fields.any(|it| self.record_of(self.innermost_element(it.ty)) == Some(record))
                || self.base_path(owner, record).is_some()
        })
    }
}

//! Member access control ([class.access]).
//!
//! A friend is known by its name alone, so a namesake of one is let in too.

use ast::Access;

use crate::prelude::*;
use crate::state::Subject;

impl<'a> Sema<'a> {
    /// Fails if the code here may not name this member of `naming`. `function` is the overload that won.
    pub fn check_access(
        &mut self,
        naming: RecordId,
        name: Symbol,
        function: Option<DeclId>,
        span: Span,
    ) -> Res<()> {
        if !self[naming].restricts_access
            || self.is_exempt_from_access()
            || self.may_name(naming, naming, name, function) != Some(false)
        {
            return Ok(());
        }
        let (class, name) = (
            self.record_type(naming),
            function.map_or(name, |decl| self[decl].head.name),
        );
        Err(self.ill_typed(
            ErrorKind::Invalid,
            span,
            &[class],
            worded!(
                program,
                "`{name}` is not a public member of `{}`",
                program.describe_type(class)
            ),
        ))
    }

    /// Whether the code here may convert `derived` to the base at the end of the path ([class.access.base]).
    pub fn may_convert_to_base(&self, derived: RecordId, path: &[u32]) -> bool {
        let mut class = derived;
        self.is_exempt_from_access()
            || path.iter().all(|&index| {
                let base = self[class].bases[index as usize];
                self.permits(
                    derived,
                    std::mem::replace(&mut class, base.record),
                    base.access,
                )
            })
    }

    fn is_exempt_from_access(&self) -> bool {
        self.cx.subject == Subject::Exempt || self.cx.env.point == 0
    }

    /// `None` if neither the class nor a base has the name.
    fn may_name(
        &self,
        naming: RecordId,
        class: RecordId,
        name: Symbol,
        function: Option<DeclId>,
    ) -> Option<bool> {
        if let Some(binding) = self.loaded_binding(self[class].scope?, name) {
            let access = match function.map(|decl| self[decl].head) {
                Some(head) if head.owner == Owner::Record(class) => head.access,
                // A using-declaration brought it in.
                Some(_) => Access::Public,
                None => binding.access,
            };
            return Some(self.permits(naming, class, access));
        }
        let through = self[class].bases.iter().filter_map(|base| {
            let is_open = !self[base.record].restricts_access && base.access == Access::Public;
            Some(
                self.may_name(naming, base.record, name, function)?
                    && (is_open || self.permits(naming, class, base.access)),
            )
        });
        through.max()
    }

    fn permits(&self, naming: RecordId, class: RecordId, access: Access) -> bool {
        let is_friend = |name: Option<Symbol>| {
            let befriends = |of: RecordId| {
                self[of].befriends_any_class
                    || name.is_some_and(|name| self[of].friend_names.contains(&name))
            };
            befriends(class) || access == Access::Protected && befriends(naming)
        };
        access == Access::Public
            || self.program[class].span.is_builtin()
            || matches!(self.cx.subject, Subject::Named(name) if is_friend(Some(name)))
            || self
                .scopes_from(self.cx.env.scope)
                .any(|scope| match self[scope].kind {
                    ScopeKind::Class(here) => {
                        here == class
                            || is_friend(self.program[here].name)
                            || access == Access::Protected && self.base_path(here, class).is_some()
                    }
                    ScopeKind::Function(here) => is_friend(Some(self.program[here].name)),
                    _ => false,
                })
    }

    /// Notes whom a friend declaration names.
    pub fn befriend(&mut self, record: RecordId, declaration: &ast::Declaration<'a>) {
        let class = match declaration.base.kind {
            _ if !declaration.declarators.is_empty() => None,
            ast::TypeKind::Class(class) => class.name,
            // `friend T;` may mean a class of any name.
            _ => return self[record].befriends_any_class = true,
        };
        let names = class
            .into_iter()
            .chain(declaration.declarators.iter().filter_map(|it| it.name));
        self[record]
            .friend_names
            .extend(names.map(|name| crate::names::last(&name).symbol));
    }
}

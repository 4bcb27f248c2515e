//! CUDA's rules on where a variable may have which memory space.

use crate::attributes;
use crate::declare::Declarator;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// For a variable that is declared in the current scope.
    pub fn check_storage(&mut self, declarator: Declarator<'a>) -> Res<()> {
        let Declarator {
            specifiers, syntax, ..
        } = declarator;
        if syntax.attributes.is_empty() || !self.is_cuda() || self.unit.is_system(syntax.span) {
            return Ok(());
        }
        let has = |name| attributes::has(syntax.attributes, name);
        let spaces = ["shared", "constant", "managed"].into_iter();
        let space_count = spaces.filter(|name| has(name)).count();
        let has_space = space_count > 0 || has("device");
        let in_device_function = self.in_function_scope()
            && !self.unit.is_host_pass
            && (self.frame.function).is_some_and(|it| self.is_marked_for_device(self[it].decl));
        let is_automatic = !specifiers.is_static && !specifiers.is_extern && !has("shared");
        let is_member = matches!(self[self.cx.env.scope].kind, ScopeKind::Class(_));
        let is_nvcc = self.options.dialect.has_host_stubs;
        let is_constant = specifiers.is_constexpr || syntax.ty.qualifiers.is_const;
        let rule = match () {
            _ if has("thread_local") && (has_space || in_device_function) => {
                "device code has no `thread_local` variables"
            }
            _ if space_count > 1 => "a variable has only one memory space",
            _ if has("managed") && is_constant => "a `__managed__` variable cannot be constant",
            _ if has_space && in_device_function && is_automatic && !specifiers.is_constexpr => {
                "a local variable in global or constant memory must be `static`"
            }
            _ if has_space && is_member && is_nvcc && !is_constant => {
                "a member of a class cannot have a memory space"
            }
            _ => return Ok(()),
        };
        Err(self.ill_formed(syntax.span, rule))
    }
}

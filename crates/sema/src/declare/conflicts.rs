//! Declarations that cannot stand together, as when the branches of two `#if`s overlap.

use warplens_preprocess::Language;

use crate::declare::{Declarator, OutOfLine};
use crate::function::{Head, Implementation};
use crate::names::{LocalVariable, last};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Reports a second definition in a namespace, unless something that we lack may guard it.
    pub fn report_redefinition(&mut self, name: Symbol, first: Span, second: Span) {
        let is_in_namespace = matches!(self[self.cx.env.scope].kind, ScopeKind::Namespace(_));
        if is_in_namespace
            && !first.is_builtin()
            && !second.is_builtin()
            && !self.in_library_header(second)
            && self.sees_every_declaration()
        {
            let failure = self.defined_twice(name, second);
            self.report(failure);
        }
    }

    /// A variable or an enumerator shares its name with no other ([basic.scope.scope]).
    pub fn check_name_is_free(&mut self, previous: Option<Entity<'a>>, name: Symbol, span: Span) {
        let scope = self.cx.env.scope;
        let first = match previous {
            // A using-declaration binds the name too.
            Some(Entity::Enumerator(id, _)) if self[self[id].scope].parent == Some(scope) => {
                self[id].syntax.span
            }
            Some(Entity::Global(id)) if self[id].env.scope == scope => self.program[id].span,
            _ => return,
        };
        if !self.in_library_header(first) {
            self.report_redefinition(name, first, span);
        }
    }

    /// Whether a declarator defines a variable, however the names in it are meant.
    pub fn is_sure_definition(
        &self,
        Declarator {
            specifiers, syntax, ..
        }: Declarator,
    ) -> bool {
        match syntax.init {
            ast::Initializer::Copy(_) | ast::Initializer::Braces(_) => true,
            // C lets this be repeated, and a named type may be a function's.
            ast::Initializer::None => {
                let is_named = matches!(
                    syntax.ty.kind,
                    ast::TypeKind::Named(_) | ast::TypeKind::Decltype(_) | ast::TypeKind::Typeof(_)
                );
                !(self.is_c() || is_named || specifiers.is_extern || specifiers.is_extern_c)
            }
            _ => false,
        }
    }

    pub fn defined_twice(&mut self, name: Symbol, span: Span) -> Failure {
        self.error(
            ErrorKind::Invalid,
            span,
            format!("`{name}` is defined twice"),
        )
    }

    /// Reports it if two texts define one function.
    pub fn check_defined_once(&mut self, function: FunctionId, one: &Head<'a>, other: &Head<'a>) {
        let Function { name, ty, .. } = self.program[function];
        if let (Implementation::Body(first), Implementation::Body(second)) =
            (one.implementation, other.implementation)
            && !std::ptr::eq(first, second)
            && !one.is_builtin()
            && !other.is_builtin()
            && ty.params.iter().all(|&it| self.known(it).is_ok())
        {
            let later = std::cmp::max_by_key(one, other, |it| it.env.point).span;
            let message = worded!("`{name}` is defined twice");
            let failure = self.ill_typed(ErrorKind::Invalid, later, ty.params, message);
            if self.is_error(failure) {
                self.report(failure);
            }
        }
    }

    /// The same for a member of a class that is no template.
    pub fn check_member_defined_once(
        &mut self,
        function: FunctionId,
        outside: OutOfLine<'a>,
    ) -> Res<()> {
        let own = self.head(function);
        if let ast::TypeKind::Function(syntax) = outside.declarator.syntax.ty.kind
            && self.options.dialect.has_host_stubs
            && own.template.is_none()
            && !self[own.env.scope].templated
            && let Some(head) = self.function_head(outside.declarator, syntax, own.owner)
            && let Some(chosen) = self.definition(function)?
        {
            self.check_defined_once(
                function,
                &chosen,
                &Head {
                    env: outside.env,
                    ..head
                },
            );
        }
        Ok(())
    }

    /// Reports an explicit specialisation of a class that has got the body of another.
    pub fn check_specialized_once(&mut self, record: RecordId, name: &ast::Name<'a>) {
        let (Some(chosen), Some((_, args))) =
            (self[record].definition, self.program[record].instance_of)
        else {
            return;
        };
        let is_exact = |arg: &TemplateArg| match *arg {
            TemplateArg::Type(ty) => !self.is_from_subset(ty),
            arg => matches!(arg, TemplateArg::Value(..)),
        };
        if let Some(first) = &chosen.syntax.name
            && !std::ptr::eq(first, name)
            && last(first).args.is_some()
            && !matches!(self[chosen.env.scope].kind, ScopeKind::Template([_, ..], _))
            && args.iter().all(is_exact)
        {
            self.report_redefinition(last(name).symbol, first.span, name.span);
        }
    }

    /// Fails if the current block has another local of this name.
    pub fn check_local_is_new(&mut self, name: Symbol, span: Span) -> Res<()> {
        // [temp.local]
        if let ScopeKind::Function(function) = self[self.cx.env.scope].kind
            && self
                .head(function)
                .template
                .unwrap_or_default()
                .iter()
                .any(|param| param.name == Some(name))
        {
            return Err(self.ill_formed(
                span,
                worded!("`{name}` is a template parameter, and cannot be declared again"),
            ));
        }
        let previous = self.binding(self.cx.env.scope, name);
        let Some(Entity::Local(previous)) = previous.and_then(|binding| binding.ordinary) else {
            return Ok(());
        };
        let LocalVariable { frame, id, .. } = self[previous];
        // A loop's declarations may be read more than once.
        let is_another = frame == self.frame.id && self.frame.locals[id.0 as usize].span != span;
        if is_another && self.sees_every_declaration() {
            return Err(self.defined_twice(name, span));
        }
        Ok(())
    }

    /// nvcc takes all `extern __shared__` arrays of one name in a namespace for one variable.
    pub fn check_dynamic_shared(&mut self, id: GlobalId, declarator: Declarator<'a>) -> Res<()> {
        let Global {
            name,
            owner,
            ty,
            space,
            ..
        } = self.program[id];
        let (Owner::Namespace(namespace), TypeKind::Array(element, _)) = (owner, self.kind(ty))
        else {
            return Ok(());
        };
        if space != MemorySpace::Shared
            || !declarator.specifiers.is_extern
            || self.language() != Language::Cuda
            || self.known(self.innermost_element(element)).is_err()
        {
            return Ok(());
        }
        let first = *self
            .tables
            .dynamic_shared
            .entry((namespace, name))
            .or_insert(element);
        if first == element {
            return Ok(());
        }
        let (this, other) = (self.spell(element), self.spell(first));
        let message = format!(
            "`extern __shared__` `{name}` has elements of `{this}` here, and of `{other}` elsewhere"
        );
        Err(self.error(ErrorKind::Invalid, declarator.syntax.span, message))
    }
}

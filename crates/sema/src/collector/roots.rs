//! Where collection starts: what a unit defines, whether or not anything names it.

use super::Instantiation;
use crate::attributes;
use crate::declare::{Declarator, OutOfLine};
use crate::function::Implementation;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::state::Subject;

#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Function(DeclId),
    Variable(GlobalId),
    Class(RecordId, ast::Tokens<'a>),
    /// An explicit specialisation of a class, with its body.
    Specialization(Env, &'a ast::Name<'a>, ast::Tokens<'a>),
    OutOfLine(OutOfLine<'a>),
    Instantiation(Instantiation<'a>),
    Assertion(Env, &'a ast::Item<'a>),
    /// It may name something that the toolkit lacks for a target.
    Alias(AliasId),
    Unreadable(ast::Tokens<'a>, Failure),
}

impl<'a> Sema<'a> {
    pub fn add_root(&mut self, root: Root<'a>) {
        if self.cx.env.point != 0 && !self[self.cx.env.scope].templated {
            self.collector.roots.push_back(root);
        }
    }

    pub(super) fn visit_root(&mut self, root: Root<'a>) -> Res<()> {
        if self.options.dialect.skips_unused && self.gives_code_only_if_used(root) {
            return Ok(());
        }
        let (env, tokens) = match root {
            Root::Function(decl) => return self.visit_function(decl),
            Root::Variable(id) => return self.visit_variable(id),
            Root::Class(record, body) => (
                self[record].definition.map_or(self.cx.env, |it| it.env),
                body,
            ),
            Root::Specialization(env, _, body) => (env, body),
            Root::OutOfLine(outside) => (outside.env, outside.declarator.item.tokens),
            Root::Instantiation(written) => (written.env, written.item.tokens),
            Root::Assertion(env, item) => {
                if !self.in_library_header(item.span) {
                    self.check_assertion_in(env, item, true);
                }
                return Ok(());
            }
            Root::Alias(id) => {
                if !self.in_library_header(self[id].syntax.span)
                    && let Err(failure) = self.alias_type(id)
                    && self.is_error(failure)
                {
                    self.report(failure);
                }
                return Ok(());
            }
            Root::Unreadable(tokens, failure) => {
                return if self.collector.leads.are_named_in(tokens) {
                    Err(failure)
                } else {
                    Ok(())
                };
            }
        };
        let is_bare_class = matches!(root, Root::Class(record, [])
            if !self.unit.is_system(self.program[record].span));
        if !is_bare_class
            && !self.is_root_worth_reading(env, tokens, self.marks_device_code(tokens))
        {
            return Ok(());
        }
        let outcome = match root {
            Root::Class(record, _) => self.visit_class(record, tokens),
            Root::Specialization(env, name, _) => match self.named_class(env, name) {
                // Code that could use it would have to name what we do not know.
                Err(failure) if self.is_missing_name(failure) => Ok(()),
                record => record.and_then(|record| {
                    self.member_scope(record)?;
                    self.check_specialized_once(record, name);
                    self.visit_class(record, tokens)
                }),
            },
            Root::OutOfLine(outside) => self.visit_member(outside),
            Root::Instantiation(written) => self.instantiate_explicitly(written),
            _ => Ok(()),
        };
        outcome.or_else(|failure| self.unless_harmless(failure, tokens))
    }

    /// Host code that we do not understand matters only if it may lead to a kernel.
    fn unless_harmless(&mut self, failure: Failure, tokens: ast::Tokens) -> Res<()> {
        let matters = self.is_error(failure)
            || self.marks_device_code(tokens)
            || self.collector.leads.are_named_in(tokens);
        if matters { Err(failure) } else { Ok(()) }
    }

    fn visit_variable(&mut self, id: GlobalId) -> Res<()> {
        let is_foreign = self.in_library_header(self.program[id].span);
        match self.program[id].space {
            MemorySpace::Host => self.require_host_global(id),
            _ if is_foreign && self[id].declarator.specifiers.is_constexpr => {}
            _ => {
                if !std::mem::replace(&mut self[id].is_root, true) {
                    self.program.root_globals.push(id);
                }
                self.require_global(id);
            }
        }
        Ok(())
    }

    fn gives_code_only_if_used(&self, root: Root<'a>) -> bool {
        let tokens = match root {
            Root::Alias(_) => return true,
            Root::Class(_, body) | Root::Specialization(_, _, body) => body,
            Root::Function(decl) => {
                let head = self[decl].head;
                let has = |name| attributes::has(head.attributes, name);
                let is_inline = head.specifiers.is_inline
                    || head.specifiers.is_constexpr
                    || head.specifiers.is_static
                    || has("forceinline");
                match head.implementation {
                    Implementation::Body(body) if is_inline && !has("global") && !has("used") => {
                        body
                    }
                    _ => return false,
                }
            }
            _ => return false,
        };
        !self.collector.leads.are_named_in(tokens)
    }

    fn visit_function(&mut self, decl: DeclId) -> Res<()> {
        let head = self[decl].head;
        let Implementation::Body(body) = head.implementation else {
            return Ok(());
        };
        if !attributes::has(head.attributes, "global")
            && !self.is_root_worth_reading(
                head.env,
                body,
                attributes::has(head.attributes, "device"),
            )
        {
            return Ok(());
        }
        let mut primary = decl;
        if let Some(set) = head
            .set
            .filter(|&set| self[set].decls.len() > 1 && head.template.is_none())
        {
            self.find_redeclarations(set);
            primary = self[decl].redeclares.unwrap_or(decl);
        }
        let function = match head.template {
            Some(_) => self.specialized_function(decl),
            None => self.function_of(primary),
        };
        match function {
            Ok(function) => self.start_from(function),
            Err(failure) if self.is_missing_name(failure) => {}
            Err(failure) if self.is_marked_for_device(primary) => return Err(failure),
            Err(failure) => return self.unless_harmless(failure, body),
        }
        Ok(())
    }

    pub(super) fn start_from(&mut self, function: FunctionId) {
        // `constexpr` alone does not make a function device code until device code calls it.
        if self.program[function].space == ExecutionSpace::Host
            || !self.is_marked_for_device(self[function].decl)
                && self.head(function).specifiers.is_constexpr
        {
            return self.require_host(function);
        }
        if self.program[function].space != ExecutionSpace::Kernel
            && !std::mem::replace(&mut self[function].is_root, true)
        {
            self.program.roots.push(function);
        }
        self.require_device(function);
    }

    fn visit_class(&mut self, record: RecordId, body: ast::Tokens) -> Res<()> {
        self.member_scope(record)?;
        self.require_record(record, self.marks_device_code(body));
        for decl in self[record].methods.clone() {
            if self[decl].head.template.is_none_or(<[_]>::is_empty) {
                self.visit_function(decl)?;
            }
        }
        // A member that could not be read may be a device function.
        self[record].unread_code.map_or(Ok(()), Err)
    }

    pub(super) fn named_class(&mut self, env: Env, name: &'a ast::Name<'a>) -> Res<RecordId> {
        self.enter(env, name.span, |s| {
            s.cx.subject = Subject::Exempt;
            let entity = s.resolve_name(name, Wanted::Any)?;
            let ty = s.entity_as_type(entity, last(name), name.span)?;
            s.record_of(ty)
                .ok_or_else(|| s.ill_formed(name.span, "this is not a class"))
        })
    }

    /// The function that a declarator outside every template names.
    pub(super) fn declared_function(
        &mut self,
        env: Env,
        declarator: Declarator<'a>,
    ) -> Res<Option<FunctionId>> {
        let (Some(name), ast::TypeKind::Function(syntax)) =
            (&declarator.syntax.name, declarator.syntax.ty.kind)
        else {
            return Ok(None);
        };
        self.enter(env, name.span, |s| {
            s.cx.subject = Subject::Exempt;
            let home = match s.resolve_qualifier(name)? {
                Some(Entity::Namespace(scope)) => scope,
                Some(Entity::Type(ty)) if let Some(record) = s.record_of(ty) => {
                    s.member_scope(record)?
                }
                _ => env.scope,
            };
            if is_qualified(name) {
                s.cx.env.scope = home;
            }
            let head = s.function_head(declarator, syntax, s.owner_of(home));
            head.map(|head| s.named_instance(&head, home)).transpose()
        })
    }

    fn visit_member(&mut self, outside: OutOfLine<'a>) -> Res<()> {
        let Declarator { syntax, .. } = outside.declarator;
        let Some(function) = self.declared_function(outside.env, outside.declarator)? else {
            return self.visit_data_member(outside);
        };
        self.check_member_defined_once(function, outside)?;
        if self.program[function].space == ExecutionSpace::Host
            && attributes::has(syntax.attributes, "device")
        {
            self.program[function].space = ExecutionSpace::HostDevice;
        }
        self.start_from(function);
        Ok(())
    }

    /// A static member or a nested class that is defined outside its class.
    fn visit_data_member(&mut self, outside: OutOfLine<'a>) -> Res<()> {
        let Some(name) = &outside.declarator.syntax.name else {
            return Ok(());
        };
        let entity = self.enter(outside.env, name.span, |s| {
            s.cx.subject = Subject::Exempt;
            s.resolve_name(name, Wanted::Any)
        })?;
        match entity {
            Entity::Global(id) => self.visit_variable(id),
            Entity::Type(ty) if let Some(record) = self.record_of(ty) => {
                self.visit_class(record, outside.declarator.item.tokens)
            }
            _ => Ok(()),
        }
    }
}

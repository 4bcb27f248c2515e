//! Deciding what device code there is: where analysis starts, and all that it draws in.

use crate::declare::{Declarator, OutOfLine};
use crate::function::Implementation;
use crate::instantiations::Instantiation;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::state::Effects;

/// A declaration of the user's that is looked at whether or not anything names it.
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

#[derive(Clone, Copy)]
pub(crate) enum Task {
    Device(FunctionId),
    /// Read for the kernels that it names.
    Host(FunctionId),
    Global(GlobalId),
}

impl<'a> Sema<'a> {
    pub fn add_root(&mut self, root: Root<'a>) {
        if self.cx.env.horizon != 0 && !self[self.cx.env.scope].templated {
            self.roots.push_back(root);
        }
    }

    pub fn analyze_roots(&mut self) {
        loop {
            while let (None, Some(task)) = (self.exhausted, self.tasks.pop_front()) {
                self.run(task);
            }
            let goes_on = self.exhausted.is_none() && self.split.is_none();
            let Some(root) = self.roots.pop_front().filter(|_| goes_on) else {
                return;
            };
            if let Err(failure) = self.visit_root(root) {
                self.report_missed_code(failure);
            }
        }
    }

    fn visit_root(&mut self, root: Root<'a>) -> Res<()> {
        match root {
            Root::Function(decl) => self.visit_function(decl)?,
            Root::Variable(id) if self.program[id].space != MemorySpace::Host => {
                if !std::mem::replace(&mut self[id].is_root, true) {
                    self.program.root_globals.push(id);
                }
                self.require_global(id);
            }
            Root::Variable(id) => self.scan_host_variable(id)?,
            Root::Class(record, body) if self.matters(body) => self.visit_class(record)?,
            Root::Specialization(env, name, body) if self.matters(body) => {
                match self.named_class(env, name) {
                    Ok(record) => self.visit_class(record)?,
                    // Code that could use it would have to name what we do not know.
                    Err(failure) if self.is_missing_name(failure) => {}
                    Err(failure) => return Err(failure),
                }
            }
            Root::OutOfLine(outside) if self.matters(outside.declarator.item.tokens) => {
                self.visit_member(outside)?
            }
            Root::Instantiation(written) if self.matters(written.item.tokens) => {
                self.instantiate_explicitly(written)?
            }
            Root::Assertion(env, item) => self.check_assertion_in(env, item),
            Root::Alias(id) => _ = self.alias_type(id),
            Root::Unreadable(tokens, failure) if self.launchers.are_named_in(tokens) => {
                return Err(failure);
            }
            _ => {}
        }
        Ok(())
    }

    fn matters(&self, tokens: ast::Tokens) -> bool {
        self.marks_device_code(tokens) || self.launchers.are_named_in(tokens)
    }

    fn visit_function(&mut self, decl: DeclId) -> Res<()> {
        let head = self[decl].head;
        let Implementation::Body(body) = head.implementation else {
            return Ok(());
        };
        // `constexpr` alone does not make a function device code until device code calls it.
        let is_marked = |s: &Self, decl: DeclId| {
            s.is_c()
                || s[decl]
                    .head
                    .attributes
                    .iter()
                    .any(|a| matches!(a.name.as_str(), "device" | "global"))
        };
        let mut primary = decl;
        if let Some(set) = head
            .set
            .filter(|&set| self[set].decls.len() > 1 && head.template.is_none())
        {
            if !self[set].decls.iter().any(|&other| is_marked(self, other))
                && !self.launchers.are_named_in(body)
            {
                return Ok(());
            }
            self.find_redeclarations(set);
            primary = self[set]
                .decls
                .iter()
                .copied()
                .find(|&other| self[other].redeclarations.contains(&decl))
                .unwrap_or(decl);
        }
        let is_device = is_marked(self, decl) || is_marked(self, primary);
        if !is_device && !self.launchers.are_named_in(body) {
            return Ok(());
        }
        let function = match head
            .template
            .map_or_else(|| Ok(None), |_| self.specialized_function(decl).map(Some))
        {
            Ok(Some(function)) => function,
            Ok(None) => self.function_of(primary)?,
            Err(failure) if self.is_missing_name(failure) => return Ok(()),
            Err(failure) => return Err(failure),
        };
        self.start_from(function);
        Ok(())
    }

    pub fn start_from(&mut self, function: FunctionId) {
        if self.program[function].space == ExecutionSpace::Host {
            return self.require_host(function);
        }
        if self.program[function].space != ExecutionSpace::Kernel
            && !std::mem::replace(&mut self[function].is_root, true)
        {
            self.program.roots.push(function);
        }
        self.require_device(function);
    }

    fn visit_class(&mut self, record: RecordId) -> Res<()> {
        self.member_scope(record)?;
        self.require_record(record);
        for decl in self[record].methods.clone() {
            if self[decl].head.template.is_none_or(<[_]>::is_empty) {
                self.visit_function(decl)?;
            }
        }
        // A member that could not be read may be a device function.
        self[record].unread_code.map_or(Ok(()), Err)
    }

    pub fn named_class(&mut self, env: Env, name: &'a ast::Name<'a>) -> Res<RecordId> {
        self.enter(env, name.span, |s| {
            let entity = s.resolve_name(name, Wanted::Any)?;
            let ty = s.entity_as_type(entity, last(name), name.span)?;
            s.record_of(ty)
                .ok_or_else(|| s.invalid(name.span, "this is not a class"))
        })
    }

    /// The function that a declarator outside every template names.
    pub fn declared_function(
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
        if let Some(function) = self.declared_function(outside.env, outside.declarator)? {
            if self.program[function].space == ExecutionSpace::Host
                && self.marks_device_code(outside.declarator.item.tokens)
            {
                let is_marked =
                    crate::attributes::has(outside.declarator.syntax.attributes, "device");
                self.program[function].space = if is_marked {
                    ExecutionSpace::HostDevice
                } else {
                    ExecutionSpace::Host
                };
            }
            self.start_from(function);
        }
        Ok(())
    }

    /// An assertion that we cannot evaluate is taken to hold.
    fn check_assertion_in(&mut self, env: Env, item: &'a ast::Item<'a>) {
        if let Err(failure) = self.enter(env, item.span, |s| s.check_assertion(item)) {
            self.report(failure);
        }
    }

    pub fn require_device(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self[function].is_required, true) {
            self.tasks.push_back(Task::Device(function));
        }
    }

    pub fn require_host(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self[function].is_scanned, true) {
            self.tasks.push_back(Task::Host(function));
        }
    }

    fn require_global(&mut self, id: GlobalId) {
        if !std::mem::replace(&mut self[id].is_required, true) {
            self.tasks.push_back(Task::Global(id));
        }
    }

    fn require_record(&mut self, record: RecordId) {
        if std::mem::replace(&mut self[record].is_required, true) {
            return;
        }
        if let (Some(definition), Some(scope)) = (self[record].definition, self[record].scope) {
            for item in self[record].assertions.clone() {
                self.check_assertion_in(definition.env.within(scope), item);
            }
        }
    }

    fn run(&mut self, task: Task) {
        let (result, span) = match task {
            Task::Device(function) => {
                (self.take_in_function(function), self.program[function].span)
            }
            Task::Host(function) => (
                self.scan_host_function(function),
                self.program[function].span,
            ),
            Task::Global(id) => (self.take_in_global(id), self.program[id].span),
        };
        if let Err(failure) = result {
            let failure = self.placed(failure, span);
            match task {
                Task::Global(_) => self.report(failure),
                _ => self.report_missed_code(failure),
            }
        }
    }

    /// How many instantiations lead to a function, as far as first uses tell.
    pub fn check_instantiation_depth(&mut self, function: FunctionId) -> Res<()> {
        let Some((span, Some(user))) = self.program[function].first_use else {
            return Ok(());
        };
        self[function].generation =
            self[user].generation + u32::from(self[self[function].env.scope].templated);
        if self[function].generation > crate::limits::INSTANTIATION_DEPTH {
            return Err(self.past_limit(
                span,
                "function templates instantiate each other",
                crate::limits::INSTANTIATION_DEPTH,
                "deep",
            ));
        }
        Ok(())
    }

    fn take_in_function(&mut self, id: FunctionId) -> Res<()> {
        if self.program[id].space == ExecutionSpace::Kernel && self.is_instantiated_elsewhere(id) {
            self[id].is_required = false;
            return Ok(());
        }
        self.check_instantiation_depth(id)?;
        let head = self.head(id);
        let is_described_by_attributes =
            head.is_library() && !self[self[id].env.scope].templated && head.has_body();
        if is_described_by_attributes && !self.options.for_code_generation {
            return Ok(());
        }
        if head.kind != FunctionKind::Thunk {
            let definition = self.definition(id)?;
            self.apply_declarations(id, definition);
        }
        let body = self.analyze_body(id)?;
        if self.program[id].space == ExecutionSpace::Kernel {
            self.check_kernel(id);
        }
        self.program[id].body = body;
        if self.program[id].space == ExecutionSpace::Kernel
            && body.is_some()
            && !std::mem::replace(&mut self[id].is_root, true)
        {
            self.program.roots.push(id);
        }
        if let Owner::Record(record) = head.owner {
            self.require_record(record);
        }
        let effects = std::mem::take(&mut self[id].effects);
        self.take_in(&effects, Some(id));
        self[id].effects = effects;
        Ok(())
    }

    fn take_in_global(&mut self, id: GlobalId) -> Res<()> {
        if self.program[id].space == MemorySpace::Host {
            // Device code may read a constant through its address, and then needs its own copy.
            if self.global_constant(id)?.is_none() {
                return Ok(());
            }
            self.program[id].space = MemorySpace::Global;
            self.finish_global(id)?;
            self.program[id].linkage = Linkage::Internal;
        } else {
            self.finish_global(id)
                .inspect_err(|failure| self.program[id].data = GlobalData::Unknown(failure.id))?;
        }
        let effects = std::mem::take(&mut self[id].effects);
        self.take_in(&effects, None);
        Ok(())
    }

    fn take_in(&mut self, effects: &Effects, user: Option<FunctionId>) {
        effects
            .failures
            .iter()
            .for_each(|&failure| self.report(failure));
        for &(function, span) in &effects.functions {
            // Another class may not get here, and would then lack the kernel.
            self.variants.is_ruled_out |= self.program[function].space == ExecutionSpace::Kernel;
            self[function].is_needed_by_all |= user.is_none();
            if self.program[function].space != ExecutionSpace::Host {
                self.require_device(function);
            } else if let Some(user) = user {
                self.host_function_in_device_code(function, user, span);
            }
        }
        for &(id, span) in &effects.globals {
            self.require_global(id);
            if let Some(user) =
                user.filter(|&user| self.program[user].space != ExecutionSpace::HostDevice)
            {
                self.check_variable_in_device_code(id, user, span);
            }
        }
        effects
            .records
            .iter()
            .for_each(|&record| self.require_record(record));
    }

    fn check_variable_in_device_code(&mut self, id: GlobalId, user: FunctionId, span: Span) {
        let Global {
            name, ty, space, ..
        } = self.program[id];
        if space != MemorySpace::Host
            || self.is_const_object(ty)
            || !self.is_scalar(self.innermost_element(ty))
        {
            return;
        }
        let message = format!("`{name}` is a host variable, which device code cannot use");
        let is_certain = self.sees_every_declaration() && !self.program[id].span.is_builtin();
        let failure = if is_certain {
            self.error(ErrorKind::Invalid, span, message)
        } else {
            self.unknown(span, message)
        };
        self.program[failure.id].within = Some(user);
        self.report(failure);
    }

    /// A `__host__ __device__` function may name host functions, as long as no kernel gets there.
    fn host_function_in_device_code(&mut self, function: FunctionId, user: FunctionId, span: Span) {
        if self.program[user].space == ExecutionSpace::HostDevice {
            return self.require_host(function);
        }
        let Function { name, kind, .. } = self.program[function];
        let message = format!(
            "`{}` is a host function, which device code cannot call",
            self.program.describe_function(function)
        );
        let is_certain = kind == FunctionKind::Free
            && !self.head(function).is_library()
            && self.sees_every_declaration()
            && !warplens_headers::toolkit_may_declare(name.as_str());
        let failure = if is_certain {
            self.error(ErrorKind::Invalid, span, message)
        } else {
            self.unknown(span, message)
        };
        self.program[failure.id].within = Some(user);
        self.named(failure, name);
        self.report(failure);
    }
}

//! Finding all the code that a unit has: a worklist of uses, from host and device roots alike.
//!
//! The roots are the definitions that are no templates, and the explicit instantiations. Analysing a
//! body leaves its [`Effects`], and each of these is a use ([basic.def.odr], [temp.inst]):
//!
//! - a call or a launch, and the address of a function or member;
//! - an operator, a conversion function or a converting constructor that overload resolution chose;
//! - a constructor, with the member initialisers and the virtual table that it needs;
//! - a destructor, for each variable, temporary, member and `delete`;
//! - a default argument or default member initialiser, where it is taken;
//! - a variable with static storage, for its initialiser.
//!
//! A use from device code makes more device code. One from host code is followed only to find
//! kernels and errors, and `leads` tells which of a library's functions can have neither.

mod classes;
mod host_pass;
mod instantiations;
mod lead_search;
mod leads;
mod roles;
mod roots;
mod scanner;
mod spaces;
mod unfollowed;
mod uninstantiated;
mod unread_names;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use instantiations::Instantiation;
pub(crate) use lead_search::is_device_function;
pub(crate) use roots::Root;
pub(crate) use unfollowed::Followed;

use crate::prelude::*;
use crate::state::Effects;

#[derive(Default, Clone)]
pub(crate) struct Collector<'a> {
    roots: VecDeque<Root<'a>>,
    tasks: VecDeque<Task>,
    /// `extern template` declarations that are not resolved yet, by the name that they declare.
    extern_instances: FxHashMap<Symbol, Vec<Instantiation<'a>>>,
    pub leads: leads::Leads,
    unread_names: unread_names::UnreadNames,
    /// In the host pass, the places of the failures that depend on no template parameter.
    fixed_failures: FxHashSet<Span>,
    /// In the host pass, the functions of device code of which an instance has been read.
    read_templates: FxHashSet<Address>,
}

#[derive(Clone, Copy)]
enum Task {
    Device(FunctionId),
    Host(FunctionId),
    DeviceVariable(GlobalId),
    HostVariable(GlobalId),
    /// A class that is instantiated, although no body may name it.
    Class(RecordId),
}

impl Collector<'_> {
    /// The names that have got an `extern template` since an earlier state.
    pub fn extern_instances_since(&self, earlier: &Self) -> Vec<Symbol> {
        let count_before = |name| earlier.extern_instances.get(name).map(Vec::len);
        let grown = self
            .extern_instances
            .iter()
            .filter(|(name, all)| count_before(name) != Some(all.len()));
        grown.map(|(&name, _)| name).collect()
    }
}

impl<'a> Sema<'a> {
    pub fn collect(&mut self) {
        loop {
            while let (None, Some(task)) = (self.tables.exhausted, self.collector.tasks.pop_front())
            {
                self.run(task);
            }
            let goes_on = self.tables.exhausted.is_none() && self.tables.split.is_none();
            let Some(root) = self.collector.roots.pop_front().filter(|_| goes_on) else {
                return;
            };
            if let Err(failure) = self.visit_root(root) {
                self.report_missed_code(failure);
            }
        }
    }

    fn require_device(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self[function].is_required, true) {
            self.collector.tasks.push_back(Task::Device(function));
        }
    }

    fn require_host(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self[function].is_host_required, true) {
            self.collector.tasks.push_back(Task::Host(function));
        }
    }

    /// A body that is instantiated for its result's type alone still uses what it names.
    pub fn note_instantiated(&mut self, function: FunctionId) {
        if self.program[function].space == ExecutionSpace::Host
            && self.function_leads_to_kernels(function)
        {
            self.require_host(function);
        }
    }

    /// Takes a function up again whose text has been exchanged.
    pub fn require_again(&mut self, function: FunctionId) {
        let tasks = [
            (self[function].is_required, Task::Device(function)),
            (self[function].is_host_required, Task::Host(function)),
        ];
        self.collector.tasks.extend(
            tasks
                .into_iter()
                .filter_map(|(is_due, task)| is_due.then_some(task)),
        );
    }

    /// Takes up the functions that were used and not read. By now they may have a definition or a lead.
    pub fn require_unread_again(&mut self) {
        for id in (0..self.tables.functions.len() as u32).map(FunctionId) {
            if let Lazy::Pending = self[id].analysis {
                self.require_again(id);
            }
        }
    }

    fn require_global(&mut self, id: GlobalId) {
        if !std::mem::replace(&mut self[id].is_required, true) {
            self.collector.tasks.push_back(Task::DeviceVariable(id));
        }
    }

    fn require_host_global(&mut self, id: GlobalId) {
        if !std::mem::replace(&mut self[id].is_host_required, true) {
            self.collector.tasks.push_back(Task::HostVariable(id));
        }
    }

    fn run(&mut self, task: Task) {
        let (result, span) = match task {
            Task::Device(id) => (self.take_in_function(id), self.program[id].span),
            Task::Host(id) => (self.follow_host_function(id), self.program[id].span),
            Task::DeviceVariable(id) => (self.take_in_global(id), self.program[id].span),
            Task::HostVariable(id) => (self.follow_host_global(id), self.program[id].span),
            Task::Class(record) if self[record].is_required => return,
            Task::Class(record) => return self.require_record(record, false),
        };
        if let Task::DeviceVariable(id) | Task::HostVariable(id) = task
            && !self[id].declarator.specifiers.is_extern
            && matches!(self.program[id].owner, Owner::Namespace(_))
        {
            self.require_object_type(self.program[id].ty);
        }
        if let Err(failure) = result {
            let failure = self.placed(failure, span);
            match task {
                Task::DeviceVariable(_) => self.report(failure),
                _ => self.report_missed_code(failure),
            }
        }
    }

    /// How many instantiations lead to a function, as far as first uses tell.
    fn check_instantiation_depth(&mut self, function: FunctionId) -> Res<()> {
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

    /// A built-in function that is no template says all that matters in its attributes.
    fn is_described_by_attributes(&self, id: FunctionId) -> bool {
        let head = self.head(id);
        head.is_builtin() && !self[self[id].env.scope].templated && head.has_body()
    }

    fn take_in_function(&mut self, id: FunctionId) -> Res<()> {
        let is_kernel = self.program[id].space == ExecutionSpace::Kernel;
        if is_kernel && self.is_instantiated_elsewhere(id) {
            self[id].is_required = false;
            return Ok(());
        }
        self.check_instantiation_depth(id)?;
        // A library's device code has been through the host pass before.
        if self.unit.is_host_pass
            && (self.head(id).is_builtin() || self.in_library_header(self.program[id].span))
        {
            return Ok(());
        }
        if self.is_described_by_attributes(id) && !self.options.for_code_generation {
            return Ok(());
        }
        let head = self.head(id);
        if head.kind != FunctionKind::Thunk {
            let definition = self.definition(id)?;
            self.apply_declarations(id, definition);
        }
        let is_template_only = self.is_left_uninstantiated(id);
        // One instance shows all that its template does.
        if is_template_only
            && !self
                .collector
                .read_templates
                .insert(Address::of(head.syntax))
        {
            return Ok(());
        }
        let body = match self.analyze_body(id, &mut None) {
            Err(_) if is_template_only && self.tables.exhausted.is_none() => None,
            other => other?,
        };
        self.program[id].body = body;
        if is_kernel {
            self.check_kernel(id);
            if body.is_some() && !std::mem::replace(&mut self[id].is_root, true) {
                self.program.roots.push(id);
            }
        }
        if is_template_only {
            self.take_in(&self.effects_of_template(&self[id].effects), Some(id));
            return Ok(());
        }
        if let Owner::Record(record) = head.owner {
            self.require_record(record, true);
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
        } else if let Err(failure) = self.finish_global(id) {
            self.program[id].data = GlobalData::Unknown(self.worded(failure));
            return Err(failure);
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
            if self.program[function].space == ExecutionSpace::Kernel {
                self.note_read(Read::Untracked);
            }
            self[function].is_needed_by_all |= user.is_none();
            if let Some(user) = user {
                self.check_call_from_device(function, user, span);
            }
            match self.program[function].space {
                ExecutionSpace::Host => self.require_host(function),
                _ => self.require_device(function),
            }
        }
        effects
            .host_virtuals
            .iter()
            .for_each(|&function| self.require_host(function));
        for &(id, span) in &effects.globals {
            if let Some(user) = user {
                self.check_variable_in_device_code(id, user, span);
            }
            self.require_global(id);
        }
        effects
            .records
            .iter()
            .for_each(|&record| self.require_record(record, true));
    }

    fn follow_host_function(&mut self, id: FunctionId) -> Res<()> {
        if self.is_described_by_attributes(id) || !self.is_worth_reading(id) {
            return Ok(());
        }
        if self.is_instantiated_elsewhere(id) {
            self[id].is_host_required = false;
            return Ok(());
        }
        self.check_instantiation_depth(id)?;
        if let Err(failure) = self.analyze_body(id, &mut None)
            && (self.is_error(failure) || self.function_leads_to_kernels(id))
        {
            return Err(failure);
        }
        if let Owner::Record(record) = self.program[id].owner {
            self.require_record(record, false);
        }
        let effects = std::mem::take(&mut self[id].effects);
        self.follow_host_uses(&effects);
        self[id].effects = effects;
        Ok(())
    }

    fn follow_host_global(&mut self, id: GlobalId) -> Res<()> {
        let declarator = self[id].declarator;
        let leads = self.variable_leads_to_kernels(id);
        let is_foreign =
            declarator.syntax.span.is_builtin() || self.in_library_header(declarator.syntax.span);
        if declarator.is_table_of_literals()
            || is_foreign && !leads && !self.options.dialect.reads_every_body
        {
            return Ok(());
        }
        let outcome = self
            .global_initializer(id)
            .and_then(|value| match value {
                Some(value)
                    if declarator.specifiers.is_constinit
                        && self.calls_plain_function(Node::Expr(value)) =>
                {
                    Err(self.ill_formed(value.span, "a `constinit` variable needs a constant"))
                }
                _ => Ok(()),
            })
            .err();
        let effects = std::mem::take(&mut self[id].effects);
        self.follow_host_uses(&effects);
        let failure = outcome.or(effects.failures.first().copied());
        self[id].effects = effects;
        match failure {
            Some(failure) if self.is_error(failure) => Err(failure),
            Some(failure) if leads => Err(self.missed_kernels(failure, declarator.syntax.span)),
            _ => Ok(()),
        }
    }

    fn follow_host_uses(&mut self, effects: &Effects) {
        for &failure in &effects.failures {
            if self.is_error(failure) {
                self.report(failure);
            }
        }
        effects
            .missed_kernels
            .iter()
            .for_each(|&failure| self.report_missed_code(failure));
        for function in effects
            .functions
            .iter()
            .map(|used| used.0)
            .chain(effects.host_virtuals.iter().copied())
        {
            match self.program[function].space {
                ExecutionSpace::Kernel | ExecutionSpace::Device => self.require_device(function),
                _ => self.require_host(function),
            }
        }
        for &(id, _) in &effects.globals {
            match (self.program[id].space, self.program[id].owner) {
                // A static local has a copy on each side.
                (MemorySpace::Host, _) | (_, Owner::Function(_)) => self.require_host_global(id),
                _ => self.require_global(id),
            }
        }
        effects
            .records
            .iter()
            .for_each(|&record| self.require_record(record, false));
    }
}

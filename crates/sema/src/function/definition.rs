//! Finding the text that defines a function, and the attributes that its declarations give it.

use crate::attributes;
use crate::declare::OutOfLine;
use crate::function::signature::same_shape;
use crate::function::{Head, Implementation, filing_name};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The defining declaration, with its environment bound to the function's template arguments.
    pub fn definition(&mut self, id: FunctionId) -> Res<Option<Head<'a>>> {
        let decl = self[id].decl;
        let own = self[decl].head;
        let args = self.program[id].instance.map(|instance| instance.args);
        if let Some(set) = own.set {
            self.find_redeclarations(set);
            if args.is_some() {
                self.attach_specializations(set);
            }
        }
        let outside = self.out_of_line_definition(id);
        if let Some(specialization) = self[id].specialization {
            return Ok(Some(*self[specialization].head).filter(Head::has_body));
        }
        let heads = std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .map(|&decl| *self[decl].head);
        let is_defining = |head: &Head| {
            matches!(
                head.implementation,
                Implementation::Body(_) | Implementation::Generated
            )
        };
        let Some(mut head) = outside.into_iter().chain(heads).find(is_defining) else {
            return Ok(None);
        };
        if let (Some(params), Some(args)) = (head.template, args) {
            head.env = match std::ptr::eq(head.syntax, own.syntax) {
                true => self[id].env,
                false => self.bind_arguments(head.env, params, args),
            };
        }
        Ok(Some(head))
    }

    /// Links each explicit specialisation of a set to the instance that it defines.
    fn attach_specializations(&mut self, set: SetId) {
        for index in self[set].attached..self[set].specializations.len() {
            // One that we cannot match is reported from its own root.
            let is_linked = self
                .specialized_function(self[set].specializations[index])
                .is_ok();
            let attached = &mut self[set].attached;
            *attached += usize::from(is_linked && *attached == index);
        }
    }

    pub fn specialized_function(&mut self, decl: DeclId) -> Res<FunctionId> {
        let head = self[decl].head;
        self.force(
            |s| &mut s[decl].function,
            head.env,
            head.span,
            |s| {
                let home = head
                    .set
                    .and_then(|set| s[set].scope)
                    .unwrap_or(head.env.scope);
                let function = s.named_instance(head, home)?;
                if let Some(first) = s[function].specialization
                    && s.are_rivals(first, decl)
                {
                    s.check_defined_once(function, s[first].head, head);
                }
                if head.has_body() || s[function].specialization.is_none() {
                    s[function].specialization = Some(decl);
                }
                Ok(function)
            },
        )
    }

    /// The function in `home` that an explicit specialisation or instantiation names.
    pub fn named_instance(&mut self, head: &Head<'a>, home: ScopeId) -> Res<FunctionId> {
        if let (ScopeKind::Class(record), Implementation::Generated) =
            (self[home].kind, head.implementation)
        {
            self.complete(record, head.span)?;
        }
        let found = self.lookup_in(
            home,
            filing_name(head),
            crate::names::Wanted::Any,
            head.span,
        )?;
        if let Some(Entity::Field(..)) = found {
            return Err(self.unsupported(head.span, "member functions that a typedef declares"));
        }
        let Some(Entity::Functions(sets)) = found else {
            return Err(found
                .and_then(|entity| self.entity_failure(entity))
                .unwrap_or_else(|| self.undeclared(head.name, head.span)));
        };
        let explicit = head
            .written_args
            .map(|args| self.template_args(args))
            .transpose()?;
        self.cx.subject = crate::state::Subject::Exempt;
        let ty = self.signature_of(head)?;
        let mut decls = self.overloads(sets, u32::MAX);
        decls.retain(|&decl| self[decl].head.object_qualifiers() == head.object_qualifiers());
        // The `template <>` before a member of an instance may be its class's.
        let names_template = !matches!(head.owner, Owner::Record(_))
            || head.template.is_some() && !self[home].templated;
        if names_template && decls.iter().any(|&decl| self[decl].head.template.is_some()) {
            decls.retain(|&decl| self[decl].head.template.is_some());
        }
        match self.function_with_type(&decls, explicit.as_deref(), ty, head.span)? {
            Some(function) => Ok(function),
            None => {
                let (name, params) = (head.name, ty.params);
                Err(self.ill_typed(
                    ErrorKind::Invalid,
                    head.span,
                    params,
                    worded!("no template `{name}` has this signature"),
                ))
            }
        }
    }

    pub fn entity_failure(&self, entity: Entity<'a>) -> Option<Failure> {
        match entity {
            Entity::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    fn out_of_line_definition(&mut self, id: FunctionId) -> Option<Head<'a>> {
        let decl = self[id].decl;
        let own = self[decl].head;
        let Owner::Record(record) = own.owner else {
            return None;
        };
        for (outside, env) in self.out_of_line_members(record, own.name) {
            let ast::TypeKind::Function(syntax) = outside.declarator.syntax.ty.kind else {
                continue;
            };
            let Some(head) = self.function_head(outside.declarator, syntax, own.owner) else {
                continue;
            };
            if filing_name(&head) != filing_name(own) {
                continue;
            }
            let head = Head {
                kind: own.kind,
                template: outside.templates.last().copied(),
                env,
                ..head
            };
            if let (Some([]), Some(_)) = (head.template, own.template) {
                if self.enter(env, head.span, |s| s.named_instance(&head, own.env.scope)) == Ok(id)
                {
                    self[id].specialization = Some(self.new_declared(head));
                }
                continue;
            }
            // It specialises a member template of the same name.
            let specializes_member = matches!(head.template, Some([]))
                && (head.written_args.is_some() || !self[own.env.scope].templated);
            if specializes_member {
                continue;
            }
            let head = Head {
                template: head.template.filter(|params| !params.is_empty()),
                ..head
            };
            if !same_shape(own, &head) {
                continue;
            }
            let candidate = self.new_declared(head);
            if let (Ok(ours), Ok(theirs)) = (self.signature(decl), self.signature(candidate))
                && self.same_params(ours, theirs)
                && (own.kind != FunctionKind::Conversion && own.template.is_none()
                    || self.same_type(ours.result, theirs.result))
                && self.same_value_parameters(own, &head)
                && self.same_constraints(own, &head)
            {
                return Some(head);
            }
        }
        None
    }

    /// Settles linkage and attributes, which any declaration may add to.
    pub fn apply_declarations(&mut self, id: FunctionId, definition: Option<Head<'a>>) {
        let decl = self[id].decl;
        let mut heads: SmallVec<[Head; 2]> = std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .map(|&decl| *self[decl].head)
            .collect();
        if let Some(instance) = self.program[id].instance {
            heads[0].env = self[id].env;
            for head in &mut heads[1..] {
                head.env =
                    self.bind_arguments(head.env, head.template.unwrap_or_default(), instance.args);
            }
        }
        let is_instance = self[heads[0].env.scope].templated
            && self[id].specialization.is_none()
            && !self[id].is_explicit_instance;
        let declares_inline = |head: &Head| {
            head.specifiers.is_inline
                || head.specifiers.is_constexpr
                || attributes::has(head.attributes, "forceinline")
        };
        heads.extend(definition);
        let is_inline = match self.is_c() {
            true => heads
                .iter()
                .all(|head| head.specifiers.is_inline && !head.specifiers.is_extern),
            false => heads.iter().any(declares_inline),
        };
        if self.program[id].linkage == Linkage::External
            && (is_inline || is_instance || heads[0].is_builtin() && definition.is_some())
        {
            self.program[id].linkage = Linkage::Inline;
        }
        if let Some(definition) = definition {
            self.program[id].span = definition.span;
        }
        let mut all = *self.program[id].attributes;
        for head in heads {
            self.program[id].asm_label = self.program[id].asm_label.or(head.asm_label);
            if let Err(failure) =
                self.enter(head.env, head.span, |s| s.apply_attributes(&mut all, &head))
            {
                // Such attributes tune a kernel, and whether they are allowed does not hang on their values.
                let cause = self.worded(failure);
                let Problem {
                    span, ref message, ..
                } = self.program[cause];
                all.unknown = Some(self.untranslatable(span, message.clone()));
            }
        }
        self.program[id].attributes = self.alloc(all);
    }

    fn apply_attributes(&mut self, all: &mut FunctionAttributes<'a>, head: &Head<'a>) -> Res<()> {
        let grid_constants = head
            .syntax
            .params
            .iter()
            .zip(0..)
            .filter(|(param, _)| attributes::has(param.attributes, "grid_constant"));
        let grid_constants: Small<_> = grid_constants
            .map(|(param, index)| (index, param.span))
            .collect();
        if !grid_constants.is_empty() {
            all.grid_constants = self.slice(&grid_constants);
        }
        let mut outcome = Ok(());
        for attribute in head.attributes {
            let name = attribute.name.as_str();
            let values = match name {
                "launch_bounds" | "cluster_dims" | "maxnreg" | "block_size"
                    if !attribute.args.is_empty() =>
                {
                    self.attribute_numbers(attribute)
                        .inspect_err(|&failure| outcome = Err(failure))
                        .unwrap_or_default()
                }
                _ => Small::new(),
            };
            let (arena, span) = (self.arena, attribute.span);
            let annotation = || {
                let values = arena.alloc_slice_copy(&values);
                Some(&*arena.alloc(Annotation { values, span }))
            };

            match name {
                "always_inline" | "forceinline" => all.always_inline = true,
                "noinline" => all.no_inline = true,
                "used" => all.used = true,
                "noreturn" => all.no_return = true,
                "launch_bounds" => all.launch_bounds = annotation(),
                "cluster_dims" => all.cluster_dims = annotation(),
                "block_size" => all.block_size = annotation(),
                "maxnreg" => all.max_registers = annotation(),
                _ => {}
            }
        }
        outcome
    }

    /// A member's definition outside its class may add default arguments ([dcl.fct.default]).
    pub fn add_out_of_line_defaults(&mut self, id: FunctionId) -> bool {
        let decl = self[id].decl;
        let has_default = |outside: &OutOfLine| {
            matches!(outside.declarator.syntax.ty.kind, ast::TypeKind::Function(syntax)
                if syntax.params.iter().any(|param| param.default.is_some()))
        };
        let named = self.tables.out_of_line.get(&self[decl].head.name);
        if named.is_some_and(|it| it.all.iter().any(has_default))
            && self[decl].redeclarations.is_empty()
            && let Some(head) = self.out_of_line_definition(id)
        {
            let definition = self.new_declared(head);
            self[decl].redeclarations.push(definition);
            return true;
        }
        false
    }
}

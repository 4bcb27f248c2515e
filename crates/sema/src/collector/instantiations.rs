//! Explicit instantiations: `template ...;` asks for an instance, and `extern template ...;` leaves it
//! to another unit.

use crate::declare::Declarator;
use crate::function::Implementation;
use crate::names::last;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Instantiation<'a> {
    pub env: Env,
    pub item: &'a ast::Item<'a>,
    pub declaration: &'a ast::Declaration<'a>,
}

impl<'a> Instantiation<'a> {
    fn name(&self) -> Option<&'a ast::Name<'a>> {
        match (self.declaration.declarators, self.declaration.base.kind) {
            ([], ast::TypeKind::Class(class)) => class.name.as_ref(),
            (declarators, _) => declarators.first()?.name.as_ref(),
        }
    }
}

impl<'a> Sema<'a> {
    /// The one function that is named, or all that a class has.
    fn instantiated_functions(&mut self, written: Instantiation<'a>) -> Res<Vec<FunctionId>> {
        let Instantiation {
            env,
            item,
            declaration,
        } = written;
        if let Some(syntax) = declaration.declarators.first() {
            let declarator = Declarator {
                item,
                specifiers: declaration.specifiers,
                syntax,
            };
            return self.declared_function(env, declarator).map(Vec::from_iter);
        }
        let Some(name) = written.name() else {
            return Ok(Vec::new());
        };
        let record = self.named_class(env, name)?;
        self.member_scope(record)?;
        let mut methods = self[record].methods.clone();
        methods.retain(|&decl| self.is_satisfied(decl) != Ok(false));
        methods.retain(|&decl| {
            self[decl].head.template.is_none()
                && !matches!(self[decl].head.implementation, Implementation::Generated)
        });
        methods
            .into_iter()
            .map(|decl| self.function_of(decl))
            .collect()
    }

    pub fn instantiate_explicitly(&mut self, written: Instantiation<'a>) -> Res<()> {
        let span = written.name().map_or(written.item.span, |name| name.span);
        for function in self.instantiated_functions(written)? {
            self[function].is_explicit_instance = true;
            self.program[function].first_use.get_or_insert((span, None));
            self.start_from(function);
        }
        Ok(())
    }

    pub fn declare_extern_instance(&mut self, written: Instantiation<'a>) {
        if let Some(name) = written.name() {
            self.collector
                .extern_instances
                .entry(last(name).symbol)
                .or_default()
                .push(written);
        }
    }

    /// Whether an `extern template` keeps this unit from instantiating the function.
    pub fn is_instantiated_elsewhere(&mut self, id: FunctionId) -> bool {
        let class = match self.program[id].owner {
            Owner::Record(record) => self.program[record].name,
            _ => None,
        };
        for name in class.into_iter().chain([self.program[id].name]) {
            for written in self
                .collector
                .extern_instances
                .remove(&name)
                .unwrap_or_default()
            {
                // One with types that we do not know names no instance that we could meet.
                for function in self.instantiated_functions(written).unwrap_or_default() {
                    self[function].is_extern_instance = true;
                }
            }
        }
        self[id].is_extern_instance
            && !self[id].is_explicit_instance
            && !self.head(id).specifiers.is_inline
    }
}

//! Pack expansion.
//!
//! A pattern is not searched for the packs that it names. It is analysed for element 0, and the
//! first pack that lookup finds on the way says how many elements there are.

use crate::limits;
use crate::prelude::*;

#[derive(Debug, Clone, Copy)]
pub(crate) struct PackCursor {
    index: usize,
    length: Option<usize>,
    /// The element is itself an unexpanded pack of a pattern.
    is_pattern: bool,
}

impl<'a> Sema<'a> {
    /// Whether the dots after a last parameter expand nothing, and so mean `, ...` ([dcl.fct]).
    pub fn ends_in_ellipsis(&mut self, syntax: &ast::FunctionType<'a>) -> bool {
        let Some(last) = syntax.params.last() else {
            return false;
        };
        if !last.is_pack || last.name.is_some() || self.has_placeholders() {
            return false;
        }
        let outer = self.cx.pack.replace(PackCursor {
            index: 0,
            length: None,
            is_pattern: false,
        });
        let failures = self.frame.effects.failures.len();
        let is_resolved = self.resolve_type(last.ty).is_ok();
        self.frame.effects.failures.truncate(failures);
        let cursor = std::mem::replace(&mut self.cx.pack, outer);
        is_resolved && cursor.is_some_and(|it| it.length.is_none())
    }

    /// Analyses a pattern once for each element. `sink` also hears whether the result still needs a
    /// `...`, because the pack was only a placeholder.
    pub fn expand<T>(
        &mut self,
        span: Span,
        mut element: impl FnMut(&mut Self) -> Res<T>,
        mut sink: impl FnMut(T, bool),
    ) -> Res<()> {
        let (outer, failures) = (self.cx.pack, self.frame.effects.failures.len());
        let mut cursor = PackCursor {
            index: 0,
            length: None,
            is_pattern: false,
        };
        let outcome = loop {
            self.cx.pack = Some(cursor);
            let result = element(self);
            cursor = self.cx.pack.unwrap_or(cursor);
            match (result, cursor.length) {
                (_, Some(0)) => {
                    self.frame.effects.failures.truncate(failures);
                    break Ok(());
                }
                (Err(failure), None) => break self.fail_before_pack(failure),
                (Err(failure), _) => break Err(failure),
                (Ok(_), Some(length)) if length > limits::PACK_LENGTH => {
                    break Err(self.past_limit(
                        span,
                        "this pack has",
                        limits::PACK_LENGTH,
                        "elements",
                    ));
                }
                (Ok(value), Some(length)) => {
                    sink(value, cursor.is_pattern);
                    cursor = PackCursor {
                        index: cursor.index + 1,
                        is_pattern: false,
                        ..cursor
                    };
                    if cursor.index == length {
                        break Ok(());
                    }
                }
                // Analysis of a pattern can stop at a placeholder before it meets the pack.
                (Ok(value), None) if self.has_placeholders() => {
                    sink(value, true);
                    break Ok(());
                }
                (Ok(_), None) => {
                    break Err(self.unknown(span, "warplens finds no pack to expand here"));
                }
            }
        };
        self.cx.pack = outer;
        outcome
    }

    /// A pattern that fails before it names its pack is no fault if that pack is empty.
    fn fail_before_pack(&mut self, failure: Failure) -> Res<()> {
        let args = self
            .scopes_from(self.cx.env.scope)
            .flat_map(|scope| match self[scope].kind {
                ScopeKind::Template(_, args) => args,
                _ => &[],
            });
        let lengths: Small<usize> = args
            .filter_map(|arg| match arg {
                TemplateArg::Pack(elements) => Some(elements.len()),
                _ => None,
            })
            .collect();
        match (lengths.iter().min(), lengths.iter().max()) {
            _ if !failure.is_ill_formed() => Err(failure),
            (_, Some(0)) => Ok(()),
            (Some(0), _) if !self.cx.in_sfinae_context => Err(self.unproved(failure)),
            _ => Err(failure),
        }
    }

    /// Reads a lambda's body now if it stands in a pattern, since it may be what names the pack.
    pub fn expand_in_body(&mut self, lambda: FunctionId) -> Res<()> {
        let mut pack = self.cx.pack;
        if pack.is_some() {
            self.analyze_body(lambda, &mut pack)?;
            self.cx.pack = pack;
        }
        match pack.and_then(|cursor| cursor.length) {
            Some(0) => Err(Failure::EmptyPack),
            _ => Ok(()),
        }
    }

    pub fn has_placeholders(&self) -> bool {
        self.scopes_from(self.cx.env.scope)
            .any(|scope| match self[scope].kind {
                ScopeKind::Template(_, args) => args.iter().any(|&arg| self.is_dependent_arg(arg)),
                _ => false,
            })
    }

    /// For a pack, the element that is being expanded; any other entity as it is.
    pub fn current_element(&mut self, entity: Entity<'a>) -> Res<Entity<'a>> {
        let length = match entity {
            Entity::Argument(TemplateArg::Pack(args)) => args.len(),
            Entity::LocalPack(variables) => variables.len(),
            _ => return Ok(entity),
        };
        let Some(cursor) = &mut self.cx.pack else {
            return Err(self.unknown(Span::NONE, "a pack is used where warplens cannot expand it"));
        };
        if *cursor.length.get_or_insert(length) != length {
            return Err(if self.has_placeholders() {
                Failure::Dependent
            } else {
                self.ill_formed(
                    Span::NONE,
                    "packs of different lengths are expanded together",
                )
            });
        }
        let index = cursor.index;
        match entity {
            Entity::Argument(TemplateArg::Pack(args)) if let Some(&arg) = args.get(index) => {
                Ok(Entity::Argument(match arg {
                    TemplateArg::Expansion(inner) => {
                        cursor.is_pattern = true;
                        *inner
                    }
                    _ => arg,
                }))
            }
            Entity::LocalPack(variables) if let Some(&variable) = variables.get(index) => {
                Ok(Entity::Local(variable))
            }
            _ => Err(Failure::EmptyPack),
        }
    }

    pub fn pack_length(&mut self, name: Symbol, span: Span) -> Res<usize> {
        match self.lookup(name, crate::names::Wanted::Any, span)? {
            Some(Entity::Argument(pack @ TemplateArg::Pack(_))) if self.is_dependent_arg(pack) => {
                Err(Failure::Dependent)
            }
            Some(Entity::Argument(TemplateArg::Pack(args))) => Ok(args.len()),
            Some(Entity::LocalPack(variables))
                if variables
                    .iter()
                    .any(|&variable| self.is_dependent(self[variable].ty)) =>
            {
                Err(Failure::Dependent)
            }
            Some(Entity::LocalPack(variables)) => Ok(variables.len()),
            _ => Err(self.ill_formed(span, worded!("`{name}` is not a pack"))),
        }
    }
}

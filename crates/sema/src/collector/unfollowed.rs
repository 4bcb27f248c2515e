//! Whether host code that we did not understand may have used a kernel template.
//!
//! An unknown in host code changes no verdict by itself. It does if its statement has a
//! [lead](super::leads) that analysis did not get to follow, or hands the user's types to an algorithm
//! that would run them on the device.

use warplens_preprocess::{Token, TokenKind};

use crate::names::Wanted;
use crate::prelude::*;

/// Their algorithms launch kernels.
const DEVICE_LIBRARIES: [&str; 2] = ["thrust", "cub"];

/// What analysis has dealt with in the statements that it is inside of.
#[derive(Default)]
pub(crate) struct Followed<'a> {
    /// Names that were resolved to a function, and those that such a call was made on or with.
    pub names: Vec<&'a ast::Name<'a>>,
    /// Inner statements and the bodies of lambdas, which answer for themselves.
    pub parts: Vec<ast::Tokens<'a>>,
    /// How many of the frame's failures those have answered for.
    answered: usize,
}

impl Followed<'_> {
    pub fn clear(&mut self) {
        self.names.clear();
        self.parts.clear();
        self.answered = 0;
    }
}

impl<'a> Sema<'a> {
    /// Analyses a statement, and notes if a failure of its own may have hidden a kernel.
    pub fn following(&mut self, tokens: ast::Tokens<'a>, work: impl FnOnce(&mut Self)) {
        let Followed {
            ref names,
            ref parts,
            answered,
        } = self.frame.followed;
        let (names, parts, failures) =
            (names.len(), parts.len(), self.frame.effects.failures.len());
        work(self);
        let new = self.frame.effects.failures.len().saturating_sub(failures);
        let inner = self.frame.followed.answered - answered;
        if new > inner
            && self.frame.function.is_some_and(|id| {
                matches!(
                    self.program[id].space,
                    ExecutionSpace::Host | ExecutionSpace::HostDevice
                )
            })
            && let Some(&cause) = self.frame.effects.failures[failures..]
                .iter()
                .find(|&&failure| !self.is_error(failure))
            && let Some(at) = self.unfollowed_lead(tokens, names, parts)
        {
            let failure = self.missed_kernels(cause, at);
            self.frame.effects.missed_kernels.push(failure);
        }
        let followed = &mut self.frame.followed;
        followed.answered = answered + new;
        followed.names.truncate(names);
        followed.parts.truncate(parts);
        followed.parts.push(tokens);
    }

    /// Notes that a call was resolved, and with it the names that it was written with.
    pub fn note_followed(&mut self, written: impl IntoIterator<Item = &'a ast::Expr<'a>>) {
        for mut syntax in written {
            while let ast::ExprKind::Paren(inner)
            | ast::ExprKind::Unary(_, inner)
            | ast::ExprKind::Member { object: inner, .. } = syntax.kind
            {
                syntax = inner;
            }
            if let ast::ExprKind::Name(name) = &syntax.kind {
                self.frame.followed.names.push(name);
            }
        }
    }

    pub(super) fn missed_kernels(&mut self, cause: Failure, at: Span) -> Failure {
        let cause = self.worded(cause);
        let failure = self.unknown(
            at,
            worded!(
                program,
                "warplens cannot tell which kernels this instantiates: {}",
                program[cause].message
            ),
        );
        self.program[failure.id()].name = self.program[cause].name;
        self.program[failure.id()].cause = Some(self.program[cause].span);
        failure
    }

    fn unfollowed_lead(
        &mut self,
        tokens: ast::Tokens<'a>,
        names: usize,
        parts: usize,
    ) -> Option<Span> {
        let is_device_library = |token: &Token| DEVICE_LIBRARIES.contains(&token.text.as_str());
        let calls_device_library =
            !self.in_library_header(tokens.first()?.span) && tokens.iter().any(is_device_library);
        if self.collector.leads.is_empty() && !calls_device_library {
            return None;
        }
        let segments = self.frame.followed.names[names..]
            .iter()
            .flat_map(|name| name.segments);
        let mut followed: Vec<Symbol> = segments
            .flat_map(|segment| {
                let args = segment
                    .args
                    .unwrap_or_default()
                    .iter()
                    .flat_map(|arg| arg.tokens);
                args.map(|token| token.text).chain([segment.symbol])
            })
            .collect();
        let mut is_own = vec![true; tokens.len()];
        for part in &self.frame.followed.parts[parts..] {
            if let Some(start) = part.first().and_then(|first| tokens.element_offset(first)) {
                is_own[start..start + part.len()].fill(false);
            }
        }
        let calls_device_library = calls_device_library
            && tokens
                .iter()
                .zip(&is_own)
                .any(|(token, &is_own)| is_own && is_device_library(token));
        (0..tokens.len())
            .filter(|&index| is_own[index])
            .find_map(|index| {
                let token = tokens[index];
                if let Some(position) = followed.iter().position(|&name| name == token.text) {
                    followed.swap_remove(position);
                    return None;
                }
                (self.is_lead_at(tokens, index)
                    || calls_device_library && self.may_run_on_device(token))
                .then_some(token.span)
            })
    }

    pub(super) fn may_name_kernels(&mut self, env: Env, tokens: ast::Tokens<'a>) -> bool {
        let names = |s: &mut Self| Ok((0..tokens.len()).any(|index| s.is_lead_at(tokens, index)));
        self.enter(env, Span::NONE, names) != Ok(false)
    }

    /// What an identifier means on its own, without any effect on the analysis.
    fn meaning(&mut self, token: Token) -> Option<Entity<'a>> {
        if token.kind != TokenKind::Identifier || token.text.is_well_known() {
            return None;
        }
        self.lookup(token.text, Wanted::Any, Span::NONE)
            .ok()
            .flatten()
    }

    fn is_lead_at(&mut self, tokens: ast::Tokens<'a>, index: usize) -> bool {
        let token = tokens[index];
        match index.checked_sub(1).map(|before| tokens[before].text) {
            _ if self.collector.leads.is_empty() => return false,
            Some(sym::DOT | sym::ARROW) => return false,
            Some(sym::COLON_COLON) => {
                return self.collector.leads.contains(token.text)
                    && (index < 2 || tokens[index - 2].text.as_str() != "std");
            }
            _ if token.text == sym::THIS => {
                return self.frame.this.is_some_and(|ty| self.type_leads(ty));
            }
            _ => {}
        }
        match self.meaning(token) {
            Some(Entity::Local(variable)) => self.type_leads(self[variable].ty),
            Some(Entity::LocalPack(variables)) => variables
                .iter()
                .any(|&variable| self.type_leads(self[variable].ty)),
            Some(Entity::Argument(arg)) => self.argument_leads(arg),
            Some(Entity::Type(ty)) => self.type_leads(ty),
            Some(Entity::Alias(id)) if let Ok(ty) = self.alias_type(id) => self.type_leads(ty),
            Some(Entity::Global(id)) if let Ok(ty) = self.global_type(id) => self.type_leads(ty),
            Some(Entity::Field(record, index)) => {
                match self.program[record].fields.get(index as usize) {
                    Some(field) if self.known(field.ty).is_ok() => self.type_leads(field.ty),
                    _ => self.class_leads(record),
                }
            }
            Some(Entity::Functions(&[set, ..]))
                if let Some(ScopeKind::Class(record)) =
                    self[set].scope.map(|scope| self[scope].kind) =>
            {
                self.class_leads(record)
            }
            Some(Entity::Namespace(_) | Entity::Enumerator(..)) => false,
            _ => self.collector.leads.contains(token.text),
        }
    }

    /// Whether the token marks a device lambda, or names a class of the user's or an object of one.
    fn may_run_on_device(&mut self, token: Token) -> bool {
        token.text == sym::DEVICE
            || match self.meaning(token) {
                Some(Entity::Local(variable)) => self.has_device_code(self[variable].ty),
                Some(Entity::Type(ty) | Entity::Argument(TemplateArg::Type(ty))) => {
                    self.has_device_code(ty)
                }
                Some(Entity::Alias(id)) => {
                    self.alias_type(id).is_ok_and(|ty| self.has_device_code(ty))
                }
                Some(Entity::Template(id)) => !self[id].span().is_builtin(),
                Some(Entity::Functions(sets)) => sets
                    .iter()
                    .flat_map(|&set| &self[set].decls)
                    .any(|&decl| !self[decl].head.is_builtin() && self.is_marked_for_device(decl)),
                _ => false,
            }
    }

    fn has_device_code(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array(inner, _) => self.has_device_code(inner),
            TypeKind::Record(record) => {
                let Record {
                    span, instance_of, ..
                } = self.program[record];
                let mut args = flatten(instance_of.map_or(&[], |it| it.1));
                // Its operators may be declared anywhere, and the algorithm may call them.
                let has_operators = |name| {
                    self.tables.text.written.iter().any(|item| {
                        !item.tokens[0].span.is_builtin()
                            && self.marks_device_code(item.tokens)
                            && item.tokens.iter().any(|it| it.text == sym::OPERATOR)
                            && item.tokens.iter().any(|it| it.text == name)
                    })
                };
                self[record].closure.is_some()
                    || !span.is_builtin() && self.program[record].name.is_none_or(has_operators)
                    || args
                        .any(|arg| matches!(arg, TemplateArg::Type(ty) if self.has_device_code(ty)))
            }
            _ => false,
        }
    }
}

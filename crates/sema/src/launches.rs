//! Reading host code, only to find which kernel templates it instantiates.
//!
//! A *launcher* is a name through which host code can get to a kernel template: the template's own,
//! and that of every template or alias whose text has a launcher in it. Host statements without one
//! are skipped. Where one with a launcher is not understood, a kernel may have been missed, and only
//! that failure counts.

use warplens_preprocess::{Token, TokenKind};

use crate::function::{Head, Implementation};
use crate::names::{Wanted, last};
use crate::prelude::*;

#[derive(Default)]
pub(crate) struct Launchers<'a> {
    /// Declarations that become launchers if their text names one.
    watched: Vec<(Symbol, ast::Tokens<'a>)>,
    /// By symbol index.
    names: Vec<bool>,
}

impl<'a> Launchers<'a> {
    pub fn watch(&mut self, item: &'a ast::Item<'a>) {
        let is_template = item.templates.iter().any(|params| !params.is_empty());
        let declaration = match item.kind {
            ast::ItemKind::Alias(name, ..) => return self.watched.push((name, item.tokens)),
            ast::ItemKind::Declaration(declaration) => declaration,
            _ => return,
        };
        // A class that is no template may still have member templates.
        if let ast::TypeKind::Class(ast::Class {
            name: Some(name),
            body: Some(_),
            ..
        }) = declaration.base.kind
        {
            self.watched.push((last(name).symbol, item.tokens));
        }
        for declarator in declaration
            .declarators
            .iter()
            .filter(|_| is_template || declaration.specifiers.is_typedef)
        {
            let Some(name) = &declarator.name else {
                continue;
            };
            let marked = |attribute| crate::attributes::has(declarator.attributes, attribute);
            if marked("global") {
                self.add(last(name).symbol);
            } else if !marked("device") || marked("host") {
                let names = name
                    .segments
                    .iter()
                    .filter(|segment| segment.args.is_some())
                    .chain([last(name)]);
                self.watched
                    .extend(names.map(|segment| (segment.symbol, item.tokens)));
            }
        }
    }

    fn add(&mut self, name: Symbol) {
        if self.names.len() <= name.index() {
            self.names.resize(name.index() + 1, false);
        }
        self.names[name.index()] = true;
    }

    pub fn contains(&self, name: Symbol) -> bool {
        self.names.get(name.index()) == Some(&true)
    }

    pub fn are_named_in(&self, tokens: &[Token]) -> bool {
        !self.names.is_empty() && tokens.iter().any(|token| self.contains(token.text))
    }
}

impl<'a> Sema<'a> {
    pub fn find_launchers(&mut self) {
        let launchers = &mut self.launchers;
        let mut watched = std::mem::take(&mut launchers.watched);
        // Declarations mostly follow what they use, so this takes two or three rounds.
        loop {
            let before = watched.len();
            watched.retain(|&(name, tokens)| {
                let launches = launchers.contains(name) || launchers.are_named_in(tokens);
                if launches {
                    launchers.add(name);
                }
                !launches
            });
            if watched.len() == before {
                return;
            }
        }
    }

    fn is_launcher_type(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner) => self.is_launcher_type(inner),
            TypeKind::Record(record) => {
                self[record].closure.is_some_and(|closure| closure.launches)
                    || self.program[record]
                        .name
                        .is_some_and(|name| self.launchers.contains(name))
            }
            _ => false,
        }
    }

    /// Notes the parameters and template parameters through which this body may reach a kernel.
    pub fn begin_host_body(&mut self, head: &Head<'a>) {
        if !self.frame.is_host {
            return;
        }
        let params = self
            .frame
            .locals
            .iter()
            .filter(|local| self.is_launcher_type(local.ty));
        let mut names: Vec<_> = params.filter_map(|local| local.name).collect();
        for scope in self.scopes_from(head.env.scope) {
            match self[scope].kind {
                ScopeKind::Template(params, args) => {
                    let launches = |arg: &TemplateArg| {
                        flatten(&[*arg]).any(
                            |arg| matches!(arg, TemplateArg::Type(ty) if self.is_launcher_type(ty)),
                        )
                    };
                    names.extend(
                        params
                            .iter()
                            .zip(args)
                            .filter(|(_, arg)| launches(arg))
                            .filter_map(|(param, _)| param.name),
                    );
                }
                ScopeKind::Class(record) => names.extend(self.launching_members(record)),
                _ => {}
            }
        }
        self.frame.launcher_names = names;
    }

    /// The members of a launcher class that its other members may reach a kernel through.
    fn launching_members(&self, record: RecordId) -> Vec<Symbol> {
        if let Some(closure) = self[record].closure {
            return closure.launcher_names.to_vec();
        }
        if !self.program[record]
            .name
            .is_some_and(|name| self.launchers.contains(name))
        {
            return Vec::new();
        }
        let heads = self[record].methods.iter().map(|&decl| self[decl].head);
        let launches = |head: &&Head| !matches!(head.implementation, Implementation::Body(body) if !self.launchers.are_named_in(body));
        let mut names: Vec<_> = heads
            .clone()
            .filter(launches)
            .map(|head| head.name)
            .collect();
        let calls_one = |head: &&Head| matches!(head.implementation, Implementation::Body(body) if body.iter().any(|token| names.contains(&token.text)));
        let callers: Vec<_> = heads.filter(calls_one).map(|head| head.name).collect();
        names.extend(callers);
        names
    }

    /// How often these tokens name a launcher.
    pub fn launcher_mentions(&mut self, tokens: ast::Tokens<'a>) -> usize {
        let mentions = tokens.iter().filter(|token| self.means_launcher(token));
        mentions.count()
    }

    pub fn names_launcher(&mut self, tokens: ast::Tokens<'a>) -> bool {
        tokens.iter().any(|token| self.means_launcher(token))
    }

    fn means_launcher(&mut self, token: &Token) -> bool {
        token.kind == TokenKind::Identifier
            && (self.frame.launcher_names.contains(&token.text)
                || self.launchers.contains(token.text)
                    && !matches!(
                        self.lookup(token.text, Wanted::Any, Span::NONE),
                        Ok(Some(Entity::Local(_)))
                    ))
    }

    /// Counts a function that host code named, if a launcher is what named it.
    pub fn note_launcher_use(&mut self, function: FunctionId) {
        let Function { name, owner, .. } = self.program[function];
        let through_class = matches!(owner, Owner::Record(record) if { let ty = self.record_type(record); self.is_launcher_type(ty) });
        if through_class
            || self.launchers.contains(name)
            || self.frame.launcher_names.contains(&name)
        {
            self.frame.resolved_launchers +=
                1 + usize::from(through_class && self.launchers.contains(name));
        }
    }

    /// Analyses one part of a host function. It is skipped unless it names a launcher or `is_needed`,
    /// and its failures are kept only if a launcher in it was not followed.
    pub fn host_part<T>(
        &mut self,
        tokens: ast::Tokens<'a>,
        is_needed: bool,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Option<T> {
        let mentions = self.launcher_mentions(tokens);
        if mentions == 0 && !is_needed {
            return None;
        }
        let (failures, resolved) = (
            self.frame.effects.failures.len(),
            self.frame.resolved_launchers,
        );
        let result = work(self);
        let failure = self.frame.effects.failures.drain(failures..).next();
        if let Some(failure) = result.as_ref().err().copied().or(failure)
            && self.frame.resolved_launchers - resolved < mentions
        {
            self.missed_kernels(failure, tokens);
        }
        result.ok()
    }

    pub fn missed_kernels(&mut self, cause: Failure, tokens: ast::Tokens<'a>) {
        if !self.options.for_code_generation && !self.may_hide_target_dependence(tokens) {
            return;
        }
        let at = tokens
            .iter()
            .find(|token| self.launchers.contains(token.text))
            .or(tokens.first());
        let message = format!(
            "warplens cannot tell which kernels this instantiates: {}",
            self.program[cause.id].message
        );
        let failure = self.unknown(at.map_or(Span::NONE, |token| token.span), message);
        self.program[failure.id].name = self.program[cause.id].name;
        self.frame.effects.failures.push(failure);
    }

    pub fn scan_host_function(&mut self, id: FunctionId) -> Res<()> {
        if self.is_instantiated_elsewhere(id) {
            self[id].is_scanned = false;
            return Ok(());
        }
        if self.head(id).is_library() && !self[self[id].env.scope].templated {
            return Ok(());
        }
        self.check_instantiation_depth(id)?;
        self.analyze_body(id)?;
        if self.program[id].space == ExecutionSpace::Host {
            for failure in self[id].effects.failures.clone() {
                self.report_missed_code(failure);
            }
        }
        self.follow_host_uses(self[id].effects.functions.clone());
        Ok(())
    }

    pub fn scan_host_variable(&mut self, id: GlobalId) -> Res<()> {
        let crate::declare::Variable {
            declarator, env, ..
        } = self[id];
        if !self.launchers.are_named_in(declarator.item.tokens)
            || matches!(declarator.syntax.init, ast::Initializer::None)
        {
            return Ok(());
        }
        self.enter(env, declarator.syntax.span, |s| {
            s.frame.is_host = true;
            s.host_part(declarator.item.tokens, true, |s| {
                let ty = s.declared_type(declarator.syntax.ty, declarator.specifiers);
                let given = s.written_operands(declarator.syntax.init, declarator.syntax.span)?;
                s.initialize_as_declared(ty?, given, declarator.syntax)
            });
            let effects = std::mem::take(&mut s.frame.effects);
            s.follow_host_uses(effects.functions);
            effects
                .failures
                .first()
                .map_or(Ok(()), |&failure| Err(failure))
        })
    }

    fn follow_host_uses(&mut self, functions: Vec<(FunctionId, Span)>) {
        for (function, _) in functions {
            let is_closure = matches!(self.program[function].owner, Owner::Record(record) if self[record].closure.is_some());
            match self.program[function].space {
                ExecutionSpace::Kernel => self.require_device(function),
                ExecutionSpace::Device => {}
                _ if is_closure || self[self[function].env.scope].templated => {
                    self.require_host(function)
                }
                _ => {}
            }
        }
    }
}

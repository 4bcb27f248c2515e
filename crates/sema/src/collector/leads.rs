//! Which host code can lead to a kernel template at all.
//!
//! The user's host code is always read. A library has thousands of inline functions, and reading one
//! is pointless if it can instantiate no kernel. Code gets to a template only by naming it, by naming
//! a declaration whose text gets to it, or through a template argument. So a *lead* is the name of a
//! kernel template or of any declaration whose text has a lead, and a library's function is read if it
//! or one of its template arguments is one. Namesakes make this err towards reading.

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_preprocess::{Provenance, Token, TokenKind};

use crate::function::Implementation;
use crate::prelude::*;

#[derive(Default, Clone)]
pub(crate) struct Leads {
    /// By symbol index.
    is_lead: Vec<bool>,
    /// Where each lead was first declared, in each outermost namespace that has one of that name.
    places: FxHashMap<Symbol, Small<Place>>,
    /// The namespaces that a using-directive or an alias names.
    pub(super) opened: FxHashSet<Symbol>,
    /// An operator that takes any type is a lead, so no text is sure to have none.
    pub(super) is_everywhere: bool,
    classes: FxHashMap<RecordId, bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The outermost one around the declaration; empty for the global namespace.
    pub namespace: Symbol,
    pub point: u32,
}

/// Whether it is that of the host's C++ library, which gets to kernels only through template arguments.
pub(super) fn is_of_host_library(namespace: Symbol) -> bool {
    matches!(namespace.as_str(), "std" | "__gnu_cxx")
}

impl Leads {
    pub fn contains(&self, name: Symbol) -> bool {
        self.is_lead.get(name.index()) == Some(&true)
    }

    pub fn is_empty(&self) -> bool {
        self.is_lead.is_empty()
    }

    /// Whether the tokens have the name of any lead.
    pub fn are_named_in(&self, tokens: &[Token]) -> bool {
        self.is_everywhere
            || !self.is_empty() && tokens.iter().any(|token| self.contains(token.text))
    }

    /// The same, for names that can mean the lead where this text stands.
    pub(super) fn are_visible_in(&self, tokens: &[Token], here: Place) -> bool {
        let mut named_namespaces = Small::<(Symbol, bool)>::new();
        let mut candidates = tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| self.contains(token.text));
        self.is_everywhere
            || candidates.any(|(index, token)| {
                let before = index.checked_sub(1).map(|before| tokens[before]);
                let is_declared = before
                    .is_some_and(|it| it.kind == TokenKind::Identifier && !it.text.is_well_known());
                let before = before.map_or(sym::EMPTY, |it| it.text);
                // Argument-dependent lookup may find it in any namespace.
                let is_bare_call = before != sym::COLON_COLON
                    && !is_declared
                    && tokens
                        .get(index + 1)
                        .is_some_and(|next| next.text == sym::L_PAREN);
                let mut is_named = |namespace| {
                    if !named_namespaces.iter().any(|known| known.0 == namespace) {
                        named_namespaces
                            .push((namespace, tokens.iter().any(|it| it.text == namespace)));
                    }
                    named_namespaces.contains(&(namespace, true))
                };
                !matches!(before, sym::DOT | sym::ARROW)
                    && self.places[&token.text].iter().any(|place| {
                        place.point <= here.point
                            && (is_bare_call
                                || [sym::EMPTY, here.namespace].contains(&place.namespace)
                                || self.opened.contains(&place.namespace)
                                || is_named(place.namespace))
                    })
            })
    }

    /// Says whether it is new.
    pub(super) fn add(&mut self, name: Symbol, place: Place) -> bool {
        if self.is_lead.len() <= name.index() {
            self.is_lead.resize(name.index() + 1, false);
        }
        self.is_lead[name.index()] = true;
        let places = self.places.entry(name).or_default();
        let is_new = places.iter().all(|it| it.namespace != place.namespace);
        places.extend(is_new.then_some(place));
        is_new
    }

    /// Whether two texts have the same leads, in the same order.
    pub fn are_alike_in(&self, a: &[Token], b: &[Token]) -> bool {
        let [a, b] = [a, b].map(|it| it.iter().map(|it| it.text).filter(|&it| self.contains(it)));
        a.eq(b)
    }
}

impl<'a> Sema<'a> {
    pub(super) fn place_of(&self, env: Env) -> Place {
        let namespaces = std::iter::successors(Some(self.enclosing_namespace(env.scope)), |&id| {
            self.program[id].parent
        });
        let namespace = namespaces
            .filter_map(|id| self.program[id].name)
            .last()
            .unwrap_or(sym::EMPTY);
        Place {
            namespace,
            point: env.point,
        }
    }

    fn knows_no_cuda(&self, place: Place, span: Span) -> bool {
        self.in_library_header(span) && is_of_host_library(place.namespace)
    }

    /// Whether a definition that is no template has to be analysed although nothing uses it.
    pub(super) fn is_root_worth_reading(
        &self,
        env: Env,
        tokens: ast::Tokens,
        is_device_code: bool,
    ) -> bool {
        let Some(first) = tokens.first() else {
            return false;
        };
        if !self.in_library_header(first.span) || self.options.dialect.reads_every_body {
            return true;
        }
        // A folder that the command calls a system's may still be the project's own.
        if self.unit.provenance(first.span.file) == Provenance::System && is_device_code {
            return true;
        }
        let place = self.place_of(env);
        let class = self
            .scopes_from(env.scope)
            .filter_map(|scope| match self[scope].kind {
                ScopeKind::Class(record) => self.program[record].name,
                _ => None,
            });
        !self.collector.leads.is_empty()
            && !self.knows_no_cuda(place, first.span)
            && (self.collector.leads.are_visible_in(tokens, place)
                || class
                    .last()
                    .is_some_and(|name| self.collector.leads.contains(name)))
    }

    pub(super) fn is_worth_reading(&mut self, function: FunctionId) -> bool {
        let head = self.head(function);
        let is_foreign = head.is_builtin() || self.in_library_header(head.span);
        !is_foreign
            || self.options.dialect.reads_every_body
            || self.function_leads_to_kernels(function)
    }

    pub(super) fn function_leads_to_kernels(&mut self, id: FunctionId) -> bool {
        let Function {
            name,
            owner,
            instance,
            span,
            ..
        } = self.program[id];
        let head = self.head(id);
        // A lambda's body belongs to the function around it, which is being read.
        let is_lambda = matches!(
            (owner, head.implementation),
            (Owner::Record(record), Implementation::Body(_)) if self[record].closure.is_some()
        );
        !self.collector.leads.is_empty()
            && (is_lambda || self.entity_leads(name, owner, span, instance.map(|it| it.args)))
    }

    /// What a body uses that is a kernel or may lead to one, if the host runs it.
    pub fn uses_that_lead(&mut self, id: FunctionId) -> (Vec<FunctionId>, Vec<GlobalId>) {
        let effects = &self[id].effects;
        let mut functions = Vec::from_iter(effects.functions.iter().map(|used| used.0));
        functions.extend(&effects.host_virtuals);
        let mut globals = Vec::from_iter(effects.globals.iter().map(|used| used.0));
        let is_hosts = self[id].is_host_required;
        functions.retain(|&it| {
            is_hosts
                && self.program[it].space != ExecutionSpace::Device
                && self.function_leads_to_kernels(it)
        });
        globals.retain(|&it| is_hosts && self.variable_leads_to_kernels(it));
        (functions, globals)
    }

    pub(super) fn variable_leads_to_kernels(&mut self, id: GlobalId) -> bool {
        let Global {
            name,
            owner,
            template_args,
            span,
            ..
        } = self.program[id];
        !self.collector.leads.is_empty()
            && match owner {
                Owner::Function(_) => {
                    self.may_name_kernels(self[id].env, self[id].declarator.item.tokens)
                }
                _ => self.entity_leads(name, owner, span, template_args),
            }
    }

    fn entity_leads(
        &mut self,
        name: Symbol,
        owner: Owner,
        span: Span,
        args: Option<Args<'a>>,
    ) -> bool {
        let by_itself = match owner {
            Owner::Namespace(id) => {
                let place = self.place_of(Env {
                    scope: self[id].scope,
                    point: u32::MAX,
                });
                let leads = &self.collector.leads;
                leads.is_everywhere
                    || leads.contains(name)
                        && !self.knows_no_cuda(place, span)
                        && !span.is_builtin()
                        && leads.places[&name]
                            .iter()
                            .any(|it| [sym::EMPTY, place.namespace].contains(&it.namespace))
            }
            Owner::Record(record) => self.class_leads(record),
            Owner::Function(function) => self.function_leads_to_kernels(function),
        };
        by_itself || args.is_some_and(|args| self.argument_leads(TemplateArg::Pack(args)))
    }

    pub(super) fn argument_leads(&mut self, arg: TemplateArg<'a>) -> bool {
        match arg {
            TemplateArg::Type(ty) => self.type_leads(ty),
            TemplateArg::Pack(args) => args.iter().any(|&arg| self.argument_leads(arg)),
            TemplateArg::Template(id) => self.entity_leads(
                self.program[id].name,
                self.program[id].owner,
                self[id].span(),
                None,
            ),
            TemplateArg::Global(id) | TemplateArg::Address(id) => {
                self.type_leads(self.program[id].ty)
            }
            _ => false,
        }
    }

    pub(super) fn type_leads(&mut self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::MemberPointer(_, inner) => self.type_leads(inner),
            TypeKind::Function(function) => function
                .params
                .iter()
                .chain([&function.result])
                .any(|&part| self.type_leads(part)),
            TypeKind::Record(record) => self.class_leads(record),
            _ => false,
        }
    }

    pub(super) fn class_leads(&mut self, record: RecordId) -> bool {
        if let Some(&known) = self.collector.leads.classes.get(&record) {
            return known;
        }
        self.collector.leads.classes.insert(record, false);
        let Record {
            name,
            owner,
            instance_of,
            span,
            ..
        } = self.program[record];
        let leads = self.nested(span, |s| {
            Ok(match (s[record].closure, owner, s[record].definition) {
                (Some(closure), ..) => s.closure_leads(closure.call),
                (_, Owner::Function(_), Some(definition)) => {
                    !definition.syntax.bases.is_empty()
                        || s.may_name_kernels(
                            definition.env,
                            definition.syntax.body.unwrap_or_default(),
                        )
                }
                _ => s.entity_leads(
                    name.unwrap_or(sym::EMPTY),
                    owner,
                    span,
                    instance_of.map(|it| it.1),
                ),
            })
        });
        self.collector
            .leads
            .classes
            .insert(record, leads != Ok(false));
        leads != Ok(false)
    }

    /// A lambda that is no template was read where it stands, so only its result can lead further.
    fn closure_leads(&mut self, call: DeclId) -> bool {
        let head = self[call].head;
        match (head.template, head.implementation) {
            (Some(_), Implementation::Body(body)) => self.may_name_kernels(head.env, body),
            _ => {
                let result = self
                    .function_of(call)
                    .and_then(|function| self.result_type(function, head.span));
                result.is_ok_and(|result| self.type_leads(result))
            }
        }
    }
}

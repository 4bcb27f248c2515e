//! Filing declarations under their names. Nothing here works out a type or a value.

mod conflicts;
mod enumeration;
mod out_of_line;
mod tag;
mod variable;

use warplens_syntax::Parser;

pub(crate) use enumeration::Enumeration;
pub(crate) use out_of_line::OutOfLine;
pub(crate) use variable::Variable;

use crate::attributes;
use crate::instantiations::Instantiation;
use crate::names::{Wanted, is_qualified, last};
use crate::prelude::*;
use crate::roots::Root;

pub(crate) struct Alias<'a> {
    pub syntax: &'a ast::Type<'a>,
    pub attributes: ast::Attributes<'a>,
    pub env: Env,
    pub ty: Lazy<Type>,
}

/// One declarator with all that surrounds it.
#[derive(Clone, Copy)]
pub(crate) struct Declarator<'a> {
    pub item: &'a ast::Item<'a>,
    pub specifiers: ast::Specifiers,
    pub syntax: &'a ast::Declarator<'a>,
}

impl<'a> Sema<'a> {
    /// Declares a run of namespace-scope items in the current scope.
    pub fn declare_all(&mut self, tokens: ast::Tokens<'a>, mut in_extern_c: bool) {
        let mut parser = Parser::new(tokens, self.arena, self.language());
        let mut open = Vec::new();
        let outer = self.cx.env.scope;
        // In C a prototype may be all that shows a mistake, and a text that was postponed is due now.
        let is_unit = self.cx.env.horizon == u32::MAX;
        loop {
            self.items += u32::from(is_unit);
            if is_unit
                && !self.is_c()
                && let Some((name, tokens)) = parser.skip_prototype()
            {
                self.postpone(name, tokens, in_extern_c);
                continue;
            }
            let Some(item) = parser.item(self) else {
                break;
            };
            match item.kind {
                ast::ItemKind::OpenNamespace {
                    path, is_inline, ..
                } => {
                    open.push((self.cx.env.scope, in_extern_c));
                    self.cx.env.scope = self.open_namespace(path, is_inline);
                }
                ast::ItemKind::OpenLinkage { is_c } => {
                    open.push((self.cx.env.scope, in_extern_c));
                    in_extern_c = is_c;
                }
                ast::ItemKind::Close => {
                    (self.cx.env.scope, in_extern_c) = open.pop().unwrap_or((outer, false))
                }
                _ => self.declare_item(self.alloc(item), in_extern_c),
            }
        }
        self.cx.env.scope = outer;
    }

    fn open_namespace(&mut self, path: &[Symbol], is_inline: bool) -> ScopeId {
        let mut scope = self.cx.env.scope;
        let unnamed = path.is_empty().then_some(sym::EMPTY);
        for name in path.iter().copied().chain(unnamed) {
            let parent = scope;
            if let Some(Entity::Namespace(existing)) = self
                .binding(parent, name)
                .and_then(|binding| binding.ordinary)
            {
                scope = existing;
                continue;
            }
            scope = self.new_namespace(Some(parent), unnamed.is_none().then_some(name), None);
            self.binding_mut(parent, name).ordinary = Some(Entity::Namespace(scope));
            if is_inline || unnamed.is_some() {
                self.make_inline(parent, scope);
            }
        }
        scope
    }

    pub fn make_inline(&mut self, parent: ScopeId, namespace: ScopeId) {
        let id = self.enclosing_namespace(namespace);
        self[id].is_inline = true;
        self.add_directive(parent, namespace, 0);
    }

    /// Declares an item in the current scope, unless it is a data member or a local variable.
    pub fn declare_item(&mut self, item: &'a ast::Item<'a>, in_extern_c: bool) {
        if self.hides(item) {
            return;
        }
        if matches!(self[self.cx.env.scope].kind, ScopeKind::Namespace(_))
            && !item.span.is_builtin()
        {
            self.launchers.watch(item);
            self.suspicion.items.push(item);
            self.variants.items.push(item);
        }
        match item.kind {
            ast::ItemKind::Declaration(declaration) => {
                self.declare_base(item, declaration);
                let is_extern_c = in_extern_c || declaration.specifiers.is_extern_c;
                let specifiers = ast::Specifiers {
                    is_extern_c,
                    ..declaration.specifiers
                };
                for syntax in declaration.declarators {
                    self.declare(Declarator {
                        item,
                        specifiers,
                        syntax,
                    });
                }
            }
            ast::ItemKind::Alias(name, ty, attributes) => match item.templates {
                [.., params] => self.declare_alias_template(name, params, ty),
                [] => self.declare_alias(name, ty, attributes),
            },
            ast::ItemKind::Using(names) => names
                .iter()
                .for_each(|(name, expands)| self.declare_using(name, *expands)),
            ast::ItemKind::UsingNamespace(name) => {
                if let Ok(Entity::Namespace(namespace)) =
                    self.resolve_name(&name, Wanted::Qualifier)
                {
                    let Env { scope, horizon } = self.here();
                    self.add_directive(scope, namespace, horizon);
                } else {
                    self.has_unread_declarations = true;
                }
            }
            ast::ItemKind::NamespaceAlias(name, target) => {
                let entity = self.resolve_name(&target, Wanted::Qualifier);
                self.bind(name, entity.unwrap_or_else(Entity::Failed));
            }
            ast::ItemKind::DeductionGuide(name, signature) => {
                self.declare_guide(name, item, signature)
            }
            ast::ItemKind::Instantiation(declaration) => {
                self.add_root(Root::Instantiation(Instantiation {
                    env: self.here(),
                    item,
                    declaration,
                }))
            }
            ast::ItemKind::ExternInstantiation(declaration) => {
                self.declare_extern_instance(Instantiation {
                    env: self.here(),
                    item,
                    declaration,
                })
            }
            ast::ItemKind::StaticAssert(..) => self.add_root(Root::Assertion(self.here(), item)),
            ast::ItemKind::Asm(text) => self.program.module_asm.push((text, item.span)),
            ast::ItemKind::Unreadable(ref text) => self.skip_unreadable(text),
            _ => {}
        }
    }

    pub fn declare(&mut self, declarator: Declarator<'a>) {
        let Declarator {
            specifiers, syntax, ..
        } = declarator;
        let Some(name) = &syntax.name else {
            return;
        };
        if specifiers.is_typedef {
            return self.declare_alias(last(name).symbol, syntax.ty, syntax.attributes);
        }
        let mut env = self.cx.env;
        if is_qualified(name) && !specifiers.is_friend {
            match self.qualifying_namespace(name) {
                Some(scope) => env.scope = scope,
                None => return self.declare_out_of_line(declarator),
            }
        }
        self.in_env(env, |s| match syntax.ty.kind {
            ast::TypeKind::Function(signature) => s.declare_function(declarator, signature),
            _ => s.declare_variable(declarator),
        });
    }

    /// The namespace that qualifies a declared name, if it is not a class that does.
    pub fn qualifying_namespace(&mut self, name: &ast::Name<'a>) -> Option<ScopeId> {
        if name
            .segments
            .iter()
            .rev()
            .skip(1)
            .any(|segment| segment.args.is_some())
        {
            return None;
        }
        match self.resolve_qualifier(name) {
            Ok(Some(Entity::Namespace(scope))) => Some(scope),
            _ => None,
        }
    }

    fn declare_alias(
        &mut self,
        name: Symbol,
        syntax: &'a ast::Type<'a>,
        attributes: ast::Attributes<'a>,
    ) {
        let env = self.here();
        let id = AliasId(push(
            &mut self.aliases,
            Alias {
                syntax,
                attributes,
                env,
                ty: Lazy::Pending,
            },
        ));
        let mut entity = Entity::Alias(id);
        let mut dependent = false;
        let previous = self
            .binding(env.scope, name)
            .and_then(|binding| binding.ordinary);
        // A later local could hide a name that this one uses, and a repeated typedef may use itself.
        if self.in_function_scope() || previous.is_some() {
            let (ty, is_dependent) = self.watch_dependence(|s| s.aliased_type(id));
            self[id].ty = Lazy::Done(ty);
            if let (Some(Entity::Alias(first)), Ok(ty)) = (previous, ty)
                && self.alias_type(first).is_ok_and(|other| {
                    other != ty && self.is_arithmetic(other) && self.is_arithmetic(ty)
                })
            {
                self.report_redefinition(name, self[first].syntax.span, syntax.span);
            }
            (entity, dependent) = (ty.map_or_else(Entity::Failed, |_| entity), is_dependent);
        } else if matches!(syntax.kind, ast::TypeKind::Named(named) if is_qualified(&named)) {
            self.add_root(Root::Alias(id));
        }
        self.name_unnamed_tag(name, syntax);
        self.bind_dependent(name, entity, dependent);
        self.restrict_name(name, attributes);
    }

    pub fn in_function_scope(&self) -> bool {
        matches!(
            self[self.cx.env.scope].kind,
            ScopeKind::Block | ScopeKind::Function(_)
        )
    }

    pub fn alias_type(&mut self, id: AliasId) -> Res<Type> {
        let Alias { env, syntax, .. } = self[id];
        self.force(|s| &mut s[id].ty, env, syntax.span, |s| s.aliased_type(id))
    }

    fn aliased_type(&mut self, id: AliasId) -> Res<Type> {
        let Alias {
            syntax, attributes, ..
        } = self[id];
        let ty = self.resolve_type(syntax)?;
        let align = self.requested_alignment(attributes)?;
        if align == 1 {
            return Ok(ty);
        }
        if let (ast::TypeKind::Class(ast::Class { name: None, .. }), Some(record)) =
            (syntax.kind, self.record_of(ty))
        {
            self[record].min_align = align;
        } else if align != self.layout(ty, syntax.span)?.align {
            return Err(self.unsupported(syntax.span, "typedefs that change a type's alignment"));
        }
        Ok(ty)
    }

    /// Applies a built-in header's `__wl_declared` and `__wl_opaque` to a name of the current scope.
    pub fn restrict_name(&mut self, name: Symbol, attributes: ast::Attributes<'a>) {
        if attributes.is_empty() || self.cx.env.horizon != 0 {
            return;
        }
        if let Some(requirement) = self.attribute_text(attributes, "wl_declared") {
            self.binding_mut(self.cx.env.scope, name).declared = Some(requirement);
        }
        if attributes::has(attributes, "wl_opaque") {
            let failure = self.unknown(Span::NONE, format!("warplens does not model `{name}`"));
            let failure = self.named(failure, name);
            self.bind(name, Entity::Failed(failure));
        }
    }

    fn declare_using(&mut self, name: &'a ast::Name<'a>, expands: bool) {
        let declare = |s: &mut Self| {
            if s.inherit_constructors(name)? {
                return Ok(());
            }
            let (found, dependent) = s.watch_dependence(|s| s.resolve_name(name, Wanted::Any));
            let found = match found {
                Err(Failure::EMPTY_PACK) => return Err(Failure::EMPTY_PACK),
                found => found.unwrap_or_else(Entity::Failed),
            };
            let symbol = last(name).symbol;
            let previous = s
                .binding(s.cx.env.scope, symbol)
                .and_then(|binding| binding.ordinary);
            let merged = s.merge(previous, Some(found)).unwrap_or(found);
            s.bind_dependent(symbol, merged, dependent);
            Ok(())
        };
        let result = if expands {
            self.expand(name.span, declare, |(), _| {})
        } else {
            declare(self)
        };
        if let (Err(failure), ScopeKind::Class(record)) = (result, self[self.cx.env.scope].kind) {
            self[record].unread = Some(failure);
        }
    }

    /// An unreadable declaration matters if it is certainly wrong, or may hold device code.
    fn skip_unreadable(&mut self, text: &'a ast::Unreadable<'a>) {
        let mut failure = self.unreadable(text);
        // Nothing need refer to a kernel, so the output would just lack it.
        let may_be_emitted =
            self.is_c() || text.tokens.iter().any(|token| token.text == sym::GLOBAL);
        if may_be_emitted && self.options.for_code_generation && !text.past_limit {
            failure = self.error(ErrorKind::Syntax, text.span, text.message);
        }
        if self.is_error(failure) || self.is_c() || self.marks_device_code(text.tokens) {
            self.report_missed_code(failure);
        } else {
            self.add_root(Root::Unreadable(text.tokens, failure));
        }
        self.has_unread_declarations = true;
    }

    pub fn marks_device_code(&self, tokens: ast::Tokens) -> bool {
        let mut previous = sym::EMPTY;
        tokens.iter().any(|token| {
            let in_attribute = std::mem::replace(&mut previous, token.text) == sym::L_PAREN;
            matches!(token.text, sym::DEVICE | sym::GLOBAL)
                || in_attribute && matches!(token.text.as_str(), "device" | "global")
        })
    }

    /// Whether a macro of the user's switches off this declaration of a built-in header.
    pub fn hides(&mut self, item: &ast::Item<'a>) -> bool {
        let ast::ItemKind::Declaration(ast::Declaration {
            declarators: [declarator],
            ..
        }) = item.kind
        else {
            return false;
        };
        let conditions = declarator
            .attributes
            .iter()
            .filter(|attribute| attribute.name.as_str() == "wl_unless");
        item.span.is_builtin()
            && conditions
                .flat_map(attributes::strings)
                .map(Symbol::new)
                .inspect(|&name| _ = self.variants.tested_macros.insert(name))
                .any(|name| self.unit.is_macro_defined(name))
    }
}

//! Filing declarations under their names. Nothing here works out a type or a value.

mod conflicts;
mod enumeration;
mod function_type;
mod out_of_line;
mod storage;
mod tag;
mod variable;

pub(crate) use enumeration::Enumeration;
pub(crate) use out_of_line::{Namesakes, OutOfLine};
pub(crate) use variable::Variable;

use crate::attributes;

use crate::collector::{Instantiation, Root};
use crate::names::{POINTS_PER_ITEM, Reading, Wanted, has_mark, is_qualified, last};
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Alias<'a> {
    pub syntax: &'a ast::Type<'a>,
    pub attributes: ast::Attributes<'a>,
    pub env: Env,
    pub ty: Lazy<Type>,
    /// The function type that it stands for, and the scope in which that was written.
    pub function: Option<(&'a ast::FunctionType<'a>, ScopeId)>,
}

/// One declarator with all that surrounds it.
#[derive(Clone, Copy)]
pub(crate) struct Declarator<'a> {
    pub item: &'a ast::Item<'a>,
    pub specifiers: ast::Specifiers,
    pub syntax: &'a ast::Declarator<'a>,
}

impl<'a> Sema<'a> {
    /// Declares all of the unit that a preamble has not.
    pub fn declare_unit(&mut self) {
        let text = &mut self.tables.text;
        (text.preamble, text.tokens, text.is_filed) = (text.tokens, self.unit.tokens(), false);
        let rest = &text.tokens[text.preamble.len()..];
        self.declare_all(rest, false);
        self.tables.text.is_filed = true;
    }

    /// Declares a run of namespace-scope items in the current scope, and gives the last.
    pub fn declare_all(
        &mut self,
        tokens: ast::Tokens<'a>,
        mut in_extern_c: bool,
    ) -> Option<&'a ast::Item<'a>> {
        let mut parser = self.parser(tokens);
        let (mut open, mut last) = (Vec::new(), None);
        let outer = self.cx.env.scope;
        // In C a prototype may be all that shows a mistake, and a text that was postponed is due now.
        let is_unit = self.cx.env.point == u32::MAX;
        loop {
            self.tables.counters.items += u32::from(is_unit) * POINTS_PER_ITEM;
            if is_unit
                && !self.is_c()
                && let Some(outline) = parser.outline()
                && let text = &parser.rest()[..outline.length]
                && self.may_postpone(outline, text)
                && self.postpone(outline, text, in_extern_c)
            {
                parser.skip(outline);
                continue;
            }
            let Some(item) = parser.item(self) else {
                break;
            };
            last = match item.kind {
                ast::ItemKind::OpenNamespace { .. }
                | ast::ItemKind::OpenLinkage { .. }
                | ast::ItemKind::Close => None,
                _ => Some(self.alloc(item)),
            };
            if is_unit && !item.tokens.is_empty() {
                let reading = last.map_or(Reading::Other, Reading::Item);
                self.note_written(item.tokens, reading, in_extern_c);
            }
            match item.kind {
                ast::ItemKind::OpenNamespace { path, .. } => {
                    open.push((self.cx.env.scope, in_extern_c));
                    self.cx.env.scope = self.open_namespace(path);
                    let namespace = self.enclosing_namespace(self.cx.env.scope);
                    self[namespace].is_from_real_library |= self.in_library_header(item.span);
                }
                ast::ItemKind::OpenLinkage { is_c } => {
                    open.push((self.cx.env.scope, in_extern_c));
                    in_extern_c = is_c;
                }
                ast::ItemKind::Close => {
                    (self.cx.env.scope, in_extern_c) = open.pop().unwrap_or((outer, false))
                }
                _ => self.declare_item(last?, in_extern_c),
            }
        }
        self.cx.env.scope = outer;
        last
    }

    fn open_namespace(&mut self, path: &[(Symbol, bool)]) -> ScopeId {
        let mut scope = self.cx.env.scope;
        for &(name, is_inline) in path {
            let parent = scope;
            // A namespace of an inline namespace is extended too ([namespace.def.general]).
            let mut homes = self.with_nominated(parent, 0).into_iter().filter(|&home| {
                home == parent
                    || name != sym::EMPTY
                        && self.program[self.enclosing_namespace(home)].name.is_some()
            });
            let homes = Small::from_iter(&mut homes);
            if let Some(Entity::Namespace(existing)) = homes
                .into_iter()
                .find_map(|home| self.binding(home, name)?.ordinary)
            {
                scope = existing;
                continue;
            }
            scope = self.new_namespace(Some(parent), (name != sym::EMPTY).then_some(name), None);
            self.binding_mut(parent, name).ordinary = Some(Entity::Namespace(scope));
            if is_inline || name == sym::EMPTY {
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
        self.note_reference_parameters(item);
        match item.kind {
            ast::ItemKind::Declaration(declaration) => {
                self.declare_base(item, declaration);
                if declaration.declarators.is_empty() {
                    self.declare_anonymous_union(declaration);
                }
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
            ast::ItemKind::Concept(name, definition) => {
                self.declare_concept(name, item, definition)
            }
            ast::ItemKind::UsingEnum(ref name) => self
                .use_enumerators(name)
                .unwrap_or_else(|_| self.note_unread(item.tokens)),
            ast::ItemKind::UsingNamespace(name) => {
                if let Ok(Entity::Namespace(namespace)) =
                    self.resolve_name(&name, Wanted::Qualifier)
                {
                    let Env { scope, point } = self.here();
                    self.add_directive(scope, namespace, point);
                } else {
                    self.note_unread(item.tokens);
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

    pub fn note_reference_parameters(&mut self, item: &ast::Item) {
        let is_reference = |param: &ast::TemplateParam| {
            matches!(param.kind, ast::TemplateParamKind::Value(ty)
                if matches!(ty.kind, ast::TypeKind::Reference(_)))
        };
        let mut params = item.templates.iter().copied().flatten();
        self.tables.has_reference_parameter |= params.any(is_reference);
    }

    fn declare_anonymous_union(&mut self, declaration: &'a ast::Declaration<'a>) {
        let Some(record) = self.anonymous_class(declaration) else {
            return;
        };
        for (name, ..) in self.named_fields(record) {
            let failure = self.unsupported(Span::NONE, "anonymous unions with static storage");
            self.bind(name, Entity::Failed(failure));
        }
    }

    pub fn declare(&mut self, declarator: Declarator<'a>) {
        let Declarator {
            specifiers, syntax, ..
        } = declarator;
        let Some(name) = &syntax.name else {
            for &name in syntax.bindings {
                let failure =
                    self.unsupported(syntax.span, "structured bindings outside functions");
                self.bind(name, Entity::Failed(failure));
            }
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
        self.in_env(env, |s| match s.declared_function_type(syntax) {
            Some((signature, written_in)) => s.declare_function(declarator, signature, written_in),
            None => s.declare_variable(declarator),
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
        if self.yields_to_namesake(env.scope, name, attributes) {
            return;
        }
        // A real library says again what the built-in headers have.
        let is_builtin = |entity| matches!(entity, Entity::Alias(id) if self[id].env.point == 0);
        if env.point != 0
            && self.in_library_header(syntax.span)
            && self
                .loaded_binding(env.scope, name)
                .and_then(|it| it.ordinary)
                .is_some_and(is_builtin)
        {
            return;
        }
        let id = AliasId(push(
            &mut self.tables.aliases,
            Alias {
                syntax,
                attributes,
                env,
                ty: Lazy::Pending,
                function: None,
            },
        ));
        self.note_function_typedef(id, name);
        self.tables.has_aligned_typedef |= attributes::has(attributes, "aligned");
        let mut entity = Entity::Alias(id);
        let mut dependent = false;
        let previous = self
            .binding(env.scope, name)
            .and_then(|binding| binding.ordinary);
        // A later local could hide a name that this one uses, and a repeated typedef may use itself.
        if self.in_function_scope() || previous.is_some() && env.point != 0 {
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
            match self[env.scope].kind {
                ScopeKind::Class(record) if self[env.scope].templated => {
                    self[record].qualified_aliases.push(id)
                }
                _ => self.add_root(Root::Alias(id)),
            }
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
        } else if align < self.layout(ty, syntax.span)?.align && self.options.for_code_generation {
            return Err(self.unsupported(syntax.span, "typedefs that lower a type's alignment"));
        }
        Ok(ty)
    }

    /// The alignment that a typedef gives what is declared with it. It is no part of the type, so
    /// templates do not see it.
    pub fn typedef_alignment(&mut self, syntax: &'a ast::Type<'a>) -> Res<Option<u64>> {
        let name = match &syntax.kind {
            _ if !self.tables.has_aligned_typedef => return Ok(None),
            ast::TypeKind::Array(element, _) => return self.typedef_alignment(element),
            ast::TypeKind::Named(name) => name,
            _ => return Ok(None),
        };
        let Ok(Some(Entity::Alias(id))) = self.find_name(name, Wanted::Any) else {
            return Ok(None);
        };
        let Alias {
            syntax,
            attributes,
            env,
            ..
        } = self[id];
        self.enter(env, syntax.span, |s| {
            match attributes::has(attributes, "aligned") {
                true => s.requested_alignment(attributes).map(Some),
                // Only an earlier typedef is followed, so a repeated one ends the search.
                false
                    if matches!(
                        syntax.kind,
                        ast::TypeKind::Named(inner) if last(&inner).symbol == last(name).symbol
                    ) =>
                {
                    Ok(None)
                }
                false => s.typedef_alignment(syntax),
            }
        })
    }

    /// The alignment that a declaration asks for, by its attributes or its typedef, or 1.
    pub fn declared_alignment(&mut self, syntax: &'a ast::Declarator<'a>) -> Res<u64> {
        Ok(self
            .requested_alignment(syntax.attributes)?
            .max(self.typedef_alignment(syntax.ty)?.unwrap_or(1)))
    }

    /// Applies a built-in header's `__wl_declared` and `__wl_opaque` to a name of the current scope.
    pub fn restrict_name(&mut self, name: Symbol, attributes: ast::Attributes<'a>) {
        if attributes.is_empty() || self.cx.env.point != 0 {
            return;
        }
        if let Some(requirement) = self.restriction(attributes) {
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
            if let (ast::SegmentKind::Conversion(_), Ok(_)) = (last(name).kind, found) {
                return Ok(());
            }
            let found = match found {
                Err(Failure::EmptyPack) => return Err(Failure::EmptyPack),
                found => found.unwrap_or_else(Entity::Failed),
            };
            let symbol = last(name).symbol;
            let previous = s
                .binding(s.cx.env.scope, symbol)
                .and_then(|binding| binding.ordinary);
            let merged = s.merge(previous, Some(found)).unwrap_or(found);
            s.bind_dependent(symbol, merged, dependent);
            // `using ::stat;` brings the class as well as the function.
            if let (Entity::Functions(_), false) = (found, s.in_function_scope())
                && let Ok(Some(Entity::Namespace(from))) = s.resolve_qualifier(name)
                && let Some(tag) = s.binding(from, symbol).and_then(|it| it.tag)
            {
                s.binding_mut(s.cx.env.scope, symbol).tag = Some(tag);
            }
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
        self.tables.unread.may_be_valid |= !text.certain && !self.in_library_header(text.span);
        // Nothing need refer to a kernel, so the output would just lack it.
        let may_be_emitted =
            self.is_c() || text.tokens.iter().any(|token| token.text == sym::GLOBAL);
        if may_be_emitted && self.options.for_code_generation && !text.past_limit {
            failure = self.error(ErrorKind::Syntax, text.span, text.message);
        }
        let is_own_device_code =
            self.marks_device_code(text.tokens) && !self.in_library_header(text.span);
        if self.is_error(failure) || self.is_c() || may_be_emitted || is_own_device_code {
            self.report_missed_code(failure);
        } else {
            self.add_root(Root::Unreadable(text.tokens, failure));
        }
        self.note_unread(text.tokens);
    }

    pub(super) fn note_unread(&mut self, tokens: ast::Tokens) {
        match tokens.first() {
            Some(first) if self.in_library_header(first.span) => self
                .tables
                .unread
                .words
                .extend(tokens.iter().map(|token| token.text)),
            _ => self.tables.unread.in_user_code = true,
        }
    }

    pub fn marks_device_code(&self, tokens: ast::Tokens) -> bool {
        has_mark(tokens, sym::DEVICE) || has_mark(tokens, sym::GLOBAL)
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
                .any(|name| self.is_macro_defined(name))
    }
}

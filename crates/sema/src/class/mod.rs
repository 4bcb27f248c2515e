//! Classes. Their members are declared when a name is first sought in them, and they are laid out
//! when an object or a size is first needed.

mod comparisons;
mod deleted;
mod generated;
mod layout;
mod rules;
mod special;
mod virtual_bases;
mod virtuals;

pub(crate) use special::{Special, Traits};
pub(crate) use virtuals::Overrider;

use crate::declare::Declarator;
use crate::expr::Closure;
use crate::names::last;
use crate::prelude::*;
use crate::variants::Parsed;

#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub syntax: &'a ast::Class<'a>,
    pub env: Env,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct BaseClass {
    pub record: RecordId,
    pub dependent: bool,
    pub is_virtual: bool,
    pub access: ast::Access,
}

#[derive(Clone, Copy)]
pub(crate) struct DataMember<'a> {
    pub syntax: &'a ast::Declarator<'a>,
    pub is_mutable: bool,
    pub access: ast::Access,
}

#[derive(Default, Clone)]
pub(crate) struct Class<'a> {
    /// The scope that it is declared in.
    pub outer: ScopeId,
    pub definition: Option<Definition<'a>>,
    /// Holds the members, once they are declared.
    pub scope: Option<ScopeId>,
    /// Holds the friends that are defined inside the class.
    pub friends: Option<ScopeId>,
    pub bases: ThinVec<BaseClass>,
    /// Direct and indirect ones, each as often as it occurs.
    base_count: u32,
    pub members: ThinVec<DataMember<'a>>,
    pub methods: ThinVec<DeclId>,
    pub assertions: ThinVec<&'a ast::Item<'a>>,
    /// In an instance, the typedefs of a member of another class, which that may lack.
    pub qualified_aliases: ThinVec<AliasId>,
    /// The indices of the bases whose constructors it inherits.
    pub inherited_constructors: ThinVec<u32>,
    /// For an anonymous struct or union, the class and field that it is.
    pub anonymous_in: Option<(RecordId, u32)>,
    /// The scopes that its name and template arguments bring to argument-dependent lookup.
    pub associated: Option<&'a [ScopeId]>,
    pub closure: Option<&'a Closure<'a>>,
    /// A base or member that could not be read, and that any missing name may be in.
    pub unread: Option<Failure>,
    /// An unreadable member that may be device code.
    pub unread_code: Option<Failure>,
    /// Why it has no layout although it is complete.
    pub unknown_part: Option<Failure>,
    /// The `__wl_declared` of a specialisation.
    pub declared: Option<RequirementId>,
    pub min_align: u64,
    /// It or a base has a member or a base that is not public.
    pub restricts_access: bool,
    /// Direct or indirect.
    pub has_virtual_base: bool,
    /// It holds a built-in member that only some releases have.
    pub varies_by_release: bool,
    /// Set when it is completed, if it has any.
    pub virtual_bases: Option<Box<virtual_bases::VirtualBases>>,
    pub friend_names: ThinVec<Symbol>,
    pub befriends_any_class: bool,
    /// Its `operator<=>() = default`, which implies an `==`.
    pub defaulted_ordering: Option<DeclId>,

    pub completion: Lazy<()>,
    pub traits: Traits,
    pub placement: layout::Placement,
    pub tables: ThinVec<virtuals::Table>,
    pub is_checked: bool,
    pub is_required: bool,
    pub is_host_required: bool,
}

impl<'a> Class<'a> {
    fn add_member(&mut self, member: DataMember<'a>) -> u32 {
        self.members.push(member);
        self.members.len() as u32 - 1
    }
}

impl<'a> Sema<'a> {
    pub fn new_record(
        &mut self,
        name: Option<Symbol>,
        outer: ScopeId,
        is_union: bool,
        span: Span,
    ) -> Res<RecordId> {
        self.check_size(span)?;
        let record = Record {
            name,
            owner: self.owner_of(outer),
            instance_of: None,
            lambda: None,
            is_union,
            layout: None,
            layout_as_base: Layout { size: 0, align: 1 },
            bases: &[],
            fields: &[],
            is_trivial_for_calls: true,
            destructor: None,
            vtables: &[],
            span,
        };
        self.tables.classes.push(Class {
            outer,
            min_align: 1,
            ..Class::default()
        });
        self.program.types.add_record();
        Ok(RecordId(push(&mut self.program.records, record)))
    }

    /// Notes that the current code relies on the class, so that its assertions must hold.
    pub fn note_record(&mut self, record: RecordId) {
        if !self.cx.unevaluated && self.frame.function.is_some() && !self[record].is_required {
            self.frame.effects.records.push(record);
        }
    }

    pub fn friend_scope(&mut self, record: RecordId) -> ScopeId {
        let scope = self[record]
            .friends
            .unwrap_or_else(|| self.new_scope(self[record].outer, ScopeKind::Block));
        *self[record].friends.insert(scope)
    }

    /// Whether the class has a definition, for which a template's specialisation is chosen.
    pub fn is_defined(&mut self, record: RecordId) -> Res<bool> {
        if self[record].definition.is_none() && self[record].scope.is_none() {
            self.choose_definition(record)?;
        }
        if let Some(definition) = self[record].definition
            && self.program[record].instance_of.is_none()
            && matches!(self.program[record].owner, Owner::Namespace(_))
        {
            let latest = &mut self.tables.counters.latest_definition;
            *latest = definition.env.point.max(*latest);
        }
        let is_defined = self[record].definition.is_some() || self[record].scope.is_some();
        if !is_defined {
            self.note_gap(Gap::Class(record));
        }
        Ok(is_defined)
    }

    pub fn member_scope(&mut self, record: RecordId) -> Res<ScopeId> {
        self.member_scope_for(record, Span::NONE)
    }

    /// The same for the code at `span`, which is wrong if the class has no definition.
    pub fn member_scope_for(&mut self, record: RecordId, span: Span) -> Res<ScopeId> {
        self.is_defined(record)?;
        if let Some(scope) = self[record].scope {
            return Ok(scope);
        }
        let Some(Definition { syntax, env }) = self[record].definition else {
            return Err(self.incomplete(record, span));
        };
        self.check_size(syntax.span)?;
        let scope = self.new_scope(env.scope, ScopeKind::Class(record));
        self[record].scope = Some(scope);
        let declared = self.enter(env, syntax.span, |s| {
            s.cx.subject = syntax.name.map_or(crate::state::Subject::None, |name| {
                crate::state::Subject::Named(last(&name).symbol)
            });
            s.resolve_bases(record, syntax);
            s.cx.env.scope = scope;
            if let Some(name) = &syntax.name
                && !s.is_c()
            {
                let ty = s.record_type(record);
                s.binding_mut(scope, last(name).symbol).tag = Some(ty);
            }
            s.declare_members(record, syntax);
            s.declare_implied_equality(record);
            s.note_instance(record);
            Ok(())
        });
        declared
            .inspect_err(|&failure| self[record].unread = Some(failure))
            .map(|()| scope)
    }

    fn resolve_bases(&mut self, record: RecordId, syntax: &'a ast::Class<'a>) {
        for base in syntax.bases {
            let resolve = |s: &mut Self| {
                let (ty, dependent) = s.watch_dependence(|s| s.resolve_concrete(base.ty));
                let class = s
                    .record_of(ty?)
                    .ok_or_else(|| s.ill_formed(base.ty.span, "only a class can be a base"))?;
                s.member_scope_for(class, base.ty.span)?;
                if class == record || s.base_path(class, record).is_some() {
                    return Err(s.ill_formed(base.ty.span, "a class cannot derive from itself"));
                }
                s[record].base_count += s[class].base_count + 1;
                if s[record].base_count > crate::limits::BASES {
                    return Err(s.past_limit(
                        base.ty.span,
                        "this class has",
                        crate::limits::BASES,
                        "bases",
                    ));
                }
                s[record].restricts_access |=
                    base.access != ast::Access::Public || s[class].restricts_access;
                s[record].has_virtual_base |= base.is_virtual || s[class].has_virtual_base;
                s[record].bases.push(BaseClass {
                    record: class,
                    dependent,
                    is_virtual: base.is_virtual,
                    access: base.access,
                });
                Ok(())
            };
            let resolved = if base.expands {
                self.expand(base.ty.span, resolve, |(), _| {})
            } else {
                resolve(self)
            };
            if let Err(failure) = resolved {
                self[record].unread = Some(self.hard(failure));
            }
        }
    }

    fn declare_members(&mut self, record: RecordId, syntax: &'a ast::Class<'a>) {
        let tokens = syntax.body.unwrap_or_default();
        self.cx.access = if syntax.is_class {
            ast::Access::Private
        } else {
            ast::Access::Public
        };
        if tokens.is_empty() {
            return;
        }
        if let Some(&Parsed { items, .. }) = self.tables.parsed.members.get(&Address::of(tokens)) {
            return items
                .iter()
                .for_each(|item| self.declare_member(record, item));
        }
        let text = self.variants.exchangeable_text(tokens);
        let mut parser = self.parser(text);
        let name = syntax.name.as_ref().map(|name| last(name).symbol);
        let mut items = Vec::new();
        while let Some(item) = parser.member(name, self) {
            let item = self.alloc(item);
            self.declare_member(record, item);
            items.push(item);
        }
        let items = self.slice(&items);
        self.tables
            .parsed
            .members
            .insert(Address::of(tokens), Parsed { text, items });
    }

    fn declare_member(&mut self, record: RecordId, item: &'a ast::Item<'a>) {
        self.note_reference_parameters(item);
        self[record].restricts_access |=
            self.cx.access != ast::Access::Public && !matches!(item.kind, ast::ItemKind::Access(_));
        match item.kind {
            _ if self.hides(item) => {}
            ast::ItemKind::Access(access) => self.cx.access = access,
            ast::ItemKind::StaticAssert(..) => self[record].assertions.push(item),
            ast::ItemKind::Unreadable(text) => {
                let failure = self.unreadable(&text);
                if self.is_error(failure) {
                    self.report(failure);
                }
                self[record].unread = Some(self.hard(failure));
                if self.marks_device_code(text.tokens) {
                    self[record].unread_code = Some(failure);
                }
            }
            ast::ItemKind::Declaration(declaration) => {
                let specifiers = declaration.specifiers;
                if specifiers.is_friend {
                    self.befriend(record, declaration);
                }
                self.declare_base(item, declaration);
                if declaration.declarators.is_empty() && !specifiers.is_friend {
                    self.declare_anonymous_member(record, declaration);
                }
                for syntax in declaration.declarators {
                    let is_function = matches!(syntax.ty.kind, ast::TypeKind::Function(_));
                    if is_function
                        || specifiers.is_static
                        || specifiers.is_typedef
                        || specifiers.is_friend
                    {
                        self.declare(Declarator {
                            item,
                            specifiers,
                            syntax,
                        });
                        continue;
                    }
                    let member = DataMember {
                        syntax,
                        is_mutable: specifiers.is_mutable,
                        access: self.cx.access,
                    };
                    let index = self[record].add_member(member);
                    if let Some(name) = syntax.name.as_ref().map(|name| last(name).symbol)
                        && !self.yields_to_namesake(self.cx.env.scope, name, syntax.attributes)
                    {
                        self.bind(name, Entity::Field(record, index));
                        self.restrict_name(name, syntax.attributes);
                    }
                }
            }
            _ => self.declare_item(item, false),
        }
    }

    /// The class of `union { ... };` or `struct { ... };`.
    pub fn anonymous_class(&mut self, declaration: &'a ast::Declaration<'a>) -> Option<RecordId> {
        let ast::TypeKind::Class(class @ ast::Class { name: None, .. }) = declaration.base.kind
        else {
            return None;
        };
        let record = self.record_of(self.defined_tag(class)?)?;
        self.member_scope(record).ok().map(|_| record)
    }

    fn declare_anonymous_member(
        &mut self,
        record: RecordId,
        declaration: &'a ast::Declaration<'a>,
    ) {
        // Only some toolkits have this built-in member.
        if let ast::TypeKind::Class(class) = declaration.base.kind
            && declaration.span.is_builtin()
            && self.is_absent(class.attributes, Dependent::Anything)
        {
            return;
        }
        let Some(inner) = self.anonymous_class(declaration) else {
            return;
        };
        let syntax = self.alloc(ast::Declarator {
            name: None,
            bindings: &[],
            ty: declaration.base,
            attributes: &[],
            asm_label: None,
            bit_width: None,
            init: ast::Initializer::None,
            span: declaration.span,
        });
        let member = DataMember {
            syntax,
            is_mutable: false,
            access: self.cx.access,
        };
        let index = self[record].add_member(member);
        self[inner].anonymous_in = Some((record, index));
        for (name, holder, index) in self.named_fields(inner) {
            self.bind(name, Entity::Field(holder, index));
            // Later releases of the toolkit have moved some fields into unions.
            self.binding_mut(self.cx.env.scope, name).declared = None;
        }
    }

    /// The named data members of a class and of the anonymous classes in it.
    pub fn named_fields(&self, record: RecordId) -> Vec<(Symbol, RecordId, u32)> {
        let mut all = Vec::new();
        for (member, index) in self[record].members.iter().zip(0..) {
            if let Some(name) = &member.syntax.name {
                all.push((last(name).symbol, record, index));
            } else if let (ast::TypeKind::Class(class), Some(scope)) =
                (member.syntax.ty.kind, self[record].scope)
            {
                let inner = self
                    .tables
                    .tag_definitions
                    .get(&(Address::of(class), scope));
                all.extend(
                    inner
                        .and_then(|&ty| self.record_of(ty))
                        .into_iter()
                        .flat_map(|inner| self.named_fields(inner)),
                );
            }
        }
        all
    }

    /// Whether this using-declaration is `using Base::Base;`, which it then carries out.
    pub fn inherit_constructors(&mut self, name: &'a ast::Name<'a>) -> Res<bool> {
        let (ScopeKind::Class(record), [.., qualifier, member]) =
            (self[self.cx.env.scope].kind, name.segments)
        else {
            return Ok(false);
        };
        let Some(Entity::Type(ty)) = self.resolve_qualifier(name)? else {
            return Ok(false);
        };
        let base = self.record_of(ty);
        if !matches!(member.kind, ast::SegmentKind::Plain)
            || qualifier.symbol != member.symbol
                && base.and_then(|base| self.program[base].name) != Some(member.symbol)
        {
            return Ok(false);
        }
        let index = self[record]
            .bases
            .iter()
            .position(|other| Some(other.record) == base);
        self[record]
            .inherited_constructors
            .extend(index.map(|index| index as u32));
        Ok(true)
    }

    /// The base indices that lead from `derived` down to `base`. Its members must be declared.
    pub fn base_path(&self, derived: RecordId, base: RecordId) -> Option<Small<u32>> {
        let mut seen = Small::new();
        let mut path = Small::new();
        self.find_base(derived, base, &mut path, &mut seen)
            .then_some(path)
    }

    fn find_base(
        &self,
        from: RecordId,
        base: RecordId,
        path: &mut Small<u32>,
        seen: &mut Small<RecordId>,
    ) -> bool {
        if from == base {
            return true;
        }
        // Only where the way forks can a second visit multiply the work.
        if self[from].bases.len() > 1 {
            if seen.contains(&from) {
                return false;
            }
            seen.push(from);
        }
        self[from].bases.iter().zip(0..).any(|(next, index)| {
            path.push(index);
            self.find_base(next.record, base, path, seen) || path.pop().is_none()
        })
    }

    /// How many steps `from` derives from `to`: 0 for the same class.
    pub fn derivation(&mut self, from: Type, to: Type) -> Res<Option<Small<u32>>> {
        let (Some(derived), Some(base)) = (self.record_of(from), self.record_of(to)) else {
            return Ok(None);
        };
        if derived != base && self.is_defined(derived)? {
            self.member_scope(derived)?;
        }
        Ok(self.base_path(derived, base))
    }
}

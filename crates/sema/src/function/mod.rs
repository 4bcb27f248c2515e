//! Function declarations, overload sets, and the functions that they give rise to.

mod body;
mod crowded;
mod definition;
mod kernel;
mod rtc;
mod signature;

use rustc_hash::FxHashMap;

pub(crate) use signature::same_shape;

use crate::attributes;
use crate::collector::Root;
use crate::declare::Declarator;
use crate::names::last;
use crate::prelude::*;
use crate::state::Effects;
use crate::types::qualifiers;

/// Constructors and destructors are filed under names that no source can spell.
pub(crate) const CONSTRUCTOR: Symbol = sym::L_BRACE;
pub(crate) const DESTRUCTOR: Symbol = sym::TILDE;

#[derive(Default, Clone)]
pub(crate) struct OverloadSet {
    pub scope: Option<ScopeId>,
    pub decls: Vec<DeclId>,
    /// How many of `decls` were compared with the earlier ones, to find redeclarations.
    compared: usize,
    crowd: Option<Box<crowded::Crowd>>,
    pub has_template: bool,
    /// `template <> void f<int>()`
    specializations: Vec<DeclId>,
    /// How many of them are known to be linked to their instances.
    attached: usize,
}

impl OverloadSet {
    /// What it has that an earlier state of it lacks.
    pub fn added_since(&self, earlier: &Self) -> impl Iterator<Item = DeclId> + use<'_> {
        let specializations = &self.specializations[earlier.specializations.len()..];
        self.decls[earlier.decls.len()..]
            .iter()
            .chain(specializations)
            .copied()
    }
}

/// One declaration of a function or function template.
#[derive(Clone)]
pub(crate) struct Declared<'a> {
    pub head: &'a Head<'a>,
    pub signature: Lazy<FunctionType<'a>>,
    /// It declares the same function as another, which stands for both.
    pub is_superseded: bool,
    /// The declaration that has this one among its `redeclarations`.
    pub redeclares: Option<DeclId>,
    pub redeclarations: ThinVec<DeclId>,
    /// The function that a non-template declares, or that an explicit specialisation defines.
    pub function: Lazy<FunctionId>,
    /// Whether the constraints of a non-template hold.
    pub satisfied: Lazy<bool>,
    pub guide: crate::template::ImpliedGuide<'a>,
    pub template_id: Option<TemplateId>,
    pub instances: FxHashMap<Args<'a>, Res<FunctionId>>,
}

/// What a function declaration says.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub name: Symbol,
    pub kind: FunctionKind,
    pub syntax: &'a ast::FunctionType<'a>,
    pub template: Option<Params<'a>>,
    /// The arguments after the name of an explicit specialisation or instantiation.
    pub written_args: Option<&'a [ast::TemplateArg<'a>]>,
    pub specifiers: ast::Specifiers,
    pub attributes: ast::Attributes<'a>,
    pub asm_label: Option<&'a str>,
    pub implementation: Implementation<'a>,
    pub env: Env,
    pub owner: Owner,
    pub set: Option<SetId>,
    pub access: ast::Access,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Implementation<'a> {
    Absent,
    Body(ast::Tokens<'a>),
    /// Implicit, or `= default`.
    Generated,
    Deleted,
    Pure,
}

impl Head<'_> {
    pub fn is_builtin(&self) -> bool {
        self.env.point == 0
    }

    pub fn has_body(&self) -> bool {
        matches!(self.implementation, Implementation::Body(_))
    }

    pub fn takes_this(&self) -> bool {
        !matches!(self.kind, FunctionKind::Free | FunctionKind::Constructor)
    }

    /// What tells overloads with equal parameters apart.
    pub fn object_qualifiers(&self) -> (Qualifiers, ast::RefQualifier) {
        (self.this_qualifiers(), self.syntax.ref_qualifier)
    }

    pub fn this_qualifiers(&self) -> Qualifiers {
        qualifiers(self.syntax.qualifiers).cv()
    }
}

#[derive(Clone)]
pub(crate) struct FunctionState<'a> {
    pub decl: DeclId,
    /// The declaration's environment with the template's arguments bound.
    pub env: Env,
    pub analysis: Lazy<()>,
    /// The text that was analysed, if it has any.
    pub text: Option<crate::variants::BodyKey>,
    /// Its result type as declared, if that has `auto` and the body was read for it.
    pub written_result: Option<Type>,
    /// It stands in a body that has been analysed again.
    pub is_replaced: bool,
    pub effects: Effects,
    pub is_root: bool,
    pub is_explicit_instance: bool,
    pub is_extern_instance: bool,
    /// How many instantiations lead to it.
    pub generation: u32,
    pub is_required: bool,
    pub is_host_required: bool,
    pub noexcept: Lazy<bool>,
    /// For a member that the compiler writes: whether its parts keep it from doing so.
    pub deleted: Lazy<bool>,
    /// A variable needs it, or its body was read for other instances too.
    pub is_needed_by_all: bool,
    pub specialization: Option<DeclId>,
    /// The analysed body. It is published in the program once device code needs it.
    pub body: Option<&'a Body<'a>>,
}

pub(crate) const GENERATED_SYNTAX: &ast::FunctionType<'static> = &ast::FunctionType {
    is_result_trailing: false,
    result: &ast::Type {
        kind: ast::TypeKind::Void,
        qualifiers: NO_QUALIFIERS,
        span: Span::NONE,
    },
    params: &[],
    variadic: false,
    qualifiers: NO_QUALIFIERS,
    ref_qualifier: RefQualifier::None,
    noexcept: ast::Noexcept::Unspecified,
    constraint: None,
};
const NO_QUALIFIERS: ast::Qualifiers = ast::Qualifiers {
    is_const: false,
    is_volatile: false,
    is_restrict: false,
};

impl<'a> Sema<'a> {
    /// Reads a function declarator that belongs to `owner`.
    pub fn function_head(
        &mut self,
        declarator: Declarator<'a>,
        mut syntax: &'a ast::FunctionType<'a>,
        owner: Owner,
    ) -> Option<Head<'a>> {
        let name = declarator.syntax.name.as_ref()?;
        let segment = last(name);
        let is_allocation = matches!(
            segment.symbol.as_str(),
            "operatornew" | "operatornew[]" | "operatordelete" | "operatordelete[]"
        );
        let kind = match (segment.kind, owner) {
            (ast::SegmentKind::Destructor, _) => FunctionKind::Destructor,
            (ast::SegmentKind::Conversion(result), _) => {
                syntax = self.alloc(ast::FunctionType { result, ..*syntax });
                FunctionKind::Conversion
            }
            (_, Owner::Record(record)) if self.program[record].name == Some(segment.symbol) => {
                FunctionKind::Constructor
            }
            (_, Owner::Record(_)) if !declarator.specifiers.is_static && !is_allocation => {
                FunctionKind::Method
            }
            _ => FunctionKind::Free,
        };
        Some(Head {
            name: segment.symbol,
            kind,
            syntax,
            template: declarator.item.templates.last().copied(),
            written_args: segment.args,
            specifiers: declarator.specifiers,
            attributes: declarator.syntax.attributes,
            asm_label: declarator.syntax.asm_label,
            implementation: match declarator.syntax.init {
                ast::Initializer::Body(tokens) => Implementation::Body(tokens),
                ast::Initializer::Defaulted => Implementation::Generated,
                ast::Initializer::Deleted => Implementation::Deleted,
                ast::Initializer::None => Implementation::Absent,
                _ => Implementation::Pure,
            },
            env: self.here(),
            owner,
            set: None,
            access: self.cx.access,
            span: name.span,
        })
    }

    /// The head of a member that the compiler writes.
    pub fn generated_head(
        &self,
        name: Symbol,
        kind: FunctionKind,
        record: RecordId,
        env: Env,
    ) -> Head<'a> {
        Head {
            name,
            kind,
            syntax: GENERATED_SYNTAX,
            template: None,
            written_args: None,
            specifiers: ast::Specifiers {
                is_inline: true,
                is_constexpr: true,
                ..ast::Specifiers::default()
            },
            attributes: &[],
            asm_label: None,
            implementation: Implementation::Generated,
            env,
            owner: Owner::Record(record),
            set: None,
            access: ast::Access::Public,
            span: self.program[record].span,
        }
    }

    pub fn declare_function(
        &mut self,
        declarator: Declarator<'a>,
        syntax: &'a ast::FunctionType<'a>,
        written_in: ScopeId,
    ) {
        let scope = self.cx.env.scope;
        let namespace = self.enclosing_namespace(scope);
        let (home, owner) = match self[scope].kind {
            ScopeKind::Class(record) if declarator.specifiers.is_friend => {
                (self.friend_scope(record), Owner::Namespace(namespace))
            }
            ScopeKind::Class(record) => (scope, Owner::Record(record)),
            _ => (self[namespace].scope, Owner::Namespace(namespace)),
        };
        let Some(mut head) = self.function_head(declarator, syntax, owner) else {
            return;
        };
        head.env.scope = written_in;
        // A specialisation goes to its template, which may be in an inline namespace ([temp.expl.spec]).
        let home = match (head.template, owner) {
            (Some([]), Owner::Namespace(_))
                if let Ok(Some(Entity::Functions(&[set]))) =
                    self.lookup_in(home, head.name, crate::names::Wanted::Any, head.span) =>
            {
                self[set].scope.unwrap_or(home)
            }
            _ => home,
        };
        let is_defined = !matches!(head.implementation, Implementation::Absent);
        // Only a plain function can be new to its namespace and called without a second declaration.
        let is_plain = head.template.is_none()
            && head.written_args.is_none()
            && declarator
                .syntax
                .name
                .is_some_and(|name| !crate::names::is_qualified(&name));
        if declarator.specifiers.is_friend && !is_defined {
            if is_plain {
                self.add_function(home, head);
            }
            return;
        }
        // A comparison that is defaulted where it is first declared ([dcl.fct.def.default]).
        head.specifiers.is_constexpr |= matches!(head.implementation, Implementation::Generated)
            && matches!(
                head.name.as_str().strip_prefix("operator"),
                Some("==" | "!=" | "<" | ">" | "<=" | ">=" | "<=>")
            );
        head.specifiers.is_inline |=
            matches!(self[scope].kind, ScopeKind::Class(_)) && head.has_body();
        let decl = self.add_function(home, head);
        if !self.options.dialect.has_host {
            self.check_not_host_function(decl);
        }
        if let Owner::Record(record) = owner {
            self[record].methods.push(decl);
            self[record].restricts_access |= head.access != ast::Access::Public;
        } else if !self[scope].templated && head.template.is_none_or(<[_]>::is_empty) {
            self.add_root(Root::Function(decl));
        }
        if let (Implementation::Generated, "operator<=>", ScopeKind::Class(record)) =
            (head.implementation, head.name.as_str(), self[scope].kind)
        {
            self[record].defaulted_ordering = Some(decl);
        }
        if self.in_function_scope()
            && let Some(set) = self[decl].head.set
        {
            self.bind(head.name, Entity::Functions(self.slice(&[set])));
        }
    }

    pub fn new_declared(&mut self, head: Head<'a>) -> DeclId {
        let declared = Declared {
            head: self.alloc(head),
            signature: Lazy::Pending,
            is_superseded: false,
            redeclares: None,
            redeclarations: ThinVec::new(),
            function: Lazy::Pending,
            satisfied: Lazy::Pending,
            guide: Default::default(),
            template_id: None,
            instances: FxHashMap::default(),
        };
        DeclId(push(&mut self.tables.declared, declared))
    }

    /// Files a function in the overload set of its name in `home`.
    pub fn add_function(&mut self, home: ScopeId, head: Head<'a>) -> DeclId {
        let set = self.own_set(home, filing_name(&head));
        let decl = self.new_declared(Head {
            set: Some(set),
            ..head
        });
        match head.template {
            Some([]) => self[set].specializations.push(decl),
            template => {
                self[set].has_template |= template.is_some();
                self[set].decls.push(decl);
            }
        }
        decl
    }

    /// The set of functions that `home` itself declares under `name`, beside those it imports.
    fn own_set(&mut self, home: ScopeId, name: Symbol) -> SetId {
        let sets = match self.binding_mut(home, name).ordinary {
            Some(Entity::Functions(sets)) => sets,
            // `Handler<int> f;` may have declared this function, and earlier calls no longer see it.
            Some(Entity::Global(_)) => {
                self.tables.unread.words.insert(name);
                &[]
            }
            _ => &[],
        };
        if let Some(&set) = sets.iter().find(|&&set| self[set].scope == Some(home)) {
            return set;
        }
        let set = SetId(push(
            &mut self.tables.sets,
            OverloadSet {
                scope: Some(home),
                ..OverloadSet::default()
            },
        ));
        let sets: Small<_> = std::iter::once(set).chain(sets.iter().copied()).collect();
        self.binding_mut(home, name).ordinary = Some(Entity::Functions(self.slice(&sets)));
        set
    }

    /// The distinct functions and templates in `sets` that were declared by `point`.
    pub fn overloads(&mut self, sets: &[SetId], point: u32) -> Vec<DeclId> {
        let mut all = Vec::new();
        for &set in sets {
            self.find_redeclarations(set);
            all.extend(self[set].decls.iter().filter(|&&decl| {
                let Declared {
                    head,
                    is_superseded,
                    redeclarations,
                    ..
                } = &self[decl];
                !is_superseded
                    && (head.env.point <= point
                        || matches!(head.owner, Owner::Record(_))
                        || head.specifiers.is_friend
                        // One in a block is filed when its function is read, and may be the earlier.
                        || redeclarations.iter().any(|&it| self[it].head.env.point <= point))
            }));
        }
        all
    }

    /// For a friend that its class only declares, the declaration in the namespace, if there is one.
    pub fn beyond_friend(&mut self, decl: DeclId) -> DeclId {
        let head = self[decl].head;
        let (true, Implementation::Absent, Owner::Namespace(namespace)) =
            (head.specifiers.is_friend, head.implementation, head.owner)
        else {
            return decl;
        };
        let binding = self.binding(self[namespace].scope, head.name).copied();
        let (Some(Entity::Functions(sets)), Ok(own)) =
            (binding.and_then(|it| it.ordinary), self.signature(decl))
        else {
            return decl;
        };
        let namesakes = self.overloads(sets, u32::MAX);
        let same = namesakes.into_iter().find(|&other| {
            self[other].head.template.is_none()
                && self
                    .signature(other)
                    .is_ok_and(|it| self.same_params(own, it))
        });
        same.unwrap_or(decl)
    }

    pub fn execution_space(&self, decl: DeclId) -> ExecutionSpace {
        let heads = std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .map(|&decl| self[decl].head);
        let (mut host, mut device) = (false, self.is_c());
        for attribute in heads.flat_map(|head| head.attributes) {
            match attribute.name.as_str() {
                "global" | "nvptx_kernel" | "amdgpu_kernel" | "device_kernel" => {
                    return ExecutionSpace::Kernel;
                }
                "device" => device = true,
                "host" => host = true,
                _ => {}
            }
        }
        let head = self[decl].head;
        match (host, device) {
            (false, true) => ExecutionSpace::Device,
            (true, true) => ExecutionSpace::HostDevice,
            (false, false)
                if matches!(
                    head.owner,
                    Owner::Record(record) if self[record].closure.is_some_and(|it| it.is_host)
                ) =>
            {
                ExecutionSpace::Host
            }
            (false, false) if self.options.dialect.default_device && !head.is_builtin() => {
                ExecutionSpace::Device
            }
            _ if self.is_device_math(decl) => ExecutionSpace::HostDevice,
            // Whether device code may call these is a rule of its own, in `collector::spaces`.
            _ if head.specifiers.is_constexpr
                || matches!(head.implementation, Implementation::Generated) =>
            {
                ExecutionSpace::HostDevice
            }
            _ => ExecutionSpace::Host,
        }
    }

    pub fn is_marked_for_device(&self, decl: DeclId) -> bool {
        let mut heads = std::iter::once(&decl)
            .chain(&self[decl].redeclarations)
            .map(|&decl| self[decl].head);
        self.is_c()
            || self.options.dialect.default_device
            || heads.any(|head| {
                head.attributes
                    .iter()
                    .any(|it| matches!(it.name.as_str(), "device" | "global"))
            })
    }

    /// Whether it is the real C++ library's overload of a math function, which nvcc gives the device too.
    pub fn is_device_math(&self, decl: DeclId) -> bool {
        let head = self[decl].head;
        let is_device = |found: warplens_headers::Declaration| {
            found.namespace().is_empty()
                && warplens_headers::header_name(found.header()).starts_with("implicit/")
                && self.marks_device_code(found.tokens())
        };
        matches!(
            head.owner,
            Owner::Namespace(id) if self.program[id].name.is_some_and(|name| name.as_str() == "std")
        ) && !matches!(head.name.as_str(), "min" | "max")
            && !head.name.as_str().starts_with("operator")
            && !head
                .syntax
                .params
                .iter()
                .any(|param| matches!(param.ty.kind, ast::TypeKind::Reference(_)))
            && warplens_headers::declarations_named(head.name.as_str()).any(is_device)
    }

    /// The function that a non-template declares.
    pub fn function_of(&mut self, decl: DeclId) -> Res<FunctionId> {
        if let Lazy::Done(result) = self[decl].function {
            return result;
        }
        let ty = self.signature(decl)?;
        let id = self.new_function(decl, ty, self[decl].head.env, None);
        self[decl].function = Lazy::Done(id);
        id
    }

    pub fn new_function(
        &mut self,
        decl: DeclId,
        ty: FunctionType<'a>,
        env: Env,
        instance: Option<Instance<'a>>,
    ) -> Res<FunctionId> {
        let head = self[decl].head;
        self.check_size(head.span)?;
        let is_member = matches!(head.owner, Owner::Record(_));
        let space = self.execution_space(decl);
        let function = Function {
            name: head.name,
            owner: head.owner,
            kind: head.kind,
            ty,
            this_qualifiers: head.this_qualifiers(),
            ref_qualifier: head.syntax.ref_qualifier,
            instance,
            space,
            linkage: if head.specifiers.is_static && !is_member || self.is_unit_local(head.owner) {
                Linkage::Internal
            } else {
                Linkage::External
            },
            is_extern_c: (self.is_c()
                && !head.is_builtin()
                && !attributes::has(head.attributes, "overloadable"))
                || head.specifiers.is_extern_c && !is_member && instance.is_none(),
            asm_label: head.asm_label,
            attributes: &FunctionAttributes::NONE,
            declared: self.stated_requirement(head.attributes, "wl_declared"),
            needs: self.stated_requirement(head.attributes, "wl_needs"),
            body: None,
            is_of_library: self.unit.is_system(head.span),
            is_absent: false,
            first_use: None,
            span: head.span,
        };
        self.tables.functions.push(FunctionState {
            decl,
            env,
            analysis: Lazy::Pending,
            text: None,
            written_result: None,
            is_replaced: false,
            effects: Effects::default(),
            is_root: false,
            is_explicit_instance: false,
            is_extern_instance: false,
            generation: 0,
            is_required: false,
            is_host_required: false,
            noexcept: Lazy::Pending,
            deleted: Lazy::Pending,
            is_needed_by_all: false,
            specialization: None,
            body: None,
        });
        Ok(FunctionId(push(&mut self.program.functions, function)))
    }

    pub fn head(&self, function: FunctionId) -> &'a Head<'a> {
        self[self[function].decl].head
    }

    /// Notes that the code at `span` calls the function or takes its address.
    pub fn use_function(&mut self, id: FunctionId, span: Span) -> Res<()> {
        let head = self.head(id);
        self.check_not_deleted(id, span)?;
        if head.is_builtin() && !self.frame.is_host && attributes::has(head.attributes, "wl_opaque")
        {
            let failure = self.unknown(span, format!("warplens does not model `{}`", head.name));
            return Err(self.named(failure, head.name));
        }
        if let Some(requirement) = self.program[id].declared {
            self.mention(requirement, head.name, span, |s| {
                s.program.describe_signature(id)
            })?;
        }
        if !self.cx.unevaluated {
            self.program[id]
                .first_use
                .get_or_insert((span, self.frame.function));
            self.frame.effects.functions.push((id, span));
        }
        Ok(())
    }
}

pub(crate) fn filing_name(head: &Head) -> Symbol {
    match head.kind {
        FunctionKind::Constructor => CONSTRUCTOR,
        FunctionKind::Destructor => DESTRUCTOR,
        _ => head.name,
    }
}

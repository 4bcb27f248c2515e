//! Variables with static storage: their types, initialisers and constant values.

use warplens_preprocess::TokenKind;

use crate::collector::Root;
use crate::declare::Declarator;
use crate::eval::Constant;
use crate::names::last;
use crate::prelude::*;
use crate::state::Effects;
use crate::{attributes, limits};

#[derive(Clone)]
pub(crate) struct Variable<'a> {
    /// The definition, once one was seen.
    pub declarator: Declarator<'a>,
    pub env: Env,
    ty: Lazy<Type>,
    initializer: Lazy<Option<ExprRef<'a>>>,
    value: Lazy<Option<&'a Constant<'a>>>,
    /// The parsed `__wl_registers`.
    pub registers: &'a [ast::TemplateArg<'a>],
    pub effects: Effects,
    pub is_root: bool,
    pub is_required: bool,
    pub is_host_required: bool,
    /// It was declared for the host, although device code may get a copy of its constant value.
    pub is_host: bool,
}

fn has_initializer(declarator: Declarator) -> bool {
    !matches!(declarator.syntax.init, ast::Initializer::None)
}

impl<'a> Sema<'a> {
    pub fn declare_variable(&mut self, declarator: Declarator<'a>) {
        let Some(name) = &declarator.syntax.name else {
            return;
        };
        if let [.., params] = declarator.item.templates {
            return self.declare_variable_template(last(name), params, declarator);
        }
        if let Err(failure) = self.check_storage(declarator) {
            self.report(failure);
        }
        let name = last(name).symbol;
        let id = match self
            .binding(self.cx.env.scope, name)
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Global(id))
                if self.program[id].span.is_builtin() == declarator.syntax.span.is_builtin() =>
            {
                let old = self[id].declarator;
                if self.is_sure_definition(old) && self.is_sure_definition(declarator) {
                    self.report_redefinition(name, old.syntax.span, declarator.syntax.span);
                }
                if has_initializer(declarator) || old.specifiers.is_extern && !has_initializer(old)
                {
                    self.redefine_variable(id, declarator, self.here());
                }
                id
            }
            previous => {
                self.check_name_is_free(previous, name, declarator.syntax.span);
                self.new_global(name, declarator, self.here())
            }
        };
        self.bind_dependent(name, Entity::Global(id), self[self.cx.env.scope].templated);
        self.restrict_name(name, declarator.syntax.attributes);
        if !self.in_function_scope() {
            self.add_root(Root::Variable(id));
        }
    }

    pub fn new_global(&mut self, name: Symbol, declarator: Declarator<'a>, env: Env) -> GlobalId {
        let owner = match self.owner_of(env.scope) {
            Owner::Function(_) if declarator.specifiers.is_extern => {
                Owner::Namespace(self.enclosing_namespace(env.scope))
            }
            owner => owner,
        };
        let global = Global {
            name,
            owner,
            template_args: None,
            argument_value: None,
            ty: Type::VOID,
            min_align: 1,
            space: self.memory_space(declarator, owner),
            linkage: Linkage::External,
            is_extern_c: self.is_c() || declarator.specifiers.is_extern_c,
            data: GlobalData::Zero,
            span: declarator.syntax.span,
        };
        self.tables
            .variables
            .push(Variable::new(declarator, env, global.space));
        GlobalId(push(&mut self.program.globals, global))
    }

    fn redefine_variable(&mut self, id: GlobalId, declarator: Declarator<'a>, env: Env) {
        let space = self.memory_space(declarator, self.program[id].owner);
        if space != MemorySpace::Host {
            self.program[id].space = space;
        }
        self[id] = Variable::new(declarator, env, self.program[id].space);
    }

    fn memory_space(&self, declarator: Declarator<'a>, owner: Owner) -> MemorySpace {
        let marked = |name| attributes::has(declarator.syntax.attributes, name);
        let in_device_function =
            matches!(owner, Owner::Function(id) if self.program[id].space != ExecutionSpace::Host);
        if marked("shared") {
            MemorySpace::Shared
        } else if marked("constant") {
            MemorySpace::Constant
        } else if marked("managed") {
            MemorySpace::Managed
        } else if marked("device")
            || self.is_c()
            || in_device_function
            || self.options.dialect.default_device
                && !declarator.specifiers.is_constexpr
                && !declarator.syntax.ty.qualifiers.is_const
        {
            MemorySpace::Global
        } else {
            MemorySpace::Host
        }
    }

    pub fn global_type(&mut self, id: GlobalId) -> Res<Type> {
        if let Lazy::Pending = self[id].ty {
            self.adopt_member_definition(id);
        }
        let Variable {
            declarator, env, ..
        } = self[id];
        self.force(
            |s| &mut s[id].ty,
            env,
            declarator.syntax.span,
            |s| {
                s.begin_initializer(id);
                s.cx.upcoming = Some(s.program[id].name);
                let mut ty = s.declared_type(declarator.syntax.ty, declarator.specifiers)?;
                s.cx.upcoming = None;
                if ty.is_none_or(|ty| s.needs_initializer_for_type(ty))
                    && has_initializer(declarator)
                {
                    let (deduced, value) = s.initialize_declared(ty, declarator.syntax)?;
                    s[id].initializer = Lazy::Done(Ok(value));
                    s[id].effects = std::mem::take(&mut s.frame.effects);
                    ty = Some(deduced);
                }
                let ty = ty.filter(|&ty| !s.is_dependent(ty)).map(|ty| {
                    if declarator.specifiers.is_constexpr {
                        s.qualify(ty, Qualifiers::CONST)
                    } else {
                        ty
                    }
                });
                let ty = ty.ok_or_else(|| {
                    s.ill_formed(
                        declarator.syntax.span,
                        "this variable's type needs an initialiser",
                    )
                })?;
                if s.program[id].space != MemorySpace::Host {
                    s.refuse_function_type(ty, declarator.syntax)?;
                }
                s.program[id].ty = ty;
                Ok(ty)
            },
        )
    }

    /// Takes the initialiser of a static member from its definition outside the class.
    fn adopt_member_definition(&mut self, id: GlobalId) {
        // An instance of a member template has already chosen its definition.
        let Global {
            owner: Owner::Record(record),
            template_args: None,
            ..
        } = self.program[id]
        else {
            return;
        };
        for (outside, env) in self.out_of_line_members(record, self.program[id].name) {
            let is_variable = !matches!(
                outside.declarator.syntax.ty.kind,
                ast::TypeKind::Function(_)
            );
            if is_variable
                && (has_initializer(outside.declarator)
                    || !has_initializer(self[id].declarator)
                        && self[id].declarator.specifiers.is_static)
            {
                return self.redefine_variable(id, outside.declarator, env);
            }
        }
    }

    fn begin_initializer(&mut self, id: GlobalId) {
        self.frame.is_host = self[id].is_host && !self[id].declarator.specifiers.is_constexpr;
        // That of a local runs within its function.
        if let Owner::Function(function) = self.program[id].owner
            && self.head(function).takes_this()
            && let Function {
                owner: Owner::Record(record),
                this_qualifiers,
                ..
            } = self.program[function]
        {
            self.frame.this = Some(self.record_type(record).with(this_qualifiers));
        }
    }

    pub fn global_initializer(&mut self, id: GlobalId) -> Res<Option<ExprRef<'a>>> {
        let ty = self.global_type(id)?;
        let Variable {
            declarator, env, ..
        } = self[id];
        self.force(
            |s| &mut s[id].initializer,
            env,
            declarator.syntax.span,
            |s| {
                if !has_initializer(declarator)
                    && (declarator.specifiers.is_extern
                        || s.program[id].space == MemorySpace::Shared
                        || s.is_undefined_member(id))
                {
                    return Ok(None);
                }
                s.begin_initializer(id);

                let result = s.initialize_declared(Some(ty), declarator.syntax);
                if s[id].is_host
                    && result.is_ok()
                    && let Err(failure) = s.use_destructor(ty, declarator.syntax.span)
                {
                    s.frame.effects.failures.push(failure);
                }
                s[id].effects = std::mem::take(&mut s.frame.effects);
                Ok(result?.1)
            },
        )
    }

    /// A static member that its class only declares.
    fn is_undefined_member(&self, id: GlobalId) -> bool {
        let specifiers = self[id].declarator.specifiers;
        matches!(self.program[id].owner, Owner::Record(_))
            && specifiers.is_static
            && !specifiers.is_inline
            && !specifiers.is_constexpr
    }

    /// The object that a template argument of class type stands for. Equal values share one ([temp.param]).
    pub fn parameter_object(
        &mut self,
        constant: &'a Constant<'a>,
        ty: Type,
        span: Span,
    ) -> Res<GlobalId> {
        let ty = ty.unqualified().with(Qualifiers::CONST);
        let value = self
            .constant_expr(constant, ty, span)?
            .ok_or_else(|| self.unsupported(span, "such template arguments of class type"))?;
        // Its padding is zero once it is built anew.
        let constant = self.try_constant(value)?.unwrap_or(constant);
        if let Some(&(_, id)) = self
            .tables
            .instantiating
            .objects
            .get(&ty)
            .and_then(|all| all.iter().find(|known| known.0 == constant))
        {
            return Ok(id);
        }
        let syntax = self.alloc(ast::Declarator {
            name: None,
            bindings: &[],
            ty: crate::function::GENERATED_SYNTAX.result,
            attributes: &[],
            asm_label: None,
            bit_width: None,
            init: ast::Initializer::Defaulted,
            span,
        });
        let item = self.alloc(ast::Item {
            kind: ast::ItemKind::Empty,
            templates: &[],
            tokens: &[],
            span,
        });
        let specifiers = ast::Specifiers {
            is_constexpr: true,
            is_static: true,
            ..ast::Specifiers::default()
        };
        let id = self.new_global(
            sym::TEMPLATE,
            Declarator {
                item,
                specifiers,
                syntax,
            },
            self.cx.env.within(ScopeId::GLOBAL),
        );
        (self.program[id].ty, self.program[id].argument_value) = (ty, Some(value));
        (self[id].ty, self[id].initializer, self[id].value) = (
            Lazy::Done(Ok(ty)),
            Lazy::Done(Ok(Some(value))),
            Lazy::Done(Ok(Some(constant))),
        );
        self.tables
            .instantiating
            .objects
            .entry(ty)
            .or_default()
            .push((constant, id));
        Ok(id)
    }

    /// The variable's initial value, if constant evaluation can give it.
    pub fn initial_value(&mut self, id: GlobalId) -> Res<Option<&'a Constant<'a>>> {
        if let Lazy::Running = self[id].value {
            return Ok(None);
        }
        let Variable {
            declarator, env, ..
        } = self[id];
        self.force(
            |s| &mut s[id].value,
            env,
            declarator.syntax.span,
            |s| match s.global_initializer(id)? {
                Some(value) => s.try_constant(value),
                None if declarator.specifiers.is_extern
                    || !s
                        .record_of(s.program[id].ty)
                        .is_some_and(|record| s[record].traits.is_empty) =>
                {
                    Ok(None)
                }
                None => s.try_constant(s.value(
                    ExprKind::Zero,
                    s.program[id].ty,
                    declarator.syntax.span,
                )),
            },
        )
    }

    /// The value of a variable that never changes.
    pub fn global_constant(&mut self, id: GlobalId) -> Res<Option<&'a Constant<'a>>> {
        let ty = self.global_type(id)?;
        // The host can overwrite a `__constant__` table, whatever its type says.
        let is_fixed = self[id].declarator.specifiers.is_constexpr
            || self.referent(ty).is_some()
            || self.is_const_object(ty)
                && !ty.is_volatile()
                && (self.is_scalar(ty)
                    || matches!(
                        self.program[id].space,
                        MemorySpace::Host | MemorySpace::Global
                    ));
        if is_fixed {
            self.initial_value(id)
        } else {
            Ok(None)
        }
    }

    /// Fills in the rest of a variable that device code needs.
    pub fn finish_global(&mut self, id: GlobalId) -> Res<()> {
        let ty = self.global_type(id)?;
        let Variable {
            declarator, env, ..
        } = self[id];
        let Declarator {
            specifiers, syntax, ..
        } = declarator;
        let is_defined = has_initializer(declarator) || !specifiers.is_extern;
        // A local was checked where it is declared.
        if !matches!(self[env.scope].kind, ScopeKind::Barrier(_)) {
            self.check_shared(id)?;
        }
        self.enter(env, syntax.span, |s| {
            s.program[id].min_align = s.declared_alignment(syntax)?;
            match s.kind(ty) {
                TypeKind::Array(element, None) => s.object_layout(element, syntax.span).map(drop),
                _ if is_defined => s.object_layout(ty, syntax.span).map(drop),
                _ => Ok(()),
            }
        })?;
        let is_const = self.is_const_object(ty)
            && !self.is_c()
            && !specifiers.is_extern
            && !specifiers.is_extern_c;
        let is_member = matches!(self.program[id].owner, Owner::Record(_));
        self.program[id].linkage = if self.is_unit_local(self.program[id].owner)
            || (specifiers.is_static || is_const) && !is_member
        {
            Linkage::Internal
        } else if specifiers.is_inline || self[env.scope].templated {
            Linkage::Inline
        } else {
            Linkage::External
        };
        match self.innermost_element(ty).qualifiers().address_space() {
            3 => self.program[id].space = MemorySpace::Shared,
            4 => self.program[id].space = MemorySpace::Constant,
            _ => {}
        }
        if !is_defined {
            self.program[id].data = GlobalData::Extern;
        } else if self.options.for_code_generation || !declarator.is_table_of_literals() {
            self.program[id].data = self.global_data(id)?;
        }
        Ok(())
    }

    pub fn check_shared(&mut self, id: GlobalId) -> Res<()> {
        let (declarator, name) = (self[id].declarator, self.program[id].name);
        if attributes::has(declarator.syntax.attributes, "shared") && has_initializer(declarator) {
            let message = format!("`{name}` is `__shared__`, and cannot have an initialiser");
            return Err(self.error(ErrorKind::Invalid, declarator.syntax.span, message));
        }
        self.check_dynamic_shared(id, declarator)
    }

    fn global_data(&mut self, id: GlobalId) -> Res<GlobalData<'a>> {
        let Global { name, span, .. } = self.program[id];
        match self.global_initializer(id)? {
            None
            | Some(Expr {
                kind: ExprKind::Zero | ExprKind::Aggregate { parts: [], .. },
                ..
            }) => return Ok(GlobalData::Zero),
            Some(value) if self.layout(value.ty, span)?.size > limits::EVALUATION_BYTES => {
                return Err(self.past_limit(
                    span,
                    "this initialised variable has",
                    limits::EVALUATION_BYTES,
                    "bytes",
                ));
            }
            Some(_) => {}
        }
        let constant = self.initial_value(id)?;
        let initializer = self.global_initializer(id)?;
        if self.is_cuda()
            && !self[id].is_host
            && matches!(self.program[id].owner, Owner::Namespace(_))
            && initializer.is_some_and(|value| self.calls_plain_function(Node::Expr(value)))
        {
            return Err(self.ill_formed(
                span,
                worded!("`{name}` is a device variable, and its initialiser must be a constant"),
            ));
        }
        let data = constant.and_then(|constant| self.static_data(constant));
        Ok(data.unwrap_or_else(|| {
            GlobalData::Unknown(self.untranslatable(
                span,
                worded!("the initialiser of `{name}` is not a constant"),
            ))
        }))
    }

    /// Whether an initialiser is sure to call a function that is not `constexpr`.
    pub fn calls_plain_function(&self, node: Node<'a>) -> bool {
        let mut found = match node {
            Node::Expr(Expr {
                kind: ExprKind::Conditional(..) | ExprKind::And(..) | ExprKind::Or(..),
                ..
            }) => return false,
            Node::Expr(&Expr {
                kind: ExprKind::Call(function, _),
                ..
            }) => {
                !self.head(function).specifiers.is_constexpr
                    && self.program[function].kind == FunctionKind::Free
            }
            _ => false,
        };
        node.for_each_child(&mut |child| found |= self.calls_plain_function(child));
        found
    }
}

impl Declarator<'_> {
    /// Large tables are common, and numbers cannot depend on the target.
    pub fn is_table_of_literals(&self) -> bool {
        matches!(
            self.syntax.init,
            ast::Initializer::Copy(ast::Expr { kind: ast::ExprKind::Deferred(values), .. })
                if values.iter().all(|token| token.kind != TokenKind::Identifier)
        )
    }
}

impl<'a> Variable<'a> {
    fn new(declarator: Declarator<'a>, env: Env, space: MemorySpace) -> Self {
        Variable {
            declarator,
            env,
            ty: Lazy::Pending,
            initializer: Lazy::Pending,
            value: Lazy::Pending,
            registers: &[],
            effects: Effects::default(),
            is_root: false,
            is_required: false,
            is_host_required: false,
            is_host: space == MemorySpace::Host,
        }
    }
}

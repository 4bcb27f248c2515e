//! Lambdas.
//!
//! A generic lambda's body is analysed long after its closure must have a layout, so what is captured
//! implicitly is decided from the body's tokens: every name in them that means an enclosing local.

use warplens_preprocess::TokenKind;

use crate::expr::Operand;
use crate::function::{Head, Implementation};
use crate::names::{LocalVariable, Wanted};
use crate::prelude::*;

pub(crate) struct Closure<'a> {
    /// The variable that each of the first fields holds or refers to.
    captures: &'a [VariableId],
    pub this_field: Option<u32>,
    pub call: DeclId,
    /// It stands in host code, and is not marked for the device.
    pub is_host: bool,
}

#[derive(Default)]
struct Captured<'a> {
    variables: Vec<VariableId>,
    fields: Vec<Field>,
    values: Vec<(Part, ExprRef<'a>)>,
}

impl<'a> Captured<'a> {
    fn add(&mut self, ty: Type, value: ExprRef<'a>) {
        self.values
            .push((Part::Field(self.fields.len() as u32), value));
        self.fields.push(Field {
            name: Some(sym::EMPTY),
            ty,
            offset: 0,
            bits: None,
        });
    }
}

impl<'a> Sema<'a> {
    pub fn lambda(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Res<ExprRef<'a>> {
        if self.cx.discarded {
            return Err(Failure::Dependent);
        }
        if self.has_placeholders() {
            return Err(Failure::Dependent);
        }
        // A closure type is local to what it stands in ([temp.dep.type]).
        self.tables.counters.dependent_hits += u32::from(self[self.cx.env.scope].templated);
        let is_marked = crate::attributes::has(syntax.attributes, "device");
        if is_marked && self.frame.is_host && self.is_cuda() && self.options.dialect.has_host_stubs
        {
            self.check_extended_lambda(syntax, span)?;
        }
        let barrier = self.new_scope(
            self.cx.env.scope,
            ScopeKind::Barrier(self.tables.counters.order),
        );
        let outer = self.new_scope(barrier, ScopeKind::Block);
        let mut captured = Captured::default();
        let this_mode = self.capture_all(syntax, outer, &mut captured, span)?;
        let this_field = this_mode
            .map(|mode| self.capture_this(mode, &mut captured, span))
            .transpose()?;

        let record = self.new_record(None, outer, false, span)?;

        let scope = self.new_scope(outer, ScopeKind::Class(record));
        self[record].scope = Some(scope);
        let head = self.lambda_head(syntax, record, self.here().within(scope), span);
        let call = self.add_function(scope, head);
        let closure = Closure {
            captures: self.slice(&captured.variables),
            this_field,
            call,
            is_host: self.frame.is_host && self.frame.function.is_some() && !is_marked,
        };
        self[record].closure = Some(self.alloc(closure));
        self[record].completion = Lazy::Done(Ok(()));
        self.finish_class(record, &mut captured.fields, u64::MAX)?;

        let params = self
            .signature(call)
            .map_or(&[][..], |signature| signature.params);
        let number = self
            .frame
            .lambdas
            .iter()
            .filter(|&&other| other == params)
            .count();
        self.frame.lambdas.push(params);
        self.program[record].lambda = Some((params, number as u32));
        // A lambda that is no template counts whether or not it is called.
        if head.template.is_none() {
            let function = self.function_of(call)?;
            self.expand_in_body(function)?;
            self.use_function(function, span)?;
            self.frame.followed.parts.push(syntax.body);
        }
        let ty = self.record_type(record);
        Ok(self.value(
            ExprKind::Aggregate {
                parts: self.slice(&captured.values),
                zeroed: false,
            },
            ty,
            span,
        ))
    }

    /// What nvcc asks of a `__device__` lambda in host code.
    fn check_extended_lambda(&mut self, syntax: &ast::Lambda, span: Span) -> Res<()> {
        if !self.options.dialect.extended_lambda {
            return Err(self.error(
                ErrorKind::Invalid,
                span,
                "a `__device__` lambda in host code needs `--extended-lambda`",
            ));
        }
        let by_reference = syntax
            .captures
            .iter()
            .any(|capture| capture.name.is_some() && capture.mode == ast::CaptureMode::Reference);
        let enclosing = self
            .scopes_from(self.cx.env.scope)
            .filter_map(|scope| match self[scope].kind {
                ScopeKind::Function(id) => Some(self.head(id)),
                _ => None,
            })
            .find(|head| {
                !matches!(
                    head.owner,
                    Owner::Record(record) if self[record].closure.is_some()
                )
            });
        let is_in_generic_lambda =
            self.frame
                .function
                .map(|id| self.head(id))
                .is_some_and(|head| {
                    head.template.is_some()
                        && enclosing.is_some_and(|outer| !std::ptr::eq(outer, head))
                });
        let rule = match enclosing {
            _ if is_in_generic_lambda => "stand in a generic lambda",
            _ if crate::attributes::has(syntax.attributes, "host")
                && !syntax.templates.is_empty() =>
            {
                "be both generic and `__host__`"
            }
            _ if by_reference || syntax.default_capture == Some(ast::CaptureMode::Reference) => {
                "capture by reference"
            }
            Some(head) if matches!(head.syntax.result.kind, ast::TypeKind::Auto) => {
                "stand in a function whose result type is deduced"
            }
            Some(head)
                if matches!(
                    head.kind,
                    FunctionKind::Constructor | FunctionKind::Destructor
                ) =>
            {
                "stand in a constructor or destructor"
            }
            Some(head)
                if head.access != ast::Access::Public && matches!(head.owner, Owner::Record(_)) =>
            {
                "stand in a private or protected member"
            }
            _ => return Ok(()),
        };
        Err(self.ill_formed(
            span,
            worded!("a `__device__` lambda in host code cannot {rule}"),
        ))
    }

    fn lambda_head(
        &mut self,
        syntax: &'a ast::Lambda<'a>,
        record: RecordId,
        env: Env,
        span: Span,
    ) -> Head<'a> {
        let qualifiers = ast::Qualifiers {
            is_const: !syntax.is_mutable,
            ..ast::Qualifiers::default()
        };
        let head =
            self.generated_head(Symbol::new("operator()"), FunctionKind::Method, record, env);
        Head {
            syntax: self.alloc(ast::FunctionType {
                qualifiers,
                ..*syntax.signature
            }),
            template: Some(syntax.templates).filter(|params| !params.is_empty()),
            attributes: syntax.attributes,
            implementation: Implementation::Body(syntax.body),
            span,
            ..head
        }
    }

    /// Captures the variables, and says how `this` is captured.
    fn capture_all(
        &mut self,
        syntax: &'a ast::Lambda<'a>,
        scope: ScopeId,
        captured: &mut Captured<'a>,
        span: Span,
    ) -> Res<Option<ast::CaptureMode>> {
        let mut this_mode = None;
        for capture in syntax.captures {
            match (capture.name, capture.init) {
                (None, _) => this_mode = Some(capture.mode),
                (Some(name), Some(init)) if capture.is_pack => {
                    let mut variables = Small::new();
                    self.expand(
                        init.span,
                        |s| s.capture_new(init, capture.mode, captured),
                        |variable, _| variables.push(variable),
                    )?;
                    self.binding_mut(scope, name).ordinary =
                        Some(Entity::LocalPack(self.slice(&variables)));
                }
                (Some(name), Some(init)) => {
                    let variable = self.capture_new(init, capture.mode, captured)?;
                    self.binding_mut(scope, name).ordinary = Some(Entity::Local(variable));
                }
                (Some(name), None) => {
                    let entity = self.lookup(name, Wanted::Any, span)?;
                    match self.capture_entity(entity, capture.mode, captured, span) {
                        // On the host, a variable of unknown type fails where the body uses it.
                        Err(Failure::Unknown(_)) if self.frame.is_host => {}
                        outcome => outcome?,
                    }
                }
            }
        }
        let Some(mode) = syntax.default_capture else {
            return Ok(this_mode);
        };
        let is_own = |name| {
            syntax
                .captures
                .iter()
                .any(|capture| capture.name == Some(name))
                || syntax
                    .signature
                    .params
                    .iter()
                    .any(|param| param.name == Some(name))
        };
        let mut seen = rustc_hash::FxHashSet::default();
        for pair in syntax.body.windows(2) {
            let name = pair[1].text;
            if pair[1].kind != TokenKind::Identifier
                || matches!(pair[0].text, sym::DOT | sym::ARROW | sym::COLON_COLON)
                || !seen.insert(name)
                || is_own(name)
            {
                continue;
            }
            let entity = self.lookup(name, Wanted::Any, Span::NONE).unwrap_or(None);
            let is_member = match entity {
                Some(Entity::Field(..)) => true,
                Some(Entity::Functions(sets)) => sets
                    .iter()
                    .flat_map(|&set| &self[set].decls)
                    .any(|&decl| self[decl].head.takes_this()),
                _ => name == sym::THIS,
            };
            if is_member && self.this_expr(span).is_ok() {
                this_mode.get_or_insert(ast::CaptureMode::Reference);
            }
            // The name may only look like a use, so what cannot be captured fails where it is used.
            let _ = self.capture_entity(entity, mode, captured, span);
        }
        Ok(this_mode)
    }

    fn capture_entity(
        &mut self,
        entity: Option<Entity<'a>>,
        mode: ast::CaptureMode,
        captured: &mut Captured<'a>,
        span: Span,
    ) -> Res<()> {
        let variables = match &entity {
            Some(Entity::Local(variable)) => std::slice::from_ref(variable),
            Some(Entity::LocalPack(variables)) => variables,
            _ => return Ok(()),
        };
        for &variable in variables {
            let LocalVariable { ty, constant, .. } = self[variable];
            let is_constant = constant
                .map(|constant| self.unevaluated(|s| s.constant_expr(constant, ty, span)))
                .transpose()?
                .flatten()
                .is_some();
            if is_constant || captured.variables.contains(&variable) {
                continue;
            }
            let place = self.variable_expr(variable, span)?;
            let (ty, value) = if mode == ast::CaptureMode::Reference || self.is_function(place.ty) {
                (self.reference_to(place.ty), self.address_of(place))
            } else {
                self.layout_if_known(place.ty, span)?;
                (place.ty, self.copy_of(place)?)
            };
            captured.variables.push(variable);
            captured.add(ty, value);
        }
        Ok(())
    }

    /// `[name = init]`: a variable that exists only as a member of the closure.
    fn capture_new(
        &mut self,
        init: &'a ast::Expr<'a>,
        mode: ast::CaptureMode,
        captured: &mut Captured<'a>,
    ) -> Res<VariableId> {
        let operand = match self.operand(init)? {
            Operand::List(&[only], _) => only,
            operand => operand,
        };
        let auto = self.pattern(Pattern::Auto);
        let declared = if mode == ast::CaptureMode::Reference {
            self.reference_to(auto)
        } else {
            auto
        };
        let ty = self.deduce_auto(declared, operand, init.span)?;
        let value = self.convert(operand, ty)?;
        let variable = VariableId(push(
            &mut self.tables.locals,
            LocalVariable {
                frame: u32::MAX,
                id: LocalId(0),
                ty,
                constant: None,
                is_binding: false,
            },
        ));
        captured.variables.push(variable);
        captured.add(ty, value);
        Ok(variable)
    }

    fn capture_this(
        &mut self,
        mode: ast::CaptureMode,
        captured: &mut Captured<'a>,
        span: Span,
    ) -> Res<u32> {
        let this = self.this_expr(span)?;
        let value = if mode == ast::CaptureMode::Copy {
            self.copy_of(self.deref(this))?
        } else {
            this
        };
        captured.add(value.ty, value);
        Ok(captured.fields.len() as u32 - 1)
    }

    /// A variable of an enclosing function, if the current function is a lambda that captured it.
    pub fn captured(&mut self, variable: VariableId, span: Span) -> Res<Option<ExprRef<'a>>> {
        let Some(record) = self.frame.this.and_then(|ty| self.record_of(ty)) else {
            return Ok(None);
        };
        let Some(index) = self[record]
            .closure
            .and_then(|closure| closure.captures.iter().position(|&other| other == variable))
        else {
            return Ok(None);
        };
        let closure = self.this_pointer(span).map(|this| self.deref(this))?;
        self.field_expr(closure, record, index as u32, span)
            .map(Some)
    }

    /// A lambda without captures as a pointer to a function, as in `+[] {}`.
    pub fn closure_as_pointer(
        &mut self,
        closure: ExprRef<'a>,
        call: DeclId,
    ) -> Res<Option<ExprRef<'a>>> {
        if self[call].head.template.is_some() {
            return Ok(None);
        }
        let function = self.function_of(call)?;
        let result = self.result_type(function, closure.span)?;
        let ty = self.function_type(FunctionType {
            result,
            ..self.program[function].ty
        });
        let pointer = self.pointer_to(ty);
        let plain = self.closure_as_function(closure.ty, pointer, closure.span)?;
        plain
            .map(|plain| self.function_address(plain, closure.span))
            .transpose()
    }

    /// The plain function that a lambda without captures converts to, if `to` points to one of its type.
    pub fn closure_as_function(
        &mut self,
        from: Type,
        to: Type,
        span: Span,
    ) -> Res<Option<FunctionId>> {
        let (Some(record), Some(TypeKind::Function(wanted))) = (
            self.record_of(from),
            self.pointee(to).map(|ty| self.kind(ty)),
        ) else {
            return Ok(None);
        };
        let Some(closure) = self[record]
            .closure
            .filter(|_| self.program[record].fields.is_empty())
        else {
            return Ok(None);
        };
        let Some(call) = self.function_with_type(&[closure.call], None, wanted, span)? else {
            return Ok(None);
        };
        let head = Head {
            name: Symbol::new("__invoke"),
            kind: FunctionKind::Free,
            template: None,
            ..*self.head(call)
        };
        let forwarder = self.forwarding_function(head, call, |s| {
            let object = s.record_type(record).with(Qualifiers::CONST);
            let this = s.pointer_to(object);
            Ok((s.int(0, this, span), None))
        });
        forwarder.map(Some)
    }
}

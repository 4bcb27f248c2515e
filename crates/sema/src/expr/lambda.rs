//! Lambdas.
//!
//! A generic lambda's body is analysed long after its closure must have a layout, so what is captured
//! implicitly is decided from the body's tokens: every name in them that means an enclosing local.

use warplens_preprocess::TokenKind;

use crate::expr::Operand;
use crate::function::{Head, Implementation, invented_parameter};
use crate::names::{LocalVariable, Wanted};
use crate::prelude::*;

pub(crate) struct Closure<'a> {
    /// The variable that each of the first fields holds or refers to.
    captures: &'a [VariableId],
    pub this_field: Option<u32>,
    call: DeclId,
    /// Its body names a launcher, or one of these locals through which it may reach one.
    pub launches: bool,
    pub launcher_names: &'a [Symbol],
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

fn is_auto(ty: &ast::Type) -> bool {
    match ty.kind {
        ast::TypeKind::Pointer(inner)
        | ast::TypeKind::Reference(inner)
        | ast::TypeKind::RvalueReference(inner) => is_auto(inner),
        kind => matches!(kind, ast::TypeKind::Auto),
    }
}

impl<'a> Sema<'a> {
    pub fn lambda(&mut self, syntax: &'a ast::Lambda<'a>, span: Span) -> Res<ExprRef<'a>> {
        if self.cx.discarded {
            return Err(Failure::DEPENDENT);
        }
        let barrier = self.new_scope(self.cx.env.scope, ScopeKind::Barrier(self.order));
        let outer = self.new_scope(barrier, ScopeKind::Block);
        let mut captured = Captured::default();
        let this_mode = self.capture_all(syntax, outer, &mut captured, span)?;
        let this_field = this_mode
            .map(|mode| self.capture_this(mode, &mut captured, span))
            .transpose()?;

        let record = self.new_record(None, outer, false, span)?;
        self.program[record].lambda_number = Some(self.frame.lambda_count);
        self.frame.lambda_count += 1;
        let scope = self.new_scope(outer, ScopeKind::Class(record));
        self[record].scope = Some(scope);
        let head = self.call_operator(syntax, record, self.here().within(scope), span);
        let call = self.add_function(scope, head);
        let mentions = if self.frame.is_host {
            self.launcher_mentions(syntax.body)
        } else {
            0
        };
        let launcher_names = self.slice(&self.frame.launcher_names);
        let closure = Closure {
            captures: self.slice(&captured.variables),
            this_field,
            call,
            launches: mentions > 0,
            launcher_names,
        };
        self[record].closure = Some(self.alloc(closure));
        self[record].completion = Lazy::Done(Ok(()));
        self.finish_class(record, &mut captured.fields, u64::MAX)?;

        // A lambda that is no template counts whether or not it is called.
        if head.template.is_none() && (mentions > 0 || !self.frame.is_host) {
            let function = self.function_of(call)?;
            self.expand_in_body(function)?;
            self.use_function(function, span)?;
            self.frame.resolved_launchers += mentions;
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

    fn call_operator(
        &mut self,
        syntax: &'a ast::Lambda<'a>,
        record: RecordId,
        env: Env,
        span: Span,
    ) -> Head<'a> {
        let invented = syntax
            .signature
            .params
            .iter()
            .enumerate()
            .filter(|(_, param)| is_auto(param.ty))
            .map(|(position, param)| ast::TemplateParam {
                name: Some(invented_parameter(position)),
                kind: ast::TemplateParamKind::Type,
                is_pack: param.is_pack,
                default: None,
            });
        let params: Vec<_> = syntax.templates.iter().copied().chain(invented).collect();
        let qualifiers = ast::Qualifiers {
            is_const: !syntax.is_mutable,
            ..ast::Qualifiers::default()
        };
        let mut head =
            self.generated_head(Symbol::new("operator()"), FunctionKind::Method, record, env);
        // Only one that may launch kernels is read as host code. Others may be evaluated as constants.
        head.specifiers.is_constexpr = !self.frame.is_host || !self.names_launcher(syntax.body);
        Head {
            syntax: self.alloc(ast::FunctionType {
                qualifiers,
                ..*syntax.signature
            }),
            template: (!params.is_empty()).then(|| self.slice(&params)),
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
                (Some(name), Some(init)) => {
                    self.capture_new(name, init, capture.mode, scope, captured)?
                }
                (Some(name), None) => {
                    let entity = self.lookup(name, Wanted::Any, span)?;
                    self.capture_entity(entity, capture.mode, captured, span)?;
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
        name: Symbol,
        init: &'a ast::Expr<'a>,
        mode: ast::CaptureMode,
        scope: ScopeId,
        captured: &mut Captured<'a>,
    ) -> Res<()> {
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
            &mut self.locals,
            LocalVariable {
                frame: u32::MAX,
                id: LocalId(0),
                ty,
                constant: None,
                is_binding: false,
            },
        ));
        self.binding_mut(scope, name).ordinary = Some(Entity::Local(variable));
        captured.variables.push(variable);
        captured.add(ty, value);
        Ok(())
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

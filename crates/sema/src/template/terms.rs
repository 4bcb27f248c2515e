//! From the syntax of a dependent expression to its [`Term`].

use crate::expr::Operand;
use crate::names::{Wanted, last};
use crate::prelude::*;
use crate::template::TemplateKind;

impl<'a> Sema<'a> {
    /// Never fails: a part that is not understood is left out, and substitution meets it again.
    pub fn term(&mut self, syntax: &'a ast::Expr<'a>) -> Term<'a> {
        // Each level of nested arguments has been tried as a constant before, which would double the work.
        let key = self
            .cx
            .pack
            .is_none()
            .then_some((Address::of(syntax), self.cx.env.scope));
        if let Some(&known) = key.and_then(|key| self.tables.instantiating.terms.get(&key)) {
            return known;
        }
        let term = self
            .unevaluated(|s| s.nested(syntax.span, |s| s.read_term(syntax)))
            .unwrap_or(Term::Operation(Operator::Other(sym::EMPTY), &[]));
        self.tables
            .instantiating
            .terms
            .extend(key.map(|key| (key, term)));
        term
    }

    /// For a type that an expression or a trait computes.
    pub fn type_term(&mut self, syntax: &'a ast::Type<'a>) -> &'a Term<'a> {
        let (operator, operand) = match syntax.kind {
            ast::TypeKind::Decltype(expr) | ast::TypeKind::Typeof(ast::TypeOrExpr::Expr(expr)) => (
                Operator::Decltype(matches!(
                    expr.kind,
                    ast::ExprKind::Name(_) | ast::ExprKind::Member { .. }
                )),
                Ok(self.term(expr)),
            ),
            ast::TypeKind::Transform(name, inner) => {
                (Operator::Other(name), self.type_operand(inner))
            }
            ast::TypeKind::Attributed(inner, attribute) => {
                (Operator::Other(attribute.name), self.type_operand(inner))
            }
            ast::TypeKind::Named(ref name) => {
                (Operator::Other(sym::TYPENAME), self.name_term(name))
            }
            _ => (Operator::Other(sym::EMPTY), Err(Failure::Dependent)),
        };
        self.alloc(Term::Operation(
            operator,
            self.slice(operand.ok().as_slice()),
        ))
    }

    fn type_operand(&mut self, syntax: &'a ast::Type<'a>) -> Res<Term<'a>> {
        self.resolve_type(syntax)
            .map(|ty| Term::Argument(TemplateArg::Type(ty)))
    }

    pub fn either_term(&mut self, syntax: ast::TypeOrExpr<'a>) -> Res<Term<'a>> {
        match syntax {
            ast::TypeOrExpr::Type(
                ty @ ast::Type {
                    kind: ast::TypeKind::Named(name),
                    ..
                },
            ) => self.type_operand(ty).or_else(|_| self.name_term(name)),
            ast::TypeOrExpr::Type(ty) => self.type_operand(ty),
            ast::TypeOrExpr::Expr(expr) => Ok(self.term(expr)),
        }
    }

    fn operation(
        &mut self,
        operator: Operator,
        first: Option<Term<'a>>,
        operands: impl IntoIterator<Item = &'a ast::Expr<'a>>,
    ) -> Res<Term<'a>> {
        let mut terms = Small::from_iter(first);
        for operand in operands {
            match operand.kind {
                ast::ExprKind::Expansion(pattern) => self.expand_terms(pattern, &mut terms)?,
                _ => terms.push(self.term(operand)),
            }
        }
        Ok(Term::Operation(operator, self.slice(&terms)))
    }

    /// The elements of a pack that is known, or else the pattern with its dots.
    fn expand_terms(&mut self, pattern: &'a ast::Expr<'a>, terms: &mut Small<Term<'a>>) -> Res<()> {
        let arena = self.arena;
        self.expand(
            pattern.span,
            |s| Ok(s.term(pattern)),
            |term, is_pattern| {
                terms.push(if is_pattern {
                    Term::Operation(Operator::Expansion, arena.alloc([term]))
                } else {
                    term
                })
            },
        )
    }

    fn read_term(&mut self, syntax: &'a ast::Expr<'a>) -> Res<Term<'a>> {
        use ast::ExprKind as Kind;
        match syntax.kind {
            Kind::Paren(inner) => Ok(self.term(inner)),
            Kind::Name(ref name) => self.name_term(name),
            Kind::Int(_) | Kind::Float(..) | Kind::Char(..) | Kind::Bool(_) | Kind::NullPtr => self
                .operand(syntax)
                .and_then(|value| self.constant_argument(value))
                .map(Term::Argument),
            Kind::Unary(op, operand) => self.operation(Operator::Unary(op), None, [operand]),
            Kind::Binary(op, left, right) => {
                self.operation(Operator::Binary(op), None, [left, right])
            }
            Kind::Assign(op, left, right) => {
                self.operation(Operator::Assign(op), None, [left, right])
            }
            Kind::Conditional(condition, then, otherwise) => self.operation(
                Operator::Conditional,
                None,
                [condition, then.unwrap_or(condition), otherwise],
            ),
            Kind::Call(callee, args) => match self.term(callee) {
                ty @ Term::Argument(TemplateArg::Type(_)) => {
                    self.operation(Operator::Construct, Some(ty), args)
                }
                callee => self.operation(Operator::Call, Some(callee), args),
            },
            Kind::Index(base, index) => self.operation(Operator::Index, None, [base, index]),
            Kind::Member {
                object,
                is_arrow,
                ref name,
            } => {
                let parts = [
                    self.term(object),
                    self.unresolved_name(Qualifier::None, last(name))?,
                ];
                Ok(Term::Operation(
                    if is_arrow {
                        Operator::Arrow
                    } else {
                        Operator::Dot
                    },
                    self.slice(&parts),
                ))
            }
            Kind::Cast(kind, ty, value) => self
                .type_operand(ty)
                .and_then(|ty| self.operation(Operator::Cast(kind), Some(ty), [value])),
            Kind::Construct(ty, init) | Kind::New { ty, init, .. } => {
                let ty = Some(self.type_operand(ty)?);
                let is_new = matches!(syntax.kind, Kind::New { .. });
                let operator = |own| {
                    if is_new {
                        Operator::Other(sym::NEW)
                    } else {
                        own
                    }
                };
                match init {
                    ast::Initializer::Braces(&ast::Expr {
                        kind: Kind::Braces(args),
                        ..
                    }) => self.operation(operator(Operator::ConstructBraced), ty, args),
                    ast::Initializer::Parens(args) => {
                        self.operation(operator(Operator::Construct), ty, args)
                    }
                    _ => self.operation(operator(Operator::Construct), ty, []),
                }
            }
            Kind::Braces(elements) => self.operation(Operator::Braces, None, elements),
            Kind::SizeOf(_) | Kind::AlignOf(_)
                if let Ok(value) = self.operand(syntax)
                    && let Ok(value @ TemplateArg::Value(..)) = self.constant_argument(value) =>
            {
                Ok(Term::Argument(value))
            }
            Kind::SizeOf(operand) => self
                .either_term(operand)
                .and_then(|it| self.operation(Operator::SizeOf, Some(it), [])),
            Kind::AlignOf(operand) => self
                .either_term(operand)
                .and_then(|it| self.operation(Operator::AlignOf, Some(it), [])),
            Kind::Noexcept(operand) => self.operation(Operator::Noexcept, None, [operand]),
            Kind::SizeOfPack(name) => {
                let pack = match self.lookup(name, Wanted::Any, syntax.span)? {
                    Some(Entity::Argument(
                        TemplateArg::Pack(&[TemplateArg::Expansion(&pack)]) | pack,
                    )) => Term::Argument(pack),
                    Some(Entity::LocalPack(&[first, ..])) => self.parameter_term(first),
                    _ => return Err(Failure::Dependent),
                };
                self.operation(Operator::SizeOfPack, Some(pack), [])
            }
            Kind::Fold(op, left, right) => {
                let mut terms = Small::new();
                for side in left.into_iter().chain(right) {
                    self.expand(side.span, |s| Ok(s.term(side)), |term, _| terms.push(term))?;
                }
                Ok(Term::Operation(
                    Operator::Fold(op, left.is_none()),
                    self.slice(&terms),
                ))
            }
            Kind::Trait(name, args) => {
                let args =
                    Small::from_iter(self.template_args(args)?.into_iter().map(Term::Argument));
                Ok(Term::Operation(Operator::Other(name), self.slice(&args)))
            }
            Kind::Requires(params, requirements) => self.with_requirement_params(params, |s| {
                let terms = requirements.iter().map(|requirement| match *requirement {
                    ast::Requirement::Type(ty) => s.type_operand(ty),
                    ast::Requirement::Expr { expr, .. } | ast::Requirement::Nested(expr) => {
                        Ok(s.term(expr))
                    }
                });
                let terms = terms.collect::<Res<Small<_>>>()?;
                Ok(Term::Operation(
                    Operator::Other(sym::REQUIRES),
                    s.slice(&terms),
                ))
            }),
            Kind::This => self.operation(Operator::Other(sym::THIS), None, []),
            _ => Err(Failure::Dependent),
        }
    }

    fn parameter_term(&self, variable: VariableId) -> Term<'a> {
        Term::Parameter(
            self[variable]
                .id
                .0
                .saturating_sub(self.frame.this.is_some().into()),
        )
    }

    fn name_term(&mut self, name: &'a ast::Name<'a>) -> Res<Term<'a>> {
        let qualifier = match self.resolve_qualifier(name)? {
            Some(Entity::Namespace(scope)) => Qualifier::Namespace(self.enclosing_namespace(scope)),
            Some(Entity::Type(ty)) if self.is_dependent(ty) => {
                return self.unresolved_name(Qualifier::Type(ty.unqualified()), last(name));
            }
            Some(Entity::Type(ty)) => Qualifier::Type(ty.unqualified()),
            _ => Qualifier::None,
        };
        match self.find_name(name, Wanted::Any) {
            Ok(Some(Entity::Argument(TemplateArg::Computed(&term)))) => Ok(term),
            Ok(Some(Entity::Argument(arg))) if last(name).args.is_none() => Ok(Term::Argument(arg)),
            Ok(Some(Entity::Local(variable))) => Ok(self.parameter_term(variable)),
            Ok(Some(entity)) if self.is_type_entity(entity) => self
                .entity_as_type(entity, last(name), name.span)
                .map(|ty| Term::Argument(TemplateArg::Type(ty))),
            Ok(Some(entity))
                if let Ok(value @ Operand::Expr(_)) = self.entity_operand(entity, name)
                    && let Ok(value @ TemplateArg::Value(..)) = self.constant_argument(value) =>
            {
                Ok(Term::Argument(value))
            }
            Ok(Some(Entity::Template(id)))
                if let (TemplateKind::Variable, Some(written)) =
                    (self[id].kind, last(name).args) =>
            {
                let args = self.template_args(written)?;
                Ok(Term::Variable(id, self.slice(&args)))
            }
            _ => self.unresolved_name(qualifier, last(name)),
        }
    }

    fn unresolved_name(
        &mut self,
        qualifier: Qualifier,
        segment: &ast::Segment<'a>,
    ) -> Res<Term<'a>> {
        let args = segment
            .args
            .map(|written| self.template_args(written))
            .transpose()?;
        Ok(Term::Name {
            qualifier,
            name: segment.symbol,
            args: args.map(|args| self.slice(&args)),
        })
    }
}

//! Constraints: whether they are satisfied ([temp.constr.constr]), and which of two is the stronger
//! ([temp.constr.order]).

use crate::failure::well_formed;
use crate::function::{GENERATED_SYNTAX, Head};
use crate::names::{Wanted, last};
use crate::prelude::*;
use crate::template::{TemplateKind, TemplatePattern, Templated};
use crate::types::without_parens;

/// The most clauses that a constraint is multiplied out to.
const MAX_CLAUSES: usize = 4096;

/// An atomic constraint: an expression of the source, and what its concept's parameters stand for.
type Atom<'a> = (Address, Args<'a>);

/// [temp.constr.normal]
enum Normal<'a> {
    Atom(Atom<'a>),
    All(Vec<Normal<'a>>),
    Any(Vec<Normal<'a>>),
}

impl<'a> Normal<'a> {
    /// The ways to satisfy it, each with the atoms that it needs.
    fn clauses(&self) -> Option<Vec<Vec<Atom<'a>>>> {
        let clauses = match self {
            Normal::Atom(atom) => vec![vec![*atom]],
            Normal::Any(parts) => parts
                .iter()
                .map(Normal::clauses)
                .collect::<Option<Vec<_>>>()?
                .concat(),
            Normal::All(parts) => parts.iter().try_fold(vec![Vec::new()], |so_far, part| {
                let more = part
                    .clauses()
                    .filter(|more| more.len() * so_far.len() <= MAX_CLAUSES)?;
                Some(
                    so_far
                        .iter()
                        .flat_map(|a| more.iter().map(move |b| [&a[..], b].concat()))
                        .collect(),
                )
            })?,
        };
        (clauses.len() <= MAX_CLAUSES).then_some(clauses)
    }

    fn follows_from(&self, atoms: &[Atom<'a>]) -> bool {
        match self {
            Normal::Atom(atom) => atoms.contains(atom),
            Normal::All(parts) => parts.iter().all(|part| part.follows_from(atoms)),
            Normal::Any(parts) => parts.iter().any(|part| part.follows_from(atoms)),
        }
    }

    fn subsumes(&self, other: &Self) -> bool {
        self.clauses()
            .is_some_and(|clauses| clauses.iter().all(|atoms| other.follows_from(atoms)))
    }
}

/// A declaration, as far as its constraints go.
#[derive(Clone, Copy)]
pub(crate) struct Constrained<'a> {
    env: Env,
    params: Params<'a>,
    function: Option<&'a ast::FunctionType<'a>>,
}

impl<'a> Constrained<'a> {
    fn constraints(self) -> impl Iterator<Item = &'a ast::Expr<'a>> {
        self.params
            .iter()
            .filter_map(|param| param.constraint)
            .chain(self.function.and_then(|it| it.constraint))
    }

    fn is_empty(self) -> bool {
        self.constraints().next().is_none()
    }
}

impl<'a> From<&Head<'a>> for Constrained<'a> {
    fn from(head: &Head<'a>) -> Self {
        Constrained {
            env: head.env,
            params: head.template.unwrap_or_default(),
            function: Some(head.syntax),
        }
    }
}

impl<'a> From<TemplatePattern<'a>> for Constrained<'a> {
    fn from(template_pattern: TemplatePattern<'a>) -> Self {
        Constrained {
            env: template_pattern.env,
            params: template_pattern.params,
            function: None,
        }
    }
}

impl<'a> Sema<'a> {
    /// In the current environment. An atom that is ill-formed is not satisfied.
    pub fn satisfies(&mut self, constraint: &'a ast::Expr<'a>) -> Res<bool> {
        match without_parens(constraint).kind {
            ast::ExprKind::Binary(ast::BinaryOp::And, left, right) => {
                Ok(self.satisfies(left)? && self.satisfies(right)?)
            }
            ast::ExprKind::Binary(ast::BinaryOp::Or, left, right) => {
                Ok(self.satisfies(left)? || self.satisfies(right)?)
            }
            _ => {
                Ok(well_formed(self.on_trial(|s| s.constant_condition(constraint)))? == Some(true))
            }
        }
    }

    /// Whether a template's constraints hold for these arguments.
    pub fn accepts(
        &mut self,
        id: TemplateId,
        template_pattern: TemplatePattern<'a>,
        args: Args<'a>,
    ) -> Res<bool> {
        let template = Constrained::from(template_pattern);
        if template.is_empty() {
            return Ok(true);
        }
        let env = self.bind_arguments(template_pattern.env, template_pattern.params, args);
        self.substituting(env, template_pattern.span(), |s| {
            s.cx.upcoming = Some(s.program[id].name);
            template
                .constraints()
                .try_fold(true, |all, constraint| Ok(all && s.satisfies(constraint)?))
        })
    }

    /// The same for a function, in an environment that binds its template's parameters.
    pub fn function_accepts(&mut self, head: &Head<'a>, env: Env) -> Res<bool> {
        let declaration = Constrained::from(head);
        if declaration.is_empty() {
            return Ok(true);
        }
        let outcome = self.substituting(env, head.span, |s| {
            s.cx.subject = crate::state::Subject::Named(head.name);
            for constraint in declaration
                .params
                .iter()
                .filter_map(|param| param.constraint)
            {
                if !s.satisfies(constraint)? {
                    return Ok(false);
                }
            }
            let Some(trailing) = head.syntax.constraint else {
                return Ok(true);
            };
            s.begin_this(head);
            s.with_requirement_params(head.syntax.params, |s| s.satisfies(trailing))
        });
        Ok(well_formed(outcome)? == Some(true))
    }

    /// For a function that is no template itself, but a member of one.
    pub fn is_satisfied(&mut self, decl: DeclId) -> Res<bool> {
        let head = self[decl].head;
        if head.syntax.constraint.is_none() || head.template.is_some() {
            return Ok(true);
        }
        let outcome = self.force(
            |s| &mut s[decl].satisfied,
            head.env,
            head.span,
            |s| s.function_accepts(head, head.env),
        );
        Ok(well_formed(outcome)? == Some(true))
    }

    /// Does the work with these parameters in scope. They are no variables of the function around.
    pub(super) fn with_requirement_params<T>(
        &mut self,
        params: &'a [ast::Param<'a>],
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        let (syntax, locals) = (
            self.alloc(ast::FunctionType {
                params,
                ..*GENERATED_SYNTAX
            }),
            self.frame.locals.len(),
        );
        let result = self.in_block(|s| s.resolve_params(syntax, true).and_then(|_| work(s)));
        self.frame.locals.truncate(locals);
        result
    }

    /// [expr.prim.req]
    pub fn requires_expression(
        &mut self,
        params: &'a [ast::Param<'a>],
        requirements: &'a [ast::Requirement<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if self.cx.discarded || self.has_placeholders() {
            return Err(Failure::Dependent);
        }
        let all = |s: &mut Self| {
            requirements
                .iter()
                .try_fold(true, |all, &requirement| Ok(all && s.meets(requirement)?))
        };
        let holds = well_formed(self.on_trial(|s| s.with_requirement_params(params, all)))?;
        Ok(self.int((holds == Some(true)).into(), Type::BOOL, span))
    }

    fn meets(&mut self, requirement: ast::Requirement<'a>) -> Res<bool> {
        let (syntax, is_noexcept, result) = match requirement {
            ast::Requirement::Type(ty) => return self.resolve_concrete(ty).map(|_| true),
            ast::Requirement::Nested(constraint) => return self.satisfies(constraint),
            ast::Requirement::Expr {
                expr,
                is_noexcept,
                result,
            } => (expr, is_noexcept, result),
        };
        let expr = self.expr(syntax)?;
        if is_noexcept && self.may_throw(Node::Expr(expr))? {
            return Ok(false);
        }
        let ty = self.type_with_category(expr);
        result.map_or(Ok(true), |concept| self.models(ty, &concept))
    }

    /// Whether `Concept<ty, ...>` holds, for a type-constraint.
    pub fn models(&mut self, ty: Type, concept: &ast::Name<'a>) -> Res<bool> {
        let template = match self.resolve_name(concept, Wanted::Any)? {
            Entity::Template(id) if self[id].kind == TemplateKind::Concept => id,
            Entity::Failed(failure) => return Err(failure),
            _ => return Err(self.ill_formed(concept.span, "this is not a concept")),
        };
        let mut args = self.template_args(last(concept).args.unwrap_or_default())?;
        args.insert(0, TemplateArg::Type(ty));
        Ok(matches!(
            self.instance(template, &args, concept.span)?,
            Entity::Argument(TemplateArg::Value(_, Wide(1)))
        ))
    }

    /// Does the work where the declaration's parameters stand for themselves.
    fn in_pattern<T>(
        &mut self,
        declaration: Constrained<'a>,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        let env = self.bind_placeholders(declaration.env, declaration.params);
        let params = declaration
            .function
            .filter(|it| it.constraint.is_some())
            .map_or(&[][..], |it| it.params);
        self.enter(env, Span::NONE, |s| s.with_requirement_params(params, work))
    }

    /// Whether two declarations have equivalent constraints ([temp.over.link]).
    pub fn same_constraints(&mut self, a: &Head<'a>, b: &Head<'a>) -> bool {
        let mut terms = |declaration: Constrained<'a>| match declaration.is_empty() {
            true => Vec::new(),
            false => self
                .in_pattern(declaration, |s| {
                    Ok(declaration.constraints().map(|it| s.term(it)).collect())
                })
                .unwrap_or_default(),
        };
        terms(a.into()) == terms(b.into())
    }

    pub fn is_more_constrained(&mut self, a: Constrained<'a>, b: Constrained<'a>) -> bool {
        if a.is_empty() || b.is_empty() {
            return !a.is_empty();
        }
        let mut normal = |declaration: Constrained<'a>| {
            self.in_pattern(declaration, |s| {
                declaration
                    .constraints()
                    .map(|it| s.normal_form(it, &[]))
                    .collect::<Res<_>>()
                    .map(Normal::All)
            })
        };
        matches!((normal(a), normal(b)), (Ok(a), Ok(b)) if a.subsumes(&b) && !b.subsumes(&a))
    }

    fn normal_form(&mut self, constraint: &'a ast::Expr<'a>, mapping: Args<'a>) -> Res<Normal<'a>> {
        let constraint = without_parens(constraint);
        match &constraint.kind {
            ast::ExprKind::Binary(op @ (ast::BinaryOp::And | ast::BinaryOp::Or), left, right) => {
                let parts = vec![
                    self.normal_form(left, mapping)?,
                    self.normal_form(right, mapping)?,
                ];
                Ok(if *op == ast::BinaryOp::And {
                    Normal::All(parts)
                } else {
                    Normal::Any(parts)
                })
            }
            ast::ExprKind::Name(name)
                if let Ok(Some(Entity::Template(id))) = self.find_name(name, Wanted::Any)
                    && let Some(&TemplatePattern {
                        params,
                        env,
                        templated: Templated::Concept(definition),
                    }) = self[id].declarations.primary.first()
                    && let Ok(args) =
                        self.complete_args(id, last(name).args.unwrap_or_default(), name.span) =>
            {
                let env = self.bind_arguments(env, params, args);
                self.enter(env, name.span, |s| s.normal_form(definition, args))
            }
            _ => Ok(Normal::Atom((Address::of(constraint), mapping))),
        }
    }
}

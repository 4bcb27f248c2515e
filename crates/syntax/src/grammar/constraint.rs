//! Concepts, requires-clauses and requires-expressions, and the parameters that `auto` invents.
//!
//! Every short form is written out here: sema meets only template parameters and the expressions
//! that constrain them.

use warplens_preprocess::{Symbol, sym};

use super::attribute::AttributeList;
use super::name::Place;
use super::specifier::Trust;
use super::{Grammar, List, NESTING_COST, Parsed};
use crate::NameKind;
use crate::ast::{
    BinaryOp, Expr, ExprKind, FoldOp, FunctionType, ItemKind, Name, Qualifiers, Requirement,
    Segment, SegmentKind, TemplateArg, TemplateParam, TemplateParamKind, Type, TypeKind,
    TypeOrExpr,
};

impl<'a> Grammar<'a, '_> {
    /// `concept Name = expression`
    pub(super) fn concept_definition(&mut self) -> Parsed<ItemKind<'a>> {
        self.bump();
        let name = self.identifier()?;
        self.attributes()?;
        self.expect(sym::EQ)?;
        Ok(ItemKind::Concept(name, self.boxed(Self::conditional)?))
    }

    /// `<parameters>`, and the requires-clause after them.
    pub(super) fn template_head(&mut self) -> Parsed<&'a [TemplateParam<'a>]> {
        let params = self.template_parameters()?;
        let (Some(clause), Some(last)) = (self.requires_clause()?, params.last()) else {
            return Ok(params);
        };
        let mut params = List::from_slice(params);
        let index = params.len() - 1;
        params[index].constraint = Some(
            last.constraint
                .map_or(clause, |own| self.joined(BinaryOp::And, own, clause)),
        );
        Ok(self.keep_all(&params))
    }

    /// `requires` and primary expressions with `&&` and `||` between them ([temp.pre]).
    pub(super) fn requires_clause(&mut self) -> Parsed<Option<&'a Expr<'a>>> {
        if !self.eat(sym::REQUIRES) {
            return Ok(None);
        }
        let conjunction = |grammar: &mut Self| {
            grammar.constraint_chain(sym::AMP_AMP, BinaryOp::And, Self::constraint_operand)
        };
        self.deeper(NESTING_COST, |grammar| {
            grammar.constraint_chain(sym::PIPE_PIPE, BinaryOp::Or, conjunction)
        })
        .map(Some)
    }

    fn constraint_chain(
        &mut self,
        class: Symbol,
        op: BinaryOp,
        operand: impl Fn(&mut Self) -> Parsed<&'a Expr<'a>>,
    ) -> Parsed<&'a Expr<'a>> {
        self.chain(|grammar| {
            let mut left = operand(grammar)?;
            while grammar.eat(class) {
                let right = operand(grammar)?;
                grammar.link()?;
                left = grammar.joined(op, left, right);
            }
            Ok(left)
        })
    }

    /// A `{` after a name opens the function's body, and initialises nothing.
    fn constraint_operand(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.cursor.at;
        let kind = if self.is_at_name() && !self.is_at_trait() {
            ExprKind::Name(self.name(Place::Operand)?)
        } else {
            self.primary()?
        };
        Ok(self.keep(self.finish(kind, start)))
    }

    fn joined(&self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> &'a Expr<'a> {
        self.keep(Expr {
            kind: ExprKind::Binary(op, left, right),
            span: left.span.to(right.span),
        })
    }

    /// `requires (parameters) { requirements }`
    pub(super) fn requires_expression(&mut self) -> Parsed<ExprKind<'a>> {
        self.bump();
        let params = match self.is(sym::L_PAREN) {
            true => {
                self.in_parens(|grammar| grammar.parameters(Trust::Required))?
                    .params
            }
            false => &[],
        };
        let requirements = self.enclosed(sym::L_BRACE, sym::R_BRACE, |grammar| {
            let mut all = List::new();
            while !grammar.is(sym::R_BRACE) {
                all.push(grammar.requirement()?);
                grammar.expect(sym::SEMI)?;
            }
            Ok(grammar.keep_all(&all))
        })?;
        Ok(ExprKind::Requires(params, requirements))
    }

    fn requirement(&mut self) -> Parsed<Requirement<'a>> {
        if self.eat(sym::REQUIRES) {
            return self.boxed(Self::conditional).map(Requirement::Nested);
        }
        if self.is(sym::TYPENAME)
            && let Some(ty) = self.attempt(|grammar| {
                let ty = grammar.simple_type()?;
                if grammar.is(sym::SEMI) {
                    Ok(ty)
                } else {
                    Err(super::Failed)
                }
            })?
        {
            return Ok(Requirement::Type(ty));
        }
        if !self.is(sym::L_BRACE) {
            return Ok(Requirement::Expr {
                expr: self.boxed(Self::expression)?,
                is_noexcept: false,
                result: None,
            });
        }
        let expr = self.enclosed(sym::L_BRACE, sym::R_BRACE, |grammar| {
            grammar.boxed(Self::expression)
        })?;
        let is_noexcept = self.eat(sym::NOEXCEPT);
        let result = self
            .eat(sym::ARROW)
            .then(|| self.name(Place::Declaration))
            .transpose()?;
        Ok(Requirement::Expr {
            expr,
            is_noexcept,
            result,
        })
    }

    /// The concept that opens a template parameter such as `std::integral T`.
    pub(super) fn type_constraint(&mut self) -> Parsed<Option<Name<'a>>> {
        if self.keywords != super::Keywords::Cxx20 || !self.is_at_name() {
            return Ok(None);
        }
        self.attempt(|grammar| {
            let name = grammar.name(Place::Declaration)?;
            let is_placeholder = matches!(grammar.peek(), sym::AUTO | sym::DECLTYPE);
            (!is_placeholder && grammar.kind_of(&name) == NameKind::Concept)
                .then_some(name)
                .ok_or(super::Failed)
        })
    }

    /// A name that no source can spell, for a parameter that has none.
    pub(super) fn invented_name(position: usize) -> Symbol {
        Symbol::new(&format!("auto:{position}"))
    }

    fn named_type(&self, symbol: Symbol, like: &Type) -> Type<'a> {
        let segments = self.keep([Segment {
            symbol,
            kind: SegmentKind::Plain,
            args: None,
        }]);
        Type {
            kind: TypeKind::Named(Name {
                global: false,
                is_type: false,
                segments,
                span: like.span,
            }),
            qualifiers: like.qualifiers,
            span: like.span,
        }
    }

    /// `Concept<Param, ...>`, folded over a pack ([temp.param]).
    pub(super) fn declared_constraint(
        &self,
        concept: Name<'a>,
        param: Symbol,
        is_pack: bool,
    ) -> &'a Expr<'a> {
        let span = concept.span;
        let ty = self.keep(self.named_type(
            param,
            &Type {
                kind: TypeKind::Auto,
                qualifiers: Qualifiers::default(),
                span,
            },
        ));
        let mut segments = List::from_slice(concept.segments);
        if let Some(last) = segments.last_mut() {
            let first = TemplateArg {
                value: TypeOrExpr::Type(ty),
                expands: false,
                tokens: &[],
            };
            last.args = Some(self.keep_all(&[&[first], last.args.unwrap_or_default()].concat()));
        }
        let id = self.keep(Expr {
            kind: ExprKind::Name(Name {
                segments: self.keep_all(&segments),
                ..concept
            }),
            span,
        });
        if is_pack {
            self.keep(Expr {
                kind: ExprKind::Fold(FoldOp::Binary(BinaryOp::And), Some(id), None),
                span,
            })
        } else {
            id
        }
    }

    /// Adds a template parameter for each `auto` parameter ([dcl.fct]). `None` if there is none.
    pub(super) fn invent_parameters(
        &self,
        function: &FunctionType<'a>,
        written: &'a [TemplateParam<'a>],
    ) -> Option<(&'a FunctionType<'a>, &'a [TemplateParam<'a>])> {
        function
            .params
            .iter()
            .find(|param| placeholder(param.ty).is_some())?;
        let (mut params, mut templates) =
            (List::from_slice(function.params), List::from_slice(written));
        for param in &mut params {
            let Some(auto) = placeholder(param.ty) else {
                continue;
            };
            let name = Self::invented_name(templates.len());
            let constraint = match auto.kind {
                TypeKind::Constrained(concept, _) => {
                    Some(self.declared_constraint(concept, name, param.is_pack))
                }
                _ => None,
            };
            templates.push(TemplateParam {
                name: Some(name),
                kind: TemplateParamKind::Type,
                is_pack: param.is_pack,
                default: None,
                constraint,
            });
            param.ty = self.with_placeholder_named(param.ty, name);
        }
        Some((
            self.keep(FunctionType {
                params: self.keep_all(&params),
                ..*function
            }),
            self.keep_all(&templates),
        ))
    }

    fn with_placeholder_named(&self, ty: &'a Type<'a>, name: Symbol) -> &'a Type<'a> {
        let named = |inner| self.with_placeholder_named(inner, name);
        let kind = match ty.kind {
            TypeKind::Pointer(inner) => TypeKind::Pointer(named(inner)),
            TypeKind::Reference(inner) => TypeKind::Reference(named(inner)),
            TypeKind::RvalueReference(inner) => TypeKind::RvalueReference(named(inner)),
            TypeKind::Array(inner, length) => TypeKind::Array(named(inner), length),
            _ => return self.keep(self.named_type(name, ty)),
        };
        self.keep(Type { kind, ..*ty })
    }

    /// `explicit(condition)` is kept as an attribute, whose condition sema reads for each instance.
    pub(super) fn conditional_explicit(
        &mut self,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<()> {
        let start = self.cursor.at;
        self.bump();
        let args = self.skip_parens()?;
        attributes.push(crate::ast::Attribute {
            name: sym::EXPLICIT,
            args,
            span: self.span_from(start),
        });
        Ok(())
    }
}

/// The `auto` that a parameter's type is built on.
fn placeholder<'a>(ty: &'a Type<'a>) -> Option<&'a Type<'a>> {
    match ty.kind {
        TypeKind::Pointer(inner)
        | TypeKind::Reference(inner)
        | TypeKind::RvalueReference(inner)
        | TypeKind::Array(inner, _) => placeholder(inner),
        TypeKind::Auto | TypeKind::Constrained(..) => Some(ty),
        _ => None,
    }
}

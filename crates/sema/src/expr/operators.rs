//! Operators: the overloaded ones, and the way to the built-in ones.

use crate::expr::{Operand, Overloads};
use crate::names::Wanted;
use crate::overload::{Call, Candidate, Rank};
use crate::prelude::*;

fn binary_names(op: ast::BinaryOp) -> (&'static str, &'static str) {
    use ast::BinaryOp::*;
    match op {
        Add => ("operator+", "operator+="),
        Sub => ("operator-", "operator-="),
        Mul => ("operator*", "operator*="),
        Div => ("operator/", "operator/="),
        Rem => ("operator%", "operator%="),
        Shl => ("operator<<", "operator<<="),
        Shr => ("operator>>", "operator>>="),
        BitAnd => ("operator&", "operator&="),
        BitOr => ("operator|", "operator|="),
        BitXor => ("operator^", "operator^="),
        Eq => ("operator==", ""),
        Ne => ("operator!=", ""),
        Lt => ("operator<", ""),
        Le => ("operator<=", ""),
        Gt => ("operator>", ""),
        Ge => ("operator>=", ""),
        ThreeWay => ("operator<=>", ""),
        DotStar => ("operator.*", ""),
        ArrowStar => ("operator->*", ""),
        And => ("operator&&", ""),
        Or => ("operator||", ""),
        Comma => ("operator,", ""),
    }
}

fn unary_name(op: ast::UnaryOp) -> &'static str {
    use ast::UnaryOp::*;
    match op {
        Plus => "operator+",
        Minus => "operator-",
        Not => "operator!",
        Complement => "operator~",
        Deref => "operator*",
        AddressOf => "operator&",
        PreIncrement | PostIncrement => "operator++",
        PreDecrement | PostDecrement => "operator--",
    }
}

impl<'a> Sema<'a> {
    /// The call of a user-defined operator, unless none applies or the built-in one fits better.
    pub fn overloaded_operator(
        &mut self,
        name: &str,
        operands: &[Operand<'a>],
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        let chosen = self.operator_candidate(name, operands, span)?;
        chosen
            .map(|chosen| self.call_operator(chosen.function, operands, span))
            .transpose()
    }

    pub(super) fn call_operator(
        &mut self,
        function: FunctionId,
        operands: &[Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        match operands {
            [Operand::Expr(object), args @ ..]
                if matches!(self.program[function].owner, Owner::Record(_)) =>
            {
                if let Some(record) = self.record_of(object.ty) {
                    let (name, decl) = (self.program[function].name, self[function].decl);
                    self.check_access(record, name, Some(decl), span)?;
                }
                self.call_function(function, Some(object), args, span)
            }
            _ => self.call_function(function, None, operands, span),
        }
    }

    pub(super) fn operator_candidate(
        &mut self,
        name: &str,
        operands: &[Operand<'a>],
        span: Span,
    ) -> Res<Option<Candidate>> {
        let is_user_type = |s: &Self, operand: &Operand| {
            matches!(
                operand,
                Operand::Expr(expr) if s.is_class(expr.ty) || s.is_enum(expr.ty)
            )
        };
        let is_member_only = matches!(
            name,
            "operator=" | "operator()" | "operator[]" | "operator->"
        );
        let considered = if is_member_only {
            &operands[..1]
        } else {
            operands
        };
        if self.is_c() || !considered.iter().any(|operand| is_user_type(self, operand)) {
            return Ok(None);
        }
        let symbol = Symbol::new(name);
        let mut decls = Vec::new();
        if let Operand::Expr(object) = operands[0]
            && let Some(record) = self.record_of(object.ty)
            && self.is_defined(record)?
        {
            if name == "operator=" {
                decls = self.own_functions(record, symbol, span)?;
            } else if let Some(Entity::Functions(sets)) = self
                .lookup_member(record, symbol, span)
                .or_else(|failure| {
                if is_member_only {
                    Err(failure)
                } else {
                    Ok(None)
                }
            })? {
                decls = self.overloads(sets, u32::MAX);
            }
        }
        if !is_member_only {
            let sets = match self.lookup(symbol, Wanted::NonMember, span)? {
                Some(Entity::Functions(sets)) => sets,
                _ => &[],
            };
            let (point, call) = (self.cx.env.point, Call::plain(operands, span));
            if decls.is_empty()
                && let Some(function) = self.exact_overload(sets, point, &call)?
            {
                decls.push(self[function].decl);
            } else {
                decls.extend(self.overloads(sets, point));
                self.add_associated(symbol, operands, &mut decls)?;
            }
        }
        let has_class = operands
            .iter()
            .any(|operand| matches!(operand, Operand::Expr(expr) if self.is_class(expr.ty)));
        // For enumerations alone, only an operator that takes one as it is can beat the built-in one.
        let call = Call {
            is_operator: true,
            allows_user_conversions: has_class,
            ..Call::plain(operands, span)
        };
        let chosen = match self.winner(&decls, &call) {
            Ok(Some(chosen)) => chosen,
            Err(failure) if !failure.is_ill_formed() || !self.has_built_in_meaning(operands)? => {
                return Err(failure);
            }
            _ => return Ok(None),
        };
        let takes_one_as_is =
            operands
                .iter()
                .zip(&chosen.conversions)
                .any(|(operand, conversion)| {
                    is_user_type(self, operand) && conversion.rank < Rank::User
                });
        if !takes_one_as_is && self.has_built_in_meaning(operands)? {
            return Ok(None);
        }
        let has_built_in_rival = matches!(
            &name["operator".len()..],
            "+" | "-" | "*" | "/" | "<" | "<=" | ">" | ">=" | "==" | "!="
        );
        if has_built_in_rival && !span.is_builtin() && self.ties_with_built_in(operands, &chosen)? {
            let types = self.involved_types(&decls, &call);
            return Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &types,
                worded!("`{symbol}` is ambiguous here, since a built-in operator fits as well"),
            ));
        }
        Ok(Some(chosen))
    }

    /// In `half * 2.0f` the user's operator fits one operand better, and the built-in one the other.
    fn ties_with_built_in(&mut self, operands: &[Operand<'a>], chosen: &Candidate) -> Res<bool> {
        let &[Operand::Expr(left), Operand::Expr(right)] = operands else {
            return Ok(false);
        };
        for (number, class, conversion) in [
            (left, right, chosen.conversions[0]),
            (right, left, chosen.conversions[1]),
        ] {
            if self.is_arithmetic(number.ty)
                && conversion.rank == Rank::User
                && self.is_class(class.ty)
            {
                return Ok(self.user_conversion(class, Type::FLOAT, false)?.is_some());
            }
        }
        Ok(false)
    }

    /// Whether every operand is a scalar, or a class that converts to just one.
    fn has_built_in_meaning(&mut self, operands: &[Operand<'a>]) -> Res<bool> {
        operands
            .iter()
            .try_fold(true, |all, operand| match operand {
                Operand::Expr(expr) => {
                    Ok(all && self.on_trial(|s| s.scalar_operand(expr, None))?.is_some())
                }
                _ => Ok(false),
            })
    }

    pub fn unary(
        &mut self,
        op: ast::UnaryOp,
        syntax: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<Operand<'a>> {
        if let (ast::UnaryOp::AddressOf, ast::ExprKind::Name(name)) = (op, &syntax.kind)
            && crate::names::is_qualified(name)
            && let Some(Entity::Field(record, index)) = self.find_name(name, Wanted::Any)?
        {
            return self.field_pointer(record, index, span).map(Operand::Expr);
        }
        let operand = match self.operand(syntax)? {
            Operand::Overloads(overloads) if op == ast::UnaryOp::AddressOf => {
                return Ok(Operand::Overloads(self.alloc(Overloads {
                    is_address: true,
                    ..*overloads
                })));
            }
            operand => self.operand_expr(operand)?,
        };
        self.unary_operation(op, operand, span).map(Operand::Expr)
    }

    pub fn unary_operation(
        &mut self,
        op: ast::UnaryOp,
        operand: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if self.is_class(operand.ty) || self.is_enum(operand.ty) {
            let operands = [
                Operand::Expr(operand),
                Operand::Expr(self.int(0, Type::INT, span)),
            ];
            if let Some(call) = self.overloaded_operator(
                unary_name(op),
                &operands[..1 + usize::from(op.is_postfix())],
                span,
            )? {
                return Ok(call);
            }
        }
        self.built_in_unary(op, operand, span)
    }

    /// Both operands. Where one fails in host code or a dropped branch, the other is still read.
    fn operand_pair(
        &mut self,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
    ) -> Res<(ExprRef<'a>, Operand<'a>)> {
        let (left, right) = (self.argument(left)?, self.argument(right)?);
        if let Operand::Expr(right) = right {
            self.known(right.ty)?;
        }
        Ok((self.operand_expr(left)?, right))
    }

    pub fn binary_syntax(
        &mut self,
        op: ast::BinaryOp,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (left, right) = self.operand_pair(left, right)?;
        // `stream << std::endl`
        if let Operand::Overloads(_) = right
            && let Some(call) =
                self.overloaded_operator(binary_names(op).0, &[Operand::Expr(left), right], span)?
        {
            return Ok(call);
        }
        let right = self.operand_expr(right)?;
        self.binary(op, left, right, span)
    }

    pub fn binary(
        &mut self,
        op: ast::BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (name, operands) = (
            binary_names(op).0,
            [Operand::Expr(left), Operand::Expr(right)],
        );
        if (self.is_class(left.ty) || self.is_class(right.ty))
            && let Some(call) = self.rewritten_comparison(op, name, operands, span)?
        {
            return Ok(call);
        }
        match self.overloaded_operator(name, &operands, span)? {
            Some(call) => Ok(call),
            None => self.built_in_binary(op, left, right, span),
        }
    }

    pub fn assignment_syntax(
        &mut self,
        op: Option<ast::BinaryOp>,
        left: &'a ast::Expr<'a>,
        right: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (left, right) = self.operand_pair(left, right)?;
        self.assignment(op, left, right, span)
    }

    pub fn assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        left: ExprRef<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let Some(op) = op else {
            return self.assign(left, right, span);
        };
        if let Some(call) =
            self.overloaded_operator(binary_names(op).1, &[Operand::Expr(left), right], span)?
        {
            return Ok(call);
        }
        let right = self.operand_expr(right)?;
        self.update(op, left, right, false, span)
    }

    pub fn assign(
        &mut self,
        target: ExprRef<'a>,
        source: Operand<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if let (Some(record), false) = (self.record_of(target.ty), self.is_c()) {
            self.complete(record, span)?;
            let is_plain = self[record].traits.trivial_assign
                && !self[record].traits.is_irregular
                && !self.declares_assignment(record)
                && !target.ty.is_volatile();
            if !is_plain {
                return match self.overloaded_operator(
                    "operator=",
                    &[Operand::Expr(target), source],
                    span,
                )? {
                    Some(call) => Ok(call),
                    None => {
                        let given = match source {
                            Operand::Expr(source) => source.ty,
                            _ => Type::VOID,
                        };
                        Err(self.ill_typed(
                            ErrorKind::Invalid,
                            span,
                            &[target.ty, given],
                            worded!(
                                program,
                                "this cannot be assigned to a `{}`",
                                program.describe_type(target.ty)
                            ),
                        ))
                    }
                };
            }
        }
        let target = if self.is_class(target.ty) && !self.is_c() {
            self.materialize(target)?
        } else {
            self.require_modifiable(target, span)?
        };
        if target.ty.is_const() {
            return Err(self.ill_formed(span, "this is constant, and cannot be changed"));
        }
        self.assign_bytes(target, source, span)
    }

    fn declares_assignment(&self, record: RecordId) -> bool {
        self[record].methods.iter().any(|&decl| {
            self[decl].head.name.as_str() == "operator="
                && !self[decl].head.syntax.params.is_empty()
        })
    }

    /// A built-in or trivial assignment.
    pub fn assign_bytes(
        &mut self,
        target: ExprRef<'a>,
        source: Operand<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let ty = target.ty.unqualified();
        let value = match self.record_of(ty) {
            // The source is read as it is: no copy constructor runs.
            Some(record)
                if !self.program[record].is_trivial_for_calls
                    || self[record].traits.has_constructors
                    || self[record].traits.is_irregular =>
            {
                let reference = self.reference_to(ty.with(Qualifiers::CONST));
                let object = self
                    .convert(source, reference)
                    .map(|pointer| self.deref(pointer))?;
                self.value(ExprKind::Load(object), ty, span)
            }
            _ => self.convert(source, ty)?,
        };
        let category = if self.is_c() {
            Category::Value
        } else {
            Category::Lvalue
        };
        Ok(self.alloc(Expr {
            kind: ExprKind::Assign(target, value),
            ty: if self.is_c() { ty } else { target.ty },
            category,
            span,
        }))
    }

    pub fn require_modifiable(&mut self, target: ExprRef<'a>, span: Span) -> Res<ExprRef<'a>> {
        if matches!(target.kind, ExprKind::Conditional(..)) && !target.is_place() && !self.is_c() {
            // A choice between bit-fields or lanes is a place too, but we read it as a value.
            return Err(self.unsupported(span, "assignments to such a `?:`"));
        }
        if target.category != Category::Lvalue
            || self.is_array(target.ty)
            || self.is_function(target.ty)
        {
            // Several lanes of a vector can be assigned, but we read them as a value.
            let involved = if self.is_vector(target.ty) {
                return Err(self.unsupported(span, "assignments to several lanes"));
            } else {
                [target.ty]
            };
            return Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &involved,
                "this is not something that can be assigned to",
            ));
        }
        if target.ty.is_const() {
            return Err(self.ill_formed(span, "this is constant, and cannot be changed"));
        }
        if let ExprKind::Global(id) = target.kind
            && self.program[id].space == MemorySpace::Constant
            && self.language() == warplens_preprocess::Language::Cuda
            && !self.frame.is_host
        {
            return Err(
                self.ill_formed(span, "device code cannot change a `__constant__` variable")
            );
        }
        Ok(target)
    }

    pub fn index(
        &mut self,
        base: &'a ast::Expr<'a>,
        index: &'a ast::Expr<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (base, index) = self.operand_pair(base, index)?;
        if let Some(call) =
            self.overloaded_operator("operator[]", &[Operand::Expr(base), index], span)?
        {
            return Ok(call);
        }
        let index = self.operand_expr(index)?;
        self.built_in_index(base, index, span)
    }
}

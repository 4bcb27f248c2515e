//! Expressions whose value is a scalar or a vector.

use smallvec::smallvec;
use warplens_ir::{Args, BinaryOp, Block, Type, Value};
use warplens_sema::hir::{self, Expr, ExprKind, Node, UnaryOp, Update};

use super::place::Place;
use super::{Lowered, Lowerer};
use crate::abi::{Scalar, Shape};

impl<'a> Lowerer<'_, 'a> {
    /// One value for each lane, two for 128 bits, and none for `void`.
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Lowered<Args> {
        if expr.is_place() {
            return self.read(expr, expr.ty);
        }
        self.within(Node::Expr(expr), |this| this.evaluate(expr))
    }

    /// The value at a place. A conditional is read in each arm, so that no address is taken.
    fn read(&mut self, source: &'a Expr<'a>, ty: hir::Type) -> Lowered<Args> {
        if let ExprKind::Conditional(&(condition, yes, no)) = source.kind {
            return self.choose(condition, [yes, no], |this, arm| this.read(arm, ty));
        }
        let place = self.place(source)?;
        self.load(place, ty)
    }

    pub(super) fn single(&mut self, expr: &'a Expr<'a>) -> Lowered<Value> {
        match self.value(expr)?[..] {
            [value] => Ok(value),
            _ => Err(format!(
                "a `{}` is not supported here",
                self.program.describe_type(expr.ty)
            )),
        }
    }

    /// Evaluates an expression for its effects.
    pub(super) fn discard(&mut self, expr: &'a Expr<'a>) -> Lowered<()> {
        match expr.kind {
            ExprKind::Assign(target, value) => self
                .at(expr.span, |this| this.assign(target, value))
                .map(drop),
            _ if expr.is_place() => self.place(expr).map(drop),
            _ if self.at(expr.span, |this| this.shape(expr.ty))? == Shape::Aggregate => {
                self.spill(expr).map(drop)
            }
            _ => self.value(expr).map(drop),
        }
    }

    fn evaluate(&mut self, expr: &'a Expr<'a>) -> Lowered<Args> {
        let ty = expr.ty;
        Ok(match expr.kind {
            ExprKind::Unknown(problem, _) => return Err(self.program[problem].message.clone()),
            ExprKind::Int(number) => self.integer(ty, number.0)?,
            ExprKind::Zero => self.integer(ty, 0)?,
            ExprKind::Float(number) => smallvec![self.b.float(self.scalar(ty)?.ty(), number)],
            ExprKind::TargetMeets(requirement) => {
                smallvec![
                    self.b
                        .constant(Type::Bool, self.unit.meets(&requirement).into())
                ]
            }
            ExprKind::Load(source) => self.read(source, ty)?,
            ExprKind::AddressOf(_) | ExprKind::Offset(..) => {
                let pointer = self.pointee(expr)?.pointer;
                let space = self
                    .scalar(ty)?
                    .ty()
                    .space()
                    .ok_or("this address has no pointer type")?;
                smallvec![self.change_space(pointer, space)]
            }
            ExprKind::Convert(operand) => self.conversion(operand, ty)?,
            ExprKind::BitCast(operand) => self.bit_cast(operand, ty)?,
            ExprKind::Unary(op, operand) => {
                let values = self.value(operand)?;
                self.unary(op, self.scalar(ty)?, &values)
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.binary(op, self.scalar(ty)?, &left, &right)?
            }
            ExprKind::Compare(op, left, right) => {
                let (scalar, result) = (self.scalar(left.ty)?, self.scalar(ty)?.ty());
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.comparison(op, scalar, &left, &right, result)
            }
            ExprKind::Distance(end, start) => smallvec![self.distance(end, start)?],
            ExprKind::And(..) | ExprKind::Or(..) => smallvec![self.logical(expr)?],
            ExprKind::Conditional(&(condition, yes, no)) => {
                self.choose(condition, [yes, no], |this, arm| {
                    if this.shape(ty)? == Shape::Void {
                        this.discard(arm).map(|()| Args::new())
                    } else {
                        this.value(arm)
                    }
                })?
            }
            ExprKind::Comma(first, second) => {
                self.discard(first)?;
                self.value(second)?
            }
            ExprKind::Assign(target, value) => self.assign(target, value)?.1,
            ExprKind::Update(update) => self.update(update)?.1,
            ExprKind::Call(..) | ExprKind::CallIndirect(..) | ExprKind::CallVirtual(..) => {
                self.call(expr, None)?
            }
            ExprKind::Builtin(builtin, args) => self.builtin(builtin, args, ty, None)?,
            ExprKind::Primitive(primitive, args) => self.primitive(primitive, args, ty)?,
            ExprKind::Aggregate { .. } => {
                let place = self.materialize(expr)?;
                self.load(place, ty)?
            }
            ExprKind::Emplace(pointer, value) => {
                let pointer = self.single(pointer)?;
                self.initialize(self.place_at(pointer, value.ty)?, value)?;
                smallvec![pointer]
            }
            ExprKind::Destroy(object) => {
                let place = self.place(object)?;
                self.destroy(place, object.ty)?;
                Args::new()
            }
            ExprKind::Statements(&(statements, value)) => self.scoped(|this| {
                statements
                    .iter()
                    .try_for_each(|stmt| this.statement(stmt))?;
                value.map_or(Ok(Args::new()), |value| this.full(|this| this.value(value)))
            })?,
            _ => {
                return Err(format!(
                    "this way of making a `{}` is not supported",
                    self.program.describe_type(ty)
                ));
            }
        })
    }

    fn integer(&mut self, ty: hir::Type, number: i128) -> Lowered<Args> {
        Ok(match self.shape(ty)?.lanes() {
            Some((Scalar::Wide { .. }, _)) => [number, number >> 64]
                .map(|half| self.b.constant(Type::I64, half as u64))[..]
                .into(),
            Some((scalar, lanes)) => smallvec![self.b.constant(scalar.ty(), number as u64); lanes],
            None => Args::new(),
        })
    }

    fn distance(&mut self, end: &'a Expr<'a>, start: &'a Expr<'a>) -> Lowered<Value> {
        let stride = self.stride(end.ty)?.max(1);
        let [end, start] =
            [self.single(end)?, self.single(start)?].map(|pointer| self.b.bits_of(pointer));
        let bytes = self.b.binary(BinaryOp::Sub, end, start);
        let bytes = self.b.resize(bytes, Type::I64, true);
        Ok(match stride.is_power_of_two() {
            true => self
                .b
                .binary_const(BinaryOp::AShr, bytes, stride.ilog2().into()),
            false => self.b.binary_const(BinaryOp::SDiv, bytes, stride),
        })
    }

    /// Ends the current block by a branch on a `bool`, without computing `&&`, `||` and `!`.
    pub(super) fn branch_on(
        &mut self,
        condition: &'a Expr<'a>,
        if_true: Block,
        if_false: Block,
    ) -> Lowered<()> {
        let (first, second, is_and) = match condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => {
                return self.branch_on(inner, if_false, if_true);
            }
            ExprKind::And(first, second) => (first, second, true),
            ExprKind::Or(first, second) => (first, second, false),
            _ => {
                let truth = self.single(condition)?;
                let truth = self.convert_lane(truth, self.scalar(condition.ty)?, Scalar::Bool);
                self.branch(truth, if_true, if_false);
                return Ok(());
            }
        };
        let [undecided] = self.new_blocks();
        let (yes, no) = if is_and {
            (undecided, if_false)
        } else {
            (if_true, undecided)
        };
        self.branch_on(first, yes, no)?;
        self.b.block = undecided;
        if self.is_reached() {
            self.conditional_depth += 1;
            self.branch_on(second, if_true, if_false)?;
            self.conditional_depth -= 1;
        }
        Ok(())
    }

    fn logical(&mut self, expr: &'a Expr<'a>) -> Lowered<Value> {
        let [yes, no, after] = self.new_blocks();
        self.branch_on(expr, yes, no)?;
        for (block, truth) in [(yes, 1), (no, 0)] {
            self.b.block = block;
            let truth = self.b.constant(Type::Bool, truth);
            self.jump(after, &[truth]);
        }
        self.b.block = after;
        Ok(self.b.func.add_param(after, Type::Bool))
    }

    /// Lowers the arm that the condition picks, and gives the values that `lower` made of it.
    pub(super) fn choose(
        &mut self,
        condition: &'a Expr<'a>,
        arms: [&'a Expr<'a>; 2],
        mut lower: impl FnMut(&mut Self, &'a Expr<'a>) -> Lowered<Args>,
    ) -> Lowered<Args> {
        let [yes, no, after] = self.new_blocks();
        self.branch_on(condition, yes, no)?;
        self.conditional_depth += 1;
        let mut results = None;
        for (block, arm) in [yes, no].into_iter().zip(arms) {
            self.b.block = block;
            // Even in dead code one arm is lowered, for the types of its values.
            if self.is_reached() || block == no && results.is_none() {
                let values = lower(self, arm)?;
                self.jump(after, &values);
                let add_params = || {
                    values
                        .iter()
                        .map(|&value| self.b.func.add_param(after, self.b.func.ty(value)))
                        .collect()
                };
                results.get_or_insert_with(add_params);
            }
        }
        self.conditional_depth -= 1;
        self.b.block = after;
        Ok(results.unwrap_or_default())
    }

    /// The place assigned to, and the scalar or vector that it now holds.
    pub(super) fn assign(
        &mut self,
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
    ) -> Lowered<(Place, Args)> {
        if self.shape(target.ty)? == Shape::Aggregate {
            let (from, to) = (self.spill(value)?, self.place(target)?);
            self.copy(to, from, target.ty)?;
            return Ok((to, Args::new()));
        }
        let (values, place) = (self.value(value)?, self.place(target)?);
        Ok((place, self.store(place, target.ty, values)?))
    }

    /// The place updated, and the expression's value.
    pub(super) fn update(&mut self, update: &'a Update<'a>) -> Lowered<(Place, Args)> {
        let Update {
            op, computation, ..
        } = *update;
        let (operand, place, ty) = (
            self.value(update.operand)?,
            self.place(update.place)?,
            update.place.ty,
        );
        let old = self.load(place, ty)?;
        let new = if let Scalar::Pointer(_) = self.scalar(ty)? {
            let count = if op == hir::BinaryOp::Sub {
                self.b.negate(operand[0])
            } else {
                operand[0]
            };
            smallvec![
                self.element(Place::new(old[0], 1), count, self.stride(ty)?)
                    .pointer
            ]
        } else {
            let widened = self.convert(&old, ty, computation)?;
            let result = self.binary(op, self.scalar(computation)?, &widened, &operand)?;
            self.convert(&result, computation, ty)?
        };
        let stored = self.store(place, ty, new)?;
        Ok((place, if update.is_postfix { old } else { stored }))
    }
}

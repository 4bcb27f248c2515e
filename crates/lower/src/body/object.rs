//! Building, copying and destroying objects of any type.

use warplens_ir::{Args, BinaryOp, Op, Type, Value};
use warplens_sema::hir::{self, Expr, ExprKind, Node, Part, TypeKind};

use super::place::Place;
use super::{Lowered, Lowerer};
use crate::abi::{self, Shape};

/// A larger object is copied as a block, so that it need not be in registers all at once.
const MAX_COPIED_IN_PIECES: u64 = 256;

impl<'a> Lowerer<'_, 'a> {
    /// Builds the value of `expr` in a place that holds no object yet.
    pub(super) fn initialize(&mut self, place: Place, expr: &'a Expr<'a>) -> Lowered<()> {
        self.within(Node::Expr(expr), |this| match expr.kind {
            ExprKind::Aggregate { parts, zeroed } if place.bits.is_none() => {
                this.aggregate(place, expr.ty, parts, zeroed)
            }
            _ if this.shape(expr.ty)? == Shape::Aggregate => this.build(place, expr),
            _ => {
                let values = this.value(expr)?;
                this.store(place, expr.ty, values).map(drop)
            }
        })
    }

    fn build(&mut self, place: Place, expr: &'a Expr<'a>) -> Lowered<()> {
        match expr.kind {
            ExprKind::Zero => self.clear(place, expr.ty),
            ExprKind::Load(
                source @ Expr {
                    kind: ExprKind::Conditional(..),
                    ..
                },
            ) => self.build(place, source),
            ExprKind::Load(source) => {
                let from = self.place(source)?;
                // A string literal may be shorter than the array that it initialises.
                let (size, available) = (self.layout(expr.ty)?.size, self.layout(source.ty)?.size);
                if available < size {
                    self.clear(place, expr.ty)?;
                }
                self.copy(
                    place,
                    from,
                    if available < size { source.ty } else { expr.ty },
                )
            }
            ExprKind::BitCast(source) => {
                let from = self.spill(source)?;
                self.copy(place, from, expr.ty)
            }
            ExprKind::Construct {
                constructor,
                args,
                zeroed,
            } => {
                if zeroed {
                    self.clear(place, expr.ty)?;
                }
                self.construct(place, None, constructor, args)
            }
            ExprKind::Call(..) | ExprKind::CallIndirect(..) | ExprKind::CallVirtual(..) => {
                self.call(expr, Some(place)).map(drop)
            }
            ExprKind::Builtin(builtin, args) => {
                self.builtin(builtin, args, expr.ty, Some(place)).map(drop)
            }
            ExprKind::Conditional(&(condition, yes, no)) => self
                .choose(condition, [yes, no], |this, arm| {
                    this.initialize(place, arm).map(|()| Args::new())
                })
                .map(drop),
            ExprKind::Comma(first, second) => {
                self.discard(first)?;
                self.initialize(place, second)
            }
            ExprKind::Assign(target, value) => {
                let from = self.assign(target, value)?.0;
                self.copy(place, from, expr.ty)
            }
            ExprKind::Statements(&(statements, Some(value))) => self.scoped(|this| {
                statements
                    .iter()
                    .try_for_each(|stmt| this.statement(stmt))?;
                this.full(|this| this.initialize(place, value))
            }),
            ExprKind::Unknown(problem, _) => Err(self.program[problem].message.clone()),
            _ if expr.is_place() => {
                let from = self.place(expr)?;
                self.copy(place, from, expr.ty)
            }
            _ => Err(format!(
                "this way of making a `{}` is not supported",
                self.program.describe_type(expr.ty)
            )),
        }
    }

    /// Builds a value in a temporary that lives to the end of the full-expression.
    pub(super) fn materialize(&mut self, expr: &'a Expr<'a>) -> Lowered<Place> {
        if expr.is_place() {
            return Err("this kind of expression cannot be used as an object".into());
        }
        let place = self.temporary(expr.ty)?;
        self.initialize(place, expr)?;
        self.destroy_later(place, expr.ty, false);
        Ok(place)
    }

    /// A place from which the bytes of a value can be read at once.
    pub(super) fn spill(&mut self, expr: &'a Expr<'a>) -> Lowered<Place> {
        match expr.kind {
            ExprKind::Load(Expr {
                kind: ExprKind::Conditional(..),
                ..
            }) => self.materialize(expr),
            ExprKind::Load(source) if self.shape(expr.ty)? == Shape::Aggregate => {
                self.place(source)
            }
            _ if expr.is_place() => self.place(expr),
            _ => self.materialize(expr),
        }
    }

    pub(super) fn aggregate(
        &mut self,
        place: Place,
        ty: hir::Type,
        parts: &'a [(Part, &'a Expr<'a>)],
        zeroed: bool,
    ) -> Lowered<()> {
        if matches!(self.program.kind(ty), TypeKind::Record(id) if self.program[id].has_virtual_base())
        {
            return Err(
                "inherited constructors of classes with virtual bases are not supported".into(),
            );
        }
        if zeroed {
            self.clear(place, ty)?;
        }
        for &(part, value) in parts {
            let target = match part {
                Part::Field(index) => self.field(place, &self.record(ty)?.fields[index as usize]),
                Part::Base(index) => {
                    self.offset(place, self.record(ty)?.bases[index as usize].offset)
                }
                Part::Elements { start, count } => {
                    let stride = self.layout(value.ty)?.size;
                    let first = self.offset(place, start * stride);
                    let lower = |this: &mut Self, index| {
                        let element = this.element(first, index, stride);
                        this.initialize(element, value)
                    };
                    match count {
                        1 => self.repeat(1, lower)?,
                        _ => {
                            self.repeat(count, |this, index| this.full(|this| lower(this, index)))?
                        }
                    }
                    continue;
                }
            };
            self.initialize(target, value)?;
        }
        Ok(())
    }

    fn clear(&mut self, place: Place, ty: hir::Type) -> Lowered<()> {
        self.clear_start(place, ty, self.layout(ty)?.size)
    }

    /// Sets the first bytes to zero. A class without data is left alone: it may share its address.
    pub(super) fn clear_start(&mut self, place: Place, ty: hir::Type, size: u64) -> Lowered<()> {
        if self
            .unit
            .pieces(ty)?
            .is_none_or(|pieces| !pieces.is_empty())
        {
            let (zero, size) = (
                self.b.constant(Type::I8, 0),
                self.b.constant(Type::I64, size),
            );
            self.b.push(
                Op::MemSet {
                    align: place.access.align,
                },
                Type::Void,
                &[place.pointer, zero, size],
            );
        }
        Ok(())
    }

    pub(super) fn copy(&mut self, to: Place, from: Place, ty: hir::Type) -> Lowered<()> {
        let size = self.layout(ty)?.size;
        let is_volatile = to.access.volatile || from.access.volatile;
        if size <= MAX_COPIED_IN_PIECES || is_volatile {
            let values = self.load_pieces(from, ty)?;
            return self.store_pieces(to, ty, &values);
        }
        let op = Op::MemCopy {
            align: to.access.align.min(from.access.align),
            may_overlap: false,
        };
        // A derived class may keep its own data in the tail padding.
        let size = self.record(ty).map_or(size, |it| it.layout_as_base.size);
        let size = self.b.constant(Type::I64, size);
        self.b
            .push(op, Type::Void, &[to.pointer, from.pointer, size]);
        Ok(())
    }

    fn piece_places(&mut self, place: Place, ty: hir::Type) -> Lowered<Vec<(Place, Type)>> {
        let pieces = self
            .unit
            .pieces(ty)?
            .ok_or("a volatile object of this size cannot be copied")?;
        Ok(pieces
            .iter()
            .map(|piece| (self.offset(place, piece.offset), piece.ty))
            .collect())
    }

    pub(super) fn load_pieces(&mut self, place: Place, ty: hir::Type) -> Lowered<Args> {
        let places = self.piece_places(place, ty)?;
        Ok(places
            .into_iter()
            .map(|(place, ty)| self.b.load(ty, place.pointer, place.access))
            .collect())
    }

    pub(super) fn store_pieces(
        &mut self,
        place: Place,
        ty: hir::Type,
        values: &[Value],
    ) -> Lowered<()> {
        for ((place, _), &value) in self.piece_places(place, ty)?.into_iter().zip(values) {
            self.b.store(place.pointer, value, place.access);
        }
        Ok(())
    }

    pub(super) fn destructor(&self, ty: hir::Type) -> Option<hir::FunctionId> {
        match self.program.kind(abi::innermost(self.program, ty).0) {
            TypeKind::Record(id) => self.program[id].destructor,
            _ => None,
        }
    }

    pub(super) fn destroy(&mut self, place: Place, ty: hir::Type) -> Lowered<()> {
        let Some(destructor) = self.destructor(ty) else {
            return Ok(());
        };
        let (element, count) = abi::innermost(self.program, ty);
        let stride = self.layout(element)?.size;
        self.repeat(count, |this, index| {
            let last = this.b.constant(Type::I64, count.wrapping_sub(1));
            let index = this.b.binary(BinaryOp::Sub, last, index);
            let object = this.element(place, index, stride);
            this.construct(object, None, destructor, &[])
        })
    }
}

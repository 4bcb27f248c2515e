//! Calls of the database's builtins and intrinsics.

use smallvec::smallvec;
use warplens_db::{Builtin, Constant, Destination, Element, Source};
use warplens_ir::{Args, Type, Value, carrier};
use warplens_sema::hir::{self, Expr, ExprKind};

use super::place::Place;
use super::{Lowered, Lowerer};
use crate::abi::{Scalar, Shape};

/// The integer or string that an argument is.
fn constant<'a>(expr: &'a Expr<'a>) -> Option<Constant<'a>> {
    match expr.kind {
        ExprKind::Int(number) => Some(Constant::Integer(number.0 as i64)),
        ExprKind::Zero => Some(Constant::Integer(0)),
        ExprKind::String(bytes) => str::from_utf8(bytes.strip_suffix(&[0])?)
            .ok()
            .map(Constant::String),
        ExprKind::AddressOf(inner) | ExprKind::Convert(inner) => constant(inner),
        _ => None,
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// A struct of several results is built `into` a place; any other result is given back.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        args: &'a [&'a Expr<'a>],
        ty: hir::Type,
        into: Option<Place>,
    ) -> Lowered<Args> {
        let params = &builtin.signature().params;
        let constants: Vec<Option<Constant>> = (args.iter().enumerate())
            .map(|(index, arg)| {
                params
                    .get(index)
                    .and_then(|param| param.constant.as_ref())
                    .and_then(|_| constant(arg))
            })
            .collect();
        let lowering = builtin
            .lower(&constants)
            .ok_or_else(|| format!("`{builtin}` cannot be called with these arguments"))?;
        let operation = lowering.operation;
        let mut values = Vec::new();
        for (&arg, constant) in args.iter().zip(&constants) {
            values.push(match constant {
                Some(Constant::String(_)) => Args::new(),
                _ => self.lanes_or_pieces(arg)?,
            });
        }
        let mut operands = Args::new();
        for (source, operand) in lowering.operands.iter().zip(operation.operands()) {
            let (lanes, signed) = match *source {
                Source::Argument(index) => (
                    values[index].clone(),
                    self.scalar(args[index].ty).is_ok_and(Scalar::is_signed),
                ),
                Source::Load(element) => {
                    let place = self.element_place(&values, element);
                    (self.load_carriers(place, carrier(element.ty)), false)
                }
            };
            let carried = self.reshape(&lanes, carrier(operand.ty), signed);
            if operand.is_immediate
                && carried
                    .iter()
                    .any(|&value| self.b.func.as_const(value).is_none())
            {
                return Err(format!("an argument of `{builtin}` must be a constant"));
            }
            operands.extend(carried);
        }
        let carriers = || operation.results().iter().map(|&result| carrier(result));
        let types: Vec<Type> = carriers()
            .flat_map(|(ty, count)| std::iter::repeat_n(ty, count))
            .collect();
        let op = self.builtin_op(operation, operands.len());
        let mut results = self.b.push_multi(op, &types, &operands).into_iter();
        if operation.effects().noreturn {
            self.abandon_block();
        }
        let (mut returned, mut offset) = (Args::new(), 0u64);
        for (destination, &result) in lowering.results.iter().zip(operation.results()) {
            let lanes: Args = results.by_ref().take(carrier(result).1).collect();
            match (*destination, into) {
                (Destination::Store(element), _) => {
                    let (place, lanes) = (
                        self.element_place(&values, element),
                        self.reshape(&lanes, carrier(element.ty), false),
                    );
                    self.store_lanes(place, &lanes);
                }
                (Destination::Return, Some(whole)) => {
                    let size =
                        (lanes.len() as u64).next_power_of_two() * self.b.ty(lanes[0]).bytes();
                    offset = offset.next_multiple_of(size) + size;
                    if offset > self.layout(ty)?.size {
                        return Err(format!(
                            "this type is too small for the results of `{builtin}`"
                        ));
                    }
                    let member = self.offset(whole, offset - size);
                    self.store_lanes(member, &lanes);
                }
                (Destination::Return, None) => returned.extend(lanes),
            }
        }
        Ok(match self.shape(ty)?.lanes() {
            Some(_) if returned.is_empty() => return Err(format!("`{builtin}` has no result")),
            Some((scalar, count)) => self.reshape(&returned, (scalar.ty(), count), false),
            None => Args::new(),
        })
    }

    /// The values of a scalar or vector, or the bytes of a small class as integers.
    pub(super) fn lanes_or_pieces(&mut self, expr: &'a Expr<'a>) -> Lowered<Args> {
        if self.shape(expr.ty)? != Shape::Aggregate {
            return self.value(expr);
        }
        let (place, words) = (self.spill(expr)?, self.words(expr.ty)?);
        Ok(self.load_carriers(place, words))
    }

    /// The widest integers that fill an object, and their number.
    pub(super) fn words(&self, ty: hir::Type) -> Lowered<(Type, usize)> {
        let size = self.layout(ty)?.size;
        let width = 1 << (size | 8).trailing_zeros();
        Ok((Type::int(width), (size / width) as usize))
    }

    fn element_place(&mut self, arguments: &[Args], element: Element) -> Place {
        let base = Place::new(
            arguments[element.argument][0],
            element.ty.scalar.size().into(),
        );
        self.offset(base, element.offset.into())
    }

    pub(super) fn load_carriers(&mut self, place: Place, (ty, count): (Type, usize)) -> Args {
        let load = |lane: u64| {
            let lane = self.offset(place, lane * ty.bytes());
            self.b.load(ty, lane.pointer, lane.access)
        };
        (0..count as u64).map(load).collect()
    }

    pub(super) fn store_lanes(&mut self, place: Place, lanes: &[Value]) {
        for (index, &value) in lanes.iter().enumerate() {
            let lane = self.offset(place, index as u64 * self.b.ty(value).bytes());
            self.b.store(lane.pointer, value, lane.access);
        }
    }

    /// The same data as `count` values of type `ty`. A lone integer or pointer is converted.
    pub(super) fn reshape(
        &mut self,
        values: &[Value],
        (ty, count): (Type, usize),
        signed: bool,
    ) -> Args {
        let from = values.first().map_or(Type::Void, |&value| self.b.ty(value));
        let scalar = |ty: Type| match ty {
            Type::Bool => Scalar::Bool,
            Type::Ptr(space) => Scalar::Pointer(space),
            _ => Scalar::Int { ty, signed },
        };
        match *values {
            _ if from == ty && values.len() == count => values.into(),
            [only] if count == 1 && !from.is_float() && !ty.is_float() => {
                smallvec![self.convert_lane(only, scalar(from), scalar(ty))]
            }
            [only] if count == 1 && from.bytes() == ty.bytes() => {
                smallvec![self.b.reinterpret(only, ty)]
            }
            _ => {
                let size = (values.len() as u64 * from.bytes()).max(count as u64 * ty.bytes());
                let place = Place::new(self.b.func.add_slot(size, 8), 8);
                self.store_lanes(place, values);
                self.load_carriers(place, (ty, count))
            }
        }
    }
}

//! Constant evaluation: an interpreter of the typed tree.
//!
//! Its objects are plain bytes, so unions, bit-fields and `__builtin_bit_cast` need no rules of their
//! own, and the value of a `__device__` variable is already what the output needs.

mod expression;
mod heap;
mod lifetime;
mod memory;
mod scalar;
mod statement;

use rustc_hash::FxHashMap;

pub(crate) use memory::{Machine, Pointer};
pub(crate) use scalar::*;

use crate::limits;
use crate::prelude::*;
use memory::Base;

/// The finished value of an object.
#[derive(Debug, PartialEq)]
pub(crate) struct Constant<'a> {
    bytes: &'a [u8],
    /// By offset.
    pointers: &'a [(u64, Base<'a>)],
}

pub(crate) enum Stop {
    NotConstant,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Stop::Failed(failure)
    }
}

type Eval<T> = Result<T, Stop>;

/// One call, or the outermost expression.
#[derive(Default)]
struct Activation<'a> {
    locals: &'a [Local],
    slots: FxHashMap<LocalId, Pointer<'a>>,
    /// Where the result goes. The outermost expression has none, and sees the locals of its function.
    result: Option<Pointer<'a>>,
    /// Its objects that have a destructor yet to run, the newest last.
    cleanups: Vec<lifetime::Cleanup<'a>>,
    /// Set in a function that allocates for `new` or the library, and in what that calls.
    allocator: Option<heap::Allocator>,
}

/// Steps for an expression that need not be a constant.
const PATIENCE: u64 = 20_000;
/// Constants with more parts than this are not turned back into expressions.
const MAX_REBUILT_BYTES: u64 = 4096;

impl<'a> Sema<'a> {
    fn give_up(&mut self, span: Span, what: &str, limit: u64, unit: &str) -> Stop {
        match self.machine.patience {
            Some(_) => Stop::NotConstant,
            None => Stop::Failed(self.past_limit(span, what, limit, unit)),
        }
    }

    fn spend(&mut self, steps: u64, span: Span) -> Eval<()> {
        if let Some(patience) = &mut self.machine.patience {
            *patience = patience.checked_sub(steps).ok_or(Stop::NotConstant)?;
            return Ok(());
        }
        self.machine.steps += steps;
        if self.machine.steps > limits::EVALUATION_STEPS {
            return Err(self.give_up(
                span,
                "constant evaluation takes",
                limits::EVALUATION_STEPS,
                "steps",
            ));
        }
        Ok(())
    }

    fn evaluate(
        &mut self,
        expr: ExprRef<'a>,
        patience: Option<u64>,
    ) -> Res<Option<&'a Constant<'a>>> {
        if let (Some(value), Some(layout)) = (literal(expr), self.program.layout(expr.ty)) {
            let bytes = self.slice(&encode(&self.program, value, expr.ty)[..layout.size as usize]);
            return Ok(Some(self.alloc(Constant {
                bytes,
                pointers: &[],
            })));
        }
        let (first, first_allocation) = (self.machine.objects.len(), self.machine.heap.len());
        let outer = std::mem::replace(&mut self.machine.patience, patience);
        let result = self.allocate(expr.ty, expr.span).and_then(|object| {
            self.full_expression(&mut Activation::default(), |s, call| {
                s.build(expr, object, None, call)
            })
        });
        let has_no_leak = self.release_heap_from(first_allocation);
        let constant = result.and_then(|()| {
            let object = &self.machine.objects[first];
            let pointers: Vec<_> = object
                .pointers
                .iter()
                .map(|(&at, &base)| (at, base))
                .collect();
            let is_transient = |base: &Base| {
                matches!(*base, Base::Heap(_) | Base::Runtime)
                    || matches!(*base, Base::Object(index) if index != first)
            };
            if !has_no_leak || pointers.iter().any(|(_, base)| is_transient(base)) {
                return Err(Stop::NotConstant);
            }
            // A variable with static storage may point into itself, as a short `std::string` does.
            if pointers
                .iter()
                .any(|&(_, base)| base == Base::Object(first))
            {
                return Err(self.unsupported_step());
            }
            Ok(self.alloc(Constant {
                bytes: self.slice(&object.bytes),
                pointers: self.slice(&pointers),
            }))
        });
        self.machine.patience = outer;
        self.machine.release_from(first);
        match constant {
            Ok(constant) => Ok(Some(constant)),
            Err(Stop::NotConstant) => Ok(None),
            Err(Stop::Failed(failure)) => Err(failure),
        }
    }

    /// The value of an expression that should be a constant.
    pub fn try_constant(&mut self, expr: ExprRef<'a>) -> Res<Option<&'a Constant<'a>>> {
        self.evaluate(expr, None)
    }

    /// The value of an expression that may as well be computed at run time.
    pub fn guess_constant(&mut self, expr: ExprRef<'a>) -> Res<Option<&'a Constant<'a>>> {
        self.evaluate(expr, Some(PATIENCE))
            .or_else(|_| self.tables.exhausted.map_or(Ok(None), Err))
    }

    /// A scalar expression as a literal, if it is a constant.
    pub fn folded(&mut self, expr: ExprRef<'a>) -> Res<ExprRef<'a>> {
        if literal(expr).is_some() {
            return Ok(expr);
        }
        let constant = self.guess_constant(expr)?;
        Ok(constant
            .and_then(|constant| {
                self.literal(
                    decode(&self.program, constant.bytes, expr.ty)?,
                    expr.ty,
                    expr.span,
                )
                .filter(|_| constant.pointers.is_empty())
            })
            .unwrap_or(expr))
    }

    pub fn required_constant(&mut self, expr: ExprRef<'a>) -> Res<&'a Constant<'a>> {
        self.machine.has_given_up = false;
        self.try_constant(expr)?
            .ok_or_else(|| match self.machine.has_given_up {
                true => self.unknown(
                    expr.span,
                    "warplens cannot evaluate this constant expression",
                ),
                false => self.ill_formed(expr.span, "this is not a constant expression"),
            })
    }

    /// Stops at something that a compiler may well evaluate.
    fn unsupported_step(&mut self) -> Stop {
        self.machine.has_given_up = true;
        Stop::NotConstant
    }

    /// Stops at a node that was not understood, or that only the host runs.
    fn stop_at(&mut self, expr: Option<&Expr>, id: ProblemId) -> Stop {
        match self.is_untranslatable(id) {
            true if expr.is_some_and(|expr| self.is_throw(expr)) => Stop::NotConstant,
            true => self.unsupported_step(),
            false => Stop::Failed(self.hard(self.failure_of(id))),
        }
    }

    pub fn constant_float(&mut self, expr: ExprRef<'a>) -> Res<f64> {
        match self
            .required_constant(expr)
            .map(|constant| decode(&self.program, constant.bytes, expr.ty))?
        {
            Some(Scalar::Float(value)) => Ok(value),
            _ => Err(self.ill_formed(expr.span, "a floating-point number is needed here")),
        }
    }

    pub fn constant_integer(&mut self, expr: ExprRef<'a>) -> Res<i128> {
        let value = match literal(expr) {
            None => self
                .required_constant(expr)
                .map(|constant| decode(&self.program, constant.bytes, expr.ty))?,
            known => known,
        };
        match value {
            Some(Scalar::Int(value)) => Ok(value),
            _ => Err(self.ill_formed(expr.span, "an integer is needed here")),
        }
    }

    /// What a constant pointer points to. `None` for null.
    pub fn constant_address(&mut self, expr: ExprRef<'a>) -> Res<Option<Addressed<'a>>> {
        match *self.required_constant(expr)? {
            Constant {
                pointers: &[(_, Base::Virtual(id))],
                bytes,
            } if bytes[8..].iter().all(|&byte| byte == 0) => {
                return Ok(Some(Addressed::Function(id)));
            }
            Constant { bytes, .. } if bytes.iter().any(|&byte| byte != 0) => {}
            Constant { pointers: [], .. } => return Ok(None),
            Constant {
                pointers: &[(_, Base::Static(addressed))],
                ..
            } => return Ok(Some(addressed)),
            _ => {}
        }
        Err(self.ill_formed(
            expr.span,
            "this is not the address of a function or variable",
        ))
    }

    /// The string that a constant pointer leads to.
    pub fn constant_text(&mut self, expr: ExprRef<'a>) -> Res<String> {
        let constant = self.required_constant(expr)?;
        let mut bytes = Vec::new();
        let start = self
            .read(Pointer::to(Base::Constant(constant)), expr.ty, None)
            .and_then(Pointer::from_scalar);
        loop {
            match start
                .as_ref()
                .ok()
                .map(|start| self.read(start.plus(bytes.len() as i64), Type::CHAR, None))
            {
                Some(Ok(Scalar::Int(0))) => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
                Some(Ok(Scalar::Int(byte))) => bytes.push(byte as u8),
                _ => return Err(self.ill_formed(expr.span, "this is not a constant string")),
            }
        }
    }

    pub fn static_data(&mut self, constant: &'a Constant<'a>) -> Option<GlobalData<'a>> {
        let mut bytes = constant.bytes.to_vec();
        let mut addresses = Vec::new();
        for &(offset, base) in constant.pointers {
            let of = match base {
                // Only host code has built such an object.
                Base::Static(Addressed::Vtable(record, _))
                    if self.program[record].vtables.is_empty() =>
                {
                    return None;
                }
                Base::Static(of) => of,
                Base::Virtual(_) => continue,
                _ => return None,
            };
            let stored = bytes.get_mut(offset as usize..)?.first_chunk_mut()?;
            addresses.push(StoredAddress {
                offset,
                of,
                addend: i64::from_le_bytes(std::mem::take(stored)),
            });
        }
        Some(GlobalData::Bytes {
            bytes: self.slice(&bytes),
            addresses: self.slice(&addresses),
        })
    }

    /// An expression with the value of a constant, unless it is large or its parts are not told by its type.
    pub fn constant_expr(
        &mut self,
        constant: &'a Constant<'a>,
        ty: Type,
        span: Span,
    ) -> Res<Option<ExprRef<'a>>> {
        if constant.bytes.len() as u64 > MAX_REBUILT_BYTES || self.referent(ty).is_some() {
            return Ok(None);
        }
        match self.rebuild(
            Pointer::to(Base::Constant(constant)),
            ty.unqualified(),
            None,
            span,
        ) {
            Ok(expr) => Ok(Some(expr)),
            Err(Stop::NotConstant) => Ok(None),
            Err(Stop::Failed(failure)) => Err(failure),
        }
    }

    fn rebuild(
        &mut self,
        at: Pointer<'a>,
        ty: Type,
        bits: Option<BitField>,
        span: Span,
    ) -> Eval<ExprRef<'a>> {
        let parts = match self.kind(ty) {
            TypeKind::Record(record)
                if self.program[record].is_union || self.is_dynamic(record) =>
            {
                return Err(Stop::NotConstant);
            }
            TypeKind::MemberPointer(..) if self.program.is_method_pointer(ty) => {
                return Err(Stop::NotConstant);
            }
            TypeKind::Record(record) if self[record].traits.is_empty => Vec::new(),
            TypeKind::Record(record) => self.parts(record),
            TypeKind::Array(_, Some(count)) => (0..count)
                .map(|start| Part::Elements { start, count: 1 })
                .collect(),
            TypeKind::Vector(_, count) => (0..count.into())
                .map(|start| Part::Elements { start, count: 1 })
                .collect(),
            _ => {
                let ty = self.stored_type(ty);
                let value = self.read(at, ty, bits)?;
                return self.scalar_expr(value, ty, span);
            }
        };
        let mut values = Vec::new();
        for part in parts {
            let (offset, bits) = self.part_offset(ty, part)?;
            let part_type = self.part_type(ty, part);
            values.push((part, self.rebuild(at.plus(offset), part_type, bits, span)?));
        }
        Ok(self.value(
            ExprKind::Aggregate {
                parts: self.slice(&values),
                zeroed: false,
            },
            ty,
            span,
        ))
    }

    fn scalar_expr(&mut self, value: Scalar<'a>, ty: Type, span: Span) -> Eval<ExprRef<'a>> {
        let place = match value {
            Scalar::Pointer(Pointer {
                base: Base::Static(Addressed::Function(id)),
                offset: 0,
            }) => self.function_expr(id, span)?,
            Scalar::Pointer(Pointer {
                base: Base::Static(Addressed::String([text @ .., 0])),
                offset: 0,
            }) => self.string(text, IntKind::Char, span),
            _ => return self.literal(value, ty, span).ok_or(Stop::NotConstant),
        };
        let pointer = self.load(place)?;
        Ok(self.convert_scalar(pointer, ty))
    }

    /// Where a part, or the first of a run of elements, lies in its whole.
    fn part_offset(&mut self, whole: Type, part: Part) -> Eval<(i64, Option<BitField>)> {
        if self.is_class(whole) {
            self.size_of(whole)?;
        }
        let (offset, bits) = match (self.record_of(whole), part) {
            (Some(record), Part::Base(index)) => {
                (self.program[record].bases[index as usize].offset, None)
            }
            (Some(record), Part::Field(index)) => (
                self.program[record].fields[index as usize].offset,
                self.program[record].fields[index as usize].bits,
            ),
            (_, Part::Elements { start, .. }) => {
                let element = self.part_type(whole, part);
                (start * self.size_of(element)?, None)
            }
            _ => return Err(Stop::NotConstant),
        };
        Ok((offset as i64, bits))
    }
}

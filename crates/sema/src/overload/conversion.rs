//! Whether an argument converts to a parameter, and how good that conversion is.

use std::cmp::Ordering;

use crate::expr::{Given, Operand};
use crate::failure::well_formed;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Exact,
    Promotion,
    Conversion,
    User,
    Ellipsis,
}

/// Distances that order conversions of one rank. A derived class's own distance is its steps to the base.
const TO_VOID: u16 = 1000;
const TO_BOOL: u16 = 2000;
/// After folding, any integer constant 0 looks like a null pointer, so this comes last.
const FROM_ZERO: u16 = 3000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Conversion {
    pub rank: Rank,
    /// The constructor or conversion function, unless there is more than one or a list is converted.
    pub through: Option<FunctionId>,
    /// The rank of the standard conversion that follows a user-defined one.
    pub then: Rank,
    distance: u16,
    /// Whether it binds an rvalue reference, if it binds a reference.
    binds_rvalue: Option<bool>,
    /// What a qualification conversion adds to a pointer's target.
    added: Qualifiers,
    /// Of what the reference leads to.
    qualifiers: Option<Qualifiers>,
    /// A static member takes any object, and that counts neither for nor against it.
    is_neutral: bool,
    /// It is that of a member's object. Two members count as those of one class.
    is_object: bool,
    /// A list becomes an `initializer_list`, which beats all else ([over.ics.rank]).
    is_to_list: bool,
    /// One side has a type that we do not know.
    pub unknown: Option<Failure>,
}

impl Conversion {
    pub fn of(rank: Rank) -> Self {
        Conversion {
            rank,
            through: None,
            then: rank,
            distance: 0,
            binds_rvalue: None,
            added: Qualifiers::default(),
            qualifiers: None,
            is_neutral: false,
            is_object: false,
            is_to_list: false,
            unknown: None,
        }
    }

    fn at(rank: Rank, distance: u16) -> Self {
        Conversion {
            distance,
            ..Self::of(rank)
        }
    }

    fn to_base(steps: usize) -> Self {
        Self::at(
            if steps == 0 {
                Rank::Exact
            } else {
                Rank::Conversion
            },
            steps as u16,
        )
    }

    /// This standard conversion, after a user-defined one.
    pub fn after(self, through: Option<FunctionId>) -> Self {
        Conversion {
            rank: Rank::User,
            then: self.rank,
            through,
            ..self
        }
    }

    pub fn without_distance(self) -> Self {
        Conversion {
            rank: Rank::Exact,
            then: Rank::Exact,
            distance: 0,
            ..self
        }
    }

    /// `Less` is better.
    pub fn compare(&self, other: &Self) -> Ordering {
        if self.is_neutral || other.is_neutral {
            return Ordering::Equal;
        }
        if self.is_to_list != other.is_to_list {
            return other.is_to_list.cmp(&self.is_to_list);
        }
        let are_objects = self.is_object && other.is_object;
        if !are_objects && (self.rank != other.rank || self.through != other.through) {
            return self.rank.cmp(&other.rank);
        }
        let binding = self
            .binds_rvalue
            .zip(other.binds_rvalue)
            .map_or(Ordering::Equal, |(a, b)| b.cmp(&a));
        let fewer = |pair: Option<(Qualifiers, Qualifiers)>| match pair {
            Some((a, b)) if a != b && b.contains(a) => Ordering::Less,
            Some((a, b)) if a != b && a.contains(b) => Ordering::Greater,
            _ => Ordering::Equal,
        };
        let ranks = (self.then, self.distance).cmp(&(other.then, other.distance));
        (if are_objects { Ordering::Equal } else { ranks })
            .then(fewer(Some((self.added, other.added))))
            .then(binding)
            .then(fewer(self.qualifiers.zip(other.qualifiers)))
    }
}

impl<'a> Sema<'a> {
    pub fn conversion(
        &mut self,
        operand: Operand<'a>,
        to: Type,
        allows_user: bool,
    ) -> Res<Option<Conversion>> {
        let from = match operand {
            Operand::Expr(expr) => expr.ty,
            _ => Type::VOID,
        };
        if let Err(failure) = self.known(to).and(self.known(from)) {
            return Ok(Some(Conversion {
                unknown: Some(failure),
                ..Conversion::of(Rank::User)
            }));
        }
        let expr = match operand {
            Operand::Expr(expr) => expr,
            Operand::List(elements, span) => {
                return self.list_conversion(elements, to, allows_user, span);
            }
            _ => match well_formed(self.on_trial(|s| s.function_for(operand, to)))? {
                Some(function) => function,
                None => return Ok(None),
            },
        };
        if self.referent(to).is_some() {
            return self.reference_conversion(expr, to, allows_user);
        }
        let to = to.unqualified();
        if !self.is_class(to) && !self.is_class(expr.ty) {
            return self.standard_conversion(expr, to);
        }
        match self.derivation(expr.ty, to)? {
            Some(path) => Ok(Some(Conversion::to_base(path.len()))),
            None if allows_user => self.user_conversion(expr, to, false),
            None => Ok(None),
        }
    }

    /// Tries an initialisation only to see whether it works.
    pub fn on_trial<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cx.in_sfinae_context, true);
        let result = self.unevaluated(work);
        self.cx.in_sfinae_context = outer;
        result
    }

    /// The path to the base that a reference to `target` would bind, if the types are related.
    pub fn binding_path(&mut self, from: Type, target: Type) -> Res<Option<Small<u32>>> {
        let (from, target) = (
            self.split_qualifiers(from).1,
            self.split_qualifiers(target).1,
        );
        let drops_noexcept = self.is_function(from) && self.without_noexcept(from) == target;
        let drops_bound = matches!(
            (self.kind(from), self.kind(target)),
            (TypeKind::Array(a, _), TypeKind::Array(b, None)) if a == b
        );
        if from == target || drops_noexcept || drops_bound {
            return Ok(Some(Small::new()));
        }
        self.derivation(from, target)
    }

    pub fn binds_temporaries(&self, reference: Type) -> bool {
        match self.kind(reference) {
            TypeKind::Reference(target) => {
                self.innermost_element(target).qualifiers().cv() == Qualifiers::CONST
            }
            _ => true,
        }
    }

    fn reference_conversion(
        &mut self,
        expr: ExprRef<'a>,
        to: Type,
        allows_user: bool,
    ) -> Res<Option<Conversion>> {
        let target = self.without_reference(to);
        let is_rvalue_reference = matches!(self.kind(to), TypeKind::RvalueReference(_));
        let wanted = self.innermost_element(target).qualifiers().cv();
        let conversion = if let Some(path) = self.binding_path(expr.ty, target)? {
            let category_fits = match expr.category {
                Category::Lvalue => !is_rvalue_reference || self.is_function(target),
                _ => self.binds_temporaries(to),
            };
            let keeps_qualifiers =
                wanted.contains(self.innermost_element(expr.ty).qualifiers().cv());
            (category_fits && keeps_qualifiers).then(|| Conversion::to_base(path.len()))
        } else if self.is_class(expr.ty) || self.is_class(target) {
            if allows_user {
                self.user_conversion(expr, to, false)?
            } else {
                None
            }
        } else if self.binds_temporaries(to) {
            self.standard_conversion(expr, target.unqualified())?
        } else {
            None
        };
        Ok(conversion.map(|conversion| Conversion {
            // A function is always an lvalue, so for one it is the lvalue reference that wins.
            binds_rvalue: Some(is_rvalue_reference != self.is_function(target)),
            qualifiers: Some(wanted),
            ..conversion
        }))
    }

    pub fn object_conversion(
        &self,
        object: ExprRef<'a>,
        function: FunctionId,
    ) -> Option<Conversion> {
        let Function {
            kind,
            this_qualifiers,
            ref_qualifier,
            owner,
            ..
        } = self.program[function];
        if kind == FunctionKind::Free {
            return Some(Conversion {
                is_neutral: true,
                ..Conversion::of(Rank::Exact)
            });
        }
        let (category_fits, binds_rvalue) = match (ref_qualifier, object.category) {
            (RefQualifier::None, _) => (true, None),
            (RefQualifier::Lvalue, category) => (
                category == Category::Lvalue || this_qualifiers == Qualifiers::CONST,
                Some(false),
            ),
            (RefQualifier::Rvalue, category) => (category != Category::Lvalue, Some(true)),
        };
        let fits = category_fits && this_qualifiers.contains(object.ty.qualifiers().cv());
        let steps = match (self.record_of(object.ty), owner) {
            (Some(derived), Owner::Record(base)) if derived != base => {
                self.base_path(derived, base).map_or(0, |path| path.len())
            }
            _ => 0,
        };
        fits.then_some(Conversion {
            binds_rvalue,
            qualifiers: Some(this_qualifiers),
            is_object: true,
            ..Conversion::to_base(steps)
        })
    }

    /// Between types that are not classes. `to` is unqualified.
    pub fn standard_conversion(&mut self, expr: ExprRef<'a>, to: Type) -> Res<Option<Conversion>> {
        let from = self.decay(expr.ty).unqualified();
        if let (Some(source), Some(target)) = (self.pointee(from), self.pointee(to)) {
            return self.pointer_conversion(
                source,
                target,
                matches!(expr.kind, ExprKind::String(_)),
            );
        }
        Ok(match (self.kind(from), self.kind(to)) {
            _ if from == to => Some(Conversion::of(Rank::Exact)),
            (TypeKind::MemberPointer(..), TypeKind::MemberPointer(..)) => {
                self.member_pointer_path(from, to)?.map(|path| Conversion {
                    distance: path.len() as u16 + 1,
                    ..Conversion::to_base(path.len())
                })
            }
            (TypeKind::Pointer(_) | TypeKind::MemberPointer(..), TypeKind::Bool) => {
                Some(Conversion::at(Rank::Conversion, TO_BOOL))
            }
            (TypeKind::NullPtr, TypeKind::Pointer(_) | TypeKind::MemberPointer(..)) => {
                Some(Conversion::of(Rank::Conversion))
            }
            (
                TypeKind::Int(_),
                TypeKind::Pointer(_) | TypeKind::MemberPointer(..) | TypeKind::NullPtr,
            ) if matches!(expr.kind, ExprKind::Int(Wide(0))) => {
                Some(Conversion::at(Rank::Conversion, FROM_ZERO))
            }
            (_, TypeKind::Enum(_)) => {
                (self.is_c() && self.is_arithmetic(from)).then(|| Conversion::of(Rank::Conversion))
            }
            (TypeKind::Vector(..), TypeKind::Vector(..)) => (self.program.layout(from)
                == self.program.layout(to))
            .then(|| Conversion::of(Rank::Conversion)),
            (_, TypeKind::Vector(..)) if self.is_arithmetic(from) => {
                Some(Conversion::at(Rank::Conversion, TO_VOID))
            }
            _ if !self.is_arithmetic(from) || !self.is_arithmetic(to) => None,
            (TypeKind::Enum(id), _) if self.enum_arithmetic_type(id)? == to => {
                Some(Conversion::of(Rank::Promotion))
            }
            (TypeKind::Float(FloatKind::Float), TypeKind::Float(FloatKind::Double)) => {
                Some(Conversion::of(Rank::Promotion))
            }
            _ if self.promoted(from)? == to => Some(Conversion::at(Rank::Promotion, 1)),
            _ => Some(Conversion::of(Rank::Conversion)),
        })
    }

    fn pointer_conversion(
        &mut self,
        source: Type,
        target: Type,
        is_literal: bool,
    ) -> Res<Option<Conversion>> {
        let ((had, source), (wanted, target)) =
            (self.split_qualifiers(source), self.split_qualifiers(target));
        let keeps_qualifiers = wanted.cv().contains(had.cv());
        let keeps_space =
            wanted.address_space() == had.address_space() || wanted.address_space() == 0;
        if !keeps_space || !(keeps_qualifiers || self.is_c() || is_literal && !self.is_void(target))
        {
            return Ok(None);
        }
        let same_size_integers = self
            .program
            .integer_shape(source)
            .zip(self.program.integer_shape(target))
            .is_some_and(|(a, b)| a.0 == b.0);
        let conversion = if self.adds_only_qualifiers(
            source,
            target,
            wanted.contains(Qualifiers::CONST) || self.is_c(),
        ) {
            Conversion::of(if keeps_qualifiers {
                Rank::Exact
            } else {
                Rank::Conversion
            })
        } else if self.is_function(source) && self.without_noexcept(source) == target {
            Conversion::at(Rank::Exact, 1)
        } else if self.is_void(target) && (self.is_c() || !self.is_function(source)) {
            Conversion::at(Rank::Conversion, TO_VOID)
        } else if self.is_c()
            && (self.is_void(source)
                || same_size_integers
                || self.is_function(source) && self.is_function(target))
        {
            Conversion::of(Rank::Conversion)
        } else if let Some(path) = self.derivation(source, target)? {
            Conversion::to_base(path.len())
        } else {
            return Ok(None);
        };
        Ok(Some(Conversion {
            added: if wanted.cv() == had.cv() {
                Qualifiers::default()
            } else {
                wanted.cv()
            },
            ..conversion
        }))
    }

    /// Whether two unqualified types differ only in qualifiers below further pointers.
    fn adds_only_qualifiers(&mut self, source: Type, target: Type, may_add: bool) -> bool {
        match (self.kind(source), self.kind(target)) {
            _ if source == target => true,
            (TypeKind::Pointer(source), TypeKind::Pointer(target)) => {
                let ((had, source), (wanted, target)) =
                    (self.split_qualifiers(source), self.split_qualifiers(target));
                (had.cv() == wanted.cv() || may_add && wanted.cv().contains(had.cv()))
                    && self.adds_only_qualifiers(
                        source,
                        target,
                        may_add && wanted.contains(Qualifiers::CONST),
                    )
            }
            // [conv.qual]
            (TypeKind::Array(source, had), TypeKind::Array(target, wanted)) => {
                wanted.is_none_or(|_| had == wanted)
                    && self.adds_only_qualifiers(source, target, may_add)
            }
            _ => false,
        }
    }

    fn list_conversion(
        &mut self,
        elements: &'a [Operand<'a>],
        to: Type,
        allows_user: bool,
        span: Span,
    ) -> Res<Option<Conversion>> {
        let target = self.without_reference(to).unqualified();
        if let [only @ Operand::Expr(expr)] = *elements
            && (self.is_scalar(target) || self.binding_path(expr.ty, target)?.is_some())
        {
            return self.conversion(only, to, allows_user);
        }
        let element = match self.kind(target) {
            _ if !self.binds_temporaries(to) => return Ok(None),
            TypeKind::Array(_, Some(length)) if length < elements.len() as u64 => return Ok(None),
            TypeKind::Array(element, _) => Some(element),
            _ => self.initializer_list_element(target),
        };
        let conversion = if let Some(element) = element {
            let mut worst = Rank::Exact;
            for &operand in elements {
                match self
                    .conversion(operand, element, true)?
                    .filter(|_| !matches!(operand, Operand::Designated(..)))
                {
                    Some(conversion) => worst = worst.max(conversion.rank),
                    None => return Ok(None),
                }
            }
            // The shorter of two arrays fits better.
            let length = match self.kind(target) {
                TypeKind::Array(_, length) => {
                    length.map_or(u16::MAX, |it| it.try_into().unwrap_or(u16::MAX))
                }
                _ => 0,
            };
            Conversion {
                is_to_list: !self.is_array(target),
                ..Conversion::at(worst, length)
            }
        } else {
            let rank = if self.is_class(target) {
                Rank::User
            } else {
                Rank::Exact
            };
            let given = Given::Copy(Operand::List(elements, span));
            if rank == Rank::User && !allows_user
                || well_formed(self.on_trial(|s| s.initialize(target, &given, span)))?.is_none()
            {
                return Ok(None);
            }
            Conversion::of(rank)
        };
        let binds_rvalue = self
            .referent(to)
            .map(|_| matches!(self.kind(to), TypeKind::RvalueReference(_)));
        Ok(Some(Conversion {
            binds_rvalue,
            ..conversion
        }))
    }
}

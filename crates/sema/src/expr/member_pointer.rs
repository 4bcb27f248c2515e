//! Pointers to members, laid out as the Itanium C++ ABI says in section 2.3.
//!
//! One to data is an offset, so it folds as an integer does. One to a function is built and taken
//! apart as an array of two words.

use crate::expr::Operand;
use crate::prelude::*;

const NULL_OFFSET: i128 = -1;
const VIRTUAL: &str = "pointers to virtual functions";

impl<'a> Sema<'a> {
    fn words_type(&mut self) -> Type {
        let word = self.pointer_to(Type::VOID);
        self.array_of(word, Some(2))
    }

    /// `&Class::field`
    pub(super) fn field_pointer(
        &mut self,
        mut record: RecordId,
        index: u32,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        self.complete(record, span)?;
        let field = self.program[record].fields[index as usize];
        let mut offset = field.offset;
        while let Some((outer, index)) = self[record].anonymous_in {
            self.complete(outer, span)?;
            (record, offset) = (
                outer,
                offset + self.program[outer].fields[index as usize].offset,
            );
        }
        if field.bits.is_some() || self.referent(field.ty).is_some() {
            return Err(self.ill_formed(span, "there is no pointer to such a member"));
        }
        let ty = self.member_pointer_to(self.record_type(record), self.known(field.ty)?);
        Ok(self.int(offset.into(), ty, span))
    }

    /// `&function`, which for a member that takes `this` is a pointer to a member.
    pub fn function_address(&mut self, id: FunctionId, span: Span) -> Res<ExprRef<'a>> {
        let (function, head) = (self.function_expr(id, span)?, self.head(id));
        let (true, Owner::Record(record), TypeKind::Function(signature)) =
            (head.takes_this(), head.owner, self.kind(function.ty))
        else {
            return Ok(self.address_of(function));
        };
        let tail = FunctionTail {
            qualifiers: head.this_qualifiers(),
            ref_qualifier: head.syntax.ref_qualifier,
            ..signature.tail
        };
        let member = self.function_type(FunctionType { tail, ..signature });
        let ty = self.member_pointer_to(self.record_type(record), member);
        // Its class may not be complete yet, and then has no slots.
        if head.specifiers.is_virtual || self.virtual_slot(id).is_some() {
            return Ok(self.opaque(ty, VIRTUAL, &[], span));
        }
        let (words, word) = (self.words_type(), self.pointer_to(Type::VOID));
        let address = self.address_of(function);
        let parts = self.slice(&[(
            Part::Elements { start: 0, count: 1 },
            self.convert_scalar(address, word),
        )]);
        Ok(self.value(
            ExprKind::BitCast(self.value(
                ExprKind::Aggregate {
                    parts,
                    zeroed: true,
                },
                words,
                span,
            )),
            ty,
            span,
        ))
    }

    pub fn null_member_pointer(&self, ty: Type, span: Span) -> ExprRef<'a> {
        match self.program.is_method_pointer(ty) {
            true => self.value(ExprKind::Zero, ty, span),
            false => self.int(NULL_OFFSET, ty, span),
        }
    }

    /// The way from the class of `to` down to that of `from`, if the one pointer converts to the other ([conv.mem]).
    pub fn member_pointer_path(&mut self, from: Type, to: Type) -> Res<Option<Small<u32>>> {
        let (TypeKind::MemberPointer(base, had), TypeKind::MemberPointer(derived, wanted)) =
            (self.kind(from), self.kind(to))
        else {
            return Ok(None);
        };
        let fits = had == wanted
            || self.without_noexcept(had) == wanted
            || had.unqualified() == wanted.unqualified()
                && wanted.qualifiers().contains(had.qualifiers());
        if fits {
            self.derivation(derived, base)
        } else {
            Ok(None)
        }
    }

    /// Converts a null value, or a pointer to a member of a base or of a derived class.
    pub fn convert_member_pointer(&mut self, value: ExprRef<'a>, to: Type) -> Res<ExprRef<'a>> {
        let span = value.span;
        let (TypeKind::MemberPointer(from, _), TypeKind::MemberPointer(class, _)) =
            (self.kind(value.ty), self.kind(to))
        else {
            return Ok(self.null_member_pointer(to, span));
        };
        let mut shift = 0;
        for (derived, base, sign) in [(class, from, 1), (from, class, -1)] {
            let mut outer = self.record_of(derived);
            for index in self.derivation(derived, base)?.unwrap_or_default() {
                let Some(record) = outer else {
                    break;
                };
                self.complete(record, span)?;
                let base = self.program[record].bases[index as usize];
                (outer, shift) = (Some(base.record), shift + sign * i128::from(base.offset));
            }
        }
        if self.program.is_method_pointer(to) {
            return Ok(match shift {
                0 => self.value(ExprKind::BitCast(value), to, span),
                _ => self.opaque(
                    to,
                    "conversions that move a pointer to a member function",
                    &[value],
                    span,
                ),
            });
        }
        let (store, offset) = self.share(self.convert_scalar(value, Type::LONG));
        let long = |value| self.int(value, Type::LONG, span);
        let moved = self.select_value(
            self.compare(CompareOp::Eq, offset, long(NULL_OFFSET), span),
            offset,
            self.compute(BinaryOp::Add, offset, long(shift), span),
            span,
        );
        self.folded(self.convert_scalar(self.sequence(store, moved), to))
    }

    /// What makes a pointer to a member differ from another, and from null, as a scalar.
    pub fn member_pointer_key(&mut self, value: ExprRef<'a>) -> Res<ExprRef<'a>> {
        match self.program.is_method_pointer(value.ty) {
            true => self.words_of(value).and_then(|words| self.word(words, 0)),
            false => Ok(self.compute(
                BinaryOp::Sub,
                self.convert_scalar(value, Type::LONG),
                self.int(NULL_OFFSET, Type::LONG, value.span),
                value.span,
            )),
        }
    }

    fn words_of(&mut self, value: ExprRef<'a>) -> Res<ExprRef<'a>> {
        let words = self.words_type();
        self.materialize(self.value(ExprKind::BitCast(value), words, value.span))
    }

    fn word(&mut self, words: ExprRef<'a>, index: i128) -> Res<ExprRef<'a>> {
        let word =
            self.built_in_index(words, self.int(index, Type::LONG, words.span), words.span)?;
        self.load(word)
    }

    /// The object and the pointer of `.*` or `->*`, with the object as the pointer's class.
    fn member_operands(
        &mut self,
        op: ast::BinaryOp,
        object: ExprRef<'a>,
        pointer: ExprRef<'a>,
        span: Span,
    ) -> Res<(ExprRef<'a>, ExprRef<'a>, Type)> {
        let pointer = self.load(pointer)?;
        let object = match op {
            ast::BinaryOp::ArrowStar => self.load(object).map(|it| self.deref(it))?,
            _ => self.materialize(object)?,
        };
        match self.kind(pointer.ty) {
            TypeKind::MemberPointer(class, member) if let Some(record) = self.record_of(class) => {
                Ok((self.subobject(object, record, span)?, pointer, member))
            }
            _ => Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[pointer.ty],
                "this is not a pointer to a member",
            )),
        }
    }

    /// [expr.mptr.oper]
    pub(super) fn member_through(
        &mut self,
        op: ast::BinaryOp,
        object: ExprRef<'a>,
        pointer: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (object, pointer, member) = self.member_operands(op, object, pointer, span)?;
        if self.is_function(member) {
            return Err(self.ill_formed(span, "a member function can only be called"));
        }
        let member = self.qualify(member, object.ty.qualifiers().cv());
        let (bytes, target) = (self.pointer_to(Type::CHAR), self.pointer_to(member));
        let start = self.address_of(object);
        let address = self.value(
            ExprKind::Offset(
                self.convert_scalar(start, bytes),
                self.convert_scalar(pointer, Type::LONG),
            ),
            bytes,
            span,
        );
        Ok(self.with_category(
            self.deref(self.convert_scalar(address, target)),
            object.category,
        ))
    }

    /// `(object.*pointer)(args)`
    pub fn call_through(
        &mut self,
        op: ast::BinaryOp,
        object: ExprRef<'a>,
        pointer: ExprRef<'a>,
        args: &'a [Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        if !self.program.is_method_pointer(pointer.ty) {
            let callee = self.binary(op, object, pointer, span)?;
            return self.call_operand(Operand::Expr(callee), args, span);
        }
        let (object, pointer, member) = self.member_operands(op, object, pointer, span)?;
        let TypeKind::Function(signature) = self.kind(member) else {
            return Err(Failure::Dependent);
        };
        let FunctionTail {
            qualifiers,
            ref_qualifier,
            noexcept,
        } = signature.tail;
        let category_fits = match ref_qualifier {
            RefQualifier::None => true,
            RefQualifier::Lvalue => {
                object.category == Category::Lvalue || qualifiers == Qualifiers::CONST
            }
            RefQualifier::Rvalue => object.category != Category::Lvalue,
        };
        if !category_fits || !qualifiers.contains(object.ty.qualifiers().cv()) {
            return Err(self.ill_formed(span, "this member cannot be called on this object"));
        }
        let this = self.address_of(object);
        let params = self.slice(&[&[this.ty], signature.params].concat());
        let plain = self.function_type(FunctionType {
            params,
            tail: FunctionTail {
                noexcept,
                ..FunctionTail::default()
            },
            ..signature
        });
        let (plain, function) = (self.pointer_to(plain), self.member_pointer_key(pointer)?);
        let args = self.slice(&[&[Operand::Expr(this)], args].concat());
        self.call_operand(
            Operand::Expr(self.convert_scalar(function, plain)),
            args,
            span,
        )
    }

    /// The composite type of two operands, if either is a pointer to a member ([expr.type]).
    pub fn common_member_pointer(&mut self, a: Type, b: Type) -> Res<Option<Type>> {
        let takes_second = !self.is_member_pointer(a) || self.member_pointer_path(a, b)?.is_some();
        Ok(Some(if takes_second { b } else { a }).filter(|&ty| self.is_member_pointer(ty)))
    }
}

//! Pointers to members, laid out as the Itanium C++ ABI says in section 2.3.
//!
//! One to data is an offset, so it folds as an integer does. One to a function is built and taken
//! apart as an array of two words: the function, and what to add to `this`.

use crate::expr::Operand;
use crate::prelude::*;

const NULL_OFFSET: i128 = -1;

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
        // An override need not say `virtual`.
        if (head.specifiers.is_virtual || !self[record].bases.is_empty()) && !self.cx.unevaluated {
            if matches!(self[record].completion, Lazy::Running) {
                return Ok(self.opaque(
                    ty,
                    "pointers to members of such incomplete classes",
                    &[],
                    span,
                ));
            }
            self.complete(record, span)?;
        }
        let word = self.pointer_to(Type::VOID);
        let entry = match self.virtual_slot(id) {
            Some(slot) => self.value(
                ExprKind::Primitive(Primitive::VirtualEntry(id, slot), self.alloc(&[])),
                word,
                span,
            ),
            None => self.address_of(function),
        };
        Ok(self.method_pointer([entry, self.int(0, word, span)], ty))
    }

    fn method_pointer(&mut self, words: [ExprRef<'a>; 2], ty: Type) -> ExprRef<'a> {
        let (array, word, span) = (
            self.words_type(),
            self.pointer_to(Type::VOID),
            words[0].span,
        );
        let parts = self.slice(&[0, 1].map(|start| {
            (
                Part::Elements { start, count: 1 },
                self.convert_scalar(words[start as usize], word),
            )
        }));
        let words = self.value(
            ExprKind::Aggregate {
                parts,
                zeroed: false,
            },
            array,
            span,
        );
        self.value(ExprKind::BitCast(words), ty, span)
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
                // [conv.mem]
                if base.is_virtual() {
                    return Err(self.ill_formed(
                        span,
                        "a pointer to a member cannot be converted through a virtual base",
                    ));
                }
                (outer, shift) = (Some(base.record), shift + sign * i128::from(base.offset));
            }
        }
        if self.program.is_method_pointer(to) {
            if shift == 0 {
                return Ok(self.value(ExprKind::BitCast(value), to, span));
            }
            let (store, entry, adjustment) = self.words_of(value)?;
            let moved = self.compute(
                BinaryOp::Add,
                adjustment,
                self.int(shift, Type::LONG, span),
                span,
            );
            let converted = self.method_pointer([entry, moved], to);
            return Ok(self.sequence(store, converted));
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

    /// A scalar that is zero only for a null pointer to a member. It tells those to data apart.
    pub fn member_pointer_key(&mut self, value: ExprRef<'a>) -> Res<ExprRef<'a>> {
        match self.program.is_method_pointer(value.ty) {
            true => self
                .words_of(value)
                .map(|(store, entry, _)| self.sequence(store, entry)),
            false => Ok(self.compute(
                BinaryOp::Sub,
                self.convert_scalar(value, Type::LONG),
                self.int(NULL_OFFSET, Type::LONG, value.span),
                value.span,
            )),
        }
    }

    /// What stores a pointer to a member function, and what then reads its function and its adjustment.
    fn words_of(&mut self, value: ExprRef<'a>) -> Res<(ExprRef<'a>, ExprRef<'a>, ExprRef<'a>)> {
        let (array, span) = (self.words_type(), value.span);
        let (store, read) = self.share(self.value(ExprKind::BitCast(value), array, span));
        let ExprKind::Load(words) = read.kind else {
            return Err(Failure::Dependent);
        };
        let mut word = |index| {
            let word = self.built_in_index(words, self.int(index, Type::LONG, span), span)?;
            self.load(word)
        };
        let (entry, adjustment) = (word(0)?, word(1)?);
        Ok((store, entry, self.convert_scalar(adjustment, Type::LONG)))
    }

    /// `==` and `!=` ([expr.eq]). Null pointers are equal whatever a conversion has added to them.
    pub fn compare_method_pointers(
        &mut self,
        op: CompareOp,
        a: ExprRef<'a>,
        b: ExprRef<'a>,
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let (a, b) = (self.words_of(a)?, self.words_of(b)?);
        let equal = |a, b| self.compare(CompareOp::Eq, a, b, span);
        let truth = |kind| self.value(kind, Type::BOOL, span);
        let is_null = equal(a.1, self.int(0, a.1.ty, span));
        let same_object = truth(ExprKind::Or(is_null, equal(a.2, b.2)));
        let same = truth(ExprKind::And(equal(a.1, b.1), same_object));
        let result = match op {
            CompareOp::Eq => same,
            CompareOp::Ne => self.compute_unary(UnaryOp::Not, same, span),
            _ => return Err(self.ill_formed(span, "pointers to members have no order")),
        };
        Ok(self.sequence(a.0, self.sequence(b.0, result)))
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
        let (plain, bytes) = (self.pointer_to(plain), self.pointer_to(Type::CHAR));
        let (store_object, start) = self.share(self.convert_scalar(this, bytes));
        let (store_pointer, entry, adjustment) = self.words_of(pointer)?;
        let moved = self.value(ExprKind::Offset(start, adjustment), bytes, span);
        let operands = self.slice(&[entry, moved]);
        let function = self.value(
            ExprKind::Primitive(Primitive::Method, self.alloc(operands)),
            plain,
            span,
        );
        let callee = self.sequence(store_object, self.sequence(store_pointer, function));
        let this = Operand::Expr(self.convert_scalar(moved, this.ty));
        let args = self.slice(&[&[this], args].concat());
        self.call_operand(Operand::Expr(callee), args, span)
    }

    /// The composite type of two operands, if either is a pointer to a member ([expr.type]).
    pub fn common_member_pointer(&mut self, a: Type, b: Type) -> Res<Option<Type>> {
        let takes_second = !self.is_member_pointer(a) || self.member_pointer_path(a, b)?.is_some();
        Ok(Some(if takes_second { b } else { a }).filter(|&ty| self.is_member_pointer(ty)))
    }
}

//! Making types and asking about them.

mod resolve;
mod transforms;

pub(crate) use resolve::{qualifiers, without_parens};

use crate::limits;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.program.kind(ty)
    }

    pub fn spell(&self, ty: Type) -> String {
        self.program.describe_type(ty)
    }

    pub fn pointer_to(&mut self, ty: Type) -> Type {
        self.program.types.intern(TypeKind::Pointer(ty))
    }

    pub fn reference_to(&mut self, ty: Type) -> Type {
        self.program
            .types
            .intern(TypeKind::Reference(self.without_reference(ty)))
    }

    pub fn rvalue_reference_to(&mut self, ty: Type) -> Type {
        if self.referent(ty).is_some() {
            return ty;
        }
        self.program.types.intern(TypeKind::RvalueReference(ty))
    }

    pub fn array_of(&mut self, element: Type, length: Option<u64>) -> Type {
        self.program.types.intern(TypeKind::Array(element, length))
    }

    pub fn vector_of(&mut self, element: Type, lanes: u32) -> Type {
        self.program
            .types
            .intern(TypeKind::Vector(element.unqualified(), lanes))
            .with(element.qualifiers())
    }

    pub fn record_type(&self, record: RecordId) -> Type {
        self.program.types.of_record(record)
    }

    pub fn function_type(&mut self, function: FunctionType<'a>) -> Type {
        self.program.types.intern(TypeKind::Function(function))
    }

    pub fn member_pointer_to(&mut self, class: Type, member: Type) -> Type {
        self.program
            .types
            .intern(TypeKind::MemberPointer(class.unqualified(), member))
    }

    pub fn is_member_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::MemberPointer(..))
    }

    /// A function type, or a pointer to one, that may throw ([conv.fctptr]).
    pub fn without_noexcept(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Function(function) => self.function_type(FunctionType {
                tail: FunctionTail {
                    noexcept: Noexcept::No,
                    ..function.tail
                },
                ..function
            }),
            TypeKind::Pointer(inner) if self.is_function(inner) => {
                let inner = self.without_noexcept(inner);
                self.pointer_to(inner).with(ty.qualifiers())
            }
            TypeKind::MemberPointer(class, member) if self.is_function(member) => {
                let member = self.without_noexcept(member);
                self.member_pointer_to(class, member).with(ty.qualifiers())
            }
            _ => ty,
        }
    }

    /// The type that a header of the C++ library declares in `std`.
    pub fn standard_type(
        &mut self,
        name: &str,
        args: Option<&[TemplateArg<'a>]>,
        span: Span,
    ) -> Res<Type> {
        let name = Symbol::new(name);
        let found = match self
            .binding(ScopeId::GLOBAL, Symbol::new("std"))
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Namespace(std)) => {
                self.lookup_in(std, name, crate::names::Wanted::Any, span)?
            }
            _ => None,
        };
        match (found, args) {
            (Some(Entity::Type(ty)), None) => Ok(ty),
            (Some(Entity::Template(template)), Some(args)) => {
                self.instance_type(template, args, span)
            }
            _ => {
                let failure = self.unknown(
                    span,
                    worded!("this needs `std::{name}`, which is not declared"),
                );
                Err(self.named(failure, name))
            }
        }
    }

    pub fn pattern(&mut self, pattern: Pattern<'a>) -> Type {
        self.program.types.intern(TypeKind::Pattern(pattern))
    }

    pub fn unknown_type(&mut self, failure: Failure) -> Type {
        let id = self.worded(failure);
        self.program.types.intern(TypeKind::Unknown(id))
    }

    pub fn known(&self, ty: Type) -> Res<Type> {
        match self.kind(ty) {
            TypeKind::Unknown(id) => Err(self.failure_of(id)),
            _ => Ok(ty),
        }
    }

    /// `ty`, if it is known and depends on no template parameter.
    pub fn concrete(&self, ty: Type) -> Res<Type> {
        if self.is_dependent(ty) {
            return Err(Failure::Dependent);
        }
        self.known(ty)
    }

    /// Adds qualifiers as a typedef does: to an array's elements, and not to references or functions.
    pub fn qualify(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        if qualifiers == Qualifiers::NONE {
            return ty;
        }
        match self.kind(ty) {
            TypeKind::Array(element, length) => {
                let element = self.qualify(element, qualifiers);
                self.array_of(element, length)
            }
            TypeKind::Pattern(Pattern::Array(element, length)) => {
                let element = self.qualify(element, qualifiers);
                self.pattern(Pattern::Array(element, length))
            }
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) | TypeKind::Function(_) => ty,
            _ => ty.with(qualifiers),
        }
    }

    /// Takes qualifiers off a type, or off an array's elements.
    pub fn unqualify(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        if let TypeKind::Array(element, length) = self.kind(ty) {
            let element = self.unqualify(element, qualifiers);
            return self.array_of(element, length);
        }
        if let TypeKind::Pattern(Pattern::Array(element, length)) = self.kind(ty) {
            let element = self.unqualify(element, qualifiers);
            return self.pattern(Pattern::Array(element, length));
        }
        ty.unqualified().with(ty.qualifiers().without(qualifiers))
    }

    /// A type's qualifiers, which for an array are its elements', and the type without them.
    pub fn split_qualifiers(&mut self, ty: Type) -> (Qualifiers, Type) {
        let qualifiers = self.innermost_element(ty).qualifiers();
        (qualifiers, self.unqualify(ty, qualifiers))
    }

    /// The type of a parameter declared as `ty`, with its qualifiers kept.
    pub fn decay(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Array(element, _) | TypeKind::Pattern(Pattern::Array(element, _)) => {
                self.pointer_to(element)
            }
            TypeKind::Function(_) => self.pointer_to(ty),
            _ => ty,
        }
    }

    pub fn referent(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Reference(inner) | TypeKind::RvalueReference(inner) => Some(inner),
            _ => None,
        }
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        self.referent(ty).unwrap_or(ty)
    }

    /// The type that holds a `ty` in memory: a pointer for a reference.
    pub fn stored_type(&mut self, ty: Type) -> Type {
        self.referent(ty)
            .map_or(ty, |referent| self.pointer_to(referent))
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Pointer(inner) => Some(inner),
            _ => None,
        }
    }

    pub fn record_of(&self, ty: Type) -> Option<RecordId> {
        match self.kind(ty) {
            TypeKind::Record(id) => Some(id),
            _ => None,
        }
    }

    pub fn innermost_element(&self, mut ty: Type) -> Type {
        while let TypeKind::Array(element, _) = self.kind(ty) {
            ty = element;
        }
        ty
    }

    pub fn is_void(&self, ty: Type) -> bool {
        ty.unqualified() == Type::VOID
    }

    pub fn is_class(&self, ty: Type) -> bool {
        self.record_of(ty).is_some()
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array(..))
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector(..))
    }

    pub fn is_enum(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Enum(_))
    }

    pub fn is_float(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Float(_))
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::NullPtr)
    }

    /// An integer, a `bool`, or an enumeration that converts to them.
    pub fn is_integer(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Bool | TypeKind::Int(_) => true,
            TypeKind::Enum(id) => !self.program[id].scoped,
            _ => false,
        }
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_integer(ty) || self.is_float(ty)
    }

    pub fn is_scalar(&self, ty: Type) -> bool {
        self.is_arithmetic(ty)
            || self.is_enum(ty)
            || self.is_pointer(ty)
            || self.is_member_pointer(ty)
    }

    pub fn is_const_object(&self, ty: Type) -> bool {
        self.innermost_element(ty).is_const()
    }

    /// Whether a template parameter or `auto` stands somewhere in the type.
    pub fn is_dependent(&self, ty: Type) -> bool {
        self.program.types.is_dependent(ty)
    }

    /// Size and alignment, for which the type is completed.
    pub fn layout(&mut self, ty: Type, span: Span) -> Res<Layout> {
        let element = self.concrete(self.innermost_element(ty))?;
        match self.kind(element) {
            TypeKind::Record(record) => {
                self.complete(record, span)?;
                // Of a host's object or of a member, only `sizeof` tells more than that it has a size.
                let is_member = matches!(self[self.cx.env.scope].kind, ScopeKind::Class(_));
                if !self.frame.is_host && !is_member {
                    self.note_measured(ty);
                }
                if let Some(failure) = self[record].unknown_part {
                    return Err(self.hard(failure));
                }
            }
            TypeKind::Enum(id) => self.complete_enum(id)?,
            _ => {}
        }
        let is_sized = !matches!(self.kind(ty), TypeKind::Array(_, None));
        match self.program.layout(ty) {
            Some(layout) if layout.size <= limits::OBJECT_BYTES => Ok(layout),
            _ if is_sized && self.program.layout(element).is_some() => Err(self.too_large(span)),
            _ => Err(self.ill_typed(
                ErrorKind::Invalid,
                span,
                &[ty],
                worded!(
                    program,
                    "`{}` is an incomplete type",
                    program.describe_type(ty)
                ),
            )),
        }
    }

    pub fn too_large(&mut self, span: Span) -> Failure {
        self.past_limit(span, "this object has", limits::OBJECT_BYTES, "bytes")
    }

    /// The layout of an object that the code at `span` makes.
    pub fn object_layout(&mut self, ty: Type, span: Span) -> Res<Layout> {
        let layout = self.layout(ty, span)?;
        self.mention_definition(ty, span)?;
        Ok(layout)
    }
}

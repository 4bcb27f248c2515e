//! The specifiers that open a declaration or a type, with classes and enums.

use warplens_preprocess::{Symbol, sym};

use super::attribute::{AttributeList, type_effect};
use super::name::Place;
use super::{Cause, Grammar, NESTING_COST, Parsed, Scope, keyword};
use crate::NameKind;
use crate::ast::{
    Access, Base, Class, Enum, Enumerator, FloatKind, IntKind, Name, Qualifiers, Segment,
    SegmentKind, Specifiers, Type, TypeKind,
};

/// How readily a name is taken for a type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    /// Nothing else can stand here.
    Required,
    /// Unless it is known to be something else.
    Likely,
    /// Only if it is known to be one, or a declared name follows.
    Proven,
}

pub(super) struct DeclSpecifiers<'a> {
    pub flags: Specifiers,
    pub base: &'a Type<'a>,
    /// False before a constructor, a destructor or a conversion function.
    pub names_type: bool,
    pub attributes: AttributeList<'a>,
}

/// The words of a fundamental type, which may come in any order.
#[derive(Default)]
struct Fundamental {
    word: Option<Symbol>,
    sign: Option<Symbol>,
    is_short: bool,
    longs: u8,
    is_auto: bool,
}

impl Fundamental {
    /// Says whether the word fits with those before it.
    fn add(&mut self, word: Symbol) -> bool {
        match word {
            sym::SIGNED | sym::UNSIGNED => {
                return self.sign.replace(word).is_none_or(|old| old == word);
            }
            sym::SHORT => self.is_short = true,
            sym::LONG => self.longs += 1,
            sym::AUTO => self.is_auto = true,
            _ => return self.word.replace(word).is_none(),
        }
        self.longs <= 2
    }

    fn is_sized(&self) -> bool {
        self.word.is_some() || self.sign.is_some() || self.is_short || self.longs > 0
    }

    fn kind<'a>(&self) -> Option<TypeKind<'a>> {
        use IntKind::*;
        let is_unsigned = self.sign == Some(sym::UNSIGNED);
        let int = |signed, unsigned| TypeKind::Int(if is_unsigned { unsigned } else { signed });
        Some(match self.word {
            None if !self.is_sized() => return self.is_auto.then_some(TypeKind::Auto),
            Some(sym::VOID) => TypeKind::Void,
            Some(sym::BOOL) => TypeKind::Bool,
            Some(sym::CHAR) if self.sign.is_none() => TypeKind::Int(Char),
            Some(sym::CHAR) => int(SignedChar, UnsignedChar),
            Some(sym::WCHAR_T) => TypeKind::Int(WideChar),
            Some(sym::CHAR8_T) => TypeKind::Int(Char8),
            Some(sym::CHAR16_T) => TypeKind::Int(Char16),
            Some(sym::CHAR32_T) => TypeKind::Int(Char32),
            Some(sym::INT128 | sym::INT128_T) => int(Int128, UnsignedInt128),
            Some(sym::UINT128_T) => TypeKind::Int(UnsignedInt128),
            Some(sym::FLOAT) => TypeKind::Float(FloatKind::Float),
            Some(sym::DOUBLE) if self.longs > 0 => TypeKind::Float(FloatKind::LongDouble),
            Some(sym::DOUBLE) => TypeKind::Float(FloatKind::Double),
            Some(sym::FLOAT16) => TypeKind::Float(FloatKind::Half),
            Some(sym::BF16) => TypeKind::Float(FloatKind::BFloat16),
            Some(sym::FLOAT128) => TypeKind::Quadruple,
            _ if self.is_short => int(Short, UnsignedShort),
            _ if self.longs == 1 => int(Long, UnsignedLong),
            _ if self.longs == 2 => int(LongLong, UnsignedLongLong),
            _ => int(Int, UnsignedInt),
        })
    }
}

impl<'a> Grammar<'a, '_> {
    /// The specifiers of a type that declares nothing.
    pub(super) fn type_specifiers(&mut self, trust: Trust) -> Parsed<&'a Type<'a>> {
        self.specifiers(None, trust)
            .map(|specifiers| specifiers.base)
    }

    /// `scope` is `None` for a parameter or a type on its own, which cannot lack a type.
    pub(super) fn specifiers(
        &mut self,
        scope: Option<Scope>,
        trust: Trust,
    ) -> Parsed<DeclSpecifiers<'a>> {
        let start = self.cursor.at;
        let (mut flags, mut qualifiers) = (Specifiers::default(), Qualifiers::default());
        let (mut fundamental, mut kind, mut unsupported) = (Fundamental::default(), None, None);
        let mut attributes = AttributeList::new();
        let mut is_complex = false;
        loop {
            let class = self.peek();
            if let (Some(TypeKind::Named(concept)), sym::AUTO | sym::DECLTYPE) = (kind, class) {
                kind = Some(TypeKind::Constrained(concept, self.simple_type()?));
            } else if class == sym::EXPLICIT && self.ahead(1) == sym::L_PAREN {
                self.conditional_explicit(&mut attributes)?;
            } else if self.eat(sym::C_COMPLEX) {
                is_complex = true;
            } else if keyword::is_fundamental(class) {
                if kind.is_some() || !fundamental.add(class) {
                    return self.fail(Cause::Missing(sym::SEMI));
                }
                self.bump();
            } else if self.is_at_attribute() {
                flags.is_inline |= class == sym::FORCEINLINE;
                self.attribute_specifier(&mut attributes)?;
            } else if matches!(class, sym::C_ATOMIC | sym::BIT_INT) {
                self.bump();
                if !self.skip_parens()?.is_empty() {
                    fundamental.add(sym::INT);
                }
                unsupported = Some(TypeKind::Unsupported(match class {
                    sym::C_ATOMIC => "`_Atomic` types",
                    _ => "`_BitInt` types",
                }));
            } else if !self.eat_qualifier(&mut qualifiers) && !self.eat_flag(&mut flags)? {
                if kind.is_some() || fundamental.is_sized() || fundamental.is_auto {
                    break;
                }
                kind = self.compound_specifier(scope, trust)?;
                if kind.is_none() {
                    break;
                }
            }
        }
        let mut kind = unsupported.or(kind).or_else(|| fundamental.kind());
        if is_complex {
            kind = Some(TypeKind::Complex(self.plain_type(
                kind.unwrap_or(TypeKind::Float(FloatKind::Double)),
                start,
            )));
        }
        if kind.is_none()
            && (scope.is_none()
                || !self.is_at_name() && !matches!(self.peek(), sym::TILDE | sym::OPERATOR))
        {
            return self.fail(Cause::Expected(if scope.is_some() {
                "a declaration"
            } else {
                "a type"
            }));
        }
        let span = self.span_from(start);
        let mut base = Type {
            kind: kind.unwrap_or(TypeKind::Void),
            qualifiers: Qualifiers::default(),
            span,
        };
        for attribute in attributes
            .iter()
            .filter(|attribute| type_effect(attribute).is_some())
        {
            self.link()?;
            base.kind = TypeKind::Attributed(self.keep(base), *attribute);
        }
        attributes.retain(|attribute| type_effect(attribute).is_none());
        Ok(DeclSpecifiers {
            flags,
            base: self.keep(Type { qualifiers, ..base }),
            names_type: kind.is_some(),
            attributes,
        })
    }

    #[inline]
    pub(super) fn eat_qualifier(&mut self, qualifiers: &mut Qualifiers) -> bool {
        match self.peek() {
            sym::CONST => qualifiers.is_const = true,
            sym::VOLATILE => qualifiers.is_volatile = true,
            sym::RESTRICT => qualifiers.is_restrict = true,
            sym::EXTENSION => {}
            _ => return false,
        }
        self.bump();
        true
    }

    fn eat_flag(&mut self, flags: &mut Specifiers) -> Parsed<bool> {
        match self.peek() {
            sym::EXTERN if self.ahead(1) == sym::ANY_LITERAL => {
                self.bump();
                flags.is_extern_c = self.is_at_c_linkage();
            }
            sym::CONSTEVAL => (flags.is_constexpr, flags.is_consteval) = (true, true),
            sym::CONSTINIT => flags.is_constinit = true,
            sym::TYPEDEF => flags.is_typedef = true,
            sym::STATIC => flags.is_static = true,
            sym::EXTERN => flags.is_extern = true,
            sym::INLINE => flags.is_inline = true,
            sym::CONSTEXPR => flags.is_constexpr = true,
            sym::VIRTUAL => flags.is_virtual = true,
            sym::EXPLICIT => flags.is_explicit = true,
            sym::FRIEND => flags.is_friend = true,
            sym::MUTABLE => flags.is_mutable = true,
            sym::REGISTER => {}
            _ => return Ok(false),
        }
        self.bump();
        Ok(true)
    }

    pub(super) fn is_at_c_linkage(&self) -> bool {
        self.token().text.as_str() == "\"C\""
    }

    /// The one type of a functional cast such as `unsigned(x)` or `typename T::U{}`.
    pub(super) fn simple_type(&mut self) -> Parsed<&'a Type<'a>> {
        let start = self.cursor.at;
        let kind = match self.fundamental_words() {
            None => self.compound_specifier(None, Trust::Required)?,
            kind => kind,
        };
        let Some(kind) = kind else {
            return self.fail(Cause::Expected("a type"));
        };
        Ok(self.plain_type(kind, start))
    }

    /// The type that the next words name, if they are keywords such as `unsigned long`.
    pub(super) fn fundamental_words(&mut self) -> Option<TypeKind<'a>> {
        let mut fundamental = Fundamental::default();
        while keyword::is_fundamental(self.peek()) && fundamental.add(self.peek()) {
            self.bump();
        }
        fundamental.kind()
    }

    pub(super) fn plain_type(&self, kind: TypeKind<'a>, start: usize) -> &'a Type<'a> {
        self.keep(Type {
            kind,
            qualifiers: Qualifiers::default(),
            span: self.span_from(start),
        })
    }

    /// A type that is not made of fundamental keywords.
    fn compound_specifier(
        &mut self,
        scope: Option<Scope>,
        trust: Trust,
    ) -> Parsed<Option<TypeKind<'a>>> {
        Ok(Some(match self.peek() {
            sym::STRUCT | sym::CLASS | sym::UNION => {
                TypeKind::Class(self.boxed(Self::class_specifier)?)
            }
            sym::ENUM => TypeKind::Enum(
                self.boxed(|grammar| grammar.deeper(NESTING_COST, Self::enum_specifier))?,
            ),
            sym::TYPENAME => {
                self.bump();
                let kind = if self.is(sym::DECLTYPE) {
                    self.decltype(Place::Declaration)?
                } else {
                    TypeKind::Named(self.name(Place::Declaration)?)
                };
                match kind {
                    TypeKind::Named(name) => TypeKind::Named(Name {
                        is_type: true,
                        ..name
                    }),
                    other => other,
                }
            }
            sym::DECLTYPE => self.decltype(if trust == Trust::Required {
                Place::Declaration
            } else {
                Place::Operand
            })?,
            sym::TYPEOF => {
                self.bump();
                TypeKind::Typeof(self.in_parens(Self::type_or_expression)?)
            }
            _ if self.is_at_transform() => {
                let name = self.identifier()?;
                TypeKind::Transform(name, self.in_parens(Self::type_id)?)
            }
            _ if self.is_at_name() => return self.type_name(scope, trust),
            _ => return Ok(None),
        }))
    }

    pub(super) fn is_at_transform(&mut self) -> bool {
        self.is(sym::ANY_NAME)
            && self.ahead(1) == sym::L_PAREN
            && keyword::is_type_transform(self.token().text)
            && self.kind_at(self.cursor.at) == NameKind::Unknown
    }

    /// `decltype(e)`, or a name that starts with it.
    pub(super) fn decltype(&mut self, place: Place) -> Parsed<TypeKind<'a>> {
        let start = self.cursor.at;
        self.bump();
        let kind = self.in_parens(|grammar| {
            if grammar.eat(sym::AUTO) {
                Ok(TypeKind::DecltypeAuto)
            } else {
                grammar.boxed(Self::expression).map(TypeKind::Decltype)
            }
        })?;
        if !self.is(sym::COLON_COLON) || self.ahead(1) == sym::STAR {
            return Ok(kind);
        }
        let first = Segment {
            symbol: sym::DECLTYPE,
            kind: SegmentKind::Decltype(self.plain_type(kind, start)),
            args: None,
        };
        self.bump();
        self.name_from(start, false, Some(first), place)
            .map(TypeKind::Named)
    }

    /// Gives `None`, and leaves the name, if it is the one being declared.
    fn type_name(&mut self, scope: Option<Scope>, trust: Trust) -> Parsed<Option<TypeKind<'a>>> {
        let cursor = self.cursor;
        let name = self.name(match trust {
            Trust::Required => Place::Declaration,
            Trust::Likely => Place::Operand,
            Trust::Proven => Place::Leading,
        })?;
        if let Some(scope) = scope
            && self.declares_without_type(&name, scope)?
        {
            return self.rewind(cursor).map(|()| None);
        }
        let is_declaring = self.is(sym::ANY_NAME) || keyword::is_qualifier(self.peek());
        let is_type = trust == Trust::Required
            || match self.kind_of(&name) {
                NameKind::Type | NameKind::TypeTemplate => true,
                NameKind::Unknown | NameKind::Dependent => trust == Trust::Likely || is_declaring,
                NameKind::Concept => matches!(self.peek(), sym::AUTO | sym::DECLTYPE),
                NameKind::Value | NameKind::ValueTemplate | NameKind::Namespace => false,
            };
        if !is_type {
            self.rewind(cursor)?;
            return self.fail(Cause::Expected("a type"));
        }
        Ok(Some(TypeKind::Named(name)))
    }

    /// Whether the name just read is a constructor's, a destructor's, a conversion's or a guide's.
    fn declares_without_type(&mut self, name: &Name, scope: Scope) -> Parsed<bool> {
        let has_parameters =
            self.is(sym::L_PAREN) && !matches!(self.ahead(1), sym::STAR | sym::AMP) && !self.is_c;
        Ok(match (name.segments, scope) {
            ([.., last], _) if !matches!(last.kind, SegmentKind::Plain) => true,

            _ if !has_parameters || scope == Scope::Block => false,
            ([.., class, last], _) => class.symbol == last.symbol,
            ([only], Scope::Class(class)) if class == Some(only.symbol) => true,
            _ => matches!(self.after_group()?, sym::ARROW | sym::REQUIRES),
        })
    }

    fn class_specifier(&mut self) -> Parsed<Class<'a>> {
        let (start, key) = (self.cursor.at, self.peek());
        self.bump();
        let mut attributes = AttributeList::new();
        self.add_attributes(&mut attributes)?;
        let name = self
            .is_at_name()
            .then(|| self.name(Place::Declaration))
            .transpose()?;
        let is_final =
            self.token().text == sym::FINAL && matches!(self.ahead(1), sym::L_BRACE | sym::COLON);
        if is_final {
            self.bump();
        }
        let has_bases = !self.is_c && self.eat(sym::COLON);
        let bases = if has_bases {
            // The class is declared already ([basic.scope.pdecl]), and may be a template.
            self.scoped(|grammar| {
                if let Some(Name {
                    segments: [only], ..
                }) = name
                {
                    grammar.declare(only.symbol, NameKind::TypeTemplate);
                }
                grammar.separated(sym::L_BRACE, |grammar| grammar.base(key))
            })?
        } else {
            &[]
        };
        let has_body = has_bases || name.is_none() || self.is(sym::L_BRACE);
        let body = has_body
            .then(|| self.skip_group(sym::L_BRACE))
            .transpose()?;
        if has_body {
            self.trailing_attributes(&mut attributes)?;
        }
        if has_body || self.is(sym::SEMI) {
            self.declare_tag(name);
        }
        let (is_union, is_class, pack) =
            (key == sym::UNION, key == sym::CLASS, self.packing.current);
        Ok(Class {
            is_union,
            is_class,
            is_final,
            name,
            attributes: self.keep_all(&attributes),
            bases,
            body,
            pack,
            span: self.span_from(start),
        })
    }

    /// GNU attributes after a closing brace belong to the type; CUDA's qualifiers do not.
    fn trailing_attributes(&mut self, attributes: &mut AttributeList<'a>) -> Parsed<()> {
        while matches!(self.peek(), sym::ATTRIBUTE | sym::ALIGN) {
            self.attribute_specifier(attributes)?;
        }
        Ok(())
    }

    /// In C, tags are names of their own kind. A template's name is left to `Names`.
    fn declare_tag(&mut self, name: Option<Name>) {
        if let Some(Name {
            segments: [only], ..
        }) = name.filter(|_| !self.is_c)
            && only.args.is_none()
        {
            self.declare(only.symbol, NameKind::Type);
        }
    }

    fn base(&mut self, class_key: Symbol) -> Parsed<Base<'a>> {
        self.attributes()?;
        let mut is_virtual = false;
        let mut access = if class_key == sym::CLASS {
            Access::Private
        } else {
            Access::Public
        };
        loop {
            match self.peek() {
                sym::VIRTUAL => is_virtual = true,
                word @ (sym::PUBLIC | sym::PROTECTED | sym::PRIVATE) => {
                    access = super::item::access_named(word)
                }
                _ => break,
            }
            self.bump();
        }
        let ty = self.deeper(NESTING_COST, Self::simple_type)?;
        Ok(Base {
            ty,
            is_virtual,
            access,
            expands: self.eat(sym::ELLIPSIS),
        })
    }

    fn enum_specifier(&mut self) -> Parsed<Enum<'a>> {
        let start = self.cursor.at;
        self.bump();
        let scoped = self.eat(sym::CLASS) || self.eat(sym::STRUCT);
        let mut attributes = AttributeList::new();
        self.add_attributes(&mut attributes)?;
        let name = self
            .is_at_name()
            .then(|| self.name(Place::Declaration))
            .transpose()?;
        let has_underlying =
            self.is(sym::COLON) && self.ahead(1) != sym::ANY_LITERAL && self.eat(sym::COLON);
        let underlying = has_underlying
            .then(|| self.type_specifiers(Trust::Required))
            .transpose()?;
        let mut enumerators = None;
        if name.is_none() || self.is(sym::L_BRACE) {
            self.declare_tag(name);
            let list = |grammar: &mut Self| {
                grammar.enclosed(sym::L_BRACE, sym::R_BRACE, |grammar| {
                    grammar.separated(sym::R_BRACE, Self::enumerator)
                })
            };
            enumerators = Some(if scoped {
                self.scoped(list)?
            } else {
                list(self)?
            });
            self.trailing_attributes(&mut attributes)?;
        }
        Ok(Enum {
            name,
            scoped,
            underlying,
            enumerators,
            attributes: self.keep_all(&attributes),
            span: self.span_from(start),
        })
    }

    fn enumerator(&mut self) -> Parsed<Enumerator<'a>> {
        let start = self.cursor.at;
        let name = self.identifier()?;
        let attributes = self.attributes()?;
        let value = self.after(sym::EQ, Self::assignment)?;
        self.declare(name, NameKind::Value);
        Ok(Enumerator {
            name,
            attributes,
            value,
            span: self.span_from(start),
        })
    }
}

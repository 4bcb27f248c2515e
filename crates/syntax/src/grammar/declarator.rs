//! Declarators and parameters.
//!
//! A declarator is read into the list of steps that lead from the specifiers' type to the declared
//! one: in `int *(*f)(void)` a pointer, a function, a pointer.

use smallvec::SmallVec;
use warplens_preprocess::{Symbol, sym};

use super::attribute::{AttributeList, TypeEffect, type_effect};
use super::name::Place;
use super::specifier::Trust;
use super::{Cause, Grammar, List, NESTING_COST, Parsed, keyword};
use crate::NameKind;
use crate::ast::{
    Attribute, Expr, FunctionType, Name, Noexcept, Param, Qualifiers, RefQualifier, Type, TypeKind,
};

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Never,
    Optional,
    /// Brackets after the name hold parameters.
    Member,
    /// Brackets after the name may hold an initialiser, which is the better guess if `true`.
    Variable(bool),
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Pointer(Qualifiers),
    Reference(Qualifiers),
    RvalueReference(Qualifiers),
    MemberPointer(&'a Type<'a>, Qualifiers),
    Array(Option<&'a Expr<'a>>),
    Function(Signature<'a>),
    Attribute(Attribute<'a>),
}

/// A function type without the result that stands before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature<'a> {
    pub params: &'a [Param<'a>],
    pub variadic: bool,
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    pub noexcept: Noexcept<'a>,
    pub constraint: Option<&'a Expr<'a>>,
    pub trailing_result: Option<&'a Type<'a>>,
    pub is_mutable: bool,
}

impl<'a> Signature<'a> {
    pub fn returning(self, result: &'a Type<'a>) -> FunctionType<'a> {
        let Signature {
            params,
            variadic,
            qualifiers,
            ref_qualifier,
            noexcept,
            constraint,
            ..
        } = self;
        FunctionType {
            result: self.trailing_result.unwrap_or(result),
            is_result_trailing: self.trailing_result.is_some(),
            params,
            variadic,
            qualifiers,
            ref_qualifier,
            noexcept,
            constraint,
        }
    }
}

/// A declarator applied to its type.
pub(super) struct Declared<'a> {
    pub name: Option<Name<'a>>,
    pub ty: &'a Type<'a>,
    pub is_pack: bool,
    pub attributes: AttributeList<'a>,
    pub asm_label: Option<&'a str>,
}

impl Declared<'_> {
    pub fn simple_name(&self) -> Option<Symbol> {
        self.name
            .filter(|name| name.segments.len() == 1)
            .map(|name| name.segments[0].symbol)
    }
}

impl<'a> Grammar<'a, '_> {
    pub(super) fn type_id(&mut self) -> Parsed<&'a Type<'a>> {
        let base = self.type_specifiers(Trust::Required)?;
        self.abstract_declarator(base)
    }

    pub(super) fn abstract_declarator(&mut self, base: &'a Type<'a>) -> Parsed<&'a Type<'a>> {
        if matches!(
            self.peek(),
            sym::COMMA | sym::GT | sym::SHR | sym::R_PAREN | sym::SEMI
        ) {
            return Ok(base);
        }
        self.declarator(base, Naming::Never)
            .map(|declared| declared.ty)
    }

    /// The type of a conversion function or of `new`, which brackets do not continue.
    pub(super) fn type_without_suffixes(&mut self) -> Parsed<&'a Type<'a>> {
        let base = self.deeper(NESTING_COST, |grammar| {
            grammar.type_specifiers(Trust::Required)
        })?;
        let mut steps = List::new();
        self.pointer_operators(&mut steps, &mut AttributeList::new())?;
        self.apply(base, &steps)
    }

    /// The type of `new T[n][4]`.
    pub(super) fn new_type(&mut self) -> Parsed<&'a Type<'a>> {
        let element = self.type_without_suffixes()?;
        let mut steps = List::new();
        while self.is(sym::L_BRACKET) {
            steps.push(self.array_suffix()?);
        }
        steps.reverse();
        self.apply(element, &steps)
    }

    pub(super) fn declarator(
        &mut self,
        base: &'a Type<'a>,
        naming: Naming,
    ) -> Parsed<Declared<'a>> {
        let mut declared = Declared {
            name: None,
            ty: base,
            is_pack: false,
            attributes: AttributeList::new(),
            asm_label: None,
        };
        let mut steps = List::new();
        self.declarator_steps(naming, &mut declared, &mut steps)?;
        if self.is(sym::ASM) && declared.name.is_some() {
            self.bump();
            declared.asm_label = Some(self.in_parens(Self::text)?);
            self.add_attributes(&mut declared.attributes)?;
        }
        declared.attributes.retain(|attribute| {
            let at = match type_effect(attribute) {
                None => return true,
                Some(TypeEffect::Vector) => 0,
                // It applies to the declared object; of an array, to the elements.
                Some(TypeEffect::AddressSpace) => steps
                    .iter()
                    .rposition(|step| !matches!(step, Step::Array(_)))
                    .map_or(0, |last| last + 1),
            };
            steps.insert(at, Step::Attribute(*attribute));
            false
        });
        declared.ty = self.apply(base, &steps)?;
        Ok(declared)
    }

    fn apply(&mut self, base: &'a Type<'a>, steps: &[Step<'a>]) -> Parsed<&'a Type<'a>> {
        if steps.is_empty() {
            return Ok(base);
        }
        let span = base.span.to(self.tokens[self.cursor.at - 1].span);
        self.deeper(steps.len() * NESTING_COST, |grammar| {
            Ok(steps.iter().fold(base, |inner, step| {
                let (kind, qualifiers) = match *step {
                    Step::Pointer(qualifiers) => (TypeKind::Pointer(inner), qualifiers),
                    Step::Reference(qualifiers) => (TypeKind::Reference(inner), qualifiers),
                    Step::RvalueReference(qualifiers) => {
                        (TypeKind::RvalueReference(inner), qualifiers)
                    }
                    Step::MemberPointer(class, qualifiers) => {
                        (TypeKind::MemberPointer(class, inner), qualifiers)
                    }
                    Step::Array(length) => (TypeKind::Array(inner, length), Qualifiers::default()),
                    Step::Function(signature) => (
                        TypeKind::Function(grammar.keep(signature.returning(inner))),
                        Qualifiers::default(),
                    ),
                    Step::Attribute(attribute) => (
                        TypeKind::Attributed(inner, attribute),
                        Qualifiers::default(),
                    ),
                };
                grammar.keep(Type {
                    kind,
                    qualifiers,
                    span,
                })
            }))
        })
    }

    fn declarator_steps(
        &mut self,
        naming: Naming,
        declared: &mut Declared<'a>,
        steps: &mut List<Step<'a>>,
    ) -> Parsed<()> {
        self.add_attributes(&mut declared.attributes)?;
        self.pointer_operators(steps, &mut declared.attributes)?;
        let suffixes = steps.len();
        if self.is(sym::L_PAREN) && self.is_at_grouping(naming)? {
            let inner = if naming == Naming::Variable(true) {
                Naming::Variable(false)
            } else {
                naming
            };
            self.in_parens(|grammar| grammar.declarator_steps(inner, declared, steps))?;
        } else if naming != Naming::Never {
            declared.is_pack = self.eat(sym::ELLIPSIS);
            if naming != Naming::Optional || self.is(sym::ANY_NAME) {
                declared.name = Some(self.name(Place::Declaration)?);
            }
        }
        let inner_steps = steps.len() - suffixes;
        let mut outer = List::new();
        loop {
            self.add_attributes(&mut declared.attributes)?;
            let step = match (self.peek(), naming) {
                (sym::L_BRACKET, _) => Some(self.array_suffix()?),
                (sym::L_PAREN, Naming::Variable(is_likely_variable)) if !self.is_c => {
                    let is_likely_variable = is_likely_variable && inner_steps == 0;
                    self.parameters_unless_initializer(
                        is_likely_variable,
                        &mut declared.attributes,
                    )?
                    .map(Step::Function)
                }
                // In `T v(U(f(x)))` this is an argument, and so is the supposed parameter.
                (sym::L_PAREN, Naming::Optional) if inner_steps == 0 && declared.name.is_none() => {
                    let signature = self.signature(Trust::Likely, &mut declared.attributes)?;
                    Some(Step::Function(signature))
                }
                (sym::L_PAREN, _) => Some(Step::Function(
                    self.signature(Trust::Required, &mut declared.attributes)?,
                )),
                _ => None,
            };
            match step {
                Some(step) => outer.push(step),
                None => break,
            }
        }
        if !outer.is_empty() {
            outer.reverse();
            steps.insert_from_slice(suffixes, &outer);
        }
        Ok(())
    }

    /// Whether the `(` at the cursor groups a declarator, and does not open parameters.
    fn is_at_grouping(&mut self, naming: Naming) -> Parsed<bool> {
        Ok(match self.ahead(1) {
            _ if matches!(naming, Naming::Member | Naming::Variable(_)) => true,
            sym::STAR | sym::AMP | sym::AMP_AMP | sym::L_PAREN | sym::ATTRIBUTE => true,
            sym::ANY_NAME if self.ahead(2) == sym::R_PAREN => {
                naming == Naming::Optional
                    && !matches!(
                        self.kind_at(self.cursor.at + 1),
                        NameKind::Type | NameKind::TypeTemplate
                    )
            }
            sym::ANY_NAME | sym::COLON_COLON | sym::DECLTYPE => self.look_ahead(|grammar| {
                grammar.bump();
                Ok(grammar.member_pointer_class()?.is_some())
            })?,
            sym::ELLIPSIS => self.ahead(2) == sym::ANY_NAME,
            _ => false,
        })
    }

    /// Takes `Class::*`.
    fn member_pointer_class(&mut self) -> Parsed<Option<&'a Type<'a>>> {
        let may_be_class = matches!(self.peek(), sym::COLON_COLON | sym::DECLTYPE)
            || self.is(sym::ANY_NAME) && matches!(self.ahead(1), sym::COLON_COLON | sym::LT);
        if self.is_c || !may_be_class {
            return Ok(None);
        }
        let cursor = self.cursor;
        let class = self.attempt(|grammar| match grammar.peek() {
            sym::DECLTYPE => grammar.decltype(Place::Declaration),
            _ => grammar.name(Place::Declaration).map(TypeKind::Named),
        })?;
        match class {
            Some(class) if self.eat(sym::COLON_COLON) && self.eat(sym::STAR) => {
                Ok(Some(self.plain_type(class, cursor.at)))
            }
            _ => self.rewind(cursor).map(|()| None),
        }
    }

    fn pointer_operators(
        &mut self,
        steps: &mut List<Step<'a>>,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<()> {
        loop {
            let operator = self.peek();
            let class = match operator {
                sym::STAR | sym::AMP | sym::AMP_AMP => {
                    self.bump();
                    None
                }
                _ if let Some(class) = self.member_pointer_class()? => Some(class),
                _ => return Ok(()),
            };
            let (mut qualifiers, mut own) = (Qualifiers::default(), AttributeList::new());
            while self.eat_qualifier(&mut qualifiers) || self.is_at_attribute() {
                self.add_attributes(&mut own)?;
            }
            steps.push(match (class, operator) {
                (Some(class), _) => Step::MemberPointer(class, qualifiers),
                (_, sym::STAR) => Step::Pointer(qualifiers),
                (_, sym::AMP) => Step::Reference(qualifiers),
                _ => Step::RvalueReference(qualifiers),
            });
            for attribute in own {
                match type_effect(&attribute) {
                    Some(TypeEffect::AddressSpace) => steps.push(Step::Attribute(attribute)),
                    _ => attributes.push(attribute),
                }
            }
        }
    }

    fn array_suffix(&mut self) -> Parsed<Step<'a>> {
        self.enclosed(sym::L_BRACKET, sym::R_BRACKET, |grammar| {
            // C lets a parameter say `[static restrict 4]` and `[*]`.
            while grammar.eat(sym::STATIC) || grammar.eat_qualifier(&mut Qualifiers::default()) {}
            let is_open = grammar.is(sym::R_BRACKET)
                || grammar.ahead(1) == sym::R_BRACKET && grammar.eat(sym::STAR);
            (!is_open)
                .then(|| grammar.boxed(Self::expression))
                .transpose()
                .map(Step::Array)
        })
    }

    /// Tells `T f(U)` from `T x(u)`. Gives `None`, and leaves the brackets, for the latter.
    fn parameters_unless_initializer(
        &mut self,
        is_likely_variable: bool,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<Option<Signature<'a>>> {
        let (cursor, first) = (self.cursor, self.ahead(1));
        let may_be_parameters = match first {
            sym::R_PAREN | sym::ELLIPSIS | sym::COLON_COLON | sym::REGISTER => true,
            sym::L_BRACKET => self.ahead(2) == sym::L_BRACKET,
            sym::ANY_NAME => {
                matches!(self.ahead(2), sym::COLON_COLON | sym::ANY_NAME)
                    || !matches!(
                        self.kind_at(self.cursor.at + 1),
                        NameKind::Value | NameKind::ValueTemplate
                    )
            }
            _ => keyword::begins_type(first),
        };
        if !may_be_parameters {
            return Ok(None);
        }
        if self.must_be_parameter(self.cursor.at + 1)
            || !matches!(self.after_group()?, sym::SEMI | sym::COMMA | sym::R_PAREN)
        {
            return self.signature(Trust::Required, attributes).map(Some);
        }
        if let Some(signature) =
            self.attempt(|grammar| grammar.signature(Trust::Proven, attributes))?
            && !signature
                .params
                .iter()
                .any(|param| self.reads_as_cast(param.ty))
        {
            return Ok(Some(signature));
        }
        self.rewind(cursor)?;
        let is_initializer = |grammar: &mut Self| {
            grammar.look_ahead(|grammar| grammar.call_arguments().map(|_| true))
        };
        if is_likely_variable && is_initializer(self)? {
            return Ok(None);
        }
        match self.attempt(|grammar| grammar.signature(Trust::Likely, attributes))? {
            None if !is_initializer(self)? => self.signature(Trust::Required, attributes).map(Some),
            signature => Ok(signature),
        }
    }

    /// `(parameters) qualifiers -> result`.
    pub(super) fn signature(
        &mut self,
        trust: Trust,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<Signature<'a>> {
        self.scoped(|grammar| {
            let mut signature = grammar.in_parens(|grammar| grammar.parameters(trust))?;
            grammar.function_qualifiers(&mut signature, attributes)?;
            Ok(signature)
        })
    }

    pub(super) fn function_qualifiers(
        &mut self,
        signature: &mut Signature<'a>,
        attributes: &mut AttributeList<'a>,
    ) -> Parsed<()> {
        loop {
            self.add_attributes(attributes)?;
            if self.eat_qualifier(&mut signature.qualifiers) {
                continue;
            }
            let class = self.peek();
            match class {
                // In `f<int() && b>` and `(T() & x)`, they are operators.
                sym::AMP | sym::AMP_AMP
                    if keyword::begins_operand(self.ahead(1))
                        && !self.is_override_at(self.cursor.at + 1) =>
                {
                    return Ok(());
                }
                sym::AMP => signature.ref_qualifier = RefQualifier::Lvalue,
                sym::AMP_AMP => signature.ref_qualifier = RefQualifier::Rvalue,
                sym::MUTABLE => signature.is_mutable = true,
                sym::REQUIRES => {
                    signature.constraint = self.requires_clause()?;
                    continue;
                }
                sym::CONSTEXPR | sym::CONSTEVAL | sym::NOEXCEPT | sym::THROW | sym::ARROW => {}
                _ if self.is_override_at(self.cursor.at) => attributes.push(Attribute {
                    name: self.token().text,
                    args: &[],
                    span: self.token().span,
                }),
                _ => return Ok(()),
            }
            self.bump();
            match class {
                sym::NOEXCEPT | sym::THROW => {
                    signature.noexcept = match self.skip_parens()? {
                        [] => Noexcept::Yes,
                        _ if class == sym::THROW => Noexcept::No,
                        condition => Noexcept::Conditional(condition),
                    }
                }
                sym::ARROW => {
                    signature.trailing_result = Some(self.deeper(NESTING_COST, Self::type_id)?)
                }
                _ => {}
            }
        }
    }

    fn is_override_at(&self, index: usize) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| matches!(token.text, sym::OVERRIDE | sym::FINAL))
    }

    pub(super) fn parameters(&mut self, trust: Trust) -> Parsed<Signature<'a>> {
        let mut params = SmallVec::<[Param; 16]>::new();
        let mut variadic = false;
        if self.is(sym::VOID) && self.ahead(1) == sym::R_PAREN {
            self.bump();
        }
        let mut has_more = !self.is(sym::R_PAREN);
        while has_more && !self.is(sym::ELLIPSIS) {
            let plain = if trust == Trust::Required {
                self.plain_parameter()
            } else {
                None
            };
            let mut param = plain.map_or_else(|| self.parameter(trust), Ok)?;
            // The dots of `f(int...)` expand nothing.
            if param.is_pack
                && param.name.is_none()
                && keyword::is_fundamental(self.class_at(self.cursor.at - 2))
                && self.class_at(self.cursor.at - 2) != sym::AUTO
            {
                (param.is_pack, variadic) = (false, true);
            }
            params.push(param);
            has_more = self.eat(sym::COMMA);
        }
        variadic |= self.eat(sym::ELLIPSIS);
        Ok(Signature {
            params: self.keep_all(&params),
            variadic,
            ..Signature::default()
        })
    }

    pub(super) fn parameter(&mut self, trust: Trust) -> Parsed<Param<'a>> {
        let start = self.cursor.at;
        // After a keyword such as `const`, this is no expression.
        let trust = if self.is_at_name() {
            trust
        } else {
            Trust::Required
        };
        let mut specifiers = self.specifiers(None, trust)?;
        let declared = self.declarator(specifiers.base, Naming::Optional)?;
        let name = declared.simple_name();
        if declared
            .name
            .is_some_and(|it| name.is_none() || it.segments[0].args.is_some())
        {
            return self.fail(Cause::Invalid("a parameter's name must be a plain one"));
        }
        if let Some(name) = name {
            self.declare(name, NameKind::Value);
        }
        let default = self.after(sym::EQ, Self::initializer_clause)?;
        specifiers.attributes.extend(declared.attributes);
        let attributes = self.keep_all(&specifiers.attributes);
        Ok(Param {
            name,
            ty: declared.ty,
            is_pack: declared.is_pack,
            default,
            attributes,
            span: self.span_from(start),
        })
    }
}

//! Items: everything that can stand in a namespace or a class, and declaration statements.

use warplens_preprocess::{Token, literal, sym};

use super::attribute::type_effect;
use super::name::Place;
use super::{Cause, Grammar, Keywords, List, Parsed, Scope, keyword};
use crate::ast::{
    Access, Declaration, Declarator, Initializer, Item, ItemKind, Name, Segment, SegmentKind,
    Specifiers, Type, TypeKind,
};
use crate::{NameKind, limits};

/// The state of `#pragma pack`.
#[derive(Default)]
pub struct Packing {
    pub(crate) current: Option<u32>,
    pushed: Vec<Option<u32>>,
}

impl Packing {
    pub fn is_default(&self) -> bool {
        self.current.is_none() && self.pushed.is_empty()
    }

    /// Follows `pack()`, `pack(n)`, `pack(push, n)` or `pack(pop)`.
    pub fn apply(&mut self, operands: &[Token]) {
        if let [_, close] = operands
            && close.text == sym::R_PAREN
        {
            self.current = None;
        }
        for operand in operands {
            match operand.text.as_str() {
                "push" => self.pushed.push(self.current),
                "pop" => self.current = self.pushed.pop().flatten(),
                text => match literal::integer(text).map(|number| number.value) {
                    Some(0) => self.current = None,
                    Some(bytes @ (1 | 2 | 4 | 8 | 16)) => self.current = Some(bytes as u32),
                    _ => {}
                },
            }
        }
    }
}

impl<'a> Grammar<'a, '_> {
    pub fn tolerant_item(&mut self, scope: Scope) -> Item<'a> {
        self.tolerantly(|grammar| grammar.item(scope))
            .unwrap_or_else(|unreadable| Item {
                kind: ItemKind::Unreadable(unreadable),
                templates: &[],
                tokens: unreadable.tokens,
                span: unreadable.span,
            })
    }

    pub(super) fn item(&mut self, scope: Scope) -> Parsed<Item<'a>> {
        let start = self.cursor.at;
        while self.eat(sym::EXTENSION) {}
        // `extern "C++" template <...>` only restates the default.
        if self.is(sym::EXTERN)
            && self.ahead(1) == sym::ANY_LITERAL
            && self.ahead(2) == sym::TEMPLATE
        {
            self.seek(self.cursor.at + 2);
        }
        let mut templates = List::new();
        while self.is(sym::TEMPLATE) && self.ahead(1) == sym::LT {
            self.bump();
            templates.push(self.template_head()?);
        }
        self.is_in_template = !templates.is_empty();
        let mut kind = self.item_kind(scope)?;
        if let ItemKind::Declaration(
            declaration @ Declaration {
                declarators: [declarator],
                ..
            },
        ) = kind
            && let TypeKind::Function(function) = declarator.ty.kind
        {
            // The heads of a member's classes do not take its invented parameters.
            let classes = declarator.name.map_or(0, |name| {
                name.segments
                    .iter()
                    .rev()
                    .skip(1)
                    .filter(|it| it.args.is_some())
                    .count()
            });
            let own = templates.get(classes).copied();
            if let Some((function, params)) =
                self.invent_parameters(function, own.unwrap_or_default())
            {
                if self.keywords != Keywords::Cxx20 {
                    return self.fail(Cause::NeedsCxx20("an `auto` parameter"));
                }
                templates.truncate(classes);
                templates.push(params);
                let ty = self.keep(Type {
                    kind: TypeKind::Function(function),
                    ..*declarator.ty
                });
                let declarators = self.keep([Declarator { ty, ..*declarator }]);
                kind = ItemKind::Declaration(self.keep(Declaration {
                    declarators,
                    ..*declaration
                }));
            }
        }
        Ok(Item {
            kind,
            templates: self.keep_all(&templates),
            tokens: self.tokens_from(start),
            span: self.span_from(start),
        })
    }

    fn item_kind(&mut self, scope: Scope) -> Parsed<ItemKind<'a>> {
        let kind = match (self.peek(), self.ahead(1)) {
            (sym::SEMI, _) => ItemKind::Empty,
            (sym::ANY_PRAGMA, _) => {
                self.skip_pragma();
                return Ok(ItemKind::Empty);
            }
            (sym::NAMESPACE, _) | (sym::INLINE, sym::NAMESPACE) => return self.namespace(scope),
            (sym::EXTERN, sym::ANY_LITERAL) if self.ahead(2) == sym::L_BRACE => {
                self.bump();
                let is_c = self.is_at_c_linkage();
                self.bump();
                return self
                    .open_block(scope, 1)
                    .map(|()| ItemKind::OpenLinkage { is_c });
            }
            (sym::EXTERN, sym::TEMPLATE) => {
                self.seek(self.cursor.at + 2);
                return self.simple_declaration(scope).map(|kind| match kind {
                    ItemKind::Declaration(declaration) => {
                        ItemKind::ExternInstantiation(declaration)
                    }
                    other => other,
                });
            }
            (sym::TEMPLATE, _) => {
                self.bump();
                return self.simple_declaration(scope).map(|kind| match kind {
                    ItemKind::Declaration(declaration) => ItemKind::Instantiation(declaration),
                    other => other,
                });
            }
            (access @ (sym::PUBLIC | sym::PROTECTED | sym::PRIVATE), _)
                if matches!(scope, Scope::Class(_)) =>
            {
                self.bump();
                return self
                    .expect(sym::COLON)
                    .map(|()| ItemKind::Access(access_named(access)));
            }
            (sym::USING, _) => self.using()?,
            (sym::CONCEPT, _) => self.concept_definition()?,
            (sym::STATIC_ASSERT, _) => {
                self.bump();
                self.in_parens(|grammar| {
                    let condition = grammar.boxed(Self::assignment)?;
                    let message = grammar
                        .eat(sym::COMMA)
                        .then(|| grammar.text())
                        .transpose()?;
                    Ok(ItemKind::StaticAssert(condition, message))
                })?
            }
            (sym::ASM, _) => {
                self.bump();
                self.eat(sym::VOLATILE);
                ItemKind::Asm(self.in_parens(Self::text)?)
            }
            _ => return self.simple_declaration(scope),
        };
        self.expect(sym::SEMI).map(|()| kind)
    }

    /// Steps over a pragma, and follows it if it is `pack`.
    pub(super) fn skip_pragma(&mut self) {
        let start = self.cursor.at;
        while !self.is(sym::EMPTY) {
            self.bump();
        }
        if self.tokens[start].text == sym::PACK {
            self.packing.apply(self.tokens_from(start + 1));
        }
        self.bump();
    }

    fn open_block(&mut self, scope: Scope, levels: usize) -> Parsed<()> {
        match scope {
            Scope::Namespace { depth } if depth + levels > limits::NESTING => {
                self.fail(Cause::TooDeep)
            }
            Scope::Namespace { .. } => self.expect(sym::L_BRACE),
            _ => self.fail(Cause::Invalid("this can only stand in a namespace")),
        }
    }

    fn namespace(&mut self, scope: Scope) -> Parsed<ItemKind<'a>> {
        let is_inline = self.eat(sym::INLINE);
        self.bump();
        let attributes = self.attributes()?;
        let alias = self.eat_identifier().unwrap_or(sym::EMPTY);
        let mut path = List::from_slice(&[(alias, is_inline)]);
        if self.eat(sym::EQ) {
            let target = self.name(Place::Declaration)?;
            self.declare(alias, NameKind::Namespace);
            return self
                .expect(sym::SEMI)
                .map(|()| ItemKind::NamespaceAlias(alias, target));
        }
        while self.eat(sym::COLON_COLON) {
            let is_inline = self.eat(sym::INLINE);
            path.push((self.identifier()?, is_inline));
        }
        self.attributes()?;
        self.open_block(scope, path.len())?;
        Ok(ItemKind::OpenNamespace {
            path: self.keep_all(&path),
            attributes,
        })
    }

    fn using(&mut self) -> Parsed<ItemKind<'a>> {
        self.bump();
        if self.eat(sym::NAMESPACE) {
            return self.name(Place::Declaration).map(ItemKind::UsingNamespace);
        }
        if self.eat(sym::ENUM) {
            if self.keywords != Keywords::Cxx20 {
                return self.fail(Cause::NeedsCxx20("`using enum`"));
            }
            return self.name(Place::Declaration).map(ItemKind::UsingEnum);
        }
        if matches!(self.ahead(1), sym::EQ | sym::L_BRACKET)
            || self.is(sym::ANY_NAME) && keyword::is_attribute(self.ahead(1))
        {
            return self.alias_declaration();
        }
        self.separated(sym::SEMI, Self::using_declarator)
            .map(ItemKind::Using)
    }

    /// What follows `using`. One that defines a class or an enumeration declares more than its own
    /// name, and is given as the typedef that it stands for ([dcl.typedef]).
    fn alias_declaration(&mut self) -> Parsed<ItemKind<'a>> {
        let (first, name_span) = (self.cursor.at, self.token().span);
        let name = self.identifier()?;
        let attributes = self.attributes()?;
        self.expect(sym::EQ)?;
        let start = self.cursor.at;
        let mut ty = self.type_id()?;
        for attribute in attributes.iter().filter(|it| type_effect(it).is_some()) {
            self.link()?;
            ty = self.keep(Type {
                kind: TypeKind::Attributed(ty, *attribute),
                qualifiers: Default::default(),
                span: ty.span,
            });
        }
        self.declare_alias(name, ty, start);
        let Some(base) = defined_type(ty) else {
            return Ok(ItemKind::Alias(name, ty, attributes));
        };
        let segment = Segment {
            symbol: name,
            kind: SegmentKind::Plain,
            args: None,
        };
        let span = self.span_from(first);
        let declarator = Declarator {
            name: Some(Name {
                global: false,
                is_type: false,
                segments: self.keep([segment]),
                span: name_span,
            }),
            bindings: &[],
            ty,
            attributes,
            asm_label: None,
            bit_width: None,
            init: Initializer::None,
            span,
        };
        Ok(ItemKind::Declaration(self.keep(Declaration {
            specifiers: Specifiers {
                is_typedef: true,
                ..Specifiers::default()
            },
            base,
            declarators: self.keep([declarator]),
            span,
        })))
    }

    fn using_declarator(&mut self) -> Parsed<(Name<'a>, bool)> {
        let is_type = self.eat(sym::TYPENAME);
        let name = self.name(Place::Declaration)?;
        let kind = if is_type {
            NameKind::Type
        } else {
            self.kind_of(&name)
        };
        self.declare(name.segments[name.segments.len() - 1].symbol, kind);
        Ok((name, self.eat(sym::ELLIPSIS)))
    }
}

pub(super) fn access_named(keyword: warplens_preprocess::Symbol) -> Access {
    match keyword {
        sym::PUBLIC => Access::Public,
        sym::PROTECTED => Access::Protected,
        _ => Access::Private,
    }
}

/// The class or enumeration that the specifiers of a type define.
fn defined_type<'a>(ty: &'a Type<'a>) -> Option<&'a Type<'a>> {
    match ty.kind {
        TypeKind::Class(class) => class.body.map(|_| ty),
        TypeKind::Enum(enumeration) => enumeration.enumerators.map(|_| ty),
        TypeKind::Pointer(inner)
        | TypeKind::Reference(inner)
        | TypeKind::RvalueReference(inner)
        | TypeKind::MemberPointer(_, inner)
        | TypeKind::Array(inner, _)
        | TypeKind::Attributed(inner, _) => defined_type(inner),
        _ => None,
    }
}

//! Reads the C prototype of a row, with `lang-c`.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use lang_c::ast::{
    ArraySize, Constant, DeclarationSpecifier, Declarator, DeclaratorKind, DerivedDeclarator,
    Expression, Extension, ExternalDeclaration, SpecifierQualifier, StructDeclaration,
    TypeQualifier, TypeSpecifier,
};
use lang_c::driver::{Config, parse_preprocessed};
use lang_c::span::Node;

use crate::{AddressSpace, Param, Pointer, Scalar, Signature, Type, Values};

#[derive(Clone)]
pub(crate) struct Prototype {
    pub signature: Signature,
    /// The parameters behind each name: several for an array.
    groups: Vec<(String, Range<usize>)>,
}

impl Prototype {
    /// The parameters that a name or an index refers to.
    pub fn lookup(&self, name: &str) -> Option<Range<usize>> {
        let params = &self.signature.params;
        let index = name.parse().ok().filter(|&index| index < params.len());
        let index = index.or_else(|| params.iter().position(|param| param.name == name));
        let group = || Some(self.groups.iter().find(|group| group.0 == name)?.1.clone());
        index.map(|index| index..index + 1).or_else(group)
    }

    /// The one parameter that a name or an index refers to.
    pub fn param(&self, name: &str) -> Result<usize, String> {
        let single = self.lookup(name).filter(|range| range.len() == 1);
        single
            .map(|range| range.start)
            .ok_or_else(|| format!("there is no parameter `{name}`"))
    }
}

/// Remembers what it has parsed, because members of a family mostly differ in name alone.
#[derive(Default)]
pub(crate) struct Prototypes(HashMap<String, Prototype>);

impl Prototypes {
    /// The name and the rest. The name need not be C: an intrinsic's has dots in it.
    pub fn parse<'a>(&mut self, text: &'a str) -> Result<(&'a str, &Prototype), String> {
        let (head, params) = text.split_once('(').ok_or("expected a prototype")?;
        let (result, name) =
            head.split_at(head.rfind([' ', '*']).ok_or("expected a result type")? + 1);
        let anonymous = format!("{result}function({params};");
        if !self.0.contains_key(&anonymous) {
            self.0.insert(anonymous.clone(), parse(&anonymous)?);
        }
        Ok((name, &self.0[&anonymous]))
    }
}

/// Spells out address spaces, and declares the tables' type names so that they parse as types.
fn plain_c(text: &str) -> String {
    let mut text = text.to_string();
    for (name, AddressSpace(number)) in AddressSpace::NAMED {
        text = text.replace(
            &format!("__{name} "),
            &format!("__attribute__((address_space({number}))) "),
        );
    }
    const KEYWORDS: [&str; 7] = ["void", "char", "short", "int", "long", "float", "double"];
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let names: BTreeSet<_> = words
        .filter(|word| Type::from_name(word).is_some() && !KEYWORDS.contains(word))
        .collect();
    names
        .iter()
        .map(|name| format!("typedef int {name}; "))
        .collect::<String>()
        + &text
}

/// Keeps expressions and deep nesting from `lang-c`, whose time can grow exponentially with them.
fn check_plainness(text: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_ *,;()[]{}".contains(c);
    if let Some(stray) = text.chars().find(|&c| !is_plain(c)) {
        return Err(format!("the prototype is not C, at `{stray}`"));
    }
    let is_length = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
            .starts_with(']')
    };
    if text.matches('(').count() > 1
        || text.matches('{').count() > 1
        || !text.split('[').skip(1).all(is_length)
    {
        return Err(
            "a prototype has one list of parameters, one class at most, and numbers for lengths"
                .into(),
        );
    }
    Ok(())
}

fn parse(text: &str) -> Result<Prototype, String> {
    check_plainness(text)?;
    let source = plain_c(text);
    let unit = parse_preprocessed(&Config::with_gcc(), source.clone())
        .map_err(|error| format!("the prototype is not C, at `{}`", &source[error.offset..]))?
        .unit;
    let Some(ExternalDeclaration::Declaration(declaration)) = unit.0.last().map(|item| &item.node)
    else {
        return Err("expected a prototype".into());
    };
    let declarator = &declaration
        .node
        .declarators
        .first()
        .ok_or("expected a function")?
        .node;
    let declarator = &declarator.declarator.node;
    let results = Specifiers::of_declaration(&declaration.node.specifiers)?.results(declarator)?;

    let (mut params, mut groups) = (Vec::new(), Vec::new());
    for derived in &declarator.derived {
        let DerivedDeclarator::Function(function) = &derived.node else {
            continue;
        };
        for param in &function.node.parameters {
            let specifiers = Specifiers::of_declaration(&param.node.specifiers)?;
            let declarator = param
                .node
                .declarator
                .as_ref()
                .map(|declarator| &declarator.node);
            let (name, start) = (name_of(declarator), params.len());
            let types = specifiers.types(declarator)?;
            for (index, &ty) in types.iter().enumerate() {
                let is_constant =
                    specifiers.is_const && (ty.pointer.is_none() || is_string(declarator));
                let name = if types.len() == 1 {
                    name.into()
                } else {
                    format!("{name}{index}")
                };
                params.push(Param {
                    name,
                    ty,
                    constant: is_constant.then_some(Values::Any),
                });
            }
            groups.push((name.to_string(), start..params.len()));
        }
    }
    Ok(Prototype {
        signature: Signature {
            results,
            required: params.len(),
            params,
        },
        groups,
    })
}

fn name_of(declarator: Option<&Declarator>) -> &str {
    match declarator.map(|declarator| &declarator.kind.node) {
        Some(DeclaratorKind::Identifier(identifier)) => &identifier.node.name,
        _ => "",
    }
}

fn derived(declarator: Option<&Declarator>) -> impl Iterator<Item = &DerivedDeclarator> {
    declarator
        .into_iter()
        .flat_map(|declarator| &declarator.derived)
        .map(|derived| &derived.node)
}

/// A string literal is a constant pointer: `const char *const`.
fn is_string(declarator: Option<&Declarator>) -> bool {
    derived(declarator).any(|part| matches!(part, DerivedDeclarator::Pointer(q) if !q.is_empty()))
}

fn integer(expression: &Expression) -> Option<u8> {
    let Expression::Constant(constant) = expression else {
        return None;
    };
    let Constant::Integer(integer) = &constant.node else {
        return None;
    };
    integer.number.parse().ok()
}

/// What stands before a declarator.
#[derive(Default)]
struct Specifiers {
    base: Option<Type>,
    /// The members, if the type is a struct.
    members: Vec<Type>,
    is_const: bool,
    is_volatile: bool,
    space: Option<AddressSpace>,
}

impl Specifiers {
    fn of_declaration(specifiers: &[Node<DeclarationSpecifier>]) -> Result<Self, String> {
        let mut this = Self::default();
        for specifier in specifiers {
            match &specifier.node {
                DeclarationSpecifier::TypeSpecifier(ty) => this.add_type(&ty.node)?,
                DeclarationSpecifier::TypeQualifier(qualifier) => match qualifier.node {
                    TypeQualifier::Const => this.is_const = true,
                    TypeQualifier::Volatile => this.is_volatile = true,
                    _ => return Err("the only qualifiers are `const` and `volatile`".into()),
                },
                DeclarationSpecifier::Extension(extensions) => {
                    this.space = extensions.iter().find_map(|extension| {
                        let Extension::Attribute(attribute) = &extension.node else {
                            return None;
                        };
                        integer(&attribute.arguments.first()?.node).map(AddressSpace)
                    });
                }
                _ => return Err("a prototype holds only types and qualifiers".into()),
            }
        }
        Ok(this)
    }

    fn add_type(&mut self, specifier: &TypeSpecifier) -> Result<(), String> {
        let name = match specifier {
            TypeSpecifier::Void => "void",
            TypeSpecifier::Char => "char",
            TypeSpecifier::Short => "short",
            TypeSpecifier::Int => "int",
            TypeSpecifier::Long => "long",
            TypeSpecifier::Float => "float",
            TypeSpecifier::Double => "double",
            TypeSpecifier::TypedefName(name) => &name.node.name,
            TypeSpecifier::Struct(record) => {
                let mut members = record.node.declarations.iter().flatten();
                return members.try_for_each(|member| self.add_member(&member.node));
            }
            _ => "",
        };
        let ty = Type::from_name(name).filter(|_| self.base.is_none());
        self.base = Some(ty.ok_or("write a type as one word, such as `uint` or `llong`")?);
        Ok(())
    }

    fn add_member(&mut self, member: &StructDeclaration) -> Result<(), String> {
        let StructDeclaration::Field(field) = member else {
            return Err("expected a member".into());
        };
        let mut specifiers = Self::default();
        for specifier in &field.node.specifiers {
            let SpecifierQualifier::TypeSpecifier(ty) = &specifier.node else {
                return Err("a member takes no qualifiers".into());
            };
            specifiers.add_type(&ty.node)?;
        }
        for declarator in &field.node.declarators {
            let declarator = declarator
                .node
                .declarator
                .as_ref()
                .map(|declarator| &declarator.node);
            self.members.extend(specifiers.types(declarator)?);
        }
        Ok(())
    }

    fn results(self, declarator: &Declarator) -> Result<Vec<Type>, String> {
        if self.members.is_empty() {
            self.types(Some(declarator))
        } else {
            Ok(self.members)
        }
    }

    /// The values that a declarator stands for: none for `void`, several for an array.
    fn types(&self, declarator: Option<&Declarator>) -> Result<Vec<Type>, String> {
        let mut ty = self.base.ok_or("a type is missing")?;
        let mut count = 1;
        for part in derived(declarator) {
            match part {
                DerivedDeclarator::Pointer(_) if ty.pointer.is_none() => {
                    let space = self.space.unwrap_or(AddressSpace::GENERIC);
                    let (is_const, is_volatile) = (self.is_const, self.is_volatile);
                    ty.pointer = Some(Pointer {
                        space,
                        is_const,
                        is_volatile,
                    });
                }
                DerivedDeclarator::Array(array) => {
                    let ArraySize::VariableExpression(size) = &array.node.size else {
                        return Err("an array needs a size".into());
                    };
                    count = integer(&size.node).ok_or("the size of an array must be a number")?;
                }
                DerivedDeclarator::Function(_) => {}
                _ => return Err("expected a value, a pointer to one, or an array".into()),
            }
        }
        let is_void = ty.scalar == Scalar::Void && ty.pointer.is_none();
        Ok(vec![ty; if is_void { 0 } else { count.into() }])
    }
}

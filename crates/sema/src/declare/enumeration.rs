//! Enumerations: their names at once, their values when one is first needed.

use crate::attributes;
use crate::eval::wrap;
use crate::names::{Wanted, last};
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Enumeration<'a> {
    pub syntax: &'a ast::Enum<'a>,
    /// Holds the enumerators.
    pub scope: ScopeId,
    point: u32,
    state: Lazy<()>,
    /// Each value so far, with the type that it has until the closing brace.
    values: Vec<(i128, Type)>,
    /// The least and the greatest of them and zero.
    range: [i128; 2],
}

impl<'a> Sema<'a> {
    pub fn enum_type(&mut self, syntax: &'a ast::Enum<'a>) -> Res<Type> {
        if let (None, Some(name)) = (syntax.enumerators, &syntax.name) {
            let entity = self.resolve_name(name, Wanted::Tag)?;
            return self.entity_as_type(entity, last(name), name.span);
        }
        self.defined_tag(syntax)
            .map_or_else(|| self.declare_enum(syntax), Ok)
    }

    pub fn declare_enum(&mut self, syntax: &'a ast::Enum<'a>) -> Res<Type> {
        let outer = match &syntax.name {
            Some(name)
                if let Ok(Some(Entity::Type(class))) = self.resolve_qualifier(name)
                    && let Some(record) = self.record_of(class) =>
            {
                self.member_scope(record)?
            }
            Some(name) if let Ok(Some(Entity::Namespace(scope))) = self.resolve_qualifier(name) => {
                scope
            }
            _ => self.tag_scope(),
        };
        let name = syntax.name.as_ref().map(|name| last(name).symbol);
        let previous = name.and_then(|name| self.binding(outer, name)?.tag);
        let id = match previous {
            Some(ty) if let TypeKind::Enum(id) = self.kind(ty) => {
                if syntax.enumerators.is_none() {
                    return Ok(ty);
                }
                let first = self[id].syntax;
                if let (Some(name), Some(_)) = (name, first.enumerators) {
                    self.report_redefinition(name, first.span, syntax.span);
                }
                id
            }
            _ => {
                let owner = self.owner_of(outer);
                EnumId(push(
                    &mut self.program.enums,
                    Enum {
                        name,
                        owner,
                        underlying: Type::INT,
                        scoped: syntax.scoped,
                        span: syntax.span,
                    },
                ))
            }
        };
        let scope = self.new_scope(outer, ScopeKind::Enum);
        let state = Enumeration {
            syntax,
            scope,
            point: self.here().point,
            state: Lazy::Pending,
            values: Vec::new(),
            range: [0; 2],
        };
        // Before any name is bound, since that may load another enumeration.
        match self.tables.enums.get_mut(id.index()) {
            Some(announced) => *announced = state,
            None => self.tables.enums.push(state),
        }
        let ty = self.program.types.intern(TypeKind::Enum(id));
        self.remember_tag(syntax, ty);
        if let Some(name) = name {
            self.binding_mut(outer, name).tag = Some(ty);
            self.restrict_name(name, syntax.attributes);
        }
        let dependent = self[outer].templated;
        for (index, enumerator) in syntax.enumerators.unwrap_or_default().iter().enumerate() {
            for home in std::iter::once(scope).chain((!syntax.scoped).then_some(outer)) {
                if self.yields_to_namesake(home, enumerator.name, enumerator.attributes) {
                    continue;
                }
                if home == self.cx.env.scope {
                    let previous = self
                        .binding(home, enumerator.name)
                        .and_then(|it| it.ordinary);
                    self.check_name_is_free(previous, enumerator.name, syntax.span);
                }
                let requirement = self.restriction(enumerator.attributes);
                let binding = self.binding_mut(home, enumerator.name);
                (binding.ordinary, binding.dependent) =
                    (Some(Entity::Enumerator(id, index as u32)), dependent);
                binding.declared = requirement;
            }
        }
        if self.in_function_scope() {
            self.complete_enum(id)?;
        }
        Ok(ty)
    }

    /// Works out the values and the underlying type.
    pub fn complete_enum(&mut self, id: EnumId) -> Res<()> {
        let Enumeration {
            syntax,
            scope,
            point,
            state,
            ..
        } = self[id];
        if matches!(state, Lazy::Running) {
            return Ok(());
        }
        self.force(
            |s| &mut s[id].state,
            Env { scope, point },
            syntax.span,
            |s| s.number_enumerators(id, syntax),
        )
    }

    fn number_enumerators(&mut self, id: EnumId, syntax: &'a ast::Enum<'a>) -> Res<()> {
        self.cx.upcoming = self.program[id].name;
        let fixed = match syntax.underlying {
            Some(ty) => Some(self.resolve_type(ty)?.unqualified()),
            None => syntax.scoped.then_some(Type::INT),
        };
        if let Some(ty) = fixed {
            if !self.is_integer(ty) {
                return Err(self.ill_formed(
                    syntax.span,
                    "an enumeration's underlying type must be an integer type",
                ));
            }
            self.program[id].underlying = ty;
        }
        let mut next = (0, fixed.unwrap_or(Type::INT));
        for enumerator in syntax.enumerators.unwrap_or_default() {
            if let Some(value) = enumerator.value {
                self.cx.upcoming = Some(enumerator.name);
                let value = self.expr(value)?;
                let value = self.integer_operand(value)?;
                next = (self.constant_integer(value)?, fixed.unwrap_or(value.ty));
            }
            let Enumeration { values, range, .. } = &mut self[id];
            values.push(next);
            *range = [range[0].min(next.0), range[1].max(next.0)];
            next.0 = next.0.wrapping_add(1);
            if fixed.is_none() && !self.holds(next.1, next.0) {
                next.1 = Type::LONG;
            }
        }
        if fixed.is_none() {
            use IntKind::*;
            let is_packed = attributes::has(syntax.attributes, "packed");
            let choices = [
                UnsignedChar,
                SignedChar,
                UnsignedShort,
                Short,
                UnsignedInt,
                Int,
                UnsignedLong,
                Long,
            ];
            let mut choices = choices
                .into_iter()
                .skip(if is_packed { 0 } else { 4 })
                .map(Type::int);
            self.program[id].underlying = choices
                .find(|&ty| self.holds_enumerators(ty, id))
                .unwrap_or(Type::LONG);
        }
        Ok(())
    }

    fn holds(&self, ty: Type, value: i128) -> bool {
        self.program
            .integer_shape(ty)
            .is_some_and(|shape| wrap(value, shape) == value)
    }

    fn holds_enumerators(&self, ty: Type, id: EnumId) -> bool {
        self[id].range.iter().all(|&value| self.holds(ty, value))
    }

    /// The integer type that an unscoped enumeration acts as in arithmetic, before promotion.
    pub fn enum_arithmetic_type(&mut self, id: EnumId) -> Res<Type> {
        self.complete_enum(id)?;
        let is_fixed = self[id].syntax.underlying.is_some() || self.is_c();
        Ok(if !is_fixed && self.holds_enumerators(Type::INT, id) {
            Type::INT
        } else {
            self.program[id].underlying
        })
    }

    pub fn enumerator(&mut self, id: EnumId, index: u32, span: Span) -> Res<ExprRef<'a>> {
        let completion = self.complete_enum(id);
        let Some(&(value, early_type)) = self[id].values.get(index as usize) else {
            completion?;
            return Err(self.circular(span, "this enumerator depends on itself"));
        };
        let ty = if !matches!(self[id].state, Lazy::Done(Ok(()))) {
            early_type
        } else if self.is_c() && self.holds(Type::INT, value) {
            Type::INT
        } else {
            self.program.types.intern(TypeKind::Enum(id))
        };
        Ok(self.int(value, ty, span))
    }

    /// A value of an enumeration whose name is `spelled`: `n::E::x`, `n::x` or `(n::E)7`.
    pub fn spell_enumerator(&self, ty: Type, spelled: &str, value: i128) -> Option<String> {
        let TypeKind::Enum(id) = self.kind(ty) else {
            return None;
        };
        let Enumeration { syntax, values, .. } = &self[id];
        let Some(index) = values.iter().position(|it| it.0 == value) else {
            return Some(format!("({spelled}){value}"));
        };
        let name = syntax.enumerators?[index].name;
        Some(match spelled.rsplit_once("::") {
            _ if syntax.scoped => format!("{spelled}::{name}"),
            Some((outer, _)) => format!("{outer}::{name}"),
            None => name.to_string(),
        })
    }

    /// `using enum` ([enum.udecl]).
    pub fn use_enumerators(&mut self, name: &'a ast::Name<'a>) -> Res<()> {
        let entity = self.resolve_name(name, Wanted::Any)?;
        let ty = self.entity_as_type(entity, last(name), name.span)?;
        let TypeKind::Enum(id) = self.kind(ty) else {
            return Err(self.ill_formed(name.span, "this is not an enumeration"));
        };
        for (enumerator, index) in self[id]
            .syntax
            .enumerators
            .unwrap_or_default()
            .iter()
            .zip(0..)
        {
            self.bind(enumerator.name, Entity::Enumerator(id, index));
        }
        Ok(())
    }
}

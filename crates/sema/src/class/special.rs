//! Constructors, assignments and destructors: which ones a class has, and which are trivial.

use crate::function::{CONSTRUCTOR, DESTRUCTOR, Implementation};
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Special {
    Default,
    Copy,
    Move,
    CopyAssign,
    MoveAssign,
    Destructor,
}

/// Known once the class is complete.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Traits {
    pub has_constructors: bool,
    pub is_aggregate: bool,
    pub is_empty: bool,
    pub is_polymorphic: bool,
    pub keeps_tail_padding: bool,
    pub trivial_default: bool,
    pub trivial_copy: bool,
    pub trivial_assign: bool,
    pub trivial_destructor: bool,
    /// Some special member may be deleted or out of reach, so none can be taken for granted.
    pub is_irregular: bool,
    /// A constant or a reference inside it deletes its implicit assignments.
    pub is_unassignable: bool,
    /// One bit for each [`Special`] that the user declared.
    declared: u8,
    has_implicit_members: bool,
}

impl Traits {
    fn declares(self, special: Special) -> bool {
        self.declared & 1 << special as u8 != 0
    }

    pub fn has_default_constructor(self) -> bool {
        !self.has_constructors || self.declares(Special::Default)
    }

    pub fn is_trivial(self, special: Special) -> bool {
        match special {
            Special::Default => self.trivial_default,
            Special::Copy | Special::Move => self.trivial_copy,
            Special::CopyAssign | Special::MoveAssign => self.trivial_assign,
            Special::Destructor => self.trivial_destructor,
        }
    }
}

impl<'a> Sema<'a> {
    /// Which special member a declaration is, if any.
    pub fn special_kind(&mut self, decl: DeclId) -> Option<Special> {
        let head = self[decl].head;
        let Owner::Record(record) = head.owner else {
            return None;
        };
        let is_constructor = head.kind == FunctionKind::Constructor;
        if head.kind == FunctionKind::Destructor {
            return Some(Special::Destructor);
        }
        if head.template.is_some() || !is_constructor && head.name.as_str() != "operator=" {
            return None;
        }
        let written = head.syntax.params;
        if written.iter().skip(1).any(|param| param.default.is_none()) {
            return None;
        }
        // Most constructors take a number, and their types need not be worked out to see that.
        if let Some(first) = written.first()
            && !names_a_type(first.ty)
        {
            return (is_constructor && first.default.is_some()).then_some(Special::Default);
        }
        let Some(&first) = self.signature(decl).ok()?.params.first() else {
            return is_constructor.then_some(Special::Default);
        };
        let is_own = self.record_of(self.without_reference(first)) == Some(record);
        match (is_own, is_constructor, self.kind(first)) {
            (false, true, _) => written.first()?.default.map(|_| Special::Default),
            (false, false, _) => None,
            (true, true, TypeKind::RvalueReference(_)) => Some(Special::Move),
            (true, true, _) => Some(Special::Copy),
            (true, false, TypeKind::RvalueReference(_)) => Some(Special::MoveAssign),
            (true, false, _) => Some(Special::CopyAssign),
        }
    }

    pub fn find_special_members(&mut self, record: RecordId) -> Res<()> {
        let class = &self[record];
        let has_initializers = class
            .members
            .iter()
            .any(|member| !matches!(member.syntax.init, ast::Initializer::None));
        let fields = self.program[record].fields;
        let has_private_data = class
            .members
            .iter()
            .any(|member| member.access != ast::Access::Public);
        let takes_no_room = |(field, member): (&Field, Option<&crate::class::DataMember>)| {
            let may_overlap = member.is_some_and(|it| {
                crate::attributes::has(it.syntax.attributes, "no_unique_address")
            });
            field.bits.is_some_and(|bits| bits.width == 0)
                || may_overlap
                    && self
                        .record_of(field.ty)
                        .is_some_and(|inner| self[inner].traits.is_empty)
        };
        let is_fixed =
            |field: &Field| self.referent(field.ty).is_some() || self.is_const_object(field.ty);
        let mut traits = Traits {
            is_irregular: fields.iter().any(is_fixed),
            is_unassignable: fields.iter().any(is_fixed),
            is_aggregate: !has_private_data
                && class
                    .bases
                    .iter()
                    .all(|base| base.access == ast::Access::Public && !base.is_virtual)
                && class.closure.is_none()
                && class.inherited_constructors.is_empty(),
            is_empty: fields
                .iter()
                .enumerate()
                .all(|(index, field)| takes_no_room((field, class.members.get(index)))),
            keeps_tail_padding: class.bases.is_empty() && !has_private_data && !has_initializers,
            trivial_default: !has_initializers,
            trivial_copy: true,
            trivial_assign: true,
            trivial_destructor: true,
            ..Traits::default()
        };
        let members = fields
            .iter()
            .filter_map(|field| self.record_of(self.innermost_element(field.ty)));
        for (part, is_base) in class
            .bases
            .iter()
            .map(|base| (base.record, true))
            .chain(members.map(|member| (member, false)))
        {
            let part = self[part].traits;
            traits.is_irregular |= part.is_irregular
                || self.program[record].is_union
                    && !(part.trivial_default
                        && part.trivial_copy
                        && part.trivial_assign
                        && part.trivial_destructor);
            traits.is_unassignable |= part.is_unassignable;
            traits.is_empty &= !is_base || part.is_empty;
            traits.is_polymorphic |= is_base && part.is_polymorphic;
            traits.keeps_tail_padding &= part.keeps_tail_padding;
            traits.trivial_default &= part.trivial_default;
            traits.trivial_copy &= part.trivial_copy;
            traits.trivial_assign &= part.trivial_assign;
            traits.trivial_destructor &= part.trivial_destructor;
        }

        for index in 0..self[record].methods.len() {
            self.account_for(record, self[record].methods[index], &mut traits);
        }
        traits.is_unassignable &=
            !traits.declares(Special::CopyAssign) && !traits.declares(Special::MoveAssign);
        traits.is_irregular |= traits.has_constructors && !traits.declares(Special::Default)
            || traits.declares(Special::Move)
            || traits.declares(Special::MoveAssign);
        if traits.is_polymorphic || self[record].has_virtual_base {
            traits = Traits {
                is_aggregate: false,
                is_empty: false,
                keeps_tail_padding: false,
                trivial_default: false,
                trivial_copy: false,
                trivial_assign: false,
                ..traits
            };
        }
        self[record].traits = traits;
        self.program[record].is_trivial_for_calls =
            traits.trivial_copy && traits.trivial_destructor;
        Ok(())
    }

    /// Whether a special member's constraints hold, and no more constrained one takes its place ([special]).
    fn is_eligible(&mut self, record: RecordId, decl: DeclId, special: Special) -> bool {
        let head = self[decl].head;
        let rivals: Small<_> = self[record]
            .methods
            .iter()
            .copied()
            .filter(|&other| other != decl && self[other].head.syntax.constraint.is_some())
            .collect();
        self.is_satisfied(decl) != Ok(false)
            && !rivals.into_iter().any(|other| {
                self.special_kind(other) == Some(special)
                    && self.is_satisfied(other) == Ok(true)
                    && self.is_more_constrained(self[other].head.into(), head.into())
            })
    }

    fn account_for(&mut self, record: RecordId, decl: DeclId, traits: &mut Traits) {
        let head = self[decl].head;
        let is_provided = !matches!(
            head.implementation,
            Implementation::Generated | Implementation::Deleted
        );
        traits.is_polymorphic |= head.specifiers.is_virtual;
        if head.kind == FunctionKind::Constructor {
            traits.has_constructors = true;
            traits.is_aggregate &= !is_provided && !head.specifiers.is_explicit && !self.is_cxx20();
            traits.keeps_tail_padding &= !is_provided;
        }
        let Some(special) = self.special_kind(decl) else {
            return;
        };
        traits.declared |= 1 << special as u8;
        traits.is_irregular |= matches!(head.implementation, Implementation::Deleted)
            || head.access != ast::Access::Public
            || head.syntax.constraint.is_some()
            || head.specifiers.is_explicit;
        if !self.is_eligible(record, decl, special) {
            return;
        }
        if is_provided || head.specifiers.is_virtual {
            traits.keeps_tail_padding = false;
            match special {
                Special::Default => traits.trivial_default = false,
                Special::Copy | Special::Move => traits.trivial_copy = false,
                Special::CopyAssign | Special::MoveAssign => traits.trivial_assign = false,
                Special::Destructor => traits.trivial_destructor = false,
            }
        }
    }

    /// Declares the special members that the user did not. The class must have its traits.
    pub fn declare_implicit_members(&mut self, record: RecordId) -> Res<()> {
        let traits = self[record].traits;
        if traits.has_implicit_members {
            return Ok(());
        }
        self[record].traits.has_implicit_members = true;
        let scope = self.member_scope(record)?;
        let env = Env {
            scope,
            point: self[record]
                .definition
                .map_or(u32::MAX, |definition| definition.env.point),
        };
        let ty = self.record_type(record);
        let (lvalue, copied, moved) = (
            self.reference_to(ty),
            self.reference_to(ty.with(Qualifiers::CONST)),
            self.rvalue_reference_to(ty),
        );
        let name = self.program[record].name.unwrap_or(sym::EMPTY);
        let assign = Symbol::new("operator=");
        let declares_move = traits.declares(Special::Move) || traits.declares(Special::MoveAssign);
        let may_move = traits.declared & !(1 << Special::Default as u8) == 0;
        let inherits = !self[record].inherited_constructors.is_empty();
        let members: [(bool, Symbol, FunctionKind, Type, &[Type]); 6] = [
            (
                !traits.has_constructors || inherits && !traits.declares(Special::Default),
                name,
                FunctionKind::Constructor,
                Type::VOID,
                &[],
            ),
            (
                !traits.declares(Special::Copy),
                name,
                FunctionKind::Constructor,
                Type::VOID,
                &[copied],
            ),
            (
                may_move,
                name,
                FunctionKind::Constructor,
                Type::VOID,
                &[moved],
            ),
            (
                !traits.declares(Special::CopyAssign),
                assign,
                FunctionKind::Method,
                lvalue,
                &[copied],
            ),
            (may_move, assign, FunctionKind::Method, lvalue, &[moved]),
            (
                !traits.declares(Special::Destructor),
                name,
                FunctionKind::Destructor,
                Type::VOID,
                &[],
            ),
        ];
        for (_, name, kind, result, params) in members.into_iter().filter(|member| member.0) {
            let mut head = self.generated_head(name, kind, record, env);
            // [class.copy.ctor], [class.copy.assign]
            if declares_move && params == [copied] {
                head.implementation = Implementation::Deleted;
            }
            let decl = self.add_function(scope, head);
            self[decl].signature = Lazy::Done(Ok(FunctionType {
                result,
                params: self.slice(params),
                variadic: false,
                tail: FunctionTail::default(),
            }));
            self[record].methods.push(decl);
        }
        Ok(())
    }

    /// The class's own functions filed under `name`, implicit ones included.
    pub fn own_functions(
        &mut self,
        record: RecordId,
        name: Symbol,
        span: Span,
    ) -> Res<Vec<DeclId>> {
        self.complete(record, span)?;
        self.declare_implicit_members(record)?;
        let scope = self.member_scope(record)?;
        match self
            .binding(scope, name)
            .and_then(|binding| binding.ordinary)
        {
            Some(Entity::Functions(sets)) => Ok(self.overloads(sets, u32::MAX)),
            _ => Ok(Vec::new()),
        }
    }

    /// Its constructors, then those that it inherits.
    pub fn constructors(&mut self, record: RecordId, span: Span) -> Res<Vec<DeclId>> {
        let mut all = self.own_functions(record, CONSTRUCTOR, span)?;
        for index in self[record].inherited_constructors.clone() {
            for decl in self.constructors(self[record].bases[index as usize].record, span)? {
                let is_plain = self.signature(decl).is_ok_and(|ty| !ty.params.is_empty());
                if is_plain
                    && !matches!(self.special_kind(decl), Some(Special::Copy | Special::Move))
                {
                    all.push(decl);
                }
            }
        }
        Ok(all)
    }

    /// Which special member the function is, if it is generated and does no more than copy bytes.
    pub fn trivial_special(&mut self, function: FunctionId) -> Option<Special> {
        let (Implementation::Generated, Owner::Record(record)) = (
            self.head(function).implementation,
            self.program[function].owner,
        ) else {
            return None;
        };
        self.special_kind(self[function].decl)
            .filter(|&special| self[record].traits.is_trivial(special))
    }

    pub fn destructor(&mut self, record: RecordId, span: Span) -> Res<Option<FunctionId>> {
        self.complete(record, span)?;
        if self[record].traits.trivial_destructor {
            return Ok(None);
        }
        if self.program[record].destructor.is_none() {
            self.program[record].destructor = self.selected_destructor(record, span)?;
        }
        Ok(self.program[record].destructor)
    }

    /// The class's destructor, even if it is trivial.
    pub fn selected_destructor(&mut self, record: RecordId, span: Span) -> Res<Option<FunctionId>> {
        let mut decls = self.own_functions(record, DESTRUCTOR, span)?.into_iter();
        let decl = decls.find(|&decl| self.is_eligible(record, decl, Special::Destructor));
        decl.map(|decl| self.function_of(decl)).transpose()
    }

    /// Notes that the current code destroys an object of this type. False if that does nothing.
    pub fn use_destructor(&mut self, ty: Type, span: Span) -> Res<bool> {
        let Some(record) = self
            .record_of(self.innermost_element(ty))
            .filter(|_| !self.cx.unevaluated)
        else {
            return Ok(false);
        };
        match self.destructor(record, span)? {
            Some(destructor) => self.use_function(destructor, span).map(|()| true),
            None => Ok(false),
        }
    }
}

fn names_a_type(ty: &ast::Type) -> bool {
    match ty.kind {
        ast::TypeKind::Reference(inner) | ast::TypeKind::RvalueReference(inner) => {
            names_a_type(inner)
        }
        ast::TypeKind::Named(_) | ast::TypeKind::Class(_) | ast::TypeKind::Decltype(_) => true,
        _ => false,
    }
}

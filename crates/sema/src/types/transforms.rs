//! The compiler's traits that give a type, such as `__decay(T)`.

use crate::prelude::*;

impl Sema<'_> {
    pub(super) fn transformed(&mut self, name: Symbol, ty: Type, span: Span) -> Res<Type> {
        let cv = Qualifiers::CONST | Qualifiers::VOLATILE;
        let bare = self.without_reference(ty);
        let is_referenceable = match self.kind(bare) {
            TypeKind::Function(function) => {
                function.tail.qualifiers == Qualifiers::NONE
                    && function.tail.ref_qualifier == RefQualifier::None
            }
            kind => kind != TypeKind::Void,
        };
        Ok(match (name.as_str(), self.kind(ty)) {
            ("__underlying_type", TypeKind::Enum(id)) => self
                .complete_enum(id)
                .map(|()| self.program[id].underlying)?,
            ("__underlying_type", _) => {
                return Err(self.ill_formed(span, "only an enumeration has an underlying type"));
            }
            ("__decay", _) => self.decay(bare).unqualified(),
            ("__remove_cv", _) => self.unqualify(ty, cv),
            ("__remove_const", _) => self.unqualify(ty, Qualifiers::CONST),
            ("__remove_volatile", _) => self.unqualify(ty, Qualifiers::VOLATILE),
            ("__remove_cvref", _) => self.unqualify(bare, cv),
            ("__remove_reference" | "__remove_reference_t", _) => bare,
            ("__remove_pointer", TypeKind::Pointer(inner))
            | ("__remove_extent", TypeKind::Array(inner, _)) => inner,
            ("__remove_all_extents", _) => self.innermost_element(ty),
            ("__add_pointer", _) if is_referenceable || self.is_void(ty) => self.pointer_to(bare),
            ("__add_lvalue_reference", _) if is_referenceable => self.reference_to(ty),
            ("__add_rvalue_reference", _) if is_referenceable => self.rvalue_reference_to(ty),
            _ => ty,
        })
    }
}

//! Mentions of what the toolkit declares only for some targets.

use warplens_target::{Selection, TargetSet};

use crate::prelude::*;
use crate::state::Tables;

impl<'a> Sema<'a> {
    /// The requirement that an attribute states. One that does not parse leaves the unit undetermined.
    pub fn stated_requirement(
        &mut self,
        attributes: ast::Attributes<'a>,
        name: &str,
    ) -> Option<RequirementId> {
        let text = self.attribute_text(attributes, name)?;
        let parsed = self.parse_requirement(text, attributes[0].span);
        parsed.map_err(|failure| self.report(failure)).ok()
    }

    pub fn parse_requirement(&mut self, text: &str, span: Span) -> Res<RequirementId> {
        RequirementId::parse(text).map_err(|error| self.unknown(span, error.to_string()))
    }

    /// The targets of this class for which `__wl_declared(requirement)` does not hold.
    pub fn lacking(&mut self, requirement: RequirementId) -> TargetSet {
        self.lacking_for(self.reader(), requirement)
    }

    fn lacking_for(&mut self, dependent: Dependent, requirement: RequirementId) -> TargetSet {
        self.tables.counters.requirements_tested += 1;
        self.note_read(Read::Requirement(requirement, dependent));
        self.program.targets - self.meeting(requirement)
    }

    pub fn meeting(&mut self, requirement: RequirementId) -> TargetSet {
        let Tables {
            meeting, selection, ..
        } = &mut self.tables;
        *(meeting.entry(requirement)).or_insert_with(|| selection.satisfying(&requirement))
    }

    /// From now on, requirements are tested for these.
    pub fn judge_for(&mut self, targets: TargetSet, selection: &Selection) {
        self.program.targets = targets;
        if self.tables.selection != *selection {
            self.tables.selection.clone_from(selection);
            self.tables.meeting.clear();
        }
    }

    /// Whether every target of the class is among `targets`. If only some are, the class is analysed
    /// again in two parts.
    pub fn is_whole_class(&mut self, targets: TargetSet) -> bool {
        let whole = targets == self.program.targets;
        if !whole && !targets.is_empty() {
            self.tables.split.get_or_insert(targets);
        }
        whole
    }

    /// Notes a mention of a restricted declaration. During substitution it fails where the
    /// declaration is absent, as it does with the toolkit.
    pub fn mention(
        &mut self,
        requirement: RequirementId,
        name: Symbol,
        span: Span,
        describe: impl FnOnce(&Self) -> String,
    ) -> Res<()> {
        if span.is_builtin() {
            return Ok(());
        }
        if self.cx.in_sfinae_context && self.cx.unevaluated {
            let lacking = self.lacking(requirement);
            if self.is_whole_class(lacking) {
                return Err(
                    self.ill_formed(span, worded!("`{name}` is not declared for this target"))
                );
            }
            return Ok(());
        }
        let description = describe(self);
        self.restricted_use(UseKind::Mention, requirement, name, description, span);
        Ok(())
    }

    pub fn restricted_use(
        &mut self,
        kind: UseKind,
        requirement: RequirementId,
        name: Symbol,
        description: String,
        span: Span,
    ) {
        // A definition collides by itself, whichever call has brought that to light.
        let within = self.frame.function.filter(|_| kind == UseKind::Mention);
        if let (Some(function), true) = (within, self.cx.discarded) {
            self[function].is_needed_by_all = true;
        }
        let uses = &mut self.program.restricted_uses;
        if uses.last().is_none_or(|last| {
            (last.span, last.requirement, last.within) != (span, requirement, within)
        }) {
            uses.push(RestrictedUse {
                kind,
                requirement,
                name,
                description,
                span,
                within,
            });
        }
    }

    /// Notes that code needs the definition of a class, which the toolkit may have for some targets only.
    pub fn mention_definition(&mut self, ty: Type, span: Span) -> Res<()> {
        let Some(record) = self.record_of(self.innermost_element(ty)) else {
            return Ok(());
        };
        self.note_record(record);
        match (self[record].declared, self.program[record].name) {
            (Some(requirement), Some(name)) => self.mention(requirement, name, span, |s| {
                s.program.describe_type(ty.unqualified())
            }),
            _ => Ok(()),
        }
    }

    /// Whether the toolkit lacks a built-in declaration on every target. A class that disagrees is split.
    pub fn is_absent(&mut self, attributes: ast::Attributes<'a>, dependent: Dependent) -> bool {
        self.stated_requirement(attributes, "wl_declared")
            .is_some_and(|requirement| {
                let lacking = self.lacking_for(dependent, requirement);
                self.is_whole_class(lacking)
            })
    }

    /// Releases may declare one name in different ways. That of the class is taken.
    pub fn yields_to_namesake(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        attributes: ast::Attributes<'a>,
    ) -> bool {
        if attributes.is_empty() || self.cx.env.point != 0 {
            return false;
        }
        let Some(first) = self.loaded_binding(scope, name).and_then(|it| it.declared) else {
            return false;
        };
        let is_absent = self.is_absent(attributes, Dependent::Name(name));
        if self.lacking_for(Dependent::Name(name), first) == self.program.targets && !is_absent {
            return false;
        }
        if !is_absent {
            self.binding_mut(scope, name).declared = None;
        }
        true
    }

    /// The `__wl_declared` of a built-in name.
    pub fn restriction(&mut self, attributes: ast::Attributes<'a>) -> Option<RequirementId> {
        self.stated_requirement(attributes, "wl_declared")
            .filter(|_| self.cx.env.point == 0)
    }
}

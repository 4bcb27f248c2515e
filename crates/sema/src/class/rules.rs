//! What a class's definition may not say, whether or not anything uses the member.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::attributes;
use crate::function::{Head, Implementation, filing_name, same_shape};
use crate::names::last;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// A library's authors have built its classes.
    pub fn check_class(&mut self, record: RecordId) {
        if self.is_c()
            || self.unit.is_system(self.program[record].span)
            || std::mem::replace(&mut self[record].is_checked, true)
        {
            return;
        }
        let mut failures = Vec::from_iter(self[record].unread);
        if self.is_wholly_known(record) {
            failures.extend(self.check_bases(record).err());
            failures.extend(self.check_data_members(record).err());
            failures.extend(self.check_overloads(record).err());
            for decl in self[record].methods.clone() {
                failures.extend(self.check_method(record, decl).err());
            }
        }
        for failure in failures {
            if self.is_error(failure) {
                self.report(failure);
            }
        }
    }

    fn is_wholly_known(&self, record: RecordId) -> bool {
        let class = &self[record];
        class.unread.is_none()
            && !self.is_from_subset(self.record_type(record))
            && class.bases.iter().all(|it| self.is_wholly_known(it.record))
    }

    /// [class.pre]
    fn check_bases(&mut self, record: RecordId) -> Res<()> {
        let mut bases = self[record].bases.iter().map(|base| base.record);
        match bases.find(|&base| self[base].definition.is_some_and(|it| it.syntax.is_final)) {
            Some(base) => {
                let base = self.record_type(base);
                let message = worded!(
                    program,
                    "`{}` is `final`, and cannot be a base",
                    program.describe_type(base)
                );
                Err(self.ill_formed(self.program[record].span, message))
            }
            None => Ok(()),
        }
    }

    /// [class.mem.general]
    fn check_data_members(&mut self, record: RecordId) -> Res<()> {
        let methods = self[record].methods.iter().map(|&it| self[it].head);
        let mut names = FxHashSet::from_iter(methods.map(filing_name));
        for member in self[record].members.clone() {
            if let Some(name) = member.syntax.name.as_ref().map(|it| last(it).symbol)
                && !names.insert(name)
            {
                let message = worded!("this class has another member named `{name}`");
                return Err(self.ill_formed(member.syntax.span, message));
            }
        }
        Ok(())
    }

    /// A member function is declared once, even if only in one instance do the types agree ([over.load]).
    fn check_overloads(&mut self, record: RecordId) -> Res<()> {
        let is_plain = |head: &Head| {
            head.template.is_none()
                && head.syntax.constraint.is_none()
                && !matches!(
                    head.implementation,
                    Implementation::Generated | Implementation::Deleted
                )
                && !attributes::has(head.attributes, "enable_if")
        };
        let methods = self[record].methods.iter().copied();
        let mut methods = Small::from_iter(methods.filter(|&it| is_plain(self[it].head)));
        let shape = |head: &Head| (filing_name(head).index(), head.syntax.params.len());
        methods.sort_by_key(|&it| shape(self[it].head));
        let groups = methods.chunk_by(|&a, &b| shape(self[a].head) == shape(self[b].head));
        for group in Small::from_iter(groups.filter(|group| group.len() > 1)) {
            let mut seen = FxHashMap::<_, Small<DeclId>>::default();
            for &decl in group {
                let Ok(FunctionType { params, .. }) = self.signature(decl) else {
                    continue;
                };
                let earlier = seen.entry(params).or_default();
                for &other in earlier.iter() {
                    if self.are_rivals(other, decl) && self.corresponds(decl, other) == Ok(true) {
                        let &Head { name, span, .. } = self[decl].head;
                        let message = worded!("`{name}` is declared twice in its class");
                        return Err(self.ill_typed(ErrorKind::Invalid, span, params, message));
                    }
                }
                earlier.push(decl);
            }
        }
        Ok(())
    }

    /// [class.virtual], and CUDA's rule that an override runs where the overridden function does.
    fn check_method(&mut self, record: RecordId, decl: DeclId) -> Res<()> {
        let head = self[decl].head;
        if head.template.is_some() || head.kind == FunctionKind::Constructor {
            return Ok(());
        }
        let has = |decl: DeclId, s: &Self, name| attributes::has(s[decl].head.attributes, name);
        let overridden = self.overridden(record, decl)?;
        let is_on_device = |decl| self.is_marked_for_device(decl);
        let is_written = |decl: DeclId| {
            let head = self[decl].head;
            head.has_body() && !head.specifiers.is_constexpr && !self.unit.is_system(head.span)
        };
        let rule = match overridden {
            None if has(decl, self, "override") => "is marked `override`, and overrides nothing",
            None if has(decl, self, "final") && !head.specifiers.is_virtual => {
                "is marked `final`, and is not virtual"
            }
            Some(base) if has(base, self, "final") => "overrides a function that is `final`",
            Some(base)
                if self.is_cuda()
                    && self.options.dialect.has_host_stubs
                    && is_written(decl)
                    && is_written(base)
                    && is_on_device(base) != is_on_device(decl) =>
            {
                "must be `__device__` just if the function that it overrides is"
            }
            _ => return Ok(()),
        };
        let name = head.name;
        Err(self.ill_formed(head.span, worded!("`{name}` {rule}")))
    }

    /// The nearest virtual function of a base that a member overrides.
    fn overridden(&mut self, record: RecordId, decl: DeclId) -> Res<Option<DeclId>> {
        let (mut pending, mut seen) = (vec![record], FxHashSet::default());
        let mut nearest = None;
        while let Some(class) = pending.pop() {
            let bases = self[class].bases.iter().map(|base| base.record);
            pending.extend(bases.filter(|&base| seen.insert(base)));
            for other in self[class]
                .methods
                .clone()
                .into_iter()
                .filter(|_| class != record)
            {
                if self.corresponds(decl, other)? {
                    nearest.get_or_insert(other);
                    if self[other].head.specifiers.is_virtual {
                        return Ok(nearest);
                    }
                }
            }
        }
        Ok(None)
    }

    fn corresponds(&mut self, decl: DeclId, other: DeclId) -> Res<bool> {
        let (ours, theirs) = (self[decl].head, self[other].head);
        if filing_name(ours) != filing_name(theirs) || theirs.template.is_some() {
            return Ok(false);
        }
        // A pack stands for any number of parameters.
        let has_pack = [ours, theirs].map(|it| it.syntax.params.iter().any(|it| it.is_pack));
        if ours.object_qualifiers() != theirs.object_qualifiers()
            || has_pack == [false; 2] && !same_shape(ours, theirs)
        {
            return Ok(false);
        }
        let (first, second) = (self.signature(decl)?, self.signature(other)?);
        let mut params = first.params.iter().chain(second.params);
        params.try_for_each(|&param| self.known(param).map(drop))?;
        Ok(self.same_params(first, second)
            && (ours.kind != FunctionKind::Conversion || first.result == second.result))
    }
}

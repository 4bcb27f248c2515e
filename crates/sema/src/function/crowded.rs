//! An index of an overload set by parameter types, so that generated code with thousands of overloads
//! does not weigh each against all the others.

use rustc_hash::FxHashMap;

use crate::expr::Operand;
use crate::overload::{Call, Rank};
use crate::prelude::*;

/// A smaller set has no index.
const CROWD: usize = 48;

#[derive(Default, Clone)]
pub(crate) struct Crowd {
    /// By their parameters' types, without references and outermost qualifiers.
    plain: FxHashMap<Small<Type>, Small<DeclId>>,
    /// Templates, and those that a call may match otherwise than by its arguments' types.
    others: Vec<DeclId>,
    count: usize,
}

impl<'a> Sema<'a> {
    fn key_of_overload(&mut self, decl: DeclId) -> Option<Small<Type>> {
        let head = self[decl].head;
        let has_defaults = head.syntax.params.iter().any(|it| it.default.is_some());
        if head.template.is_some()
            || head.syntax.variadic
            || has_defaults
            || head.specifiers.is_extern_c
        {
            return None;
        }
        let params = self.signature(decl).ok()?.params.iter();
        let key = |&param| {
            Some(
                self.without_reference(self.known(param).ok()?)
                    .unqualified(),
            )
        };
        params.map(key).collect()
    }

    fn index_overloads(&mut self, set: SetId, count: usize) -> &Crowd {
        while let next = self[set].crowd.get_or_insert_default().count
            && next < count
        {
            let decl = self[set].decls[next];
            let key = self.key_of_overload(decl);
            let crowd = self[set].crowd.get_or_insert_default();
            // Working out a signature may have come back here.
            if crowd.count == next {
                crowd.count += 1;
                match key {
                    Some(key) => crowd.plain.entry(key).or_default().push(decl),
                    None => crowd.others.push(decl),
                }
            }
        }
        self[set].crowd.get_or_insert_default()
    }

    /// Those before the declaration with this index that may declare the same function, in order.
    pub(super) fn possible_namesakes(&mut self, set: SetId, index: usize) -> Small<DeclId> {
        let decl = self[set].decls[index];
        let is_crowded = index > CROWD && !self.is_c() && !self[decl].head.is_builtin();
        let Some(key) = is_crowded.then(|| self.key_of_overload(decl)).flatten() else {
            return self[set].decls[..index].into();
        };
        let Crowd { plain, others, .. } = self.index_overloads(set, index);
        let alike = plain.get(&key).into_iter().flatten().chain(others);
        let mut earlier = Small::from_iter(alike.copied().filter(|it| it.0 < decl.0));
        earlier.sort_by_key(|it| it.0);
        earlier
    }

    /// The winner in a crowded set, if its parameters have the very types of the arguments. No other
    /// function can then be as good ([over.match.best]).
    pub fn exact_overload(
        &mut self,
        sets: &[SetId],
        point: u32,
        call: &Call<'_, 'a>,
    ) -> Res<Option<FunctionId>> {
        let (&[set], None) = (sets, call.explicit_args) else {
            return Ok(None);
        };
        let count = self[set].decls.len();
        if count <= CROWD
            || self[set].has_template
            || self.is_c()
            || self[self[set].decls[0]].head.is_builtin()
        {
            return Ok(None);
        }
        let key = call.args.iter().map(|arg| match arg {
            Operand::Expr(it) => Some(it.ty.unqualified()),
            _ => None,
        });
        let (key, mut associated) = (key.collect::<Option<Small<_>>>(), Small::from_slice(sets));
        self.add_associated_sets(
            self[self[set].decls[0]].head.name,
            call.args,
            &mut associated,
        )?;
        self.find_redeclarations(set);
        let Crowd { plain, others, .. } = self.index_overloads(set, count);
        let alike = key
            .and_then(|key| plain.get(&key))
            .filter(|_| others.is_empty());
        let mut decls = alike
            .filter(|_| associated.len() == 1)
            .cloned()
            .unwrap_or_default();
        decls.retain(|&mut it| !self[it].is_superseded && self[it].head.env.point <= point);
        let best = self.resolve_overload(&decls, call)?;
        // With several references, another function may bind one of them better.
        Ok(best
            .map(|it| (it.function, it.conversions))
            .and_then(|(function, conversions)| {
                let params = self.program[function].ty.params;
                let is_alone =
                    params.len() == 1 || params.iter().all(|&it| self.referent(it).is_none());
                (is_alone && conversions.iter().all(|it| it.rank == Rank::Exact))
                    .then_some(function)
            }))
    }
}

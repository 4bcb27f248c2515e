//! Function prototypes that are parsed only when their name is first looked up.

use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Postponed<'a> {
    tokens: ast::Tokens<'a>,
    point: u32,
    in_extern_c: bool,
}

impl<'a> Sema<'a> {
    pub fn postpone(&mut self, name: Symbol, tokens: ast::Tokens<'a>, in_extern_c: bool) {
        let Env { scope, point } = self.here();
        let postponed = Postponed {
            tokens,
            point,
            in_extern_c,
        };
        if self.loaded_binding(scope, name).is_some() {
            self.declare_postponed(scope, postponed);
        } else {
            self.tables
                .postponed
                .entry((scope, name))
                .or_default()
                .push(postponed);
        }
    }

    pub(super) fn load_postponed(&mut self, scope: ScopeId, name: Symbol) {
        for postponed in self
            .tables
            .postponed
            .remove(&(scope, name))
            .into_iter()
            .flatten()
        {
            self.declare_postponed(scope, postponed);
        }
    }

    fn declare_postponed(
        &mut self,
        scope: ScopeId,
        Postponed {
            tokens,
            point,
            in_extern_c,
        }: Postponed<'a>,
    ) {
        // This fails only once a limit is passed, which is reported by then.
        let _ = self.enter(Env { scope, point }, Span::NONE, |s| {
            s.declare_all(tokens, in_extern_c);
            Ok(())
        });
    }
}

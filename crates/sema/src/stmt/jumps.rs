//! A jump may not enter the scope of a variable that has an initialiser ([stmt.dcl]).

use rustc_hash::FxHashMap;

use crate::prelude::*;

/// An initialised variable in scope, as an index into [`Walk::declared`].
type Innermost = Option<usize>;

#[derive(Default)]
struct Walk {
    declared: Vec<LocalId>,
    /// By index, the first index that lies outside the variable's scope.
    ends: Vec<usize>,
    labels: FxHashMap<u32, Innermost>,
    jumps: Vec<(LabelId, Innermost, Span)>,
}

impl Walk {
    fn block(&mut self, statements: &[Stmt], mut scope: Innermost, locals: &[Local]) {
        let mut own = Vec::new();
        for statement in statements {
            let mut inner = |it: &Stmt| self.block(std::slice::from_ref(it), scope, locals);
            match statement.kind {
                StmtKind::Declare(id, Some(_)) if locals[id.0 as usize].name.is_some() => {
                    own.push(self.declared.len());
                    self.declared.push(id);
                    self.ends.push(0);
                    scope = own.last().copied();
                }
                StmtKind::Block(statements) => self.block(statements, scope, locals),
                StmtKind::If(_, then, other) => [then].into_iter().chain(other).for_each(inner),
                StmtKind::Loop(&Loop { body, .. }) | StmtKind::Switch(_, body) => inner(body),
                StmtKind::Label(label) => _ = self.labels.insert(label.0, scope),
                StmtKind::Goto(label) => self.jumps.push((label, scope, statement.span)),
                _ => {}
            }
        }
        own.into_iter()
            .for_each(|it| self.ends[it] = self.declared.len());
    }
}

impl Sema<'_> {
    pub fn check_jumps(&mut self, statements: &[Stmt]) {
        if self.frame.labels.is_empty() || self.is_c() {
            return;
        }
        let mut walk = Walk::default();
        walk.block(statements, None, &self.frame.locals);
        for &(label, from, span) in &walk.jumps {
            let Some(&Some(entered)) = walk.labels.get(&label.0) else {
                continue;
            };
            let local = self.frame.locals[walk.declared[entered].0 as usize];
            // The tree cannot tell a trivial constructor from an initialiser.
            let is_sure = !self.is_class(self.innermost_element(local.ty));
            if let (Some(name), true) = (local.name, is_sure)
                && from.is_none_or(|from| !(entered..walk.ends[entered]).contains(&from))
            {
                let message = worded!("this jump passes the initialiser of `{name}`");
                let failure = self.ill_formed(span, message);
                self.recover(failure, span);
            }
        }
    }
}

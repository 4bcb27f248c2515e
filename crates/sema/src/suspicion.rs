//! Whether code that was not understood could depend on the target at all.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn may_hide_target_dependence(&mut self, _tokens: ast::Tokens<'a>) -> bool {
        true
    }
}

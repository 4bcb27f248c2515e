//! Names of Thrust and CUB in templates that nothing instantiates.
//!
//! What is looked up in a namespace depends on no template parameter, so a compiler seeks it where
//! the template is defined ([temp.res.general]). That is how a name that a release of CCCL has
//! dropped stops every unit that includes it. Analysis reads only instances, so tokens must do here.

use rustc_hash::FxHashSet;
use warplens_preprocess::{Preprocessed, Token, TokenKind};

use crate::names::Wanted;
use crate::prelude::*;

const NAMESPACES: [&str; 2] = ["thrust", "cub"];

impl<'a> Sema<'a> {
    pub fn check_cccl_names(&mut self, class: &Preprocessed) {
        let mut roots = Vec::from(NAMESPACES.map(Symbol::new));
        roots.retain(|&root| self.binding(ScopeId::GLOBAL, root).is_some());
        if roots.is_empty() || self.options.for_code_generation {
            return;
        }
        // nvcc's device pass does not parse the body of a template before it is used.
        let reads_bodies = class.is_host_pass || !self.options.dialect.has_host_stubs;
        let Program {
            problems,
            restricted_uses,
            ..
        } = &self.program;
        let reported = problems
            .iter()
            .filter(|it| matches!(it.kind, ProblemKind::Error(_)));
        let places = (reported.map(|it| it.span)).chain(restricted_uses.iter().map(|it| it.span));
        let judged = FxHashSet::from_iter(places.map(|span| (span.file, span.start)));
        let everywhere = Env {
            scope: ScopeId::GLOBAL,
            point: u32::MAX,
        };
        for [root, member] in members_named(class, roots, reads_bodies) {
            if judged.contains(&(root.span.file, root.span.start)) {
                continue;
            }
            let segments = [root, member].map(|token| ast::Segment {
                symbol: token.text,
                kind: ast::SegmentKind::Plain,
                args: None,
            });
            let name = ast::Name {
                global: true,
                is_type: false,
                segments: self.slice(&segments),
                span: root.span.to(member.span),
            };
            let found = self.enter(everywhere, name.span, |s| s.find_name(&name, Wanted::Any));
            if let Err(failure) = found
                && self.is_error(failure)
            {
                self.report(failure);
            }
        }
    }
}

/// Each `root::member` in the user's text. A root that the user may have given another meaning, or
/// has added to, is left out.
fn members_named(
    class: &Preprocessed,
    mut roots: Vec<Symbol>,
    reads_bodies: bool,
) -> Vec<[Token; 2]> {
    let mut found = Vec::new();
    let mut recent = [Token::end(Span::NONE); 4];
    // Braces after a parenthesis of the same declaration may be a function's.
    let (mut follows_parenthesis, mut body_depth) = (false, 0_u32);
    for &token in class.iter_tokens().filter(|it| !class.is_system(it.span)) {
        match token.text {
            sym::R_PAREN => follows_parenthesis = true,
            sym::L_BRACE if follows_parenthesis || body_depth > 0 => body_depth += 1,
            sym::R_BRACE => body_depth = body_depth.saturating_sub(1),
            sym::SEMI if body_depth == 0 => follows_parenthesis = false,
            _ => {}
        }
        let [first, before, root, colons] = recent;
        recent = [before, root, colons, token];
        if !roots.contains(&root.text) {
            continue;
        }
        let is_directive = (first.text, before.text) == (sym::USING, sym::NAMESPACE);
        let is_nested = before.text == sym::COLON_COLON
            && (first.kind == TokenKind::Identifier || first.text == sym::GT);
        if colons.text != sym::COLON_COLON || before.text == sym::NAMESPACE {
            roots.retain(|&it| is_directive || it != root.text);
        } else if token.kind == TokenKind::Identifier
            && ![sym::OPERATOR, sym::TEMPLATE].contains(&token.text)
            && !is_nested
            && (reads_bodies || body_depth == 0)
        {
            found.push([root, token]);
        }
    }
    found.retain(|[root, _]| roots.contains(&root.text));
    found
}

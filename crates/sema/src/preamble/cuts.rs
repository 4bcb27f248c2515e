//! Where a preamble can end.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use warplens_preprocess::{Token, TokenKind, sym};
use warplens_syntax::Packing;

/// A place between two files, outside all braces and every `#pragma pack`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut {
    /// How many tokens stand before it.
    pub length: usize,
    /// Of these tokens. Equal digests only make equal tokens likely.
    digest: u64,
}

/// In order.
pub fn cuts(tokens: &[Token]) -> Vec<Cut> {
    let (mut cuts, mut hasher) = (Vec::new(), FxHasher::default());
    let (mut depth, mut packing) = (0, Packing::default());
    let mut sum = 0_usize;
    for (length, [token, next]) in (1..).zip(tokens.array_windows()) {
        sum = sum.wrapping_add(token.text.index());
        depth += isize::from(token.text == sym::L_BRACE) - isize::from(token.text == sym::R_BRACE);
        if (token.kind, token.text) == (TokenKind::Pragma, sym::PACK) {
            let mut operands = tokens[length..].split(|it| it.kind == TokenKind::PragmaEnd);
            packing.apply(operands.next().unwrap_or_default());
        }
        if token.span.file != next.span.file {
            (sum, token.span).hash(&mut hasher);
            let ends_declaration = matches!(token.text, sym::SEMI | sym::R_BRACE) && depth == 0;
            let digest = hasher.finish();
            cuts.extend(
                (ends_declaration && packing.is_default()).then_some(Cut { length, digest }),
            );
        }
    }
    cuts
}

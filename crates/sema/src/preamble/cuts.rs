//! Where a preamble can end.

use std::hash::Hasher;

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
    for (length, [token, next]) in (1..).zip(tokens.array_windows()) {
        hasher.write_usize(token.text.index());
        depth += isize::from(token.text == sym::L_BRACE) - isize::from(token.text == sym::R_BRACE);
        if (token.kind, token.text) == (TokenKind::Pragma, sym::PACK) {
            let mut operands = tokens[length..].split(|it| it.kind == TokenKind::PragmaEnd);
            packing.apply(operands.next().unwrap_or_default());
        }
        if token.span.file != next.span.file {
            hasher.write_u32(token.span.end);
            let ends_declaration = matches!(token.text, sym::SEMI | sym::R_BRACE) && depth == 0;
            let digest = hasher.finish();
            cuts.extend(
                (ends_declaration && packing.is_default()).then_some(Cut { length, digest }),
            );
        }
    }
    cuts
}

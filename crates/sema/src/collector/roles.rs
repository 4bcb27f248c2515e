//! What a word does in a text that is not parsed, as far as its neighbours tell.

use warplens_headers::has_toolkit_prefix;
use warplens_preprocess::{Token, TokenKind};

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It follows `.`, `->` or `~`.
    Member,
    /// It follows a class or namespace and `::`.
    Qualified,
    /// This may be where it gets its meaning.
    MayDeclare,
    /// It is looked up where it stands.
    Use,
}

/// The role of the middle token. `in_list` says that a comma here parts parameters or arguments.
pub(super) fn role_of(&[first, before, word, next, _]: &[Token; 5], in_list: bool) -> Role {
    use sym::*;
    let may_end_declarator = match next.text {
        SEMI | COMMA | EQ | COLON | ELLIPSIS | GT | SHR => true,
        L_PAREN | R_PAREN | L_BRACKET | R_BRACKET | L_BRACE | R_BRACE => true,
        FINAL | OVERRIDE | REQUIRES | TRY | ASM | GNU_ASM | SHORT_ASM => true,
        _ => next.kind == TokenKind::Identifier && next.text.as_str().starts_with('_'),
    };
    let may_declare = match before.text {
        DOT | ARROW | TILDE | TEMPLATE | OPERATOR => return Role::Member,
        COLON_COLON
            if first.kind == TokenKind::Identifier || matches!(first.text, GT | SHR | R_PAREN) =>
        {
            return Role::Qualified;
        }
        NAMESPACE => first.text != USING,
        _ if next.text == COLON_COLON => false,
        STRUCT | CLASS | UNION | ENUM | TYPENAME | CONCEPT | GOTO => true,
        // `int (x);` declares, but nobody would write that with a name of the toolkit's.
        L_PAREN => {
            matches!(next.text, R_PAREN | L_PAREN | L_BRACKET)
                && !has_toolkit_prefix(word.text.as_str())
        }
        COMMA => may_end_declarator && !in_list && !matches!(next.text, GT | SHR),
        COLON => matches!(next.text, COLON | L_PAREN),
        L_BRACKET if is_name(first) || first.text == R_BRACKET => false,
        STAR | AMP | AMP_AMP | GT | SHR | ELLIPSIS | SEMI => may_end_declarator,
        R_PAREN | L_BRACKET | R_BRACKET | L_BRACE | R_BRACE => may_end_declarator,
        RETURN | CASE | SIZEOF | NEW | PUBLIC | PROTECTED | PRIVATE => false,
        _ => may_end_declarator && before.kind != TokenKind::Punct,
    };
    match may_declare {
        true => Role::MayDeclare,
        false => Role::Use,
    }
}

pub(super) fn is_name(token: Token) -> bool {
    token.kind == TokenKind::Identifier && !token.text.is_well_known()
}

/// Drops what may stand between a word and the neighbours that tell its role: qualifiers, attributes
/// and pragmas. The operands of `offsetof` go too, since one is a member.
#[derive(Default, Clone)]
pub(super) struct Sieve {
    previous: Option<Symbol>,
    depth: u32,
    is_in_pragma: bool,
}

impl Sieve {
    #[inline]
    pub fn keeps(&mut self, token: Token) -> bool {
        use sym::*;
        let takes_operands = |word| {
            matches!(
                word,
                ATTRIBUTE | SHORT_ATTRIBUTE | DECLSPEC | ALIGNAS | ALIGN
            ) || matches!(
                word,
                LAUNCH_BOUNDS | CLUSTER_DIMS | MAXNREG | BUILTIN_OFFSETOF
            )
        };
        let previous = self.previous.replace(token.text).unwrap_or(EMPTY);
        match (token.kind, token.text) {
            (TokenKind::Pragma, _) => self.is_in_pragma = true,
            (TokenKind::PragmaEnd, _) => self.is_in_pragma = false,
            _ if self.is_in_pragma => {}
            (_, L_PAREN | L_BRACKET) if self.depth > 0 => self.depth += 1,
            (_, R_PAREN | R_BRACKET) if self.depth > 0 => self.depth -= 1,
            _ if self.depth > 0 => {}
            (_, L_PAREN) if takes_operands(previous) => self.depth = 1,
            (_, L_BRACKET) if previous == L_BRACKET => self.depth = 1,
            (_, CONST | VOLATILE | GNU_RESTRICT | SHORT_RESTRICT | GRID_CONSTANT) => {}
            (_, word) => return !takes_operands(word),
        }
        false
    }
}

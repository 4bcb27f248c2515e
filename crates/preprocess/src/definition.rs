//! Macro definitions, parsed into the form that substitution walks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::token::pragma_tokens;
use crate::{Error, ErrorKind, Span, Symbol, Token, TokenKind, sym};

pub(crate) struct Macro {
    pub name: Symbol,
    /// `None` for an object-like macro. A variadic macro's last parameter takes the rest.
    pub parameters: Option<usize>,
    pub variadic: bool,
    pub body: Box<[Piece]>,
    digest: OnceLock<u64>,
}

/// A token of a macro's body, with its role.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Piece {
    kind: TokenKind,
    flags: u8,
    text: Symbol,
    pub role: Role,
    /// Follows `#`.
    pub quoted: bool,
    /// Follows `##`.
    pub pasted: bool,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Role {
    Text,
    Parameter(u32),
    /// `__VA_OPT__`, whose operand is the given number of following pieces.
    Optional(u32),
}

impl Piece {
    /// It has no place of its own, but that of the call.
    pub fn token(&self, span: Span) -> Token {
        Token {
            flags: self.flags,
            ..Token::new(self.kind, self.text, span)
        }
    }
}

impl Macro {
    /// Reads what follows `#define`. Faults are reported at `span`.
    pub fn parse(tokens: &[Token], span: Span) -> Result<Macro, Error> {
        Self::read(tokens).map_err(|message| Error {
            kind: ErrorKind::Malformed,
            message: message.into(),
            span,
        })
    }

    fn read(tokens: &[Token]) -> Result<Macro, &'static str> {
        let (name, rest) = match tokens {
            [name, rest @ ..]
                if name.kind == TokenKind::Identifier && name.text != sym::DEFINED =>
            {
                (name.text, rest)
            }
            _ => return Err("`#define` needs the name of a macro"),
        };
        let (parameters, rest) = match rest {
            [open, rest @ ..] if open.text == sym::L_PAREN && !open.has_space_before() => {
                let (parameters, rest) = Parameters::read(rest)?;
                (Some(parameters), rest)
            }
            _ => (None, rest),
        };
        let pragma = as_pragma(rest).filter(|_| parameters.is_none());
        let rest = pragma.as_deref().unwrap_or(rest);
        let mut body = Vec::with_capacity(rest.len());
        read_body(rest, parameters.as_ref(), true, &mut body)?;
        Ok(Macro {
            name,
            parameters: parameters
                .as_ref()
                .map(|parameters| parameters.indices.len()),
            variadic: parameters.is_some_and(|parameters| parameters.variadic),
            body: body.into(),
            digest: OnceLock::new(),
        })
    }

    /// The same for two macros that expand alike, wherever they are defined.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            (self.parameters, self.variadic, &self.body).hash(&mut hasher);
            hasher.finish()
        })
    }
}

/// nvcc lexes its preprocessor's output again, so there `#define UNROLL #pragma unroll` works.
fn as_pragma(body: &[Token]) -> Option<Vec<Token>> {
    match body {
        [hash, pragma, words @ ..] if hash.text == sym::HASH && pragma.text == sym::PRAGMA => {
            Some(pragma_tokens(words, hash.span))
        }
        _ => None,
    }
}

#[derive(Default)]
struct Parameters {
    indices: FxHashMap<Symbol, u32>,
    variadic: bool,
}

impl Parameters {
    /// Reads up to the closing bracket, and gives the tokens after it.
    fn read(tokens: &[Token]) -> Result<(Parameters, &[Token]), &'static str> {
        const MALFORMED: &str =
            "a macro's parameters must be distinct names, with commas between them";
        let close = tokens
            .iter()
            .position(|token| token.text == sym::R_PAREN)
            .ok_or(MALFORMED)?;
        let mut parameters = Parameters::default();
        for parameter in tokens[..close]
            .split(|token| token.text == sym::COMMA)
            .filter(|_| close > 0)
        {
            let (name, variadic) = match parameter {
                [dots] if dots.text == sym::ELLIPSIS => (sym::VA_ARGS, true),
                [name] if name.kind == TokenKind::Identifier => (name.text, false),
                [name, dots]
                    if name.kind == TokenKind::Identifier && dots.text == sym::ELLIPSIS =>
                {
                    (name.text, true)
                }
                _ => return Err(MALFORMED),
            };
            let index = parameters.indices.len() as u32;
            if parameters.variadic || parameters.indices.insert(name, index).is_some() {
                return Err(MALFORMED);
            }
            parameters.variadic = variadic;
        }
        Ok((parameters, &tokens[close + 1..]))
    }
}

fn read_body(
    mut tokens: &[Token],
    parameters: Option<&Parameters>,
    is_outermost: bool,
    body: &mut Vec<Piece>,
) -> Result<(), &'static str> {
    const LONE_PASTE: &str = "`##` needs a token on each side";
    const LONE_QUOTE: &str = "`#` must stand before a parameter of the macro";
    let first = body.len();
    let mut pasted = false;
    let mut quote: Option<Token> = None;
    while let Some((&(mut token), rest)) = tokens.split_first() {
        tokens = rest;
        if token.text == sym::HASH_HASH && quote.is_none() {
            if body.len() == first {
                return Err(LONE_PASTE);
            }
            pasted = true;
            continue;
        }
        if token.text == sym::HASH && parameters.is_some() && quote.is_none() {
            quote = Some(token);
            continue;
        }
        token.flags |= Token::FROM_MACRO;
        if let Some(hash) = quote {
            token.set_space_before(hash.has_space_before());
        }
        let index = parameters.and_then(|parameters| parameters.indices.get(&token.text));
        let at = body.len();
        body.push(Piece {
            kind: token.kind,
            flags: token.flags,
            text: token.text,
            role: index.map_or(Role::Text, |&index| Role::Parameter(index)),
            quoted: quote.take().is_some(),
            pasted: std::mem::take(&mut pasted),
        });
        if token.text == sym::VA_OPT && parameters.is_some_and(|parameters| parameters.variadic) {
            let close = closing_paren(tokens)
                .filter(|_| is_outermost)
                .ok_or("`__VA_OPT__` needs an operand in brackets, and does not nest")?;
            read_body(&tokens[1..close], parameters, false, body)?;
            body[at].role = Role::Optional((body.len() - at - 1) as u32);
            tokens = &tokens[close + 1..];
        }
        if body[at].quoted && body[at].role == Role::Text {
            return Err(LONE_QUOTE);
        }
    }
    match (pasted, quote) {
        (true, _) => Err(LONE_PASTE),
        (_, Some(_)) => Err(LONE_QUOTE),
        _ => Ok(()),
    }
}

/// The index of the `)` that closes the `(` with which `tokens` start.
fn closing_paren(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|open| open.text == sym::L_PAREN)?;
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(token.text == sym::L_PAREN) - i32::from(token.text == sym::R_PAREN);
        depth == 0
    })
}

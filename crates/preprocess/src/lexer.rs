//! Cuts text into preprocessing tokens, the same way for C and C++.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use crate::{FileId, Span, Symbol, Token, TokenKind, limits, sym};

/// The tokens of a text, with no directive run and no macro expanded. Spans start at `offset`.
pub fn tokenize(text: &str, file: FileId, offset: u32) -> Vec<Token> {
    let mut tokens = scan(text, file).tokens;
    for token in &mut tokens {
        token.span.start += offset;
        token.span.end += offset;
    }
    tokens
}

#[derive(Default)]
pub(crate) struct Scan {
    /// Stops one past [`limits::TOKENS`].
    pub tokens: Vec<Token>,
    /// The tokens of each line that starts with `#`.
    pub directive_lines: Vec<Range<usize>>,
    pub comments: Vec<Span>,
    /// Whether the last comment runs into the end of the text.
    pub unclosed_comment: bool,
}

pub(crate) fn scan(original: &str, file: FileId) -> Scan {
    let (joined, splices) = join_lines(original);
    let mut lexer = Lexer {
        original,
        text: if splices.is_empty() {
            original
        } else {
            &joined
        },
        splices: &splices,
        removed: 0,
        file,
        at: 0,
        scan: Scan::default(),
    };
    lexer
        .scan
        .tokens
        .reserve((original.len() / 6).min(limits::TOKENS));
    lexer.run();
    lexer.scan
}

/// A backslash and a line break that were taken out.
struct Splice {
    /// The offset in the joined text.
    at: usize,
    length: usize,
}

/// Removes every backslash that ends a line. Both results are empty if there is none.
fn join_lines(text: &str) -> (String, Vec<Splice>) {
    let (mut joined, mut splices, mut copied) = (String::new(), Vec::new(), 0);
    let bytes = text.as_bytes();
    for backslash in memchr_iter(b'\\', bytes) {
        let rest = &bytes[backslash + 1..];
        let blanks = rest
            .iter()
            .take_while(|b| matches!(b, b' ' | b'\t' | b'\r'))
            .count();
        if rest.get(blanks) == Some(&b'\n') {
            joined.reserve(text.len() - copied);
            joined.push_str(&text[copied..backslash]);
            let length = blanks + 2;
            splices.push(Splice {
                at: joined.len(),
                length,
            });
            copied = backslash + length;
        }
    }
    if copied > 0 {
        joined.push_str(&text[copied..]);
    }
    (joined, splices)
}

struct Lexer<'a> {
    original: &'a str,
    text: &'a str,
    /// The splices that lie ahead, and the bytes that those behind took out.
    splices: &'a [Splice],
    removed: usize,
    file: FileId,
    at: usize,
    scan: Scan,
}

const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$');
        byte += 1;
    }
    table
};

/// Text pasted from a web page has no-break spaces, and joined files have byte order marks.
fn is_wide_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

impl Lexer<'_> {
    fn run(&mut self) {
        let bytes = self.text.as_bytes();
        let mut line_start = 0;
        let mut flags = Token::SPACE_BEFORE;
        while self.at < bytes.len() {
            let start = self.at;
            match bytes[start] {
                b' ' | b'\t' | b'\r' | 0x0b | 0x0c | 0 => {
                    self.at += 1;
                    while self.at < bytes.len() && bytes[self.at] == b' ' {
                        self.at += 1;
                    }
                }
                b'\n' => {
                    self.at += 1;
                    self.end_line(line_start);
                    line_start = self.scan.tokens.len();
                }
                b'/' if matches!(self.byte(1), b'/' | b'*') => self.comment(),
                0x80.. if let Some(space) = self.wide_char().filter(|&c| is_wide_space(c)) => {
                    self.at += space.len_utf8()
                }
                _ if self.scan.tokens.len() > limits::TOKENS => return,
                first => {
                    let (kind, text) = self.token(first, line_start);
                    let span = self.span_from(start);
                    let text = text.unwrap_or_else(|| self.spelling(kind, start, span));
                    self.scan.tokens.push(Token {
                        kind,
                        flags,
                        text,
                        span,
                    });
                    flags = 0;
                    continue;
                }
            }
            flags = Token::SPACE_BEFORE;
        }
        self.end_line(line_start);
    }

    fn end_line(&mut self, first: usize) {
        let tokens = &self.scan.tokens;
        if tokens
            .get(first)
            .is_some_and(|token| token.text == sym::HASH)
        {
            self.scan.directive_lines.push(first..tokens.len());
        }
    }

    #[inline]
    fn byte(&self, ahead: usize) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at + ahead < bytes.len() {
            bytes[self.at + ahead]
        } else {
            0
        }
    }

    /// The character at the cursor, if it is not ASCII.
    #[inline]
    fn wide_char(&self) -> Option<char> {
        if self.byte(0).is_ascii() {
            None
        } else {
            self.text[self.at..].chars().next()
        }
    }

    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Maps an offset of the joined text to the original, given all splices before `limit`.
    #[inline]
    fn original_offset(&mut self, offset: usize, limit: usize) -> u32 {
        while let [splice, later @ ..] = self.splices
            && splice.at < limit
        {
            self.removed += splice.length;
            self.splices = later;
        }
        (offset + self.removed) as u32
    }

    #[inline]
    fn span_from(&mut self, start: usize) -> Span {
        Span {
            file: self.file,
            start: self.original_offset(start, start + 1),
            end: self.original_offset(self.at, self.at),
        }
    }

    fn spelling(&self, kind: TokenKind, start: usize, span: Span) -> Symbol {
        let joined = &self.text[start..self.at];
        let is_raw = || {
            joined
                .split('"')
                .next()
                .is_some_and(|prefix| prefix.ends_with('R'))
        };
        if kind == TokenKind::String && is_raw() {
            // A raw string keeps its backslashes, and its line breaks do not depend on the editor.
            return Symbol::new(&self.original[span.range()].replace("\r\n", "\n"));
        }
        Symbol::new(joined)
    }

    fn comment(&mut self) {
        let start = self.at;
        let is_block = self.byte(1) == b'*';
        self.at += 2;
        let rest = self.rest();
        let length = if is_block {
            memchr_iter(b'/', rest)
                .find(|&at| at > 0 && rest[at - 1] == b'*')
                .map(|at| at + 1)
        } else {
            memchr(b'\n', rest)
        };
        self.at += length.unwrap_or(rest.len());
        self.scan.unclosed_comment = is_block && length.is_none();
        let span = self.span_from(start);
        self.scan.comments.push(span);
    }

    /// Reads one token. Only punctuators come with their symbol.
    #[inline]
    fn token(&mut self, first: u8, line_start: usize) -> (TokenKind, Option<Symbol>) {
        let kind = match first {
            b'0'..=b'9' => self.number(),
            b'.' if self.byte(1).is_ascii_digit() => self.number(),
            b'"' | b'\'' => self.quoted(first),
            _ if IS_WORD_BYTE[first as usize] || !first.is_ascii() => self.word(),
            b'<' if self.follows_include(line_start) && self.header_name() => TokenKind::Other,
            _ => {
                if let Some((symbol, length)) = self.punctuator(first) {
                    self.at += length;
                    return (TokenKind::Punct, Some(symbol));
                }
                self.at += 1;
                TokenKind::Other
            }
        };
        (kind, None)
    }

    fn follows_include(&self, line_start: usize) -> bool {
        matches!(&self.scan.tokens[line_start..], [hash, name]
            if hash.text == sym::HASH && matches!(name.text, sym::INCLUDE | sym::INCLUDE_NEXT | sym::IMPORT))
    }

    /// Takes `<a//b.h>` as one token.
    fn header_name(&mut self) -> bool {
        match memchr::memchr2(b'>', b'\n', self.rest()) {
            Some(end) if self.byte(end) == b'>' => {
                self.at += end + 1;
                true
            }
            _ => false,
        }
    }

    #[inline]
    fn word(&mut self) -> TokenKind {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut end = start;
        loop {
            while end < bytes.len() && IS_WORD_BYTE[bytes[end] as usize] {
                end += 1;
            }
            self.at = end;
            match self.wide_char() {
                Some(letter) if !is_wide_space(letter) => end += letter.len_utf8(),
                _ => break,
            }
        }
        match (self.byte(0), &bytes[start..end]) {
            (quote @ (b'"' | b'\''), b"L" | b"u" | b"U" | b"u8") => self.quoted(quote),
            (b'"', b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => self.raw_string(),
            _ => TokenKind::Identifier,
        }
    }

    fn number(&mut self) -> TokenKind {
        loop {
            self.at += match (self.byte(0), self.byte(1)) {
                (b'e' | b'E' | b'p' | b'P', b'+' | b'-') => 2,
                (b'\'', next) if next.is_ascii_alphanumeric() => 2,
                (byte, _) if byte == b'.' || IS_WORD_BYTE[byte as usize] => 1,
                _ => return TokenKind::Number,
            };
        }
    }

    /// An unclosed quote takes the rest of its line, as in `#error don't`.
    fn quoted(&mut self, quote: u8) -> TokenKind {
        let bytes = self.text.as_bytes();
        self.at += 1;
        while self.at < bytes.len() && bytes[self.at] != b'\n' {
            let byte = bytes[self.at];
            self.at += 1;
            if byte == quote {
                return if quote == b'"' {
                    TokenKind::String
                } else {
                    TokenKind::Char
                };
            }
            if byte == b'\\' && !matches!(self.byte(0), b'\n' | 0) {
                self.at += 1;
            }
        }
        TokenKind::Other
    }

    fn raw_string(&mut self) -> TokenKind {
        const LONGEST_DELIMITER: usize = 16;
        let after_quote = &self.rest()[1..];
        let mut opening = after_quote
            .iter()
            .take(LONGEST_DELIMITER + 1)
            .take_while(|b| b.is_ascii_graphic());
        let Some(length) = opening.position(|&byte| byte == b'(') else {
            return TokenKind::Identifier;
        };
        let closing = [b")", &after_quote[..length], b"\""].concat();
        match memmem::find(&after_quote[length..], &closing) {
            Some(end) => {
                self.at += 1 + length + end + closing.len();
                TokenKind::String
            }
            None => {
                self.at = self.text.len();
                TokenKind::Other
            }
        }
    }

    #[inline]
    fn punctuator(&self, first: u8) -> Option<(Symbol, usize)> {
        let single = match first {
            b'(' => sym::L_PAREN,
            b')' => sym::R_PAREN,
            b',' => sym::COMMA,
            b';' => sym::SEMI,
            b'[' => sym::L_BRACKET,
            b']' => sym::R_BRACKET,
            b'{' => sym::L_BRACE,
            b'}' => sym::R_BRACE,
            b'?' => sym::QUESTION,
            b'~' => sym::TILDE,
            _ => return self.operator(first),
        };
        Some((single, 1))
    }

    /// The punctuators that can be longer than a byte. Digraphs become what they stand for.
    fn operator(&self, first: u8) -> Option<(Symbol, usize)> {
        Some(match (first, self.byte(1), self.byte(2)) {
            (b'.', b'.', b'.') => (sym::ELLIPSIS, 3),
            (b'.', b'*', _) => (sym::DOT_STAR, 2),
            (b'.', ..) => (sym::DOT, 1),
            (b'-', b'>', b'*') => (sym::ARROW_STAR, 3),
            (b'-', b'>', _) => (sym::ARROW, 2),
            (b'-', b'-', _) => (sym::MINUS_MINUS, 2),
            (b'-', b'=', _) => (sym::MINUS_EQ, 2),
            (b'-', ..) => (sym::MINUS, 1),
            (b'+', b'+', _) => (sym::PLUS_PLUS, 2),
            (b'+', b'=', _) => (sym::PLUS_EQ, 2),
            (b'+', ..) => (sym::PLUS, 1),
            (b'*', b'=', _) => (sym::STAR_EQ, 2),
            (b'*', ..) => (sym::STAR, 1),
            (b'/', b'=', _) => (sym::SLASH_EQ, 2),
            (b'/', ..) => (sym::SLASH, 1),
            (b'%', b':', b'%') if self.byte(3) == b':' => (sym::HASH_HASH, 4),
            (b'%', b':', _) => (sym::HASH, 2),
            (b'%', b'>', _) => (sym::R_BRACE, 2),
            (b'%', b'=', _) => (sym::PERCENT_EQ, 2),
            (b'%', ..) => (sym::PERCENT, 1),
            (b'&', b'&', _) => (sym::AMP_AMP, 2),
            (b'&', b'=', _) => (sym::AMP_EQ, 2),
            (b'&', ..) => (sym::AMP, 1),
            (b'|', b'|', _) => (sym::PIPE_PIPE, 2),
            (b'|', b'=', _) => (sym::PIPE_EQ, 2),
            (b'|', ..) => (sym::PIPE, 1),
            (b'^', b'=', _) => (sym::CARET_EQ, 2),
            (b'^', ..) => (sym::CARET, 1),
            (b'!', b'=', _) => (sym::NE, 2),
            (b'!', ..) => (sym::BANG, 1),
            (b'=', b'=', _) => (sym::EQ_EQ, 2),
            (b'=', ..) => (sym::EQ, 1),
            (b'<', b'<', b'=') => (sym::SHL_EQ, 3),
            (b'<', b'<', _) => (sym::SHL, 2),
            (b'<', b'=', b'>') => (sym::SPACESHIP, 3),
            (b'<', b'=', _) => (sym::LE, 2),
            (b'<', b':', b':') if !matches!(self.byte(3), b':' | b'>') => (sym::LT, 1),
            (b'<', b':', _) => (sym::L_BRACKET, 2),
            (b'<', b'%', _) => (sym::L_BRACE, 2),
            (b'<', ..) => (sym::LT, 1),
            (b'>', b'>', b'=') => (sym::SHR_EQ, 3),
            (b'>', b'>', _) => (sym::SHR, 2),
            (b'>', b'=', _) => (sym::GE, 2),
            (b'>', ..) => (sym::GT, 1),
            (b':', b':', _) => (sym::COLON_COLON, 2),
            (b':', b'>', _) => (sym::R_BRACKET, 2),
            (b':', ..) => (sym::COLON, 1),
            (b'#', b'#', _) => (sym::HASH_HASH, 2),
            (b'#', ..) => (sym::HASH, 1),
            _ => return None,
        })
    }
}

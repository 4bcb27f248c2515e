//! Cuts PTX into tokens. A modifier such as `.global` is a token of its own.

use crate::error::{Result, fail};

pub struct Tokens<'a> {
    rest: &'a str,
    current: &'a str,
    pub line: u32,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$')
}

fn token_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else {
        return 0;
    };
    if first == '"' {
        return text[1..]
            .find(['"', '\n'])
            .map_or(text.len(), |end| end + 2);
    }
    if !is_word(first) && !matches!(first, '%' | '.') {
        return first.len_utf8();
    }
    let is_decimal = |end| text[..end].trim_matches(|c: char| c.is_ascii_digit() || c == '.');
    let mut end = 1;
    loop {
        end += text[end..]
            .find(|c| !is_word(c))
            .unwrap_or(text.len() - end);
        end += match text.as_bytes()[end..] {
            [b':', b':', ..] => 2,
            [b'.', ..] if first.is_ascii_digit() => 1,
            [b'+' | b'-', ..] if first.is_ascii_digit() && matches!(is_decimal(end), "e" | "E") => {
                1
            }
            _ => return end,
        };
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokens {
            rest: text,
            current: "",
            line: 1,
        };
        tokens.take();
        tokens
    }

    /// The next token, which is empty at the end.
    pub fn peek(&self) -> &'a str {
        self.current
    }

    pub fn take(&mut self) -> &'a str {
        loop {
            let blank = match self.rest.as_bytes() {
                [b'/', b'/', ..] => self.rest.find('\n'),
                [b'/', b'*', ..] => self.rest[2..].find("*/").map(|end| end + 4),
                [space, ..] if space.is_ascii_whitespace() => Some(1),
                _ => break,
            };
            let (blank, rest) = self.rest.split_at(blank.unwrap_or(self.rest.len()));
            self.line += blank.bytes().filter(|&byte| byte == b'\n').count() as u32;
            self.rest = rest;
        }
        let (token, rest) = self.rest.split_at(token_length(self.rest));
        self.rest = rest;
        std::mem::replace(&mut self.current, token)
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.current == token;
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if !self.eat(token) {
            fail!(Invalid, "expected `{token}`, found `{}`", self.current);
        }
        Ok(())
    }

    /// Takes a modifier, and gives it without its dot.
    pub fn modifier(&mut self) -> Option<&'a str> {
        let name = self.current.strip_prefix('.')?;
        self.take();
        Some(name)
    }

    pub fn name(&mut self) -> Result<&'a str> {
        if !self
            .current
            .starts_with(|c: char| c == '%' || is_word(c) && !c.is_ascii_digit())
        {
            fail!(Invalid, "expected a name, found `{}`", self.current);
        }
        Ok(self.take())
    }

    /// Skips a directive that ends with its line.
    pub fn skip_line(&mut self) {
        let line = self.line;
        while self.line == line && !self.take().is_empty() {}
    }

    pub fn skip_past(&mut self, token: &str) -> Result<()> {
        while self.current != token && !self.take().is_empty() {}
        self.expect(token)
    }
}

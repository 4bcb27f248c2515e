//! Finds where a declaration ends and what it declares, without knowing what any name means.

use warplens_preprocess::{Symbol, Token, TokenKind, sym};

type Found<T> = Result<T, &'static str>;

/// The names that the declaration at the start of `tokens` declares, and its length.
pub fn declared(tokens: &[Token]) -> Found<(Vec<String>, usize)> {
    let mut reader = Reader {
        tokens,
        at: 0,
        names: Vec::new(),
    };
    reader.declaration()?;
    if reader.names.is_empty() {
        return Err("this declaration declares no name");
    }
    reader.names.dedup();
    Ok((reader.names, reader.at))
}

/// The number of tokens from an opening bracket to its closing one.
pub fn group_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        match token.text {
            sym::L_PAREN | sym::L_BRACKET | sym::L_BRACE => depth += 1,
            sym::R_PAREN | sym::R_BRACKET | sym::R_BRACE => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    Some(close? + 1)
}

/// The number of leading tokens that are attributes.
pub fn attributes_length(tokens: &[Token]) -> usize {
    let mut reader = Reader {
        tokens,
        at: 0,
        names: Vec::new(),
    };
    while reader.attribute() == Ok(true) {}
    reader.at
}

/// Words that are no declarator's name, and whose bracketed operand is no parameter list.
fn is_attribute_like(word: Symbol) -> bool {
    word.as_str() == "__wl_with"
        || matches!(
            word,
            sym::ATTRIBUTE
                | sym::ALIGNAS
                | sym::ALIGN
                | sym::LAUNCH_BOUNDS
                | sym::DECLTYPE
                | sym::NOEXCEPT
                | sym::ASM
                | sym::UNDERLYING_TYPE
                | sym::SHORT_ASM
                | sym::GNU_ASM
                | sym::GNU_TYPEOF
                | sym::WL_DECLARED
                | sym::WL_NEEDS
                | sym::WL_OPAQUE
                | sym::WL_REGISTERS
                | sym::WL_UNLESS
        )
}

struct Reader<'a> {
    tokens: &'a [Token],
    at: usize,
    names: Vec<String>,
}

impl Reader<'_> {
    fn peek(&self, ahead: usize) -> Symbol {
        self.tokens
            .get(self.at + ahead)
            .map_or(sym::EMPTY, |token| token.text)
    }

    fn is_at_name(&self) -> bool {
        self.tokens
            .get(self.at)
            .is_some_and(|token| token.kind == TokenKind::Identifier)
    }

    /// Steps over one token, or one bracketed group.
    fn skip(&mut self) -> Found<()> {
        self.at += group_length(&self.tokens[self.at..]).ok_or("this declaration does not end")?;
        Ok(())
    }

    fn skip_to(&mut self, is_end: impl Fn(Symbol) -> bool) -> Found<()> {
        while !is_end(self.peek(0)) {
            self.skip()?;
        }
        Ok(())
    }

    /// Steps over `<...>`, in which a comparison with `<` or `>` must stand in brackets.
    fn skip_angles(&mut self) -> Found<()> {
        let mut depth = 0;
        loop {
            let follows_name = self.tokens[self.at - 1].kind == TokenKind::Identifier;
            depth += match self.peek(0) {
                sym::LT if follows_name || depth == 0 => 1,
                sym::GT => -1,
                sym::SHR => -2,
                sym::SEMI => return Err("a comparison in template arguments needs brackets here"),
                _ => 0,
            };
            self.skip()?;
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    fn attribute(&mut self) -> Found<bool> {
        if self.peek(0) == sym::L_BRACKET && self.peek(1) == sym::L_BRACKET {
            self.skip()?;
        } else if is_attribute_like(self.peek(0)) {
            self.at += 1;
            if self.peek(0) == sym::L_PAREN {
                self.skip()?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn declaration(&mut self) -> Found<()> {
        // The last name so far, and whether it is qualified.
        let mut candidate: Option<(String, bool)> = None;
        let mut is_using = false;
        loop {
            if self.attribute()? {
                continue;
            }
            let is_qualified = self.at > 0 && self.tokens[self.at - 1].text == sym::COLON_COLON;
            match self.peek(0) {
                sym::USING if self.peek(1) == sym::NAMESPACE => {
                    return Err("an indexed header cannot hold a using-directive");
                }
                sym::USING => is_using = true,
                sym::STRUCT | sym::CLASS | sym::UNION | sym::ENUM => {
                    self.class_or_enum()?;
                    candidate = None;
                    continue;
                }
                sym::OPERATOR => {
                    candidate = Some((self.operator_name()?, is_qualified));
                    continue;
                }
                sym::LT => {
                    self.skip_angles()?;
                    continue;
                }
                // The brackets of `(*name)` and `(&name)` only group.
                sym::L_PAREN if matches!(self.peek(1), sym::STAR | sym::AMP) => {}
                sym::L_PAREN
                | sym::R_PAREN
                | sym::L_BRACKET
                | sym::L_BRACE
                | sym::EQ
                | sym::COMMA
                | sym::SEMI => {
                    match candidate.take() {
                        Some((_, true)) if !is_using => {
                            return Err("define members inside their class or namespace");
                        }
                        name => self.names.extend(name.map(|name| name.0)),
                    }
                    if self.end_declarator()? {
                        return Ok(());
                    }
                    continue;
                }
                name if self.is_at_name() => candidate = Some((name.to_string(), is_qualified)),
                _ if self.at == self.tokens.len() => return Err("this declaration does not end"),
                _ => {}
            }
            self.at += 1;
        }
    }

    /// Steps over the rest of a declarator, and says whether the declaration ended with it.
    fn end_declarator(&mut self) -> Found<bool> {
        let mut is_function = false;
        loop {
            match self.peek(0) {
                end @ (sym::SEMI | sym::COMMA) => {
                    self.at += 1;
                    return Ok(end == sym::SEMI);
                }
                sym::L_BRACE if is_function => return self.skip().map(|()| true),
                sym::R_PAREN => self.at += 1,
                sym::ARROW => self.skip_to(|next| matches!(next, sym::L_BRACE | sym::SEMI))?,
                sym::EQ => {
                    self.skip_to(|next| matches!(next, sym::COMMA | sym::SEMI | sym::LT))?;
                    // From here on, a comma may belong to template arguments.
                    if self.peek(0) == sym::LT {
                        self.skip_to(|next| next == sym::SEMI)?;
                    }
                }
                _ if self.attribute()? => {}
                other => {
                    is_function |= other == sym::L_PAREN;
                    self.skip()?;
                }
            }
        }
    }

    fn operator_name(&mut self) -> Found<String> {
        let start = self.at;
        self.at += 1;
        self.skip()?;
        self.skip_to(|next| matches!(next, sym::L_PAREN | sym::LT | sym::SEMI | sym::COMMA))?;
        Ok(self.tokens[start..self.at]
            .iter()
            .map(|token| token.text.as_str())
            .collect())
    }

    /// Steps over a class or enum specifier, and records what it declares.
    fn class_or_enum(&mut self) -> Found<()> {
        let is_enum = self.peek(0) == sym::ENUM;
        let is_scoped = is_enum && matches!(self.peek(1), sym::CLASS | sym::STRUCT);
        let is_typedef = self.tokens[..self.at]
            .iter()
            .any(|token| token.text == sym::TYPEDEF);
        self.at += 1 + usize::from(is_scoped);
        while self.attribute()? {}
        let name = self.is_at_name().then(|| self.peek(0).to_string());
        self.at += usize::from(name.is_some());
        if self.peek(0) == sym::LT {
            self.skip_angles()?;
        }
        match self.peek(0) {
            sym::COLON_COLON => return Err("define members inside their class or namespace"),
            sym::L_BRACE | sym::COLON | sym::FINAL | sym::SEMI => self.names.extend(name),
            // `typedef struct opaque *handle;` declares the struct too.
            _ => {
                self.names.extend(name.filter(|_| is_typedef));
                return Ok(());
            }
        }
        self.skip_to(|next| matches!(next, sym::L_BRACE | sym::SEMI))?;
        if self.peek(0) == sym::L_BRACE {
            if is_enum && !is_scoped {
                return self.enumerators();
            }
            self.skip()?;
        }
        Ok(())
    }

    fn enumerators(&mut self) -> Found<()> {
        while self.peek(0) != sym::R_BRACE {
            self.at += 1;
            if self.is_at_name() {
                self.names.push(self.peek(0).to_string());
            }
            self.skip_to(|next| matches!(next, sym::COMMA | sym::R_BRACE))?;
        }
        self.at += 1;
        Ok(())
    }
}

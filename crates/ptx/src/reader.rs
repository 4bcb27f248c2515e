//! Cuts PTX text into instructions.
//!
//! The text is a whole module or an asm statement's template, in which scopes may open without
//! closing. Scopes, labels and directives are passed over; `.reg` is read like an
//! instruction, because its type can depend on the target.

use std::ops::Range;

/// A part of the text that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// The offset in bytes.
    pub start: usize,
}

impl Piece<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    /// From the opcode to the last operand.
    pub range: Range<usize>,
    /// The parts of the mnemonic, without the dots between them. Never empty.
    pub words: Vec<Piece<'a>>,
    pub operands: Vec<Piece<'a>>,
    /// The predicate after `@`.
    pub guard: Option<Piece<'a>>,
    /// Whether a `;` ends it.
    pub terminated: bool,
}

impl Instruction<'_> {
    /// The opcode with its modifiers.
    pub fn mnemonic(&self) -> String {
        let words: Vec<_> = self.words.iter().map(|word| word.text).collect();
        words.join(".")
    }

    pub fn mnemonic_range(&self) -> Range<usize> {
        self.range.start..self.words[self.words.len() - 1].range().end
    }
}

/// The instructions of `text`, in order.
pub fn read(text: &str) -> impl Iterator<Item = Instruction<'_>> {
    let mut reader = Reader { text, at: 0 };
    std::iter::from_fn(move || reader.next_instruction())
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn next_instruction(&mut self) -> Option<Instruction<'a>> {
        let mut guard = None;
        loop {
            self.skip_trivia();
            match self.peek()? {
                b'{' | b'}' | b';' => self.at += 1,
                b'@' => guard = Some(self.predicate()),
                b'.' => {
                    let start = self.at;
                    self.at += 1;
                    match self.word().text {
                        "reg" => return Some(self.instruction(self.piece_from(start))),
                        "version" | "target" | "address_size" | "loc" | "file" => {
                            self.skip_past("\n");
                        }
                        "section" => self.skip_past("}"),
                        _ => self.skip_directive(),
                    }
                }
                _ => {
                    let first = self.word();
                    self.skip_trivia();
                    if self.peek() == Some(b':') {
                        self.at += 1;
                    } else {
                        return Some(Instruction {
                            guard,
                            ..self.instruction(first)
                        });
                    }
                }
            }
        }
    }

    /// instruction = word ("." word)* (operand ("," operand)*)? ";"
    fn instruction(&mut self, first: Piece<'a>) -> Instruction<'a> {
        let mut words = vec![first];
        self.skip_trivia();
        while self.peek() == Some(b'.') {
            self.at += 1;
            words.push(self.word());
            self.skip_trivia();
        }
        let mut operands = Vec::new();
        while !matches!(self.peek(), None | Some(b';' | b'}')) {
            operands.push(self.operand());
            if self.peek() == Some(b',') {
                self.at += 1;
                self.skip_trivia();
            }
        }
        let last = operands.last().or(words.last()).unwrap_or(&first);
        Instruction {
            range: first.start..last.range().end,
            words,
            operands,
            guard: None,
            terminated: self.peek() == Some(b';'),
        }
    }

    /// Reads up to a comma or the end of a scope outside brackets, or any semicolon.
    fn operand(&mut self) -> Piece<'a> {
        let (start, mut end, mut depth) = (self.at, self.at, 0usize);
        while let Some(byte) = self.peek() {
            match byte {
                b';' => break,
                b',' | b'}' if depth == 0 => break,
                b'{' | b'[' | b'(' => depth += 1,
                b'}' | b']' | b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.at += 1;
            end = self.at;
            self.skip_trivia();
        }
        Piece {
            text: &self.text[start..end],
            start,
        }
    }

    /// A name. `::` belongs to it, and so do the `%0` and `%=` of inline asm.
    fn word(&mut self) -> Piece<'a> {
        let start = self.at;
        let mut qualified = false;
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b':', b':', ..] => {
                    qualified = true;
                    self.at += 2;
                }
                [b':', b'0'..=b'9', ..] if qualified => self.at += 2,
                [b'%', b'=', ..] => self.at += 2,
                [b'%' | b'_' | b'$', ..] => self.at += 1,
                [byte, ..] if byte.is_ascii_alphanumeric() => self.at += 1,
                _ => return self.piece_from(start),
            }
        }
    }

    fn predicate(&mut self) -> Piece<'a> {
        self.at += 1;
        self.skip_trivia();
        if self.peek() == Some(b'!') {
            self.at += 1;
            self.skip_trivia();
        }
        self.word()
    }

    /// A declaration ends at its semicolon, and the head of a function at its body.
    fn skip_directive(&mut self) {
        let mut has_initialiser = false;
        while let Some(byte) = self.peek() {
            self.at += 1;
            match byte {
                b';' => return,
                b'{' if !has_initialiser => return,
                b'=' => has_initialiser = true,
                b'"' => self.skip_past("\""),
                _ => {}
            }
            self.skip_trivia();
        }
    }

    fn skip_trivia(&mut self) {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b'/', b'/', ..] => self.skip_past("\n"),
                [b'/', b'*', ..] => {
                    self.at += 2;
                    self.skip_past("*/");
                }
                [byte, ..] if byte.is_ascii_whitespace() => self.at += 1,
                _ => return,
            }
        }
    }

    fn skip_past(&mut self, end: &str) {
        let found = self.text[self.at..].find(end);
        self.at = found.map_or(self.text.len(), |offset| self.at + offset + end.len());
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn piece_from(&self, start: usize) -> Piece<'a> {
        Piece {
            text: &self.text[start..self.at],
            start,
        }
    }
}

//! PTX and LLVM text with holes in it.

use warplens_target::{Config, PtxVersion};

use crate::Code;

/// A part of an instruction. `builtins.def` says how each kind of value is printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Operand(usize),
    Result(usize),
    /// A fresh register or value, the same throughout one use of the template.
    Temporary(usize),
    /// The space of the [`crate::InferredSpace`] operand. In PTX `.global`, `.shared`, or nothing
    /// while it is generic; in LLVM its number.
    Space,
    /// 32 or 64: the width of the register that holds this pointer operand. PTX only.
    Bits(usize),
}

/// One instruction, without indentation and without a closing `;`.
pub type Line = Vec<Piece>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    pub instructions: Vec<Line>,
    /// For each temporary its PTX type, such as `pred` or `b8`. In LLVM the names mean nothing.
    pub temporaries: Vec<String>,
    /// The `declare` lines that LLVM instructions need.
    pub declarations: Vec<Line>,
}

/// `$name` or `$name(argument)`, or the text between two of them.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    Hole(&'a str, Option<&'a str>),
}

const TAKE_AN_ARGUMENT: [&str; 5] = ["tmp", "bits", "since", "type", "typed"];

pub(crate) fn parts(mut text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        parts.push(Part::Text(before));
        let ends_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let end = if after.starts_with('$') {
            Some(1)
        } else {
            after.find(ends_name)
        };
        let (name, rest) = after.split_at(end.unwrap_or(after.len()));
        let call = rest
            .strip_prefix('(')
            .filter(|_| TAKE_AN_ARGUMENT.contains(&name));
        let call = call.and_then(|rest| rest.split_once(')'));
        parts.push(Part::Hole(name, call.map(|call| call.0)));
        text = call.map_or(rest, |call| call.1);
    }
    parts.push(Part::Text(text));
    parts
}

/// Splits at each `separator` that is outside brackets and quotes. Drops empty parts.
pub(crate) fn split_outside(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let is_separator = |c: char| {
        match c {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0 && !quoted
    };
    text.split(is_separator)
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

impl Code {
    /// The instructions for the config's target and `.version`. Nothing for AMD.
    pub fn ptx_template(&self, config: &Config) -> Option<Result<Template, String>> {
        self.ptx
            .as_ref()
            .map(|text| self.template(text, &[], config))
    }

    pub fn llvm_template(&self, config: &Config) -> Result<Template, String> {
        let text = self.llvm_text();
        self.template(&text, &crate::llvm::declarations(&text), config)
    }

    fn template(
        &self,
        text: &str,
        declared: &[String],
        config: &Config,
    ) -> Result<Template, String> {
        let mut temporaries = Vec::new();
        let mut line = |text: &str| self.line(text, &mut temporaries, config);
        let instructions = split_outside(text, ';').into_iter().map(&mut line);
        let instructions = instructions.collect::<Result<_, _>>()?;
        let declarations = declared
            .iter()
            .map(|text| line(text))
            .collect::<Result<_, _>>()?;
        Ok(Template {
            instructions,
            temporaries,
            declarations,
        })
    }

    fn line(
        &self,
        text: &str,
        temporaries: &mut Vec<String>,
        config: &Config,
    ) -> Result<Line, String> {
        let mut line = Line::new();
        for part in parts(text) {
            let piece = match part {
                Part::Text(text) => Piece::Text(text.into()),
                Part::Hole("tmp", Some(name)) => {
                    let known = temporaries.iter().position(|known| known == name);
                    Piece::Temporary(known.unwrap_or_else(|| {
                        temporaries.push(name.into());
                        temporaries.len() - 1
                    }))
                }
                Part::Hole(name, argument) => self
                    .hole(name, argument, config)
                    .ok_or_else(|| format!("`${name}` means nothing in `{text}`"))?,
            };
            match (line.last_mut(), piece) {
                (Some(Piece::Text(last)), Piece::Text(text)) => last.push_str(&text),
                (_, Piece::Text(text)) if text.is_empty() => {}
                (_, piece) => line.push(piece),
            }
        }
        Ok(line)
    }

    fn hole(&self, name: &str, argument: Option<&str>, config: &Config) -> Option<Piece> {
        let below = |text: &str, count: usize| text.parse().ok().filter(|&index| index < count);
        match (name, argument) {
            ("$", None) => Some(Piece::Text("$".into())),
            ("arch", None) => Some(Piece::Text(
                config.target.cuda_arch().unwrap_or(0).to_string(),
            )),
            ("space", None) => self.inferred_space.as_ref().map(|_| Piece::Space),
            ("bits", Some(operand)) => below(operand, self.operands.len()).map(Piece::Bits),
            ("since", Some(argument)) => {
                let (version, text) = argument.split_once(' ')?;
                let is_due = config.ptx >= version.parse::<PtxVersion>().ok()?;
                Some(Piece::Text(if is_due { text } else { "" }.into()))
            }
            (_, Some(_)) => None,
            (_, None) => match name.strip_prefix('r') {
                Some(result) => below(result, self.results.len()).map(Piece::Result),
                None => below(name, self.operands.len()).map(Piece::Operand),
            },
        }
    }
}

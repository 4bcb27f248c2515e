//! PTX and LLVM text with holes in it.

use warplens_target::{Config, PtxVersion};

use crate::Code;
use crate::text::{Part, parts, split_outside};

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

//! The text that ptxas sees for an asm statement, and the way back from it to the source.

use std::ops::Range;

use warplens_preprocess::{Span, Token, literal};
use warplens_sema::hir::{Asm, AsmOperand, ExprKind, Wide};

/// Stands for an immediate whose value is not known. The tables accept a name for any constant.
pub(super) const UNKNOWN_CONSTANT: &str = "_n";

/// nvcc's register constraints, with the size in bytes that each demands of its operand.
const CONSTRAINT_SIZES: [(&str, u64); 6] =
    [("h", 2), ("r", 4), ("l", 8), ("q", 16), ("f", 4), ("d", 8)];

pub(super) struct Template<'a> {
    /// With constants in place. Register operands are still `%0`, and `%%` is still doubled.
    pub text: String,
    /// Operand numbers that the statement has no operand for.
    pub missing: Vec<usize>,
    /// Offsets in `text` and in `written` at which the two run side by side again.
    anchors: Vec<(usize, usize)>,
    written: &'a str,
    tokens: &'a [Token],
    pub operands: Vec<&'a AsmOperand<'a>>,
}

pub(super) fn is_immediate(operand: &AsmOperand) -> bool {
    matches!(operand.constraint, "n" | "i")
}

/// The letter of a register operand's constraint, and the bytes that it stands for.
pub(super) fn register_constraint(operand: &AsmOperand) -> Option<(&'static str, u64)> {
    let letter = operand.constraint.trim_start_matches(['=', '+', '&']);
    CONSTRAINT_SIZES.into_iter().find(|known| known.0 == letter)
}

impl<'a> Template<'a> {
    pub fn plain(text: &'a str) -> Self {
        Template {
            text: text.to_owned(),
            missing: Vec::new(),
            anchors: Vec::new(),
            written: text,
            tokens: &[],
            operands: Vec::new(),
        }
    }

    pub fn of(asm: &Asm<'a>) -> Self {
        let operands: Vec<_> = asm.outputs.iter().chain(asm.inputs).collect();
        let mut template = Template {
            text: String::new(),
            tokens: asm.template_tokens,
            ..Self::plain(asm.template)
        };
        let mut rest = asm.template;
        while let Some(percent) = rest.find('%') {
            template.text += &rest[..percent];
            let after = &rest[percent + 1..];
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let (reference, later) =
                rest[percent..].split_at(1 + digits + usize::from(after.starts_with('%')));
            rest = later;
            let number = after[..digits].parse::<usize>().ok();
            match number.map(|number| (number, operands.get(number))) {
                Some((_, Some(operand))) if is_immediate(operand) => {
                    template.text += &match operand.value.kind {
                        ExprKind::Int(Wide(value)) => value.to_string(),
                        _ => UNKNOWN_CONSTANT.to_owned(),
                    };
                    template
                        .anchors
                        .push((template.text.len(), asm.template.len() - rest.len()));
                    continue;
                }
                // Without operands the text is copied as it stands.
                Some((number, None)) if !operands.is_empty() => template.missing.push(number),
                _ => {}
            }
            template.text += reference;
        }
        template.text += rest;
        template.operands = operands;
        template
    }

    /// The width of the register that `%0` or the like stands for.
    pub fn register_bits(&self, name: &str) -> Option<usize> {
        let operand = self
            .operands
            .get(name.strip_prefix('%')?.parse::<usize>().ok()?)?;
        register_constraint(operand).map(|(_, bytes)| 8 * bytes as usize)
    }

    /// Where `range` of the text stands in the source, and whether that is exact rather than a
    /// whole string literal or macro call.
    pub fn span(&self, range: Range<usize>) -> Option<(Span, bool)> {
        let (start, end) = (
            self.written_offset(range.start),
            self.written_offset(range.end),
        );
        let (first, first_is_exact) = self.span_of_byte(start)?;
        let (last, last_is_exact) = self.span_of_byte(end.checked_sub(1)?.max(start))?;
        Some((first.to(last), first_is_exact && last_is_exact))
    }

    /// The span of `range`, if the source spells it character for character.
    pub fn editable_span(&self, range: Range<usize>) -> Option<Span> {
        let written = self.written_offset(range.start)..self.written_offset(range.end);
        let is_literal = self.written.get(written) == self.text.get(range.clone());
        let (span, is_exact) = self.span(range.clone())?;
        (is_literal && is_exact && span.range().len() == range.len()).then_some(span)
    }

    /// The empty span just before `offset` of the text.
    pub fn insertion_point(&self, offset: usize) -> Option<Span> {
        let (span, is_exact) = self.span_of_byte(self.written_offset(offset))?;
        is_exact.then_some(Span {
            end: span.start,
            ..span
        })
    }

    fn written_offset(&self, offset: usize) -> usize {
        let before = self.anchors.partition_point(|anchor| anchor.0 <= offset);
        let (in_text, in_written) = before.checked_sub(1).map_or((0, 0), |at| self.anchors[at]);
        in_written + (offset - in_text)
    }

    fn span_of_byte(&self, offset: usize) -> Option<(Span, bool)> {
        let mut start = 0;
        for token in self.tokens {
            let spelling = token.text.as_str();
            let text = literal::quoted(spelling).text();
            // Sema has replaced a named operand here, so later offsets no longer agree.
            if !self.written.get(start..)?.starts_with(&text) {
                return None;
            }
            if offset < start + text.len() {
                let is_written = token.span.range().len() == spelling.len();
                let column = column_of(spelling, offset - start).filter(|_| is_written);
                return Some(match column {
                    Some(column) => {
                        let start = token.span.start + column as u32;
                        (
                            Span {
                                start,
                                end: start + 1,
                                ..token.span
                            },
                            true,
                        )
                    }
                    None => (token.span, false),
                });
            }
            start += text.len();
        }
        None
    }
}

/// Where a byte of a plain string literal's value stands in its spelling, if only simple escapes
/// come before it.
fn column_of(spelling: &str, offset: usize) -> Option<usize> {
    let bytes = spelling.as_bytes();
    let mut column = bytes.starts_with(b"\"").then_some(1)?;
    for _ in 0..offset {
        column += match bytes.get(column..)? {
            [b'\\', b'n' | b't' | b'r' | b'"' | b'\\', ..] => 2,
            [b'\\', ..] => return None,
            _ => 1,
        };
    }
    bytes
        .get(column)
        .is_some_and(u8::is_ascii)
        .then_some(column)
}

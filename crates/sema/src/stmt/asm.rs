//! Inline assembly: its operands, and its text with names and `"C"` strings put in.

use std::fmt::Write;

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn asm(&mut self, syntax: &'a ast::Asm<'a>, span: Span) -> Res<&'a Asm<'a>> {
        let mut outputs = Small::new();
        for operand in syntax.outputs {
            let value = self.expr(operand.value)?;
            if !value.is_place()
                || value.ty.is_const()
                || !operand.constraint.starts_with(['=', '+'])
            {
                return Err(self.ill_typed(
                    ErrorKind::Invalid,
                    span,
                    &[value.ty],
                    "an asm output is a variable, with a constraint that starts with `=` or `+`",
                ));
            }
            outputs.push(AsmOperand {
                constraint: operand.constraint,
                value,
            });
        }
        let mut inputs = Small::new();
        let mut strings = Small::new();
        for operand in syntax.inputs {
            let value = self.expr(operand.value)?;
            let value = self.scalar_operand(value, None)?.unwrap_or(value);
            let value = if operand.constraint == "m" && value.is_place() {
                value
            } else {
                self.load(value)?
            };
            inputs.push(match operand.constraint {
                "n" | "i" => AsmOperand {
                    constraint: operand.constraint,
                    value: self.folded(value)?,
                },
                "C" => {
                    strings.push((outputs.len() + inputs.len(), self.constant_text(value)?));
                    AsmOperand {
                        constraint: "n",
                        value: self.int(0, Type::INT, span),
                    }
                }
                constraint => AsmOperand { constraint, value },
            });
        }
        let names_operands = syntax.template.contains("%[");
        let template = match (syntax.is_extended, names_operands || !strings.is_empty()) {
            // To Clang, `%` is not special in a statement without colons.
            (false, _) if self.is_c() => self.arena.alloc_str(&syntax.template.replace('%', "%%")),
            (true, true) => self.arena.alloc_str(&substitute(syntax, &strings)),
            _ => syntax.template,
        };
        Ok(self.alloc(Asm {
            template,
            template_tokens: syntax.template_tokens,
            is_volatile: syntax.is_volatile || outputs.is_empty(),
            clobbers_memory: syntax.clobbers.contains(&"memory"),
            outputs: self.slice(&outputs),
            inputs: self.slice(&inputs),
        }))
    }
}

/// The template with `%[name]` numbered, and the operands in `strings` replaced by their text.
fn substitute(syntax: &ast::Asm, strings: &[(usize, String)]) -> String {
    let mut text = String::new();
    let mut rest = syntax.template;
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        let digits = after
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(after.len());
        let (number, length) = match after
            .strip_prefix('[')
            .and_then(|named| named.split_once(']'))
        {
            Some((name, _)) => (
                syntax
                    .outputs
                    .iter()
                    .chain(syntax.inputs)
                    .position(|operand| operand.name.is_some_and(|own| own.as_str() == name)),
                name.len() + 2,
            ),
            None => (
                after[..digits].parse().ok(),
                digits.max(usize::from(after.starts_with('%'))),
            ),
        };
        match (
            number,
            strings.iter().find(|string| Some(string.0) == number),
        ) {
            (_, Some((_, string))) => text.push_str(&string.replace('%', "%%")),
            (Some(number), None) => _ = write!(text, "%{number}"),
            (None, None) => _ = write!(text, "%{}", &after[..length]),
        }
        rest = &after[length..];
    }
    text + rest
}

//! GNU inline assembly.

use warplens_preprocess::sym;

use super::{Cause, Grammar, List, Parsed};
use crate::ast::{Asm, AsmOperand};

impl<'a> Grammar<'a, '_> {
    /// What follows the keyword: `volatile ("text" : outputs : inputs : clobbers)`.
    pub(super) fn asm(&mut self) -> Parsed<Asm<'a>> {
        let mut is_volatile = false;
        while matches!(self.peek(), sym::VOLATILE | sym::INLINE) {
            is_volatile |= self.is(sym::VOLATILE);
            self.bump();
        }
        if self.is(sym::GOTO) {
            return self.fail(Cause::Unsupported("`asm goto` statements"));
        }
        self.in_parens(|grammar| {
            let start = grammar.cursor.at;
            let template = grammar.text()?;
            Ok(Asm {
                template,
                template_tokens: grammar.tokens_from(start),
                is_volatile,
                is_extended: !grammar.is(sym::R_PAREN),
                outputs: grammar.asm_section(Self::asm_operand)?,
                inputs: grammar.asm_section(Self::asm_operand)?,
                clobbers: grammar.asm_section(Self::text)?,
            })
        })
    }

    /// nvcc does not insist on the commas, and real code leaves some out.
    fn asm_section<T: Copy>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<&'a [T]> {
        let mut entries = List::new();
        if self.eat_part(sym::COLON) {
            while matches!(self.peek(), sym::ANY_LITERAL | sym::L_BRACKET) {
                entries.push(read(self)?);
                self.eat(sym::COMMA);
            }
        }
        Ok(self.keep_all(&entries))
    }

    fn asm_operand(&mut self) -> Parsed<AsmOperand<'a>> {
        let name = self
            .is(sym::L_BRACKET)
            .then(|| self.enclosed(sym::L_BRACKET, sym::R_BRACKET, Self::identifier))
            .transpose()?;
        Ok(AsmOperand {
            name,
            constraint: self.text()?,
            value: self.in_parens(|grammar| grammar.boxed(Self::expression))?,
        })
    }
}

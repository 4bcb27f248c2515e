//! Inline assembly.

use warplens_ir::{Args, Asm, AsmId, AsmOperand, AsmPart, Op, Type};
use warplens_sema::hir::{self, Expr};

use super::{Lowered, Lowerer};
use crate::abi::Scalar;

/// PTX's constraint letters, each with the type and number of the values in its register.
const REGISTERS: [(&str, Type, usize); 8] = [
    ("b", Type::Bool, 1),
    ("c", Type::I16, 1),
    ("h", Type::I16, 1),
    ("r", Type::I32, 1),
    ("l", Type::I64, 1),
    ("q", Type::I64, 2),
    ("f", Type::F32, 1),
    ("d", Type::F64, 1),
];

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn asm(&mut self, asm: &'a hir::Asm<'a>) -> Lowered<()> {
        let parts = parse(asm.template, asm.outputs.len() + asm.inputs.len())?;
        let (mut operands, mut outputs, mut args) = (Vec::new(), Vec::new(), Args::new());
        for output in asm.outputs {
            let constraint = output.constraint.trim_start_matches(['=', '+']);
            let register = self.at(output.value.span, |this| {
                this.register(constraint, output.value)
            })?;
            outputs.push((self.place(output.value)?, register));
            operands.push(AsmOperand {
                constraint: constraint.into(),
                is_output: true,
                tied_to: None,
                values: register.1,
            });
        }
        for input in asm.inputs {
            let tied_to = input.constraint.parse::<usize>().ok();
            let mut operand = AsmOperand {
                constraint: input.constraint.into(),
                is_output: false,
                tied_to,
                values: 1,
            };
            let (values, signed) = (
                self.lanes_or_pieces(input.value)?,
                self.scalar(input.value.ty).is_ok_and(Scalar::is_signed),
            );
            let register = match tied_to {
                Some(output) => {
                    outputs
                        .get(output)
                        .ok_or("this operand is tied to an output that does not exist")?
                        .1
                }
                None if operand.is_immediate()
                    && self.program.integer_shape(input.value.ty).is_some() =>
                {
                    self.unit.needs_folding |= self.b.func.as_const(values[0]).is_none();
                    (
                        if self.unit.options.config.target.is_amd() {
                            Type::I32
                        } else {
                            Type::I64
                        },
                        1,
                    )
                }
                None => self.at(input.value.span, |this| {
                    this.register(input.constraint, input.value)
                })?,
            };
            operand.values = register.1;
            operands.push(operand);
            args.extend(self.reshape(&values, register, signed));
        }
        for (index, (output, &(place, register))) in asm.outputs.iter().zip(&outputs).enumerate() {
            if output.constraint.starts_with('+') {
                let values = match self.shape(output.value.ty)?.lanes() {
                    Some(_) => self.load(place, output.value.ty)?,
                    None => self.load_carriers(place, self.words(output.value.ty)?),
                };
                args.extend(self.reshape(
                    &values,
                    register,
                    self.scalar(output.value.ty).is_ok_and(Scalar::is_signed),
                ));
                operands.push(AsmOperand {
                    constraint: String::new(),
                    is_output: false,
                    tied_to: Some(index),
                    values: register.1,
                });
            }
        }
        let clobbers = asm
            .clobbers_memory
            .then(|| "memory".into())
            .into_iter()
            .collect();
        self.unit.module.asms.push(Asm {
            parts,
            operands,
            clobbers,
        });
        let id = AsmId::new(self.unit.module.asms.len() - 1);
        let types: Vec<Type> = outputs
            .iter()
            .flat_map(|&(_, (ty, count))| std::iter::repeat_n(ty, count))
            .collect();
        let volatile = asm.is_volatile || asm.clobbers_memory;
        let op = match self.is_sketch() {
            true => self.opaque_asm(asm, args.len(), volatile),
            false => Op::Asm {
                id,
                volatile,
                pure: !volatile && warplens_ptx::is_pure(asm.template),
            },
        };
        let mut results = self.b.push_multi(op, &types, &args).into_iter();
        for (output, (place, (_, count))) in asm.outputs.iter().zip(outputs) {
            let (values, ty): (Args, _) = (results.by_ref().take(count).collect(), output.value.ty);
            if let Some((scalar, lanes)) = self.shape(ty)?.lanes() {
                let values = self.reshape(&values, (scalar.ty(), lanes), false);
                self.store(place, ty, values)?;
            } else {
                let words = self.reshape(&values, self.words(ty)?, false);
                self.store_lanes(place, &words);
            }
        }
        Ok(())
    }

    /// The type and number of the values that stand for an operand.
    fn register(&self, constraint: &str, operand: &Expr) -> Lowered<(Type, usize)> {
        let lanes = self.shape(operand.ty)?.lanes();
        let (own, count) = lanes.map_or_else(
            || self.words(operand.ty),
            |(scalar, count)| Ok((scalar.ty(), count)),
        )?;
        let letters = constraint.trim_start_matches('&');
        if self.unit.options.config.target.is_amd() && letters != "m" {
            return Ok((own, count));
        }
        let &(_, ty, values) = REGISTERS
            .iter()
            .find(|row| row.0 == letters)
            .ok_or_else(|| {
                format!("the asm constraint `{constraint}` is not supported for this operand")
            })?;
        let (size, room) = (own.bytes() * count as u64, ty.bytes() * values as u64);
        let is_extended = count == 1
            && values == 1
            && !own.is_float()
            && ty.is_int()
            && (size < room || ty == Type::Bool);
        if size != room && !is_extended {
            let ty = self.program.describe_type(operand.ty);
            return Err(format!(
                "a `{ty}` has {size} bytes, but the asm constraint `{letters}` takes {room}"
            ));
        }
        Ok((ty, values))
    }
}

fn parse(template: &str, operands: usize) -> Lowered<Vec<AsmPart>> {
    let (mut parts, mut text, mut rest) = (Vec::new(), String::new(), template);
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        let digits = after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let (part, used) = match after.chars().next() {
            Some('=') => (Some(AsmPart::Unique), 1),
            Some('0'..='9') => {
                let index = after[..digits]
                    .parse()
                    .ok()
                    .filter(|&index| index < operands);
                let index = index.ok_or_else(|| {
                    format!("the asm statement has no operand %{}", &after[..digits])
                })?;
                (Some(AsmPart::Operand(index)), digits)
            }
            Some(escaped @ ('%' | '{' | '|' | '}')) => {
                text.push(escaped);
                (None, 1)
            }
            _ => {
                text.push('%');
                (None, 0)
            }
        };
        if let Some(part) = part {
            parts.extend([AsmPart::Text(std::mem::take(&mut text)), part]);
        }
        rest = &after[used..];
    }
    parts.push(AsmPart::Text(text + rest));
    Ok(parts)
}

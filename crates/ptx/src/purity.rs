//! Whether assembly is a function of its operands.

use crate::reader::{Instruction, read};

/// The opcodes that touch only the registers that they name, in a thread's own lane.
#[rustfmt::skip]
const COMPUTATIONS: &[&str] = &[
    "abs", "add", "and", "bfe", "bfi", "bfind", "bmsk", "brev", "clz", "cnot", "copysign", "cos",
    "cvt", "cvta", "div", "dp2a", "dp4a", "ex2", "fma", "fns", "lg2", "lop3", "mad", "mad24", "max",
    "min", "mov", "mul", "mul24", "neg", "not", "or", "popc", "prmt", "rcp", "rem", "rsqrt", "sad",
    "selp", "set", "setp", "shf", "shl", "shr", "sin", "slct", "sqrt", "sub", "szext", "tanh",
    "testp", "vabsdiff", "vabsdiff2", "vabsdiff4", "vadd", "vadd2", "vadd4", "vavrg2", "vavrg4",
    "vmad", "vmax", "vmax2", "vmax4", "vmin", "vmin2", "vmin4", "vset", "vset2", "vset4", "vshl",
    "vshr", "vsub", "vsub2", "vsub4", "xor",
];

/// Whether an asm statement may be moved, copied and merged like arithmetic. It may name only its
/// operands and registers of its own, which rules out memory, the carry flag and special registers.
pub fn is_pure(template: &str) -> bool {
    let text = template.trim();
    let is_scoped = text.starts_with('{') && text.ends_with('}');
    if text.matches('{').count() != text.matches('}').count() || text.contains(':') {
        return false;
    }
    let (mut own, mut computes) = (Vec::new(), false);
    for instruction in read(text) {
        let opcode = instruction.words[0].text;
        if opcode == ".reg" && is_scoped {
            own.extend(names(&instruction));
            continue;
        }
        let is_local = |name: &str| {
            let number = name.strip_prefix('%').unwrap_or(name);
            name == "_" || number.starts_with(|c: char| c.is_ascii_digit()) || own.contains(&name)
        };
        let carries = instruction.words.iter().any(|word| word.text == "cc");
        if !COMPUTATIONS.contains(&opcode) || carries || !names(&instruction).all(is_local) {
            return false;
        }
        computes = true;
    }
    computes
}

/// The registers and numbers in an instruction, without selectors such as `.b0`.
fn names<'a>(instruction: &Instruction<'a>) -> impl Iterator<Item = &'a str> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '%' | '$' | '.');
    let pieces = instruction.operands.iter().chain(&instruction.guard);
    pieces
        .flat_map(move |piece| piece.text.split(move |c| !is_part(c)))
        .filter_map(|word| word.split('.').next().filter(|name| !name.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::is_pure;

    #[test]
    fn only_arithmetic_on_operands_and_own_registers_is_pure() {
        for pure in [
            "mul.f16 %0, %1, %2;",
            "{ .reg .pred p; setp.lt.f16 p, %1, %2; selp.u16 %0, 1, 0, p; }",
            "{.reg .f16 low, high; mov.b32 {low, high}, %1; cvt.f32.f16 %0, high;}",
            "vadd.s32.s32.s32 %0, %1.b0, %2.h1;",
        ] {
            assert!(is_pure(pure), "{pure}");
        }
        for impure in [
            "",
            "mov.u32 %0, %%clock;",
            "add.cc.u32 %0, %1, %2;",
            "ld.global.u32 %0, [%1];",
            "shfl.sync.bfly.b32 %0, %1, 1, 31, -1;",
            "@p mov.u32 %0, 1;",
            ".reg .b32 t; mov.b32 t, %1; mov.b32 %0, t;",
            "{ .reg .b32 t; mov.b32 %0, %1;",
            "AGAIN: mov.b32 %0, %1;",
        ] {
            assert!(!is_pure(impure), "{impure}");
        }
    }
}

//! Replaces the instructions that the simulator cannot run with ordinary ones that hash their operands.
//!
//! A stand-in hashes the opcode, the word at the address or handle, and the other inputs in order.
//! Each result is a different function of the hash, and a store writes the hash to its address. So
//! two programs leave the same memory only if they feed and read the same instructions alike,
//! however they move and pack the values on the way.

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use regex::{Captures, Regex};

const MULTIPLIER: u32 = 0x9e37_79b1;

/// The opcode without optional qualifiers, and with its parts in one order. Layouts keep their
/// order among themselves, as do types.
fn normal_form(opcode: &str) -> Vec<&str> {
    const OPTIONAL: [&str; 5] = ["sync", "aligned", "global", "base", "rn"];
    let is_type = |part: &str| {
        let size = part.trim_start_matches(['b', 'f', 's', 't', 'u']);
        size.parse::<u8>().is_ok()
    };
    let parts = opcode.split('.').filter(|part| !OPTIONAL.contains(part));
    let mut parts: Vec<_> = parts.collect();
    parts.sort_by_key(|&part| match part {
        "row" | "col" => "layout",
        _ if is_type(part) => "type",
        _ => part,
    });
    parts
}

/// The width in bits of each family of registers, such as `%rd`.
struct Widths(HashMap<String, u32>);

impl Widths {
    fn declared_in(ptx: &str) -> Self {
        let declaration =
            Regex::new(r"\.reg\s+\.[a-z](16|32|64)\s+(%\w+)<").expect("a valid pattern");
        let width = |found: Captures| (found[2].to_owned(), found[1].parse().expect("digits"));
        Self(declaration.captures_iter(ptx).map(width).collect())
    }

    fn of(&self, operand: &str) -> u32 {
        let family = operand.trim_end_matches(|c: char| c.is_ascii_digit());
        self.0.get(family).copied().unwrap_or(32)
    }
}

fn split(operands: &str) -> impl Iterator<Item = &str> {
    let items = operands.split(|c: char| "{}[],".contains(c) || c.is_whitespace());
    items.filter(|item| !item.is_empty())
}

fn stand_in(opcode: &str, operands: &str, widths: &Widths) -> Result<String, std::fmt::Error> {
    let (results, address, inputs) = match operands.split_once('[') {
        Some((results, rest)) => {
            let (address, inputs) = rest.split_once([',', ']']).unwrap_or_default();
            (results, Some(address), inputs)
        }
        None => {
            let (results, inputs) = operands.split_once('}').unwrap_or_default();
            (results, None, inputs)
        }
    };
    let (results, predicate) = results.split_once('|').unwrap_or((results, ""));
    let space = if opcode.contains(".global") {
        ".global"
    } else {
        ""
    };
    // A byte travels in a 16-bit register, whose upper half means nothing.
    let narrow_mask = if opcode.contains(".b8") { 0xff } else { 0xffff };
    let seed = BuildHasherDefault::<DefaultHasher>::new().hash_one(normal_form(opcode)) as u32;
    let mix = |word: &str| {
        format!(
            "xor.b32 h, h, {word}; mul.lo.u32 h, h, {MULTIPLIER}; shf.l.wrap.b32 h, h, h, 13;\n"
        )
    };

    let mut code = format!("{{ .reg .b32 h, low, high;\nmov.b32 h, {seed};\n");
    if let Some(address) = address {
        write!(code, "ld{space}.b32 low, [{address}]; {}", mix("low"))?;
    }
    for input in split(inputs) {
        match widths.of(input) {
            16 => write!(
                code,
                "cvt.u32.u16 low, {input}; and.b32 low, low, {narrow_mask};"
            )?,
            32 => write!(code, "mov.b32 low, {input};")?,
            _ => write!(code, "mov.b64 {{low, high}}, {input}; {}", mix("high"))?,
        }
        code += &mix("low");
    }
    for result in split(results) {
        code += &mix("1");
        match widths.of(result) {
            16 => writeln!(
                code,
                "and.b32 low, h, {narrow_mask}; cvt.u16.u32 {result}, low;"
            )?,
            32 => writeln!(code, "mov.b32 {result}, h;")?,
            _ => writeln!(code, "not.b32 high, h; mov.b64 {result}, {{h, high}};")?,
        }
    }
    for predicate in split(predicate) {
        writeln!(code, "setp.lt.s32 {predicate}, h, 0;")?;
    }
    if let (Some(address), None) = (address, split(results).next()) {
        writeln!(code, "st{space}.b32 [{address}], h;")?;
    }
    Ok(code + "}")
}

/// Rewrites every texture, surface and wmma instruction.
pub fn with_stand_ins(ptx: &str) -> String {
    let instruction = Regex::new(r"\b((?:tex|tld4|suld|sust|wmma)\.[\w.:]+)\s+([\[{][^;]*);")
        .expect("a valid pattern");
    let widths = Widths::declared_in(ptx);
    let replace = |found: &Captures| {
        stand_in(&found[1], &found[2], &widths).expect("a string takes any text")
    };
    instruction.replace_all(ptx, replace).into_owned()
}

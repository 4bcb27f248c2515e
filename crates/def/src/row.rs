//! Turns one expanded row into a definition with one variant.

use std::path::Path;

use warplens_target::{Config, Requirement, Target};

use crate::clauses::Clauses;
use crate::family::Row;
use crate::prototype::{Prototype, Prototypes};
use crate::table::Table;
use crate::text::{Part, parts};
use crate::{
    AddressSpace, Code, Definition, Destination, InferredSpace, Llvm, Operand, Param, Recipe,
    Source, TextureMode, Values, Variant, forward,
};

/// How a builtin's name begins, and how that of its intrinsic does unless the row says otherwise.
const INTRINSIC_PREFIXES: [(&str, &str); 2] = [
    ("__nvvm_", "llvm.nvvm."),
    ("__builtin_amdgcn_", "llvm.amdgcn."),
];

pub(crate) fn define(
    row: &Row,
    prototypes: &mut Prototypes,
    table: &Table,
) -> Result<Definition, String> {
    let (name, prototype) = prototypes.parse(&row.prototype)?;
    let clauses = Clauses::parse(&row.clauses)?;
    let topic = Path::new(&*row.place.file).file_stem().unwrap_or_default();
    let mut definition = Definition {
        name: name.into(),
        topic: topic.to_string_lossy().into(),
        signature: prototype.signature.clone(),
        effects: clauses.effects.unwrap_or_default(),
        requirement: clauses.needs.to_string(),
        note: clauses.note.map(String::from),
        variants: Vec::new(),
    };
    if clauses.needs == Requirement::NEVER && clauses.note.is_none() {
        return Err("a row that works nowhere needs a `note` that says why".into());
    }
    let mut variant = match clauses.calls {
        Some(call) => forward::variant(call, prototype, table, &mut definition)?,
        None if clauses.needs == Requirement::NEVER && clauses.ptx.or(clauses.llvm).is_none() => {
            return Ok(definition);
        }
        None => own_variant(name, prototype, &clauses)?,
    };
    for condition in &clauses.when {
        let (param, values) = condition
            .split_once(" = ")
            .ok_or("expected `when NAME = VALUES`")?;
        let index = prototype.param(param)?;
        let values = Values::parse(values).ok_or(format!("`{values}` is not a list of values"))?;
        let constant = definition.signature.params[index].constant.as_mut();
        *constant.ok_or(format!("`{param}` is not declared `const`"))? = values.clone();
        variant.conditions.push((index, values));
    }
    definition.variants.push(variant);
    Ok(definition)
}

fn is_string(param: &Param) -> bool {
    param.constant.is_some() && param.ty.pointer.is_some()
}

fn own_variant(name: &str, prototype: &Prototype, clauses: &Clauses) -> Result<Variant, String> {
    if clauses.effects.is_none() {
        return Err("the row has no `effects`".into());
    }
    let params = &prototype.signature.params;
    let values = params.iter().take_while(|param| !is_string(param));
    let operands: Vec<_> = values
        .map(|param| Operand {
            ty: param.ty,
            is_immediate: param.constant.is_some(),
        })
        .collect();
    if !params[operands.len()..].iter().all(is_string) {
        return Err("strings must be the last parameters".into());
    }
    let mut code = Code {
        operands,
        results: prototype.signature.results.clone(),
        inferred_space: None,
        range: clauses.range.map(result_range).transpose()?,
        tested_space: clauses
            .tests
            .map(|name| {
                AddressSpace::from_name(name).ok_or(format!("`{name}` is no address space"))
            })
            .transpose()?,
        texture_mode: clauses.texmode.map(TextureMode::parse).transpose()?,
        ptx: None,
        llvm: Llvm::Text(String::new()),
    };
    if let Some(text) = clauses.infer {
        let (operand, spaces) = pointer_and_spaces(text, prototype)?;
        code.inferred_space = Some(InferredSpace { operand, spaces });
    }
    if let Some(text) = clauses.cast {
        let (operand, spaces) = pointer_and_spaces(text, prototype)?;
        let pointer = code
            .operands
            .get_mut(operand)
            .and_then(|operand| operand.ty.pointer.as_mut());
        pointer.ok_or("a string has no space")?.space = spaces[0];
    }
    let llvm = number_holes(clauses.llvm.unwrap_or("~"), prototype, &code);
    code.llvm = code.read_llvm(&llvm, &default_intrinsic(name));
    code.ptx = clauses
        .ptx
        .map(|text| number_holes(&with_operands(text, &code), prototype, &code));
    verify(&code, &clauses.needs)?;
    Ok(Variant {
        argument_count: params.len(),
        conditions: Vec::new(),
        requirement: clauses.needs.to_string(),
        operands: (0..code.operands.len()).map(Source::Argument).collect(),
        results: vec![Destination::Return; code.results.len()],
        recipe: Recipe::Code(code),
    })
}

fn result_range(text: &str) -> Result<(u32, u32), String> {
    let bounds = text
        .split_once("..")
        .and_then(|(low, high)| low.parse().ok().zip(high.parse().ok()));
    bounds.ok_or("expected `range LOW..HIGH`".into())
}

fn default_intrinsic(name: &str) -> String {
    let translate = |(builtin, intrinsic): &(&str, &str)| {
        Some(format!(
            "{intrinsic}{}",
            name.strip_prefix(builtin)?.replace('_', ".")
        ))
    };
    INTRINSIC_PREFIXES
        .iter()
        .find_map(translate)
        .unwrap_or_else(|| name.into())
}

/// Reads `address global shared`.
fn pointer_and_spaces(
    text: &str,
    prototype: &Prototype,
) -> Result<(usize, Vec<AddressSpace>), String> {
    let (name, spaces) = text
        .split_once(' ')
        .ok_or("expected a parameter and address spaces")?;
    let index = prototype.param(name)?;
    if prototype.signature.params[index].ty.pointer.is_none() {
        return Err(format!("`{name}` is not a pointer"));
    }
    let space =
        |name| AddressSpace::from_name(name).ok_or(format!("unknown address space `{name}`"));
    Ok((
        index,
        spaces
            .split_whitespace()
            .map(space)
            .collect::<Result<_, _>>()?,
    ))
}

/// A bare opcode takes the results and then the operands, with pointers as addresses.
fn with_operands(text: &str, code: &Code) -> String {
    let is_text_with_space = |part: &Part| matches!(part, Part::Text(text) if text.contains(' '));
    if parts(text).iter().any(is_text_with_space) {
        return text.into();
    }
    let results = match code.results.len() {
        0 => None,
        1 => Some("$r".to_string()),
        _ => Some("{$r}".to_string()),
    };
    let operands =
        code.operands
            .iter()
            .enumerate()
            .map(|(index, operand)| match operand.ty.pointer {
                Some(_) => format!("[${index}]"),
                None => format!("${index}"),
            });
    let list: Vec<_> = results.into_iter().chain(operands).collect();
    format!("{text} {}", list.join(", ")).trim_end().into()
}

/// Replaces names by numbers, groups by their members, and `$type(x)` by the LLVM type.
fn number_holes(text: &str, prototype: &Prototype, code: &Code) -> String {
    let list = |prefix: &str, range: std::ops::Range<usize>| {
        range
            .map(|index| format!("{prefix}{index}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let operand = |name| {
        prototype
            .param(name)
            .ok()
            .filter(|&index| index < code.operands.len())
    };
    let replace = |name, argument| match (name, argument) {
        ("r", None) if !code.results.is_empty() => Some(list("$r", 0..code.results.len())),
        ("type", Some("r")) => code.results.first().map(|ty| ty.llvm()),
        ("type", Some(name)) => operand(name).map(|index| code.llvm_type(index)),
        ("typed", Some(name)) => {
            let range = prototype
                .lookup(name)
                .filter(|range| range.end <= code.operands.len())?;
            Some(
                range
                    .map(|index| code.typed_operand(index))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        }
        ("bits", Some(name)) => operand(name).map(|index| format!("$bits({index})")),
        (name, None) if !name.is_empty() => prototype.lookup(name).map(|range| list("$", range)),
        _ => None,
    };
    let rewrite = |part| match part {
        Part::Text(text) => text.into(),
        Part::Hole(name, argument) => replace(name, argument).unwrap_or_else(|| match argument {
            Some(argument) => format!("${name}({argument})"),
            None => format!("${name}"),
        }),
    };
    parts(text).into_iter().map(rewrite).collect()
}

fn verify(code: &Code, needs: &Requirement) -> Result<(), String> {
    let Some(sample) = Target::all().next().map(Config::newest) else {
        return Ok(());
    };
    code.llvm_template(&sample)?;
    match code.ptx_template(&sample) {
        Some(template) => template.map(drop),
        None if needs.is_amd_only() => Ok(()),
        None => Err("the row works on NVIDIA GPUs, but has no `ptx`".into()),
    }
}

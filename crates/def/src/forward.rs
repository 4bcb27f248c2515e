//! The `calls` clause: a builtin that hands its arguments, or what they point to, to another row.

use crate::clauses::requirement;
use crate::prototype::Prototype;
use crate::table::Table;
use crate::text::split_outside;
use crate::{Definition, Destination, Element, Recipe, Scalar, Source, Type, Variant};

/// Reads `NAME(items) -> items`, and adds the callee's needs and effects to `definition`.
pub(crate) fn variant(
    call: &str,
    prototype: &Prototype,
    table: &Table,
    definition: &mut Definition,
) -> Result<Variant, String> {
    let malformed = "expected `calls NAME(ARGUMENTS) -> RESULTS`";
    let (call, results) = call.split_once(" -> ").unwrap_or((call, ""));
    let (name, operands) = call
        .strip_suffix(')')
        .and_then(|c| c.split_once('('))
        .ok_or(malformed)?;
    let (index, callee) = table
        .get(name)
        .ok_or(format!("`{name}` is not defined above"))?;
    let [
        Variant {
            recipe: Recipe::Code(code),
            ..
        },
    ] = callee.variants.as_slice()
    else {
        return Err(format!("`{name}` must have exactly one recipe of its own"));
    };

    let operand_types: Vec<_> = code.operands.iter().map(|operand| operand.ty).collect();
    let argument = |name: &str, ty: Type| {
        let index = prototype.param(name)?;
        let fits = prototype.signature.params[index].ty.llvm() == ty.llvm();
        fits.then_some(Source::Argument(index))
            .ok_or(format!("`{name}` is not a `{ty}`"))
    };
    let operands = items(operands, &operand_types, prototype, argument, Source::Load)?;
    let returned = |name: &str, _| match name {
        "return" => Ok(Destination::Return),
        _ => Err(format!("expected `return` or `{name}[COUNT]`")),
    };
    let results = items(
        results,
        &code.results,
        prototype,
        returned,
        Destination::Store,
    )?;
    let returns = results
        .iter()
        .filter(|&&result| result == Destination::Return)
        .count();
    if returns != prototype.signature.results.len() {
        return Err("the results that are returned do not fit the prototype".into());
    }

    definition.requirement = requirement(&definition.requirement)?
        .and(requirement(&callee.requirement)?)
        .to_string();
    definition.effects = callee.effects;
    definition.effects.reads |= operands
        .iter()
        .any(|source| matches!(source, Source::Load(_)));
    definition.effects.writes |= returns < results.len();
    let argument_count = prototype.signature.params.len();
    Ok(Variant {
        argument_count,
        conditions: Vec::new(),
        requirement: definition.requirement.clone(),
        operands,
        results,
        recipe: Recipe::Forward(index),
    })
}

/// One entry for each of `types`. `name[COUNT]` gives that many elements; any other item one.
fn items<T>(
    list: &str,
    types: &[Type],
    prototype: &Prototype,
    plain: impl Fn(&str, Type) -> Result<T, String>,
    in_memory: fn(Element) -> T,
) -> Result<Vec<T>, String> {
    let wrong_count = || {
        format!(
            "`{list}` does not give the {} values of the callee",
            types.len()
        )
    };
    let mut remaining = types.iter().copied();
    let mut entries = Vec::new();
    for item in split_outside(list, ',') {
        let Some((name, count)) = item.strip_suffix(']').and_then(|item| item.split_once('['))
        else {
            entries.push(plain(item, remaining.next().ok_or_else(wrong_count)?)?);
            continue;
        };
        let argument = prototype.param(name)?;
        let pointer = prototype.signature.params[argument].ty;
        pointer
            .pointer
            .ok_or(format!("`{name}` is not a pointer"))?;
        for index in 0..count
            .parse()
            .map_err(|_| format!("`{count}` is not a count"))?
        {
            let value = remaining.next().ok_or_else(wrong_count)?;
            let ty = if value.scalar == Scalar::Bool {
                pointer.pointee()
            } else {
                value
            };
            entries.push(in_memory(Element {
                argument,
                offset: index * ty.size(),
                ty,
            }));
        }
    }
    if remaining.len() == 0 {
        Ok(entries)
    } else {
        Err(wrong_count())
    }
}

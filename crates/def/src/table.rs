//! Collects rows into definitions.

use std::collections::HashMap;

use crate::clauses::requirement;
use crate::{Definition, Signature};

/// The key of a name in the perfect hash maps (FNV-1a). Unlike a string, it needs no relocation.
pub fn name_hash(name: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    name.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

#[derive(Default)]
pub(crate) struct Table {
    pub definitions: Vec<Definition>,
    /// The last definition of each name.
    indices: HashMap<String, usize>,
}

impl Table {
    pub fn get(&self, name: &str) -> Option<(usize, &Definition)> {
        self.indices
            .get(name)
            .map(|&index| (index, &self.definitions[index]))
    }

    /// A row with a known name is one more variant if its types agree, and else an overload.
    pub fn add(&mut self, new: Definition) -> Result<(), String> {
        if let Some(&index) = self.indices.get(&new.name) {
            if types_agree(&self.definitions[index].signature, &new.signature) {
                return merge(&mut self.definitions[index], new);
            }
            if index + 1 != self.definitions.len() {
                return Err("an overload must follow the other rows of its name".into());
            }
        }
        self.indices
            .insert(new.name.clone(), self.definitions.len());
        self.definitions.push(new);
        Ok(())
    }
}

fn types_agree(a: &Signature, b: &Signature) -> bool {
    a.results == b.results && a.params.iter().zip(&b.params).all(|(a, b)| a.ty == b.ty)
}

fn merge(known: &mut Definition, new: Definition) -> Result<(), String> {
    let variant = new
        .variants
        .into_iter()
        .next()
        .ok_or("the name is already defined")?;
    let is_hidden = known.variants.iter().any(|earlier| {
        earlier.argument_count == variant.argument_count
            && earlier
                .conditions
                .iter()
                .all(|condition| variant.conditions.contains(condition))
    });
    if is_hidden {
        return Err("an earlier row already takes every call that this one would".into());
    }
    if known.effects != new.effects {
        return Err("the rows of one name must agree in `effects`".into());
    }
    if known.requirement != new.requirement {
        let either = requirement(&known.requirement)?.or(requirement(&new.requirement)?);
        known.requirement = either.to_string();
    }
    known.variants.push(variant);
    let signature = &mut known.signature;
    signature.required = signature.required.min(new.signature.required);
    for (index, param) in new.signature.params.into_iter().enumerate() {
        match signature
            .params
            .get_mut(index)
            .map(|known| (&mut known.constant, &param.constant))
        {
            Some((Some(values), Some(more))) => values.extend(more),
            Some((None, None)) => {}
            Some(_) => return Err("the rows of one name must agree in what is `const`".into()),
            None => signature.params.push(param),
        }
    }
    Ok(())
}

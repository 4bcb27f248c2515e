//! The LLVM half of a recipe.

use crate::text::split_outside;
use crate::{Code, Intrinsic, Llvm, Type};

impl Code {
    /// Reads an `llvm` clause whose operands are numbered. `~` stands for `own_name`.
    pub(crate) fn read_llvm(&self, text: &str, own_name: &str) -> Llvm {
        let text = text.replace('~', own_name);
        if !text.starts_with("llvm.") {
            return Llvm::Text(text);
        }
        let call = text.strip_suffix(')').and_then(|text| text.split_once('('));
        let name = call.map_or(text.as_str(), |call| call.0);
        let overloaded = name.strip_suffix('>').and_then(|name| name.split_once('<'));
        let (base, types) = overloaded.unwrap_or((name, ""));
        let mangle = |word: &str| self.type_of_hole(word).map_or(word.into(), Type::mangled);
        let overload = types.split('.').map(mangle).collect::<Vec<_>>().join(".");
        Llvm::Call(
            Intrinsic {
                base: base.into(),
                overload,
            },
            call.map(|call| call.1.into()),
        )
    }

    fn type_of_hole(&self, hole: &str) -> Option<Type> {
        match hole.strip_prefix('$')? {
            "r0" => self.results.first().copied(),
            index => Some(self.operands.get(index.parse::<usize>().ok()?)?.ty),
        }
    }

    pub(crate) fn typed_operand(&self, operand: usize) -> String {
        format!("{} ${operand}", self.llvm_type(operand))
    }

    pub(crate) fn llvm_type(&self, operand: usize) -> String {
        match &self.inferred_space {
            Some(inferred) if inferred.operand == operand => "ptr addrspace($space)".into(),
            _ => self.operands[operand].ty.llvm(),
        }
    }

    /// The recipe as instructions, with calls written out.
    pub fn llvm_text(&self) -> String {
        let (intrinsic, arguments) = match &self.llvm {
            Llvm::Text(text) => return text.clone(),
            Llvm::Call(intrinsic, arguments) => (intrinsic, arguments),
        };
        let typed = |operand: usize| self.typed_operand(operand);
        let argument = |text: &str| {
            let operand = text.strip_prefix('$').and_then(|index| index.parse().ok());
            operand
                .filter(|&index| index < self.operands.len())
                .map_or_else(|| text.into(), typed)
        };
        let arguments: Vec<String> = match arguments {
            Some(list) => split_outside(list, ',').into_iter().map(argument).collect(),
            None => (0..self.operands.len()).map(typed).collect(),
        };
        let call = format!("@{}({})", intrinsic.name(), arguments.join(", "));
        let results: Vec<_> = self.results.iter().map(|ty| ty.llvm()).collect();
        match results.as_slice() {
            [] => format!("call void {call}"),
            [result] => format!("$r0 = call {result} {call}"),
            _ => {
                let tuple = format!("{{ {} }}", results.join(", "));
                let extract =
                    |index| format!("; $r{index} = extractvalue {tuple} $tmp(all), {index}");
                let extracts: String = (0..results.len()).map(extract).collect();
                format!("$tmp(all) = call {tuple} {call}{extracts}")
            }
        }
    }

    /// The intrinsics that the recipe calls, with a generic pointer where the space is inferred.
    pub fn intrinsics(&self) -> Vec<String> {
        calls(&self.llvm_text())
            .map(|call| call.name.replace("$space", "0"))
            .collect()
    }
}

struct Call<'a> {
    result: &'a str,
    name: &'a str,
    arguments: &'a str,
}

fn calls(text: &str) -> impl Iterator<Item = Call<'_>> {
    split_outside(text, ';')
        .into_iter()
        .filter_map(|instruction| {
            let (result, callee) = instruction.split_once("call ")?.1.split_once(" @")?;
            let (name, arguments) = callee.strip_suffix(')')?.split_once('(')?;
            Some(Call {
                result,
                name,
                arguments,
            })
        })
}

/// A declaration for each function that `text` calls.
pub(crate) fn declarations(text: &str) -> Vec<String> {
    fn type_of(argument: &str) -> &str {
        argument
            .rsplit_once(' ')
            .map_or(argument, |(ty, _value)| ty)
    }
    let declare = |call: Call| {
        let types: Vec<_> = split_outside(call.arguments, ',')
            .into_iter()
            .map(type_of)
            .collect();
        format!(
            "declare {} @{}({})",
            call.result,
            call.name,
            types.join(", ")
        )
    };
    calls(text).map(declare).collect()
}

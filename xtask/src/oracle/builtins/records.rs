//! Clang's own lists of builtins, from the headers of its library.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use regex::Regex;
use warplens_db::{AddressSpace, Builtin, Pointer, Scalar, Type};
use warplens_target::Config;

use crate::tools;

/// A builtin as Clang declares it.
pub struct Record {
    /// Result and parameters in Clang's encoding, such as `iiD*Ii`.
    types: String,
    /// Terms that must all hold, between commas. Each has alternatives, between bars.
    features: String,
}

pub type Records = BTreeMap<String, Record>;

pub fn nvptx() -> Result<Records> {
    let pattern =
        r"StrOffsets\{\d+ /\* (\w+) \*/, \d+ /\* (\S+) \*/, \d+ /\* \S* \*/, \d+ /\* (\S*) \*/";
    read("BuiltinsNVPTX.inc", pattern)
}

pub fn amdgcn() -> Result<Records> {
    let pattern =
        r#"(?m)^\w*BUILTIN\((__builtin_amdgcn_\w+),\s*"(\S+)",\s*"\w*"(?:,\s*"([^"]*)")?"#;
    read("BuiltinsAMDGPU.def", pattern)
}

fn read(file: &str, pattern: &str) -> Result<Records> {
    let folder = tools::run(tools::llvm("llvm-config")?.arg("--includedir"))?.into_stdout()?;
    let path = Path::new(folder.trim()).join("clang/Basic").join(file);
    let text = std::fs::read_to_string(&path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let record = |found: regex::Captures| {
        let features = found.get(3).map_or("", |features| features.as_str()).into();
        (
            found[1].to_string(),
            Record {
                types: found[2].into(),
                features,
            },
        )
    };
    Ok(Regex::new(pattern)?
        .captures_iter(&text)
        .map(record)
        .collect())
}

impl Record {
    /// Whether Clang takes the builtin for an NVIDIA target and PTX version.
    pub fn accepts(&self, config: &Config) -> bool {
        let ptx = format!("ptx{}{}", config.ptx.major, config.ptx.minor);
        let is_on = |feature: &str| feature == ptx || feature == config.target.name();
        self.features
            .split_terminator(',')
            .all(|term| term.split(['(', '|', ')']).any(is_on))
    }

    /// The types, result first, and whether each must be a constant.
    fn decode(&self) -> Option<Vec<(Type, bool)>> {
        let mut rest = self.types.trim_end_matches('.');
        let mut types = Vec::new();
        while !rest.is_empty() {
            // In two records the mark of a constant follows that of the sign.
            let is_constant = eat(&mut rest, "I") || rest.starts_with("UIi");
            types.push((decode_type(&mut rest)?, is_constant));
        }
        Some(types)
    }
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix)
        .map(|after| *rest = after)
        .is_some()
}

fn number(rest: &mut &str) -> Option<u8> {
    let (digits, after) = rest.split_at(
        rest.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(rest.len()),
    );
    *rest = after;
    digits.parse().ok()
}

#[rustfmt::skip]
const SCALARS: &[(&str, Scalar)] = &[
    ("v", Scalar::Void), ("b", Scalar::Bool), ("c", Scalar::Char), ("Sc", Scalar::SChar),
    ("Uc", Scalar::UChar), ("s", Scalar::Short), ("Us", Scalar::UShort), ("i", Scalar::Int),
    ("Ui", Scalar::UInt), ("Zi", Scalar::Int), ("UZi", Scalar::UInt), ("Li", Scalar::Long),
    ("ULi", Scalar::ULong), ("LUi", Scalar::ULong), ("z", Scalar::ULong), ("LLi", Scalar::LongLong),
    ("Wi", Scalar::LongLong), ("ULLi", Scalar::ULongLong), ("UWi", Scalar::ULongLong),
    ("WUi", Scalar::ULongLong), ("h", Scalar::Half), ("x", Scalar::Half), ("y", Scalar::BFloat),
    ("ZUi", Scalar::UInt), ("UIi", Scalar::UInt), ("Si", Scalar::Int), ("Ss", Scalar::Short),
    ("f", Scalar::Float), ("d", Scalar::Double),
];

fn decode_type(rest: &mut &str) -> Option<Type> {
    let mut pointee = Pointer {
        space: AddressSpace::GENERIC,
        is_const: false,
        is_volatile: false,
    };
    if eat(rest, "Qb") {
        let pointer = Some(Pointer {
            space: AddressSpace::BUFFER,
            ..pointee
        });
        return Some(Type {
            scalar: Scalar::Void,
            lanes: 1,
            pointer,
        });
    }
    if eat(rest, "Qt") {
        let pointer = Some(Pointer {
            is_const: true,
            ..pointee
        });
        return Some(Type {
            scalar: Scalar::Int,
            lanes: 8,
            pointer,
        });
    }
    let lanes = if eat(rest, "V") || eat(rest, "E") {
        number(rest)?
    } else {
        1
    };
    let scalar = SCALARS.iter().find(|(code, _)| eat(rest, code))?.1;
    pointee.is_const = eat(rest, "C");
    pointee.is_volatile = eat(rest, "D");
    let pointer = eat(rest, "*").then(|| Pointer {
        space: AddressSpace(number(rest).unwrap_or(0)),
        ..pointee
    });
    Some(Type {
        scalar,
        lanes,
        pointer,
    })
}

/// Where the rows differ from the records in name, type or what must be constant.
///
/// A row may ask for more constants than its record: Clang checks the rest in code.
pub fn signature_problems(records: &Records, rows: impl Iterator<Item = Builtin>) -> Vec<String> {
    let unknown = rows.filter(|row| !row.is_intrinsic() && !records.contains_key(row.name()));
    let mut problems: Vec<_> = unknown.map(|row| format!("Clang has no {row}")).collect();
    for (name, record) in records {
        let Some(row) = Builtin::from_name(name) else {
            problems.push(format!("{name} is missing"));
            continue;
        };
        let signature = row.signature();
        let void = Type {
            scalar: Scalar::Void,
            lanes: 1,
            pointer: None,
        };
        let params = signature.params[..signature.required].iter();
        let ours = std::iter::once((signature.results.first().copied().unwrap_or(void), false))
            .chain(params.map(|param| (param.ty, param.constant.is_some())));
        let fits =
            |(ours, theirs): ((Type, bool), (Type, bool))| ours.0 == theirs.0 && ours.1 >= theirs.1;
        let agree = record.decode().is_some_and(|theirs| {
            theirs.len() == signature.required + 1 && ours.zip(theirs).all(fits)
        });
        if !agree || record.types.ends_with('.') != (signature.required < signature.params.len()) {
            problems.push(format!(
                "`{}` is `{}` in Clang",
                row.prototype(),
                record.types
            ));
        }
    }
    problems
}

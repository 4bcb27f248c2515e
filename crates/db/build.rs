//! Expands the tables into data that needs no work, not even relocation, when a process starts.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use warplens_def::{Definition, name_hash};

fn main() {
    if let Err(error) = generate() {
        println!("cargo::error={error}");
    }
}

fn generate() -> Result<(), Box<dyn Error>> {
    let mut root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    // A published crate has its own copy of the tables, which `cargo xtask package` puts there.
    if !root.join("builtins.def").exists() {
        root.push("../..");
    }
    let definitions = warplens_def::read(|file| {
        println!("cargo::rerun-if-changed={}", root.join(file).display());
        fs::read_to_string(root.join(file)).map_err(|error| error.to_string())
    })?;

    let (mut names, mut records) = (String::new(), Vec::new());
    let mut offsets = vec![(0, 0)];
    for definition in &definitions {
        names.push_str(&definition.name);
        records.extend(postcard::to_allocvec(definition).map_err(|error| error.to_string())?);
        offsets.push((names.len(), records.len()));
    }
    let code = format!(
        "const COUNT: usize = {};\n\
         /// Where each row starts in `NAMES` and in `RECORDS`, and where the last one ends.\n\
         static OFFSETS: [(u32, u32); COUNT + 1] = {offsets:?};\n{}{}",
        definitions.len(),
        name_index(&definitions),
        intrinsic_index(&definitions),
    );
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(out.join("names.txt"), names)?;
    fs::write(out.join("records.bin"), records)?;
    Ok(fs::write(out.join("index.rs"), code)?)
}

fn name_index(definitions: &[Definition]) -> String {
    let mut map = phf_codegen::Map::new();
    let mut index = 0;
    for overloads in definitions.chunk_by(|a, b| a.name == b.name) {
        map.entry(name_hash(&overloads[0].name), index.to_string());
        index += overloads.len();
    }
    format!("static BY_NAME: phf::Map<u64, u16> = {};\n", map.build())
}

/// Maps the base name of an intrinsic to a range of `INTRINSIC_ROWS`, one row for each overload.
fn intrinsic_index(definitions: &[Definition]) -> String {
    let mut bases: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for (index, definition) in definitions.iter().enumerate() {
        if let Some(intrinsic) = definition.own_intrinsic() {
            bases
                .entry(&intrinsic.base)
                .or_default()
                .entry(&intrinsic.overload)
                .or_insert(index);
        }
    }
    let mut map = phf_codegen::Map::new();
    let mut rows: Vec<usize> = Vec::new();
    for (base, overloads) in bases {
        map.entry(
            name_hash(base),
            format!("({}, {})", rows.len(), rows.len() + overloads.len()),
        );
        rows.extend(overloads.values());
    }
    format!(
        "static BY_INTRINSIC: phf::Map<u64, (u16, u16)> = {};\n\
         static INTRINSIC_ROWS: [u16; {}] = {rows:?};\n",
        map.build(),
        rows.len(),
    )
}

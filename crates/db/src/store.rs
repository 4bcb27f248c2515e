//! The generated data.

use once_cell::race::OnceBox;
use warplens_def::{Definition, name_hash};
use warplens_target::Requirement;

include!(concat!(env!("OUT_DIR"), "/index.rs"));
static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/names.txt"));
static RECORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/records.bin"));

pub const ROW_COUNT: u16 = COUNT as u16;

pub struct Row {
    pub definition: Definition,
    pub requirement: Requirement,
    /// An atomic has over a hundred variants, and a unit uses one or two.
    variant_requirements: Vec<OnceBox<Requirement>>,
}

impl Row {
    pub fn variant_requirement(&self, index: usize) -> &Requirement {
        let text = &self.definition.variants[index].requirement;
        self.variant_requirements[index].get_or_init(|| parse(text).into())
    }
}

fn parse(requirement: &str) -> Requirement {
    Requirement::parse(requirement).expect("a checked table")
}

pub fn name(index: u16) -> &'static str {
    let index = usize::from(index);
    &NAMES[OFFSETS[index].0 as usize..OFFSETS[index + 1].0 as usize]
}

pub fn row(index: u16) -> &'static Row {
    static DECODED: [OnceBox<Row>; COUNT] = [const { OnceBox::new() }; COUNT];
    let index = usize::from(index);
    DECODED[index].get_or_init(|| {
        let record = &RECORDS[OFFSETS[index].1 as usize..];
        let definition: Definition =
            postcard::from_bytes(record).expect("the build script wrote it");
        let requirement = parse(&definition.requirement);
        let variant_requirements = definition.variants.iter().map(|_| OnceBox::new()).collect();
        Box::new(Row {
            definition,
            requirement,
            variant_requirements,
        })
    })
}

/// The first row with this name.
pub fn by_name(wanted: &str) -> Option<u16> {
    BY_NAME
        .get(&name_hash(wanted))
        .copied()
        .filter(|&index| name(index) == wanted)
}

/// The rows that may be overloads of this intrinsic. Only the hash is compared.
pub fn by_intrinsic(base: &str) -> &'static [u16] {
    let (start, end) = BY_INTRINSIC
        .get(&name_hash(base))
        .copied()
        .unwrap_or_default();
    &INTRINSIC_ROWS[start.into()..end.into()]
}

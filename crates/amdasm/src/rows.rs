//! The measured table, which is indexed when the first AMD assembly is met.

use std::collections::HashMap;
use std::sync::LazyLock;

use warplens_target::Requirement;

const TEXT: &str = include_str!("rows.txt");

/// The text of each word's requirement.
static ROWS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| rows().collect());

fn rows() -> impl Iterator<Item = (String, &'static str)> {
    let mut requirement = "";
    let lines = TEXT.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(move |line| {
        let heading = line.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        requirement = heading.unwrap_or(requirement);
        let requirement = requirement;
        let words = line
            .split_ascii_whitespace()
            .filter(move |_| heading.is_none());
        words.flat_map(move |word| {
            let (stem, endings) = word
                .trim_end_matches('}')
                .split_once('{')
                .unwrap_or((word, ""));
            endings
                .split(',')
                .map(move |ending| (format!("{stem}{ending}"), requirement))
        })
    })
}

/// Where a mnemonic assembles, or a modifier that is named by its [`modifier_key`].
pub fn requirement_of(word: &str) -> Option<Requirement> {
    ROWS.get(word)
        .map(|text| Requirement::parse(text).expect("the rows are generated"))
}

/// Every mnemonic, in order.
pub fn mnemonics() -> Vec<&'static str> {
    let all = ROWS.keys().filter(|word| !word.contains('/'));
    let mut all: Vec<_> = all.map(String::as_str).collect();
    all.sort_unstable();
    all
}

/// The mnemonic that a misspelt one may mean.
pub fn nearest(name: &str) -> Option<&'static str> {
    let all = mnemonics()
        .into_iter()
        .map(|it| (strsim::osa_distance(name, it), it));
    all.min()
        .filter(|nearest| nearest.0 <= 2)
        .map(|nearest| nearest.1)
}

/// Modifiers are measured for each kind of instruction: `global/glc`, `global_atomic/nt`, `v/row_shr`.
pub fn modifier_key(mnemonic: &str, modifier: &str) -> String {
    let mut parts = mnemonic.split('_');
    let unit = parts.next().unwrap_or_default();
    let kind = parts
        .find(|it| ["load", "store", "atomic"].contains(it))
        .filter(|_| unit != "ds");
    let name = modifier.split([':', '(']).next().unwrap_or_default();
    // Both sources are selected in the same encoding.
    let name = if name == "src1_sel" { "src0_sel" } else { name };
    match kind {
        Some(kind) => format!("{unit}_{kind}/{name}"),
        None => format!("{unit}/{name}"),
    }
}

pub(crate) fn has_known_prefix(name: &str) -> bool {
    let units = [
        "v_", "s_", "ds_", "flat_", "global_", "scratch_", "buffer_", "tbuffer_", "image_",
    ];
    units.iter().any(|unit| name.starts_with(unit))
}

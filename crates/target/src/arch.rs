//! Lists of targets, as build systems spell them.

use std::fmt;

use crate::{Suffix, Target, TargetSet, Versions, products};

/// As in "NVIDIA GeForce RTX 4070 Ti Super".
const MOST_WORDS_IN_A_NAME: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchError {
    Unknown(String),
    /// A list, range or group that selects no target.
    Empty(String),
    Native,
}

/// Reads the value of `--arch`.
///
/// Ranges and groups such as `all` give only the targets that `versions` can build. A target that
/// is named is always included, so that the caller can say why it cannot be built.
pub fn parse_arch_list(list: &str, versions: Versions) -> Result<TargetSet, ArchError> {
    let mut targets = TargetSet::EMPTY;
    for part in list.split([',', ';']) {
        let words: Vec<&str> = part.split_whitespace().collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (count, named) = leading_item(rest, versions)?;
            targets |= named;
            rest = &rest[count..];
        }
    }
    if targets.is_empty() {
        return Err(ArchError::Empty(list.into()));
    }
    Ok(targets)
}

/// How many of `words` the first item takes, and its targets.
fn leading_item(words: &[&str], versions: Versions) -> Result<(usize, TargetSet), ArchError> {
    let (item, lower) = (words[0], words[0].to_ascii_lowercase());
    if let Some(target) = single(&lower) {
        return Ok((1, target.into()));
    }
    for count in (1..=words.len().min(MOST_WORDS_IN_A_NAME)).rev() {
        if let Some(target) = products::product(&words[..count].join(" "), versions) {
            return Ok((count, target.into()));
        }
    }
    match group(&lower).map(|group| versions.supported(group)) {
        Some(group) if group.is_empty() => Err(ArchError::Empty(item.into())),
        Some(group) => Ok((1, group)),
        None if lower == "native" => Err(ArchError::Native),
        None => {
            let is_number = |word: &&&str| word.len() == 4 && word.parse::<u16>().is_ok();
            let name = &words[..1 + words[1..].iter().take_while(is_number).count()];
            Err(ArchError::Unknown(name.join(" ")))
        }
    }
}

fn group(item: &str) -> Option<TargetSet> {
    match item {
        "all" | "nvidia" => Some(TargetSet::nvidia()),
        "amd" => Some(TargetSet::amd()),
        "all-major" => Some(TargetSet::matching(|target| {
            target.suffix() == Suffix::None && target.sm().is_some_and(|sm| sm % 10 == 0)
        })),
        _ => {
            let Some((low, high)) = item.split_once("..") else {
                return products::generation(item);
            };
            let end = |name| single(name).or_else(|| products::product(name, Versions::default()));
            let (low, high) = (end(low)?, end(high)?);
            // Suffixed targets belong to a range only where it names them.
            let named = |t: Target| t.suffix() == Suffix::None || t == low || t == high;
            (low.vendor() == high.vendor())
                .then(|| TargetSet::matching(|t| (low..=high).contains(&t) && named(t)))
        }
    }
}

fn single(item: &str) -> Option<Target> {
    if item.starts_with("gfx") {
        // Settings such as `:xnack+` change no builtin.
        return Target::from_name(item.split(':').next()?);
    }
    let item = ["+ptx", "-real", "-virtual"]
        .iter()
        .find_map(|s| item.strip_suffix(s))
        .unwrap_or(item);
    let prefixes = ["sm_", "sm", "compute_", "lto_"];
    let number = prefixes
        .iter()
        .find_map(|prefix| item.strip_prefix(prefix))
        .unwrap_or(item);
    match number.split_once('.') {
        Some((major, minor)) if minor.trim_end_matches(['a', 'f']).len() == 1 => {
            Target::from_name(&format!("sm_{major}{minor}"))
        }
        _ => Target::from_name(&format!("sm_{number}")),
    }
}

impl fmt::Display for ArchError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown(item) => {
                let is_amd = item.to_ascii_lowercase().starts_with("gfx");
                let known = if is_amd {
                    TargetSet::amd()
                } else {
                    TargetSet::nvidia()
                };
                write!(f, "unknown target `{item}`; known are {known}, ")?;
                write!(f, "and names such as A100, RTX 4090, MI300X and Ampere")
            }
            Self::Empty(item) => write!(f, "`{item}` selects no target"),
            Self::Native => write!(
                f,
                "`native` asks a GPU; name the target instead, as in sm_86"
            ),
        }
    }
}

impl std::error::Error for ArchError {}

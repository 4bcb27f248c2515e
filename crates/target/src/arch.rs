//! Lists of targets, as build systems spell them.

use std::fmt;

use crate::{Suffix, Target, TargetSet, Versions};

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
    let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    for item in list.split(is_separator).filter(|item| !item.is_empty()) {
        let lower = item.to_ascii_lowercase();
        if let Some(target) = single(&lower) {
            targets.insert(target);
        } else if let Some(group) = group(&lower) {
            let group = versions.supported(group);
            if group.is_empty() {
                return Err(ArchError::Empty(item.into()));
            }
            targets |= group;
        } else if lower == "native" {
            return Err(ArchError::Native);
        } else {
            return Err(ArchError::Unknown(item.into()));
        }
    }
    if targets.is_empty() {
        return Err(ArchError::Empty(list.into()));
    }
    Ok(targets)
}

fn group(item: &str) -> Option<TargetSet> {
    match item {
        "all" | "nvidia" => Some(TargetSet::nvidia()),
        "amd" => Some(TargetSet::amd()),
        "all-major" => Some(TargetSet::matching(|target| {
            target.suffix() == Suffix::None && target.sm().is_some_and(|sm| sm % 10 == 0)
        })),
        _ => {
            let (low, high) = item.split_once("..")?;
            let (low, high) = (single(low)?, single(high)?);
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
                write!(f, "unknown target `{item}`; known are {known}")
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

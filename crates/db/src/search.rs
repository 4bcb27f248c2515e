//! Finding rows by something other than their name.

use crate::{AddressSpace, Builtin, store};

const PREFIXES: [&str; 8] = [
    "__nvvm_",
    "__builtin_amdgcn_",
    "__builtin_ptx_",
    "__hmma_m",
    "__imma_m",
    "__bmma_m",
    "__dmma_m",
    "__mma_",
];

/// Whether a name looks like one of Clang's GPU builtins, known or not.
pub fn has_builtin_prefix(name: &str) -> bool {
    PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

impl Builtin {
    /// The rows that a declaration with `__asm("label")` can mean.
    ///
    /// There are several only if the label leaves out the types of an overloaded intrinsic; then
    /// the declaration's types decide. A row has a generic pointer where the label names a space.
    pub fn from_intrinsic(label: &str) -> Vec<Builtin> {
        let ends = label
            .match_indices('.')
            .map(|(end, _)| end)
            .chain([label.len()]);
        for end in ends.rev() {
            let (base, overload) = (&label[..end], label.get(end + 1..));
            let rows = store::by_intrinsic(base).iter().map(|&index| Self(index));
            let found: Vec<_> = rows.filter(|row| row.is_overload(base, overload)).collect();
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn is_overload(self, base: &str, overload: Option<&str>) -> bool {
        let Some(own) = self.definition().own_intrinsic() else {
            return false;
        };
        let inferred = self
            .operations()
            .filter_map(|operation| operation.inferred_space());
        let mut spaces = inferred
            .flat_map(|inferred| &inferred.spaces)
            .chain([&AddressSpace::GENERIC]);
        let spelled = |space: &AddressSpace| own.overload.replace("$space", &space.0.to_string());
        own.base == base && overload.is_none_or(|overload| spaces.any(|s| spelled(s) == overload))
    }

    /// Every row that can become this intrinsic, named with or without its overloaded types.
    pub fn using_intrinsic(label: &str) -> Vec<Builtin> {
        let own = Self::from_intrinsic(label);
        let mut names: Vec<_> = own.iter().flat_map(|row| row.intrinsics()).collect();
        let is_known = !names.is_empty();
        names.push(label.into());
        let uses = |name: &String| names.contains(name) || !is_known && is_overload_of(name, label);
        Self::all()
            .filter(|row| row.intrinsics().iter().any(uses))
            .collect()
    }

    /// Every row that can become this PTX instruction. `query` is a special register, or an opcode
    /// with any of its modifiers, in any order: `%clusterid`, `shfl.sync`, `cvt.f32.rni`.
    pub fn using_ptx(query: &str) -> Vec<Builtin> {
        let matches = |instruction: &String| {
            instruction.split(' ').any(|word| {
                let mut wanted = query.split('.');
                word.split('.').next() == wanted.next()
                    && wanted.all(|modifier| word.split('.').any(|own| own == modifier))
            })
        };
        Self::all()
            .filter(|row| row.ptx().iter().any(matches))
            .collect()
    }

    /// The row whose name, or intrinsic's name, a misspelt one most likely means.
    pub fn nearest(name: &str) -> Option<Builtin> {
        let limit = (name.len() / 4).clamp(1, 6);
        let distance = |other: &str| {
            let is_close = other.len().abs_diff(name.len()) <= limit;
            is_close
                .then(|| strsim::osa_distance(name, other))
                .filter(|&edits| edits <= limit)
        };
        let scored = Self::all().filter_map(|row| {
            let own = name
                .starts_with("llvm.")
                .then(|| row.definition().own_intrinsic())
                .flatten();
            Some((distance(own.map_or(row.name(), |own| &own.base))?, row))
        });
        scored.min().map(|(_, row)| row)
    }
}

/// Whether `name` is `base` followed by mangled types, such as `.v2f16` or `.p3`.
fn is_overload_of(name: &str, base: &str) -> bool {
    let is_type = |word: &str| {
        word.starts_with(['f', 'i', 'p', 'v', 'b']) && word.ends_with(|c: char| c.is_ascii_digit())
    };
    let types = name
        .strip_prefix(base)
        .and_then(|rest| rest.strip_prefix('.'));
    types.is_some_and(|types| types.split('.').all(is_type))
}

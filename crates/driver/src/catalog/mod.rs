//! The three kinds of knowledge as one list, for `list`, `explain` and editors: builtins and
//! intrinsics, CUDA functions, and PTX instructions.

mod amd_instructions;
mod cursor;
mod functions;
mod gpus;
mod instructions;
mod releases;

use globset::GlobBuilder;
use rustc_hash::FxHashSet;
use warplens_db::Builtin;
use warplens_diagnostic::Code;
use warplens_headers::Replacement;
use warplens_target::{Requirement, Selection, Target, TargetSet, Versions, parse_arch_list};

use crate::Error;
pub(crate) use cursor::is_asm;
pub use cursor::{call_at, completions_at, subject_at};
pub(crate) use functions::depends_on_target;
pub use gpus::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function or variable of the CUDA device API.
    Cuda,
    Builtin,
    /// An LLVM intrinsic for which Clang has no builtin.
    Intrinsic,
    /// An instruction form, a modifier or a special register.
    Ptx,
    /// A mnemonic of AMD assembly.
    AmdAssembly,
}

/// One overload or form, with the links below it in the chain from function to instruction.
#[derive(Clone, Debug)]
pub struct Entry {
    pub kind: Kind,
    pub name: String,
    pub signature: String,
    pub requires: Requirement,
    pub builtins: Vec<String>,
    pub intrinsics: Vec<String>,
    pub ptx: Vec<String>,
    /// What must be included.
    pub header: Option<&'static str>,
    pub note: Option<String>,
}

pub enum Explanation {
    Code(Code),
    Target(Target),
    /// A generation or a range.
    Targets(TargetSet),
    Entries {
        /// What has the name.
        entries: Vec<Entry>,
        /// The links above them: the builtins and CUDA functions that lead there.
        users: Vec<Entry>,
    },
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cuda => "cuda",
            Self::Builtin => "builtin",
            Self::Intrinsic => "intrinsic",
            Self::Ptx => "ptx",
            Self::AmdAssembly => "amd-asm",
        }
    }
}

impl Entry {
    fn new(kind: Kind, name: String, signature: String, requires: Requirement) -> Self {
        Self {
            kind,
            name,
            signature,
            requires,
            builtins: Vec::new(),
            intrinsics: Vec::new(),
            ptx: Vec::new(),
            header: None,
            note: None,
        }
    }

    fn of_builtin(builtin: Builtin) -> Self {
        let kind = match builtin.is_intrinsic() {
            true => Kind::Intrinsic,
            false => Kind::Builtin,
        };
        let requires = builtin.requirement().clone();
        Self {
            intrinsics: builtin.intrinsics(),
            ptx: builtin.ptx(),
            note: builtin.note().map(str::to_owned),
            ..Self::new(kind, builtin.name().into(), builtin.prototype(), requires)
        }
    }

    /// The targets of `selection` where it works.
    pub fn targets(&self, selection: &Selection) -> TargetSet {
        let satisfying = selection.satisfying(&self.requires);
        match self.kind {
            Kind::Builtin | Kind::Intrinsic | Kind::AmdAssembly => satisfying,
            Kind::Cuda | Kind::Ptx => satisfying & TargetSet::nvidia(),
        }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let links = self.intrinsics.iter().chain(&self.ptx);
        std::iter::once(&self.name).chain(links)
    }
}

/// The entries whose name, intrinsic or instruction holds `pattern`, in any letter case. With `*`
/// or `?` the pattern must match the whole of it.
pub fn list(pattern: &str) -> Result<Vec<Entry>, Error> {
    let builtins = Builtin::all().map(Entry::of_builtin);
    let all = builtins
        .chain(functions::all())
        .chain(instructions::all())
        .chain(amd_instructions::all());
    if pattern.contains(['*', '?']) {
        let glob = GlobBuilder::new(pattern).case_insensitive(true).build();
        let glob = glob.map_err(Error::usage)?.compile_matcher();
        let matches = |entry: &Entry| entry.names().any(|name| glob.is_match(name));
        return Ok(all.filter(matches).collect());
    }
    let pattern = pattern.to_lowercase();
    let holds = |name: &String| name.to_lowercase().contains(&pattern);
    Ok(all.filter(|entry| entry.names().any(holds)).collect())
}

/// The overloads of a builtin or CUDA function, as source code names it.
fn callable(name: &str) -> Vec<Entry> {
    let overloads = Builtin::from_name(name)
        .into_iter()
        .flat_map(Builtin::overloads);
    let builtins = overloads.map(Entry::of_builtin);
    builtins.chain(functions::named(name)).collect()
}

pub fn explain(name: &str) -> Result<Explanation, Error> {
    let name = name.trim().trim_end_matches("()");
    if let Some(code) = Code::from_name(name) {
        return Ok(Explanation::Code(code));
    }
    if let Ok(targets) = parse_arch_list(name, Versions::default()) {
        return Ok(match (targets.first(), targets.len()) {
            (Some(target), 1) => Explanation::Target(target),
            _ => Explanation::Targets(targets),
        });
    }
    let mut entries = callable(name);
    if entries.is_empty() {
        entries = releases::named(name);
    }
    if let (Some(row), Some(last)) = (Replacement::of(name), entries.last_mut()) {
        last.note = Some(row.help());
    }
    if name.starts_with("llvm.") {
        let others = Builtin::using_intrinsic(name).into_iter();
        entries.extend(others.filter(|it| it.name() != name).map(Entry::of_builtin));
    }
    let (forms, query) = instructions::named(name);
    let emitting = query.iter().flat_map(|query| Builtin::using_ptx(query));
    let mut users: Vec<Entry> = emitting.map(Entry::of_builtin).collect();
    entries.extend(forms);
    entries.extend(amd_instructions::named(name));
    if entries.is_empty() && users.is_empty() {
        return Err(unknown(name));
    }
    let is_builtin = |entry: &&Entry| matches!(entry.kind, Kind::Builtin | Kind::Intrinsic);
    let builtins = entries.iter().filter(is_builtin).map(|it| it.name.as_str());
    let builtins: FxHashSet<&str> = builtins.collect();
    if !builtins.is_empty() || query.is_some() {
        users.extend(functions::all().filter(|function| {
            let emits = |query| {
                function
                    .ptx
                    .iter()
                    .any(|it| instructions::matches(it, query))
            };
            (function.builtins.iter()).any(|builtin| builtins.contains(builtin.as_str()))
                || query.as_deref().is_some_and(emits)
        }));
    }
    Ok(Explanation::Entries { entries, users })
}

fn unknown(name: &str) -> Error {
    let names = (Builtin::nearest(name).map(Builtin::name).into_iter())
        .chain(warplens_headers::all_declarations().map(|it| it.name()))
        .chain(warplens_ptx::Opcode::names())
        .chain(warplens_amdasm::mnemonics())
        .chain(Code::ALL.iter().map(|code| code.name()))
        .chain(Target::all().map(Target::name));
    let most_edits = name.len().div_ceil(4);
    let nearest = names
        .filter(|other| other.len().abs_diff(name.len()) <= most_edits && *other != name)
        .map(|other| (strsim::osa_distance(name, other), other))
        .filter(|&(edits, _)| edits <= most_edits)
        .min();
    let hint = match nearest {
        Some((_, other)) => format!("did you mean `{other}`?"),
        None => "`warplens list PATTERN` searches for part of a name".to_owned(),
    };
    Error::Usage(format!("nothing is known by the name `{name}`; {hint}"))
}

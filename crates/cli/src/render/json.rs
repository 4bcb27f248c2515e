//! The wire types of `--format json`. Plugins are written against them, so add fields but rename
//! none. Their comments become the descriptions in `docs/schema/`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use warplens_driver::{self as driver, catalog, support};
use warplens_target::{Selection, TargetSet};

const SCHEMA: u32 = 1;

/// Without `--all`. A missing header can leave a hundred thousand places undetermined.
const MOST_ERRORS: usize = 20_000;
const MOST_WARNINGS: usize = 1_000;
/// Later diagnostics keep only both ends of their chain of calls.
const MOST_WHOLE_CHAINS: usize = 1_000;

/// Declares wire types, which in tests also know their schema.
macro_rules! wire {
    ($($item:item)*) => {
        $(#[derive(Serialize)] #[cfg_attr(test, derive(schemars::JsonSchema))] $item)*
    };
}

wire! {
    /// What `warplens check` and `warplens compile` print with `--format json`.
    struct CheckReport<'a> {
        /// The version of this format.
        schema: u32,
        /// Every target that some unit was checked for.
        targets: Vec<&'a str>,
        units: Vec<Unit>,
        /// Ordered by file and place.
        diagnostics: Vec<Diagnostic<'a>>,
        /// How many more there are. `--all` gives them.
        omitted: usize,
        /// How many findings a baseline hides. The verdicts still count them.
        baselined: usize,
        /// The PTX or LLVM IR, if `compile` succeeded and was given no `-o`.
        #[serde(skip_serializing_if = "Option::is_none")]
        output: Option<String>,
        /// The symbol of each `--name-expression` of `compile`.
        #[serde(skip_serializing_if = "BTreeMap::is_empty", default)]
        lowered_names: BTreeMap<String, String>,
    }

    /// A file that is compiled on its own.
    struct Unit {
        /// Spelled as given.
        path: String,
        verdicts: ByTarget<Verdict>,
        /// How many kernels were judged. Each instantiation counts.
        kernels: usize,
        /// The include folders that were inferred for it. Left out if there are none.
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        inferred_includes: Vec<String>,
        /// The installed libraries that were read. Left out if all were built in.
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        libraries: Vec<Library>,
    }

    struct Library {
        /// Such as `libstdc++`, `glibc` or `CCCL`.
        name: &'static str,
        version: Option<String>,
        folders: Vec<String>,
    }

    #[serde(rename_all = "lowercase")]
    enum Verdict { Ok, Fails, Undetermined }

    #[serde(rename_all = "lowercase")]
    enum Severity { Error, Warning }

    /// One cause, however many targets or instantiations it breaks.
    struct Diagnostic<'a> {
        /// `warplens explain CODE` describes it.
        code: &'a str,
        severity: Severity,
        message: &'a str,
        /// The function, builtin, instruction or header at fault.
        name: Option<&'a str>,
        #[serde(flatten)]
        place: Place,
        /// The targets that are affected.
        targets: Vec<&'a str>,
        /// The units that are affected, as indices into `units`.
        units: &'a [usize],
        /// The index of the first diagnostic with the same cause. For one that is undetermined
        /// because a header is missing, that of the header.
        cause: usize,
        /// What the code needs, such as `sm_70+`.
        requires: Option<String>,
        /// Narrower places, such as the modifier at fault.
        labels: Vec<Note<'a>>,
        /// The calls and instantiations that lead here, ending in a kernel.
        via: Vec<Note<'a>>,
        help: &'a [String],
        /// The best first. One that only silences the finding comes last.
        fixes: Vec<Fix<'a>>,
    }

    /// Lines and columns start at 1, columns count characters, and ends are exclusive.
    struct Place {
        file: String,
        line: usize,
        column: usize,
        end_line: usize,
        end_column: usize,
    }

    struct Note<'a> {
        #[serde(flatten)]
        place: Place,
        message: &'a str,
    }

    struct Fix<'a> {
        title: &'a str,
        applicability: Applicability,
        /// They do not overlap, and all refer to the text before any is applied.
        edits: Vec<Edit<'a>>,
    }

    /// `--fix` applies a safe fix, and with `--unsafe-fixes` an unsafe one; never one that silences.
    #[serde(rename_all = "lowercase")]
    enum Applicability { Safe, Unsafe, Silence }

    /// Replaces a place by a text.
    struct Edit<'a> {
        #[serde(flatten)]
        place: Place,
        text: &'a str,
    }

    /// What `warplens targets --format json` prints.
    struct TargetsReport<'a> {
        /// The version of this format.
        schema: u32,
        targets: Vec<&'a str>,
        units: Vec<UnitSupport<'a>>,
        /// Where the build's binaries run. Empty without compile commands.
        coverage: Vec<Coverage<'a>>,
    }

    /// Units whose commands embed the same images. GPUs are targets without a suffix.
    struct Coverage<'a> {
        units: Vec<String>,
        /// `sm_80` for machine code and `compute_80` for PTX.
        images: &'a [String],
        by_machine_code: Vec<&'a str>,
        /// The GPUs for which the driver compiles PTX.
        by_ptx: Vec<&'a str>,
        /// Those on which a launch fails with "no kernel image is available".
        no_kernel_image: Vec<Gap<'a>>,
    }

    struct Gap<'a> {
        target: &'a str,
        /// What the commands need to serve it.
        option: &'a str,
        /// Set if the build's own toolkit does not take that option.
        needs: Option<&'a str>,
    }

    struct UnitSupport<'a> {
        /// Spelled as given.
        path: &'a str,
        #[serde(flatten)]
        support: Support<'a>,
        kernels: Vec<KernelSupport<'a>>,
    }

    /// A kernel is judged as if its unit had no other.
    struct KernelSupport<'a> {
        name: &'a str,
        #[serde(flatten)]
        place: Option<Place>,
        /// The targets on which its body is compiled out, and nothing is left.
        does_nothing: Vec<&'a str>,
        /// Those on which only a trap is left.
        only_traps: Vec<&'a str>,
        #[serde(flatten)]
        support: Support<'a>,
    }

    struct Support<'a> {
        verdicts: ByTarget<Verdict>,
        /// The oldest toolkit that builds it for at least one of the targets.
        oldest_toolkit: Option<String>,
        /// The oldest toolkit that the code itself allows, if it rules out any that knows a target.
        needed_toolkit: Option<String>,
        /// The oldest toolkit for each NVIDIA target that is `ok`.
        oldest_toolkits: ByTarget<String>,
        /// The lines that set these bounds. Those that break a whole unit stand at the unit only.
        bounds: Vec<Bound<'a>>,
    }

    struct Bound<'a> {
        code: &'a str,
        message: &'a str,
        name: Option<&'a str>,
        #[serde(flatten)]
        place: Place,
        targets: Vec<&'a str>,
        requires: Option<String>,
        /// If set, the targets do build, but only from this toolkit on.
        before_toolkit: Option<String>,
    }

    /// What `warplens list --format json` prints.
    pub struct Listing<'a> {
        /// The version of this format.
        schema: u32,
        /// The targets that the entries were judged for: those of `--arch`, or all.
        targets: Vec<&'a str>,
        entries: Vec<Entry<'a>>,
    }

    /// One overload of a function, or one form of an instruction.
    struct Entry<'a> {
        name: &'a str,
        /// `cuda`, `builtin`, `intrinsic` or `ptx`.
        kind: &'a str,
        signature: &'a str,
        /// The builtins that a CUDA function is made of.
        builtins: &'a [String],
        intrinsics: &'a [String],
        ptx: &'a [String],
        requires: String,
        /// Where it works.
        targets: Vec<&'a str>,
        /// What must be included.
        header: Option<&'a str>,
        note: Option<&'a str>,
    }

    /// What `warplens explain --format json` prints.
    struct Explanation<'a> {
        #[serde(flatten)]
        listing: Listing<'a>,
        /// The builtins and CUDA functions that lead to the entries.
        reached_from: Vec<Entry<'a>>,
        /// Set if the name is a diagnostic code.
        code: Option<CodeFacts>,
        /// Set if the name is a target.
        target: Option<TargetFacts>,
        /// The targets of a generation or a range.
        members: Vec<TargetFacts>,
    }

    struct CodeFacts {
        name: &'static str,
        summary: &'static str,
        /// Markdown.
        explanation: &'static str,
    }

    pub struct TargetFacts {
        name: &'static str,
        /// Such as `Ampere`.
        generation: &'static str,
        /// The GPUs that are sold with it.
        products: &'static [&'static str],
        /// The toolkits that build for it, oldest first. None for AMD.
        toolkits: Vec<String>,
        min_ptx: Option<String>,
        /// The same GPU with other suffixes.
        variants: Vec<&'static str>,
        /// The default first.
        wave_sizes: &'static [u8],
        /// LLVM's names, for AMD.
        features: Vec<&'static str>,
        /// What is predefined with its newest toolkit.
        macros: BTreeMap<String, String>,
    }
}

/// An object whose keys are targets, oldest first.
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
struct ByTarget<T>(
    #[cfg_attr(test, schemars(with = "BTreeMap<String, T>"))] Vec<(&'static str, T)>,
);

impl<T: Serialize> Serialize for ByTarget<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(target, value)| (target, value)))
    }
}

pub fn print(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn names(targets: TargetSet) -> Vec<&'static str> {
    targets.iter().map(|target| target.name()).collect()
}

/// What `compile` adds to a report.
#[derive(Default)]
pub struct Translation<'a> {
    pub output: Option<String>,
    pub lowered_names: &'a [(String, String)],
}

pub fn check(
    out: &mut dyn Write,
    report: &driver::Report,
    wants_all: bool,
    translation: Translation,
) -> io::Result<()> {
    let unit = |unit: &driver::UnitReport| Unit {
        path: unit.path.display().to_string(),
        verdicts: verdicts(unit.verdicts),
        kernels: unit.kernels.len(),
        inferred_includes: Vec::from_iter(
            unit.inferred_dirs.iter().map(|it| it.display().to_string()),
        ),
        libraries: Vec::from_iter(unit.libraries.iter().map(|library| Library {
            name: library.name,
            version: library.version.clone(),
            folders: Vec::from_iter(library.folders.iter().map(|it| it.display().to_string())),
        })),
    };
    let kept = match wants_all {
        true => (0..report.diagnostics.len()).collect(),
        false => report.abridged(MOST_ERRORS, MOST_WARNINGS),
    };
    let mut causes = Vec::from_iter(0..kept.len());
    for group in report.groups() {
        let members = group.findings.iter().chain(&group.consequences);
        let members = Vec::from_iter(members.filter_map(|it| kept.binary_search(it).ok()));
        members
            .iter()
            .for_each(|&member| causes[member] = members[0]);
    }
    let listed = kept.iter().zip(causes);
    let listed = listed.map(|(&index, cause)| diagnostic(&report.diagnostics[index], cause));
    let mut listed = Vec::from_iter(listed);
    for later in listed.iter_mut().skip(MOST_WHOLE_CHAINS) {
        if !wants_all && later.via.len() > 2 {
            later.via.drain(1..later.via.len() - 1);
        }
    }
    let report = CheckReport {
        schema: SCHEMA,
        targets: names(report.targets),
        units: report.units.iter().map(unit).collect(),
        diagnostics: listed,
        omitted: report.diagnostics.len() - kept.len(),
        baselined: report.baselined.unwrap_or_default().known,
        output: translation.output,
        lowered_names: translation.lowered_names.iter().cloned().collect(),
    };
    print(out, &report)
}

pub fn targets(out: &mut dyn Write, table: &support::Support) -> io::Result<()> {
    let units = table.units.iter().map(|unit| UnitSupport {
        path: &unit.unit.name,
        support: support(&unit.unit),
        kernels: Vec::from_iter(unit.kernels.iter().map(|kernel| KernelSupport {
            name: &kernel.name,
            place: kernel.place.as_ref().map(place),
            does_nothing: names(kernel.does_nothing),
            only_traps: names(kernel.only_traps),
            support: support(kernel),
        })),
    });
    let report = TargetsReport {
        schema: SCHEMA,
        targets: names(table.targets),
        units: units.collect(),
        coverage: Vec::from_iter(table.coverage.iter().map(|it| Coverage {
            units: it.units.iter().map(|it| it.display().to_string()).collect(),
            images: &it.images,
            by_machine_code: names(it.by_machine_code),
            by_ptx: names(it.by_ptx),
            no_kernel_image: Vec::from_iter(it.gaps.iter().map(|gap| Gap {
                target: gap.gpu.name(),
                option: &gap.option,
                needs: gap.needs.as_deref(),
            })),
        })),
    };
    print(out, &report)
}

pub fn list<'a>(entries: &'a [catalog::Entry], selection: &Selection) -> Listing<'a> {
    Listing {
        schema: SCHEMA,
        targets: names(selection.targets()),
        entries: Vec::from_iter(entries.iter().map(|entry| Entry {
            name: &entry.name,
            kind: entry.kind.name(),
            signature: &entry.signature,
            builtins: &entry.builtins,
            intrinsics: &entry.intrinsics,
            ptx: &entry.ptx,
            requires: entry.requires.to_string(),
            targets: names(entry.targets(selection)),
            header: entry.header,
            note: entry.note.as_deref(),
        })),
    }
}

pub fn explain(
    out: &mut dyn Write,
    answer: &catalog::Explanation,
    selection: &Selection,
) -> io::Result<()> {
    let mut explanation = Explanation {
        listing: list(&[], selection),
        reached_from: Vec::new(),
        code: None,
        target: None,
        members: Vec::new(),
    };
    match answer {
        catalog::Explanation::Code(code) => {
            explanation.code = Some(CodeFacts {
                name: code.name(),
                summary: code.summary(),
                explanation: code.explanation(),
            });
        }
        catalog::Explanation::Target(target) => {
            explanation.target = Some(target_facts(catalog::Gpu::of(*target)))
        }
        catalog::Explanation::Targets(targets) => {
            let gpus = targets.iter().map(catalog::Gpu::of);
            explanation.members = gpus.map(target_facts).collect();
        }
        catalog::Explanation::Entries { entries, users } => {
            explanation.listing = list(entries, selection);
            explanation.reached_from = list(users, selection).entries;
        }
    }
    print(out, &explanation)
}

fn target_facts(gpu: catalog::Gpu) -> TargetFacts {
    TargetFacts {
        name: gpu.target.name(),
        generation: gpu.target.generation(),
        products: gpu.target.products(),
        toolkits: gpu.toolkits.iter().map(ToString::to_string).collect(),
        min_ptx: gpu.min_ptx.map(|version| version.to_string()),
        variants: names(gpu.variants),
        wave_sizes: gpu.target.wave_sizes(),
        features: gpu.features,
        macros: gpu.macros,
    }
}

fn verdicts(verdicts: driver::Verdicts) -> ByTarget<Verdict> {
    let on_wire = |verdict| match verdict {
        driver::Verdict::Ok => Verdict::Ok,
        driver::Verdict::Undetermined => Verdict::Undetermined,
        driver::Verdict::Fails => Verdict::Fails,
    };
    ByTarget(
        (verdicts
            .iter()
            .map(|(target, it)| (target.name(), on_wire(it))))
        .collect(),
    )
}

fn place(place: &driver::Place) -> Place {
    let (start, end) = (place.start(), place.end());
    Place {
        file: place.path().display().to_string(),
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}

fn diagnostic(diagnostic: &driver::Diagnostic, cause: usize) -> Diagnostic<'_> {
    Diagnostic {
        code: diagnostic.code.name(),
        severity: match diagnostic.severity {
            driver::Severity::Error => Severity::Error,
            driver::Severity::Warning => Severity::Warning,
        },
        message: &diagnostic.message,
        name: diagnostic.name.as_deref(),
        place: place(&diagnostic.place),
        targets: names(diagnostic.targets),
        units: &diagnostic.units,
        cause,
        requires: diagnostic.requires.as_ref().map(ToString::to_string),
        labels: diagnostic.labels.iter().map(note).collect(),
        via: diagnostic.via.iter().map(note).collect(),
        help: &diagnostic.help,
        fixes: diagnostic.fixes.iter().map(fix).collect(),
    }
}

fn note(note: &driver::Note) -> Note<'_> {
    Note {
        place: place(&note.place),
        message: &note.message,
    }
}

fn fix(fix: &driver::Fix) -> Fix<'_> {
    let edits = fix.edits.iter().map(|edit| Edit {
        place: place(&edit.place),
        text: &edit.text,
    });
    Fix {
        title: &fix.title,
        applicability: match (fix.silences, fix.is_safe) {
            (true, _) => Applicability::Silence,
            (false, true) => Applicability::Safe,
            (false, false) => Applicability::Unsafe,
        },
        edits: edits.collect(),
    }
}

fn support(row: &support::Row) -> Support<'_> {
    let toolkits = row.oldest_toolkits.iter();
    let toolkits = toolkits.map(|(target, toolkit)| (target.name(), toolkit.to_string()));
    let bounds = row.bounds.iter().map(|bound| Bound {
        code: bound.diagnostic.code.name(),
        message: &bound.diagnostic.message,
        name: bound.diagnostic.name.as_deref(),
        place: place(&bound.diagnostic.place),
        targets: names(bound.targets),
        requires: bound.diagnostic.requires.as_ref().map(ToString::to_string),
        before_toolkit: bound.before_toolkit.map(|toolkit| toolkit.to_string()),
    });
    Support {
        verdicts: verdicts(row.verdicts),
        oldest_toolkit: row.oldest_toolkit().map(|(first, _)| first.to_string()),
        needed_toolkit: row.needed_toolkit().map(|it| it.to_string()),
        oldest_toolkits: ByTarget(toolkits.collect()),
        bounds: bounds.collect(),
    }
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    use super::*;

    fn assert_published<T: schemars::JsonSchema>(name: &str) {
        let generator = SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator();
        let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<T>()).unwrap();
        let path = format!(
            "{}/../../docs/schema/{name}.json",
            env!("CARGO_MANIFEST_DIR")
        );
        expect_test::expect_file![path].assert_eq(&(schema + "\n"));
    }

    #[test]
    fn the_published_schemas_are_current() {
        assert_published::<CheckReport>("check");
        assert_published::<TargetsReport>("targets");
        assert_published::<Listing>("list");
        assert_published::<Explanation>("explain");
    }
}

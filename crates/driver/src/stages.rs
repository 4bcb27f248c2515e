//! The calls into the front end and the checker, for one build of one unit.

use warplens_db::Builtin;
use warplens_diagnostic::{Code, Diagnostic, Findings};
use warplens_preprocess::{
    self as preprocess, ErrorKind, FileId, KnownLibrary, Preprocessed, Replaceable, Sources, Span,
};
use warplens_sema::hir::Program;
use warplens_sema::{Dialect, MathOptions, Options};
use warplens_target::TargetSet;

use crate::memory::Claim;
use crate::paths::MEMORY_FOLDER;
use crate::project::{Build, command_macros};
use crate::report::Checked;
use crate::{CompilerKind, libraries, missing_headers, names};

pub(crate) fn preprocess(sources: &Sources, file: FileId, build: &Build) -> preprocess::Unit {
    let flags = &build.flags;
    // Its findings would be dropped.
    let file = if flags.is_blocked() {
        FileId::NONE
    } else {
        file
    };
    let options = preprocess::Options {
        language: build.language,
        standard_year: flags.standard,
        quote_dirs: flags.quote_dirs.clone(),
        include_dirs: flags.include_dirs.clone(),
        system_dirs: flags.system_dirs.clone(),
        subset: build.subset,
        host_compiler: libraries::host_compiler(flags),
        host_pass: flags.host_pass == Some(true) && build.language == preprocess::Language::Cuda,
        forced_includes: flags.forced_includes.clone(),
        macro_files: flags.macro_files.clone(),
        epilogue: names::epilogue(sources, flags),
        is_freestanding: is_rtc(build),
        memory_folder: is_rtc(build).then(|| MEMORY_FOLDER.into()),
        macros: command_macros(build),
        has_builtin: |name, selection| {
            let rows = Builtin::from_name(name)
                .into_iter()
                .flat_map(Builtin::overloads);
            rows.flat_map(|row| selection.satisfying(row.requirement()))
                .collect()
        },
    };
    let find = || libraries::find(build);
    preprocess::preprocess_with_libraries(sources, file, &options, &build.selection, &find)
}

fn is_rtc(build: &Build) -> bool {
    build.flags.compiler_kind == Some(CompilerKind::Nvrtc)
}

/// NVRTC has no system folders, so no machine has a standard header that this one lacks.
fn host_headers_in_rtc(class: &Preprocessed) -> impl Iterator<Item = Diagnostic> {
    let is_standard = |it: &KnownLibrary| it.replaceable == Some(Replaceable::Standard);
    let missing = class.missing_includes.iter();
    missing
        .filter(move |it| it.library.is_some_and(is_standard))
        .map(|include| {
            let message = format!("could not open source file \"{}\"", include.name);
            Diagnostic::new(Code::InvalidCode, include.span, class.targets, message)
                .with_name(include.name.as_str())
                .with_help("NVRTC has no host headers; many have a counterpart in <cuda/std/...>")
        })
}

pub(crate) fn dialect(build: &Build) -> Dialect {
    let (flags, usual) = (&build.flags, Dialect::default());
    Dialect {
        standard: flags.standard.unwrap_or(usual.standard),
        relaxed_constexpr: flags.relaxed_constexpr != Some(false),
        extended_lambda: flags.extended_lambda != Some(false),
        has_host_stubs: matches!(flags.compiler_kind, None | Some(CompilerKind::Nvcc)),
        has_host: !is_rtc(build),
        default_device: flags.default_device == Some(true),
        skips_unused: flags.skips_unused == Some(true),
        reads_every_body: std::env::var_os("WARPLENS_READ_EVERY_BODY").is_some(),
    }
}

/// Those for checking one class.
pub(crate) fn analysis_options<'a>(build: &'a Build, claim: &'a Claim) -> Options<'a> {
    Options {
        selection: &build.selection,
        dialect: dialect(build),
        for_code_generation: false,
        may_carry_over: false,
        math: MathOptions::default(),
        room: Some(claim),
    }
}

/// Judges the programs of one target class.
pub(crate) fn check<'p, 'a: 'p>(
    sources: &Sources,
    class: &Preprocessed,
    programs: impl IntoIterator<Item = &'p Program<'a>>,
    build: &Build,
) -> Vec<Checked> {
    let judged = programs.into_iter().map(|it| judge(class, it, build));
    complete(sources, class, judged, build)
}

pub(crate) fn judge(class: &Preprocessed, program: &Program, build: &Build) -> Checked {
    let options = warplens_check::Options {
        device_debug: build.flags.is_unoptimized(),
        relocatable: build.flags.relocatable == Some(true),
        keeps_externals: build.flags.keep_device_functions == Some(true),
    };
    Checked {
        selection: build.selection.restrict(program.targets),
        language: build.language,
        findings: warplens_check::check(class, program, &build.selection, options),
    }
}

/// Puts the findings about preprocessing and headers before those of a class's programs.
pub(crate) fn complete(
    sources: &Sources,
    class: &Preprocessed,
    judged: impl IntoIterator<Item = Checked>,
    build: &Build,
) -> Vec<Checked> {
    let mut all = vec![checked(build, class.targets, preprocessing_findings(class))];
    all.extend(judged);
    let installed = build.flags.installed_versions().cuda;
    let mut configs = build.selection.configs().iter();
    if configs.any(|it| Some(it.toolkit) != installed) {
        for checked in &mut all {
            (checked.findings.diagnostics).retain(|it| !is_between_releases(sources, it));
        }
    }
    let findings = all.iter_mut().flat_map(|it| &mut it.findings.diagnostics);
    let about_headers = missing_headers::judge(sources, class, findings);
    all[0].findings.diagnostics.extend(about_headers);
    if is_rtc(build) {
        all[0]
            .findings
            .diagnostics
            .extend(host_headers_in_rtc(class));
    }
    all
}

/// Whether a header such as cuBLAS's needs another toolkit. A target that is judged by another
/// toolkit than the installed one would get that toolkit's header too.
fn is_between_releases(sources: &Sources, finding: &Diagnostic) -> bool {
    let library = |span: Span| {
        let file = (!span.is_builtin()).then(|| sources.file(span.file))?;
        KnownLibrary::of(file.path().file_name()?.to_str()?)
    };
    let places = finding
        .labels
        .iter()
        .map(|it| it.span)
        .chain([finding.span]);
    finding.requires.is_some() && places.filter_map(library).any(|it| it.is_of_toolkit)
}

fn preprocessing_findings(class: &Preprocessed) -> Vec<Diagnostic> {
    let errors = class.errors.iter().map(|error| {
        let (code, prefix) = match error.kind {
            ErrorKind::ErrorDirective => (Code::ErrorDirective, "#error "),
            ErrorKind::Malformed => (Code::Syntax, ""),
            ErrorKind::Unreadable => (Code::MissingInclude, ""),
            ErrorKind::Limit => (Code::Limit, ""),
        };
        let message = format!("{prefix}{}", error.message);
        Diagnostic::new(code, error.span, class.targets, message.trim_end())
    });
    errors.collect()
}

/// What stands in for the findings of an analysis that panicked.
pub(crate) fn internal_failure(build: &Build, targets: TargetSet, panic: &str) -> Checked {
    let message = format!("warplens failed on this unit: {panic}");
    let diagnostic = Diagnostic::new(Code::Internal, Span::NONE, targets, message)
        .with_help("this is a bug in warplens, and says nothing about your code");
    checked(build, targets, vec![diagnostic])
}

pub(crate) fn checked(build: &Build, targets: TargetSet, diagnostics: Vec<Diagnostic>) -> Checked {
    Checked {
        selection: build.selection.restrict(targets),
        language: build.language,
        findings: Findings {
            diagnostics,
            kernels: Vec::new(),
        },
    }
}

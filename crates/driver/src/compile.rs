//! Translates one unit for one target, after the same checks as `check`.

use rustc_hash::FxHashSet;
use warplens_diagnostic::{Code, Diagnostic, Severity};
use warplens_emit::SourceLine;
use warplens_ir::{FloatMode, passes};
use warplens_preprocess::{FileId, Installation, Language, Span, Subset};
use warplens_sema::hir::Program;
use warplens_sema::{Bump, MathOptions};

use crate::command_findings::with_problems;
use crate::memory::Claim;
use crate::project::Build;
use crate::report::{Checked, Merger};
use crate::workers::{catch_panic, on_large_stack};
use crate::{Error, Report, Session, Unit, libraries, names, stages};

/// The language that `compile` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emit {
    /// For NVIDIA targets only.
    #[default]
    Ptx,
    /// LLVM IR as text.
    Llvm,
    /// warplens's own IR, for reading. Its form may change with any release.
    Ir,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CompileOptions {
    pub emit: Emit,
    /// `-O0`.
    pub unoptimized: bool,
}

pub struct Compiled {
    pub report: Report,
    /// There is none if the report has an error.
    pub output: Option<String>,
    /// Each name expression with its symbol.
    pub lowered_names: Vec<(String, String)>,
}

impl Session {
    pub fn compile(&self, unit: &Unit, options: &CompileOptions) -> Result<Compiled, Error> {
        let build = only_build(unit, options.emit)?;
        let main = self.load(unit)?;
        on_large_stack(|| {
            catch_panic(|| self.check_and_translate(unit, main, options)).unwrap_or_else(|panic| {
                let failure = stages::internal_failure(build, unit.targets(), &panic);
                let report = self.report(unit, &[main], &[], vec![failure]);
                Compiled {
                    report,
                    output: None,
                    lowered_names: Vec::new(),
                }
            })
        })
    }

    fn check_and_translate(&self, unit: &Unit, main: FileId, options: &CompileOptions) -> Compiled {
        let with = |subset| Build {
            subset,
            ..unit.builds[0].clone()
        };
        // The subset gives the same code as the real libraries, and gives it sooner.
        let quick = self.translate_build(unit, &with(Subset::ForAllItHas), main, options);
        let real = with(Subset::Never);
        // Only the real Thrust and CUB give their types the mangled names that the host has.
        let is_final = |output: &String| {
            let is_head = |line: &&str| line.contains(".entry ") || line.contains(" ptx_kernel ");
            let mut heads = output.lines().filter(is_head);
            !heads.any(|head| head.contains("N6thrust") || head.contains("N3cub"))
        };
        let is_past_limit = (quick.report.diagnostics.iter()).any(|it| it.code == Code::Limit);
        if quick.output.as_ref().is_some_and(is_final)
            || is_past_limit
            || !libraries::has_any(&real)
        {
            return quick;
        }
        let thorough = self.translate_build(unit, &real, main, options);
        match thorough.output.is_none() && quick.output.is_some() {
            true => quick,
            false => thorough,
        }
    }

    fn translate_build(
        &self,
        unit: &Unit,
        build: &Build,
        main: FileId,
        options: &CompileOptions,
    ) -> Compiled {
        let targets = unit.targets();
        let preprocessed = stages::preprocess(&self.sources, main, build);
        let libraries = preprocessed.libraries();
        let (class, arena) = (preprocessed.class(targets), Bump::new());
        let files = [&[main], preprocessed.files()].concat();
        let (math, claim) = (build.flags.math.resolved(), Claim::new());
        let analysis = warplens_sema::Options {
            for_code_generation: true,
            math,
            ..stages::analysis_options(build, &claim)
        };
        let analyses = warplens_sema::analyze(&arena, &class, analysis);
        // One target makes one program.
        let program = analyses[0].program();
        let checked = stages::check(&self.sources, &class, [program], build);
        let mut checked = with_problems(build, checked, true);
        let warning = crate::uninstantiated::warning(&class, program);
        checked.extend(warning.map(|it| stages::checked(build, targets, vec![it])));
        let mut report = self.report(unit, &files, libraries, checked.clone());
        let (mut output, mut lowered_names) = (None, Vec::new());
        if report.count(Severity::Error) == 0 {
            let names = names::lowered(program, &build.flags);
            match names.and_then(|names| Ok((self.translate(program, build, options)?, names))) {
                Ok((text, names)) => (output, lowered_names) = (Some(text), names),
                Err(refusals) => {
                    // What the checker could not judge and is now refused has one cause.
                    let refused: FxHashSet<Span> = refusals.iter().map(|it| it.span).collect();
                    for class in &mut checked {
                        let diagnostics = &mut class.findings.diagnostics;
                        diagnostics.retain(|it| !refused.contains(&it.span));
                    }
                    checked.push(stages::checked(build, targets, refusals));
                    report = self.report(unit, &files, libraries, checked);
                }
            }
        }
        Compiled {
            report,
            output,
            lowered_names,
        }
    }

    fn report(
        &self,
        unit: &Unit,
        files: &[FileId],
        libraries: &[Installation],
        checked: Vec<Checked>,
    ) -> Report {
        let mut merger = Merger::new(&self.sources);
        merger.add(unit, files, checked);
        merger.add_libraries(libraries);
        let mut report = merger.finish();
        for diagnostic in &mut report.diagnostics {
            // Text that was never read could have changed the code.
            if matches!(diagnostic.code, Code::MissingInclude | Code::Limit) {
                diagnostic.severity = Severity::Error;
            }
        }
        report
    }

    fn translate(
        &self,
        program: &Program,
        build: &Build,
        options: &CompileOptions,
    ) -> Result<String, Vec<Diagnostic>> {
        let refusal =
            |span, message| Diagnostic::new(Code::Unsupported, span, program.targets, message);
        // One cause is one error, however often it was inlined or instantiated.
        let refusals = |mut errors: Vec<warplens_lower::Error>| -> Vec<Diagnostic> {
            let mut seen = FxHashSet::default();
            errors.retain(|error| seen.insert(error.clone()));
            (errors
                .into_iter()
                .map(|error| refusal(error.span, error.message)))
            .collect()
        };
        let (flags, config) = (&build.flags, build.selection.configs()[0]);
        let lowering = warplens_lower::Options {
            config,
            relocatable: flags.relocatable == Some(true) || build.language == Language::C,
        };
        let mut unit = warplens_lower::Unit::lower(program, lowering).map_err(refusals)?;
        unit.module.float_mode = float_mode(flags.math.resolved());
        let optimizing = passes::Options {
            config,
            optimize: !options.unoptimized && !flags.is_unoptimized() || unit.needs_folding,
            verify_each: cfg!(debug_assertions),
        };
        passes::run(&mut unit.module, optimizing)
            .map_err(|error| vec![refusal(Span::NONE, format!("internal error: {error}"))])?;
        unit.name_symbols();
        let printing = warplens_emit::Options {
            config,
            exact_version: flags.versions.cuda.is_some() || flags.versions.ptx.is_some(),
            line_info: flags.line_info == Some(true),
            interleave_source: flags.interleave_source == Some(true),
            locate: &|loc| self.source_line(unit.span(loc)),
        };
        let printed = match options.emit {
            Emit::Ptx => warplens_emit::ptx(&unit.module, &printing),
            Emit::Llvm => warplens_emit::llvm(&unit.module, &printing),
            Emit::Ir => Ok(unit.module.to_string()),
        };
        let placed = |warplens_emit::Error { loc, message }| warplens_lower::Error {
            span: unit.span(loc),
            message,
        };
        printed.map_err(|errors| refusals(errors.into_iter().map(placed).collect()))
    }

    fn source_line(&self, span: Span) -> Option<SourceLine> {
        let file = (!span.is_builtin()).then(|| self.sources.file(span.file))?;
        let position = file.position(span.start);
        Some(SourceLine {
            path: file.path().display().to_string(),
            line: position.line,
            column: position.column,
            text: self.sources.text(file.line_span(position.line)?).to_owned(),
        })
    }
}

fn float_mode(math: MathOptions) -> FloatMode {
    FloatMode {
        ftz: math.ftz,
        fmad: math.fmad,
        prec_div: math.prec_div,
        prec_sqrt: math.prec_sqrt,
        fast_math: math.fast_math,
    }
}

fn only_build(unit: &Unit, emit: Emit) -> Result<&Build, Error> {
    let targets = unit.targets();
    let (Some(build), Some(target), 1) = (unit.builds.first(), targets.first(), targets.len())
    else {
        let problem = format!("compiling needs exactly one target, not {targets}");
        return Err(Error::Usage(format!("{problem}; choose it with `--arch`")));
    };
    if target.is_amd() && emit == Emit::Ptx {
        let problem = format!("{target} is an AMD GPU and has no PTX; use `--emit llvm`");
        return Err(Error::Usage(problem));
    }
    Ok(build)
}

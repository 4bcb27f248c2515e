//! Translates one unit for one target, after the same checks as `check`.

use rustc_hash::FxHashSet;
use warplens_diagnostic::{Code, Diagnostic, Severity};
use warplens_lower::SourceLine;
use warplens_preprocess::{FileId, Installation, Language, Span, Subset};
use warplens_sema::Bump;
use warplens_sema::hir::Program;

use crate::options::with_problems;
use crate::project::Build;
use crate::report::{Checked, Merger};
use crate::workers::{catch_panic, on_large_stack};
use crate::{Error, Report, Session, Unit, libraries, stages};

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
        match quick.output.is_none() && libraries::has_standard(&real) {
            true => self.translate_build(unit, &real, main, options),
            false => quick,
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
        let analyses = stages::analyze(
            &arena,
            &class,
            &build.selection,
            Some(build.flags.math.resolved()),
        );
        // One target makes one program.
        let program = analyses[0].program();
        let checked = stages::check(&self.sources, &class, [program], build);
        let mut checked = with_problems(build, checked, true);
        let mut report = self.report(unit, &files, libraries, checked.clone());
        let mut output = None;
        if report.count(Severity::Error) == 0 {
            match self.translate(program, build, options) {
                Ok(text) => output = Some(text),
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
        Compiled { report, output }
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
        let flags = &build.flags;
        let options = warplens_lower::Options {
            config: build.selection.configs()[0],
            exact_version: flags.versions.cuda.is_some() || flags.versions.ptx.is_some(),
            emit: match options.emit {
                Emit::Ptx => warplens_lower::Emit::Ptx,
                Emit::Llvm => warplens_lower::Emit::Llvm,
                Emit::Ir => warplens_lower::Emit::Ir,
            },
            optimize: !options.unoptimized && !flags.is_unoptimized(),
            math: flags.math.resolved(),
            line_info: flags.line_info == Some(true),
            interleave_source: flags.interleave_source == Some(true),
            relocatable: flags.relocatable == Some(true) || build.language == Language::C,
        };
        let refusal = |warplens_lower::Error { span, message }| {
            Diagnostic::new(Code::Unsupported, span, program.targets, message)
        };
        warplens_lower::compile(program, &options, &|span| self.source_line(span))
            .map_err(|errors| errors.into_iter().map(refusal).collect())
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

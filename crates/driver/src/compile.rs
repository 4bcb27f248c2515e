//! Translates one unit for one target, after the same checks as `check`.

use warplens_diagnostic::{Code, Diagnostic, Findings, Severity};
use warplens_sema::MathOptions;
use warplens_sema::hir::Program;

use crate::project::Build;
use crate::report::Merger;
use crate::workers::{catch_panic, on_large_stack};
use crate::{Error, Report, Session, Unit, stages};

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
    pub math: MathOptions,
    pub line_info: bool,
    pub interleave_source: bool,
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
        let targets = build.selection.targets();
        on_large_stack(|| {
            let mut files = vec![main];
            let mut output = None;
            let classes = catch_panic(|| {
                let preprocessed = stages::preprocess(&self.sources, main, build);
                files.extend(preprocessed.files().iter().filter(|&&file| file != main));
                let class = preprocessed.class(targets);
                stages::check(&class, build, Some(options.math), |program, findings| {
                    output = self.translate(program, build, options, findings);
                })
            });
            let failure = |panic: String| vec![stages::internal_failure(build, targets, &panic)];
            let mut merger = Merger::new(&self.sources);
            merger.add(unit, &files, classes.unwrap_or_else(failure));
            let mut report = merger.finish();
            for diagnostic in &mut report.diagnostics {
                // Text that was never read could have changed the code.
                if matches!(diagnostic.code, Code::MissingInclude | Code::Limit) {
                    diagnostic.severity = Severity::Error;
                }
            }
            let output = output.filter(|_| report.count(Severity::Error) == 0);
            Compiled { report, output }
        })
    }

    fn translate(
        &self,
        program: &Program,
        _build: &Build,
        _options: &CompileOptions,
        findings: &mut Findings,
    ) -> Option<String> {
        let span = warplens_preprocess::Span::NONE;
        let message = "the back end is not wired in yet";
        (findings.diagnostics).push(Diagnostic::new(
            Code::Unsupported,
            span,
            program.targets,
            message,
        ));
        None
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

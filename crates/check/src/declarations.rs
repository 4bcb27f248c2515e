//! What the front end refuses, whether or not a kernel reaches it.

use warplens_diagnostic::{Code, Diagnostic, Findings};
use warplens_preprocess::Span;
use warplens_sema::hir::{
    ErrorKind, ExecutionSpace, FunctionId, Problem, ProblemKind, RestrictedUse, UseKind,
};
use warplens_target::{Config, Requirement, Target, TargetSet};

use crate::context::Context;
use crate::report::Report;
use crate::survey::{Stage, Survey};
use crate::{asm, fixes};

const CLUSTER_DIMS: &str = "sm_90+";
const BLOCK_SIZE: &str = "sm_90+";
const BLOCKS_PER_CLUSTER: &str = "sm_90+";
const GRID_CONSTANT: &str = "sm_70+ & cuda11.7+";
const MAX_REGISTERS: &str = "cuda12.4+";

pub(crate) fn judge(context: &Context, survey: &Survey, report: &mut Report) {
    let program = context.program;
    for included in &context.unit.headers {
        let Some(requirement) = warplens_headers::header_requirement(included.header) else {
            continue;
        };
        let name = warplens_headers::header_name(included.header);
        for diagnostic in context.unmet_text(requirement, &format!("<{name}>"), included.span) {
            report.add_within(diagnostic.with_name(name), None);
        }
    }
    for problem in &program.problems {
        if let Some(diagnostic) = from_problem(context, problem) {
            report.add_within(diagnostic, problem.within);
        }
    }
    for used in &program.restricted_uses {
        if used.kind == UseKind::Mention && used.within.is_some_and(|it| program[it].is_absent) {
            continue;
        }
        for diagnostic in from_restricted_use(context, used) {
            report.add_within(diagnostic.with_name(used.name.as_str()), used.within);
        }
    }
    for &function in &program.roots {
        let diagnostics = from_attributes(context, function).into_iter();
        for diagnostic in diagnostics.chain(from_parameters(context, function)) {
            report.add_within(diagnostic, Some(function));
        }
    }
    for site in survey
        .sites
        .iter()
        .filter(|site| site.stage == Stage::Analysed)
    {
        report.add_within(site.diagnostic.clone(), Some(site.function));
    }
    for &(span, within) in &program.device_launches {
        if context.is_cuda() && !context.options.relocatable && program[within].body.is_some() {
            let message = "device code can launch a kernel only in a relocatable build";
            let diagnostic = context.everywhere(Code::InvalidCode, span, message);
            report.add_within(
                diagnostic.with_help("build and check with `-rdc=true`"),
                Some(within),
            );
        }
    }
    for &(text, span) in &program.module_asm {
        for diagnostic in asm::judge_module(context, text, span) {
            report.add_within(diagnostic, None);
        }
    }
}

/// The host pass declares all that its toolkit has for any target, and assembles nothing.
pub(crate) fn judge_host_pass(context: &Context) -> Findings {
    let problems = context
        .program
        .problems
        .iter()
        .filter(|it| !it.span.is_builtin());
    let mut diagnostics = Vec::from_iter(problems.filter_map(|it| from_problem(context, it)));
    for diagnostic in diagnostics
        .iter_mut()
        .filter(|it| it.code == Code::InvalidCode && it.name.is_some())
    {
        diagnostic.help.get_or_insert_with(|| {
            "nvcc's host pass reads this too, and there `__CUDA_ARCH__` is undefined".into()
        });
    }
    let program = context.program;
    for used in &program.restricted_uses {
        let is_in_toolkit = |config: &Config| {
            let mut targets = TargetSet::nvidia().iter();
            targets.any(|target| used.requirement.holds(&Config { target, ..*config }))
        };
        if used.kind == UseKind::Mention
            && used.within.is_none_or(|it| !program[it].is_absent)
            && !context.selection.configs().iter().any(is_in_toolkit)
        {
            let found = from_restricted_use(context, used).into_iter();
            diagnostics.extend(found.map(|it| it.with_name(used.name.as_str())));
        }
    }
    Findings {
        diagnostics,
        ..Findings::default()
    }
}

fn from_problem(context: &Context, problem: &Problem) -> Option<Diagnostic> {
    let code = match problem.kind {
        ProblemKind::Untranslatable => return None,
        ProblemKind::Unresolved => Code::Undetermined,
        ProblemKind::Error(ErrorKind::Syntax) => Code::Syntax,
        ProblemKind::Error(ErrorKind::Undeclared | ErrorKind::Invalid) => Code::InvalidCode,
        ProblemKind::Error(ErrorKind::UnknownBuiltin) => Code::UnknownBuiltin,
        ProblemKind::Error(ErrorKind::ArgumentCount | ErrorKind::ArgumentType) => {
            Code::BadArguments
        }
        ProblemKind::Error(ErrorKind::StaticAssert) => Code::StaticAssert,
        ProblemKind::Error(ErrorKind::Limit) => Code::Limit,
    };
    let mut diagnostic = context.everywhere(code, problem.span, &problem.message);
    diagnostic.name = problem.name.map(|name| name.as_str().to_owned());
    diagnostic.help = problem.help.map(str::to_owned);
    if let Some(cause) = problem
        .cause
        .filter(|&cause| cause != problem.span && !cause.is_builtin())
    {
        diagnostic = diagnostic.with_label(cause, "this is not understood");
    }
    if let Some(meant) = problem.suggestion {
        diagnostic.help = Some(format!("did you mean `{meant}`?"));
        let written = problem
            .name
            .and_then(|name| fixes::name_token(context, name, problem.span));
        let written = written.map(|at| context.unit.moves.mark(context.unit.tokens()[at].span));
        diagnostic
            .fixes
            .extend(written.map(|span| fixes::rename(span, meant.as_str())));
    }
    Some(diagnostic)
}

fn from_restricted_use(context: &Context, used: &RestrictedUse) -> Vec<Diagnostic> {
    if used.kind == UseKind::Mention {
        let mut diagnostics = context.unmet(&used.requirement, &used.description, used.span);
        for diagnostic in &mut diagnostics {
            fixes::offer_sync_call(context, used.name.as_str(), diagnostic);
        }
        return diagnostics;
    }
    let declared = Requirement::clone(&used.requirement);
    let targets = context.selection.satisfying(&declared);
    let Some(vendor) = targets.first().map(Target::vendor) else {
        return Vec::new();
    };
    let message = format!(
        "the toolkit already defines `{}` for {}",
        used.description,
        declared.simplified_for(vendor).describe()
    );
    let diagnostic = Diagnostic::new(Code::Collision, used.span, targets, message);
    vec![diagnostic.with_requirement(!declared)]
}

fn from_attributes(context: &Context, function: FunctionId) -> Vec<Diagnostic> {
    let attributes = context.program[function].attributes;
    let mut used: Vec<(&str, &str, &str, Span)> = Vec::new();
    if let Some(dims) = attributes.cluster_dims {
        used.push(("__cluster_dims__", "", CLUSTER_DIMS, dims.span));
    }
    if let Some(bounds) = attributes
        .launch_bounds
        .filter(|bounds| bounds.values.len() > 2)
    {
        let arguments = "(threads, blocks, blocks_per_cluster)";
        used.push((
            "__launch_bounds__",
            arguments,
            BLOCKS_PER_CLUSTER,
            bounds.span,
        ));
    }
    if let Some(size) = attributes.block_size {
        used.push(("__block_size__", "", BLOCK_SIZE, size.span));
    }
    if let Some(limit) = attributes.max_registers {
        used.push(("__maxnreg__", "", MAX_REGISTERS, limit.span));
    }
    for &(_, span) in attributes.grid_constants {
        used.push(("__grid_constant__", "", GRID_CONSTANT, span));
    }
    let judge = |(name, arguments, requirement, span)| {
        let unmet = context.unmet_text(requirement, &format!("{name}{arguments}"), span);
        unmet
            .into_iter()
            .map(move |diagnostic| diagnostic.with_name(name))
    };
    used.into_iter().flat_map(judge).collect()
}

fn from_parameters(context: &Context, function: FunctionId) -> Vec<Diagnostic> {
    let function = &context.program[function];
    if function.space != ExecutionSpace::Kernel || !context.is_cuda() {
        return Vec::new();
    }
    let layouts = function
        .ty
        .params
        .iter()
        .filter_map(|&ty| context.program.layout(ty));
    let sizes = layouts.map(|layout| (layout.size, layout.align));
    let Some((limit, requirement)) = warplens_ptx::parameter_limit(sizes) else {
        return Vec::new();
    };
    let mut diagnostics = context.unmet_text(requirement, function.name.as_str(), function.span);
    for diagnostic in &mut diagnostics {
        diagnostic.message += &format!(", because its parameters take more than {limit} bytes");
        diagnostic.name = Some(function.name.as_str().to_owned());
    }
    diagnostics
}

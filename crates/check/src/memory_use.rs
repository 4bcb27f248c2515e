//! Whether the `__shared__` and `__constant__` variables fit.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use warplens_diagnostic::{Code, Diagnostic};
use warplens_sema::hir::{
    ExecutionSpace, FunctionId, Global, GlobalId, MemorySpace, Owner, RecordId, Type, TypeKind,
};
use warplens_target::{CONSTANT_BYTES, Config, LEAST_SHARED_BYTES, TargetSet};

use crate::context::Context;
use crate::extent::{Extent, layout};
use crate::report::Report;
use crate::survey::Survey;
use crate::survival::{Kept, Optimiser};

pub(crate) fn judge(
    context: &Context,
    survey: &Survey,
    optimiser: &mut Optimiser,
    report: &mut Report,
) {
    let program = context.program;
    if let Some(diagnostic) = too_much_constant(context) {
        report.add_within(diagnostic, None);
    }
    let all = (0..program.globals.len() as u32).map(GlobalId);
    let shared = all.filter(|&id| program[id].space == MemorySpace::Shared);
    if Extent::of(program, shared).most <= LEAST_SHARED_BYTES {
        return;
    }
    let is_kernel = |&&root: &&FunctionId| program[root].space == ExecutionSpace::Kernel;
    for &kernel in program.roots.iter().filter(is_kernel) {
        let named = named_from(context, survey, kernel);
        if Extent::of(program, named.keys().copied()).most > LEAST_SHARED_BYTES {
            let kept = kept_variables(context, optimiser, kernel, named);
            for diagnostic in too_much_shared(context, kernel, &kept) {
                report.add_within(diagnostic, Some(kernel));
            }
        }
    }
}

/// The host can reach every `__constant__` variable, so none is optimised away.
fn too_much_constant(context: &Context) -> Option<Diagnostic> {
    let program = context.program;
    let all = program.root_globals.iter().copied();
    let constants = all.filter(|&id| program[id].space == MemorySpace::Constant);
    let Extent { least, most } = Extent::of(program, constants.clone());
    let largest = constants
        .max_by_key(|&id| layout(program, id).size)
        .filter(|_| most > CONSTANT_BYTES)?;
    let (code, bytes) = match least > CONSTANT_BYTES {
        true => (Code::TooMuchMemory, format!("take {least} bytes")),
        false => (
            Code::Undetermined,
            format!("may take {most} bytes with their padding"),
        ),
    };
    let message =
        format!("the `__constant__` variables {bytes}, and a unit may have {CONSTANT_BYTES}");
    let targets = context.targets() & TargetSet::nvidia();
    let diagnostic = Diagnostic::new(code, program[largest].span, targets, message);
    Some(
        diagnostic
            .with_name(program[largest].name.as_str())
            .with_help("declare the largest as `__device__ const`"),
    )
}

/// The shared variables that a kernel or anything that it calls names, each for some targets.
fn named_from(
    context: &Context,
    survey: &Survey,
    kernel: FunctionId,
) -> BTreeMap<GlobalId, TargetSet> {
    let (mut variables, mut seen) = (BTreeMap::new(), FxHashMap::<_, TargetSet>::default());
    let mut pending = vec![(kernel, context.targets())];
    while let Some((function, targets)) = pending.pop() {
        let known = seen.entry(function).or_default();
        if targets.is_subset(*known) {
            continue;
        }
        *known |= targets;
        for &(variable, live) in &survey[function].shared {
            *variables.entry(variable).or_default() |= targets & live;
        }
        let calls = survey.calls(function).iter();
        pending.extend(calls.map(|edge| (edge.callee, targets & edge.targets)));
    }
    variables
}

fn kept_variables(
    context: &Context,
    optimiser: &mut Optimiser,
    kernel: FunctionId,
    named: BTreeMap<GlobalId, TargetSet>,
) -> BTreeMap<GlobalId, Kept> {
    let keeps_all = context.options.device_debug;
    let kept = |(variable, possible)| {
        let certain = if keeps_all {
            possible
        } else {
            TargetSet::EMPTY
        };
        (variable, Kept { possible, certain })
    };
    let mut variables: Vec<_> = named.into_iter().map(kept).collect();
    optimiser.settle_variables(kernel, &mut variables);
    for (variable, kept) in &mut variables {
        if !is_certain_in_size(context, context.program[*variable].ty, false) {
            kept.certain = TargetSet::EMPTY;
        }
    }
    variables.into_iter().collect()
}

/// An optimiser takes a lone class apart, and drops the members that nobody reads. And the storage
/// of a built-in library's template may be larger than that of NVIDIA's.
fn is_certain_in_size(context: &Context, ty: Type, is_element: bool) -> bool {
    let program = context.program;
    match program.kind(ty) {
        TypeKind::Array(element, _) => is_certain_in_size(context, element, true),
        TypeKind::Record(id)
            if program[id].span.is_builtin() && matches!(program[id].owner, Owner::Record(_)) =>
        {
            false
        }
        _ if is_element || context.options.device_debug => true,
        TypeKind::Record(id) => is_one_array(context, id),
        _ => false,
    }
}

/// A class that holds nothing but an array has no member to drop.
fn is_one_array(context: &Context, id: RecordId) -> bool {
    match (context.program[id].bases, context.program[id].fields) {
        ([], [only]) => is_certain_in_size(context, only.ty, false),
        ([only], []) => is_one_array(context, only.record),
        _ => false,
    }
}

fn too_much_shared(
    context: &Context,
    kernel: FunctionId,
    kept: &BTreeMap<GlobalId, Kept>,
) -> Vec<Diagnostic> {
    let program = context.program;
    let judge = |config: &Config| {
        let limit = config.static_shared_bytes()?;
        let those = |is_counted: fn(&Kept) -> TargetSet| {
            let counted = kept
                .iter()
                .filter(move |(_, kept)| is_counted(kept).contains(config.target));
            counted.map(|(&id, _)| id)
        };
        let extent = |variables| match config.target.is_amd() {
            true => Extent::in_lds(program, variables),
            false => Extent::of(program, variables),
        };
        let possible = those(|kept| kept.possible);
        let Extent { least, most } = extent(possible.clone());
        let largest = possible
            .max_by_key(|&id| layout(program, id).size)
            .filter(|_| most > limit)?;
        let (code, doubt) = match extent(those(|kept| kept.certain)).least > limit {
            true => (Code::TooMuchMemory, ""),
            false if least <= limit => (
                Code::Undetermined,
                ", unless their order needs less padding",
            ),
            false => (Code::Undetermined, ", unless the optimiser removes some"),
        };
        let name = program[kernel].name;
        let message =
            format!("the `__shared__` variables of `{name}` take more than {limit} bytes{doubt}");
        let Global { span, name, .. } = program[largest];
        let diagnostic = Diagnostic::new(
            code,
            // AMD's compiler blames the kernel.
            if span.is_builtin() || config.target.is_amd() {
                program[kernel].span
            } else {
                span
            },
            config.target.into(),
            message,
        );
        let bytes = if least > limit { least } else { most };
        let help = match config.target.is_amd() {
            true => format!("they take {bytes}, of which `{name}` takes most"),
            false => format!(
                "they take {bytes}; more can be had only as dynamic shared memory, through `extern __shared__`"
            ),
        };
        Some(diagnostic.with_name(name.as_str()).with_help(help))
    };
    context
        .selection
        .configs()
        .iter()
        .filter_map(judge)
        .collect()
}

//! Launch bounds that ask more of a multiprocessor than it holds. ptxas warns, and ignores them.
//! A `__block_size__` that contradicts them is an error.

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Span;
use warplens_sema::hir::{Annotation, ExecutionSpace, FunctionAttributes};
use warplens_target::{Config, Residency};

use crate::context::Context;
use crate::report::Report;

pub(crate) fn judge(context: &Context, report: &mut Report) {
    let program = context.program;
    for &kernel in &program.roots {
        let function = &program[kernel];
        if let Some((span, message)) = contradiction(function.attributes) {
            report.add_within(
                context.everywhere(Code::InvalidCode, span, message),
                Some(kernel),
            );
        }
        let bounds = function.attributes.launch_bounds;
        if let Some(bounds) = bounds.filter(|_| function.space == ExecutionSpace::Kernel) {
            for config in context.selection.configs() {
                if let Some(diagnostic) = unmet(bounds, config) {
                    report.add_within(diagnostic.with_name("__launch_bounds__"), Some(kernel));
                }
            }
        }
    }
}

fn contradiction(attributes: &FunctionAttributes) -> Option<(Span, &'static str)> {
    let Annotation { values, span } = *attributes.block_size?;
    let threads = (values.iter().take(3)).fold(1, |all: u32, &it| all.saturating_mul(it));
    let most_threads = attributes.launch_bounds.and_then(|it| it.values.first());
    let message = match attributes.cluster_dims {
        _ if values.contains(&0) => "the sizes in `__block_size__` must be positive",
        _ if most_threads.is_some_and(|&most| (1..threads).contains(&most)) => {
            "`__block_size__` has more threads than `__launch_bounds__` allows"
        }
        Some(_) if values.len() > 3 => {
            "both `__block_size__` and `__cluster_dims__` give the cluster's size"
        }
        Some(Annotation { values: [], .. }) => {
            "`__block_size__` needs a `__cluster_dims__` that gives sizes"
        }
        _ => return None,
    };
    Some((span, message))
}

fn unmet(bounds: &Annotation, config: &Config) -> Option<Diagnostic> {
    let most = Residency::of(config.target)?;
    let (threads, blocks) = (
        *bounds.values.first()?,
        bounds.values.get(1).map_or(1, |&it| it.max(1)),
    );
    let whole_warps = u64::from(threads).next_multiple_of(config.wave_size.into());
    let asked = whole_warps.saturating_mul(blocks.into());
    let (asked, limit, unit) = match () {
        () if blocks > most.blocks => (blocks.into(), most.blocks, "blocks"),
        () if asked > most.threads.into() => (asked, most.threads, "threads"),
        () => return None,
    };
    let message = format!(
        "these launch bounds ask for {asked} {unit} on a multiprocessor, which holds {limit}"
    );
    let help = match u64::from(most.threads) / whole_warps.max(1) {
        0 => "no block of this size can run, so ptxas ignores the bounds".into(),
        fitting => {
            let fitting = fitting.min(most.blocks.into());
            format!("ptxas ignores the number of blocks; of this size, {fitting} fit")
        }
    };
    Some(
        Diagnostic::new(
            Code::LaunchBounds,
            bounds.span,
            config.target.into(),
            message,
        )
        .with_help(help),
    )
}

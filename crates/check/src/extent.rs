//! How much room some variables take together, with the padding between them.
//!
//! ptxas places them in the order of their declarations. That order is known within one function,
//! and within one namespace of one file. Elsewhere it depends on nvcc, and there are only bounds.

use warplens_sema::hir::{GlobalData, GlobalId, Layout, Program};

#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub least: u64,
    pub most: u64,
}

impl Extent {
    /// LLVM packs AMD's LDS in an order of its own, and may align each variable to 16 bytes.
    pub fn in_lds(program: &Program, variables: impl Iterator<Item = GlobalId>) -> Self {
        let mut extent = Self { least: 0, most: 0 };
        for layout in variables.map(|id| layout(program, id)) {
            let padded = layout.size.checked_next_multiple_of(layout.align.max(16));
            extent.least = extent.least.saturating_add(layout.size);
            extent.most = extent.most.saturating_add(padded.unwrap_or(u64::MAX));
        }
        extent
    }

    pub fn of(program: &Program, variables: impl IntoIterator<Item = GlobalId>) -> Self {
        let mut variables: Vec<_> = variables.into_iter().collect();
        variables.retain(|&id| layout(program, id).size > 0);
        variables.sort_by_key(|&id| (program[id].span.start, id));
        let layouts = variables.iter().map(|&id| layout(program, id));
        let scope = |id: GlobalId| (program[id].owner, program[id].span.file);
        let is_plain = |&id: &GlobalId| program[id].template_args.is_none();
        if variables
            .iter()
            .all(|id| is_plain(id) && scope(*id) == scope(variables[0]))
        {
            let end = layouts.fold(0, |end: u64, it| {
                let start = end.checked_next_multiple_of(it.align);
                start.unwrap_or(u64::MAX).saturating_add(it.size)
            });
            return Self {
                least: end,
                most: end,
            };
        }
        // Every variable ends at a multiple of this, or of its own alignment.
        let grain = layouts
            .clone()
            .map(|it| 1 << it.size.trailing_zeros())
            .min();
        let padded = |it: Layout| {
            it.size
                .saturating_add(it.align.saturating_sub(grain.unwrap_or(1)))
        };
        Self {
            least: layouts
                .clone()
                .map(|it| it.size)
                .fold(0, u64::saturating_add),
            most: layouts.map(padded).fold(0, u64::saturating_add),
        }
    }
}

/// A variable that takes no room here has the size 0.
pub(crate) fn layout(program: &Program, id: GlobalId) -> Layout {
    let variable = &program[id];
    let known = program.layout(variable.ty);
    match known.filter(|_| !matches!(variable.data, GlobalData::Extern)) {
        Some(Layout { size, align }) => Layout {
            size,
            align: align.max(variable.min_align),
        },
        None => Layout { size: 0, align: 1 },
    }
}

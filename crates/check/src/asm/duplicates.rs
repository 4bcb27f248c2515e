//! Registers and labels that asm declares outside braces, and so for the whole PTX function.
//!
//! ptxas refuses a second copy. Whether inlining leaves one is the optimiser's choice, so this is
//! reason for doubt, and no proof.

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_diagnostic::Code;
use warplens_preprocess::Span;
use warplens_sema::hir::{ExecutionSpace, FunctionId};
use warplens_target::TargetSet;

use super::names::words;
use crate::Context;
use crate::report::Report;
use crate::survey::Survey;

/// What the asm statements of one function declare outside braces.
#[derive(Default)]
pub(crate) struct Exposed {
    names: Vec<(String, Span)>,
    /// One statement may open what a later one closes.
    open_braces: usize,
}

impl Exposed {
    pub fn add(&mut self, text: &str, span: Span) {
        let lines = text.lines().filter_map(|line| line.split("//").next());
        for piece in lines.flat_map(|line| line.split_inclusive([';', '{', '}'])) {
            if self.open_braces == 0 {
                // `%=` and an operand make a name that differs from copy to copy.
                let fixed =
                    declared(piece).filter(|name| !name.trim_start_matches('%').contains('%'));
                self.names.extend(fixed.map(|name| (name.to_owned(), span)));
            }
            self.open_braces += usize::from(piece.ends_with('{'));
            self.open_braces = self.open_braces.saturating_sub(piece.ends_with('}').into());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

/// The label that a PTX statement starts with, or the registers that it declares.
fn declared(statement: &str) -> impl Iterator<Item = &str> {
    let declares_registers = statement.trim_start().starts_with(".reg");
    words(statement).filter_map(move |(start, word)| {
        let (before, after) = (
            &statement[..start],
            statement[start + word.len()..].trim_start(),
        );
        let is_label = before.trim().is_empty() && after.starts_with(':');
        let is_register = declares_registers && !before.ends_with(['.', '<']);
        (is_label || is_register).then_some(word)
    })
}

pub(crate) fn judge(context: &Context, survey: &Survey, report: &mut Report) {
    let program = context.program;
    if !survey.exposes_names() {
        return;
    }
    let may_be_inlined = |id: FunctionId| match context.options.device_debug {
        true => program[id].attributes.always_inline,
        false => !program[id].attributes.no_inline,
    };
    let is_kernel = |&id: &FunctionId| program[id].space == ExecutionSpace::Kernel;
    for kernel in program.roots.iter().copied().filter(is_kernel) {
        let mut seen = FxHashSet::default();
        let mut reported = FxHashSet::default();
        // Two copies of a function show all that more would.
        let mut copies = FxHashMap::default();
        let mut pending = vec![kernel];
        while let Some(function) = pending.pop() {
            let count = copies.entry(function).or_insert(0);
            *count += 1;
            if *count > 2 || survey[function].exposed.open_braces > 0 {
                continue;
            }
            for (name, span) in &survey[function].exposed.names {
                if !seen.insert(name) && reported.insert(span) {
                    let message =
                        format!("this asm may declare `{name}` twice in one PTX function");
                    let mut doubt = context.everywhere(Code::Undetermined, *span, message);
                    doubt.targets &= TargetSet::nvidia();
                    let help = "put `{` and `}` around the text, which makes its names local";
                    report.add_within(doubt.with_help(help), Some(function));
                }
            }
            let calls = survey[function]
                .calls
                .iter()
                .filter(|edge| !edge.targets.is_empty());
            let callees = calls.map(|edge| edge.callee);
            pending.extend(callees.filter(|&id| id != function && may_be_inlined(id)));
        }
    }
}

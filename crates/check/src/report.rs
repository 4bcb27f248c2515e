//! Moves findings to the user's source, explains how they are reached, and merges them by cause.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use warplens_diagnostic::{Code, Diagnostic, Findings, Kernel, Label, Verdict};
use warplens_preprocess::Span;
use warplens_sema::hir::{ExecutionSpace, FunctionId};
use warplens_target::TargetSet;

use crate::context::Context;
use crate::survey::{Arrival, Edge, Site, Survey};
use crate::work::Gauge;
use crate::{fixes, unmet};

/// How many calls or instantiations `via` lists at most, besides the one in the kernel.
const LONGEST_VIA: usize = 24;

pub(crate) struct Report<'a> {
    context: &'a Context<'a>,
    survey: &'a Survey,
    findings: Findings,
    kernel_indices: FxHashMap<FunctionId, usize>,
    by_cause: FxHashMap<(Span, Code, String), usize>,
    ancestries: FxHashMap<FunctionId, Rc<Ancestry>>,
    /// Errors that hold only if an optimiser keeps the code.
    doubtful: Vec<Diagnostic>,
}

/// The kernels that lead to a function, and the calls by which the nearest does.
struct Ancestry {
    kernels: Vec<usize>,
    chain: Vec<Edge>,
}

impl<'a> Report<'a> {
    pub fn new(context: &'a Context<'a>, survey: &'a Survey) -> Self {
        let program = context.program;
        let is_kernel = |id: &FunctionId| program[*id].space == ExecutionSpace::Kernel;
        let kernels = || program.roots.iter().copied().filter(is_kernel);
        let mut gauge = Gauge::new(program);
        let describe = |id| Kernel {
            work: gauge.of_kernel(id),
            name: program.describe_function(id),
            span: program[id].span,
        };
        Report {
            context,
            survey,
            findings: Findings {
                diagnostics: Vec::new(),
                kernels: kernels().map(describe).collect(),
            },
            kernel_indices: kernels().zip(0..).collect(),
            by_cause: FxHashMap::default(),
            ancestries: FxHashMap::default(),
            doubtful: Vec::new(),
        }
    }

    /// Adds what counts whether or not it is reached.
    pub fn add_within(&mut self, mut diagnostic: Diagnostic, within: Option<FunctionId>) {
        if let Some(function) = within {
            let ancestry = self.ancestry(function);
            diagnostic.kernels.clone_from(&ancestry.kernels);
            let chain = if ancestry.kernels.is_empty() {
                self.first_uses(function)
            } else {
                ancestry.chain.clone()
            };
            self.place(&mut diagnostic, function, &chain);
        }
        self.merge(diagnostic);
    }

    pub fn add_reached(&mut self, site: &Site, root: FunctionId, arrival: &Arrival) {
        let mut diagnostic = site.diagnostic.clone();
        diagnostic.kernels.extend(self.kernel_indices.get(&root));
        self.place(&mut diagnostic, site.function, &arrival.chain);
        diagnostic.targets = arrival.possible;
        if diagnostic.code.verdict() == Verdict::Fails && arrival.certain != arrival.possible {
            let targets = arrival.possible - arrival.certain;
            self.doubtful.push(Diagnostic {
                targets,
                ..diagnostic.clone()
            });
            diagnostic.targets = arrival.certain;
        }
        self.merge(diagnostic);
    }

    pub fn finish(mut self) -> Findings {
        for mut doubtful in std::mem::take(&mut self.doubtful) {
            if let Some(&at) = self.by_cause.get(&cause(&doubtful)) {
                let proven = self.findings.diagnostics[at].targets & doubtful.targets;
                self.merge(Diagnostic {
                    targets: proven,
                    ..doubtful.clone()
                });
                doubtful.targets -= proven;
            }
            doubtful.code = Code::Undetermined;
            doubtful.message += ", unless the optimiser removes it";
            self.merge(doubtful);
        }
        for diagnostic in &mut self.findings.diagnostics {
            diagnostic.kernels.sort_unstable();
            diagnostic.kernels.dedup();
        }
        self.findings
    }

    fn merge(&mut self, diagnostic: Diagnostic) {
        if diagnostic.targets.is_empty() {
            return;
        }
        let diagnostics = &mut self.findings.diagnostics;
        match self.by_cause.entry(cause(&diagnostic)) {
            Entry::Occupied(entry) => {
                let known = &mut diagnostics[*entry.get()];
                known.targets |= diagnostic.targets;
                if known.kernels.is_empty() && !diagnostic.kernels.is_empty() {
                    known.via = diagnostic.via;
                }
                known.kernels.extend(diagnostic.kernels);
            }
            Entry::Vacant(entry) => {
                entry.insert(diagnostics.len());
                diagnostics.push(diagnostic);
            }
        }
    }

    /// Sets span, `via` and the guard of a finding in `function`, which `calls` lead to.
    fn place(&self, diagnostic: &mut Diagnostic, mut function: FunctionId, calls: &[Edge]) {
        let program = self.context.program;
        // What warplens could not read in a real library has one cause, however many calls lead there.
        let is_proved = diagnostic.code.verdict() == Verdict::Fails;
        let is_foreign =
            |span: Span| span.is_builtin() || is_proved && self.context.is_library(span);
        let longer;
        let mut chain = calls;
        if is_proved
            && self.context.is_library(diagnostic.span)
            && chain.iter().all(|edge| is_foreign(edge.span))
        {
            // A library's own kernel is the doing of the host code that instantiates it.
            let root = chain.first().map_or(function, |edge| edge.caller);
            longer = [&self.first_uses(root), chain].concat();
            chain = &longer;
        }
        if is_foreign(diagnostic.span)
            && let Some(at) = chain.iter().rposition(|edge| !is_foreign(edge.span))
        {
            let entry = chain[at];
            if diagnostic.labels.is_empty() {
                (diagnostic.labels).push(Label::new(diagnostic.span, "here in the library"));
            }
            let subject = program.describe_function(entry.callee);
            diagnostic.message = match &diagnostic.requires {
                Some(requirement) => unmet::message(&subject, requirement),
                None => format!("in `{subject}`: {}", diagnostic.message),
            };
            diagnostic.name = Some(program[entry.callee].name.as_str().to_owned());
            diagnostic.span = entry.span;
            diagnostic.fixes.clear();
            (function, chain) = (entry.caller, &chain[..at]);
        }
        diagnostic.labels.retain(|label| !label.span.is_builtin());
        diagnostic.via = self.via(function, chain);
        if self.context.is_library(diagnostic.span) {
            diagnostic.fixes.clear();
        } else if diagnostic.requires.is_some() && diagnostic.code != Code::Collision {
            let guard = fixes::guard(&program[function], diagnostic.span);
            diagnostic.fixes.extend(guard);
        }
    }

    fn via(&self, function: FunctionId, chain: &[Edge]) -> Vec<Label> {
        let program = self.context.program;
        let label = |edge: &Edge| {
            let caller = program.describe_function(edge.caller);
            Label::new(
                edge.span,
                match program[edge.caller].space {
                    ExecutionSpace::Kernel => format!("reached from kernel {caller}"),
                    _ => format!("reached from {caller}"),
                },
            )
        };
        let written: Vec<_> = chain
            .iter()
            .filter(|edge| !edge.span.is_builtin())
            .collect();
        let inner = written.iter().skip(1).rev().take(LONGEST_VIA);
        let mut via: Vec<_> = inner
            .chain(written.first())
            .map(|edge| label(edge))
            .collect();
        let outermost = chain.first().map_or(function, |edge| edge.caller);
        let root = &program[outermost];
        if let Some((span, _)) = root
            .first_use
            .filter(|(span, _)| root.instance.is_some() && !span.is_builtin())
        {
            let kind = if root.space == ExecutionSpace::Kernel {
                "kernel "
            } else {
                ""
            };
            via.push(Label::new(
                span,
                format!(
                    "{kind}{} is instantiated here",
                    program.describe_function(outermost)
                ),
            ));
        }
        via
    }

    fn ancestry(&mut self, function: FunctionId) -> Rc<Ancestry> {
        if let Some(known) = self.ancestries.get(&function) {
            return known.clone();
        }
        let mut ancestry = Ancestry {
            kernels: Vec::new(),
            chain: Vec::new(),
        };
        let mut towards: FxHashMap<FunctionId, Option<Edge>> =
            FxHashMap::from_iter([(function, None)]);
        let mut queue = VecDeque::from([function]);
        while let Some(current) = queue.pop_front() {
            if let Some(&index) = self.kernel_indices.get(&current) {
                if ancestry.kernels.is_empty() {
                    ancestry.chain =
                        std::iter::successors(towards[&current], |edge| towards[&edge.callee])
                            .collect();
                }
                ancestry.kernels.push(index);
                continue;
            }
            for edge in self.survey.callers(current) {
                if let Entry::Vacant(entry) = towards.entry(edge.caller) {
                    entry.insert(Some(*edge));
                    queue.push_back(edge.caller);
                }
            }
        }
        self.ancestries
            .entry(function)
            .or_insert(Rc::new(ancestry))
            .clone()
    }

    /// The uses that led sema to a function that no kernel calls.
    fn first_uses(&self, function: FunctionId) -> Vec<Edge> {
        let program = self.context.program;
        let edge_to = |callee: FunctionId| {
            let (span, caller) = program[callee].first_use?;
            // A use outside any function has no caller to name but still gives the place.
            let caller = caller.or(program[callee].span.is_builtin().then_some(callee))?;
            Some(Edge {
                caller,
                callee,
                span,
                targets: TargetSet::EMPTY,
                prefix: None,
            })
        };
        let mut chain: Vec<Edge> = Vec::new();
        let mut next = edge_to(function);
        while let Some(edge) =
            next.filter(|edge| chain.iter().all(|known| known.callee != edge.callee))
        {
            chain.push(edge);
            next = edge_to(edge.caller);
        }
        chain.reverse();
        chain
    }
}

/// Instantiations that fall short of one requirement in one place are one cause, whatever they call.
fn cause(diagnostic: &Diagnostic) -> (Span, Code, String) {
    let what = diagnostic
        .requires
        .as_ref()
        .map_or_else(|| diagnostic.message.clone(), ToString::to_string);
    (diagnostic.span, diagnostic.code, what)
}

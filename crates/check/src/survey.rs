//! One pass over every analysed function, for the call graph and the sites that could fail.
//!
//! It follows only what a compiler knows without optimising: code after `return` is dead, and so is
//! a branch behind a constant expression.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use thin_vec::ThinVec;
use warplens_diagnostic::Diagnostic;
use warplens_preprocess::Span;
use warplens_sema::hir::*;
use warplens_target::TargetSet;

use crate::context::Context;
use crate::{asm, calls};

/// When the real tools refuse a site, which decides what has to reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// As soon as its function is analysed.
    Analysed,
    /// When Clang emits its function, before any optimisation.
    Emitted,
    /// When it survives optimisation.
    Assembled,
}

/// Something that fails, or cannot be judged, if it is reached.
pub(crate) struct Site {
    pub diagnostic: Diagnostic,
    pub stage: Stage,
    pub function: FunctionId,
    pub prefix: Prefix,
}

/// For an effect that no condition, loop or jump of its function comes before: how many of the
/// function's calls do.
pub(crate) type Prefix = Option<u32>;

/// A use of one function by another: a call, or an address that may be called later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub caller: FunctionId,
    pub callee: FunctionId,
    pub span: Span,
    pub targets: TargetSet,
    pub prefix: Prefix,
}

/// A site, and for one in a built-in header or a library the user's call that leads to it.
pub(crate) type Occurrence = (usize, Option<Span>);

/// How a root gets to an occurrence.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    /// The calls from the root on.
    pub chain: Vec<Edge>,
    /// The failing targets that may get here.
    pub possible: TargetSet,
    /// Those that certainly do.
    pub certain: TargetSet,
}

#[derive(Default)]
pub(crate) struct Summary {
    /// A range of [`Survey::edges`].
    calls: Range<u32>,
    /// Indices of [`Survey::sites`].
    pub sites: ThinVec<usize>,
    /// The `__shared__` variable of each mention, and the targets that get there.
    pub shared: ThinVec<(GlobalId, TargetSet)>,
    exposed: Option<Box<asm::Exposed>>,
    /// Whether an optimiser may find that it never returns.
    may_stall: bool,
    /// Whether it, or anything that it calls, has a site that depends on being reached.
    pub is_risky: bool,
}

impl Summary {
    pub fn exposed(&self) -> &asm::Exposed {
        static NOTHING: asm::Exposed = asm::Exposed {
            names: Vec::new(),
            open_braces: 0,
        };
        self.exposed.as_deref().unwrap_or(&NOTHING)
    }
}

/// A node of a function's body, by its address.
pub(crate) type NodeKey = (FunctionId, usize);

pub(crate) fn node_key(function: FunctionId, node: Node) -> NodeKey {
    match node {
        Node::Stmt(stmt) => (function, std::ptr::from_ref(stmt).addr()),
        Node::Expr(expr) => (function, std::ptr::from_ref(expr).addr()),
    }
}

pub(crate) struct Survey {
    pub sites: Vec<Site>,
    pub sites_at: FxHashMap<NodeKey, Vec<usize>>,
    /// By function index.
    summaries: Vec<Summary>,
    /// Those of one caller lie together, in order.
    edges: Vec<Edge>,
    /// Indices of `edges`, sorted by callee. Only a finding needs them.
    by_callee: OnceCell<Vec<u32>>,
}

impl std::ops::Index<FunctionId> for Survey {
    type Output = Summary;

    fn index(&self, id: FunctionId) -> &Summary {
        &self.summaries[id.index()]
    }
}

impl Survey {
    pub fn new(context: &Context) -> Survey {
        let program = context.program;
        let mut survey = Survey {
            sites: Vec::new(),
            sites_at: FxHashMap::default(),
            edges: Vec::new(),
            by_callee: OnceCell::new(),
            summaries: program
                .functions
                .iter()
                .map(|_| Summary::default())
                .collect(),
        };
        let mut pending = program.roots.clone();
        pending.extend(
            program
                .root_globals
                .iter()
                .flat_map(|&id| functions_stored_in(program, id)),
        );
        let mut seen = vec![false; program.functions.len()];
        while let Some(function) = pending.pop() {
            if std::mem::replace(&mut seen[function.index()], true) {
                continue;
            }
            if let Some(body) = entered_body(program, function) {
                let first_edge = survey.edges.len() as u32;
                survey.summaries[function.index()].calls = first_edge..first_edge;
                let mut surveyor = Surveyor {
                    context,
                    survey: &mut survey,
                    function,
                    body,
                    switch: TargetSet::EMPTY,
                    has_default: false,
                    is_folded_away: false,
                    loop_exits: 0,
                    is_straight: true,
                };
                surveyor.statements(body.statements, context.targets());
                surveyor.statements(body.epilogue, context.targets());
                survey.summaries[function.index()].may_stall |=
                    program[function].attributes.no_return;
                pending.extend(survey.calls(function).iter().map(|edge| edge.callee));
            }
        }
        let reachable = survey
            .sites
            .iter()
            .filter(|site| site.stage != Stage::Analysed);
        let risky: Vec<_> = reachable.map(|site| site.function).collect();
        if !risky.is_empty() {
            let all = (0..survey.summaries.len() as u32).map(FunctionId);
            let stalls =
                |id: &FunctionId| std::mem::take(&mut survey.summaries[id.index()].may_stall);
            let stalling = all.filter(stalls).collect();
            survey.spread_to_callers(stalling, |summary| &mut summary.may_stall);
            survey.spread_to_callers(risky, |summary| &mut summary.is_risky);
        }
        survey
    }

    pub fn calls(&self, caller: FunctionId) -> &[Edge] {
        let Range { start, end } = self[caller].calls;
        &self.edges[start as usize..end as usize]
    }

    pub fn callers(&self, callee: FunctionId) -> impl Iterator<Item = &Edge> {
        let edge = |&index: &u32| &self.edges[index as usize];
        let sorted = self.by_callee.get_or_init(|| {
            let mut indices = Vec::from_iter(0..self.edges.len() as u32);
            indices.sort_by_key(|it| edge(it).callee.index());
            indices
        });
        let start = sorted.partition_point(|it| edge(it).callee.index() < callee.index());
        (sorted[start..].iter().map(edge)).take_while(move |it| it.callee == callee)
    }

    pub fn exposes_names(&self) -> bool {
        self.summaries.iter().any(|it| !it.exposed().is_empty())
    }

    /// Whether whoever enters the function comes to the effect that has this prefix.
    pub fn is_always_passed(&self, function: FunctionId, prefix: Prefix) -> bool {
        let returns = |edge: &Edge| !self[edge.callee].may_stall;
        prefix.is_some_and(|count| self.calls(function)[..count as usize].iter().all(returns))
    }

    fn spread_to_callers(
        &mut self,
        mut pending: Vec<FunctionId>,
        flag: impl Fn(&mut Summary) -> &mut bool,
    ) {
        while let Some(function) = pending.pop() {
            let summary = &mut self.summaries[function.index()];
            if !std::mem::replace(flag(summary), true) {
                pending.extend(self.callers(function).map(|edge| edge.caller));
            }
        }
    }
}

/// The attributes of a built-in function say all there is to say, unless it is a template.
pub(crate) fn entered_body<'a>(program: &Program<'a>, id: FunctionId) -> Option<&'a Body<'a>> {
    let function = &program[id];
    function
        .body
        .filter(|_| !function.span.is_builtin() || is_templated(program, Owner::Function(id)))
}

fn is_templated(program: &Program, owner: Owner) -> bool {
    match owner {
        Owner::Namespace(_) => false,
        Owner::Record(id) => {
            program[id].instance_of.is_some() || is_templated(program, program[id].owner)
        }
        Owner::Function(id) => {
            program[id].instance.is_some() || is_templated(program, program[id].owner)
        }
    }
}

/// The functions whose addresses a variable's initialiser holds, also through other variables.
pub(crate) fn functions_stored_in(program: &Program, global: GlobalId) -> Vec<FunctionId> {
    let (mut functions, mut pending, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut next = Some(global);
    while let Some(global) = next {
        if let GlobalData::Bytes { addresses, .. } = program[global].data {
            for address in addresses {
                match address.of {
                    Addressed::Function(id) => functions.push(id),
                    Addressed::Vtable(record, _) => functions.extend(virtuals(program, record)),
                    Addressed::Global(id) if seen.insert(id) => pending.push(id),
                    Addressed::Global(_) | Addressed::String(_) => {}
                }
            }
        }
        next = pending.pop();
    }
    functions
}

pub(crate) fn virtuals<'a>(
    program: &Program<'a>,
    record: RecordId,
) -> impl Iterator<Item = FunctionId> + use<'a> {
    program[record]
        .vtables
        .iter()
        .flat_map(|table| table.slots)
        .flatten()
        .copied()
}

/// The destructor of a class, or of an array's elements.
pub(crate) fn destructor(program: &Program, ty: Type) -> Option<FunctionId> {
    match program.kind(ty) {
        TypeKind::Record(id) => program[id].destructor,
        TypeKind::Array(element, _) => destructor(program, element),
        _ => None,
    }
}

/// Whether a node is there for more than a result, which might go unused.
fn is_effect(node: Node) -> bool {
    match node {
        Node::Stmt(stmt) => {
            matches!(stmt.kind, StmtKind::Asm(asm) if asm.is_volatile || asm.clobbers_memory)
        }
        Node::Expr(expr) => expr.ty == Type::VOID,
    }
}

struct Surveyor<'s, 'a> {
    context: &'s Context<'a>,
    survey: &'s mut Survey,
    function: FunctionId,
    body: &'a Body<'a>,
    /// The targets that reach the innermost `switch`.
    switch: TargetSet,
    has_default: bool,
    /// In a branch behind a false constant, which only nvcc's `-G` keeps.
    is_folded_away: bool,
    /// How many `break` and `continue` statements have been passed.
    loop_exits: usize,
    /// No condition, loop or jump has been passed.
    is_straight: bool,
}

impl<'a> Surveyor<'_, 'a> {
    /// Takes the targets that reach the statements, and gives those that get past them.
    fn statements(&mut self, statements: &'a [Stmt<'a>], live: TargetSet) -> TargetSet {
        statements
            .iter()
            .fold(live, |live, stmt| self.stmt(stmt, live))
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>, live: TargetSet) -> TargetSet {
        let node = Node::Stmt(stmt);
        let program = self.context.program;
        match stmt.kind {
            StmtKind::Loop(_) | StmtKind::Goto(_) | StmtKind::Unknown(_) => self.may_stall(),
            StmtKind::Switch(..) | StmtKind::Return(_) => self.is_straight = false,
            _ => {}
        }
        match stmt.kind {
            StmtKind::Block(statements) => return self.statements(statements, live),
            StmtKind::If(condition, then, otherwise) => {
                self.expr(condition, live);
                let after = self.arm(condition, true, live, |this, live| this.stmt(then, live));
                let rest =
                    |this: &mut Self, live| otherwise.map_or(live, |stmt| this.stmt(stmt, live));
                return after | self.arm(condition, false, live, rest);
            }
            StmtKind::Loop(&Loop {
                condition: Some(condition),
                tests_first: true,
                step,
                body,
                ..
            }) => {
                self.expr(condition, live);
                let after = self.arm(condition, true, live, |this, live| {
                    step.inspect(|step| this.expr(step, live));
                    this.stmt(body, live)
                });
                return live | after;
            }
            StmtKind::Loop(&Loop {
                condition: Some(condition),
                body,
                ..
            }) => {
                let exits = self.loop_exits;
                let after = self.stmt(body, live);
                let after = if exits == self.loop_exits {
                    after
                } else {
                    live | after
                };
                self.expr(condition, after);
                return after;
            }
            StmtKind::Break | StmtKind::Continue => self.loop_exits += 1,
            StmtKind::Switch(value, body) => {
                self.expr(value, live);
                let outer = (self.switch, self.has_default, self.loop_exits);
                (self.switch, self.has_default) = (live, false);
                let after = self.stmt(body, TargetSet::EMPTY);
                let is_left_at_end = self.has_default && outer.2 == self.loop_exits;
                (self.switch, self.has_default) = (outer.0, outer.1);
                return if is_left_at_end { after } else { live | after };
            }
            StmtKind::Case(..) | StmtKind::Default => {
                self.has_default |= matches!(stmt.kind, StmtKind::Default);
                return live | self.switch;
            }
            StmtKind::Label(_) => return self.context.targets(),
            StmtKind::Declare(local, _) => {
                let ty = self.body.locals[local.0 as usize].ty;
                self.uses(stmt.span, destructor(program, ty), live);
            }
            StmtKind::SetVtables(_, record) => {
                self.uses(stmt.span, virtuals(program, record), live)
            }
            StmtKind::Asm(statement) => {
                if !stmt.span.is_builtin() && !live.is_empty() {
                    let exposed = &mut self.survey.summaries[self.function.index()].exposed;
                    exposed
                        .get_or_insert_default()
                        .add(statement.template, stmt.span);
                }
                self.children(node, live);
                let judged = asm::judge_statement(self.context, statement, stmt.span);
                self.add(
                    node,
                    Stage::Analysed,
                    judged.operands,
                    self.context.targets(),
                );
                self.add(node, Stage::Assembled, judged.instructions, live);
                return live;
            }
            _ => {}
        }
        self.children(node, live);
        match stmt.kind {
            StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => {
                TargetSet::EMPTY
            }
            StmtKind::Expr(Expr {
                kind: ExprKind::Primitive(Primitive::Unreachable, _),
                ..
            }) => TargetSet::EMPTY,
            _ => live,
        }
    }

    /// Surveys the code that runs when `condition` is `outcome`.
    fn arm<T>(
        &mut self,
        condition: &Expr,
        outcome: bool,
        live: TargetSet,
        survey: impl FnOnce(&mut Self, TargetSet) -> T,
    ) -> T {
        self.is_straight = false;
        let possible = self.possible(condition, outcome);
        let is_kept = self.context.options.device_debug && !condition.span.is_builtin();
        let was_folded_away = self.is_folded_away;
        self.is_folded_away |= possible.is_empty();
        let result = survey(self, if is_kept { live } else { live & possible });
        self.is_folded_away = was_folded_away;
        result
    }

    /// The targets for which `condition` can be `outcome`.
    fn possible(&self, condition: &Expr, outcome: bool) -> TargetSet {
        let all = self.context.targets();
        match (condition.kind, outcome) {
            (ExprKind::Int(value), _) if (value.0 != 0) != outcome => TargetSet::EMPTY,
            (ExprKind::TargetMeets(requirement), _) => {
                let meeting = self.context.selection.satisfying(&requirement);
                if outcome { meeting } else { all - meeting }
            }
            (ExprKind::Unary(UnaryOp::Not, inner), _) => self.possible(inner, !outcome),
            // Looking at the left side too would make long chains quadratic.
            (ExprKind::And(a, b), true) | (ExprKind::Or(a, b), false) => {
                let is_chain = matches!(a.kind, ExprKind::And(..) | ExprKind::Or(..));
                let left = if is_chain {
                    all
                } else {
                    self.possible(a, outcome)
                };
                left & self.possible(b, outcome)
            }
            _ => all,
        }
    }

    fn expr(&mut self, expr: &'a Expr<'a>, live: TargetSet) {
        let node = Node::Expr(expr);
        let program = self.context.program;
        match expr.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                self.expr(a, live);
                let outcome = matches!(expr.kind, ExprKind::And(..));
                return self.arm(a, outcome, live, |this, live| this.expr(b, live));
            }
            ExprKind::Conditional(&(condition, a, b)) => {
                self.expr(condition, live);
                self.arm(condition, true, live, |this, live| this.expr(a, live));
                return self.arm(condition, false, live, |this, live| this.expr(b, live));
            }
            ExprKind::Call(id, _)
            | ExprKind::Function(id)
            | ExprKind::Construct {
                constructor: id, ..
            } => {
                // The arguments come first, so what they hold comes before the call.
                self.children(node, live);
                let is_call = !matches!(expr.kind, ExprKind::Function(_));
                self.add(
                    node,
                    Stage::Assembled,
                    calls::function_availability(self.context, id, expr.span),
                    live,
                );
                self.leads_to(expr.span, id, live, self.prefix().filter(|_| is_call));
                if let ExprKind::Call(_, args) | ExprKind::Construct { args, .. } = expr.kind {
                    let destructors = args.iter().filter_map(|arg| destructor(program, arg.ty));
                    self.uses(expr.span, destructors, live);
                }
                return;
            }
            ExprKind::Primitive(Primitive::Unreachable | Primitive::Trap, _) => self.may_stall(),
            ExprKind::Global(id) if program[id].space == MemorySpace::Shared => {
                self.survey.summaries[self.function.index()]
                    .shared
                    .push((id, live))
            }
            ExprKind::Global(id) => self.uses(expr.span, functions_stored_in(program, id), live),
            ExprKind::Temporary { value: object, .. } | ExprKind::Destroy(object) => {
                self.uses(expr.span, destructor(program, object.ty), live);
            }
            ExprKind::Builtin(builtin, args) => {
                let wrong = calls::builtin_arguments(self.context, builtin, args, expr.span);
                self.add(node, Stage::Analysed, wrong, self.context.targets());
                // In a built-in header, a builtin stands for the asm of NVIDIA's.
                let stage = if expr.span.is_builtin() {
                    Stage::Assembled
                } else {
                    Stage::Emitted
                };
                if !self.is_folded_away {
                    self.add(
                        node,
                        stage,
                        calls::builtin_availability(self.context, builtin, expr.span),
                        live,
                    );
                }
            }
            _ => {}
        }
        self.children(node, live);
    }

    fn children(&mut self, node: Node<'a>, live: TargetSet) {
        node.for_each_child(&mut |child| match child {
            Node::Stmt(stmt) => _ = self.stmt(stmt, live),
            Node::Expr(expr) => self.expr(expr, live),
        });
    }

    fn uses(
        &mut self,
        span: Span,
        callees: impl IntoIterator<Item = FunctionId>,
        targets: TargetSet,
    ) {
        for callee in callees {
            self.leads_to(span, callee, targets, None);
        }
    }

    fn leads_to(&mut self, span: Span, callee: FunctionId, targets: TargetSet, prefix: Prefix) {
        if entered_body(self.context.program, callee).is_some() {
            // Where the call itself is reported, what it leads to is no further cause.
            let needs = self.context.program[callee].needs;
            let meeting = needs.map(|needs| self.context.selection.satisfying(&needs));
            let targets = targets & meeting.unwrap_or(TargetSet::ALL);
            let edge = Edge {
                caller: self.function,
                callee,
                span,
                targets,
                prefix,
            };
            self.survey.edges.push(edge);
            self.survey.summaries[edge.caller.index()].calls.end += 1;
        }
    }

    fn prefix(&self) -> Prefix {
        self.is_straight
            .then(|| self.survey[self.function].calls.len() as u32)
    }

    fn may_stall(&mut self) {
        self.is_straight = false;
        self.survey.summaries[self.function.index()].may_stall = true;
    }

    fn add(&mut self, node: Node, stage: Stage, diagnostics: Vec<Diagnostic>, live: TargetSet) {
        for mut diagnostic in diagnostics {
            diagnostic.targets &= live;
            if diagnostic.targets.is_empty() {
                continue;
            }
            let prefix = self.prefix().filter(|_| is_effect(node));
            let (survey, function) = (&mut *self.survey, self.function);
            let index = survey.sites.len();
            survey.sites.push(Site {
                diagnostic,
                stage,
                function,
                prefix,
            });
            survey.summaries[function.index()].sites.push(index);
            if stage == Stage::Assembled {
                survey
                    .sites_at
                    .entry(node_key(function, node))
                    .or_default()
                    .push(index);
            }
        }
    }
}

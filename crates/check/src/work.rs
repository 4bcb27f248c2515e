//! Tells a kernel that works from one whose body was compiled out.

use rustc_hash::FxHashMap;
use warplens_diagnostic::Work;
use warplens_sema::hir::{
    Expr, ExprKind, FunctionId, Local, Node, Primitive, Program, Stmt, StmtKind, Type, TypeKind,
};

/// A stub reaches its empty end within a few calls.
const DEEPEST_CALL: usize = 8;

/// What the runtime's functions do. Their bodies are not read for a check.
const RUNTIME: &[(&str, Work)] = &[
    ("printf", Work::Prints),
    ("__trap", Work::Traps),
    ("__brkpt", Work::Traps),
    ("__assert_fail", Work::Traps),
    ("__assertfail", Work::Traps),
    ("abort", Work::Traps),
];

pub(crate) struct Gauge<'a> {
    program: &'a Program<'a>,
    /// By function and depth, so that no answer depends on which kernel asked first.
    known: FxHashMap<(FunctionId, usize), Work>,
}

impl<'a> Gauge<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let known = FxHashMap::default();
        Self { program, known }
    }

    pub fn of_kernel(&mut self, id: FunctionId) -> Work {
        self.function(id, 0)
    }

    fn function(&mut self, id: FunctionId, depth: usize) -> Work {
        let function = &self.program[id];
        if let Some(row) = RUNTIME.iter().find(|it| it.0 == function.name.as_str()) {
            return row.1;
        }
        if self.reads_a_register(id) {
            return Work::Nothing;
        }
        let Some(body) = function.body.filter(|_| depth < DEEPEST_CALL) else {
            return Work::Some;
        };
        if let Some(&work) = self.known.get(&(id, depth)) {
            return work;
        }
        // A destructor runs with no call in the tree.
        let is_destroyed = |local: &Local| self.has_destructor(local.ty);
        if body.locals.iter().any(is_destroyed) {
            return Work::Some;
        }
        let mut work = Work::Nothing;
        for statement in body.statements {
            self.add(Node::Stmt(statement), depth, &mut work);
        }
        self.known.insert((id, depth), work);
        work
    }

    /// Sema turns `threadIdx.x` and its kin into calls of such functions.
    fn reads_a_register(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        let name = function.name.as_str();
        function.span.is_builtin()
            && function.ty.params.is_empty()
            && ["_x", "_y", "_z"].iter().any(|axis| name.ends_with(axis))
    }

    fn has_destructor(&self, ty: Type) -> bool {
        matches!(self.program.kind(ty), TypeKind::Record(id) if self.program[id].destructor.is_some())
    }

    fn add(&mut self, node: Node, depth: usize, work: &mut Work) {
        if *work == Work::Some {
            return;
        }
        let own = match node {
            Node::Stmt(statement) => of_statement(statement),
            Node::Expr(expr) => self.expression(expr, depth),
        };
        *work = own.max(*work);
        node.for_each_child(&mut |child| self.add(child, depth, work));
    }

    fn expression(&mut self, expr: &Expr, depth: usize) -> Work {
        let unless = |is_idle| if is_idle { Work::Nothing } else { Work::Some };
        match expr.kind {
            ExprKind::Assign(place, _) => unless(is_local(place)),
            ExprKind::Update(update) => unless(is_local(update.place)),
            ExprKind::Call(callee, _)
            | ExprKind::Construct {
                constructor: callee,
                ..
            } => self.function(callee, depth + 1),
            ExprKind::Builtin(builtin, _) => unless(builtin.name().contains("read_ptx_sreg")),
            ExprKind::Primitive(Primitive::Trap, _) => Work::Traps,
            ExprKind::Primitive(Primitive::Printf, _) => Work::Prints,
            ExprKind::Primitive(..)
            | ExprKind::CallIndirect(..)
            | ExprKind::CallVirtual(..)
            | ExprKind::Emplace(..)
            | ExprKind::Destroy(..)
            | ExprKind::Unknown(..) => Work::Some,
            _ => Work::Nothing,
        }
    }
}

fn of_statement(statement: &Stmt) -> Work {
    match statement.kind {
        StmtKind::Asm(asm) => match asm.template.trim().trim_end_matches(';') {
            "trap" | "brkpt" => Work::Traps,
            _ => Work::Some,
        },
        StmtKind::Unknown(_) => Work::Some,
        _ => Work::Nothing,
    }
}

fn is_local(place: &Expr) -> bool {
    match place.kind {
        ExprKind::Local(_) => true,
        ExprKind::Field(object, _) | ExprKind::Base(object, _) => is_local(object),
        _ => false,
    }
}

//! The children of a node, for walks that treat most nodes alike.

use super::*;

#[derive(Debug, Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt<'a>),
    Expr(&'a Expr<'a>),
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        match self {
            Node::Stmt(stmt) => stmt.span,
            Node::Expr(expr) => expr.span,
        }
    }

    /// Calls `visit` on each direct child, in source order.
    pub fn for_each_child(self, visit: &mut impl FnMut(Node<'a>)) {
        match self {
            Node::Stmt(stmt) => stmt_children(stmt, visit),
            Node::Expr(expr) => expr_children(expr, visit),
        }
    }
}

fn stmt_children<'a>(stmt: &'a Stmt<'a>, visit: &mut impl FnMut(Node<'a>)) {
    match stmt.kind {
        StmtKind::Block(statements) => statements.iter().map(Node::Stmt).for_each(visit),
        StmtKind::Declare(_, value) | StmtKind::Return(value) => {
            value.into_iter().map(Node::Expr).for_each(visit);
        }
        StmtKind::Expr(value) | StmtKind::SetVtables(value, _) => visit(Node::Expr(value)),
        StmtKind::Init(place, value) => [place, value].into_iter().map(Node::Expr).for_each(visit),
        StmtKind::If(condition, then, otherwise) => {
            visit(Node::Expr(condition));
            visit(Node::Stmt(then));
            otherwise.into_iter().map(Node::Stmt).for_each(visit);
        }
        StmtKind::Loop(cycle) => {
            cycle
                .condition
                .into_iter()
                .chain(cycle.step)
                .map(Node::Expr)
                .for_each(&mut *visit);
            visit(Node::Stmt(cycle.body));
        }
        StmtKind::Switch(value, body) => {
            visit(Node::Expr(value));
            visit(Node::Stmt(body));
        }
        StmtKind::Asm(asm) => {
            let operands = asm.outputs.iter().chain(asm.inputs);
            operands
                .map(|operand| Node::Expr(operand.value))
                .for_each(visit);
        }
        StmtKind::Case(..)
        | StmtKind::Default
        | StmtKind::Label(_)
        | StmtKind::Goto(_)
        | StmtKind::Break
        | StmtKind::Continue
        | StmtKind::Unknown(_) => {}
    }
}

fn expr_children<'a>(expr: &'a Expr<'a>, visit: &mut impl FnMut(Node<'a>)) {
    use ExprKind::*;
    if let Statements(&(statements, _)) = expr.kind {
        statements.iter().map(Node::Stmt).for_each(&mut *visit);
    }
    let mut each = |operands: &[&'a Expr<'a>]| operands.iter().for_each(|e| visit(Node::Expr(e)));
    match expr.kind {
        Int(_) | Float(_) | Zero | TargetMeets(_) | String(_) | Local(_) | Global(_)
        | Function(_) => {}
        Deref(a)
        | Field(a, _)
        | Base(a, _)
        | Derived(a, _)
        | Temporary { value: a, .. }
        | Load(a)
        | AddressOf(a)
        | Convert(a)
        | BitCast(a)
        | Unary(_, a)
        | Destroy(a) => each(&[a]),
        Lane(a, b)
        | Binary(_, a, b)
        | Compare(_, a, b)
        | Offset(a, b)
        | Distance(a, b)
        | And(a, b)
        | Or(a, b)
        | Comma(a, b)
        | Assign(a, b)
        | Emplace(a, b) => each(&[a, b]),
        Conditional(&(a, b, c)) => each(&[a, b, c]),
        Update(update) => each(&[update.place, update.operand]),
        CallIndirect(&(callee, args)) => {
            each(&[callee]);
            each(args);
        }
        Call(_, args)
        | CallVirtual(_, _, &args)
        | Construct { args, .. }
        | Builtin(_, args)
        | Primitive(_, &args)
        | Unknown(_, args) => each(args),
        Aggregate { parts, .. } => parts.iter().for_each(|(_, value)| each(&[value])),
        Statements(&(_, value)) => each(value.as_slice()),
    }
}

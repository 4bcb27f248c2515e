//! What a [sketch](crate::sketch) has in place of assembly, library calls and failures.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use warplens_db::{Builtin, Operation};
use warplens_ir::{Args, Exit, Op, OpaqueKind, Type, Value};
use warplens_preprocess::sym;
use warplens_sema::hir::{
    self, ExprKind, FunctionKind, Layout, Node, Owner, Primitive, Stmt, StmtKind, TypeKind,
};

use super::place::Place;
use super::{Lowered, Lowerer};
use crate::abi::Scalar;
use crate::sketch::Watched;

/// The library functions on integers that every optimiser sees through.
const PRIMITIVES: [(&[&str], Primitive, usize); 3] = [
    (&["min", "umin"], Primitive::Min, 2),
    (&["max", "umax"], Primitive::Max, 2),
    (&["abs", "labs", "llabs"], Primitive::Abs, 1),
];
/// The functions behind `threadIdx` and its kin, by how their names start, and their registers.
const REGISTERS: [(&str, &str); 5] = [
    ("thread_", "tid_"),
    ("threads_", "ntid_"),
    ("block_", "ctaid_"),
    ("blocks_", "nctaid_"),
    ("warp_", "warp"),
];
/// An object of up to so many bytes goes to a library function and back as values.
const MAX_REFERENT: u64 = 64;

/// The object behind a reference, which a call may read, write or both.
struct Referent {
    layout: Layout,
    is_read: bool,
    is_written: bool,
}

fn identity(of: impl Hash) -> u64 {
    FxBuildHasher.hash_one(of)
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn is_sketch(&self) -> bool {
        self.unit.notes.is_some()
    }

    fn watched_node(&self) -> Option<Node<'a>> {
        let question = self.unit.notes.as_ref()?.question;
        self.node
            .filter(|&node| question.watches(self.source, node))
    }

    fn opaque(
        &mut self,
        what: (OpaqueKind, u64),
        operands: usize,
        volatile: bool,
        watched: Option<Watched<'a>>,
    ) -> Op {
        let watched = watched.map(|watched| (self.source, watched));
        let id = self.unit.add_opaque(what, operands, watched);
        Op::Opaque { id, volatile }
    }

    fn mark(&mut self, watched: Watched<'a>) {
        let op = self.opaque((OpaqueKind::Mark, 0), 0, true, Some(watched));
        self.b.push(op, Type::Void, &[]);
    }

    /// Marks the current expression, which names a function without calling it.
    pub(super) fn mark_address(&mut self) {
        if let Some(node) = self.watched_node() {
            self.mark(Watched::PossibleUse(node));
        }
    }

    pub(super) fn opaque_asm(&mut self, asm: &hir::Asm, operands: usize, volatile: bool) -> Op {
        let what = (OpaqueKind::Sealed, identity(asm.template));
        let watched = self.watched_node().map(Watched::Use);
        self.opaque(what, operands, volatile, watched)
    }

    pub(super) fn builtin_op(&mut self, operation: Operation, operands: usize) -> Op {
        let (op, watched) = (Op::Builtin(operation), self.watched_node());
        // Of NVIDIA's tools only ptxas knows the size of a warp. For AMD, the optimiser does.
        let is_late_constant = operation.range().is_some_and(|it| it.start() == it.end());
        if watched.is_none() && !(is_late_constant && self.is_sketch()) {
            return op;
        }
        let kind = match is_late_constant && self.unit.options.config.target.is_amd() {
            true => OpaqueKind::Gap,
            false => OpaqueKind::Sealed,
        };
        let what = (kind, identity(operation));
        self.opaque(
            what,
            operands,
            op.effects().writes,
            watched.map(Watched::Use),
        )
    }

    /// The results of a call, if this is a sketch that does not enter the callee.
    pub(super) fn opaque_call(
        &mut self,
        callee: hir::FunctionId,
        values: &[Value],
    ) -> Lowered<Option<Args>> {
        let Some(notes) = &self.unit.notes else {
            return Ok(None);
        };
        // A destructor is called at a node that says nothing of it.
        let node = self.watched_node().filter(|node| {
            matches!(node, Node::Expr(hir::Expr {
                kind: ExprKind::Call(id, _) | ExprKind::Construct { constructor: id, .. },
                ..
            }) if *id == callee)
        });
        if notes.question.enters(callee) {
            node.inspect(|&node| self.mark(Watched::Use(node)));
            return Ok(None);
        }
        let function = &self.program[callee];
        let signature =
            (self.unit).signature(function.ty, function.kind != FunctionKind::Free, false)?;
        if signature.param_types().count() != values.len() {
            return Err("the arguments do not fit the function".into());
        }
        let mut types: Vec<Type> = signature.result_types().collect();
        if node.is_none()
            && let Some(result) = (self.library_register(function, &types))
                .or_else(|| self.library_primitive(function, values, &types))
        {
            return Ok(Some(Args::from_slice(&[result])));
        }
        let (results, mut values) = (types.len(), values.iter().copied());
        let (mut operands, mut outputs) = (Args::new(), Vec::new());
        for (abi, referent) in signature.params.iter().zip(self.referents(function)) {
            let mut own = values.by_ref().take(abi.types().count());
            let Some(referent) = referent.filter(|it| it.layout.size <= MAX_REFERENT) else {
                operands.extend(own);
                continue;
            };
            let Layout { size, align } = referent.layout;
            let place = Place::new(own.next().ok_or("a reference has no value")?, align);
            let (word, count) = (Type::int(align.min(4)), (size / align.min(4)) as usize);
            if referent.is_read {
                operands.extend(self.load_carriers(place, (word, count)));
            }
            if referent.is_written {
                outputs.push((place, count));
                types.extend(std::iter::repeat_n(word, count));
            }
        }
        // What threads compute together depends on which of them take part.
        let is_collective = function.name.as_str().contains("sync");
        let mut all_types = (operands.iter().map(|&it| self.b.ty(it))).chain(types.iter().copied());
        let is_library = function.span.is_builtin();
        let is_pure = is_library
            && !(is_collective || operands.is_empty() || types.is_empty())
            && all_types.all(|ty| ty.space().is_none());
        let is_number = |&ty: &hir::Type| self.scalar(ty).is_ok() && self.referent(ty).is_none();
        let takes_numbers = function.kind == FunctionKind::Free
            && function
                .ty
                .params
                .iter()
                .chain([&function.ty.result])
                .all(is_number);
        let kind = match () {
            _ if is_collective || !is_library => OpaqueKind::Sealed,
            _ if is_pure && takes_numbers => OpaqueKind::Arithmetic,
            _ => OpaqueKind::Library,
        };
        if let Some(node) = node.filter(|_| is_pure) {
            self.mark(Watched::PossibleUse(node));
        }
        let what = (kind, identity(callee));
        let op = self.opaque(what, operands.len(), !is_pure, node.map(Watched::Use));
        let all = self.b.push_multi(op, &types, &operands);
        let mut written = &all[results..];
        for (place, count) in outputs {
            self.store_lanes(place, &written[..count]);
            written = &written[count..];
        }
        Ok(Some(all[..results].into()))
    }

    fn library_register(&mut self, function: &hir::Function, results: &[Type]) -> Option<Value> {
        let is_plain = function.kind == FunctionKind::Free && function.ty.params.is_empty();
        (is_plain && function.span.is_builtin() && results == [Type::I32]).then_some(())?;
        let (register, axis) = REGISTERS.iter().find_map(|&(start, register)| {
            Some((register, function.name.as_str().strip_prefix(start)?))
        })?;
        let builtin = Builtin::from_name(&format!("__nvvm_read_ptx_sreg_{register}{axis}"))?;
        let op = self.builtin_op(builtin.lower(&[])?.operation, 0);
        Some(self.b.push(op, Type::I32, &[]))
    }

    fn library_primitive(
        &mut self,
        function: &hir::Function,
        values: &[Value],
        results: &[Type],
    ) -> Option<Value> {
        let name = function.name.as_str();
        let &(_, primitive, count) = PRIMITIVES.iter().find(|row| row.0.contains(&name))?;
        let (ty, params) = (function.ty.result, function.ty.params);
        let scalar = self.scalar(ty).ok()?;
        let fits = function.span.is_builtin()
            && matches!(scalar, Scalar::Int { .. })
            && (values.len(), params.len(), results.len()) == (count, count, 1)
            && params.iter().all(|&param| param == ty);
        fits.then(|| self.numeric(primitive, scalar, values).ok())?
    }

    /// One entry for each parameter of the function's signature.
    fn referents(&self, function: &hir::Function) -> Vec<Option<Referent>> {
        let built = |layout: Option<Layout>| {
            layout.map(|layout| Referent {
                layout,
                is_read: false,
                is_written: true,
            })
        };
        let mut referents = Vec::new();
        if self.unit.is_passed_by_address(function.ty.result) {
            referents.push(built(self.program.layout(function.ty.result)));
        }
        let this = match function.owner {
            Owner::Record(id) => self.program[id].layout,
            _ => None,
        };
        match function.kind {
            FunctionKind::Free => {}
            FunctionKind::Constructor => referents.push(built(this)),
            _ => referents.push(this.map(|layout| Referent {
                layout,
                is_read: true,
                is_written: !function.this_qualifiers.contains(hir::Qualifiers::CONST),
            })),
        }
        referents.extend(function.ty.params.iter().map(|&ty| self.referent(ty)));
        referents
    }

    fn referent(&self, param: hir::Type) -> Option<Referent> {
        let (ty, is_written) = match self.program.kind(param) {
            TypeKind::Reference(ty) => (ty, !ty.is_const()),
            TypeKind::RvalueReference(ty) => (ty, false),
            _ if self.unit.is_passed_by_address(param) => (param, false),
            _ => return None,
        };
        Some(Referent {
            layout: self.program.layout(ty)?,
            is_read: true,
            is_written,
        })
    }

    /// Runs `lower` on a statement. If that fails in a sketch, the statement becomes a gap.
    pub(super) fn or_gap(
        &mut self,
        stmt: &'a Stmt<'a>,
        lower: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let (block, place) = (self.b.block, (self.span, self.node, self.b.loc));
        let length = self.b.func[block].insts.len();
        let depths = (
            self.cleanups.len(),
            self.conditional_depth,
            self.jumps.depths(),
        );
        let result = lower(self);
        if result.is_ok() || !self.is_sketch() {
            return result;
        }
        self.b.block = block;
        self.b.func[block].insts.truncate(length);
        self.b.func[block].exit = Exit::Unreachable;
        (self.span, self.node, self.b.loc) = place;
        self.cleanups.truncate(depths.0);
        self.conditional_depth = depths.1;
        self.jumps.truncate(depths.2);
        self.within(Node::Stmt(stmt), |this| {
            this.gap(stmt);
            Ok(())
        })
    }

    fn gap(&mut self, stmt: &'a Stmt<'a>) {
        if let (StmtKind::Asm(asm), Some(node)) = (stmt.kind, self.watched_node())
            && (asm.is_volatile || asm.clobbers_memory)
        {
            self.mark(Watched::Use(node));
        }
        let (mut locals, mut may_jump) = (Vec::new(), false);
        let mut pending = vec![Node::Stmt(stmt)];
        while let Some(node) = pending.pop() {
            node.for_each_child(&mut |child| pending.push(child));
            match node {
                Node::Expr(hir::Expr {
                    kind: ExprKind::Local(id),
                    ..
                })
                | Node::Stmt(Stmt {
                    kind: StmtKind::Declare(id, _),
                    ..
                }) => locals.push(*id),
                Node::Stmt(Stmt { kind, span }) => match kind {
                    StmtKind::Unknown(_) => {
                        let notes = self.unit.notes.iter();
                        let words: Vec<_> = notes.flat_map(|it| it.question.words(*span)).collect();
                        let all = (0..).map(hir::LocalId).zip(self.tree.locals);
                        // `this` and what a lambda captures are reached without being named.
                        let named =
                            all.filter(|it| it.1.name.is_none_or(|name| words.contains(&name)));
                        locals.extend(named.map(|it| it.0));
                        let jumps = [sym::RETURN, sym::GOTO, sym::BREAK, sym::CONTINUE];
                        may_jump |= jumps.iter().any(|jump| words.contains(jump));
                    }
                    StmtKind::Return(_)
                    | StmtKind::Goto(_)
                    | StmtKind::Break
                    | StmtKind::Continue => may_jump = true,
                    _ => {}
                },
                Node::Expr(_) => {}
            }
        }
        let places = locals.into_iter().filter_map(|id| self.local(id).ok());
        let pointers: Args = places.map(|place| place.pointer).collect();
        // A jump may lead to code that nothing else does, anywhere in the function.
        let watched = Watched::Gap((!may_jump).then_some(stmt));
        let op = self.opaque((OpaqueKind::Gap, 0), pointers.len(), true, Some(watched));
        let jumps = self.b.push(op, Type::Bool, &pointers);
        if may_jump {
            let [away, on] = self.new_blocks();
            self.branch(jumps, away, on);
            self.b.block = away;
            let params = self.b.func[self.exit].params.clone();
            let nothing: Args = params
                .iter()
                .map(|&it| self.b.undef(self.b.ty(it)))
                .collect();
            self.jump(self.exit, &nothing);
            self.b.block = on;
        }
    }
}

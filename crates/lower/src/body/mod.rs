//! One function's body: its frame, its ways in and out, and the lifetimes of its objects.
//!
//! Objects that need destroying stand on a stack of [`Cleanup`]s. Every jump that leaves scopes
//! destroys what lies above its target's part of that stack.

mod arithmetic;
mod asm;
mod atomic;
mod bases;
mod builtin;
mod call;
mod convert;
mod expr;
mod object;
mod opaque;
mod place;
mod primitive;
mod stmt;
mod wide;

use warplens_ir::{Abi, Access, Args, Block, Builder, Exit, FuncId, Function, Type, Value};
use warplens_preprocess::Span;
use warplens_sema::hir::{self, Layout, Node, Program};

use self::place::Place;
use crate::Error;
use crate::abi::{self, Refusal, Scalar, Shape};
use crate::unit::Unit;

/// A failure stands at the innermost expression or statement that was being lowered.
type Lowered<T> = Result<T, Refusal>;

#[derive(Clone, Copy, PartialEq)]
struct Cleanup {
    object: Place,
    ty: hir::Type,
    /// For a temporary that may not have been built: a slot that says whether it was.
    flag: Option<Value>,
    /// It outlives the full-expression that built it.
    extended: bool,
}

/// Where `break` or `continue` leads, and how many cleanups are pending there.
#[derive(Clone, Copy)]
struct JumpTarget {
    block: Block,
    cleanups: usize,
}

struct Lowerer<'u, 'a> {
    unit: &'u mut Unit<'a>,
    program: &'a Program<'a>,
    source: hir::FunctionId,
    /// What a constructor or destructor works on. It matters only with virtual bases; without, the object counts as complete.
    own_object: Option<hir::Subobject>,
    tree: &'a hir::Body<'a>,
    result_type: hir::Type,
    b: Builder,
    span: Span,
    /// The innermost statement or expression that is being lowered.
    node: Option<Node<'a>>,
    locals: Vec<Option<Place>>,
    /// The object that a result passed by address is built in.
    result_place: Option<Place>,
    /// Takes the result as its parameters, and runs the epilogue.
    exit: Block,
    /// Whether anything is known to lead to each block. Dead code is not lowered.
    reached: Vec<bool>,
    cleanups: Vec<Cleanup>,
    /// How many conditional operators enclose the current expression.
    conditional_depth: u32,
    jumps: stmt::Jumps,
    printf_buffer: Option<Value>,
}

pub(crate) fn lower<'a>(
    unit: &mut Unit<'a>,
    (source, as_base): (hir::FunctionId, Option<hir::Subobject>),
    id: FuncId,
    tree: &'a hir::Body<'a>,
) -> Result<Function, Error> {
    let program = unit.program;
    let signature = unit.module.function(id).signature.clone();
    let mut func = Function::new(signature.param_types());
    let exit = func.add_block();
    signature
        .result_types()
        .for_each(|ty| _ = func.add_param(exit, ty));
    let whole = match (program[source].kind, program[source].owner) {
        (
            hir::FunctionKind::Constructor | hir::FunctionKind::Destructor,
            hir::Owner::Record(record),
        ) => Some(hir::Subobject::whole(record)),
        _ => None,
    };
    let mut lowerer = Lowerer {
        unit,
        program,
        source,
        own_object: as_base.or(whole),
        node: None,
        tree,
        result_type: program[source].ty.result,
        b: Builder::new(func),
        span: program[source].span,
        locals: vec![None; tree.locals.len()],
        result_place: None,
        exit,
        reached: vec![true],
        cleanups: Vec::new(),
        conditional_depth: 0,
        jumps: stmt::Jumps::default(),
        printf_buffer: None,
    };
    match lowerer.function(&signature.params) {
        Ok(()) => Ok(lowerer.b.func),
        Err(message) => Err(Error {
            span: lowerer.unit.user_span(lowerer.span, source),
            message,
        }),
    }
}

impl<'a> Lowerer<'_, 'a> {
    fn function(&mut self, params: &[Abi]) -> Lowered<()> {
        self.b.loc = self.unit.loc(self.span);
        self.receive(params)?;
        self.scope(self.tree.statements)?;
        let types: Vec<Type> = self.b.func[self.exit]
            .params
            .iter()
            .map(|&param| self.b.ty(param))
            .collect();
        let nothing: Args = types.into_iter().map(|ty| self.b.undef(ty)).collect();
        self.jump(self.exit, &nothing);
        self.resolve_gotos()?;
        self.b.block = self.exit;
        self.tree
            .epilogue
            .iter()
            .try_for_each(|stmt| self.destroy_part(stmt))?;
        let result = Args::from_slice(&self.b.func[self.exit].params);
        let block = self.b.block;
        self.b.func[block].exit = Exit::Return(result);
        Ok(())
    }

    /// Gives each parameter its place.
    fn receive(&mut self, mut params: &[Abi]) -> Lowered<()> {
        let mut values = self.b.func.params().to_vec().into_iter();
        if self.unit.is_passed_by_address(self.result_type) {
            self.result_place = values
                .next()
                .map(|pointer| self.place_at(pointer, self.result_type))
                .transpose()?;
            params = &params[1..];
        }
        for (index, abi) in params.iter().enumerate() {
            let ty = self.tree.locals[index].ty;
            let values: Args = values.by_ref().take(abi.types().count()).collect();
            if matches!(abi, Abi::InMemory { .. }) || self.unit.is_passed_by_address(ty) {
                self.locals[index] = Some(self.place_at(values[0], ty)?);
            } else {
                let place = self.local(hir::LocalId(index as u32))?;
                self.store_passed(place, ty, &values)?;
            }
        }
        Ok(())
    }

    /// Runs `lower` with failures and instructions attributed to `span`.
    fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let outer = (std::mem::replace(&mut self.span, span), self.b.loc);
        if !span.is_builtin() {
            self.b.loc = self.unit.loc(span);
        }
        let result = lower(self)?;
        (self.span, self.b.loc) = outer;
        Ok(result)
    }

    /// Like [`Self::at`], for all that belongs to a node.
    fn within<T>(
        &mut self,
        node: Node<'a>,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let outer = self.node.replace(node);
        let result = self.at(node.span(), lower)?;
        self.node = outer;
        Ok(result)
    }

    fn shape(&self, ty: hir::Type) -> Lowered<Shape> {
        abi::shape(self.program, ty)
    }

    /// The scalar that a type is, or has in each lane.
    fn scalar(&self, ty: hir::Type) -> Lowered<Scalar> {
        let lanes = self.shape(ty)?.lanes();
        Ok(lanes
            .ok_or_else(|| format!("`{}` is not a scalar type", self.program.describe_type(ty)))?
            .0)
    }

    fn layout(&self, ty: hir::Type) -> Lowered<Layout> {
        abi::layout(self.program, ty)
    }

    /// The number in `sm_N`. AMD's back end legalises for itself, so there it is the newest.
    fn sm(&self) -> u32 {
        self.unit.options.config.target.sm().unwrap_or(u32::MAX)
    }

    fn new_blocks<const N: usize>(&mut self) -> [Block; N] {
        [(); N].map(|()| self.b.func.add_block())
    }

    fn is_reached(&self) -> bool {
        self.reached
            .get(self.b.block.index())
            .copied()
            .unwrap_or(false)
    }

    fn mark_reached(&mut self, block: Block) {
        self.reached.resize(self.b.func.blocks.len(), false);
        self.reached[block.index()] = true;
    }

    /// Passes reachability along the edges that the current block has just been given.
    fn follow_exit(&mut self) {
        if self.is_reached() {
            for index in 0..self.b.func[self.b.block].exit.edges().len() {
                self.mark_reached(self.b.func[self.b.block].exit.edges()[index].to);
            }
        }
    }

    fn jump(&mut self, to: Block, args: &[Value]) {
        self.b.jump(to, args);
        self.follow_exit();
    }

    fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.b.branch(condition, if_true, if_false);
        self.follow_exit();
    }

    /// Goes on in a block that nothing leads to.
    fn abandon_block(&mut self) {
        self.b.block = self.b.func.add_block();
    }

    /// Builds `for (index = 0; index < count; index++) body(index)`.
    fn repeat(
        &mut self,
        count: u64,
        body: impl FnOnce(&mut Self, Value) -> Lowered<()>,
    ) -> Lowered<()> {
        if count == 1 {
            let zero = self.b.constant(Type::I64, 0);
            return body(self, zero);
        }
        let count = self.b.constant(Type::I64, count);
        let counted = self.b.begin_loop(count);
        self.mark_reached(self.b.block);
        body(self, counted.index)?;
        self.b.end_loop(counted);
        self.mark_reached(self.b.block);
        Ok(())
    }

    /// Has the object destroyed when its scope or full-expression ends, if that does anything.
    fn destroy_later(&mut self, object: Place, ty: hir::Type, extended: bool) {
        if self.destructor(ty).is_none() {
            return;
        }
        let flag = (self.conditional_depth > 0).then(|| {
            let (flag, here) = (self.b.func.add_slot(1, 1), self.b.block);
            self.b.block = Function::ENTRY;
            self.set_flag(flag, false);
            self.b.block = here;
            self.set_flag(flag, true);
            flag
        });
        self.cleanups.push(Cleanup {
            object,
            ty,
            flag,
            extended,
        });
    }

    fn set_flag(&mut self, flag: Value, state: bool) {
        let state = self.b.constant(Type::Bool, state.into());
        self.b.store(flag, state, Access::aligned(1));
    }

    fn run_cleanup(
        &mut self,
        Cleanup {
            object, ty, flag, ..
        }: Cleanup,
    ) -> Lowered<()> {
        let Some(flag) = flag else {
            return self.destroy(object, ty);
        };
        let [built, after] = self.new_blocks();
        let is_built = self.b.load(Type::Bool, flag, Access::aligned(1));
        self.branch(is_built, built, after);
        self.b.block = built;
        self.destroy(object, ty)?;
        self.jump(after, &[]);
        self.b.block = after;
        self.set_flag(flag, false);
        Ok(())
    }

    /// Destroys all but the first `keep` objects, on a path that leaves their scopes.
    fn unwind(&mut self, keep: usize) -> Lowered<()> {
        (keep..self.cleanups.len())
            .rev()
            .try_for_each(|index| self.run_cleanup(self.cleanups[index]))
    }

    /// Runs `lower` as a scope.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let mark = self.cleanups.len();
        let result = lower(self)?;
        if self.is_reached() {
            self.unwind(mark)?;
        }
        self.cleanups.truncate(mark);
        Ok(result)
    }

    /// Runs `lower` as a full-expression.
    fn full<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let mark = self.cleanups.len();
        let result = lower(self)?;
        let dying: Vec<Cleanup> = self
            .cleanups
            .extract_if(mark.., |cleanup| !cleanup.extended)
            .collect();
        dying
            .into_iter()
            .rev()
            .try_for_each(|cleanup| self.run_cleanup(cleanup))?;
        Ok(result)
    }
}

//! Sketches: IR that is made only to see which uses survive optimisation.
//!
//! The program was analysed for checking, so library functions have no bodies and some statements
//! were not understood. Each of these, and all inline assembly, becomes an opaque operation.

use rustc_hash::FxHashMap;
use warplens_ir::{
    Builder, Exit, FuncId, Function, GlobalId, Loc, Module, Op, Opaque, OpaqueId, OpaqueKind, Type,
};
use warplens_preprocess::{Span, Symbol};
use warplens_sema::hir::{self, Node, Program, Stmt};
use warplens_target::{Config, Requirement};

use crate::{Options, Unit};

/// What a sketch is made for.
pub trait Question {
    /// Whether the function's body is to be lowered.
    fn enters(&self, function: hir::FunctionId) -> bool;
    /// Whether it is asked if this asm statement, call or address survives.
    fn watches(&self, function: hir::FunctionId, node: Node) -> bool;
    /// The tokens of a statement that was not understood.
    fn words(&self, statement: Span) -> Vec<Symbol>;
}

/// What a watched operation stands for, within some function.
#[derive(Clone, Copy)]
pub enum Watched<'a> {
    /// The node is assembled if the operation is.
    Use(Node<'a>),
    /// The node may be: whether an unused result lets it go depends on a body that is not here.
    PossibleUse(Node<'a>),
    /// A statement that could not be lowered, or else the whole function.
    Gap(Option<&'a Stmt<'a>>),
}

/// The part of a unit that only a sketch has.
pub(crate) struct Notes<'a> {
    pub question: &'a dyn Question,
    pub watched: FxHashMap<OpaqueId, (hir::FunctionId, Watched<'a>)>,
    pub conditions: Vec<Requirement>,
}

/// A module that grows by one root at a time.
pub struct Sketch<'a> {
    unit: Unit<'a>,
    is_whole: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(program: &'a Program<'a>, config: Config, question: &'a dyn Question) -> Self {
        let options = Options {
            config,
            relocatable: false,
        };
        let mut unit = Unit::new(program, options);
        unit.notes = Some(Notes {
            question,
            watched: FxHashMap::default(),
            conditions: Vec::new(),
        });
        Self {
            unit,
            is_whole: true,
        }
    }

    /// Lowers a function and all that it leads to, if nothing gets lost on the way.
    pub fn add_root(&mut self, root: hir::FunctionId) -> Option<FuncId> {
        let id = self.unit.function(root).ok()?;
        self.is_whole &= self.unit.define_pending().is_empty();
        self.is_whole.then_some(id)
    }

    pub fn module(&self) -> &Module {
        &self.unit.module
    }

    pub fn module_mut(&mut self) -> &mut Module {
        &mut self.unit.module
    }

    pub fn span(&self, loc: Loc) -> Span {
        self.unit.span(loc)
    }

    pub fn watched(&self, id: OpaqueId) -> Option<(hir::FunctionId, Watched<'a>)> {
        self.unit.notes.as_ref()?.watched.get(&id).copied()
    }

    pub fn variable(&self, id: GlobalId) -> Option<hir::GlobalId> {
        self.unit.source_of(id)
    }

    /// Whether lowering for this config would have given the same so far.
    pub fn suits(&self, other: &Config) -> bool {
        let own = &self.unit.options.config;
        let mut conditions = self.unit.notes.iter().flat_map(|notes| &notes.conditions);
        own.target.vendor() == other.target.vendor()
            && conditions.all(|condition| condition.holds(own) == condition.holds(other))
    }
}

impl<'a> Unit<'a> {
    pub(crate) fn meets(&mut self, requirement: &Requirement) -> bool {
        if let Some(notes) = &mut self.notes
            && !notes.conditions.contains(requirement)
        {
            notes.conditions.push(requirement.clone());
        }
        requirement.holds(&self.options.config)
    }

    pub(crate) fn add_opaque(
        &mut self,
        (kind, identity): (OpaqueKind, u64),
        operands: usize,
        watched: Option<(hir::FunctionId, Watched<'a>)>,
    ) -> OpaqueId {
        let id = OpaqueId::new(self.module.opaques.len());
        self.module.opaques.push(Opaque {
            kind,
            operands,
            identity,
            is_watched: watched.is_some(),
        });
        if let Some(notes) = &mut self.notes {
            notes.watched.extend(watched.map(|watched| (id, watched)));
        }
        id
    }

    /// The body that a sketch has for a function that could not be lowered.
    pub(crate) fn gap_body(&mut self, source: hir::FunctionId, id: FuncId) -> Function {
        let signature = &self.module.function(id).signature;
        let types: Vec<Type> = signature.result_types().collect();
        let mut builder = Builder::new(Function::new(signature.param_types()));
        let params = builder.func.params().to_vec();
        let watched = Some((source, Watched::Gap(None)));
        let id = self.add_opaque((OpaqueKind::Gap, 0), params.len(), watched);
        let results = builder.push_multi(Op::Opaque { id, volatile: true }, &types, &params);
        builder.func[Function::ENTRY].exit = Exit::Return(results);
        builder.func
    }
}

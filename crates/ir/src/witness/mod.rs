//! Proves that no optimiser can remove an operation of a sketch.
//!
//! Our passes may keep what a better optimiser removes, so surviving them proves nothing. The proof
//! is a *witness*: values for the parameters, registers and memory with which a thread gets there.
//! `slice` finds the instructions that decide this, `run` interprets them, and `search` changes one
//! input after another until a run arrives. An operation without effects also needs a use of its
//! result that has a witness: `uses`.
//!
//! Whatever another compiler may know better than we do has no value in a run, so that no witness
//! rests on it.

mod body;
mod memory;
mod run;
mod search;
mod slice;
mod uses;

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use self::body::{Body, Goal};
use crate::{FuncId, Function, GlobalId, Loc, Module, Op, OpaqueId, Symbol, Value};

/// With how many kinds of arguments a function that stays a call is tried.
const MAX_ENTRIES: usize = 4;

/// A watched operation that the passes have kept.
pub struct Survivor {
    pub id: OpaqueId,
    /// The calls through which it was inlined, the innermost first.
    pub calls: Vec<Loc>,
    function: FuncId,
    inst: Value,
}

/// The values that a witness may give each parameter. `None` allows none.
type Arguments = Vec<Option<RangeInclusive<u64>>>;

/// Looks for witnesses in what one root reaches.
pub struct Prover<'a> {
    module: &'a Module,
    root: FuncId,
    symbols: Vec<Symbol>,
    /// The ways in which each function is certain to be entered.
    entries: FxHashMap<FuncId, Vec<Body<'a>>>,
    has_followed_calls: bool,
}

impl<'a> Prover<'a> {
    pub fn new(module: &'a Module, root: FuncId) -> Self {
        let mut prover = Self {
            module,
            root,
            symbols: module.reached_from(vec![Symbol::Function(root)]),
            entries: FxHashMap::default(),
            has_followed_calls: false,
        };
        prover.enter(root, None);
        prover
    }

    fn functions(&self) -> impl Iterator<Item = (FuncId, &'a Function)> {
        self.symbols
            .iter()
            .rev()
            .filter_map(|&symbol| match symbol {
                Symbol::Function(id) => Some((id, self.module.function(id).body.as_ref()?)),
                Symbol::Global(_) => None,
            })
    }

    /// Those of the root come first.
    pub fn survivors(&self) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        for (function, func) in self.functions() {
            for inst in func.insts() {
                if let Op::Opaque { id, .. } = func[inst].op
                    && let opaque = self.module.opaques[id.index()]
                    && opaque.is_watched
                {
                    let calls = func[inst].args[opaque.operands..].iter();
                    let calls = calls.filter_map(|&call| func.as_const(call));
                    survivors.push(Survivor {
                        id,
                        calls: calls.map(|loc| Loc(loc as u32)).collect(),
                        function,
                        inst,
                    });
                }
            }
        }
        survivors
    }

    /// The variables that the root still leads to.
    pub fn variables(&self) -> impl Iterator<Item = GlobalId> {
        self.symbols.iter().filter_map(|&symbol| match symbol {
            Symbol::Global(id) => Some(id),
            Symbol::Function(_) => None,
        })
    }

    pub fn is_in_root(&self, survivor: &Survivor) -> bool {
        survivor.function == self.root
    }

    pub fn is_certain(&mut self, survivor: &Survivor) -> bool {
        let mut entries = self.entries(survivor.function).iter();
        entries.any(|body| body.must_keep(survivor.inst))
    }

    /// Whether a shared array is certain to stay, and to stay whole.
    pub fn is_indexed(&mut self, variable: GlobalId) -> bool {
        let functions: Vec<_> = self.functions().map(|(id, _)| id).collect();
        (functions.into_iter()).any(|id| self.entries(id).iter().any(|it| it.indexes(variable)))
    }

    /// The instructions that have been interpreted.
    pub fn work(&self) -> usize {
        self.entries.values().flatten().map(Body::work).sum()
    }

    fn entries(&mut self, function: FuncId) -> &[Body<'a>] {
        if function != self.root && !std::mem::replace(&mut self.has_followed_calls, true) {
            self.follow_calls();
        }
        self.entries.get(&function).map_or(&[], Vec::as_slice)
    }

    /// Adds an entry and gives its index, if it is new. Without `arguments`, all are free.
    fn enter(&mut self, id: FuncId, arguments: Option<Arguments>) -> Option<usize> {
        let decl = self.module.function(id);
        let func = decl.body.as_ref()?;
        let arguments = arguments.unwrap_or_else(|| vec![Some(ANY); func.params().len()]);
        let known = self.entries.entry(id).or_default();
        if known.len() == MAX_ENTRIES || known.iter().any(|it| it.arguments == arguments) {
            return None;
        }
        known.push(Body::new(self.module, decl, func, arguments));
        Some(known.len() - 1)
    }

    /// Enters the functions that are certain to be called, or to have their address kept.
    fn follow_calls(&mut self) {
        let mut pending = Vec::from_iter(self.entries.keys().map(|&root| (root, 0)));
        while let Some((caller, index)) = pending.pop() {
            let body = &self.entries[&caller][index];
            let mut found = Vec::new();
            for inst in body.func.insts() {
                if let Op::Call(callee) = body.func[inst].op
                    && body.can_reach(Goal::at(body.home(inst)))
                {
                    found.push((callee, Some(body.arguments_of(inst))));
                }
            }
            for (address, symbol) in body.addresses() {
                let held = self.functions_held_by(symbol);
                if !held.is_empty() && body.is_used(address) {
                    found.extend(held.into_iter().map(|callee| (callee, None)));
                }
            }
            for (callee, arguments) in found {
                pending.extend(self.enter(callee, arguments).map(|index| (callee, index)));
            }
        }
    }

    /// The function itself, or those whose addresses a variable holds, also through others.
    fn functions_held_by(&self, symbol: Symbol) -> Vec<FuncId> {
        let (mut symbols, mut functions) = (vec![symbol], Vec::new());
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(symbol) = symbols.pop() {
            match symbol {
                _ if !seen.insert(symbol) => {}
                Symbol::Function(id) => functions.push(id),
                Symbol::Global(_) => symbols.extend(self.module.references(symbol)),
            }
        }
        functions
    }
}

const ANY: RangeInclusive<u64> = 0..=u64::MAX;
/// What lies within any bounds that a compiler may know for a result. For a float, it
/// stands for a number that is not negative.
const SMALL: RangeInclusive<u64> = 0..=31;

//! The optimiser: a plain sequence of passes.
//!
//! ptxas allocates registers and schedules, so these are the passes that it does not make up for.
//! Functions are optimised callees first, so what is inlined is already small.

mod addresses;
mod chains;
mod choices;
mod cleanup;
mod clone;
mod contract;
mod counted;
mod dead_code;
mod devirtualize;
mod division;
mod dot_products;
mod hoist;
mod inline;
mod kernel_params;
mod memory_ops;
mod pointers;
mod promote;
mod read_only;
mod restrict;
mod simplify;
mod small_arrays;
mod spaces;
mod strength;
mod tables;
mod unroll;
mod vectorize;
mod wrapping;

use warplens_target::Config;

use crate::{FuncId, Function, FunctionDecl, Global, Module, Symbol, VerifyError, verify};

/// How often a group of passes is repeated while it makes progress.
const MAX_ROUNDS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub config: Config,
    /// Without it, only what the printers depend on is done.
    pub optimize: bool,
    /// Verify after every pass, so that a failure names the pass at fault.
    pub verify_each: bool,
}

/// Optimises the module and leaves it in the form that the printers take: sorted blocks, and no
/// block operations on memory.
pub fn run(module: &mut Module, options: Options) -> Result<(), VerifyError> {
    let mut inlinable = vec![None; module.functions.len()];
    let mode = (options, Purpose::Printing);
    let is_kernel = |module: &Module, id| module.function(id).kernel.is_some();
    let complete = |module: &mut Module, id| {
        edit_body(module, id, mode, |pipeline| pipeline.settle_memory())?;
        edit_body(module, id, mode, |pipeline| pipeline.finish())
    };
    for id in functions(module.live_symbols()) {
        reduce(module, id, mode, &mut inlinable)?;
        // A kernel is certain to be printed and is never inlined, so it goes on while it is in the cache.
        if is_kernel(module, id) {
            complete(module, id)?;
        }
    }
    for id in functions(module.live_symbols()) {
        if !is_kernel(module, id) {
            complete(module, id)?;
        }
    }
    Ok(())
}

/// Runs the passes that remove code on a sketch, one root at a time.
pub struct Reducer {
    mode: (Options, Purpose),
    inlinable: Vec<Option<usize>>,
    is_done: Vec<bool>,
    /// The instructions of all functions that it has reduced.
    pub work: usize,
}

impl Reducer {
    /// Unrolling is most of the cost, and seldom decides anything.
    pub fn new(config: Config, unrolls: bool) -> Self {
        let options = Options {
            config,
            optimize: true,
            verify_each: cfg!(debug_assertions),
        };
        Self {
            mode: (options, Purpose::Sketching { unrolls }),
            inlinable: Vec::new(),
            is_done: Vec::new(),
            work: 0,
        }
    }

    /// The module may have grown since the last call.
    pub fn reduce(&mut self, module: &mut Module, root: FuncId) -> Result<(), VerifyError> {
        self.inlinable.resize(module.functions.len(), None);
        self.is_done.resize(module.functions.len(), false);
        for id in functions(module.reached_from(vec![Symbol::Function(root)])) {
            if !std::mem::replace(&mut self.is_done[id.index()], true) {
                reduce(module, id, self.mode, &mut self.inlinable)?;
                self.work += (module.function(id).body.as_ref()).map_or(0, |it| it.values.len());
            }
        }
        Ok(())
    }
}

fn reduce(
    module: &mut Module,
    id: FuncId,
    mode: (Options, Purpose),
    inlinable: &mut [Option<usize>],
) -> Result<(), VerifyError> {
    edit_body(module, id, mode, |pipeline| {
        pipeline.func.sort_blocks();
        pipeline.check("lowering")?;
        pipeline.reduce(inlinable)?;
        inlinable[id.index()] = inline::cost(pipeline.cx, id, pipeline.func);
        Ok(())
    })
}

fn functions(symbols: Vec<Symbol>) -> impl Iterator<Item = FuncId> {
    symbols.into_iter().filter_map(|symbol| match symbol {
        Symbol::Function(id) => Some(id),
        Symbol::Global(_) => None,
    })
}

fn edit_body(
    module: &mut Module,
    id: FuncId,
    (options, purpose): (Options, Purpose),
    process: impl FnOnce(&mut Pipeline) -> Result<(), VerifyError>,
) -> Result<(), VerifyError> {
    let Some(mut func) = module.functions[id.index()].body.take() else {
        return Ok(());
    };
    let cx = Context {
        module,
        decl: module.function(id),
        config: options.config,
        optimize: options.optimize,
        purpose,
    };
    let mut tables = Vec::new();
    let result = process(&mut Pipeline {
        cx,
        func: &mut func,
        tables: &mut tables,
        options,
    });
    module.globals.append(&mut tables);
    module.functions[id.index()].body = Some(func);
    result
}

/// What a pass may read besides the body that it changes.
#[derive(Clone, Copy)]
struct Context<'a> {
    module: &'a Module,
    decl: &'a FunctionDecl,
    config: Config,
    optimize: bool,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Printing,
    Sketching { unrolls: bool },
}

impl Context<'_> {
    /// The instructions beyond which neither inlining nor unrolling lets a function grow.
    fn max_size(&self) -> usize {
        match self.purpose {
            Purpose::Printing => 1_000_000,
            Purpose::Sketching { .. } => 50_000,
        }
    }
}

struct Pipeline<'a> {
    cx: Context<'a>,
    func: &'a mut Function,
    /// Variables to add to the module when the function is done.
    tables: &'a mut Vec<Global>,
    options: Options,
}

impl Pipeline<'_> {
    /// What makes a function smaller, and so is done before it is inlined.
    fn reduce(&mut self, inlinable: &[Option<usize>]) -> Result<(), VerifyError> {
        self.pass("inline", |cx, func| inline::run(cx, func, inlinable))?;
        if !self.options.optimize {
            return self.pass("restrict", restrict::run).map(drop);
        }
        self.flatten(inlinable)?;
        if self.cx.purpose != Purpose::Printing {
            return Ok(());
        }
        let guesses = devirtualize::guesses(self.func);
        if !guesses.is_empty() {
            let before = self.func.clone();
            self.pass("devirtualize", |_, func| {
                devirtualize::assume(func, &guesses)
            })?;
            self.flatten(inlinable)?;
            if !devirtualize::is_proved(self.func) {
                *self.func = before;
            }
        }
        if self.pass("restrict", restrict::run)? {
            self.scalarize()?;
        }
        Ok(())
    }

    /// Folds, inlines and unrolls while each gives the others more to do.
    fn flatten(&mut self, inlinable: &[Option<usize>]) -> Result<(), VerifyError> {
        let inline = |cx: Context, func: &mut Function| inline::run(cx, func, inlinable);
        self.scalarize()?;
        for _ in 0..MAX_ROUNDS {
            // Folding may have turned an indirect call into a direct one.
            let inlined = self.pass("inline", inline)?;
            let unrolls = self.cx.purpose != Purpose::Sketching { unrolls: false };
            if !(inlined | (unrolls && self.pass("unroll", unroll::fully)?)) {
                break;
            }
            self.scalarize()?;
        }
        Ok(())
    }

    /// Decides what stays in local memory, in a function that is printed.
    fn settle_memory(&mut self) -> Result<(), VerifyError> {
        let copied = self.pass("kernel parameters", kernel_params::run)?;
        if self.options.optimize && copied {
            self.scalarize()?;
        }
        if self.options.optimize {
            if self.pass("choices", choices::run)? {
                self.scalarize()?;
            }
            if self.pass("small arrays", small_arrays::run)? {
                self.scalarize()?;
            }
            tables::run(self.cx, self.func, self.tables);
        }
        self.check("tables")
    }

    /// Makes the best of the instructions that PTX has.
    fn finish(&mut self) -> Result<(), VerifyError> {
        self.pass("memory operations", memory_ops::expand)?;
        if self.options.optimize {
            self.pass("read-only loads", read_only::of_params)?;
        }
        self.pass("state spaces", spaces::run)?;
        if self.options.optimize {
            self.pass("read-only scopes", read_only::of_scopes)?;
            self.tidy()?;
            if self.pass("dot products", dot_products::run)? {
                self.tidy()?;
            }
            if self.func.has_cycle() {
                self.improve_loops()?;
            }
            self.pass("addresses", addresses::run)?;
            if self.func.has_cycle() {
                self.tidy()?;
                self.pass("chains", chains::run)?;
            }
            self.pass("division", division::run)?;
            self.pass("wrapping", |_, func| wrapping::run(func))?;
            self.tidy()?;
            if self.pass("vectorize", vectorize::run)? {
                self.tidy()?;
            }
            self.pass("contract", contract::run)?;
        }
        self.pass("edges", |_, func| cleanup::separate_parallel_edges(func))?;
        verify(self.cx.module, &self.cx.decl.signature, self.func)
    }

    fn improve_loops(&mut self) -> Result<(), VerifyError> {
        self.pass("addresses", addresses::run)?;
        self.tidy()?;
        self.pass("hoist", hoist::run)?;
        self.pass("strength", strength::run)?;
        // Its unused copies would otherwise stand in for what the loop computes, and so hoist that.
        self.pass("dead code", |_, func| dead_code::run(func))?;
        if self.pass("counted loops", counted::run)?
            | self.pass("partial unroll", unroll::partially)?
        {
            self.scalarize()?;
            if self.pass("unroll", unroll::fully)? {
                self.scalarize()?;
            }
        }
        if self.pass("rotate", hoist::rotate)? {
            self.scalarize()?;
            self.pass("hoist", hoist::run)?;
        }
        Ok(())
    }

    /// Promoting a slot that held a reference may free the slot that it referred to, and so on.
    fn scalarize(&mut self) -> Result<(), VerifyError> {
        self.pass("promote", promote::run)?;
        for _ in 0..MAX_ROUNDS {
            self.tidy()?;
            if !self.pass("promote", promote::run)? {
                return Ok(());
            }
        }
        self.tidy()
    }

    fn tidy(&mut self) -> Result<(), VerifyError> {
        for _ in 0..MAX_ROUNDS {
            self.pass("simplify", simplify::run)?;
            self.pass("dead code", |_, func| dead_code::run(func))?;
            if !self.pass("cleanup", cleanup::run)? {
                break;
            }
        }
        Ok(())
    }

    /// Runs one pass, which says whether it changed anything that others may profit from.
    fn pass(
        &mut self,
        name: &str,
        pass: impl FnOnce(Context, &mut Function) -> bool,
    ) -> Result<bool, VerifyError> {
        let changed = pass(self.cx, self.func);
        self.check(name)?;
        Ok(changed)
    }

    fn check(&self, stage: &str) -> Result<(), VerifyError> {
        if !self.options.verify_each {
            return Ok(());
        }
        let FunctionDecl {
            name, signature, ..
        } = self.cx.decl;
        verify(self.cx.module, signature, self.func)
            .map_err(|error| VerifyError(format!("after {stage}, in {name}, {error}")))
    }
}

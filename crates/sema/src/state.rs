//! The analyser's tables, and the context that says where analysis currently stands.
//!
//! Declaring something only files its syntax under its name. Its type, value or body is worked out
//! when first asked for, in the [`Env`] of its declaration, and remembered as a [`Lazy`].

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use warplens_headers::Visible;
use warplens_preprocess::{Language, Preprocessed};
use warplens_syntax::Parser;
use warplens_target::{Selection, TargetSet};

use crate::class::Class;
use crate::collector::{Collector, Followed};
use crate::declare::{Alias, Enumeration, Namesakes, Variable};
use crate::eval::{Constant, Machine};
use crate::function::{Declared, FunctionState, OverloadSet};
use crate::limits;
use crate::names::{Bindings, LocalVariable, NamespaceState, Scope, UnitText, Unread};
use crate::overload::Winners;
use crate::prelude::*;
use crate::template::{Instantiating, PackCursor, TemplateState};
use crate::variants::{BodyKey, Parsed, Variants};
use crate::{Options, failure};

/// Tells one piece of syntax from all others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(usize);

impl Address {
    pub fn of<T: ?Sized>(syntax: &T) -> Self {
        Self(std::ptr::from_ref(syntax).addr())
    }
}

/// The input, what is known so far, and where analysis stands.
pub(crate) struct Sema<'a> {
    pub arena: &'a Bump,
    pub unit: &'a Preprocessed,
    pub options: Options<'a>,
    pub builtin_headers: Visible,
    pub program: Program<'a>,
    pub tables: Tables<'a>,
    pub cx: Context,
    pub frame: Box<Frame<'a>>,
    /// Frames are entered millions of times, mostly for a moment.
    #[expect(clippy::vec_box, reason = "they are swapped with `frame`")]
    spare_frames: Vec<Box<Frame<'a>>>,
    pub validity: crate::names::Validity,
    pub collector: Collector<'a>,
    pub machine: Machine<'a>,
    pub variants: Variants<'a>,
    /// Set while a preamble is analysed.
    pub gaps: Option<FxHashSet<Gap>>,
    budget: Budget,
}

/// What an analysis has worked out.
#[derive(Default, Clone)]
pub(crate) struct Knowledge<'a> {
    pub program: Program<'a>,
    pub tables: Tables<'a>,
    pub collector: Collector<'a>,
    pub machine: Machine<'a>,
    pub variants: Variants<'a>,
}

/// All that outlives the body under analysis.
#[derive(Default, Clone)]
pub(crate) struct Tables<'a> {
    pub scopes: Vec<Scope<'a>>,
    pub bindings: Bindings<'a>,
    /// The namespaces whose names show in a scope, each from the given declaration on.
    pub directives: FxHashMap<ScopeId, Vec<(ScopeId, u32)>>,
    pub lookups: crate::names::Lookups<'a>,
    pub text: UnitText<'a>,
    pub aliases: Vec<Alias<'a>>,
    pub locals: Vec<LocalVariable<'a>>,
    pub sets: Vec<OverloadSet>,
    pub declared: Vec<Declared<'a>>,
    /// Definitions with a qualified name, by the last part of that name.
    pub out_of_line: FxHashMap<Symbol, Namesakes<'a>>,
    pub unread: Unread,

    // Each of these runs parallel to a table of `program`.
    pub namespaces: Vec<NamespaceState<'a>>,
    pub classes: Vec<Class<'a>>,
    pub enums: Vec<Enumeration<'a>>,
    pub templates: Vec<TemplateState<'a>>,
    pub functions: Vec<FunctionState<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub failures: Vec<failure::Pending<'a>>,

    /// The element type of each name's first `extern __shared__` array.
    pub dynamic_shared: FxHashMap<(NamespaceId, Symbol), Type>,
    /// Classes and enumerations, by their syntax and the scope that it was declared in.
    pub tag_definitions: FxHashMap<(Address, ScopeId), Type>,
    pub parsed: ParsedText<'a>,
    pub instantiating: Instantiating<'a>,
    pub winners: Winners<'a>,
    /// Overloads and braced lists as template arguments. They stay unknown until their parameter is met.
    pub untyped_arguments: FxHashMap<ProblemId, crate::expr::Operand<'a>>,
    /// Has a config for each target of the program.
    pub selection: Selection,
    /// The targets that meet each requirement.
    pub meeting: FxHashMap<RequirementId, TargetSet>,

    pub has_aligned_typedef: bool,
    pub function_typedefs: FxHashSet<Symbol>,
    /// Some template takes a reference, so a constant's name may mean more than its value.
    pub has_reference_parameter: bool,
    pub counters: Counters,

    /// The limit that was passed. From then on all work fails at once.
    pub exhausted: Option<Failure>,
    /// Targets of the class that must be analysed apart from the others.
    pub split: Option<TargetSet>,
}

/// Text is parsed once, for all the instances that share it.
#[derive(Default, Clone)]
pub(crate) struct ParsedText<'a> {
    pub members: FxHashMap<BodyKey, Parsed<'a, 'a>>,
    pub bodies: FxHashMap<Address, ast::FunctionBody<'a>>,
    pub expressions: FxHashMap<Address, &'a ast::Expr<'a>>,
    /// Filled when lookup first finds nothing.
    pub elaborated: crate::names::ElaboratedNames,
    /// Built-in declarations and discarded statements that were already dealt with.
    pub visited: FxHashSet<Address>,
    /// Filled when the parser first asks.
    pub member_kinds: crate::names::MemberKinds,
}

#[derive(Default, Clone)]
pub(crate) struct Counters {
    /// The user's namespace-scope declarations, and all names bound, to tell which came first.
    pub items: u32,
    pub order: u32,
    /// Lookups that found something depending on a template parameter.
    pub dependent_hits: u32,
    /// The latest point at which a class was defined that something has needed to be complete.
    pub latest_definition: u32,
    /// Decisions that depend on the targets.
    pub requirements_tested: u32,
    frames: u32,
}

struct Budget {
    depth: u32,
    stack_start: usize,
    /// How much of the arena other analyses had taken.
    arena_start: usize,
}

/// Where a declaration stands: its scope, and its point of declaration ([basic.scope.pdecl]), which is
/// the number of the last namespace-scope declaration that it sees. Built-in ones stand at 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Env {
    pub scope: ScopeId,
    pub point: u32,
}

impl Env {
    pub fn within(self, scope: ScopeId) -> Env {
        Env { scope, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Context {
    pub env: Env,
    /// Inside `sizeof` or `decltype`: nothing named here is used.
    pub unevaluated: bool,
    /// Substituting template arguments: ill-formed code only rules a candidate out ([temp.deduct.general]).
    pub in_sfinae_context: bool,
    /// In the dropped branch of a template's `if constexpr`, where only what depends on no template
    /// parameter means anything.
    pub discarded: bool,
    pub pack: Option<PackCursor>,
    /// The name being declared, which a friend declaration may have named.
    pub subject: Subject,
    /// The alias template whose pattern is being read, and which is not declared there yet.
    pub alias: Option<TemplateId>,
    /// The name that this declaration will add to its namespace, further on ([basic.scope.pdecl]).
    pub upcoming: Option<Symbol>,
    /// Of the members that are being declared.
    pub access: ast::Access,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    None,
    Named(Symbol),
    /// An explicit instantiation or specialisation, which may name what is private ([temp.spec.general]).
    Exempt,
}

impl Context {
    fn at(env: Env) -> Context {
        Context {
            env,
            unevaluated: false,
            in_sfinae_context: false,
            discarded: false,
            pack: None,
            subject: Subject::None,
            alias: None,
            upcoming: None,
            access: ast::Access::Public,
        }
    }
}

/// The function body or initialiser under analysis.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    pub id: u32,
    pub function: Option<FunctionId>,
    /// Only the host runs it, so the layout of its objects does not matter.
    pub is_host: bool,
    /// The class that local 0 points to, with its qualifiers.
    pub this: Option<Type>,
    pub locals: Vec<Local>,
    pub constants: FxHashMap<LocalId, &'a Constant<'a>>,
    /// Each label, and where it was first named if it is not placed yet.
    pub labels: FxHashMap<Symbol, (LabelId, Option<Span>)>,
    pub switch_type: Option<Type>,
    /// The first value of each `case` so far, and none for `default`, in the innermost `switch`.
    pub cases: FxHashSet<Option<i128>>,
    pub loop_depth: u32,
    /// For each `return` so far, the local that it names.
    pub returned: Vec<Option<LocalId>>,
    /// What `this` means in a default member initialiser of an aggregate that is being built.
    pub aggregate: Option<ExprRef<'a>>,
    /// Inside the branch that an `if constexpr` drops.
    pub in_dropped_branch: bool,
    /// A statement could not be read, so a name that seems undeclared may not be.
    pub has_unread_statement: bool,
    /// The parameters of each lambda so far.
    pub lambdas: Vec<&'a [Type]>,
    pub followed: Followed<'a>,
    pub effects: Effects,
}

impl Frame<'_> {
    /// Makes it the default again, but keeps the room of the lists that most bodies fill.
    fn clear(&mut self) {
        let Frame {
            id: _,
            function,
            is_host,
            this,
            locals,
            constants,
            labels,
            switch_type,
            cases,
            loop_depth,
            returned,
            aggregate,
            in_dropped_branch,
            has_unread_statement,
            lambdas,
            followed,
            effects,
        } = self;
        (*function, *this, *switch_type, *aggregate) = (None, None, None, None);
        (
            *is_host,
            *in_dropped_branch,
            *has_unread_statement,
            *loop_depth,
        ) = (false, false, false, 0);
        (*constants, *labels, *cases, *effects) = Default::default();
        locals.clear();
        returned.clear();
        lambdas.clear();
        followed.clear();
    }
}

/// What a body or initialiser needs. It counts only once device code turns out to need that body.
#[derive(Debug, Default, Clone)]
pub(crate) struct Effects {
    pub failures: ThinVec<Failure>,
    /// The failures that may have hidden the use of a kernel template.
    pub missed_kernels: ThinVec<Failure>,
    /// Host functions that are used without being called: those in a virtual table.
    pub host_virtuals: ThinVec<FunctionId>,
    pub functions: ThinVec<(FunctionId, Span)>,
    /// The calls of device functions in a template that depend on none of its parameters.
    pub fixed_device_calls: ThinVec<(FunctionId, Span)>,
    pub globals: ThinVec<(GlobalId, Span)>,
    pub records: ThinVec<RecordId>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Lazy<T> {
    #[default]
    Pending,
    Running,
    Done(Res<T>),
}

impl<'a> Sema<'a> {
    pub fn new(
        arena: &'a Bump,
        unit: &'a Preprocessed,
        options: Options<'a>,
        targets: TargetSet,
    ) -> Self {
        let mut sema = Self::knowing(Knowledge::default(), arena, unit, options, targets);
        sema.tables.counters.items = 1;
        sema.reserve_signals();
        sema.new_namespace(None, None, Some(""));
        sema
    }

    pub fn knowing(
        known: Knowledge<'a>,
        arena: &'a Bump,
        unit: &'a Preprocessed,
        options: Options<'a>,
        targets: TargetSet,
    ) -> Self {
        let mut sema = Sema {
            arena,
            unit,
            options,
            builtin_headers: Visible::new(&unit.headers),
            program: known.program,
            cx: Context::at(Env {
                scope: ScopeId::GLOBAL,
                point: u32::MAX,
            }),
            frame: Box::default(),
            spare_frames: Vec::new(),
            validity: Default::default(),
            tables: known.tables,
            collector: known.collector,
            machine: known.machine,
            variants: known.variants,
            gaps: None,
            budget: Budget {
                depth: 0,
                stack_start: stack_position(),
                arena_start: crate::size::used_bytes(arena),
            },
        };
        sema.judge_for(targets, options.selection);
        if !options.may_carry_over {
            sema.note_read(Read::Untracked);
        }
        sema
    }

    pub fn into_knowledge(self) -> Knowledge<'a> {
        Knowledge {
            program: self.program,
            tables: self.tables,
            collector: self.collector,
            machine: self.machine,
            variants: self.variants,
        }
    }

    /// For work that starts from another caller than the first did.
    pub fn measure_stack_from_here(&mut self) {
        self.budget.stack_start = stack_position();
    }

    pub fn is_c(&self) -> bool {
        self.language() == Language::C
    }

    pub fn is_cuda(&self) -> bool {
        self.language() == Language::Cuda
    }

    /// The built-in headers are written in C++20, whatever the unit's standard.
    pub fn standard(&self) -> u16 {
        if self.cx.env.point == 0 {
            2020
        } else {
            self.options.dialect.standard
        }
    }

    pub fn is_cxx20(&self) -> bool {
        self.options.dialect.standard >= 2020
    }

    pub fn parser(&self, tokens: ast::Tokens<'a>) -> Parser<'a> {
        Parser::new(tokens, self.arena, self.language()).with_standard(self.standard())
    }

    /// An expression that was left as tokens.
    pub fn parse_expression(&mut self, tokens: ast::Tokens<'a>) -> Res<&'a ast::Expr<'a>> {
        if let Some(&parsed) = self.tables.parsed.expressions.get(&Address::of(tokens)) {
            return Ok(parsed);
        }
        let parsed = self.parser(tokens).expression(self);
        let parsed = parsed.map_err(|text| self.unreadable(&text))?;
        self.tables
            .parsed
            .expressions
            .insert(Address::of(tokens), parsed);
        Ok(parsed)
    }

    /// Whether the text is in a real library's header or a system header, which the user does not own.
    pub fn in_library_header(&self, span: Span) -> bool {
        !span.is_builtin() && self.unit.is_system(span)
    }

    /// The bytes that this analysis has taken from the arena.
    pub fn arena_bytes(&self) -> usize {
        crate::size::used_bytes(self.arena) - self.budget.arena_start
    }

    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// The environment of something declared here and now.
    pub fn here(&self) -> Env {
        Env {
            point: self.cx.env.point.min(self.tables.counters.items),
            ..self.cx.env
        }
    }

    /// Does work that belongs to another declaration, with a context and frame of its own.
    pub fn enter<T>(
        &mut self,
        env: Env,
        span: Span,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        self.nested(span, |s| {
            s.tables.counters.frames += 1;
            let cx = std::mem::replace(&mut s.cx, Context::at(env));
            let mut frame = s.spare_frames.pop().unwrap_or_default();
            frame.id = s.tables.counters.frames;
            std::mem::swap(&mut s.frame, &mut frame);
            let hits = s.tables.counters.dependent_hits;
            let result = work(s);
            (s.cx, s.tables.counters.dependent_hits) = (cx, hits);
            std::mem::swap(&mut s.frame, &mut frame);
            frame.clear();
            s.spare_frames.push(frame);
            result
        })
    }

    /// Does work that may lead back to itself, within the limit on depth.
    pub fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        if let Some(failure) = self.tables.exhausted {
            return Err(failure);
        }
        if self.budget.depth >= limits::NESTING {
            return Err(self.past_limit(
                span,
                "statements, declarations and templates nest",
                limits::NESTING,
                "deep",
            ));
        }
        if self.budget.stack_start.abs_diff(stack_position()) > limits::STACK_IN_USE {
            return Err(self.past_limit(
                span,
                "the nesting here takes",
                limits::STACK_IN_USE >> 20,
                "MiB of stack",
            ));
        }
        self.budget.depth += 1;
        let result = work(self);
        self.budget.depth -= 1;
        result
    }

    /// Like [`Self::enter`], to substitute template arguments.
    pub fn substituting<T>(
        &mut self,
        env: Env,
        span: Span,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        self.enter(env, span, |s| {
            s.cx.in_sfinae_context = true;
            work(s)
        })
    }

    /// Stays in the frame, but looks names up elsewhere.
    pub fn in_env<T>(&mut self, env: Env, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cx.env, env);
        let result = work(self);
        self.cx.env = outer;
        result
    }

    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cx.unevaluated, true);
        let result = work(self);
        self.cx.unevaluated = outer;
        result
    }

    /// The work's result, and whether it met anything that depends on a template parameter.
    pub fn watch_dependence<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.tables.counters.dependent_hits;
        let result = work(self);
        (result, self.tables.counters.dependent_hits != before)
    }

    /// The value in `slot`, computed in `env` on first use.
    pub fn force<T: Copy>(
        &mut self,
        slot: impl Fn(&mut Self) -> &mut Lazy<T>,
        env: Env,
        span: Span,
        compute: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        match *slot(self) {
            Lazy::Done(result) => result,
            Lazy::Running => Err(self.circular(span, "this declaration depends on itself")),
            Lazy::Pending => {
                *slot(self) = Lazy::Running;
                let result = self.enter(env, span, compute);
                *slot(self) = Lazy::Done(result);
                result
            }
        }
    }

    pub fn new_local(&mut self, name: Option<Symbol>, ty: Type, span: Span) -> LocalId {
        self.frame.locals.push(Local {
            name,
            ty,
            min_align: 1,
            span,
        });
        LocalId(self.frame.locals.len() as u32 - 1)
    }
}

macro_rules! tables {
    ($($id:ident => $table:ident: $entry:ty,)*) => {$(
        impl<'a> std::ops::Index<$id> for Sema<'a> {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.tables.$table[id.0 as usize]
            }
        }

        impl<'a> std::ops::IndexMut<$id> for Sema<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.tables.$table[id.0 as usize]
            }
        }
    )*};
}

macro_rules! private_ids {
    ($($id:ident),*) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $id(pub u32);
    )*};
}

private_ids!(ScopeId, AliasId, VariableId, SetId, DeclId);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

tables! {
    ScopeId => scopes: Scope<'a>,
    AliasId => aliases: Alias<'a>,
    VariableId => locals: LocalVariable<'a>,
    SetId => sets: OverloadSet,
    DeclId => declared: Declared<'a>,
    NamespaceId => namespaces: NamespaceState<'a>,
    RecordId => classes: Class<'a>,
    EnumId => enums: Enumeration<'a>,
    TemplateId => templates: TemplateState<'a>,
    FunctionId => functions: FunctionState<'a>,
    GlobalId => variables: Variable<'a>,
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// Appends to a table, and returns the new entry's number.
pub(crate) fn push<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
